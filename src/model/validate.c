/* Whether a mission's map, rules and points go together. */
#include "base/error.h"
#include "model/mission.h"

static bool check_stairs(const sortie_mission *mission, sortie_error *error) {
    const sortie_rules *rules = &mission->rules;
    const char *unusual = mission_unusual_rule(mission, SORTIE_EXIT_ON_TOUCH, SORTIE_FALLBACK);
    if (!unusual) unusual = mission_rule_of_rounds(mission);
    if (unusual) return FAIL_CLASH(error, "stairs", unusual);
    if (rules->moves != 4) return FAIL_RULE(error, "moves", "stairs need 4 moves; set moves to 4");
    if (mission->map->has_terrain || rules->speed != map_cell_size(mission->map))
        return FAIL_RULE(error, "speed",
                         "stairs need steps of time 1; use speed 1, and no floor that costs more than 1");
    if (rules->charge_time > 0)
        return FAIL_RULE(error, "charge_time", "stairs need instant charging; set charge_time to 0");
    for (int i = 0; i < mission->points[SORTIE_PRIZE].count; i++) {
        const mission_point *prize = &mission->points[SORTIE_PRIZE].at[i];
        if (prize->service != floor(prize->service))
            return FAIL_RULE(error, "service",
                             "stairs need whole service times, but that of prize %.200s is %s; round it",
                             mission_name(mission, prize), SHORT(prize->service));
    }
    return true;
}

static bool check_forced_links(const sortie_mission *mission, sortie_error *error) {
    for (int kind = 0; kind < ALL_KINDS; kind++)
        for (int i = 0; i < mission->points[kind].count; i++) {
            if (!mission->map->ways.is_forced[mission->points[kind].at[i].cell]) continue;
            sortie_point point = sortie_mission_point(mission, kind, i);
            return mission_refuse_point(kind, &point,
                                        "is where a forced link starts, and no route can stop there; move it", error) ||
                   error_blame(error, "links", NULL);
        }
    return true;
}

/* So that the time of any way fits in travel's finest units. */
static bool check_link_times(const sortie_mission *mission, sortie_error *error) {
    const map_ways *ways = &mission->map->ways;
    double total = 0, most = 4e9 * map_cell_size(mission->map) / mission->rules.speed;
    for (int i = 0; i < ways->links.count; i++) total += ways->links.at[i].time;
    return total <= most || FAIL_RULE(error, "links",
                                      "the links take %g in all, which is past the limit of 4e9 steps on plain floor; "
                                      "shorten them or lower speed",
                                      total);
}

static bool check_ways(const sortie_mission *mission, sortie_error *error) {
    const sortie_map *map = mission->map;
    if (mission_passes_through(mission) && map->kind->has_cells)
        return FAIL_RULE(error, "pass_through",
                         "pass_through needs a table of times, and on a grid any cell may be crossed; remove it");
    if (!map->ways.first_rule) return true;
    return ways_validate(map, error) && check_link_times(mission, error) &&
           (!map->ways.is_forced || check_forced_links(mission, error));
}

static bool check_exit_on_touch(const sortie_mission *mission, sortie_error *error) {
    if (mission_end(mission) == SORTIE_END_ANYWHERE)
        return FAIL_RULE(error, "exit_on_touch",
                         "exit_on_touch and `goal: any` do not go together; give a goal, or remove exit_on_touch");
    bool starts_on_goal = mission_end(mission) == SORTIE_END_AT_START;
    for (int i = 0; i < mission->points[SORTIE_GOAL].count; i++)
        starts_on_goal |= mission->points[SORTIE_GOAL].at[i].cell == mission_start(mission)->cell;
    return !starts_on_goal || FAIL_RULE(error, "exit_on_touch",
                                        "the start is a goal, so with exit_on_touch no step can leave it; give "
                                        "another goal, or remove exit_on_touch");
}

static bool refuse_blocked(const sortie_mission *mission, sortie_kind kind, int index, sortie_error *error) {
    sortie_point point = sortie_mission_point(mission, kind, index);
    return mission_refuse_point(
        kind, &point, "is no longer walkable, as the map changed under it; free its cell, and those within the radius",
        error);
}

bool mission_validate_places(const sortie_mission *mission, sortie_error *error) {
    if (!GIVEN(mission, error)) return false;
    if (mission->fleet.count) return fleet_validate(mission, mission_validate_places, error);
    const sortie_map *map = mission->map;
    if (!map || !mission->points[SORTIE_START].count)
        return FAIL(error, "the mission has no start; mark one with @, or give start");
    for (int kind = 0; kind < ALL_KINDS; kind++)
        for (int i = 0; i < mission->points[kind].count; i++) {
            const mission_point *point = &mission->points[kind].at[i];
            if (!map_contains(map, point->x, point->y) || point->cell != map_place(map, point->x, point->y))
                return FAIL(error, "the map changed under a %s; add the points after the map is done",
                            KIND_NAMES[kind]);
            if (!map_is_floor(map, point->x, point->y) && !point->is_done)
                return refuse_blocked(mission, kind, i, error);
        }
    return true;
}

static bool validate_vehicle(const sortie_mission *mission, sortie_error *error) {
    if (!mission_validate_places(mission, error) || !check_ways(mission, error)) return false;
    if (mission->map->stairs.count && !check_stairs(mission, error)) return false;
    if (mission_exits_on_touch(mission) && !check_exit_on_touch(mission, error)) return false;
    if (mission_end_charge(mission) > mission->rules.battery)
        return FAIL_RULE(error, "end_charge", "end_charge is %s, above the battery of %s; lower it, or raise battery",
                         SHORT(mission_end_charge(mission)), SHORT(mission->rules.battery));
    return charging_validate(mission, error);
}

/* For one vehicle with even steps and no prize the search runs on cells, and any number of them may be chargers. */
static bool check_size(const sortie_mission *mission, sortie_error *error) {
    int prizes = mission->points[SORTIE_PRIZE].count, goals = mission->points[SORTIE_GOAL].count;
    for (int i = 0; i < mission->fleet.count; i++) goals += mission->fleet.at[i].goals.count;
    if (MAX(prizes + mission->points[SORTIE_CHARGER].count, goals) <= SORTIE_MAX_POINTS) return true;
    sortie_mission first = mission_of_vehicle(mission, 0);
    return (!prizes && mission_vehicles(mission) == 1 && mission_has_even_steps(&first) &&
            !mission_needs_clock(&first)) ||
           FAIL(error, "there are more prizes and chargers, or more goals, than the limit of %d points",
                SORTIE_MAX_POINTS);
}

bool sortie_mission_validate(const sortie_mission *mission, sortie_error *error) {
    if (!GIVEN(mission, error)) return false;
    if ((mission->doors.count || mission->refill_adds.count) && !level_validate(mission, error)) return false;
    if (mission->fleet.count && mission->map->stairs.count) return FAIL_CLASH(error, "stairs", "vehicles");
    return (mission->fleet.count ? fleet_validate(mission, validate_vehicle, error)
                                 : validate_vehicle(mission, error)) &&
           check_size(mission, error) && charging_validate_cells(mission, error) && order_validate(mission, error);
}
