/* CSV as spreadsheets save it: any usual separator, a title above the header, empty rows, decimal commas. */
#pragma once

#include "read/text/node.h"
#include "read/text/timer.h"

typedef bool sheet_header_test(const node *row);

typedef struct {
    const node *header;
    const node *const *rows; /* those after the header that are not empty; each a list of text, trimmed */
    int count;
    char separator;
    const int
        *number_columns; /* for the caller to set, unless they are all but the first; negative ones do not count */
    int number_column_count;
    bool knows_marks;
    const node *first_with[2]; /* the first number that clearly has a decimal point, and a decimal comma */
} sheet;

#define SHEET_SEPARATORS ",;\t|"

/* Finds the first separator under which a row passes for the header. `wanted` describes that row, for the error. */
bool sheet_read(slice text, const char *file, const char *separators, sheet_header_test *is_header, const char *wanted,
                read_timer *timer, arena *pool, sheet *table, sortie_error *error);

/* The cell as a mission file would have it, with a plain minus and a decimal point. Fails where it could be either of
 * two numbers. */
bool sheet_number(sheet *table, const node **cell, arena *pool, sortie_error *error);
