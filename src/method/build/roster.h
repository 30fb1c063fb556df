/* A route for each vehicle, which changes only in ways that keep it legal. Required prizes may be missing. */
#pragma once

#include "method/build/build.h"

enum { UNSERVED = -1 };

typedef struct {
    int node;
    ticks leg;         /* to here */
    ticks latest;      /* a later arrival is sure to miss a window or the budget */
    route_state state; /* on leaving */
} stop;

typedef VEC(stop) stop_list; /* from the start to the end */

typedef struct {
    const tour_job *job;
    stop_list *routes;   /* by vehicle */
    int *vehicle_of;     /* by node: who serves a prize, or UNSERVED */
    int *charger_of;     /* by prize: the nearest, or -1 */
    stop_list drafts[2]; /* routes that may replace those */
    meter *account;
} roster;

/* Puts up to three nodes in place of a vehicle's stops from `first` to before `end`. */
typedef struct {
    int vehicle, first, end;
    int nodes[3], count;
    ticks added; /* travel */
} splice;

/* Begins from a route that keeps the rules, on the job's scratch memory. Close it even if that fails. */
bool roster_open(roster *all, const tour_job *job, const tour_route *route, meter *account);
void roster_close(roster *all);

/* Completes a splice with the prize and, if it needs them, a charger before it or after. False if no such splice looks
 * legal and adds less than `most`. */
bool roster_fit(roster *all, splice *change, int prize, ticks most);

/* These change nothing, and are false, if the rules refuse. Chargers that a splice makes needless go too. */
bool roster_splice(roster *all, const splice *change);

/* Two vehicles swap the stops from these places on, but for their ends. */
bool roster_swap_tails(roster *all, int vehicle, int place, int partner, int partner_place);

/* It must have every required prize. */
void roster_offer(const roster *all, tour_board *board);
