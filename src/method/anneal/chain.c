#include "method/anneal/chain.h"

static int journal_size(const chain *route) {
    return route->slots + 2 * MOST_INSERTIONS;
}

void chain_create(chain *route, const search_layout *layout, arena *pool) {
    int spares = layout->has_battery ? 4 * layout->size + 64 : 0;
    route->layout = layout;
    route->slots = layout->first_charger + spares;
    route->shares = TAKE(pool, chain_share, layout->vehicles);
    route->links = TAKE(pool, chain_link, route->slots);
    route->excess = TAKE(pool, ticks, route->slots);
    route->times = TAKE(pool, slot_times, layout->has_windows ? route->slots : 0);
    route->members = TAKE(pool, int, layout->prizes);
    route->spares = TAKE(pool, int, spares);
    route->journal = TAKE(pool, chain_change, journal_size(route));
}

static void add_load(chain *route, int trip, ticks added) {
    ticks overload = chain_added_overload(route, trip, added);
    route->overload += overload;
    route->shares[route->links[trip].vehicle].overload += overload;
    route->excess[trip] += added;
}

static void add_length(chain *route, int vehicle, ticks added) {
    chain_share *share = &route->shares[vehicle];
    route->length += added;
    share->length += added;
    share->has_times = false;
    share->is_changed = true;
}

static void record(chain *route, int slot, int after) {
    assert(route->changes < journal_size(route));
    if (route->changes >= 0) route->journal[route->changes++] = (chain_change){slot, route->links[slot].site, after};
}

/* Gives `slot`, and the rest of its trip, to another trip. Returns what they drain. */
static ticks hand_over(chain *route, int slot, int trip) {
    ticks drain = 0;
    do {
        chain_link *here = &route->links[slot];
        here->trip = trip;
        drain += chain_vehicle(route, slot)->drain[here->site] + here->leg;
        slot = here->next;
    } while (slot < route->layout->prizes);
    return drain + (chain_is_end(route, slot) ? chain_vehicle(route, slot)->end_spare : 0);
}

static void link_in(chain *route, int slot, int after) {
    const search_layout *layout = route->layout;
    chain_link *before = &route->links[after], *here = &route->links[slot];
    int32_t leg_in = layout_paced(layout, before->vehicle, layout_cost_at(layout, here->site, INWARD, before->site));
    here->next = before->next;
    here->previous = after;
    here->leg = layout_leg(layout, before->vehicle, here->site, route->links[here->next].site);
    here->trip = before->trip;
    here->vehicle = before->vehicle;
    ticks added = (ticks)leg_in + here->leg - before->leg;
    route->links[here->next].previous = before->next = slot;
    before->leg = leg_in;
    add_length(route, here->vehicle, added + layout->service[here->site]);
    route->shares[here->vehicle].stays += layout->service[here->site];
    if (layout->has_battery) add_load(route, before->trip, added + chain_vehicle(route, slot)->drain[here->site]);
    if (chain_is_charger(route, slot)) {
        ticks drain = hand_over(route, slot, slot);
        route->spare_count--;
        route->excess[slot] = -chain_vehicle(route, slot)->range;
        add_load(route, before->trip, -drain);
        add_load(route, slot, drain);
    } else {
        route->shares[here->vehicle].prizes++;
        route->score += layout->exact_value[slot];
        route->service += layout->service[slot];
        route->members[here->member = route->member_count++] = slot;
    }
}

static void link_out(chain *route, int slot) {
    const search_layout *layout = route->layout;
    chain_link *here = &route->links[slot], *before = &route->links[here->previous];
    if (chain_is_charger(route, slot)) {
        add_load(route, before->trip, hand_over(route, slot, before->trip));
        add_load(route, slot, -route->excess[slot]);
        route->spares[route->spare_count++] = slot;
    } else {
        int last = route->members[--route->member_count];
        route->members[route->links[last].member = here->member] = last;
        route->shares[here->vehicle].prizes--;
        route->score -= layout->exact_value[slot];
        route->service -= layout->service[slot];
    }
    int32_t shortcut = (int32_t)chain_cost(route, here->previous, here->next);
    ticks added = (ticks)shortcut - before->leg - here->leg;
    route->links[here->next].previous = here->previous;
    before->next = here->next;
    before->leg = shortcut;
    here->next = OFF_ROUTE;
    add_length(route, here->vehicle, added - layout->service[here->site]);
    route->shares[here->vehicle].stays -= layout->service[here->site];
    if (layout->has_battery) add_load(route, before->trip, added - chain_vehicle(route, slot)->drain[here->site]);
}

