#include "check/charging.h"

#include "base/numbers.h"
#include "check/jobs.h"

#include <math.h>

/* Follows a line from [0, 0] through `count` points to `x`, and stays level past the last. Where it rises straight up,
 * this is the top. */
static double read_off(const double *xs, const double *ys, int count, double x) {
    double last_x = 0, last_y = 0;
    x = fmax(x, 0);
    for (int i = 0; i < count; last_x = xs[i], last_y = ys[i], i++)
        if (x < xs[i]) return last_y + (ys[i] - last_y) * (x - last_x) / (xs[i] - last_x);
    return last_y;
}

/* From empty. */
static double time_to(const sortie_charging *terms, double level) {
    return read_off(terms->levels, terms->times, terms->count, level);
}

/* What the stop says that it leaves with; else all that it has time for. */
static double level_sought(const replay *state, const sortie_charging *terms, const sortie_stop *stop) {
    if (isfinite(stop->battery) && state->terms != REPLAY_BY_DEPARTURES) return stop->battery;
    int last = terms->count - 1;
    if (!isfinite(stop->depart)) return terms->levels[last];
    double from_empty = time_to(terms, state->battery) + fmax(stop->depart - state->clock - terms->dock_time, 0);
    if (from_empty + REPLAY_ROUNDING >= terms->times[last]) return terms->levels[last];
    return read_off(terms->times, terms->levels, terms->count, from_empty);
}

/* Adds the time that it takes to `stay`. A battery above the ceiling stays as it is. */
static bool fill(replay *state, const sortie_charging *terms, const sortie_stop *stop, double *stay) {
    double ceiling = terms->levels[terms->count - 1], most = fmax(ceiling, state->battery);
    double level = level_sought(state, terms, stop);
    if (level > most && replay_is_false(state, level, most))
        return replay_broken(state, "it charges to %s, above the %s of %s", SHORT(level),
                             ceiling < state->rules.battery ? "charger's ceiling" : "battery", SHORT(ceiling));
    level = CLAMP(level, state->battery, most);
    *stay += time_to(terms, level) - time_to(terms, state->battery);
    if (level < most) state->rounding = REPLAY_ROUNDING;
    state->battery = level;
    return true;
}

static bool has_docked_already(const replay *state, const sortie_stop *stop) {
    return sortie_mission_get(state->mission, SORTIE_DOCKED) != 0 && stop == &state->plan->stops[1] &&
           state->travel == 0 && replay_find_here(state, SORTIE_START, NULL, NULL) >= 0;
}

bool replay_charge(replay *state, const sortie_stop *stop) {
    int charger = replay_find_here(state, SORTIE_CHARGER, NULL, NULL);
    if (charger < 0) return replay_broken(state, "there is no charger here");
    if (!replay_has_skills(state, SORTIE_CHARGER, charger)) return false;
    sortie_charging terms = sortie_mission_charging(state->mission, 0, charger);
    if (has_docked_already(state, stop)) terms.dock_time = 0;
    double stay = terms.dock_time;
    if (isfinite(state->rules.battery) && !fill(state, &terms, stop, &stay)) return false;
    if (isfinite(stop->depart) && stop->depart > state->clock + stay + replay_tolerance(state)) {
        stay = stop->depart - state->clock;
        state->rounding = REPLAY_ROUNDING;
    }
    state->may_use_reserve = false;
    return replay_rest(state, stay, 0);
}
