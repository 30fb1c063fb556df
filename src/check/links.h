/* A map's links, sorted so that those of one step are found in logarithmic time. A cell is y * width + x. */
#pragma once

#include "base/memory.h"

#include <sortie/sortie.h>

/* One direction of a link. */
typedef struct {
    int from, to;
    bool forced;
    double time;
    int link;      /* among the map's */
    bool has_stop; /* where it is boarded */
} link_arc;

typedef VEC(link_arc) link_index;

/* False if memory runs out. */
bool link_index_fill(link_index *links, const sortie_map *map);

/* The quickest arc that is like that one but for its link, and takes longer. NULL if there is none. */
const link_arc *link_index_next(const link_index *links, link_arc like);

/* Whether any link leads from one cell to the other. */
bool link_index_joins(const link_index *links, int from, int to);

/* The next arc between two cells that has a stop, and that name unless it is NULL. `after` is NULL for the first. */
const link_arc *link_index_boarded(const link_index *links, const sortie_map *map, int from, int to, const char *name,
                                   const link_arc *after);

/* A forced arc that starts on a cell, or NULL. */
const link_arc *link_index_forced(const link_index *links, int from);
