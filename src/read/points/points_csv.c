#include "read/points/points_csv.h"

#include "read/draft/clock.h"
#include "read/points/point.h"
#include "read/points/stops.h"
#include "read/text/sheet.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* The column of x takes the place of FIELD_AT. */
enum { COLUMN_X = FIELD_AT, COLUMN_Y = FIELD_COUNT, COLUMN_COUNT };

static const char *const TITLES[COLUMN_COUNT] = {"name",   "x",    "yaw",   "value", "service", "required",
                                                 "window", "open", "close", "key",   "y"};

static const struct {
    const char *title;
    int column;
} SYNONYMS[] = {
    {"id", FIELD_NAME},   {"label", FIELD_NAME},           {"score", FIELD_VALUE},          {"reward", FIELD_VALUE},
    {"theta", FIELD_YAW}, {"service_time", FIELD_SERVICE}, {"service time", FIELD_SERVICE}, {"stay", FIELD_SERVICE}};

/* A unit, and then its other spellings. */
static const char *const UNITS[] = {"m meter meters metre metres", "cells cell",
                                    "rad radian radians",          "deg degree degrees °",
                                    "s sec secs second seconds",   "min mins minute minutes",
                                    "h hr hrs hour hours"};

typedef struct {
    sheet table;
    sortie_kind kind;
    int index[COLUMN_COUNT];   /* -1 if there is no such column */
    int numeric[COLUMN_COUNT]; /* the same, but -1 for a column of text */
    slice unit[COLUMN_COUNT];
    bool is_of_stops; /* it is a waypoint file, whose first column has the kind of each stop */
} layout;

static slice shortest_spelling(slice unit) {
    for (int i = 0; i < COUNT_OF(UNITS); i++) {
        slice rest = slice_of(UNITS[i]), first = take_word(&rest);
        for (slice word = first; word.length; word = take_word(&rest))
            if (word.length == unit.length && !strncasecmp(word.at, unit.at, unit.length)) return first;
    }
    return unit;
}

/* Splits "x (m)" or "service [min]". A title may follow a comment sign. */
static slice title_of(const node *cell, slice *unit) {
    const char *text = cell->text + (cell->text[0] == '#');
    size_t length = strcspn(text, "([");
    *unit = text[length] ? slice_trim((slice){text + length + 1, strcspn(text + length + 1, ")]")}) : slice_of("");
    *unit = shortest_spelling(*unit);
    return slice_trim((slice){text, length});
}

static int column_of(slice title, bool by_synonym) {
    for (int column = 0; column < COLUMN_COUNT; column++)
        if (slice_is(title, TITLES[column])) return column;
    for (int i = 0; by_synonym && i < COUNT_OF(SYNONYMS); i++)
        if (slice_is(title, SYNONYMS[i].title)) return SYNONYMS[i].column;
    return -1;
}

/* Without x and y, the names are symbols on the grid. */
static bool is_header(const node *row) {
    bool has[COLUMN_COUNT] = {0};
    slice unit;
    for (int i = 0; i < row->count; i++) {
        int column = column_of(title_of(row->items[i], &unit), true);
        if (column >= 0) has[column] = true;
    }
    return has[COLUMN_X] || has[COLUMN_Y] ? has[COLUMN_X] && has[COLUMN_Y] : has[FIELD_NAME] && has[FIELD_VALUE];
}

static bool check_unit(const node *cell, int column, slice unit, sortie_error *error) {
    bool is_length = column == COLUMN_X || column == COLUMN_Y;
    if (!unit.length || (!is_length && column != FIELD_YAW)) return true;
    if (is_length ? slice_is(unit, "m") || slice_is(unit, "cells") : slice_is(unit, "rad") || slice_is(unit, "deg"))
        return true;
    return FAIL_AT(error, cell->where, "column '%.60s' is in %.*s; convert it to %s", cell->text, QUOTED(unit),
                   is_length ? "the map's own units, m or cells" : "rad or deg");
}

/* "valeu" can only be a slip, but "valve" is a word of its own. */
static bool has_same_letters(const char *typed, const char *title) {
    return !typed[strspn(typed, title)] && !title[strspn(title, typed)];
}

static bool lists_stops(const node *header) {
    bool has_record = false;
    for (int i = 0; i < header->count; i++) has_record |= is_stop_record(slice_of(header->items[i]->text));
    return has_record && node_is(header->items[0], "kind");
}

static bool note_unused(const layout *columns, const node *cell, mission_draft *draft) {
    if (columns->is_of_stops && (node_is(cell, "kind") || is_stop_record(slice_of(cell->text)))) return true;
    for (int column = 0; column < COLUMN_COUNT; column++)
        if (columns->index[column] < 0 && is_near_miss(cell->text, TITLES[column]) &&
            has_same_letters(cell->text, TITLES[column]))
            return FAIL_AT(draft->error, cell->where, "there is no column '%.60s'; did you mean '%s'?", cell->text,
                           TITLES[column]);
    if (cell->text[0])
        warn_at(
            draft->options, cell->where,
            "column '%.60s' is not used; those that are: name, x, y, yaw, value, service, required, open, close, key",
            cell->text);
    return true;
}

static bool is_text(int column) {
    return column == FIELD_NAME || column == FIELD_KEY;
}

