/* With queues, a move on one route may delay all the others, so the whole fleet is replayed together. */
#pragma once

#include "method/anneal/annealer.h"

/* If any route has changed, dispatches them all, leaves their figures on the annealer's desk, and marks all changed.
 * If memory runs out, the desk has no figures. */
void queued_replay(annealer *self);

/* Books the trial, and returns whether it is then still better than the best. */
bool queued_book_trial(annealer *self, meter *account);
