/* Problem and meter in, board out. */
#pragma once

#include "solve/compile.h"

/* Searches under the limits, windows and orders of `vehicles`, which are the compiled mission's or changed from them.
 * The board is true however the work ends. It and its problem last until the next search. */
const tour_board *search(sortie_solver *solver, compiled_mission *compiled, const sortie_mission *vehicles,
                         const question *asked, meter *account);
