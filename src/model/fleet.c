/* A mission's vehicles. The rest of the library meets each as a mission of its own. */
#include "base/error.h"
#include "model/mission.h"

#include <string.h>

sortie_vehicle sortie_default_vehicle(void) {
    return (sortie_vehicle){.deadline = NAN,
                            .battery = NAN,
                            .charge = NAN,
                            .reserve = NAN,
                            .end_charge = NAN,
                            .charge_time = NAN,
                            .from_defaults = true,
                            .speed = NAN,
                            .ready = NAN};
}

static void free_vehicle(mission_vehicle *vehicle) {
    VEC_FREE(vehicle->start);
    VEC_FREE(vehicle->goals);
    VEC_FREE(vehicle->order);
}

void fleet_clear(sortie_mission *mission) {
    while (mission->fleet.count) free_vehicle(&mission->fleet.at[--mission->fleet.count]);
}

bool fleet_copy(sortie_mission *copy, const sortie_mission *mission) {
    for (int i = 0; i < mission->fleet.count; i++) {
        const mission_vehicle *given = &mission->fleet.at[i];
        if (!VEC_PUSH(copy->fleet, *given)) return false;
        mission_vehicle *made = &VEC_LAST(copy->fleet);
        made->start = made->goals = (point_list){0};
        made->order = (int_vec){0};
        if (!VEC_COPY(made->start, given->start) || !VEC_COPY(made->goals, given->goals) ||
            !VEC_COPY(made->order, given->order))
            return false;
    }
    return true;
}

bool fleet_check_ready(double ready, sortie_error *error) {
    return !(ready < 0 || ready > SORTIE_MAX_READING) || FAIL(error, "ready is %g; it must be from 0 to 6e9", ready);
}

static bool fill_vehicle(sortie_mission *mission, mission_vehicle *added, const sortie_vehicle *given,
                         sortie_error *error) {
    char number[24];
    *format_whole(number, mission->fleet.count + 1) = '\0';
    const char *name = given->name ? given->name : number;
    for (int i = 0; i < mission->fleet.count; i++)
        if (!strcmp(name, sortie_mission_vehicle_name(mission, i)))
            return FAIL(error, "two vehicles are called %.200s; rename one", name);
    if ((added->name = mission_keep_name(mission, name)) == NO_NAME) return FAIL_MEMORY(error);
    if (given->start && !mission_add_point(mission, &added->start, SORTIE_START, given->start, error)) return false;
    for (int i = 0; i < given->goal_count; i++)
        if (!mission_add_point(mission, &added->goals, SORTIE_GOAL, &given->goals[i], error)) return false;
    for (int rule = 0; rule < EXTRA_RULES; rule++) added->extra[rule] = NAN;
    added->extra[SORTIE_END_CHARGE] = given->end_charge;
    if (given->speed == 0) added->rules.speed = NAN;
    if (!fleet_check_ready(given->ready, error)) return false;
    added->rules.name = NULL;
    added->rules.start = added->rules.goals = NULL;
    added->rules.curve = (sortie_curve){0};
    return charging_keep_curve(mission, &given->curve, &added->curve, error);
}

bool sortie_mission_add_vehicle(sortie_mission *mission, const sortie_vehicle *vehicle, sortie_error *error) {
    if (!GIVEN(mission, error) || !GIVEN(vehicle, error) || (vehicle->goal_count && !GIVEN(vehicle->goals, error)))
        return false;
    if (!mission->map) return FAIL(error, "the mission has no map; fill one and reset the mission onto it");
    if (mission->fleet.count == SORTIE_MAX_VEHICLES)
        return FAIL(error, "there are more vehicles than the limit of %d", SORTIE_MAX_VEHICLES);
    if (!vehicle->from_defaults &&
        !mission_check_zeros(vehicle->deadline, vehicle->battery, vehicle->charge, "sortie_default_vehicle", error))
        return false;
    mission_vehicle added = {.rules = *vehicle};
    if (fill_vehicle(mission, &added, vehicle, error) && (VEC_PUSH(mission->fleet, added) || FAIL_MEMORY(error)))
        return true;
    free_vehicle(&added);
    return false;
}

