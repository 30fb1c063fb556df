#include "travel/grid.h"

#include <math.h>

enum { NETWORK_WORK = 6, CORNER_COUNT_WORK = 1, NETWORK_BYTES = 4 }; /* for a cell */

static void close_floods(grid *self) {
    for (int i = 0; i < self->floods.count; i++) self->floods.at[i].map = NULL;
    grid_begin_table(self, NEVER);
}

void grid_open(grid *self, const sortie_mission *mission, bool avx2) {
    self->mission = mission;
    self->team = NULL;
    self->map = mission->map;
    self->moves = mission->rules.moves;
    self->avx2 = self->routes.avx2 = avx2;
    self->has_ways = step_network_is_needed(mission);
    self->is_directed = self->has_ways && step_network_is_directed(mission);
    if (self->has_ways || self->map->has_terrain) step_network_open(&self->ways, mission);
    self->step = self->has_ways ? 2 * self->ways.half[0] : metric_step(self->map, self->moves);
    self->graph = NULL;
    self->minds_gates = self->has_counted_corners = false;
    close_floods(self);
}

void grid_free(grid *self) {
    for (int i = 0; i < self->floods.count; i++) flood_free(&self->floods.at[i]);
    VEC_FREE(self->floods);
    step_network_free(&self->ways);
    route_search_free(&self->routes);
    VEC_FREE(self->links.ways);
    VEC_FREE(self->chains.queue);
    arena_free(&self->chain_pool);
    VEC_FREE(self->place_cells);
    VEC_FREE(self->link_cells);
    VEC_FREE(self->leg_ends);
}

void grid_mind_gates(grid *self) {
    self->minds_gates = true;
    self->graph = NULL;
    close_floods(self);
}

void grid_begin_table(grid *self, ticks limit) {
    self->limit = limit;
    self->links.ways.count = 0;
    self->links.is_directed = self->is_directed;
    self->trace_link = NULL;
    self->leg_ends.count = self->floods_kept = 0;
    memset(self->kept_for, NO_CELL, sizeof self->kept_for);
}

bool grid_trace_along_links(grid *self, const table_query *query, link_tracer *trace_link, meter *account) {
    arena_clear(&self->chain_pool);
    if (!int_vec_assign(&self->place_cells, query->cells, query->count) ||
        !link_search_open(&self->chains, &self->links, query->count, OUTWARD, &self->chain_pool))
        return meter_out_of_memory(account);
    self->trace_link = trace_link;
    return true;
}

bool grid_build_network(grid *self, meter *account) {
    if (!self->ways.is_built && !meter_spend(account, NETWORK_WORK * (int64_t)self->map->costs.count)) return false;
    return step_network_build(&self->ways) || meter_out_of_memory(account);
}

bool grid_has_graph(grid *self, meter *account) {
    if (self->graph) return true;
    if (!grid_is_plain(self) || self->map->costs.count < CELLS_WORTH_PREPARING) return false;
    if (!self->has_counted_corners && !meter_spend(account, CORNER_COUNT_WORK * (int64_t)self->map->costs.count))
        return false;
    self->has_counted_corners = true;
    self->graph = corner_graph_of(self->map, self->moves, meter_left(account) / 2, account);
    return self->graph;
}

int grid_floods_that_fit(const grid *self, int64_t other_bytes) {
    int64_t cells = self->map->costs.count;
    if (self->has_ways) other_bytes += cells * (NETWORK_BYTES + (self->map->ways.decimal_costs ? sizeof(double) : 0));
    return (int)(MAX(TRAVEL_MEMORY - other_bytes, 0) / (cells * flood_bytes_a_cell(self->map)));
}

bool grid_provide_floods(grid *self, int count, meter *account) {
    if (self->has_ways && !grid_build_network(self, account)) return false;
    while (self->floods.count < count)
        if (!VEC_PUSH(self->floods, (flood){0})) return meter_out_of_memory(account);
    return true;
}

static void mark_gates(const sortie_mission *mission, flood *search) {
    for (int i = 0; i < mission->door_cells.count; i++) search->state.at[mission->door_cells.at[i]] |= FLOOD_GATE;
    for (int i = 0; i < mission_refills(mission); i++)
        search->state.at[mission->points[SORTIE_REFILL].at[i].cell] |= FLOOD_GATE;
}

flood *grid_flood(grid *self, int index, meter *account) {
    flood *search = &self->floods.at[index];
    if (search->map) return search;
    if (!flood_open(search, self->map, self->moves, self->has_ways ? &self->ways : NULL, account)) return NULL;
    if (self->minds_gates) mark_gates(self->mission, search);
    return search;
}

/* The share of floor is taken from a sample of words, so that a forecast takes no time to speak of. */
double grid_cells_within(const grid *self, ticks limit) {
    enum { SAMPLE = 251 };
    const sortie_map *map = self->map;
    int sampled = MIN(map->open.count, SAMPLE), floor_cells = 0;
    for (int i = 0; i < sampled; i++) {
        int64_t word = sampled < SAMPLE ? i : (int64_t)(i * 2654435761U) * map->open.count >> 32;
        floor_cells += __builtin_popcountll(map->open.at[word]);
    }
    double side = 2 * (double)limit / (double)self->step + 1;
    return fmin((floor_cells + 1.0) * map->open.count / sampled, side * side * (1 + ways_shortcuts(&map->ways)));
}

double grid_flood_seconds(const grid *self, ticks limit) {
    return grid_cells_within(self, limit) * flood_seconds_a_cell(self->map, self->moves, self->has_ways, false);
}
