/* The best route and bounds so far. It replays each route that it is offered, so none can be illegal. */
#pragma once

#include "base/meter.h"
#include "problem/problem.h"
#include "problem/queues.h"

enum { NO_ROUTE = -1 }; /* as a bound on the score */

/* All zeros is ready for board_begin. Methods read it, and change it only through the functions below. */
typedef struct {
    const tour_problem *problem;
    tour_route best;
    int64_t score_bound; /* no route scores more */
    ticks time_bound;    /* no route that scores as much as the best takes less */

    /* Why there is no route; each may be -1. Unless the bound on the score is NO_ROUTE, they are only suspects. */
    int culprit;    /* a required prize, or the end, that is out of reach even by itself */
    int accomplice; /* another, if it is only the two windows that clash */
    int stranded;   /* a vehicle of a fleet that cannot get to its end even by itself */

    bool takes_bounds;  /* those of the method in hand are true of this problem */
    int routes, bounds; /* how often each has been improved */
    tour_route draft;   /* see board_draft */
    VEC(bool) is_taken; /* scratch, as is the desk */
    queue_desk desk;
} tour_board;

/* Forgets all but its memory. */
void board_begin(tour_board *board, const tour_problem *problem);
void board_free(tour_board *board);

/* Keeps the route if it is legal and better, once it is booked for any queues. False if memory runs out. */
bool board_offer(tour_board *board, const tour_route *route, meter *account);

/* For when the problem has come to count time in another way. The route and the bound on the score stand. */
void board_count_anew(tour_board *board, meter *account);

/* Takes the draft in place of the best if it is legal and as good. A loss of time that is within the precision of times
 * is none, and keeps a proof. */
void board_prefer_draft(tour_board *board, meter *account);

/* Takes the route and the bounds of a board on which every charger has room for all. */
void board_take_unqueued(tour_board *board, const tour_board *unqueued, meter *account);

/* Makes `copy` know just what `board` does. This and the next are false if memory runs out. */
bool board_copy(tour_board *copy, const tour_board *board, meter *account);

/* Takes what a copy has learnt since. */
bool board_merge(tour_board *board, const tour_board *copy, meter *account);

/* A route with the figures of the best and no visits, for a method to improve on and then offer. */
tour_route *board_draft(tour_board *board);

void board_bound_score(tour_board *board, int64_t most, meter *account);
void board_bound_time(tour_board *board, ticks least);

/* There is no route, because of those nodes; either may be -1. */
void board_rule_out(tour_board *board, int culprit, int accomplice);

static inline bool board_has_best_score(const tour_board *board) {
    return board->best.found && board->best.score >= board->score_bound;
}

/* A clock's sums are rounded, so a bound that falls short of a time by this much, 5 parts in 10^7, is met. */
static inline ticks board_clock_rounding(ticks time) {
    return time >> 21;
}

static inline bool board_has_best_time(const tour_board *board) {
    ticks rounding = tour_has(board->problem, TRAIT_CLOCK) ? board_clock_rounding(board->best.time) : 0;
    return board->best.found && board->best.time - rounding <= board->time_bound;
}

/* Whether nothing is left to find or to prove. */
static inline bool board_is_settled(const tour_board *board) {
    if (!board->best.found) return board->score_bound == NO_ROUTE;
    return board_has_best_score(board) && (!board->problem->least_time || board_has_best_time(board));
}

/* How much is still open. It falls with every better route or bound, and is 0 once the board is settled. */
double board_gap(const tour_board *board);