mission_vehicle *fleet_find(sortie_mission *mission, int vehicle, sortie_error *error) {
    if (!sortie_mission_vehicle_name(mission, vehicle) &&
        !FAIL(error, "the mission has no vehicle of index %d", vehicle))
        return NULL;
    if (mission->has_any_fleet && !FAIL(error, "any number of vehicles are all alike, so none has rules of its own"))
        return NULL;
    return &mission->fleet.at[vehicle];
}

bool sortie_mission_set_own(sortie_mission *mission, int vehicle, sortie_rule rule, double value, sortie_error *error) {
    mission_vehicle *own = fleet_find(mission, vehicle, error);
    if (!own || !mission_check_rule(rule, value, error)) return false;
    if (rule != SORTIE_DOCK_TIME && rule != SORTIE_IDLE_DRAIN && rule != SORTIE_POWER && rule != SORTIE_DOCKED)
        return FAIL(error, "rule number %d is not one that a vehicle can have of its own", (int)rule);
    own->extra[rule] = value;
    return true;
}

bool sortie_mission_use_any_fleet(sortie_mission *mission, sortie_error *error) {
    if (!GIVEN(mission, error)) return false;
    if (mission->fleet.count) return FAIL(error, "the mission has vehicles already, so it cannot have any number");
    sortie_vehicle alike = sortie_default_vehicle();
    while (mission->fleet.count < SORTIE_MAX_VEHICLES && sortie_mission_add_vehicle(mission, &alike, error)) continue;
    mission->has_any_fleet = mission->fleet.count == SORTIE_MAX_VEHICLES;
    if (!mission->has_any_fleet) fleet_clear(mission);
    return mission->has_any_fleet;
}

bool sortie_mission_has_any_fleet(const sortie_mission *mission) {
    return mission && mission->has_any_fleet;
}

int sortie_mission_vehicle_count(const sortie_mission *mission) {
    return mission ? mission->fleet.count : 0;
}

const char *sortie_mission_vehicle_name(const sortie_mission *mission, int vehicle) {
    return vehicle >= 0 && vehicle < sortie_mission_vehicle_count(mission)
               ? mission->names.at + mission->fleet.at[vehicle].name
               : NULL;
}

int sortie_mission_own_count(const sortie_mission *mission, int vehicle, sortie_kind kind) {
    if (!sortie_mission_vehicle_name(mission, vehicle)) return 0;
    const mission_vehicle *own = &mission->fleet.at[vehicle];
    return kind == SORTIE_START ? own->start.count : kind == SORTIE_GOAL ? own->goals.count : 0;
}

static void override(double *rule, double own) {
    if (!isnan(own)) *rule = own;
}

sortie_mission mission_of_vehicle(const sortie_mission *mission, int vehicle) {
    sortie_mission seen = *mission;
    if (!mission->fleet.count) return seen;
    const mission_vehicle *own = &mission->fleet.at[vehicle];
    seen.fleet.count = 0;
    seen.has_any_fleet = false;
    seen.order = own->order;
    if (own->start.count) seen.points[SORTIE_START] = own->start;
    if (own->goals.count) seen.points[SORTIE_GOAL] = own->goals;
    if (own->goals.count || own->rules.end != SORTIE_END_DEFAULT) seen.rules.end = own->rules.end;
    override(&seen.rules.deadline, own->rules.deadline);
    override(&seen.rules.battery, own->rules.battery);
    override(&seen.rules.charge, own->rules.charge);
    override(&seen.rules.reserve, own->rules.reserve);
    override(&seen.rules.charge_time, own->rules.charge_time);
    if (curve_is_given(own->curve) || !isnan(own->rules.charge_time)) seen.curve = own->curve;
    override(&seen.rules.speed, own->rules.speed);
    for (int rule = 0; rule < EXTRA_RULES; rule++) override(&seen.extra[rule], own->extra[rule]);
    seen.extra[SORTIE_NOW] = fmax(mission_now(mission), own->rules.ready);
    if (own->has_skills) seen.skills = own->skills;
    unsigned own_amounts = (isnan(own->rules.reserve) ? 0 : SORTIE_RESERVE_IS_SHARE) |
                           (isnan(own->rules.end_charge) ? 0 : SORTIE_END_CHARGE_IS_SHARE);
    seen.rules.shares = (seen.rules.shares & ~own_amounts) | (own->rules.shares & own_amounts);
    return seen;
}

