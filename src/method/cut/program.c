/* Setting the program up, and its columns. */
#include "method/cut/program.h"

#include "base/adjacency.h"

#include <math.h>

enum { FIRST_EDGES_A_VERTEX = 4 };
static const double TYPICAL_GAIN = 100, SLACK_COST = 1e5;

double program_gain(const program *model, int variable) {
    return model->gain_scale *
           (double)(model->seeks_time ? -network_time(model->graph, variable) : network_value(model->graph, variable));
}

int64_t program_most_gain(const program *model, double bound) {
    double gain = CLAMP(bound / model->gain_scale, -(double)NEVER, (double)NEVER);
    return (int64_t)floor(gain + 1e-14 * fabs(gain));
}

double program_weight(const program *model, int variable) {
    return model->weight_scale *
           (double)(model->seeks_time ? -network_value(model->graph, variable) : network_time(model->graph, variable));
}

/* Lists the edges among `variables` by vertex. */
static void index_edges(const network *graph, const int *variables, int count, int *first, incidence *edges) {
    for (adjacency lists = adjacency_begin(first, graph->vertices); adjacency_next_pass(&lists);)
        for (int i = 0; i < count; i++) {
            if (variables[i] < graph->vertices) continue;
            const network_edge *edge = network_edge_of(graph, variables[i]);
            edges[adjacency_slot(&lists, edge->u)] = (incidence){edge->v, variables[i]};
            edges[adjacency_slot(&lists, edge->v)] = (incidence){edge->u, variables[i]};
        }
}

static void index_columns(program *model) {
    for (int column = 0; column < model->variable.count; column++)
        if (model->variable.at[column] >= 0) model->column[model->variable.at[column]] = column;
    model->failed |= !VEC_RESERVE(model->column_edges, 2 * (size_t)model->variable.count);
    if (!model->failed)
        index_edges(model->graph, model->variable.at, model->variable.count, model->column_first,
                    model->column_edges.at);
}

static void end_column(program *model, int variable, double gain) {
    if (variable < 0) lp_buffer_end(&model->lines, 0, LP_INFINITY, gain);
    else
        lp_buffer_end(&model->lines, model->lower[variable] * network_most(model->graph, variable),
                      model->upper[variable] * network_most(model->graph, variable), gain);
    model->failed |= !VEC_PUSH(model->mean, 0) || !VEC_PUSH(model->variable, variable);
}

/* A bit for each of up to 64 cuts from `first` on, by vertex. */
static void mark_members(const program *model, int first, uint64_t *bits) {
    for (int i = first; i < MIN(first + 64, model->written); i++)
        for (int k = 0; k < model->cuts.at[i]->member_count; k++)
            bits[model->cuts.at[i]->members[k]] |= 1ULL << (i - first);
}

void program_add_edges(program *model, const int *variables, int count) {
    size_t vertices = model->graph->vertices, words = (model->written + 63) / 64;
    uint64_t *bits = NEW(uint64_t, vertices * words);
    model->failed |= !bits;
    if (model->failed) count = 0;
    for (size_t word = 0; count && word < words; word++) mark_members(model, 64 * (int)word, bits + word * vertices);
    lp_buffer_begin(&model->lines);
    for (int i = 0; i < count; i++) {
        const network_edge *edge = network_edge_of(model->graph, variables[i]);
        lp_buffer_add(&model->lines, edge->u, 1);
        lp_buffer_add(&model->lines, program_row_in(model, edge->v), 1);
        lp_buffer_add(&model->lines, program_knapsack_row(model), program_weight(model, variables[i]));
        for (size_t word = 0; word < words; word++) {
            uint64_t with_u = bits[word * vertices + edge->u], with_v = bits[word * vertices + edge->v];
            for (uint64_t left = with_u | with_v; left; left &= left - 1) {
                int bit = __builtin_ctzll(left), index = 64 * (int)word + bit;
                lp_buffer_add(&model->lines, program_first_cut_row(model) + index,
                              cut_coefficient(model->cuts.at[index], edge, with_u >> bit & 1, with_v >> bit & 1));
            }
        }
        end_column(model, variables[i], program_gain(model, variables[i]));
    }
    memory_free(bits);
    model->failed = model->failed || !lp_buffer_send(&model->lines, model->lp, lp_add_columns);
    index_columns(model);
}

