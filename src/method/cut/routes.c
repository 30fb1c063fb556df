/* From LP solutions to routes. */
#include "method/cut/tree.h"
#include "problem/schedule.h"

static const double GUIDE_SECONDS_A_PRIZE = 4e-5;

/* Lists the `chosen` vertices from 0 on, along the most used edge or else to the nearest. Returns how many. */
static int follow(const cut_tree *tree, const support *used, bool *chosen, int *order) {
    const network *graph = tree->graph;
    chosen[0] = chosen[graph->is_open] = false;
    for (int count = 0, at = 0;; count++) {
        int next = -1;
        double most = 0;
        for (const support_edge *edge = used->edges; edge < used->edges + used->edge_count; edge++) {
            int other = edge->u == at ? edge->v : edge->v == at ? edge->u : 0;
            double onward = !graph->is_directed ? edge->x : edge->u == at ? edge->x - edge->x_back : edge->x_back;
            if (chosen[other] && onward > most) next = other, most = onward;
        }
        ticks least = NEVER + 1;
        for (int v = 0; most == 0 && v < graph->vertices; v++) {
            ticks leg = tour_least_leg(tree->job->problem, graph->nodes[at], graph->nodes[v]);
            if (chosen[v] && leg < least) next = v, least = leg;
        }
        if (next < 0) return count;
        chosen[at = next] = false;
        order[count] = graph->nodes[next];
    }
}

static int order_of(cut_tree *tree, const support *used, double least_use, int **order) {
    int vertices = tree->graph->vertices;
    bool *chosen = TAKE(&tree->pool, bool, vertices);
    *order = TAKE(&tree->pool, int, vertices);
    if (tree->pool.failed) return -1;
    for (int v = 0; v < vertices; v++) chosen[v] = used->y[v] > least_use || tree->graph->required[v];
    return follow(tree, used, chosen, *order);
}

/* The battery, stairs or doors may make the route slower than the LP thinks, or impossible. Either way it is now known,
 * so no better route is lost with it. */
void tree_take_cycle(cut_tree *tree, const support *used, meter *account) {
    const tour_job *job = tree->job;
    int *order, count = order_of(tree, used, 0.5, &order);
    term *edges = TAKE(&tree->pool, term, 2 * (size_t)used->edge_count);
    if (tree->pool.failed) return;
    for (int way = 0; way < (tree->graph->is_open || tree->graph->is_directed ? 1 : 2); way++) {
        if (!schedule_onto_board(tree->board, &job->reach, order, count, &tree->labels, account)) return;
        reverse_ints(order, count);
    }
    int terms = 0;
    for (int i = 0; i < used->edge_count; i++) terms += support_terms(&used->edges[i], 1, edges + terms);
    program_add_cut(&tree->model, NULL, 0, edges, terms, terms - 1);
}

void tree_guide_search(cut_tree *tree, const support *used, meter *account) {
    int *order, count = order_of(tree, used, 0.1 + 0.7 * rng_unit(&tree->random), &order);
    if (count >= 0)
        polish(tree->search, order, count, GUIDE_SECONDS_A_PRIZE * tree->graph->vertices, tree->board, account);
}
