/* The key `floors`: several maps, which are read and shaped one by one, and then joined and linked. */
#pragma once

#include "read/maps/map_format.h"

/* Gives the draft its floors, before any point names one. `given` is the caller's own map, or NULL. */
bool floors_list(const key_values *keys, const sortie_map *given, mission_draft *draft);

/* From what each of the draft's floors is drawn in, all in one format. */
bool floors_build(const map_format *format, const map_text *contents, const key_values *keys, mission_draft *draft,
                  marked_map *result);
