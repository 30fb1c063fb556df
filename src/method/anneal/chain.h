/* Routes being changed: for each vehicle a linked list from its start to its end, which may be late or overdraw its
 * battery. A change takes constant time, or that of one trip for a charger, and is written down so that it can be
 * undone. */
#pragma once

#include "method/anneal/layout.h"

#include <assert.h>

enum { OFF_ROUTE = -2 };

/* A move may insert so many, and remove any number: it can remove only what it found or inserted, and the journal has
 * room for all that. Each kind of move asserts, when it is compiled, that it keeps to this. */
enum { MOST_INSERTIONS = 512 };

/* A prize, a start and an end have the slot of their site. Each visit to a charger takes a spare slot. */
typedef struct {
    int next, previous; /* -1 past the ends; next is OFF_ROUTE if the slot is not in use */
    int32_t leg;        /* the cost to the next */
    int16_t site, vehicle;
    int trip;   /* the slot at which the battery was last full: a charger's own, or the start */
    int member; /* a prize's index among the members */
} chain_link;

typedef struct {
    int slot, site, after; /* after is -1 for an insertion */
} chain_change;

typedef struct {
    ticks leaves, stays, latest; /* the last is for arriving */
} slot_times;

/* What one vehicle has of a chain. */
typedef struct {
    ticks length, overload;
    ticks stays;    /* the part of the length that is service and docking */
    ticks lateness; /* with windows, by the times of its slots */
    int prizes;
    bool has_times;  /* those are up to date */
    bool is_changed; /* whoever reads this clears it */
} chain_share;

typedef struct {
    const search_layout *layout;
    chain_link *links;
    chain_share *shares;        /* by vehicle */
    ticks *excess;              /* by trip: its drain beyond the range; negative if it has some to spare */
    int *members, member_count; /* the prizes on the route */
    int *spares, spare_count, slots;
    ticks length, overload; /* of all the vehicles; the second sums each excess */
    ticks service;          /* the part of the length that is not travel */
    slot_times *times;      /* by slot, with windows: see timeline.h */

    int64_t score;
    ticks forecast_length;
    ticks toll;            /* in a level: what opening a door that spends counts as, when a way is chosen */
    chain_change *journal; /* of the present move */
    int changes;           /* -1 between moves, when nothing is written down */
} chain;

/* The arena says if memory ran out. */
void chain_create(chain *route, const search_layout *layout, arena *pool);

/* Leaves every vehicle with its start and its end. */
void chain_clear(chain *route);

/* Makes a vehicle go through just these sites, as far as there are spare slots for the chargers. */
void chain_load(chain *route, int vehicle, const int *sites, int count);

/* Lists the sites between its start and its end, with the chargers or without; returns how many. */
int chain_list(const chain *route, int vehicle, bool with_chargers, int *sites);

/* Returns the slot. A charger needs a spare one. */
int chain_insert(chain *route, int site, int after);
void chain_remove(chain *route, int slot);

static inline void chain_begin_move(chain *route) {
    route->changes = 0;
}

/* Of making the present move's changes, and of taking them back. */
static inline int64_t chain_move_work(const chain *route) {
    return 40 * (int64_t)route->changes;
}

/* Keeps its changes, or takes them back. */
void chain_end_move(chain *route, bool is_kept);

/* Whether the links agree with each other, and the sums with the links. For assertions. */
bool chain_is_sound(const chain *route);

/* A move that chose a change for what it would add to the length says so first, and asserts afterwards that it did. */
static inline void chain_forecast(chain *route, ticks added) {
    route->forecast_length = route->length + added;
}

static inline bool chain_is_as_forecast(const chain *route) {
    return route->length == route->forecast_length;
}

static inline bool chain_has(const chain *route, int slot) {
    return route->links[slot].next != OFF_ROUTE;
}

static inline bool chain_is_charger(const chain *route, int slot) {
    return slot >= route->layout->first_charger;
}

static inline bool chain_is_end(const chain *route, int slot) {
    return route->links[slot].next == -1;
}

static inline const layout_vehicle *chain_vehicle(const chain *route, int slot) {
    return &route->layout->vehicle[route->links[slot].vehicle];
}

static inline ticks chain_travel(const chain *route, int vehicle) {
    return route->shares[vehicle].length - route->shares[vehicle].stays;
}

/* How much the overload grows if a trip drains this much more. */
static inline ticks chain_added_overload(const chain *route, int trip, ticks added) {
    return MAX(route->excess[trip] + added, 0) - MAX(route->excess[trip], 0);
}

static inline ticks chain_cost(const chain *route, int from_slot, int to_slot) {
    return layout_leg(route->layout, route->links[from_slot].vehicle, route->links[from_slot].site,
                      route->links[to_slot].site);
}
