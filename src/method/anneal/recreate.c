/* One move of ruin and recreate, after the string removals of Christiaens and Vanden Berghe (2020): take a few strings
 * out of the route near a seed, put back what pays of them and of their unvisited neighbours, and drop what then no
 * longer pays. */
#include "method/anneal/kin.h"
#include "method/anneal/prices.h"
#include "method/anneal/timeline.h"

#include <math.h>

enum { MOST_STRINGS = 3, LONGEST_STRING = 10, MOST_NEWCOMERS = 18, LONGEST_DROP = 3, MOST_LATE_DROPS = 128 };

/* Those removed, a neighbour of each, and the newcomers. Each may go in twice, and one a third time by chance. */
enum { MOST_CANDIDATES = 2 * (MOST_STRINGS * LONGEST_STRING + MOST_KIN) + MOST_NEWCOMERS };
static_assert(MOST_SWAPPED + 2 * MOST_CANDIDATES + 1 + MOST_KIN + 2 * MOST_CHARGERS_ADDED <= MOST_INSERTIONS,
              "a move must fit the journal");

enum { NEAREST_INVITED = 8 }; /* of a removed prize's neighbours, one of so many is invited */

/* The chances that a move does each of these. */
static const double SEEDS_ON_ROUTE = 0.8, SEEDS_ANYWHERE_IN_LEVEL = 0.1;
static const double SWAPS_TAILS = 0.1, SPREADS_OVER_VEHICLES = 0.5, REMOVES_CHARGERS = 0.6;
static const double MENDS_TRIPS_FIRST = 0.7, FORCES_NEWCOMERS = 0.3, FORCES_KEY = 0.8, REMOVES_KIN = 0.5;

static const double LONGEST_STRING_SHARE = 0.4; /* of a vehicle's prizes */
static const double VALUE_NOISE = 0.2;          /* in sorting by value */
static const double LEAST_COVER = 0.5;          /* a prize worth this share of its cost may be taken, by chance */

typedef enum { BY_CHANCE, BY_VALUE, NEAREST_FIRST, FARTHEST_FIRST } ordering;
static const ordering ORDERINGS[] = {BY_CHANCE, BY_CHANCE, BY_CHANCE,     BY_CHANCE,
                                     BY_VALUE,  BY_VALUE,  NEAREST_FIRST, FARTHEST_FIRST};

typedef struct {
    int prize;
    float rank;
} candidate;

typedef struct {
    annealer *self;
    int seed, count, gaps;
    candidate list[MOST_CANDIDATES];
} move;

static void nominate(move *step, int prize) {
    annealer *self = step->self;
    if (prize >= self->route.layout->prizes || chain_has(&self->route, prize) || self->roles[prize] == BARRED) return;
    for (int i = 0; i < step->count; i++)
        if (step->list[i].prize == prize) return;
    assert(step->count < MOST_CANDIDATES);
    step->list[step->count++] = (candidate){prize, 0};
}

static void remove_string(move *step, int around) {
    annealer *self = step->self;
    chain *route = &self->route;
    const search_layout *layout = route->layout;
    int vehicle = route->links[around].vehicle, slot = around;
    double share =
        layout->sums_times && layout->vehicles > 1 ? 1 : LONGEST_STRING_SHARE; /* a sum may gain by one route fewer */
    int length = rng_between(&self->random, 1, CLAMP((int)(share * route->shares[vehicle].prizes), 2, LONGEST_STRING));
    for (int back = rng_below(&self->random, length);
         back > 0 && route->links[slot].previous != layout_start(layout, vehicle); back--)
        slot = route->links[slot].previous;
    bool takes_chargers = layout->has_battery && rng_chance(&self->random, REMOVES_CHARGERS);
    for (int next; length-- > 0 && !chain_is_end(route, slot); slot = next) {
        next = route->links[slot].next;
        if (chain_is_charger(route, slot) && !takes_chargers) continue;
        int before = route->links[slot].previous;
        if (!self->touched_count || self->touched[self->touched_count - 1] != before) annealer_touch(self, before);
        chain_remove(route, slot);
        nominate(step, slot);
    }
}

