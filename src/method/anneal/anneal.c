/* The search crosses the edge of what is legal, at the prices of prices.h, and notes each legal route that it meets. */
#include "method/anneal/anneal.h"

#include "method/anneal/kin.h"
#include "method/anneal/prices.h"
#include "method/anneal/queued.h"
#include "method/anneal/replay.h"
#include "problem/level.h"
#include "problem/schedule.h"

#include <math.h>

enum { MOVES_A_ROUND = 16 };
enum { WORK_A_TIDY = 12, WORK_A_SCHEDULE = 4 }; /* on moves, for each unit of work on those */
enum { FIRST_TIDY_WORK_A_SLOT = 2000 };
enum { LATEST_TO_SCHEDULE = 4 }; /* a route is scheduled only if it is over its budget by at most one part in this */
static const double BORROWING_CHANCE = 0.3, STAGGERING_CHANCE = 0.15;
/* Where only time matters, the mean legs that count as a mean prize. An order keeps prizes from their neighbours. */
static const double HEAT_OF_A_LEG = 0.5, HEAT_IN_ORDER = 4, RUGGED_HEAT = 40;

void annealer_create(annealer *self, const search_layout *layout, uint64_t seed, arena *pool) {
    *self = (annealer){.random = {seed}, .roles = TAKE(pool, uint8_t, layout->prizes)};
    chain_create(&self->route, layout, pool);
    self->terms = TAKE(pool, vehicle_terms, layout->vehicles);
    self->sites = TAKE(pool, int, self->route.slots);
    self->backup = TAKE(pool, int, self->route.slots);
    self->positions = TAKE_ZEROS(pool, int, self->route.slots);
    self->lent = (lent_route){TAKE(pool, int, self->route.slots), 0, TAKE_ZEROS(pool, int, layout->prizes)};
    self->turned = TAKE(pool, ticks, self->route.slots);
}

void annealer_free(annealer *self) {
    VEC_FREE(self->best.visits);
    VEC_FREE(self->trial.visits);
    queues_free(&self->desk);
}

static void keep_trial_if_best(annealer *self, meter *account) {
    if (!tour_improves(&self->trial, &self->best)) return;
    if (self->route.layout->has_queues && !queued_book_trial(self, account)) return;
    SWAP(tour_route, self->trial, self->best);
    meter_note_route(account, self->best.score, self->best.time);
}

/* Of the routes that were last tried. */
static void note_if_best(annealer *self, meter *account) {
    const chain *route = &self->route;
    const search_layout *layout = route->layout;
    tour_route *trial = &self->trial, hope = {.found = true, .score = route->score};
    if (self->best.found && route->score < self->best.score) return;
    for (int v = 0; v < layout->vehicles; v++) {
        tally sum = self->terms[v].tried;
        if (sum.overload || sum.length > layout->vehicle[v].budget) return;
        tour_add_times(layout->vehicle[v].alone, &hope, sum.length << layout->shift,
                       chain_travel(route, v) << layout->shift);
    }
    if (!tour_improves(&hope, &self->best)) return;
    self->work += 10 * (int64_t)route->member_count;
    tour_begin_joining(trial);
    trial->score = route->score;

    for (int v = 0; v < layout->vehicles && trial->found; v++) {
        replayed walk = replay_chain(route, v, &trial->visits);
        trial->found = (!walk.is_starved || meter_out_of_memory(account)) && !walk.fault &&
                       rules_in_time(layout->vehicle[v].alone, walk.time);
        self->work += walk.work;
        tour_add_times(layout->vehicle[v].alone, trial, walk.time, walk.travel);
    }
    keep_trial_if_best(self, account);
}

/* Steps `next` past the visits of one vehicle. */
static void load_visits(annealer *self, int vehicle, const visit **next, const visit *end) {
    const search_layout *layout = self->route.layout;
    int kept = 0;
    for (; *next < end && !tour_is_end(layout->job->problem, (*next)->node); ++*next) {
        int site = (*next)->node < tour_nodes(layout->job->problem) ? layout->site_of[(*next)->node] : -1;
        if (site >= 0 && kept < self->route.slots && (!kept || site != self->sites[kept - 1]))
            self->sites[kept++] = site;
    }
    *next += *next < end;
    chain_load(&self->route, vehicle, self->sites, kept);
}

