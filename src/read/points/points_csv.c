#include "read/points/points_csv.h"

#include "read/draft/clock.h"
#include "read/points/fields.h"
#include "read/points/stops.h"
#include "read/text/sheet.h"

#include <math.h>
#include <string.h>

typedef struct {
    sheet table;
    point_list *list;
    point_title *titles;      /* of each column */
    int index[FIELD_COUNT];   /* -1 if there is no such column */
    int numeric[FIELD_COUNT]; /* the same, but -1 for a column of text */
    bool is_of_stops;         /* it is a waypoint file, whose first column has the kind of each stop */
} layout;

static bool has_field(const node *row, point_field first, point_field last) {
    for (int i = 0; i < row->count; i++) {
        point_field field = title_read_for(SORTIE_CHARGER, row->items[i], NULL).field;
        if (field >= first && field <= last) return true;
    }
    return false;
}

static bool heads_positions(const node *row) {
    return has_field(row, FIELD_X, FIELD_X) && has_field(row, FIELD_Y, FIELD_Y);
}

/* Without x and y, the names are symbols on the grid or places of the table. */
static bool heads_names(const node *row) {
    return !has_field(row, FIELD_X, FIELD_Y) &&
           (has_field(row, FIELD_NAME, FIELD_NAME) || has_field(row, FIELD_LABEL, FIELD_PLACE) ||
            has_field(row, FIELD_GLOBE, FIELD_GLOBE));
}

static bool heads_rules(const node *row) {
    return heads_names(row) && has_field(row, FIELD_VALUE, FIELD_SLOTS);
}

/* The surest kind of header is sought first, so that a title above it does not pass for one. */
static bool read_sheet(slice text, const char *file, mission_draft *draft, sheet *table) {
    static sheet_header_test *const TESTS[] = {heads_positions, heads_rules, heads_names};
    sortie_error fault;
    for (int i = 0; i < COUNT_OF(TESTS); i++) {
        if (sheet_read(text, file, SHEET_SEPARATORS, TESTS[i], "such as name,x,y,value", draft->timer, draft->pool,
                       table, &fault))
            return true;
        if (table->header || fault.code != SORTIE_BAD_INPUT) break;
    }
    if (draft->error) *draft->error = fault;
    return false;
}

/* NULL if it is empty, or there is no such column. */
static const node *cell_at(const node *row, int column) {
    return column >= 0 && column < row->count && row->items[column]->text[0] ? row->items[column] : NULL;
}

static bool lists_stops(const node *header) {
    bool has_record = false;
    for (int i = 0; i < header->count; i++) has_record |= is_stop_record(slice_of(header->items[i]->text));
    return has_record && node_is(header->items[0], "kind");
}

/* Whether the first column is an index: it has no words for a title, or it counts up. */
static bool numbers_rows(const sheet *table) {
    slice title = slice_of(table->header->items[0]->text);
    if (!take_name_part(&title).length) return true;
    int count = 0, first = 0, number;
    for (int i = 0; i < table->count; i++) {
        if (!parse_int(slice_of(table->rows[i]->items[0]->text), &number)) continue;
        if (!count) first = number;
        if (first < 0 || first > 1 || number != first + count++) return false;
    }
    return count > 0;
}

/* A column is a rule if half of its cells look like one, so that a remark such as "no" does not make it so; or if
 * it has only the marks y, n and x. */
static bool check_unknown(const layout *columns, int column) {
    enum { CELLS_TO_SEE = 100 };
    const node *title = columns->table.header->items[column], *rule = NULL;
    int filled = 0, rules = 0, marks = 0;
    bool is_index = column == 0 && numbers_rows(&columns->table);
    for (int i = 0; i < columns->table.count && filled < CELLS_TO_SEE; i++) {
        const node *cell = cell_at(columns->table.rows[i], column);
        if (!cell || node_is_any(cell, "-|n/a")) continue;
        filled++;
        bool may_bind =
            looks_like_a_rule(columns->list->kind, title, cell) || (!is_index && is_unexplained_number(title, cell));
        if (may_bind && !rules++) rule = cell;
        if (node_is_any(cell, "y|n|x") && !marks++ && !rule) rule = cell;
    }
    return field_check_spelling(columns->list, "column", title) &&
           (!rule || (2 * rules < filled && marks < filled) || field_refuse_rule(columns->list, "column", title, rule));
}

