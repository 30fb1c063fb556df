/* A route that must dip into its reserve is planned in two parts: up to the nearest charger or goal without the
 * reserve, and from there on. */
#include "solve/bend.h"

#include <string.h>

static const double SHARE_FOR_A_PART = 0.3; /* of the time left, for a question that others must follow */
static const double JUST_ENOUGH = 1 + 1e-7; /* times the time that a deadline is to leave */

static sortie_plan ask_part(bender *self, const sortie_mission *mission, question_aim aim, sortie_detail detail,
                            meter *account, double share) {
    meter own = meter_share(account, share);
    sortie_plan plan;
    ask(self->solver, &(question){mission, aim, detail, ROUGH_TIMES}, &plan, &own);
    meter_merge(account, &own);
    self->is_proved &= plan.status == SORTIE_OPTIMAL || plan.status == SORTIE_INFEASIBLE;
    return plan;
}

sortie_plan bend_go_straight(bender *self, sortie_mission mission, sortie_detail detail, meter *account) {
    if (!OWN_ITEMS(&self->solver->answers, mission.fleet)) return NO_PLAN;
    mission.rules.deadline = INFINITY;
    mission.order.count = 0;
    for (int i = 0; i < mission.fleet.count; i++)
        mission.fleet.at[i].rules.deadline = INFINITY, mission.fleet.at[i].order.count = 0;
    return ask_part(self, &mission, SEEK_QUICKEST, detail, account, SHARE_FOR_A_PART);
}

bool bend_is_late(const sortie_mission *mission, int vehicle, const sortie_plan *route, double time) {
    sortie_mission own = mission_of_vehicle(mission, vehicle);
    return mission_now(&own) * (1 - 1e-15) + time > mission_deadline(&own) &&
           !(mission_now(&own) > mission_now(mission) && plan_stays(route));
}

static double deadline_leaving(const sortie_mission *vehicle, double time) {
    return mission_now(vehicle) + time * JUST_ENOUGH + vehicle->extra[SORTIE_TIME_MARGIN];
}

void bend_deadline(sortie_mission *mission, int vehicle, const sortie_plan *route) {
    if (!bend_is_late(mission, vehicle, route, route->time)) return;
    sortie_mission own = mission_of_vehicle(mission, vehicle);
    double *deadline = mission->fleet.count ? &mission->fleet.at[vehicle].rules.deadline : &mission->rules.deadline;
    *deadline = deadline_leaving(&own, route->time);
}

sortie_plan bend_nothing(bender *self, const sortie_mission *mission, meter *account) {
    return ask_part(self, mission, SEEK_BEST, self->detail, account, 1);
}

/* On a table, two may each be in time only by way of the same prize. Then each gets the time that it takes when all go
 * straight to their goals, which need not be its least. */
sortie_plan bend_plan(bender *self, sortie_mission *mission, meter *account) {
    sortie_plan plan = bend_nothing(self, mission, account);
    if (plan_has_route(&plan)) return plan;
    sortie_plan straight = bend_go_straight(self, *mission, self->detail, account);
    if (!plan_has_route(&straight)) return straight;
    self->is_proved &= mission_vehicles(mission) == 1;
    for (int i = 0; i < mission_vehicles(mission); i++) bend_deadline(mission, i, plan_of_vehicle(&straight, i));
    plan = bend_nothing(self, mission, account);
    return plan_has_route(&plan) ? plan : straight;
}

static sortie_mission without_charging(sortie_mission mission, double reserve) {
    mission.points[SORTIE_CHARGER].count = 0;
    mission.rules.reserve = reserve;
    mission.extra[SORTIE_END_CHARGE] = 0;
    return mission;
}

/* That it may use. It has no goal if memory runs out. */
static sortie_mission to_any_charger(bender *self, const sortie_mission *vehicle, double reserve) {
    const point_list *chargers = &vehicle->points[SORTIE_CHARGER];
    point_list usable = {TAKE(&self->solver->answers, mission_point, chargers->count)};
    for (int i = 0; usable.at && i < chargers->count; i++)
        if (mission_may_use(vehicle, &chargers->at[i])) usable.at[usable.count++] = chargers->at[i];
    sortie_mission mission = without_charging(*vehicle, reserve);
    mission.rules.end = SORTIE_END_AT_GOAL;
    mission.extra[SORTIE_EXIT_ON_TOUCH] = 0;
    mission.points[SORTIE_GOAL] = usable;
    return mission;
}

