/* Where the times and the labels are in a CSV file. Words are labels. Numbers are labels only if the rows and the
 * columns have the same ones, or if the diagonal shows that the times begin after them. */
#include "read/tables/time_text.h"

#include <string.h>

#define HEADER "of the places' names, such as from,depot,A,B"
#define TOTALS "total|totals|sum|grand total|all|average|mean|min|max"
#define REMARKS "remark|remarks|note|notes|comment|comments|description|address"

enum { MOST_LABELS = 4 }; /* columns of them */

static bool is_word(const node *row, int index) {
    return kind_of_cell(row_cell(row, index)) == CELL_WORD;
}

static bool has_word(const node *row, int first) {
    for (int i = first; i < row->count; i++)
        if (is_word(row, i)) return true;
    return false;
}

static bool row_has(const node *row, const node *name) {
    for (int i = 0; i < row->count; i++)
        if (node_is(row->items[i], name->text)) return true;
    return false;
}

/* Any row that is not split at the wrong separator. */
static bool may_be_first_row(const node *row) {
    if (row->count > 1 && node_is_any(row->items[0], "|from|name")) return true;
    for (int i = 0; i < row->count; i++)
        if (strpbrk(row->items[i]->text, ";\t|")) return false;
    return row->count > 1 || !is_word(row, 0);
}

static int width_of(const time_cells *cells) {
    int width = 0;
    for (int i = 0; i < cells->count; i++) width = MAX(width, cells->rows[i]->count);
    return width;
}

static const node *take_row(time_cells *cells) {
    cells->count--;
    return *cells->rows++;
}

/* Whether it is a square with a clear diagonal, once so many more rows and columns are taken for labels. */
static bool fits(const time_cells *cells, int rows, int columns) {
    time_cells rest = {.count = cells->count - rows, cells->rows + rows, .labels = cells->labels + columns};
    return rest.count > 0 && width_of(&rest) <= rest.labels + rest.count + cells->totals && has_clear_diagonal(&rest);
}

/* Whether the labels count up from 0 or 1, perhaps after letters, as R's V1, V2 and so on do. */
static bool counts_up(const node *const *labels, int count) {
    for (int i = 0, first = 0, number; i < count; i++) {
        if (!parse_int(slice_of(labels[i]->text + strcspn(labels[i]->text, "0123456789")), &number)) return false;
        if (!i) first = number;
        if (first > 1 || number != first + i) return false;
    }
    return true;
}

/* NULL if memory runs out. */
static const node **column_of(const time_cells *cells, int column, arena *pool) {
    const node **labels = TAKE(pool, const node *, cells->count);
    for (int i = 0; labels && i < cells->count; i++) labels[i] = row_cell(cells->rows[i], column);
    return labels;
}

/* How many rows, from `first` on, have a heading in that column. */
static int count_matches(const time_cells *cells, int first, int column, const node *header) {
    int matches = 0;
    for (int i = first; i < cells->count; i++) {
        const node *label = row_cell(cells->rows[i], column);
        matches += label->text[0] && row_has(header, label);
    }
    return matches;
}

/* Whether a first row with no word in it names the columns. In a table that is the same both ways it equals the first
 * column as well, but there its corner is like the rest of the diagonal. */
static bool has_numbered_header(const time_cells *cells) {
    const node *row = cells->rows[0], *corner = row->items[0];
    if (cells->count < 2) return false;
    if (cells->labels || count_matches(cells, 1, 0, row) < cells->count - 1)
        return !fits(cells, 0, 0) && !fits(cells, 0, 1) && (fits(cells, 1, 0) || fits(cells, 1, 1));
    if (row->count == cells->count - 1 && (!fits(cells, 0, 0) || node_is(cells->rows[1]->items[0], corner->text)))
        return true;
    if (kind_of_cell(corner) == CELL_ZERO || kind_of_cell(corner) == CELL_TIME) return false;
    return !node_is(row_cell(cells->rows[1], 1), corner->text) || counts_up(row->items + 1, row->count - 1);
}

/* Whether the first row and column rise as ids do, though they would pass for times as well. Under a corner of 0 they
 * must also be unlike times, in that each makes a triangle that cannot be. */
static bool may_be_ids(const time_cells *cells) {
    const node *row = cells->rows[0];
    if (cells->labels || cells->count < 4) return false;
    for (int i = 1, last = -1, id; i < cells->count; i++, last = id) {
        double between;
        if (!parse_int(slice_of(row_cell(row, i)->text), &id) || id <= last ||
            !node_is(cells->rows[i]->items[0], row->items[i]->text))
            return false;
        if (i > 1 && row->items[0]->text[0] &&
            parse_number(slice_of(row_cell(cells->rows[i], i - 1)->text), &between) && between >= (id - last) / 2.0 &&
            between <= (double)id + last)
            return false;
    }
    return true;
}

