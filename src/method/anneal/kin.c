#include "method/anneal/kin.h"

#include "problem/order.h"

static bool is_listed(const int *sites, int count, int site) {
    while (count && sites[count - 1] != site) count--;
    return count;
}

/* Appends a prize's kin that lie one way, as far as there is room and they are in reach. */
static int add_kin(const search_layout *layout, int prize, direction way, int *sites, int count) {
    FOR_EACH_KIN (node, layout->job->problem, layout->nodes[prize], way) {
        int site = layout->site_of[*node];
        if (count < MOST_KIN && site >= 0 && !is_listed(sites, count, site)) sites[count++] = site;
    }
    return count;
}

/* Its kin one way, and those of each that is on no route. */
static int list_past_missing(const chain *route, int prize, direction way, int *sites) {
    int count = add_kin(route->layout, prize, way, sites, 0);
    for (int i = 0; i < count; i++)
        if (!chain_has(route, sites[i])) count = add_kin(route->layout, sites[i], way, sites, count);
    return count;
}

int kin_list_group(const search_layout *layout, int prize, int *group) {
    int count = 1;
    group[0] = prize;
    for (int i = 0; i < count; i++)
        for (direction way = OUTWARD; way <= INWARD; way++) count = add_kin(layout, group[i], way, group, count);
    return count;
}

int kin_list_missing(const chain *route, int prize, int *missing) {
    int count = list_past_missing(route, prize, INWARD, missing), kept = 0;
    for (int i = 0; i < count; i++)
        if (!chain_has(route, missing[i])) missing[kept++] = missing[i];
    return kept;
}

/* That of the first of its group which is on a route, and could take it; or -1. */
static int vehicle_of_group(const chain *route, int prize) {
    int group[MOST_KIN], count = kin_list_group(route->layout, prize, group);
    for (int i = 1; i < count; i++)
        if (chain_has(route, group[i]) && layout_allows(route->layout, route->links[group[i]].vehicle, prize))
            return route->links[group[i]].vehicle;
    return -1;
}

bool kin_find_range(annealer *self, int prize, slot_range *range) {
    const chain *route = &self->route;
    int vehicle = vehicle_of_group(route, prize), earlier[MOST_KIN], later[MOST_KIN];
    if (vehicle < 0) return false;
    int earlier_count = list_past_missing(route, prize, INWARD, earlier);
    int later_count = list_past_missing(route, prize, OUTWARD, later);
    range->first = range->last = layout_start(route->layout, vehicle);
    for (int slot = route->links[range->first].next; !chain_is_end(route, slot) && !is_listed(later, later_count, slot);
         slot = route->links[slot].next) {
        if (is_listed(earlier, earlier_count, slot)) range->first = slot;
        range->last = slot;
        self->work += 2 + earlier_count + later_count;
    }
    return true;
}

bool kin_depend_on(const chain *route, int prize) {
    int later[MOST_KIN], count = add_kin(route->layout, prize, OUTWARD, later, 0);
    while (count && !chain_has(route, later[count - 1])) count--;
    return count;
}

static int find_orphans(annealer *self, int vehicle, bool drops) {
    chain *route = &self->route;
    const search_layout *layout = route->layout;
    served_set served;
    int orphans = 0;
    order_begin(layout->job->problem, &served);
    for (int slot = route->links[layout_start(layout, vehicle)].next, next; !chain_is_end(route, slot); slot = next) {
        int node = layout->nodes[route->links[slot].site];
        next = route->links[slot].next;
        if (drops && !order_allows(layout->job->problem, &served, node) && self->roles[slot] == OPTIONAL)
            chain_remove(route, slot);
        else orphans += !order_serve(layout->job->problem, &served, node);
    }
    self->work += 4 * (int64_t)route->shares[vehicle].prizes;
    return orphans;
}

int kin_count_orphans(annealer *self, int vehicle) {
    return find_orphans(self, vehicle, false);
}

void kin_drop_orphans(annealer *self) {
    for (int v = 0; self->route.layout->has_order && v < self->route.layout->vehicles; v++)
        if (self->route.shares[v].is_changed) find_orphans(self, v, true);
}
