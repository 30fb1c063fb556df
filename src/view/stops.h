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
