#include "check/record.h"

#include "base/numbers.h"

#include <math.h>

sortie_plan record_totals(const replay *state) {
    double score = (double)state->score / VALUE_SCALE, time = state->clock - state->now;
    return (sortie_plan){SORTIE_FEASIBLE, score, score, time, time, .reason = {.needs = NAN, .message = ""}};
}

static const char *copy_name(arena *pool, const char *name) {
    char *copy = name ? TAKE(pool, char, strlen(name) + 1) : NULL;
    return copy ? memcpy(copy, name, strlen(name) + 1) : NULL;
}

/* `stops` are filled in up to `index`. On a table, one that is no point's keeps the name that tells its place. */
static sortie_stop record_stop(const replay *state, const sortie_stop *stops, int index, arena *pool) {
    sortie_stop stop = state->made[index];
    bool is_back = stop.kind == SORTIE_GOAL && state->rules.end == SORTIE_END_AT_START;
    sortie_point point = is_back ? sortie_mission_point(state->mission, SORTIE_START, 0)
                                 : sortie_mission_point(state->mission, stop.kind, stop.point);
    stop.has_yaw = point.has_yaw;
    stop.yaw = point.yaw;
    stop.name = copy_name(pool, point.name || state->has_path ? point.name : state->plan->stops[index].name);
    if (!state->has_path) stop.step = -1;
    if (!state->has_path && !stop.name && index) stop.name = stops[index - 1].name;
    double reserve = state->rules.reserve;
    if (stop.battery < reserve && stop.battery >= reserve - replay_tolerance(state)) stop.battery = reserve;
    return stop;
}

bool record_route(const replay *state, arena *pool, sortie_plan *route) {
    const sortie_plan *given = state->plan;
    *route = record_totals(state);
    route->stop_count = given->stop_count;
    route->path_length = state->has_path ? given->path_length : 0;
    sortie_stop *stops = TAKE(pool, sortie_stop, route->stop_count);
    sortie_position *path = TAKE(pool, sortie_position, route->path_length);
    if (!stops || !path) return false;
    for (int i = 0; i < route->stop_count; i++) stops[i] = record_stop(state, stops, i, pool);
    for (int i = 0; i < route->path_length; i++) path[i] = replay_centre(state, cell_at(state->map, given->path[i]));
    route->stops = stops;
    route->path = route->path_length ? path : NULL;
    return !pool->failed;
}
