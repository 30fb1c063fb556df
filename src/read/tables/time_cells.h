/* The cells of a table of times, found in its source but not yet read as numbers. */
#pragma once

#include "base/memory.h"
#include "read/text/sheet.h"

typedef struct {
    place where;
    int count;                /* of places */
    const node *const *rows;  /* a list of cells for each */
    const node *const *names; /* NULL if the source has none */
    int labels;               /* cells before the times, in each row */
    const int *columns;       /* the column of each place; NULL if they are in the order of the rows */
    sheet *csv;               /* or NULL */
    bool blank_is_no_way;     /* even in an empty half, as `sortie table` writes it */
} time_cells;

/* Of a CSV file, with or without names above the columns and before the rows. */
bool time_cells_in_sheet(slice text, const char *path, read_timer *timer, arena *pool, time_cells *cells,
                         sortie_error *error);

/* Of a list of rows, or of a road router's reply that holds one. */
bool time_cells_in_tree(const node *root, time_cells *cells, sortie_error *error);

/* Names the places of a source that does not. */
bool time_cells_name(time_cells *cells, const node *names, sortie_error *error);

/* Whether a row has a cell at that index, and it is the number 0. */
bool is_zero_cell(const node *row, int index);
