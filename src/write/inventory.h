#pragma once

#include "write/pen.h"

/* As one value of JSON. */
void put_inventory_json(pen *writer, const sortie_inventory *inventory);
