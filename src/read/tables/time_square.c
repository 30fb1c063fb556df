/* What the numbers of a table show as a whole: totals, a cut or a wrong order, and what its blanks stand for. */
#include "read/tables/time_cells.h"

#include <math.h>
#include <string.h>

/* A last row that stops before the diagonal, where the others reach it, has lost its end. */
static bool check_whole(const time_cells *cells, sortie_error *error) {
    const node *last = cells->rows[cells->count - 1];
    int column = cells->labels + (cells->columns ? cells->columns[cells->count - 1] : cells->count - 1);
    for (int i = 0; i < cells->count - 1; i++)
        if (cells->rows[i]->count <= cells->labels + (cells->columns ? cells->columns[i] : i)) return true;
    return cells->count < 2 || last->count > column || begins_at_diagonal(cells) ||
           kind_of_cell(row_cell(cells->rows[0], cells->labels)) != CELL_ZERO ||
           FAIL_AT(error, last->where, "the last row ends before its 0 on the diagonal; is the file cut off?");
}

/* Whether the last row and column are the sums of the others, as far as rounding allows. */
static bool ends_in_totals(const double *times, size_t count) {
    size_t last = count - 1;
    if (count < 4) return false;
    for (size_t i = 0; i < last; i++) {
        double across = 0, down = 0;
        for (size_t j = 0; j < last; j++) {
            across += isfinite(times[i * count + j]) ? times[i * count + j] : 0;
            down += isfinite(times[j * count + i]) ? times[j * count + i] : 0;
        }
        if (!(fabs(across - times[i * count + last]) <= across / 50 &&
              fabs(down - times[last * count + i]) <= down / 50))
            return false;
    }
    return true;
}

static void drop_totals(time_cells *cells, double *times) {
    size_t count = cells->count, last = count - 1;
    if (!cells->csv || kind_of_cell(row_cell(cells->rows[last], cells->labels + (int)last)) == CELL_ZERO ||
        (!cells->names && has_clear_diagonal(cells)) || !ends_in_totals(times, count))
        return;
    for (size_t row = 1; row < last; row++) memmove(times + row * last, times + row * count, last * sizeof *times);
    cells->count--;
}

static bool refuse_order(const time_cells *cells, int row, int column, sortie_error *error) {
    return FAIL_AT(error, cells->rows[row]->where,
                   "row %d has a time on the diagonal, and none in column %d; put rows and columns in one order",
                   row + 1, column + 1);
}

/* A time on the diagonal is passed over, unless the row's own 0, or the one gap that each row has, lies elsewhere. */
static bool check_order(const time_cells *cells, const double *times, sortie_error *error) {
    int count = cells->count, rows_with_one_gap = 0, gap_row = -1, gap_column = -1, timed_rows = 0;
    bool is_timed = false;
    for (int from = 0; from < count; from++, times += count) {
        int gaps = 0;
        is_timed = times[from] > 0 && isfinite(times[from]);
        timed_rows += is_timed;
        for (int to = 0; to < count; to++) {
            gaps += !isfinite(times[to]);
            if (is_timed && times[to] == 0) return refuse_order(cells, from, to, error);
            if (is_timed && !isfinite(times[to]) && gap_row < 0) gap_row = from, gap_column = to;
        }
        rows_with_one_gap += gaps == 1;
    }
    if (gap_row >= 0) return rows_with_one_gap < count || refuse_order(cells, gap_row, gap_column, error);
    bool is_only_last_timed = is_timed && timed_rows == 1;
    return !cells->csv || count <= 2 || !is_only_last_timed ||
           FAIL_AT(error, cells->rows[count - 1]->where,
                   "only this row has a time on the diagonal; write 0 there, or remove it if it is no place");
}

/* What lies on one side of the diagonal. */
enum { HAS_BLANK = 1, HAS_NO_WAY = 2, HAS_ZERO = 4, HAS_TIME = 8 };

/* If just one side of the diagonal has no times, returns what it has instead, and sets `is_lower` to say which side
 * that is; else 0. `order` gives the column of each place, or is NULL for the order of the rows. */
static int find_bare_half(const double *times, int count, const int *order, bool *is_lower) {
    int found[2] = {0};
    for (int row = 0; row < count && !(found[0] & found[1] & HAS_TIME); row++)
        for (int column = 0; column < count; column++) {
            double time = *times++;
            if (row == column) continue;
            found[order ? order[column] < order[row] : column < row] |= isnan(time)   ? HAS_BLANK
                                                                        : isinf(time) ? HAS_NO_WAY
                                                                        : time == 0   ? HAS_ZERO
                                                                                      : HAS_TIME;
        }
    *is_lower = found[0] & HAS_TIME;
    return (found[0] ^ found[1]) & HAS_TIME ? found[*is_lower] : 0;
}

/* A half of blanks or zeros is the mirror of the other. Any other blank is no way. */
static bool fill_blanks(const time_cells *cells, double *times, mission_draft *draft) {
    size_t count = cells->count;
    bool is_lower;
    const int *order = find_bare_half(times, cells->count, NULL, &is_lower) ? NULL : cells->columns;
    int bare = find_bare_half(times, cells->count, order, &is_lower);
    bool is_doubtful = bare == HAS_BLANK && cells->may_be_own;
    if (is_doubtful && count > 2)
        return FAIL_AT(draft->error, cells->where,
                       "half of the table is blank, which under `from` may mean one-way times; write inf for no way, "
                       "or empty the corner if each time holds in both directions");
    if (bare & HAS_NO_WAY && !(bare & HAS_ZERO) && count > 2)
        warn_at(draft->options, cells->where, "only half of the table has times, so every way is one-way");
    bool mirrors = bare && !(bare & HAS_NO_WAY) && !is_doubtful && (count > 2 || bare == HAS_BLANK);
    for (size_t row = 0; row < count; row++)
        for (size_t column = 0; column < count; column++) {
            double *time = &times[row * count + column];
            if (mirrors && (order ? order[column] < order[row] : column < row) == is_lower)
                *time = times[column * count + row];
            if (isnan(*time)) *time = row == column ? 0 : INFINITY;
        }
    return true;
}

bool time_cells_settle(time_cells *cells, double *times, mission_draft *draft) {
    drop_totals(cells, times);
    return check_whole(cells, draft->error) && check_order(cells, times, draft->error) &&
           fill_blanks(cells, times, draft);
}
