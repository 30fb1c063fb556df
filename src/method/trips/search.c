/* Labels go through the rules of a route in order of time. So where time is all that limits a trip, one look at a table
 * of the best gain by memory tells whether a label is dominated, and two searches can meet halfway (Righini and Salani,
 * 2006).
 *
 * Where a prize can be left out at no other loss, a label that remembers more than another still dominates it, if it is
 * ahead by all that those prizes gain. Two labels that meet then lose what both remember.
 *
 * With no budget, or legs of no time, a label could go round for ever among prizes that it forgets. Once one is seen
 * to, the number of stops becomes a second limit. */
#include "method/trips/search.h"

#include <math.h>

enum { MOST_ARRIVALS = 8 << 20, ARRIVAL_WORK = 10, NEARBY = 12, ARC_WORK = 5, LABEL_WORK = 120 };

static bool charges(const pricing *self) {
    return tour_has(&self->trips->rules, TRAIT_BATTERY);
}

static int slot_of(const pricing *self, int vertex, unsigned memory) {
    return self->half->at[vertex].first_slot + (self->effort == PRICE_ROUGHLY ? 0 : (int)memory);
}

static bool has_second_limit(const pricing *self) {
    return charges(self) || self->counts_stops;
}

/* It is surely not dominated. Without a second limit, that is the whole test. */
static bool stands_out(const pricing *self, int vertex, unsigned memory, double gain) {
    return gain > self->half->settled.at[slot_of(self, vertex, memory)];
}

static bool is_dominated(pricing *self, const trip_label *next) {
    if (stands_out(self, next->last, next->memory, next->gain)) return false;
    if (!has_second_limit(self)) return true;
    const settled_label *first = self->half->at[next->last].list.at;
    for (int i = self->half->at[next->last].list.count - 1; i >= 0 && first[i].best_yet >= next->gain; i--) {
        self->work += 2;
        if (first[i].gain < next->gain || (self->effort != PRICE_ROUGHLY && first[i].memory & ~next->memory)) continue;
        const trip_label *other = &self->half->labels.at[first[i].label];
        if (self->counts_stops && other->stops > next->stops) continue;
        if (other->node == next->node && rules_dominates(&self->trips->rules, &other->state, &next->state)) return true;
    }
    return false;
}

ALWAYS_INLINE void enqueue(pricing *self, const trip_label *next) {
    if (!stands_out(self, next->last, next->memory, next->gain) &&
        (!has_second_limit(self) || is_dominated(self, next)))
        return;
    const tour_problem *rules = &self->trips->rules;
    int bucket = (int)MIN(next->state.time >> self->shift, TIME_BUCKETS - 1),
        vertex = next->node < rules->prizes ? next->last : ~(next->node - rules->first_charger);
    self->work += ARRIVAL_WORK;
    self->arrivals++;
    self->is_short_of_memory |=
        !VEC_PUSH(self->pricer->buckets[bucket],
                  (arrival){next->state.time, next->gain, next->parent, (int16_t)vertex, next->memory});
}

static void settle(pricing *self, int index) {
    const trip_label *next = &self->half->labels.at[index];
    double *restrict settled = self->half->settled.at + slot_of(self, next->last, 0), gain = next->gain;
    const double *worth = self->pricer->worth.at + slot_of(self, next->last, 0);
    unsigned own = next->memory,
             memories = self->effort == PRICE_ROUGHLY ? 1 : 1U << self->space->remembered[next->last];
    if (self->effort == PRICE_ROUGHLY) own = 0;
    for (unsigned other = 0; other < memories; other++) {
        double left = gain - worth[own & ~other];
        settled[other] = MAX(settled[other], left);
    }
    self->work += memories;
    int count = self->half->at[next->last].list.count;
    double best_yet = count ? MAX(self->half->at[next->last].list.at[count - 1].best_yet, next->gain) : next->gain;
    self->is_short_of_memory |= !VEC_PUSH(self->half->at[next->last].list,
                                          (settled_label){next->state.time, next->gain, best_yet, index, next->memory});
}

/* Joins an outward label, which would come to a vertex at a time, to the inward labels there. */
static void meet(pricing *self, int index, int vertex, ticks comes, double gain, unsigned memory) {
    const settled_label *list = self->pricer->halves[INWARD].at[vertex].list.at;
    int count = self->pricer->halves[INWARD].at[vertex].list.count, fits = 0;
    meeting *best = &self->best[vertex];
    if (!count || gain + list[count - 1].best_yet <= best->gain) return;
    for (ticks left = self->trips->rules.vehicle.budget - comes; count > 0;) {
        int step = count / 2;
        bool is_in_time = list[fits + step].time <= left;
        fits += is_in_time ? step + 1 : 0;
        count = is_in_time ? count - step - 1 : step;
    }
    self->work += 20;
    for (int i = fits - 1; i >= 0 && gain + list[i].best_yet > best->gain; i--, self->work += 2) {
        unsigned shared = list[i].memory & memory;
        if (gain + list[i].gain <= best->gain || (shared && self->effort == PRICE_ROUGHLY)) continue;
        double whole = gain + list[i].gain - self->pricer->worth.at[slot_of(self, vertex, shared)];
        if (whole > best->gain) *best = (meeting){whole, index, list[i].label, comes + list[i].time, shared};
    }
}

