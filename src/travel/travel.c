#include "travel/travel.h"

#include "travel/kind.h"

#include <assert.h>

void travel_open(travel *self, const sortie_mission *mission, int threads, bool avx2) {
    static const travel_kind *const KINDS[] = {
        [GROUND_OF_CELLS] = &TRAVEL_ON_GRID, [GROUND_OF_TIMES] = &TRAVEL_ON_TABLE};
    self->kind = KINDS[mission->map->kind->id];
    self->mission = mission;
    self->threads = threads;
    self->avx2 = avx2;
    self->kind->open(self);
}

void travel_free(travel *self) {
    grid_free(&self->cells);
    VEC_FREE(self->gates.cells);
    VEC_FREE(self->gates.is_gate);
    VEC_FREE(self->gates.reached);
    VEC_FREE(self->gates.queue);
}

bool travel_measure(travel *self, const table_query *query, meter *account) {
    return self->kind->measure(self, query, account);
}

bool travel_estimate(travel *self, const table_query *query, meter *account) {
    return self->kind->estimate(self, query, account);
}

static guarantee guarantee_of_estimate(const travel *self) {
    return self->cells.has_darts ? ROUGH_TIMES : EXACT_NEAR_TIMES;
}

/* A forecast may be out by a factor of two or three, so measuring is cut off while an estimate can still be made. */
bool travel_fill(travel *self, table_query *query, meter *account) {
    static const double SHARE_FOR_MEASURING = 0.6; /* of the time left */
    if (query->guarantee == EXACT_TIMES) return travel_measure(self, query, account);
    query->guarantee = EXACT_TIMES;
    travel_forecast seconds = travel_foresee(self, query->rows, query->limit, account);
    if (seconds.measuring <= seconds.estimating) return travel_measure(self, query, account);
    double allowed = SHARE_FOR_MEASURING * meter_left(account);
    if (seconds.measuring <= allowed) {
        meter trial = meter_slice(account, allowed);
        bool is_measured = travel_measure(self, query, &trial);
        meter_merge(account, &trial);
        if (is_measured || account->stopped) return is_measured;
    }
    bool is_filled = travel_estimate(self, query, account);
    query->guarantee = guarantee_of_estimate(self);
    return is_filled;
}

double travel_seconds(travel *self, int rows, ticks limit, guarantee weakest, meter *account) {
    travel_forecast seconds = travel_foresee(self, rows, limit, account);
    return weakest == EXACT_TIMES ? seconds.measuring : MIN(seconds.measuring, seconds.estimating);
}

const leg_source *travel_on_demand(travel *self, table_query *query, arena *pool, meter *account) {
    assert(self->nature.has_demand);
    const leg_source *source = self->kind->on_demand(self, query, pool, account);
    query->guarantee = self->nature.has_paths ? guarantee_of_estimate(self) : EXACT_TIMES;
    return source;
}

travel_forecast travel_foresee(travel *self, int rows, ticks limit, meter *account) {
    return self->kind->foresee(self, rows, limit, account);
}

double travel_tracing_seconds(const travel *self, int legs) {
    return self->nature.has_paths ? self->kind->tracing_seconds(self, legs) : 0;
}

double travel_guess(const travel *self, int from, int to) {
    return self->kind->guess(self, from, to);
}

bool travel_trace(travel *self, int from, int to, int parity, int_vec *path, ticks *time, meter *account) {
    assert(self->nature.has_paths);
    return self->kind->trace(self, from, to, parity, path, time, account);
}
