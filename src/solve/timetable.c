/* Every route is timed here, stop by stop, in the mission's own units. The search leaves open how much a stop charges,
 * so each is settled by looking ahead. */
#include "solve/timetable.h"

#include "solve/charges.h"
#include "solve/legs.h"
#include "solve/windows.h"
#include <assert.h>

static const double NO_WAIT = 1e-7; /* a wait that is a smaller share of the time so far comes from rounding */

typedef struct {
    const route_draft *route;
    sortie_stop *stops;
    int count;
    ticks moved;
    double stood;           /* the time so far that was not spent moving */
    double filled, drained; /* the battery after it was last added to, and the drain since the start, */
    double drained_by_then; /* which was this */
    double all_drain;       /* of the whole route, but for any waits for windows */
    route_state state;      /* with a clock: by the rules, */
    int visits;             /* after so many */
} timekeeper;

static double elapsed(const timekeeper *now) {
    return (double)now->moved * now->route->compiled->scale.tick + now->stood;
}

static double clock_of(const timekeeper *now) {
    return mission_now(now->route->mission) + elapsed(now);
}

static double drain_of(const timekeeper *now) {
    return (double)now->moved * now->route->compiled->scale.tick + now->drained;
}

static double battery_of(const timekeeper *now) {
    return now->filled - (drain_of(now) - now->drained_by_then);
}

static void fill_to(timekeeper *now, double level) {
    now->filled = level;
    now->drained_by_then = drain_of(now);
}

static void stand(timekeeper *now, double time) {
    now->stood += time;
    now->drained += time * now->route->mission->extra[SORTIE_IDLE_DRAIN];
}

/* A stay on a charger. */
typedef struct {
    bool docks;
    double level; /* on leaving */
    double time;  /* after docking, as far as windows and bookings make it */
} stay;

/* Steps the rules up to a visit, and into its queue. */
static const visit *queue_for(timekeeper *now, int visit_index) {
    const visit *visits = now->route->memory->visits.at;
    for (; now->visits < visit_index; now->visits++)
        if (visits[now->visits].node != DROPPED) rules_visit(&now->route->problem, &now->state, &visits[now->visits]);
    rules_arrive(&now->route->problem, &now->state, &visits[now->visits]);
    return &visits[now->visits++];
}

/* By the rules, the trip from a charger decides how full it leaves there. */
static stay stay_for_trip(timekeeper *now, int visit_index) {
    const tour_problem *problem = &now->route->problem;
    const visit *here = queue_for(now, visit_index);
    bool docks = rules_dock_time(problem, &now->state, here) > 0;
    rules_dock(problem, &now->state, here);
    if (here->only_passes) return (stay){docks};
    route_state state = now->state;
    ticks longer = 0;
    for (const visit *next = here + 1;; next++) {
        if (next->node == DROPPED) continue;
        queues_arrive(problem, &state, next, &longer);
        if (next->only_passes) rules_dock(problem, &state, next);
        else if (next->node >= problem->prizes) break;
    }
    double tick = now->route->compiled->scale.tick;
    ticks drain = tour_charger_at(problem, here->node)->ceiling + state.room;
    return (stay){docks, now->route->mission->rules.battery - (double)drain * tick, (double)longer * tick};
}

/* Without a clock a stop charges to full or, if that takes time, to just what finishing needs. */
static void charge(timekeeper *now, const milestone *here) {
    const sortie_mission *mission = now->route->mission;
    const units *scale = &now->route->compiled->scale;
    sortie_charging charging = mission_charging(mission, mission->points[SORTIE_CHARGER].at[here->point].terms);
    stay planned = {true, mission->rules.battery};
    if (scale->has_clock) planned = stay_for_trip(now, here->visit);
    else if (charging.times[0] > 0) planned.level = mission->rules.reserve + now->all_drain - drain_of(now);
    double before = battery_of(now), level = fmax(fmin(planned.level, charging.levels[charging.count - 1]), before);
    double time = fmax(planned.time, charging_time_to(&charging, level) - charging_time_to(&charging, before));
    now->stood += (planned.docks ? charging.dock_time : 0) + (scale->has_clock ? units_tidy(scale, time) : time);
    fill_to(now, scale->has_clock && isfinite(level) ? units_tidy(scale, level) : level);
}

