/* A fallback is the plan of a changed mission, in which a required prize is an optional one that is worth more than all
 * the others together. The vehicles that can keep their reserve are planned together, each with the time that it needs
 * to reach its goal. The others are planned one by one, on the prizes that are left, and queue if they must. */
#include "solve/fallback.h"

#include "solve/bend.h"
#include <string.h>

static const int64_t MOST_SCORE = (int64_t)1 << 61;
static const double HANDOVER = 5e-7; /* stays that overlap by a smaller share of the time so far follow each other */

enum { MOST_QUEUE_TRIES = 4 }; /* a wait drains, so the stays grow and may clash anew */
enum { MOST_ORDERS = 6 };      /* of the queue that are tried; each costs a whole fallback */

typedef struct {
    bender work;
    sortie_mission left; /* with prizes and vehicles of its own. A prize is done once a route has it */
    sortie_plan *routes; /* by vehicle */
    bool is_stranded[SORTIE_MAX_VEHICLES]; /* it cannot finish with its reserve */
    int stranded;
    bool others_yield; /* so only the stays of stranded ones hold slots */
    const int *turns;  /* the vehicles, in the order in which they queue */
    int failed_turn;   /* the last of one that could not last its queue, or 0 */
} rescue;

/* False if scores are too small to let a required prize outweigh all the others. */
static bool soften_requirements(sortie_mission *mission) {
    mission_point *prizes = mission->points[SORTIE_PRIZE].at;
    int count = mission->points[SORTIE_PRIZE].count, required = 0;
    int64_t total = 0, granule = 0;
    for (int i = 0; i < count; i++) {
        total += prizes[i].value;
        granule = common_divisor(prizes[i].value, granule);
        required += prizes[i].required;
    }
    int64_t bonus = MIN(total + MAX(granule, 1), MOST_SCORE / MAX(required, 1));
    for (int i = 0; i < count; i++) {
        prizes[i].value += prizes[i].required ? bonus : 0;
        prizes[i].required = false;
    }
    if (mission->rules.objective == SORTIE_SCORE_ONLY) mission->rules.objective = SORTIE_SCORE_THEN_TIME;
    return bonus > total;
}

static void mark_prizes(rescue *all, const sortie_plan *route, bool is_done) {
    for (int i = 0; i < route->stop_count; i++)
        if (route->stops[i].kind == SORTIE_PRIZE) {
            mission_point *prize = &all->left.points[SORTIE_PRIZE].at[route->stops[i].point];
            prize->is_done = prize->is_out_of_hand = is_done; /* no other vehicle can come after it */
        }
}

static const mission_point *charger_of(const rescue *all, const sortie_stop *stop) {
    return stop->kind == SORTIE_CHARGER ? &all->left.points[SORTIE_CHARGER].at[stop->point] : NULL;
}

/* When a slot comes free for a vehicle that wants one just after `since`; that itself, if one is. */
static double slot_free_at(const rescue *all, int vehicle, const mission_point *charger, double since) {
    double moment = since + HANDOVER * (1 + since - mission_now(&all->left)), first_gone = INFINITY;
    int present = 0;
    for (int other = 0; other < mission_vehicles(&all->left); other++) {
        const sortie_plan *route = &all->routes[other];
        if (other == vehicle || (all->others_yield && !all->is_stranded[other])) continue;
        for (const sortie_stop *stop = route->stops; stop && stop < route->stops + route->stop_count; stop++)
            if (stop->arrive <= moment && moment < stop->depart && charger_of(all, stop) &&
                charger_of(all, stop)->cell == charger->cell)
                present++, first_gone = fmin(first_gone, stop->depart);
    }
    return present < mission_charging(&all->left, charger->terms).slots ? since : first_gone;
}

/* How much later than by `delay` a stay must begin at the least. A charger fills only as somebody arrives. */
static double delay_of_stay(const rescue *all, int vehicle, const sortie_stop *stay, double delay) {
    double since = stay->arrive + delay, until = stay->depart + delay;
    until -= HANDOVER * (1 + until - mission_now(&all->left));
    if (until <= since) return 0;
    double clear = slot_free_at(all, vehicle, charger_of(all, stay), since);
    for (const sortie_plan *route = all->routes; route < all->routes + mission_vehicles(&all->left); route++)
        for (const sortie_stop *stop = route->stops; stop && stop < route->stops + route->stop_count; stop++) {
            if (!charger_of(all, stop) || stop->arrive <= since || stop->arrive >= until) continue;
            double free_at = slot_free_at(all, vehicle, charger_of(all, stay), stop->arrive);
            if (free_at > stop->arrive) clear = fmax(clear, free_at);
        }
    return clear - since;
}

/* Routes that were planned apart may want one slot at once. This is the least by which to put off all of a route's
 * stays, so that each finds a slot beside those of the other vehicles. */
