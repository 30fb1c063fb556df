/* On a table with no list of prizes, every place that is nothing else is one. Replanning leaves them as they were. */
#pragma once

#include "read/draft/draft.h"

/* Where a flag moves a route that is under way, and the file gave no start, sets the home to the default one. */
bool spare_places_find_home(key_values *keys, mission_draft *draft);

/* Adds the prizes, once the draft has its other points. */
bool spare_places_add(const key_values *keys, mission_draft *draft);
