/* Shares the time and the threads among the methods. */
#pragma once

#include "method/method.h"

enum { MOST_METHODS = 20 };

/* What each method has done, in the order in which they first ran. */
typedef struct {
    sortie_effort of[MOST_METHODS];
    int count;
} effort_log;

/* Every method, and then NULL. */
extern const method *const ALL_METHODS[];

/* Runs those of the methods that suit the job, until the board is settled, the meter stops, or none has more to do. One
 * that runs out of memory leaves the others to go on; the meter is told only if that leaves the board with nothing. */
void portfolio_run(const method *const *methods, const tour_job *job, tour_board *board, effort_log *log,
                   meter *account);
