#pragma once

#include "write/pen.h"

/* One route's table of stops and, where times have units, its totals. `numbers` is from number_prizes. */
void put_route(pen *writer, const sortie_mission *mission, const sortie_plan *plan, const int *numbers,
               sortie_format format);
