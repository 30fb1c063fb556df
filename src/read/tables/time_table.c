#include "read/tables/time_table.h"

#include "read/draft/clock.h"
#include "read/tables/time_cells.h"
#include "read/text/document.h"

#include <math.h>
#include <string.h>

static bool name_places(int count, const node *const *names, mission_draft *draft) {
    const char **place_names = TAKE(draft->pool, const char *, count);
    if (!place_names) return FAIL_MEMORY(draft->error);
    for (int i = 0; i < count; i++) {
        if (!(place_names[i] = names ? names[i]->text : arena_format(draft->pool, "%d", i + 1)))
            return FAIL_MEMORY(draft->error);
        if (names && !place_names[i][0]) return node_refuse(names[i], "the name of a place", "some text", draft->error);
        if (names && !draft_spend(draft, (int64_t)NAME_WORK * i)) return false;
        for (int j = 0; names && j < i; j++)
            if (!strcmp(place_names[i], place_names[j]))
                return FAIL_AT(draft->error, names[i]->where, "there are two places called '%.60s'; rename one",
                               place_names[i]);
    }
    draft->place_names = place_names;
    return true;
}

typedef struct {
    table_rows rows;
    mission_draft *draft;
} timed_rows;

static bool fill_timed_row(int from, double *times, int count, void *context) {
    const timed_rows *timed = context;
    return draft_spend(timed->draft, (int64_t)CELL_WORK * count) &&
           timed->rows.fill(from, times, count, timed->rows.context);
}

bool time_table_install(table_rows rows, const node *const *names, place where, mission_draft *draft) {
    sortie_map *map = sortie_mission_reset_own(draft->mission);
    if (!map) return FAIL_MEMORY(draft->error);
    draft->map = map;
    if (!name_places(rows.count, names, draft)) return false;
    return LOCATED(rows.times ? sortie_map_fill_table(map, rows.count, rows.times, draft->error)
                              : sortie_map_compute_table(map, rows.count, false, fill_timed_row,
                                                         &(timed_rows){rows, draft}, draft->error),
                   draft->error, where);
}

bool time_table_adopt(const sortie_map *table, const node *names, mission_draft *draft) {
    time_cells cells = {.count = sortie_map_describe(table).width};
    draft->map = table;
    draft->has_prizes_at_spare_places = true;
    return (!names || time_cells_name(&cells, names, draft->error)) && name_places(cells.count, cells.names, draft);
}

/* What a router's element has for its time: Valhalla's `time`, or Google's `duration`. NULL if it found no way. */
static const node *time_in(const node *element) {
    static const char *const KEYS[] = {"time", "duration_in_traffic", "duration", "value"};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (node_get(element, KEYS[i])) return time_in(node_get(element, KEYS[i]));
    const node *status = node_get(element, "status");
    return status && node_is(status, "ZERO_RESULTS") ? NULL : element;
}

/* NAN for a blank, and INFINITY for no way. */
static bool read_time(const node *cell, const time_cells *cells, double *time, mission_draft *draft) {
    if (cell->kind == NODE_MAPPING) cell = time_in(cell);
    cell_kind kind = !cell ? CELL_NO_WAY : is_digit(cell->text[0]) ? CELL_TIME : kind_of_cell(cell);
    *time = kind == CELL_BLANK ? NAN : INFINITY;
    if (kind == CELL_BLANK || kind == CELL_NO_WAY) return true;
    if (cells->csv && !sheet_number(cells->csv, &cell, draft->pool, draft->error)) return false;
    if (!parse_number(slice_of(cell->text), time)) return clock_duration(cell, "a time in the table", NAN, time, draft);
    if (cells->unit.seconds > 0) *time *= cells->unit.seconds;
    return (*time >= 0 && *time <= SORTIE_MAX_NUMBER) ||
           FAIL_AT(draft->error, cell->where,
                   "a time in the table is %.60s, but must be from 0 to 1e9; if it means no way, write null there",
                   cell->text);
}

/* Whether each row ends at the diagonal, or just before. */
static bool ends_at_diagonal(const time_cells *cells) {
    for (int i = 0; i < cells->count; i++)
        if (cells->rows[i]->count != cells->rows[0]->count + i) return false;
    return cells->rows[0]->count <= 1;
}

