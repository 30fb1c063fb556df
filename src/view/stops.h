/* What text and pictures both ask about a route's stops. */
#pragma once

#include "view/crew.h"

/* Numbers the prizes that are taken, from 1 and on from one route to the next, so that no two share a number. `numbers`
 * is by prize, and begins as zeros. */
void number_prizes(const crew *team, int *numbers);

/* The number that a stop is shown with, given those of the prizes; 0 if it has none. */
static inline int stop_number(const sortie_stop *stop, const int *numbers) {
    return stop->kind == SORTIE_PRIZE && stop->point >= 0 ? numbers[stop->point] : 0;
}

/* Whether a stop of a route is a wait for a charger's slot: the next stop charges at the same place. Ask only where
 * there are several vehicles, as one alone may wait there for stairs to turn. */
static inline bool stop_is_queue(const sortie_plan *route, int index) {
    const sortie_stop *stop = &route->stops[index], *next = stop + 1;
    return stop->kind == SORTIE_WAIT && index + 1 < route->stop_count && next->kind == SORTIE_CHARGER &&
           next->step == stop->step && next->at.x == stop->at.x && next->at.y == stop->at.y;
}
