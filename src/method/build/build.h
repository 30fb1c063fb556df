/* First routes that are legal at every step, since each visit goes through the rules. */
#pragma once

#include "method/method.h"

/* The charger with the shortest leg from a node, of those that a route of this vehicle might pass; -1 if none. */
int nearest_charger(const tour_problem *alone, const tour_reach *reach, int node, meter *account);

/* Makes `route` the greedy one over the required prizes, or over all that are worth something. It keeps every rule,
 * but may lack required prizes. If the meter stops, the vehicles go home. It is not found if one of them cannot. */
void greedy_route(const tour_job *job, bool required_only, tour_route *route, meter *account);

/* Changes a greedy route, which may be the board's draft, until it has every required prize; then adds what others fit,
 * and offers it. It gives up after so many ejections, or when the meter stops. */
void serve_required(const tour_job *job, const tour_route *first, int most_ejections, uint64_t seed, tour_board *board,
                    meter *account);

/* Of looking up a leg. */
static inline int64_t leg_work(const tour_problem *problem) {
    enum { ON_DEMAND = 80, IN_A_TABLE = 2 };
    return problem->on_demand ? ON_DEMAND : IN_A_TABLE;
}
