/* A table of travel times in place of a map. */
#pragma once

#include "read/draft/draft.h"

/* The times among `count` places: all of them, row by row; or else a way to compute times that hold both ways. */
typedef struct {
    int count;
    const double *times;
    sortie_row_callback *fill;
    void *context;
} table_rows;

/* Gives the draft the table of the key `times`, a list of rows or a CSV or JSON file. `names` may be NULL. */
bool time_table_read(const node *times, const node *names, mission_draft *draft);

/* Gives the draft a table whose places have these names, or their numbers if `names` is NULL. */
bool time_table_install(table_rows rows, const node *const *names, place where, mission_draft *draft);

/* As time_table_read, for a table that is filled already. */
bool time_table_adopt(const sortie_map *table, const node *names, mission_draft *draft);
