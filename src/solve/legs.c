#include "solve/legs.h"

#include "solve/level.h"

#include <string.h>

static const unsigned TRAITS_OF[] = {
    [EXACT_NEAR_TIMES] = TRAIT_ESTIMATED, [ROUGH_TIMES] = TRAIT_ESTIMATED | TRAIT_ROUGH};

static bool has_own_end(const sortie_mission *mission) {
    sortie_end end = mission_end(mission);
    return end == SORTIE_END_AT_START || (end == SORTIE_END_AT_GOAL && mission->points[SORTIE_GOAL].count == 1);
}

/* Sets each end's column, and its row, to the nearest goal: 0 for a free end, NEVER if there is no goal. */
static void fold_goals(const sortie_solver *solver, const table_query *query) {
    for (int vehicle = 0; vehicle < solver_vehicles(solver); vehicle++) {
        const sortie_mission *mission = solver_mission_of(solver, vehicle);
        const compiled_vehicle *own = &solver->compiled.vehicles[vehicle];
        int end = own->start + 1;
        for (int row = 0; row < query->rows && !has_own_end(mission); row++) {
            ticks *times = table_row(query, row),
                  nearest = mission_end(mission) == SORTIE_END_ANYWHERE || row == end ? 0 : NEVER;
            for (int goal = 0; goal < own->goal_columns; goal++) nearest = MIN(nearest, times[own->first_goal + goal]);
            times[end] = nearest;
            if (!tour_is_end(&solver->compiled.problem, row)) table_row(query, end)[row] = nearest;
        }
    }
}

/* The two moments of leaving differ by at most 1, since one can wait. A time past the limit stays so when it is 1 more
 * than a time within it. The lesser time is the same in both directions. */
static bool add_odd_departures(sortie_solver *solver, const table_query *even) {
    size_t entries = (size_t)even->rows * even->count;
    uint8_t *late = TAKE(&solver->scratch, uint8_t, entries);
    table_query odd = *even;
    odd.parity = 1;
    odd.times = TAKE(&solver->scratch, ticks, entries);
    if (solver->scratch.failed) return meter_out_of_memory(&solver->account);
    if (!travel_fill(&solver->ways, &odd, &solver->account)) return false;
    fold_goals(solver, &odd);
    for (size_t i = 0; i < entries; i++) {
        late[i] = (uint8_t)((even->times[i] > odd.times[i]) | (odd.times[i] > even->times[i]) << 1);
        even->times[i] = MIN(even->times[i], odd.times[i]);
    }
    solver->compiled.problem.late = late;
    return true;
}

/* One-way floor often leaves the times among the points the same both ways, and then the table stays symmetric. */
static bool add_inward_legs(sortie_solver *solver, const table_query *outward) {
    enum { TILE = 32 }; /* so that the columns being read stay in the cache */
    tour_problem *problem = &solver->compiled.problem;
    table_query inward = *outward;
    if (!(inward.times = TAKE(&solver->scratch, ticks, (size_t)inward.rows * inward.count)))
        return meter_out_of_memory(&solver->account);
    bool differs = false;
    for (int top = 0; top < inward.rows; top += TILE)
        for (int from = 0; from < inward.rows; from++)
            for (int to = top; to < MIN(top + TILE, inward.rows); to++)
                differs |=
                    (table_row(&inward, to)[from] = table_row(outward, from)[to]) != table_row(outward, to)[from];
    if (differs) problem->legs[INWARD] = inward.times, problem->traits |= TRAIT_DIRECTED;
    return true;
}

static bool add_table(sortie_solver *solver, table_query *query, bool may_estimate) {
    tour_problem *problem = &solver->compiled.problem;
    size_t entries = (size_t)query->rows * query->count;
    problem->legs[OUTWARD] = problem->legs[INWARD] = query->times = TAKE(&solver->scratch, ticks, entries);
    if (!query->times) return meter_out_of_memory(&solver->account);
    query->guarantee = may_estimate ? ROUGH_TIMES : EXACT_TIMES;
    if (!travel_fill(&solver->ways, query, &solver->account)) return false;
    problem->traits |= TRAITS_OF[query->guarantee];
    bool is_level = mission_is_level(solver->mission);
    if (is_level) level_guard_gates(solver, query);
    fold_goals(solver, query);
    for (size_t i = 0; solver->scale.per_unit > 1 && i < entries; i++)
        if (query->times[i] < NEVER) query->times[i] *= solver->scale.per_unit;
    return (!is_level || level_compile(solver, query)) &&
           (!solver->ways.nature.has_parity || add_odd_departures(solver, query)) &&
           (!solver->ways.nature.is_directed || add_inward_legs(solver, query));
}

