#include "problem/busy.h"

ticks busy_most(const tour_problem *problem, ticks time) {
    ticks busy = 0;
    for (const tour_problem *alone = problem->alone; alone < problem->alone + problem->vehicles; alone++) {
        ticks own = rules_most_busy(alone, MIN(time, alone->vehicle.budget));
        busy = MIN(busy + own, NEVER);
    }
    return busy;
}

ticks busy_least_time(const tour_problem *problem, ticks busy) {
    if (tour_sums_times(problem)) return busy;
    if (problem->vehicles == 1) return rules_least_time(problem, busy);
    ticks too_short = -1;
    for (ticks enough = NEVER; enough - too_short > 1;) {
        ticks middle = too_short + (enough - too_short) / 2;
        if (busy_most(problem, middle) >= busy) enough = middle;
        else too_short = middle;
    }
    return too_short + 1;
}