/* Only together can a prize and its kin change their vehicle. */
static void remove_kin(move *step, int prize) {
    annealer *self = step->self;
    int group[MOST_KIN], count = kin_list_group(self->route.layout, prize, group);
    for (int i = 0; i < count; i++) {
        if (!chain_has(&self->route, group[i])) continue;
        annealer_touch(self, self->route.links[group[i]].previous);
        chain_remove(&self->route, group[i]);
        nominate(step, group[i]);
    }
}

static void ruin(move *step) {
    annealer *self = step->self;
    const chain *route = &self->route;
    const search_layout *layout = route->layout;
    const neighbour *near = layout_neighbours(layout, step->seed);
    int strings = rng_between(&self->random, 1, MOST_STRINGS), last_ruined = -1;
    bool spreads = layout->vehicles > 1 && rng_chance(&self->random, SPREADS_OVER_VEHICLES);
    for (int i = -1; i < layout->neighbour_count && strings > 0; i++) {
        int site = i < 0 ? step->seed : near[i].site;
        if (layout_is_terminal(layout, site))
            site = chain_is_end(route, site) ? route->links[site].previous : route->links[site].next;
        if (layout_is_terminal(layout, site) || !chain_has(route, site)) continue;
        if (spreads && route->links[site].vehicle == last_ruined) continue;
        last_ruined = route->links[site].vehicle;
        remove_string(step, site);
        strings--;
    }
    if (layout->has_order && step->count && rng_chance(&self->random, REMOVES_KIN))
        remove_kin(step, step->list[rng_below(&self->random, step->count)].prize);
    /* An idle vehicle may be nobody's neighbour. */
    if (layout->vehicles > 1) annealer_touch(self, layout_start(layout, rng_below(&self->random, layout->vehicles)));
    step->gaps = self->touched_count;
}

static void invite_newcomers(move *step) {
    annealer *self = step->self;
    const search_layout *layout = self->route.layout;
    const neighbour *near = layout_neighbours(layout, step->seed);
    int removed = step->count, wanted = removed + rng_between(&self->random, 1, MOST_NEWCOMERS);
    nominate(step, step->seed);
    for (int i = 0; i < layout->neighbour_count && step->count < wanted; i++) nominate(step, near[i].site);
    for (int i = 0; i < removed; i++) {
        int nearness = rng_below(&self->random, MIN(layout->neighbour_count, NEAREST_INVITED));
        nominate(step, layout_neighbours(layout, step->list[i].prize)[nearness].site);
    }
}

static void sort_candidates(move *step) {
    annealer *self = step->self;
    const search_layout *layout = self->route.layout;
    ordering order = ORDERINGS[rng_below(&self->random, COUNT_OF(ORDERINGS))];
    for (int i = 0; i < step->count; i++) {
        candidate next = step->list[i];
        double chance = rng_unit(&self->random);
        next.rank = (float)(order == BY_CHANCE       ? chance
                            : order == BY_VALUE      ? -(layout->value[next.prize] + 1) * (1 + VALUE_NOISE * chance)
                            : order == NEAREST_FIRST ? layout_cost(layout, step->seed, next.prize)
                                                     : -layout_cost(layout, step->seed, next.prize));
        int j = i;
        for (; j > 0 && step->list[j - 1].rank > next.rank; j--) step->list[j] = step->list[j - 1];
        step->list[j] = next;
    }
}

