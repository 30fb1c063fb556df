#include "method/cut/network.h"

#include "problem/relax.h"

network network_create(const tour_job *job, size_t vertices, size_t edges) {
    return (network){.nodes = TAKE(job->scratch, int, vertices),
                     .value = TAKE(job->scratch, int64_t, vertices),
                     .service = TAKE(job->scratch, ticks, vertices),
                     .required = TAKE(job->scratch, bool, vertices),
                     .edges = TAKE(job->scratch, network_edge, edges),
                     .value_granule = job_score_granule(job)};
}

int network_add_vertex(network *graph, const tour_problem *problem, int node) {
    int v = graph->variables++;
    graph->nodes[v] = node;
    graph->value[v] = problem->value[node];
    graph->service[v] = tour_counted_service(problem, node);
    graph->required[v] = node < problem->prizes ? problem->required[node] : !tour_is_charger(problem, node);
    graph->total_value += graph->value[v];
    graph->sure_value += graph->required[v] ? graph->value[v] : 0;
    graph->time_granule = common_divisor(graph->service[v], graph->time_granule);
    return graph->vertices++;
}

/* In a directed network one vertex can always serve, as its edges out are the start's and its edges in the end's. */
static bool needs_own_end(const tour_job *job) {
    const tour_problem *problem = job->problem;
    for (int i = 0; i < job->reach.count; i++) {
        int prize = job->reach.prizes[i];
        if (tour_least_leg(problem, tour_start(problem), prize) != tour_least_leg(problem, prize, tour_end(problem)))
            return true;
    }
    return false;
}

/* The time of going from u to v, or NEVER if no route within the budget does. */
static ticks arc_time(const tour_job *job, const network *graph, const tour_relaxation *relaxed, int u, int v) {
    int depots = 1 + graph->is_open, prizes = job->reach.count;
    if ((u > 0 && u < depots) || (v < depots && v != depots - 1)) return NEVER;
    ticks time = relaxed_time(relaxed, u < depots ? prizes : u - depots, v < depots ? prizes + 1 : v - depots);
    ticks before = u < depots ? 0 : job->reach.from_start[graph->nodes[u]] + graph->service[u];
    ticks after = v < depots ? 0 : graph->service[v] + job->reach.to_end[graph->nodes[v]];
    return rules_in_time(job->problem, before + time + after) ? time : NEVER;
}

static void add_edge(network *graph, int u, int v, ticks time, ticks *longest) {
    if (time == NEVER) return;
    graph->edges[graph->variables++ - graph->vertices] = (network_edge){u, v, time};
    *longest = MAX(*longest, time);
    if (graph->time_granule != 1) graph->time_granule = common_divisor(time, graph->time_granule);
}

bool network_build(const tour_job *job, network *graph, meter *account) {
    tour_relaxation relaxed;
    if (!tour_relax(job->problem, &job->reach, &relaxed, job->scratch, account)) return false;
    bool is_directed = tour_has(job->problem, TRAIT_DIRECTED | TRAIT_WINDOWS),
         is_open = !is_directed && needs_own_end(job);
    int vertices = job->reach.count + 1 + is_open;
    *graph = network_create(job, vertices, (size_t)vertices * (vertices - 1) / (is_directed ? 1 : 2));
    if (!job_has_memory(job, account)) return false;
    graph->is_open = is_open;
    graph->is_directed = is_directed;
    network_add_vertex(graph, job->problem, tour_start(job->problem));
    if (is_open) network_add_vertex(graph, job->problem, tour_end(job->problem));
    for (int i = 0; i < job->reach.count; i++) network_add_vertex(graph, job->problem, job->reach.prizes[i]);
    if (is_open) add_edge(graph, 0, 1, 0, &graph->longest_cycle);
    for (int v = 1 + is_open; v < vertices; v++) {
        ticks longest = 0;
        for (int u = 0; u < v; u++) {
            ticks there = arc_time(job, graph, &relaxed, u, v), back = arc_time(job, graph, &relaxed, v, u);
            add_edge(graph, u, v, is_directed ? there : MIN(there, back), &longest);
            if (is_directed) add_edge(graph, v, u, back, &longest);
        }
        graph->longest_cycle = MIN(graph->longest_cycle + 2 * longest + graph->service[v], NEVER);
        if (!meter_spend(account, 8 * (int64_t)v)) return false;
    }
    graph->time_granule = MAX(graph->time_granule, 1);
    return true;
}
