/* The problem as the local search sees it: only the nodes in reach, in 32 bits, with each one's nearest neighbours. */
#pragma once

#include "method/method.h"

enum { COST_BITS = 29 };

typedef struct {
    int site;
    int32_t cost;
} neighbour;

typedef struct {
    const tour_problem *alone;
    ticks budget, range, first_drain, end_spare, ready;
    const ticks *drain;    /* by site */
    const bool *is_barred; /* by site; NULL if it may visit all */
} layout_vehicle;

/* Sites are the prizes, a start and an end for each vehicle, and the chargers, in that order. Costs are ticks >> shift,
 * rounded down. A leg that the table lacks costs the way round by chargers, or else more than the budget. */
typedef struct {
    const tour_job *job;
    int prizes, first_charger, size;
    int vehicles;
    layout_vehicle *vehicle;
    int *nodes;               /* by site */
    int *site_of;             /* by node; -1 if out of reach. A start or an end is that of any vehicle that has it */
    int32_t *costs[2];        /* size * size, by direction; one table unless directed. NULL if too large */
    _Atomic uint64_t *recent; /* then a cache by site, of words that hold another site above the cost to it */
    int cost_work;            /* of looking up a cost, beyond reading a table */
    int32_t gap;              /* the cost of a leg that there is not */
    ticks *service;           /* by site, as are the values. A charger's service is its docking */
    tour_window *window;      /* by site, with windows. The end's closes with the budget. Of several, their span */
    double *surcharge;        /* by site: the time for a tick of charge there, beyond that at the quickest charger */
    double *value;
    int64_t *exact_value;
    int shift;
    ticks budget, range; /* the most of any vehicle */
    bool has_battery, has_windows, has_queues, is_directed, sums_times;
    bool has_paces, reopens, has_order;
    int32_t order_fault; /* what a prize that is out of order counts as */
    bool has_faults;     /* a route can break more than the budget */
    bool needs_replay;   /* the chain's sums are only near what the rules say */
    int neighbour_count, dock_count;
    neighbour *neighbours; /* by site but for chargers: the nearest of those either way, nearest first */
    int *docks;            /* by site: the nearest chargers */
    double mean_value;     /* of the optional prizes; 0 if there is nothing to choose */
    int64_t total_value;
} search_layout;

bool layout_build(const tour_job *job, search_layout *layout, meter *account);

static inline int layout_start(const search_layout *layout, int vehicle) {
    return layout->prizes + 2 * vehicle;
}

static inline int layout_end(const search_layout *layout, int vehicle) {
    return layout_start(layout, vehicle) + 1;
}

/* Whether it is a start or an end. */
static inline bool layout_is_terminal(const search_layout *layout, int site) {
    return site >= layout->prizes && site < layout->first_charger;
}

/* Where there is no table of costs. Threads share what was found lately, which changes no cost. */
int32_t layout_find_cost(const search_layout *layout, int from, int to);

/* Out of `site` or into it, which reads along a row whichever the direction. */
ALWAYS_INLINE int32_t layout_cost_at(const search_layout *layout, int site, direction way, int other) {
    if (layout->costs[way]) return layout->costs[way][(size_t)site * layout->size + other];
    return way == OUTWARD ? layout_find_cost(layout, site, other) : layout_find_cost(layout, other, site);
}

ALWAYS_INLINE int32_t layout_cost(const search_layout *layout, int from, int to) {
    return layout_cost_at(layout, from, OUTWARD, to);
}

/* What a cost comes to at a vehicle's own speed. */
ALWAYS_INLINE int32_t layout_paced(const search_layout *layout, int vehicle, int32_t cost) {
    return layout->has_paces ? (int32_t)MIN(cost * layout->vehicle[vehicle].alone->vehicle.pace, 1 << COST_BITS) : cost;
}

ALWAYS_INLINE int32_t layout_leg(const search_layout *layout, int vehicle, int from, int to) {
    return layout_paced(layout, vehicle, layout_cost(layout, from, to));
}

static inline bool layout_allows(const search_layout *layout, int vehicle, int site) {
    return !layout->vehicle[vehicle].is_barred || !layout->vehicle[vehicle].is_barred[site];
}

/* Of a prize's several windows: the first that has not closed by a time, or the last that has opened. */
tour_window layout_find_window(const search_layout *layout, int prize, ticks time, direction way);

ALWAYS_INLINE tour_window layout_window(const search_layout *layout, int site, ticks time, direction way) {
    return layout->reopens && site < layout->prizes ? layout_find_window(layout, site, time, way)
                                                    : layout->window[site];
}

/* Roughly the time that a charger takes to give a vehicle a tick; only with a clock. */
static inline double layout_rate(const search_layout *layout, int vehicle, int site) {
    const tour_charger *charger = tour_charger_at(layout->vehicle[vehicle].alone, layout->nodes[site]);
    return charger->pieces ? charger->piece->rate : 0;
}

static inline const neighbour *layout_neighbours(const search_layout *layout, int site) {
    return layout->neighbours + (size_t)site * layout->neighbour_count;
}

static inline bool layout_is_required(const search_layout *layout, int prize) {
    return layout->job->problem->required[layout->nodes[prize]];
}
