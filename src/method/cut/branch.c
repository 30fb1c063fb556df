/* Reliability branching (Achterberg, Koch and Martin, 2005): what a branch costs is judged from earlier ones on the
 * same variable, and tried in the LP if there are none. */
#include "method/cut/tree.h"

#include <math.h>

enum { MOST_PROBED = 8, DEEP_DOWN = 3, PROBED_DEEP_DOWN = 3, PROBE_ITERATIONS = 40 };

typedef struct {
    int variable;
    double value, score;
} choice;

void tree_learn(cut_tree *tree, int fixing, double loss_a_unit) {
    branch_record *record = &tree->records[fixing / 2];
    int side = fixing & 1;
    record->loss[side] += ((float)fmax(loss_a_unit, 0) - record->loss[side]) / (float)++record->trials[side];
}

static double score_of(double loss_down, double loss_up) {
    return fmax(loss_down, 1e-3) * fmax(loss_up, 1e-3);
}

/* Keeps the best few, best first. */
static void shortlist(choice *list, int *count, int most, choice next) {
    if (*count == most && next.score <= list[most - 1].score) return;
    int i = *count < most ? (*count)++ : most - 1;
    for (; i > 0 && list[i - 1].score < next.score; i--) list[i] = list[i - 1];
    list[i] = next;
}

/* Untried vertices go before untried edges, and dear ones before cheap. */
static double promise(const cut_tree *tree, int variable, double value) {
    double size = fabs(program_gain(&tree->model, variable)) / 100 + fabs(program_weight(&tree->model, variable));
    return value * (1 - value) * (1 + size) * (variable < tree->graph->vertices ? 4 : 1);
}

static choice probe(cut_tree *tree, choice *list, int count, double gain, choice best, meter *account) {
    int columns[MOST_PROBED];
    double down[MOST_PROBED], up[MOST_PROBED], gap = gain - tree_needed_gain(tree);
    for (int i = 0; i < count; i++) columns[i] = tree->model.column[list[i].variable];
    int iterations = lp_probe(tree->model.lp, columns, count, PROBE_ITERATIONS, down, up);
    meter_spend(account, program_work(&tree->model, iterations));
    for (int i = 0; i < count; i++) {
        double loss_down = fmin(down[i], gap), loss_up = fmin(up[i], gap);
        tree_learn(tree, 2 * list[i].variable, loss_down / list[i].value);
        tree_learn(tree, 2 * list[i].variable + 1, loss_up / (1 - list[i].value));
        list[i].score = score_of(loss_down, loss_up);
        if (list[i].score > best.score) best = list[i];
    }
    return best;
}

/* With slack in use and nothing fractional, any free variable will do. */
static int any_free_variable(program *model) {
    for (int i = 0; i < model->live.count; i++) {
        int variable = model->live.at[i];
        if (model->lower[variable] == model->upper[variable]) continue;
        if (model->column[variable] < 0) program_add_edges(model, &variable, 1);
        return variable;
    }
    return -1;
}

branching tree_choose_branch(cut_tree *tree, const lp_solution *solution, int depth, meter *account) {
    program *model = &tree->model;
    choice untried[MOST_PROBED], best = {-1, 0, -1};
    int count = 0, most = depth < DEEP_DOWN ? MOST_PROBED : PROBED_DEEP_DOWN;
    for (int column = 0; column < model->variable.count; column++) {
        int variable = model->variable.at[column];
        double value = solution->values[column];
        if (variable < 0 || value < NEARLY_ZERO || value > 1 - NEARLY_ZERO ||
            model->lower[variable] == model->upper[variable])
            continue;
        const branch_record *record = &tree->records[variable];
        choice next = {variable, value, score_of(record->loss[0] * value, record->loss[1] * (1 - value))};
        if (!record->trials[0] || !record->trials[1])
            shortlist(untried, &count, most, (choice){variable, value, promise(tree, variable, value)});
        else if (next.score > best.score) best = next;
    }
    if (best.variable >= 0 && count) untried[count < most ? count++ : count - 1] = best, best.score = -1;
    if (count) best = probe(tree, untried, count, solution->gain, best, account);
    return (branching){best.variable >= 0 ? best.variable : any_free_variable(model), best.value, solution->gain};
}
