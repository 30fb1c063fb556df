/* The route that takes no prize. */
#include "method/method.h"
#include "problem/schedule.h"

/* Offers the route on which no vehicle takes a prize. False if the meter stops it. */
static bool offer_empty(const tour_job *job, tour_board *board, meter *account) {
    int ends[SORTIE_MAX_VEHICLES];
    int_vec order = {ends, job->problem->vehicles};
    for (int v = 0; v < order.count; v++) ends[v] = tour_end(&job->problem->alone[v]);
    return schedule_fleet_onto_board(board, &job->reach, &order, job->pool, account);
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
static void try_empty(const tour_job *job, tour_board *board, meter *account) {
    const tour_problem *problem = job->problem;
    if (problem->vehicles > 1) board->stranded = find_stranded(job, account);
    int culprit = board->stranded >= 0 ? tour_end(&problem->alone[board->stranded]) : job->reach.culprit;
    if (culprit >= 0) board_rule_out(board, culprit, job->reach.accomplice);
    if (culprit >= 0 || tour_count_required(problem) || !offer_empty(job, board, account)) return;
    if (!board->best.found && (!tour_has(problem, TRAIT_SHORTCUTS) || !job->reach.count)) {
        board_rule_out(board, problem->vehicles == 1 ? tour_end(problem) : -1, -1);
    } else if (!job->reach.count) {
        board_bound_score(board, 0, account);
        board_bound_time(board, board->best.time);
    }
}

/* The best way for a large fleet through thousands of chargers takes long, and the greedy route needs only some way. */
static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    static const double SHARE_OF_A_FLEET = 0.15; /* of the time left */
    (void)state, (void)slice;
    meter own = job->problem->vehicles > 1 && job->reach.count ? meter_share(account, SHARE_OF_A_FLEET) : *account;
    try_empty(job, board, &own);
    meter_merge(account, &own);
    return false;
}

const method EMPTY_METHOD = {
    .name = "empty",
    .role = FIRST_ROUTE,
    .routes_under = ALL_TABLES | FLEETS | SUMS | TRAIT_QUEUES,
    .bounds_under = EXACT_TABLES | FLEETS | SUMS,
    .run = run,
};
