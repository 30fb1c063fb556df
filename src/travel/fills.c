#include "travel/fills.h"

#include "base/parallel.h"
#include "travel/comb/table.h"
#include "travel/corners/table.h"
#include "travel/estimate/darts.h"
#include "travel/estimate/territories.h"
#include "travel/given.h"
#include "travel/ripple/table.h"
#include "travel/sweep/table.h"
#include "travel/trace.h"
#include "travel/wave.h"

#include <math.h>

enum { MOST_SINGLE_ROUTES = 3, ROWS_WORTH_A_COMB = 4, ROWS_WORTH_A_SWEEP = 16, CELLS_WORTH_A_THREAD = 100000 };
enum { CELLS_A_SAMPLING_WORK = 8 }; /* to see how rough or speckled a map is takes a unit of work for so many cells */

static const double CORNER_SECONDS_A_NODE = 2e-8; /* for each row */
static const double SOURCE_SPREAD = 6;            /* sources that share a search reach so many times the cells of one */

static double no_time(travel *self, const table_query *query) {
    (void)self, (void)query;
    return 0;
}

static bool is_worth_sampling(const grid *on, meter *account) {
    int cells = on->map->costs.count;
    return cells >= CELLS_WORTH_PREPARING && meter_spend(account, cells / CELLS_A_SAMPLING_WORK);
}

static double cells_swept(const grid *on, ticks limit) {
    return fmin(SOURCE_SPREAD * grid_cells_within(on, limit), grid_cells_within(on, NEVER));
}

static bool is_open_grid(const travel *self) {
    return !self->is_given && !self->grid.minds_gates;
}

/* ---- A given table */

static bool suits_given(travel *self, const table_query *query, meter *account) {
    (void)query, (void)account;
    return self->is_given;
}

/* ---- A flood from each row, which suits every grid */

static bool suits_floods(travel *self, const table_query *query, meter *account) {
    (void)query, (void)account;
    return !self->is_given;
}

static bool suits_gates(travel *self, const table_query *query, meter *account) {
    return suits_floods(self, query, account) && self->grid.minds_gates;
}

static int flood_workers(const travel *self, int rows) {
    return parallel_workers(self->threads, rows, grid_floods_that_fit(&self->grid, 0),
                            (int64_t)self->grid.map->costs.count * rows / CELLS_WORTH_A_THREAD);
}

static double floods_seconds(travel *self, const table_query *query) {
    int tables = self->nature.has_parity ? 2 : 1;
    return tables * query->rows * grid_flood_seconds(&self->grid, query->limit) / flood_workers(self, query->rows);
}

/* Fills a row from column `first` on. */
static bool flood_row(flood *search, const table_query *query, int row, int first, meter *account) {
    flood_job job = {&query->cells[row], 1, query->parity, MIN(query->limit + query->parity, NEVER - 1), 0};
    for (int i = first; i < query->count; i++) job.enough += flood_want(search, query->cells[i], true);
    bool finished = flood_run(search, &job, account);
    for (int i = first; i < query->count; i++) {
        ticks time = search->time.at[query->cells[i]];
        table_row(query, row)[i] = time == NEVER ? NEVER : time - query->parity;
        flood_want(search, query->cells[i], false);
    }
    return finished && meter_spend(account, 4 * (int64_t)query->count);
}

typedef struct {
    grid *on;
    const table_query *query;
    int workers;
} floods_job;

static void flood_share(void *context, int worker, meter *account) {
    const floods_job *job = context;
    const table_query *query = job->query;
    flood *search = grid_flood(job->on, worker, account);
    table_pace pace = {0};
    for (int row = worker; search && row < query->rows; row += job->workers)
        if (!table_is_on_pace(query, &pace, row, account) ||
            !flood_row(search, query, row, grid_is_symmetric(job->on) ? row + 1 : 0, account))
            return;
}

