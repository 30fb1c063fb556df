/* What keeps a player from a cell. */
#pragma once

#include "audit/prospects.h"

static const sortie_cause NO_CAUSE = {SORTIE_CAUSE_NONE, -1};

/* What is on a cell, as a cause of that kind. */
sortie_cause cause_on(const audited_level *level, sortie_cause_kind kind, int cell);

/* Whether one of the map's links leads from one cell to the other. */
bool link_leads(const sortie_map *map, int from, int to);

/* After prospects_hope. By region: a door on a way there, or -1 if no way has one. It is the first that is beyond hope,
 * or else the last; so whoever never reaches the region never passes it. NULL if memory runs out. */
int *obstacles_find_doors(audited_level *level, const prospects *future);

/* Sets a cause for each of the cells, which the player must never reach from the start. If the meter stops, some are
 * NO_CAUSE. */
void obstacles_find(audited_level *level, const int *cells, int count, sortie_cause *causes, meter *account);
