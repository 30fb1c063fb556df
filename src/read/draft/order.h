/* A prize's `after`: from names to the prizes that the mission has. */
#pragma once

#include "read/draft/draft.h"

/* Call it once the mission has its prizes. */
bool order_commit(mission_draft *draft);

/* Fails for a name under the key `what` that no prize has, and suggests the nearest. */
bool refuse_prize_name(const char *what, slice name, place where, mission_draft *draft);
