/* The fleet is replayed together, a trip at a time, in the order in which the vehicles can dock. Each books the least
 * stay that its next trip needs. Once it is known how long it must queue after that trip, it stays longer instead, as
 * far as nobody has booked after it. If queueing still runs a battery out, all is done again, and that vehicle brings
 * more. */
#include "problem/queues.h"

#include "problem/surplus.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_PASSES = 4, STEP_WORK = 14, NOBODY = -1 };

/* A vehicle on the way from its start or a charger. */
typedef struct {
    route_state state;
    ticks stayed; /* on that charger, after docking */
    ticks fault;
    bool has_waited;
} trip;

typedef struct queue_runner {
    const tour_problem *alone;
    visit *stay;         /* on the charger that the trip is from, or NULL */
    visit *first, *last; /* of the trip; the last is a charger or the end, and NULL once it is there */
    route_state docked;
    int lane;     /* of the stay, or NOBODY */
    ticks limit;  /* when it must have left */
    trip served;  /* up to the last visit, if it may stay as long as it likes */
    ticks due;    /* at the last */
    ticks fault;  /* that the trip has even with no queue */
    ticks ahead;  /* the legs and service from the first on */
    ticks beyond; /* and after the last */
} runner;

typedef struct queue_lane {
    ticks free; /* from then on */
    int holder; /* the vehicle whose stay ends then, if that may yet grow */
} lane;

typedef struct {
    queue_desk *desk;
    const tour_problem *problem;
    visit *visits;
    bool lacks; /* a queue ran out a battery that could have been fuller */
} dispatcher;

void queues_free(queue_desk *desk) {
    VEC_FREE(desk->runners);
    VEC_FREE(desk->lanes);
    VEC_FREE(desk->margins);
    VEC_FREE(desk->events);
    VEC_FREE(desk->trial.visits);
    VEC_FREE(desk->booked.visits);
    VEC_FREE(desk->figures);
}

/* By so much a booking that closes at this time may run into the next, so that an exact fit stays one. */
static ticks overlap_allowed(ticks time) {
    return 64 + (time >> 32);
}

static int by_lane_and_time(const void *left, const void *right) {
    const queue_event *a = left, *b = right;
    return a->lane != b->lane   ? a->lane - b->lane
           : a->time != b->time ? COMPARE(a->time, b->time)
                                : a->change - b->change;
}

/* Whether every stay that needs a booking has one, and no charger is overbooked. False also if memory runs out. */
static bool keeps_slots(queue_desk *desk, const tour_problem *problem, const visit_list *visits) {
    desk->events.count = 0;
    for (const visit *stay = visits->at; stay < visits->at + visits->count; stay++) {
        int first = queues_first_lane(problem, stay->node);
        if (first < 0) continue;
        if (!stay->is_booked) return false;
        ticks close = stay->booking.close - overlap_allowed(stay->booking.close);
        if (close > stay->booking.open && !(VEC_PUSH(desk->events, (queue_event){first, 1, stay->booking.open}) &&
                                            VEC_PUSH(desk->events, (queue_event){first, -1, close})))
            return false;
    }
    if (desk->events.count) qsort(desk->events.at, desk->events.count, sizeof(queue_event), by_lane_and_time);
    for (int i = 0, present = 0; i < desk->events.count; i++)
        if ((present += desk->events.at[i].change) > problem->slots[desk->events.at[i].lane]) return false;
    return true;
}

static inline void step(dispatcher *self, const tour_problem *alone, trip *way, const visit *next) {
    way->has_waited |=
        next->node < alone->prizes && rules_window(alone, &way->state, next).open > way->state.time + next->leg;
    ticks fault = queues_arrive(alone, &way->state, next, &way->stayed);
    way->fault = MIN(way->fault + fault, NEVER);
    way->state.time = MIN(way->state.time, NEVER);
    self->desk->work += STEP_WORK;
}

/* The prizes of the trip, after a stay of at most so long. */
static trip serve(dispatcher *self, const runner *one, ticks longest) {
    trip way = {one->docked};
    way.state.slack = MIN(way.state.slack, longest);
    for (const visit *next = one->first; next < one->last; next++) step(self, one->alone, &way, next);
    return way;
}

