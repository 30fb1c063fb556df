/* What text and pictures both ask about a map's ways. */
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

typedef enum {
    STEP_IN_LINE, /* from one position to the next */
    STEP_OVER_EDGE,
    STEP_BY_LINK /* as it cannot be walked */
} step_kind;

typedef struct {
    step_kind kind;
    heading way;    /* in which it is walked; zeros by a link */
    int x[2], y[2]; /* the cells that it leaves and enters */
} path_step;

/* The step from `path[index]` to the next position. */
path_step step_of(const sortie_mission *mission, const sortie_position *path, int index);

static inline bool is_in_line(const sortie_mission *mission, const sortie_position *path, int index) {
    return step_of(mission, path, index).kind == STEP_IN_LINE;
}

/* The value of `wrap`: "x", "y" or "both"; NULL if no edge wraps. */
const char *wrap_of(const sortie_map *map);

/* Whether a step off the map's edge in a straight heading leads from floor to floor. */
bool opens_over_edge(const sortie_map *map, int x, int y, heading way);

/* Of the quickest link from one cell's centre to another's; INFINITY if there is none. */
double jump_time(const sortie_map *map, sortie_position from, sortie_position to);
