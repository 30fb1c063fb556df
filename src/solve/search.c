#include "solve/search.h"

#include <string.h>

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
    return (tour_vehicle){.budget = MAX(a.budget, b.budget),
                          .range = MAX(a.range, b.range),
                          .first_range = MAX(a.range, b.range),
                          .rate = MAX(a.rate, b.rate)};
}

/* Gives each vehicle the problem that it has alone, and the fleet the loosest limits of any. */
static void set_vehicles(compiled_mission *compiled, const sortie_mission *vehicles) {
    tour_problem *problem = &compiled->problem;
    tour_vehicle loosest = {0};
    bool has_battery = false;
    for (int vehicle = 0; vehicle < problem->vehicles; vehicle++) {
        tour_problem *alone = &compiled->alone[vehicle];
        tour_vehicle own = binding_limits(compiled, &vehicles[vehicle]);
        *alone = *problem;
        alone->traits &= ~FLEETS;
        alone->vehicles = 1;
        alone->alone = alone;
        alone->required = compiled->required_alone;
        if (tour_has(problem, TRAIT_OWN_LEGS))
            memcpy(alone->legs, compiled->vehicles[vehicle].legs, sizeof alone->legs);
        set_limits(alone, own, compiled->vehicles[vehicle].start, own.range < NEVER, compiled->chargers);
        loosest = vehicle ? looser_of(loosest, own) : own;
        has_battery |= own.range < NEVER;
    }
    set_limits(problem, loosest, problem->prizes, has_battery, compiled->chargers);
    problem->alone = compiled->alone;
}

static void set_windows(compiled_mission *compiled, const sortie_mission *mission) {
    tour_problem *problem = &compiled->problem;
    bool has_any = false;
    problem->last_opening = 0;
    for (int node = 0; node < problem->first_charger + compiled->chargers; node++) {
        int prize = compiled_prize(compiled, node);
        tour_window window =
            prize < 0 ? (tour_window){0, NEVER}
                      : units_window(&compiled->scale, mission, mission->points[SORTIE_PRIZE].at[prize].window);
        compiled->windows[node] = window;
        problem->last_opening = MAX(problem->last_opening, window.open);
        has_any |= window.open > 0 || window.close < NEVER;
    }
    set_trait(problem, TRAIT_WINDOWS, has_any);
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
    if (board->best.found && follow_order(job, job->order, board_draft(board), &overtime)) board_prefer_draft(board);
    meter_merge(account, &overtime);
}

const tour_board *search(sortie_solver *solver, compiled_mission *compiled, const sortie_mission *vehicles,
                         const question *asked, meter *account) {
    tour_problem *problem = &compiled->problem;
    tour_board *board = &solver->board;
    problem->least_time =
        asked->aim == SEEK_QUICKEST || (asked->aim == SEEK_BEST && vehicles->rules.objective == SORTIE_SCORE_THEN_TIME);
    if (compiled->scale.has_clock) set_windows(compiled, vehicles);
    set_vehicles(compiled, vehicles);
    board_begin(board, problem);
    meter_note_bound(account, board->score_bound);
    if (problem->vehicle.budget < 0 || (problem->vehicle.first_range < 0 && !compiled->scale.has_clock)) {
        board->score_bound = NO_ROUTE;
        return board;
    }
    arena_mark mark = solver->scratch.top;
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
        portfolio_run(asked->methods ? asked->methods : solver->methods, &job, board, &solver->efforts, account);
        if (order.count && asked->aim == SEEK_BEST) prefer_order(&job, board, account);
    }
    arena_rewind(&solver->scratch, mark);
    return board;
}