static sortie_stop *arrive(timekeeper *now, const milestone *here) {
    const sortie_mission *mission = now->route->mission;
    sortie_stop *stop = &now->stops[now->count++];
    *stop = (sortie_stop){here->kind, here->point, .at = map_position(mission->map, here->cell), .step = here->step,
                          .arrive = clock_of(now)};
    if (here->kind == SORTIE_LINK) {
        stop->name = mission->map->ways.links.at[here->point].name;
        stop->to = map_position(mission->map, here->to);
        return stop;
    }
    const mission_point *point = here->point >= 0 ? &mission->points[here->kind].at[here->point] : NULL;
    if (here->kind == SORTIE_GOAL && mission_end(mission) == SORTIE_END_AT_START) point = mission_start(mission);
    if (point) stop->name = mission_name(mission, point), stop->has_yaw = point->has_yaw, stop->yaw = point->yaw;
    else if (!now->route->compiled->has_paths) stop->name = stop[-1].name; /* only that tells where it is */
    return stop;
}

/* Rounding may leave the battery a hair below what it must have. */
static void depart(const timekeeper *now, sortie_stop *stop) {
    const sortie_mission *mission = now->route->mission;
    double least = stop->kind == SORTIE_GOAL ? mission_end_charge(mission) : mission->rules.reserve;
    bool may_be_lower =
        stop->kind == SORTIE_START || (!now->moved && stop->kind != SORTIE_GOAL && stop->kind != SORTIE_PRIZE);
    stop->depart = clock_of(now);
    stop->battery = battery_of(now);
    assert(may_be_lower || stop->battery >= least - 1e-6 * (1 + least + stop->depart - mission_now(mission)));
    if (!may_be_lower && stop->battery < least + 1e-12 * (stop->depart - mission_now(mission))) stop->battery = least;
}

/* The time since the vehicle was ready before which a stop may not begin. */
static double opening_of(const route_draft *route, const milestone *here) {
    const units *scale = &route->compiled->scale;
    if (!scale->has_clock || here->visit < 0) return 0;
    const visit *planned = &route->memory->visits.at[here->visit];
    if (here->kind == SORTIE_PRIZE)
        return windows_opening(scale, route->mission, here->point, planned->booking) - mission_now(route->mission);
    return planned->is_booked
               ? units_tidy(scale, (double)(planned->booking.open - route->problem.vehicle.ready) * scale->tick)
               : 0;
}

static void wait_for_opening(timekeeper *now, const milestone *here) {
    double wait = opening_of(now->route, here) - elapsed(now);
    if (wait <= NO_WAIT * elapsed(now) + ROUNDING_TICKS * now->route->compiled->scale.tick) {
        now->stood += fmax(wait, 0);
        return;
    }
    sortie_stop *stop = arrive(now, here);
    stop->kind = SORTIE_WAIT;
    stop->point = -1;
    stand(now, wait);
    depart(now, stop);
}

static void time_milestone(timekeeper *now, const milestone *here) {
    const sortie_mission *mission = now->route->mission;
    now->moved = here->moved;
    wait_for_opening(now, here);
    sortie_stop *stop = arrive(now, here);
    if (here->kind == SORTIE_CHARGER) charge(now, here);
    if (here->kind == SORTIE_REFILL)
        fill_to(now, fmin(battery_of(now) + mission->refill_adds.at[here->point], mission->rules.battery));
    stand(now, here->duration);
    depart(now, stop);
    if (here->kind == SORTIE_REFILL && here->visit < 0)
        stop[-1].battery = stop->battery; /* under the start it is had at once */
}

