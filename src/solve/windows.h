/* From the mission's windows to the problem's, and back. */
#pragma once

#include "solve/compile.h"

/* Gives a problem with a clock the memory for its windows. The pool says if memory ran out. */
void windows_make_room(compiled_mission *compiled, int nodes, arena *pool);

/* Sets them to those of a mission, which may have fewer than the one that was compiled. */
void windows_compile(compiled_mission *compiled, const sortie_mission *mission);

/* The reading of the clock at which a window of the problem opens, which is that of one of this prize's. */
double windows_opening(const units *scale, const sortie_mission *mission, int prize, tour_window window);
