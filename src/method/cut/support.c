#include "method/cut/support.h"

#include <math.h>

static const double VIOLATED = 1e-3;

static void join_twins(support *used) {
    int vertices = used->model->graph->vertices, kept = 0;
    int *last = TAKE_ZEROS(used->pool, int, vertices), *before = TAKE(used->pool, int, used->edge_count); /* plus 1 */
    for (int i = 0; i < used->edge_count && !used->pool->failed; i++) {
        support_edge edge = used->edges[i];
        int twin = last[edge.v];
        while (twin && used->edges[twin - 1].v != edge.u) twin = before[twin - 1];
        if (twin) {
            support_edge *both = &used->edges[twin - 1];
            *both = (support_edge){both->u, both->v, both->variable, edge.variable, both->x + edge.x, edge.x};
            continue;
        }
        before[kept] = last[edge.u];
        used->edges[kept++] = edge;
        last[edge.u] = kept;
    }
    used->edge_count = kept;
}

support support_of(program *model, const lp_solution *solution, int64_t needed, arena *pool) {
    const network *graph = model->graph;
    double *y = TAKE(pool, double, graph->vertices);
    support used = {model,           pool, y, TAKE(pool, support_edge, model->variable.count), .is_whole = true,
                    .needed = needed};
    for (int column = 0; !pool->failed && column < model->variable.count; column++) {
        int variable = model->variable.at[column];
        double x = solution->values[column];
        used.is_whole &= fabs(x) < NEARLY_ZERO || (variable >= 0 && fabs(x - 1) < NEARLY_ZERO);
        if (variable >= 0 && variable < graph->vertices) y[variable] = x;
        if (variable < graph->vertices || x < NEARLY_ZERO) continue;
        const network_edge *edge = network_edge_of(graph, variable);
        used.edges[used.edge_count++] = (support_edge){edge->u, edge->v, variable, -1, x};
    }
    if (graph->is_directed) join_twins(&used);
    return used;
}

void separate_edge_bounds(support *used) {
    for (const support_edge *edge = used->edges; edge < used->edges + used->edge_count; edge++) {
        int lesser = used->y[edge->u] < used->y[edge->v] ? edge->u : edge->v;
        term terms[3] = {{lesser, -1}};
        if (edge->x > used->y[lesser] + VIOLATED && MIN(edge->u, edge->v) >= used->model->graph->first_prize)
            program_add_cut(used->model, NULL, 0, terms, 1 + support_terms(edge, 1, terms + 1), 0);
    }
}
