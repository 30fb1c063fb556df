/* Between a mission's times and the solver's ticks. Travel and service round down and limits round up, so that a route
 * that fits exactly is never made late. */
#pragma once

#include "problem/problem.h"
#include "travel/travel.h"

typedef struct {
    double tick;    /* in the mission's time */
    int finer;      /* a unit of travel is 2 to this power in ticks; it is negative only for a table with many digits */
    bool has_clock; /* ticks are time on the clock, and else drain */
    bool is_too_long; /* no tick is both fine enough for a step, and long enough for the mission's times */
    double now;       /* the reading of the clock at tick 0 */
    double stretch;   /* a unit of travel is so many of the fastest vehicle's, in which the ticks are counted */
} units;

/* `ways` are the fastest vehicle's. A tick is a unit of travel where that can hold every service time, and else far
 * finer. */
void units_choose(units *scale, const mission_fleet *team, const travel *ways, bool needs_clock);

static inline ticks units_from_travel(const units *scale, ticks length) {
    if (length >= NEVER) return NEVER;
    if (scale->stretch != 1) return (ticks)fmin(ldexp((double)length * scale->stretch, scale->finer), (double)NEVER);
    return scale->finer < 0 ? length >> -scale->finer : length << scale->finer;
}

/* The same ticks, for a vehicle that goes by these ways. They may be those of a faster one. */
static inline units units_of_vehicle(units scale, const travel *ways, const sortie_mission *vehicle) {
    scale.stretch =
        ways->scale.unit / ldexp(scale.tick, scale.finer) * (ways->mission->rules.speed / vehicle->rules.speed);
    return scale;
}

/* The longest way, in travel's units, that takes no more than that. */
static inline ticks units_to_travel(const units *scale, ticks time) {
    if (scale->finer >= 0) return CLAMP(time, 0, NEVER - 1) >> scale->finer;
    return time >= NEVER >> -scale->finer ? NEVER - 1 : ((MAX(time, 0) + 1) << -scale->finer) - 1;
}

/* NEVER for a time that is too long to hold, and -1 for a negative one. */
ticks units_ticks(const units *scale, double time);

/* Hides the rounding of ticks in a time that was worked out from them. */
double units_tidy(const units *scale, double time);

/* When a vehicle sets out; 0 unless that is after the clock's start. */
ticks units_ready(const units *scale, const sortie_mission *vehicle);

/* The limits of one vehicle, with no nodes yet. */
tour_vehicle units_limits(const units *scale, const sortie_mission *vehicle);

tour_window units_window(const units *scale, sortie_window window);

/* What a refill adds, rounded up where ticks cannot hold it. */
static inline ticks units_refill(const units *scale, const sortie_mission *mission, int refill) {
    return units_ticks(scale, mission->refill_adds.at[refill]) + (scale->finer > 0);
}

/* Without a clock: the time on a charger for each unit of drain. */
double units_charging_rate(const sortie_mission *mission);

/* The time, charging included, of a route of so many ticks. */
double units_elapsed(const units *scale, const sortie_mission *mission, ticks drain);