/* Gives a vehicle the first `count` of `sites`, which are prizes, with the best chargers for that order. */
static void load_and_charge(annealer *self, int vehicle, int count, label_pool *pool, meter *account) {
    const search_layout *layout = self->route.layout;
    chain_load(&self->route, vehicle, self->sites, count);
    prices_try(self);
    if (!layout->has_battery || !self->terms[vehicle].tried.overload) return;
    tour_problem unhurried = *layout->vehicle[vehicle].alone;
    tour_route *charged = &self->trial;
    unhurried.vehicle.budget = NEVER;
    charged->found = false;
    for (int i = 0; i < count; i++) self->sites[i] = layout->nodes[self->sites[i]];
    if (!unhurried.level)
        schedule_order(&unhurried, &layout->job->reach.alone[vehicle], self->sites, count, pool, charged, account);
    const visit *next = charged->visits.at;
    if (charged->found && charged->visits.count - 1 - count <= self->route.spare_count)
        load_visits(self, vehicle, &next, next + charged->visits.count);
    else add_chargers_everywhere(self, vehicle, account);
}

/* Tries the untangled order and, if that is no better, the best chargers for the order as it is. */
static void tidy(annealer *self, int vehicle, label_pool *pool, meter *account) {
    chain *route = &self->route;
    double before = prices_review(self);
    int kept = chain_list(route, vehicle, true, self->backup);
    for (int untangles = 1; untangles >= 0 && !account->stopped; untangles--) {
        int count = chain_list(route, vehicle, false, self->sites);
        if (untangles ? !untangle(self, vehicle, count, account) : !route->layout->has_battery) continue;
        load_and_charge(self, vehicle, count, pool, account);
        double after = prices_review(self);
        note_if_best(self, account);
        if (after > before) break;
        chain_load(route, vehicle, self->backup, kept);
    }
    account->work += 60 * (int64_t)route->slots / route->layout->vehicles;
}

static bool is_key(const search_layout *layout, int prize) {
    const tour_level *level = layout->job->problem->level;
    return level && level->locks.key_of[layout->nodes[prize]] >= 0;
}

static void start_afresh(annealer *self, bool seeks_time) {
    const search_layout *layout = self->route.layout;
    self->seeks_time = seeks_time || layout->mean_value == 0;
    for (int prize = 0; prize < layout->prizes; prize++)
        self->roles[prize] = layout_is_required(layout, prize) ? NEEDED : is_key(layout, prize) ? KEY : OPTIONAL;
    self->best.found = false;
    chain_clear(&self->route);
    if (layout->job->problem->level)
        self->route.toll = rng_chance(&self->random, 0.5) ? 0 : NEVER / SORTIE_MAX_LEVEL_POINTS;
    prices_begin(self);
}

static void settle_prizes(annealer *self) {
    self->seeks_time = true;
    for (int prize = 0; prize < self->route.layout->prizes; prize++)
        if (self->roles[prize] != KEY || self->route.layout->value[prize] > 0)
            self->roles[prize] = chain_has(&self->route, prize) ? NEEDED : BARRED;
    prices_set_out(self);
}

static bool set_out(annealer *self, meter *account) {
    if (self->seeks_time) settle_prizes(self);
    else prices_set_out(self);
    self->is_under_way = true;
    note_if_best(self, account);
    return !account->stopped;
}

bool annealer_grow(annealer *self, int anchors, label_pool *pool, meter *account) {
    start_afresh(self, false);
    if (!grow_route(self, anchors, account)) return false;
    kin_drop_orphans(self);
    prices_try(self);
    note_if_best(self, account);
    for (int v = 0; v < self->route.layout->vehicles && annealer_spend(self, account); v++) {
        int count = chain_list(&self->route, v, false, self->sites);
        untangle(self, v, count, account);
        load_and_charge(self, v, count, pool, account);
    }
    return set_out(self, account);
}

bool annealer_adopt(annealer *self, const visit_list *visits, bool seeks_time, label_pool *pool, meter *account) {
    int vehicles = self->route.layout->vehicles;
    const visit *next = visits->at;
    start_afresh(self, seeks_time);
    for (int v = 0; v < vehicles; v++) load_visits(self, v, &next, visits->at + visits->count);
    if (!add_needed_prizes(self, account)) return false;
    kin_drop_orphans(self);
    prices_try(self);
    for (int v = 0; v < vehicles && annealer_spend(self, account); v++)
        if (self->route.layout->has_battery && self->terms[v].tried.overload)
            load_and_charge(self, v, chain_list(&self->route, v, false, self->sites), pool, account);
    return set_out(self, account);
}

bool annealer_follow(annealer *self, const int *order, int count, label_pool *pool, meter *account) {
    visit_list *visits = &self->trial.visits;
    if (!VEC_RESIZE(*visits, count)) return meter_out_of_memory(account);
    for (int i = 0; i < count; i++) visits->at[i] = (visit){order[i], 0};
    return annealer_adopt(self, visits, false, pool, account);
}

