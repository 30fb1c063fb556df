/* What a mission was understood to be, without solving it. */
#include "base/memory.h"
#include "base/position_text.h"
#include "view/times.h"
#include "view/ways.h"
#include "write/charger_list.h"
#include "write/inventory.h"
#include "write/jobs.h"
#include "write/json.h"
#include "write/summary.h"

typedef struct {
    int walkable, occupied, unknown, keepout, margin, stairs;
    int one_way, slow; /* among the walkable */
} cell_counts;

typedef struct {
    const sortie_mission *mission;
    const sortie_map *map;
    sortie_map_info size;
    cell_counts cells;
    int regions, start_region_cells;
    uint8_t *reach; /* NULL without a start */
    crew team;
    const sortie_inventory *inventory; /* or NULL */
} census;

static const char *objective_of(const sortie_mission *mission) {
    static const char *const NAMES[] = {[SORTIE_SCORE_THEN_TIME] = "score-then-time",
                                        [SORTIE_SCORE_ONLY] = "score",
                                        [SORTIE_SCORE_THEN_TOTAL] = "score-then-total",
                                        [SORTIE_SCORE_THEN_TRAVEL] = "score-then-travel"};
    return NAMES[sortie_mission_rules(mission).objective];
}

static int reach_of(const census *count, const crew_point *point) {
    return count->reach[cell_of_point(point->mission, point->kind, point->index)];
}

static int free_cells(const census *count) {
    return count->cells.walkable + count->cells.keepout + count->cells.margin;
}

static void count_cell(cell_counts *cells, const sortie_map *map, int x, int y) {
    switch (sortie_map_ground(map, x, y)) {
    case SORTIE_FLOOR:
        cells->walkable++;
        cells->one_way += is_one_way(map, x, y);
        cells->slow += sortie_map_cost(map, x, y) > 1;
        break;
    case SORTIE_WALL: cells->occupied++; break;
    case SORTIE_UNEXPLORED: cells->unknown++; break;
    case SORTIE_KEEPOUT: cells->keepout++; break;
    case SORTIE_MARGIN: cells->margin++; break;
    case SORTIE_STAIRS_UPRIGHT:
    case SORTIE_STAIRS_LEVEL: cells->stairs++; break;
    }
}

static cell_counts count_floor(cell_counts cells, const sortie_map *map, int index) {
    sortie_floor floor = sortie_map_floor(map, index);
    for (int y = 0; y < floor.height; y++)
        for (int x = floor.left; x < floor.left + floor.width; x++) count_cell(&cells, map, x, y);
    return cells;
}

static bool count_regions(census *count) {
    int cells = count->size.width * count->size.height, *labels = NEW(int, cells);
    count->regions = labels ? sortie_map_regions(count->map, labels) : -1;
    if (count->regions > 0 && count->team.has_starts) {
        int own = labels[cell_of_point(count->team.members->mission, SORTIE_START, 0)];
        for (int i = 0; i < cells; i++) count->start_region_cells += labels[i] == own;
    }
    memory_free(labels);
    return count->regions >= 0;
}

static bool find_reach(census *count) {
    if (!count->team.has_starts) return true;
    count->reach = NEW(uint8_t, count->size.width * count->size.height);
    return count->reach && crew_reach(&count->team, count->reach, NULL);
}

static bool write_with(void (*put_census)(pen *, const census *), FILE *out, const sortie_mission *mission,
                       const sortie_inventory *inventory) {
    if (!out || !has_map(mission)) return false;
    const sortie_map *map = sortie_mission_map(mission);
    census count = {mission, map, sortie_map_describe(map), .inventory = inventory};
    for (int i = 0; i == 0 || i < count.size.floors; i++) count.cells = count_floor(count.cells, map, i);
    pen writer = {.out = out,
                  .failed = !crew_gather(&count.team, mission, NULL) || !count_regions(&count) || !find_reach(&count)};
    if (!writer.failed) put_census(&writer, &count);
    memory_free(count.reach);
    crew_free(&count.team);
    return pen_lift(&writer);
}

static void put_extent_text(pen *writer, sortie_floor floor) {
    sortie_frame frame = floor.frame;
    put_format(writer, "%s m x %s m, from [%s, %s], yaw %s", SHORT(floor.width * frame.resolution),
               SHORT(floor.height * frame.resolution), SHORT(frame.origin.x), SHORT(frame.origin.y), SHORT(frame.yaw));
}

