/* What a plan says of its route: the score, the times, the bounds and the battery at each stop. */
#pragma once

#include "check/replay.h"

/* The score, the time, the total, the travel and their bounds. */
bool replay_totals(replay *state);

/* For a route that was replayed to its end. A legal route comes first: a plan that runs flat is told so, and not that
 * its figures were off before that. */
bool replay_figures(replay *state);
