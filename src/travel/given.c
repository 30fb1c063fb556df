#include "travel/given.h"

#include "base/adjacency.h"
#include "base/arena.h"
#include "base/heap.h"
#include "base/nearest.h"
#include "base/parallel.h"

enum { EDGE_WORK = 2, PLACE_WORK = 60, WORK_WORTH_A_THREAD = 1000000 };

_Static_assert(SORTIE_MAX_POINTS <= UINT16_MAX, "a place fits in two bytes");

void given_open(travel *self) {
    const sortie_mission *mission = self->mission;
    const time_table *table = &mission->map->table;
    bool passes = mission_passes_through(mission);
    self->scale = (travel_scale){1 / (mission->rules.speed * table->scale), table->scale,
                                 (double)table->longest * (passes ? table->count : 1)};
    self->nature = (travel_nature){.is_directed = table->is_directed || mission_exits_on_touch(mission),
                                   .has_shortcuts = !passes,
                                   .has_demand = !passes && !mission_exits_on_touch(mission)};
}

typedef struct {
    const time_table *table;
    const table_query *query;
    bool *is_sealed; /* by place: no step leaves it */
    int *first;      /* with pass_through, by place: its first entry in `ends` */
    uint16_t *ends;  /* the places to which there is a time */
    int workers;
} table_job;

static bool copy_times(const table_job *job, bool is_directed, meter *account) {
    const table_query *query = job->query;
    for (int row = 0; row < query->rows; row++) {
        ticks *times = table_row(query, row);
        int from = query->cells[row], first = is_directed ? 0 : row + 1;
        ticks limit = job->is_sealed[from] ? -1 : query->limit;
        for (int i = first; i < query->count; i++) {
            ticks time = time_table_at(job->table, from, query->cells[i]);
            times[i] = time <= limit || query->cells[i] == from ? time : NEVER;
        }
        if (!meter_spend(account, 4 * (int64_t)(query->count - first))) return false;
    }
    return is_directed || table_mirror(query, account);
}

static int count_edges(const time_table *table) {
    int finite = 0;
    for (int i = 0; i < table->times.count; i++) finite += table->times.at[i] < NEVER;
    return table->is_directed ? finite : 2 * finite;
}

static bool list_edges(table_job *job, arena *pool, meter *account) {
    const time_table *table = job->table;
    job->first = TAKE(pool, int, table->count + 2);
    job->ends = TAKE(pool, uint16_t, count_edges(table));
    if (pool->failed) return meter_out_of_memory(account);
    for (adjacency lists = adjacency_begin(job->first, table->count); adjacency_next_pass(&lists);)
        for (int from = 0; from < table->count; from++) {
            for (int to = 0; to < table->count && !job->is_sealed[from]; to++)
                if (to != from && time_table_at(table, from, to) < NEVER)
                    job->ends[adjacency_slot(&lists, from)] = (uint16_t)to;
            if (!meter_spend(account, EDGE_WORK * (int64_t)table->count)) return false;
        }
    return true;
}

/* Dijkstra's algorithm. */
static bool search_from(const table_job *job, int source, ticks *times, heap *queue, meter *account) {
    for (int place = 0; place < job->table->count; place++) times[place] = NEVER;
    times[source] = 0;
    if (!heap_push(queue, 0, source)) return meter_out_of_memory(account);
    while (queue->count) {
        heap_entry top = heap_pop(queue);
        if (top.key > times[top.item]) continue;
        int first = job->first[top.item], end = job->first[top.item + 1];
        for (int edge = first; edge < end; edge++) {
            int to = job->ends[edge];
            if (times[to] <= top.key) continue;
            ticks time = top.key + time_table_at(job->table, top.item, to);
            if (time >= times[to] || time > job->query->limit) continue;
            times[to] = time;
            if (!heap_push(queue, time, to)) return meter_out_of_memory(account);
        }
        if (!meter_spend(account, PLACE_WORK + EDGE_WORK * (int64_t)(end - first))) return false;
    }
    return true;
}

