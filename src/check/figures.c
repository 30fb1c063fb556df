#include "check/figures.h"

#include "base/numbers.h"

#include <math.h>

static bool check_totals(replay *state, double score, double time) {
    const sortie_plan *plan = state->plan;
    if (fabs(plan->score - score) > 1e-4 + 1e-15 * score)
        return replay_broken(state, "the score is %s, not %s as it says", SHORT(score), SHORT(plan->score));
    if (replay_misreports(state, plan->time, time))
        return replay_broken(state, "the time is %s, not %s as it says", SHORT(time), SHORT(plan->time));
    return true;
}

static bool check_bounds(replay *state, double score, double time) {
    const sortie_plan *plan = state->plan;
    bool time_is_bound = !replay_misreports(state, plan->time_bound, time);
    if (plan->score_bound < score - 1e-4 || (plan->time_bound > time && !time_is_bound))
        return replay_broken(state, "a bound rules out the plan's own route");
    if (plan->status == SORTIE_OPTIMAL &&
        (plan->score_bound > score + 1e-4 || (state->rules.objective == SORTIE_SCORE_THEN_TIME && !time_is_bound)))
        return replay_broken(state, "it is called optimal, but falls short of its own bounds");
    return true;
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
    double score = (double)state->score / VALUE_SCALE, time = state->clock - state->now;
    return check_totals(state, score, time) && check_bounds(state, score, time);
}

bool replay_figures(replay *state) {
    return state->terms != REPLAY_AS_REPORTED || (replay_totals(state) && check_batteries(state));
}
