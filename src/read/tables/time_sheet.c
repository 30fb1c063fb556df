/* Where the times and the names are in a CSV file. The shape decides, since places may be named by numbers. */
#include "read/tables/time_cells.h"

#include <string.h>

#define HEADER "of the places' names, such as from,depot,A,B"

bool is_zero_cell(const node *row, int index) {
    const char *text = index < row->count ? row->items[index]->text : "";
    return text[0] == '0' && !text[strspn(text, "0.,")];
}

static bool has_usual_corner(const node *row) {
    const node *corner = row->items[0];
    return row->count > 1 && (!corner->text[0] || node_is(corner, "from") || node_is(corner, "name"));
}

/* Any row that is neither a title nor split at the wrong separator. */
static bool may_be_first_row(const node *row) {
    for (int i = 0; i < row->count; i++)
        if (strpbrk(row->items[i]->text, ";\t|")) return false;
    return row->count > 1 || is_zero_cell(row, 0);
}

/* Whether the first row is one of times like the rest, as a diagonal of zeros shows. */
static bool lacks_header(const sheet *csv, int labels) {
    for (int i = 0; i <= csv->count; i++) {
        const node *row = i ? csv->rows[i - 1] : csv->header;
        if (!is_zero_cell(row, labels + i) || row->count > labels + csv->count + 1) return false;
    }
    return csv->count > 0;
}

static bool take_header_as_row(time_cells *cells, arena *pool) {
    const node **rows = TAKE(pool, const node *, ++cells->count);
    for (int i = 0; rows && i < cells->count; i++) rows[i] = i ? cells->rows[i - 1] : cells->csv->header;
    cells->rows = rows;
    return rows != NULL;
}

static bool name_by_rows(time_cells *cells, arena *pool) {
    const node **names = TAKE(pool, const node *, cells->count);
    for (int i = 0; names && i < cells->count; i++) names[i] = cells->rows[i]->items[0];
    cells->names = names;
    return names != NULL;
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

/* Names the places by their rows, and gives each its column among the `count` headings. */
static bool match_columns(time_cells *cells, const node *const *headings, int count, arena *pool, sortie_error *error) {
    int *columns = TAKE(pool, int, cells->count);
    bool *is_taken = TAKE_ZEROS(pool, bool, count);
    if (!columns || !is_taken || !name_by_rows(cells, pool)) return FAIL_MEMORY(error);
    const node *stray_row = NULL, *stray_column = NULL;
    for (int i = 0; i < cells->count; i++) {
        columns[i] = find_heading(cells->names[i], headings, is_taken, count);
        if (columns[i] >= 0) is_taken[columns[i]] = true;
        else if (!stray_row) stray_row = cells->names[i];
    }
    for (int i = 0; i < count && !stray_column; i++)
        if (!is_taken[i]) stray_column = headings[i];
    cells->columns = columns;
    return (!stray_row && !stray_column) || refuse_stray(stray_row, stray_column, error);
}

static bool is_word(const node *row, int index) {
    const char *text = index < row->count ? row->items[index]->text : "";
    return is_letter(text[0]) || (unsigned char)text[0] >= 0x80;
}

static bool has_two_labels(const sheet *csv) {
    return csv->header->count == csv->count + 2 && is_word(csv->rows[0], 1) && is_word(csv->rows[csv->count - 1], 1);
}

static bool lists_pairs(const sheet *csv) {
    return csv->header->count >= 3 && csv->count > 1 && is_word(csv->rows[0], 1) && is_word(csv->rows[1], 1) &&
           node_is(csv->header->items[0], "from") && node_is(csv->header->items[1], "to");
}

/* Whether the rows begin with names, which are words, and not with times. */
static bool has_named_rows(const sheet *csv) {
    return is_word(csv->rows[0], 0) && is_word(csv->rows[csv->count - 1], 0);
}

/* Whether the header begins with a cell above the rows' names. */
static bool has_corner(const sheet *csv) {
    if (has_usual_corner(csv->header)) return true;
    bool begins_with_time = is_zero_cell(csv->rows[0], 0) && !node_is(csv->header->items[csv->header->count > 1], "0");
    if (!has_named_rows(csv)) return csv->header->count == csv->count + 1 && !begins_with_time;
    for (int i = 0; i < csv->count; i++)
        if (node_is(csv->rows[i]->items[0], csv->header->items[0]->text)) return csv->header->count > csv->count;
    return true;
}

/* A header with no corner may yet be above rows that are named, by numbers too. */
static bool begins_with_first_name(const sheet *csv) {
    const node *row = csv->rows[0];
    return is_zero_cell(row, 1) && !is_zero_cell(row, 0) && node_is(row->items[0], csv->header->items[0]->text);
}

static bool lay_out(sheet *csv, arena *pool, time_cells *cells, sortie_error *error) {
    const node *header = csv->header;
    *cells = (time_cells){header->where, csv->count, csv->rows, .csv = csv};
    if (!csv->count) return FAIL_AT(error, header->where, "no rows follow the header; add one for each place");
    if (lists_pairs(csv))
        return FAIL_AT(error, header->where,
                       "this lists pairs of places; pivot it into one row and one column a place");
    if (csv->count > SORTIE_MAX_POINTS || header->count > SORTIE_MAX_POINTS + 1)
        return FAIL_AT(error, header->where, "the table is past the limit of %d places", SORTIE_MAX_POINTS);
    if (has_two_labels(csv))
        return FAIL_AT(error, header->where,
                       "each row begins with two columns of labels; keep only the one that matches the header");
    if (!has_usual_corner(header) && (lacks_header(csv, 0) || lacks_header(csv, 1))) {
        cells->labels = !lacks_header(csv, 0);
        return (take_header_as_row(cells, pool) && (!cells->labels || name_by_rows(cells, pool))) || FAIL_MEMORY(error);
    }
    int corner = has_corner(csv);
    cells->labels = corner || has_named_rows(csv) || begins_with_first_name(csv);
    cells->names = header->items;
    cells->blank_is_no_way = !strcmp(header->items[0]->text, "from");
    if (cells->labels) return match_columns(cells, header->items + corner, header->count - corner, pool, error);
    return header->count == csv->count ||
           FAIL_AT(error, header->where, "the header names %d places, but there are %d rows; make the table square",
                   header->count, csv->count);
}

bool time_cells_in_sheet(slice text, const char *path, read_timer *timer, arena *pool, time_cells *cells,
                         sortie_error *error) {
    sheet *csv = TAKE(pool, sheet, 1);
    if (!csv) return FAIL_MEMORY(error);
    arena_mark mark = pool->top;
    /* The usual corner finds the header under any title. */
    bool is_usual = sheet_read(text, path, has_usual_corner, HEADER, timer, pool, csv, NULL) &&
                    csv->header->count == csv->count + 1;
    if (!is_usual) arena_rewind(pool, mark);
    return (is_usual || sheet_read(text, path, may_be_first_row, HEADER, timer, pool, csv, error)) &&
           lay_out(csv, pool, cells, error);
}
