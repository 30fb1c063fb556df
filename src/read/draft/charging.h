/* The curves of a draft and what its chargers have of their own, on their way into the mission. */
#pragma once

#include "read/draft/draft.h"

/* Adds a charger with a curve of its own, at a place of the table. */
bool charging_add_place(mission_draft *draft, int index, draft_curve curve, place where);

/* The watts that a vehicle draws while moving or, for NULL, that the rules so far give; 0 if none are given. */
double power_drawn(const mission_draft *draft, const draft_vehicle *vehicle);

/* Checks each curve against each battery that it may fill, and blames the point at fault. */
bool charging_check_curves(mission_draft *draft);

/* An entry changes a charger on its cell that came from a lesser source. Those from the same source must agree. */
bool charging_join_chargers(mission_draft *draft);

/* Gives the charger that was added last what it has of its own. */
bool charging_finish_charger(mission_draft *draft, const draft_point *entry);
