#include "read/tiled/points.h"

#include "base/numbers.h"
#include "read/draft/doors.h"
#include "read/mission/level.h"
#include "read/points/point.h"
#include "read/points/stops.h"
#include "read/tiled/cover.h"

#include <stdlib.h>

static const sortie_kind KINDS[TILED_ROLES] = {
    [IS_START] = SORTIE_START, [IS_GOAL] = SORTIE_GOAL, [IS_CHARGER] = SORTIE_CHARGER, [IS_REFILL] = SORTIE_REFILL,
    [IS_PRIZE] = SORTIE_PRIZE, [IS_KEY] = SORTIE_PRIZE, [IS_DOOR] = SORTIE_DOOR};

typedef struct {
    rule_book *book;
    draft_point door;
} door_cells;

/* Where like doors overlap, the cell counts once. */
static bool add_door_cell(void *context, sortie_position cell) {
    door_cells *adding = context;
    mission_draft *draft = adding->book->draft;
    draft_points *cells = &draft->points[SORTIE_DOOR];
    cell.floor = adding->book->floor;
    if (!level_spend(adding->book->level, cells->count, draft->error)) return false;
    for (int i = 0; i < cells->count; i++)
        if (is_same_position(cells->at[i].point.at, cell) && doors_are_alike(&cells->at[i], &adding->door)) return true;
    adding->door.point.at = cell;
    return (VEC_PUSH(*cells, adding->door) || FAIL_MEMORY(draft->error)) && doors_check_count(draft);
}

/* As the mission's own lists would read it. */
static bool read_point(rule_book *book, const tiled_rule *rule, const thing *one, draft_point *point) {
    sortie_kind kind = KINDS[rule->role];
    const node *entry = rule_fill(book, rule, one, (const char *[]){"name", role_word(rule->role)}, 1);
    if (!entry) return false;
    return (kind == SORTIE_DOOR     ? level_read_door(entry, point, book->draft)
            : kind == SORTIE_REFILL ? level_read_refill(entry, point, book->draft)
                                    : point_read(entry, kind, point, book->draft)) ||
           rule_blame(book, one);
}

bool points_add_thing(rule_book *book, const tiled_rule *rule, const thing *one, bounds cells) {
    mission_draft *draft = book->draft;
    draft_points *list = &draft->points[KINDS[rule->role]];
    draft_point point;
    if (!read_point(book, rule, one, &point)) return false;
    const char *own = thing_name(one)[0] ? thing_name(one) : thing_class(one), *id = one->object ? one->object->id : "";
    point.symbol = own[0] ? own : role_word(rule->role);
    point.point.name = NULL;
    point.point.at = (sortie_position){one->cell.x, one->cell.y, book->floor};
    point.where = thing_place(one);
    point.has_position = point.may_repeat = true;
    if (rule->role == IS_DOOR) {
        point.joins_by_key = true;
        door_cells adding = {book, point};
        return one->object ? cover_shape(&one->object->form, IS_DOOR, (cover_job){cells, add_door_cell, NULL, &adding})
                           : add_door_cell(&adding, one->cell);
    }
    if (rule->role == IS_KEY && !point.has_value) point.point.value = 0;
    if (list->count == SORTIE_MAX_POINTS)
        return FAIL_AT(draft->error, rule->entry->where, "the rule takes the map past the limit of %d points",
                       SORTIE_MAX_POINTS);
    if (id[0] && !(point.point.name = arena_format(draft->pool, "%.200s#%.20s", point.symbol, id)))
        return FAIL_MEMORY(draft->error);
    return VEC_PUSH(*list, point) || FAIL_MEMORY(draft->error);
}

static int by_symbol_and_place(const void *left, const void *right) {
    const draft_point *a = left, *b = right;
    int order = strcmp(a->symbol, b->symbol);
    if (!order) order = COMPARE(a->point.at.floor, b->point.at.floor);
    if (!order) order = COMPARE(a->point.at.y, b->point.at.y);
    if (!order) order = COMPARE(a->point.at.x, b->point.at.x);
    return order ? order : strcmp(a->point.name ? a->point.name : "", b->point.name ? b->point.name : "");
}

/* Of several, an object keeps its id, as in Coin#12, and a tile gets a number. */
static bool name_points(draft_points *points, mission_draft *draft) {
    if (points->count) qsort(points->at, points->count, sizeof *points->at, by_symbol_and_place);
    for (int i = 0, number = 0; i < points->count; i++) {
        draft_point *one = &points->at[i];
        number = i > 0 && !strcmp(one[-1].symbol, one->symbol) ? number + 1 : 1;
        bool repeats = number > 1 || (i + 1 < points->count && !strcmp(one[1].symbol, one->symbol));
        if (!repeats) one->point.name = one->symbol;
        if (!one->point.name && !(one->point.name = arena_format(draft->pool, "%.200s%d", one->symbol, number)))
            return FAIL_MEMORY(draft->error);
    }
    return stops_rename_repeats(points, draft);
}

bool points_name_things(mission_draft *draft) {
    FOR_EACH_KIND (kind, KINDS_OF_DRAFT)
        if (!name_points(&draft->points[*kind], draft)) return false;
    return true;
}
