/* Recombination: between two prizes that both routes take, go the way that another annealer went. Routes from different
 * starts are each good in different parts, and this brings those parts together. */
#include "method/anneal/annealer.h"

enum { LONGEST_LOAN = 100, TRIES = 8, TRY_WORK = 300 };
static_assert(LONGEST_LOAN - 1 <= MOST_INSERTIONS, "a loan must fit the journal");
static const double EARLY_END_CHANCE = 0.3; /* where the two routes meet, but part again at once */

void annealer_lend(annealer *self) {
    const search_layout *layout = self->route.layout;
    lent_route *lent = &self->lent;
    lent->count = 0;
    for (int v = 0; self->is_under_way && v < layout->vehicles; v++) {
        lent->count += chain_list(&self->route, v, true, lent->sites + lent->count);
        lent->sites[lent->count++] = -1;
    }
    for (int i = 0; i < lent->count; i++)
        if (lent->sites[i] >= 0 && lent->sites[i] < layout->prizes) lent->place_of[lent->sites[i]] = i;
}

static int lent_site(const lent_route *lent, int place) {
    return place >= 0 && place < lent->count ? lent->sites[place] : -1;
}

/* Lists the next few slots in `self->sites`, with their places there in `self->positions`; returns how many. */
static int list_ahead(annealer *self, int slot) {
    int count = 0;
    while (count < LONGEST_LOAN && !chain_is_end(&self->route, slot = self->route.links[slot].next))
        self->sites[self->positions[slot] = count++] = slot;
    return count;
}

/* Lists a lender's sites after `first`, up to a prize that also lies a little ahead on the route; returns how many. */
static int list_loan(annealer *self, int first, int *loan) {
    const chain *route = &self->route;
    const search_layout *layout = route->layout;
    const lent_route *lent = &self->lenders[rng_below(&self->random, self->lender_count)].lent;
    int place = lent->place_of[first];
    int way = layout->is_directed || layout->has_windows || rng_chance(&self->random, 0.5) ? 1 : -1;
    if (lent_site(lent, place) != first || lent_site(lent, place + way) == route->links[route->links[first].next].site)
        return 0;
    int ahead = list_ahead(self, first);
    for (int length = 0, site; length < LONGEST_LOAN && (site = lent_site(lent, place += way)) >= 0;) {
        loan[length++] = site;
        if (site >= layout->prizes || !chain_has(route, site)) continue;
        bool is_ahead = (unsigned)self->positions[site] < (unsigned)ahead && self->sites[self->positions[site]] == site;
        if (is_ahead && (route->links[route->links[site].next].site == lent_site(lent, place + way) ||
                         rng_chance(&self->random, EARLY_END_CHANCE)))
            return length;
    }
    return 0;
}

static bool keeps_the_needed(const annealer *self, int first, const int *loan, int length) {
    const chain *route = &self->route;
    for (int slot = route->links[first].next; slot != loan[length - 1]; slot = route->links[slot].next) {
        if (chain_is_charger(route, slot) || self->roles[slot] != NEEDED) continue;
        int i = 0;
        while (i < length && loan[i] != slot) i++;
        if (i == length) return false;
    }
    return true;
}

static void take_loan(annealer *self, int first, const int *loan, int length) {
    chain *route = &self->route;
    while (route->links[first].next != loan[length - 1]) chain_remove(route, route->links[first].next);
    for (int i = 0, after = first; i < length - 1; i++) {
        bool is_prize = loan[i] < route->layout->prizes;
        if (is_prize ? self->roles[loan[i]] == BARRED : !route->spare_count) continue;
        if (is_prize && chain_has(route, loan[i])) chain_remove(route, loan[i]);
        after = chain_insert(route, loan[i], after);
    }
    self->work += chain_move_work(route);
}

bool borrow_stretch(annealer *self) {
    const chain *route = &self->route;
    for (int turn = 0; turn < TRIES && route->member_count; turn++) {
        int loan[LONGEST_LOAN], first = route->members[rng_below(&self->random, route->member_count)];
        int length = list_loan(self, first, loan);
        self->work += TRY_WORK / (length ? 1 : 3);
        if (!length || !keeps_the_needed(self, first, loan, length)) continue;
        take_loan(self, first, loan, length);
        return true;
    }
    return false;
}
