#include "read/keys.h"

#include "read/document.h"

#include <string.h>

static const sortie_key KEYS[KEY_COUNT] = {
    [KEY_GRID] = {"grid", "ROWS", "the map, as rows of text"},
    [KEY_MAP] = {"map", "FILE", "the map: text, Moving AI .map or ROS .yaml"},
    [KEY_TIMES] = {"times", "FILE", "a symmetric table of travel times, in place of a map"},
    [KEY_NAMES] = {"names", "LIST", "the names of that table's places (default: 1, 2, ...)"},
    [KEY_LEGEND] = {"legend", "YAML", "what the symbols of a text map mean: \"{wall: X, start: S}\""},
    [KEY_RADIUS] = {"radius", "LENGTH", "the robot's radius, kept clear of obstacles (default 0)"},
    [KEY_KEEPOUT] = {"keepout", "FILE", "a ROS map whose occupied cells are forbidden"},
    [KEY_UNKNOWN] = {"unknown", "blocked|free", "what a ROS map's unknown cells are (default blocked)"},
    [KEY_GREY] = {"grey", "threshold|unknown", "how a ROS map's unexplored grey, 205, is read (default threshold)"},
    [KEY_MOVES] = {"moves", "4|8", "neighbours of a cell (default 4 on text, 8 on Moving AI and ROS)"},
    [KEY_SPEED] = {"speed", "N", "cells, or metres on a ROS map, per unit of time (default 1)"},
    [KEY_START] = {"start", "X,Y|NAME", "where the route begins (default: the @)"},
    [KEY_GOAL] = {"goal", "X,Y|NAME|start|any", "where it may end; repeatable (default: any <, else the start)"},
    [KEY_DEADLINE] = {"deadline", "TIME", "the most time, charging included (default none)"},
    [KEY_BATTERY] = {"battery", "TIME", "how long a full battery lasts (default none: endless)"},
    [KEY_CHARGE] = {"charge", "TIME|N%", "battery at the start (default: full)"},
    [KEY_RESERVE] = {"reserve", "TIME|N%", "battery never to be spent (default 0)"},
    [KEY_CHARGE_TIME] = {"charge_time", "TIME", "how long charging takes from empty to full (default 0)"},
    [KEY_CHARGERS] = {"chargers", "FILE", "a list of chargers, besides the + cells"},
    [KEY_PRIZES] = {"prizes", "FILE", "a list of prizes, besides the letters"},
    [KEY_SERVICE] = {"service", "TIME", "how long to stop at a prize that does not say (default 0)"},
    [KEY_REQUIRED] = {"required", NULL, "every prize that does not say otherwise must be taken"},
    [KEY_OBJECTIVE] = {"objective", "score-then-time|score",
                       "whether time matters at the best score (default: it does)"},
    [KEY_SNAP] = {"snap", "LENGTH", "how far a point may be moved onto walkable floor (default 0)"},
    [KEY_CHARGER] = {"charger", "X,Y", "one more charger; repeatable"},
    [KEY_PRIZE] = {"prize", "NAME=N|X,Y=N", "the value of a prize, or one more prize; repeatable"},
};

const sortie_key *sortie_key_at(int index) {
    return index >= 0 && index < KEY_COUNT ? &KEYS[index] : NULL;
}

const char *key_name(key which) {
    return KEYS[which].name;
}

bool keys_from_mapping(const node *mapping, key_values *values, sortie_error *error) {
    const char *names[KEY_COUNT] = {[KEY_CHARGER] = "$schema"}; /* for editors, which is then dropped */
    for (int i = 0; i < KEY_CHARGER; i++) names[i] = KEYS[i].name;
    if (!node_match(mapping, names, KEY_COUNT, values->of, error)) return false;
    values->of[KEY_CHARGER] = NULL;
    return true;
}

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
    if (!entry || !target) return NULL;
    entry->items[0] = flag_text(pool, slice_of(node_numbers(target, numbers, 3) > 1 ? "at" : "name"), where);
    entry->items[1] = target;
    if (equals) {
        entry->items[2] = flag_text(pool, slice_of("value"), where);
        entry->items[3] = flag_text(pool, slice_of(equals + 1), where);
    }
    return pool->failed ? NULL : entry;
}

static bool parse_flag(key which, const char *text, place where, arena *pool, const node **value, sortie_error *error) {
    if (which == KEY_LEGEND && text[0] != '{' && !(text = arena_format(pool, "{%s}", text))) return FAIL_MEMORY(error);
    if (which != KEY_GRID && (text[0] == '{' || text[0] == '[') && text[1] != '=')
        return document_parse(slice_of(text), where, pool, value, error);
    *value = which == KEY_PRIZE ? prize_entry(pool, text, where) : flag_text(pool, slice_of(text), where);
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
        key which = 0;
        while (which < KEY_COUNT && !names_key(settings[i].key, KEYS[which].name)) which++;
        if (which == KEY_COUNT) return FAIL(error, "there is no key '%.60s'", settings[i].key);
        char *flag = arena_format(pool, "--%s", settings[i].key);
        if (!flag) return FAIL_MEMORY(error);
        for (char *mark = flag; (mark = strchr(mark, '_'));) *mark = '-';
        place where = {flag, 0, 0};
        const node *value;
        if (!parse_flag(which, settings[i].value ? settings[i].value : "true", where, pool, &value, error))
            return false;
        values->of[which] = value;
        if (which != KEY_GOAL && which < KEY_CHARGER) continue;
        if (!repeats[which]) {
            if (!(repeats[which] = node_new_group(pool, NODE_LIST, count, where))) return FAIL_MEMORY(error);
            repeats[which]->count = 0;
        }
        repeats[which]->items[repeats[which]->count++] = value;
        if (which != KEY_GOAL || repeats[which]->count > 1) values->of[which] = repeats[which];
    }
    return true;
}

void keys_override(key_values *values, const key_values *flags) {
    if (flags->of[KEY_GRID] || flags->of[KEY_MAP] || flags->of[KEY_TIMES])
        values->of[KEY_GRID] = values->of[KEY_MAP] = values->of[KEY_TIMES] = NULL;
    for (int i = 0; i < KEY_COUNT; i++)
        if (flags->of[i]) values->of[i] = node_is_null(flags->of[i]) ? NULL : flags->of[i];
}