static double delay_for_slots(const rescue *all, int vehicle, const sortie_plan *route) {
    double delay = 0;
    for (int i = 0; i < route->stop_count; i++) {
        double more = charger_of(all, &route->stops[i]) ? delay_of_stay(all, vehicle, &route->stops[i], delay) : 0;
        if (more > 0) delay += more, i = -1;
    }
    return delay;
}

static bool keeps_slots(const rescue *all) {
    for (int i = 0; i < mission_vehicles(&all->left); i++)
        if (delay_for_slots(all, i, &all->routes[i]) > 0) return false;
    return true;
}

/* Plans a route that clashes once more, with a wait for its first charger. No route if that does not help. */
static sortie_plan queue_up(rescue *all, int vehicle, sortie_plan route, question_aim aim, meter *account) {
    bend_wish wish = {aim};
    for (int tries = 0; plan_has_route(&route); tries++) {
        double delay = delay_for_slots(all, vehicle, &route);
        if (delay == 0) return route;
        if (tries == MOST_QUEUE_TRIES) break;
        wish.wait += delay;
        route = bend_reserve(&all->work, mission_of_vehicle(&all->left, vehicle), wish, account);
    }
    return NO_PLAN;
}

static bool is_worth_a_wait(const rescue *all, int vehicle, const sortie_plan *route) {
    const sortie_plan *before = &all->routes[vehicle];
    if (!plan_has_route(before) || delay_for_slots(all, vehicle, before) > 0) return true;
    return plan_beats(route, before, all->left.rules.objective) &&
           !bend_is_late(&all->left, vehicle, route, route->time);
}

/* Plans one stranded vehicle afresh. It keeps any route that it has if there is no time to find another, or no slot for
 * it. */
static bool plan_stranded(rescue *all, int vehicle, question_aim aim, meter *account, double share) {
    meter own = meter_share(account, share);
    sortie_plan *kept = &all->routes[vehicle];
    mark_prizes(all, kept, false);
    sortie_plan route = bend_reserve(&all->work, mission_of_vehicle(&all->left, vehicle), (bend_wish){aim}, &own);
    if (delay_for_slots(all, vehicle, &route) > 0) {
        sortie_plan later = queue_up(all, vehicle, route, aim, &own);
        if (plan_has_route(&later) && is_worth_a_wait(all, vehicle, &later)) route = later;
        else if (plan_has_route(kept)) route = *kept;
    }
    meter_merge(account, &own);
    if (plan_has_route(&route)) *kept = route;
    mark_prizes(all, kept, true);
    return plan_has_route(kept);
}

/* Finds which are stranded, and gives the others their straight routes, and the time that they are proved to need. In a
 * fleet, a stranded one gets its barest route at once, which keeps for it the prizes that it needs as short cuts. False
 * if one has no route. */
static bool sort_vehicles(rescue *all, meter *account) {
    int vehicles = mission_vehicles(&all->left);
    sortie_plan straight = NO_PLAN;
    all->others_yield = true;
    for (int turn = 0; turn < vehicles; turn++) {
        int i = all->turns[turn], before = turn ? all->turns[turn - 1] : -1;
        if (before < 0 || all->is_stranded[before] || !mission_vehicles_are_alike(&all->left, before, i)) {
            meter own = meter_share(account, 1.0 / (vehicles - turn));
            straight = bend_go_straight(&all->work, mission_of_vehicle(&all->left, i), all->work.detail, &own);
            meter_merge(account, &own);
        }
        if (straight.status == SORTIE_UNKNOWN) return false;
        all->routes[i] = straight;
        all->stranded += all->is_stranded[i] = straight.status == SORTIE_INFEASIBLE;
        if (all->is_stranded[i] && vehicles > 1 && !plan_stranded(all, i, SEEK_QUICKEST, account, 1.0 / vehicles))
            return false;
        if (all->is_stranded[i] && delay_for_slots(all, i, &all->routes[i]) > 0) all->failed_turn = turn;
        if (!all->is_stranded[i] && bend_is_late(&all->left, i, &straight, straight.time_bound))
            bend_deadline(&all->left, i, &straight);
    }
    all->others_yield = false;
    all->work.is_proved &= !all->stranded || vehicles == 1;
    return true;
}

static void share_out(rescue *all, const sortie_plan *joint) {
    for (int i = 0, member = 0; plan_has_route(joint) && i < mission_vehicles(&all->left); i++)
        if (!all->is_stranded[i]) all->routes[i] = *plan_of_vehicle(joint, member++);
}

/* Where their plan would take a slot that a stranded one needs, they do without chargers, or else go straight. */
static void yield_slots(rescue *all, sortie_mission team, meter *account) {
    sortie_mission uncharged = team;
    uncharged.points[SORTIE_CHARGER].count = 0;
    sortie_plan joint = bend_nothing(&all->work, &uncharged, account);
    if (!plan_has_route(&joint)) joint = bend_go_straight(&all->work, team, all->work.detail, account);
    share_out(all, &joint);
}

