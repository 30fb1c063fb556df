/* With queues, a move on one route may delay all the others, so the whole fleet is replayed together. */
#pragma once

#include "method/anneal/annealer.h"

/* If any route has changed, dispatches them all, leaves their figures on the annealer's desk, and marks all changed. */
void queued_replay(annealer *self);

/* What that made of a vehicle's route. */
tally queued_tally(const annealer *self, int vehicle);

/* Books the trial, and returns whether it is then still better than the best. */
bool queued_book_trial(annealer *self, meter *account);
