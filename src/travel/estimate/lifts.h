/* Guesses of the way from floor to floor. Where two floors lie on the grid says nothing of it. */
#pragma once

#include "travel/grid.h"

/* Where to head for on one floor, and the span that is left from there. */
typedef struct {
    int cell; /* NO_CELL if no links lead on to the goal */
    ticks rest;
} floor_aim;

/* As metric_span, between two cells of one floor, in steps of the finest. */
ticks lifts_span(const grid *on, int from, int to);

/* From a cell to the nearest end on its floor of a link to another; 0 if there is none. */
ticks lifts_nearest(const grid *on, int cell);

/* Fills `aims`, by floor, for a way between two cells. */
void lifts_aim(const grid *on, int from, int goal, floor_aim *aims);
