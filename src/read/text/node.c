#include "read/text/node.h"

#include "base/memory.h"
#include "read/text/moment.h"
#include "read/text/source.h"

#include <math.h>
#include <string.h>

node *node_place_text(void *room, slice text, place where) {
    node *made = room;
    char *copy = (char *)(made + 1);
    if (text.length) memcpy(copy, text.at, text.length);
    copy[text.length] = '\0';
    *made = (node){.where = where, .is_plain = true, .weight = 1, .text = copy};
    return made;
}

node *node_new_text(arena *pool, slice text, place where) {
    void *room = arena_take(pool, 1, node_size(text));
    return room ? node_place_text(room, text, where) : NULL;
}

node *node_with_unit(arena *pool, const node *number, slice unit) {
    const char *text = arena_format(pool, "%s %.*s", number->text, QUOTED(unit));
    node *made = text ? node_new_text(pool, slice_of(text), number->where) : NULL;
    if (made) made->has_unit_of_column = true;
    return made;
}

node *node_new_group(arena *pool, node_kind kind, int count, place where) {
    node *made = arena_take(pool, 1, sizeof *made + count * sizeof(void *));
    if (made) *made = (node){where, kind, .count = count, .weight = 1, .text = "", .items = (const node **)(made + 1)};
    return made;
}

bool node_is_null(const node *value) {
    bool is_left_out = !value->text[0] && !value->is_flag; /* an empty flag is more likely an unset variable */
    return value->is_plain && (is_left_out || node_is(value, "null") || node_is(value, "~"));
}

const node *node_get(const node *mapping, const char *key) {
    for (int i = 0; mapping && mapping->kind == NODE_MAPPING && i < mapping->count; i += 2)
        if (!strcmp(mapping->items[i]->text, key)) return mapping->items[i + 1];
    return NULL;
}

static bool refuse_key(const node *key, const char *const *keys, int count, sortie_error *error) {
    char all[512] = "";
    for (int i = 0, used = 0; i < count; i++) {
        if (!keys[i]) continue;
        if (is_near_miss(key->text, keys[i]))
            return FAIL_AT(error, key->where, "there is no key '%.60s'; did you mean '%s'?", key->text, keys[i]);
        used += format_text(all + used, sizeof all - used, "%s%s", used ? ", " : "", keys[i]);
    }
    if (strchr(key->text, ':'))
        return FAIL_AT(error, key->where, "there is no key '%.60s'; put a space after the colon", key->text);
    return FAIL_AT(error, key->where, "there is no key '%.60s'; the keys here are %s", key->text, all);
}

bool node_match(const node *mapping, const char *const *keys, int count, const node **values, sortie_error *error) {
    for (int k = 0; k < count; k++) values[k] = NULL;
    for (int i = 0; i < mapping->count; i += 2) {
        const node *key = mapping->items[i];
        int k = 0;
        while (k < count && !(keys[k] && !strcmp(keys[k], key->text))) k++;
        if (k == count) return refuse_key(key, keys, count, error);
        if (values[k])
            return FAIL_AT(error, key->where, "%s is given twice, first on line %d; keep one", keys[k],
                           values[k]->where.line);
        values[k] = mapping->items[i + 1];
    }
    for (int k = 0; k < count; k++)
        if (values[k] && node_is_null(values[k])) values[k] = NULL;
    return true;
}

bool node_refuse(const node *value, const char *what, const char *expected, sortie_error *error) {
    if (value->kind == NODE_TEXT && value->text[0])
        return FAIL_AT(error, value->where, "%s is '%.60s'; it must be %s", what, value->text, expected);
    static const char *const FOUND[] = {"empty", "this list", "this mapping"};
    return FAIL_AT(error, value->where, "%s is %s; it must be %s", what, FOUND[value->kind], expected);
}

bool node_number(const node *value, const char *what, const char *unit, double *number, sortie_error *error) {
    slice rest = slice_of(value->text);
    if (take_number(&rest, number) && (!slice_trim(rest).length || (unit && slice_is(slice_trim(rest), unit))))
        return true;
    return node_refuse(value, what,
                       strchr(value->text, ',') ? "a number with a decimal point and no comma" : "a number", error);
}

static double parse_time(slice text, double whole) {
    double number;
    if (parse_number(text, &number)) return number;
    if (slice_ends_with(text, "%") && parse_number((slice){text.at, text.length - 1}, &number))
        return number == 100 ? whole : whole * number / 100;
    return parse_span(text);
}

bool node_time(const node *value, const char *what, double whole, double *time, sortie_error *error) {
    *time = parse_time(slice_trim(slice_of(value->text)), whole);
    if (*time >= 0 && *time <= SORTIE_MAX_NUMBER) return true;
    if (strchr(value->text, ':'))
        return node_refuse(value, what, "hours, minutes and seconds, such as 0:15:00, or have a unit, as in 15 min",
                           error);
    return node_refuse(value, what,
                       isnan(whole)   ? "a time from 0 to 1e9, such as 90, 1.5, 90 s, 20 min or 2 h"
                       : isinf(whole) ? "a time, or else a percentage of a battery, which is not given"
                                      : "a time from 0 to 1e9 or a percentage, such as 90, 20 min or 10%",
                       error);
}

bool node_choice(const node *value, const char *what, const char *choices, int *index, sortie_error *error) {
    *index = word_index(slice_of(value->text), choices, '|');
    char expected[128];
    format_text(expected, sizeof expected, "one of %s", choices);
    return *index >= 0 || node_refuse(value, what, expected, error);
}

bool node_boolean(const node *value, const char *what, bool *truth, sortie_error *error) {
    int index = word_index(slice_of(value->text), "false true no yes 0 1 n y off on", ' ');
    *truth = index % 2 == 1;
    return index >= 0 || node_refuse(value, what, "true or false", error);
}

int node_numbers(const node *value, double *numbers, int most) {
    if (value->kind == NODE_LIST) {
        for (int i = 0; i < value->count; i++)
            if (i == most || !parse_number(slice_of(value->items[i]->text), &numbers[i])) return 0;
        return value->count;
    }
    slice rest = slice_of(value->text);
    for (int count = 0; count < most && take_number(&rest, &numbers[count]);) {
        count++;
        rest = slice_trim(rest);
        if (!rest.length) return count;
        if (rest.at[0] != ',') break;
        rest = slice_after(rest, 1);
    }
    return 0;
}

bool node_position(const node *value, const char *what, sortie_position *at, sortie_error *error) {
    double numbers[2];
    if (node_numbers(value, numbers, 2) != 2) return node_refuse(value, what, "two numbers, [x, y]", error);
    *at = (sortie_position){numbers[0], numbers[1]};
    return true;
}

bool node_cost(const node *value, double *cost, sortie_error *error) {
    return node_number(value, "a cost", NULL, cost, error) &&
           ((*cost >= 1 && *cost <= MOST_COST) || node_refuse(value, "a cost", "a number from 1 to 255", error));
}

bool node_path(const node *value, const char *what, arena *pool, const char **path, sortie_error *error) {
    if (!value->text[0] || strchr(value->text, '\n')) return node_refuse(value, what, "the name of a file", error);
    *path = path_beside(value->is_flag ? "" : value->where.file, value->text, pool);
    return *path || FAIL_MEMORY(error);
}
