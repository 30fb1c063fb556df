#include "solve/compile.h"

#include "problem/level.h"
#include "solve/attempt.h"
#include "solve/legs.h"
#include "solve/locks.h"
#include "solve/shortlist.h"

#include <math.h>

typedef struct {
    sortie_solver *solver;
    compile_aim aim;
    ticks limit;       /* longer legs are of no use; in travel's units */
    int *places;       /* by column */
    ticks *from_start; /* to itself and to each prize, if that was measured */
    int culprit;
} compiler;

static int count_goals(const sortie_mission *mission) {
    return mission_end(mission) == SORTIE_END_AT_GOAL ? mission->points[SORTIE_GOAL].count : 0;
}

static bool matters(const compiler *work, int index) {
    const mission_point *prize = &work->solver->mission->points[SORTIE_PRIZE].at[index];
    if (prize->is_done) return false;
    if (locks_key_of(work->solver->mission, prize) >= 0) return true;
    if (work->aim == SEEK_DIRECT || work->aim == SEEK_CULPRIT)
        return work->aim == SEEK_CULPRIT && index == work->culprit;
    if (work->from_start && work->from_start[1 + index] == NEVER && !prize->required) return false;
    return prize->required || (work->aim == SEEK_BEST && prize->value) || work->solver->ways.nature.has_shortcuts;
}

/* Of very many prizes, those within the budget of the start may be few enough for an exact table. */
static bool measure_from_start(compiler *work, ticks budget) {
    sortie_solver *solver = work->solver;
    int prizes = solver->mission->points[SORTIE_PRIZE].count;
    if (prizes <= MOST_TABLED_NODES || budget >= NEVER || solver->fleet.count > 1 || solver->ways.nature.has_shortcuts)
        return true;
    int *places = TAKE(&solver->scratch, int, 1 + prizes);
    work->from_start = TAKE(&solver->scratch, ticks, 1 + prizes);
    if (solver->scratch.failed) return meter_out_of_memory(&solver->account);
    places[0] = mission_start(solver->mission)->cell;
    for (int i = 0; i < prizes; i++) places[1 + i] = solver->mission->points[SORTIE_PRIZE].at[i].cell;
    table_query query = {places, 1 + prizes, 1, MAX(budget, 0) / solver->scale.per_unit, 0, work->from_start};
    return travel_fill(&solver->ways, &query, &solver->account);
}

/* Lists the prizes that matter, with their worth. */
static bool list_prizes(compiler *work, int most_nodes) {
    sortie_solver *solver = work->solver;
    const sortie_mission *mission = solver->mission;
    tour_problem *problem = &solver->compiled.problem;
    int64_t *value = TAKE_ZEROS(&solver->scratch, int64_t, most_nodes);
    ticks *service = TAKE_ZEROS(&solver->scratch, ticks, most_nodes);
    bool *required = TAKE_ZEROS(&solver->scratch, bool, most_nodes);
    solver->compiled.prize_of = TAKE(&solver->scratch, int, most_nodes);
    const bool *is_set_aside =
        work->aim == SEEK_BEST && !mission_is_level(mission) ? shortlist_prizes(solver, work->limit) : NULL;
    if (solver->scratch.failed) return false;
    *problem = (tour_problem){is_set_aside ? TRAIT_PARTIAL : 0, .value = value, .service = service, .drain = service,
                              .required = required};
    for (int i = 0; i < mission->points[SORTIE_PRIZE].count; i++) {
        const mission_point *prize = &mission->points[SORTIE_PRIZE].at[i];
        int64_t worth = work->aim == SEEK_BEST ? mission_worth(prize) : 0;
        if (is_set_aside && is_set_aside[i]) {
            problem->value_set_aside += worth;
        } else if (matters(work, i)) {
            int node = problem->prizes++;
            value[node] = worth;
            service[node] = units_ticks(&solver->scale, prize->service);
            required[node] = prize->required;
            solver->compiled.prize_of[node] = i;
            work->places[node] = prize->cell;
        }
    }
    return true;
}

