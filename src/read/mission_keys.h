/* From keys to a mission. */
#pragma once

#include "read/atlas.h"

/* Applies the keys to a draft and commits it. If the draft has no map yet, it is `file` or the one the keys give. */
bool mission_from_keys(const key_values *keys, const map_file *file, atlas *maps, draft *plan);
