/* Lists of points: written in a mission, or in a file of their own. */
#pragma once

#include "read/points/point.h"

/* Appends the points of a list, or of the file that `value` names. */
bool point_list_read(const node *value, point_list list);
