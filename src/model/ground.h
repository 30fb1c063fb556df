/* A kind of ground: what a map answers differently as a grid of cells and as a table of times. Each has one file.
 * Where its places are, and which of them a point may lie on, is data that it leaves in the map: see map_place. */
#pragma once

#include <sortie/sortie.h>

/* A search for where one vehicle can go. */
typedef struct {
    const sortie_mission *mission; /* as that vehicle sees it */
    uint8_t *marks;                /* by place. The bits from OWN_MARK up are for the ground's own use */
    int *pending, pending_count;   /* places that are marked, and still to be searched from */
    uint8_t mark;                  /* that the search sets: SORTIE_GETS_THERE, or SORTIE_GETS_BACK */
} reach_search;

enum { STOOD_ON = 4, OWN_MARK = 8 }; /* a route gets to a place that is STOOD_ON, but no search goes on from it */

static inline void reach_visit(reach_search *search, int place) {
    if (search->marks[place] & search->mark) return;
    search->marks[place] |= search->mark;
    search->pending[search->pending_count++] = place;
}

/* Visits the start or, for SORTIE_GETS_BACK, the places where a route may end. */
void reach_begin(reach_search *search, uint8_t mark);

typedef struct {
    const char *name;  /* for messages */
    bool has_cells;    /* which routes cross, and which can take a frame, obstacles, ways, doors and refills */
    bool names_places; /* a point with no name is called by the number of its place */

    /* As sortie_map_regions, given labels that are all 0. */
    int (*label_regions)(const sortie_map *map, int *labels);

    /* Sets both marks, given none. False if memory runs out. */
    bool (*mark_reach)(reach_search *search);
} ground_kind;

extern const ground_kind GRID_GROUND, TABLE_GROUND;
