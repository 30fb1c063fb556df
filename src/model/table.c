#include "model/table.h"

#include "base/error.h"

#include <math.h>

/* It goes in bands of rows, so that the columns being read stay in the cache. */
bool times_are_symmetric(int count, const double *times) {
    enum { BAND = 32 };
    for (int top = 0; top < count; top += BAND)
        for (int b = 0; b < MIN(top + BAND, count); b++)
            for (int a = MAX(top, b); a < MIN(top + BAND, count); a++) {
                double there = times[(size_t)a * count + b], back = times[(size_t)b * count + a];
                if (there != back && !(isfinite(there) && fabs(there - back) <= 1e-12 * there)) return false;
            }
    return true;
}

static int kept_in_row(const time_table *table, int row) {
    return table->is_directed ? table->count : row + 1;
}

static const double FINEST_SCALE = 1e18;

/* Checks a row. It raises `longest` to its finite times, and the scale to the least power of ten that makes them whole.
 */
static bool survey_row(time_table *table, int from, const double *times, double *longest, sortie_error *error) {
    double scale = table->scale;
    for (int to = 0, end = kept_in_row(table, from); to < end; to++) {
        double time = times[to];
        if (time == INFINITY) continue;
        if (!(time >= 0 && time <= SORTIE_MAX_NUMBER))
            return FAIL(error, "the time in row %d, column %d is %g; it must be from 0 to 1e9", from + 1, to + 1, time);
        *longest = MAX(*longest, time);
        if (from == to || time == (double)(int64_t)time) continue;
        while (scale < FINEST_SCALE && time * scale < 0x1p53 &&
               fabs(time * scale - (double)(int64_t)(time * scale + 0.5)) > 1e-15 * time * scale)
            scale *= 10;
    }
    table->scale = scale;
    return true;
}

/* Turns the entries from doubles into units, which are made coarse enough to leave room to add them up. */
static void convert(time_table *table, double longest) {
    double most = fmin(1e15, 0x1p57 / table->count) / fmax(longest, 1e-3);
    while (table->scale > 1 && table->scale > most) table->scale /= 10;
    double scale = table->scale * (1 + 1e-15), time;
    table->longest = (ticks)(longest * scale);
    ticks *entry = table->times.at;
    for (int a = 0; a < table->count; a++)
        for (int b = 0, end = kept_in_row(table, a); b < end; b++, entry++) {
            memcpy(&time, entry, sizeof time);
            *entry = a == b ? 0 : isinf(time) ? NEVER : (ticks)(time * scale);
        }
}

/* The scale depends on every time. So the entries first hold doubles, which spares a second table. */
bool time_table_fill(time_table *table, int count, bool is_directed, sortie_row_callback *fill_row, void *context,
                     sortie_error *error) {
    _Static_assert(sizeof(double) == sizeof(ticks), "an entry can hold a double");
    time_table made = {count, is_directed, .scale = 1};
    size_t kept = is_directed ? (size_t)count * count : (size_t)count * (count + 1) / 2;
    double *row = NEW(double, count), longest = 0;
    bool is_filled = (row && VEC_RESERVE(made.times, kept) && made.times.at) || FAIL_MEMORY(error);
    for (int from = 0; is_filled && from < count; from++) {
        int length = kept_in_row(&made, from);
        is_filled =
            (fill_row(from, row, length, context) || FAIL(error, "row %d of the table was not given", from + 1)) &&
            survey_row(&made, from, row, &longest, error);
        memcpy(made.times.at + made.times.count, row, length * sizeof *row);
        made.times.count += length;
    }
    if (is_filled) {
        convert(&made, longest);
        SWAP(time_table, *table, made);
    }
    VEC_FREE(made.times);
    memory_free(row);
    return is_filled;
}