static bool note_units(const node *row, int count, time_cells *cells, sortie_error *error) {
    for (int i = 0; i < MIN(count, row->count); i++)
        if (!note_unit(slice_of(row->items[i]->text), row->where, &cells->unit, error)) return false;
    return true;
}

/* A title with separators in it is narrower than the table, and does not begin a triangle. */
static bool take_titles(time_cells *cells, sortie_error *error) {
    for (int width = width_of(cells); cells->count > 2;) {
        const node *row = cells->rows[0];
        bool is_first_of_triangle =
            row->count <= MOST_LABELS + 1 && kind_of_cell(row_cell(row, row->count - 1)) == CELL_ZERO;
        if (row->count >= width - !is_word(cells->rows[1], cells->rows[1]->count - 1) || !has_word(row, 0) ||
            is_first_of_triangle || is_header_of_pairs(row) || row_has(row, cells->rows[1]->items[0]))
            break;
        if (!note_units(take_row(cells), row->count, cells, error)) return false;
    }
    return true;
}

static void find_worded_labels(time_cells *cells) {
    const node *last = cells->rows[cells->count - 1], *before = cells->rows[cells->count - 1 - (cells->count > 2)];
    for (int i = 0; i < MOST_LABELS; i++)
        if (is_word(last, i) && is_word(before, i)) cells->labels = i + 1;
    if (!cells->labels && is_word(cells->rows[0], 0) && !has_word(cells->rows[0], 1) && fits(cells, 0, 1))
        cells->labels = 1;
}

/* Under a header: more headings, the columns' numbers, or what pandas calls the rows' labels. */
static bool continues_header(const time_cells *cells, const node *header) {
    const node *row = cells->rows[0];
    if (cells->count < 2 || (row->items[0]->text[0] && row_has(header, row->items[0]) && !is_word(row, row->count - 1)))
        return false;
    if (row->count <= cells->labels) return cells->count > header->count - cells->labels;
    return (is_word(row, row->count - 1) && is_word(row, row->count - 2 + (row->count < cells->labels + 2))) ||
           (!fits(cells, 0, 0) && fits(cells, 1, 0) && header->count < cells->labels + cells->count &&
            counts_up(row->items + cells->labels, row->count - cells->labels));
}

/* How well a row would name the columns. */
static int rate_header(const time_cells *cells, const node *row) {
    int matches = 0;
    for (int column = 0; column < MAX(cells->labels, 1); column++) matches += count_matches(cells, 0, column, row);
    return matches + row->count + has_word(row, cells->labels);
}

/* Takes the rows above the times, and sets `header` to the one that names the columns, or NULL. */
static bool take_header(time_cells *cells, const node **header, sortie_error *error) {
    enum { MOST_HEADERS = 4 };
    const node *const *rows = cells->rows;
    *header = NULL;
    if (!has_word(rows[0], cells->labels) && !has_numbered_header(cells)) return true;
    *header = take_row(cells);
    while (cells->count && cells->rows - rows < MOST_HEADERS && continues_header(cells, rows[0])) take_row(cells);
    for (const node *const *row = rows + 1; row < cells->rows; row++)
        if (rate_header(cells, *row) > rate_header(cells, *header)) *header = *row;
    for (; rows < cells->rows; rows++) {
        const node *row = *rows;
        /* The same word over every column may be their unit. */
        bool is_even = node_is(row_cell(row, cells->labels), row->items[row->count - 1]->text);
        int count = is_even || row->count < cells->count ? row->count : MAX(cells->labels, 1);
        if (row != *header && !note_units(row, count, cells, error)) return false;
    }
    return cells->count || FAIL_AT(error, (*header)->where, "no rows follow the header; add one for each place");
}

/* Totals and notes such as "Source: ...". Totals in both a row and a column look like a place, and stay for now. */
static void drop_footers(time_cells *cells) {
    for (; cells->count > 2; cells->count--) {
        const node *row = cells->rows[cells->count - 1], *label = row->items[0];
        bool is_note = is_word(row, 0) && strchr(label->text, ':') && row->count < cells->rows[1]->count;
        if (!(is_note || node_is_any(label, TOTALS)) || row_has(cells->rows[0], label) ||
            row_has(cells->rows[1], label) || (!is_note && kind_of_cell(row->items[row->count - 1]) == CELL_ZERO))
            return;
    }
}

