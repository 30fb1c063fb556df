#include "travel/ripple/table.h"

#include "base/parallel.h"
#include "travel/ripple/ripple.h"

enum { UNREACHED = INT32_MAX, LATEST = UNREACHED - 4 * UINT8_MAX * OCTILE_DIAGONAL, ARRIVAL_WORK = 20 };
enum { BYTES_A_CELL = 6, CELLS_WORTH_A_THREAD = 100000 };

static const double SECONDS_A_CELL = 3.5e-8; /* for each row */

/* Of the cells up to `reach` steps from one. */
static void clear_around(ripple *self, int cell, int reach) {
    const sortie_map *map = self->map;
    int left = MAX(map_x(map, cell) - reach, 0), width = MIN(map_x(map, cell) + reach + 1, map->width) - left;
    for (int y = MAX(map_y(map, cell) - reach, 0); y <= MIN(map_y(map, cell) + reach, map->height - 1); y++) {
        const uint8_t *restrict costs = map->costs.at + map_cell(map, left, y);
        uint32_t *restrict times = self->times + map_cell(map, left, y);
        for (int x = 0; x < width; x++) times[x] = costs[x] ? UNREACHED : 0;
    }
    for (int i = 0; self->queued && i < RIPPLE_RINGS; i++) self->rings[i].count = 0;
}

static void ripple_free(ripple *self) {
    if (!self) return;
    for (int i = 0; i < RIPPLE_RINGS; i++) VEC_FREE(self->rings[i]);
    VEC_FREE(self->offered_cells);
    VEC_FREE(self->offered_times);
    memory_free(self->times);
    memory_free(self);
}

static ripple *ripple_create(const sortie_map *map, int moves) {
    ripple *self = NEW(ripple, 1);
    if (!self) return NULL;
    *self = (ripple){map, moves, 63 - __builtin_clzll(metric_step(map, moves)), NEW(uint32_t, map->costs.count)};
    if (!self->times) return ripple_free(self), NULL;
    for (unsigned set = 0; set < COUNT_OF(self->packings); set++)
        for (unsigned left = set, byte = 0; left; left &= left - 1, byte++)
            self->packings[set] |= (uint64_t)__builtin_ctz(left) << 8 * byte;
    clear_around(self, map_cell(map, 0, 0), MAX(map->width, map->height));
    return self;
}

static bool fill_row(ripple *self, const table_query *query, int row, bool avx2, meter *account) {
    int source = query->cells[row], reached = row + 1, level = 0;
    if (!VEC_PUSH(self->rings[0], (arrival){source, 0})) return meter_out_of_memory(account);
    self->times[source] = 0;
    self->queued = 1;
    for (; self->queued; level++) {
        ticks next = (ticks)(level + 1) << self->shift; /* every earlier time is final */
        while (reached < query->count && self->times[query->cells[reached]] < next) reached++;
        if (reached == query->count || next > query->limit) break;
        int ring = level & (RIPPLE_RINGS - 1);
        if (next > LATEST || !meter_spend(account, 5 + (int64_t)ARRIVAL_WORK * self->rings[ring].count)) return false;
        if (!CALL_KERNEL(avx2, ripple_spread, self, ring)) return meter_out_of_memory(account);
    }
    for (int i = row + 1; i < query->count; i++) {
        uint32_t time = self->times[query->cells[i]];
        table_row(query, row)[i] = time == UNREACHED || time > query->limit ? NEVER : time;
    }
    clear_around(self, source, level);
    return meter_spend(account, 4 * (int64_t)query->count);
}

typedef struct {
    const sortie_mission *mission;
    const table_query *query;
    int workers;
    bool avx2;
    atomic_bool gave_up;
} table_job;

static void fill_share(void *context, int worker, meter *account) {
    table_job *job = context;
    const table_query *query = job->query;
    ripple *self = ripple_create(job->mission->map, job->mission->rules.moves);
    bool going = self ? meter_spend(account, job->mission->map->costs.count) : meter_out_of_memory(account);
    table_pace pace = {0};
    for (int row = worker; going && row < query->rows; row += job->workers)
        going = table_is_on_pace(query, &pace, row, account) && fill_row(self, query, row, job->avx2, account);
    if (!going) job->gave_up = true;
    ripple_free(self);
}

static int count_workers(const sortie_map *map, int rows, int threads) {
    int64_t cells = map->costs.count;
    return parallel_workers(threads, rows, TRAVEL_MEMORY / (cells * BYTES_A_CELL), cells * rows / CELLS_WORTH_A_THREAD);
}

double ripple_seconds(const sortie_map *map, int rows, double cells, int threads) {
    return SECONDS_A_CELL * cells * rows / count_workers(map, rows, threads);
}

bool ripple_table(const sortie_mission *mission, const table_query *query, int threads, bool avx2, meter *account) {
    table_job job = {mission, query, count_workers(mission->map, query->rows, threads), avx2};
    return parallel_run(job.workers, fill_share, &job, account) && !job.gave_up;
}
