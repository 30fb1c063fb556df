/* The routes that come first to hand. */
#include "method/method.h"
#include "problem/schedule.h"

#include <math.h>

enum { SINGLES_TRIED = 8 };

/* Offers the route on which that vehicle takes that prize, and no other takes any. False if the meter stops it. */
static bool try_alone(const tour_job *job, int vehicle, int prize, tour_board *board, meter *account) {
    int nodes[SORTIE_MAX_VEHICLES + 1];
    int_vec order = {nodes};
    for (int i = 0; i < job->problem->vehicles; i++) {
        if (i == vehicle) nodes[order.count++] = prize;
        nodes[order.count++] = tour_end(&job->problem->alone[i]);
    }
    tour_route *draft = board_draft(board);
    return follow_order(job, &order, draft, account) && board_offer(board, draft, account);
}

static bool has_legs(const tour_job *job) {
    return !tour_has(job->problem, TRAIT_CELLS);
}

/* A vehicle that cannot get to its end even by itself, or -1. No bound on the whole fleet would show that. */
static int find_stranded(const tour_job *job, meter *account) {
    tour_route *route = &job->pool->part;
    for (int vehicle = 0; vehicle < job->problem->vehicles; vehicle++) {
        const tour_problem *alone = &job->problem->alone[vehicle];
        const tour_reach *reach = &job->reach.alone[vehicle];
        if (reach->culprit >= 0) return vehicle;
        if (tour_first_alike(job->problem, vehicle) < vehicle || (tour_has(alone, TRAIT_SHORTCUTS) && reach->count))
            continue;
        route->found = false;
        if (!schedule_order(alone, reach, NULL, 0, job->pool, route, account)) break;
        if (!route->found) return vehicle;
    }
    return -1;
}

/* The route that takes no prize is the last word if none is in reach. If it fails, only a short cut can do better. */
static bool try_empty(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    (void)state, (void)slice;
    const tour_problem *problem = job->problem;
    if (problem->vehicles > 1) board->stranded = find_stranded(job, account);
    int culprit = board->stranded >= 0 ? tour_end(&problem->alone[board->stranded]) : job->reach.culprit;
    if (culprit >= 0) board_rule_out(board, culprit, job->reach.accomplice);
    if (culprit >= 0 || tour_count_required(problem) || !try_alone(job, -1, 0, board, account)) return false;
    if (!board->best.found && (!tour_has(problem, TRAIT_SHORTCUTS) || !job->reach.count)) {
        board_rule_out(board, problem->vehicles == 1 ? tour_end(problem) : -1, -1);
    } else if (!job->reach.count) {
        board_bound_score(board, 0, account);
        board_bound_time(board, board->best.time);
    }
    return false;
}

const method EMPTY_METHOD = {"empty",  FIRST_ROUTE,     ALL_TABLES | FLEETS, EXACT_TABLES | FLEETS,
                             has_legs, .run = try_empty};

static bool has_choice(const tour_job *job) {
    return job->reach.count && !tour_count_required(job->problem);
}

/* So that even a solve that is stopped before its search begins has a prize to show. */
static bool try_singles(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    (void)state, (void)slice;
    for (int i = 0; i < MIN(job->reach.alone->count, SINGLES_TRIED); i++)
        if (!try_alone(job, 0, job->reach.alone->prizes[i], board, account)) break;
    return false;
}

const method SINGLES_METHOD = {"singles", FIRST_ROUTE, ALL_TABLES | FLEETS, 0, has_choice, .run = try_singles};
