#include "read/mission/keys.h"

#include "read/maps/links.h"
#include "read/maps/masks.h"
#include "read/maps/zones.h"

static const map_need A_TABLE = {MAP_TABLE, "a table of times"};
static const map_need A_GRID = {~(unsigned)MAP_TABLE, "a map, not a table of times"};
static const map_need A_TEXT_MAP = {MAP_TEXT, "a text map"};
static const map_need A_TILED_MAP = {MAP_TILED, "a Tiled map"};
static const map_need A_ROS_MAP = {MAP_ROS, "a ROS map"};

/* clang-format off */
const key_row KEYS[KEY_COUNT] = {
    [KEY_GRID] = {{"grid", "ROWS", "the map, as rows of text"}, .syntax = FLAG_TEXT, .gives_map = true},
    [KEY_MAP] = {{"map", "FILE", "the map: text, Tiled .tmx or .tmj, Moving AI .map or ROS .yaml"}, .gives_map = true},
    [KEY_FLOORS] = {{"floors", "YAML", "several maps, joined by links: \"[{name: ground, map: FILE}, ...]\""},
        .gives_map = true, .shapes_map = true, .shapes_with = KEY_BIT(KEY_SNAP) | KEY_BIT(KEY_SPEED)},
    [KEY_TIMES] = {{"times", "FILE", "a table of travel times, from row to column, in place of a map"},
        .gives_map = true},
    [KEY_NAMES] = {{"names", "LIST", "the names of that table's places (default: 1, 2, ...)"},
        .shapes_map = true, .needs = &A_TABLE},
    [KEY_PASS_THROUGH] = {{"pass_through", NULL, "a route may cross the table's places without stopping"},
        .needs = &A_TABLE, .read = rule_pass_through},
    [KEY_LEGEND] = {{"legend", "YAML", "what the symbols of a text map mean: \"{wall: X, start: S}\""},
        .syntax = FLAG_MAPPING, .shapes_map = true, .needs = &A_TEXT_MAP, .shapes_with = KEY_BIT(KEY_SNAP)},
    [KEY_TILED] = {{"tiled", "YAML", "a rule for a Tiled map: \"{is: wall, layer: Walls}\"; repeatable"},
        .is_repeatable = true, .shapes_map = true, .needs = &A_TILED_MAP},
    [KEY_UNKNOWN] = {{"unknown", "blocked|free", "what a ROS map's unknown cells are (default blocked)"},
        .shapes_map = true, .needs = &A_ROS_MAP},
    [KEY_GREY] = {{"grey", "unknown|threshold", "how a ROS map's unexplored grey, 205, is read (default unknown)"},
        .shapes_map = true, .needs = &A_ROS_MAP},
    [KEY_KEEPOUT] = {{"keepout", "FILE", "a ROS map whose paint forbids the cells under it; repeatable"},
        .is_repeatable = true, .shapes_map = true, .needs = &A_ROS_MAP, .shape = keepout_read},
    [KEY_SPEED_MASK] = {{"speed_mask", "FILE", "a ROS map of speed limits, as for nav2's speed filter"},
        .shapes_map = true, .shapes_with = KEY_BIT(KEY_SPEED), .needs = &A_ROS_MAP, .shape = speed_mask_read},
    [KEY_ZONES] = {{"zones", "YAML", "areas with one_way, cost or blocked: \"{area: [[0,0],[5,2]], cost: 2}\""},
        .is_repeatable = true, .shapes_map = true, .needs = &A_GRID, .shape = zone_read},
    [KEY_WRAP] = {{"wrap", "x|y|both", "a step off those edges comes in at the opposite one"},
        .shapes_map = true, .needs = &A_GRID, .shape = wrap_read},
    [KEY_RADIUS] = {{"radius", "LENGTH", "the robot's radius, kept clear of obstacles (default 0)"},
        .shapes_map = true, .needs = &A_GRID, .shape = radius_read},
    [KEY_LINKS] = {{"links", "YAML", "lifts and teleporters: \"{from: [0,0], to: [5,2], time: 3}\""},
        .is_repeatable = true, .shapes_map = true, .shapes_with = KEY_BIT(KEY_SNAP), .needs = &A_GRID,
        .shape = link_read},
    [KEY_MOVES] = {{"moves", "4|8", "neighbours of a cell (default 4 on text and Tiled, 8 on Moving AI and ROS)"},
        .needs = &A_GRID, .read = rule_moves},
    [KEY_SPEED] = {{"speed", "N", "cells, or metres on a ROS map, per unit of time (default 1)"},
        .is_per_vehicle = true, .read = rule_speed},
    [KEY_START] = {{"start", "X,Y|NAME", "where the route begins (default: the @)"}, .is_per_vehicle = true},
    [KEY_GOAL] = {{"goal", "X,Y|NAME|start|any", "where it may end; repeatable (default: any <, else the start)"},
        .is_repeatable = true, .is_per_vehicle = true},
    [KEY_EXIT_ON_TOUCH] = {{"exit_on_touch", NULL, "the route ends at the first goal that it steps on"},
        .read = rule_exit_on_touch},
    [KEY_NOW] = {{"now", "TIME|HH:MM|DATE", "the clock at the start (default 0)"}, .read = rule_now},
    [KEY_DEADLINE] = {{"deadline", "TIME|HH:MM|DATE", "the clock by which the route must end (default none)"},
        .is_per_vehicle = true, .read = rule_deadline},
    [KEY_MARGIN] = {{"margin", "TIME", "time to spare before every deadline and every window's close (default 0)"},
        .read = rule_margin},
    [KEY_POWER] = {{"power", "WATTS", "drawn while moving, as in 200W; then amounts of battery may be in Wh or kWh"},
        .needs_battery = true, .is_per_vehicle = true, .read = rule_power},
    [KEY_BATTERY] = {{"battery", "TIME|Wh", "how long a full battery lasts, or what it holds (default none: endless)"},
        .is_per_vehicle = true, .read = rule_battery},
    [KEY_CHARGE] = {{"charge", "TIME|Wh|N%", "battery at the start (default: full)"},
        .is_per_vehicle = true, .is_of_battery = true, .read = rule_charge},
    [KEY_RESERVE] = {{"reserve", "TIME|Wh|N%", "battery never to be spent (default 0)"},
        .needs_battery = true, .is_per_vehicle = true, .is_of_battery = true, .read = rule_reserve},
    [KEY_END_CHARGE] = {{"end_charge", "TIME|Wh|N%", "the least battery at the end (default: the reserve)"},
        .needs_battery = true, .is_per_vehicle = true, .is_of_battery = true, .read = rule_end_charge},
    [KEY_CHARGE_TIME] = {{"charge_time", "TIME|CURVE", "from empty to full (default 0), or \"[[80%, 40min], [100%, 90min]]\""},
        .needs_battery = true, .is_per_vehicle = true, .twin = KEY_CHARGE_POWER, .read = rule_charge_time},
    [KEY_CHARGE_POWER] = {{"charge_power", "WATTS", "put in while charging, in place of charge_time"},
        .needs_battery = true, .is_per_vehicle = true, .twin = KEY_CHARGE_TIME, .read = rule_charge_power},
    [KEY_DOCK_TIME] = {{"dock_time", "TIME", "added to every charging stop (default 0)"},
        .needs_battery = true, .is_per_vehicle = true, .read = rule_dock_time},
    [KEY_SLOTS] = {{"slots", "N|any", "how many vehicles a charger holds at once (default 1)"}, .read = rule_slots},
    [KEY_DOCKED] = {{"docked", NULL, "the vehicle starts on a charger, and has docked already"},
        .is_per_vehicle = true, .read = rule_docked},
    [KEY_IDLE_DRAIN] = {{"idle_drain", "N", "how fast service and waiting drain, from 0 to 1 (default 1, as moving)"},
        .needs_battery = true, .is_per_vehicle = true, .twin = KEY_IDLE_POWER, .read = rule_idle_drain},
    [KEY_IDLE_POWER] = {{"idle_power", "WATTS", "drawn in service and waiting, in place of idle_drain"},
        .needs_battery = true, .is_per_vehicle = true, .twin = KEY_IDLE_DRAIN, .read = rule_idle_power},
    [KEY_SKILLS] = {{"skills", "WORD,...", "what a vehicle can do, for prizes and chargers that need it; repeatable"},
        .is_repeatable = true, .is_per_vehicle = true},
    [KEY_VEHICLES] = {{"vehicles", "N|any|YAML", "a fleet of up to 100: how many, or \"[{name: r1, start: [0,0]}, ...]\""}},
    [KEY_CHARGERS] = {{"chargers", "FILE", "a list of chargers, besides the + cells; repeatable"}, .is_repeatable = true},
    [KEY_REFILLS] = {{"refills", "YAML", "charges for one use: \"{at: [3,4], adds: 20}\"; repeatable"},
        .is_repeatable = true, .needs_battery = true, .needs = &A_GRID},
    [KEY_DOORS] = {{"doors", "YAML", "doors, with key, count and spends: \"{name: A, key: a}\"; repeatable"},
        .is_repeatable = true, .needs = &A_GRID},
    [KEY_PRIZES] = {{"prizes", "FILE", "a list of prizes, besides the letters; repeatable"}, .is_repeatable = true},
    [KEY_IGNORE_COLUMNS] = {{"ignore_columns", "NAME,...", "columns of lists of points that are no rules; repeatable"},
        .is_repeatable = true},
    [KEY_SERVICE] = {{"service", "TIME", "how long to stop at a prize that does not say (default 0)"},
        .read = rule_service},
    [KEY_REQUIRED] = {{"required", NULL, "every prize that does not say otherwise must be taken"},
        .read = rule_required},
    [KEY_DONE] = {{"done", "NAME,...", "prizes that are already taken; repeatable"}, .is_repeatable = true},
    [KEY_FALLBACK] = {{"fallback", NULL, "if the mission is impossible, also plan the next best thing"},
        .read = rule_fallback},
    [KEY_OBJECTIVE] = {{"objective", "NAME", "score-then-time (default), score-then-total, score-then-travel or score"},
        .read = rule_objective},
    [KEY_SNAP] = {{"snap", "LENGTH", "how far a point may be moved onto walkable floor (default 0)"},
        .read = rule_snap},
    [KEY_CHARGER] = {{"charger", "X,Y|YAML", "one more charger, or keys of one: \"{at: [3,4], slots: 2}\"; repeatable"},
        .is_repeatable = true, .is_flag_only = true},
    [KEY_PRIZE] = {{"prize", "NAME=N|X,Y=N", "the value of a prize, or one more prize; repeatable"},
        .syntax = FLAG_PRIZE, .is_repeatable = true, .is_flag_only = true},
    [KEY_VEHICLE] = {{"vehicle", "NAME.KEY=VALUE", "a key of one vehicle, as in r1.start=3,4; repeatable"},
        .syntax = FLAG_VEHICLE, .is_repeatable = true, .is_flag_only = true},
    [KEY_READY] = {{"ready"}, .is_per_vehicle = true},
};
/* clang-format on */

