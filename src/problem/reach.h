/* What can be known of each node by itself. All times are lower bounds, and leave out the node's own service. */
#pragma once

#include "base/arena.h"
#include "base/meter.h"
#include "problem/rules.h"

typedef struct tour_reach {
    int *prizes; /* those that a route might take */
    int count;
    int culprit;                /* as on the board; with one, no prize is listed */
    int accomplice;             /* a required prize whose window clashes with the culprit's, or -1 */
    ticks *from_start, *to_end; /* the first is on the clock, and NEVER where skills or the order bar the vehicle */
    ticks *drain_in;            /* since the last charge, on arriving; zeros without a battery */
    ticks *drain_out;           /* from leaving until the next charge or the end */
    struct tour_reach *alone;   /* by vehicle. The rest, for a fleet, is the best that any of them can do */
} tour_reach;

/* Where thousands of chargers or short cuts would take too much of the time left, the bounds are weaker. */
bool tour_find_reach(const tour_problem *problem, tour_reach *reach, arena *scratch, meter *account);

/* Whether some route might pass this charger. */
static inline bool tour_may_use(const tour_problem *problem, const tour_reach *reach, int charger) {
    return rules_in_time(problem, reach->from_start[charger] + reach->to_end[charger]);
}

/* By node, the least times out of a node or into it, with any chargers between. The leg at that node is no longer than
 * `most`, and a full battery can make each of the others. `done` is scratch, a flag a node. */
bool tour_times_by_chargers(const tour_problem *problem, int node, direction way, ticks most, ticks *times, bool *done,
                            meter *account);