/* Whether the last column has totals or remarks, and is no place. */
static bool has_extra_column(const time_cells *cells, const node *header) {
    const node *heading = header->items[header->count - 1];
    if (!node_is_any(heading, TOTALS "|" REMARKS) || header->count <= cells->count + (cells->labels > 0)) return false;
    for (int i = 0; i < cells->count; i++)
        if (row_has(cells->rows[i], heading)) return false;
    return true;
}

/* A unit in brackets after each name. */
static void note_unit_of_names(time_cells *cells) {
    const char *first = strrchr(cells->names[0]->text, '('), *last = strrchr(cells->names[cells->count - 1]->text, '(');
    if (cells->count > 1 && first && last && !strcmp(first, last) && !cells->unit.name)
        note_unit(slice_of(first), cells->names[0]->where, &cells->unit, NULL);
}

/* Whether the first column that is not yet a label is one, though it has numbers. */
static bool has_numbered_rows(const time_cells *cells, const node *header, arena *pool) {
    if (MAX(width_of(cells), header ? header->count : 0) <= cells->labels + cells->count + cells->totals) return false;
    if (header && 2 * count_matches(cells, 0, cells->labels, header) > cells->count) return true;
    const node **labels = column_of(cells, cells->labels, pool);
    if (!labels || !fits(cells, 0, 1)) return false;
    if (!header) return are_numbers(labels, cells->count);
    return counts_up(labels, cells->count) ||
           node_is_any(row_cell(header, cells->labels), "|id|index|no|nr|number|#|from");
}

/* The same spelling, or else the same but for case; -1 if there is neither. */
static int find_heading(const node *name, const node *const *headings, const bool *is_taken, int count) {
    int similar = -1;
    for (int i = 0; i < count; i++) {
        if (is_taken[i]) continue;
        if (!strcmp(headings[i]->text, name->text)) return i;
        if (similar < 0 && node_is(headings[i], name->text)) similar = i;
    }
    return similar;
}

static bool refuse_stray(const node *row, const node *column, sortie_error *error) {
    if (row && column)
        return FAIL_AT(error, row->where,
                       "the row '%.60s' has no column, and the column '%.60s' no row; spell them alike", row->text,
                       column->text);
    const node *stray = row ? row : column;
    return FAIL_AT(error, stray->where, "the %s '%.60s' has no %s; add one, or remove it, to make the table square",
                   row ? "row" : "column", stray->text, row ? "column" : "row");
}

/* Gives each row, by its name, its column among the `count` headings. */
static bool match_columns(time_cells *cells, const node *const *headings, int count, arena *pool, sortie_error *error) {
    int *columns = TAKE(pool, int, cells->count);
    bool *is_taken = TAKE_ZEROS(pool, bool, count);
    if (!columns || !is_taken) return FAIL_MEMORY(error);
    const node *stray_row = NULL, *stray_column = NULL;
    for (int i = 0; i < cells->count; i++) {
        columns[i] = find_heading(cells->names[i], headings, is_taken, count);
        if (columns[i] >= 0) is_taken[columns[i]] = true;
        else if (!stray_row) stray_row = cells->names[i]->where.file ? cells->names[i] : cells->rows[i];
    }
    for (int i = 0; i < count && !stray_column; i++)
        if (!is_taken[i]) stray_column = headings[i];
    if (!stray_row && !stray_column) return (cells->columns = columns) != NULL;
    /* Where one side is only numbered, the other names the places, and the diagonal vouches for their order. */
    bool are_rows_numbered = are_numbers(cells->names, cells->count);
    if (count != cells->count || !fits(cells, 0, 0) ||
        !(are_rows_numbered || are_numbers(headings, count) || counts_up(headings, count)))
        return refuse_stray(stray_row, stray_column, error);
    if (are_rows_numbered && (are_numbers(headings, count) || !counts_up(headings, count))) cells->names = headings;
    return true;
}

/* The column of labels that the header repeats most, or else the first with words. */
static int find_names(const time_cells *cells, const node *header) {
    int best = 0, most = -1;
    for (int column = 0; cells->labels > 1 && column < cells->labels; column++) {
        int rating = (header ? 2 * count_matches(cells, 0, column, header) : 0) + is_word(cells->rows[0], column);
        if (rating > most) best = column, most = rating;
    }
    return best;
}

static bool name_columns(time_cells *cells, const node *header, mission_draft *draft) {
    int count = header->count - cells->totals, corner = MIN(cells->labels, count);
    if (!cells->labels) {
        cells->names = header->items;
        return count == cells->count ||
               FAIL_AT(draft->error, header->where,
                       "the header names %d places, but there are %d rows; make the table square", count, cells->count);
    }
    /* R leaves out the corner. */
    bool begins_with_name = false;
    for (int i = 0; i < cells->count; i++) begins_with_name |= node_is(cells->names[i], header->items[0]->text);
    if (count < cells->labels + cells->count &&
        (begins_with_name || (count == cells->count && fits(cells, 0, 0) && width_of(cells) > count)))
        corner = MAX(count - cells->count, 0);
    cells->may_be_own = !strcmp(header->items[0]->text, "from");
    return note_units(header, corner, cells, draft->error) &&
           match_columns(cells, header->items + corner, count - corner, draft->pool, draft->error);
}

