/* A mission's grid, and the working memory that its searches share. Each part is made when it is first needed. */
#pragma once

#include "travel/corners/route.h"
#include "travel/estimate/links.h"
#include "travel/flood.h"

enum { CELLS_WORTH_PREPARING = 1024 }; /* on a smaller map, nothing beats a flood */
enum { MOST_KEPT_FLOODS = 8 };

/* An end of some legs that were traced. */
typedef struct {
    int cell;
    int64_t work; /* of their searches */
} leg_end;

typedef struct grid grid;

/* Appends the way of a link, without its first cell. False if memory runs out. */
typedef bool link_tracer(const grid *self, point_link link, int_vec *path);

/* All zeros is ready for grid_open. */
struct grid {
    const sortie_mission *mission;
    const mission_fleet *team; /* whose routes will be traced; NULL for just the mission's */
    const sortie_map *map;
    int moves;
    bool avx2;
    bool has_ways; /* only the network tells the steps */
    bool is_directed;
    bool minds_gates;          /* no way crosses a door or a refill */
    ticks step;                /* grid units in a step on plain floor */
    step_network ways;         /* open where there are ways or terrain */
    const corner_graph *graph; /* or NULL */
    bool has_counted_corners;
    route_search routes;
    VEC(flood) floods;

    /* Of the last table: */
    ticks limit;
    point_links links;       /* if it was an estimate */
    link_tracer *trace_link; /* if it was a rough one, and its ways are still at hand; else NULL */
    link_search chains;      /* along those links */
    arena chain_pool;
    int_vec place_cells, link_cells;

    /* Of the legs traced since: */
    VEC(leg_end) leg_ends;          /* a small hash table, or empty */
    int kept_for[MOST_KEPT_FLOODS]; /* by flood: the cell from or to which it has every way, or NO_CELL */
    int floods_kept;
};

void grid_open(grid *self, const sortie_mission *mission, bool avx2);
void grid_free(grid *self);
void grid_mind_gates(grid *self);

/* Forgets the last table and what was traced, as the floods are about to be used again. */
void grid_begin_table(grid *self, ticks limit);

/* Has the legs of a rough table traced along its links, since a search for them would cost too much. */
bool grid_trace_along_links(grid *self, const table_query *query, link_tracer *trace_link, meter *account);

/* Every step on floor costs the same, and only walls are in the way. */
static inline bool grid_is_plain(const grid *self) {
    return !self->has_ways && !self->map->has_terrain && !self->map->stairs.count && !self->minds_gates;
}

static inline bool grid_is_symmetric(const grid *self) {
    return !self->is_directed && !self->map->stairs.count;
}

bool grid_build_network(grid *self, meter *account);

/* Whether there is a corner graph. It builds one if that suits the map and the time left. */
bool grid_has_graph(grid *self, meter *account);

/* How many floods fit in memory beside so many bytes; it may be none. */
int grid_floods_that_fit(const grid *self, int64_t other_bytes);

/* Makes room for so many floods, which may move those that there are. */
bool grid_provide_floods(grid *self, int count, meter *account);

/* One of those, opened; NULL if the meter stops. Threads may ask for different ones at once. */
flood *grid_flood(grid *self, int index, meter *account);

/* Roughly how many cells a search reaches by `limit`, and how long a flood over them takes. */
double grid_cells_within(const grid *self, ticks limit);
double grid_flood_seconds(const grid *self, ticks limit);
