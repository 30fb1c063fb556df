/* The work at one node of the tree. */
#include "method/cut/tree.h"

#include <math.h>

enum { MOST_ITERATIONS = 100000 };
enum { FEW_CUTS = 10 };                  /* if the cheap kinds give fewer, blossoms are sought too */
enum { ROUNDS_A_PRICING = 4 };           /* at the root, while cuts are still found */
static const double BELOW_NEEDED = 1e-4; /* the LP's cutoff, so that pricing can bear it out */

static const double WEIGHT_OF_THE_LAST = 0.15; /* solution, in the mean */
static const double WEIGHT_OF_THE_MEAN = 0.35; /* where it is added to a solution's edges */

/* Cutting ends when so many rounds close less than a share of the gap. A gap counts as at most a share of the gain. */
enum { STALL_ROUNDS = 3 };
static const double STALL_AT_ROOT = 0.002, STALL_BELOW = 0.1, WIDEST_GAP = 0.02;

static bool fix(cut_tree *tree, int fixing) {
    program *model = &tree->model;
    int variable = fixing / 2;
    uint8_t value = fixing & 1;
    if (value < model->lower[variable] || value > model->upper[variable]) return false;
    model->failed |= !VEC_PUSH(tree->applied, variable);
    if (!model->failed) program_set_bounds(model, variable, value, value);
    return true;
}

/* The slack columns make up for too few edges at a vertex, but not for too many. */
static bool has_crowded_vertex(const program *model) {
    for (int v = 0; v < model->graph->vertices; v++) {
        int out = 0, in = 0, most = model->upper[v];
        for (int i = model->column_first[v]; i < model->column_first[v + 1]; i++) {
            int variable = model->column_edges.at[i].variable;
            if (model->lower[variable]) network_edge_of(model->graph, variable)->u == v ? out++ : in++;
        }
        if (model->graph->is_directed ? MAX(out, in) > most : out + in > 2 * most) return true;
    }
    return false;
}

/* False if its fixings contradict each other or those made since at the root. */
static bool move_to(cut_tree *tree, int index) {
    program *model = &tree->model;
    while (tree->applied.count) {
        int variable = tree->applied.at[--tree->applied.count];
        program_set_bounds(model, variable, model->root_lower[variable], model->root_upper[variable]);
    }
    for (; index >= 0; index = tree->nodes.at[index].parent) {
        const tree_node *node = &tree->nodes.at[index];
        for (int i = node->branch < 0 ? 0 : -1; i < node->fixings; i++) {
            int fixing = i < 0 ? node->branch : tree->fixings.at[node->first_fixing + i];
            if (((fixing & 1) && !model->root_upper[fixing / 2]) || !fix(tree, fixing)) return false;
        }
    }
    return true;
}

/* The fixing that a reduced gain forces, or -1. */
static int forced_fixing(int variable, double reduced, double room) {
    return fabs(reduced) > room ? 2 * variable + (reduced > 0) : -1;
}

/* An edge that the bound left out, as one of its ends is fixed at 0, has no column and is never fixed at 1. */
void tree_fix_at_root(cut_tree *tree) {
    program *model = &tree->model;
    tree->root_needed = tree_needed_gain(tree);
    for (int i = 0; i < model->live.count; i++) {
        int variable = model->live.at[i];
        int fixing = forced_fixing(variable, tree->root_reduced[variable], tree->root_bound - tree->root_needed);
        if (fixing < 0 || model->root_lower[variable] == model->root_upper[variable] ||
            ((fixing & 1) && model->column[variable] < 0))
            continue;
        model->root_lower[variable] = model->root_upper[variable] = fixing & 1;
        program_set_bounds(model, variable, fixing & 1, fixing & 1);
    }
    program_prune_edges(model);
}

static void remember_root(cut_tree *tree, double bound) {
    const program *model = &tree->model;
    tree->root_bound = bound + 2 * model->error;
    for (int i = 0; i < model->live.count; i++) {
        int variable = model->live.at[i];
        tree->root_reduced[variable] = model->reduced[variable];
    }
}

static void fix_below(cut_tree *tree, tree_node *node, double bound) {
    program *model = &tree->model;
    double room = bound + 2 * model->error - tree_needed_gain(tree);
    node->first_fixing = tree->fixings.count;
    for (int column = 0; column < model->variable.count; column++) {
        int variable = model->variable.at[column];
        int fixing = variable < 0 || model->lower[variable] == model->upper[variable]
                         ? -1
                         : forced_fixing(variable, model->reduced[variable], room);
        if (fixing >= 0) model->failed |= !VEC_PUSH(tree->fixings, fixing);
    }
    node->fixings = tree->fixings.count - node->first_fixing;
}

static lp_solution solve(cut_tree *tree, double cutoff, meter *account) {
    for (int spent = 0;;) {
        lp_solution solution = program_solve(&tree->model, cutoff, spent, account);
        spent += solution.iterations + 1;
        if (solution.status == LP_UNFINISHED && spent > MOST_ITERATIONS) solution.status = LP_FAILED;
        if (solution.status != LP_UNFINISHED || account->stopped) return solution;
    }
}

/* Of the sets that the solution leaves too little, this prefers those that recent solutions did too. The LP would slip
 * round the others in the next round. It is like the creep flow of Koch and Martin (1998). */
static void separate_lasting_subtours(support *used, const lp_solution *solution) {
    program *model = used->model;
    double *values = TAKE(used->pool, double, model->variable.count);
    if (!values) return;
    program_move_mean(model, solution, WEIGHT_OF_THE_LAST);
    for (int column = 0; column < model->variable.count; column++) {
        bool is_edge = model->variable.at[column] >= model->graph->vertices;
        values[column] = solution->values[column] + is_edge * WEIGHT_OF_THE_MEAN * model->mean.at[column];
    }
    support widened = support_of(model, &(lp_solution){.values = values}, used->needed, used->pool);
    if (!used->pool->failed) separate_subtours(&widened);
    used->work += widened.work;
}

