/* A mission as it was understood: the Scene of types.ts. Jansson's builders take NULL, and pass the failure on. */
#include "call.h"

#include <math.h>
#include <stdlib.h>

static json_t *position(sortie_position at) {
    return json_pack("[ff]", at.x, at.y);
}

/* NULL on a map without floors, so that it is left out. */
static const char *floor_name(const sortie_map *map, sortie_position at) {
    return sortie_map_floor(map, at.floor).name;
}

static json_t *null_if_endless(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

/* NULL if it is empty, so that it is left out. */
static json_t *if_any(json_t *list) {
    if (json_array_size(list)) return list;
    json_decref(list);
    return NULL;
}

static json_t *needed_skills(const sortie_mission *mission, sortie_kind kind, int index) {
    json_t *names = json_array();
    for (int bit = 0; bit < SORTIE_MAX_SKILLS; bit++)
        if (sortie_mission_needed_skills(mission, kind, index) >> bit & 1)
            json_array_append_new(names, json_string(sortie_mission_skill(mission, bit)));
    return if_any(names);
}

static json_t *earlier_prizes(const sortie_mission *mission, int prize) {
    int count;
    const int *earlier = sortie_mission_after(mission, prize, &count);
    json_t *names = json_array();
    for (int i = 0; i < count; i++)
        if (earlier[i] != SORTIE_MISPLACED)
            json_array_append_new(names, json_string(sortie_mission_point(mission, SORTIE_PRIZE, earlier[i]).name));
    return if_any(names);
}

static json_t *windows_of(const sortie_mission *mission, int prize) {
    int count;
    const sortie_window *windows = sortie_mission_windows(mission, prize, &count);
    json_t *pairs = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(pairs,
                              json_pack("[oo]", null_if_endless(windows[i].open), null_if_endless(windows[i].close)));
    return if_any(pairs);
}

static json_t *prize_details(const sortie_mission *mission, int prize) {
    sortie_point point = sortie_mission_point(mission, SORTIE_PRIZE, prize);
    return json_pack("{s:f, s:f, s:o*, s:o*, s:b, s:b, s:s*}", "value", point.value, "service", point.service,
                     "windows", windows_of(mission, prize), "after", earlier_prizes(mission, prize), "required",
                     point.required, "done", sortie_mission_is_done(mission, prize), "key",
                     sortie_mission_key(mission, prize));
}

static bool has_own_terms(const sortie_mission *mission, int charger) {
    sortie_charger own = sortie_mission_charger(mission, charger);
    return own.curve.count || own.curve.power || own.has_dock_time || own.slots;
}

static bool add_point(json_t *points, const sortie_mission *mission, sortie_kind kind, int index, const char *vehicle) {
    sortie_point point = sortie_mission_point(mission, kind, index);
    sortie_door door =
        kind == SORTIE_DOOR ? sortie_mission_door(mission, index) : (sortie_door){.cells = &point.at, .cell_count = 1};
    for (int cell = 0; cell < door.cell_count; cell++) {
        json_t *made =
            json_pack("{s:s, s:s*, s:o, s:o*, s:s*, s:s*, s:o*, s:s*, s:o*}", "kind", sortie_kind_name(kind), "name",
                      point.name, "at", position(door.cells[cell]), "yaw", point.has_yaw ? json_real(point.yaw) : NULL,
                      "key", door.key, "vehicle", vehicle, "skills", needed_skills(mission, kind, index), "floor",
                      floor_name(sortie_mission_map(mission), door.cells[cell]), "hasOwnTerms",
                      kind == SORTIE_CHARGER && has_own_terms(mission, index) ? json_true() : NULL);
        if (json_array_append_new(points, made)) return false;
        if (kind == SORTIE_PRIZE && json_object_update_new(made, prize_details(mission, index))) return false;
    }
    return true;
}

static bool add_points(json_t *points, const sortie_mission *mission, sortie_kind kind, const char *vehicle) {
    for (int i = 0; i < sortie_mission_count(mission, kind); i++)
        if (!add_point(points, mission, kind, i, vehicle)) return false;
    return true;
}

static bool add_vehicle(json_t *vehicles, json_t *points, const sortie_mission *mission, int vehicle) {
    const char *name = sortie_mission_vehicle_name(mission, vehicle);
    sortie_mission *alone = sortie_mission_alone(mission, vehicle, NULL);
    bool is_added =
        alone &&
        (!sortie_mission_own_count(mission, vehicle, SORTIE_START) || add_points(points, alone, SORTIE_START, name)) &&
        (!sortie_mission_own_count(mission, vehicle, SORTIE_GOAL) || add_points(points, alone, SORTIE_GOAL, name)) &&
        !json_array_append_new(vehicles, json_pack("{s:s, s:o}", "name", name, "battery",
                                                   null_if_endless(sortie_mission_rules(alone).battery)));
    sortie_mission_destroy(alone);
    return is_added;
}

static json_t *points_and_vehicles(const sortie_mission *mission) {
    json_t *points = json_array(), *vehicles = json_array();
    bool is_whole = true;
    for (sortie_kind kind = 0; is_whole && sortie_kind_name(kind); kind++)
        is_whole = add_points(points, mission, kind, NULL);
    bool is_any = sortie_mission_has_any_fleet(mission);
    for (int i = 0; is_whole && !is_any && i < sortie_mission_vehicle_count(mission); i++)
        is_whole = add_vehicle(vehicles, points, mission, i);
    json_t *both = json_pack("{s:o, s:o, s:b}", "points", points, "vehicles", vehicles, "anyVehicles", is_any);
    if (is_whole) return both;
    json_decref(both);
    return NULL;
}

static json_t *links(const sortie_map *map) {
    json_t *list = json_array();
    for (int i = 0; i < sortie_map_link_count(map); i++) {
        sortie_link link = sortie_map_link(map, i);
        if (json_array_append_new(list,
                                  json_pack("{s:o, s:o, s:f, s:b, s:s*, s:s*}", "from", position(link.from), "to",
                                            position(link.to), "time", link.time, "oneWay", link.one_way, "fromFloor",
                                            floor_name(map, link.from), "toFloor", floor_name(map, link.to))))
            return json_decref(list), NULL;
    }
    return list;
}

static json_t *axes(const sortie_map *map, int floor) {
    sortie_floor own = sortie_map_floor(map, floor);
    sortie_position column = {1, 0}, row = {0, 1};
    if (sortie_map_describe(map).has_frame) {
        column =
            (sortie_position){own.frame.resolution * cos(own.frame.yaw), own.frame.resolution * sin(own.frame.yaw)};
        row = (sortie_position){column.y, -column.x};
    }
    return json_pack("{s:o, s:o, s:o}", "origin", position(sortie_map_centre(map, own.left, 0)), "column",
                     position(column), "row", position(row));
}

static json_t *floors(const sortie_map *map) {
    json_t *list = json_array();
    for (int i = 0; i < sortie_map_describe(map).floors; i++) {
        sortie_floor own = sortie_map_floor(map, i);
        if (json_array_append_new(list, json_pack("{s:s, s:i, s:i, s:i, s:o}", "name", own.name, "left", own.left,
                                                  "width", own.width, "height", own.height, "axes", axes(map, i))))
            return json_decref(list), NULL;
    }
    return list;
}

static json_t *shape(const sortie_map *map) {
    sortie_map_info info = sortie_map_describe(map);
    return json_pack("{s:b, s:i, s:i, s:o, s:b, s:b, s:o, s:o}", "isTable", info.is_table, "width", info.width,
                     "height", info.height, "axes", axes(map, 0), "hasFrame", info.has_frame, "wraps",
                     info.wraps_x || info.wraps_y, "links", links(map), "floors", floors(map));
}

static json_t *rules(const sortie_mission *mission) {
    static const char *const STYLES[] = {
        [SORTIE_PLAIN_TIMES] = "plain", [SORTIE_SECONDS] = "seconds", [SORTIE_TIME_OF_DAY] = "time of day"};
    sortie_rules given = sortie_mission_rules(mission);
    return json_pack("{s:{s:i, s:f, s:f, s:o, s:o, s:f, s:s}, s:s}", "rules", "moves", given.moves, "speed",
                     given.speed, "now", sortie_mission_get(mission, SORTIE_NOW), "deadline",
                     null_if_endless(given.deadline), "battery", null_if_endless(given.battery), "reserve",
                     given.reserve, "objective", sortie_objective_name(given.objective), "timeStyle",
                     STYLES[(int)sortie_mission_get(mission, SORTIE_TIME_STYLE)]);
}

static json_t *guesses(const call *self) {
    const sortie_inventory *inventory = sortie_reader_inventory(self->reader);
    if (!inventory) return json_object();
    capture stream;
    char *text = capture_close(&stream, sortie_write_inventory_json(capture_open(&stream), self->mission, inventory));
    json_t *inspection = json_loads(text, 0, NULL);
    json_t *found = json_pack("{s:O}", "guessedRules", json_object_get(json_object_get(inspection, "tiled"), "rules"));
    json_decref(inspection);
    free(text);
    return found;
}

/* One block, which the caller frees: a cost for each cell, then each one's ground, then the ways that each bars. */
static float *copy_cells(const sortie_map *map) {
    static const int STEPS[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    sortie_map_info info = sortie_map_describe(map);
    size_t count = (size_t)info.width * info.height, cell = 0;
    float *costs = calloc(count, sizeof *costs + 2);
    if (!costs) return NULL;
    uint8_t *ground = (uint8_t *)(costs + count), *barred = ground + count;
    bool has_one_way = sortie_map_has_one_way(map);
    for (int y = 0; y < info.height; y++)
        for (int x = 0; x < info.width; x++, cell++) {
            costs[cell] = (float)sortie_map_slowness(map, x, y);
            ground[cell] = (uint8_t)sortie_map_ground(map, x, y);
            for (int way = 0; has_one_way && way < 4; way++)
                barred[cell] |= !sortie_map_allows(map, x, y, STEPS[way][0], STEPS[way][1]) << way;
        }
    return costs;
}

/* In place of the three arrays it has `cells`, the address of their block, which lasts while the listener runs. */
bool answer_describe(call *self) {
    if (!read_mission(self, true)) return false;
    const sortie_map *map = sortie_mission_map(self->mission);
    float *cells = copy_cells(map);
    json_t *scene = shape(map);
    bool is_whole =
        cells && !json_object_update_new(scene, rules(self->mission)) &&
        !json_object_update_new(scene, points_and_vehicles(self->mission)) &&
        !json_object_update_new(scene, guesses(self)) && read_past(self, INT64_MAX) &&
        !json_object_update_new(
            scene, json_pack("{s:s, s:I, s:I}", "format", sortie_format_name(sortie_reader_format(self->reader)),
                             "cases", (json_int_t)self->missions_read, "cells", (json_int_t)(uintptr_t)cells));
    if (!is_whole) json_decref(scene);
    bool is_told = call_answer(self, is_whole ? scene : NULL);
    free(cells);
    return is_told;
}
