/* A prize's windows, in all the shapes that lists give them. */
#pragma once

#include "read/points/point.h"

bool windows_read(const point_entry *entry, draft_point *prize, mission_draft *draft);
