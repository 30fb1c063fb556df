#include "solve/solver.h"

#include "base/cpu.h"
#include "base/error.h"
#include "base/parallel.h"
#include <math.h>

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
    arena_free(&solver->answers);
    arena_free(&solver->scratch);
    travel_free(&solver->ways);
    cells_free(&solver->cells);
    labels_free(&solver->labels);
    board_free(&solver->board);
    board_free(&solver->unqueued);
    route_memory_free(&solver->route);
    memory_free(solver);
}

const sortie_effort *sortie_solver_effort(const sortie_solver *solver, int index) {
    return solver && index >= 0 && index < solver->efforts.count ? &solver->efforts.of[index] : NULL;
}

static bool check_options(const sortie_options *options, sortie_error *error) {
    if (!(options->time_limit >= 0)) return FAIL(error, "the time limit must not be negative");
    if (!(options->spent >= 0 && options->spent < INFINITY)) return FAIL(error, "the time spent must not be negative");
    if (options->work_limit < 0) return FAIL(error, "the work limit must not be negative");
    if (options->threads < 0) return FAIL(error, "threads must not be negative; 0 means all cores");
    return (unsigned)options->detail <= SORTIE_DETAIL_TOTALS || FAIL(error, "there is no such level of detail");
}

bool solver_begin(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options,
                  solver_call *call, sortie_error *error) {
    call->options = options ? *options : sortie_default_options();
    if (!call->options.from_defaults && call->options.time_limit == 0)
        call->options.time_limit = sortie_default_options().time_limit;
    if (!GIVEN(solver, error) || !check_options(&call->options, error) || !sortie_mission_validate(mission, error))
        return false;
    call->options.threads = parallel_threads(&call->options);
    meter_start(&call->account, &call->shared, &call->options);
    arena_clear(&solver->answers);
    solver->efforts.count = 0;
    return true;
}

bool solver_end(const sortie_solver *solver, const solver_call *call, sortie_error *error) {
    if (call->shared.refusal) return FAIL(error, "%s", call->shared.refusal);
    return !(call->account.starved || solver->answers.failed) || FAIL_MEMORY(error);
}
