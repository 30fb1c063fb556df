#include "solve/legs.h"

#include "solve/gates.h"

#include <string.h>

static const unsigned TRAITS_OF[] = {
    [EXACT_NEAR_TIMES] = TRAIT_ESTIMATED, [ROUGH_TIMES] = TRAIT_ESTIMATED | TRAIT_ROUGH};

static const double MOST_BYTES = 640 << 20;     /* of all the tables */
static const double MOST_OWN_BYTES = 256 << 20; /* the same, where the vehicles could share a rough one instead */
static const double SHARE_FOR_OWN_TABLES = 0.4; /* of the time left */
static const double SECONDS_AN_ENTRY = 4e-8, SECONDS_ON_DEMAND = 6e-5; /* with the search's own preparation */

typedef struct {
    sortie_solver *solver;
    travel *ways; /* these two are its own */
    arena *pool;
    compiled_mission *compiled;
    meter *account;
    units scale; /* for the ways */
} leg_maker;

static bool has_own_end(const sortie_mission *mission) {
    sortie_end end = mission_end(mission);
    return end == SORTIE_END_AT_START || (end == SORTIE_END_AT_GOAL && mission->points[SORTIE_GOAL].count == 1);
}

/* Sets each end's column, and its row, to the nearest goal: 0 for a free end, NEVER if there is no goal. */
static void fold_goals(const leg_maker *work, const table_query *query) {
    for (int vehicle = 0; vehicle < work->compiled->team.count; vehicle++) {
        const sortie_mission *mission = &work->compiled->team.vehicles[vehicle];
        const compiled_vehicle *own = &work->compiled->vehicles[vehicle];
        int end = own->start + 1;
        for (int row = 0; row < query->rows && !has_own_end(mission); row++) {
            ticks *times = table_row(query, row),
                  nearest = mission_end(mission) == SORTIE_END_ANYWHERE || row == end ? 0 : NEVER;
            for (int goal = 0; goal < own->goal_columns; goal++) nearest = MIN(nearest, times[own->first_goal + goal]);
            times[end] = nearest;
            if (!tour_is_end(&work->compiled->problem, row)) table_row(query, end)[row] = nearest;
        }
        if (compiled_is_spare(work->compiled, vehicle))
            table_row(query, own->start)[end] = table_row(query, end)[own->start] = 0;
    }
}

/* The two moments of leaving differ by at most 1, since one can wait. A time past the limit stays so when it is 1 more
 * than a time within it. The lesser time is the same in both directions. */
static bool add_odd_departures(const leg_maker *work, const table_query *even) {
    size_t entries = (size_t)even->rows * even->count;
    uint8_t *late = TAKE(work->pool, uint8_t, entries);
    table_query odd = *even;
    odd.parity = 1;
    odd.times = TAKE(work->pool, ticks, entries);
    if (work->pool->failed) return meter_out_of_memory(work->account);
    if (!travel_fill(work->ways, &odd, work->account)) return false;
    fold_goals(work, &odd);
    for (size_t i = 0; i < entries; i++) {
        late[i] = (uint8_t)((even->times[i] > odd.times[i]) | (odd.times[i] > even->times[i]) << 1);
        even->times[i] = MIN(even->times[i], odd.times[i]);
    }
    work->compiled->problem.late = late;
    return true;
}

/* One-way floor often leaves the times among the points the same both ways, and then the table stays symmetric. */
static bool add_inward_legs(const leg_maker *work, const table_query *outward) {
    enum { TILE = 32 }; /* so that the columns being read stay in the cache */
    tour_problem *problem = &work->compiled->problem;
    table_query inward = *outward;
    if (!(inward.times = TAKE(work->pool, ticks, (size_t)inward.rows * inward.count)))
        return meter_out_of_memory(work->account);
    bool differs = false;
    for (int top = 0; top < inward.rows; top += TILE)
        for (int from = 0; from < inward.rows; from++)
            for (int to = top; to < MIN(top + TILE, inward.rows); to++)
                differs |=
                    (table_row(&inward, to)[from] = table_row(outward, from)[to]) != table_row(outward, to)[from];
    for (int to = 0; to < inward.rows; to++) /* the other columns are goals, which nobody leaves */
        for (int from = inward.rows; from < inward.count; from++) table_row(&inward, to)[from] = NEVER;
    if (differs) problem->legs[INWARD] = inward.times, problem->traits |= TRAIT_DIRECTED;
    return true;
}