static void put_floor_text(pen *writer, const census *count, int index) {
    sortie_floor floor = sortie_map_floor(count->map, index);
    put(writer, "  floor     ");
    put_printable(writer, floor.name);
    put_format(writer, ": %d x %d cells, %d walkable", floor.width, floor.height,
               count_floor((cell_counts){0}, count->map, index).walkable);
    if (count->size.has_frame) put(writer, "; "), put_extent_text(writer, floor);
    put(writer, "\n");
}

static void put_cells_text(pen *writer, const census *count) {
    const cell_counts *cells = &count->cells;
    for (int i = 0; i < count->size.floors; i++) put_floor_text(writer, count, i);
    if (count->size.has_frame && !count->size.floors)
        put(writer, "  size      "), put_extent_text(writer, sortie_map_floor(count->map, 0)), put(writer, "\n");
    put_format(writer, "  free      %d\n  occupied  %d\n  unknown   %d\n", free_cells(count), cells->occupied,
               cells->unknown);
    if (cells->stairs) put_format(writer, "  stairs    %d\n", cells->stairs);
    if (cells->keepout) put_format(writer, "  keep-out  %d\n", cells->keepout);
    if (cells->margin) put_format(writer, "  margin    %d, kept clear for the radius\n", cells->margin);
    put_format(writer, "  walkable  %d\n", cells->walkable);
    if (cells->one_way) put_format(writer, "  one-way   %d\n", cells->one_way);
    if (cells->slow) put_format(writer, "  slow      %d\n", cells->slow);
    if (sortie_map_describe(count->map).costs_on_entry) put(writer, "  costs     on entry\n");
    if (sortie_map_zone_count(count->map)) put_format(writer, "  zones     %d\n", sortie_map_zone_count(count->map));
    if (wrap_of(count->map)) put_format(writer, "  wrap      %s\n", wrap_of(count->map));
    if (sortie_map_link_count(count->map)) put_format(writer, "  links     %d\n", sortie_map_link_count(count->map));
}

static void put_where_text(pen *writer, const sortie_mission *mission, sortie_position at) {
    if (ground_of(mission)->has_cells)
        put(writer, " at "), put_printable(writer, POSITION(sortie_mission_map(mission), at));
}

/* NULL unless the point is the start or goal of one vehicle alone. */
static const char *owner_of(const census *count, const crew_point *point) {
    return sortie_mission_vehicle_name(count->mission, point->vehicle);
}

/* Lists the points whose reach, of the bits in `mask`, is `wanted`. Returns how many there are. */
static int put_points_if(pen *writer, const census *count, int mask, int wanted, const char *title) {
    label_room room;
    int listed = 0;
    FOR_EACH_POINT (point, &count->team) {
        if ((reach_of(count, point) & mask) != wanted) continue;
        sortie_position at = point_of(point).at;
        if (!listed++) put_format(writer, "\n%s:\n", title);
        put(writer, "  ");
        put_printable(writer, point_label(point->mission, point->kind, point->index, &room));
        if (owner_of(count, point)) put(writer, " of vehicle "), put_printable(writer, owner_of(count, point));
        put_where_text(writer, count->mission, at);
        put(writer, "\n");
    }
    return listed;
}

static void put_reach_text(pen *writer, const census *count) {
    const crew *team = &count->team;
    if (!put_points_if(writer, count, SORTIE_GETS_THERE, 0,
                       team->is_fleet ? "Out of reach of every vehicle" : "Out of reach of the start"))
        put_format(writer, "\nEvery point has a way to it from %s start%s.\n",
                   team->is_fleet ? "some vehicle's" : "the", team->keys.count ? ", with every door open" : "");
    int stranded = 0;
    FOR_EACH_MEMBER (one, team) {
        if (one->can_finish) continue;
        put(writer, stranded++ ? "No way leads from the start" : "\nNo way leads from the start");
        if (one->name) put(writer, " of vehicle "), put_printable(writer, one->name);
        put(writer, " to where the route may end.\n");
    }
    if (stranded < team->count)
        put_points_if(writer, count, SORTIE_GETS_THERE | SORTIE_GETS_BACK, SORTIE_GETS_THERE,
                      "In reach, but with no way back to where the route may end");
}

