#include "method/anneal/prices.h"

#include "method/anneal/kin.h"
#include "method/anneal/queued.h"
#include "method/anneal/replay.h"
#include "method/anneal/timeline.h"

#include <math.h>

static const double LEAST_OVERLOAD_PRICE = 0.05, MOST_OVERLOAD_PRICE = 1000;
static const double DEAR_OVERLOAD = 10; /* if a route is overloaded even at this, it is its time that is too cheap */
static const double BUSY_WEIGHT = 0.3, RUGGED_BUSY_WEIGHT = 3, PRICE_AMONG_WINDOWS = 0.15;
static const double FIRST_OVERLOAD_PRICE = 2, FIRST_PRICE_OF_LATENESS = 20;
/* The price of a whole budget of time: at first, as a share of the route's score; and the least, in mean prizes. */
static const double FIRST_PRICE = 0.7, LEAST_PRICE = 1e-3;
static const double STEP_FOR_ONE_PRIZE = 0.8, LEAST_STEP = 0.005, MOST_STEP = 0.05, OVERLOAD_STEPS_UP = 4;
static const double GROWING_WIDTH = 0.3, NARROWER_FOR_TIME = 0.1;

double prices_of_length(const annealer *self, int vehicle, ticks length) {
    const vehicle_terms *terms = &self->terms[vehicle];
    if (prices_are_flat(self)) return terms->price * (double)length;
    double over = (double)(length - terms->limit) / self->width;
    return terms->price * self->width * (over > 0 ? over + over * over / 2 : -log(1 - over)) +
           (self->seeks_time ? EARLY_TIME_PRICE * (double)length : 0);
}

static double cost_of(const annealer *self, int vehicle, tally sum) {
    double cost = self->terms[vehicle].price * self->overload_price * (double)sum.overload;
    if (self->seeks_time && tour_has(self->route.layout->job->problem, TRAIT_TRAVEL))
        return cost + (double)chain_travel(&self->route, vehicle);
    if (self->route.layout->sums_times) sum.length -= MIN(self->route.layout->vehicle[vehicle].ready, sum.length);
    if (!self->route.layout->has_windows) return cost + prices_of_length(self, vehicle, sum.length);
    /* A wait hides what is saved before it, so that counts for a little by itself. */
    ticks busy = self->route.shares[vehicle].length;
    double weight = prices_are_rugged(self->route.layout) ? RUGGED_BUSY_WEIGHT : BUSY_WEIGHT;
    return cost + (self->seeks_time ? prices_of_length(self, vehicle, sum.length) + weight * (double)busy
                                    : prices_of_length(self, vehicle, busy));
}

/* Of a route that was followed on the problem's own times. Among windows, passing the budget is lateness too. */
static tally tally_of(const search_layout *layout, int vehicle, ticks time, ticks fault) {
    tally sum = {time >> layout->shift, fault >> layout->shift};
    if (layout->has_windows) sum.overload += MAX(sum.length - layout->vehicle[vehicle].budget, 0);
    return sum;
}

/* Where memory for the queues has run out, the chain's own sums do: no route is kept on their word. */
static tally measure_by_rules(annealer *self, int vehicle) {
    chain *route = &self->route;
    const search_layout *layout = route->layout;
    const chain_share *share = &route->shares[vehicle];
    if (layout->has_queues && self->desk.figures.count)
        return tally_of(layout, vehicle, self->desk.figures.at[vehicle].time, self->desk.figures.at[vehicle].fault);
    if (layout->has_queues || !layout->needs_replay) return (tally){share->length, share->overload};
    if (layout->has_windows && !layout->has_battery &&
        !tour_has(layout->job->problem, TRAIT_OWN_LEGS | TRAIT_SKILLS | TRAIT_READY)) {
        self->work += timeline_refresh(route, vehicle);
        return (tally){route->times[layout_end(layout, vehicle)].leaves, share->lateness};
    }
    replayed walk = replay_chain(route, vehicle, NULL);
    self->work += walk.work + 10 * (int64_t)share->prizes;
    return tally_of(layout, vehicle, walk.time, walk.fault);
}

static tally measure(annealer *self, int vehicle) {
    const search_layout *layout = self->route.layout;
    tally sum = measure_by_rules(self, vehicle);
    if (layout->has_order) sum.overload += (ticks)layout->order_fault * kin_count_orphans(self, vehicle);
    if (layout->sums_times && self->seeks_time && !layout->has_windows)
        sum.overload += MAX(sum.length - layout->vehicle[vehicle].budget, 0);
    return sum;
}

