/* A maximum flow from each vertex to vertex 0, on a graph that is shrunk first. Two groups are merged if the edge
 * between them is half of all that leaves either, since no minimum cut then gains by parting them (Padberg and Rinaldi,
 * 1990). The most used go first, and each then becomes a sink, which keeps the paths short (Hao and Orlin, 1994): a set
 * with both it and a later one is no more broken for the later one. */
#include "method/cut/flow.h"
#include "method/cut/support.h"

#include <stdlib.h>
#include <string.h>

static const double VIOLATED = 2e-3;

typedef struct {
    support *used;
    int vertices;
    int *group;     /* by vertex: the one that stands for its group; the other arrays are by that vertex */
    int *witness;   /* the group's most used vertex */
    double *degree; /* all that leaves it */
    flow_graph flows;
    int *members;
    bool *is_merged;
} shrunk_graph;

/* How sure it is that a cycle comes to a vertex. One that may be used again tells nothing of that. */
static double sureness(const support *used, int vertex) {
    return vertex < used->model->graph->first_prize ? 0 : used->y[vertex];
}

static void link_groups(shrunk_graph *graph) {
    const support *used = graph->used;
    for (adjacency lists = adjacency_begin(graph->flows.first, graph->vertices); adjacency_next_pass(&lists);) {
        memset(graph->degree, 0, graph->vertices * sizeof *graph->degree);
        for (const support_edge *edge = used->edges; edge < used->edges + used->edge_count; edge++) {
            int a = find_set(graph->group, edge->u), b = find_set(graph->group, edge->v);
            if (a == b) continue;
            flow_add_edge(&graph->flows, &lists, a, b, edge->x);
            graph->degree[a] += edge->x;
            graph->degree[b] += edge->x;
        }
    }
}

/* Merges pairs of groups, each at most once; returns whether there were any. */
static bool merge_pairs(shrunk_graph *graph) {
    bool *is_merged = memset(graph->is_merged, 0, graph->vertices), any = false;
    for (int a = 1; a < graph->vertices; a++)
        for (int i = graph->flows.first[a]; i < graph->flows.first[a + 1] && !is_merged[a]; i++) {
            int b = graph->flows.arcs[i].to;
            if (b == 0 || is_merged[b]) continue;
            double between = 0;
            for (int k = graph->flows.first[a]; k < graph->flows.first[a + 1]; k++)
                between += graph->flows.arcs[k].to == b ? graph->flows.arcs[k].capacity : 0;
            if (2 * between < MAX(graph->degree[a], graph->degree[b]) - NEARLY_ZERO) continue;
            graph->group[b] = a;
            if (sureness(graph->used, graph->witness[b]) > sureness(graph->used, graph->witness[a]))
                graph->witness[a] = graph->witness[b];
            is_merged[a] = is_merged[b] = any = true;
        }
    return any;
}

/* Adds the cut round the marked groups, or the unmarked, if it is broken. */
static bool try_side(shrunk_graph *graph, bool marked, double flow) {
    const support *used = graph->used;
    const network *whole = used->model->graph;
    int count = 0, witness = -1;
    int64_t outside = whole->total_value;
    for (int v = 1; v < graph->vertices; v++) {
        if ((graph->flows.came_by[graph->group[v]] >= 0) != marked) continue;
        graph->members[count++] = v;
        outside -= whole->value[v];
        if (witness < 0 || sureness(used, v) > sureness(used, witness) + NEARLY_ZERO ||
            (sureness(used, v) > sureness(used, witness) - NEARLY_ZERO && whole->value[v] > whole->value[witness]))
            witness = v;
    }
    bool is_needed = outside < used->needed;
    if (witness < 0 || (!is_needed && flow > 2 * sureness(used, witness) - VIOLATED)) return false;
    program_add_cut(used->model, graph->members, count, &(term){witness, 2}, !is_needed, is_needed ? -2 : 0);
    return true;
}

typedef struct {
    int group;
    double sureness;
} source;

static int surest_first(const void *left, const void *right) {
    const source *a = left, *b = right;
    return a->sureness != b->sureness ? COMPARE(b->sureness, a->sureness) : COMPARE(a->group, b->group);
}

static int list_sources(const shrunk_graph *graph, source *sources) {
    int count = 0;
    for (int v = 1; v < graph->vertices; v++) {
        source next = {v, sureness(graph->used, graph->witness[v])};
        if (graph->group[v] == v && next.sureness >= VIOLATED) sources[count++] = next;
    }
    qsort(sources, count, sizeof *sources, surest_first);
    return count;
}

static void cut_off(shrunk_graph *graph, int group) {
    double flow = flow_send(&graph->flows, group, 2 - VIOLATED);
    if (flow < 2 - VIOLATED && !try_side(graph, true, flow)) {
        flow_explore_from_sinks(&graph->flows); /* the greatest side of the same flow leaves the least score outside */
        try_side(graph, false, flow);
    }
    graph->flows.is_sink[group] = true;
}

void separate_subtours(support *used) {
    arena *pool = used->pool;
    int vertices = used->model->graph->vertices;
    shrunk_graph graph = {used,
                          vertices,
                          TAKE(pool, int, vertices),
                          TAKE(pool, int, vertices),
                          TAKE(pool, double, vertices),
                          flow_create(vertices, used->edge_count, &used->work, pool),
                          TAKE(pool, int, vertices),
                          TAKE(pool, bool, vertices)};
    source *sources = TAKE(pool, source, vertices);
    if (pool->failed) return;
    for (int v = 0; v < vertices; v++) graph.group[v] = graph.witness[v] = v;
    do {
        link_groups(&graph);
        used->work += 30 * (int64_t)used->edge_count;
    } while (merge_pairs(&graph));
    for (int v = 1; v < vertices; v++) graph.group[v] = find_set(graph.group, v);
    for (int i = 0, count = list_sources(&graph, sources); i < count; i++) cut_off(&graph, sources[i].group);
}
