/* Anyone's plan, as the solver would give it. */
#pragma once

#include "base/arena.h"
#include <sortie/sortie.h>

/* If the plan's routes keep the valid mission's rules, returns them on `pool` as a feasible plan with no bounds: those
 * of the score and the time are NAN, and the others 0. With `vehicles: any` it leaves out idle routes, and those past
 * its count have no stops. Its scores, times and batteries are those of the replay, and its stops have the mission's
 * points, names and yaws. NULL if they do not or cannot be replayed, or if memory runs out, which the pool then says.
 */
sortie_plan *check_and_complete(const sortie_mission *mission, const sortie_plan *plan, arena *pool);
