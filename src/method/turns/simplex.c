/* The dual simplex method on a dense tableau. No cost is negative, so it can set out with every column at 0. Each line
 * of the tableau is minus a basic variable, in terms of those that rest at 0. */
#include "method/turns/simplex.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

static const double LEAST_PIVOT = 1e-9, LEAST_EXCESS = 1e-13;
static const double LARGEST_VALUE = 1e4; /* of any column; only the errors of floating point are multiplied by it */

static void clear(const simplex *self, linear_form *form) {
    memset(form, 0, (1 + (size_t)self->columns) * sizeof(double));
}

void simplex_begin(simplex *self, int columns, double rounding) {
    self->is_too_large = columns > MOST_COLUMNS;
    self->columns = MIN(columns, MOST_COLUMNS);
    self->rows = 0;
    self->rounding = rounding;
    clear(self, &self->cost);
}

linear_form *simplex_add_row(simplex *self) {
    self->is_too_large |= self->rows == MOST_ROWS;
    linear_form *row = &self->row[self->is_too_large ? 0 : self->rows++];
    clear(self, row);
    return row;
}

static double largest_entry(const simplex *self, const linear_form *form) {
    double largest = 1;
    for (int i = 0; i < self->columns; i++) largest = MAX(largest, fabs(form->of[i]));
    return largest;
}

static void add_row_to(const simplex *self, linear_form *sum, int variable, double times) {
    if (variable < self->columns || times <= 0) return;
    const linear_form *row = &self->row[variable - self->columns];
    simplex_add(self, sum, times, row);
    sum->constant -= times * self->rounding * largest_entry(self, row);
}

/* Whether the rows that make up a line of the tableau add up to something that cannot be at most 0 (Farkas). */
static bool refutes(const simplex *self, int line) {
    linear_form sum;
    clear(self, &sum);
    add_row_to(self, &sum, self->basic[line], 1);
    for (int i = 0; i < self->columns; i++) add_row_to(self, &sum, self->resting[i], self->tableau[line].of[i]);
    for (int i = 0; i < self->columns; i++) sum.constant += MIN(sum.of[i], 0) * LARGEST_VALUE;
    return sum.constant > 0;
}

/* The line that is furthest above 0, or -1. */
static int choose_line(const simplex *self) {
    int line = -1;
    double most = LEAST_EXCESS;
    for (int i = 0; i < self->rows; i++)
        if (self->tableau[i].constant > most) most = self->tableau[line = i].constant;
    return line;
}

/* The one that lowers the line at the least cost, or -1. */
static int choose_column(const simplex *self, const linear_form *line) {
    int column = -1;
    double least = INFINITY;
    for (int i = 0; i < self->columns; i++) {
        double price = line->of[i] < -LEAST_PIVOT ? self->cost.of[i] / -line->of[i] : INFINITY;
        if (price < least) least = price, column = i;
    }
    return column;
}

static void substitute(simplex *self, linear_form *form, int column, const linear_form *negated) {
    double times = form->of[column];
    if (!times) return;
    form->of[column] = 0;
    simplex_add(self, form, -times, negated);
    self->work += self->columns;
}

static void pivot(simplex *self, int line, int column) {
    linear_form *chosen = &self->tableau[line];
    double inverse = 1 / chosen->of[column];
    chosen->of[column] = 1;
    chosen->constant *= inverse;
    for (int i = 0; i < self->columns; i++) chosen->of[i] *= inverse;
    for (int i = 0; i < self->rows; i++)
        if (i != line) substitute(self, &self->tableau[i], column, chosen);
    substitute(self, &self->cost, column, chosen);
    SWAP(int, self->basic[line], self->resting[column]);
    self->work += 4 * (int64_t)(self->rows + self->columns);
}

simplex_outcome simplex_solve(simplex *self) {
    if (self->is_too_large) return UNSOLVED;
    for (int i = 0; i < self->columns; i++) self->resting[i] = i, self->value[i] = 0;
    for (int i = 0; i < self->rows; i++) {
        memcpy(&self->tableau[i], &self->row[i], (1 + (size_t)self->columns) * sizeof(double));
        self->basic[i] = self->columns + i;
    }
    self->work += 3 * (int64_t)self->rows * self->columns;
    for (int line, pivots = 0; (line = choose_line(self)) >= 0; pivots++) {
        if (pivots > 4 * (self->rows + self->columns)) return UNSOLVED;
        int column = choose_column(self, &self->tableau[line]);
        if (column >= 0) pivot(self, line, column);
        else if (refutes(self, line)) return REFUTED;
        else self->tableau[line].constant = 0; /* it is out only by the rounding */
    }
    for (int i = 0; i < self->rows; i++)
        if (self->basic[i] < self->columns) self->value[self->basic[i]] = -self->tableau[i].constant;
    return SOLVED;
}
