#include "solve/plans.h"

static const double EQUAL_TIMES = 5e-7; /* times that differ by a smaller share are equal */

sortie_plan plan_of_routes(mission_fleet team, sortie_plan *routes) {
    sortie_plan whole = NO_PLAN;
    int64_t total = 0;
    for (int vehicle = 0; vehicle < team.count; vehicle++) {
        sortie_plan *route = &routes[vehicle];
        int64_t value = vehicle ? 0 : mission_start(team.vehicles)->value;
        for (const sortie_stop *stop = route->stops; stop < route->stops + route->stop_count; stop++)
            if (stop->kind == SORTIE_PRIZE)
                value += mission_worth(&team.vehicles->points[SORTIE_PRIZE].at[stop->point]);
        route->status = SORTIE_FEASIBLE;
        route->score = route->score_bound = (double)value / VALUE_SCALE;
        route->time_bound = route->time;
        total += value;
        whole.time = fmax(whole.time, route->time);
        whole.bent |= route->bent;
    }
    if (!team.is_listed) return routes[0];
    whole.status = SORTIE_FEASIBLE;
    whole.score = (double)total / VALUE_SCALE;
    whole.routes = routes;
    whole.route_count = team.count;
    return whole;
}

void plan_set_bounds(sortie_plan *plan, sortie_objective objective, double score_bound, double time_bound) {
    plan->score_bound = fmax(score_bound, plan->score);
    plan->time_bound = time_bound >= plan->time * (1 - EQUAL_TIMES) ? plan->time : time_bound;
    bool is_proved =
        plan->score == plan->score_bound && (objective == SORTIE_SCORE_ONLY || plan->time_bound == plan->time);
    plan->status = is_proved ? SORTIE_OPTIMAL : SORTIE_FEASIBLE;
    for (int i = 0; i < plan->route_count; i++) ((sortie_plan *)plan->routes)[i].status = plan->status;
}

void plan_keep_detail(sortie_plan *plan, sortie_detail detail) {
    if (detail == SORTIE_DETAIL_PATH) return;
    plan->path = NULL;
    plan->path_length = 0;
    if (detail == SORTIE_DETAIL_TOTALS) plan->stop_count = plan->route_count = 0;
    for (int i = 0; i < plan->stop_count; i++) ((sortie_stop *)plan->stops)[i].step = -1;
    for (int i = 0; i < plan->route_count; i++) plan_keep_detail((sortie_plan *)&plan->routes[i], detail);
}

bool plan_beats(const sortie_plan *a, const sortie_plan *b) {
    if (!plan_has_route(a) || !plan_has_route(b)) return plan_has_route(a);
    return a->score > b->score || (a->score == b->score && a->time < b->time * (1 - EQUAL_TIMES));
}
