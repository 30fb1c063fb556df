#include "travel/comb/table.h"

#include "base/arena.h"
#include "base/parallel.h"
#include "travel/comb/comb.h"
#include "travel/metric.h"
#include "travel/wide.h"

#include <math.h>

enum { STEP_GRAPH_WORK = 2, CELLS_WORTH_A_THREAD = 50000 };

static const double SECONDS_A_CELL = 2e-8; /* for each search */
static const double FEWEST_WALLS = 0.03;   /* of the cells; with fewer, the graph of corners is quicker */
static const double LEAST_BARE = 0.78;     /* of the walls' sides */

typedef struct {
    const step_graph *steps;
    const table_query *query;
    const uint64_t *order; /* of the rows, in the low 32 bits */
    int workers;
    bool avx2;
    atomic_bool gave_up;
} table_job;

static int64_t bytes_a_worker(const sortie_map *map) {
    return (int64_t)map->costs.count * COMB_LANES * (int64_t)sizeof(uint32_t);
}

bool comb_suits(const sortie_map *map) {
    enum { ROWS_APART = 7 };
    if (bytes_a_worker(map) > TRAVEL_MEMORY) return false;
    int cells = 0, walls = 0, bare_sides = 0; /* to the right and below, in a sample of rows */
    for (int y = 0; y < map->height; y += ROWS_APART, cells += map->width) {
        const uint8_t *row = map->costs.at + map_cell(map, 0, y), *below = row + map->stride;
        for (int x = 0; x < map->width; x++) {
            walls += !row[x];
            bare_sides += !row[x] * (row[x + 1] + below[x]);
        }
    }
    return walls > FEWEST_WALLS * cells && bare_sides >= LEAST_BARE * 2 * walls;
}

static int count_batches(int rows) {
    return (rows + COMB_LANES - 1) / COMB_LANES;
}

static int count_workers(const sortie_map *map, int rows, int threads) {
    int64_t cells = map->costs.count, batches = count_batches(rows);
    return parallel_workers(threads, batches, TRAVEL_MEMORY / bytes_a_worker(map),
                            cells * batches / CELLS_WORTH_A_THREAD);
}

double comb_seconds(const sortie_map *map, int rows, double cells, int threads) {
    return SECONDS_A_CELL * cells * (ceil((double)count_batches(rows) / count_workers(map, rows, threads)) + 1);
}

static uint32_t time_to(const comb *self, int cell, int lane) {
    int x = map_x(self->steps->map, cell), y = map_y(self->steps->map, cell);
    comb_box box = self->window;
    return x < box.left || x > box.right || y < box.top || y > box.bottom ? self->cap : self->times[cell][lane];
}

/* Whether some way ends a step short of the cap, so that a cell which seems out of reach may only be far. */
static bool nears_cap(const comb *self) {
    uint32_t is_near = false;
    for (int y = self->window.top; y <= self->window.bottom; y++)
        for (int x = self->window.left; x <= self->window.right; x++)
            for (int lane = 0; lane < COMB_LANES; lane++)
                is_near |= self->cap - 1 - self->times[map_cell(self->steps->map, x, y)][lane] < OCTILE_DIAGONAL;
    return is_near;
}

static bool fill_rows(comb *self, const table_job *job, const uint64_t *rows, int count, meter *account) {
    const table_query *query = job->query;
    int sources[COMB_LANES];
    for (int lane = 0; lane < count; lane++) sources[lane] = query->cells[(uint32_t)rows[lane]];
    if (!CALL_KERNEL(job->avx2, comb_search, self, sources, count, account)) return false;
    bool has_gaps = false;
    for (int lane = 0; lane < count; lane++)
        for (int row = (int)(uint32_t)rows[lane], i = row + 1; i < query->count; i++) {
            uint32_t time = time_to(self, query->cells[i], lane);
            table_row(query, row)[i] = time < self->cap ? time : NEVER;
            has_gaps |= time == self->cap;
        }
    return meter_spend(account, 4 * (int64_t)count * query->count) &&
           !(has_gaps && self->cap <= query->limit && nears_cap(self));
}

static void fill_share(void *context, int worker, meter *account) {
    table_job *job = context;
    metric open = metric_of(job->steps->moves);
    uint32_t cap = (uint32_t)MIN(job->query->limit + 1, INT32_MAX);
    arena pool = {0};
    comb self = {job->steps, cap, (int)MIN(cap / open.straight, (uint32_t)job->steps->map->costs.count)};
    for (int walks = 0; walks < COUNT_OF(self.lengths); walks++)
        for (int heading = 0; heading < HEADINGS; heading++)
            self.lengths[walks][heading] =
                walks >> heading & 1 ? (uint32_t)metric_span(open, heading_dx(heading), heading_dy(heading)) : cap;
    self.times = arena_take(&pool, job->steps->map->costs.count, sizeof *self.times);
    bool going = !pool.failed || meter_out_of_memory(account);
    for (int first = worker * COMB_LANES; going && first < job->query->rows; first += job->workers * COMB_LANES)
        going = fill_rows(&self, job, job->order + first, MIN(COMB_LANES, job->query->rows - first), account);
    if (!going) job->gave_up = true;
    VEC_FREE(self.queue);
    arena_free(&pool);
}

bool comb_table(const sortie_mission *mission, const table_query *query, int threads, bool avx2, meter *account) {
    step_graph steps = {0};
    uint64_t *order = NEW(uint64_t, query->rows + 1);
    table_job job = {&steps, query, order, count_workers(mission->map, query->rows, threads), avx2};
    bool finished = (order && step_graph_build(&steps, mission)) || meter_out_of_memory(account);
    finished = finished && meter_spend(account, STEP_GRAPH_WORK * (int64_t)mission->map->costs.count);
    if (finished) {
        wide_cluster(query->cells, query->rows, mission->map->stride, order);
        finished = parallel_run(job.workers, fill_share, &job, account);
    }
    step_graph_free(&steps);
    memory_free(order);
    return finished && !job.gave_up;
}
