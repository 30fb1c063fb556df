/* The lines of a table of times as plain CSV. */
#pragma once

#include "read/tables/time_cells.h"

/* Replaces `text` with a copy in which every line keeps its number. It lacks titles, footnotes, comment marks and
 * Markdown's rules, and has commas where only spaces separated the cells. Notes a unit that the prose states,
 * and the separator that the first lines have. */
bool time_text_tidy(slice *text, const char *path, table_unit *unit, char *found, mission_draft *draft);