/* INFINITY if no way is found. */
static double least_time(bender *self, sortie_mission mission, meter *account) {
    sortie_plan plan = bend_go_straight(self, mission, SORTIE_DETAIL_TOTALS, account);
    return plan_has_route(&plan) ? plan.time : INFINITY;
}

/* Takes the keys that a door spends out of the hand. */
static void spend_keys(sortie_mission *left, int door) {
    const char *key = mission_key(left, &left->points[SORTIE_DOOR].at[door]);
    mission_point *prize = left->points[SORTIE_PRIZE].at;
    for (int due = left->doors.at[door].count; due; prize++) {
        if (!prize->is_done || prize->is_out_of_hand || strcmp(mission_key(left, prize), key) != 0) continue;
        prize->is_out_of_hand = true;
        due--;
    }
}

/* Makes the mission what is left of it after a first part, which ends on that charger. */
static bool go_on_from(sortie_mission *left, const sortie_plan *part, int charger, arena *pool) {
    if (!OWN_ITEMS(pool, left->points[SORTIE_PRIZE]) || !OWN_ITEMS(pool, left->doors) ||
        !OWN_ITEMS(pool, left->refill_adds))
        return false;
    for (const sortie_stop *stop = part->stops; stop < part->stops + part->stop_count; stop++) {
        if (stop->kind == SORTIE_PRIZE) left->points[SORTIE_PRIZE].at[stop->point].is_done = true;
        if (stop->kind == SORTIE_REFILL) left->refill_adds.at[stop->point] = 0;
        if (stop->kind != SORTIE_DOOR || !left->doors.at[stop->point].spends) continue;
        spend_keys(left, stop->point);
        mission_open_door(left, stop->point);
    }
    int start = mission_start(left)->cell;
    if (mission_end(left) == SORTIE_END_AT_START)
        left->rules.end = SORTIE_END_AT_GOAL, left->points[SORTIE_GOAL] = left->points[SORTIE_START];
    left->points[SORTIE_START] = (point_list){&left->points[SORTIE_CHARGER].at[charger], 1};
    left->extra[SORTIE_DOCKED] *= part->stop_count == 2 && left->points[SORTIE_START].at->cell == start;
    left->extra[SORTIE_NOW] = part->stops[part->stop_count - 1].depart;
    left->rules.charge = part->stops[part->stop_count - 1].battery;
    return true;
}

static bool is_gate_of(const sortie_plan *route, const sortie_stop *stop) {
    for (int i = 0; i < route->stop_count && (stop->kind == SORTIE_DOOR || stop->kind == SORTIE_REFILL); i++)
        if (route->stops[i].kind == stop->kind && route->stops[i].point == stop->point) return true;
    return false;
}

/* The goal of the first and the start of the second are no stops, nor is a door or a refill again. */
static sortie_plan join(sortie_plan first, const sortie_plan *second, arena *pool) {
    sortie_stop *stops = TAKE(pool, sortie_stop, first.stop_count + second->stop_count);
    sortie_position *path = TAKE(pool, sortie_position, first.path_length + second->path_length);
    if (pool->failed) return NO_PLAN;
    int count = first.stop_count - 1, steps = MAX(first.path_length - 1, 0);
    memcpy(stops, first.stops, count * sizeof *stops);
    for (int i = 1; i < second->stop_count; i++) {
        if (is_gate_of(&first, &second->stops[i])) continue;
        stops[count] = second->stops[i];
        stops[count++].step += steps;
    }
    for (int i = 0; i < steps + second->path_length; i++) path[i] = i < steps ? first.path[i] : second->path[i - steps];
    first.stops = stops;
    first.stop_count = count;
    first.path = second->path ? path : NULL;
    first.path_length = steps + second->path_length;
    first.score += second->score;
    first.time += second->time;
    first.travel += second->travel;
    return first;
}

