/* What a loaded plan is for: replanning from it, and checking it. */
#include "base/memory.h"
#include "read/plan.h"
#include "read/text/warning_log.h"

static const place NOWHERE = {0};

static const char *file_of(const sortie_plan *plan) {
    return ((const loaded_plan *)plan)->name;
}

static bool follow_route(const sortie_plan *route, const char *file, sortie_mission *mission, int vehicle,
                         const sortie_read_options *listener, sortie_error *error) {
    const char *driver = sortie_mission_vehicle_name(mission, vehicle);
    int *prizes = NEW(int, route->stop_count), count = 0;
    if (!prizes) return FAIL_MEMORY(error);
    for (int i = 0; i < route->stop_count; i++) {
        const sortie_stop *stop = &route->stops[i];
        if (stop->kind != SORTIE_PRIZE) continue;
        if (stop->point >= 0) prizes[count++] = stop->point;
        else
            warn_at(listener, NOWHERE, "stop %d of %s is passed over%s%s: the mission has no prize %s", i + 1, file,
                    driver ? " for vehicle " : "", driver ? driver : "", stop->name ? stop->name : "there");
    }
    bool follows = sortie_mission_follow(mission, vehicle, prizes, count, error);
    memory_free(prizes);
    return follows;
}

static bool follow_routes(const sortie_plan *plan, sortie_mission *mission, const sortie_read_options *listener,
                          sortie_error *error) {
    int count = plan_route_count(plan),
        vehicles = sortie_mission_vehicle_count(mission) ? sortie_mission_vehicle_count(mission) : 1;
    if (count > vehicles)
        warn_at(listener, NOWHERE,
                "%s has more routes than the mission has vehicles; the prizes of the %d left over are planned anew",
                file_of(plan), count - vehicles);
    for (int i = 0; i < vehicles && i < count; i++) {
        const sortie_plan *route = plan_route(plan, i);
        if (route->stop_count && !follow_route(route, file_of(plan), mission, i, listener, error)) return false;
    }
    return sortie_plan_is_bare(plan, mission) || sortie_mission_keep_plan(mission, plan, error);
}

bool sortie_plan_follow(sortie_plan *plan, sortie_mission *mission, sortie_warning_callback *warn, void *context,
                        sortie_error *error) {
    warning_log log = {warn, context};
    bool follows =
        sortie_plan_match(plan, mission, error) &&
        follow_routes(plan, mission, &(sortie_read_options){.warn = warning_log_note, .context = &log}, error) &&
        warning_log_hand_over(&log, mission, error);
    VEC_FREE(log.messages);
    return follows;
}

/* Copies the prizes that are not yet done, and the chargers. */
static bool list_stops(const sortie_plan *round, const sortie_mission *mission, sortie_stop *stops, int *count,
                       sortie_error *error) {
    place file = {file_of(round), 0, 0};
    for (int i = 0; i < round->stop_count; i++) {
        const sortie_stop *stop = &round->stops[i];
        if (stop->kind != SORTIE_PRIZE && stop->kind != SORTIE_CHARGER) {
            bool is_implied = stop->kind != SORTIE_START && stop->kind != SORTIE_GOAL;
            if (!is_implied && i > 0 && i < round->stop_count - 1)
                return FAIL_AT(
                    error, file,
                    "stop %d is the start or a goal, in the middle of the round; remove it, or make that place a prize",
                    i + 1);
        } else if (stop->point < 0) {
            return FAIL_AT(
                error, file,
                "stop %d: the mission has no point %.200s; give one name a stop, as sortie inspect --json lists them",
                i + 1, stop->name ? stop->name : "there");
        } else if (stop->kind == SORTIE_CHARGER || !sortie_mission_is_done(mission, stop->point)) {
            stops[(*count)++] = *stop;
        }
    }
    return true;
}

/* NULL if it fails. The plan has its path, which checking needs. */
static const sortie_plan *time_round(const sortie_plan *round, sortie_solver *solver, const sortie_mission *mission,
                                     sortie_options options, sortie_error *error) {
    options.detail = SORTIE_DETAIL_PATH;
    int count = 0;
    sortie_stop *stops = NEW(sortie_stop, round->stop_count);
    bool is_listed = stops ? list_stops(round, mission, stops, &count, error) : FAIL_MEMORY(error);
    const sortie_plan *timed = is_listed ? sortie_time_round(solver, mission, stops, count, &options, error) : NULL;
    memory_free(stops);
    return timed;
}

bool sortie_plan_review(sortie_plan *plan, sortie_solver *solver, const sortie_mission *mission,
                        const sortie_options *options, sortie_review *review, sortie_error *error) {
    if (!GIVEN(review, error)) return false;
    *review = (sortie_review){{.step = -1, .vehicle = -1}, .is_settled = true};
    bool is_bare = sortie_plan_is_bare(plan, mission);
    if (!sortie_plan_match(plan, mission, error)) return false;
    if (!is_bare) return sortie_check(mission, plan, &review->verdict, error);
    review->timed = time_round(plan, solver, mission, options ? *options : sortie_default_options(), error);
    if (!review->timed) return false;
    if (review->timed->stop_count) return sortie_check(mission, review->timed, &review->verdict, error);
    review->is_settled = review->timed->status == SORTIE_INFEASIBLE;
    format_text(review->verdict.message, sizeof review->verdict.message,
                review->is_settled ? "no way leads through its stops in this order"
                                   : "a limit ended the timing of the round; allow more time or work");
    return true;
}
