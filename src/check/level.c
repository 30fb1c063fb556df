#include "check/level.h"

#include "base/numbers.h"
#include "check/moving.h"

#include <math.h>
#include <string.h>

/* The first stop of that kind at this step, from `first` on; or NULL. */
static const sortie_stop *stop_here(const replay *state, int first, sortie_kind kind) {
    for (int i = first; i < state->plan->stop_count && state->plan->stops[i].step == state->step; i++)
        if (state->plan->stops[i].kind == kind) return &state->plan->stops[i];
    return NULL;
}

static int keys_held(const replay *state, const char *key) {
    int held = 0;
    for (int i = 0; i < sortie_mission_count(state->mission, SORTIE_PRIZE); i++)
        held += (state->taken[i] || sortie_mission_is_done(state->mission, i)) &&
                !strcmp(sortie_mission_key(state->mission, i), key);
    for (int i = 0; i < sortie_mission_count(state->mission, SORTIE_DOOR); i++) {
        sortie_door door = sortie_mission_door(state->mission, i);
        if (state->doors.met_at[i] && door.spends && !strcmp(door.key, key)) held -= door.count;
    }
    return held;
}

/* As the doors of a key agree on spending it, one that has let the route in does so for good. */
static bool open_door(replay *state, int stop) {
    int index = replay_fixture_on(&state->doors, state->cell);
    if (index < 0 || state->doors.met_at[index]) return true;
    sortie_door door = sortie_mission_door(state->mission, index);
    const char *name = door.name ? door.name : "here";
    int held = keys_held(state, door.key);
    if (held < door.count)
        return replay_broken(state, "the door %.100s is shut: it takes %d of the key %.100s, and the route holds %d",
                             name, door.count, door.key, held);
    state->doors.met_at[index] = state->step + 1;
    return stop_here(state, stop, SORTIE_DOOR) ||
           replay_broken(state, "the first step onto the door %.100s is not listed as a stop", name);
}

static bool use_refill(replay *state, int stop) {
    int index = replay_fixture_on(&state->refills, state->cell);
    if (index < 0 || state->refills.met_at[index]) return true;
    state->refills.met_at[index] = state->step + 1;
    if (isinf(state->rules.battery)) return true;
    if (!stop_here(state, stop, SORTIE_REFILL))
        return replay_broken(state, "the refill here is used up, but is not listed as a stop");
    if (!replay_arrive(state, state->plan->stops[stop].arrive)) return false;
    state->battery = fmin(state->battery + sortie_mission_refill_adds(state->mission, index), state->rules.battery);
    return true;
}

bool replay_enter(replay *state, int stop) {
    return open_door(state, stop) && use_refill(state, stop);
}

bool replay_level_stop(replay *state, sortie_kind kind) {
    bool is_door = kind == SORTIE_DOOR;
    const replay_fixtures *all = is_door ? &state->doors : &state->refills;
    int index = replay_fixture_on(all, state->cell);
    if (index < 0) return replay_broken(state, "there is no %s here", is_door ? "door" : "refill");
    return all->met_at[index] == state->step + 1 ||
           replay_broken(state, "the %s at step %d already",
                         is_door ? "door here was opened" : "refill here was used up", all->met_at[index] - 1);
}