static bool plan_the_others(rescue *all, meter *account) {
    int vehicles = mission_vehicles(&all->left);
    sortie_mission team = all->left;
    if (all->stranded == vehicles) return true;
    if (!OWN_ITEMS(&all->work.solver->answers, team.fleet)) return false;
    team.fleet.count = 0;
    for (int i = 0; i < all->left.fleet.count; i++)
        if (!all->is_stranded[i]) team.fleet.at[team.fleet.count++] = all->left.fleet.at[i];
    meter own = meter_share(account, 1.0 / (1 + all->stranded));
    /* Their straight routes may share a prize, or a slot. */
    bool may_compete = all->work.solver->ways.nature.has_shortcuts || !keeps_slots(all);
    sortie_plan joint = may_compete ? bend_plan(&all->work, &team, &own) : bend_nothing(&all->work, &team, &own);
    meter_merge(account, &own);
    share_out(all, &joint);
    if (all->stranded && !keeps_slots(all)) {
        own = meter_share(account, 1.0 / (1 + all->stranded));
        yield_slots(all, team, &own);
        meter_merge(account, &own);
    }
    for (int i = 0; i < vehicles; i++)
        if (!all->is_stranded[i]) mark_prizes(all, &all->routes[i], true);
    return plan_has_route(&joint) || !may_compete;
}

/* Tells the routes in the mission's own values, with what they drop and bend. */
static const sortie_plan *sum_up(const rescue *all, const sortie_mission *mission, arena *pool) {
    const point_list *prizes = &mission->points[SORTIE_PRIZE];
    mission_fleet team;
    fleet_of(mission, &team, pool);
    sortie_plan *plan = TAKE(pool, sortie_plan, 1);
    const char **dropped = TAKE(pool, const char *, prizes->count + mission->misplaced.count);
    if (pool->failed) return NULL;
    for (int i = 0; i < team.count; i++) {
        sortie_plan *route = &all->routes[i];
        if (bend_is_late(mission, i, route, route->time * (1 - 1e-7))) route->bent |= SORTIE_BENT_DEADLINE;
    }
    *plan = plan_of_routes(team, all->routes);
    plan_set_bounds(plan, &all->left, all->work.is_proved ? plan->score : mission_most_score(mission),
                    all->work.is_proved ? plan_counted_time(plan, all->left.rules.objective) : 0);
    plan->dropped = dropped;
    for (int i = 0; i < prizes->count; i++)
        if (prizes->at[i].required && !all->left.points[SORTIE_PRIZE].at[i].is_done)
            dropped[plan->dropped_count++] = mission_name(mission, &prizes->at[i]);
    for (int i = 0; i < mission->misplaced.count; i++)
        dropped[plan->dropped_count++] = mission->names.at + mission->misplaced.at[i];
    if (!all->work.is_proved) plan->status = SORTIE_FEASIBLE;
    return plan;
}

static const sortie_plan *plan_all(rescue *all, const sortie_mission *mission, meter *account) {
    arena *pool = &all->work.solver->answers;
    int vehicles = mission_vehicles(mission);
    all->routes = TAKE_ZEROS(pool, sortie_plan, vehicles);
    if (!OWN_ITEMS(pool, all->left.points[SORTIE_PRIZE]) || !OWN_ITEMS(pool, all->left.fleet)) return NULL;
    all->work.is_proved = soften_requirements(&all->left);
    if (!sort_vehicles(all, account) || !plan_the_others(all, account)) return NULL;
    for (int i = 0; i < vehicles; i++)
        if (all->is_stranded[i] && !plan_stranded(all, i, SEEK_BEST, account, 1.0 / all->stranded--)) return NULL;
    return keeps_slots(all) ? sum_up(all, mission, pool) : NULL;
}

/* Vehicles queue in the order of the list. If one cannot last until its turn, all is planned again with it in front. */
const sortie_plan *fallback_find(sortie_solver *solver, const sortie_mission *mission, sortie_detail detail,
                                 meter *account) {
    int vehicles = mission_vehicles(mission), turns[SORTIE_MAX_VEHICLES];
    for (int i = 0; i < vehicles; i++) turns[i] = i;
    for (int tries = 1;; tries++) {
        rescue all = {{solver, MIN(detail, SORTIE_DETAIL_STOPS)}, *mission, .turns = turns};
        const sortie_plan *plan = plan_all(&all, mission, account);
        if (plan || !all.failed_turn || tries == MIN(vehicles, MOST_ORDERS) || account->stopped) return plan;
        for (int turn = all.failed_turn; turn > 0; turn--) SWAP(int, turns[turn], turns[turn - 1]);
    }
}
