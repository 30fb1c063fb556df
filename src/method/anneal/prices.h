/* The budget and the battery are soft: a route may pass either, at a price that rises while it does and falls while it
 * does not. So the search keeps crossing the edge on which the best routes lie. Where only time matters, a fleet's
 * limit is the time of its last vehicle, so the same rising price evens the routes out. */
#pragma once

#include "method/anneal/annealer.h"

/* Among windows it is they that limit a route. Where only time matters, there is nothing to weigh it against unless a
 * fleet is to be evened out. */
static inline bool prices_are_flat(const annealer *self) {
    const search_layout *layout = self->route.layout;
    return self->seeks_time ? layout->vehicles == 1 || layout->sums_times : layout->has_windows;
}

/* Where times are summed, a route that is past its budget is overloaded. This is by how much more, were it so much
 * longer. */
static inline ticks prices_added_excess(const annealer *self, int vehicle, ticks longer) {
    ticks excess = self->route.shares[vehicle].length + self->terms[vehicle].unseen_time -
                   self->route.layout->vehicle[vehicle].budget;
    return MAX(excess + longer, 0) - MAX(excess, 0);
}

/* Whether a fleet that must take every prize is to finish soonest among windows. The last to finish then jumps with
 * each window that it misses, so the search is guided by how busy the fleet is, and needs far more heat. */
static inline bool prices_are_rugged(const search_layout *layout) {
    return layout->has_windows && layout->vehicles > 1 && !layout->sums_times && layout->mean_value == 0;
}

/* Where only time matters, what that of a vehicle costs however early it is done. */
static const double EARLY_TIME_PRICE = 0.15;

/* What one more unit of a vehicle's time would cost, were its route so much longer. */
static inline double prices_of_time(const annealer *self, int vehicle, ticks longer) {
    const vehicle_terms *terms = &self->terms[vehicle];
    if (prices_are_flat(self)) return terms->price;
    double over =
        (double)(self->route.shares[vehicle].length + longer + terms->unseen_time - terms->limit) / self->width;
    return terms->price * (over > 0 ? 1 + over : 1 / (1 - over)) + (self->seeks_time ? EARLY_TIME_PRICE : 0);
}

/* What a vehicle's route of this time takes off the merit. */
double prices_of_length(const annealer *self, int vehicle, ticks length);

/* Those for growing a route, and then those for annealing the one that was grown. */
void prices_begin(annealer *self);
void prices_set_out(annealer *self);

/* Sets the limits, and the width as a share of the greatest. */
void prices_set_limits(annealer *self, double width);

/* Moves them a step, after a round of moves. */
void prices_adjust(annealer *self);

/* Brings each vehicle's `tried` up to date, and returns the merit. */
double prices_try(annealer *self);

/* Makes what was tried the present, or the other way round. */
void prices_accept(annealer *self);
void prices_reject(annealer *self);

/* The merit of the present routes at the present prices. */
double prices_review(annealer *self);
