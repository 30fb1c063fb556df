/* Between a mission's times and the solver's ticks. Travel and service round down and limits round up, so that a route
 * that fits exactly is never made late. */
#pragma once

#include "model/mission.h"

typedef struct {
    double tick;    /* in the mission's time */
    ticks per_unit; /* ticks in a unit of the grid or table */
} units;

/* What a route may spend, in drain. NEVER is no limit; a negative one cannot be met. */
typedef struct {
    ticks budget, range, first_range;
} allowance;

/* A tick is a unit of the grid where that can hold every service time, and else far finer. */
bool units_choose(const sortie_mission *mission, units *scale, sortie_error *error);

ticks units_ticks(const units *scale, double time);

allowance units_allowance(const units *scale, const sortie_mission *mission);

/* The time on the clock, charging included, of a route that drains this much. */
double units_elapsed(const units *scale, const sortie_mission *mission, ticks drain);
