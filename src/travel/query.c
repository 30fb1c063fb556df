#include "travel/query.h"

bool table_mirror(const table_query *query, meter *account) {
    enum { TILE = 32 }; /* so that the columns being read stay in the cache */
    for (int top = 0; top < query->rows; top += TILE) {
        int bottom = MIN(top + TILE, query->rows);
        for (int column = 0; column < bottom; column++) {
            const ticks *times = table_row(query, column);
            for (int row = MAX(top, column + 1); row < bottom; row++) table_row(query, row)[column] = times[row];
        }
        for (int row = top; row < bottom; row++) table_row(query, row)[row] = 0;
        if (!meter_spend(account, 2 * (int64_t)(bottom - top) * bottom)) return false;
    }
    return true;
}

bool table_is_on_pace(const table_query *query, table_pace *pace, int row, meter *account) {
    static const double DOUBT = 1.5; /* rows differ */
    if (query->guarantee == EXACT_TIMES) return true;
    if (pace->turns++ < 2) { /* the first is far the slowest, as it faults memory in */
        pace->began = meter_clock(account);
        pace->first_row = row;
        return true;
    }
    double needed = (meter_clock(account) - pace->began) * (query->rows - row) / (row - pace->first_row);
    return needed <= DOUBT * meter_left(account) || meter_give_up(account);
}
