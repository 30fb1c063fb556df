/* The rules of one vehicle's stop on a charger. */
#pragma once

#include "check/replay.h"

/* Docks and charges where the route now is. `stop` is one of the plan's. */
bool replay_charge(replay *state, const sortie_stop *stop);