double prices_try(annealer *self) {
    if (self->route.layout->has_queues) queued_replay(self);
    double merit = self->seeks_time ? 0 : (double)self->route.score;
    for (int v = 0; v < self->route.layout->vehicles; v++) {
        tally *tried = &self->terms[v].tried;
        if (self->route.shares[v].is_changed) {
            *tried = measure(self, v);
            tried->cost = cost_of(self, v, *tried);
            self->route.shares[v].is_changed = false;
        }
        merit -= tried->cost;
    }
    self->work += 4 * (int64_t)(self->route.layout->vehicles - 1);
    return merit;
}

void prices_accept(annealer *self) {
    for (int v = 0; v < self->route.layout->vehicles; v++) self->terms[v].present = self->terms[v].tried;
}

void prices_reject(annealer *self) {
    for (int v = 0; v < self->route.layout->vehicles; v++) {
        self->terms[v].tried = self->terms[v].present;
        self->route.shares[v].is_changed = false;
    }
}

double prices_review(annealer *self) {
    for (int v = 0; v < self->route.layout->vehicles; v++)
        self->terms[v].tried.cost = cost_of(self, v, self->terms[v].tried);
    double merit = prices_try(self);
    prices_accept(self);
    return merit;
}

void prices_begin(annealer *self) {
    const search_layout *layout = self->route.layout;
    self->overload_price = layout->has_windows  ? FIRST_PRICE_OF_LATENESS
                           : layout->has_faults ? FIRST_OVERLOAD_PRICE
                                                : 0;
    self->width = GROWING_WIDTH * (double)(layout->budget + 1);
    for (int v = 0; v < layout->vehicles; v++)
        self->terms[v] = (vehicle_terms){1, layout->vehicle[v].budget, layout->vehicle[v].ready};
}

void prices_set_out(annealer *self) {
    const chain *route = &self->route;
    const search_layout *layout = route->layout;
    double optional_score = 0, time = 0;
    for (int i = 0; i < route->member_count; i++)
        if (self->roles[route->members[i]] == OPTIONAL) optional_score += layout->value[route->members[i]];
    for (int v = 0; v < layout->vehicles; v++) time += (double)(layout->vehicle[v].budget + 1);
    double price =
        FIRST_PRICE * fmax(optional_score, layout->mean_value) / time * (layout->has_windows ? PRICE_AMONG_WINDOWS : 1);
    for (int v = 0; v < layout->vehicles; v++) self->terms[v].price = self->seeks_time ? 1 : price;
    prices_review(self);
}

void prices_set_limits(annealer *self, double width) {
    const search_layout *layout = self->route.layout;
    ticks last = 0;
    for (int v = 0; v < layout->vehicles; v++) last = MAX(last, self->terms[v].present.length);
    if (!self->seeks_time) last = layout->budget;
    self->width = width * (self->seeks_time ? NARROWER_FOR_TIME : 1) * (double)(last + 1);
    for (int v = 0; v < layout->vehicles; v++) self->terms[v].limit = MIN(layout->vehicle[v].budget, last);
}

/* The fewer the prizes, the sooner a route answers to a price, and the faster that may change. A price falls the more
 * slowly the more vehicles there are, so that all of them are in time together about as often as one alone would be. */
void prices_adjust(annealer *self) {
    const search_layout *layout = self->route.layout;
    double step = CLAMP(STEP_FOR_ONE_PRIZE / layout->prizes, LEAST_STEP, MOST_STEP);
    double least = self->seeks_time ? 1 : LEAST_PRICE * layout->mean_value / (double)(layout->budget + 1);
    bool is_overloaded = false;
    for (int v = 0; v < layout->vehicles; v++) {
        vehicle_terms *terms = &self->terms[v];
        terms->unseen_time = terms->present.length - self->route.shares[v].length;
        /* An idle vehicle is done at time 0, but would set out only once it is ready. */
        if (layout->vehicle[v].ready) terms->unseen_time = MAX(terms->unseen_time, layout->vehicle[v].ready);
        is_overloaded |= terms->present.overload > 0;
        if (prices_are_flat(self)) continue;
        bool is_late = terms->present.length > layout->vehicle[v].budget ||
                       (terms->present.overload && self->overload_price > DEAR_OVERLOAD);
        terms->price =
            CLAMP(is_late ? terms->price * (1 + step) : terms->price / (1 + step / layout->vehicles), least, 1e30);
    }
    if (layout->has_faults)
        self->overload_price = CLAMP(is_overloaded ? self->overload_price * (1 + OVERLOAD_STEPS_UP * step)
                                                   : self->overload_price / (1 + step),
                                     LEAST_OVERLOAD_PRICE, MOST_OVERLOAD_PRICE);
}
