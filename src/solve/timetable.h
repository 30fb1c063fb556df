/* From the routes on a board to those of a plan. */
#pragma once

#include "solve/compile.h"

/* Sets the plan's stops and path, or its routes if the mission lists its vehicles, and its time. They live among the
 * solver's answers. False if memory runs out. */
bool timetable_write(sortie_solver *solver, const compiled_mission *compiled, const tour_board *board,
                     sortie_detail detail, sortie_plan *plan, meter *account);
