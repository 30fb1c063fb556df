/* What a mission was understood to be, as a line of JSON. */
#include "view/times.h"
#include "view/ways.h"
#include "write/census.h"
#include "write/charger_list.h"
#include "write/inventory.h"
#include "write/jobs.h"
#include "write/json.h"

static const char *reach_as_json(const census *count, bool holds) {
    return !count->reach ? "null" : holds ? "true" : "false";
}

static void put_prize(pen *writer, const sortie_mission *mission, int prize) {
    if (sortie_mission_is_done(mission, prize)) put(writer, ", \"done\": true");
    put_windows_json(writer, mission, prize);
    put_earlier_json(writer, mission, prize);
}

static double end_charge_of(const sortie_mission *mission) {
    return fmax(sortie_mission_get(mission, SORTIE_END_CHARGE), sortie_mission_rules(mission).reserve);
}

static void put_clock(pen *writer, const sortie_mission *mission) {
    put_field(writer, ", \"now\": ", sortie_mission_get(mission, SORTIE_NOW));
    put_field(writer, ", \"deadline\": ", sortie_mission_rules(mission).deadline);
    put_field(writer, ", \"dock_time\": ", sortie_mission_get(mission, SORTIE_DOCK_TIME));
    put_field(writer, ", \"idle_drain\": ", sortie_mission_get(mission, SORTIE_IDLE_DRAIN));
    put_field(writer, ", \"end_charge\": ", end_charge_of(mission));
}

/* What a vehicle, or the mission for all of them, has only if it says so. */
static void put_equipment(pen *writer, const sortie_mission *mission) {
    if (sortie_mission_get(mission, SORTIE_DOCKED) > 0) put(writer, ", \"docked\": true");
    if (has_power(mission)) put_field(writer, ", \"power\": ", sortie_mission_get(mission, SORTIE_POWER));
    put_skills_json(writer, mission, sortie_mission_skills(mission, SORTIE_EVERY_VEHICLE));
}

static void put_rules(pen *writer, const sortie_mission *mission) {
    double margin = sortie_mission_get(mission, SORTIE_TIME_MARGIN);
    if (margin > 0) put_field(writer, ", \"time_margin\": ", margin); /* `margin` counts cells */
    put_slots_json(writer, sortie_mission_get(mission, SORTIE_SLOTS));
    put_equipment(writer, mission);
    put_format(writer, ", \"objective\": \"%s\"", sortie_objective_name(sortie_mission_rules(mission).objective));
    if (sortie_mission_has_any_fleet(mission)) put(writer, ", \"any_fleet\": true");
}

/* A position or, on a table, a name. */
static void put_place(pen *writer, const census *count, const sortie_mission *mission, sortie_kind kind, int index) {
    label_room room;
    if (!count->team.ground->has_cells) put_json_string(writer, point_label(mission, kind, index, &room));
    else if (count->size.floors) put_point(writer, mission, sortie_mission_point(mission, kind, index).at);
    else put_position(writer, sortie_mission_point(mission, kind, index).at);
}

static void put_ends(pen *writer, const census *count, const sortie_mission *alone) {
    put(writer, ", \"start\": ");
    if (sortie_mission_count(alone, SORTIE_START)) put_place(writer, count, alone, SORTIE_START, 0);
    else put(writer, "null");
    if (end_of(alone) != SORTIE_END_AT_GOAL) {
        put_format(writer, ", \"goal\": \"%s\"", end_of(alone) == SORTIE_END_AT_START ? "start" : "any");
        return;
    }
    put(writer, ", \"goal\": [");
    for (int i = 0; i < sortie_mission_count(alone, SORTIE_GOAL); i++) {
        if (i) put(writer, ", ");
        put_place(writer, count, alone, SORTIE_GOAL, i);
    }
    put(writer, "]");
}

static void put_vehicles(pen *writer, const census *count) {
    FOR_EACH_MEMBER (one, &count->team) {
        sortie_rules rules = sortie_mission_rules(one->mission);
        put(writer, one == count->team.members ? ", \"vehicles\": [{\"name\": " : ", {\"name\": ");
        put_json_string(writer, one->name);
        put_ends(writer, count, one->mission);
        put_field(writer, ", \"deadline\": ", rules.deadline);
        put_field(writer, ", \"battery\": ", rules.battery);
        put_field(writer, ", \"charge\": ", fmin(rules.charge, rules.battery));
        put_field(writer, ", \"reserve\": ", rules.reserve);
        put_field(writer, ", \"end_charge\": ", end_charge_of(one->mission));
        put_charge_time_json(writer, one->mission, -1);
        put_field(writer, ", \"ready\": ", sortie_mission_get(one->mission, SORTIE_NOW));
        put_field(writer, ", \"speed\": ", rules.speed);
        put_field(writer, ", \"dock_time\": ", sortie_mission_get(one->mission, SORTIE_DOCK_TIME));
        put_field(writer, ", \"idle_drain\": ", sortie_mission_get(one->mission, SORTIE_IDLE_DRAIN));
        put_equipment(writer, one->mission);
        put_format(writer, ", \"can_finish\": %s}", reach_as_json(count, one->can_finish));
    }
    put(writer, "]");
}

