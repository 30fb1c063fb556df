/* The edges that an LP solution uses, and the cuts that it breaks. */
#pragma once

#include "method/cut/program.h"

#define NEARLY_ZERO 1e-6

/* Directed edges that join the same two vertices are one here, as every cut holds for their sum. */
typedef struct {
    int u, v, variable, twin; /* the twin leads from v to u; -1 if the solution does not use one */
    double x, x_back;         /* in all, and of the twin */
} support_edge;

typedef struct {
    program *model;
    arena *pool;     /* scratch, which each separator may take from */
    const double *y; /* by vertex */
    support_edge *edges;
    int edge_count;
    bool is_whole;  /* every variable is 0 or 1, and there is no slack */
    int64_t needed; /* the least score that is still of interest */
    int64_t work;
} support;

/* The arena says if memory ran out, here and below. */
support support_of(program *model, const lp_solution *solution, int64_t needed, arena *pool);

/* An edge is used no more than either of its ends. */
void separate_edge_bounds(support *used);

/* A set without vertex 0 is entered and left as much as any vertex in it is used; and fully, if the vertices outside it
 * cannot score what is needed. */
void separate_subtours(support *used);

/* What is walked inside a set fits the spans that pass through it. */
void separate_spans(support *used, const span_rule *rule);

/* A cycle crosses any cut an even number of times. */
void separate_blossoms(support *used);

/* Writes the terms of an edge, and returns how many. */
static inline int support_terms(const support_edge *edge, double coefficient, term *terms) {
    terms[0] = (term){edge->variable, coefficient};
    terms[1] = (term){edge->twin, coefficient};
    return 1 + (edge->twin >= 0);
}

static inline int find_set(int *parent, int item) {
    while (parent[item] != item) item = parent[item] = parent[parent[item]];
    return item;
}
