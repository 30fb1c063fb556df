/* Who may serve a prize or use a charger, and when: skills, the order among prizes, and windows. */
#pragma once

#include "check/replay.h"

/* For a prize or a charger. */
bool replay_has_skills(replay *state, sortie_kind kind, int index);

/* Whether this vehicle may start to serve the prize now. */
bool replay_may_serve(replay *state, int prize);
