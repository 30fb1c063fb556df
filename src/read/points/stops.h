/* The waypoint files that Sortie writes, read back as lists of points. */
#pragma once

#include "read/draft/draft.h"

/* Whether a column or key tells how the old plan went, which a new mission has no use for. */
bool is_stop_record(slice title);

/* Notes that a point is a stop of that kind. Its `name` may be NULL. */
void stop_mark(draft_point *stop, const node *kind, const node *name);

/* A route may stop twice at a charger, but no two prizes share a name: the second is called "dock (2)". */
bool stops_rename_repeats(draft_points *points, mission_draft *draft);
