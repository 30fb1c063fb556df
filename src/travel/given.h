/* Travel on a given table: its times as they are, or with pass_through the shortest paths over it. */
#pragma once

#include "travel/travel.h"

/* Sets the scale and the nature. The rest are as travel.h has them, and always exact. */
void given_open(travel *self);
double given_seconds(travel *self, const table_query *query);
bool given_fill(travel *self, const table_query *query, meter *account);
const leg_source *given_on_demand(const travel *self, const table_query *query, arena *pool, meter *account);
double given_guess(const travel *self, int from, int to);
