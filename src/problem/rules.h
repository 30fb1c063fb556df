/* The rules of a route. The labels and the annealer step through these, and the board replays every route by them. So
 * the quicker sums in `cells` and `anneal/timeline` can only propose a route, and never pass one.
 *
 * With a clock, how long to stay on a charger is left open for as long as can be (Desaulniers, Errico, Irnich and
 * Schneider, 2016). A state is the earliest that its route can be, and says how much later it could have left its last
 * charger. A wait, or a battery that would run out, draws on that. Whatever must be rounded is rounded in the route's
 * favour, so that an exact fit stays one. */
#pragma once

#include "problem/route.h"

#define UNSKILLED (NEVER >> 8) /* the fault of a visit that the vehicle lacks the skills for */

/* Leaving a node at `time`, with `drain` spent of a full battery. */
typedef struct {
    ticks time, drain;
    ticks room;    /* how much more it could have charged at the last charger */
    ticks slack;   /* how much longer it could have stayed there, for the windows since */
    int charger;   /* the kind of that one */
    bool has_left; /* with a clock: it has made a visit, or waited */
} route_state;

static inline route_state rules_begin(const tour_problem *problem) {
    return (route_state){problem->vehicle.ready, problem->vehicle.range - problem->vehicle.first_range};
}

/* Only while the state has room. */
static inline const tour_charger *rules_last_charger(const tour_problem *problem, const route_state *state) {
    return &problem->vehicle.chargers[state->charger];
}

/* How much longer it would have to stay on the last charger to gain so much. */
static inline ticks rules_charging_time(const tour_problem *problem, const route_state *state, ticks gain) {
    return gain ? charger_time(rules_last_charger(problem, state), state->room, gain) : 0;
}

/* What staying so much longer there would add to the battery. */
static inline ticks rules_gain(const tour_problem *problem, const route_state *state, ticks longer) {
    return state->room && longer ? charger_gain(rules_last_charger(problem, state), state->room, longer) : 0;
}

/* A wait is spent on the last charger as far as the windows allow, and else drains as standing does. */
static inline void rules_wait(const tour_problem *problem, route_state *state, ticks wait) {
    ticks docked = MIN(wait, state->slack), gain = rules_gain(problem, state, docked);
    state->time += wait;
    state->slack -= docked;
    state->room -= gain;
    state->drain += (ticks)((double)(wait - docked) * problem->idle_drain) - gain;
}

/* Stays longer on the last charger, until the drain is down to `most`. Returns what is still lacking. */
static inline ticks rules_top_up(const tour_problem *problem, route_state *state, ticks most) {
    ticks lack = state->drain - most;
    if (lack <= 0) return 0;
    ticks gain = MIN(lack, state->room), longer = rules_charging_time(problem, state, gain);
    if (longer > state->slack) gain = rules_gain(problem, state, longer = state->slack);
    gain = MIN(gain, lack);
    state->time += longer;
    state->drain = most;
    state->room -= gain;
    state->slack -= longer;
    return lack - gain;
}

/* The first of a prize's windows that it can meet by this leg, with the charging that takes; else the last. */
static inline int rules_first_window(const tour_problem *problem, const route_state *state, int prize, ticks leg) {
    ticks lack = state->drain + leg + problem->drain[prize] - problem->vehicle.range;
    ticks arrives = state->time + leg + rules_charging_time(problem, state, CLAMP(lack, 0, state->room));
    int index = problem->first_window[prize];
    while (index + 1 < problem->first_window[prize + 1] && problem->windows[index].close < arrives) index++;
    return index;
}

/* When the next visit may begin. For a prize that is its service; a charger must also be left by the close. */
static inline tour_window rules_window(const tour_problem *problem, const route_state *state, const visit *next) {
    if (next->is_booked) return next->booking;
    return tour_has(problem, TRAIT_REOPENS)
               ? problem->windows[rules_first_window(problem, state, next->node, next->leg)]
               : problem->window[next->node];
}

/* One past the last window that is worth trying. A later one than it must is of use only to stay longer on the last
 * charger, which fills the battery or spares it a wait. */
static inline int rules_windows_end(const tour_problem *problem, const route_state *state, int prize, int first) {
    return state->slack && (state->room || problem->idle_drain > 0) ? problem->first_window[prize + 1] : first + 1;
}

