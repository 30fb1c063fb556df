/* Two walkers go on side by side, one that has charged and one that has not, until the second is seen to be no worse
 * off or breaks a rule. Taken from the start on, that leaves the fewest stops. */
#include "solve/charges.h"

#include "problem/walker.h"
#include "solve/compile.h"

static visit *next_kept(visit *at) {
    while (at->node == DROPPED) at++;
    return at;
}

static bool is_charging_stop(const tour_problem *problem, int node) {
    return tour_is_charger(problem, node) && !(problem->level && level_is_gate(problem->level, node));
}

/* Both are at one node, from which `next` leads on. */
static bool does_as_well(const tour_problem *problem, walker *without, walker *with, visit *next) {
    for (; without->node != tour_end(problem); next++) {
        if (rules_dominates(problem, &without->state, &with->state)) return true;
        next = next_kept(next);
        walker_visit(problem, with, *next);
        if (!walker_visit(problem, without, *next)) return false;
    }
    return without->state.time <= with->state.time + (tour_has(problem, TRAIT_CLOCK) ? ROUNDING_TICKS : 0);
}

/* Drops chargers in a row from `first` on, as few as it takes: on a table one may be needed only to reach the next. */
static bool try_dropping(const tour_problem *problem, const walker *before, visit *first, bool takes_shortcuts) {
    walker charged = *before;
    ticks by_them = 0;
    for (visit *last = first, *next; is_charging_stop(problem, last->node); last = next) {
        next = next_kept(last + 1);
        by_them += last->leg;
        ticks leg = takes_shortcuts ? walker_leg(problem, before, next->node) : NEVER;
        if (!tour_has(problem, TRAIT_SHORTCUTS)) leg = MIN(leg, by_them + next->leg);
        if (tour_has(problem, TRAIT_TRAVEL) && leg > by_them + next->leg) leg = NEVER;
        visit direct = *next;
        direct.leg = leg;
        walker_visit(problem, &charged, *last);
        walker without = *before, with = charged;
        walker_visit(problem, &with, *next);
        if (leg < NEVER && walker_visit(problem, &without, direct) &&
            does_as_well(problem, &without, &with, next + 1)) {
            for (next->leg = leg; first < next; first++) *first = (visit){DROPPED};
            return true;
        }
        if (!tour_has(problem, TRAIT_SHORTCUTS)) break;
    }
    return false;
}

static bool drop_in_one_pass(const route_draft *route, walker at, bool takes_shortcuts) {
    bool has_dropped = false;
    for (visit *next = route->memory->visits.at; at.node != tour_end(&route->problem); next++) {
        has_dropped |= next->node != DROPPED && try_dropping(&route->problem, &at, next, takes_shortcuts);
        if (next->node != DROPPED) walker_visit(&route->problem, &at, *next);
    }
    return has_dropped;
}

bool charges_drop_needless(const route_draft *route, bool takes_shortcuts) {
    const tour_problem *problem = &route->problem;
    walker start;
    walker_begin(problem, &start);
    walker full = start;
    full.state.drain = 0;
    bool charges_first = false;
    if (route->compiled->start_charger >= 0) {
        walker without = start, with = full;
        charges_first = !does_as_well(problem, &without, &with, route->memory->visits.at);
    }
    /* With a clock or short cuts, one that is dropped may leave an earlier one with no use. */
    while (drop_in_one_pass(route, charges_first ? full : start, takes_shortcuts)) continue;
    return charges_first;
}
