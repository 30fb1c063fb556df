/* Anchors pull the first route into a region of its own, which local moves would seldom do. */
#include "method/anneal/prices.h"

/* The price of time begins at so many times that at which all the prizes would just pay for the budgets. It falls a
 * step after each pass that adds at most one prize for so many on the routes. */
static const double FIRST_PRICE = 4, PRICE_STEP = 0.8;
enum { SLOW_GROWTH = 20, MOST_IDLE_PASSES = 12 };
enum { ANCHOR_TRIES = 20, ANCHOR_CHOICES = 2 }; /* an anchor is the farthest of a few prizes that fit */

static bool fits(const annealer *self, insertion place) {
    const chain *route = &self->route;
    return place.after >= 0 && !place.is_late &&
           route->shares[route->links[place.after].vehicle].length + place.added <=
               chain_vehicle(route, place.after)->budget - chain_vehicle(route, place.after)->ready;
}

static void add_anchor(annealer *self) {
    chain *route = &self->route;
    insertion farthest = {-1, -1, 0};
    int anchor = -1;
    for (int tries = 0, found = 0; tries < ANCHOR_TRIES && found < ANCHOR_CHOICES; tries++) {
        int prize = rng_below(&self->random, route->layout->prizes);
        if (chain_has(route, prize) || self->roles[prize] != OPTIONAL) continue;
        insertion place = cheapest_insertion(self, prize, 0, 0, true);
        if (!fits(self, place)) continue;
        if (place.added > farthest.added || anchor < 0) farthest = place, anchor = prize;
        found++;
    }
    if (anchor >= 0) chain_insert(route, anchor, farthest.after);
}

/* Takes every prize that pays `price`. Returns the best rate among the others that fit, or 0. */
static double take_bargains(annealer *self, double price, int *taken, meter *account) {
    chain *route = &self->route;
    const search_layout *layout = route->layout;
    double best_rate = 0;
    for (int i = 0; i < layout->prizes && annealer_spend(self, account); i++) {
        int prize = self->sites[i];
        if (chain_has(route, prize) || self->roles[prize] != OPTIONAL || layout->value[prize] == 0) continue;
        insertion place = cheapest_insertion(self, prize, 0, 0, false);
        if (!fits(self, place)) continue;
        double rate = layout->value[prize] / MAX(place.cost, 0.5);
        if (rate >= price) chain_insert(route, prize, place.after), ++*taken;
        else best_rate = MAX(best_rate, rate);
    }
    return best_rate;
}

/* So that a fleet's routes grow evenly. */
static void aim_at_longest(annealer *self) {
    for (int v = 0; v < self->route.layout->vehicles; v++) self->terms[v].present.length = self->route.shares[v].length;
    prices_set_limits(self, 1);
}

/* It leaves all the prizes shuffled in `sites`. */
bool add_needed_prizes(annealer *self, meter *account) {
    chain *route = &self->route;
    const search_layout *layout = route->layout;
    for (int i = 0; i < layout->prizes; i++) {
        int other = rng_below(&self->random, i + 1);
        self->sites[i] = other == i ? i : self->sites[other];
        self->sites[other] = i;
    }
    for (int i = 0; i < layout->prizes; i++) {
        if (self->roles[self->sites[i]] != NEEDED || chain_has(route, self->sites[i])) continue;
        if (self->seeks_time && layout->vehicles > 1) aim_at_longest(self);
        chain_insert(route, self->sites[i], cheapest_insertion(self, self->sites[i], 0, 0, true).after);
        if (!annealer_spend(self, account)) return false;
    }
    return true;
}

bool grow_route(annealer *self, int anchors, meter *account) {
    chain *route = &self->route;
    const search_layout *layout = route->layout;

    if (!add_needed_prizes(self, account)) return false;
    if (self->seeks_time) return true;
    for (int i = 0; i < anchors * layout->vehicles && annealer_spend(self, account); i++) add_anchor(self);
    double price = FIRST_PRICE * layout->mean_value * layout->prizes / (double)(layout->budget + 1) / layout->vehicles;
    for (int idle = 0; idle < MOST_IDLE_PASSES && !account->stopped;) {
        int taken = 0, members = route->member_count;
        double best_rate = take_bargains(self, price, &taken, account);
        if (taken * SLOW_GROWTH <= members) price = MIN(price * PRICE_STEP, best_rate > 0 ? best_rate : price);
        if (taken || best_rate > 0) continue;
        add_anchor(self);
        idle = route->member_count > members ? idle + 1 : MOST_IDLE_PASSES;
    }
    return true;
}
