#include "read/mission/map_cache.h"

#include "read/maps/image.h"
#include "read/maps/legend.h"
#include "read/maps/text_map.h"
#include "read/mission/floors.h"
#include "read/mission/keys.h"
#include "read/tables/time_table.h"

#include <string.h>

void map_cache_free(map_cache *maps) {
    for (cached_map *entry = maps->entries; entry < maps->entries + CACHED_MAPS; entry++) {
        VEC_FREE(entry->identity);
        VEC_FREE(entry->warnings);
        VEC_FREE(entry->drawn.marks);
        sortie_map_destroy(entry->drawn.map);
    }
    VEC_FREE(maps->wanted);
    VEC_FREE(maps->own.marks);
}

static bool append_node(byte_vec *identity, const node *value) {
    int form[] = {(int)value->kind, value->count, node_is_null(value), value->is_flag};
    bool appended =
        byte_vec_append(identity, form, sizeof form) && byte_vec_append(identity, value->text, strlen(value->text) + 1);
    for (int i = 0; appended && i < value->count; i++) appended = append_node(identity, value->items[i]);
    return appended;
}

/* False if memory runs out. */
static bool identify(const char *path, const key_values *keys, const draft_points *listed, byte_vec *identity) {
    uint64_t given = 0, shaping = 0;
    for (int i = 0; i < KEY_COUNT; i++) {
        if (!keys->of[i]) continue;
        given |= KEY_BIT(i);
        if (KEYS[i].shapes_map) shaping |= KEY_BIT(i) | KEYS[i].shapes_with;
    }
    shaping &= given;
    identity->count = 0;
    if (!byte_vec_append(identity, path, strlen(path) + 1) || !byte_vec_append(identity, &shaping, sizeof shaping))
        return false;
    for (int i = 0; i < KEY_COUNT; i++)
        if (shaping & KEY_BIT(i) && !append_node(identity, keys->of[i])) return false;
    for (symbol kind = 0; kind < DRAFT_KINDS; kind++)
        for (int i = 0; i < listed[kind].count; i++) {
            symbol declared[] = {listed_symbol(&listed[kind], i), kind};
            if (declared[0] && !byte_vec_append(identity, declared, sizeof declared)) return false;
        }
    return true;
}

/* `content` has one text for each floor, or just one. */
static bool build_map(const map_format *format, const map_text *content, const key_values *keys, mission_draft *draft,
                      marked_map *drawn) {
    drawn->marks.count = 0;
    if (!drawn->map) return FAIL_MEMORY(draft->error);
    if (draft->floors.count) return floors_build(format, content, keys, draft, drawn);
    return keys_suit_map(keys, format->kind, draft->error) && format->read(*content, keys, draft, drawn) &&
           keys_shape_map(keys, draft, drawn->map) && text_map_link_portals(drawn, content->origin.file, draft);
}

static bool use_map(const map_format *format, const marked_map *drawn, const char *file, const key_values *keys,
                    mission_draft *draft) {
    draft->map = drawn->map;
    if (!keys->of[KEY_MOVES]) draft->rules.moves = format->moves;
    return text_map_add_points(&drawn->marks, file, draft);
}

static bool load(const map_cache *maps, map_file *file, mission_draft *draft) {
    if (!refuse_image(file->path, file->named_at, draft->error) ||
        !draft_load(draft, file->path, true, file->named_at, &file->text))
        return false;
    file->format = maps->format_of(file->path, file->text);
    return file->format ||
           FAIL_AT(draft->error, file->named_at,
                   "%s is not a map; name a text map, a Tiled map, a Moving AI .map or a ROS .yaml", file->path);
}

static bool load_floor(const map_cache *maps, const draft_floor *floor, mission_draft *draft, const map_format **format,
                       map_text *content) {
    const node *named = node_get(floor->entry, "map");
    *format = &TEXT_MAP;
    if (!named || node_is_null(named))
        return text_map_rows(node_get(floor->entry, "grid"), draft->pool, content, draft->error);
    map_file file = {floor->file, named->where};
    if (!load(maps, &file, draft)) return false;
    *format = file.format;
    *content = (map_text){file.text, {file.path, 1, 1}, true};
    return true;
}

