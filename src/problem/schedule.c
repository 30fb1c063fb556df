#include "problem/schedule.h"

#include "problem/order.h"
#include "problem/states.h"

bool schedule_order(const tour_problem *problem, const tour_reach *reach, const int *order, int count, label_pool *pool,
                    tour_route *route, meter *account) {
    if (problem->level) return states_schedule(problem, reach, order, count, false, route, account);
    if (!order_is_kept(problem, order, count)) return true;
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
