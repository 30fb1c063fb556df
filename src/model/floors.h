/* A map of floors is one grid, on which they lie side by side with walls between them. So a search needs to know
 * nothing of them: a lift is a link like any other, and a coarser floor is slower ground. */
#pragma once

#include <math.h>
#include <sortie/sortie.h>

/* A part of the map's grid, from its top row down, and where that lies in the world. */
typedef struct {
    char *name;       /* its own; or NULL */
    sortie_map *grid; /* its own copy of what it was made from, where changes are worked out; or NULL */
    int index, left, width, height;
    sortie_position origin; /* of the top left cell, unless there is a frame */
    sortie_frame frame;
    double cosine, sine; /* of the frame's yaw */
    double stretch;      /* its resolution over the finest, by which the map's costs on it are multiplied */
    bool has_terrain;    /* apart from that */
} map_floor;

/* A ratio such as 0.15 / 0.05 is whole, whatever the rounding. */
static inline double nearly_whole(double ratio) {
    return fabs(ratio - round(ratio)) < 1e-14 * ratio ? round(ratio) : ratio;
}

static inline bool floor_holds(const map_floor *own, int x, int y) {
    return x >= own->left && x < own->left + own->width && y >= 0 && y < own->height;
}

/* The last floor that begins at or before a column; or the first. */
const map_floor *floors_find_column(const map_floor *floors, int count, int x);

/* Leaves the map with none. */
void floors_clear(sortie_map *map);

/* Onto a map that has none. False if memory runs out. */
bool floors_copy(sortie_map *copy, const sortie_map *map);

/* Gives the map the cells that a floor's grid now has. */
bool floor_paint(sortie_map *map, const map_floor *own, sortie_error *error);
