#include "solve/solver.h"

#include "base/cpu.h"
#include "base/error.h"
#include "base/parallel.h"

const char *sortie_version(void) {
    return SORTIE_VERSION;
}

sortie_options sortie_default_options(void) {
    return (sortie_options){.time_limit = 10, .seed = 1, .threads = 1};
}

sortie_solver *sortie_solver_create(void) {
    sortie_solver *solver = NEW(sortie_solver, 1);
    if (solver) solver->avx2 = cpu_has_avx2();
    return solver;
}

void sortie_solver_destroy(sortie_solver *solver) {
    if (!solver) return;
    arena_free(&solver->scratch);
    grid_free(&solver->paths);
    direct_free(&solver->direct);
    labels_free(&solver->labels);
    VEC_FREE(solver->result.best.nodes);
    VEC_FREE(solver->cells);
    VEC_FREE(solver->visits);
    VEC_FREE(solver->stops);
    VEC_FREE(solver->path);
    memory_free(solver);
}

static bool check_options(const sortie_options *options, sortie_error *error) {
    if (!(options->time_limit >= 0)) return FAIL(error, "the time limit must not be negative");
    if (options->work_limit < 0) return FAIL(error, "the work limit must not be negative");
    if (options->threads < 0) return FAIL(error, "threads must not be negative; 0 means all cores");
    return (unsigned)options->detail <= SORTIE_DETAIL_TOTALS || FAIL(error, "there is no such level of detail");
}

bool solver_begin(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options,
                  sortie_error *error) {
    solver->options = options ? *options : sortie_default_options();
    if (!check_options(&solver->options, error) || !sortie_mission_validate(mission, error) ||
        !units_choose(mission, &solver->scale, error))
        return false;
    solver->mission = mission;
    solver->options.threads = parallel_threads(&solver->options);
    solver->account = meter_start(&solver->shared, &solver->options);
    arena_clear(&solver->scratch);
    grid_open(&solver->paths, mission->map, mission->rules.moves, solver->options.threads, solver->avx2);
    return true;
}

bool solver_end(const sortie_solver *solver, sortie_error *error) {
    return !atomic_load(&solver->shared.out_of_memory) || FAIL_MEMORY(error);
}
