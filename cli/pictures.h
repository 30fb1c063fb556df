/* The library that draws, which is loaded only for a picture: with cairo and pango it takes longer than most solves. */
#pragma once

#include <sortie/draw.h>

typedef struct {
    const char *(*format_name)(sortie_picture_format format);
    bool (*plan)(FILE *out, sortie_picture_format format, const sortie_mission *mission, const sortie_plan *plan,
                 sortie_error *error);
    bool (*report)(FILE *out, sortie_picture_format format, const sortie_mission *mission, const sortie_report *report,
                   sortie_error *error);
} painter;

/* Complains, and returns false, if it cannot. Call it before any thread starts. */
bool pictures_load(void);

/* Once loaded. */
extern painter pictures;
