/* A solve asks for the best plan. If there is none, it asks why, and for the next best thing. */
#include "solve/solve.h"

#include "check/complete.h"
#include "solve/diagnose.h"
#include "solve/fallback.h"
#include "solve/legs.h"
#include "solve/question.h"

static const double SHARE_FOR_THE_REASON = 0.3; /* of the time left, where a fallback is wanted too */

/* Makes the mission follow a plan's prizes and chargers, which puts that plan on the board before any search. */
static void follow_stops(sortie_mission *mission, const sortie_plan *plan, arena *pool) {
    for (int vehicle = 0; vehicle < mission_vehicles(mission) && (vehicle || OWN_ITEMS(pool, mission->fleet));
         vehicle++) {
        const sortie_plan *route = plan_of_vehicle(plan, vehicle);
        int_vec order = {TAKE(pool, int, route->stop_count)};
        for (int i = 0; order.at && i < route->stop_count; i++) {
            const sortie_stop *stop = &route->stops[i];
            if (stop->point >= 0 && (stop->kind == SORTIE_PRIZE || stop->kind == SORTIE_CHARGER))
                order.at[order.count++] = stop->kind == SORTIE_PRIZE ? stop->point : ~stop->point;
        }
        *(mission->fleet.count ? &mission->fleet.at[vehicle].order : &mission->order) = order;
    }
}

/* A legal plan stands unless it is beaten, even if there is no time to make a table. Any bounds that were found hold
 * for it too, as it scores no less. */
static void improve_on(sortie_solver *solver, question asked, sortie_plan *kept, meter *account) {
    sortie_mission following = *asked.mission;
    follow_stops(&following, kept, &solver->answers);
    asked.mission = &following;
    asked.is_final = true;
    sortie_plan found;
    ask(solver, &asked, &found, account);
    if (!plan_beats(kept, &found, following.rules.objective)) {
        *kept = found;
        return;
    }
    plan_keep_detail(kept, asked.detail);
    bool has_bounds = plan_has_route(&found);
    plan_set_bounds(kept, &following, has_bounds ? found.score_bound : mission_most_score(&following),
                    has_bounds ? plan_counted_bound(&found, following.rules.objective) : 0);
}

static void plan_quickly(sortie_solver *solver, question asked, double seconds, sortie_plan *plan, meter *account) {
    asked.is_final = true;
    asked.detail = MIN(asked.detail, SORTIE_DETAIL_STOPS); /* to be followed */
    meter slice = meter_slice(account, seconds);
    ask(solver, &asked, plan, &slice);
    meter_merge(account, &slice);
}

/* Begins from the mission's kept plan; or, where the exact table keeps the caller waiting, from one on estimated legs.
 */
static void find_best(sortie_solver *solver, const question *asked, sortie_plan *plan, meter *account) {
    const sortie_mission *mission = asked->mission;
    const sortie_plan *kept =
        mission->kept_plan ? check_and_complete(mission, mission->kept_plan, &solver->answers) : NULL;
    double seconds = kept ? 0 : legs_seconds_for_a_first_plan(solver, mission, account);
    plan->status = SORTIE_UNKNOWN;
    if (kept) *plan = *kept;
    if (seconds) plan_quickly(solver, *asked, seconds, plan, account);
    if (plan_has_route(plan)) improve_on(solver, *asked, plan, account);
    else if (plan->status == SORTIE_UNKNOWN) ask(solver, asked, plan, account);
}

static void explain(sortie_solver *solver, const question *asked, sortie_plan *plan, meter *account) {
    bool falls_back = asked->mission->extra[SORTIE_FALLBACK] != 0;
    *plan = NO_PLAN;
    plan->status = SORTIE_INFEASIBLE;
    if (asked->failing) {
        meter share = meter_share(account, falls_back ? SHARE_FOR_THE_REASON : 1);
        plan->reason = diagnose(solver, asked->mission, asked->failing, &share);
        meter_merge(account, &share);
    }
    if (falls_back) plan->fallback = fallback_find(solver, asked->mission, asked->detail, account);
}

void solve_mission(sortie_solver *solver, const sortie_mission *mission, sortie_detail detail, double patience,
                   meter *account) {
    failing what;
    question asked = {mission, SEEK_BEST, detail, ROUGH_TIMES, .shows_progress = true, .patience = patience};
    if (detail != SORTIE_DETAIL_TOTALS) what = (failing){0}, asked.failing = &what;
    if (!mission->misplaced.count) find_best(solver, &asked, &solver->plan, account);
    if (mission->misplaced.count || solver->plan.status == SORTIE_INFEASIBLE)
        explain(solver, &asked, &solver->plan, account);
}

const sortie_plan *sortie_solve(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options,
                                sortie_error *error) {
    solver_call call;
    if (!solver_begin(solver, mission, options, &call, error)) return NULL;
    bool sums = mission_sums_times(mission); /* which only the stops tell apart from the time */
    sortie_detail detail = call.options.detail;
    solve_mission(solver, mission, sums ? MIN(detail, SORTIE_DETAIL_STOPS) : detail, 0, &call.account);
    if (sums) plan_keep_detail(&solver->plan, detail);
    return solver_end(solver, &call, error) ? &solver->plan : NULL;
}
