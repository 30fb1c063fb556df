#include "method/cut/pooled.h"

#include <math.h>

enum { DEPOTS = 2 };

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
    bool is_late = v > 1 && tour_has(problem, TRAIT_WINDOWS) && before + least > problem->window[graph->nodes[v]].close;
    bool is_idle = !u && v == 1; /* which may be late, or have no battery to spare */
    return is_idle || (!is_late && least <= MAX(problem->vehicle.range, 0) &&
                       rules_in_time(problem, before + least + after))
               ? least
               : NEVER;
}

static void list_vertices(const tour_job *job, network *graph) {
    const tour_problem *problem = job->problem;
    for (int node = problem->first_charger; node < tour_nodes(problem); node++)
        if (tour_may_use(problem, &job->reach, node)) graph->nodes[graph->first_prize++] = node;
    graph->vertices = graph->variables = graph->first_prize + job->reach.count;
    for (int v = 0; v < graph->vertices; v++) {
        if (v < DEPOTS) graph->nodes[v] = problem->prizes + v;
        if (v >= graph->first_prize) graph->nodes[v] = job->reach.prizes[v - graph->first_prize];
        int node = graph->nodes[v];
        graph->value[v] = problem->value[node];
        graph->service[v] = tour_counted_service(problem, node);
        graph->required[v] = v < DEPOTS || problem->required[node];
        /* Between two prizes, no charger need be passed twice. */
        graph->most[v] = v < DEPOTS               ? problem->vehicles
                         : v < graph->first_prize ? job->reach.count + problem->vehicles
                                                  : 1;
        graph->total_value += graph->value[v];
        graph->sure_value += graph->required[v] ? graph->value[v] : 0;
        graph->value_granule = common_divisor(graph->value[v], graph->value_granule);
    }
    graph->value_granule = MAX(graph->value_granule, 1);
}

static void add_edge(network *graph, int u, int v, ticks time) {
    if (time >= NEVER) return;
    bool returns = MIN(u, v) >= DEPOTS && MIN(u, v) < graph->first_prize; /* to the charger that it came from */
    graph->most[graph->variables] = MIN(graph->most[u], graph->most[v]) << returns;
    graph->edges[graph->variables++ - graph->vertices] = (network_edge){u, v, time};
}

bool pooled_network(const tour_job *job, network *graph, meter *account) {
    arena *pool = job->scratch;
    size_t vertices = DEPOTS + job->problem->chargers + job->reach.count, edges = 1 + vertices * (vertices - 1) / 2;
    *graph = (network){.is_open = true,
                       .nodes = TAKE(pool, int, vertices),
                       TAKE(pool, int64_t, vertices),
                       TAKE(pool, ticks, vertices),
                       TAKE(pool, bool, vertices),
                       TAKE(pool, network_edge, edges),
                       .first_prize = DEPOTS,
                       .most = TAKE(pool, int, vertices + edges)};
    if (pool->failed) return meter_out_of_memory(account);
    list_vertices(job, graph);
    add_edge(graph, 0, 1, 0);
    for (int v = 1; v < graph->vertices; v++) {
        for (int u = 0; u < v; u++) add_edge(graph, u, v, MIN(arc_time(job, graph, u, v), arc_time(job, graph, v, u)));
        if (!meter_spend(account, 12 * (int64_t)v)) return false;
    }
    return true;
}

/* Bellman and Ford's algorithm, which needs two passes where legs have no short cuts. */
static void measure_ways(const network *graph, const span_rule *rule, double *away) {
    for (int v = 0; v < graph->vertices; v++) away[v] = v < rule->ends ? 0 : 1;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const network_edge *edge = graph->edges; edge < network_edge_of(graph, graph->variables); edge++) {
            int near = away[edge->u] < away[edge->v] ? edge->u : edge->v, far = edge->u + edge->v - near;
            double way = away[near] + rule->scale * (double)edge->time;
            if (way < away[far] - 1e-9) away[far] = way, has_changed = true;
        }
    }
    for (int v = rule->ends; v < graph->vertices; v++) away[v] = fmax(away[v] - 1e-9 * graph->vertices, 0);
}

static bool make_rule(const network *graph, int ends, const ticks *lengths, ticks limit, span_rule *rule, arena *pool) {
    if (limit >= NEVER / 2) return false;
    double *away = TAKE(pool, double, graph->vertices), *length = TAKE(pool, double, graph->vertices);
    if (pool->failed) return false;
    *rule = (span_rule){ends, (1 - 1e-12) / (double)MAX(limit, 1), length, away};
    for (int v = 0; v < graph->vertices; v++) length[v] = rule->scale * (double)lengths[graph->nodes[v]];
    measure_ways(graph, rule, away);
    return true;
}

bool pooled_route_rule(const tour_job *job, const network *graph, ticks most_busy, span_rule *rule, arena *pool) {
    return job->problem->vehicles > 1 && make_rule(graph, DEPOTS, job->problem->service, most_busy, rule, pool);
}

bool pooled_trip_rule(const tour_job *job, const network *graph, span_rule *rule, arena *pool) {
    return make_rule(graph, graph->first_prize, job->problem->drain, job->problem->vehicle.range, rule, pool);
}
