/* The key `done`. */
#pragma once

#include "read/draft/draft.h"

/* Marks the draft's prizes that a list names, or text with commas between the names. `names` may be NULL. */
bool done_read(const node *names, mission_draft *draft);

/* Whether the same list has a name. */
bool done_has(const node *names, const char *name);
