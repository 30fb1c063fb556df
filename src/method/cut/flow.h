/* Flows to sinks along undirected edges, by shortest augmenting paths. */
#pragma once

#include "base/adjacency.h"
#include "base/arena.h"

#include <stdint.h>

typedef struct {
    int to, twin;
    double capacity, flow;
} flow_arc;

typedef struct {
    int vertices;
    int *first; /* by vertex: its arcs */
    flow_arc *arcs;
    bool *is_sink; /* by vertex: at first, only vertex 0 */
    int *came_by;  /* by vertex: -1 unless the last search reached it */
    int *queue;
    int64_t *work;
} flow_graph;

/* The pool says if memory ran out. */
flow_graph flow_create(int vertices, int most_edges, int64_t *work, arena *pool);

/* Call it for each edge in each pass over `lists`, which are on the graph's `first`. */
static inline void flow_add_edge(flow_graph *graph, adjacency *lists, int a, int b, double capacity) {
    int at_a = adjacency_slot(lists, a), at_b = adjacency_slot(lists, b);
    graph->arcs[at_a] = (flow_arc){b, at_b, capacity, 0};
    graph->arcs[at_b] = (flow_arc){a, at_a, capacity, 0};
}

/* Reaches the sinks, and the vertices that could send more to one. */
void flow_explore_from_sinks(flow_graph *graph);

/* Sends up to so much more, and returns how much. If that is less, it has reached the least side of a minimum cut. */
double flow_send(flow_graph *graph, int source, double most);
