/* The best plan of a fleet whose courses are given. */
#pragma once

#include "method/turns/timing.h"

typedef struct {
    turn_timing timing;
    queue_desk desk;
    tour_board *board;
    meter *account;
    int64_t score; /* of the courses */
    ticks cost;    /* theirs, with no queue */
} turn_search;

/* The most that a route of this score may cost, to be better than the best by more than rounding; -1 if none is. */
static inline ticks branch_most_cost(const tour_board *board, int64_t score) {
    const tour_route *best = &board->best;
    if (!best->found || score > best->score) return NEVER;
    return score == best->score && board->problem->least_time ? best->time - board_clock_rounding(best->time) / 2 - 1
                                                              : -1;
}

/* Offers the better plans that it finds, in which vehicles make way for each other at most `splits` times. Returns
 * whether it has proved that no better one is left, however often they do. */
bool branch_settle(turn_search *self, const course *const *courses, int splits);
