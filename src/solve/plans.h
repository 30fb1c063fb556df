/* Putting plans together. */
#pragma once

#include "model/mission.h"
#include <math.h>

/* Unknown, with no route and no reason. */
extern const sortie_plan NO_PLAN;

static inline bool plan_has_route(const sortie_plan *plan) {
    return plan->status == SORTIE_OPTIMAL || plan->status == SORTIE_FEASIBLE;
}

/* The route of a vehicle, whether or not the mission lists its vehicles. One that stays out has no stops. */
static inline const sortie_plan *plan_of_vehicle(const sortie_plan *plan, int vehicle) {
    return !plan->route_count ? plan : vehicle < plan->route_count ? &plan->routes[vehicle] : &NO_PLAN;
}

/* Scores the vehicles' routes by their stops, and returns the plan that they make, with no bounds yet. Spare vehicles
 * that take no prize are left out of it. */
sortie_plan plan_of_routes(mission_fleet team, sortie_plan *routes);

/* The time that an objective counts, and its bound. */
double plan_counted_time(const sortie_plan *plan, sortie_objective objective);
double plan_counted_bound(const sortie_plan *plan, sortie_objective objective);

/* Gives a plan with routes its bounds, and the status that follows from them. `least` bounds the time that counts. */
void plan_set_bounds(sortie_plan *plan, const sortie_mission *mission, double score_bound, double least);

/* Forgets what a plan and its routes have beyond that. They must be the solver's own. */
void plan_keep_detail(sortie_plan *plan, sortie_detail detail);

/* Whether `a` has a route, and is better than `b` by more than the precision of times. */
bool plan_beats(const sortie_plan *a, const sortie_plan *b, sortie_objective objective);

/* Whether a route, with its stops, neither moves nor stops. */
bool plan_stays(const sortie_plan *route);
