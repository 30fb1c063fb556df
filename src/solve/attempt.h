/* One search for the best route within given limits. */
#pragma once

#include "solve/solver.h"

/* Chooses between searching on cells and on a table, and takes the survey if one is needed. Later attempts may have
 * any limits up to `widest`; if `bare_minimum`, any limits at all, and they look only for a legal route. */
bool attempt_prepare(sortie_solver *solver, allowance widest, bool bare_minimum);

/* Fills in `solver->result`. */
void attempt_run(sortie_solver *solver, allowance allowed, bool least_time, meter *account);

/* Roughly how long the paths of a plan will take to trace, for which a time limit must leave room. */
double attempt_tracing_seconds(const sortie_solver *solver);

/* The result of a solve that was stopped before any attempt. */
void attempt_give_up(sortie_solver *solver);