static bool is_text(point_field field) {
    return field == FIELD_NAME || (field >= FIELD_AFTER && field <= FIELD_SKILLS) ||
           (unnumbered(field) >= FIELD_LABEL && field != FIELD_ORIENTATION);
}

static bool find_column(layout *columns, int column) {
    const node *written = columns->table.header->items[column], *sample = NULL;
    for (int i = 0; i < columns->table.count && !sample; i++) sample = cell_at(columns->table.rows[i], column);
    point_title *title = &columns->titles[column];
    *title = title_read_for(columns->list->kind, written, sample);
    point_field field = title->field;
    bool is_record = is_stop_record(slice_of(written->text)) || is_foreign_field(field, columns->list->kind);
    if (!sample && field > FIELD_Y) return true;
    if (field_is_ignored(columns->list, written) || (columns->is_of_stops && is_record)) return true;
    if (field == FIELD_COUNT || field == FIELD_AT || field == FIELD_POSE || field == FIELD_POSITION)
        return check_unknown(columns, column);
    if (columns->index[field] < 0) columns->index[field] = column;
    else if (sample && field != FIELD_PLACE && field != FIELD_GLOBE && field != FIELD_Z)
        return FAIL_AT(
            columns->list->draft->error, written->where,
            "the columns '%.60s' and '%.60s' mean the same; keep one, or list the other under ignore_columns",
            columns->titles[columns->index[field]].written->text, written->text);
    return true;
}

static bool find_columns(layout *columns, mission_draft *draft) {
    const node *header = columns->table.header;
    columns->is_of_stops = lists_stops(header);
    if (!(columns->titles = TAKE(draft->pool, point_title, header->count))) return FAIL_MEMORY(draft->error);
    for (int field = 0; field < FIELD_COUNT; field++) columns->index[field] = -1;
    for (int i = 0; i < header->count; i++)
        if (!draft_spend(draft, (int64_t)VALUE_WORK * (1 + columns->table.count)) || !find_column(columns, i))
            return false;
    columns->index[FIELD_Z] = -1;
    for (int field = 0; field < FIELD_COUNT; field++)
        columns->numeric[field] = is_text(field) ? -1 : columns->index[field];
    columns->table.number_columns = columns->numeric;
    columns->table.number_column_count = FIELD_COUNT;
    return true;
}

/* NAN if the row has no number there. */
static double number_at(layout *columns, const node *row, point_field field) {
    const node *cell = cell_at(row, columns->index[field]);
    double number;
    return cell && sheet_number(&columns->table, &cell, columns->list->draft->pool, NULL) &&
                   parse_number(slice_of(cell->text), &number)
               ? number
               : NAN;
}

/* Whether the first or the last row has the sum of two or more others. */
static bool has_sum(layout *columns, int row, point_field field) {
    static const double ROUNDING = 1e-3;
    const sheet *table = &columns->table;
    if (table->count < 3 || (row > 0 && row < table->count - 1)) return false;
    double sum = 0;
    for (int i = 0; i < table->count; i++) {
        double number = i == row ? 0 : number_at(columns, table->rows[i], field);
        if (!isnan(number)) sum += number;
    }
    return sum != 0 && fabs(number_at(columns, table->rows[row], field) - sum) <= ROUNDING * fabs(sum);
}

static const node *name_at(const layout *columns, const node *row) {
    const node *name = cell_at(row, columns->index[FIELD_NAME]);
    for (int field = FIELD_LABEL; field <= FIELD_PLACE && !name; field++) name = cell_at(row, columns->index[field]);
    return name;
}

/* A row of totals shows two signs: it is labelled so or has no name; and it has the others' sums or no position. A row
 * with only one of them may be a point, so it is refused. */
