/* The next best thing to an impossible mission. */
#pragma once

#include "solve/solver.h"

/* It lives among the solver's answers. NULL if there is none, or if the meter stops before one is found. */
const sortie_plan *fallback_find(sortie_solver *solver, const sortie_mission *mission, sortie_detail detail,
                                 meter *account);
