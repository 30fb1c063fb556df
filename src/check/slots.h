/* The rule that a charger holds only so many vehicles at once. */
#pragma once

#include "check/replay.h"

/* A vehicle's stay on a charger that has a limit. */
typedef struct {
    int charger; /* the first on its cell, which stands for all there */
    int vehicle, step;
    double slots;
    double since, until; /* less the rounding, so one that arrives as another departs does not meet it */
} slot_stay;

typedef VEC(slot_stay) slot_stays;

/* Adds the stays of a route that was replayed to its end. False if memory runs out. */
bool slots_note_route(slot_stays *stays, const replay *state, int vehicle);

/* Blames the first moment at which a charger holds too many. It sorts the stays. */
bool replay_slots(replay *whole, slot_stays *stays);
