/* Points from CSV with a header. */
#pragma once

#include "read/points/point.h"

bool points_csv_read(slice text, const char *file, point_list *list);
