#include "check/record.h"

#include "base/numbers.h"

#include <math.h>

sortie_plan record_totals(const replay *state) {
    double score = (double)state->score / VALUE_SCALE, time = state->clock - state->ready;
    sortie_plan plan = {SORTIE_FEASIBLE, score, score, time, time, .reason = {.needs = NAN, .message = ""}};
    plan.total = plan.total_bound = state->total;
    plan.travel = plan.travel_bound = state->travel;
    return plan;
}

static const char *copy_name(arena *pool, const char *name) {
    return name ? arena_duplicate(pool, name, strlen(name) + 1, 1) : NULL;
}

/* `last` is the stop recorded before, or NULL. On a table, one that is no point's keeps the name that tells its place.
 */
static sortie_stop record_stop(const replay *state, const sortie_stop *last, int index, arena *pool) {
    sortie_stop stop = state->made[index];
    bool is_back = stop.kind == SORTIE_GOAL && state->rules.end == SORTIE_END_AT_START;
    sortie_point point = is_back ? sortie_mission_point(state->mission, SORTIE_START, 0)
                                 : sortie_mission_point(state->mission, stop.kind, stop.point);
    if (stop.kind == SORTIE_LINK) point.name = state->plan->stops[index].name;
    stop.has_yaw = point.has_yaw;
    stop.yaw = point.yaw;
    stop.name = copy_name(pool, point.name || state->has_path ? point.name : state->plan->stops[index].name);
    if (!state->has_path) stop.step = -1;
    if (!state->has_path && !stop.name && last) stop.name = last->name;
    double reserve = state->rules.reserve;
    if (stop.battery < reserve && stop.battery >= reserve - replay_tolerance(state)) stop.battery = reserve;
    return stop;
}

/* Its time had come when the route got there. On a table, a wait at a place of its own is a waypoint too. */
static bool is_empty_wait(const replay *state, const sortie_stop *stop) {
    return stop->kind == SORTIE_WAIT && stop->depart == stop->arrive &&
           (state->has_path || stop->at.x == stop[-1].at.x || stop->at.x == stop[1].at.x);
}

bool record_route(const replay *state, arena *pool, sortie_plan *route) {
    const sortie_plan *given = state->plan;
    *route = record_totals(state);
    route->path_length = state->has_path ? given->path_length : 0;
    sortie_stop *stops = TAKE(pool, sortie_stop, given->stop_count);
    sortie_position *path = TAKE(pool, sortie_position, route->path_length);
    if (!stops || !path) return false;
    for (int i = 0; i < given->stop_count; i++) {
        if (is_empty_wait(state, &state->made[i])) continue;
        stops[route->stop_count] = record_stop(state, i ? &stops[route->stop_count - 1] : NULL, i, pool);
        route->stop_count++;
    }
    for (int i = 0; i < route->path_length; i++) path[i] = replay_centre(state, cell_at(state->map, given->path[i]));
    route->stops = stops;
    route->path = route->path_length ? path : NULL;
    return !pool->failed;
}
