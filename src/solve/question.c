/* mission -> problem -> board -> plan; and where a problem that was cut down to fit the time gives no route, a smaller
 * question that may. */
#include "solve/question.h"

#include "solve/reasons.h"
#include "solve/search.h"
#include "solve/timetable.h"
#include "travel/wave.h"

/* Where only the time is wanted of a small map with no prize, a wavefront finds that without any route. */
static bool answer_by_wave(const sortie_solver *solver, const compiled_mission *compiled, sortie_plan *plan) {
    const sortie_mission *mission = compiled->team.vehicles;
    if (mission->points[SORTIE_PRIZE].count || compiled->scale.has_clock || compiled->team.count > 1 ||
        !mission_has_even_steps(mission))
        return false;
    tour_vehicle own = binding_limits(compiled, mission);
    const point_list *chargers = &mission->points[SORTIE_CHARGER], *ends = mission_ends(mission);
    dash_query job = {mission_start(mission),
                      ends->at,
                      chargers->at,
                      ends->count,
                      own.range < NEVER ? chargers->count : 0,
                      own.budget,
                      own.range,
                      own.first_range};
    if (own.first_range < 0 || !wave_covers_dash(mission->map, &job)) return false;
    ticks time = CALL_KERNEL(solver->avx2, wave_dash, mission->map, &job);
    plan->status = time < NEVER ? SORTIE_OPTIMAL : SORTIE_INFEASIBLE;
    if (time == NEVER) return true;
    plan->score = plan->score_bound = mission_score(mission, 0);
    plan->time = plan->time_bound = units_elapsed(&compiled->scale, mission, time);
    return true;
}

/* A time that the problem counts, in the mission's units. */
static double counted_time(const compiled_mission *compiled, ticks time) {
    return tour_has(&compiled->problem, TRAIT_TRAVEL) ? (double)time * compiled->scale.tick
                                                      : units_elapsed(&compiled->scale, compiled->team.vehicles, time);
}

static void describe_progress(const void *context, int64_t score, int64_t score_bound, int64_t time,
                              sortie_progress *progress) {
    const compiled_mission *compiled = context;
    progress->score = mission_score(compiled->team.vehicles, score);
    progress->score_bound = mission_score(compiled->team.vehicles, score_bound);
    progress->time = counted_time(compiled, time);
}

/* While it has neither route nor proof, it begins again with more time. */
static const tour_board *search_patiently(sortie_solver *solver, compiled_mission *compiled, const question *asked,
                                          meter *account) {
    enum { GROWTH = 6 };
    double seconds = asked->patience;
    for (;;) {
        bool is_last = seconds >= meter_left(account);
        meter slice = meter_slice(account, seconds);
        const tour_board *board = search(solver, compiled, compiled->team.vehicles, asked, &slice);
        meter_merge(account, &slice);
        if (is_last || account->stopped || board->best.found || board_is_settled(board)) return board;
        seconds *= GROWTH;
    }
}

/* Leaves time to trace the routes. */
static const tour_board *search_in_time(sortie_solver *solver, compiled_mission *compiled, const question *asked,
                                        meter *account) {
    double seconds = compiled->problem.prizes ? meter_left(account) : INFINITY;
    if (isfinite(seconds) && asked->detail != SORTIE_DETAIL_TOTALS)
        seconds -= fmin(travel_tracing_seconds(&solver->ways, compiled->problem.prizes), seconds / 2);
    meter slice = meter_slice(account, seconds);
    meter_watch(account, asked->shows_progress ? describe_progress : NULL, compiled);
    const tour_board *board = asked->patience ? search_patiently(solver, compiled, asked, &slice)
                                              : search(solver, compiled, compiled->team.vehicles, asked, &slice);
    meter_watch(account, NULL, NULL);
    meter_merge(account, &slice);
    return board;
}

static void read_board(sortie_solver *solver, const compiled_mission *compiled, const tour_board *board,
                       const question *asked, sortie_plan *plan, meter *account) {
    const sortie_mission *mission = compiled->team.vehicles;
    if (board->score_bound == NO_ROUTE) plan->status = SORTIE_INFEASIBLE;
    if (!board->best.found) return;
    const visit_list *visits = &board->best.visits;
    plan->score = mission_score(mission, compiled_value(compiled, visits->at, visits->count));
    plan->time = counted_time(compiled, board->best.time);
    if (asked->detail != SORTIE_DETAIL_TOTALS &&
        !timetable_write(solver, compiled, board, asked->detail, plan, account))
        return;
    sortie_mission judged = *asked->mission;
    if (asked->aim == SEEK_QUICKEST) judged.rules.objective = SORTIE_SCORE_THEN_TIME;
    double least = board_has_best_time(board) ? plan_counted_time(plan, judged.rules.objective)
                                              : counted_time(compiled, board->time_bound);
    if (asked->aim == SEEK_ANY) plan_set_bounds(plan, &judged, mission_most_score(mission), 0);
    else
        plan_set_bounds(plan, &judged,
                        asked->aim == SEEK_BEST ? mission_score(mission, board->score_bound) : plan->score, least);
    if (!board_has_best_score(board)) plan->status = SORTIE_FEASIBLE; /* a double may not tell huge scores apart */
}

