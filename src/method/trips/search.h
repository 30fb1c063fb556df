/* The search over labels from one end of a kind of trip. */
#pragma once

#include "method/trips/pricing.h"

/* A whole trip: a label, and one of the search from the end or else -1. */
typedef struct {
    double gain;
    int outward, inward;
    ticks time;
    unsigned shared; /* what both remember */
} meeting;

typedef struct {
    trip_pricer *pricer;
    const trip_space *space;
    const trip_gains *gains;
    pricing_effort effort;
    const trip_kind *kind;
    direction way;
    const trip_rules *trips;
    half_search *half;
    ticks halfway;     /* on its own clock: no label that leaves later is kept */
    bool may_skip;     /* prizes, so that a label may dominate one that remembers less */
    bool counts_stops; /* as the pricer did when this began */
    bool is_short_of_memory;
    int shift, arrivals; /* from a time to its bucket; how many have been queued */
    int64_t work;
    meeting best[MOST_TRIP_PRIZES + 1]; /* by vertex, so that the trips differ */
} pricing;

/* An outward search fills `best`, and must follow any inward one. False if the meter stops it, it overflows, or the
 * pricer must begin to count stops. */
bool search_half(pricing *self, direction way, const trip_rules *trips, ticks halfway, meter *account);