const sortie_key *sortie_key_at(int index) {
    return index >= 0 && index < KEY_READY ? &KEYS[index].about : NULL;
}

bool keys_from_mapping(const node *mapping, key_values *values, sortie_error *error) {
    const char *names[KEY_COUNT + 1] = {[KEY_COUNT] = "$schema"}; /* for editors, and dropped */
    const node *given[KEY_COUNT + 1];
    for (int i = 0; i < KEY_COUNT; i++) names[i] = KEYS[i].is_flag_only ? NULL : KEYS[i].about.name;
    if (!node_match(mapping, names, COUNT_OF(names), given, error)) return false;
    *values = (key_values){0};
    for (int i = 0; i < KEY_COUNT; i++) values->of[i] = given[i];
    return true;
}

bool keys_give_map(const key_values *values) {
    for (int i = 0; i < KEY_COUNT; i++)
        if (values->of[i] && KEYS[i].gives_map) return true;
    return false;
}

void keys_override(key_values *values, const key_values *flags) {
    values->keeps_home = flags->of[KEY_START] && !node_is_null(flags->of[KEY_START]) && !flags->of[KEY_GOAL];
    values->home = values->of[KEY_START];
    values->written_goal = values->of[KEY_GOAL];
    bool replaces_map = keys_give_map(flags);
    for (int i = 0; i < KEY_COUNT; i++) {
        const node *twin = KEYS[i].twin ? flags->of[KEYS[i].twin] : NULL;
        if (flags->of[i]) values->of[i] = node_is_null(flags->of[i]) ? NULL : flags->of[i];
        else if ((replaces_map && KEYS[i].gives_map) || (twin && !node_is_null(twin))) values->of[i] = NULL;
    }
}

