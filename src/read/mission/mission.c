#include "read/mission/mission.h"

#include "read/mission/done.h"
#include "read/mission/fleet.h"
#include "read/mission/floors.h"
#include "read/mission/keys.h"
#include "read/mission/level.h"
#include "read/mission/points.h"
#include "read/tables/time_table.h"

#include <math.h>
#include <string.h>

static bool refuse_map_keys(const key_values *keys, mission_draft *draft) {
    for (int i = 0; i < KEY_COUNT; i++)
        if (keys->of[i] && (KEYS[i].gives_map || KEYS[i].shapes_map))
            return FAIL_AT(draft->error, keys->of[i]->where,
                           "this format brings its own map, so %s does not apply; remove it", KEYS[i].about.name);
    return true;
}

static bool find_map(const key_values *keys, const map_file *file, map_cache *maps, mission_draft *draft) {
    sortie_error *error = draft->error;
    const node *grid = keys->of[KEY_GRID], *named = keys->of[KEY_MAP], *times = keys->of[KEY_TIMES];
    if (maps->given.map) return map_from_caller(&maps->given, keys, draft);
    const node *floors = keys->of[KEY_FLOORS];
    if (floors && times) return FAIL_AT(error, times->where, "give only one of floors and times");
    if (floors) return map_from_file(maps, (map_file){floors->where.file ? floors->where.file : ""}, keys, draft);
    if (!!grid + !!named + !!times > 1)
        return FAIL_AT(error, (times ? times : named)->where, "give only one of grid, map and times");
    if (grid) return map_from_grid(maps, keys, draft);
    if (times) return keys_suit_map(keys, MAP_TABLE, error) && time_table_read(times, keys->of[KEY_NAMES], draft);
    if (named) {
        map_file own = {.named_at = named->where};
        return node_path(named, "map", draft->pool, &own.path, error) && map_from_file(maps, own, keys, draft);
    }
    return file ? map_from_file(maps, *file, keys, draft)
                : FAIL_AT(error, draft->where, "the mission has no map; give grid, map or times");
}

static bool refuse_battery_keys(const key_values *keys, mission_draft *draft) {
    for (int i = 0; i < KEY_COUNT && !keys->of[KEY_BATTERY]; i++)
        if (keys->of[i] && KEYS[i].needs_battery)
            return FAIL_AT(draft->error, keys->of[i]->where,
                           "%s is given, but battery is not; add battery, the time that a full one lasts, or "
                           "battery: none",
                           KEYS[i].about.name);
    return true;
}

/* Rules for a battery that is not given mean that it was forgotten. */
static bool check_battery(const key_values *keys, mission_draft *draft) {
    if (draft->options->for_inspection || isfinite(draft->rules.battery) || keys->of[KEY_BATTERY]) return true;
    if (!fleet_count_with(draft, KEY_BATTERY) && !refuse_battery_keys(keys, draft)) return false;
    for (int i = 0; i < draft->vehicles.count; i++)
        if (!refuse_battery_keys(&draft->vehicles.at[i].keys, draft)) return false;
    return true;
}

static void warn_of_no_aim(const mission_draft *draft) {
    if (!draft->options->for_inspection && draft->rules.end == SORTIE_END_DEFAULT &&
        !draft->points[SORTIE_GOAL].count && !draft->points[OWN_GOALS].count && !draft->points[SORTIE_PRIZE].count)
        warn_at(draft->options, draft->where,
                "the mission has neither goal nor prize, so the best route is to stay at the start");
}

/* The value of a rule's key, if the mission's own file gives it; else NULL. */
static const node *value_of_rule(const char *rule, const key_values *keys, const mission_draft *draft) {
    size_t length = rule ? strcspn(rule, " ") : 0;
    for (int key = 0; length && key < KEY_COUNT; key++)
        if (keys->of[key] && keys->of[key]->where.file == draft->where.file &&
            !strncmp(KEYS[key].about.name, rule, length) && !KEYS[key].about.name[length])
            return keys->of[key];
    return NULL;
}

/* The library knows no lines, so a fault of the whole mission is put at the key of a rule that it blames. */
static bool commit(const key_values *keys, mission_draft *draft) {
    sortie_error *error = draft->error;
    if (draft_commit(draft)) return true;
    if (!error || error->line != draft->where.line || error->column != draft->where.column) return false;
    const node *blamed = value_of_rule(error->rules[0], keys, draft);
    if (!blamed) blamed = value_of_rule(error->rules[1], keys, draft);
    if (blamed) error->line = blamed->where.line, error->column = blamed->where.column;
    return false;
}

bool mission_from_keys(const key_values *keys, const map_file *file, map_cache *maps, mission_draft *draft) {
    if ((!draft->map && !floors_list(keys, maps->given.map, draft)) || !fleet_list(keys, draft) ||
        !fleet_read_rules(keys, draft) || !points_list_prizes(keys, draft) || !level_list(keys, draft) ||
        !(draft->map ? refuse_map_keys(keys, draft) : find_map(keys, file, maps, draft)) ||
        !points_settle(keys, draft) || !level_settle(draft) || !done_read(keys->of[KEY_DONE], draft) ||
        !commit(keys, draft) || !check_battery(keys, draft))
        return false;
    warn_of_no_aim(draft);
    return true;
}