static void put_point_line(pen *writer, const crew_point *point) {
    sortie_position at = point_of(point).at;
    put(writer, "  ");
    put_printable(writer, point_label(point->mission, point->kind, point->index, &(label_room){0}));
    put_where_text(writer, point->mission, at);
}

static void put_terms_text(pen *writer, const census *count, const crew_point *point) {
    put_charger_text(writer, &count->team, point->index);
}

static void put_door_text(pen *writer, const census *count, const crew_point *point) {
    sortie_door door = sortie_mission_door(count->mission, point->index);
    int keys = key_of(&count->team, point)->prizes;
    if (door.cell_count > 1) put_format(writer, ", of %d cells", door.cell_count);
    put_format(writer, ": %s; the level has %d%s\n", terms_of(door).text, keys,
               keys < door.count ? ", so it stays shut" : "");
}

static void put_refill_text(pen *writer, const census *count, const crew_point *point) {
    double adds = sortie_mission_refill_adds(count->mission, point->index);
    if (isinf(adds)) put(writer, ": fills the battery\n");
    else put_format(writer, ": adds %s\n", DURATION(count->mission, adds));
}

static void put_each(pen *writer, const census *count, sortie_kind kind, const char *title,
                     void (*put_rest)(pen *, const census *, const crew_point *)) {
    FOR_EACH_POINT (point, &count->team) {
        if (point->kind != kind) continue;
        if (!point->index) put_format(writer, "\n%s:\n", title);
        put_point_line(writer, point);
        put_rest(writer, count, point);
    }
}

static void put_text(pen *writer, const census *count) {
    put_mission_summary(writer, &count->team, SORTIE_FORMAT_AUTO);
    put(writer, "\n");
    if (count->team.ground->has_cells) put_cells_text(writer, count);
    put_format(writer, "  regions   %d", count->regions);
    if (count->reach && count->regions > 1)
        put_format(writer, "; the %sstart's has %d cells", count->team.count > 1 ? "first " : "",
                   count->start_region_cells);
    put(writer, "\n");
    if (sortie_mission_rules(count->mission).objective != SORTIE_SCORE_THEN_TIME)
        put_format(writer, "  objective %s\n", objective_of(count->mission));
    put_jobs_text(writer, &count->team);
    if (chargers_need_list(&count->team)) put_each(writer, count, SORTIE_CHARGER, "Chargers", put_terms_text);
    put_each(writer, count, SORTIE_DOOR, "Doors", put_door_text);
    put_each(writer, count, SORTIE_REFILL, "Refills", put_refill_text);
    if (sortie_mission_count(count->mission, SORTIE_REFILL) && !has_refills(count->team.members->mission))
        put(writer, "\nThe refills are ignored, as the battery is endless.\n");
    if (count->reach) put_reach_text(writer, count);
}

static const char *reach_as_json(const census *count, bool holds) {
    return !count->reach ? "null" : holds ? "true" : "false";
}

static void put_time_json(pen *writer, const char *before, double time) {
    put(writer, before);
    if (isfinite(time)) put_number(writer, time);
    else put(writer, "null");
}

static void put_prize_json(pen *writer, const sortie_mission *mission, int prize) {
    if (sortie_mission_is_done(mission, prize)) put(writer, ", \"done\": true");
    put_windows_json(writer, mission, prize);
    put_earlier_json(writer, mission, prize);
}

static double end_charge_of(const sortie_mission *mission) {
    return fmax(sortie_mission_get(mission, SORTIE_END_CHARGE), sortie_mission_rules(mission).reserve);
}

static void put_clock_json(pen *writer, const sortie_mission *mission) {
    put_time_json(writer, ", \"now\": ", sortie_mission_get(mission, SORTIE_NOW));
    put_time_json(writer, ", \"deadline\": ", sortie_mission_rules(mission).deadline);
    put_time_json(writer, ", \"dock_time\": ", sortie_mission_get(mission, SORTIE_DOCK_TIME));
    put_time_json(writer, ", \"idle_drain\": ", sortie_mission_get(mission, SORTIE_IDLE_DRAIN));
    put_time_json(writer, ", \"end_charge\": ", end_charge_of(mission));
}

