/* With more prizes than there is time or memory to make a table of, a plan among the most promising is better than
 * none. */
#pragma once

#include "solve/compile.h"

/* Of the first `count` of `compiled->prize_of`, moves those to keep to the front, and returns how many they are. Every
 * required prize is kept. The table has so many other rows, and no leg over `limit`, in travel's units. */
int shortlist(sortie_solver *solver, compiled_mission *compiled, int count, int other_rows, ticks limit,
              meter *account);
