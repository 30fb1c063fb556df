/* Pictures of missions and plans. Link sortie-draw, which needs cairo and pango, as well as sortie. */
#ifndef SORTIE_DRAW_H
#define SORTIE_DRAW_H

#include <sortie/sortie.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { SORTIE_PICTURE_PNG, SORTIE_PICTURE_SVG, SORTIE_PICTURE_PDF } sortie_picture_format;

/* The usual ending of its files, such as "png"; NULL past the last format. */
SORTIE_API const char *sortie_picture_format_name(sortie_picture_format format);

/* Draws the map, its points and ways, the routes, the battery or score over time, and a timeline. `plan` is one that
 * sortie_solve made for this mission, or NULL for the mission alone. Without a route, it marks what is out of reach
 * and the prizes whose windows clash, or draws the fallback if there is one.
 * The stream need not be seekable, and stays open; if it fails, errno has the cause. */
SORTIE_API bool sortie_draw(FILE *out, sortie_picture_format format, const sortie_mission *mission,
                            const sortie_plan *plan, sortie_error *error);

/* As sortie_draw, for an audit of this mission: the par's route, the walk into its trap, and the prizes that can
 * never be taken. */
SORTIE_API bool sortie_draw_report(FILE *out, sortie_picture_format format, const sortie_mission *mission,
                                   const sortie_report *report, sortie_error *error);

#ifdef __cplusplus
}
#endif

#endif
