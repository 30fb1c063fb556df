#include "check/stops.h"

#include "base/numbers.h"
#include "check/charging.h"
#include "check/jobs.h"
#include "check/level.h"
#include "check/moving.h"

#include <math.h>
#include <string.h>

static bool take_prize(replay *state, const char *name, sortie_stop *made) {
    int index = replay_find_here(state, SORTIE_PRIZE, name, state->taken);
    if (index < 0 && replay_find_here(state, SORTIE_PRIZE, name, NULL) >= 0)
        return replay_broken(state, "prize %.200s is taken twice", name ? name : "here");
    if (index < 0) return replay_broken(state, "there is no prize %.200s%shere", name ? name : "", name ? " " : "");
    sortie_point prize = sortie_mission_point(state->mission, SORTIE_PRIZE, index);
    if (sortie_mission_is_done(state->mission, index))
        return replay_broken(state, "prize %.200s is already done", prize.name);
    if (!replay_may_serve(state, index)) return false;
    made->point = index;
    state->taken[index] = state->served[index] = true;
    state->score += llround(prize.value * VALUE_SCALE);
    return replay_serve(state, prize.service);
}

static bool wait_here(replay *state, const sortie_stop *stop) {
    double stay = stop->depart - state->clock;
    if (state->layout.has_stairs) return replay_rest(state, fmax(1, round(stay)), state->idle_drain);
    if (!isfinite(stay)) return replay_broken(state, "the wait does not say when it departs");
    state->rounding = REPLAY_ROUNDING;
    return replay_rest(state, fmax(stay, 0), state->idle_drain);
}

/* Which of the mission's points a stop is at, or -1. That of a prize is settled as it is taken. */
static int point_here(const replay *state, const sortie_stop *stop) {
    if (stop->kind == SORTIE_DOOR) return replay_fixture_on(&state->doors, state->cell);
    if (stop->kind == SORTIE_REFILL) return replay_fixture_on(&state->refills, state->cell);
    bool is_at_goal = stop->kind == SORTIE_GOAL && state->rules.end == SORTIE_END_AT_GOAL;
    if (stop->kind != SORTIE_START && stop->kind != SORTIE_CHARGER && !is_at_goal) return -1;
    int named = replay_find_here(state, stop->kind, stop->name, NULL);
    return named >= 0 ? named : replay_find_here(state, stop->kind, NULL, NULL);
}

static bool act(replay *state, const sortie_stop *stop, sortie_stop *made) {
    switch (stop->kind) {
    case SORTIE_PRIZE: return take_prize(state, stop->name, made);
    case SORTIE_CHARGER: return replay_charge(state, stop);
    case SORTIE_WAIT: return wait_here(state, stop);
    case SORTIE_LINK: return replay_board(state, stop, made);
    case SORTIE_REFILL:
    case SORTIE_DOOR: return replay_level_stop(state, stop->kind);
    default: return true;
    }
}

bool replay_stop(replay *state, int index) {
    const sortie_stop *stop = &state->plan->stops[index];
    bool is_first = index == 0, is_last = index == state->plan->stop_count - 1;
    if ((stop->kind == SORTIE_START) != is_first || (stop->kind == SORTIE_GOAL) != is_last)
        return replay_broken(state, "the stops must run from one start to one goal");
    if (!replay_arrive(state, is_last && isnan(stop->arrive) ? state->ready + state->plan->time : stop->arrive))
        return false;
    if (replay_is_false(state, stop->arrive, state->clock))
        return replay_broken(state, "the stop arrives at %s, not %s as it says", SHORT(state->clock),
                             SHORT(stop->arrive));
    sortie_stop *made = &state->made[index];
    *made = (sortie_stop){stop->kind, point_here(state, stop), .at = replay_centre(state, state->cell),
                          .step = state->step, .arrive = state->clock};
    if (!act(state, stop, made)) return false;
    if (replay_is_false(state, stop->depart, state->clock))
        return replay_broken(state, "the stop departs at %s, not %s as it says", SHORT(state->clock),
                             SHORT(stop->depart));
    made->depart = state->clock;
    made->battery = state->battery;
    return true;
}

bool replay_required_prizes(replay *state) {
    for (int i = 0; i < sortie_mission_count(state->mission, SORTIE_PRIZE); i++) {
        sortie_point prize = sortie_mission_point(state->mission, SORTIE_PRIZE, i);
        if (!prize.required || sortie_mission_is_done(state->mission, i)) continue;
        if (state->taken[i] == replay_drops(state, prize.name))
            return replay_broken(state, "required prize %.200s is %s", prize.name,
                                 state->taken[i] ? "taken, though it is said to be dropped" : "not taken");
    }
    const char *name;
    for (int i = 0; (name = sortie_mission_misplaced(state->mission, i)); i++)
        if (!replay_drops(state, name))
            return replay_broken(state, "required prize %.200s is not taken, and is not on walkable floor", name);
    return true;
}

static bool has_end_charge(replay *state) {
    double least = state->may_use_reserve ? 0 : sortie_mission_get(state->mission, SORTIE_END_CHARGE);
    return state->battery >= least * (1 - 1e-9) - replay_tolerance(state) ||
           replay_broken(state, "it ends with a battery of %s, below the end_charge of %s", SHORT(state->battery),
                         SHORT(least));
}

bool replay_ending(replay *state) {
    sortie_end end = state->rules.end;
    if (end != SORTIE_END_ANYWHERE &&
        replay_find_here(state, end == SORTIE_END_AT_GOAL ? SORTIE_GOAL : SORTIE_START, NULL, NULL) < 0)
        return replay_broken(state, "the route does not end at %s", end == SORTIE_END_AT_GOAL ? "a goal" : "the start");
    if (state->ready > state->now && replay_is_idle(state)) state->rules.deadline = INFINITY; /* it is not waited for */
    return (state->is_one_of_a_fleet || replay_required_prizes(state)) && replay_spend(state, 0) &&
           has_end_charge(state);
}
