#include "check/route.h"

#include "check/figures.h"
#include "check/level.h"
#include "check/moving.h"
#include "check/stops.h"

#include <math.h>
#include <string.h>

static bool follow_path(replay *state) {
    const sortie_plan *plan = state->plan;
    int next_stop = 0;
    for (state->step = 0; state->step < plan->path_length; state->step++) {
        int cell = cell_at(state->map, plan->path[state->step]);
        if (cell < 0) return replay_broken(state, "the path leaves the map");
        if (state->step == 0 && cell != state->cell)
            return replay_broken(state, "the path does not begin at the start");
        if ((state->step > 0 && !replay_step(state, cell)) || !replay_enter(state, next_stop)) return false;
        for (; next_stop < plan->stop_count && plan->stops[next_stop].step == state->step; next_stop++) {
            sortie_position at = plan->stops[next_stop].at;
            if (!isnan(at.x) && cell_at(state->map, at) != cell)
                return replay_broken(state, "the stop is not where the path is");
            if (!replay_stop(state, next_stop)) return false;
        }
    }
    state->step--;
    if (next_stop < plan->stop_count)
        return replay_broken(state, "stop %d is out of order or off the path", next_stop + 1);
    return plan->stops[next_stop - 1].step == state->step || replay_broken(state, "the path goes on past the goal");
}

static bool is_name_of_here(const replay *state, const char *name) {
    for (int kind = 0; kind < REPLAY_POINT_KINDS; kind++)
        if (replay_find_here(state, kind, name, NULL) >= 0) return true;
    return false;
}

/* On a table a stop is known by its name; -1 if no point has it. One without a name stays where the route is. */
static int place_of(const replay *state, const sortie_stop *stop) {
    bool may_end_here = stop->kind == SORTIE_GOAL && state->rules.end == SORTIE_END_ANYWHERE;
    if (!stop->name || (may_end_here && is_name_of_here(state, stop->name))) return state->cell;
    /* Points of two kinds may share a name. A wait is for the stop after it, if that has the name too. */
    const sortie_stop *next = stop + 1, *end = state->plan->stops + state->plan->stop_count;
    if (stop->kind == SORTIE_WAIT && next < end && next->name && !strcmp(stop->name, next->name)) stop = next;
    for (unsigned turn = 0; turn < REPLAY_POINT_KINDS; turn++) {
        unsigned kind = (stop->kind + turn) % REPLAY_POINT_KINDS; /* its own kind first */
        const replay_point *point = point_index_named(&state->points[kind], stop->name);
        if (point) return point->cell;
    }
    return -1;
}

static bool follow_stops(replay *state) {
    for (state->step = 0; state->step < state->plan->stop_count; state->step++) {
        const sortie_stop *stop = &state->plan->stops[state->step];
        int place = place_of(state, stop);
        if (place < 0) return replay_broken(state, "the mission has no point %.200s", stop->name);
        if (state->step == 0 && place != state->cell)
            return replay_broken(state, "the route does not begin at the start");
        if (place != state->cell && !replay_leg(state, place)) return false;
        if (!replay_stop(state, state->step)) return false;
    }
    state->step--;
    return true;
}

bool replay_route(replay *state) {
    if (!(state->has_path ? follow_path(state) : follow_stops(state)) || !replay_ending(state)) return false;
    state->total = state->clock - state->ready;
    return replay_figures(state);
}
