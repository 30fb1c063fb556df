/* Timing a round as it is given: the mission is changed so that it has just those prizes, and the only method is to
 * follow them. */
#include "base/error.h"
#include "solve/question.h"
#include <float.h>

static const method *const FOLLOW_ALONE[] = {&FOLLOW_METHOD, &CELLS_METHOD, &EMPTY_METHOD, NULL};

static bool list_round(sortie_mission *round, const sortie_stop *stops, int count, arena *pool, sortie_error *error) {
    if (count < 0) return FAIL(error, "the count of stops must not be negative");
    round->order = (int_vec){TAKE(pool, int, count)};
    if (!OWN_ITEMS(pool, round->points[SORTIE_PRIZE]) || !OWN_ITEMS(pool, round->doors) ||
        !OWN_ITEMS(pool, round->windows) || !OWN_ITEMS(pool, round->points[SORTIE_CHARGER]))
        return FAIL_MEMORY(error);
    mission_point *prizes = round->points[SORTIE_PRIZE].at;
    for (int i = 0; i < round->points[SORTIE_PRIZE].count; i++) {
        prizes[i].is_out_of_hand = !prizes[i].is_done;
        prizes[i].is_done = true;
        prizes[i].after.count = 0; /* neither the order nor a stop's skills change any time */
    }
    for (const sortie_stop *stop = stops; stop < stops + count; stop++) {
        if (stop->kind != SORTIE_PRIZE && stop->kind != SORTIE_CHARGER) continue;
        if (stop->point < 0 || stop->point >= round->points[stop->kind].count)
            return FAIL(error, "stop %d is none of the mission's points", (int)(stop - stops) + 1);
        if (stop->kind == SORTIE_PRIZE && !prizes[stop->point].is_done)
            return FAIL(error, "prize %.200s stands twice in the round; keep one",
                        mission_name(round, &prizes[stop->point]));
        if (stop->kind == SORTIE_PRIZE) prizes[stop->point].is_done = false, prizes[stop->point].required = true;
        round->points[stop->kind].at[stop->point].skills = 0;
        round->order.at[round->order.count++] = stop->kind == SORTIE_PRIZE ? stop->point : ~stop->point;
    }
    return mission_validate_places(round, error); /* a prize that was done may lie on a blocked cell */
}

static void lift_closing_times(sortie_mission *round) {
    round->rules.deadline = INFINITY;
    for (int i = 0; i < round->points[SORTIE_PRIZE].count; i++) { /* it still waits for a window that is to come */
        list_part own = round->points[SORTIE_PRIZE].at[i].windows;
        if (own.count) round->windows.at[own.first + own.count - 1].close = INFINITY;
    }
}

/* An endless battery would leave out the stops at refills. */
static void lift_battery(sortie_mission *round) {
    round->rules.battery = round->rules.charge = mission_refills(round) ? DBL_MAX : INFINITY;
}

/* Lifts one limit after another, until there is a route. Only closing times change the windows, and no level has any.
 */
static sortie_plan time_round(sortie_solver *solver, sortie_mission round, sortie_detail detail, meter *account) {
    static void (*const LIFTS[])(sortie_mission *) = {lift_closing_times, lift_battery};
    question asked = {&round,          SEEK_BEST, detail, EXACT_TIMES, round.order.count ? FOLLOW_ALONE : NULL,
                      .is_final = true};
    sortie_plan plan;
    ask(solver, &asked, &plan, account);
    for (int i = 0; i < COUNT_OF(LIFTS) && !plan_has_route(&plan) && !account->stopped; i++) {
        LIFTS[i](&round);
        ask(solver, &asked, &plan, account);
    }
    for (int i = 0; round.rules.battery == DBL_MAX && i < plan.stop_count; i++)
        ((sortie_stop *)plan.stops)[i].battery = INFINITY;
    return plan;
}

const sortie_plan *sortie_time_round(sortie_solver *solver, const sortie_mission *mission, const sortie_stop *stops,
                                     int count, const sortie_options *options, sortie_error *error) {
    solver_call call;
    if ((count && !GIVEN(stops, error)) || !solver_begin(solver, mission, options, &call, error)) return NULL;
    if (mission->fleet.count &&
        !FAIL(error, "a round is for one vehicle, and the mission has vehicles; give a plan with routes, or time each "
                     "round in a mission for its vehicle alone"))
        return NULL;
    sortie_mission round = *mission;
    if (!list_round(&round, stops, count, &solver->answers, error)) return NULL;
    sortie_plan plan = time_round(solver, round, call.options.detail, &call.account);
    if (!plan_has_route(&plan) && round.doors.count && !call.account.stopped) {
        for (int door = 0; door < round.doors.count; door++) mission_open_door(&round, door);
        plan = time_round(solver, round, call.options.detail, &call.account);
    }
    plan.status = plan_has_route(&plan) ? SORTIE_FEASIBLE : call.account.stopped ? SORTIE_UNKNOWN : SORTIE_INFEASIBLE;
    plan.score_bound = plan.time_bound = plan.total_bound = plan.travel_bound = NAN;
    solver->plan = plan;
    return solver_end(solver, &call, error) ? &solver->plan : NULL;
}
