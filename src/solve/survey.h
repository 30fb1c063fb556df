/* From a mission to the table of a tour problem. */
#pragma once

#include "solve/solver.h"

typedef struct {
    ticks limit;       /* longer legs are of no use */
    bool chargers;     /* whether they could matter */
    bool bare_minimum; /* any legal route will do: no prize has a value, and only the required matter */
} survey_scope;

/* Fills in `solver->table`, on the solver's scratch memory. */
bool survey_take(sortie_solver *solver, survey_scope scope);

/* The goal at which to end, on leaving `node` at `now`; -1 if the route ends at none. */
int survey_goal(const sortie_solver *solver, int node, ticks now);

/* Answers a query on the mission's grid or table, in its units. */
bool survey_measure(sortie_solver *solver, const table_query *query);
