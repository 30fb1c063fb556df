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

static bool is_one_of(const node *cell, const char *words) {
    int index;
    return node_choice(cell, "", words, &index, NULL);
}

/* NAN for a blank, and INFINITY for no way. */
static bool read_time(const node *cell, sheet *csv, double *time, mission_draft *draft) {
    if (node_get(cell, "time")) cell = node_get(cell, "time"); /* Valhalla's verbose reply */
    if (!is_digit(cell->text[0])) {
        *time = INFINITY;
        if (node_is_null(cell) || is_one_of(cell, "null|inf|.inf|infinity|∞")) return true;
        *time = NAN;
        if (csv && (!cell->text[0] || is_one_of(cell, "-|–|—|x|NA|N/A|#N/A|NaN"))) return true;
    }
    if (csv && !sheet_number(csv, &cell, draft->pool, draft->error)) return false;
    if (!parse_number(slice_of(cell->text), time)) return clock_duration(cell, "a time in the table", NAN, time, draft);
    return (*time >= 0 && *time <= SORTIE_MAX_NUMBER) ||
           FAIL_AT(draft->error, cell->where,
                   "a time in the table is %.60s, but must be from 0 to 1e9; if it means no way, write null there",
                   cell->text);
}

/* Whether each row begins at the diagonal, and so is one shorter than the last. */
static bool begins_at_diagonal(const time_cells *cells) {
    for (int i = 0; i < cells->count; i++)
        if (cells->rows[i]->count != cells->labels + cells->count - i || !is_zero_cell(cells->rows[i], cells->labels))
            return false;
    return true;
}

/* Whether each row ends at the diagonal, or just before. */
static bool ends_at_diagonal(const time_cells *cells) {
    for (int i = 0; i < cells->count; i++)
        if (cells->rows[i]->count != cells->rows[0]->count + i) return false;
    return cells->rows[0]->count <= 1;
}

static bool read_times(const time_cells *cells, double *times, mission_draft *draft) {
    bool is_shifted = begins_at_diagonal(cells), may_be_short = cells->csv || is_shifted || ends_at_diagonal(cells);
    for (int from = 0; from < cells->count; from++) {
        const node *row = cells->rows[from];
        int length = row->count - cells->labels;
        if (!draft_spend(draft, (int64_t)VALUE_WORK * cells->count)) return false;
        if (length > cells->count || (length < cells->count && !may_be_short))
            return FAIL_AT(draft->error, row->where,
                           "this row has %d times, but must have %d, one for each row; make the table square", length,
                           cells->count);
        for (int to = 0; to < cells->count; to++, times++) {
            int column = (cells->columns ? cells->columns[to] : to) - (is_shifted ? from : 0);
            *times = NAN;
            if (column >= 0 && column < length &&
                !read_time(row->items[cells->labels + column], cells->csv, times, draft))
                return false;
        }
    }
    return true;
}

/* What lies on one side of the diagonal. */
enum { HAS_BLANK = 1, HAS_NO_WAY = 2, HAS_ZERO = 4, HAS_TIME = 8 };

static int count_in_half(const double *times, size_t count, bool is_lower) {
    int found = 0;
    for (size_t row = 0; row < count; row++)
        for (size_t column = is_lower ? 0 : row + 1; column < (is_lower ? row : count); column++) {
            double time = times[row * count + column];
            found |= isnan(time) ? HAS_BLANK : isinf(time) ? HAS_NO_WAY : time == 0 ? HAS_ZERO : HAS_TIME;
        }
    return found;
}

/* Whether a blank half stands for the mirror of the other. Warns of any half that may have been meant otherwise. */
static bool is_triangle(const time_cells *cells, const double *times, const sortie_read_options *options) {
    int lower = count_in_half(times, cells->count, true), upper = count_in_half(times, cells->count, false);
    if ((lower & HAS_TIME) == (upper & HAS_TIME)) return false;
    int bare = lower & HAS_TIME ? upper : lower;
    if (bare == HAS_BLANK && !cells->blank_is_no_way) {
        warn_at(options, cells->where,
                "only half of the table is filled, so each time is taken for both directions; write null for no way");
        return true;
    }
    if (cells->count < 3) return false;
    if (bare == HAS_ZERO)
        warn_at(options, cells->where, "half of the table is 0, so those ways take no time; fill in that half");
    else if (!(bare & HAS_ZERO))
        warn_at(options, cells->where,
                "only half of the table is filled, so every way is one-way; fill the other half");
    return false;
}

static void fill_blanks(double *times, size_t count, bool mirrors) {
    for (size_t row = 0; row < count; row++)
        for (size_t column = 0; column < count; column++) {
            double *time = &times[row * count + column];
            if (isnan(*time) && mirrors) *time = times[column * count + row];
            if (isnan(*time)) *time = INFINITY;
        }
}

/* Where rows have no names, only the zeros can show that they are in another order than the columns. */
static void warn_of_disorder(const time_cells *cells, const double *times, const sortie_read_options *options) {
    for (int from = 0; from < cells->count; from++, times += cells->count)
        for (int to = 0; times[from] > 0 && isfinite(times[from]) && to < cells->count; to++)
            if (times[to] == 0) {
                warn_at(options, cells->rows[from]->where,
                        "row %d has its 0 in column %d; rows and columns must be in one order", from + 1, to + 1);
                return;
            }
}

static bool find_cells(const node *times, time_cells *cells, mission_draft *draft) {
    if (times->kind == NODE_LIST) return time_cells_in_tree(times, cells, draft->error);
    const char *path;
    slice text;
    if (!node_path(times, "times", draft->pool, &path, draft->error) ||
        !draft_load(draft, path, true, times->where, &text))
        return false;
    slice trimmed = slice_trim(text);
    if (!has_ending(path, DOCUMENT_ENDINGS) && !(trimmed.length && trimmed.at[0] == '{'))
        return time_cells_in_sheet(text, path, draft->timer, draft->pool, cells, draft->error);
    const node *root;
    return document_parse(text, (place){path, 1, 1}, draft->timer, draft->pool, &root, draft->error) &&
           time_cells_in_tree(root, cells, draft->error);
}

bool time_table_read(const node *times, const node *names, mission_draft *draft) {
    time_cells cells;
    if (!find_cells(times, &cells, draft) || (names && !time_cells_name(&cells, names, draft->error))) return false;
    size_t count = cells.count;
    if (count < 1 || count > SORTIE_MAX_POINTS)
        return FAIL_AT(draft->error, cells.where, "a table has 1 to %d rows, not %d", SORTIE_MAX_POINTS, cells.count);
    double *numbers = TAKE(draft->pool, double, count *count);
    if (!numbers) return FAIL_MEMORY(draft->error);
    if (!read_times(&cells, numbers, draft)) return false;
    if (!cells.columns) warn_of_disorder(&cells, numbers, draft->options);
    fill_blanks(numbers, count, is_triangle(&cells, numbers, draft->options));
    draft->has_prizes_at_spare_places = true;
    return time_table_install((table_rows){cells.count, numbers}, cells.names, cells.where, draft);
}
