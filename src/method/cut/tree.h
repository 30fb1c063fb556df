/* The state of one branch-and-cut search, for the score or for the time. */
#pragma once

#include "base/random.h"
#include "method/anneal/polish.h"
#include "method/cut/support.h"

/* A fixing is twice a variable, plus its value. */
typedef struct {
    int parent, depth;
    int branch;                /* the fixing that made it, or -1 */
    int first_fixing, fixings; /* more that hold below it, by reduced gain */
    double bound;              /* true, in the program's units */
    double parent_gain;        /* the LP's, before the branch */
    double moved;              /* how far the branch moved its variable; 0 once that is learnt from */
} tree_node;

/* The gain that was lost for each unit that a variable was moved down, and up. */
typedef struct {
    float loss[2];
    int trials[2];
} branch_record;

typedef struct {
    const tour_job *job;
    const network *graph;
    polisher *search; /* turns LP solutions into routes */
    tour_board *board;
    label_pool labels;
    arena pool; /* the program's, and above that scratch */
    program model;
    int64_t least_score; /* when it seeks time */

    VEC(tree_node) nodes;
    int_vec fixings, applied; /* those of all the nodes; the variables that the present node has fixed */
    int_vec open;
    double abandoned; /* the best bound of the nodes on which the LP failed */
    int backtracks;
    bool has_dived;         /* the last node was split */
    int64_t processed;      /* nodes */
    branch_record *records; /* by variable */

    double *root_reduced, root_bound, root_needed; /* for fixing again when a better route is found */
    int64_t next_guide;                            /* the work at which the local search is next run */
    rng random;
} cut_tree;

/* These begin a search: with the root open, or with the program of a tree that has left its root and no open node.
 * False if memory runs out. */
bool tree_begin(cut_tree *tree, bool seeks_time);
bool tree_begin_like(cut_tree *tree, const cut_tree *trunk);
void tree_free(cut_tree *tree);

/* Works on open nodes while the meter's clock is before `until`, and on at least one. False if the meter stops it. */
bool tree_grow(cut_tree *tree, double until, meter *account);

/* Whether the board has what this search was to prove. */
bool tree_has_answer(const cut_tree *tree);

/* The most that a better route in this tree can gain. */
double tree_bound(cut_tree *tree);

/* Tells the board that no better route at all gains more than `bound`. */
void tree_publish(const cut_tree *tree, double bound, meter *account);

/* The least gain, in the program's units, of a route that would be better than the best. */
double tree_needed_gain(const cut_tree *tree);

/* The least score of such a route. */
int64_t tree_needed_score(const cut_tree *tree);

typedef enum { NODE_CLOSED, NODE_SPLIT, NODE_INTERRUPTED, NODE_ABANDONED } node_outcome;

/* Cuts and prices until the node is closed or must be split. For NODE_SPLIT, `solution` is the LP's. */
node_outcome tree_process(cut_tree *tree, int index, lp_solution *solution, meter *account);

/* Fixes everywhere what the root's reduced gains rule out. */
void tree_fix_at_root(cut_tree *tree);

typedef struct {
    int variable; /* -1 if every one is fixed */
    double value, gain;
} branching;

branching tree_choose_branch(cut_tree *tree, const lp_solution *solution, int depth, meter *account);
void tree_learn(cut_tree *tree, int fixing, double loss_a_unit);

/* Schedules a whole solution that is one cycle, and then cuts it off. */
void tree_take_cycle(cut_tree *tree, const support *used, meter *account);

/* Runs the local search from a route like the fractional solution. */
void tree_guide_search(cut_tree *tree, const support *used, meter *account);