void program_move_mean(program *model, const lp_solution *solution, double share) {
    for (int column = 0; column < model->variable.count; column++)
        model->mean.at[column] += share * (solution->values[column] - model->mean.at[column]);
}

void program_set_bounds(program *model, int variable, uint8_t lower, uint8_t upper) {
    if (model->lower[variable] == lower && model->upper[variable] == upper) return;
    model->lower[variable] = lower;
    model->upper[variable] = upper;
    if (model->column[variable] >= 0) lp_set_bounds(model->lp, model->column[variable], lower, upper);
}

void program_prune_edges(program *model) {
    int live = model->graph->vertices, columns = 0;
    for (int i = live; i < model->live.count; i++) {
        int variable = model->live.at[i];
        const network_edge *edge = network_edge_of(model->graph, variable);
        if (!model->root_lower[variable] && !(model->root_upper[edge->u] && model->root_upper[edge->v]))
            model->root_upper[variable] = 0;
        if (model->root_upper[variable]) model->live.at[live++] = variable;
    }
    model->live.count = live;
    index_edges(model->graph, model->live.at, live, model->live_first, model->live_edges);
    model->picked.count = 0;
    for (int column = 0; column < model->variable.count; column++) {
        int variable = model->variable.at[column];
        if (variable < model->graph->vertices || model->root_upper[variable]) {
            model->mean.at[columns] = model->mean.at[column];
            model->variable.at[columns++] = variable;
            continue;
        }
        model->column[variable] = -1;
        model->failed |= !VEC_PUSH(model->picked, column);
    }
    model->variable.count = model->mean.count = columns;
    if (model->picked.count) lp_remove_columns(model->lp, model->picked.at, model->picked.count);
    model->picked.count = 0;
    index_columns(model);
}

static void pick(program *model, int variable) {
    if (model->scratch[variable] == 0) model->failed |= !VEC_PUSH(model->picked, variable);
    model->scratch[variable] = 1;
}

/* Picks each vertex's shortest edges and the route's, and returns the mean time of those. */
static double pick_first_edges(program *model, const int_vec *route_edges) {
    const network *graph = model->graph;
    for (int v = 0; v < graph->vertices; v++)
        for (int turn = 0, last = -1; turn < FIRST_EDGES_A_VERTEX << graph->is_directed; turn++) {
            int best = -1;
            for (int i = model->live_first[v]; i < model->live_first[v + 1]; i++) {
                int variable = model->live_edges[i].variable;
                ticks time = network_time(graph, variable), passed = last < 0 ? -1 : network_time(graph, last);
                if ((time > passed || (time == passed && variable > last)) &&
                    (best < 0 || time < network_time(graph, best)))
                    best = variable;
            }
            if ((last = best) < 0) break;
            pick(model, best);
        }
    for (int i = 0; i < route_edges->count; i++) pick(model, route_edges->at[i]);
    if (graph->is_open) pick(model, graph->vertices);
    double total = 0;
    for (int i = 0; i < model->picked.count; i++) {
        const network_edge *edge = network_edge_of(graph, model->picked.at[i]);
        total += (double)(edge->time + graph->service[edge->v]);
        model->scratch[model->picked.at[i]] = 0;
    }
    return fmax(total / MAX(model->picked.count, 1), 1);
}

/* The first column is the slack of the knapsack and of every cut. */
static void write_frame(program *model) {
    int knapsack = program_knapsack_row(model);
    lp_buffer_begin(&model->lines);
    for (int row = 0; row < knapsack; row++) lp_buffer_end(&model->lines, 0, 0, 0);
    lp_buffer_end(&model->lines, -LP_INFINITY, model->capacity, 0);
    model->failed = model->failed || !lp_buffer_send(&model->lines, model->lp, lp_add_rows);
    lp_buffer_begin(&model->lines);
    lp_buffer_add(&model->lines, knapsack, -1);
    end_column(model, -1, -SLACK_COST);
    for (int v = 0; v < model->graph->vertices; v++) {
        lp_buffer_add(&model->lines, v, model->graph->is_directed ? -1 : -2);
        if (model->graph->is_directed) lp_buffer_add(&model->lines, program_row_in(model, v), -1);
        lp_buffer_add(&model->lines, knapsack, program_weight(model, v));
        end_column(model, v, program_gain(model, v));
    }
    for (int row = 0; row < knapsack; row++) {
        lp_buffer_add(&model->lines, row, 1);
        end_column(model, -1, -SLACK_COST);
    }
    model->failed = model->failed || !lp_buffer_send(&model->lines, model->lp, lp_add_columns);
}

