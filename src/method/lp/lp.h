/* A linear program that is maximised, changed and solved again. Nothing that it says is trusted for a bound. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lp_solver lp_solver;

#define LP_INFINITY 1e30

/* Rows or columns. The entries of line i are those from first[i] up to first[i + 1]. */
typedef struct {
    int count;
    const double *lower, *upper, *gain; /* gain is for columns only */
    const int *first, *index;
    const double *value;
} lp_lines;

typedef enum { LP_OPTIMAL, LP_BELOW_CUTOFF, LP_UNFINISHED, LP_FAILED } lp_status;

/* The arrays last until the program is changed. The duals are those of the minimisation, so at most 0 on a <= row. */
typedef struct {
    lp_status status;
    int iterations;
    double gain;
    const double *values, *duals, *activities;
    const double *losses; /* by column: the gain that a unit of it would cost */
} lp_solution;

/* The work of a call that made so many iterations. Setting out costs as much as a few more. */
static inline int64_t lp_work(int iterations, int64_t work_of_one) {
    enum { SETTING_OUT = 15 };
    return (iterations + SETTING_OUT) * work_of_one;
}

/* NULL on failure. After any later failure, changes do nothing and lp_solve gives LP_FAILED. */
lp_solver *lp_create(void);
void lp_destroy(lp_solver *lp);

void lp_add_rows(lp_solver *lp, const lp_lines *rows);
void lp_add_columns(lp_solver *lp, const lp_lines *columns);
void lp_remove_rows(lp_solver *lp, const int *rows, int count);
void lp_remove_columns(lp_solver *lp, const int *columns, int count);
void lp_set_gain(lp_solver *lp, int column, double gain);
void lp_set_row_bounds(lp_solver *lp, int row, double lower, double upper);
void lp_set_bounds(lp_solver *lp, int column, double lower, double upper);

/* By the dual simplex method, from the last basis. */
lp_solution lp_solve(lp_solver *lp, double cutoff, int most_iterations);

/* By the primal one, which suits new columns. */
lp_solution lp_improve(lp_solver *lp, int most_iterations);

/* Estimates the gain that is lost by fixing a column at 0, and at 1. Returns the iterations spent. */
int lp_probe(lp_solver *lp, const int *columns, int count, int most_iterations, double *loss_at_0, double *loss_at_1);

#ifdef __cplusplus
}
#endif
