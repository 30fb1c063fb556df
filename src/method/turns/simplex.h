/* Linear programs that are so small, and so many, that opening one in a library takes longer than solving it here. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MOST_COLUMNS = 96, MOST_ROWS = 192 };

/* A constant, and a multiple of each column. */
typedef struct {
    double constant, of[MOST_COLUMNS];
} linear_form;

/* Columns are at least 0 and of the order of 1, and each row is at most 0. */
typedef struct {
    int columns, rows;
    bool is_too_large;
    double rounding;  /* by which any row may be out */
    linear_form cost; /* to be least; nowhere negative */
    linear_form row[MOST_ROWS];
    double value[MOST_COLUMNS]; /* once it is solved */
    int64_t work;               /* not yet spent on a meter */

    /* Scratch. Variables are the columns, and then the slack of each row. */
    linear_form tableau[MOST_ROWS];
    int basic[MOST_ROWS], resting[MOST_COLUMNS];
} simplex;

typedef enum { SOLVED, REFUTED, UNSOLVED } simplex_outcome;

void simplex_begin(simplex *self, int columns, double rounding);

/* Adds a row that is all zeros, for the caller to fill in. */
linear_form *simplex_add_row(simplex *self);

/* It is refuted only by a sum of its own rows, so errors in the pivots can cost a proof but never make one. */
simplex_outcome simplex_solve(simplex *self);

/* Adds so many times a form to another. */
static inline void simplex_add(const simplex *self, linear_form *sum, double times, const linear_form *form) {
    sum->constant += times * form->constant;
    for (int i = 0; i < self->columns; i++) sum->of[i] += times * form->of[i];
}

static inline double simplex_value(const simplex *self, const linear_form *form) {
    double value = form->constant;
    for (int i = 0; i < self->columns; i++) value += form->of[i] * self->value[i];
    return value;
}
