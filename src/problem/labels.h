/* Partial routes under a battery. One label a node is too few, since a later but fuller arrival can win; so every
 * arrival that no other dominates is kept. The scheduler and the subset search are both made of these steps. */
#pragma once

#include "problem/reach.h"
#include "problem/rules.h"

#include <assert.h>

enum { MOST_LABELS = 6 << 20 }; /* a search that needs more gives up */
static_assert(SORTIE_MAX_POINTS + 2 * SORTIE_MAX_VEHICLES <= INT16_MAX, "a node must fit a label");

/* What a label has brought to a charger. */
typedef enum { BRINGS_LEAST, BRINGS_MORE, ONLY_PASSES } label_charge;

typedef struct {
    route_state state; /* on leaving the node */
    int16_t node;
    uint8_t
        choice; /* at a charger, a label_charge; at a prize, 1 + the index among its own of a window that is booked */
    bool is_beaten; /* so no more are to follow it */
    int parent;
    ticks travel; /* so far */
} label;

typedef struct {
    int first, end;
} label_span;

/* All zeros is ready for labels_begin. One serves one thread. */
typedef struct {
    const tour_problem *problem;
    const tour_reach *reach;
    VEC(label) labels;
    VEC(label) at_charger; /* the earliest arrival at each, while charging is worked out */
    int_vec older;         /* with a clock, by label of a charger: the one before it there, or -1 */
    bool brings_least;     /* to every charger, so that the nodes alone tell a route; labels_begin clears it */
    bool is_narrow;  /* for a search, which needs no proof: where that is much quicker, it tries only the chargers near
                        the way to the next node */
    int64_t work;    /* not yet spent on a meter */
    tour_route part; /* scratch, for the route of one vehicle of a fleet */
} label_pool;

/* Empties the pool but for the label at the start. These are false if memory runs out. */
bool labels_begin(label_pool *pool, const tour_problem *problem, const tour_reach *reach);

/* What is known of the rest of a route, on leaving a node. */
typedef struct {
    ticks latest;       /* at which it may leave */
    ticks busy, spared; /* as for rules_least_end */
    ticks budget;       /* by which it must end */
    ticks most_travel;  /* so far */
} label_outlook;

/* Appends the undominated ways on from `sources` that serve `node`, and could go on so. */
bool labels_extend(label_pool *pool, label_span sources, int node, const label_outlook *outlook);

/* Appends the undominated ways to each charger from the labels that begin at `first`. If the next node is known,
 * chargers that cannot help to reach it are left out; else `next` is -1. False also if the meter stops. */
bool labels_charge(label_pool *pool, int first, int next, meter *account);

/* Makes `route` the best way on from `sources` to the end by `latest`, if that is better than it is. */
bool labels_finish(label_pool *pool, label_span sources, int64_t score, ticks latest, tour_route *route);

void labels_free(label_pool *pool);