/* What a vehicle, or the mission for all of them, has only if it says so. */
static void put_equipment_json(pen *writer, const sortie_mission *mission) {
    if (sortie_mission_get(mission, SORTIE_DOCKED) > 0) put(writer, ", \"docked\": true");
    if (has_power(mission)) put_time_json(writer, ", \"power\": ", sortie_mission_get(mission, SORTIE_POWER));
    put_skills_json(writer, mission, sortie_mission_skills(mission, SORTIE_EVERY_VEHICLE));
}

static void put_rules_json(pen *writer, const sortie_mission *mission) {
    double margin = sortie_mission_get(mission, SORTIE_TIME_MARGIN);
    if (margin > 0) put_time_json(writer, ", \"time_margin\": ", margin); /* `margin` counts cells */
    put_slots_json(writer, sortie_mission_get(mission, SORTIE_SLOTS));
    put_equipment_json(writer, mission);
    put_format(writer, ", \"objective\": \"%s\"", objective_of(mission));
    if (sortie_mission_has_any_fleet(mission)) put(writer, ", \"any_fleet\": true");
}

/* A position or, on a table, a name. */
static void put_place_json(pen *writer, const census *count, const sortie_mission *mission, sortie_kind kind,
                           int index) {
    label_room room;
    if (!count->team.ground->has_cells) put_json_string(writer, point_label(mission, kind, index, &room));
    else if (count->size.floors) put_point(writer, mission, sortie_mission_point(mission, kind, index).at);
    else put_position(writer, sortie_mission_point(mission, kind, index).at);
}

static void put_ends_json(pen *writer, const census *count, const sortie_mission *alone) {
    put(writer, ", \"start\": ");
    if (sortie_mission_count(alone, SORTIE_START)) put_place_json(writer, count, alone, SORTIE_START, 0);
    else put(writer, "null");
    if (end_of(alone) != SORTIE_END_AT_GOAL) {
        put_format(writer, ", \"goal\": \"%s\"", end_of(alone) == SORTIE_END_AT_START ? "start" : "any");
        return;
    }
    put(writer, ", \"goal\": [");
    for (int i = 0; i < sortie_mission_count(alone, SORTIE_GOAL); i++) {
        if (i) put(writer, ", ");
        put_place_json(writer, count, alone, SORTIE_GOAL, i);
    }
    put(writer, "]");
}

static void put_vehicles_json(pen *writer, const census *count) {
    FOR_EACH_MEMBER (one, &count->team) {
        sortie_rules rules = sortie_mission_rules(one->mission);
        put(writer, one == count->team.members ? ", \"vehicles\": [{\"name\": " : ", {\"name\": ");
        put_json_string(writer, one->name);
        put_ends_json(writer, count, one->mission);
        put_time_json(writer, ", \"deadline\": ", rules.deadline);
        put_time_json(writer, ", \"battery\": ", rules.battery);
        put_time_json(writer, ", \"charge\": ", fmin(rules.charge, rules.battery));
        put_time_json(writer, ", \"reserve\": ", rules.reserve);
        put_time_json(writer, ", \"end_charge\": ", end_charge_of(one->mission));
        put_charge_time_json(writer, one->mission, -1);
        put_time_json(writer, ", \"ready\": ", sortie_mission_get(one->mission, SORTIE_NOW));
        put_time_json(writer, ", \"speed\": ", rules.speed);
        put_time_json(writer, ", \"dock_time\": ", sortie_mission_get(one->mission, SORTIE_DOCK_TIME));
        put_time_json(writer, ", \"idle_drain\": ", sortie_mission_get(one->mission, SORTIE_IDLE_DRAIN));
        put_equipment_json(writer, one->mission);
        put_format(writer, ", \"can_finish\": %s}", reach_as_json(count, one->can_finish));
    }
    put(writer, "]");
}

static void put_door_json(pen *writer, sortie_door door) {
    put_format(writer, ", \"count\": %d, \"spends\": %s", door.count, door.spends ? "true" : "false");
    for (int i = 0; i < door.cell_count; i++) {
        put(writer, i ? ", " : ", \"cells\": [");
        put_position(writer, door.cells[i]);
    }
    put(writer, "]");
}

static void put_level_json(pen *writer, const census *count, const crew_point *point) {
    const door_key *key = key_of(&count->team, point);
    if (key) put(writer, ", \"key\": "), put_json_string(writer, key->name);
    if (point->kind == SORTIE_DOOR) put_door_json(writer, sortie_mission_door(count->mission, point->index));
    if (point->kind == SORTIE_REFILL)
        put_time_json(writer, ", \"adds\": ", sortie_mission_refill_adds(count->mission, point->index));
}

