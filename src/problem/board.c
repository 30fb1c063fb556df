#include "problem/board.h"

#include "problem/order.h"
#include "problem/walker.h"

#include <assert.h>

void board_begin(tour_board *board, const tour_problem *problem) {
    board->problem = problem;
    board->best.found = board->takes_bounds = false;
    board->score_bound = problem->value_set_aside;
    board->time_bound = 0;
    board->culprit = board->accomplice = board->stranded = -1;
    board->routes = board->bounds = 0;
    for (int prize = 0; prize < problem->prizes; prize++) board->score_bound += problem->value[prize];
}

void board_free(tour_board *board) {
    VEC_FREE(board->best.visits);
    VEC_FREE(board->draft.visits);
    VEC_FREE(board->is_taken);
    queues_free(&board->desk);
}

static bool is_possible_leg(const tour_problem *alone, const walker *at, visit next) {
    if (next.leg >= NEVER ||
        (next.node >= alone->prizes && next.node != tour_end(alone) && !tour_is_charger(alone, next.node)))
        return false;
    return tour_has(alone, TRAIT_CELLS) || next.leg >= walker_leg(alone, at, next.node);
}

/* Steps `next` past the visits of one vehicle, and adds their times to `sum`; false if they break a rule of its. */
static bool replay(const tour_problem *problem, int vehicle, const visit **next, const visit *end, tour_route *sum) {
    const tour_problem *alone = &problem->alone[vehicle];
    ticks travel = 0;
    walker at;
    served_set served;
    order_begin(alone, &served);
    for (walker_begin(alone, &at); at.node != tour_end(alone); travel += (*next)++->leg)
        if (*next == end || !is_possible_leg(alone, &at, **next) || !walker_visit(alone, &at, **next) ||
            !rules_in_time(alone, at.state.time) || !order_serve(alone, &served, at.node))
            return false;
    tour_add_times(alone, sum, at.state.time, travel);
    return true;
}

/* The figures that a route truly has, with no visits. It is not found if it breaks a rule. */
static tour_route measure(const tour_problem *problem, const tour_route *route, bool *is_taken) {
    const visit *next = route->visits.at, *end = next + route->visits.count;
    int missing = tour_count_required(problem);
    tour_route sum = {0};
    for (int vehicle = 0; vehicle < problem->vehicles; vehicle++)
        if (!replay(problem, vehicle, &next, end, &sum)) return sum;
    if (next != end) return sum;
    memset(is_taken, 0, problem->first_charger);
    for (next = route->visits.at; next < end; next++) {
        if (next->node >= problem->prizes) continue;
        if (is_taken[next->node]) return sum;
        is_taken[next->node] = true;
        sum.score += problem->value[next->node];
        missing -= problem->required[next->node];
    }
    sum.found = !missing;
    return sum;
}

/* As `measure`, for a route that must be legal and have the score and the time that it claims. */
static tour_route verify(const tour_board *board, const tour_route *route) {
    tour_route sum = measure(board->problem, route, board->is_taken.at);
    sum.found &= sum.score == route->score && sum.time == route->time;
    assert(sum.found && route->score <= board->score_bound);
    return sum;
}

static const tour_route *booked(tour_board *board, const tour_route *route, meter *account) {
    return tour_has(board->problem, TRAIT_QUEUES) ? queues_book(&board->desk, board->problem, route, account) : route;
}

bool board_offer(tour_board *board, const tour_route *route, meter *account) {
    if (!tour_improves(route, &board->best)) return true;
    route = booked(board, route, account);
    if (!tour_improves(route, &board->best)) return !account->starved;
    if (!VEC_RESERVE(board->is_taken, board->problem->first_charger)) return meter_out_of_memory(account);
    tour_route sum = verify(board, route);
    if (!tour_improves(&sum, &board->best)) return true;
    if (!tour_copy_route(&board->best, route)) return meter_out_of_memory(account);
    board->best.total = sum.total;
    board->routes++;
    meter_note_route(account, route->score, route->time);
    return true;
}

