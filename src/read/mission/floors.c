#include "read/mission/floors.h"

#include "read/draft/floor.h"
#include "read/maps/text_map.h"
#include "read/mission/keys.h"
#include "read/points/point.h"

/* The keys that a floor has in place of the mission. */
static const mission_key OWN_KEYS[] = {KEY_GRID, KEY_MAP, KEY_KEEPOUT, KEY_SPEED_MASK, KEY_ZONES};

static bool list_floor(const node *entry, mission_draft *draft) {
    enum { GRID, MAP, NAME = COUNT_OF(OWN_KEYS) };
    const char *names[NAME + 1] = {[NAME] = "name"};
    const node *given[NAME + 1];
    sortie_error *error = draft->error;
    for (int i = 0; i < NAME; i++) names[i] = KEYS[OWN_KEYS[i]].about.name;
    if (entry->kind != NODE_MAPPING)
        return node_refuse(entry, "a floor", "a mapping such as {name: ground, map: ground.yaml}", error);
    if (!node_match(entry, names, COUNT_OF(names), given, error)) return false;
    if (!given[NAME]) return FAIL_AT(error, entry->where, "the floor has no name; give it one");
    draft_floor floor = {.file = entry->where.file, .entry = entry};
    if (!point_text(given[NAME], "name", &floor.name, error)) return false;
    if (floor_find(draft, floor.name) >= 0)
        return FAIL_AT(error, given[NAME]->where, "two floors are called '%.60s'; rename one", floor.name);
    if (!given[GRID] == !given[MAP])
        return FAIL_AT(error, entry->where, "give floor %.60s either grid or map", floor.name);
    return (!given[MAP] || node_path(given[MAP], "map", draft->pool, &floor.file, error)) &&
           (VEC_PUSH(draft->floors, floor) || FAIL_MEMORY(error));
}

bool floors_list(const key_values *keys, const sortie_map *given, mission_draft *draft) {
    for (int i = 0; i < sortie_map_describe(given).floors; i++)
        if (!VEC_PUSH(draft->floors, (draft_floor){sortie_map_floor(given, i).name})) return FAIL_MEMORY(draft->error);
    const node *floors = keys->of[KEY_FLOORS];
    if (!floors || given) return true;
    if (floors->kind != NODE_LIST || !floors->count)
        return node_refuse(floors, "floors", "a list such as [{name: ground, map: ground.yaml}]", draft->error);
    if (floors->count > SORTIE_MAX_FLOORS)
        return FAIL_AT(draft->error, floors->where, "there are more floors than the limit of %d", SORTIE_MAX_FLOORS);
    for (int i = 0; i < COUNT_OF(OWN_KEYS); i++)
        if (keys->of[OWN_KEYS[i]])
            return FAIL_AT(draft->error, keys->of[OWN_KEYS[i]]->where,
                           "with floors, %s belongs to one of them; move it there", KEYS[OWN_KEYS[i]].about.name);
    for (int i = 0; i < floors->count; i++)
        if (!list_floor(floors->items[i], draft)) return false;
    return true;
}

/* As if the floor were a mission's only map. Links wait until the floors are joined. */
static key_values keys_of_floor(const key_values *keys, const draft_floor *floor) {
    key_values own = *keys;
    own.of[KEY_LINKS] = NULL;
    for (int i = 0; i < COUNT_OF(OWN_KEYS); i++) {
        const node *value = node_get(floor->entry, KEYS[OWN_KEYS[i]].about.name);
        own.of[OWN_KEYS[i]] = value && !node_is_null(value) ? value : NULL;
    }
    return own;
}

static bool read_floor(const map_format *format, map_text content, const key_values *keys, int index,
                       mission_draft *draft, sortie_map *grid, map_marks *marks) {
    marked_map drawn = {grid};
    bool is_read = format->read(content, keys, draft, &drawn);
    for (int i = 0; is_read && i < drawn.marks.count; i++) {
        drawn.marks.at[i].floor = index;
        is_read = VEC_PUSH(*marks, drawn.marks.at[i]) || FAIL_MEMORY(draft->error);
    }
    VEC_FREE(drawn.marks);
    return is_read;
}

static bool build_on(sortie_map **grids, const map_format *format, const map_text *contents, const key_values *keys,
                     mission_draft *draft, marked_map *result) {
    const char *names[SORTIE_MAX_FLOORS];
    const node *own_links = NULL;
    if (!keys_suit_map(keys, format->kind, draft->error) ||
        (format->read_floors && !format->read_floors(contents, keys, draft, grids, &own_links)))
        return false;
    for (int i = 0; i < draft->floors.count; i++) {
        const draft_floor *floor = &draft->floors.at[i];
        key_values own = keys_of_floor(keys, floor);
        names[i] = floor->name;
        draft->is_isometric = floor->is_isometric;
        if (!keys_suit_map(&own, format->kind, draft->error) ||
            (!format->read_floors && !read_floor(format, contents[i], &own, i, draft, grids[i], &result->marks)) ||
            !keys_shape_map(&own, draft, grids[i]) || !draft_spend_on_map(draft, grids[i]))
            return false;
    }
    return LOCATED(sortie_map_join_floors(result->map, draft->floors.count, (const sortie_map *const *)grids, names,
                                          draft->error),
                   draft->error, keys->of[KEY_FLOORS]->where) &&
           keys_shape_with(KEY_LINKS, own_links, draft, result->map) &&
           keys_shape_with(KEY_LINKS, keys->of[KEY_LINKS], draft, result->map) &&
           text_map_join_marks(&result->marks, draft) && text_map_link_portals(result, NULL, draft);
}

bool floors_build(const map_format *format, const map_text *contents, const key_values *keys, mission_draft *draft,
                  marked_map *result) {
    sortie_map *grids[SORTIE_MAX_FLOORS] = {0};
    bool has_room = true;
    for (int i = 0; i < draft->floors.count; i++) has_room &= (grids[i] = sortie_map_create()) != NULL;
    bool is_built = has_room ? build_on(grids, format, contents, keys, draft, result) : FAIL_MEMORY(draft->error);
    for (int i = 0; i < draft->floors.count; i++) sortie_map_destroy(grids[i]);
    return is_built;
}
