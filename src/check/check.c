/* Checks a plan: each vehicle's route by itself, and then what they do together. */
#include "base/error.h"
#include "base/numbers.h"
#include "base/plans.h"
#include "check/complete.h"
#include "check/figures.h"
#include "check/record.h"
#include "check/route.h"
#include "check/slots.h"
#include "check/stops.h"

#include <math.h>
#include <string.h>

typedef struct {
    replay whole;
    slot_stays stays;
    arena *pool;         /* for `routes`; NULL if they are not wanted */
    sortie_plan *routes; /* by vehicle, as they were replayed */
} trial;

static bool has_its_lists(const sortie_plan *plan, sortie_error *error) {
    for (int i = 0; i < plan->dropped_count; i++)
        if (!GIVEN(plan->dropped, error) || !GIVEN(plan->dropped[i], error)) return false;
    return plan->route_count > 0
               ? GIVEN(plan->routes, error)
               : plan->stop_count > 0 || FAIL(error, "the plan has no stops, so there is no route to replay");
}

static bool can_replay(const replay *whole, sortie_error *error) {
    for (int i = 0; i < plan_route_count(whole->plan); i++) {
        const sortie_plan *route = plan_route(whole->plan, i);
        if (route->stop_count < 1) continue;
        if (!GIVEN(route->stops, error)) return false;
        if (whole->has_path && (!route->path || route->path_length < 1))
            return FAIL(error, "the plan has no path to replay; solve without --no-path");
    }
    return true;
}

/* Replays a route in its vehicle's mission, and adds it to the whole. False if memory runs out. */
static bool add_route(trial *work, int vehicle, const sortie_mission *alone) {
    replay state, *whole = &work->whole;
    bool has_room = replay_open(&state, alone, plan_route(whole->plan, vehicle), whole);
    if (has_room && replay_route(&state)) {
        whole->score += state.score;
        if (!replay_is_idle(&state)) whole->clock = fmax(whole->clock, state.clock);
        whole->total += state.total;
        whole->travel += state.travel;
        has_room = (plan_route_count(whole->plan) == 1 || slots_note_route(&work->stays, &state, vehicle)) &&
                   (!work->pool || record_route(&state, work->pool, &work->routes[vehicle]));
    }
    replay_close(&state);
    return has_room;
}

static bool add_vehicle(trial *work, int vehicle) {
    replay *whole = &work->whole;
    const char *name = sortie_mission_vehicle_name(whole->mission, vehicle);
    if (!name) return add_route(work, vehicle, whole->mission);
    sortie_mission *alone = sortie_mission_alone(whole->mission, vehicle, NULL);
    bool is_added = alone && add_route(work, vehicle, alone);
    sortie_mission_destroy(alone);
    sortie_verdict own = *whole->verdict;
    if (own.holds) return is_added;
    replay_broken(whole, "for vehicle %.100s, %s", name, own.message);
    whole->verdict->step = own.step;
    whole->verdict->vehicle = vehicle;
    return is_added;
}

/* Whether a route neither moves nor stops. */
static bool is_idle(const sortie_plan *route) {
    if (route->stop_count != 2 || !route->stops) return false;
    const char *from = route->stops[0].name, *to = route->stops[1].name;
    return route->path_length ? route->path_length == 1 : !to || (from && !strcmp(from, to));
}

static bool lists_none_unused(replay *whole) {
    for (int i = 0; whole->plan->route_count > 1 && i < whole->plan->route_count; i++)
        if (is_idle(&whole->plan->routes[i]))
            return replay_broken(whole, "route %d neither moves nor stops, and vehicles: any lists only those in use",
                                 i + 1);
    return true;
}

