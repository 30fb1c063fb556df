#include "solve/search.h"

#include "problem/schedule.h"
#include "solve/chargers.h"
#include "solve/queueing.h"
#include "solve/windows.h"

#include <string.h>

static const double SHARE_FOR_THE_SCORE = 0.5; /* of the time, where fewer methods can also count the time */

static void set_trait(tour_problem *problem, trait which, bool holds) {
    problem->traits = holds ? problem->traits | which : problem->traits & ~which;
}

static void set_limits(tour_problem *problem, tour_vehicle own, int start, bool has_battery, int chargers) {
    own.start = start;
    own.end = start + 1;
    problem->vehicle = own;
    problem->chargers = has_battery ? chargers : 0;
    set_trait(problem, TRAIT_BATTERY, has_battery);
}

static tour_vehicle looser_of(tour_vehicle a, tour_vehicle b) {
    return (tour_vehicle){
        .budget = MAX(a.budget, b.budget), .range = MAX(a.range, b.range), .first_range = MAX(a.range, b.range)};
}

/* Vehicles that charge alike share their chargers. */
static void set_chargers(compiled_mission *compiled, const sortie_mission *vehicles, int vehicle, arena *pool) {
    tour_problem *problem = &compiled->problem, *alone = &compiled->alone[vehicle];
    int first = 0;
    while (!charging_is_alike(&vehicles[first], &vehicles[vehicle])) first++;
    alone->vehicle.is_docked = vehicles[vehicle].extra[SORTIE_DOCKED] != 0;
    if (first < vehicle) {
        const tour_problem *alike = &compiled->alone[first];
        alone->traits |= alike->traits & TRAIT_CURVES;
        alone->vehicle.chargers = alike->vehicle.chargers;
        alone->vehicle.rate = alike->vehicle.rate;
        alone->vehicle.dock_time = alike->vehicle.dock_time;
        return;
    }
    alone->traits |= chargers_compile(&compiled->scale, &vehicles[vehicle], &alone->vehicle, pool);
    slowest_charging slowest = charging_slowest(&vehicles[vehicle]);
    problem->slowest_rate = fmax(problem->slowest_rate, slowest.rate);
    problem->longest_dock_time = MAX(problem->longest_dock_time, units_ticks(&compiled->scale, slowest.dock_time));
}

/* What a vehicle sees otherwise than the fleet does. */
static void set_own_view(const compiled_mission *compiled, int vehicle, tour_problem *alone) {
    const compiled_vehicle *own = &compiled->vehicles[vehicle];
    const sortie_mission *mission = &compiled->team.vehicles[vehicle];
    alone->vehicle.skills = tour_has(alone, TRAIT_SKILLS) ? mission->skills : 0;
    alone->vehicle.pace = fleet_pace(&compiled->team, vehicle);
    if (tour_has(&compiled->problem, TRAIT_OWN_LEGS)) {
        memcpy(alone->legs, own->legs, sizeof alone->legs);
        alone->on_demand = own->on_demand;
    }
    if (!compiled->scale.has_clock) return;
    alone->idle_drain = mission->extra[SORTIE_IDLE_DRAIN];
    alone->drain = own->drain;
    alone->spared = own->spared;
}

/* Gives each vehicle the problem that it has alone, and the fleet the loosest limits of any. */
static void set_vehicles(compiled_mission *compiled, const sortie_mission *vehicles, arena *pool) {
    tour_problem *problem = &compiled->problem;
    tour_vehicle loosest = {0};
    unsigned traits = 0;
    problem->traits &= ~(TRAIT_CURVES | SUMS | TRAIT_QUEUES);
    for (int vehicle = 0; compiled->scale.has_clock && vehicle < problem->vehicles; vehicle++) {
        ticks ready = units_ready(&compiled->scale, &vehicles[vehicle]);
        problem->last_opening = MAX(problem->last_opening, ready);
        if (ready) problem->traits |= TRAIT_READY;
    }
    for (int vehicle = 0; vehicle < problem->vehicles; vehicle++) {
        tour_problem *alone = &compiled->alone[vehicle];
        tour_vehicle own = binding_limits(compiled, &vehicles[vehicle]);
        own.is_spare = compiled_is_spare(compiled, vehicle);
        *alone = *problem;
        alone->traits &= ~FLEETS;
        alone->vehicles = 1;
        alone->alone = alone;
        alone->required = compiled->required_alone;
        set_limits(alone, own, compiled->vehicles[vehicle].start, own.range < NEVER, compiled->chargers);
        set_own_view(compiled, vehicle, alone);
        if (compiled->scale.has_clock) set_chargers(compiled, vehicles, vehicle, pool);
        loosest = vehicle ? looser_of(loosest, own) : alone->vehicle;
        traits |= alone->chargers ? alone->traits : alone->traits & ~TRAIT_CURVES;
    }
    set_limits(problem, loosest, problem->prizes, traits & TRAIT_BATTERY, compiled->chargers);
    problem->traits |= traits & TRAIT_CURVES;
    problem->alone = compiled->alone;
}