/* Gives the file its format, and returns the text of each floor, or its own. NULL on failure. */
static const map_text *load_all(const map_cache *maps, map_file *file, mission_draft *draft) {
    map_text *contents = TAKE(draft->pool, map_text, draft->floors.count + 1);
    if (!contents) return (void)FAIL_MEMORY(draft->error), NULL;
    for (int i = 0; i < draft->floors.count; i++) {
        const draft_floor *floor = &draft->floors.at[i];
        const map_format *before = file->format;
        if (!load_floor(maps, floor, draft, &file->format, &contents[i])) return NULL;
        if (i == 0 || file->format == before) continue;
        (void)FAIL_AT(draft->error, floor->entry->where,
                      "floor %.60s is another kind of map than floor %.60s; floors must be of one kind", floor->name,
                      floor[-1].name);
        return NULL;
    }
    if (draft->floors.count) return contents;
    if (!file->format && !load(maps, file, draft)) return NULL;
    *contents = (map_text){file->text, {file->path, 1, 1}, true};
    return contents;
}

static const cached_map *find_wanted(const map_cache *maps) {
    for (const cached_map *entry = maps->entries; entry < maps->entries + CACHED_MAPS; entry++)
        if (entry->identity.count == maps->wanted.count &&
            !memcmp(entry->identity.at, maps->wanted.at, maps->wanted.count))
            return entry;
    return NULL;
}

bool map_from_file(map_cache *maps, map_file file, const key_values *keys, mission_draft *draft) {
    if (!identify(file.path, keys, draft->listed, &maps->wanted)) return FAIL_MEMORY(draft->error);
    const cached_map *known = find_wanted(maps);
    byte_vec *log = &maps->log->messages;
    if (known)
        return keys_suit_map(keys, known->format->kind, draft->error) &&
               (byte_vec_append(log, known->warnings.at, known->warnings.count) || FAIL_MEMORY(draft->error)) &&
               use_map(known->format, &known->drawn, file.path, keys, draft);

    const map_text *contents = load_all(maps, &file, draft);
    if (!contents) return false;
    cached_map *entry = &maps->entries[maps->oldest];
    maps->oldest = (maps->oldest + 1) % CACHED_MAPS;
    sortie_map_destroy(entry->drawn.map);
    entry->drawn.map = sortie_map_create();
    entry->identity.count = 0;
    entry->format = file.format;
    entry->warnings.count = 0;
    int logged = log->count;
    if (!build_map(file.format, contents, keys, draft, &entry->drawn)) return false;
    bool has_room =
        (log->count == logged || byte_vec_append(&entry->warnings, log->at + logged, log->count - logged)) &&
        (file.format->fills_draft || byte_vec_append(&entry->identity, maps->wanted.at, maps->wanted.count));
    return (has_room || FAIL_MEMORY(draft->error)) && use_map(file.format, &entry->drawn, file.path, keys, draft);
}

bool map_from_caller(given_map *given, const key_values *keys, mission_draft *draft) {
    sortie_map_info info = sortie_map_describe(given->map);
    sortie_map *to_shape = given->to_shape;
    given->to_shape = NULL;
    if (!keys_suit_map(keys, info.is_table ? MAP_TABLE : info.has_frame ? MAP_ROS : MAP_MOVINGAI, draft->error))
        return false;
    if (info.is_table) return time_table_adopt(given->map, keys->of[KEY_NAMES], draft);
    for (int i = 0; i < KEY_COUNT; i++)
        if (keys->of[i] && KEYS[i].shapes_map && !(to_shape && KEYS[i].shape))
            return FAIL_AT(draft->error, keys->of[i]->where,
                           "the map is prepared already, so %s does not apply; give it when the map is made",
                           KEYS[i].about.name);
    draft->map = given->map;
    if (!keys->of[KEY_MOVES]) draft->rules.moves = given->moves;
    return keys_shape_map(keys, draft, to_shape);
}

bool map_from_grid(map_cache *maps, const key_values *keys, mission_draft *draft) {
    map_text rows;
    maps->own.map = sortie_mission_reset_own(draft->mission);
    return text_map_rows(keys->of[KEY_GRID], draft->pool, &rows, draft->error) &&
           build_map(&TEXT_MAP, &rows, keys, draft, &maps->own) &&
           use_map(&TEXT_MAP, &maps->own, rows.origin.file, keys, draft);
}