/* False if that breaks a rule. */
ALWAYS_INLINE bool step(const pricing *self, trip_label *next, int node, ticks leg, ticks rest) {
    const tour_problem *rules = &self->trips->rules;
    next->node = node;
    next->gain -= self->gains->time * (double)(leg + rules->service[node]);
    return leg < NEVER && !rules_step(rules, &next->state, node, leg) && rules_in_time(rules, next->state.time + rest);
}

static void finish(pricing *self, int index, trip_label last) {
    const tour_problem *rules = &self->trips->rules;
    int end = tour_end(rules);
    if (end == last.node || !step(self, &last, end, tour_least_leg(rules, last.node, end), 0)) return;
    last.gain += self->gains->arc[arc_index(self->space, last.last, self->space->prizes + self->kind->sink)];
    if (last.gain > self->best[last.last].gain)
        self->best[last.last] = (meeting){last.gain, index, -1, last.state.time};
}

/* By vertex: what a label would remember there. */
static void recall(const trip_space *space, const trip_label *from, uint16_t *restrict memories) {
    memcpy(memories, space->bit_at + (size_t)from->last * space->prizes, space->prizes * sizeof *memories);
    for (unsigned left = from->memory; left; left &= left - 1) {
        const uint16_t *bits =
            space->bit_at + (size_t)space->remembers[from->last][__builtin_ctz(left)] * space->prizes;
        for (int vertex = 0; vertex < space->prizes; vertex++) memories[vertex] |= bits[vertex];
    }
}

/* Of the arc that a search takes from its last vertex to the next. */
static double arc_gain(const pricing *self, int last, int next) {
    const trip_space *space = self->space;
    if (!self->gains->has_arcs) return 0;
    return self->gains
        ->arc[self->way == OUTWARD ? arc_index(space, last, next)
                                   : arc_index(space, next, last + (last == space->prizes ? self->kind->sink : 0))];
}

/* Lists where a label at a vertex may go next, nearest first. */
static void list_choices(pricing *self, int last, int16_t *choices) {
    const trip_space *space = self->space;
    const int *nearest = space->nearest[self->way] + (size_t)last * space->prizes;
    double least = self->effort == PRICE_EXACTLY && !self->may_skip ? -INFINITY : 0;
    for (int i = 0; i < space->prizes; i++)
        if (self->gains->prize[nearest[i]] + arc_gain(self, last, nearest[i]) > least) *choices++ = (int16_t)nearest[i];
    *choices = -1;
    self->work += 2 * (int64_t)space->prizes;
}

static void go_to_chargers(pricing *self, const trip_label *from, const ticks *legs) {
    const tour_problem *rules = &self->trips->rules;
    for (int node = rules->first_charger; node < tour_nodes(rules); node++) {
        trip_label next = *from;
        if (node != from->node && step(self, &next, node, legs[node], self->trips->rest[node])) enqueue(self, &next);
    }
    self->work += ARC_WORK * (int64_t)rules->chargers;
}

static void extend(pricing *self, int index) {
    const trip_space *space = self->space;
    const tour_problem *rules = &self->trips->rules;
    trip_label from = self->half->labels.at[index];
    const ticks *legs = rules->legs[OUTWARD] + from.node * rules->stride;
    int16_t *nearest = self->pricer->choices.at + (size_t)from.last * (space->prizes + 1);
    if (self->half->at[from.last].list.count == 1) list_choices(self, from.last, nearest);
    uint16_t memories[MOST_TRIP_PRIZES];
    recall(space, &from, memories);
    bool joins = self->way == OUTWARD && self->halfway < NEVER;
    int choices = self->effort != PRICE_EXACTLY && from.last < space->prizes ? NEARBY : space->prizes, i = 0;

    from.parent = index;
    if (from.stops == space->prizes && self->counts_stops) choices = 0;
    for (; nearest[i] >= 0 && choices; i++) {
        int vertex = nearest[i], node = space->nodes[vertex];
        double arc = arc_gain(self, from.last, vertex);
        if (memories[vertex] & IS_REMEMBERED) continue;
        trip_label next = from;
        if (!step(self, &next, node, legs[node], self->trips->rest[node])) continue;
        choices--;
        next.last = (int16_t)vertex;
        next.memory = memories[vertex];
        next.stops++;
        next.gain += arc + self->gains->prize[vertex];
        bool is_kept = next.state.time - (self->way == INWARD ? rules->service[node] : 0) <= self->halfway;
        if (is_kept) enqueue(self, &next);
        if (joins && (!is_kept || (self->may_skip && self->effort == PRICE_EXACTLY)))
            meet(self, index, vertex, from.state.time + legs[node],
                 from.gain + arc - self->gains->time * (double)legs[node], next.memory);
    }
    if (charges(self)) go_to_chargers(self, &from, legs);
    self->work += ARC_WORK * (int64_t)i;
    if (self->way == OUTWARD) finish(self, index, from);
}

