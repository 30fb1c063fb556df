/* A whole solve. */
#pragma once

#include "solve/solver.h"

/* All that sortie_solve does, within a call that has begun. It sets the solver's plan. `patience` is as in a question.
 */
void solve_mission(sortie_solver *solver, const sortie_mission *mission, sortie_detail detail, double patience,
                   meter *account);
