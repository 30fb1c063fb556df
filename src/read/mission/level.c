#include "read/mission/level.h"

#include "read/draft/charging.h"
#include "read/draft/doors.h"
#include "read/draft/floor.h"
#include "read/maps/legend.h"
#include "read/mission/energy.h"
#include "read/points/point.h"

#include <math.h>
#include <string.h>

/* The fields that both begin with. */
enum { NAME, AT, FLOOR };

typedef bool entry_reader(const node *given, mission_draft *draft);

static bool list_entry(draft_point entry, sortie_kind kind, mission_draft *draft) {
    if (draft->listed[kind].count == SORTIE_MAX_LEVEL_POINTS)
        return FAIL_AT(draft->error, entry.where, "the list is past the limit of %d cells", SORTIE_MAX_LEVEL_POINTS);
    return VEC_PUSH(draft->listed[kind], entry) || FAIL_MEMORY(draft->error);
}

static bool begin_entry(const node *given, const node *const *fields, draft_point *entry, const mission_draft *draft) {
    sortie_error *error = draft->error;
    *entry = (draft_point){.where = given->where, .has_position = fields[AT]};
    if (!fields[NAME] && !fields[AT])
        return FAIL_AT(error, given->where, "the entry has no position; give at: [x, y], or its symbol as name");
    if (fields[FLOOR] && !fields[AT])
        return FAIL_AT(error, given->where, "the entry has a floor but no position; give both, or neither");
    return point_text(fields[NAME], "name", &entry->point.name, error) &&
           floor_read(fields[FLOOR], draft, &entry->point.at.floor);
}

static bool read_count(const node *given, int *count, sortie_error *error) {
    double number;
    if (!node_number(given, "count", NULL, &number, error)) return false;
    if (number < 1 || number > SORTIE_MAX_POINTS || number != floor(number))
        return node_refuse(given, "count", "a whole number from 1 to 10000", error);
    *count = (int)number;
    return true;
}

/* `at` is a position, or a list of them for a wide door. */
static bool list_door_cells(const node *at, draft_point entry, mission_draft *draft) {
    bool is_wide = at->kind == NODE_LIST && at->count && at->items[0]->kind == NODE_LIST;
    for (int i = 0; i < (is_wide ? at->count : 1); i++) {
        entry.widens_door = i > 0;
        if (!floor_position(is_wide ? at->items[i] : at, "at", draft, &entry.point.at) ||
            !list_entry(entry, SORTIE_DOOR, draft))
            return false;
    }
    return true;
}

bool level_read_door(const node *given, draft_point *entry, mission_draft *draft) {
    enum { KEY = FLOOR + 1, COUNT, SPENDS, DOOR_FIELDS };
    static const char *const NAMES[DOOR_FIELDS] = {"name", "at", "floor", "key", "count", "spends"};
    const node *fields[DOOR_FIELDS];
    sortie_error *error = draft->error;
    if (given->kind != NODE_MAPPING) return node_refuse(given, "a door", "a mapping such as {name: A, key: a}", error);
    if (!node_match(given, NAMES, DOOR_FIELDS, fields, error) || !begin_entry(given, fields, entry, draft))
        return false;
    entry->has_spends = fields[SPENDS];
    return point_text(fields[KEY], "key", &entry->key, error) &&
           (!fields[COUNT] || read_count(fields[COUNT], &entry->count, error)) &&
           (!fields[SPENDS] || node_boolean(fields[SPENDS], "spends", &entry->spends, error));
}

static bool list_door(const node *given, mission_draft *draft) {
    draft_point entry = {0};
    return level_read_door(given, &entry, draft) &&
           (entry.has_position ? list_door_cells(node_get(given, "at"), entry, draft)
                               : list_entry(entry, SORTIE_DOOR, draft));
}

/* A level has at most one vehicle. An endless battery ignores refills, so a percentage of it is 0. */
static bool read_adds(const node *given, double *adds, mission_draft *draft) {
    const draft_vehicle *vehicle = draft->vehicles.count ? draft->vehicles.at : NULL;
    double battery = vehicle && !isnan(vehicle->rules.battery) ? vehicle->rules.battery : draft->rules.battery;
    return energy_amount(given, "adds", isinf(battery) ? 0 : battery, power_drawn(draft, vehicle), adds, draft);
}