static bool fill_by_floods(travel *self, const table_query *query, meter *account) {
    floods_job job = {&self->grid, query, flood_workers(self, query->rows)};
    return grid_provide_floods(job.on, job.workers, account) && parallel_run(job.workers, flood_share, &job, account) &&
           (!grid_is_symmetric(job.on) || table_mirror(query, account));
}

/* ---- Small maps with even steps */

static bool suits_wave(travel *self, const table_query *query, meter *account) {
    (void)query, (void)account;
    return is_open_grid(self) && grid_is_plain(&self->grid) && wave_covers(self->grid.map, self->grid.moves);
}

static bool fill_by_wave(travel *self, const table_query *query, meter *account) {
    enum { ROWS_AT_ONCE = 16, ENTRY_WORK = 100 };
    for (int row = 0; row < query->rows; row += ROWS_AT_ONCE) {
        int end = MIN(row + ROWS_AT_ONCE, query->rows);
        CALL_KERNEL(self->grid.avx2, wave_rows, self->grid.map, query, row, end);
        if (!meter_spend(account, (int64_t)(end - row) * ENTRY_WORK * query->count)) return false;
    }
    return table_mirror(query, account);
}

/* ---- Plain floor among specks of wall */

static bool suits_comb(travel *self, const table_query *query, meter *account) {
    const grid *on = &self->grid;
    return is_open_grid(self) && query->rows >= ROWS_WORTH_A_COMB && grid_is_plain(on) &&
           is_worth_sampling(on, account) && comb_suits(on->map);
}

static double combing_seconds(travel *self, const table_query *query) {
    return comb_seconds(self->grid.map, query->rows, cells_swept(&self->grid, query->limit), self->threads);
}

static bool fill_by_comb(travel *self, const table_query *query, meter *account) {
    return comb_table(self->mission, query, self->threads, self->grid.avx2, account) && table_mirror(query, account);
}

/* ---- Other plain floor */

static bool suits_corners(travel *self, const table_query *query, meter *account) {
    (void)query;
    return is_open_grid(self) && grid_has_graph(&self->grid, account);
}

static double corners_seconds(travel *self, const table_query *query) {
    return CORNER_SECONDS_A_NODE * self->grid.graph->core * query->rows / self->threads;
}

static bool fill_by_corners(travel *self, const table_query *query, meter *account) {
    return corner_table(self->grid.graph, query, self->threads, self->grid.avx2, account) &&
           table_mirror(query, account);
}

/* ---- A few pairs, where a search can head for its goal */

static bool suits_routes(travel *self, const table_query *query, meter *account) {
    int64_t pairs = (int64_t)query->rows * (query->count - 1);
    if (!is_open_grid(self)) return false;
    if (self->grid.has_ways) return pairs < MOST_SINGLE_ROUTES;
    return pairs - (int64_t)query->rows * (query->rows - 1) / 2 <= MOST_SINGLE_ROUTES &&
           grid_has_graph(&self->grid, account);
}

static double routes_seconds(travel *self, const table_query *query) {
    return self->grid.graph ? 0 : floods_seconds(self, query);
}

static bool fill_by_routes(travel *self, const table_query *query, meter *account) {
    bool is_symmetric = grid_is_symmetric(&self->grid);
    for (int row = 0; row < query->rows; row++)
        for (int i = is_symmetric ? row + 1 : 0; i < query->count; i++)
            if (!trace_search(&self->grid, query->cells[row], query->cells[i], 0, query->limit,
                              &table_row(query, row)[i], NULL, account))
                return false;
    return !is_symmetric || table_mirror(query, account);
}

/* ---- Ways, or ground whose cost changes in patches */

static bool suits_sweep(travel *self, const table_query *query, meter *account) {
    const grid *on = &self->grid;
    if (!is_open_grid(self) || !sweep_covers(on->map)) return false;
    if (on->has_ways) return true;
    return on->map->has_terrain && query->rows >= ROWS_WORTH_A_SWEEP && is_worth_sampling(on, account) &&
           !sweep_is_too_rough(on->map);
}

