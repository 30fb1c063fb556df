#include "method/build/roster.h"

#include "problem/order.h"

#include <assert.h>

enum { STEP_WORK = 15 };

static const tour_problem *problem_of(const roster *all, int vehicle) {
    return &all->job->problem->alone[vehicle];
}

/* Steps from one node to the next, and returns the leg; NEVER if that breaks a rule. */
static ticks legal_step(const tour_problem *alone, route_state *state, int from, int to) {
    ticks leg = tour_leg(alone, from, to, state->time);
    return leg < NEVER && !rules_step(alone, state, to, leg) && rules_in_time(alone, state->time) ? leg : NEVER;
}

/* Adds a stop, if that is legal. */
static bool extend(roster *all, int vehicle, stop_list *draft, int node) {
    const tour_problem *alone = problem_of(all, vehicle);
    stop next = {node, .state = VEC_LAST(*draft).state};
    all->account->work += STEP_WORK + leg_work(alone);
    if (node >= tour_nodes(alone)) return false; /* a charger, for a vehicle without a battery */
    next.leg = legal_step(alone, &next.state, VEC_LAST(*draft).node, node);
    return next.leg < NEVER && (VEC_PUSH(*draft, next) || meter_out_of_memory(all->account));
}

/* Drafts a splice whose stops from `end` on are those of `tail`. */
static bool draft_route(roster *all, const splice *change, const stop_list *tail, stop_list *draft) {
    int vehicle = change->vehicle;
    if (!VEC_RESIZE(*draft, change->first)) return meter_out_of_memory(all->account);
    memcpy(draft->at, all->routes[vehicle].at, change->first * sizeof(stop));
    for (int i = 0; i < change->count; i++)
        if (!extend(all, vehicle, draft, change->nodes[i])) return false;
    for (int i = change->end; i < tail->count - 1; i++)
        if (!extend(all, vehicle, draft, tail->at[i].node)) return false;
    return extend(all, vehicle, draft, tour_end(problem_of(all, vehicle))) &&
           order_is_kept(all->job->problem, &draft->at->node, draft->count, sizeof(stop));
}

/* Brings `latest` and `vehicle_of` up to date. */
static void index_route(roster *all, int vehicle) {
    const tour_problem *alone = problem_of(all, vehicle);
    const stop_list *route = &all->routes[vehicle];
    ticks latest = alone->vehicle.budget;
    for (stop *at = &VEC_LAST(*route); at > route->at; at--) {
        at->latest = MIN(latest - alone->service[at->node], tour_window_at(all->job->problem, at->node).close);
        latest = at->latest - tour_least_leg(alone, at[-1].node, at->node);
        all->vehicle_of[at->node] = vehicle;
    }
    all->account->work += (4 + leg_work(alone)) * route->count;
}

static void adopt_draft(roster *all, int vehicle, stop_list *draft) {
    SWAP(stop_list, all->routes[vehicle], *draft);
    index_route(all, vehicle);
}

/* Follows the rules only until the route is no worse off than before. Returns the travel added, or NEVER. */
static ticks try_splice(roster *all, const splice *change, ticks most) {
    const tour_problem *alone = problem_of(all, change->vehicle);
    const stop_list *route = &all->routes[change->vehicle];
    route_state state = route->at[change->first - 1].state;
    int at = route->at[change->first - 1].node;
    ticks added = 0;
    for (int i = change->first; i <= change->end; i++) added -= route->at[i].leg;
    for (int i = 0; i < change->count; at = change->nodes[i++]) {
        ticks leg = legal_step(alone, &state, at, change->nodes[i]);
        all->account->work += STEP_WORK + leg_work(alone);
        if (leg == NEVER) return NEVER;
        added += leg;
    }
    const stop *next = &route->at[change->end];
    ticks onward = tour_least_leg(alone, at, next->node);
    if (added + onward >= most || state.time + onward > next->latest) return NEVER;
    for (; next < route->at + route->count; at = next++->node) {
        all->account->work += STEP_WORK + leg_work(alone);
        if (legal_step(alone, &state, at, next->node) == NEVER) return NEVER;
        if (rules_dominates(alone, &state, &next->state)) break;
    }
    return added + onward;
}

