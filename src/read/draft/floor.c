#include "read/draft/floor.h"

#include <string.h>

int floor_find(const mission_draft *draft, const char *name) {
    for (int i = 0; i < draft->floors.count; i++)
        if (!strcmp(draft->floors.at[i].name, name)) return i;
    return -1;
}

bool floor_read(const node *name, const mission_draft *draft, int *floor) {
    if (!name || node_is_null(name)) return true;
    if (!draft->floors.count)
        return FAIL_AT(draft->error, name->where, "floor is given, but the mission has no `floors`; remove it");
    if ((*floor = floor_find(draft, name->text)) >= 0) return true;
    return FAIL_AT(draft->error, name->where, "there is no floor '%.60s'; the floors run from '%.60s' to '%.60s'",
                   name->text, draft->floors.at->name, VEC_LAST(draft->floors).name);
}

bool floor_split(const node **at, const node **floor, arena *pool) {
    const char *mark = strchr((*at)->text, '@');
    if (!mark) return true;
    const node *before = node_new_text(pool, (slice){(*at)->text, (size_t)(mark - (*at)->text)}, (*at)->where);
    double numbers[3];
    if (!before || node_numbers(before, numbers, 3) < 2) return before;
    node *after = node_new_text(pool, slice_trim(slice_of(mark + 1)), before->where);
    if (after) after->is_plain = false;
    *at = before;
    return (*floor = after);
}

bool floor_position(const node *value, const char *what, const mission_draft *draft, sortie_position *at) {
    enum { AT, FLOOR, FIELD_COUNT };
    static const char *const FIELDS[FIELD_COUNT] = {"at", "floor"};
    const node *given[FIELD_COUNT] = {value};
    if (value->kind == NODE_MAPPING && !node_match(value, FIELDS, FIELD_COUNT, given, draft->error)) return false;
    if (!given[AT]) return FAIL_AT(draft->error, value->where, "%s has no position; give at: [x, y]", what);
    if (!given[FLOOR] && !floor_split(&given[AT], &given[FLOOR], draft->pool)) return FAIL_MEMORY(draft->error);
    int floor = at->floor;
    if (!node_position(given[AT], what, at, draft->error) || !floor_read(given[FLOOR], draft, &floor)) return false;
    at->floor = floor;
    return true;
}