static bool read_times(const time_cells *cells, double *times, mission_draft *draft) {
    bool is_shifted = begins_at_diagonal(cells), may_be_short = cells->csv || is_shifted || ends_at_diagonal(cells);
    bool skips_diagonal = has_clear_diagonal(cells);
    for (int from = 0; from < cells->count; from++) {
        const node *row = cells->rows[from];
        int length = row->count - cells->labels;
        if (!draft_spend(draft, (int64_t)VALUE_WORK * cells->count)) return false;
        if (length > cells->count + cells->totals || (length < cells->count && !may_be_short))
            return FAIL_AT(draft->error, row->where,
                           "this row has %d times, but must have %d, one for each row; make the table square", length,
                           cells->count);
        for (int to = 0; to < cells->count; to++, times++) {
            int column = (cells->columns ? cells->columns[to] : to) - (is_shifted ? from : 0);
            *times = from == to && skips_diagonal ? 0 : NAN;
            if (isnan(*times) && column >= 0 && column < length &&
                !read_time(row->items[cells->labels + column], cells, times, draft))
                return false;
        }
    }
    return true;
}

/* Whether the mission gives any time, as far as it is read. */
static bool gives_times(const mission_draft *draft) {
    bool gives = isfinite(draft->rules.deadline) || isfinite(draft->rules.battery) || draft->prize_defaults.service > 0;
    for (int i = 0; i < draft->vehicles.count; i++)
        gives |= draft->vehicles.at[i].keys.of[KEY_DEADLINE] || draft->vehicles.at[i].keys.of[KEY_BATTERY];
    for (int i = 0; i < draft->listed[SORTIE_PRIZE].count; i++) {
        const draft_point *prize = &draft->listed[SORTIE_PRIZE].at[i];
        gives |= prize->has_open || prize->has_close || prize->has_service;
    }
    return gives;
}

/* The table's unit must agree with how the mission writes its own times. */
static bool check_unit(table_unit unit, mission_draft *draft) {
    bool has_units = draft->time_style >= SORTIE_SECONDS;
    if (!unit.name) return true;
    if (unit.seconds == 0)
        return !has_units || (draft->rules.speed != 1 && !strcmp(unit.name, "metres")) ||
               FAIL_AT(draft->error, unit.where,
                       "the table is in %s, which are a distance and no time; give times, or metres and a speed",
                       unit.name);
    if (unit.seconds != 1 && !has_units && gives_times(draft))
        return FAIL_AT(draft->error, unit.where,
                       "the table is in %s, but the mission's times have no unit; give them one, such as 90 min, or "
                       "take the unit out of the table",
                       unit.name);
    draft->time_style = MAX(draft->time_style, SORTIE_SECONDS);
    return true;
}

static bool find_cells(const node *times, time_cells *cells, mission_draft *draft) {
    if (times->kind == NODE_LIST) return time_cells_in_tree(times, cells, draft);
    const char *path;
    slice text;
    if (!node_path(times, "times", draft->pool, &path, draft->error) ||
        !draft_load(draft, path, true, times->where, &text))
        return false;
    slice trimmed = slice_trim(text);
    if (!has_ending(path, DOCUMENT_ENDINGS) &&
        !(trimmed.length && (trimmed.at[0] == '{' || slice_ends_with(trimmed, "]"))))
        return time_cells_in_sheet(text, path, cells, draft);
    const node *root;
    return document_parse(text, (place){path, 1, 1}, draft->timer, draft->pool, &root, draft->error) &&
           time_cells_in_tree(root, cells, draft);
}

bool time_table_read(const node *times, const node *names, mission_draft *draft) {
    time_cells cells;
    if (!find_cells(times, &cells, draft) || (names && !time_cells_name(&cells, names, draft->error))) return false;
    size_t count = cells.count;
    if (count < 1 || count > SORTIE_MAX_POINTS)
        return FAIL_AT(draft->error, cells.where, "a table has 1 to %d rows, not %d", SORTIE_MAX_POINTS, cells.count);
    double *numbers = TAKE(draft->pool, double, (count * count));
    if (!numbers) return FAIL_MEMORY(draft->error);
    if (!check_unit(cells.unit, draft) || !read_times(&cells, numbers, draft) ||
        !time_cells_settle(&cells, numbers, draft))
        return false;
    draft->has_prizes_at_spare_places = true;
    return time_table_install((table_rows){cells.count, numbers}, cells.names, cells.where, draft);
}