/* Routes that score more than the best, but are a little late or overdrawn, may fit with other chargers. */
static void try_best_chargers(annealer *self, label_pool *pool, meter *account) {
    const chain *route = &self->route;
    const search_layout *layout = route->layout;
    if ((self->best.found && route->score <= self->best.score) || self->scheduling_allowance < 0) return;
    int_vec order = {self->sites};
    for (int v = 0; v < layout->vehicles; v++) {
        if (self->terms[v].tried.length > layout->vehicle[v].budget + layout->vehicle[v].budget / LATEST_TO_SCHEDULE)
            return;
        order.count += chain_list(route, v, false, order.at + order.count);
        order.at[order.count++] = layout_end(layout, v);
    }
    for (int i = 0; i < order.count; i++) order.at[i] = layout->nodes[order.at[i]];
    int64_t before = account->work;
    if (schedule_fleet(layout->job->problem, &layout->job->reach, &order, pool, &self->trial, account))
        keep_trial_if_best(self, account);
    self->scheduling_allowance -=
        (WORK_A_SCHEDULE + order.count / 20) * (account->work - before + 10 * (int64_t)order.count);
}

static void make_move(annealer *self) {
    if (self->route.layout->has_queues && rng_chance(&self->random, STAGGERING_CHANCE) && stagger_charging(self))
        return;
    if (!self->lender_count || !rng_chance(&self->random, BORROWING_CHANCE) || !borrow_stretch(self))
        ruin_and_recreate(self);
}

static void run_round(annealer *self, double temperature, label_pool *pool, meter *account) {
    chain *route = &self->route;
    double present = prices_review(self);
    self->scheduling_allowance = MIN(self->scheduling_allowance, 0);
    for (int i = 0; i < MOVES_A_ROUND && annealer_spend(self, account); i++) {
        chain_begin_move(route);
        make_move(self);
        double next = prices_try(self);
        note_if_best(self, account);
        if (route->layout->has_battery && !route->layout->job->problem->level) try_best_chargers(self, pool, account);
        bool is_kept = next >= present || next - present > temperature * log(rng_unit(&self->random));
        chain_end_move(route, is_kept);
        if (is_kept) {
            present = next;
            prices_accept(self);
        } else {
            prices_reject(self);
        }
    }
    prices_adjust(self);
}

static double between(double first, double last, double share) {
    return first * pow(last / first, share);
}

cooling cooling_part(cooling whole, double from, double to) {
    return (cooling){between(whole.first_temperature, whole.last_temperature, from),
                     between(whole.first_temperature, whole.last_temperature, to),
                     between(whole.first_width, whole.last_width, from),
                     between(whole.first_width, whole.last_width, to)};
}

/* More than the usual heat would keep it from finding a first legal route. */
static double heat_of(const annealer *self) {
    const search_layout *layout = self->route.layout;
    if (!self->best.found) return HEAT_OF_A_LEG;
    return prices_are_rugged(layout) ? RUGGED_HEAT : layout->has_order ? HEAT_IN_ORDER : HEAT_OF_A_LEG;
}

void annealer_anneal(annealer *self, cooling plan, int64_t enough, label_pool *pool, meter *account) {
    const chain *route = &self->route;
    const search_layout *layout = route->layout;
    double seconds = meter_left(account);
    for (int64_t next_tidy = account->work + FIRST_TIDY_WORK_A_SLOT * (int64_t)route->slots;
         !self->best.found || self->best.score < enough;) {
        double share = seconds > 0 ? CLAMP(1 - meter_left(account) / seconds, 0, 1) : 1;
        if (!self->seeks_time && self->best.found && self->best.score == layout->total_value &&
            route->score == layout->total_value)
            settle_prizes(self);
        double unit = self->seeks_time ? heat_of(self) * (double)(route->length - route->service) /
                                             (route->member_count + layout->vehicles)
                                       : layout->mean_value;
        prices_set_limits(self, between(plan.first_width, plan.last_width, share));
        run_round(self, unit * between(plan.first_temperature, plan.last_temperature, share), pool, account);
        if (account->stopped) break;
        if (account->work < next_tidy) continue;
        int64_t work = account->work;
        for (int v = 0; v < layout->vehicles && annealer_spend(self, account); v++) tidy(self, v, pool, account);
        next_tidy = account->work + WORK_A_TIDY * (account->work - work);
    }
    assert(chain_is_sound(route));
}