/* Begins the trip from `first`, and returns the earliest that it can leave for it. */
static ticks plan_trip(dispatcher *self, runner *one) {
    const tour_problem *alone = one->alone;
    one->beyond = one->ahead;
    for (one->last = one->first;; one->last++) {
        one->beyond -= MIN(one->last->leg + alone->service[one->last->node], one->beyond);
        if (one->last->node >= alone->prizes) break;
    }
    trip way = one->served = serve(self, one, NEVER);
    visit last = surplus_visit(alone, &way.state, one->last->node, one->last->leg);
    step(self, alone, &way, &last);
    ticks margin = MIN(self->desk->margins.at[one->last - self->visits], way.state.room);
    ticks longer = MIN(rules_charging_time(alone, &way.state, margin), way.state.slack), stay = way.stayed + longer;
    one->due = MIN(way.state.time + longer, NEVER);
    one->fault = way.fault;
    if (way.has_waited && stay) { /* a wait for a window need not hold the charger */
        trip bare = serve(self, one, 0);
        step(self, alone, &bare, &last);
        if (bare.fault + margin <= one->docked.room)
            stay = MIN(stay, rules_charging_time(alone, &one->docked, bare.fault + margin));
    }
    return MIN(one->docked.time + stay, NEVER);
}

/* The whole trip, with that as its last visit. */
static trip end_trip(dispatcher *self, const runner *one, const visit *last) {
    ticks longest = MAX(one->limit - one->docked.time, 0);
    trip way = one->served.stayed > longest ? serve(self, one, longest) : one->served;
    way.state.slack = MIN(way.state.slack, longest - way.stayed);
    step(self, one->alone, &way, last);
    return way;
}

/* Docks no earlier than `open`, and books the least stay. Returns the trip that ends so; `next` is the one after. */
static trip dock_at(dispatcher *self, const runner *one, ticks open, runner *next) {
    visit *stay = one->last;
    *stay = (visit){stay->node, stay->leg, .is_booked = true, .booking = {open, NEVER}};
    trip way = end_trip(self, one, stay);
    *next = (runner){one->alone, stay, stay + 1, .docked = way.state, .lane = NOBODY, NEVER, .ahead = one->beyond};
    rules_dock(one->alone, &next->docked, stay);
    stay->booking.close = plan_trip(self, next);
    return way;
}

/* Of the last visit of the trip: the one that is free soonest; NOBODY if it needs none. */
static int choose_lane(const dispatcher *self, const runner *one) {
    int first = queues_first_lane(self->problem, one->last->node);
    if (first < 0) return NOBODY;
    const lane *lanes = self->desk->lanes.at;
    int best = first;
    for (int i = first + 1; i < first + self->problem->slots[first] && lanes[best].free > one->due; i++)
        if (lanes[i].free < lanes[best].free) best = i;
    return best;
}

/* The stay before the trip is now as long as it will be. */
static void settle(dispatcher *self, int vehicle, const trip *way) {
    const runner *one = &self->desk->runners.at[vehicle];
    queued_figures *sum = &self->desk->figures.at[vehicle];
    sum->time = way->state.time;
    sum->fault = MIN(sum->fault + way->fault, NEVER);
    if (!one->stay) return;
    one->stay->booking.close = MIN(one->docked.time + way->stayed, NEVER);
    if (one->lane != NOBODY && self->desk->lanes.at[one->lane].holder == vehicle)
        self->desk->lanes.at[one->lane] = (lane){one->stay->booking.close, NOBODY};
    if (way->fault <= one->fault || !way->state.room) return;
    ticks *margin = &self->desk->margins.at[one->last - self->visits];
    *margin = MIN(2 * (*margin + way->fault - one->fault), NEVER);
    self->lacks = true;
}

/* Takes a vehicle to the end of its trip, and through the queue there. A stay that takes no time needs no lane. */
static void advance(dispatcher *self, int vehicle) {
    runner *one = &self->desk->runners.at[vehicle], next = {0};
    assert(one->last && self->desk->lanes.at);
    if (!tour_is_charger(self->problem, one->last->node)) {
        trip way = end_trip(self, one, one->last);
        settle(self, vehicle, &way);
        *one = next;
        return;
    }
    int chosen = choose_lane(self, one);
    lane *slot = chosen == NOBODY ? NULL : &self->desk->lanes.at[chosen];
    const tour_window *booking = &one->last->booking;
    trip way = dock_at(self, one, one->due, &next);
    if (slot && slot->free > one->due && booking->close == booking->open) {
        slot = NULL;
        next.limit = booking->close;
    } else if (slot && slot->free > one->due) {
        way = dock_at(self, one, slot->free, &next);
    }
    settle(self, vehicle, &way);
    if (slot && slot->holder != NOBODY) self->desk->runners.at[slot->holder].limit = booking->open;
    if (slot) *slot = (lane){booking->close, vehicle}, next.lane = chosen;
    *one = next;
}

/* The one that can dock or end soonest; NOBODY once all have ended. */
static int choose_vehicle(const dispatcher *self, queue_order order) {
    int best = NOBODY;
    ticks soonest = 0, best_rank = 0;
    for (int v = 0; v < self->problem->vehicles; v++) {
        const runner *one = &self->desk->runners.at[v];
        if (!one->last || (best != NOBODY && one->due > soonest)) continue;
        int chosen = choose_lane(self, one);
        ticks docks = chosen == NOBODY ? one->due : MAX(one->due, self->desk->lanes.at[chosen].free);
        ticks rank = order == FIRST_COME ? one->due : order == LONGEST_FIRST ? -one->beyond : one->beyond;
        if (best == NOBODY || docks < soonest || (docks == soonest && rank < best_rank))
            best = v, soonest = docks, best_rank = rank;
    }
    self->desk->work += 3 * (int64_t)self->problem->vehicles + 40;
    return best;
}

