/* A given table of travel times among places. */
#pragma once

#include "base/memory.h"
#include "base/numbers.h"

#include <sortie/sortie.h>

typedef struct {
    int count;
    bool is_directed;
    VEC(ticks) times; /* row by row; only up to the diagonal, unless it is directed */
    double scale;     /* units in a time of 1 */
    ticks longest;    /* of the finite times */
} time_table;

/* But for the last digits. */
bool times_are_symmetric(int count, const double *times);

/* As sortie_map_compute_table. On failure the table is unchanged. */
bool time_table_fill(time_table *table, int count, bool is_directed, sortie_row_callback *fill_row, void *context,
                     sortie_error *error);

/* In units, rounded down; NEVER if there is no way. */
static inline ticks time_table_at(const time_table *table, int from, int to) {
    if (table->is_directed) return table->times.at[(size_t)from * table->count + to];
    return table->times.at[(size_t)MAX(from, to) * (MAX(from, to) + 1) / 2 + MIN(from, to)];
}
