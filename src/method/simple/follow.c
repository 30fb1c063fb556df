/* The order that the mission says to follow. If it names chargers, the route charges just there. */
#include "method/method.h"
#include "problem/fills.h"
#include "problem/order.h"
#include "problem/schedule.h"
#include "problem/states.h"

#include <math.h>

static bool follow_visits(const tour_problem *problem, const int *order, int count, tour_route *route) {
    route_state state = rules_begin(problem);
    int64_t score = 0;
    ticks travel = 0;
    if (!order_is_kept(problem, order, count)) return true;
    if (!VEC_RESIZE(route->visits, count + 1)) return false;
    for (int i = 0, at = tour_start(problem); i <= count; at = route->visits.at[i++].node) {
        int node = i < count ? order[i] : tour_end(problem);
        visit next = route->visits.at[i] =
            fills_quickest(problem, &state, node, tour_leg(problem, at, node, state.time));
        if (next.leg >= NEVER || rules_visit(problem, &state, &next) || !rules_in_time(problem, state.time))
            return true;
        score += problem->value[node];
        travel += next.leg;
    }
    *route = (tour_route){route->visits, true, score};
    tour_add_times(problem, route, state.time, travel);
    return true;
}

static bool follow_alone(const tour_job *job, int vehicle, const int *order, int count, tour_route *route,
                         meter *account) {
    const tour_problem *alone = &job->problem->alone[vehicle];
    bool names_chargers = false;
    for (int i = 0; i < count; i++) names_chargers |= tour_is_charger(alone, order[i]);
    route->found = false;
    if (alone->level)
        return states_schedule(alone, &job->reach.alone[vehicle], order, count, names_chargers, route, account);
    if (names_chargers) return follow_visits(alone, order, count, route) || meter_out_of_memory(account);
    return schedule_order(alone, &job->reach.alone[vehicle], order, count, job->pool, route, account);
}

bool follow_order(const tour_job *job, const int_vec *order, tour_route *route, meter *account) {
    const tour_problem *problem = job->problem;
    int required = 0;
    for (int i = 0; i < order->count; i++) required += problem->required[order->at[i]];
    tour_begin_joining(route);
    route->found = required == tour_count_required(problem);
    for (int vehicle = 0, first = 0, last = 0; route->found && vehicle < problem->vehicles; vehicle++, first = ++last) {
        while (!tour_is_end(problem, order->at[last])) last++;
        if (!follow_alone(job, vehicle, order->at + first, last - first, &job->pool->part, account)) return false;
        if (!tour_join(problem, route, &job->pool->part)) return meter_out_of_memory(account);
    }
    return true;
}

static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    (void)state, (void)slice;
    tour_route *draft = board_draft(board);
    if (follow_order(job, job->order, draft, account)) board_offer(board, draft, account);
    return false;
}

static bool suits(const tour_job *job) {
    return job->order->count > 0;
}

const method FOLLOW_METHOD = {"follow", FIRST_ROUTE, ALL_TABLES | FLEETS | SUMS | TRAIT_LEVEL | TRAIT_QUEUES,
                              0,        suits,       .run = run};
