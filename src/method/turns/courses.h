/* Every order of prizes and chargers that one vehicle could keep if it never queued. None dominates another, since a
 * slower one may miss a queue. */
#pragma once

#include "method/sets.h"

enum { MOST_TURN_PRIZES = 8, MOST_COURSE_NODES = 22 };

typedef struct {
    ticks time, travel; /* with no queue */
    ticks cost;         /* the one of those that counts */
    uint16_t set;       /* of the prizes in reach */
    int16_t count;
    int16_t nodes[MOST_COURSE_NODES];   /* after the start; the last is the end. No charger follows itself */
    uint8_t windows[MOST_COURSE_NODES]; /* of each, by their index among its own */
} course;

static inline tour_window course_window(const tour_problem *problem, const course *way, int index) {
    return problem->windows[problem->first_window[way->nodes[index]] + way->windows[index]];
}

typedef struct {
    VEC(course) all;                        /* by set, and then by cost */
    int first[(1 << MOST_TURN_PRIZES) + 1]; /* by set */
    bool is_cut_short;                      /* some have been left out */
} course_list;

/* Those within the cost, with at most so many chargers in a row. False if they are too many, or the meter stops. */
bool courses_list(const tour_job *job, int vehicle, ticks most_cost, int most_hops, course_list *list, meter *account);
