/* Each thread has a tree, an LP and a board of its own. They meet only between rounds, to pool their routes and bounds
 * and to deal out open nodes, so a run under a work limit repeats. */
#include "method/cut/shared_tree.h"

#include "base/parallel.h"

#include <math.h>

enum { NODES_A_ROUND = 6, NODES_IN_HAND = 2, NODES_WORTH_THREADS = 3 };
static const double SHORTEST_ROUND = 2e-3; /* seconds */

static bool open_tree(cut_tree *tree, const tour_job *job, const network *graph, uint64_t seed, meter *account) {
    if (!tree->search) *tree = (cut_tree){job, graph, polisher_open(job, account), .random = {seed}};
    return tree->search;
}

bool shared_tree_open(shared_tree *whole, const tour_job *job, const network *graph, meter *account) {
    return open_tree(whole->trees, job, graph, job->seed, account);
}

void shared_tree_free(shared_tree *whole) {
    for (int i = 0; i < MOST_TREES; i++) {
        tree_free(&whole->trees[i]);
        board_free(&whole->boards[i]);
    }
}

int shared_tree_open_nodes(const shared_tree *whole) {
    int count = 0;
    for (int i = 0; i < whole->count; i++) count += whole->trees[i].open.count;
    return count;
}

bool shared_tree_has_branched(const shared_tree *whole) {
    return whole->count && whole->trees->nodes.count > 1;
}

static bool add_tree(shared_tree *whole, meter *account) {
    cut_tree *trunk = whole->trees, *tree = trunk + whole->count;
    if (!open_tree(tree, trunk->job, trunk->graph, trunk->job->seed + whole->count, account)) return false;
    tree->board = trunk->board;
    if (!tree_begin_like(tree, trunk)) return meter_out_of_memory(account);
    whole->count++;
    return true;
}

/* An edge that is fixed at 1 needs a column. */
static bool adopt_fixing(cut_tree *tree, int fixing) {
    program *model = &tree->model;
    int variable = fixing / 2;
    if ((fixing & 1) && model->column[variable] < 0 && model->root_upper[variable])
        program_add_edges(model, &variable, 1);
    return !model->failed && VEC_PUSH(tree->fixings, fixing);
}

/* Moves the oldest open node, which has the most below it. It hangs from a stem that has all its fixings. */
static bool graft(cut_tree *from, cut_tree *to) {
    tree_node cutting = from->nodes.at[from->open.at[0]];
    tree_node stem = {0, cutting.depth - 1, -1, to->fixings.count};
    for (const tree_node *node = &from->nodes.at[from->open.at[0]]; node->parent >= 0;
         node = &from->nodes.at[node->parent]) {
        if (node->branch >= 0 && !adopt_fixing(to, node->branch)) return false;
        for (int i = 0; i < node->fixings; i++)
            if (!adopt_fixing(to, from->fixings.at[node->first_fixing + i])) return false;
    }
    stem.fixings = to->fixings.count - stem.first_fixing;
    cutting.parent = to->nodes.count;
    cutting.fixings = 0;
    if (!VEC_PUSH(to->nodes, stem) || !VEC_PUSH(to->nodes, cutting) || !VEC_PUSH(to->open, 0)) return false;
    memmove(to->open.at + 1, to->open.at, (to->open.count - 1) * sizeof *to->open.at);
    to->open.at[0] = to->nodes.count - 1;
    memmove(from->open.at, from->open.at + 1, --from->open.count * sizeof *from->open.at);
    return true;
}

static void share_records(const cut_tree *from, cut_tree *to) {
    for (int i = 0; i < from->model.live.count; i++) {
        const branch_record *theirs = &from->records[from->model.live.at[i]];
        branch_record *own = &to->records[from->model.live.at[i]];
        if (theirs->trials[0] + theirs->trials[1] > own->trials[0] + own->trials[1]) *own = *theirs;
    }
}

static bool deal(shared_tree *whole, int threads, meter *account) {
    while (whole->count < MIN(threads, MOST_TREES) && shared_tree_open_nodes(whole) > whole->count &&
           whole->trees->nodes.count > NODES_WORTH_THREADS)
        if (!add_tree(whole, account)) return false;
    for (cut_tree *tree = whole->trees, *end = tree + whole->count; tree < end; tree++) {
        cut_tree *richest = whole->trees;
        for (cut_tree *other = richest; other < end; other++)
            if (other->open.count > richest->open.count) richest = other;
        if (richest != tree) share_records(richest, tree);
        while (tree->open.count < NODES_IN_HAND && richest->open.count > tree->open.count + 1)
            if (!graft(richest, tree)) return meter_out_of_memory(account);
    }
    return true;
}

static void grow_one(void *context, int worker, meter *account) {
    shared_tree *whole = context;
    tree_grow(&whole->trees[worker], whole->until, account);
}

/* No tree knows a bound by itself. */
static bool play_round(shared_tree *whole, meter *account) {
    tour_board *board = whole->trees->board;
    for (int i = 0; i < whole->count; i++) {
        if (!board_copy(&whole->boards[i], board, account)) return false;
        whole->boards[i].takes_bounds = false;
    }
    for (int i = 0; i < whole->count; i++) whole->trees[i].board = &whole->boards[i];
    parallel_run(whole->count, grow_one, whole, account);
    for (int i = 0; i < whole->count; i++) whole->trees[i].board = board;
    for (int i = 0; i < whole->count; i++) board_offer(board, &whole->boards[i].best, account);
    if (account->starved) return false; /* a node may have been lost */
    double bound = -INFINITY;
    for (int i = 0; i < whole->count; i++) bound = fmax(bound, tree_bound(&whole->trees[i]));
    tree_publish(whole->trees, bound, account);
    return !account->stopped;
}

static int64_t count_processed(const shared_tree *whole) {
    int64_t count = 0;
    for (int i = 0; i < MOST_TREES; i++) count += whole->trees[i].processed;
    return count;
}

/* A round lasts for a few nodes, or for one while some thread is short of them. */
bool shared_tree_grow(shared_tree *whole, int threads, meter *account) {
    if (threads == 1 && whole->count == 1) return tree_grow(whole->trees, INFINITY, account);
    double seconds_a_node = 0;
    do {
        if (!deal(whole, threads, account)) return false;
        double began = meter_clock(account);
        int64_t before = count_processed(whole);
        bool has_plenty = shared_tree_open_nodes(whole) >= NODES_IN_HAND * MIN(threads, MOST_TREES);
        whole->until = began + (has_plenty ? fmax(NODES_A_ROUND * seconds_a_node, SHORTEST_ROUND) : seconds_a_node / 2);
        if (!play_round(whole, account)) return false;
        double taken = (meter_clock(account) - began) * whole->count / (double)MAX(count_processed(whole) - before, 1);
        seconds_a_node = before ? (3 * seconds_a_node + taken) / 4 : 0;
    } while (shared_tree_open_nodes(whole) && !tree_has_answer(whole->trees));
    return true;
}
