/* The way of one leg on a grid. */
#pragma once

#include "travel/grid.h"

/* The least time from one cell to another, or NEVER if it is over `limit`. Unless `path` is NULL, appends the cells
 * after `from` to it. */
bool trace_search(grid *self, int from, int to, int parity, ticks limit, ticks *time, int_vec *path, meter *account);

/* As travel_trace and travel_tracing_seconds. */
bool trace_leg(grid *self, int from, int to, int parity, int_vec *path, ticks *time, meter *account);
double trace_seconds(const grid *self, int legs);
