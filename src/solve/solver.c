#include "solve/solver.h"

#include "base/cpu.h"
#include "base/error.h"
#include "base/parallel.h"

const char *sortie_version(void) {
    return SORTIE_VERSION;
}

sortie_options sortie_default_options(void) {
    return (sortie_options){.time_limit = 10, .seed = 1, .threads = 1, .from_defaults = true};
}

sortie_solver *sortie_solver_create(void) {
    sortie_solver *solver = NEW(sortie_solver, 1);
    if (!solver) return NULL;
    solver->avx2 = cpu_has_avx2();
    solver->methods = ALL_METHODS;
    return solver;
}

void sortie_solver_destroy(sortie_solver *solver) {
    if (!solver) return;
    arena_free(&solver->scratch);
    travel_free(&solver->ways);
    cells_free(&solver->cells);
    labels_free(&solver->labels);
    board_free(&solver->board);
    VEC_FREE(solver->order);
    VEC_FREE(solver->fleet);
    VEC_FREE(solver->route.visits);
    VEC_FREE(solver->traced);
    VEC_FREE(solver->milestones);
    result_free(&solver->result);
    memory_free(solver);
}

static bool check_options(const sortie_options *options, sortie_error *error) {
    if (!(options->time_limit >= 0)) return FAIL(error, "the time limit must not be negative");
    if (options->work_limit < 0) return FAIL(error, "the work limit must not be negative");
    if (options->threads < 0) return FAIL(error, "threads must not be negative; 0 means all cores");
    return (unsigned)options->detail <= SORTIE_DETAIL_TOTALS || FAIL(error, "there is no such level of detail");
}

void solver_take_vehicle(sortie_solver *solver, int vehicle) {
    solver->vehicle = vehicle;
    solver->mission = solver->cells.mission = solver_mission_of(solver, vehicle);
    if (solver_has_own_ways(solver)) travel_open(&solver->ways, solver->mission, solver->options.threads, solver->avx2);
}

bool solver_begin(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options,
                  sortie_error *error) {
    if (!GIVEN(solver, error)) return false;
    solver->options = options ? *options : sortie_default_options();
    if (!check_options(&solver->options, error) || !sortie_mission_validate(mission, error)) return false;
    if (!VEC_RESIZE(solver->fleet, mission->fleet.count)) return FAIL_MEMORY(error);
    for (int i = 0; i < mission->fleet.count; i++) solver->fleet.at[i] = mission_of_vehicle(mission, i);
    solver->whole = mission;
    solver->options.threads = parallel_threads(&solver->options);
    solver_take_vehicle(solver, 0);
    travel_open(&solver->ways, solver->mission, solver->options.threads, solver->avx2);
    if (!units_choose(solver->mission, solver_vehicles(solver), solver->ways.scale, &solver->scale, error))
        return false;
    int start = mission_start(solver->mission)->cell;
    solver->start_refill =
        mission_refills(solver->mission) ? mission_point_on(solver->mission, SORTIE_REFILL, start) : -1;
    solver->start_charger = solver->scale.has_clock || solver->fleet.count > 1
                                ? -1
                                : mission_point_on(solver->mission, SORTIE_CHARGER, start);
    solver->efforts.count = 0;
    solver->account = meter_start(&solver->shared, &solver->options);
    return true;
}

bool solver_end(const sortie_solver *solver, sortie_error *error) {
    return !solver->account.starved || FAIL_MEMORY(error);
}
