/* The linear relaxation of a network: its rows, the few of its edges that are columns, and true bounds from its duals.
 *
 * The rows are: for each vertex, its edges sum to twice itself (if directed, those out sum to itself, as do those in);
 * a knapsack; and cuts. Either the gain is the score and the knapsack is the budget, or the gain is minus the time and
 * the knapsack is a least score. Costly slack columns keep the program feasible, so that an impossible node shows as a
 * very low bound and needs no other proof. */
#pragma once

#include "method/cut/network.h"
#include "method/lp/buffer.h"

typedef struct {
    int variable;
    double coefficient;
} term;

/* The terms, less the edges that leave the set, are at most `limit`. */
typedef struct {
    int member_count, term_count;
    int *members; /* the vertices of the set, which may be empty */
    term *terms;  /* of variables that have columns */
    double limit;
    bool is_inward; /* written with the edges inside the set instead, as those are fewer */
    int idle;       /* solves for which it has been slack */
    uint64_t hash;
    const span_rule *rule; /* or NULL; it gives the set's vertices and edges other coefficients */
} cut;

typedef struct {
    const network *graph;
    bool seeks_time;
    double gain_scale, weight_scale, capacity; /* from score or ticks to the program's units; the knapsack's limit */
    lp_solver *lp;
    bool failed; /* memory ran out */

    uint8_t *lower, *upper;           /* by variable: at the present node */
    uint8_t *root_lower, *root_upper; /* and everywhere */
    int *column;                      /* by variable, or -1 */
    int_vec variable;                 /* by column; -1 for a slack */
    VEC(double) mean;                 /* by column: of the recent solutions */
    int_vec live;                     /* the vertices, and then the edges that are not ruled out everywhere */
    int *live_first, *column_first;   /* by vertex: its live edges, and those with columns */
    incidence *live_edges;
    VEC(incidence) column_edges;

    VEC(cut *) cuts;
    int written;   /* the cuts that are rows; the rest are queued */
    int idle_cuts; /* that have long been slack, if the last solve was finished; else 0 */

    double *reduced; /* by variable, from the last pricing */
    double error;    /* how far rounding may have moved one of those */
    double *scratch; /* by variable; zeros between uses */
    bool *is_member; /* by vertex; false between uses */
    lp_buffer lines;
    int_vec picked;
} program;

/* `limit` is the budget or, if it seeks time, the least score. Free it even if `failed`. */
void program_create(program *model, const network *graph, bool seeks_time, int64_t limit, const int_vec *route_edges,
                    arena *pool);

/* The same program, at the root, with an LP of its own. */
void program_copy(program *model, const program *original, arena *pool);
void program_free(program *model);

/* The degree row of the edges that lead to a vertex. That of the edges from it is the vertex's own number. */
static inline int program_row_in(const program *model, int vertex) {
    return vertex + (model->graph->is_directed ? model->graph->vertices : 0);
}

static inline int program_knapsack_row(const program *model) {
    return program_row_in(model, model->graph->vertices);
}

static inline int program_first_cut_row(const program *model) {
    return program_knapsack_row(model) + 1;
}

double program_gain(const program *model, int variable);
double program_weight(const program *model, int variable);

/* The most whole score, or minus ticks, that a bound in the program's units allows. Rounding never lowers it. */
int64_t program_most_gain(const program *model, double bound);

/* The coefficient of an edge from the cut's set alone. */
static inline double cut_coefficient(const cut *row, const network_edge *edge, bool has_u, bool has_v) {
    if (row->rule) return span_coefficient(row->rule, edge, has_u, has_v);
    return row->is_inward ? 2.0 * (has_u && has_v) : -(double)(has_u != has_v);
}

static inline void program_mark_set(program *model, const cut *row, bool is_member) {
    for (int i = 0; i < row->member_count; i++) model->is_member[row->members[i]] = is_member;
}

/* As cut_coefficient, while the set is marked. */
static inline double program_cut_coefficient(const program *model, const cut *row, int variable) {
    const network_edge *edge = network_edge_of(model->graph, variable);
    return cut_coefficient(row, edge, model->is_member[edge->u], model->is_member[edge->v]);
}

/* The coefficient of a vertex that is in the set. */
static inline double cut_member_coefficient(const cut *row, int vertex) {
    return row->rule ? row->rule->length[vertex] : row->is_inward ? -2 : 0;
}

/* The rough work of a call of the LP that made so many iterations. */
static inline int64_t program_work(const program *model, int iterations) {
    int64_t rows = program_first_cut_row(model) + model->written, columns = model->variable.count;
    return lp_work(iterations, 5000 + 60 * rows + 5 * columns);
}

/* Runs the LP for a short while, or for longer if it has `spent` many iterations on this solution already. It may stop
 * once the gain is below the cutoff. */
lp_solution program_solve(program *model, double cutoff, int spent, meter *account);

/* Moves the mean so far towards a solution, from 0 to 1. */
void program_move_mean(program *model, const lp_solution *solution, double share);

/* Queues a cut, unless it is queued already. */
void program_add_cut(program *model, const int *members, int member_count, const term *terms, int term_count,
                     double limit);

void program_add_span_cut(program *model, const span_rule *rule, const int *members, int count);

static inline int program_queued_cuts(const program *model) {
    return model->cuts.count - model->written;
}

/* Makes rows of the queued cuts. */
void program_write_cuts(program *model);

/* The same, but first it takes out the cuts that have long been slack, if the last solve found enough of them. */
void program_renew_cuts(program *model);

void program_add_edges(program *model, const int *variables, int count);

void program_set_bounds(program *model, int variable, uint8_t lower, uint8_t upper);

/* Forgets the edges that are ruled out everywhere, and takes their columns out. */
void program_prune_edges(program *model);

/* A true upper bound on the gain at the present node, from any duals at all. It prices every live edge, and lists in
 * `picked` the best of those that have no column and should. */
double program_bound(program *model, const double *duals, int64_t *work);
