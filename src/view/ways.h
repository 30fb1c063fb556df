/* What text and pictures both ask about a map's ways. It knows only the public API. */
#pragma once

#include <sortie/sortie.h>

/* Whether the cell is floor that bars some step. */
bool is_one_way(const sortie_map *map, int x, int y);

/* Columns to the right and rows down. */
typedef struct {
    int dx, dy;
} heading;

/* The one of eight headings in the middle of those that a cell allows; zeros if they cancel, as opposed lanes do. */
heading one_way_heading(const sortie_map *map, int x, int y);

/* The way in which a path's step from `path[step]` is walked, be it over an edge; zeros if it must be by a link. */
heading walked_heading(const sortie_mission *mission, const sortie_position *path, int step);

/* Whether that step must be by a link, since it cannot be walked. */
bool is_by_link(const sortie_mission *mission, const sortie_position *path, int step);

/* Whether it is no line from one position to the next: it is by a link, or over an edge that wraps. */
bool is_jump(const sortie_mission *mission, const sortie_position *path, int step);

/* The value of `wrap`: "x", "y" or "both"; NULL if no edge wraps. */
const char *wrap_of(const sortie_map *map);

/* Whether a step off the map's edge in a straight heading leads from floor to floor. */
bool opens_over_edge(const sortie_map *map, int x, int y, heading way);

/* Of the quickest link from one cell's centre to another's; INFINITY if there is none. */
double jump_time(const sortie_map *map, sortie_position from, sortie_position to);
