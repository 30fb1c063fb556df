/* When a route with windows can be at each slot, so that an insertion is judged in constant time. A route that comes
 * too late is put back to the close, and charged for that (Nagata, Bräysy and Dullaert, 2010). Charging is taken to be
 * as short as each trip allows; only the rules have the last word. */
#pragma once

#include "method/anneal/chain.h"

/* Brings the times of a vehicle's slots up to date. Returns the work done. */
int64_t timeline_refresh(chain *route, int vehicle);

/* The lateness that is due to what lies between two slots, where that is just a leg. */
static inline ticks timeline_lateness_across(const chain *route, int before, ticks leg, int after) {
    return MAX(route->times[before].leaves + leg - route->times[after].latest, 0);
}

/* The same where it is a prize and these two legs. `arrival` is set to that at the second slot. */
static inline ticks timeline_lateness_by(const chain *route, int before, ticks leg_in, int prize, ticks leg_out,
                                         int after, ticks *arrival) {
    ticks arrives = route->times[before].leaves + leg_in;
    tour_window window = layout_window(route->layout, prize, arrives, OUTWARD);
    *arrival = CLAMP(arrives, window.open, window.close) + route->layout->service[prize] + leg_out;
    return MAX(arrives - window.close, 0) + MAX(*arrival - route->times[after].latest, 0);
}