/* Puts the clock back to `close` if it is past, and returns by how much. */
static inline ticks rules_keep_to(route_state *state, ticks close) {
    ticks late = MAX(state->time - close, 0);
    state->time -= late;
    state->slack = MIN(state->slack, close - state->time);
    return late;
}

static inline bool rules_is_on_the_spot(const tour_problem *problem, const visit *next) {
    return !next->leg && problem->places[next->node] == problem->places[tour_start(problem)];
}

/* A route that starts below its reserve may charge on the spot, and queue for that if it drains no more. */
static inline ticks rules_queue(const tour_problem *problem, route_state *state, const visit *next) {
    ticks wait = next->is_booked ? MAX(next->booking.open - state->time, 0) : 0;
    bool drains = wait > state->slack && problem->idle_drain > 0;
    if (wait) rules_wait(problem, state, wait), state->has_left = true;
    if (!next->brings && !drains && rules_is_on_the_spot(problem, next)) return 0;
    return rules_top_up(problem, state, problem->vehicle.range - next->brings);
}

/* The part of a step that ends its trip: it arrives, and queues for a charger or serves a prize. */
ALWAYS_INLINE ticks rules_arrive(const tour_problem *problem, route_state *state, const visit *next) {
    int node = next->node;
    tour_window window = rules_window(problem, state, next);
    ticks fault = tour_has_skills_for(problem, node) ? 0 : UNSKILLED;
    state->time += next->leg;
    state->drain += next->leg;
    if (tour_is_charger(problem, node)) return fault + rules_queue(problem, state, next);
    bool ends = node == tour_end(problem);
    if (ends && !state->has_left && problem->vehicle.is_spare) return 0;
    if (ends && !state->has_left && problem->vehicle.may_stay) state->time = 0;
    if (state->time < window.open) rules_wait(problem, state, window.open - state->time);
    state->drain = tour_has(problem, TRAIT_BATTERY) ? state->drain + problem->drain[node] : 0;
    fault += rules_top_up(problem, state, problem->vehicle.range - (ends ? problem->vehicle.end_spare : 0));
    fault += rules_keep_to(state, window.close);
    state->time += problem->service[node];
    state->has_left = true;
    return fault;
}

static inline ticks rules_dock_time(const tour_problem *problem, const route_state *state, const visit *next) {
    bool is_docked = problem->vehicle.is_docked && !state->has_left && rules_is_on_the_spot(problem, next);
    return is_docked ? 0 : tour_charger_at(problem, next->node)->dock_time;
}

/* The part of a step that begins the next trip. */
ALWAYS_INLINE ticks rules_dock(const tour_problem *problem, route_state *state, const visit *next) {
    const tour_charger *charger = tour_charger_at(problem, next->node);
    state->time += rules_dock_time(problem, state, next);
    state->has_left = true;
    if (!next->only_passes) {
        state->room = charger_room(charger, state->drain);
        state->drain = MIN(state->drain, charger->ceiling + state->room);
        state->slack = NEVER;
        state->charger = tour_charger_kind(problem, next->node);
    }
    return next->is_booked ? rules_keep_to(state, next->booking.close) : 0;
}

/* Goes along a leg, and serves a prize or charges. Returns by how much that overdraws the battery or misses a window.
 * The state goes on as if it had just not, so that a search can put a price on the fault. */
ALWAYS_INLINE ticks rules_visit(const tour_problem *problem, route_state *state, const visit *next) {
    int node = next->node;
    if (tour_has(problem, TRAIT_CLOCK)) {
        ticks fault = rules_arrive(problem, state, next);
        return tour_is_charger(problem, node) ? fault + rules_dock(problem, state, next) : fault;
    }
    ticks spent = next->leg + problem->service[node];
    state->time += spent;
    if (!tour_has(problem, TRAIT_BATTERY)) return 0;
    ticks overdrawn = MAX(state->drain + spent - problem->vehicle.range, 0);
    state->drain = tour_is_charger(problem, node) ? 0 : state->drain + spent - overdrawn;
    return overdrawn;
}

/* The same for a visit that leaves all to the rules. */
ALWAYS_INLINE ticks rules_step(const tour_problem *problem, route_state *state, int node, ticks leg) {
    return rules_visit(problem, state, &(visit){node, leg});
}

static inline bool rules_in_time(const tour_problem *problem, ticks time) {
    return time <= problem->vehicle.budget && time < NEVER;
}

