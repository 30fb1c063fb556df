/* Two vehicles swap the rest of their routes (Potvin and Rousseau, 1995), which moves more than strings can. */
#include "method/anneal/prices.h"

enum { NEAREST = 12 };
static const double DEAREST = 6; /* in mean legs: a swap that costs more is not worth mending */

/* The slots from one on to the end of its route, or back to the start. */
typedef struct {
    int *slots, count;
    int anchor;   /* the slot that precedes the place which they leave */
    ticks length; /* within them */
} stretch;

static stretch take_stretch(const chain *route, int first, bool backwards, int *slots) {
    const chain_link *links = route->links;
    stretch part = {slots, 0, backwards ? layout_start(route->layout, links[first].vehicle) : links[first].previous};
    for (int slot = first; !layout_is_terminal(route->layout, slot) && part.count <= MOST_SWAPPED;
         slot = backwards ? links[slot].previous : links[slot].next) {
        part.length += route->layout->service[links[slot].site] +
                       (part.count ? chain_cost(route, slots[part.count - 1], slot) : 0);
        slots[part.count++] = slot;
    }
    return part;
}

/* From one slot to another by way of a stretch, in either order. */
static ticks span(const chain *route, int from, const stretch *part, bool reversed, int to) {
    if (!part->count) return chain_cost(route, from, to);
    int first = part->slots[0], last = part->slots[part->count - 1];
    return chain_cost(route, from, reversed ? last : first) + part->length +
           chain_cost(route, reversed ? first : last, to);
}

static double change_of_cost(const annealer *self, int vehicle, ticks added) {
    ticks length = self->terms[vehicle].present.length;
    return prices_of_length(self, vehicle, length + added) - prices_of_length(self, vehicle, length);
}

/* Leaves the sites in place of the slots. */
static void lift(chain *route, stretch *part) {
    for (int i = 0; i < part->count; i++) {
        int slot = part->slots[i];
        part->slots[i] = route->links[slot].site;
        chain_remove(route, slot);
    }
}

static void lay(annealer *self, const stretch *part, bool reversed, int after) {
    annealer_touch(self, after);
    for (int i = 0; i < part->count; i++)
        after = chain_insert(&self->route, part->slots[reversed ? part->count - 1 - i : i], after);
    annealer_touch(self, after);
}

/* Where legs are the same both ways, the other's head may come backwards instead, and this tail go backwards in its
 * place. */
void swap_tails(annealer *self, int prize) {
    chain *route = &self->route;
    const search_layout *layout = route->layout;
    const chain_link *links = route->links;
    int other = layout_neighbours(layout, prize)[rng_below(&self->random, MIN(layout->neighbour_count, NEAREST))].site;
    if (other >= layout->prizes || !chain_has(route, other) || links[other].vehicle == links[prize].vehicle ||
        chain_vehicle(route, other)->alone->vehicle.pace != chain_vehicle(route, prize)->alone->vehicle.pace)
        return;
    bool backwards = !layout->is_directed && !layout->has_windows && rng_chance(&self->random, 0.5);
    int own_slots[MOST_SWAPPED + 1], other_slots[MOST_SWAPPED + 1], vehicle = links[prize].vehicle,
                                                                    partner = links[other].vehicle;
    stretch own = take_stretch(route, links[prize].next, false, own_slots),
            theirs = take_stretch(route, other, backwards, other_slots);
    self->work += 6 * (int64_t)(own.count + theirs.count);
    if (own.count + theirs.count > MOST_SWAPPED) return;
    int end = layout_end(layout, vehicle), beyond = backwards ? links[other].next : layout_end(layout, partner);
    ticks own_added = span(route, prize, &theirs, false, end) - span(route, prize, &own, false, end);
    ticks their_added =
        span(route, theirs.anchor, &own, backwards, beyond) - span(route, theirs.anchor, &theirs, backwards, beyond);
    double loss = change_of_cost(self, vehicle, own_added) + change_of_cost(self, partner, their_added);
    if (loss > DEAREST * self->terms[vehicle].price * (double)route->length / route->member_count) return;
    chain_forecast(route, own_added + their_added);
    lift(route, &own);
    lift(route, &theirs);
    lay(self, &theirs, false, prize);
    lay(self, &own, backwards, theirs.anchor);
    assert(chain_is_as_forecast(route));
}
