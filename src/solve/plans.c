#include "solve/plans.h"

const sortie_plan NO_PLAN = {SORTIE_UNKNOWN, .reason = {.needs = NAN, .message = ""}};

static const double EQUAL_TIMES = 5e-7; /* times that differ by a smaller share are equal */

static bool takes_a_prize(const sortie_plan *route) {
    for (int i = 0; i < route->stop_count; i++)
        if (route->stops[i].kind == SORTIE_PRIZE) return true;
    return false;
}

/* Returns how many are kept. The first vehicle is no spare, so its route stands if there is no other. */
static int drop_spare_routes(sortie_plan *routes, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (takes_a_prize(&routes[i])) routes[kept++] = routes[i];
    return MAX(kept, 1);
}

bool plan_stays(const sortie_plan *route) {
    const sortie_stop *stops = route->stops;
    return route->stop_count == 2 && stops[0].at.x == stops[1].at.x && stops[0].at.y == stops[1].at.y &&
           stops[0].at.floor == stops[1].at.floor;
}

sortie_plan plan_of_routes(mission_fleet team, sortie_plan *routes) {
    sortie_plan whole = NO_PLAN;
    int count = team.has_spares ? drop_spare_routes(routes, team.count) : team.count;
    int64_t score = 0;
    for (int vehicle = 0; vehicle < count; vehicle++) {
        sortie_plan *route = &routes[vehicle];
        int64_t value = vehicle ? 0 : mission_start(team.vehicles)->value;
        for (const sortie_stop *stop = route->stops; stop < route->stops + route->stop_count; stop++)
            if (stop->kind == SORTIE_PRIZE)
                value += mission_worth(&team.vehicles->points[SORTIE_PRIZE].at[stop->point]);
        route->status = SORTIE_FEASIBLE;
        route->score = route->score_bound = (double)value / VALUE_SCALE;
        route->total = route->total_bound = route->time_bound = route->time;
        route->travel_bound = route->travel;
        score += value;
        if (!plan_stays(route))
            whole.time = fmax(whole.time, mission_now(&team.vehicles[vehicle]) - team.now + route->time);
        whole.total += route->time;
        whole.travel += route->travel;
        whole.bent |= route->bent;
    }
    if (!team.is_listed) return routes[0];
    whole.status = SORTIE_FEASIBLE;
    whole.score = (double)score / VALUE_SCALE;
    whole.routes = routes;
    whole.route_count = count;
    return whole;
}

double plan_counted_time(const sortie_plan *plan, sortie_objective objective) {
    return objective == SORTIE_SCORE_THEN_TOTAL    ? plan->total
           : objective == SORTIE_SCORE_THEN_TRAVEL ? plan->travel
                                                   : plan->time;
}

double plan_counted_bound(const sortie_plan *plan, sortie_objective objective) {
    return objective == SORTIE_SCORE_THEN_TOTAL    ? plan->total_bound
           : objective == SORTIE_SCORE_THEN_TRAVEL ? plan->travel_bound
                                                   : plan->time_bound;
}

void plan_set_bounds(sortie_plan *plan, const sortie_mission *mission, double score_bound, double least) {
    sortie_objective objective = mission->rules.objective;
    double time = plan_counted_time(plan, objective);
    if (least >= time * (1 - EQUAL_TIMES)) least = time;
    plan->score_bound = fmax(score_bound, plan->score);
    plan->total_bound = objective == SORTIE_SCORE_THEN_TOTAL ? least : 0;
    plan->travel_bound = objective == SORTIE_SCORE_THEN_TRAVEL ? least : 0;
    plan->time_bound = mission_sums_times(mission) ? least / mission_vehicles(mission) : least;
    bool is_proved = plan->score == plan->score_bound && (objective == SORTIE_SCORE_ONLY || least == time);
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

bool plan_beats(const sortie_plan *a, const sortie_plan *b, sortie_objective objective) {
    if (!plan_has_route(a) || !plan_has_route(b)) return plan_has_route(a);
    return a->score > b->score || (a->score == b->score && plan_counted_time(a, objective) <
                                                               plan_counted_time(b, objective) * (1 - EQUAL_TIMES));
}
