/* What a replay that holds found, as the solver would have told it. */
#pragma once

#include "base/arena.h"
#include "check/replay.h"

/* A feasible plan with no stops, whose score and times are its bounds too. */
sortie_plan record_totals(const replay *state);

/* The same, with the stops and the path, on `pool`. False if memory runs out. */
bool record_route(const replay *state, arena *pool, sortie_plan *route);
