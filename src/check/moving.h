/* The rules of getting from one cell or place to the next. */
#pragma once

#include "check/replay.h"

/* One step of a path. */
bool replay_step(replay *state, int cell);

/* The way from one stop of a table to the next. */
bool replay_leg(replay *state, int place);

/* Settles on one reading of the way since the last stop: the quickest that arrives when the plan says, or else the
 * quickest. */
bool replay_arrive(replay *state, double reported);

/* A stop at a link, which the next step must ride. Gives `made` the link and where it leads. */
bool replay_board(replay *state, const sortie_stop *stop, sortie_stop *made);
