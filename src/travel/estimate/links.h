/* A sparse graph of real ways between the places of a query. An estimated time is the shortest path along them. */
#pragma once

#include "base/arena.h"
#include "base/heap.h"
#include "base/leg_source.h"
#include "travel/query.h"

typedef struct {
    int from, to;
    ticks time;
    int before, after, via; /* tell its way to whoever made it; turning it round swaps the first two */
} point_link;

/* All zeros is an empty one. */
typedef struct {
    VEC(point_link) ways;
    bool is_directed; /* if not, a link leads both ways, and is from the lower place */
} point_links;

/* False if memory runs out. */
bool links_add(point_links *links, point_link link);

/* Links the places that share a cell. Then keeps the shortest link of each pair, if it is within the limit. */
bool links_finish(point_links *links, const table_query *query, meter *account);

/* Fills the table from finished links, on a grid whose rows are `stride` apart. */
bool links_table(const point_links *links, const table_query *query, int stride, bool avx2, meter *account);

/* Dijkstra's algorithm along the links. */
typedef struct {
    int *first;
    point_link *links; /* by `from`, each turned the way that the search follows it */
    ticks *time;       /* by place: NEVER unless the last search settled it */
    int *settled, settled_count;
    struct link_offer {
        ticks time;
        int link, search;
    } * offered; /* by place: the best way to it so far, and in which search */
    int searches;
    heap queue; /* the caller frees this; the rest is on the pool */
} link_search;

/* False if memory runs out. */
bool link_search_open(link_search *self, const point_links *links, int places, direction way, arena *pool);

/* Until it has settled `enough` places, or `target`, which may be -1. */
bool link_search_run(link_search *self, int source, int enough, int target, meter *account);
