#include "travel/travel.h"

#include "travel/estimate/hubs.h"
#include "travel/fills.h"
#include "travel/given.h"
#include "travel/trace.h"

#include <assert.h>
#include <math.h>

/* A fill that has a quicker one to fall back on is begun only if its forecast is within both of these shares. */
static const double SHARE_FOR_A_TRIAL = 0.6;    /* of the time left */
static const double SHARE_BESIDE_TRACING = 0.9; /* of the time that tracing would leave */
static const double ROOM_FOR_AN_ESTIMATE = 2.5; /* times its forecast, with a search: a fill may overrun until then */

static void open_grid(travel *self, bool avx2) {
    const sortie_map *map = self->mission->map;
    grid *on = &self->grid;
    grid_open(on, self->mission, avx2);
    double step = (double)on->step;
    double longest = on->has_ways ? on->ways.longest : step * map->costs.count * (map->has_terrain ? UINT8_MAX : 1);
    self->scale = (travel_scale){map_cell_size(map) / (self->mission->rules.speed * step), step, longest};
    self->nature = (travel_nature){.is_directed = on->is_directed,
                                   .has_parity = map->stairs.count > 0,
                                   .has_paths = true,
                                   .has_demand = !map->stairs.count};
}

void travel_open(travel *self, const sortie_mission *mission, int threads, bool avx2) {
    self->is_given = !mission->map->kind->has_cells;
    self->mission = mission;
    self->threads = threads;
    if (self->is_given) given_open(self);
    else open_grid(self, avx2);
}

void travel_free(travel *self) {
    grid_free(&self->grid);
}

void travel_expect_fleet(travel *self, const mission_fleet *team) {
    self->grid.team = team;
}

void travel_mind_gates(travel *self) {
    assert(!self->is_given);
    grid_mind_gates(&self->grid);
    self->nature.has_demand = false;
}

/* The first fill from `way` on that suits the query and its guarantee; or NULL. */
static const table_fill *first_suited(travel *self, const table_fill *way, const table_query *query, meter *account) {
    for (; way < TABLE_FILLS + TABLE_FILL_COUNT && way->guarantee <= query->guarantee; way++)
        if (way->suits(self, query, account)) return way;
    return NULL;
}

/* Where the fills begin that may be quicker than one that suits. */
static const table_fill *next_estimate(const table_fill *way) {
    do way++;
    while (way < TABLE_FILLS + TABLE_FILL_COUNT && way->guarantee == EXACT_TIMES);
    return way;
}

/* For the quickest fill from `way` on; INFINITY if none suits. */
static double least_seconds(travel *self, const table_fill *way, const table_query *query, meter *account) {
    double least = INFINITY;
    for (; (way = first_suited(self, way, query, account)); way = next_estimate(way))
        least = fmin(least, way->seconds(self, query));
    return least;
}

/* How long a fill may take, to leave time for a quicker one and for tracing. It is 0 if the fill is forecast to need
 * more, and INFINITY if there is nothing to fall back on. Darts do too badly among one-way lanes to keep time for them.
 */
static double seconds_allowed(travel *self, const table_fill *way, const table_query *query, meter *account) {
    if (query->guarantee == EXACT_TIMES || !isfinite(account->until)) return INFINITY;
    double seconds = way->seconds(self, query);
    double instead = seconds > 0 ? least_seconds(self, next_estimate(way), query, account) : 0;
    if (seconds <= instead) return INFINITY;
    double tracing = way->guarantee == ROUGH_TIMES ? 0 : travel_tracing_seconds(self, query->rows);
    double left = meter_left(account), most = SHARE_BESIDE_TRACING * (left - tracing);
    if (way->guarantee == ROUGH_TIMES && self->nature.is_directed) return seconds <= most ? most : 0;
    double planned = fmin(SHARE_FOR_A_TRIAL * left, most);
    return seconds <= planned ? CLAMP(left - ROOM_FOR_AN_ESTIMATE * instead, planned, most) : 0;
}

typedef enum { FILLED, TOO_SLOW, UNSUITED } fill_outcome;

static fill_outcome try_fill(travel *self, const table_fill *way, table_query query, meter *account) {
    if (!self->is_given) grid_begin_table(&self->grid, query.limit);
    double seconds = seconds_allowed(self, way, &query, account);
    if (seconds == 0 || account->stopped) return TOO_SLOW;
    if (isinf(seconds)) {
        query.guarantee = way->guarantee; /* so that it does not give up early */
        return way->fill(self, &query, account) ? FILLED : UNSUITED;
    }
    meter trial = meter_slice(account, seconds);
    bool is_filled = way->fill(self, &query, &trial);
    meter_merge(account, &trial);
    return is_filled ? FILLED : trial.stopped ? TOO_SLOW : UNSUITED;
}

static bool fill_best(travel *self, const table_fill *way, table_query *query, meter *account) {
    for (;;) {
        way = first_suited(self, way, query, account);
        if (account->stopped) return false;
        assert(way);
        fill_outcome outcome = try_fill(self, way, *query, account);
        if (outcome == FILLED) break;
        way = outcome == TOO_SLOW ? next_estimate(way) : way + 1;
    }
    query->guarantee = way->guarantee;
    return true;
}

bool travel_fill(travel *self, table_query *query, meter *account) {
    assert(query->rows <= query->count && query->prizes <= query->count);
    return fill_best(self, TABLE_FILLS, query, account);
}

double travel_seconds(travel *self, int rows, ticks limit, guarantee weakest, meter *account) {
    table_query query = {.count = rows, .rows = rows, .limit = limit, .guarantee = weakest};
    return least_seconds(self, TABLE_FILLS, &query, account);
}

bool travel_has_time_for(double seconds, double left) {
    return seconds <= SHARE_FOR_A_TRIAL * left;
}

const leg_source *travel_on_demand(travel *self, table_query *query, arena *pool, meter *account) {
    assert(self->nature.has_demand);
    query->guarantee = EXACT_TIMES;
    if (self->is_given) return given_on_demand(self, query, pool, account);
    table_query links_only = *query;
    links_only.times = NULL;
    links_only.guarantee = ROUGH_TIMES;
    if (!fill_best(self, next_estimate(TABLE_FILLS), &links_only, account)) return NULL;
    query->guarantee = links_only.guarantee;
    return hubs_build(&self->grid.links, query->count, pool, account);
}

double travel_tracing_seconds(const travel *self, int legs) {
    return self->is_given ? 0 : trace_seconds(&self->grid, legs);
}

double travel_guess(const travel *self, int from, int to) {
    if (self->is_given) return given_guess(self, from, to);
    const sortie_map *map = self->mission->map;
    return hypot(map_x(map, from) - map_x(map, to), map_y(map, from) - map_y(map, to)) * self->scale.step;
}

bool travel_trace(travel *self, int from, int to, int parity, int_vec *path, ticks *time, meter *account) {
    assert(self->nature.has_paths);
    return trace_leg(&self->grid, from, to, parity, path, time, account);
}

bool travel_rides(travel *self, int from, const int_vec *path, ride_list *rides, meter *account) {
    return rides_find(&self->grid, from, path, rides, account);
}
