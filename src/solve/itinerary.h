/* From the best route of a solve to the stops and the path of its plan. */
#pragma once

#include "solve/solver.h"

/* Sets the plan's stops, path and time. False if memory runs out. */
bool itinerary_write(sortie_solver *solver);