static bool add_table(const leg_maker *work, table_query *query) {
    compiled_mission *compiled = work->compiled;
    tour_problem *problem = &compiled->problem;
    size_t entries = (size_t)query->rows * query->count;
    problem->legs[OUTWARD] = problem->legs[INWARD] = query->times = TAKE(work->pool, ticks, entries);
    if (!query->times) return meter_out_of_memory(work->account);
    if (!travel_fill(work->ways, query, work->account)) return false;
    problem->traits |= TRAITS_OF[query->guarantee];
    bool is_level = mission_is_level(compiled->team.vehicles);
    if (is_level) gates_guard(compiled, query);
    fold_goals(work, query);
    for (size_t i = 0; (work->scale.finer || work->scale.stretch != 1) && i < entries; i++)
        query->times[i] = units_from_travel(&work->scale, query->times[i]);
    return (!is_level || gates_compile(compiled, query, work->pool, work->account)) &&
           (!work->ways->nature.has_parity || add_odd_departures(work, query)) &&
           (!work->ways->nature.is_directed || add_inward_legs(work, query));
}

/* The first vehicle whose legs serve this one too: that has its speed and, if they have ways of their own, its ends. */
static int first_with_legs_of(const compiled_mission *compiled, int vehicle, bool has_own_ways) {
    const sortie_mission *missions = compiled->team.vehicles;
    bool by_ends = has_own_ways && mission_exits_on_touch(missions);
    int first = 0;
    while (missions[first].rules.speed != missions[vehicle].rules.speed ||
           (by_ends && compiled->vehicles[first].start != compiled->vehicles[vehicle].start))
        first++;
    return first;
}

static int count_tables(const compiled_mission *compiled, bool has_own_ways) {
    int tables = 0;
    for (int vehicle = 0; vehicle < compiled->team.count; vehicle++)
        tables += first_with_legs_of(compiled, vehicle, has_own_ways) == vehicle;
    return tables;
}

/* A table for each vehicle that has ways of its own, and for the fleet the least of them. */
static bool add_own_tables(const leg_maker *work, table_query *query) {
    compiled_mission *compiled = work->compiled;
    tour_problem *problem = &compiled->problem;
    size_t entries = (size_t)query->rows * query->count;
    ticks *least = TAKE(work->pool, ticks, entries), limit = query->limit;
    if (!least) return meter_out_of_memory(work->account);
    for (int vehicle = 0; vehicle < compiled->team.count; vehicle++) {
        int first = first_with_legs_of(compiled, vehicle, true);
        if (first == vehicle) {
            leg_maker own = *work;
            solver_open_travel(work->solver, &compiled->team.vehicles[vehicle], work->account);
            own.scale = units_of_vehicle(compiled->scale, work->ways, work->ways->mission);
            query->limit = own.scale.stretch < 1 ? NEVER - 1 : limit; /* its units are finer */
            query->guarantee = EXACT_TIMES;
            if (!add_table(&own, query)) return false;
            for (size_t i = 0; i < entries; i++) least[i] = vehicle ? MIN(least[i], query->times[i]) : query->times[i];
        }
        memcpy(compiled->vehicles[vehicle].legs, first == vehicle ? problem->legs : compiled->vehicles[first].legs,
               sizeof problem->legs);
    }
    problem->traits |= TRAIT_OWN_LEGS;
    problem->legs[OUTWARD] = problem->legs[INWARD] = query->times = least;
    return add_inward_legs(work, query);
}

/* A way of the fastest that crosses no vehicle's goal is legal for all, though one may have a quicker. */
static bool avoid_all_goals(const leg_maker *work) {
    mission_fleet team = work->compiled->team;
    int goals = 0;
    for (int i = 0; i < team.count; i++) goals += team.vehicles[i].points[SORTIE_GOAL].count;
    sortie_mission *everyone = TAKE(work->pool, sortie_mission, 1);
    point_list all = {TAKE(work->pool, mission_point, goals)};
    if (work->pool->failed) return meter_out_of_memory(work->account);
    for (const sortie_mission *vehicle = team.vehicles; vehicle < team.vehicles + team.count; vehicle++)
        for (int i = 0; i < vehicle->points[SORTIE_GOAL].count; i++)
            all.at[all.count++] = vehicle->points[SORTIE_GOAL].at[i];
    *everyone = *team.fastest;
    everyone->points[SORTIE_GOAL] = all;
    solver_open_travel(work->solver, everyone, work->account);
    travel_expect_fleet(work->ways, &work->compiled->team);
    work->compiled->problem.traits |= TRAITS_OF[ROUGH_TIMES];
    return true;
}

/* Travel's times in ticks, with the goals folded into the ends. */
typedef struct {
    leg_source source;
    const leg_source *ways;
    units scale;
    ticks limit;
    int spare_start;      /* from which the leg to the next node takes no time, or -1 */
    const ticks **to_end; /* by node: NULL, or for an end that is no place of its own its times, in travel's units */
} scaled_legs;