static void put_point_json(pen *writer, const census *count, const crew_point *point) {
    label_room room;
    put_format(writer, "{\"kind\": \"%s\", \"name\": ", point_kind_name(point->kind));
    put_json_string(writer, point_label(point->mission, point->kind, point->index, &room));
    if (owner_of(count, point)) put(writer, ", \"vehicle\": "), put_json_string(writer, owner_of(count, point));
    put_at(writer, count->mission, point_of(point).at);
    if (point->kind == SORTIE_PRIZE) put_prize_json(writer, count->mission, point->index);
    if (point->kind == SORTIE_CHARGER) put_charger_json(writer, &count->team, point->index);
    put_skills_json(writer, count->mission, sortie_mission_needed_skills(count->mission, point->kind, point->index));
    put_level_json(writer, count, point);
    int reach = count->reach ? reach_of(count, point) : 0;
    put_format(writer, ", \"reachable\": %s, \"gets_back\": %s}", reach_as_json(count, reach & SORTIE_GETS_THERE),
               reach_as_json(count, reach & SORTIE_GETS_BACK));
}

static void put_size_json(pen *writer, const census *count, int index) {
    sortie_floor floor = sortie_map_floor(count->map, index);
    put_format(writer, "\"width\": %d, \"height\": %d", floor.width, floor.height);
    sortie_position origin = sortie_map_centre(count->map, floor.left, 0);
    if (count->size.has_frame) put_format(writer, ", \"resolution\": %.15g", floor.frame.resolution);
    else if (origin.x != 0 || origin.y != 0) put(writer, ", \"origin\": "), put_position(writer, origin);
}

static void put_floors_json(pen *writer, const census *count) {
    for (int i = 0; i < count->size.floors; i++) {
        put(writer, i ? ", {\"name\": " : "\"floors\": [{\"name\": ");
        put_json_string(writer, sortie_map_floor(count->map, i).name);
        put(writer, ", ");
        put_size_json(writer, count, i);
        put_format(writer, ", \"walkable\": %d}", count_floor((cell_counts){0}, count->map, i).walkable);
    }
    put(writer, "]");
}

static void put_json(pen *writer, const census *count) {
    const cell_counts *cells = &count->cells;
    put(writer, "{");
    if (count->size.floors) put_floors_json(writer, count);
    else put_size_json(writer, count, 0);
    put_format(writer,
               ", \"free\": %d, \"occupied\": %d, \"unknown\": %d, \"stairs\": %d, \"keepout\": %d, \"margin\": %d, "
               "\"walkable\": %d, \"one_way\": %d, \"slow\": %d, \"zones\": %d, \"links\": %d, \"regions\": %d",
               free_cells(count), cells->occupied, cells->unknown, cells->stairs, cells->keepout, cells->margin,
               cells->walkable, cells->one_way, cells->slow, sortie_map_zone_count(count->map),
               sortie_map_link_count(count->map), count->regions);
    if (wrap_of(count->map)) put_format(writer, ", \"wrap\": \"%s\"", wrap_of(count->map));
    if (sortie_map_describe(count->map).costs_on_entry) put(writer, ", \"cost_on_entry\": true");
    put_clock_json(writer, count->mission);
    put_rules_json(writer, count->mission);
    if (count->team.is_fleet) put_vehicles_json(writer, count);
    if (count->inventory) put(writer, ", \"tiled\": "), put_inventory_json(writer, count->inventory);
    put(writer, ", \"points\": [");
    FOR_EACH_POINT (point, &count->team) {
        if (point != count->team.points.at) put(writer, ", ");
        put_point_json(writer, count, point);
    }
    put(writer, "]");
    put_warnings(writer, count->mission);
    put(writer, "}\n");
}

bool sortie_write_inspection_text(FILE *out, const sortie_mission *mission) {
    return write_with(put_text, out, mission, NULL);
}

bool sortie_write_inspection_json(FILE *out, const sortie_mission *mission) {
    return write_with(put_json, out, mission, NULL);
}

bool sortie_write_inventory_json(FILE *out, const sortie_mission *mission, const sortie_inventory *inventory) {
    return inventory && write_with(put_json, out, mission, inventory);
}
