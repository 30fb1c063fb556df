/* Sources that lie together share a search, since their fronts soon move as one (Yanagisawa, 2010). It settles blocks
 * in order of their earliest time, and a block again whenever a neighbour lowers its times. */
#include "travel/sweep/table.h"

#include "base/arena.h"
#include "base/parallel.h"
#include "travel/sweep/block.h"
#include "travel/wide.h"

#include <math.h>
#include <string.h>

enum { CELLS_WORTH_A_THREAD = 20000 };

static const ticks NARROW_CAP = INT32_MAX;
static const double SECONDS_A_CELL = 9e-8; /* for each search, on smooth ground */
static const double TOO_ROUGH = 0.15;      /* there a search takes twice as long */

typedef struct {
    const step_network *ways;
    const table_query *query;
    const uint64_t *order; /* of the rows, in the low 32 bits */
    int workers;
    bool avx2;
} table_job;

static int blocks_along(int cells) {
    return (cells + BLOCK_SIDE - 1) / BLOCK_SIDE;
}

static int64_t bytes_a_worker(const sortie_map *map) {
    return (int64_t)blocks_along(map->width) * blocks_along(map->height) * (int64_t)sizeof(block_times);
}

bool sweep_covers(const sortie_map *map) {
    return bytes_a_worker(map) + (map->ways.decimal_costs ? map->costs.count * (int64_t)sizeof(double) : 0) <=
           TRAVEL_MEMORY;
}

/* The share of floor that differs from the cell to its right or below, in a sample of rows. */
static double roughness(const sortie_map *map) {
    enum { ROWS_APART = 7 };
    int floor = 1, changes = 0;
    for (int y = 0; y < map->height; y += ROWS_APART) {
        const uint8_t *row = map->costs.at + map_cell(map, 0, y), *below = row + map->stride;
        for (int x = 0; x < map->width; x++) {
            floor += row[x] != 0;
            changes += (row[x] != 0) & ((row[x] != row[x + 1]) | (row[x] != below[x]));
        }
    }
    return (double)changes / floor;
}

bool sweep_is_too_rough(const sortie_map *map) {
    return roughness(map) > TOO_ROUGH;
}

static int count_batches(int rows) {
    return (rows + SWEEP_LANES - 1) / SWEEP_LANES;
}

static int count_workers(const sortie_map *map, int rows, int threads) {
    int64_t cells = map->costs.count, batches = count_batches(rows);
    return parallel_workers(threads, batches, TRAVEL_MEMORY / bytes_a_worker(map),
                            cells * batches / CELLS_WORTH_A_THREAD);
}

/* Whether narrow times would not last for one walk at the highest cost, or for the length and breadth of the map. */
static bool starts_wide(const step_network *ways) {
    const sortie_map *map = ways->mission->map;
    return 2 * ways->half[1] * MAX(UINT8_MAX, map->width + map->height) > NARROW_CAP;
}

double sweep_seconds(const step_network *ways, int rows, double cells, int threads) {
    const sortie_map *map = ways->mission->map;
    double rounds = ceil((double)count_batches(rows) / count_workers(map, rows, threads));
    return SECONDS_A_CELL * cells * (rounds * (starts_wide(ways) ? 2 : 1) * (1 + roughness(map) / TOO_ROUGH) + 0.5);
}

static ticks time_to(const sweep *self, int cell, int lane) {
    int x = map_x(self->ways->out.map, cell), y = map_y(self->ways->out.map, cell);
    if (!self->blocks[sweep_block_at(self, x, y)].is_ready) return self->cap;
    const cell_times *times = sweep_times_at(self, x, y);
    return self->is_wide ? times->wide[lane] : times->narrow[lane];
}

static bool is_reached_by(const sweep *self, int cell, int lanes, ticks time) {
    for (int lane = 0; lane < lanes; lane++)
        if (time_to(self, cell, lane) > time) return false;
    return true;
}

