#include "read/mission/flags.h"

#include "read/draft/floor.h"
#include "read/mission/keys.h"
#include "read/text/document.h"

#include <string.h>

static node *flag_text(arena *pool, slice text, place where) {
    node *made = node_new_text(pool, text, where);
    if (made) made->is_flag = true;
    return made;
}

/* "A=100" or "3,4=100" as an entry of `prizes`. */
static const node *prize_entry(arena *pool, const char *text, place where) {
    const char *equals = text[0] ? strrchr(text + 1, '=') : NULL;
    node *entry = node_new_group(pool, NODE_MAPPING, equals ? 4 : 2, where);
    const node *target = flag_text(pool, equals ? (slice){text, (size_t)(equals - text)} : slice_of(text), where);
    double numbers[3];
    const node *at = target, *floor;
    if (!entry || !target || !floor_split(&at, &floor, pool)) return NULL;
    entry->items[0] = flag_text(pool, slice_of(node_numbers(at, numbers, 3) > 1 ? "at" : "name"), where);
    entry->items[1] = target;
    if (equals) {
        entry->items[2] = flag_text(pool, slice_of("value"), where);
        entry->items[3] = flag_text(pool, slice_of(equals + 1), where);
    }
    return pool->failed ? NULL : entry;
}

static bool parse_flag(flag_syntax syntax, const char *text, place where, arena *pool, const node **value,
                       sortie_error *error);

/* "r1.start=3,4" as an entry of `vehicles`. The name may have dots too. */
static bool parse_vehicle(const char *text, place where, arena *pool, const node **value, sortie_error *error) {
    const char *first_dot = strchr(text, '.'), *equals = first_dot ? strchr(first_dot, '=') : NULL, *dot = equals;
    if (!equals)
        return FAIL_AT(error, where,
                       "'%.60s' is not NAME.KEY=VALUE, such as r1.start=3,4; for a fleet, give --vehicles", text);
    while (*dot != '.') dot--;
    node *entry = node_new_group(pool, NODE_MAPPING, 4, where);
    char *name = arena_copy(pool, slice_trim((slice){dot + 1, (size_t)(equals - dot - 1)}));
    if (!entry || !name) return FAIL_MEMORY(error);
    for (char *mark = name; (mark = strchr(mark, '-'));) *mark = '_';
    entry->items[0] = flag_text(pool, slice_of("name"), where);
    entry->items[1] = node_new_text(pool, (slice){text, (size_t)(dot - text)}, where);
    entry->items[2] = flag_text(pool, slice_of(name), where);
    *value = entry;
    if (!slice_trim(slice_of(equals + 1)).length)
        return FAIL_AT(error, where, "'%.60s' has no value after the =", text);
    return pool->failed ? FAIL_MEMORY(error)
                        : parse_flag(FLAG_TEXT_OR_YAML, equals + 1, where, pool, &entry->items[3], error);
}

static bool parse_flag(flag_syntax syntax, const char *text, place where, arena *pool, const node **value,
                       sortie_error *error) {
    if (syntax == FLAG_MAPPING && text[0] != '{' && !(text = arena_format(pool, "{%s}", text)))
        return FAIL_MEMORY(error);
    if (syntax != FLAG_TEXT && (text[0] == '{' || text[0] == '[') && text[1] != '=')
        return document_parse(slice_of(text), where, NULL, pool, value, error);
    if (syntax == FLAG_VEHICLE) return parse_vehicle(text, where, pool, value, error);
    *value = syntax == FLAG_PRIZE ? prize_entry(pool, text, where) : flag_text(pool, slice_of(text), where);
    return *value || FAIL_MEMORY(error);
}

/* Dashes and underscores are the same in a flag. */
static bool names_key(const char *typed, const char *name) {
    for (; *typed && (*typed == *name || (*typed == '-' && *name == '_')); typed++) name++;
    return !*typed && !*name;
}

bool keys_from_settings(const sortie_setting *settings, int count, arena *pool, key_values *values,
                        sortie_error *error) {
    node *repeats[KEY_COUNT] = {0};
    *values = (key_values){0};
    for (int i = 0; i < count; i++) {
        if (!GIVEN(settings[i].key, error)) return false;
        mission_key which = 0;
        while (which < KEY_COUNT && !names_key(settings[i].key, KEYS[which].about.name)) which++;
        if (which == KEY_COUNT) return FAIL(error, "there is no key '%.60s'", settings[i].key);
        char *flag = arena_format(pool, "--%s", settings[i].key);
        if (!flag) return FAIL_MEMORY(error);
        for (char *mark = flag; (mark = strchr(mark, '_'));) *mark = '-';
        place where = {flag, 0, 0};
        const node *value;
        if (!parse_flag(KEYS[which].syntax, settings[i].value ? settings[i].value : "true", where, pool, &value, error))
            return false;
        values->of[which] = value;
        if (!KEYS[which].is_repeatable) continue;
        if (!repeats[which]) {
            if (!(repeats[which] = node_new_group(pool, NODE_LIST, count, where))) return FAIL_MEMORY(error);
            repeats[which]->count = 0;
            repeats[which]->is_flag = repeats[which]->is_repeats = true;
        }
        repeats[which]->items[repeats[which]->count++] = value;
        if (KEYS[which].is_flag_only || repeats[which]->count > 1) values->of[which] = repeats[which];
    }
    return true;
}