static bool check_headless(const time_cells *cells, sortie_error *error) {
    if (width_of(cells) <= cells->labels)
        return FAIL_AT(error, cells->where, "there are no times; give each place a row, with its name first");
    if (may_be_ids(cells))
        return FAIL_AT(error, cells->where,
                       "the first row and column may be ids or times; write `id` in the corner, or else add a header");
    return has_clear_diagonal(cells) ||
           FAIL_AT(error, cells->where,
                   "a table without a header needs 0 on its diagonal; put the rows in the order of the columns, or "
                   "begin with a row " HEADER);
}

static bool lists_pairs(const time_cells *cells) {
    return cells->count > 1 && is_header_of_pairs(cells->rows[0]) && !count_matches(cells, 1, 0, cells->rows[0]) &&
           !(cells->count == cells->rows[0]->count + 1 && fits(cells, 1, 0) && !has_word(cells->rows[1], 0));
}

/* Whether the rows have just the header's names, in its order, which then may be anything, even "null" or "Total". */
static bool is_plain_table(const time_cells *cells) {
    const node *header = cells->rows[0];
    if (header->count != cells->count || !is_word(header, 0) || cells->count < 2) return false;
    for (int i = 1; i < cells->count; i++)
        if (strcmp(cells->rows[i]->items[0]->text, header->items[i]->text) != 0) return false;
    return true;
}

static bool find_labels(time_cells *cells, const node **header, mission_draft *draft) {
    if (is_plain_table(cells)) {
        *header = take_row(cells);
        cells->labels = 1;
        return true;
    }
    find_worded_labels(cells);
    if (!take_header(cells, header, draft->error)) return false;
    cells->totals = *header && has_extra_column(cells, *header);
    while (cells->labels < MOST_LABELS && has_numbered_rows(cells, *header, draft->pool)) cells->labels++;
    return true;
}

static bool lay_out(time_cells *cells, mission_draft *draft) {
    const node *header;
    if (!take_titles(cells, draft->error)) return false;
    drop_footers(cells);
    cells->where = cells->rows[0]->where;
    if (lists_pairs(cells)) return time_cells_pivot(take_row(cells), cells, draft);
    if (MAX(cells->count, width_of(cells)) > SORTIE_MAX_POINTS + MOST_LABELS)
        return FAIL_AT(draft->error, cells->where, "the table is past the limit of %d places", SORTIE_MAX_POINTS);
    if (!draft_spend(draft, (int64_t)NAME_WORK * cells->count * cells->count)) return false;
    if (!find_labels(cells, &header, draft)) return false;
    if (cells->labels) cells->names = column_of(cells, find_names(cells, header), draft->pool);
    if (draft->pool->failed) return FAIL_MEMORY(draft->error);
    if (!(header ? name_columns(cells, header, draft) : check_headless(cells, draft->error))) return false;
    if (cells->names) note_unit_of_names(cells);
    return true;
}

/* The first row shows the separator, unless it is the one cell at the tip of a triangle. */
static bool read_sheet(slice text, const char *path, time_cells *cells, mission_draft *draft) {
    char usual[2] = "";
    sheet *csv = cells->csv;
    if (!time_text_tidy(&text, path, &cells->unit, usual, draft) ||
        !sheet_read(text, path, SHEET_SEPARATORS, may_be_first_row, HEADER, draft->timer, draft->pool, csv,
                    draft->error))
        return false;
    return csv->header->count > 1 || csv->separator == *usual ||
           sheet_read(text, path, usual, may_be_first_row, HEADER, draft->timer, draft->pool, csv, draft->error);
}

bool time_cells_in_sheet(slice text, const char *path, time_cells *cells, mission_draft *draft) {
    sheet *csv = TAKE(draft->pool, sheet, 1);
    if (!csv) return FAIL_MEMORY(draft->error);
    *cells = (time_cells){.csv = csv};
    if (!read_sheet(text, path, cells, draft)) return false;
    const node **rows = TAKE(draft->pool, const node *, cells->count = csv->count + 1);
    if (!(cells->rows = rows)) return FAIL_MEMORY(draft->error);
    for (int i = 0; i < cells->count; i++) rows[i] = i ? csv->rows[i - 1] : csv->header;
    return lay_out(cells, draft);
}