static bool add_clock(sortie_solver *solver, int nodes) {
    const sortie_mission *mission = solver->mission;
    tour_problem *problem = &solver->compiled.problem;
    ticks *drain = TAKE_ZEROS(&solver->scratch, ticks, nodes);
    problem->window = solver->compiled.windows = TAKE(&solver->scratch, tour_window, nodes);
    if (solver->scratch.failed) return false;
    problem->traits |= TRAIT_CLOCK;
    problem->drain = drain;
    problem->dock_time = units_ticks(&solver->scale, mission->extra[SORTIE_DOCK_TIME]);
    problem->idle_drain = mission->extra[SORTIE_IDLE_DRAIN];
    for (int node = 0; node < problem->prizes; node++) {
        drain[node] = MIN((ticks)((double)problem->service[node] * problem->idle_drain), problem->service[node]);
        problem->spared += problem->service[node] - drain[node];
    }
    return true;
}

static bool have_same_ends(const sortie_mission *a, const sortie_mission *b) {
    bool same = mission_start(a)->cell == mission_start(b)->cell && mission_end(a) == mission_end(b) &&
                count_goals(a) == count_goals(b);
    for (int i = 0; same && i < count_goals(a); i++)
        same = a->points[SORTIE_GOAL].at[i].cell == b->points[SORTIE_GOAL].at[i].cell;
    return same;
}

/* Gives a vehicle the nodes from `count` on, unless it can share another's. Returns the new count. */
static int list_ends(const compiler *work, int vehicle, int count) {
    const sortie_mission *mission = solver_mission_of(work->solver, vehicle);
    compiled_vehicle *all = work->solver->compiled.vehicles;
    int first = 0, goals = count_goals(mission);
    while (first < vehicle && !have_same_ends(solver_mission_of(work->solver, first), mission)) first++;
    all[vehicle] =
        (compiled_vehicle){first < vehicle ? all[first].start : count, .goal_columns = goals > 1 ? goals : 0};
    if (first < vehicle) return count;
    work->places[count] = mission_start(mission)->cell;
    work->places[count + 1] = goals == 1 ? mission->points[SORTIE_GOAL].at->cell : mission_start(mission)->cell;
    return count + 2;
}

static int list_goals(const compiler *work, int vehicle, int count) {
    compiled_vehicle *all = work->solver->compiled.vehicles;
    int first = 0;
    while (all[first].start != all[vehicle].start) first++;
    all[vehicle].first_goal = first < vehicle ? all[first].first_goal : count;
    for (int i = 0; first == vehicle && i < all[vehicle].goal_columns; i++)
        work->places[count++] = solver_mission_of(work->solver, vehicle)->points[SORTIE_GOAL].at[i].cell;
    return count;
}

static bool list_nodes(compiler *work) {
    sortie_solver *solver = work->solver;
    const sortie_mission *mission = solver->mission;
    compiled_mission *compiled = &solver->compiled;
    tour_problem *problem = &compiled->problem;
    int vehicles = solver_vehicles(solver),
        most = mission->points[SORTIE_PRIZE].count + 2 * vehicles + compiled->chargers + mission->door_cells.count,
        goals = 0;
    for (int i = 0; i < vehicles; i++) goals += count_goals(solver_mission_of(solver, i));
    work->places = TAKE(&solver->scratch, int, most + goals);
    compiled->vehicles = TAKE(&solver->scratch, compiled_vehicle, vehicles);
    if (vehicles > 1) {
        compiled->alone = TAKE(&solver->scratch, tour_problem, vehicles);
        compiled->none_required = TAKE_ZEROS(&solver->scratch, bool, most);
    }
    if (!list_prizes(work, most)) return meter_out_of_memory(&solver->account);
    int count = problem->prizes;
    for (int i = 0; i < vehicles; i++) count = list_ends(work, i, count);
    problem->first_charger = count;
    for (int i = 0; i < compiled->chargers - mission_refills(mission); i++)
        work->places[count++] = mission->points[SORTIE_CHARGER].at[i].cell;
    for (int i = 0; i < mission_refills(mission); i++)
        work->places[count++] = mission->points[SORTIE_REFILL].at[i].cell;
    for (int i = 0; i < mission->door_cells.count; i++) work->places[count++] = mission->door_cells.at[i];
    for (int i = 0; i < vehicles; i++) count = list_goals(work, i, count);
    problem->stride = count;
    problem->places = work->places;
    if (vehicles > 1) problem->traits |= TRAIT_FLEET;
    return !solver->scale.has_clock || add_clock(solver, most) || meter_out_of_memory(&solver->account);
}

