#include "problem/schedule.h"

#include "problem/order.h"
#include "problem/states.h"
#include "problem/surplus.h"

bool schedule_order(const tour_problem *problem, const tour_reach *reach, const int *order, int count, label_pool *pool,
                    tour_route *route, meter *account) {
    if (problem->level) return states_schedule(problem, reach, order, count, false, route, account);
    if (!order_is_kept(problem, order, count, sizeof *order)) return true;
    if (!labels_begin(pool, problem, reach)) return meter_out_of_memory(account);
    int64_t score = 0;
    for (int i = 0, first = 0; first < pool->labels.count; i++) {
        int next = i < count ? order[i] : tour_end(problem);
        if (problem->chargers && !labels_charge(pool, first, next, account)) return false;
        label_span sources = {first, pool->labels.count};
        if (i == count)
            return labels_finish(pool, sources, score, problem->vehicle.budget, route) || meter_out_of_memory(account);
        label_outlook outlook = {NEVER, reach->to_end[next], problem->spared, problem->vehicle.budget, NEVER};
        if (!labels_extend(pool, sources, next, &outlook)) return meter_out_of_memory(account);
        account->work += 10 * (int64_t)(sources.end - sources.first);
        score += problem->value[next];
        first = sources.end;
    }
    return true;
}

/* The order names the chargers. False if memory runs out. */
static bool follow_visits(const tour_problem *problem, const int *order, int count, tour_route *route) {
    route_state state = rules_begin(problem);
    int64_t score = 0;
    ticks travel = 0;
    if (!order_is_kept(problem, order, count, sizeof *order)) return true;
    if (!VEC_RESIZE(route->visits, count + 1)) return false;
    for (int i = 0, at = tour_start(problem); i <= count; at = route->visits.at[i++].node) {
        int node = i < count ? order[i] : tour_end(problem);
        visit next = route->visits.at[i] =
            surplus_visit(problem, &state, node, tour_leg(problem, at, node, state.time));
        if (next.leg >= NEVER || rules_visit(problem, &state, &next) || !rules_in_time(problem, state.time))
            return true;
        score += problem->value[node];
        travel += next.leg;
    }
    *route = (tour_route){route->visits, true, score};
    tour_add_times(problem, route, state.time, travel);
    return true;
}

static bool schedule_alone(const tour_problem *alone, const tour_reach *reach, const int *order, int count,
                           label_pool *pool, tour_route *route, meter *account) {
    bool names_chargers = false;
    for (int i = 0; i < count; i++) names_chargers |= tour_is_charger(alone, order[i]);
    route->found = false;
    if (!names_chargers) return schedule_order(alone, reach, order, count, pool, route, account);
    if (alone->level) return states_schedule(alone, reach, order, count, true, route, account);
    return follow_visits(alone, order, count, route) || meter_out_of_memory(account);
}

bool schedule_fleet(const tour_problem *problem, const tour_reach *reach, const int_vec *order, label_pool *pool,
                    tour_route *route, meter *account) {
    int required = 0;
    for (int i = 0; i < order->count; i++) required += problem->required[order->at[i]];
    tour_begin_joining(route);
    route->found = required == tour_count_required(problem);
    for (int v = 0, first = 0, last = 0; route->found && v < problem->vehicles; v++, first = ++last) {
        while (!tour_is_end(problem, order->at[last])) last++;
        if (!schedule_alone(&problem->alone[v], &reach->alone[v], order->at + first, last - first, pool, &pool->part,
                            account))
            return false;
        if (!tour_join(problem, route, &pool->part)) return meter_out_of_memory(account);
    }
    return true;
}
