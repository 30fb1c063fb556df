/* An audit is three searches under one limit: for the prizes, for a trap, and for the par. The first may take a third
 * of the time, the second half of what is left, and the last all the rest. */
#include "audit/report.h"
#include "audit/trap.h"
#include "base/error.h"
#include "solve/solve.h"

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
        meter slice = meter_share(account, 1.0 / 3);
        find_unreachable(report, &level, may_take, &slice);
        meter_merge(account, &slice);
        slice = meter_share(account, 0.5);
        find_trap(report, &level, may_take, &slice);
        meter_merge(account, &slice);
    }
    regions_close(&level);
}

/* The par is the plan of the level with every value 0. */
static void find_par(sortie_report *report, sortie_solver *solver, sortie_mission level, solver_call *call) {
    for (int kind = 0; kind < POINT_KINDS; kind++) {
        if (!OWN_ITEMS(&solver->answers, level.points[kind])) return;
        for (int i = 0; i < level.points[kind].count; i++) level.points[kind].at[i].value = 0;
    }
    level.rules.objective = SORTIE_SCORE_THEN_TIME;
    level.extra[SORTIE_FALLBACK] = 0;
    level.kept_plan = NULL;
    sortie_plan par = solve_mission(solver, &level, call->options.detail, &call->account);
    if (!(report->par = sortie_plan_copy(&par, call->options.detail, NULL))) meter_out_of_memory(&call->account);
    if (par.status == SORTIE_OPTIMAL || par.status == SORTIE_INFEASIBLE) report->unsettled &= ~SORTIE_FINDING_PAR;
}

sortie_report *sortie_audit(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options,
                            sortie_error *error) {
    solver_call call;
    if (!solver_begin(solver, mission, options, &call, error) || !level_check_rules(mission, "audit", error))
        return NULL;
    sortie_report *report = NEW(sortie_report, 1);
    if (!report && !FAIL_MEMORY(error)) return NULL;
    report->unsettled = sortie_report_unsettled(NULL);
    sortie_mission alone = mission_of_vehicle(mission, 0);
    explore(report, &alone, &call.account);
    if (!call.account.stopped) find_par(report, solver, alone, &call);
    if (solver_end(solver, &call, error)) return report;
    sortie_report_destroy(report);
    return NULL;
}
