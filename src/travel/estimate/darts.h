/* Links for a map that there is no time, or no memory, to flood even once. The map has no stairs. */
#pragma once

#include "travel/grid.h"

/* Links near places for a share of the time left, and keeps their ways. */
bool darts_link(grid *self, const table_query *query, meter *account);

/* Rough seconds, on a map that is no maze. */
double darts_seconds(const grid *self, const table_query *query);
