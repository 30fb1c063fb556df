/* A map and its routes, drawn in characters. */
#pragma once

#include "view/crew.h"
#include "write/pen.h"

void put_map_drawing(pen *writer, const crew *team, const sortie_text_style *style);
