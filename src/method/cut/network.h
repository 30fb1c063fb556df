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

/* Of an edge, in the cut that the rule makes of a set. An edge across its border has half the limit to give. */
static inline double span_coefficient(const span_rule *rule, const network_edge *edge, bool has_u, bool has_v) {
    double length = rule->scale * (double)edge->time;
    return has_u == has_v ? has_u * length : length + rule->away[has_u ? edge->v : edge->u] - 0.5;
}

static inline int network_most(const network *graph, int variable) {
    return graph->most ? graph->most[variable] : 1;
}

/* Leaves out the edges that no route within the budget has. */
bool network_build(const tour_job *job, network *graph, meter *account);

static inline const network_edge *network_edge_of(const network *graph, int variable) {
    return &graph->edges[variable - graph->vertices];
}

static inline ticks network_time(const network *graph, int variable) {
    return variable < graph->vertices ? graph->service[variable] : network_edge_of(graph, variable)->time;
}

static inline int64_t network_value(const network *graph, int variable) {
    return variable < graph->vertices ? graph->value[variable] : 0;
}
