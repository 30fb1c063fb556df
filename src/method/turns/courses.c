#include "method/turns/courses.h"

#include "problem/surplus.h"

#include <stdlib.h>

enum { MOST_STATES = 24, MOST_COURSES = 1 << 18, STEP_WORK = 40 };

/* The undominated ways to have charged along a course. */
typedef struct {
    route_state at[MOST_STATES];
    int count;
} state_set;

typedef struct {
    const tour_job *job;
    const tour_problem *alone;
    const tour_reach *reach;
    ticks most_time, most_travel;
    int most_hops;
    course_list *list;
    meter *account;
    prize_sets sets;
} lister;

static void try_visit(lister *self, route_state state, const visit *next, state_set *kept) {
    const tour_problem *alone = self->alone;
    self->account->work += STEP_WORK;
    if (rules_visit(alone, &state, next)) return;
    ticks left = next->node == tour_end(alone) ? 0 : self->reach->to_end[next->node];
    if (state.time + left > self->most_time) return;
    for (int i = 0; i < kept->count; i++)
        if (rules_dominates(alone, &kept->at[i], &state)) return;
    for (int i = kept->count; i-- > 0;)
        if (rules_dominates(alone, &state, &kept->at[i])) kept->at[i] = kept->at[--kept->count];
    if (kept->count < MOST_STATES) kept->at[kept->count++] = state;
    else self->list->is_cut_short = true;
}

static void step(lister *self, const state_set *before, visit next, state_set *after) {
    bool tries_surplus = tour_has(self->alone, TRAIT_CURVES) && tour_is_charger(self->alone, next.node);
    after->count = 0;
    for (const route_state *state = before->at; state < before->at + before->count; state++) {
        try_visit(self, *state, &next, after);
        if (!tries_surplus || !state->room) continue;
        surplus_list surplus;
        surplus_find(self->alone, *state, next.node, next.leg, &surplus);
        for (int i = 0; i < surplus.count; i++)
            try_visit(self, *state, &(visit){next.node, next.leg, surplus.brings[i]}, after);
        try_visit(self, *state, &(visit){next.node, next.leg, .only_passes = true}, after);
    }
}

static int last_node(const lister *self, const course *way) {
    return way->count ? way->nodes[way->count - 1] : tour_start(self->alone);
}

/* Whether the course can go on to that node, in that one of its windows. */
static bool extend(lister *self, course *way, const state_set *before, int node, int window, state_set *after) {
    ticks leg = tour_least_leg(self->alone, last_node(self, way), node);
    ticks left = tour_has(self->alone, TRAIT_SHORTCUTS) || node == tour_end(self->alone)
                     ? 0
                     : tour_least_leg(self->alone, node, tour_end(self->alone));
    if (way->travel + leg + (left < NEVER ? left : 0) > self->most_travel) return false;
    step(self, before,
         (visit){node, leg, .is_booked = node < self->alone->prizes,
                 self->alone->windows[self->alone->first_window[node] + window]},
         after);
    if (!after->count) return false;
    self->list->is_cut_short |= way->count == MOST_COURSE_NODES;
    if (way->count == MOST_COURSE_NODES) return false;
    way->windows[way->count] = (uint8_t)window;
    way->nodes[way->count++] = (int16_t)node;
    way->travel += leg;
    return true;
}

static bool finish(lister *self, course way, const state_set *states) {
    state_set after;
    if (!extend(self, &way, states, tour_end(self->alone), 0, &after)) return true;
    way.time = NEVER;
    for (int i = 0; i < after.count; i++) way.time = MIN(way.time, after.at[i].time);
    way.cost = tour_counted_time(self->alone, way.time, way.travel);
    return self->list->all.count < MOST_COURSES &&
           (VEC_PUSH(self->list->all, way) || meter_out_of_memory(self->account));
}

/* `hops` counts the chargers since the last prize. */
static bool go_on(lister *self, const course *way, const state_set *states, int hops) {
    const tour_problem *alone = self->alone;
    state_set after;
    if (!meter_spend(self->account, STEP_WORK) || !finish(self, *way, states)) return false;
    for (int i = 0; i < self->job->reach.count; i++) {
        int prize = self->job->reach.prizes[i], windows = alone->first_window[prize + 1] - alone->first_window[prize];
        if (way->set >> i & 1 || self->sets.earlier[i] & ~way->set) continue;
        for (int window = 0; window < windows; window++) {
            course next = *way;
            next.set |= 1U << i;
            if (extend(self, &next, states, prize, window, &after) && !go_on(self, &next, &after, 0)) return false;
        }
    }
    for (int node = alone->first_charger; node < tour_nodes(alone); node++) {
        course next = *way;
        if ((hops && alone->places[node] == alone->places[last_node(self, way)]) ||
            !extend(self, &next, states, node, 0, &after))
            continue;
        if (hops == self->most_hops) self->list->is_cut_short = true;
        else if (!go_on(self, &next, &after, hops + 1)) return false;
    }
    return true;
}

static int by_set_and_cost(const void *left, const void *right) {
    const course *a = left, *b = right;
    if (a->set != b->set) return a->set - b->set;
    int by_nodes = memcmp(a->nodes, b->nodes, sizeof a->nodes);
    return a->cost != b->cost ? COMPARE(a->cost, b->cost)
           : by_nodes         ? by_nodes
                              : memcmp(a->windows, b->windows, sizeof a->windows);
}

bool courses_list(const tour_job *job, int vehicle, ticks most_cost, int most_hops, course_list *list, meter *account) {
    const tour_problem *alone = &job->problem->alone[vehicle];
    lister self = {job,
                   alone,
                   &job->reach.alone[vehicle],
                   MIN(tour_latest_end(alone, most_cost), NEVER - 1),
                   tour_has(alone, TRAIT_TRAVEL) ? MIN(most_cost, NEVER - 1) : NEVER - 1,
                   most_hops,
                   list,
                   account,
                   sets_of(job)};
    list->all.count = 0;
    list->is_cut_short = false;
    if (!go_on(&self, &(course){0}, &(state_set){{rules_begin(alone)}, 1}, 0)) return false;
    if (list->all.count) qsort(list->all.at, list->all.count, sizeof(course), by_set_and_cost);
    for (int set = 0, i = 0; set < COUNT_OF(list->first); set++) {
        while (i < list->all.count && list->all.at[i].set < set) i++;
        list->first[set] = i;
    }
    return meter_spend(account, 150 * (int64_t)list->all.count);
}
