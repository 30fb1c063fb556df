/* Chargers that hold fewer vehicles than there are. Each slot is a lane, on which bookings follow each other. */
#pragma once

#include "base/meter.h"
#include "problem/rules.h"

/* The first of a charger's lanes; -1 if it has room for all, and for any other node. */
static inline int queues_first_lane(const tour_problem *problem, int node) {
    return tour_is_charger(problem, node) ? problem->first_lane[node - problem->first_charger] : -1;
}

/* Who is next of those that wait for a charger: by when they came, or by how much of their routes is left. */
typedef enum { FIRST_COME, LONGEST_FIRST, SHORTEST_FIRST, QUEUE_ORDERS } queue_order;

/* What a vehicle's route comes to. The fault is that of rules_visit. */
typedef struct {
    ticks time, travel, fault;
} queued_figures;

typedef struct {
    int lane, change; /* in how many are on the charger */
    ticks time;
} queue_event;

/* Scratch. All zeros is ready for use, and one serves one thread. */
typedef struct {
    VEC(struct queue_runner) runners;
    VEC(struct queue_lane) lanes;
    VEC(ticks) margins; /* by visit: charge to bring for its queue */
    VEC(queue_event) events;
    tour_route trial, booked;
    VEC(queued_figures) figures; /* by vehicle, of the last dispatch */
    int64_t work;                /* not yet spent on a meter */
} queue_desk;

void queues_free(queue_desk *desk);

/* Gives a booked route its times, and returns whether it is found: whether it keeps its rules and the slots. */
bool queues_measure(queue_desk *desk, const tour_problem *problem, tour_route *route);

/* Books every visit to a charger, whether or not the routes then keep their rules. False if memory runs out. */
bool queues_dispatch(queue_desk *desk, const tour_problem *problem, visit_list *visits, queue_order order);

/* Books just the stays that one vehicle's legal route makes as it is. Returns the visit after its end. */
visit *queues_book_stays(const tour_problem *alone, visit *next);

/* The best that booking makes of a route which is legal without queues: itself, if it keeps them already. It may not be
 * found, and lasts until the next call. */
const tour_route *queues_book(queue_desk *desk, const tour_problem *problem, const tour_route *route, meter *account);

/* Steps into a visit as rules_arrive does, and adds to `stayed` how much longer that keeps it on its last charger. */
static inline ticks queues_arrive(const tour_problem *alone, route_state *state, const visit *next, ticks *stayed) {
    ticks arrives = state->time + next->leg;
    ticks undocked = MAX(rules_window(alone, state, next).open - arrives - state->slack, 0);
    ticks fault = rules_arrive(alone, state, next);
    *stayed += MAX(state->time - alone->service[next->node] - arrives - undocked, 0);
    return fault;
}
