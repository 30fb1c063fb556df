/* Which floor a position is on, as it is written. */
#pragma once

#include "read/draft/draft.h"

/* The index of the floor of that name, or -1. */
int floor_find(const mission_draft *draft, const char *name);

/* Leaves `floor` as it is if `name` is NULL. */
bool floor_read(const node *name, const mission_draft *draft, int *floor);

/* Parts text such as 3,4@first into the position and the floor. Leaves both as they are if `at` is anything else. False
 * if memory runs out. */
bool floor_split(const node **at, const node **floor, arena *pool);

/* [x, y], x,y@floor, or {at: [x, y], floor: name}. If it names no floor, `at` keeps the one that it has. */
bool floor_position(const node *value, const char *what, const mission_draft *draft, sortie_position *at);
