/* Powers, amounts of a battery and charging curves, as data sheets write them. */
#pragma once

#include "read/draft/draft.h"

/* A number with W or kW. Only 0 may go without. */
bool energy_power(const node *value, const char *what, double *watts, sortie_error *error);

/* As clock_duration; or an energy, for as long as it lasts at that power, which is 0 if none is given. */
bool energy_amount(const node *value, const char *what, double whole, double power, double *time, mission_draft *draft);

/* A list of [level, time], a mapping of levels to times, or a plain time, which is that of the level 100%. */
bool energy_curve(const node *value, const char *what, draft_curve *curve, mission_draft *draft);
