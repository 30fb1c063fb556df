/* ROS maps, read as nav2's map server reads them. */
#pragma once

#include "read/draft.h"
#include "read/keys.h"

/* Fills the map from the text of a map.yaml, with the keys `unknown`, `grey` and `keepout` applied. */
bool ros_map_read(slice text, const char *file, const key_values *keys, draft *plan, sortie_map *map);
