/* The mission's chargers in ticks, as each vehicle finds them. */
#pragma once

#include "solve/units.h"

/* Gives a vehicle's limits their chargers, by kind, and the best rate and dock time of any. Returns the traits that
 * they bring. The pool says if memory ran out. */
unsigned chargers_compile(const units *scale, const sortie_mission *vehicle, tour_vehicle *own, arena *pool);