void fleet_of(const sortie_mission *mission, mission_fleet *team, arena *pool) {
    *team = (mission_fleet){mission,
                            mission,
                            mission_vehicles(mission),
                            mission_now(mission),
                            mission->fleet.count > 0,
                            mission->has_any_fleet};
    if (!team->is_listed) return;
    sortie_mission *vehicles = TAKE(pool, sortie_mission, team->count);
    team->vehicles = team->fastest = vehicles;
    for (int i = 0; vehicles && i < team->count; i++) {
        vehicles[i] = mission_of_vehicle(mission, i);
        if (vehicles[i].rules.speed > team->fastest->rules.speed) team->fastest = &vehicles[i];
    }
}

bool mission_has_goals_of(const sortie_mission *mission, const sortie_mission *other) {
    const point_list *own = &mission->points[SORTIE_GOAL], *theirs = &other->points[SORTIE_GOAL];
    bool same = own->count == theirs->count;
    for (int i = 0; same && own->at != theirs->at && i < own->count; i++) same = own->at[i].cell == theirs->at[i].cell;
    return same;
}

bool mission_has_ends_of(const sortie_mission *mission, const sortie_mission *other) {
    return mission_start(mission)->cell == mission_start(other)->cell && mission_end(mission) == mission_end(other) &&
           mission_has_goals_of(mission, other);
}

static bool have_same_extras(const sortie_mission *a, const sortie_mission *b) {
    int rule = 0;
    while (rule < EXTRA_RULES && a->extra[rule] == b->extra[rule]) rule++;
    return rule == EXTRA_RULES;
}

bool mission_vehicles_are_alike(const sortie_mission *mission, int first, int second) {
    sortie_mission a = mission_of_vehicle(mission, first), b = mission_of_vehicle(mission, second);
    return mission_has_ends_of(&a, &b) && mission_charge(&a) == mission_charge(&b) &&
           a.rules.reserve == b.rules.reserve && a.rules.speed == b.rules.speed && a.skills == b.skills &&
           have_same_extras(&a, &b) && charging_is_alike(&a, &b);
}

bool fleet_has_own_ways(mission_fleet team) {
    const sortie_mission *first = team.vehicles;
    for (const sortie_mission *other = first + 1; other < first + team.count; other++)
        if ((mission_exits_on_touch(first) && !mission_has_goals_of(other, first)) ||
            (first->map->ways.links.count && other->rules.speed != first->rules.speed))
            return true;
    return false;
}

bool fleet_validate(const sortie_mission *mission, bool (*validate)(const sortie_mission *, sortie_error *),
                    sortie_error *error) {
    if (mission->has_any_fleet) {
        sortie_mission each = mission_of_vehicle(mission, 0);
        return validate(&each, error);
    }
    for (int i = 0; i < mission->fleet.count; i++) {
        sortie_mission seen = mission_of_vehicle(mission, i);
        sortie_error fault = {0};
        if (sortie_mission_set_rules(&seen, &seen.rules, &fault) &&
            sortie_mission_set(&seen, SORTIE_END_CHARGE, seen.extra[SORTIE_END_CHARGE], &fault) &&
            validate(&seen, &fault))
            continue;
        return FAIL_RULE(error, "vehicles", "vehicle %.100s: %s", sortie_mission_vehicle_name(mission, i),
                         fault.message);
    }
    return true;
}

sortie_mission *sortie_mission_alone(const sortie_mission *mission, int vehicle, sortie_error *error) {
    if (!GIVEN(mission, error)) return NULL;
    if (!sortie_mission_vehicle_name(mission, vehicle) &&
        !FAIL(error, "the mission has no vehicle of index %d", vehicle))
        return NULL;
    sortie_mission seen = mission_of_vehicle(mission, vehicle), *alone = mission_copy(&seen);
    if (!alone && !FAIL_MEMORY(error)) return NULL;
    for (int i = 0; i < alone->points[SORTIE_PRIZE].count; i++) alone->points[SORTIE_PRIZE].at[i].required = false;
    alone->misplaced.count = 0;
    if (vehicle > 0 && alone->points[SORTIE_START].count)
        alone->points[SORTIE_START].at->value = 0; /* it counts once */
    return alone;
}
