/* Floods on a network that has jumps, or towards a goal. flood.h is their interface. */
#pragma once

#include "travel/flood.h"

enum { BEST_FIRST_WORK = 130 }; /* for a cell */

bool best_first_run(flood *self, meter *account);

/* As flood_trace_back. */
bool best_first_trace_back(const flood *self, int cell, int_vec *path);
