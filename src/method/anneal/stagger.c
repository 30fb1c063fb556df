/* The other moves charge where the detour is least, which is often where all the vehicles do so at once. These change
 * when a vehicle comes to charge, and leave it to the replay to tell whether that pays. */
#include "method/anneal/annealer.h"

enum { PLACES_TRIED = 6 };
/* The chances that a route is turned round instead, and that it charges once more than before. */
static const double TURNS_ROUND = 0.25, KEEPS_CHARGERS = 0.2;

/* The cheapest of a few places by chance. */
static void charge_elsewhere(annealer *self, int vehicle, int *sites, int *count) {
    const search_layout *layout = self->route.layout;
    int kept = 0, chargers = 0, place = 0, charger = -1;
    for (int i = 0; i < *count; i++) chargers += sites[i] >= layout->first_charger;
    int dropped = chargers && !rng_chance(&self->random, KEEPS_CHARGERS) ? rng_below(&self->random, chargers) : -1;
    for (int i = 0; i < *count; i++)
        if (sites[i] < layout->first_charger || dropped-- != 0) sites[kept++] = sites[i];
    ticks least = NEVER;
    for (int tries = 1 + rng_below(&self->random, PLACES_TRIED); tries > 0; tries--) {
        int gap = rng_between(&self->random, 0, kept);
        int from = gap ? sites[gap - 1] : layout_start(layout, vehicle),
            to = gap < kept ? sites[gap] : layout_end(layout, vehicle);
        int site = layout->docks[from * layout->dock_count + rng_below(&self->random, MIN(layout->dock_count, 2))];
        ticks detour =
            (ticks)layout_cost(layout, from, site) + layout_cost(layout, site, to) - layout_cost(layout, from, to);
        if (site != from && site != to && detour < least) least = detour, place = gap, charger = site;
    }
    *count = kept + (charger >= 0);
    if (charger < 0) return;
    memmove(sites + place + 1, sites + place, (kept - place) * sizeof *sites);
    sites[place] = charger;
}

bool stagger_charging(annealer *self) {
    chain *route = &self->route;
    const search_layout *layout = route->layout;
    int vehicle = rng_below(&self->random, layout->vehicles), *sites = self->sites;
    int count = chain_list(route, vehicle, true, sites), start = layout_start(layout, vehicle);
    if (!count || count >= MOST_INSERTIONS || !route->spare_count || !layout->dock_count ||
        !layout->vehicle[vehicle].alone->chargers)
        return false;
    if (rng_chance(&self->random, TURNS_ROUND)) reverse_ints(sites, count);
    else charge_elsewhere(self, vehicle, sites, &count);
    while (!chain_is_end(route, route->links[start].next)) chain_remove(route, route->links[start].next);
    for (int i = 0, after = start; i < count; i++) after = chain_insert(route, sites[i], after);
    self->work += chain_move_work(route);
    return true;
}