static void search_rows(void *context, int worker, meter *account) {
    const table_job *job = context;
    const table_query *query = job->query;
    ticks *times = NEW(ticks, job->table->count);
    heap queue = {0};
    if (!times) meter_out_of_memory(account);
    for (int row = worker; times && row < query->rows; row += job->workers) {
        if (!search_from(job, query->cells[row], times, &queue, account)) break;
        for (int i = 0; i < query->count; i++) table_row(query, row)[i] = times[query->cells[i]];
    }
    VEC_FREE(queue);
    memory_free(times);
}

static bool search_times(table_job *job, int threads, arena *pool, meter *account) {
    if (!list_edges(job, pool, account)) return false;
    int64_t work = (int64_t)job->query->rows * EDGE_WORK * job->first[job->table->count];
    job->workers = (int)CLAMP(work / WORK_WORTH_A_THREAD, 1, threads);
    return parallel_run(job->workers, search_rows, job, account);
}

bool given_fill(travel *self, const table_query *query, meter *account) {
    const sortie_mission *mission = self->mission;
    arena pool = {0};
    table_job job = {&mission->map->table, query, TAKE_ZEROS(&pool, bool, mission->map->table.count)};
    if (pool.failed) return meter_out_of_memory(account);
    for (int i = 0; mission_exits_on_touch(mission) && i < mission->points[SORTIE_GOAL].count; i++)
        job.is_sealed[mission->points[SORTIE_GOAL].at[i].cell] = true;
    bool finished = mission_passes_through(mission) ? search_times(&job, self->threads, &pool, account)
                                                    : copy_times(&job, self->nature.is_directed, account);
    arena_free(&pool);
    return finished;
}

typedef struct {
    leg_source source;
    const time_table *table;
    const int *places;
} table_legs;

static ticks look_up(const leg_source *source, int from, int to) {
    const table_legs *self = (const table_legs *)source;
    return time_table_at(self->table, self->places[from], self->places[to]);
}

/* Each pair is read once, along the table's rows. */
const leg_source *given_on_demand(const travel *self, const table_query *query, arena *pool, meter *account) {
    int count = query->count, directions = 1 + self->nature.is_directed;
    table_legs *legs = TAKE(pool, table_legs, 1);
    int *near = TAKE(pool, int, (size_t)directions *count *NEAR_PLACES);
    ticks *times = TAKE(pool, ticks, (size_t)directions * count * NEAR_PLACES);
    nearest_few *out = TAKE(pool, nearest_few, (size_t)directions * count);
    if (pool->failed && !meter_out_of_memory(account)) return NULL;
    nearest_few *in = out + (size_t)(directions - 1) * count;
    for (size_t i = 0; i < (size_t)directions * count; i++) {
        out[i] = (nearest_few){near + i * NEAR_PLACES, times + i * NEAR_PLACES, 0, NEAR_PLACES};
        for (int k = 0; k < NEAR_PLACES; k++) out[i].items[k] = (int)(i % count);
    }
    const time_table *table = &self->mission->map->table;
    *legs = (table_legs){{look_up, {out->items, in->items}, table->longest}, table, query->cells};
    for (int from = 0; from < count; from++) {
        for (int to = 0; to < (self->nature.is_directed ? count : from); to++) {
            ticks time = to == from ? NEVER : look_up(&legs->source, from, to);
            if (time < NEVER) nearest_offer(&out[from], to, time), nearest_offer(&in[to], from, time);
        }
        if (!meter_spend(account, 3 * (int64_t)directions * count)) return NULL;
    }
    return &legs->source;
}

double given_seconds(travel *self, const table_query *query) {
    const time_table *table = &self->mission->map->table;
    if (!mission_passes_through(self->mission)) return 0;
    double row = 1e-9 * ((double)PLACE_WORK * table->count + (double)EDGE_WORK * count_edges(table));
    return query->rows * row / self->threads;
}

/* Where only other places lead on, all that is known is that it takes two steps or more. */
double given_guess(const travel *self, int from, int to) {
    const time_table *table = &self->mission->map->table;
    ticks time = time_table_at(table, from, to);
    return (double)(time == NEVER && mission_passes_through(self->mission) ? 2 * table->longest : time);
}
