/* Points from CSV with a header. */
#pragma once

#include "read/draft.h"

bool points_csv_read(slice text, const char *file, sortie_kind kind, draft *plan, draft_points *points);
