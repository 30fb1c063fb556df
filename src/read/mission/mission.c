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

/* Where a word, or its singular, first stands in a message; else the message's end. */
static const char *find_word(const char *message, const char *word) {
    size_t length = strlen(word), stem = length - (word[length - 1] == 's');
    for (const char *at = message; *at; at++) {
        if (strncmp(at, word, stem) != 0 || (at > message && (is_letter(at[-1]) || at[-1] == '_'))) continue;
        const char *after = at + (strncmp(at, word, length) ? stem : length);
        if (!is_letter(*after) && *after != '_') return at;
    }
    return message + strlen(message);
}

/* The library knows no lines, so a clash of rules is put at the first of the keys that its message names. */
static bool commit(const key_values *keys, mission_draft *draft) {
    sortie_error *error = draft->error;
    if (draft_commit(draft)) return true;
    if (!error || error->line != draft->where.line || error->column != draft->where.column) return false;
    const char *first = error->message + strlen(error->message);
    for (int key = 0; key < KEY_COUNT; key++) {
        const char *named = keys->of[key] ? find_word(error->message, KEYS[key].about.name) : first;
        if (named >= first || keys->of[key]->where.file != draft->where.file) continue;
        first = named;
        error->line = keys->of[key]->where.line;
        error->column = keys->of[key]->where.column;
    }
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