static void offer(move *step, int prize, double overload_price, bool is_forced) {
    annealer *self = step->self;
    chain *route = &self->route;
    if (chain_has(route, prize)) return;
    is_forced |= self->roles[prize] == NEEDED || (self->roles[prize] == KEY && rng_chance(&self->random, FORCES_KEY));
    insertion place = cheapest_insertion(self, prize, step->gaps, overload_price, is_forced);
    if (place.after < 0) return;
    if (!is_forced &&
        route->layout->value[prize] <= (LEAST_COVER + (1 - LEAST_COVER) * rng_unit(&self->random)) * place.loss)
        return;
    chain_forecast(route, place.added);
    annealer_touch(self, chain_insert(route, prize, place.after));
    assert(chain_is_as_forecast(route));
}

/* The cheapest place for a prize is judged without the charging, the waits and the later prizes, so it may always be
 * with the wrong vehicle. The fewer the prizes, the likelier that is, and the likelier any other place is right. */
static void place_one_by_chance(move *step) {
    annealer *self = step->self;
    chain *route = &self->route;
    if (!step->count || !rng_chance(&self->random, 1.0 / (route->layout->prizes + 1))) return;
    int prize = step->list[rng_below(&self->random, step->count)].prize;
    int vehicle = rng_below(&self->random, route->layout->vehicles), after = layout_start(route->layout, vehicle);
    if (!layout_allows(route->layout, vehicle, prize)) return;
    for (int passed = rng_between(&self->random, 0, route->shares[vehicle].prizes); passed > 0;
         passed -= !chain_is_charger(route, after))
        after = route->links[after].next;
    annealer_touch(self, after);
    annealer_touch(self, chain_insert(route, prize, after));
}

/* A prize brings those that it must come after, whatever they are worth by themselves; else it goes again. */
static void complete_order(move *step, double overload_price) {
    const chain *route = &step->self->route;
    for (int i = 0, brought = 0; i < step->count; i++) {
        int missing[MOST_KIN], prize = step->list[i].prize;
        int count = chain_has(route, prize) ? kin_list_missing(route, prize, missing) : 0;
        for (int k = 0; k < count && brought++ < MOST_KIN; k++)
            if (step->self->roles[missing[k]] != BARRED) offer(step, missing[k], overload_price, true);
    }
    kin_drop_orphans(step->self);
}

/* Drops the first of the segments that begin at `first` whose prizes are worth less than their time. */
static void drop_segment(annealer *self, int first) {
    chain *route = &self->route;
    const search_layout *layout = route->layout;
    const chain_link *links = route->links;
    int before = links[first].previous;
    ticks spent = links[before].leg;
    double value = 0, price = prices_of_time(self, links[first].vehicle, 0);
    for (int last = first, length = 1; length <= LONGEST_DROP && last < layout->prizes && self->roles[last] == OPTIONAL;
         last = links[last].next, length++) {
        if (layout->has_order && kin_depend_on(route, last)) return;
        spent += layout->service[last] + links[last].leg;
        value += layout->value[last];
        if (value >= price * (double)spent * (1 + self->overload_price)) continue;
        ticks saved = spent - chain_cost(route, before, links[last].next);
        double relief = route->overload
                            ? -self->overload_price * (double)chain_added_overload(route, links[first].trip, -saved)
                            : 0;
        if (value >= price * ((double)saved + relief)) continue;
        chain_forecast(route, -saved);
        while (length-- > 0) chain_remove(route, links[before].next);
        assert(chain_is_as_forecast(route));
        return;
    }
}

/* While a vehicle is late, drops the prize that is worth least for the lateness that it causes. */
static void drop_for_lateness(annealer *self, int vehicle, int spared) {
    chain *route = &self->route;
    const chain_link *links = route->links;
    for (int drops = 0; drops < MOST_LATE_DROPS; drops++) {
        self->work += timeline_refresh(route, vehicle);
        if (!route->shares[vehicle].lateness) return;
        double least = INFINITY;
        int dropped = -1;
        for (int prize = links[layout_start(route->layout, vehicle)].next; !chain_is_end(route, prize);
             prize = links[prize].next) {
            if (chain_is_charger(route, prize)) continue;
            int before = links[prize].previous, after = links[prize].next;
            ticks arrival, relief = timeline_lateness_by(route, before, links[before].leg, prize, links[prize].leg,
                                                         after, &arrival);
            if (!relief || self->roles[prize] != OPTIONAL || prize == spared) continue;
            relief -= timeline_lateness_across(route, before, chain_cost(route, before, after), after);
            if (route->layout->value[prize] < least * (double)relief)
                least = route->layout->value[dropped = prize] / (double)relief;
        }
        self->work += 5 * (int64_t)route->shares[vehicle].prizes;
        if (dropped < 0) return;
        chain_remove(route, dropped);
    }
}