bool compile(sortie_solver *solver, compile_aim aim) {
    tour_problem *problem = &solver->compiled.problem;
    ticks budget = 0, longest_leg = 0;
    bool may_charge = false;
    for (int i = 0; i < solver_vehicles(solver); i++) {
        route_limits own =
            aim == SEEK_BEST ? attempt_limits(solver, i, GIVEN_LIMITS) : (route_limits){NEVER, NEVER, NEVER};
        budget = MAX(budget, own.budget);
        longest_leg = MAX(longest_leg, mission_is_level(solver->mission) ? own.budget : MIN(own.budget, own.range));
        may_charge |= own.range < NEVER ||
                      ((aim == SEEK_ANY || aim == SEEK_CULPRIT) &&
                       (solver_mission_of(solver, i)->rules.battery < INFINITY || solver->ways.nature.has_shortcuts));
    }
    compiler work = {solver, aim, MIN(longest_leg, NEVER - 1) / solver->scale.per_unit};
    if (aim == SEEK_CULPRIT) work.culprit = compiled_culprit(solver);
    arena_clear(&solver->scratch);
    solver->compiled.chargers =
        (may_charge ? solver->mission->points[SORTIE_CHARGER].count : 0) + mission_refills(solver->mission);
    if (!measure_from_start(&work, budget) || !list_nodes(&work)) return false;
    if (solver->ways.nature.has_parity) problem->traits |= TRAIT_PARITY;
    bool needs_table = problem->prizes || solver->scale.per_unit > 1 || tour_has(problem, TRAIT_CLOCK | TRAIT_FLEET) ||
                       !mission_has_even_steps(solver->mission) ||
                       (!may_charge && !solver->compiled.vehicles->goal_columns);
    if (!needs_table) problem->traits |= TRAIT_CELLS;
    table_query query = {work.places, (int)problem->stride,
                         problem->first_charger + solver->compiled.chargers + solver->mission->door_cells.count,
                         work.limit};
    return !needs_table || legs_compile(solver, query, aim == SEEK_DIRECT || (aim == SEEK_BEST && problem->prizes));
}

int compiled_culprit(const sortie_solver *solver) {
    int node = solver->board.culprit;
    return node >= 0 && node < solver->compiled.problem.prizes ? solver->compiled.prize_of[node] : -1;
}

int compiled_goal(const sortie_solver *solver, int node, ticks now) {
    const compiled_vehicle *own = &solver->compiled.vehicles[solver->vehicle];
    const tour_problem *problem = solver_problem(solver);
    if (mission_end(solver->mission) != SORTIE_END_AT_GOAL) return -1;
    if (tour_has(problem, TRAIT_CELLS)) return solver->cells.goal;
    tour_problem walked = *problem;
    if (problem->level) walked.legs[OUTWARD] = problem->level->legs;
    int first = own->first_goal, best = 0;
    for (int goal = 1; goal < own->goal_columns; goal++)
        if (tour_leg(&walked, node, first + goal, now) < tour_leg(&walked, node, first + best, now)) best = goal;
    return best;
}