void board_count_anew(tour_board *board, meter *account) {
    board->time_bound = 0;
    if (!board->best.found) return;
    tour_route sum = measure(board->problem, &board->best, board->is_taken.at);
    board->best.time = sum.time;
    meter_note_route(account, sum.score, sum.time);
}

bool board_copy(tour_board *copy, const tour_board *board, meter *account) {
    tour_board own = *copy;
    *copy = *board;
    copy->best = own.best;
    copy->draft = own.draft;
    copy->is_taken = own.is_taken;
    copy->desk = own.desk;
    return tour_copy_route(&copy->best, &board->best) || meter_out_of_memory(account);
}

bool board_merge(tour_board *board, const tour_board *copy, meter *account) {
    if (!board_offer(board, &copy->best, account)) return false;
    board->score_bound = MIN(board->score_bound, copy->score_bound);
    board->time_bound = MAX(board->time_bound, copy->time_bound);
    return true;
}

tour_route *board_draft(tour_board *board) {
    visit_list own = board->draft.visits;
    board->draft = board->best;
    board->draft.visits = own;
    board->draft.visits.count = 0;
    return &board->draft;
}

void board_prefer_draft(tour_board *board, meter *account) {
    static const double PRECISION = 1e-6;
    tour_route *draft = &board->draft, *best = &board->best;
    const tour_route *legal = draft->found ? booked(board, draft, account) : draft;
    if (legal != draft && !tour_copy_route(draft, legal)) return;
    bool is_timed = board->problem->least_time;
    if (!best->found || !draft->found || draft->score < best->score ||
        (is_timed && (double)draft->time > (double)best->time * (1 + PRECISION)) ||
        !VEC_RESERVE(board->is_taken, board->problem->first_charger))
        return;
    tour_route sum = verify(board, draft);
    if (!sum.found) return;
    draft->total = sum.total;
    if (is_timed && board_has_best_time(board)) board->time_bound = draft->time;
    SWAP(tour_route, *best, *draft);
}

void board_take_unqueued(tour_board *board, const tour_board *unqueued, meter *account) {
    board_offer(board, &unqueued->best, account);
    board->score_bound = MIN(board->score_bound, unqueued->score_bound);
    board->culprit = unqueued->culprit;
    board->accomplice = unqueued->accomplice;
    board->stranded = unqueued->stranded;
    if (!board->best.found || !unqueued->best.found || board->best.score < unqueued->best.score) return;
    assert(unqueued->time_bound <= board->best.time + board_clock_rounding(board->best.time));
    board->time_bound = MAX(board->time_bound, MIN(unqueued->time_bound, board->best.time));
}

void board_bound_score(tour_board *board, int64_t most, meter *account) {
    most = MAX(most, NO_ROUTE);
    if (!board->takes_bounds || most >= board->score_bound) return;
    assert(!board->best.found || most >= board->best.score);
    board->score_bound = most;
    board->bounds++;
    meter_note_bound(account, most);
}

void board_bound_time(tour_board *board, ticks least) {
    if (!board->takes_bounds || least <= board->time_bound) return;
    assert(!board->best.found || least <= board->best.time);
    board->time_bound = least;
    board->bounds++;
}

void board_rule_out(tour_board *board, int culprit, int accomplice) {
    board->culprit = culprit;
    board->accomplice = accomplice;
    if (!board->takes_bounds) return;
    assert(!board->best.found);
    board->score_bound = NO_ROUTE;
    board->bounds++;
}

/* A route counts for more than any score, and the score for more than any time. */
double board_gap(const tour_board *board) {
    const tour_route *best = &board->best;
    if (board_is_settled(board)) return 0;
    if (!best->found) return 3;
    if (!board_has_best_score(board)) return 2 - (double)best->score / (double)board->score_bound;
    return 1 - (double)board->time_bound / (double)best->time;
}