/* A table for each vehicle that has ends of its own, and for the fleet the least of them. */
static bool add_own_tables(sortie_solver *solver, table_query *query) {
    tour_problem *problem = &solver->compiled.problem;
    compiled_vehicle *all = solver->compiled.vehicles;
    size_t entries = (size_t)query->rows * query->count;
    ticks *least = TAKE(&solver->scratch, ticks, entries);
    if (!least) return meter_out_of_memory(&solver->account);
    for (int vehicle = 0; vehicle < solver->fleet.count; vehicle++) {
        int first = 0;
        while (all[first].start != all[vehicle].start) first++;
        solver_take_vehicle(solver, vehicle);
        if (first == vehicle && !add_table(solver, query, false)) return false;
        memcpy(all[vehicle].legs, first == vehicle ? problem->legs : all[first].legs, sizeof problem->legs);
        for (size_t i = 0; first == vehicle && i < entries; i++)
            least[i] = vehicle ? MIN(least[i], query->times[i]) : query->times[i];
    }
    solver_take_vehicle(solver, 0);
    problem->traits |= TRAIT_OWN_LEGS;
    problem->legs[OUTWARD] = problem->legs[INWARD] = query->times = least;
    return add_inward_legs(solver, query);
}

/* Travel's times in ticks, with the goals folded into the ends. */
typedef struct {
    leg_source source;
    const leg_source *ways;
    ticks per_unit, limit;
    const ticks **to_end; /* by node: NULL, or for an end that is no place of its own its times, in travel's units */
} scaled_legs;

static ticks scaled_time(const leg_source *source, int from, int to) {
    const scaled_legs *self = (const scaled_legs *)source;
    ticks time = self->to_end[to]     ? self->to_end[to][from]
                 : self->to_end[from] ? self->to_end[from][to]
                                      : self->ways->time(self->ways, from, to);
    return time <= self->limit ? time * self->per_unit : NEVER;
}

static const ticks *times_to_end(sortie_solver *solver, const leg_source *ways, int vehicle, int nodes) {
    const compiled_vehicle *own = &solver->compiled.vehicles[vehicle];
    ticks *times = TAKE_ZEROS(&solver->scratch, ticks, nodes);
    for (int node = 0; times && mission_end(solver_mission_of(solver, vehicle)) == SORTIE_END_AT_GOAL && node < nodes;
         node++) {
        times[node] = node == own->start + 1 ? 0 : NEVER;
        for (int goal = 0; goal < own->goal_columns; goal++) {
            ticks time = ways->time(ways, node, own->first_goal + goal);
            times[node] = MIN(times[node], time);
        }
    }
    return times;
}

static bool add_source(sortie_solver *solver, table_query *query) {
    tour_problem *problem = &solver->compiled.problem;
    scaled_legs *legs = TAKE(&solver->scratch, scaled_legs, 1);
    const ticks **to_end = TAKE_ZEROS(&solver->scratch, const ticks *, query->count);
    if (solver->scratch.failed) return meter_out_of_memory(&solver->account);
    const leg_source *ways = travel_on_demand(&solver->ways, query, &solver->scratch, &solver->account);
    if (!ways) return false;
    for (int vehicle = 0; vehicle < solver_vehicles(solver); vehicle++) {
        int end = solver->compiled.vehicles[vehicle].start + 1;
        if (!to_end[end] && !has_own_end(solver_mission_of(solver, vehicle)))
            to_end[end] = times_to_end(solver, ways, vehicle, query->rows);
    }
    if (solver->scratch.failed) return meter_out_of_memory(&solver->account);
    ticks per_unit = solver->scale.per_unit;
    leg_source source = {
        scaled_time, {ways->near[OUTWARD], ways->near[INWARD]}, MIN(ways->longest, query->limit) * per_unit};
    *legs = (scaled_legs){source, ways, per_unit, query->limit, to_end};
    problem->on_demand = &legs->source;
    problem->traits |= TRAITS_OF[query->guarantee];
    if (solver->ways.nature.is_directed) problem->traits |= TRAIT_DIRECTED;
    return true;
}

bool legs_compile(sortie_solver *solver, table_query query, bool may_estimate) {
    travel_nature nature = solver->ways.nature;
    if (nature.has_shortcuts) solver->compiled.problem.traits |= TRAIT_SHORTCUTS;
    if (solver_has_own_ways(solver)) return add_own_tables(solver, &query);
    bool is_too_large = query.rows > (nature.is_directed ? MOST_DIRECTED_NODES : MOST_TABLED_NODES);
    if (is_too_large && nature.has_demand && (may_estimate || !nature.has_paths)) return add_source(solver, &query);
    return add_table(solver, &query, may_estimate);
}
