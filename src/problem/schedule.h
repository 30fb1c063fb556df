/* The best way to charge along a given order of prizes. */
#pragma once

#include "problem/board.h"
#include "problem/labels.h"

/* Finds the least time that takes the prizes of `order`, charging wherever that helps, and makes it the `route` if it
 * fits and is better. The caller answers for the required prizes. False if the meter stopped it. */
bool schedule_order(const tour_problem *problem, const tour_reach *reach, const int *order, int count, label_pool *pool,
                    tour_route *route, meter *account);

/* Makes `route` the best that keeps an order for every vehicle, each followed by its end, if any is legal and has the
 * required prizes. Where a vehicle's order names chargers, it charges just there. False if the meter stopped it. */
bool schedule_fleet(const tour_problem *problem, const tour_reach *reach, const int_vec *order, label_pool *pool,
                    tour_route *route, meter *account);

/* These two offer what those find. */
static inline bool schedule_onto_board(tour_board *board, const tour_reach *reach, const int *order, int count,
                                       label_pool *pool, meter *account) {
    tour_route *draft = board_draft(board);
    return schedule_order(board->problem, reach, order, count, pool, draft, account) &&
           board_offer(board, draft, account);
}

static inline bool schedule_fleet_onto_board(tour_board *board, const tour_reach *reach, const int_vec *order,
                                             label_pool *pool, meter *account) {
    tour_route *draft = board_draft(board);
    return schedule_fleet(board->problem, reach, order, pool, draft, account) && board_offer(board, draft, account);
}
