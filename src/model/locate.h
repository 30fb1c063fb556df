/* From a position to its cell. It is inline, since a judge's case is little more than its points. */
#pragma once

#include "base/numbers.h"
#include "model/map.h"

static inline sortie_position turn_to_grid(const map_floor *own, sortie_position way) {
    return (sortie_position){way.x * own->cosine + way.y * own->sine, way.x * own->sine - way.y * own->cosine};
}

/* In the floor's own columns and rows. */
static inline sortie_position in_cells(const sortie_map *map, const map_floor *own, sortie_position at) {
    if (!map->has_frame) return (sortie_position){at.x - own->origin.x, at.y - own->origin.y};
    sortie_position away = turn_to_grid(own, (sortie_position){at.x - own->frame.origin.x, at.y - own->frame.origin.y});
    return (sortie_position){away.x / own->frame.resolution - 0.5, own->height - 0.5 + away.y / own->frame.resolution};
}

/* In cells from the corner where positions are lowest. One on a line is in the higher cell, whatever the rounding. */
static inline sortie_position from_low_corner(const sortie_map *map, const map_floor *own, sortie_position at) {
    static const double HALF = 0.5 + 1e-9;
    sortie_position cells = in_cells(map, own, at);
    return (sortie_position){cells.x + HALF, (map->has_frame ? own->height - 1 - cells.y : cells.y) + HALF};
}

ALWAYS_INLINE bool map_locate(const sortie_map *map, sortie_position at, int *x, int *y) {
    const map_floor *own = map_floor_of(map, at);
    if (!own) return false;
    sortie_position cells = from_low_corner(map, own, at);
    if (!(cells.x >= 0 && cells.x < own->width && cells.y >= 0 && cells.y < own->height)) return false;
    *x = own->left + (int)cells.x;
    *y = map->has_frame ? own->height - 1 - (int)cells.y : (int)cells.y;
    return true;
}