static ticks scaled_time(const leg_source *source, int from, int to) {
    const scaled_legs *self = (const scaled_legs *)source;
    if (from == self->spare_start && to == from + 1) return 0;
    ticks time = self->to_end[to]     ? self->to_end[to][from]
                 : self->to_end[from] ? self->to_end[from][to]
                                      : self->ways->time(self->ways, from, to);
    return time <= self->limit ? units_from_travel(&self->scale, time) : NEVER;
}

static const ticks *times_to_end(const leg_maker *work, const leg_source *ways, int vehicle, int nodes) {
    const compiled_vehicle *own = &work->compiled->vehicles[vehicle];
    ticks *times = TAKE_ZEROS(work->pool, ticks, nodes);
    for (int node = 0;
         times && mission_end(&work->compiled->team.vehicles[vehicle]) == SORTIE_END_AT_GOAL && node < nodes; node++) {
        times[node] = node == own->start + 1 ? 0 : NEVER;
        for (int goal = 0; goal < own->goal_columns; goal++) {
            ticks time = ways->time(ways, node, own->first_goal + goal);
            times[node] = MIN(times[node], time);
        }
    }
    return times;
}

static bool add_source(const leg_maker *work, table_query *query) {
    tour_problem *problem = &work->compiled->problem;
    scaled_legs *legs = TAKE(work->pool, scaled_legs, 1);
    const ticks **to_end = TAKE_ZEROS(work->pool, const ticks *, query->count);
    if (work->pool->failed) return meter_out_of_memory(work->account);
    const leg_source *ways = travel_on_demand(work->ways, query, work->pool, work->account);
    if (!ways) return false;
    for (int vehicle = 0; vehicle < work->compiled->team.count; vehicle++) {
        int end = work->compiled->vehicles[vehicle].start + 1;
        if (!to_end[end] && !has_own_end(&work->compiled->team.vehicles[vehicle]))
            to_end[end] = times_to_end(work, ways, vehicle, query->rows);
    }
    if (work->pool->failed) return meter_out_of_memory(work->account);
    units scale = work->compiled->scale;
    leg_source source = {scaled_time,
                         {ways->near[OUTWARD], ways->near[INWARD]},
                         units_from_travel(&scale, MIN(ways->longest, query->limit))};
    int last = work->compiled->team.count - 1;
    int spare_start = compiled_is_spare(work->compiled, last) ? work->compiled->vehicles[last].start : -1;
    *legs = (scaled_legs){source, ways, scale, query->limit, spare_start, to_end};
    problem->on_demand = &legs->source;
    problem->traits |= TRAITS_OF[query->guarantee];
    if (work->ways->nature.is_directed) problem->traits |= TRAIT_DIRECTED;
    return true;
}

/* The fleet's legs, so many times slower. False if memory runs out. */
static bool slow_legs(const leg_maker *work, const table_query *query, double pace, compiled_vehicle *own) {
    const tour_problem *problem = &work->compiled->problem;
    size_t entries = problem->on_demand ? 0 : (size_t)query->rows * query->count;
    scaled_legs *source = problem->on_demand ? TAKE(work->pool, scaled_legs, 1) : NULL;
    if (source) {
        *source = *(const scaled_legs *)problem->on_demand;
        source->scale.stretch = pace;
        own->on_demand = &source->source;
    }
    for (direction way = OUTWARD; entries && way <= (tour_has(problem, TRAIT_DIRECTED) ? INWARD : OUTWARD); way++) {
        ticks *times = TAKE(work->pool, ticks, entries);
        for (size_t i = 0; times && i < entries; i++)
            times[i] = (ticks)fmin((double)problem->legs[way][i] * pace, (double)NEVER);
        own->legs[way] = own->legs[INWARD] = times;
    }
    return !work->pool->failed || meter_out_of_memory(work->account);
}

/* Where all go by the ways of the fastest, which the problem has. */
static bool add_slower_legs(const leg_maker *work, const table_query *query) {
    compiled_mission *compiled = work->compiled;
    tour_problem *problem = &compiled->problem;
    problem->traits |= TRAIT_OWN_LEGS;
    for (int vehicle = 0; vehicle < compiled->team.count; vehicle++) {
        compiled_vehicle *own = &compiled->vehicles[vehicle];
        int first = first_with_legs_of(compiled, vehicle, false);
        double pace = fleet_pace(&compiled->team, vehicle);
        memcpy(own->legs, first == vehicle ? problem->legs : compiled->vehicles[first].legs, sizeof own->legs);
        own->on_demand = first == vehicle ? problem->on_demand : compiled->vehicles[first].on_demand;
        if (first == vehicle && pace > 1 && !slow_legs(work, query, pace, own)) return false;
    }
    return true;
}

static bool is_on_demand(const travel *ways, int rows, guarantee weakest) {
    return rows > (ways->nature.is_directed ? MOST_DIRECTED_NODES : MOST_TABLED_NODES) && ways->nature.has_demand &&
           (weakest != EXACT_TIMES || !ways->nature.has_paths);
}

