/* Cheapest insertion. On a long route only the gaps beside a prize's nearest neighbours on it are tried, and an
 * overdrawn battery or a missed window is priced, not refused. */
#include "method/anneal/kin.h"
#include "method/anneal/prices.h"
#include "method/anneal/timeline.h"

#include <math.h>

enum { NEAREST_ON_ROUTE = 4, SHORT_ROUTE = 12, USUAL_NEIGHBOURS = 24 };
static const double WAIT_WEIGHT = 0.1;

/* A prize to be placed. Each use of `find` fixes some of this, and gets code of its own. */
typedef struct {
    int site;
    const int32_t *in, *out; /* its rows of costs, if the layout has them */
    double overload_price;
    bool for_fleet; /* so the price differs from place to place */
} newcomer;

ALWAYS_INLINE void consider(const annealer *self, newcomer prize, int after, insertion *best) {
    const chain *route = &self->route;
    const chain_link *before = &route->links[after];
    int from = before->site, to = route->links[before->next].site;
    if (prize.for_fleet && !layout_allows(route->layout, before->vehicle, prize.site)) return;
    int32_t in = prize.in ? prize.in[from] : layout_find_cost(route->layout, from, prize.site);
    int32_t out = prize.in ? prize.out[to] : layout_find_cost(route->layout, prize.site, to);
    ticks legs = prize.for_fleet ? (ticks)layout_paced(route->layout, before->vehicle, in) +
                                       layout_paced(route->layout, before->vehicle, out)
                                 : (ticks)in + out;
    ticks detour = legs - before->leg, added = detour + route->layout->service[prize.site];
    double cost = (double)added;
    if (prize.overload_price > 0)
        cost +=
            prize.overload_price *
            (double)chain_added_overload(route, before->trip, detour + chain_vehicle(route, after)->drain[prize.site]);
    if (prize.for_fleet && route->layout->sums_times && self->seeks_time)
        cost += self->overload_price * (double)prices_added_excess(self, before->vehicle, added);
    double loss = prize.for_fleet ? cost * prices_of_time(self, before->vehicle, added / 2) : cost;
    if (loss < best->loss) *best = (insertion){after, added, cost, loss};
}

ALWAYS_INLINE insertion find(annealer *self, newcomer prize, int gaps, bool anywhere) {
    const chain *route = &self->route;
    const search_layout *layout = route->layout;
    const neighbour *near = layout_neighbours(layout, prize.site);
    insertion best = {-1, .loss = INFINITY};
    int found = 0, i = 0, most = anywhere ? layout->neighbour_count : MIN(layout->neighbour_count, USUAL_NEIGHBOURS);
    for (; route->member_count > SHORT_ROUTE && i < most && found < NEAREST_ON_ROUTE; i++) {
        const chain_link *beside = &route->links[near[i].site];
        if (beside->next == OFF_ROUTE) continue;
        if (beside->next >= 0) consider(self, prize, near[i].site, &best);
        if (beside->previous >= 0) consider(self, prize, beside->previous, &best);
        found +=
            !prize.for_fleet || (near[i].site < layout->prizes && layout_allows(layout, beside->vehicle, prize.site));
    }
    for (int gap = 0; gap < gaps; gap++)
        if (route->links[self->touched[gap]].next >= 0) consider(self, prize, self->touched[gap], &best);
    self->work += 100 + 2 * i;
    if (!found && (anywhere || route->member_count <= SHORT_ROUTE)) {
        for (int v = 0; v < layout->vehicles; v++)
            for (int slot = layout_start(layout, v); !chain_is_end(route, slot); slot = route->links[slot].next)
                consider(self, prize, slot, &best);
        self->work += (5 + 2 * layout->cost_work) * (int64_t)(route->member_count + layout->vehicles);
    }
    if (!prize.for_fleet) best.loss *= prices_of_time(self, 0, 0);
    return best;
}

/* With windows, where a prize fits depends more on the time than on its neighbours. So every place is tried, up to the
 * first that is too late. A delay that the windows allow costs a little too, as it leaves less for others. */
