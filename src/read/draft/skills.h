/* The skills that vehicles have, and that prizes and chargers need. */
#pragma once

#include "read/draft/draft.h"

/* Gives them to a vehicle that the mission has, or to SORTIE_EVERY_VEHICLE. `given` may be NULL. */
bool skills_give(const node *given, int vehicle, mission_draft *draft);

/* Call it once the mission has its points and its vehicles. */
bool skills_commit_needs(mission_draft *draft);

/* Whether two values, either of which may be NULL, list the same. */
bool skills_agree(const node *first, const node *second, mission_draft *draft);