static bool write_stops(const route_draft *route, bool charges_first, sortie_plan *plan, arena *pool) {
    const route_memory *memory = route->memory;
    timekeeper now = {route,
                      TAKE(pool, sortie_stop, (size_t)memory->milestones.count << route->compiled->scale.has_clock),
                      .filled = mission_charge(route->mission), .state = rules_begin(&route->problem)};
    sortie_position *path = TAKE(pool, sortie_position, memory->path.count);
    if (pool->failed) return false;
    now.all_drain = (double)VEC_LAST(memory->milestones).moved * route->compiled->scale.tick;
    for (int i = 0; i < memory->milestones.count; i++) now.all_drain += memory->milestones.at[i].duration;
    for (const milestone *here = memory->milestones.at; here <= &VEC_LAST(memory->milestones); here++)
        if (here->kind != SORTIE_CHARGER ||
            (here->visit < 0 ? charges_first : memory->visits.at[here->visit].node != DROPPED))
            time_milestone(&now, here);
    for (int i = 0; i < memory->path.count; i++) path[i] = map_position(route->mission->map, memory->path.at[i]);
    plan->stops = now.stops;
    plan->stop_count = now.count;
    plan->path = memory->path.count ? path : NULL;
    plan->path_length = memory->path.count;
    plan->time = elapsed(&now);
    plan->travel = (double)now.moved * route->compiled->scale.tick;
    return true;
}

/* The search may have been told of a fuller battery, or of none. */
static tour_problem as_given(const compiled_mission *compiled, int vehicle) {
    tour_problem problem = compiled->alone[vehicle];
    tour_vehicle given = given_limits(compiled, &compiled->team.vehicles[vehicle]);
    if (given.first_range < NEVER / 2) given.range = MIN(given.range, NEVER / 2), problem.traits |= TRAIT_BATTERY;
    problem.vehicle.budget = given.budget;
    problem.vehicle.range = given.range;
    problem.vehicle.first_range = given.first_range;
    problem.vehicle.end_spare = given.end_spare;
    return problem;
}

/* So that each prize keeps its window, however the route is then changed. */
static void book_windows(const tour_problem *alone, visit_list *visits) {
    route_state state = rules_begin(alone);
    for (visit *next = visits->at; next < visits->at + visits->count; next++) {
        if (next->node < alone->prizes) next->booking = rules_window(alone, &state, next), next->is_booked = true;
        rules_visit(alone, &state, next);
    }
}

/* Steps `next` past the visits of the vehicle. */
static bool write_route(sortie_solver *solver, const compiled_mission *compiled, int vehicle, const visit **next,
                        sortie_detail detail, sortie_plan *plan, meter *account) {
    route_draft route = {compiled,       &compiled->team.vehicles[vehicle],
                         vehicle,        as_given(compiled, vehicle),
                         &solver->route, detail == SORTIE_DETAIL_PATH && compiled->has_paths};
    visit_list *visits = &solver->route.visits;
    for (visits->count = 0; !visits->count || VEC_LAST(*visits).node != tour_end(&route.problem);)
        if (!VEC_PUSH(*visits, *(*next)++)) return false;
    bool has_prize = false;
    for (const visit *at = visits->at; at < visits->at + visits->count; at++) {
        has_prize |= at->node < route.problem.prizes;
        route.problem.last_opening = MAX(route.problem.last_opening, at->booking.open);
    }
    if (route.problem.vehicle.is_spare && !has_prize) return true;
    if (compiled->scale.has_clock) book_windows(&compiled->alone[vehicle], visits);
    if (compiled->has_shortcuts || compiled->scale.has_clock) charges_drop_needless(&route, true);
    route.scale = legs_prepare_tracing(solver, compiled, vehicle, account);
    if (!milestones_list(solver, &route, account)) return false;
    /* Tracing may have shortened a leg, and so spared a charger. */
    return write_stops(&route, charges_drop_needless(&route, false), plan, &solver->answers);
}

bool timetable_write(sortie_solver *solver, const compiled_mission *compiled, const tour_board *board,
                     sortie_detail detail, sortie_plan *plan, meter *account) {
    sortie_plan *routes = TAKE(&solver->answers, sortie_plan, compiled->team.count);
    const visit *next = board->best.visits.at;
    if (!routes) return meter_out_of_memory(account);
    for (int vehicle = 0; vehicle < compiled->team.count; vehicle++) {
        routes[vehicle] = NO_PLAN;
        if (!write_route(solver, compiled, vehicle, &next, detail, &routes[vehicle], account))
            return meter_out_of_memory(account);
    }
    assert(next == board->best.visits.at + board->best.visits.count);
    *plan = plan_of_routes(compiled->team, routes);
    return true;
}
