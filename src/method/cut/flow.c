#include "method/cut/flow.h"

#include "base/numbers.h"

static const double NO_ROOM = 1e-9;

flow_graph flow_create(int vertices, int most_edges, int64_t *work, arena *pool) {
    return (flow_graph){vertices,
                        TAKE(pool, int, vertices + 2),
                        TAKE(pool, flow_arc, 2 * (size_t)most_edges),
                        TAKE(pool, int, vertices),
                        TAKE(pool, int, vertices),
                        work};
}

void flow_clear(flow_graph *graph) {
    for (int i = 0; i < graph->first[graph->vertices]; i++) graph->arcs[i].flow = 0;
}

void flow_explore(flow_graph *graph, int source, bool backwards) {
    int head = 0;
    memset(graph->came_by, -1, graph->vertices * sizeof(int));
    graph->came_by[source] = INT32_MAX;
    graph->queue[0] = source;
    for (int tail = 1; head < tail && (backwards || graph->came_by[0] < 0); head++) {
        int a = graph->queue[head];
        for (int i = graph->first[a]; i < graph->first[a + 1]; i++) {
            const flow_arc *way = &graph->arcs[i];
            if (graph->came_by[way->to] >= 0 || way->capacity + (backwards ? way->flow : -way->flow) < NO_ROOM)
                continue;
            graph->came_by[way->to] = i;
            graph->queue[tail++] = way->to;
        }
    }
    *graph->work += 15 * (int64_t)head;
}

double flow_send(flow_graph *graph, int source, double most) {
    flow_arc *arcs = graph->arcs;
    for (double left = most; left > 0;) {
        flow_explore(graph, source, false);
        if (graph->came_by[0] < 0) return most - left;
        double more = left;
        for (int a = 0; a != source; a = arcs[arcs[graph->came_by[a]].twin].to)
            more = MIN(more, arcs[graph->came_by[a]].capacity - arcs[graph->came_by[a]].flow);
        for (int a = 0; a != source; a = arcs[arcs[graph->came_by[a]].twin].to) {
            arcs[graph->came_by[a]].flow += more;
            arcs[arcs[graph->came_by[a]].twin].flow -= more;
        }
        left -= more;
    }
    return most;
}