static void find_in_time(annealer *self, slot_range range, int prize, double battery_price, insertion *best) {
    chain *route = &self->route;
    int vehicle = route->links[range.first].vehicle, end = route->links[range.last].next;
    const search_layout *layout = route->layout;
    const chain_link *links = route->links;
    double price = prices_of_time(self, vehicle, 0), least = best->loss / price;
    self->work += 30 + timeline_refresh(route, vehicle);
    for (int slot = range.first; slot != end; slot = links[slot].next) {
        self->work += 3;
        /* No cost is looked up where the wait alone makes the route too late. */
        ticks too_late = layout->window[prize].open - route->times[links[slot].next].latest;
        if (self->overload_price * (double)(too_late - route->shares[vehicle].lateness) > least) continue;
        self->work += 2 * (int64_t)layout->cost_work;
        ticks leg_in = layout_paced(layout, vehicle, layout_cost_at(layout, prize, INWARD, links[slot].site));
        ticks leg_out = layout_leg(layout, vehicle, prize, links[links[slot].next].site),
              legs = leg_in + leg_out - links[slot].leg;
        ticks added = legs + layout->service[prize], arrival;
        if ((double)added < least) {
            ticks late = timeline_lateness_by(route, slot, leg_in, prize, leg_out, links[slot].next, &arrival) -
                         timeline_lateness_across(route, slot, links[slot].leg, links[slot].next);
            ticks delay = arrival - route->times[slot].leaves - links[slot].leg;
            double cost =
                (double)added + WAIT_WEIGHT * (double)MAX(delay - added, 0) + self->overload_price * (double)late;
            if (battery_price > 0)
                cost += battery_price * (double)chain_added_overload(route, links[slot].trip,
                                                                     legs + layout->vehicle[vehicle].drain[prize]);
            if (cost < least) *best = (insertion){slot, added, least = cost, cost * price, late > 0};
        }
        if (route->times[slot].leaves > layout->window[prize].close) break;
    }
}

/* For a prize whose kin leave it just these places. */
static insertion find_in_range(annealer *self, slot_range range, int prize, double overload_price) {
    const search_layout *layout = self->route.layout;
    size_t row = (size_t)prize * layout->size;
    newcomer placed = {prize, NULL, NULL, overload_price, true};
    insertion best = {-1, .loss = INFINITY};
    if (layout->costs[OUTWARD]) placed.in = layout->costs[INWARD] + row, placed.out = layout->costs[OUTWARD] + row;
    if (layout->has_windows) find_in_time(self, range, prize, overload_price, &best);
    else
        for (int slot = range.first; slot != self->route.links[range.last].next; slot = self->route.links[slot].next)
            consider(self, placed, slot, &best), self->work += 5 + 2 * layout->cost_work;
    return best;
}

insertion cheapest_insertion(annealer *self, int prize, int gaps, double overload_price, bool anywhere) {
    const search_layout *layout = self->route.layout;
    slot_range range;
    if (!layout->has_battery) overload_price = 0;
    if (layout->has_order && kin_find_range(self, prize, &range))
        return find_in_range(self, range, prize, overload_price);
    if (layout->has_windows) {
        insertion best = {-1, .loss = INFINITY};
        for (int v = 0; v < layout->vehicles; v++) {
            range = (slot_range){layout_start(layout, v), self->route.links[layout_end(layout, v)].previous};
            if (layout_allows(layout, v, prize)) find_in_time(self, range, prize, overload_price, &best);
        }
        return best;
    }
    if (!layout->costs[OUTWARD])
        return find(self, (newcomer){prize, NULL, NULL, overload_price, layout->vehicles > 1}, gaps, anywhere);
    size_t row = (size_t)prize * layout->size;
    const int32_t *in = layout->costs[INWARD] + row, *out = layout->costs[OUTWARD] + row;
    if (layout->vehicles > 1) return find(self, (newcomer){prize, in, out, overload_price, true}, gaps, anywhere);
    if (overload_price > 0) return find(self, (newcomer){prize, in, out, overload_price, false}, gaps, anywhere);
    return find(self, (newcomer){prize, in, out, 0, false}, gaps, anywhere);
}
