/* One tree, shared out among threads. */
#pragma once

#include "method/cut/tree.h"

enum { MOST_TREES = 8 };

typedef struct {
    cut_tree trees[MOST_TREES]; /* the first has the root, and the caller's board */
    tour_board boards[MOST_TREES];
    int count;    /* of the trees that work on the present program */
    double until; /* when the round in hand ends */
} shared_tree;

bool shared_tree_open(shared_tree *whole, const tour_job *job, const network *graph, meter *account);
void shared_tree_free(shared_tree *whole);

int shared_tree_open_nodes(const shared_tree *whole);
bool shared_tree_has_branched(const shared_tree *whole);

/* Until no node is open or the board has the answer; false if the meter stops it first. */
bool shared_tree_grow(shared_tree *whole, int threads, meter *account);