/* The vehicles' orders as one list of nodes, with the end of each; empty if none has one. */
static int_vec list_orders(const compiled_mission *compiled, const sortie_mission *vehicles, arena *pool) {
    const tour_problem *problem = &compiled->problem;
    int count = 0, prizes = vehicles->points[SORTIE_PRIZE].count;
    for (int vehicle = 0; vehicle < problem->vehicles; vehicle++) count += vehicles[vehicle].order.count;
    if (!count || tour_has(problem, TRAIT_CELLS)) return (int_vec){0};
    int *node_of = TAKE_ZEROS(pool, int, prizes); /* plus 1, until it is listed */
    int_vec nodes = {TAKE(pool, int, count + problem->vehicles)};
    if (pool->failed) return (int_vec){0};
    for (int node = 0; node < problem->prizes; node++) node_of[compiled->prize_of[node]] = 1 + node;
    for (int vehicle = 0; vehicle < problem->vehicles; vehicle++) {
        const tour_problem *alone = &problem->alone[vehicle];
        for (int i = 0; i < vehicles[vehicle].order.count; i++) {
            int point = vehicles[vehicle].order.at[i];
            if (point < 0 && ~point < MIN(alone->chargers, vehicles->points[SORTIE_CHARGER].count))
                nodes.at[nodes.count++] = alone->first_charger + ~point;
            if (point < 0 || point >= prizes || !node_of[point]) continue;
            nodes.at[nodes.count++] = node_of[point] - 1;
            node_of[point] = 0;
        }
        nodes.at[nodes.count++] = tour_end(alone);
    }
    return nodes;
}

/* The order that was given stands, unless it is illegal or beaten. */
static void prefer_order(const tour_job *job, tour_board *board, meter *account) {
    meter overtime = meter_overtime(account);
    if (board->best.found &&
        schedule_fleet(job->problem, &job->reach, job->order, job->pool, board_draft(board), &overtime))
        board_prefer_draft(board, &overtime);
    meter_merge(account, &overtime);
}

/* How the time that is sought is counted. */
static unsigned traits_of_objective(const tour_problem *problem, sortie_objective objective) {
    if (objective == SORTIE_SCORE_THEN_TRAVEL) return TRAIT_TRAVEL;
    return objective == SORTIE_SCORE_THEN_TOTAL && tour_has(problem, TRAIT_FLEET | TRAIT_READY) ? TRAIT_TOTAL : 0;
}

static void add_traits(compiled_mission *compiled, unsigned traits) {
    compiled->problem.traits |= traits;
    for (int vehicle = 0; vehicle < compiled->problem.vehicles; vehicle++) compiled->alone[vehicle].traits |= traits;
}

/* Every method can seek the score, and only some a sum of times. So those go on from what all have found. */
static void run_methods(sortie_solver *solver, compiled_mission *compiled, const tour_job *job, const question *asked,
                        tour_board *board, meter *account) {
    const method *const *methods = asked->methods ? asked->methods : solver->methods;
    tour_problem *problem = &compiled->problem;
    unsigned sums = asked->aim == SEEK_BEST ? traits_of_objective(problem, asked->mission->rules.objective) : 0;
    if (sums) {
        arena_mark mark = job->scratch->top;
        meter share = meter_share(account, SHARE_FOR_THE_SCORE);
        problem->least_time = false;
        portfolio_run(methods, job, board, &solver->efforts, &share);
        meter_merge(account, &share);
        arena_rewind(job->scratch, mark);
        problem->least_time = true;
        add_traits(compiled, sums);
        meter_forget_route(account);
        board_count_anew(board, account);
    }
    portfolio_run(methods, job, board, &solver->efforts, account);
}

const tour_board *search(sortie_solver *solver, compiled_mission *compiled, const sortie_mission *vehicles,
                         const question *asked, meter *account) {
    tour_problem *problem = &compiled->problem;
    tour_board *board = &solver->board;
    problem->least_time =
        asked->aim == SEEK_QUICKEST || (asked->aim == SEEK_BEST && vehicles->rules.objective != SORTIE_SCORE_ONLY);
    if (compiled->scale.has_clock) windows_compile(compiled, vehicles);
    set_vehicles(compiled, vehicles, &solver->scratch);
    board_begin(board, problem);
    meter_note_bound(account, board->score_bound);
    if (problem->vehicle.budget < 0 || (problem->vehicle.first_range < 0 && !compiled->scale.has_clock)) {
        board->score_bound = NO_ROUTE;
        return board;
    }
    arena_mark mark = solver->scratch.top;
    bool has_queues = !asked->ignores_slots && queueing_set_lanes(problem, &solver->scratch);
    int_vec order = list_orders(compiled, vehicles, &solver->scratch);
    solver->cells.mission = vehicles;
    tour_job job = {problem,
                    .cells = &solver->cells,
                    .order = &order,
                    .pool = &solver->labels,
                    .scratch = &solver->scratch,
                    .seed = meter_options(account)->seed,
                    .threads = meter_options(account)->threads,
                    .avx2 = solver->avx2};
    if (solver->scratch.failed) {
        meter_out_of_memory(account);
    } else if (tour_has(problem, TRAIT_CELLS) || tour_find_reach(problem, &job.reach, job.scratch, account)) {
        if (has_queues) queueing_search(solver, compiled, job, asked, run_methods, account);
        else run_methods(solver, compiled, &job, asked, board, account);
        if (order.count && asked->aim == SEEK_BEST) prefer_order(&job, board, account);
    }
    arena_rewind(&solver->scratch, mark);
    return board;
}
