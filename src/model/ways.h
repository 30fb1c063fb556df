/* What a grid may have beyond walls and whole costs: decimal costs, one-way floor, links, edges that wrap, and zones.
 */
#pragma once

#include "base/memory.h"

#include <sortie/sortie.h>

typedef struct {
    int from, to; /* cells */
    double time;
    bool one_way, forced;
    const char *name; /* its own; or NULL */
    bool has_stop;    /* where it is boarded */
} map_link;

/* All zeros is none. Each array is by cell, and NULL until a cell needs it. */
typedef struct {
    const char *first_rule; /* the name of the first that was used, for messages; NULL if none was */
    double *decimal_costs;  /* 0 where the cost is whole */
    uint8_t *barred;        /* the headings that no step from or onto the cell may have */
    bool *is_forced;        /* a forced link starts on it */
    bool wraps_x, wraps_y;
    bool costs_on_entry; /* a step takes the cost of the cell that it enters, not the mean of its two */
    bool has_link_stops;
    VEC(map_link) links;
    VEC(sortie_zone) zones; /* each owns its corners */
} map_ways;

/* How many links and wrapped axes there are: each lets a step lead far away. */
static inline int ways_shortcuts(const map_ways *ways) {
    return ways->links.count + ways->wraps_x + ways->wraps_y;
}

/* These four check nothing, copy what they keep, and are false if memory runs out. */
bool ways_slow_cell(sortie_map *map, int cell, double cost);
bool ways_bar_headings(sortie_map *map, int cell, uint8_t headings);
bool ways_remember_zone(map_ways *ways, sortie_zone zone, int floor);
bool ways_add_link(sortie_map *map, map_link link);

/* Frees all, and leaves none. */
void ways_clear(map_ways *ways);

/* Onto a map that is the same but for having no ways. False if memory runs out, as for the next. */
bool ways_copy(sortie_map *copy, const sortie_map *map);

/* Gives new floor what the zones gave the old. */
bool ways_apply_zones(sortie_map *map);

/* Refuses a link with an end that is no longer floor, and any way on a map with stairs. */
bool ways_validate(const sortie_map *map, sortie_error *error);
