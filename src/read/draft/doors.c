#include "read/draft/doors.h"

#include "base/numbers.h"
#include "read/draft/snap.h"

#include <math.h>
#include <string.h>

static bool is_loose(const draft_point *cell, const char *symbol) {
    return !cell->point.name && !cell->widens_door && cell->symbol && !strcmp(cell->symbol, symbol);
}

bool doors_are_alike(const draft_point *a, const draft_point *b) {
    return !strcmp(a->key, b->key) && MAX(a->count, 1) == MAX(b->count, 1) && a->spends == b->spends;
}

static bool may_join(const draft_point *cell, const draft_point *first) {
    return first->joins_by_key ? is_loose(cell, cell->symbol) && doors_are_alike(cell, first)
                               : is_loose(cell, first->symbol);
}

static bool touch(sortie_position a, sortie_position b) {
    return a.floor == b.floor && fabs(a.x - b.x) + fabs(a.y - b.y) == 1;
}

/* Moves the other cells of the door that begins at `first` up behind it, and returns where they end. */
static int gather(draft_points *cells, int first) {
    int end = first + 1;
    for (int reached = first; reached < end; reached++)
        for (int i = end; i < cells->count; i++) {
            if (!touch(cells->at[i].point.at, cells->at[reached].point.at) ||
                !may_join(&cells->at[i], &cells->at[first]))
                continue;
            draft_point joined = cells->at[i];
            joined.widens_door = true;
            memmove(&cells->at[end + 1], &cells->at[end], (size_t)(i - end) * sizeof joined);
            cells->at[end++] = joined;
        }
    return end;
}

/* Of the symbol that the cell at `first` has. */
static bool group_symbol(mission_draft *draft, int first) {
    draft_points *cells = &draft->points[SORTIE_DOOR];
    const char *symbol = cells->at[first].symbol;
    int number = 0;
    for (int i = first; i < cells->count; i++) {
        if (!is_loose(&cells->at[i], symbol)) continue;
        if (!(cells->at[i].point.name = arena_format(draft->pool, "%s%d", symbol, ++number)))
            return FAIL_MEMORY(draft->error);
        i = gather(cells, i) - 1;
    }
    if (number == 1) cells->at[first].point.name = symbol;
    return true;
}

bool doors_check_count(mission_draft *draft) {
    const draft_points *cells = &draft->points[SORTIE_DOOR];
    return cells->count <= SORTIE_MAX_LEVEL_POINTS ||
           FAIL_AT(draft->error, cells->at[SORTIE_MAX_LEVEL_POINTS].where, "the doors are past the limit of %d cells",
                   SORTIE_MAX_LEVEL_POINTS);
}

bool doors_group(mission_draft *draft) {
    const draft_points *cells = &draft->points[SORTIE_DOOR];
    if (!doors_check_count(draft)) return false;
    for (int i = 0; i < cells->count; i++)
        if (cells->at[i].symbol && is_loose(&cells->at[i], cells->at[i].symbol) && !group_symbol(draft, i))
            return false;
    return true;
}

static const draft_point *find_door(const mission_draft *draft, const char *key) {
    const draft_points *cells = &draft->points[SORTIE_DOOR];
    for (int i = 0; i < cells->count; i++)
        if (!cells->at[i].widens_door && cells->at[i].key && !strcmp(cells->at[i].key, key)) return &cells->at[i];
    return NULL;
}

static bool add_twin(mission_draft *draft, const draft_point *prize, const char *key) {
    const char *name = prize->point.name ? prize->point.name : "key";
    bool spends = find_door(draft, prize->key)->spends || find_door(draft, key)->spends;
    if (spends || prize->point.service > 0)
        return FAIL_AT(draft->error, prize->where,
                       "%.60s opens the doors of both '%.60s' and '%.60s', so it cannot %s; give it one key", name,
                       prize->key, key, spends ? "be spent by one" : "have a service time");
    draft_point twin = {
        {arena_format(draft->pool, "%.200s (%.60s)", name, key), prize->point.at, .done = prize->point.done},
        prize->where,
        .key = key,
        .has_position = true};
    return (twin.point.name && VEC_PUSH(draft->points[SORTIE_PRIZE], twin)) || FAIL_MEMORY(draft->error);
}

static bool is_repeat(const node *list, int index) {
    for (int i = 0; i < index; i++)
        if (!strcmp(list->items[i]->text, list->items[index]->text)) return true;
    return false;
}

bool doors_share_keys(mission_draft *draft) {
    draft_points *prizes = &draft->points[SORTIE_PRIZE];
    for (int i = 0; i < prizes->count; i++) {
        const node *keys = prizes->at[i].keys;
        for (int k = 0, used = 0; keys && k < keys->count; k++) {
            const char *key = keys->items[k]->text;
            if (!draft_spend(draft, (int64_t)NAME_WORK * (k + draft->points[SORTIE_DOOR].count))) return false;
            if (!find_door(draft, key) || is_repeat(keys, k)) continue;
            if (!used++) prizes->at[i].key = key;
            else if (!add_twin(draft, &prizes->at[i], key)) return false;
        }
    }
    return true;
}

/* Whether a prize has the key, or a door whose lack of it was told already. */
static bool is_known(const sortie_mission *mission, const char *key) {
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++)
        if (!strcmp(sortie_mission_key(mission, i), key)) return true;
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_DOOR) - 1; i++)
        if (!strcmp(sortie_mission_door(mission, i).key, key)) return true;
    return false;
}

static bool add_door(mission_draft *draft, const draft_point *first, int cell_count) {
    const char *name = first->point.name;
    sortie_error fault;
    if (!first->key)
        return FAIL_AT(draft->error, first->where,
                       "the door%s%.60s at [%s, %s] has no key; give it one in `doors`, or in the legend's `key`",
                       name ? " " : "", name ? name : "", SHORT(first->point.at.x), SHORT(first->point.at.y));
    sortie_position *cells = TAKE(draft->pool, sortie_position, cell_count);
    if (!cells) return FAIL_MEMORY(draft->error);
    bool is_on_floor = true;
    for (int i = 0; i < cell_count; i++) {
        cells[i] = first[i].point.at;
        if (!check_cell(draft->map, cells[i], &fault)) return draft_report(draft, &fault, first[i].where);
        is_on_floor &= is_walkable(draft->map, cells[i]);
    }
    sortie_door door = {name, cells, cell_count, first->key, MAX(first->count, 1), first->spends};
    if (!sortie_mission_add_door(draft->mission, &door, is_on_floor ? draft->error : &fault))
        return is_on_floor ? LOCATED(false, draft->error, first->where) : draft_report(draft, &fault, first->where);
    if (!is_known(draft->mission, door.key))
        warn_at(draft->options, first->where,
                "the door%s%.60s at [%s, %s] stays shut, as no prize has its key, '%.60s'", name ? " " : "",
                name ? name : "", SHORT(cells->x), SHORT(cells->y), door.key);
    return true;
}

bool doors_commit(mission_draft *draft) {
    const draft_points *cells = &draft->points[SORTIE_DOOR];
    for (int first = 0, end; first < cells->count; first = end) {
        for (end = first + 1; end < cells->count && cells->at[end].widens_door;) end++;
        if (!draft_spend_on_map(draft, draft->map) || !add_door(draft, &cells->at[first], end - first)) return false;
    }
    return true;
}
