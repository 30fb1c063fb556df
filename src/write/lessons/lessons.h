/* Worked solutions. Each is given the solver's plan, and writes nothing if it fails. */
#pragma once

#include "write/lessons/posed.h"

/* What fits a screen. */
enum { LESSON_COLUMNS = 100, MOST_DRAWN_ROWS = 25 };

/* HDU 1072 and 1180. */
bool teach_waves(pen *writer, posed_case *posed, const sortie_plan *plan, sortie_error *error);

/* HDU 1044. */
bool teach_jewels(pen *writer, posed_case *posed, const sortie_plan *plan, const sortie_table *table,
                  sortie_error *error);
