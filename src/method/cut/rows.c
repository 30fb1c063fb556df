/* The program's cuts, which come and go as it is solved. None is kept in a pool: finding one again costs less than
 * checking them all. */
#include "base/random.h"
#include "method/cut/program.h"

enum { PATIENCE = 2 };        /* solves for which a cut may be slack */
enum { WORTH_DROPPING = 10 }; /* idle cuts */
enum { ITERATIONS_AT_ONCE = 200 };
static const double SLACK = 1e-5; /* a cut with more to spare is idle */

static uint64_t scramble(uint64_t number) {
    return rng_next(&(rng){number});
}

/* The same edges leave a set and its complement, so the smaller is kept. */
static void store_members(program *model, cut *row, const int *members, int count) {
    int vertices = model->graph->vertices;
    bool keeps = 2 * count <= vertices || row->rule;
    for (int i = 0; i < count; i++) model->is_member[members[i]] = true;
    for (int v = 0; v < vertices && count; v++) {
        if (model->is_member[v] == keeps) row->members[row->member_count++] = v, row->hash += scramble(v);
        model->is_member[v] = false;
    }
}

static void queue_cut(program *model, const span_rule *rule, const int *members, int member_count, const term *terms,
                      int term_count, double limit) {
    cut *row = memory_new(1, sizeof *row + term_count * sizeof *terms + member_count * sizeof *members);
    if (!row || !VEC_RESERVE(model->cuts, model->cuts.count + 1)) {
        memory_free(row);
        model->failed = true;
        return;
    }
    *row = (cut){.term_count = term_count,
                 .terms = (term *)(row + 1),
                 .limit = limit,
                 .hash = rule ? (uint64_t)rule->ends : 0,
                 .rule = rule};
    row->members = (int *)(row->terms + term_count);
    store_members(model, row, members, member_count);
    for (int i = 0; i < term_count; i++) {
        row->terms[i] = terms[i];
        row->hash += scramble(~(uint64_t)terms[i].variable);
    }
    for (int i = model->written; i < model->cuts.count; i++)
        if (model->cuts.at[i]->hash == row->hash) {
            memory_free(row);
            return;
        }
    model->cuts.at[model->cuts.count++] = row;
}

void program_add_cut(program *model, const int *members, int member_count, const term *terms, int term_count,
                     double limit) {
    queue_cut(model, NULL, members, member_count, terms, term_count, limit);
}

void program_add_span_cut(program *model, const span_rule *rule, const int *members, int count) {
    queue_cut(model, rule, members, count, NULL, 0, 0);
}

static void accumulate(program *model, int variable, double coefficient) {
    if (coefficient == 0 || model->column[variable] < 0) return;
    if (model->scratch[variable] == 0) model->failed |= !VEC_PUSH(model->picked, variable);
    model->scratch[variable] += coefficient;
}

/* By the degree rows, the edges that leave a set are twice its vertices less twice the edges inside it. */
static void write_cut(program *model, cut *row) {
    const incidence *edges = model->column_edges.at;
    int inside = 0, leaving = 0;
    program_mark_set(model, row, true);
    for (int i = 0; i < row->member_count; i++)
        for (int k = model->column_first[row->members[i]]; k < model->column_first[row->members[i] + 1]; k++)
            model->is_member[edges[k].other] ? inside++ : leaving++;
    row->is_inward = inside / 2 + row->member_count < leaving;
    model->picked.count = 0;
    for (int i = 0; i < row->member_count; i++) {
        int v = row->members[i];
        accumulate(model, v, cut_member_coefficient(row, v));
        for (int k = model->column_first[v]; k < model->column_first[v + 1]; k++)
            if (!model->is_member[edges[k].other] || edges[k].other < v)
                accumulate(model, edges[k].variable, program_cut_coefficient(model, row, edges[k].variable));
    }
    program_mark_set(model, row, false);
    for (int i = 0; i < row->term_count; i++) accumulate(model, row->terms[i].variable, row->terms[i].coefficient);
    for (int i = 0; i < model->picked.count; i++) {
        lp_buffer_add(&model->lines, model->column[model->picked.at[i]], model->scratch[model->picked.at[i]]);
        model->scratch[model->picked.at[i]] = 0;
    }
    lp_buffer_add(&model->lines, 0, -1);
    lp_buffer_end(&model->lines, -LP_INFINITY, row->limit, 0);
}

void program_write_cuts(program *model) {
    lp_buffer_begin(&model->lines);
    for (; model->written < model->cuts.count && !model->failed; model->written++)
        write_cut(model, model->cuts.at[model->written]);
    model->failed = model->failed || !lp_buffer_send(&model->lines, model->lp, lp_add_rows);
}

lp_solution program_solve(program *model, double cutoff, int spent, meter *account) {
    lp_solution solution = lp_solve(model->lp, cutoff, ITERATIONS_AT_ONCE + spent / 4);
    meter_spend(account, program_work(model, solution.iterations));
    model->idle_cuts = 0;
    for (int i = 0; solution.status == LP_OPTIMAL && i < model->written; i++) {
        cut *row = model->cuts.at[i];
        row->idle = solution.activities[program_first_cut_row(model) + i] < row->limit - SLACK ? row->idle + 1 : 0;
        model->idle_cuts += row->idle >= PATIENCE;
    }
    return solution;
}

static void drop_idle_cuts(program *model) {
    int kept = 0;
    model->picked.count = 0;
    for (int i = 0; i < model->cuts.count; i++) {
        cut *row = model->cuts.at[i];
        if (row->idle >= PATIENCE && VEC_PUSH(model->picked, program_first_cut_row(model) + i)) memory_free(row);
        else model->cuts.at[kept++] = row;
    }
    model->written -= model->picked.count;
    model->cuts.count = kept;
    if (model->picked.count) lp_remove_rows(model->lp, model->picked.at, model->picked.count);
}

void program_renew_cuts(program *model) {
    if (model->idle_cuts >= WORTH_DROPPING) drop_idle_cuts(model);
    program_write_cuts(model);
}
