/* Every way to fill a table of travel times. */
#pragma once

#include "travel/travel.h"

typedef struct {
    const char *name;
    guarantee guarantee;
    /* It reads only the query's sizes and limit, and may prepare the map. So does `seconds`, which is rough. */
    bool (*suits)(travel *self, const table_query *query, meter *account);
    double (*seconds)(travel *self, const table_query *query);
    /* False if the meter stops; or, with the meter still going, if it finds that the map does not suit it after all.
     * An estimate leaves its links in the grid, and makes no more than those if the query has no `times`. */
    bool (*fill)(travel *self, const table_query *query, meter *account);
} table_fill;

/* Best first. Of the exact ones, the first that suits is the quickest; each estimate is worse than the one before. */
extern const table_fill TABLE_FILLS[];
extern const int TABLE_FILL_COUNT;
