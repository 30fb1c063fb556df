/* Which doors to spend the keys on, and in what order, so that the end and every required prize can be had. It leaves
 * out time and the battery, and takes it that the player can always go back. */
#pragma once

#include "base/heap.h"
#include "base/random.h"
#include "problem/level.h"

typedef struct {
    const tour_problem *problem;
    rng random;
    int_vec doors, trial; /* nodes of doors that spend, in the order of opening: the present list, and a changed one */
    int64_t work;         /* not yet on the meter */

    /* What came of playing the trial. */
    mark_word *marks;
    int *held;         /* by key */
    int *before;       /* by node: the one from which it was first seen, or -1 */
    uint8_t *status;   /* by node */
    int_vec reached;   /* in turn */
    int_vec locked;    /* doors that were seen, do not spend, and lack their keys */
    int_vec unreached; /* keys, required prizes and the end */
    int missing;       /* how many of those are required, the end among them */

    double *worth;       /* by node: what it costs to miss it, in keys */
    int *cost, *towards; /* by node, for finding a way to a prize */
    heap queue;
} spending_search;

/* False if memory runs out. */
bool spending_open(spending_search *self, const tour_problem *problem, uint64_t seed, arena *pool);

/* Goes on from `doors` until they will do. False if the meter stops first. */
bool spending_find(spending_search *self, meter *account);
