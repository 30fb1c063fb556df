#include "check/figures.h"

#include "base/numbers.h"

#include <math.h>

static bool check_totals(replay *state, double score, double time) {
    const sortie_plan *plan = state->plan;
    if (fabs(plan->score - score) > 1e-4 + 1e-15 * score)
        return replay_broken(state, "the score is %s, not %s as it says", SHORT(score), SHORT(plan->score));
    if (replay_misreports(state, plan->time, time))
        return replay_broken(state, "the time is %s, not %s as it says", SHORT(time), SHORT(plan->time));
    if (replay_misreports_sum(state, plan->total, state->total))
        return replay_broken(state, "the total is %s, not %s as it says", SHORT(state->total), SHORT(plan->total));
    if (replay_misreports_sum(state, plan->travel, state->travel))
        return replay_broken(state, "the travel is %s, not %s as it says", SHORT(state->travel), SHORT(plan->travel));
    return true;
}

static bool check_bounds(replay *state, double score, double time) {
    const sortie_plan *plan = state->plan;
    const struct {
        sortie_objective sought_by;
        double bound, figure;
        bool (*differ)(const replay *, double, double);
    } costs[] = {{SORTIE_SCORE_THEN_TIME, plan->time_bound, time, replay_misreports},
                 {SORTIE_SCORE_THEN_TOTAL, plan->total_bound, state->total, replay_misreports_sum},
                 {SORTIE_SCORE_THEN_TRAVEL, plan->travel_bound, state->travel, replay_misreports_sum}};
    bool is_ruled_out = plan->score_bound<score - 1e-4, falls_short = plan->score_bound> score + 1e-4;
    for (int i = 0; i < COUNT_OF(costs); i++) {
        if (!costs[i].differ(state, costs[i].bound, costs[i].figure)) continue;
        is_ruled_out |= costs[i].bound > costs[i].figure;
        falls_short |= costs[i].sought_by == state->rules.objective;
    }
    if (is_ruled_out) return replay_broken(state, "a bound rules out the plan's own route");
    bool claims_best =
        plan->status == SORTIE_OPTIMAL && !state->is_one_of_a_fleet; /* such a one has the whole's status */
    return !claims_best || !falls_short ||
           replay_broken(state, "it is called optimal, but falls short of its own bounds");
}

static bool check_batteries(replay *state) {
    for (int i = 0; i < state->plan->stop_count; i++) {
        const sortie_stop *stop = &state->plan->stops[i];
        state->step = state->made[i].step;
        if (isfinite(stop->battery) && replay_misreports(state, stop->battery, state->made[i].battery))
            return replay_broken(state, "the stop leaves with a battery of %s, not %s as it says",
                                 SHORT(state->made[i].battery), SHORT(stop->battery));
    }
    return true;
}

bool replay_totals(replay *state) {
    double score = (double)state->score / VALUE_SCALE, time = state->clock - state->ready;
    return check_totals(state, score, time) && check_bounds(state, score, time);
}

bool replay_figures(replay *state) {
    return state->terms != REPLAY_AS_REPORTED || (replay_totals(state) && check_batteries(state));
}