/* Queues the cuts that the solution breaks. Returns whether it is whole, in which case there is always one. */
static bool separate(cut_tree *tree, const lp_solution *solution, meter *account) {
    program *model = &tree->model;
    arena_mark mark = tree->pool.top;
    support used = support_of(model, solution, tree_needed_score(tree), &tree->pool);
    if (!tree->pool.failed) {
        separate_lasting_subtours(&used, solution);
        if (!program_queued_cuts(model)) separate_subtours(&used);
        if (used.is_whole && !program_queued_cuts(model)) tree_take_cycle(tree, &used, account);
        separate_edge_bounds(&used);
        if (program_queued_cuts(model) < FEW_CUTS) separate_blossoms(&used);
    }
    arena_rewind(&tree->pool, mark);
    model->failed |= tree->pool.failed;
    meter_spend(account, used.work);
    return used.is_whole;
}

typedef struct {
    double gains[STALL_ROUNDS];
    int rounds;
    bool trusts_cutoff; /* until the LP says that the node is closed, and pricing does not bear it out */
} progress;

/* Whether the last rounds of cuts have closed too little of the gap to go on. */
static bool stalls(progress *so_far, double gain, double needed, bool is_root) {
    double *oldest = &so_far->gains[so_far->rounds++ % STALL_ROUNDS], before = *oldest;
    *oldest = gain;
    return so_far->rounds > STALL_ROUNDS && gain < before + 1e-6 &&
           before - gain < (is_root ? STALL_AT_ROOT : STALL_BELOW) * fmin(gain - needed, WIDEST_GAP * fabs(gain) + 1);
}

static double price(cut_tree *tree, int index, const lp_solution *solution, meter *account) {
    int64_t work = 0;
    double bound = program_bound(&tree->model, solution->duals, &work);
    tree->nodes.at[index].bound = fmin(tree->nodes.at[index].bound, bound);
    meter_spend(account, work);
    return bound;
}

static void learn_from(cut_tree *tree, tree_node *node, double gain) {
    if (node->moved > NEARLY_ZERO)
        tree_learn(tree, node->branch, (node->parent_gain - fmax(gain, tree_needed_gain(tree))) / node->moved);
    node->moved = 0;
}

typedef enum {
    LP_IS_LOST,    /* it failed */
    LP_IS_CUT_OFF, /* it gave up below the cutoff, or was stopped */
    LP_IS_CUT,     /* its solution breaks cuts that are worth adding */
    LP_IS_FINAL    /* no cut is, for its present columns */
} lp_finding;

static lp_finding examine(cut_tree *tree, const tree_node *node, progress *so_far, lp_solution *solution,
                          meter *account) {
    program *model = &tree->model;
    double needed = tree_needed_gain(tree);
    *solution = solve(tree, so_far->trusts_cutoff ? needed - BELOW_NEEDED : -LP_INFINITY, account);
    if (solution->status == LP_FAILED || (solution->status == LP_BELOW_CUTOFF && !so_far->trusts_cutoff))
        return LP_IS_LOST;
    if (solution->status != LP_OPTIMAL) return LP_IS_CUT_OFF;
    if (solution->gain < needed) return LP_IS_FINAL;
    bool is_whole = separate(tree, solution, account);
    if (!program_queued_cuts(model)) return LP_IS_FINAL;
    return stalls(so_far, solution->gain, needed, node->parent < 0) && !is_whole ? LP_IS_FINAL : LP_IS_CUT;
}

/* Gives the LP the edges that pricing picked and the cuts that were found. `bound` is INFINITY if it did not price. */
static void revise(cut_tree *tree, const tree_node *node, lp_finding finding, double bound, progress *so_far) {
    program *model = &tree->model;
    so_far->trusts_cutoff = finding != LP_IS_CUT_OFF || model->picked.count;
    if (finding != LP_IS_CUT) so_far->rounds = 0;
    if (model->picked.count) program_add_edges(model, model->picked.at, model->picked.count);
    if (node->parent < 0 && bound < INFINITY) {
        remember_root(tree, bound);
        tree_fix_at_root(tree);
    }
    program_renew_cuts(model);
}

node_outcome tree_process(cut_tree *tree, int index, lp_solution *solution, meter *account) {
    program *model = &tree->model;
    tree_node *node = &tree->nodes.at[index];
    if (!move_to(tree, index)) return NODE_CLOSED;
    for (progress so_far = {.trusts_cutoff = true}; !model->failed && !account->stopped;) {
        if (has_crowded_vertex(model)) return NODE_CLOSED;
        lp_finding finding = examine(tree, node, &so_far, solution, account);
        if (finding == LP_IS_LOST) return NODE_ABANDONED;
        model->picked.count = 0;
        bool is_due =
            finding != LP_IS_CUT || account->stopped || (node->parent < 0 && so_far.rounds % ROUNDS_A_PRICING == 1);
        double bound = is_due ? price(tree, index, solution, account) : INFINITY;
        if (node->bound < tree_needed_gain(tree)) {
            learn_from(tree, node, node->bound);
            return NODE_CLOSED;
        }
        if (finding == LP_IS_FINAL && !model->picked.count && !account->stopped) {
            learn_from(tree, node, solution->gain);
            if (node->parent < 0) remember_root(tree, bound);
            else fix_below(tree, node, bound);
            return NODE_SPLIT;
        }
        revise(tree, node, finding, bound, &so_far);
    }
    return NODE_INTERRUPTED;
}