static double sweeping_seconds(travel *self, const table_query *query) {
    return sweep_seconds(&self->grid.ways, query->rows, cells_swept(&self->grid, query->limit), self->threads);
}

static bool fill_by_sweep(travel *self, const table_query *query, meter *account) {
    return grid_build_network(&self->grid, account) &&
           sweep_table(&self->grid.ways, query, self->threads, self->grid.avx2, account);
}

/* ---- Ground whose cost changes from cell to cell */

static bool suits_ripple(travel *self, const table_query *query, meter *account) {
    (void)query, (void)account;
    return is_open_grid(self) && self->grid.map->has_terrain && !self->grid.has_ways && grid_is_symmetric(&self->grid);
}

static double rippling_seconds(travel *self, const table_query *query) {
    return ripple_seconds(self->grid.map, query->rows, grid_cells_within(&self->grid, query->limit), self->threads);
}

static bool fill_by_ripple(travel *self, const table_query *query, meter *account) {
    return ripple_table(self->mission, query, self->threads, self->grid.avx2, account) && table_mirror(query, account);
}

/* ---- Estimates: the shortest paths along a few real ways */

static bool suits_darts(travel *self, const table_query *query, meter *account) {
    (void)query, (void)account;
    return is_open_grid(self) && !self->nature.has_parity;
}

static bool suits_territories(travel *self, const table_query *query, meter *account) {
    return suits_darts(self, query, account) && query->count <= UINT16_MAX &&
           grid_floods_that_fit(&self->grid, 0) > self->grid.is_directed;
}

static bool fill_from_links(const grid *on, const table_query *query, meter *account) {
    return !query->times || links_table(&on->links, query, on->map->stride, on->avx2, account);
}

static double nearest_seconds(travel *self, const table_query *query) {
    return territories_nearest_seconds(&self->grid, query);
}

static bool fill_by_nearest(travel *self, const table_query *query, meter *account) {
    return territories_link_nearest(&self->grid, query, account) && fill_from_links(&self->grid, query, account);
}

static double dividing_seconds(travel *self, const table_query *query) {
    return territories_seconds(&self->grid, query);
}

static bool fill_by_territories(travel *self, const table_query *query, meter *account) {
    return territories_link(&self->grid, query, account) && fill_from_links(&self->grid, query, account);
}

static double darting_seconds(travel *self, const table_query *query) {
    return darts_seconds(&self->grid, query);
}

static bool fill_by_darts(travel *self, const table_query *query, meter *account) {
    return darts_link(&self->grid, query, account) && fill_from_links(&self->grid, query, account);
}

/* A level is forecast to take no time: any prize may be a key, so none may be set aside to save some. */
const table_fill TABLE_FILLS[] = {
    {"given", EXACT_TIMES, suits_given, given_seconds, given_fill},
    {"among gates", EXACT_TIMES, suits_gates, no_time, fill_by_floods},
    {"wave", EXACT_TIMES, suits_wave, no_time, fill_by_wave},
    {"single routes", EXACT_TIMES, suits_routes, routes_seconds, fill_by_routes},
    {"comb", EXACT_TIMES, suits_comb, combing_seconds, fill_by_comb},
    {"corners", EXACT_TIMES, suits_corners, corners_seconds, fill_by_corners},
    {"sweep", EXACT_TIMES, suits_sweep, sweeping_seconds, fill_by_sweep},
    {"ripple", EXACT_TIMES, suits_ripple, rippling_seconds, fill_by_ripple},
    {"floods", EXACT_TIMES, suits_floods, floods_seconds, fill_by_floods},
    {"nearest", EXACT_NEAR_TIMES, suits_territories, nearest_seconds, fill_by_nearest},
    {"territories", ROUGH_TIMES, suits_territories, dividing_seconds, fill_by_territories},
    {"darts", ROUGH_TIMES, suits_darts, darting_seconds, fill_by_darts},
};
const int TABLE_FILL_COUNT = COUNT_OF(TABLE_FILLS);
