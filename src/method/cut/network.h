/* The relaxed problem as a search for one cycle through vertex 0. A route with an end of its own has that as vertex 1,
 * joined to vertex 0 by edge 0, which is free and always taken. In a directed network an edge leads from u to v. */
#pragma once

#include "method/method.h"

typedef struct {
    int u, v;
    ticks time;
} network_edge;

typedef struct {
    int other, variable;
} incidence;

/* The variables are the vertices and then the edges. Each is 1 if the cycle has it. */
typedef struct {
    bool is_open, is_directed;
    int vertices, variables;
    int *nodes; /* by vertex, as are the next three */
    int64_t *value;
    ticks *service;
    bool *required;
    network_edge *edges;
    int64_t total_value, sure_value; /* of all the vertices, and of the required ones */
    int64_t value_granule;           /* every score is a multiple of this, and every time of the next */
    ticks time_granule;
    ticks longest_cycle; /* none takes more */
    int first_prize;     /* the vertices before it may be used more than once, if there is a `most` */
    int *most;           /* by variable: what its bound of 1 stands for; NULL if that is 1 for all */
} network;

/* A limit on each span of a cycle from one of the first few vertices to the next of those. Lengths are shares of it. */
typedef struct {
    int ends;             /* how many those are */
    double scale;         /* from ticks */
    const double *length; /* by vertex: its own */
    const double *away;   /* by vertex: the least way between it and an end */
} span_rule;

/* The rule that no span adds up to more than `limit`, of its edges' times and of `lengths`, which is by node. False if
 * that cannot bind, or memory runs out. */
bool span_rule_make(const network *graph, int ends, const ticks *lengths, ticks limit, span_rule *rule, arena *pool);

/* Of an edge, in the cut that the rule makes of a set. An edge across its border has half the limit to give. */
static inline double span_coefficient(const span_rule *rule, const network_edge *edge, bool has_u, bool has_v) {
    double length = rule->scale * (double)edge->time;
    return has_u == has_v ? has_u * length : length + rule->away[has_u ? edge->v : edge->u] - 0.5;
}

static inline int network_most(const network *graph, int variable) {
    return graph->most ? graph->most[variable] : 1;
}

/* These two leave out the edges that no route within the budget has, and are false if the meter stops. The first is for
 * one vehicle, whose chargers lie hidden in the edges. */
bool network_build(const tour_job *job, network *graph, meter *account);

/* All the routes together. Vertex 0 stands for every start and 1 for every end; then come the chargers and the prizes.
 * An edge takes the lesser time of its two ways. */
bool network_build_pooled(const tour_job *job, network *graph, meter *account);
enum { POOLED_DEPOTS = 2 };

/* For those two: a network with room for so much, and nothing in it. The job's scratch says if memory ran out. */
network network_create(const tour_job *job, size_t vertices, size_t edges);

/* Only before the first edge. It takes the service that counts. Returns the vertex. */
int network_add_vertex(network *graph, const tour_problem *problem, int node);

/* Whether the score is settled, so that it is the time that is left to bound. */
static inline bool network_seeks_time(const network *graph, const tour_board *board) {
    return graph->sure_value == graph->total_value || board_has_best_score(board);
}

static inline const network_edge *network_edge_of(const network *graph, int variable) {
    return &graph->edges[variable - graph->vertices];
}

static inline ticks network_time(const network *graph, int variable) {
    return variable < graph->vertices ? graph->service[variable] : network_edge_of(graph, variable)->time;
}

static inline int64_t network_value(const network *graph, int variable) {
    return variable < graph->vertices ? graph->value[variable] : 0;
}
