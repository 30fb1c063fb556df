/* An audit is three searches under one limit: for the prizes, for a trap, and for the par. The first may take a third
 * of the time, the second half of what is left, and the last all the rest. Before the last, the flaws are explained. */
#include "audit/obstacles.h"
#include "audit/report.h"
#include "audit/trap.h"
#include "audit/why.h"
#include "base/error.h"
#include "solve/solve.h"

static const double SHARE_FOR_CAUSES = 0.25; /* of the time left */

/* Seconds of work for the proof of the par, under the default limits. With many required prizes it seldom ends. */
static const double PATIENCE = 1, PATIENCE_WITH_MANY = 0.2;
enum { MANY_REQUIRED = 60 };

static void find_unreachable(sortie_report *report, audited_level *level, bool *may_take, meter *account) {
    const point_list *prizes = &level->mission->points[SORTIE_PRIZE];
    prospects_find_prizes(level, may_take, account);
    if (!account->stopped) report->unsettled &= ~SORTIE_FINDING_UNREACHABLE;
    for (int i = 0; i < prizes->count; i++)
        if (!may_take[i] && !prizes->at[i].is_done && !VEC_PUSH(report->unreachable, i)) meter_out_of_memory(account);
}

static void find_trap(sortie_report *report, audited_level *level, const bool *may_take, timed_walk *walk,
                      meter *account) {
    if (trap_find(level, may_take, walk, account) && !report_set_trap(report, level, walk))
        meter_out_of_memory(account);
    if (!account->stopped) report->unsettled &= ~SORTIE_FINDING_TRAP;
}

static void find_obstacles(sortie_report *report, audited_level *level, meter *account) {
    int count = report->unreachable.count, *cells = TAKE(&level->pool, int, count);
    if (!cells || !VEC_RESIZE(report->obstacles, count)) {
        meter_out_of_memory(account);
        return;
    }
    for (int i = 0; i < count; i++) cells[i] = level->mission->points[SORTIE_PRIZE].at[report->unreachable.at[i]].cell;
    obstacles_find(level, cells, count, report->obstacles.at, account);
}

static void explore(sortie_report *report, const sortie_mission *mission, meter *account) {
    audited_level level = {0};
    timed_walk walk = {0};
    bool *may_take = TAKE(&level.pool, bool, mission->points[SORTIE_PRIZE].count);
    if (may_take ? regions_open(&level, mission, account) : meter_out_of_memory(account)) {
        meter slice = meter_share(account, 1.0 / 3);
        find_unreachable(report, &level, may_take, &slice);
        meter_merge(account, &slice);
        slice = meter_share(account, 0.5);
        find_trap(report, &level, may_take, &walk, &slice);
        meter_merge(account, &slice);
        slice = meter_share(account, SHARE_FOR_CAUSES);
        if (report->unreachable.count) find_obstacles(report, &level, &slice);
        if (sortie_report_trap(report)) report->why = why_find(&level, &walk, may_take, &slice);
        meter_merge(account, &slice);
    }
    VEC_FREE(walk);
    regions_close(&level);
}

/* The patience for the par. Where that is limited, the rest of the call is timed by its work too, so that it repeats.
 */
static double ration(solver_call *call, const sortie_mission *level) {
    sortie_options *options = &call->options;
    if (options->has_own_limit || options->work_limit || options->time_limit != sortie_default_options().time_limit)
        return 0;
    options->spent = meter_clock(&call->account);
    options->work_limit = (int64_t)(options->time_limit * 1e6);
    meter_start(&call->account, &call->shared, options);
    return mission_count_required(level) < MANY_REQUIRED ? PATIENCE : PATIENCE_WITH_MANY;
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
    double patience = ration(call, &level);
    solve_mission(solver, &level, call->options.detail, patience, &call->account);
    if (!(report->par = sortie_plan_copy(&solver->plan, call->options.detail, NULL)))
        meter_out_of_memory(&call->account);
    if (solver->plan.status != SORTIE_UNKNOWN) report->unsettled &= ~SORTIE_FINDING_PAR;
}

/* A level that ended at its start for want of a goal would be sound whatever its walls. */
static bool check_goal(const sortie_mission *level, sortie_error *error) {
    sortie_end end = level->rules.end;
    bool has_goal = level->points[SORTIE_GOAL].count || end == SORTIE_END_AT_START || end == SORTIE_END_ANYWHERE;
    return (has_goal && level->extra[SORTIE_GOAL_IS_IMPLIED] == 0) ||
           FAIL(error, "the level has no goal to audit; draw one (< on a grid, or a rule {is: goal, ...} that matches "
                       "something on a Tiled map), or write goal: [x, y], goal: start or goal: any");
}

sortie_report *sortie_audit(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options,
                            sortie_error *error) {
    solver_call call;
    if (!solver_begin(solver, mission, options, &call, error) || !level_check_rules(mission, "audit", error))
        return NULL;
    sortie_mission alone = mission_of_vehicle(mission, 0);
    if (!check_goal(&alone, error)) return NULL;
    sortie_report *report = NEW(sortie_report, 1);
    if (!report && !FAIL_MEMORY(error)) return NULL;
    report->unsettled = sortie_report_unsettled(NULL);
    explore(report, &alone, &call.account);
    if (!call.account.stopped) find_par(report, solver, alone, &call);
    if (solver_end(solver, &call, error)) return report;
    sortie_report_destroy(report);
    return NULL;
}