int chain_insert(chain *route, int site, int after) {
    int slot = site < route->layout->prizes ? site : route->spares[route->spare_count - 1];
    assert(!chain_has(route, slot) && route->links[after].next >= 0);
    route->links[slot].site = (int16_t)site;
    record(route, slot, -1);
    link_in(route, slot, after);
    return slot;
}

void chain_remove(chain *route, int slot) {
    record(route, slot, route->links[slot].previous);
    link_out(route, slot);
}

void chain_end_move(chain *route, bool is_kept) {
    while (!is_kept && route->changes > 0) {
        chain_change change = route->journal[--route->changes];
        route->links[change.slot].site = (int16_t)change.site;
        if (change.after < 0) link_out(route, change.slot);
        else link_in(route, change.slot, change.after);
    }
    route->changes = -1;
}

void chain_clear(chain *route) {
    const search_layout *layout = route->layout;
    route->spare_count = route->member_count = 0;
    route->changes = -1;
    route->score = route->length = route->service = route->overload = 0;
    for (int slot = route->slots - 1; slot >= 0; slot--) {
        route->links[slot] = (chain_link){OFF_ROUTE};
        if (chain_is_charger(route, slot)) route->spares[route->spare_count++] = slot;
    }
    for (int v = 0; v < layout->vehicles; v++) {
        const layout_vehicle *vehicle = &layout->vehicle[v];
        int start = layout_start(layout, v), end = layout_end(layout, v);
        int32_t leg = layout_leg(layout, v, start, end);
        route->links[start] = (chain_link){end, -1, leg, (int16_t)start, (int16_t)v, start};
        route->links[end] = (chain_link){-1, start, 0, (int16_t)end, (int16_t)v, start};
        route->shares[v] = (chain_share){0};
        route->excess[start] = 0;
        add_length(route, v, leg);
        if (layout->has_battery)
            add_load(route, start, vehicle->first_drain + leg + vehicle->end_spare - vehicle->range);
    }
}

void chain_load(chain *route, int vehicle, const int *sites, int count) {
    const search_layout *layout = route->layout;
    int last = layout_start(layout, vehicle);
    while (!chain_is_end(route, route->links[last].next)) link_out(route, route->links[last].next);
    for (int i = 0; i < count; i++)
        if (sites[i] < layout->prizes || route->spare_count) last = chain_insert(route, sites[i], last);
}

int chain_list(const chain *route, int vehicle, bool with_chargers, int *sites) {
    int count = 0;
    for (int slot = route->links[layout_start(route->layout, vehicle)].next; !chain_is_end(route, slot);
         slot = route->links[slot].next)
        if (with_chargers || !chain_is_charger(route, slot)) sites[count++] = route->links[slot].site;
    return count;
}

static bool share_is_sound(const chain *route, int vehicle, int64_t *score, int *chargers) {
    const search_layout *layout = route->layout;
    chain_share sum = {0};
    for (int slot = layout_start(layout, vehicle); !chain_is_end(route, slot); slot = route->links[slot].next) {
        const chain_link *here = &route->links[slot];
        bool is_prize = slot < layout->prizes;
        if (route->links[here->next].previous != slot || here->vehicle != vehicle ||
            here->leg != chain_cost(route, slot, here->next) || (is_prize && route->members[here->member] != slot) ||
            here->trip != (is_prize ? route->links[here->previous].trip : slot))
            return false;
        sum.length += here->leg + layout->service[here->site];
        sum.overload += is_prize ? 0 : MAX(route->excess[slot], 0);
        sum.prizes += is_prize;
        *score += layout->exact_value[here->site];
        *chargers += chain_is_charger(route, slot);
    }
    const chain_share *share = &route->shares[vehicle];
    return sum.length == share->length && sum.overload == share->overload && sum.prizes == share->prizes;
}

bool chain_is_sound(const chain *route) {
    int64_t score = 0;
    int chargers = 0;
    for (int v = 0; v < route->layout->vehicles; v++)
        if (!share_is_sound(route, v, &score, &chargers)) return false;
    return score == route->score && route->layout->first_charger + chargers + route->spare_count == route->slots;
}