static void line_up(dispatcher *self) {
    const tour_problem *problem = self->problem;
    visit *next = self->visits;
    self->lacks = false;
    for (int v = 0; v < problem->vehicles; v++) {
        const tour_problem *alone = &problem->alone[v];
        runner *one = &self->desk->runners.at[v];
        queued_figures *sum = &self->desk->figures.at[v];
        *one = (runner){alone, NULL, next, .docked = rules_begin(alone), .lane = NOBODY, NEVER};
        *sum = (queued_figures){0};
        do {
            int first = queues_first_lane(problem, next->node);
            for (int i = 0; first >= 0 && i < problem->slots[first]; i++)
                self->desk->lanes.at[first + i] = (lane){0, NOBODY};
            sum->travel = MIN(sum->travel + next->leg, NEVER);
            one->ahead = MIN(one->ahead + next->leg + alone->service[next->node], NEVER);
        } while (next++->node != tour_end(alone));
        plan_trip(self, one);
    }
}

bool queues_dispatch(queue_desk *desk, const tour_problem *problem, visit_list *visits, queue_order order) {
    if (!VEC_RESIZE(desk->runners, problem->vehicles) || !VEC_RESIZE(desk->figures, problem->vehicles) ||
        !VEC_RESIZE(desk->lanes, problem->lanes) || !VEC_RESIZE(desk->margins, visits->count))
        return false;
    memset(desk->margins.at, 0, visits->count * sizeof(ticks));
    dispatcher self = {desk, problem, visits->at, .lacks = true};
    for (int pass = 0; pass < MOST_PASSES && self.lacks; pass++) {
        line_up(&self);
        for (int vehicle; (vehicle = choose_vehicle(&self, order)) != NOBODY;) advance(&self, vehicle);
    }
    return true;
}

visit *queues_book_stays(const tour_problem *alone, visit *next) {
    route_state state = rules_begin(alone);
    ticks unused = 0, *leaves = &unused;
    for (;; next++) {
        queues_arrive(alone, &state, next, leaves);
        if (next->node == tour_end(alone)) return next + 1;
        if (next->node < alone->prizes) continue;
        ticks docks = next->is_booked ? next->booking.open : state.time;
        rules_dock(alone, &state, next);
        next->is_booked = true;
        next->booking = (tour_window){docks, state.time};
        if (!next->only_passes) leaves = &next->booking.close;
    }
}

bool queues_measure(queue_desk *desk, const tour_problem *problem, tour_route *route) {
    const visit *next = route->visits.at;
    route->time = route->total = 0;
    route->found = false;
    desk->work += STEP_WORK * (int64_t)route->visits.count;
    for (const tour_problem *alone = problem->alone; alone < problem->alone + problem->vehicles; alone++) {
        route_state state = rules_begin(alone);
        ticks travel = 0;
        do {
            if (rules_visit(alone, &state, next) || !rules_in_time(alone, state.time)) return false;
            travel += next->leg;
        } while (next++->node != tour_end(alone));
        tour_add_times(alone, route, state.time, travel);
    }
    return route->found = keeps_slots(desk, problem, &route->visits);
}

static void judge_trial(queue_desk *desk, const tour_problem *problem) {
    if (queues_measure(desk, problem, &desk->trial) && tour_improves(&desk->trial, &desk->booked))
        SWAP(tour_route, desk->trial, desk->booked);
}

/* False if memory runs out. */
static bool try_bookings(queue_desk *desk, const tour_problem *problem, const tour_route *route) {
    if (!tour_copy_route(&desk->trial, route)) return false;
    visit *next = desk->trial.visits.at;
    for (int v = 0; v < problem->vehicles; v++) next = queues_book_stays(&problem->alone[v], next);
    judge_trial(desk, problem);
    if (desk->booked.found) return true;
    for (queue_order order = 0; order < QUEUE_ORDERS; order++) {
        if (!tour_copy_route(&desk->trial, route) || !queues_dispatch(desk, problem, &desk->trial.visits, order))
            return false;
        judge_trial(desk, problem);
    }
    return true;
}

const tour_route *queues_book(queue_desk *desk, const tour_problem *problem, const tour_route *route, meter *account) {
    if (keeps_slots(desk, problem, &route->visits)) return route;
    desk->booked.found = false;
    if (!try_bookings(desk, problem, route)) meter_out_of_memory(account);
    account->work += desk->work;
    desk->work = 0;
    return &desk->booked;
}
