/* Links for more places than there is time to flood the map from. The map has no stairs, and no gates are minded. */
#pragma once

#include "travel/grid.h"

/* Links the places whose territories touch, for one flood, or two where travel is directed. Their times are rough, but
 * need no further search to be traced. */
bool territories_link(grid *self, const table_query *query, meter *account);
double territories_seconds(const grid *self, const table_query *query);

/* Adds shortest ways: from and to each place's nearest, and from and to the first few places that are no prizes. Where
 * travel is directed, a pair that has no way by the first of those may be given none. */
bool territories_link_nearest(grid *self, const table_query *query, meter *account);
double territories_nearest_seconds(const grid *self, const table_query *query);
