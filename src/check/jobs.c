#include "check/jobs.h"

#include "base/numbers.h"

#include <math.h>

static const char *prize_name(const replay *state, int prize) {
    return sortie_mission_point(state->mission, SORTIE_PRIZE, prize).name;
}

bool replay_has_skills(replay *state, sortie_kind kind, int index) {
    sortie_skills lacking =
        sortie_mission_needed_skills(state->mission, kind, index) & ~sortie_mission_skills(state->mission, 0);
    if (!lacking) return true;
    int bit = 0;
    while (!(lacking >> bit & 1)) bit++;
    const char *name = sortie_mission_point(state->mission, kind, index).name;
    return replay_broken(state, "%s %.100s needs the skill %.100s, which the vehicle lacks",
                         kind == SORTIE_PRIZE ? "prize"
                         : name               ? "charger"
                                              : "the charger",
                         name ? name : "here", sortie_mission_skill(state->mission, bit));
}

static bool comes_in_order(replay *state, int prize) {
    int count;
    const int *earlier = sortie_mission_after(state->mission, prize, &count);
    for (int i = 0; i < count; i++) {
        if (earlier[i] == SORTIE_MISPLACED)
            return replay_broken(state, "prize %.100s must come after one that is not on walkable floor",
                                 prize_name(state, prize));
        if (state->served[earlier[i]] || sortie_mission_is_done(state->mission, earlier[i])) continue;
        return replay_broken(state, "prize %.100s must come after %.100s, which %s", prize_name(state, prize),
                             prize_name(state, earlier[i]),
                             state->taken[earlier[i]] ? "another vehicle serves" : "the vehicle has not served yet");
    }
    return true;
}

/* `closed` is the last window to have closed, as it was given, and `close` is when it did. */
static bool refuse_lateness(replay *state, int prize, sortie_window closed, double close, double reopens) {
    char spared[128] = "", next[128] = "";
    int count;
    sortie_mission_windows(state->mission, prize, &count);
    if (close < closed.close)
        format_text(spared, sizeof spared, ", which is %s early for the margin", SHORT(closed.close - close));
    if (isfinite(reopens))
        format_text(next, sizeof next, ", and before the next opens at %s", replay_reading(state, reopens).text);
    return replay_broken(state, "prize %.100s is served at %s, after %s window closes at %s%s%s",
                         prize_name(state, prize), replay_reading(state, state->clock).text,
                         count == 1          ? "its"
                         : isfinite(reopens) ? "one"
                                             : "its last",
                         replay_reading(state, close).text, spared, next);
}

static bool is_in_a_window(replay *state, int prize) {
    int count, closed = -1;
    const sortie_window *windows = sortie_mission_windows(state->mission, prize, &count);
    double tolerance = replay_tolerance(state), last_close = -INFINITY, next_opening = INFINITY;
    for (int i = 0; i < count; i++) {
        double close = fmax(windows[i].close - state->margin, windows[i].open);
        if (state->clock < windows[i].open - tolerance) next_opening = fmin(next_opening, windows[i].open);
        else if (state->clock <= close + tolerance) return true;
        else if (close > last_close) last_close = close, closed = i;
    }
    if (closed >= 0) return refuse_lateness(state, prize, windows[closed], last_close, next_opening);
    return !count || replay_broken(state, "prize %.200s is served at %s, before its %swindow opens at %s",
                                   prize_name(state, prize), replay_reading(state, state->clock).text,
                                   count > 1 ? "first " : "", replay_reading(state, next_opening).text);
}

bool replay_may_serve(replay *state, int prize) {
    return replay_has_skills(state, SORTIE_PRIZE, prize) && comes_in_order(state, prize) &&
           is_in_a_window(state, prize);
}
