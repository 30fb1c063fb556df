/* Areas that are one-way, slow or blocked, edges that wrap, and the margin round all that is blocked. */
#pragma once

#include "read/draft/draft.h"

/* Applies an entry of `zones`. */
bool zone_read(const node *entry, mission_draft *draft, sortie_map *map);

bool wrap_read(const node *value, mission_draft *draft, sortie_map *map);
bool radius_read(const node *value, mission_draft *draft, sortie_map *map);

/* The value of a `one_way`: a vector, or a word for a way across the map as it is drawn. */
bool direction_read(const node *value, const sortie_map *map, sortie_position *way, mission_draft *draft);