/* With every variable free and live, and an empty LP. */
static void allocate(program *model, const network *graph, bool seeks_time, arena *pool) {
    int variables = graph->variables, vertices = graph->vertices;
    *model = (program){graph,
                       seeks_time,
                       .lp = lp_create(),
                       .lower = TAKE(pool, uint8_t, variables),
                       .upper = TAKE(pool, uint8_t, variables),
                       .root_lower = TAKE(pool, uint8_t, variables),
                       .root_upper = TAKE(pool, uint8_t, variables),
                       .column = TAKE(pool, int, variables),
                       .live_first = TAKE(pool, int, vertices + 2),
                       .column_first = TAKE(pool, int, vertices + 2),
                       .live_edges = TAKE(pool, incidence, 2 * (size_t)(variables - vertices)),
                       .reduced = TAKE(pool, double, variables),
                       .scratch = TAKE_ZEROS(pool, double, variables),
                       .is_member = TAKE_ZEROS(pool, bool, vertices)};
    model->failed = pool->failed || !model->lp || !VEC_RESIZE(model->live, variables);
    if (model->failed) return;
    for (int variable = 0; variable < variables; variable++) {
        model->lower[variable] = model->root_lower[variable] =
            variable < vertices ? graph->required[variable] : graph->is_open && variable == vertices;
        model->upper[variable] = model->root_upper[variable] = 1;
        model->column[variable] = -1;
        model->live.at[variable] = variable;
    }
    index_edges(graph, model->live.at, model->live.count, model->live_first, model->live_edges);
}

void program_create(program *model, const network *graph, bool seeks_time, int64_t limit, const int_vec *route_edges,
                    arena *pool) {
    allocate(model, graph, seeks_time, pool);
    if (model->failed) return;
    double time = pick_first_edges(model, route_edges), value = fmax((double)graph->total_value / graph->vertices, 1);
    model->gain_scale = TYPICAL_GAIN / (seeks_time ? time : value);
    model->weight_scale = 1 / (seeks_time ? value : time);
    model->capacity = limit >= NEVER ? LP_INFINITY : model->weight_scale * (double)(seeks_time ? -limit : limit);
    write_frame(model);
    program_add_edges(model, model->picked.at, model->picked.count);
}

void program_copy(program *model, const program *original, arena *pool) {
    const network *graph = original->graph;
    allocate(model, graph, original->seeks_time, pool);
    if (model->failed) return;
    model->gain_scale = original->gain_scale;
    model->weight_scale = original->weight_scale;
    model->capacity = original->capacity;
    for (int variable = 0; variable < graph->variables; variable++) {
        model->lower[variable] = model->root_lower[variable] = original->root_lower[variable];
        model->upper[variable] = model->root_upper[variable] = original->root_upper[variable];
        if (variable >= graph->vertices && original->column[variable] >= 0)
            model->failed |= !VEC_PUSH(model->picked, variable);
    }
    write_frame(model);
    program_add_edges(model, model->picked.at, model->picked.count);
    if (!model->failed) program_prune_edges(model);
    for (int i = 0; i < original->cuts.count && !model->failed; i++) {
        const cut *row = original->cuts.at[i];
        program_add_cut(model, row->members, row->member_count, row->terms, row->term_count, row->limit);
    }
    program_write_cuts(model);
}

void program_free(program *model) {
    lp_destroy(model->lp);
    for (int i = 0; i < model->cuts.count; i++) memory_free(model->cuts.at[i]);
    VEC_FREE(model->cuts);
    VEC_FREE(model->variable);
    VEC_FREE(model->mean);
    VEC_FREE(model->live);
    VEC_FREE(model->column_edges);
    VEC_FREE(model->picked);
    lp_buffer_free(&model->lines);
    *model = (program){0};
}
