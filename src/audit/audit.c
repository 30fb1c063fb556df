/* An audit is three searches under one limit: for the prizes, for a trap, and for the par. The first may take a third
 * of the time, the second half of what is left, and the last all the rest. */
#include "audit/report.h"
#include "audit/trap.h"
#include "base/error.h"
#include "solve/solver.h"

static void find_unreachable(sortie_report *report, audited_level *level, bool *may_take, meter *account) {
    const point_list *prizes = &level->mission->points[SORTIE_PRIZE];
    prospects_find_prizes(level, may_take, account);
    if (!account->stopped) report->unsettled &= ~SORTIE_FINDING_UNREACHABLE;
    for (int i = 0; i < prizes->count; i++)
        if (!may_take[i] && !prizes->at[i].is_done && !VEC_PUSH(report->unreachable, i)) meter_out_of_memory(account);
}

static void find_trap(sortie_report *report, audited_level *level, const bool *may_take, meter *account) {
    timed_walk walk = {0};
    if (trap_find(level, may_take, &walk, account) && !report_set_trap(report, level, &walk))
        meter_out_of_memory(account);
    if (!account->stopped) report->unsettled &= ~SORTIE_FINDING_TRAP;
    VEC_FREE(walk);
}

static void explore(sortie_report *report, const sortie_mission *mission, meter *account) {
    audited_level level = {0};
    bool *may_take = TAKE(&level.pool, bool, mission->points[SORTIE_PRIZE].count);
    if (may_take ? regions_open(&level, mission, account) : meter_out_of_memory(account)) {
        meter slice = meter_slice(account, meter_left(account) / 3);
        find_unreachable(report, &level, may_take, &slice);
        meter_merge(account, &slice);
        slice = meter_slice(account, meter_left(account) / 2);
        find_trap(report, &level, may_take, &slice);
        meter_merge(account, &slice);
    }
    regions_close(&level);
}

typedef struct {
    sortie_options options;
    double seconds; /* before the solve began */
} relay;

static bool relay_progress(const sortie_progress *progress, void *context) {
    const relay *given = context;
    sortie_progress overall = *progress;
    overall.seconds += given->seconds;
    return given->options.callback(&overall, given->options.context);
}

static sortie_mission *copy_without_values(const sortie_mission *mission) {
    sortie_mission *copy = mission_copy(mission);
    if (!copy) return NULL;
    for (int kind = 0; kind < POINT_KINDS; kind++)
        for (int i = 0; i < copy->points[kind].count; i++) copy->points[kind].at[i].value = 0;
    copy->rules.objective = SORTIE_SCORE_THEN_TIME;
    copy->extra[SORTIE_FALLBACK] = 0;
    return copy;
}

/* With what is left of the limits under which the solver was begun. */
static bool find_par(sortie_report *report, sortie_solver *solver, const sortie_mission *mission, sortie_error *error) {
    relay given = {solver->options, meter_seconds(&solver->account)};
    sortie_options rest = given.options;
    rest.time_limit = fmax(rest.time_limit - given.seconds, 0);
    if (rest.work_limit) rest.work_limit = MAX(rest.work_limit - solver->account.work / 1000, 1);
    if (rest.callback) rest.callback = relay_progress, rest.context = &given;
    sortie_mission *copy = copy_without_values(mission);
    if (!copy) return FAIL_MEMORY(error);
    report->par = sortie_solve_result(solver, copy, &rest, error);
    sortie_mission_destroy(copy);
    sortie_status status = sortie_report_par(report)->status;
    if (status == SORTIE_OPTIMAL || status == SORTIE_INFEASIBLE) report->unsettled &= ~SORTIE_FINDING_PAR;
    return report->par != NULL;
}

sortie_report *sortie_audit(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options,
                            sortie_error *error) {
    if (!solver_begin(solver, mission, options, error) || !level_check_rules(mission, "audit", error)) return NULL;
    sortie_report *report = NEW(sortie_report, 1);
    if (!report && !FAIL_MEMORY(error)) return NULL;
    report->unsettled = sortie_report_unsettled(NULL);
    sortie_mission alone = mission_of_vehicle(mission, 0);
    explore(report, &alone, &solver->account);
    if (solver_end(solver, error) && (solver->account.stopped || find_par(report, solver, &alone, error)))
        return report;
    sortie_report_destroy(report);
    return NULL;
}
