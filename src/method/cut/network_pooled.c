/* All the routes of a problem as one network, in which chargers are vertices too. */
#include "method/cut/network.h"

/* The least of any vehicle that may take it. */
static ticks arc_time(const tour_job *job, const network *graph, int u, int v) {
    const tour_problem *problem = job->problem;
    if (u == 1 || v == 0) return NEVER;
    ticks least = NEVER;
    for (int vehicle = 0; vehicle < (u && v > 1 ? 1 : problem->vehicles); vehicle++) {
        const tour_problem *own = u && v > 1 ? problem : &problem->alone[vehicle];
        least = MIN(
            least, tour_least_leg(own, u ? graph->nodes[u] : tour_start(own), v > 1 ? graph->nodes[v] : tour_end(own)));
    }
    ticks before = u ? job->reach.from_start[graph->nodes[u]] + problem->service[graph->nodes[u]] : 0;
    ticks after = v > 1 ? problem->service[graph->nodes[v]] + job->reach.to_end[graph->nodes[v]] : 0;
    bool is_late = v > 1 && before + least > tour_window_at(problem, graph->nodes[v]).close;
    bool is_idle = !u && v == 1; /* which may be late, or have no battery to spare */
    return is_idle || (!is_late && least <= MAX(problem->vehicle.range, 0) &&
                       rules_in_time(problem, before + least + after))
               ? least
               : NEVER;
}

/* Between two prizes, no charger need be passed twice. */
static void add_vertices(const tour_job *job, network *graph) {
    const tour_problem *problem = job->problem;
    for (int i = 0; i < POOLED_DEPOTS; i++)
        graph->most[network_add_vertex(graph, problem, problem->prizes + i)] = problem->vehicles;
    for (int node = problem->first_charger; node < tour_nodes(problem); node++)
        if (tour_may_use(problem, &job->reach, node))
            graph->most[network_add_vertex(graph, problem, node)] = job->reach.count + problem->vehicles;
    graph->first_prize = graph->vertices;
    for (int i = 0; i < job->reach.count; i++)
        graph->most[network_add_vertex(graph, problem, job->reach.prizes[i])] = 1;
}

static void add_edge(network *graph, int u, int v, ticks time) {
    if (time >= NEVER) return;
    bool returns = MIN(u, v) >= POOLED_DEPOTS && MIN(u, v) < graph->first_prize; /* to the charger that it came from */
    graph->most[graph->variables] = MIN(graph->most[u], graph->most[v]) << returns;
    graph->edges[graph->variables++ - graph->vertices] = (network_edge){u, v, time};
}

bool network_build_pooled(const tour_job *job, network *graph, meter *account) {
    size_t vertices = POOLED_DEPOTS + job->problem->chargers + job->reach.count,
           edges = 1 + vertices * (vertices - 1) / 2;
    *graph = network_create(job, vertices, edges);
    graph->is_open = true;
    graph->most = TAKE(job->scratch, int, vertices + edges);
    if (!job_has_memory(job, account)) return false;
    add_vertices(job, graph);
    add_edge(graph, 0, 1, 0);
    for (int v = 1; v < graph->vertices; v++) {
        for (int u = 0; u < v; u++) add_edge(graph, u, v, MIN(arc_time(job, graph, u, v), arc_time(job, graph, v, u)));
        if (!meter_spend(account, 12 * (int64_t)v)) return false;
    }
    return true;
}