static void put_door(pen *writer, sortie_door door) {
    put_format(writer, ", \"count\": %d, \"spends\": %s", door.count, door.spends ? "true" : "false");
    for (int i = 0; i < door.cell_count; i++) {
        put(writer, i ? ", " : ", \"cells\": [");
        put_position(writer, door.cells[i]);
    }
    put(writer, "]");
}

static void put_level(pen *writer, const census *count, const crew_point *point) {
    const door_key *key = key_of(&count->team, point);
    if (key) put_text_field(writer, ", \"key\": ", key->name);
    if (point->kind == SORTIE_DOOR) put_door(writer, sortie_mission_door(count->mission, point->index));
    if (point->kind == SORTIE_REFILL)
        put_field(writer, ", \"adds\": ", sortie_mission_refill_adds(count->mission, point->index));
}

static void put_entry(pen *writer, const census *count, const crew_point *point) {
    label_room room;
    put_format(writer, "{\"kind\": \"%s\", \"name\": ", point_kind_name(point->kind));
    put_json_string(writer, point_label(point->mission, point->kind, point->index, &room));
    put_text_if_any(writer, ", \"vehicle\": ", owner_of(count, point));
    put_at(writer, count->mission, point_of(point).at);
    if (point->kind == SORTIE_PRIZE) put_prize(writer, count->mission, point->index);
    if (point->kind == SORTIE_CHARGER) put_charger_json(writer, &count->team, point->index);
    put_skills_json(writer, count->mission, sortie_mission_needed_skills(count->mission, point->kind, point->index));
    put_level(writer, count, point);
    int reach = count->reach ? reach_of(count, point) : 0;
    put_format(writer, ", \"reachable\": %s, \"gets_back\": %s}", reach_as_json(count, reach & SORTIE_GETS_THERE),
               reach_as_json(count, reach & SORTIE_GETS_BACK));
}

static void put_size(pen *writer, const census *count, int index) {
    sortie_floor floor = sortie_map_floor(count->map, index);
    put_format(writer, "\"width\": %d, \"height\": %d", floor.width, floor.height);
    sortie_position origin = sortie_map_centre(count->map, floor.left, 0);
    if (count->size.has_frame) put_format(writer, ", \"resolution\": %.15g", floor.frame.resolution);
    else if (origin.x != 0 || origin.y != 0) put(writer, ", \"origin\": "), put_position(writer, origin);
}

static void put_floors(pen *writer, const census *count) {
    for (int i = 0; i < count->size.floors; i++) {
        put(writer, i ? ", {\"name\": " : "\"floors\": [{\"name\": ");
        put_json_string(writer, sortie_map_floor(count->map, i).name);
        put(writer, ", ");
        put_size(writer, count, i);
        put_format(writer, ", \"walkable\": %d}", count->walkable[i]);
    }
    put(writer, "]");
}

static void put_census(pen *writer, const census *count) {
    const cell_counts *cells = &count->cells;
    put(writer, "{");
    if (count->size.floors) put_floors(writer, count);
    else put_size(writer, count, 0);
    put_format(writer,
               ", \"free\": %d, \"occupied\": %d, \"unknown\": %d, \"stairs\": %d, \"keepout\": %d, \"margin\": %d, "
               "\"walkable\": %d, \"one_way\": %d, \"slow\": %d, \"zones\": %d, \"links\": %d, \"regions\": %d",
               free_cells(count), cells->occupied, cells->unknown, cells->stairs, cells->keepout, cells->margin,
               cells->walkable, cells->one_way, cells->slow, sortie_map_zone_count(count->map),
               sortie_map_link_count(count->map), count->regions);
    if (wrap_of(count->map)) put_format(writer, ", \"wrap\": \"%s\"", wrap_of(count->map));
    if (count->size.costs_on_entry) put(writer, ", \"cost_on_entry\": true");
    put_clock(writer, count->mission);
    put_rules(writer, count->mission);
    if (count->team.is_fleet) put_vehicles(writer, count);
    if (count->inventory) put(writer, ", \"tiled\": "), put_inventory_json(writer, count->inventory);
    put(writer, ", \"points\": [");
    FOR_EACH_POINT (point, &count->team) {
        if (point != count->team.points.at) put(writer, ", ");
        put_entry(writer, count, point);
    }
    put(writer, "]");
    put_warnings(writer, count->mission);
    put(writer, "}\n");
}

bool sortie_write_inspection_json(FILE *out, const sortie_mission *mission) {
    return census_write(out, mission, NULL, put_census);
}

bool sortie_write_inventory_json(FILE *out, const sortie_mission *mission, const sortie_inventory *inventory) {
    return inventory && census_write(out, mission, inventory, put_census);
}
