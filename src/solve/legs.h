/* Gives a compiled problem its legs. */
#pragma once

#include "solve/compile.h"

enum { MOST_TABLED_NODES = 4500 };   /* in 162 MB; beyond this, legs are found on demand where travel can */
enum { MOST_DIRECTED_NODES = 3000 }; /* the same, for a table each way */

/* `query` has the places of the columns, and no table yet. False if the meter stops. Under a limit, tables that would
 * not fit in memory stop it. */
bool legs_compile(sortie_solver *solver, compiled_mission *compiled, table_query query, meter *account);

/* Rough seconds for the quickest legs among so many nodes; INFINITY if they would not fit in memory. */
double legs_seconds(travel *ways, const compiled_mission *compiled, int rows, ticks limit, meter *account);

/* The seconds that a plan on estimated legs should be given before the exact table is begun. It is 0 if that table
 * takes hardly longer, or is not going to be made. */
double legs_seconds_for_a_first_plan(sortie_solver *solver, const sortie_mission *mission, meter *account);

/* Readies travel to trace the legs of a vehicle, and returns the units for what it then tells. */
units legs_prepare_tracing(sortie_solver *solver, const compiled_mission *compiled, int vehicle, const meter *account);
