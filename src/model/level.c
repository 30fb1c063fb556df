/* Doors and refills. */
#include "base/error.h"
#include "model/mission.h"

static bool check_room(const sortie_mission *mission, int more, sortie_error *error) {
    return more <= SORTIE_MAX_LEVEL_POINTS - mission->door_cells.count - mission->refill_adds.count ||
           FAIL(error,
                "with doors or refills, their cells, the prizes, the chargers and the goals are limited to %d in all",
                SORTIE_MAX_LEVEL_POINTS);
}

static bool has_door_on(const sortie_mission *mission, int cell) {
    for (int i = 0; i < mission->door_cells.count; i++)
        if (mission->door_cells.at[i] == cell) return true;
    return false;
}

/* Leaves it as the last of the mission's doors' points too. */
static bool add_door_cell(sortie_mission *mission, const sortie_point *point, sortie_error *error) {
    point_list *points = &mission->points[SORTIE_DOOR];
    if (!mission_add_point(mission, points, SORTIE_DOOR, point, error)) return false;
    const mission_point *added = &VEC_LAST(*points);
    if (has_door_on(mission, added->cell))
        return mission_refuse_point(SORTIE_DOOR, point, "is on another door; remove one", error);
    return (VEC_PUSH(mission->door_cells, added->cell) &&
            VEC_PUSH(mission->door_centres, sortie_map_centre(mission->map, added->x, added->y))) ||
           FAIL_MEMORY(error);
}

static bool check_door(const sortie_mission *mission, const sortie_door *door, sortie_error *error) {
    if (!GIVEN(mission, error) || !GIVEN(door, error) || !GIVEN(door->cells, error) || !GIVEN(door->key, error))
        return false;
    if (door->cell_count < 1) return FAIL(error, "a door needs a cell");
    if (door->count < 1 || door->count > SORTIE_MAX_POINTS)
        return FAIL(error, "the count of a door is %d; it must be from 1 to %d", door->count, SORTIE_MAX_POINTS);
    for (int i = 0; i < mission->doors.count; i++)
        if (mission->doors.at[i].spends != door->spends &&
            !strcmp(door->key, mission_key(mission, &mission->points[SORTIE_DOOR].at[i])))
            return FAIL(error, "one door of the key %.200s spends it and another does not; make them agree", door->key);
    return check_room(mission, door->cell_count, error);
}

bool sortie_mission_add_door(sortie_mission *mission, const sortie_door *door, sortie_error *error) {
    if (!check_door(mission, door, error)) return false;
    mission_door added = {mission->door_cells.count, door->cell_count, door->count, door->spends};
    point_list *points = &mission->points[SORTIE_DOOR];
    /* Its texts may be the mission's own, which move as more are kept. */
    sortie_mission texts = {0};
    int key = mission_keep_name(&texts, door->key), name = mission_keep_name(&texts, door->name ? door->name : "");
    bool holds = (key != NO_NAME && name != NO_NAME) || FAIL_MEMORY(error);
    for (int i = 0; holds && i < door->cell_count; i++) {
        holds =
            add_door_cell(mission, &(sortie_point){door->name ? texts.names.at + name : NULL, door->cells[i]}, error);
        points->count = mission->doors.count + 1;
    }
    if (holds) {
        VEC_LAST(*points).key = mission_keep_name(mission, texts.names.at + key);
        holds = (VEC_LAST(*points).key != NO_NAME && VEC_PUSH(mission->doors, added)) || FAIL_MEMORY(error);
    }
    points->count = mission->doors.count;
    if (!holds) mission->door_cells.count = mission->door_centres.count = added.first_cell;
    VEC_FREE(texts.names);
    return holds;
}

sortie_door sortie_mission_door(const sortie_mission *mission, int index) {
    if (index < 0 || index >= sortie_mission_count(mission, SORTIE_DOOR)) return (sortie_door){0};
    const mission_door *door = &mission->doors.at[index];
    const mission_point *point = &mission->points[SORTIE_DOOR].at[index];
    return (sortie_door){mission_name(mission, point),
                         mission->door_centres.at + door->first_cell,
                         door->cell_count,
                         mission_key(mission, point),
                         door->count,
                         door->spends};
}

bool sortie_mission_add_refill(sortie_mission *mission, const sortie_point *point, double adds, sortie_error *error) {
    if (!GIVEN(mission, error) || !GIVEN(point, error) || !check_room(mission, 1, error)) return false;
    if (adds != INFINITY && !check_number("adds", adds, error)) return false;
    point_list *points = &mission->points[SORTIE_REFILL];
    if (!mission_add_point(mission, points, SORTIE_REFILL, point, error)) return false;
    bool is_alone = mission_point_on(mission, SORTIE_REFILL, VEC_LAST(*points).cell) == points->count - 1;
    bool holds = is_alone ? VEC_PUSH(mission->refill_adds, adds) || FAIL_MEMORY(error)
                          : mission_refuse_point(SORTIE_REFILL, point,
                                                 "is on another refill; make them one that adds both", error);
    points->count = mission->refill_adds.count;
    return holds;
}

double sortie_mission_refill_adds(const sortie_mission *mission, int index) {
    return index >= 0 && index < sortie_mission_count(mission, SORTIE_REFILL) ? mission->refill_adds.at[index] : 0;
}

bool level_check_rules(const sortie_mission *mission, const char *what, sortie_error *error) {
    if (mission->map->stairs.count) return FAIL_CLASH(error, "stairs", what);
    sortie_mission seen = mission_of_vehicle(mission, 0);
    const char *other = !mission->map->kind->has_cells ? mission->map->kind->name
                        : mission->fleet.count > 1     ? "vehicles"
                        : seen.rules.charge_time > 0   ? "charge_time"
                                                       : mission_rule_of_rounds(&seen);
    return !other || FAIL_CLASH(error, what, other);
}

static bool check_door_cell(const sortie_mission *mission, int index, int start, sortie_error *error) {
    const sortie_map *map = mission->map;
    int cell = mission->door_cells.at[index];
    sortie_point point = {.at = mission->door_centres.at[index]};
    if (cell >= map->costs.count || !map->costs.at[cell])
        return FAIL(error, "the map changed under a door; add the doors after the map is done");
    if (cell == start) return mission_refuse_point(SORTIE_DOOR, &point, "is under the start; move one of them", error);
    return !map->ways.is_forced || !map->ways.is_forced[cell] ||
           mission_refuse_point(SORTIE_DOOR, &point, "is where a forced link starts; move it", error);
}

bool level_validate(const sortie_mission *mission, sortie_error *error) {
    if (!level_check_rules(mission, mission->doors.count ? "doors" : "refills", error)) return false;
    sortie_mission seen = mission_of_vehicle(mission, 0);
    int start = seen.points[SORTIE_START].count ? mission_start(&seen)->cell : -1;
    for (int i = 0; i < mission->door_cells.count; i++)
        if (!check_door_cell(mission, i, start, error)) return false;
    return check_room(
        mission, seen.points[SORTIE_PRIZE].count + seen.points[SORTIE_CHARGER].count + seen.points[SORTIE_GOAL].count,
        error);
}
