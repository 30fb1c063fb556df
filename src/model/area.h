/* The cells that a zone holds. */
#pragma once

#include "model/map.h"

/* Of `count` cells of a row, from [x, y] to the right. False to stop. */
typedef bool run_visitor(void *context, int x, int y, int count);

/* Visits the zone's cells that are on the map. Returns their number, or -1 if it was stopped or memory ran out. A
 * polygon holds the centres on its outline too. */
int area_visit(const sortie_map *map, const sortie_zone *zone, run_visitor *visit, void *context);
