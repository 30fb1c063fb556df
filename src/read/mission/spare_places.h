/* On a table with no list of prizes, every place that is nothing else is one. Replanning leaves them as they were. */
#pragma once

#include "read/draft/draft.h"

/* A file with no start begins at the table's default place. That stays its home if --start is for a route under way:
 * one that stands at a prize that is done, or that is given `done` and --now. */
bool spare_places_find_home(key_values *keys, mission_draft *draft);

/* Adds the prizes, once the draft has its other points. */
bool spare_places_add(const key_values *keys, mission_draft *draft);
