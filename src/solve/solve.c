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
        const sortie_plan *route = plan_route(plan, vehicle);
        int_vec order = {TAKE(pool, int, route->stop_count)};
        for (const sortie_stop *stop = route->stops; order.at && stop < route->stops + route->stop_count; stop++)
            if (stop->point >= 0 && (stop->kind == SORTIE_PRIZE || stop->kind == SORTIE_CHARGER))
                order.at[order.count++] = stop->kind == SORTIE_PRIZE ? stop->point : ~stop->point;
        *(mission->fleet.count ? &mission->fleet.at[vehicle].order : &mission->order) = order;
    }
}

/* A legal plan stands unless it is beaten, even if there is no time to make a table. Any bounds that were found hold
 * for it too, as it scores no less. */
static sortie_plan improve_on(sortie_solver *solver, sortie_plan *kept, question asked, meter *account) {
    sortie_mission following = *asked.mission;
    follow_stops(&following, kept, &solver->answers);
    asked.mission = &following;
    asked.is_final = true;
    sortie_plan found = ask(solver, asked, account);
    if (!plan_beats(kept, &found, following.rules.objective)) return found;
    plan_keep_detail(kept, asked.detail);
    bool has_bounds = plan_has_route(&found);
    plan_set_bounds(kept, &following, has_bounds ? found.score_bound : mission_most_score(&following),
                    has_bounds ? plan_counted_bound(&found, following.rules.objective) : 0);
    return *kept;
}

/* Where the exact table keeps the caller waiting, there is a plan on estimated legs first. */
static sortie_plan plan_soon_then_well(sortie_solver *solver, question asked, meter *account) {
    double seconds = legs_seconds_for_a_first_plan(solver, asked.mission, account);
    if (!seconds) return ask(solver, asked, account);
    question hasty = asked;
    hasty.is_final = true;
    hasty.detail = MIN(asked.detail, SORTIE_DETAIL_STOPS); /* to be followed */
    meter slice = meter_slice(account, seconds);
    sortie_plan first = ask(solver, hasty, &slice);
    meter_merge(account, &slice);
    if (first.status == SORTIE_INFEASIBLE) return first;
    return plan_has_route(&first) ? improve_on(solver, &first, asked, account) : ask(solver, asked, account);
}

static sortie_plan explain(sortie_solver *solver, const sortie_mission *mission, const failing *what,
                           sortie_detail detail, meter *account) {
    bool falls_back = mission->extra[SORTIE_FALLBACK] != 0;
    sortie_plan plan = NO_PLAN;
    plan.status = SORTIE_INFEASIBLE;
    if (detail != SORTIE_DETAIL_TOTALS) {
        meter share = meter_share(account, falls_back ? SHARE_FOR_THE_REASON : 1);
        plan.reason = diagnose(solver, mission, what, &share);
        meter_merge(account, &share);
    }
    if (falls_back) plan.fallback = fallback_find(solver, mission, detail, account);
    return plan;
}

sortie_plan solve_mission(sortie_solver *solver, const sortie_mission *mission, sortie_detail detail, double patience,
                          meter *account) {
    failing what;
    question asked = {mission,
                      SEEK_BEST,
                      detail,
                      ROUGH_TIMES,
                      .shows_progress = true,
                      .patience = patience,
                      .failing = detail == SORTIE_DETAIL_TOTALS ? NULL : &what};
    if (mission->misplaced.count) return explain(solver, mission, &(failing){0}, detail, account);
    sortie_plan *kept = mission->kept_plan ? check_and_complete(mission, mission->kept_plan, &solver->answers) : NULL;
    sortie_plan plan = kept ? improve_on(solver, kept, asked, account) : plan_soon_then_well(solver, asked, account);
    return plan.status == SORTIE_INFEASIBLE ? explain(solver, mission, &what, detail, account) : plan;
}

const sortie_plan *sortie_solve(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options,
                                sortie_error *error) {
    solver_call call;
    if (!solver_begin(solver, mission, options, &call, error)) return NULL;
    bool sums = mission_sums_times(mission); /* which only the stops tell apart from the time */
    sortie_detail detail = call.options.detail;
    sortie_plan plan =
        solve_mission(solver, mission, sums ? MIN(detail, SORTIE_DETAIL_STOPS) : detail, 0, &call.account);
    if (sums) plan_keep_detail(&plan, detail);
    return solver_answer(solver, &call, plan, error);
}