/* Has a first part wait so long at its end. It has no route if the battery would not last. */
static sortie_plan queued(sortie_plan first, double wait, double idle_drain, arena *pool) {
    if (wait == 0) return first;
    sortie_stop *stops = TAKE(pool, sortie_stop, first.stop_count + 1), end = first.stops[first.stop_count - 1];
    end.depart += wait;
    end.battery -= wait * idle_drain;
    if (!stops || end.battery < -1e-9 * wait) return NO_PLAN;
    end.battery = fmax(end.battery, 0);
    memcpy(stops, first.stops, first.stop_count * sizeof *stops);
    sortie_stop *last = &stops[first.stop_count++];
    last[0] = last[-1] = end;
    last[-1].kind = SORTIE_WAIT;
    last[-1].point = -1;
    last->arrive = end.depart;
    first.stops = stops;
    first.time += wait;
    return first;
}

/* Carries on a first part that ends on that charger. One that is at a goal in time charges only if it still is then. */
static sortie_plan finish(bender *self, sortie_mission left, sortie_plan first, int charger, bool is_at_goal,
                          bend_wish wish, meter *account) {
    arena *pool = &self->solver->answers;
    bool is_done = is_at_goal && mission_now(&left) + first.time <= mission_deadline(&left) * JUST_ENOUGH;
    if (charger < 0 || (is_done && wish.aim != SEEK_BEST)) return first;
    sortie_plan docking = queued(first, wish.wait, left.extra[SORTIE_IDLE_DRAIN], pool);
    if (!plan_has_route(&docking)) return is_at_goal ? first : NO_PLAN;
    if (!go_on_from(&left, &docking, charger, pool)) return NO_PLAN;
    sortie_plan rest = is_done                 ? bend_nothing(self, &left, account)
                       : wish.aim == SEEK_BEST ? bend_plan(self, &left, account)
                                               : bend_go_straight(self, left, self->detail, account);
    return plan_has_route(&rest) ? join(docking, &rest, pool) : is_at_goal ? first : rest;
}

static bool reaches_charger_with_reserve(bender *self, const sortie_mission *vehicle, double time, meter *account) {
    if (time <= fmax(mission_charge(vehicle) - vehicle->rules.reserve, 0)) return true;
    return mission_refills(vehicle) &&
           isfinite(least_time(self, to_any_charger(self, vehicle, vehicle->rules.reserve), account));
}

/* Several chargers may be the nearest, and each is tried. */
sortie_plan bend_reserve(bender *self, sortie_mission vehicle, bend_wish wish, meter *account) {
    sortie_mission part = without_charging(vehicle, 0);
    double to_goal = least_time(self, part, account),
           to_charger = least_time(self, to_any_charger(self, &vehicle, 0), account);
    if (isinf(fmin(to_goal, to_charger)) || reaches_charger_with_reserve(self, &vehicle, to_charger, account))
        return NO_PLAN;
    bool is_at_goal = to_goal <= to_charger;
    if (!is_at_goal) part = to_any_charger(self, &vehicle, 0);
    part.rules.deadline = deadline_leaving(&part, fmin(to_goal, to_charger));
    point_list *ends = &part.points[SORTIE_GOAL];
    sortie_plan best = NO_PLAN;
    for (bool goes_on = OWN_ITEMS(&self->solver->answers, *ends); goes_on;) {
        sortie_plan first = ask_part(self, &part, wish.aim, self->detail, account, SHARE_FOR_A_PART);
        if (!plan_has_route(&first)) break;
        first.bent = SORTIE_BENT_RESERVE;
        int end = first.stops[first.stop_count - 1].point;
        int charger =
            mission_point_on(&vehicle, SORTIE_CHARGER, (end < 0 ? mission_start(&part) : &ends->at[end])->cell);
        sortie_plan whole = finish(self, vehicle, first, charger, is_at_goal, wish, account);
        if (plan_beats(&whole, &best, vehicle.rules.objective)) best = whole;
        if (is_at_goal) break;
        ends->at[end] = ends->at[--ends->count];
        goes_on = ends->count && !(account->stopped && plan_has_route(&best));
    }
    self->is_proved &= !account->stopped;
    return best;
}