static bool may_have_overflowed(const sweep *self, const table_job *job) {
    const step_network *ways = self->ways;
    ticks longest_step = 2 * ways->half[1] * UINT8_MAX;
    if (self->cap > job->query->limit) return false;
    for (int i = 0; i < ways->out.jumps.count; i++)
        longest_step = MAX(longest_step, step_network_jump(ways, &ways->out.jumps.at[i]));
    for (int block = 0; block < self->across * self->down; block++)
        if (self->blocks[block].is_ready && CALL_KERNEL(job->avx2, block_nears_cap, self, block, longest_step))
            return true;
    return false;
}

/* Returns how many of the query's cells, from the first, are reached from every source; -1 if it is stopped. */
static int search(sweep *self, const table_job *job, const uint64_t *rows, int lanes, meter *account) {
    const table_query *query = job->query;
    const sortie_map *map = self->ways->out.map;
    int reached = 0;
    self->cap = MIN(query->limit + 1, self->is_wide ? NEVER : NARROW_CAP);
    self->queue.count = 0;
    memset(self->blocks, 0, (size_t)self->across * self->down * sizeof *self->blocks);
    for (int lane = 0; lane < lanes; lane++) {
        int cell = query->cells[(uint32_t)rows[lane]];
        CALL_KERNEL(job->avx2, block_add_source, self, map_x(map, cell), map_y(map, cell), lane);
    }
    while (reached < query->count && !self->failed) {
        ticks final = self->queue.count ? self->queue.at[0].key : self->cap - 1; /* no time up to this can fall */
        while (reached < query->count && is_reached_by(self, query->cells[reached], lanes, final)) reached++;
        if (!self->queue.count) break;
        int block = heap_pop(&self->queue).item;
        if (self->blocks[block].changed_rows &&
            !meter_spend(account, CALL_KERNEL(job->avx2, block_settle, self, block)))
            return -1;
    }
    return !self->failed || meter_out_of_memory(account) ? reached : -1;
}

static bool fill_rows(sweep *self, const table_job *job, const uint64_t *rows, int count, meter *account) {
    const table_query *query = job->query;
    while (count > 0) {
        int lanes = MIN(count, sweep_lanes(self)), reached = search(self, job, rows, lanes, account);
        if (reached < 0 || !meter_spend(account, 4 * (int64_t)lanes * query->count)) return false;
        if (reached < query->count && !self->is_wide && may_have_overflowed(self, job)) {
            self->is_wide = true;
            continue;
        }
        for (int i = 0; i < query->count; i++)
            for (int lane = 0; lane < lanes; lane++) {
                ticks time = time_to(self, query->cells[i], lane);
                table_row(query, (int)(uint32_t)rows[lane])[i] = time < self->cap ? time : NEVER;
            }
        rows += lanes;
        count -= lanes;
    }
    return true;
}

static void fill_share(void *context, int worker, meter *account) {
    const table_job *job = context;
    const sortie_map *map = job->ways->mission->map;
    arena pool = {0};
    sweep self = {job->ways, starts_wide(job->ways), .across = blocks_along(map->width),
                  .down = blocks_along(map->height)};
    self.blocks = TAKE(&pool, block_state, (size_t)self.across * self.down);
    self.times = TAKE(&pool, block_times, (size_t)self.across * self.down);
    self.lengths = TAKE(&pool, row_lengths, BLOCK_SIDE);
    bool going = !pool.failed || meter_out_of_memory(account);
    table_pace pace = {0};
    for (int first = worker * SWEEP_LANES; going && first < job->query->rows; first += job->workers * SWEEP_LANES)
        going = table_is_on_pace(job->query, &pace, first, account) &&
                fill_rows(&self, job, job->order + first, MIN(SWEEP_LANES, job->query->rows - first), account);
    VEC_FREE(self.queue);
    arena_free(&pool);
}

bool sweep_table(const step_network *ways, const table_query *query, int threads, bool avx2, meter *account) {
    const sortie_map *map = ways->mission->map;
    uint64_t *order = NEW(uint64_t, query->rows + 1);
    if (!order) return meter_out_of_memory(account);
    wide_cluster(query->cells, query->rows, map->stride, order);
    table_job job = {ways, query, order, count_workers(map, query->rows, threads), avx2};
    bool finished = parallel_run(job.workers, fill_share, &job, account);
    memory_free(order);
    return finished;
}
