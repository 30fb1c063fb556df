/* Bounds that no tolerance of the LP can falsify (Neumaier and Shcherbina, 2004). Any multipliers of the right signs
 * give one: their weighted limits, plus the best that each variable can add by its reduced gain. It is worked out from
 * our own data, over every live edge, and raised by the most that rounding could have taken off. */
#include "method/cut/program.h"

#include <float.h>
#include <math.h>

enum { MOST_PRICED_IN = 200 };
static const double WORTH_A_COLUMN = 1e-7;

static double finite_or_zero(double dual) {
    return fabs(dual) < 1e12 ? dual : 0;
}

static void subtract_cut(program *model, const cut *row, double multiplier, int64_t *work) {
    double *reduced = model->reduced;
    program_mark_set(model, row, true);
    const double change[2] = {row->is_inward ? 0 : -multiplier, row->is_inward ? multiplier : 0};
    for (int i = 0; i < row->member_count; i++) {
        int v = row->members[i];
        const incidence *edge = model->live_edges + model->live_first[v],
                        *end = model->live_edges + model->live_first[v + 1];
        reduced[v] -= multiplier * cut_member_coefficient(row, v);
        *work += (row->rule ? 4 : 2) * (end - edge);
        if (row->rule) /* an edge inside is met twice */
            for (; edge < end; edge++)
                reduced[edge->variable] -= multiplier * program_cut_coefficient(model, row, edge->variable) /
                                           (1 + model->is_member[edge->other]);
        else
            for (; edge < end; edge++) reduced[edge->variable] -= change[model->is_member[edge->other]];
    }
    program_mark_set(model, row, false);
    for (int i = 0; i < row->term_count; i++) reduced[row->terms[i].variable] -= multiplier * row->terms[i].coefficient;
}

/* Never less than the true sum, even where long double is only a double. The part may have been rounded once. */
static long double add_upwards(long double sum, long double part) {
    sum += part;
    return sum + 2 * LDBL_EPSILON * (fabsl(sum) + fabsl(part));
}

/* Sets the reduced gains, and returns the weighted limits. */
static long double reduce(program *model, const double *duals, int64_t *work) {
    const network *graph = model->graph;
    double price = model->capacity < LP_INFINITY ? fmax(-finite_or_zero(duals[program_knapsack_row(model)]), 0) : 0,
           largest = 0, mass = 0;
    long double weighted = price > 0 ? price * model->capacity : 0;
    for (int i = 0; i < model->live.count; i++) {
        int variable = model->live.at[i];
        double gain = program_gain(model, variable), charge = price * program_weight(model, variable);
        bool is_vertex = variable < graph->vertices;
        network_edge ends = is_vertex ? (network_edge){variable, variable} : *network_edge_of(graph, variable);
        double sign = is_vertex ? -1 : 1;
        double at_u = sign * finite_or_zero(duals[ends.u]),
               at_v = sign * finite_or_zero(duals[program_row_in(model, ends.v)]);
        model->reduced[variable] = gain - charge + at_u + at_v;
        largest = MAX(largest, fabs(gain) + fabs(charge) + fabs(at_u) + fabs(at_v));
    }
    double slip = 8 * DBL_EPSILON * fabs((double)weighted);
    int operations = 8;
    for (int i = 0; i < model->written; i++) {
        double multiplier = -finite_or_zero(duals[program_first_cut_row(model) + i]);
        if (multiplier <= 0) continue;
        subtract_cut(model, model->cuts.at[i], multiplier, work);
        weighted = add_upwards(weighted, (long double)multiplier * model->cuts.at[i]->limit);
        mass += 4 * multiplier;
        operations += 3;
    }
    model->error = operations * DBL_EPSILON * (largest + mass);
    return add_upwards(weighted, slip + model->error * graph->vertices);
}

/* Keeps the best of the picked edges, in no order. */
static void keep_best(program *model) {
    int *picked = model->picked.at;
    for (int left = 0, right = model->picked.count - 1; left < right && model->picked.count > MOST_PRICED_IN;) {
        double pivot = model->reduced[picked[MOST_PRICED_IN]];
        int i = left, j = right;
        while (i <= j) {
            while (model->reduced[picked[i]] > pivot) i++;
            while (model->reduced[picked[j]] < pivot) j--;
            if (i > j) break;
            SWAP(int, picked[i], picked[j]);
            i++, j--;
        }
        if (j < MOST_PRICED_IN) left = i;
        if (i > MOST_PRICED_IN) right = j;
    }
    model->picked.count = MIN(model->picked.count, MOST_PRICED_IN);
}

double program_bound(program *model, const double *duals, int64_t *work) {
    const network *graph = model->graph;
    long double bound = reduce(model, duals, work);
    model->picked.count = 0;
    for (int i = 0; i < model->live.count; i++) {
        int variable = model->live.at[i];
        double reduced = model->reduced[variable] + model->error;
        if (model->lower[variable]) bound = add_upwards(bound, reduced * network_most(graph, variable));
        if (model->lower[variable] || reduced <= 0 || !model->upper[variable]) continue;
        if (model->column[variable] < 0) {
            const network_edge *edge = network_edge_of(graph, variable);
            if (!model->upper[edge->u] || !model->upper[edge->v]) continue;
            if (reduced > WORTH_A_COLUMN + 2 * model->error) model->failed |= !VEC_PUSH(model->picked, variable);
        }
        bound = add_upwards(bound, reduced * network_most(graph, variable));
    }
    keep_best(model);
    *work += 10 * (int64_t)(model->live.count);
    return (double)bound + 2 * DBL_EPSILON * fabs((double)bound);
}
