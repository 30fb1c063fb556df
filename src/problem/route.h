/* A route as the methods hand it round. */
#pragma once

#include "problem/problem.h"

#include <string.h>

/* A leg takes at least what the table says. Any more is waiting, as for stairs to turn. */
typedef struct {
    int node;
    ticks leg; /* from leaving the node before */

    /* With a clock, for a charger. Zeros leave it all to the rules. A prize may be booked too, for a window. */
    ticks brings;     /* the least of its range that the vehicle is to have left on arriving */
    bool only_passes; /* it docks, but takes no charge */
    bool is_booked;   /* so it docks no earlier than the booking opens, and leaves before that closes */
    tour_window booking;
} visit;

typedef VEC(visit) visit_list;

typedef struct {
    visit_list visits; /* of each vehicle in turn, after its start; its last is its end */
    bool found;
    int64_t score;
    ticks time;  /* as the problem's traits count it */
    ticks total; /* on the clock, of all the vehicles. It only breaks ties, and the board fills it in */
} tour_route;

/* Whether a route of this score and time would be better than `route`. */
static inline bool tour_beats(int64_t score, ticks time, const tour_route *route) {
    return !route->found || score > route->score || (score == route->score && time < route->time);
}

/* As tour_beats; or as good, and quicker in all. */
static inline bool tour_improves(const tour_route *route, const tour_route *on) {
    return route->found && (tour_beats(route->score, route->time, on) ||
                            (route->score == on->score && route->time == on->time && route->total < on->total));
}

/* Whether the times of the vehicles add up. */
static inline bool tour_sums_times(const tour_problem *problem) {
    return tour_has(problem, TRAIT_TOTAL | TRAIT_TRAVEL);
}

/* What counts of one vehicle's route that ends at that time on the clock, and takes so long on its legs. */
static inline ticks tour_counted_time(const tour_problem *alone, ticks time, ticks travel) {
    if (tour_has(alone, TRAIT_TRAVEL)) return travel;
    return tour_has(alone, TRAIT_TOTAL) && time < NEVER ? MAX(time - alone->vehicle.ready, 0) : time;
}

/* The latest that such a route can end, if no more than so much is to count. */
static inline ticks tour_latest_end(const tour_problem *alone, ticks counted) {
    ticks ready = tour_has(alone, TRAIT_TOTAL) && counted >= 0 ? alone->vehicle.ready : 0;
    return MIN(tour_has(alone, TRAIT_TRAVEL) ? NEVER : counted + ready, alone->vehicle.budget);
}

static inline ticks tour_counted_service(const tour_problem *problem, int node) {
    return tour_has(problem, TRAIT_TRAVEL) ? 0 : problem->service[node];
}

/* What counts of two such times together. */
static inline ticks tour_joint_time(const tour_problem *problem, ticks a, ticks b) {
    return tour_sums_times(problem) ? MIN(a + b, NEVER) : MAX(a, b);
}

/* Counts one more vehicle in the times of a route. */
static inline void tour_add_times(const tour_problem *alone, tour_route *route, ticks time, ticks travel) {
    route->time = tour_joint_time(alone, route->time, tour_counted_time(alone, time, travel));
    route->total = MIN(route->total + time, NEVER);
}

/* Adds the route of the next vehicle to that of a fleet, which begins as found and empty. False if memory runs out. */
static inline bool tour_join(const tour_problem *problem, tour_route *fleet, const tour_route *next) {
    fleet->found &= next->found;
    if (!fleet->found) return true;
    if (!VEC_RESERVE(fleet->visits, fleet->visits.count + next->visits.count)) return false;
    memcpy(fleet->visits.at + fleet->visits.count, next->visits.at, next->visits.count * sizeof(visit));
    fleet->visits.count += next->visits.count;
    fleet->score += next->score;
    fleet->time = tour_joint_time(problem, fleet->time, next->time);
    fleet->total = MIN(fleet->total + next->total, NEVER);
    return true;
}

static inline void tour_begin_joining(tour_route *fleet) {
    *fleet = (tour_route){{fleet->visits.at, 0, fleet->visits.capacity}, true};
}

/* False if memory runs out, and then `copy` is as it was. */
static inline bool tour_copy_route(tour_route *copy, const tour_route *route) {
    int count = route->found ? route->visits.count : 0;
    if (!VEC_RESIZE(copy->visits, count)) return false;
    if (count) memcpy(copy->visits.at, route->visits.at, count * sizeof(visit));
    *copy = (tour_route){copy->visits, route->found, route->score, route->time, route->total};
    return true;
}
