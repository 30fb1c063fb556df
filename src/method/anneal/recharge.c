/* Chargers come and go within each move, so that they shape the route and are not patched in at the end. */
#include "method/anneal/annealer.h"

/* Splits a trip at the charger that most lowers its time and overload. Returns the new slot, or -1 if none does. */
static int split_trip(annealer *self, int trip) {
    chain *route = &self->route;
    const search_layout *layout = route->layout;
    ticks excess = route->excess[trip];
    if (excess <= 0 || !route->spare_count) return -1;
    const layout_vehicle *vehicle = chain_vehicle(route, trip);
    ticks range = vehicle->range, load = excess + range,
          before = chain_is_charger(route, trip) ? 0 : vehicle->first_drain;
    double best_gain = 0;
    ticks best_left = 0;
    int best_site = -1, best_after = -1, slot = trip;
    do {
        const chain_link *here = &route->links[slot];
        int next_site = route->links[here->next].site;
        before += vehicle->drain[here->site];
        ticks after = load - before - here->leg, least_left = MAX(before - range, 0) + MAX(after - range, 0);
        for (int i = 0; i < layout->dock_count && self->overload_price * (double)(excess - least_left) > best_gain;
             i++) {
            int site = layout->docks[here->site * layout->dock_count + i];
            if (!layout_allows(layout, here->vehicle, site)) continue;
            ticks there = layout_paced(layout, here->vehicle, layout_cost_at(layout, site, INWARD, here->site)),
                  onward = layout_leg(layout, here->vehicle, site, next_site);
            ticks left = MAX(before + there - range, 0) + MAX(onward + after - range, 0);
            ticks detour = there + onward - here->leg;
            double gain = self->overload_price * (double)(excess - left) - (double)(detour + layout->service[site]) -
                          layout->surcharge[site] * (double)(excess - left + detour);
            if (gain > best_gain) best_gain = gain, best_site = site, best_after = slot, best_left = left;
            self->work += 4;
        }
        self->work += 8;
        before += here->leg;
        slot = here->next;
    } while (slot < layout->prizes);
    if (best_site < 0) return -1;
    ticks overload = route->overload - excess + best_left;
    slot = chain_insert(route, best_site, best_after);
    assert(route->overload == overload);
    (void)overload;
    return slot;
}

void add_chargers(annealer *self) {
    const chain *route = &self->route;
    for (int i = 0, added = 0, hopeless = -1;
         i < self->touched_count && route->overload && added < MOST_CHARGERS_ADDED;) {
        int trip = route->links[self->touched[i]].trip;
        int slot = route->links[self->touched[i]].next >= 0 && trip != hopeless ? split_trip(self, trip) : -1;
        if (slot < 0) {
            if (chain_has(route, self->touched[i])) hopeless = trip;
            i++;
            continue;
        }
        annealer_touch(self, slot);
        annealer_touch(self, trip);
        hopeless = -1;
        added++;
    }
}

void add_chargers_everywhere(annealer *self, int vehicle, meter *account) {
    const chain *route = &self->route;
    for (int slot = layout_start(route->layout, vehicle); !chain_is_end(route, slot); slot = route->links[slot].next)
        while (slot >= route->layout->prizes && annealer_spend(self, account) && split_trip(self, slot) >= 0) continue;
}

static void drop_charger(annealer *self, int slot) {
    chain *route = &self->route;
    if (slot < 0 || !chain_is_charger(route, slot)) return;
    const chain_link *here = &route->links[slot], *before = &route->links[here->previous];
    ticks saved = (ticks)before->leg + here->leg - chain_cost(route, here->previous, here->next);
    ticks drain = route->excess[slot] + chain_vehicle(route, slot)->range;
    ticks overload = chain_added_overload(route, before->trip, drain - saved) - MAX(route->excess[slot], 0);
    saved += route->layout->service[here->site];
    if ((double)saved < self->overload_price * (double)overload) return;
    chain_forecast(route, -saved);
    chain_remove(route, slot);
    assert(chain_is_as_forecast(route));
}

void drop_chargers(annealer *self) {
    const chain *route = &self->route;
    for (int i = 0; i < self->touched_count; i++) {
        int slot = self->touched[i];
        if (!chain_has(route, slot)) continue;
        drop_charger(self, route->links[slot].next);
        drop_charger(self, route->links[slot].trip);
    }
    self->work += 20 * (int64_t)self->touched_count;
}
