/* The cells of a table of times, found in its source but not yet read as numbers. */
#pragma once

#include "base/numbers.h"
#include "read/draft/draft.h"
#include "read/text/sheet.h"

/* What a table says that its plain numbers are. All zeros if it does not say. */
typedef struct {
    const char *name;
    double seconds; /* 0 for a distance */
    place where;
} table_unit;

typedef struct {
    place where;
    int count;                /* of places */
    const node *const *rows;  /* a list of cells for each */
    const node *const *names; /* NULL if the source has none */
    int labels, totals;       /* cells before the times in each row, and after them */
    const int *columns;       /* the column of each place; NULL if they are in the order of the rows */
    sheet *csv;               /* or NULL */
    bool may_be_own;          /* it looks as `sortie table` writes it, where a blank is always no way */
    table_unit unit;
} time_cells;

typedef enum { CELL_TIME, CELL_ZERO, CELL_BLANK, CELL_NO_WAY, CELL_WORD } cell_kind;

/* Past either end of the row it is a blank. */
const node *row_cell(const node *row, int index);
cell_kind kind_of_cell(const node *cell);

/* Whether they are all whole numbers. */
bool are_numbers(const node *const *labels, int count);

/* Whether each row begins at the diagonal, and so is one shorter than the last. */
bool begins_at_diagonal(const time_cells *cells);

/* Whether the diagonal stands out: it has no times, or one number throughout. */
bool has_clear_diagonal(const time_cells *cells);

/* Names the places of a source that does not. */
bool time_cells_name(time_cells *cells, const node *names, sortie_error *error);

/* Notes the unit that a title or a heading states, if any. Fails if another was stated before. */
bool note_unit(slice text, place where, table_unit *unit, sortie_error *error);

/* Of a CSV file, with or without labels above the columns and before the rows. */
bool time_cells_in_sheet(slice text, const char *path, time_cells *cells, mission_draft *draft);

/* Of a list of rows, or of a router's reply or a planner's input that holds one. */
bool time_cells_in_tree(const node *root, time_cells *cells, mission_draft *draft);

/* Whether a header has columns for the two ends of a way. */
bool is_header_of_pairs(const node *header);

/* Of `cells` whose rows each hold one way: from, to and time, as the header says. */
bool time_cells_pivot(const node *header, time_cells *cells, mission_draft *draft);

/* `times` are the cells as numbers, row by row, with NAN for a blank. Drops a last row and column of totals, and gives
 * each blank its meaning. */
bool time_cells_settle(time_cells *cells, double *times, mission_draft *draft);
