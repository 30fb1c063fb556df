/* Where the times are in YAML or JSON. */
#include "read/tables/time_cells.h"

#include <math.h>
#include <string.h>

/* OSRM, Mapbox and openrouteservice have `durations`; GraphHopper and `sortie table` have `times`. Valhalla has
 * `sources_to_targets`, with `durations` inside if it is not verbose. HERE has `travelTimes` inside `matrix`, VROOM has
 * `matrices`, OR-Tools' examples have `time_matrix`, Nextmv has `duration_matrix`, and Google has `rows`. */
static const node *find_rows(const node *value) {
    static const char *const KEYS[] = {"durations",
                                       "times",
                                       "sources_to_targets",
                                       "travelTimes",
                                       "travel_times",
                                       "time_matrix",
                                       "timeMatrix",
                                       "duration_matrix",
                                       "durationMatrix",
                                       "travel_time_matrix",
                                       "travelTimeMatrix",
                                       "matrices",
                                       "matrix",
                                       "rows"};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (node_get(value, KEYS[i])) return find_rows(node_get(value, KEYS[i]));
    return value;
}

/* Counts the tables in profiles, or in whatever else wraps them, and sets `rows` to the last. */
static int count_tables(const node *value, const node **rows) {
    int count = 0, is_mapping = value->kind == NODE_MAPPING;
    for (int i = is_mapping; i < value->count; i += 1 + is_mapping) {
        const node *item = value->items[i], *inner = find_rows(item);
        if (item->kind != NODE_MAPPING || (is_mapping && strstr(value->items[i - 1]->text, "istance"))) continue;
        if (inner->kind == NODE_LIST) *rows = inner, count++;
        else count += count_tables(inner, rows);
    }
    return count;
}

static bool refuse_reply(const node *reply, sortie_error *error) {
    const node *complaint = node_get(reply, "message") ? node_get(reply, "message") : node_get(reply, "error");
    if (complaint)
        return FAIL_AT(error, complaint->where, "the router sent an error and no times: '%.200s'", complaint->text);
    if (node_get(reply, "distances") || node_get(reply, "distance_matrix"))
        return FAIL_AT(error, reply->where, "there are distances but no times; ask the router for durations");
    return FAIL_AT(error, reply->where, "there is no table of times; give a list of rows, alone or under `durations`");
}

/* Row after row in one list. */
static bool fold_rows(const node *list, const node *root, time_cells *cells, mission_draft *draft) {
    int count = (int)lround(sqrt(list->count));
    const node *faults = node_get(root, "errorCodes");
    for (int i = 0; faults && i < faults->count; i++)
        if (!node_is(faults->items[i], "0"))
            return FAIL_AT(draft->error, faults->items[i]->where,
                           "errorCodes marks a way as closed; write null for its time, and remove errorCodes");
    const node **rows = TAKE(draft->pool, const node *, count);
    node *parts = TAKE(draft->pool, node, count);
    if (!rows || !parts) return FAIL_MEMORY(draft->error);
    for (int i = 0; count * count == list->count && i < count; i++) {
        const node **items = list->items + (size_t)i * count;
        parts[i] = (node){items[0]->where, NODE_LIST, .count = count, .text = "", .items = items};
        rows[i] = &parts[i];
    }
    cells->count = count, cells->rows = rows;
    return (count * count == list->count && has_clear_diagonal(cells)) ||
           FAIL_AT(draft->error, list->where,
                   "these %d times make no square table with 0 on its diagonal; give a list for each row", list->count);
}

/* A mapping for each way, with the keys of the one that has most. */
static bool pivot_records(time_cells *cells, const node *fullest, mission_draft *draft) {
    int fields = fullest->count / 2;
    const node **rows = TAKE(draft->pool, const node *, cells->count);
    node *header = node_new_group(draft->pool, NODE_LIST, fields, fullest->where);
    if (!rows || !header) return FAIL_MEMORY(draft->error);
    for (int j = 0; j < fields; j++) header->items[j] = fullest->items[2 * (size_t)j];
    if (!is_header_of_pairs(header)) return node_refuse(fullest, "a row of the table", "a list of times", draft->error);
    for (int i = 0; i < cells->count; i++) {
        node *row = node_new_group(draft->pool, NODE_LIST, fields, cells->rows[i]->where);
        if (!(rows[i] = row)) return FAIL_MEMORY(draft->error);
        for (int j = 0; j < fields; j++)
            if (!(row->items[j] = node_get(cells->rows[i], header->items[j]->text))) row->items[j] = row_cell(row, -1);
    }
    cells->rows = rows;
    return time_cells_pivot(header, cells, draft);
}

static bool take_rows(const node *list, time_cells *cells, mission_draft *draft) {
    const node **rows = TAKE(draft->pool, const node *, list->count), *fullest = list->items[0];
    if (!(cells->rows = rows)) return FAIL_MEMORY(draft->error);
    for (int i = 0; i < list->count; i++) {
        rows[i] = node_get(list->items[i], "elements") ? node_get(list->items[i], "elements") : list->items[i];
        if (rows[i]->kind != rows[0]->kind)
            return node_refuse(rows[i], "a row of the table", "a list of times", draft->error);
        if (rows[i]->count > fullest->count) fullest = rows[i];
    }
    return rows[0]->kind == NODE_LIST || pivot_records(cells, fullest, draft);
}

bool time_cells_in_tree(const node *root, time_cells *cells, mission_draft *draft) {
    static const char *const UNIT_KEYS[] = {"unit", "units", "time_unit", "timeUnit"};
    const node *list = find_rows(root), *names = node_get(root, "names");
    if (count_tables(list, &list) > 1)
        return FAIL_AT(draft->error, list->where, "there are tables for several profiles; keep only the one to use");
    if (list->kind != NODE_LIST) return refuse_reply(list, draft->error);
    *cells = (time_cells){list->where, list->count, list->items};
    for (int i = 0; i < COUNT_OF(UNIT_KEYS); i++) {
        const node *unit = node_get(root, UNIT_KEYS[i]);
        if (unit && !note_unit(slice_of(unit->text), unit->where, &cells->unit, draft->error)) return false;
        if (cells->unit.seconds == 0) cells->unit = (table_unit){0}; /* that of the distances beside the times */
    }
    if (list->count &&
        !(list->items[0]->kind == NODE_TEXT ? fold_rows(list, root, cells, draft) : take_rows(list, cells, draft)))
        return false;
    return !names || time_cells_name(cells, names, draft->error);
}