/* Only from the vehicles that the move has changed, so that it is judged by what it did. */
static void drop_the_late(annealer *self, int spared) {
    if (!self->route.layout->has_windows || self->seeks_time) return;
    for (int v = 0; v < self->route.layout->vehicles; v++)
        if (self->route.shares[v].is_changed) drop_for_lateness(self, v, spared);
}

/* A prize that fits is worth having in a best route, however dear. */
static bool may_be_best(const annealer *self) {
    const chain *route = &self->route;
    bool may = route->score > self->best.score;
    for (int v = 0; may && v < route->layout->vehicles; v++)
        may = route->shares[v].length <= route->layout->vehicle[v].budget;
    return may;
}

static void drop_what_does_not_pay(annealer *self) {
    const chain *route = &self->route;
    for (int i = 0; i < self->touched_count; i++) {
        int slot = self->touched[i], next = route->links[slot].next;
        if (next >= 0 && next < route->layout->prizes) drop_segment(self, next);
        if (slot < route->layout->prizes && chain_has(route, slot)) drop_segment(self, slot);
    }
    self->work += 50 * (int64_t)self->touched_count;
}

void ruin_and_recreate(annealer *self) {
    chain *route = &self->route;
    const search_layout *layout = route->layout;
    move step;
    step.self = self;
    step.count = self->touched_count = 0;
    bool on_route = route->member_count && (self->seeks_time || rng_chance(&self->random, SEEDS_ON_ROUTE));
    if (layout->job->problem->level && rng_chance(&self->random, SEEDS_ANYWHERE_IN_LEVEL)) on_route = false;
    step.seed = on_route ? route->members[rng_below(&self->random, route->member_count)]
                         : rng_below(&self->random, layout->prizes);
    bool is_new = !chain_has(route, step.seed);
    if (layout->vehicles > 1 && !is_new && rng_chance(&self->random, SWAPS_TAILS)) swap_tails(self, step.seed);
    ruin(&step);
    int removed = step.count;
    if (!self->seeks_time) invite_newcomers(&step);
    else if (self->roles[step.seed] == KEY) nominate(&step, step.seed);
    if (layout->vehicles > 1) place_one_by_chance(&step);

    /* With a battery, either the trips are mended first and the prizes fitted into them, or the other way round. */
    double overload_price =
        layout->has_battery && rng_chance(&self->random, MENDS_TRIPS_FIRST) ? self->overload_price : 0;
    if (overload_price > 0) add_chargers(self);
    if (step.count > removed && (is_new || rng_chance(&self->random, FORCES_NEWCOMERS)))
        for (int i = removed, end = rng_between(&self->random, removed + 1, step.count); i < MIN(end, step.count); i++)
            offer(&step, step.list[i].prize, overload_price, true);
    drop_the_late(self, step.seed);
    sort_candidates(&step);
    for (int i = 0; i < step.count; i++) offer(&step, step.list[i].prize, overload_price, false);
    drop_the_late(self, -1);
    if (layout->has_order) complete_order(&step, overload_price);
    if (layout->has_battery) add_chargers(self);
    if (!self->seeks_time && !may_be_best(self)) drop_what_does_not_pay(self);
    if (layout->has_battery) drop_chargers(self);
    self->work += 300 + chain_move_work(route);
}
