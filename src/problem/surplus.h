/* Where chargers differ, it may pay to come to one with a surplus: more charge than it takes to get there. Only a few
 * amounts can be best, those at which the curve of the charger before bends or ends (Baum, Dibbelt, Gemsa, Wagner and
 * Zündorf, 2015). */
#pragma once

#include "problem/rules.h"

typedef struct {
    int count;
    ticks brings[SORTIE_MAX_CURVE]; /* rising; as in a visit */
    ticks quickest;                 /* the one of those, or 0, with which the next charger is soonest done */
} surplus_list;

/* The amounts beyond the least that are worth bringing along this leg to a charger. */
void surplus_find(const tour_problem *problem, route_state state, int node, ticks leg, surplus_list *surplus);

/* The visit that is best if the vehicle is to charge much at the next node. */
static inline visit surplus_visit(const tour_problem *problem, const route_state *state, int node, ticks leg) {
    if (!tour_has(problem, TRAIT_CURVES) || !tour_is_charger(problem, node) || !state->room) return (visit){node, leg};
    surplus_list surplus;
    surplus_find(problem, *state, node, leg, &surplus);
    return (visit){node, leg, surplus.quickest};
}