static double table_bytes(const travel *ways, int rows, int columns) {
    return (double)sizeof(ticks) * rows * columns * (1 + (ways->nature.is_directed || ways->nature.has_parity));
}

double legs_seconds(travel *ways, const compiled_mission *compiled, int rows, ticks limit, meter *account) {
    bool has_table = !is_on_demand(ways, rows, ROUGH_TIMES);
    if (has_table && count_tables(compiled, false) * table_bytes(ways, rows, rows) > MOST_BYTES / 2) return INFINITY;
    return travel_seconds(ways, rows, limit, ROUGH_TIMES, account) +
           (has_table || !ways->nature.has_paths ? SECONDS_AN_ENTRY * (compiled->chargers ? 3 : 1) * rows * rows
                                                 : SECONDS_ON_DEMAND * rows);
}

double legs_seconds_for_a_first_plan(sortie_solver *solver, const sortie_mission *mission, meter *account) {
    enum { FEW_PRIZES = 16 };
    static const double LEAST_SECONDS = 0.1, TIMES_THE_ESTIMATE = 2, WORTH_IT = 3; /* the last: times the first plan */
    int prizes = mission->points[SORTIE_PRIZE].count, rows = prizes + mission->points[SORTIE_CHARGER].count + 2;
    if (prizes <= FEW_PRIZES || rows > MOST_DIRECTED_NODES || mission->map->costs.count < CELLS_WORTH_PREPARING ||
        mission_is_level(mission))
        return 0;
    sortie_mission *first = TAKE(&solver->answers, sortie_mission, 1);
    if (!first) return 0;
    *first = mission_of_vehicle(mission, 0);
    solver_open_travel(solver, first, account);
    ticks limit =
        (ticks)CLAMP(fmin(first->rules.battery, first->rules.deadline - mission_now(first)) / solver->ways.scale.unit,
                     0, (double)NEVER / 2);
    double exact = travel_seconds(&solver->ways, rows, limit, EXACT_TIMES, account);
    if (exact < WORTH_IT * LEAST_SECONDS) return 0;
    double seconds =
        fmax(LEAST_SECONDS, TIMES_THE_ESTIMATE * travel_seconds(&solver->ways, rows, limit, ROUGH_TIMES, account));
    return exact > WORTH_IT * seconds && travel_has_time_for(exact, meter_left(account) - seconds) ? seconds : 0;
}

static bool can_afford_own_tables(const leg_maker *work, const table_query *query, int tables) {
    double seconds = travel_seconds(work->ways, query->rows, query->limit, EXACT_TIMES, work->account) +
                     SECONDS_AN_ENTRY * query->rows * query->count;
    return tables * table_bytes(work->ways, query->rows, query->count) <= MOST_OWN_BYTES &&
           tables * seconds <= SHARE_FOR_OWN_TABLES * meter_left(work->account);
}

bool legs_compile(sortie_solver *solver, compiled_mission *compiled, table_query query, meter *account) {
    leg_maker work = {solver, &solver->ways, &solver->scratch, compiled, account, compiled->scale};
    bool is_limited = isfinite(account->until), has_own_ways = fleet_has_own_ways(compiled->team);
    if (compiled->has_shortcuts) compiled->problem.traits |= TRAIT_SHORTCUTS;
    /* A plan must have the true time of each leg, which only tracing could tell of one that went round a goal. */
    bool may_share = is_limited && query.guarantee == ROUGH_TIMES && (compiled->has_paths || compiled->has_shortcuts);
    if (has_own_ways && may_share && !can_afford_own_tables(&work, &query, count_tables(compiled, true))) {
        if (!avoid_all_goals(&work)) return false;
        has_own_ways = false;
    }
    int tables = count_tables(compiled, has_own_ways);
    bool has_table = has_own_ways || !is_on_demand(work.ways, query.rows, query.guarantee);
    if (has_table && is_limited && tables * table_bytes(work.ways, query.rows, query.count) > MOST_BYTES)
        return meter_give_up(account);
    if (has_own_ways) return add_own_tables(&work, &query);
    return (has_table ? add_table(&work, &query) : add_source(&work, &query)) &&
           (tables == 1 || add_slower_legs(&work, &query));
}

units legs_prepare_tracing(sortie_solver *solver, const compiled_mission *compiled, int vehicle, const meter *account) {
    const sortie_mission *own = &compiled->team.vehicles[vehicle];
    if (!tour_has(&compiled->problem, TRAIT_OWN_LEGS)) return compiled->scale;
    if (fleet_has_own_ways(compiled->team)) solver_open_travel(solver, own, account);
    return units_of_vehicle(compiled->scale, &solver->ways, own);
}