static void weigh_memories(const pricing *self) {
    for (int vertex = 0; vertex <= self->space->prizes; vertex++) {
        double *worth = self->pricer->worth.at + slot_of(self, vertex, 0);
        worth[0] = 0;
        for (int bit = 0; self->effort != PRICE_ROUGHLY && bit < self->space->remembered[vertex]; bit++) {
            double gain = self->may_skip ? MAX(self->gains->prize[self->space->remembers[vertex][bit]], 0) : INFINITY;
            for (int rest = 0; rest < 1 << bit; rest++) worth[1 << bit | rest] = worth[rest] + gain;
        }
    }
}

static bool clear(pricing *self) {
    half_search *half = self->half;
    int slots = 0;
    for (int vertex = 0; vertex <= self->space->prizes; vertex++) {
        half->at[vertex].list.count = 0;
        half->at[vertex].first_slot = slots;
        slots += self->effort == PRICE_ROUGHLY ? 1 : 1 << self->space->remembered[vertex];
    }
    if (!VEC_RESIZE(half->settled, slots) || !VEC_RESIZE(self->pricer->worth, slots) ||
        !VEC_RESIZE(self->pricer->choices, (size_t)(self->space->prizes + 1) * (self->space->prizes + 1)))
        return false;
    for (int i = 0; i < slots; i++) half->settled.at[i] = -INFINITY;
    if (self->way == INWARD || !self->kind->meets_halfway) weigh_memories(self);
    half->labels.count = self->pricer->queue.count = 0;
    self->work += slots;
    return true;
}

static void admit(pricing *self, trip_label next) {
    if (is_dominated(self, &next)) return;
    self->is_short_of_memory |= !VEC_PUSH(self->half->labels, next);
    if (self->is_short_of_memory) return;
    self->pricer->counts_stops |= next.stops > self->space->prizes;
    self->work += LABEL_WORK;
    settle(self, self->half->labels.count - 1);
    if (!self->is_short_of_memory) extend(self, self->half->labels.count - 1);
}

static void arrive(pricing *self, arrival coming) {
    const tour_problem *rules = &self->trips->rules;
    trip_label next = self->half->labels.at[coming.parent];
    int node = coming.vertex < 0 ? rules->first_charger + ~coming.vertex : self->space->nodes[coming.vertex];
    step(self, &next, node, tour_least_leg(rules, next.node, node), 0);
    admit(self, (trip_label){next.state, coming.gain, coming.parent, node,
                             (int16_t)(coming.vertex < 0 ? next.last : coming.vertex), coming.memory,
                             next.stops + (coming.vertex >= 0)});
}

static bool empty_bucket(pricing *self, int bucket, meter *account) {
    trip_pricer *pricer = self->pricer;
    for (int queued = 0;; arrive(self, pricer->buckets[bucket].at[heap_pop(&pricer->queue).item])) {
        for (; queued < pricer->buckets[bucket].count; queued++) {
            const arrival *coming = &pricer->buckets[bucket].at[queued];
            if (has_second_limit(self) || stands_out(self, coming->vertex, coming->memory, coming->gain))
                self->is_short_of_memory |= !heap_push(&pricer->queue, coming->time, queued);
        }
        if (self->is_short_of_memory) return meter_out_of_memory(account);
        if (pricer->counts_stops != self->counts_stops) return false;
        if (!pricer->queue.count) return true;
        pricer->has_overflowed |= self->arrivals > MOST_ARRIVALS;
        if (!meter_spend(account, self->work) || pricer->has_overflowed) return false;
        self->work = 0;
    }
}

bool search_half(pricing *self, direction way, const trip_rules *trips, ticks halfway, meter *account) {
    self->way = way;
    self->trips = trips;
    self->half = &self->pricer->halves[way];
    self->halfway = halfway;
    self->arrivals = self->shift = 0;
    ticks horizon = MIN(MIN(halfway, trips->rules.vehicle.budget), self->space->horizon);
    while (horizon >> self->shift >= TIME_BUCKETS) self->shift++;
    if (!clear(self)) return meter_out_of_memory(account);
    admit(self, (trip_label){rules_begin(&trips->rules), way == INWARD ? 0 : self->gains->own, -1,
                             tour_start(&trips->rules), (int16_t)self->space->prizes});
    bool goes_on = !self->is_short_of_memory || meter_out_of_memory(account);
    for (int bucket = 0; bucket < TIME_BUCKETS; bucket++) {
        if (goes_on && self->pricer->buckets[bucket].count) goes_on = empty_bucket(self, bucket, account);
        self->pricer->buckets[bucket].count = 0;
    }
    return goes_on;
}
