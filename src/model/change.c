/* Changes to a map that is ready, and to a mission that is under way. */
#include "base/error.h"
#include "model/mission.h"

#include <string.h>

static bool check_cells(const sortie_map *map, const sortie_position *cells, int count, sortie_error *error) {
    for (int i = 0, x, y; i < count; i++) {
        if (sortie_map_locate(map, cells[i], &x, &y)) continue;
        char why[400];
        map_explain_position(map, cells[i], why, sizeof why);
        return FAIL(error, "[%s, %s] %s", SHORT(cells[i].x), SHORT(cells[i].y), why);
    }
    return true;
}

static void lift_margin(sortie_map *map) {
    for (int y = 0; map->radii.count && y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (map->ground.at[map_cell(map, x, y)] == SORTIE_MARGIN) map_uncover(map, x, y);
}

static bool is_on(sortie_position at, const map_floor *own) {
    return !own->grid || at.floor == own->index;
}

/* Changes the cells of one floor. The margin is drawn again as a whole, since a cell of it may be near several
 * obstacles. False if memory runs out. */
static bool change_grid(sortie_map *grid, const map_floor *own, const sortie_position *cells, int count,
                        bool is_blocked) {
    if (!map_prepare_to_cover(grid)) return false;
    lift_margin(grid);
    for (int i = 0, x, y; i < count; i++) {
        if (!is_on(cells[i], own) || !sortie_map_locate(grid, cells[i], &x, &y)) continue;
        sortie_ground ground = sortie_map_ground(grid, x, y);
        if (is_blocked && !map_block_floor(grid, x, y, 1, SORTIE_WALL)) return false;
        if (!is_blocked && ground != SORTIE_FLOOR && ground != SORTIE_KEEPOUT) map_uncover(grid, x, y);
    }
    bool has_room = is_blocked || ways_apply_zones(grid);
    for (int i = 0; has_room && i < grid->radii.count; i++) has_room = map_inflate(grid, grid->radii.at[i]);
    return has_room;
}

bool sortie_map_set_blocked(sortie_map *map, const sortie_position *cells, int count, bool is_blocked,
                            sortie_error *error) {
    if (!GIVEN(map, error) || (count > 0 && !GIVEN(cells, error))) return false;
    if (!map_require_cells(map, "blocking cells", error) || !check_cells(map, cells, count, error)) return false;
    if (map->stairs.count) return FAIL_CLASH(error, "stairs", "blocking cells");
    for (int floor = 0; floor < MAX(map->floors.count, 1); floor++) {
        const map_floor *own = map_floor_of(map, (sortie_position){.floor = floor});
        int first = 0;
        while (first < count && !is_on(cells[first], own)) first++;
        if (first >= count) continue;
        map_forget_cache(map);
        if (!change_grid(own->grid ? own->grid : map, own, cells, count, is_blocked)) return FAIL_MEMORY(error);
        if (own->grid && !floor_paint(map, own, error)) return false;
    }
    return true;
}

sortie_map *sortie_mission_own_map(sortie_mission *mission, sortie_error *error) {
    if (!GIVEN(mission, error) || (!mission->map && !FAIL(error, "the mission has no map"))) return NULL;
    if (atomic_load(&mission->map->shares) == 1) return mission->map;
    sortie_map *copy = map_copy(mission->map);
    if (!copy && !FAIL_MEMORY(error)) return NULL;
    sortie_map_destroy(mission->map);
    return mission->map = copy;
}

sortie_mission *sortie_mission_copy(const sortie_mission *mission, sortie_error *error) {
    if (!GIVEN(mission, error)) return NULL;
    sortie_mission *copy = mission_copy(mission);
    if (copy && VEC_COPY(copy->warnings, mission->warnings) &&
        (!mission->kept_plan || sortie_mission_keep_plan(copy, mission->kept_plan, NULL)))
        return copy;
    sortie_mission_destroy(copy);
    (void)FAIL_MEMORY(error);
    return NULL;
}

sortie_state sortie_default_state(void) {
    return (sortie_state){.charge = NAN, .ready = NAN};
}

/* `seen` is the mission as the vehicle sees it. */
static bool check_state(sortie_mission seen, const sortie_state *state, bool is_listed, sortie_error *error) {
    if (!seen.points[SORTIE_START].count) return FAIL(error, "there is no start to move; add one");
    if (!is_listed && !isnan(state->ready))
        return FAIL(error, "ready is only for a vehicle of a fleet; set the clock's `now` instead");
    if (!fleet_check_ready(state->ready, error)) return false;
    if (!isnan(state->charge)) seen.rules.charge = state->charge;
    return sortie_mission_set_rules(&seen, &seen.rules, error);
}

/* Where a vehicle's start, goals and rules are kept: in the mission, or among its own. */
typedef struct {
    point_list *start, *goals;
    sortie_end *end;
    double *charge, *docked;
} standing;

static standing standing_of(sortie_mission *mission, mission_vehicle *own) {
    if (own)
        return (standing){&own->start, &own->goals, &own->rules.end, &own->rules.charge, &own->extra[SORTIE_DOCKED]};
    return (standing){&mission->points[SORTIE_START], &mission->points[SORTIE_GOAL], &mission->rules.end,
                      &mission->rules.charge, &mission->extra[SORTIE_DOCKED]};
}

bool sortie_mission_move_start(sortie_mission *mission, int vehicle, const sortie_state *state, sortie_error *error) {
    if (!GIVEN(mission, error) || !GIVEN(state, error)) return false;
    bool is_listed = mission->fleet.count || vehicle;
    mission_vehicle *own = is_listed ? fleet_find(mission, vehicle, error) : NULL;
    if (is_listed && !own) return false;
    sortie_mission seen = mission_of_vehicle(mission, vehicle);
    if (!check_state(seen, state, is_listed, error)) return false;
    mission_point home = *mission_start(&seen), moved;
    bool returns = mission_end(&seen) == SORTIE_END_AT_START;
    standing kept = standing_of(mission, own);
    if (!VEC_RESERVE(*kept.start, 1) || !VEC_RESERVE(*kept.goals, 1)) return FAIL_MEMORY(error);
    if (!mission_add_point(mission, &(point_list){&moved, 0, 1}, SORTIE_START, &(sortie_point){.at = state->at}, error))
        return false;

    moved.value = home.value;
    kept.start->at[0] = moved;
    kept.start->count = 1;
    if (returns) {
        if (seen.rules.end == SORTIE_END_DEFAULT) mission->extra[SORTIE_GOAL_IS_IMPLIED] = 1;
        kept.goals->at[0] = home;
        kept.goals->at[0].value = 0;
        kept.goals->count = 1;
        *kept.end = SORTIE_END_AT_GOAL;
    }
    if (!isnan(state->charge)) *kept.charge = state->charge;
    *kept.docked = state->docked;
    if (own) own->rules.ready = state->ready;
    return true;
}
