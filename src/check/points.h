/* A mission's points of one kind, sorted so that those of a stop are found in logarithmic time. */
#pragma once

#include "base/memory.h"

#include <sortie/sortie.h>

typedef struct {
    int cell, index;
    const char *name;
} replay_point;

typedef struct {
    VEC(replay_point) by_cell, by_name; /* and then by index. Points with no name are only in the first */
} point_index;

/* y * width + x, which on a table is a place; -1 if the position is off the map. */
int cell_at(const sortie_map *map, sortie_position at);

/* False if memory runs out. The names stay the mission's. */
bool point_index_fill(point_index *points, const sortie_mission *mission, sortie_kind kind);
void point_index_free(point_index *points);

/* The first point of that name, or NULL. */
const replay_point *point_index_named(const point_index *points, const char *name);

/* The index of the first point that is on the cell, has that name if one is given, and is not `taken`; or -1. */
int point_index_find(const point_index *points, int cell, const char *name, const bool *taken);
