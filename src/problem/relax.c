/* A leg that no battery could make, given what its two ends need before and after, must go by way of chargers. */
#include "problem/relax.h"

/* The least drain that a route has at the far side of a node, before a leg out of it or after one into it. A symmetric
 * relaxation must hold whichever way the route passes. */
static ticks drain_beyond(const tour_problem *problem, const tour_reach *reach, int node, direction leg) {
    if (node == tour_start(problem)) return MIN(rules_begin(problem).drain, problem->vehicle.range);
    if (node == tour_end(problem)) return 0;
    ticks before = reach->drain_in[node], after = reach->drain_out[node];
    if (!tour_has(problem, TRAIT_DIRECTED)) before = after = MIN(before, after);
    return (leg == OUTWARD ? before : after) + problem->drain[node];
}

static bool relax_row(const tour_problem *problem, const tour_reach *reach, const tour_relaxation *relaxed, int row,
                      ticks *by_charger, bool *done, meter *account) {
    int from = relaxed->nodes[row], nodes = tour_nodes(problem);
    ticks *times = relaxed->times + (size_t)row * relaxed->size,
          left = problem->vehicle.range - drain_beyond(problem, reach, from, OUTWARD);
    if (!tour_times_by_chargers(problem, from, OUTWARD, left, by_charger, done, account)) return false;
    for (int i = 0; i < relaxed->size; i++) {
        int to = relaxed->nodes[i];
        ticks needed = drain_beyond(problem, reach, to, INWARD);
        ticks direct = tour_least_leg(problem, from, to);
        times[i] = direct + needed <= left ? direct : NEVER;
        for (int charger = problem->first_charger; charger < nodes; charger++) {
            ticks last_leg = tour_leg_at(problem, to, INWARD, charger);
            if (last_leg + needed <= problem->vehicle.range && tour_may_use(problem, reach, charger))
                times[i] = MIN(times[i], by_charger[charger] + last_leg);
        }
    }
    return meter_spend(account, 2 * (int64_t)relaxed->size * problem->chargers);
}

static void drop_late_legs(const tour_problem *problem, const tour_reach *reach, const tour_relaxation *relaxed,
                           int row) {
    int from = relaxed->nodes[row];
    ticks *times = relaxed->times + (size_t)row * relaxed->size;
    ticks leaves = row < reach->count ? reach->from_start[from] + problem->service[from] : 0;
    for (int i = 0; i < reach->count; i++)
        if (leaves + times[i] > problem->window[relaxed->nodes[i]].close) times[i] = NEVER;
}

bool tour_relax(const tour_problem *problem, const tour_reach *reach, tour_relaxation *relaxed, arena *scratch,
                meter *account) {
    int size = reach->count + 2;
    *relaxed = (tour_relaxation){size, TAKE(scratch, int, size), TAKE(scratch, ticks, (size_t)size * size)};
    ticks *by_charger = TAKE(scratch, ticks, tour_nodes(problem));
    bool *done = TAKE(scratch, bool, tour_nodes(problem));
    if (scratch->failed) return meter_out_of_memory(account);
    for (int i = 0; i < size; i++)
        relaxed->nodes[i] = i < reach->count ? reach->prizes[i] : tour_start(problem) + i - reach->count;
    for (int row = 0; row < size; row++) {
        if (tour_has(problem, TRAIT_BATTERY)) {
            if (!relax_row(problem, reach, relaxed, row, by_charger, done, account)) return false;
        } else {
            for (int i = 0; i < size; i++)
                relaxed->times[(size_t)row * size + i] =
                    tour_least_leg(problem, relaxed->nodes[row], relaxed->nodes[i]);
        }
        if (tour_has(problem, TRAIT_WINDOWS)) drop_late_legs(problem, reach, relaxed, row);
        if (!meter_spend(account, 2 * (int64_t)size)) return false;
    }
    return true;
}

double tour_relax_seconds(const tour_problem *problem, const tour_reach *reach) {
    double size = reach->count + 2;
    return tour_has(problem, TRAIT_BATTERY) ? 2e-9 * size * problem->chargers * (tour_nodes(problem) + size) : 0;
}
