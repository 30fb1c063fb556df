/* A tree is searched depth first, which keeps the LP warm, with a jump to the best bound now and then, which brings
 * that bound down. */
#include "method/cut/tree.h"

#include <math.h>

enum {
    MOST_NODES = 4 << 20,
    MOST_FIXINGS = 100 << 20,
    BACKTRACKS_A_JUMP = 8,
    WORK_A_GUIDE = 8 /* times that of the last one */
};
static const double TIME_TOLERANCE = 1e-7; /* routes whose times differ by a smaller share are equally quick */
static const tree_node ROOT = {-1, 0, -1, .bound = INFINITY};

int64_t tree_needed_score(const cut_tree *tree) {
    const tour_route *best = &tree->board->best;
    return tree->model.seeks_time ? tree->least_score : best->found ? best->score + tree->graph->value_granule : 0;
}

/* The relaxed time of a better route is at most this. */
static ticks time_to_beat(const cut_tree *tree) {
    const tour_route *best = &tree->board->best;
    ticks time = best->found ? best->time - 1 - (ticks)((double)best->time * TIME_TOLERANCE)
                             : tree->job->problem->vehicle.budget;
    time = rules_most_busy(tree->job->problem, time);
    return time < 0 ? time : MIN(time - time % tree->graph->time_granule, tree->graph->longest_cycle);
}

double tree_needed_gain(const cut_tree *tree) {
    double gain =
        tree->model.gain_scale * (double)(tree->model.seeks_time ? -time_to_beat(tree) : tree_needed_score(tree));
    return gain - 1e-14 * fabs(gain);
}

/* The edges of the best route, so that the first LP has a good solution. */
static bool list_route_edges(cut_tree *tree, int_vec *edges) {
    const network *graph = tree->graph;
    const tour_problem *problem = tree->job->problem;
    const visit_list *visits = &tree->board->best.visits;
    int *next = TAKE_ZEROS(&tree->pool, int, tour_nodes(problem)), last = tour_start(problem); /* 1 + the next node */
    if (!next) return false;
    for (int i = 0; tree->board->best.found && i < visits->count; i++)
        if (visits->at[i].node < problem->prizes) next[last] = 1 + visits->at[i].node, last = visits->at[i].node;
    next[last] = 1 + graph->nodes[graph->is_open];
    for (int variable = graph->vertices; variable < graph->variables; variable++) {
        int a = graph->nodes[network_edge_of(graph, variable)->u],
            b = graph->nodes[network_edge_of(graph, variable)->v];
        if ((next[a] == 1 + b || (!graph->is_directed && next[b] == 1 + a)) && !VEC_PUSH(*edges, variable))
            return false;
    }
    return true;
}

static void clear(cut_tree *tree) {
    program_free(&tree->model);
    arena_clear(&tree->pool);
    tree->least_score = tree->board->best.found ? tree->board->best.score : 0;
    tree->nodes.count = tree->fixings.count = tree->applied.count = tree->open.count = 0;
    tree->has_dived = true;
    tree->abandoned = -INFINITY;
    tree->root_bound = INFINITY;
    tree->records = TAKE_ZEROS(&tree->pool, branch_record, tree->graph->variables);
    tree->root_reduced = TAKE_ZEROS(&tree->pool, double, tree->graph->variables);
}

bool tree_begin(cut_tree *tree, bool seeks_time) {
    clear(tree);
    int_vec route_edges = {0};
    bool is_listed = list_route_edges(tree, &route_edges);
    if (is_listed)
        program_create(&tree->model, tree->graph, seeks_time,
                       seeks_time ? tree->least_score
                                  : rules_most_busy(tree->job->problem, tree->job->problem->vehicle.budget),
                       &route_edges, &tree->pool);
    VEC_FREE(route_edges);
    return is_listed && !tree->model.failed && VEC_PUSH(tree->nodes, ROOT) && VEC_PUSH(tree->open, 0);
}

bool tree_begin_like(cut_tree *tree, const cut_tree *trunk) {
    clear(tree);
    program_copy(&tree->model, &trunk->model, &tree->pool);
    if (tree->model.failed) return false;
    memcpy(tree->root_reduced, trunk->root_reduced, tree->graph->variables * sizeof *tree->root_reduced);
    tree->least_score = trunk->least_score;
    tree->root_bound = trunk->root_bound;
    tree->root_needed = NAN;
    return VEC_PUSH(tree->nodes, ROOT);
}

void tree_free(cut_tree *tree) {
    polisher_close(tree->search);
    program_free(&tree->model);
    labels_free(&tree->labels);
    arena_free(&tree->pool);
    VEC_FREE(tree->nodes);
    VEC_FREE(tree->fixings);
    VEC_FREE(tree->applied);
    VEC_FREE(tree->open);
}

