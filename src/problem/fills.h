/* Where chargers differ, it may pay to bring more charge to one than it takes to get there. Only a few amounts can be
 * best: those at which the curve of the charger before bends or ends (Baum, Dibbelt, Gemsa, Wagner and Zündorf, 2015).
 */
#pragma once

#include "problem/rules.h"

typedef struct {
    int count;
    ticks brings[SORTIE_MAX_CURVE]; /* rising; as in a visit */
    ticks quickest;                 /* of those or 0, on the way to the ceiling of the next charger */
} fill_list;

/* The amounts beyond the least that are worth bringing along this leg to a charger. */
void fills_list(const tour_problem *problem, route_state state, int node, ticks leg, fill_list *fills);

/* The visit that is best if the vehicle is to charge much at the next node. */
static inline visit fills_quickest(const tour_problem *problem, const route_state *state, int node, ticks leg) {
    if (!tour_has(problem, TRAIT_CURVES) || !tour_is_charger(problem, node) || !state->room) return (visit){node, leg};
    fill_list fills;
    fills_list(problem, *state, node, leg, &fills);
    return (visit){node, leg, fills.quickest};
}
