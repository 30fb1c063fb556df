/* The search of a mission in which vehicles may have to queue for chargers. */
#pragma once

#include "solve/compile.h"

/* Gives the problem its lanes, and returns whether it has any that a stay could hold. The pool says if memory ran out.
 */
bool queueing_set_lanes(tour_problem *problem, arena *pool);

/* Runs the methods for the mission's objective on a board, as if every charger had room for all. */
typedef void plain_search(sortie_solver *solver, compiled_mission *compiled, const tour_job *job, const question *asked,
                          tour_board *board, meter *account);

/* Fills the solver's board, and leaves the problem with TRAIT_QUEUES. */
void queueing_search(sortie_solver *solver, compiled_mission *compiled, tour_job job, const question *asked,
                     plain_search *search_plainly, meter *account);