/* What a search that found no route leaves open. */
typedef struct {
    bool was_cut_down; /* so the lack of a route proves nothing */
    int suspect;       /* a required prize that seems out of reach, or -1 */
} doubts;

static doubts solve_once(sortie_solver *solver, const question *asked, sortie_plan *plan, meter *account) {
    *plan = NO_PLAN;
    compiled_mission *compiled = account->stopped ? NULL : compile_begin(solver, asked, account);
    if (!compiled || (asked->detail == SORTIE_DETAIL_TOTALS && answer_by_wave(solver, compiled, plan)) ||
        !compile(solver, compiled, asked, account))
        return (doubts){false, -1};
    const tour_board *board = search_in_time(solver, compiled, asked, account);
    read_board(solver, compiled, board, asked, plan, account);
    if (asked->failing && plan->status == SORTIE_INFEASIBLE) {
        *asked->failing = reason_failing(asked->mission, compiled, board);
        asked->failing->may_be_slots =
            tour_has(board->problem, TRAIT_QUEUES) && solver->unqueued.score_bound != NO_ROUTE;
    }
    return (doubts){tour_has(&compiled->problem, TRAIT_ESTIMATED | TRAIT_PARTIAL),
                    compiled_prize(compiled, board->culprit)};
}

static sortie_plan find_any_route(sortie_solver *solver, question asked, const sortie_mission *mission, guarantee legs,
                                  meter *account) {
    sortie_plan plan;
    solve_once(solver, &(question){mission, SEEK_ANY, asked.detail, legs, asked.methods, .failing = asked.failing},
               &plan, account);
    if (plan_has_route(&plan)) plan_set_bounds(&plan, asked.mission, mission_most_score(asked.mission), 0);
    return plan;
}

/* Without short cuts, if no route takes one required prize, then none takes them all. */
static bool is_out_of_reach(sortie_solver *solver, question asked, int prize, meter *account) {
    sortie_mission only_one = *asked.mission;
    mission_point alone = only_one.points[SORTIE_PRIZE].at[prize];
    alone.required = true; /* it may be so only for the sake of a later one */
    alone.after.count = 0;
    only_one.points[SORTIE_PRIZE] = (point_list){&alone, 1};
    asked.detail = SORTIE_DETAIL_TOTALS;
    return !solver->ways.nature.has_shortcuts && !mission_is_level(&only_one) &&
           find_any_route(solver, asked, &only_one, EXACT_TIMES, account).status == SORTIE_INFEASIBLE;
}

/* However little time there was, the route that takes no prize gets a moment of its own: first with no other stop
 * either, for the sake of a small table. */
static sortie_plan find_barest_route(sortie_solver *solver, question asked, meter *account) {
    sortie_mission direct = *asked.mission;
    direct.points[SORTIE_CHARGER].count = 0;
    if (!direct.doors.count) direct.points[SORTIE_PRIZE].count = 0;
    meter overtime = meter_overtime(account);
    sortie_plan plan = find_any_route(solver, asked, &direct, asked.legs, &overtime);
    if (!plan_has_route(&plan)) plan = find_any_route(solver, asked, asked.mission, asked.legs, &overtime);
    meter_merge(account, &overtime);
    return plan;
}

void ask(sortie_solver *solver, const question *asked, sortie_plan *plan, meter *account) {
    doubts left = solve_once(solver, asked, plan, account);
    if (asked->is_final) return;
    if (plan->status == SORTIE_UNKNOWN && left.was_cut_down) {
        if (left.suspect >= 0 && is_out_of_reach(solver, *asked, left.suspect, account))
            plan->status = SORTIE_INFEASIBLE;
        else *plan = find_any_route(solver, *asked, asked->mission, EXACT_TIMES, account);
    }
    if (plan->status == SORTIE_UNKNOWN && !account->starved && !mission_count_required(asked->mission))
        *plan = find_barest_route(solver, *asked, account);
}