static bool has_a_route_each(replay *whole) {
    int vehicles = MAX(sortie_mission_vehicle_count(whole->mission), 1), count = plan_route_count(whole->plan);
    if (sortie_mission_has_any_fleet(whole->mission)) vehicles = MIN(vehicles, count);
    for (int i = 0; i < vehicles; i++) {
        if (i < count && plan_route(whole->plan, i)->stop_count > 0) continue;
        const char *name = sortie_mission_vehicle_name(whole->mission, i);
        return name ? replay_broken(whole, "vehicle %.100s has no route", name)
                    : replay_broken(whole, "it has no route");
    }
    return count == vehicles || replay_broken(whole, "it has %d routes, but the mission has %d vehicle%s", count,
                                              vehicles, vehicles > 1 ? "s" : "");
}

/* False if memory runs out. */
static bool judge(trial *work) {
    replay *whole = &work->whole;
    if (!has_a_route_each(whole) || (sortie_mission_has_any_fleet(whole->mission) && !lists_none_unused(whole)))
        return true;
    for (int i = 0; i < plan_route_count(whole->plan); i++) {
        if (!add_vehicle(work, i)) return false;
        if (!whole->verdict->holds) return true;
    }
    if (replay_slots(whole, &work->stays) && replay_required_prizes(whole) && whole->terms == REPLAY_AS_REPORTED)
        replay_totals(whole);
    return true;
}

static bool try_plan(trial *work, const sortie_mission *mission, const sortie_plan *plan, replay_terms terms,
                     sortie_verdict *verdict, sortie_error *error) {
    if (!has_its_lists(plan, error)) return false;
    bool is_judged = (replay_open_whole(&work->whole, mission, plan, terms, verdict) || FAIL_MEMORY(error)) &&
                     can_replay(&work->whole, error) && (judge(work) || FAIL_MEMORY(error));
    replay_close_whole(&work->whole);
    VEC_FREE(work->stays);
    verdict->holds &= is_judged;
    return is_judged;
}

bool sortie_check(const sortie_mission *mission, const sortie_plan *plan, sortie_verdict *verdict,
                  sortie_error *error) {
    return GIVEN(plan, error) && GIVEN(verdict, error) && sortie_mission_validate(mission, error) &&
           try_plan(&(trial){0}, mission, plan_or_fallback(plan), REPLAY_AS_REPORTED, verdict, error);
}

/* The plan with just the routes that move or stop, or else with its first. */
static sortie_plan without_idle_routes(sortie_plan plan, arena *pool) {
    sortie_plan *used = plan.route_count > 1 && plan.routes ? TAKE(pool, sortie_plan, plan.route_count) : NULL;
    if (!used) return plan;
    int count = 0;
    used[0] = plan.routes[0];
    for (int i = 0; i < plan.route_count; i++)
        if (!is_idle(&plan.routes[i])) used[count++] = plan.routes[i];
    plan.routes = used;
    plan.route_count = MAX(count, 1);
    return plan;
}

/* A stop's battery says best how far it charges. Where that is stale, its departure may still do. */
sortie_plan *check_and_complete(const sortie_mission *mission, const sortie_plan *plan, arena *pool) {
    int vehicles = sortie_mission_vehicle_count(mission);
    sortie_plan given = *plan_or_fallback(plan);
    if (sortie_mission_has_any_fleet(mission)) given = without_idle_routes(given, pool);
    trial work = {.pool = pool, .routes = TAKE_ZEROS(pool, sortie_plan, vehicles + 1)};
    for (replay_terms terms = REPLAY_BY_BATTERIES; work.routes && terms <= REPLAY_BY_DEPARTURES; terms++) {
        sortie_verdict verdict;
        sortie_error fault;
        if (!try_plan(&work, mission, &given, terms, &verdict, &fault)) {
            pool->failed |= fault.code == SORTIE_NO_MEMORY;
            return NULL;
        }
        if (!verdict.holds) continue;
        sortie_plan *whole = &work.routes[vehicles];
        if (vehicles) {
            *whole = record_totals(&work.whole);
            whole->routes = work.routes;
            whole->route_count = plan_route_count(&given);
        }
        whole->score_bound = whole->time_bound = NAN;
        whole->total_bound = whole->travel_bound = 0;
        return whole;
    }
    return NULL;
}
