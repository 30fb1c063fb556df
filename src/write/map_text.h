/* A map and a route, drawn in characters. */
#pragma once

#include "write/pen.h"

void put_map_drawing(pen *nib, const sortie_mission *mission, const sortie_plan *plan, const sortie_text_style *style);