static void guide(cut_tree *tree, const lp_solution *solution, meter *account) {
    if (account->work < tree->next_guide ||
        (tree->model.seeks_time && tree->graph->sure_value < tree->graph->total_value))
        return;
    int64_t before = account->work;
    arena_mark mark = tree->pool.top;
    support used = support_of(&tree->model, solution, 0, &tree->pool);
    if (!tree->pool.failed) tree_guide_search(tree, &used, account);
    arena_rewind(&tree->pool, mark);

    tree->next_guide = account->work + WORK_A_GUIDE * (account->work - before);
}

/* The child on the side to which the solution leans is put last, and so goes first. */
static bool split(cut_tree *tree, int index, const lp_solution *solution, meter *account) {
    guide(tree, solution, account);
    tree_node parent = tree->nodes.at[index];
    if (parent.bound < tree_needed_gain(tree)) return true;
    branching chosen = tree_choose_branch(tree, solution, parent.depth, account);
    if (chosen.variable < 0) return true; /* all is fixed, and only with slack does it meet the rows */
    if (tree->nodes.count > MOST_NODES || tree->fixings.count > MOST_FIXINGS) {
        tree->abandoned = fmax(tree->abandoned, parent.bound);
        return true;
    }
    for (int turn = 0; turn < 2; turn++) {
        int value = turn == (chosen.value >= 0.5);
        tree_node child = {index,
                           parent.depth + 1,
                           2 * chosen.variable + value,
                           .bound = parent.bound,
                           .parent_gain = chosen.gain,
                           .moved = fabs(value - chosen.value)};
        if (!VEC_PUSH(tree->open, tree->nodes.count) || !VEC_PUSH(tree->nodes, child)) return false;
    }
    return true;
}

/* Drops the open nodes that cannot beat the best route, and returns the place of the best of the rest; -1 if none. */
static int sift_open(cut_tree *tree) {
    double needed = tree_needed_gain(tree);
    int kept = 0, best = -1;
    for (int i = 0; i < tree->open.count; i++) {
        double bound = tree->nodes.at[tree->open.at[i]].bound;
        if (bound < needed) continue;
        if (best < 0 || bound > tree->nodes.at[tree->open.at[best]].bound) best = kept;
        tree->open.at[kept++] = tree->open.at[i];
    }
    tree->open.count = kept;
    return best;
}

/* Every better route lies below an open or an abandoned node. */
static double bound_with(const cut_tree *tree, int best_open) {
    return fmax(tree->abandoned, best_open < 0 ? -INFINITY : tree->nodes.at[tree->open.at[best_open]].bound);
}

double tree_bound(cut_tree *tree) {
    return bound_with(tree, sift_open(tree));
}

void tree_publish(const cut_tree *tree, double bound, meter *account) {
    tour_board *board = tree->board;
    int64_t most = program_most_gain(&tree->model, bound);
    bool is_proved = bound < tree_needed_gain(tree);
    if (is_proved && !board->best.found) board_rule_out(board, -1, -1);
    else if (tree->model.seeks_time)
        board_bound_time(board, is_proved ? board->best.time
                                          : rules_least_time(board->problem, MAX(MIN(-most, time_to_beat(tree)), 0)));
    else if (is_proved) board_bound_score(board, board->best.score, account);
    else board_bound_score(board, MAX(most - most % tree->graph->value_granule, tree_needed_score(tree)), account);
}

bool tree_has_answer(const cut_tree *tree) {
    return board_is_settled(tree->board) || (!tree->model.seeks_time && board_has_best_score(tree->board));
}

bool tree_grow(cut_tree *tree, double until, meter *account) {
    for (bool is_first = true;; is_first = false) {
        int best = sift_open(tree);
        tree_publish(tree, bound_with(tree, best), account);
        if (best < 0 || tree_has_answer(tree) || (!is_first && meter_clock(account) >= until)) return true;
        if (!meter_spend(account, 3 * (int64_t)tree->open.count)) return false;
        if (tree->root_bound < INFINITY && tree->root_needed != tree_needed_gain(tree)) tree_fix_at_root(tree);
        if (!tree->has_dived && ++tree->backtracks % BACKTRACKS_A_JUMP == 0)
            SWAP(int, tree->open.at[best], VEC_LAST(tree->open));

        lp_solution solution;
        int index = VEC_LAST(tree->open);
        node_outcome outcome = tree_process(tree, index, &solution, account);
        if (tree->model.failed) return meter_out_of_memory(account);
        tree->processed++;
        tree->open.count -= outcome != NODE_INTERRUPTED;
        bool has_children = tree->has_dived = outcome == NODE_SPLIT;
        if (outcome == NODE_ABANDONED) tree->abandoned = fmax(tree->abandoned, tree->nodes.at[index].bound);
        if (has_children && !split(tree, index, &solution, account)) return meter_out_of_memory(account);
        if (has_children && index == 0) tree->root_needed = NAN;
        program_write_cuts(&tree->model);
    }
}
