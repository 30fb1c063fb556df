/* No span is longer than its limit: a route, or a trip between chargers. Each time that one passes through a set, it
 * has only what is left of the limit once it has got there and can get away again. So what is walked inside the set
 * needs enough crossings of its border. The most broken of these cuts is a minimum cut, as they are those of a flow of
 * time (Gavish and Graves, 1978; Letchford and Salazar-González, 2006). */
#include "method/cut/flow.h"
#include "method/cut/support.h"

#include <math.h>
#include <stdlib.h>

/* Shares of the limit: by which a cut must be broken, by which a way must be shorter, and that is left for rounding. */
static const double VIOLATED = 5e-3, SHORTER = 1e-9, ROUNDING = 1e-12;
enum { MOST_CUTS = 8 };

/* Bellman and Ford's algorithm, which needs two passes where legs have no short cuts. */
static void measure_ways(const network *graph, const span_rule *rule, double *away) {
    for (int v = 0; v < graph->vertices; v++) away[v] = v < rule->ends ? 0 : 1;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const network_edge *edge = graph->edges; edge < network_edge_of(graph, graph->variables); edge++) {
            int near = away[edge->u] < away[edge->v] ? edge->u : edge->v, far = edge->u + edge->v - near;
            double way = away[near] + rule->scale * (double)edge->time;
            if (way < away[far] - SHORTER) away[far] = way, has_changed = true;
        }
    }
    for (int v = rule->ends; v < graph->vertices; v++) away[v] = fmax(away[v] - SHORTER * graph->vertices, 0);
}

bool span_rule_make(const network *graph, int ends, const ticks *lengths, ticks limit, span_rule *rule, arena *pool) {
    if (limit >= NEVER / 2) return false;
    double *away = TAKE(pool, double, graph->vertices), *length = TAKE(pool, double, graph->vertices);
    if (pool->failed) return false;
    *rule = (span_rule){ends, (1 - ROUNDING) / (double)MAX(limit, 1), length, away};
    for (int v = 0; v < graph->vertices; v++) length[v] = rule->scale * (double)lengths[graph->nodes[v]];
    measure_ways(graph, rule, away);
    return true;
}

typedef struct {
    int vertex;
    double away, load;
} loaded_vertex;

static int farthest_first(const void *left, const void *right) {
    const loaded_vertex *a = left, *b = right;
    return a->away != b->away ? COMPARE(b->away, a->away) : COMPARE(a->vertex, b->vertex);
}

/* An edge can carry what a span that takes it has to spare. The ends of spans are one vertex. */
static void add_edges(const support *used, const span_rule *rule, flow_graph *graph) {
    for (adjacency lists = adjacency_begin(graph->first, graph->vertices); adjacency_next_pass(&lists);)
        for (const support_edge *edge = used->edges; edge < used->edges + used->edge_count; edge++) {
            int a = edge->u < rule->ends ? 0 : edge->u, b = edge->v < rule->ends ? 0 : edge->v;
            double spare = 1 - rule->away[edge->u] - rule->away[edge->v] -
                           rule->scale * (double)network_time(used->model->graph, edge->variable);
            if (a != b) flow_add_edge(graph, &lists, a, b, edge->x * MAX(spare, 0) / 2);
        }
}

/* A vertex must be rid of its own length, and of its part of what its edges add to the way there. */
static void list_loads(const support *used, const span_rule *rule, loaded_vertex *loads) {
    for (int v = 0; v < used->model->graph->vertices; v++)
        loads[v] = (loaded_vertex){v, rule->away[v], rule->length[v] * used->y[v]};
    for (const support_edge *edge = used->edges; edge < used->edges + used->edge_count; edge++) {
        double length = rule->scale * (double)network_time(used->model->graph, edge->variable);
        double further = rule->away[edge->v] - rule->away[edge->u];
        loads[edge->u].load += edge->x * (length + further) / 2;
        loads[edge->v].load += edge->x * (length - further) / 2;
    }
}

static double excess_of(const support *used, const span_rule *rule, const int *came_by) {
    double excess = 0;
    for (int v = rule->ends; v < used->model->graph->vertices; v++)
        excess += came_by[v] >= 0 ? rule->length[v] * used->y[v] : 0;
    for (const support_edge *edge = used->edges; edge < used->edges + used->edge_count; edge++)
        excess += edge->x * span_coefficient(rule, network_edge_of(used->model->graph, edge->variable),
                                             came_by[edge->u] >= 0, came_by[edge->v] >= 0);
    return excess;
}

void separate_spans(support *used, const span_rule *rule) {
    int vertices = used->model->graph->vertices, *members = TAKE(used->pool, int, vertices);
    flow_graph graph = flow_create(vertices, used->edge_count, &used->work, used->pool);
    loaded_vertex *loads = TAKE(used->pool, loaded_vertex, vertices);
    bool *is_cut_off = TAKE_ZEROS(used->pool, bool, vertices);
    if (used->pool->failed) return;
    add_edges(used, rule, &graph);
    list_loads(used, rule, loads);
    qsort(loads + rule->ends, vertices - rule->ends, sizeof *loads, farthest_first);
    for (int i = rule->ends, cuts = 0; i < vertices && cuts < MOST_CUTS; i++) {
        if (is_cut_off[loads[i].vertex] || loads[i].load <= 0 ||
            flow_send(&graph, loads[i].vertex, loads[i].load) >= loads[i].load)
            continue;
        used->work += 4 * (int64_t)used->edge_count;
        if (excess_of(used, rule, graph.came_by) < VIOLATED) continue;
        int count = 0;
        for (int v = rule->ends; v < vertices; v++)
            if (graph.came_by[v] >= 0) is_cut_off[members[count++] = v] = true;
        program_add_span_cut(used->model, rule, members, count);
        cuts++;
    }
}
