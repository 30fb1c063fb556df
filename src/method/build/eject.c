/* Guided ejection (Nagata and Bräysy, 2009). The required prizes that no route serves wait in a pool. One that fits
 * nowhere takes the place of a few others, those that have so far been the easiest to fit, and the required of them
 * join the pool. Then the routes are shaken, so that the same few do not just take turns. */
#include "base/random.h"
#include "method/build/roster.h"

/* For each prize that fits nowhere: the required prizes and the stops that may go, and the shakes that follow. */
enum { MOST_EJECTED = 4, LONGEST_EJECTION = 32, SHAKES = 40 };
static const double DEAREST_SWAP = 0.5, SWAP_CHANCE = 0.5; /* the first, of the time to the tail's first stop */

static const double OPTIONAL_COST = 0.3; /* of ejecting an optional prize, in failures */
enum { SHAKE_WORK = 100 };

typedef struct {
    roster all;
    rng random;
    int_vec pool;  /* with room for every prize */
    int *failures; /* by node: how often a prize has fitted nowhere */
} ejector;

/* The first place at which a vehicle might go on after serving a prize. */
static int first_place_after(const roster *all, int vehicle, int prize) {
    const stop_list *route = &all->routes[vehicle];
    ticks leaves = tour_window_at(all->job->problem, prize).open + all->job->problem->service[prize];
    int low = 1;
    for (int high = route->count; low < high;) {
        int middle = (low + high) / 2;
        if (route->at[middle].latest < leaves) low = middle + 1;
        else high = middle;
    }
    all->account->work += 30;
    return low;
}

/* A quick test that a splice must pass, with chargers or without. */
static bool may_fit(const roster *all, const splice *change, int prize, ticks most) {
    const tour_problem *alone = &all->job->problem->alone[change->vehicle];
    const stop *before = &all->routes[change->vehicle].at[change->first - 1];
    const stop *after = &all->routes[change->vehicle].at[change->end];
    tour_window window = tour_window_at(all->job->problem, prize);
    ticks in = tour_leg_at(alone, prize, INWARD, before->node), out = tour_least_leg(alone, prize, after->node);
    ticks begins = MAX(before->state.time + in, window.open);
    all->account->work += 4 + 2 * leg_work(alone);
    return begins <= window.close && begins + alone->service[prize] + out <= after->latest &&
           in + out - after->leg < most;
}

/* Puts a prize where it adds the least travel. False if it fits nowhere. */
static bool insert(roster *all, int prize) {
    splice best = {.added = NEVER};
    ticks closes = tour_window_at(all->job->problem, prize).close;
    for (int v = 0; v < all->job->problem->vehicles; v++) {
        const stop_list *route = &all->routes[v];
        for (int i = first_place_after(all, v, prize); i < route->count && route->at[i - 1].state.time <= closes; i++) {
            splice change = {v, i, i};
            if (may_fit(all, &change, prize, best.added) && roster_fit(all, &change, prize, best.added)) best = change;
        }
    }
    return best.count && roster_splice(all, &best);
}

static double cost_of_ejecting(const ejector *self, int node) {
    const tour_problem *problem = self->all.job->problem;
    return problem->required[node] ? 1 + self->failures[node] : node < problem->prizes ? OPTIONAL_COST : 0;
}

/* The first stop of the longest string before `end` that may be ejected. */
static int furthest_ejection(const roster *all, const stop_list *route, int end) {
    int first = end;
    for (int required = 0; first > 1 && end - first < LONGEST_EJECTION && required < MOST_EJECTED;)
        required += all->job->problem->required[route->at[--first].node];
    all->account->work += 2 * (int64_t)(end - first);
    return first;
}

/* The string of stops to give up for a prize, whose own have failed least often. Chance breaks ties. */
static splice choose_ejection(ejector *self, int prize) {
    roster *all = &self->all;
    splice best = {0};
    double least = (double)NEVER;
    ticks closes = tour_window_at(all->job->problem, prize).close;
    for (int v = 0; v < all->job->problem->vehicles; v++) {
        const stop_list *route = &all->routes[v];
        for (int end = first_place_after(all, v, prize); end < route->count; end++) {
            int furthest = furthest_ejection(all, route, end);
            if (route->at[furthest - 1].state.time > closes) break;
            double failures = rng_unit(&self->random);
            for (int first = end - 1; first >= furthest; first--) {
                int node = route->at[first].node;
                splice change = {v, first, end};
                all->account->work += 4;
                if ((failures += cost_of_ejecting(self, node)) >= least) break;
                if (may_fit(all, &change, prize, NEVER) && failures < least && roster_fit(all, &change, prize, NEVER))
                    best = change, least = failures;
            }
        }
    }
    return best;
}