bool roster_fit(roster *all, splice *change, int prize, ticks most) {
    int charger = problem_of(all, change->vehicle)->chargers ? all->charger_of[prize] : -1;
    for (int way = 0; way < (charger < 0 ? 1 : 4); way++) {
        change->count = 0;
        if (way & 1) change->nodes[change->count++] = charger;
        change->nodes[change->count++] = prize;
        if (way & 2) change->nodes[change->count++] = charger;
        if ((change->added = try_splice(all, change, most)) < NEVER) return true;
    }
    return false;
}

static bool apply(roster *all, const splice *change) {
    const stop_list *route = &all->routes[change->vehicle];
    if (!draft_route(all, change, route, all->drafts)) return false;
    for (int i = change->first; i < change->end; i++) all->vehicle_of[route->at[i].node] = UNSERVED;
    adopt_draft(all, change->vehicle, all->drafts);
    return true;
}

/* Tries to do without the first charger that lies this way from a place. */
static void drop_charger(roster *all, int vehicle, int place, int way) {
    const stop_list *route = &all->routes[vehicle];
    for (; place > 0 && place < route->count; place += way) {
        if (!tour_is_charger(all->job->problem, route->at[place].node)) continue;
        splice without = {vehicle, place, place + 1};
        if (try_splice(all, &without, 1) < NEVER) apply(all, &without);
        return;
    }
}

bool roster_splice(roster *all, const splice *change) {
    if (!apply(all, change)) return false;
    if (!problem_of(all, change->vehicle)->chargers) return true;
    drop_charger(all, change->vehicle, change->first + change->count, 1);
    drop_charger(all, change->vehicle, change->first - 1, -1);
    return true;
}

bool roster_swap_tails(roster *all, int vehicle, int place, int partner, int partner_place) {
    assert(vehicle != partner);
    if (!draft_route(all, &(splice){vehicle, place, partner_place}, &all->routes[partner], &all->drafts[0]) ||
        !draft_route(all, &(splice){partner, partner_place, place}, &all->routes[vehicle], &all->drafts[1]))
        return false;
    adopt_draft(all, vehicle, &all->drafts[0]);
    adopt_draft(all, partner, &all->drafts[1]);
    return true;
}

bool roster_open(roster *all, const tour_job *job, const tour_route *route, meter *account) {
    const tour_problem *problem = job->problem;
    *all = (roster){job, TAKE_ZEROS(job->scratch, stop_list, problem->vehicles), .account = account};
    all->vehicle_of = TAKE(job->scratch, int, tour_nodes(problem));
    all->charger_of = TAKE(job->scratch, int, problem->prizes);
    if (job->scratch->failed) return meter_out_of_memory(account);
    for (int prize = 0; prize < problem->prizes; prize++) {
        all->vehicle_of[prize] = UNSERVED;
        all->charger_of[prize] = meter_spend(account, 0) ? nearest_charger(problem, &job->reach, prize, account) : -1;
    }
    const visit *next = route->visits.at;
    for (int v = 0; v < problem->vehicles; v++) {
        const tour_problem *alone = &problem->alone[v];
        stop start = {tour_start(alone), .state = rules_begin(alone)};
        if (!VEC_PUSH(all->routes[v], start)) return meter_out_of_memory(account);
        while (VEC_LAST(all->routes[v]).node != tour_end(alone))
            if (!extend(all, v, &all->routes[v], next++->node)) return false;
        index_route(all, v);
    }
    return true;
}

void roster_close(roster *all) {
    for (int v = 0; all->routes && v < all->job->problem->vehicles; v++) VEC_FREE(all->routes[v]);
    for (int i = 0; i < COUNT_OF(all->drafts); i++) VEC_FREE(all->drafts[i]);
}

void roster_offer(const roster *all, tour_board *board) {
    const tour_problem *problem = all->job->problem;
    tour_route *draft = board_draft(board);
    tour_begin_joining(draft);
    for (const stop_list *route = all->routes; route < all->routes + problem->vehicles; route++) {
        ticks travel = 0;
        for (const stop *at = route->at + 1; at < route->at + route->count; at++) {
            if (!VEC_PUSH(draft->visits, (visit){at->node, at->leg})) draft->found = meter_out_of_memory(all->account);
            draft->score += problem->value[at->node];
            travel += at->leg;
        }
        tour_add_times(problem_of(all, (int)(route - all->routes)), draft, VEC_LAST(*route).state.time, travel);
    }
    board_offer(board, draft, all->account);
}
