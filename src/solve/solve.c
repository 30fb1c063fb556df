/* The pipeline: mission -> table -> tour -> plan. */
#include "solve/attempt.h"
#include "solve/diagnose.h"
#include "solve/itinerary.h"

#include <math.h>

static double to_score(const sortie_mission *mission, int64_t value) {
    return (double)(value + mission_start(mission)->value) / VALUE_SCALE;
}

static int64_t total_value(const sortie_solver *solver) {
    int64_t total = 0;
    for (int i = 0; i < solver->mission->points[SORTIE_PRIZE].count; i++)
        total += solver->mission->points[SORTIE_PRIZE].at[i].value;
    return total;
}

static void describe_progress(const void *context, int64_t score, int64_t score_bound, int64_t drain,
                              sortie_progress *progress) {
    const sortie_solver *solver = context;
    progress->score = to_score(solver->mission, score);
    progress->score_bound = to_score(solver->mission, solver->table.is_partial ? total_value(solver) : score_bound);
    progress->time = units_elapsed(&solver->scale, solver->mission, drain);
}

static void write_route(sortie_solver *solver) {
    const sortie_mission *mission = solver->mission;
    const tour_result *result = &solver->result;
    sortie_plan *plan = &solver->plan;
    plan->status = tour_is_settled(&solver->table.problem, result) ? SORTIE_OPTIMAL : SORTIE_FEASIBLE;
    plan->score = to_score(mission, result->best.score);
    plan->score_bound = to_score(mission, MAX(result->score_bound, result->best.score));
    plan->time = units_elapsed(&solver->scale, mission, result->best.time);
    if (solver->options.detail != SORTIE_DETAIL_TOTALS && !itinerary_write(solver)) return;
    plan->time_bound = result->time_bound >= result->best.time
                           ? plan->time
                           : fmin(plan->time, units_elapsed(&solver->scale, mission, result->time_bound));
}

/* An estimated table proves nothing, but the required prizes alone may be few enough for an exact one. */
static void try_to_prove_impossible(sortie_solver *solver, allowance allowed) {
    arena_clear(&solver->scratch);
    solver->shared.describe = NULL;
    if (attempt_prepare(solver, allowed, true)) attempt_run(solver, allowed, false, &solver->account);
    solver->result.best.found = false;
}

/* What was proved of some of the prizes says little of them all. On a grid, though, more prizes make no route possible.
 */
static void widen_bounds(sortie_solver *solver) {
    tour_result *result = &solver->result;
    if (result->score_bound < 0 && solver->table.problem.metric) return;
    result->score_bound = total_value(solver);
    result->time_bound = 0;
}

static void find_route(sortie_solver *solver) {
    allowance allowed = units_allowance(&solver->scale, solver->mission);
    bool least_time = solver->mission->rules.objective == SORTIE_SCORE_THEN_TIME;
    meter *account = &solver->account;
    if (account->stopped || !attempt_prepare(solver, allowed, false)) {
        attempt_give_up(solver);
        return;
    }
    double until = account->until;
    if (isfinite(until) && !solver->on_cells && solver->table.problem.prizes)
        account->until -= fmin(attempt_tracing_seconds(solver), meter_left(account) / 2);
    attempt_run(solver, allowed, least_time, account);
    account->until = until;
    if (!solver->on_cells && solver->table.is_partial) widen_bounds(solver);
    if (!solver->on_cells && solver->table.problem.estimated && !solver->result.best.found)
        try_to_prove_impossible(solver, allowed);
}

const sortie_plan *sortie_solve(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options,
                                sortie_error *error) {
    if (!solver_begin(solver, mission, options, error)) return NULL;
    solver->shared.describe = describe_progress;
    solver->shared.context = solver;
    solver->plan = (sortie_plan){.status = SORTIE_UNKNOWN, .reason = {.needs = NAN, .message = ""}};

    find_route(solver);
    if (!solver_end(solver, error)) return NULL;
    if (solver->result.best.found) {
        write_route(solver);
    } else if (solver->result.score_bound < 0) {
        solver->plan.status = SORTIE_INFEASIBLE;
        if (solver->options.detail != SORTIE_DETAIL_TOTALS) diagnose(solver);
    }
    return solver_end(solver, error) ? &solver->plan : NULL;
}
