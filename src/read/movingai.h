/* The Moving AI Lab's maps and scenarios. */
#pragma once

#include "read/atlas.h"

bool movingai_read_map(slice text, const char *file, draft *plan, sortie_map *map);

bool movingai_is_version(slice line);

/* The mission of one row of the .scen file that the draft's place names. */
bool movingai_read_scenario(slice line, const key_values *flags, atlas *maps, draft *plan);