/* Makes the splice, and pools the required prizes that it leaves out. */
static bool splice_and_pool(ejector *self, const splice *change) {
    int count = self->pool.count;
    for (int i = change->first; i < change->end; i++) {
        int node = self->all.routes[change->vehicle].at[i].node;
        if (self->all.job->problem->required[node]) self->pool.at[count++] = node;
    }
    if (!roster_splice(&self->all, change)) return false;
    self->pool.count = count;
    return true;
}

/* Swaps the tail from a place with the other vehicle's that makes for the least travel, unless that is much more. */
static void swap_tail(ejector *self, int vehicle, int place) {
    roster *all = &self->all;
    const tour_problem *problem = all->job->problem;
    const stop *own = &all->routes[vehicle].at[place];
    ticks least = (ticks)(DEAREST_SWAP * rng_unit(&self->random) * (double)(own->state.time - own[-1].state.time));
    int partner = -1, partner_place = 0;
    for (int v = 0; v < problem->vehicles; v++) {
        const stop_list *route = &all->routes[v];
        for (int i = first_place_after(all, v, own[-1].node);
             v != vehicle && i < route->count && route->at[i - 1].state.time <= own->latest; i++) {
            const stop *other = &route->at[i];
            ticks there = tour_least_leg(problem, own[-1].node, other->node);
            ticks back = tour_leg_at(problem, own->node, INWARD, other[-1].node);
            ticks added = there + back - own->leg - other->leg;
            all->account->work += 4 + 2 * leg_work(problem);
            if (added < least && own[-1].state.time + there <= other->latest &&
                other[-1].state.time + back <= own->latest)
                least = added, partner = v, partner_place = i;
        }
    }
    if (partner >= 0) roster_swap_tails(all, vehicle, place, partner, partner_place);
}

/* Moves a required prize to its best place, or swaps the tail that it begins. */
static void shake(ejector *self) {
    roster *all = &self->all;
    int vehicle = rng_below(&self->random, all->job->problem->vehicles);
    const stop_list *route = &all->routes[vehicle];
    int place = rng_between(&self->random, 1, route->count - 1);
    if (rng_chance(&self->random, SWAP_CHANCE)) {
        swap_tail(self, vehicle, place);
    } else if (all->job->problem->required[route->at[place].node] &&
               splice_and_pool(self, &(splice){vehicle, place, place + 1})) {
        if (insert(all, VEC_LAST(self->pool))) self->pool.count--;
    }
}

/* The next to be served is drawn by lot. Were it the last to come, a few hard prizes could keep the rest waiting. */
static void empty_pool(ejector *self, int most_ejections) {
    while (self->pool.count && most_ejections > 0 && meter_spend(self->all.account, 0)) {
        int place = rng_below(&self->random, self->pool.count), prize = self->pool.at[place];
        self->pool.at[place] = self->pool.at[--self->pool.count];
        if (insert(&self->all, prize)) continue;
        self->failures[prize]++;
        splice change = choose_ejection(self, prize);
        most_ejections--;
        if (!change.count || !splice_and_pool(self, &change)) self->pool.at[self->pool.count++] = prize;
        for (int i = 0; i < SHAKES && meter_spend(self->all.account, SHAKE_WORK); i++) shake(self);
    }
}

/* Tries once to insert each prize that is required, or each that is not. Required ones that fail join the pool. */
static void insert_all(ejector *self, bool required) {
    const tour_job *job = self->all.job;
    for (int i = 0; i < job->reach.count; i++) {
        int prize = job->reach.prizes[i];
        if (self->all.vehicle_of[prize] != UNSERVED || job->problem->required[prize] != required ||
            !(required || job->problem->value[prize]))
            continue;
        bool is_in = meter_spend(self->all.account, 0) && insert(&self->all, prize);
        if (required && !is_in) self->pool.at[self->pool.count++] = prize;
    }
}

void serve_required(const tour_job *job, const tour_route *first, int most_ejections, uint64_t seed, tour_board *board,
                    meter *account) {
    if (!first->found) return;
    arena_mark mark = job->scratch->top;
    ejector self = {.random = {seed}, .pool = {TAKE(job->scratch, int, job->problem->prizes)}};
    self.failures = TAKE_ZEROS(job->scratch, int, job->problem->prizes);
    if (roster_open(&self.all, job, first, account)) {
        insert_all(&self, true);
        empty_pool(&self, most_ejections);
        if (!self.pool.count) {
            insert_all(&self, false);
            roster_offer(&self.all, board);
        }
    }
    roster_close(&self.all);
    arena_rewind(job->scratch, mark);
}