bool keys_suit_map(const key_values *values, map_kind kind, sortie_error *error) {
    for (int i = 0; i < KEY_COUNT; i++)
        if (values->of[i] && KEYS[i].needs && !(KEYS[i].needs->kinds & kind))
            return FAIL_AT(error, values->of[i]->where, "%s needs %s; remove it", KEYS[i].about.name,
                           KEYS[i].needs->description);
    return true;
}

bool keys_read_rules(const key_values *values, mission_draft *draft) {
    for (mission_key i = 0; i < KEY_COUNT; i++) {
        const key_row *row = &KEYS[i];
        if (!values->of[i] || !row->read) continue;
        if (row->twin && row->twin < i && values->of[row->twin])
            return FAIL_AT(draft->error, values->of[i]->where, "%s stands for %s, which is given too; keep one",
                           row->about.name, KEYS[row->twin].about.name);
        if (!row->read(values->of[i], row->about.name, draft)) return false;
    }
    return true;
}

bool keys_read_terms(const key_values *own, const draft_terms **terms, mission_draft *draft) {
    draft_terms *read = TAKE(draft->pool, draft_terms, 1);
    if (!read) return FAIL_MEMORY(draft->error);
    shared_rules shared = rules_set_aside(draft);
    if (!keys_read_rules(own, draft)) return false;
    *read = (draft_terms){draft->curve, rules_own_value(&shared, SORTIE_DOCK_TIME, draft),
                          rules_own_value(&shared, SORTIE_SLOTS, draft)};
    *terms = read;
    rules_put_back(&shared, draft);
    return true;
}

/* Repeated flags may each be a list, so lists nest. */
static bool shape_with(const key_row *row, const node *value, mission_draft *draft, sortie_map *map) {
    if (!row->is_repeatable || value->kind != NODE_LIST)
        return draft_spend_on_map(draft, map) && row->shape(value, draft, map);
    for (int i = 0; i < value->count; i++)
        if (!shape_with(row, value->items[i], draft, map)) return false;
    return true;
}

bool keys_shape_with(mission_key which, const node *value, mission_draft *draft, sortie_map *map) {
    return !value || !KEYS[which].shape || shape_with(&KEYS[which], value, draft, map);
}

bool keys_shape_map(const key_values *values, mission_draft *draft, sortie_map *map) {
    for (int i = 0; i < KEY_COUNT; i++)
        if (!keys_shape_with(i, values->of[i], draft, map)) return false;
    return true;
}
