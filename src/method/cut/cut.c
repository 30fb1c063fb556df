/* Branch-and-cut for orienteering, after Fischetti, Salazar and Toth (1998) and Kobeaga, Merino and Lozano (2020). One
 * tree proves the score, and then a second the least time at that score. */
#include "method/cut/shared_tree.h"
#include "problem/relax.h"
#include "problem/schedule.h"

#include <math.h>

enum { MOST_PRIZES = 1500 };

typedef struct {
    network graph;
    shared_tree whole;
} cut_search;

/* A cycle has three vertices or more, so shorter routes are tried here. */
static bool try_short_routes(cut_tree *tree, meter *account) {
    const network *graph = tree->graph;
    int required = 0;
    for (int v = 1 + graph->is_open; v < graph->vertices; v++) required += graph->required[v];
    for (int v = 0; v < (graph->is_open ? 1 : graph->vertices); v++)
        if (required == (v > 0 && graph->required[v]) &&
            !schedule_onto_board(tree->board, &tree->job->reach, &graph->nodes[v], v > 0, &tree->labels, account))
            return false;
    return true;
}

static void *open_cut(const tour_job *job, meter *account) {
    cut_search *proof = TAKE_ZEROS(job->scratch, cut_search, 1);
    if (!job_has_memory(job, account) || !network_build(job, &proof->graph, account)) return NULL;
    return shared_tree_open(&proof->whole, job, &proof->graph, account) ? proof : NULL;
}

static void close_cut(void *proof) {
    shared_tree_free(&((cut_search *)proof)->whole);
}

static bool can_use_threads(const void *proof) {
    return shared_tree_has_branched(&((const cut_search *)proof)->whole);
}

/* Returns whether there is more to do. */
static bool prove(cut_search *proof, int threads, tour_board *board, meter *account) {
    shared_tree *whole = &proof->whole;
    cut_tree *tree = whole->trees;
    tree->board = board;
    board_bound_score(board, proof->graph.total_value, account);
    if (!whole->count && !try_short_routes(tree, account)) return true;
    while (!board_is_settled(board)) {
        bool seeks_time = network_seeks_time(&proof->graph, board);
        if (!whole->count || seeks_time != tree->model.seeks_time) {
            if (!(whole->count = tree_begin(tree, seeks_time))) return meter_out_of_memory(account);
        } else if (!shared_tree_open_nodes(whole)) {
            return false;
        }
        if (!shared_tree_grow(whole, threads, account)) return true;
    }
    return false;
}

static bool run(const tour_job *job, void *proof, method_slice slice, tour_board *board, meter *account) {
    (void)job;
    meter own = meter_slice(account, slice.seconds);
    bool has_more = prove(proof, slice.threads, board, &own);
    meter_merge(account, &own);
    return has_more;
}

static bool suits(const tour_job *job) {
    return job->reach.count && job->reach.count <= MOST_PRIZES;
}

/* Fitted to OPLib. Where the LP is only a relaxation of the rules, a proof takes far longer than its root. */
static method_forecast forecast(const tour_job *job) {
    static const double ROOT_SECONDS_AT_100 = 0.025, GROWTH = 2.3, ROOTS_A_PROOF = 25, ROOTS_IF_RELAXED = 500;
    double root = ROOT_SECONDS_AT_100 * pow(job->reach.count / 100.0, GROWTH);
    bool is_relaxed = tour_has(job->problem, TRAIT_BATTERY | TRAIT_PARITY | TRAIT_CLOCK | TRAIT_LEVEL);
    double opening = tour_relax_seconds(job->problem, &job->reach);
    return (method_forecast){opening + root, opening + root * (is_relaxed ? ROOTS_IF_RELAXED : ROOTS_A_PROOF)};
}

#define TRAITS (EXACT_TABLES | TRAIT_LEVEL)
const method CUT_METHOD = {
    .name = "cut",
    .role = PROOF,
    .routes_under = TRAITS,
    .bounds_under = TRAITS,
    .suits = suits,
    .forecast = forecast,
    .open = open_cut,
    .close = close_cut,
    .run = run,
    .can_use_threads = can_use_threads,
};
