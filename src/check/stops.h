/* The rules of what a route does where it stops, and of where it ends. */
#pragma once

#include "check/replay.h"

/* Makes one of the plan's stops, where the route now is. */
bool replay_stop(replay *state, int index);

/* Whether just those are left out that a fallback drops. */
bool replay_required_prizes(replay *state);

/* After the last stop. */
bool replay_ending(replay *state);