/* A position alone is a refill that fills the battery. */
bool level_read_refill(const node *given, draft_point *entry, mission_draft *draft) {
    enum { ADDS = FLOOR + 1, REFILL_FIELDS };
    static const char *const NAMES[REFILL_FIELDS] = {"name", "at", "floor", "adds"};
    const node *fields[REFILL_FIELDS] = {[AT] = given};
    sortie_error *error = draft->error;
    if ((given->kind == NODE_MAPPING && !node_match(given, NAMES, REFILL_FIELDS, fields, error)) ||
        !begin_entry(given, fields, entry, draft))
        return false;
    entry->has_adds = fields[ADDS];
    return (!fields[AT] || floor_position(fields[AT], "a refill's position", draft, &entry->point.at)) &&
           (!fields[ADDS] || read_adds(fields[ADDS], &entry->adds, draft));
}

static bool list_refill(const node *given, mission_draft *draft) {
    draft_point entry;
    return level_read_refill(given, &entry, draft) && list_entry(entry, SORTIE_REFILL, draft);
}

/* Repeated flags may each be a list, so lists nest. */
static bool read_entries(const node *given, entry_reader *read, mission_draft *draft) {
    double position[2];
    if (!given) return true;
    if (given->kind != NODE_LIST || node_numbers(given, position, 2) == 2) return read(given, draft);
    for (int i = 0; i < given->count; i++)
        if (!read_entries(given->items[i], read, draft)) return false;
    return true;
}

bool level_list(const key_values *keys, mission_draft *draft) {
    return read_entries(keys->of[KEY_REFILLS], list_refill, draft) &&
           read_entries(keys->of[KEY_DOORS], list_door, draft);
}

static void amend(draft_point *point, const draft_point *entry) {
    if (entry->key) point->key = entry->key;
    if (entry->count) point->count = entry->count;
    if (entry->has_spends) point->spends = entry->spends;
    if (entry->has_adds) point->adds = entry->adds, point->has_adds = true;
    if (entry->has_position && entry->point.name) point->point.name = entry->point.name;
}

static bool is_called(const draft_point *point, const char *name) {
    return (point->symbol && !strcmp(point->symbol, name)) || (point->point.name && !strcmp(point->point.name, name));
}

static bool is_drawn_at(const draft_point *point, sortie_position at) {
    return point->symbol && is_same_position(point->point.at, at);
}

/* An entry amends the points of its name or symbol, or the one that is drawn at its position. Else it is a new one. */
static bool join(mission_draft *draft, sortie_kind kind, int index) {
    const draft_point *entry = &draft->listed[kind].at[index];
    draft_points *points = &draft->points[kind];
    bool is_found = false,
         is_wide = entry->widens_door || (index + 1 < draft->listed[kind].count && entry[1].widens_door);
    for (int i = 0, first = 0; !is_wide && i < points->count; i++) {
        if (!points->at[i].widens_door) first = i;
        if (entry->has_position ? !is_drawn_at(&points->at[i], entry->point.at)
                                : !is_called(&points->at[i], entry->point.name))
            continue;
        amend(&points->at[first], entry);
        is_found = true;
    }
    if (is_found || listed_symbol(&draft->listed[kind], index)) return true;
    if (entry->has_position) return VEC_PUSH(*points, *entry) || FAIL_MEMORY(draft->error);
    return FAIL_AT(draft->error, entry->where, "%s '%.60s' is not on the map; give its position as at: [x, y]",
                   kind == SORTIE_DOOR ? "door" : "refill", entry->point.name);
}

bool level_settle(mission_draft *draft) {
    if (!doors_group(draft)) return false;
    for (sortie_kind kind = SORTIE_REFILL; kind <= SORTIE_DOOR; kind++)
        for (int i = 0; i < draft->listed[kind].count; i++)
            if (!join(draft, kind, i)) return false;
    return true;
}