/* Whether `a` can be as full as `b` when both leave `later` than b's earliest. If b is past the last opening, so is all
 * need to wait: then `a` may leave at that opening, or as soon after as it must leave its charger. */
static inline bool rules_keeps_up(const tour_problem *problem, route_state a, route_state b, ticks later) {
    ticks wait = b.time + later - a.time;
    if (b.time >= problem->last_opening) wait = MIN(wait, MAX(problem->last_opening - a.time, a.slack));
    rules_wait(problem, &a, wait);
    rules_wait(problem, &b, later);
    return a.drain <= b.drain;
}

/* The same wherever b's curve bends before `until`. */
static inline bool rules_keeps_up_with_curve(const tour_problem *problem, const route_state *a, const route_state *b,
                                             ticks until) {
    for (const curve_piece *piece = rules_last_charger(problem, b)->piece; piece->room; piece++) {
        ticks bend = rules_charging_time(problem, b, MAX(b->room - piece->room, 0));
        if (bend && bend < until && !rules_keeps_up(problem, *a, *b, bend)) return false;
    }
    return true;
}

/* Whether `a` can do all that `b` can, from the same node. With stairs it may have to wait 1 for the other's parity.
 * With a clock the drain is convex in the time of leaving, so it is enough to compare where b's bends: on its curve,
 * when it is full, and when it can stay no longer or no window is left to wait for. */
ALWAYS_INLINE bool rules_dominates(const tour_problem *problem, const route_state *a, const route_state *b) {
    if (a->time > b->time || !tour_has(problem, TRAIT_BATTERY)) return a->time <= b->time;
    if (!tour_has(problem, TRAIT_CLOCK)) return a->drain + (problem->late ? (b->time - a->time) & 1 : 0) <= b->drain;
    if (a->drain - a->room > b->drain) return false;
    if (a->time >= problem->last_opening && a->drain <= b->drain && !b->room) return true;
    ticks full = MIN(rules_charging_time(problem, b, b->room), b->slack),
          idle = MIN(problem->last_opening - b->time, b->slack);
    return rules_keeps_up(problem, *a, *b, 0) &&
           (!full || (rules_keeps_up(problem, *a, *b, full) && rules_keeps_up_with_curve(problem, a, b, full))) &&
           (idle <= full || rules_keeps_up(problem, *a, *b, idle));
}

/* The earliest that a route can end which has `busy` travel and service ahead, of which `spared` does not drain. */
static inline ticks rules_least_end(const tour_problem *problem, const route_state *state, ticks busy, ticks spared) {
    const tour_vehicle *vehicle = &problem->vehicle;
    if (!tour_has(problem, TRAIT_CLOCK) || !tour_has(problem, TRAIT_BATTERY) || busy >= NEVER)
        return state->time + busy;
    ticks rounding = 64 + 8 * (ticks)problem->prizes; /* that the steps may save */
    ticks lack = state->drain + busy - spared + vehicle->end_spare - vehicle->range - rounding;
    if (lack <= 0) return state->time + busy;
    ticks stops = lack > state->room
                      ? 1 + (lack - state->room - 1) / MAX(vehicle->range, vehicle->range - vehicle->first_range)
                      : 0;
    if (stops && vehicle->is_docked && !state->has_left) stops--;
    double charging = (double)lack * vehicle->rate + (double)stops * (double)vehicle->dock_time - (double)rounding;
    return state->time + busy + (ticks)CLAMP(charging, 0, (double)NEVER);
}

/* The same for a whole route, whichever prizes it takes. */
static inline ticks rules_least_time(const tour_problem *problem, ticks busy) {
    route_state first = rules_begin(problem);
    return !busy && problem->vehicle.may_stay ? 0 : rules_least_end(problem, &first, busy, problem->spared);
}

/* The most travel and service that a route of this time can have. */
static inline ticks rules_most_busy(const tour_problem *problem, ticks time) {
    if (!tour_has(problem, TRAIT_CLOCK) || time >= NEVER || time < 0) return time;
    ticks fits = 0;
    for (ticks too_long = time + 1; too_long - fits > 1;) {
        ticks middle = fits + (too_long - fits) / 2;
        if (rules_least_time(problem, middle) <= time) fits = middle;
        else too_long = middle;
    }
    return fits;
}
