#include "method/cut/flow.h"

#include "base/numbers.h"

static const double NO_ROOM = 1e-9;

flow_graph flow_create(int vertices, int most_edges, int64_t *work, arena *pool) {
    flow_graph graph = {vertices,
                        TAKE(pool, int, vertices + 2),
                        TAKE(pool, flow_arc, 2 * (size_t)most_edges),
                        TAKE_ZEROS(pool, bool, vertices),
                        TAKE(pool, int, vertices),
                        TAKE(pool, int, vertices),
                        work};
    if (!pool->failed) graph.is_sink[0] = true;
    return graph;
}

/* Searches on from the first `tail` vertices of the queue. Returns the sink at which it stopped, or -1. */
static int explore(flow_graph *graph, int tail, bool backwards) {
    int head = 0, sink = -1;
    memset(graph->came_by, -1, graph->vertices * sizeof(int));
    for (int i = 0; i < tail; i++) graph->came_by[graph->queue[i]] = INT32_MAX;
    for (; head < tail && sink < 0; head++) {
        int a = graph->queue[head];
        for (int i = graph->first[a]; i < graph->first[a + 1]; i++) {
            const flow_arc *way = &graph->arcs[i];
            if (graph->came_by[way->to] >= 0 || way->capacity + (backwards ? way->flow : -way->flow) < NO_ROOM)
                continue;
            graph->came_by[way->to] = i;
            graph->queue[tail++] = way->to;
            if (graph->is_sink[way->to]) sink = way->to;
        }
    }
    *graph->work += 15 * (int64_t)head;
    return sink;
}

void flow_explore_from_sinks(flow_graph *graph) {
    int count = 0;
    for (int v = 0; v < graph->vertices; v++)
        if (graph->is_sink[v]) graph->queue[count++] = v;
    explore(graph, count, true);
}

double flow_send(flow_graph *graph, int source, double most) {
    flow_arc *arcs = graph->arcs;
    for (double left = most; left > 0;) {
        graph->queue[0] = source;
        int sink = explore(graph, 1, false);
        if (sink < 0) return most - left;
        double more = left;
        for (int a = sink; a != source; a = arcs[arcs[graph->came_by[a]].twin].to)
            more = MIN(more, arcs[graph->came_by[a]].capacity - arcs[graph->came_by[a]].flow);
        for (int a = sink; a != source; a = arcs[arcs[graph->came_by[a]].twin].to) {
            arcs[graph->came_by[a]].flow += more;
            arcs[arcs[graph->came_by[a]].twin].flow -= more;
        }
        left -= more;
    }
    return most;
}