static bool find_totals(layout *columns, int index, bool *is_totals) {
    static const char WORDS[] =
        "total totals subtotal sum sums summe gesamt gesamtsumme gesamtergebnis insgesamt totaal "
        "totale totaux somme suma soma summa razem Итого 合計 合计 总计 Σ ∑ average overall all";
    const node *row = columns->table.rows[index], *name = name_at(columns, row), *label = name;
    for (int i = 0; i < row->count && !label; i++) label = cell_at(row, i);
    bool is_labelled = title_has_word(label->text, WORDS), has_positions = columns->index[FIELD_X] >= 0;
    *is_totals = false;
    if (columns->is_of_stops || (name && !is_labelled)) return true;
    bool sums_values = has_sum(columns, index, FIELD_VALUE) || has_sum(columns, index, FIELD_SERVICE);
    bool sums_places = has_sum(columns, index, FIELD_X) && has_sum(columns, index, FIELD_Y);
    bool is_nowhere = has_positions ? isnan(number_at(columns, row, FIELD_Y)) : !name;
    bool is_bare = is_labelled && (!strchr(label->text, ' ') || title_is("grand total", slice_of(label->text)));
    *is_totals = is_labelled ? is_nowhere || sums_places || (sums_values && (is_bare || !has_positions))
                             : sums_values && is_nowhere && !cell_at(row, columns->index[FIELD_X]);
    bool others_are_named = columns->table.count > 1 && name_at(columns, columns->table.rows[index ? 0 : 1]);
    bool is_doubtful = is_labelled        ? (is_bare && !strpbrk(label->text, "_-0123456789")) || sums_values
                       : others_are_named ? sums_places || sums_values
                                          : sums_places && sums_values;
    return *is_totals || !is_doubtful ||
           FAIL_AT(columns->list->draft->error, row->where,
                   "the row '%.60s' looks like a row of totals; remove it or, if it is a point, give it another name",
                   label->text);
}

static bool check_row(const layout *columns, const node *row, sortie_error *error) {
    if (row->count > columns->table.header->count)
        return FAIL_AT(error, row->where,
                       "the row has %d cells, but the header has %d; put quotes round text with '%c' in it, and use a "
                       "decimal point",
                       row->count, columns->table.header->count, columns->table.separator);
    const node *x = cell_at(row, columns->index[FIELD_X]), *y = cell_at(row, columns->index[FIELD_Y]);
    if (columns->index[FIELD_X] < 0 || (columns->is_of_stops && !x && !y)) return true;
    if (!x || !y) return FAIL_AT(error, row->where, "the row has no %s; fill it in, or remove the row", x ? "y" : "x");
    return row != columns->table.rows[0] || strpbrk(x->text, "0123456789") || strpbrk(y->text, "0123456789") ||
           FAIL_AT(error, row->where,
                   "x is '%.60s', not a number; if this row gives units, move them into the header, as in x (m)",
                   x->text);
}

static bool read_row(layout *columns, const node *row, mission_draft *draft) {
    point_entry entry = {row->where};
    if (!check_row(columns, row, draft->error)) return false;
    for (int field = 0; field < FIELD_COUNT; field++) {
        const node *cell = cell_at(row, columns->index[field]);
        if (!cell) continue;
        if (!is_text(field) && !is_time_of_day(cell) && !strchr("[{", cell->text[0]) &&
            !sheet_number(&columns->table, &cell, draft->pool, draft->error))
            return false;
        if (!field_put(columns->list, &columns->titles[columns->index[field]], cell, &entry)) return false;
    }
    entry.is_stop = columns->is_of_stops && entry.of[FIELD_KIND];
    entry.stop_name = entry.of[FIELD_NAME];
    return point_list_add(columns->list, &entry);
}

bool points_csv_read(slice text, const char *file, point_list *list) {
    mission_draft *draft = list->draft;
    layout columns = {.list = list};
    if (!read_sheet(text, file, draft, &columns.table) || !find_columns(&columns, draft)) return false;
    for (int i = 0; i < columns.table.count; i++) {
        bool is_totals;
        if (!find_totals(&columns, i, &is_totals) || (!is_totals && !read_row(&columns, columns.table.rows[i], draft)))
            return false;
    }
    if (!columns.table.count)
        warn_at(draft->options, columns.table.header->where, "there are no points under the header");
    return true;
}
