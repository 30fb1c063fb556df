/* The doors of a draft. Each of their cells is one of its points. */
#pragma once

#include "read/draft/draft.h"

/* Whether two agree on key, count and spending. Both have a key. */
bool doors_are_alike(const draft_point *a, const draft_point *b);

/* Fails if the draft has too many cells of doors. */
bool doors_check_count(mission_draft *draft);

/* Makes doors of the cells that have a symbol and no name yet: those of one symbol that touch side by side are one.
 * Doors whose symbol repeats are numbered. */
bool doors_group(mission_draft *draft);

/* A mission's prize has one key. So one with a list keeps the first that a door asks for, and for each other such key a
 * prize of no value is put on its cell. */
bool doors_share_keys(mission_draft *draft);

/* Adds them to the mission, which has its prizes, and warns of each key that none of those has. */
bool doors_commit(mission_draft *draft);