/* A synonym counts only where the proper title is absent. */
static bool find_columns(layout *columns, mission_draft *draft) {
    const node *header = columns->table.header;
    columns->is_of_stops = lists_stops(header);
    for (int column = 0; column < COLUMN_COUNT; column++) columns->index[column] = -1;
    for (int by_synonym = 0; by_synonym <= 1; by_synonym++)
        for (int i = 0; i < header->count; i++) {
            const node *cell = header->items[i];
            slice unit, title = title_of(cell, &unit);
            int column = column_of(title, by_synonym);
            if (by_synonym ? column_of(title, false) >= 0 : column < 0) continue;
            if (column >= 0 && columns->index[column] < 0) {
                columns->index[column] = i;
                columns->unit[column] = unit;
                if (!check_unit(cell, column, unit, draft->error)) return false;
            } else if (!by_synonym) {
                return FAIL_AT(draft->error, cell->where, "there are two columns called %s; keep one", TITLES[column]);
            } else if (!note_unused(columns, cell, draft)) {
                return false;
            }
        }
    for (int column = point_field_count(columns->kind); column < FIELD_COUNT; column++) {
        if (columns->index[column] < 0) continue;
        warn_at(draft->options, header->where, "column '%s' is not used, as only a prize has that", TITLES[column]);
        columns->index[column] = -1;
    }
    for (int column = 0; column < COLUMN_COUNT; column++)
        columns->numeric[column] = is_text(column) ? -1 : columns->index[column];
    columns->table.number_columns = columns->numeric;
    columns->table.number_column_count = COLUMN_COUNT;
    return true;
}

/* A bare number takes the unit of its column. */
static bool add_unit(slice unit, const node **cell, mission_draft *draft) {
    double number;
    if (!*cell || !unit.length || !parse_number(slice_of((*cell)->text), &number)) return true;
    const char *with_unit = arena_format(draft->pool, "%s %.*s", (*cell)->text, QUOTED(unit));
    return (with_unit && (*cell = node_new_text(draft->pool, slice_of(with_unit), (*cell)->where))) ||
           FAIL_MEMORY(draft->error);
}

static bool take_cells(layout *columns, const node *row, const node **cells, mission_draft *draft) {
    for (int column = 0; column < COLUMN_COUNT; column++) {
        int i = columns->index[column];
        cells[column] = i >= 0 && i < row->count && row->items[i]->text[0] ? row->items[i] : NULL;
        if (cells[column] && !is_text(column) && !is_time_of_day(cells[column]) &&
            !sheet_number(&columns->table, &cells[column], draft->pool, draft->error))
            return false;
    }
    double number;
    if (cells[FIELD_YAW] && slice_is(columns->unit[FIELD_YAW], "deg") &&
        !(node_number(cells[FIELD_YAW], "yaw", "°", &number, draft->error) &&
          point_number(number / 180 * M_PI, row->where, draft, &cells[FIELD_YAW])))
        return false;
    return add_unit(columns->unit[FIELD_SERVICE], &cells[FIELD_SERVICE], draft) &&
           add_unit(columns->unit[FIELD_OPEN], &cells[FIELD_OPEN], draft) &&
           add_unit(columns->unit[FIELD_CLOSE], &cells[FIELD_CLOSE], draft);
}

static bool read_row(layout *columns, const node *row, mission_draft *draft, draft_points *points) {
    const node *cells[COLUMN_COUNT];
    if (row->count > columns->table.header->count)
        return FAIL_AT(draft->error, row->where,
                       "the row has %d cells, but the header has %d; put quotes round text with '%c' in it, and use a "
                       "decimal point",
                       row->count, columns->table.header->count, columns->table.separator);
    if (!take_cells(columns, row, cells, draft)) return false;
    if (cells[FIELD_NAME] && node_is(cells[FIELD_NAME], "total"))
        warn_at(draft->options, row->where, "the row '%s' is read as a point; if it holds sums, remove it",
                cells[FIELD_NAME]->text);
    bool is_stop_on_table = columns->is_of_stops && !cells[COLUMN_X] && !cells[COLUMN_Y];
    if (columns->index[COLUMN_X] >= 0 && !is_stop_on_table) {
        if (!cells[COLUMN_X] || !cells[COLUMN_Y])
            return FAIL_AT(draft->error, row->where, "the row has no %s; fill it in, or remove the row",
                           cells[COLUMN_X] ? "y" : "x");
        if (row == columns->table.rows[0] && !strpbrk(cells[COLUMN_X]->text, "0123456789") &&
            !strpbrk(cells[COLUMN_Y]->text, "0123456789"))
            return FAIL_AT(
                draft->error, row->where,
                "x is '%.60s', not a number; if this row gives units, move them into the header, as in x (m)",
                cells[COLUMN_X]->text);
        if (!point_position(cells[COLUMN_X], cells[COLUMN_Y], draft, &cells[FIELD_AT])) return false;
    }
    if (!point_list_add(cells, row->where, columns->kind, points, draft)) return false;
    if (columns->is_of_stops) stops_mark_last(points, row->items[0], cells[FIELD_NAME]);
    return true;
}

bool points_csv_read(slice text, const char *file, sortie_kind kind, mission_draft *draft, draft_points *points) {
    layout columns = {.kind = kind};
    if (!sheet_read(text, file, is_header, "such as name,x,y,value", draft->timer, draft->pool, &columns.table,
                    draft->error) ||
        !find_columns(&columns, draft))
        return false;
    for (int i = 0; i < columns.table.count; i++)
        if (!read_row(&columns, columns.table.rows[i], draft, points)) return false;
    if (!columns.table.count)
        warn_at(draft->options, columns.table.header->where, "there are no points under the header");
    return true;
}
