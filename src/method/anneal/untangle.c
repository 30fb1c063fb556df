/* 2-opt, and moves of a segment of any length, on an array. They make the long changes that strings cannot. */
#include "method/anneal/annealer.h"

#include <string.h>

enum { NEAREST = 6 };

typedef struct {
    const search_layout *layout;
    int *order, *position; /* from the start to the end; by site, -1 if it is not on the route */
    int last;
    ticks *turned; /* by place: how much longer the route up to there is when walked backwards */
} array_route;

static ticks cost(const array_route *route, int i, int j) {
    return layout_cost(route->layout, route->order[i], route->order[j]);
}

static void measure_turning(array_route *route) {
    route->turned[0] = 0;
    for (int i = 0; i < route->last; i++)
        route->turned[i + 1] =
            route->layout->is_directed ? route->turned[i] + cost(route, i + 1, i) - cost(route, i, i + 1) : 0;
}

/* What is gained by reversing the places from `first` to `last`. */
static ticks reversal_gain(const array_route *route, int first, int last) {
    return cost(route, first - 1, first) + cost(route, last, last + 1) - cost(route, first - 1, last) -
           cost(route, first, last + 1) - (route->turned[last] - route->turned[first]);
}

static void reverse(array_route *route, int first, int last) {
    reverse_ints(route->order + first, last - first + 1);
    for (int i = first; i <= last; i++) route->position[route->order[i]] = i;
}

/* Cuts the legs that follow places a < b < c, and swaps the two parts between them. */
static void swap_parts(array_route *route, int a, int b, int c) {
    reverse(route, a + 1, b);
    reverse(route, b + 1, c);
    reverse(route, a + 1, c);
}

/* The leg after `a` is cut, and `a` joined to the place after `b`, for a gain so far. Looks for a third cut that closes
 * the route again with nothing reversed. */
static bool try_swap(array_route *route, int a, int b, ticks gain) {
    const neighbour *near = layout_neighbours(route->layout, route->order[b]);
    for (int i = 0, tried = 0; i < route->layout->neighbour_count && tried < NEAREST && near[i].cost < gain; i++) {
        int c = route->position[near[i].site] - 1;
        if (c < 0) continue;
        tried++;
        bool is_in_turn = (a < b) + (b < c) + (c < a) == 2 && c != a && c != b;
        if (!is_in_turn || gain - cost(route, b, c + 1) + cost(route, c, c + 1) <= cost(route, c, a + 1)) continue;
        int first = MIN(a, MIN(b, c)), third = MAX(a, MAX(b, c));
        swap_parts(route, first, a + b + c - first - third, third);
        return true;
    }
    return false;
}

/* Tries to replace the leg on one side of place `i` with a shorter one. */
static bool improve_at(array_route *route, int i, int side) {
    if (i + side < 0 || i + side > route->last) return false;
    const neighbour *near = layout_neighbours(route->layout, route->order[i]);
    ticks leg = cost(route, MIN(i, i + side), MAX(i, i + side));
    for (int k = 0, tried = 0; k < route->layout->neighbour_count && tried < NEAREST && near[k].cost < leg; k++) {
        int j = route->position[near[k].site];
        if (j < 0) continue;
        tried++;
        int first = MIN(i, j) + (side > 0), last = MAX(i, j) - (side < 0);
        if (first > 0 && first < last && last < route->last && reversal_gain(route, first, last) > 0) {
            reverse(route, first, last);
            return true;
        }
        if (side > 0 && j > 0 && j - 1 != i &&
            try_swap(route, i, j - 1, leg - cost(route, i, j) + cost(route, j - 1, j)))
            return true;
    }
    return false;
}

bool untangle(annealer *self, int vehicle, int count, meter *account) {
    const search_layout *layout = self->route.layout;
    if (layout->has_windows || layout->has_order) return false;
    array_route route = {layout, self->sites, self->positions, count + 1, self->turned};
    memmove(route.order + 1, route.order, count * sizeof(int));
    route.order[0] = layout_start(layout, vehicle);
    route.order[route.last] = layout_end(layout, vehicle);
    memset(route.position, -1, layout->first_charger * sizeof(int));
    for (int i = 0; i <= route.last; i++) route.position[route.order[i]] = i;
    measure_turning(&route);
    int improvements = 0;
    for (int i = 0, idle = 0; idle <= route.last && meter_spend(account, idle ? 60 : 60 + count);
         i = i == route.last ? 0 : i + 1) {
        bool improved = improve_at(&route, i, 1) || improve_at(&route, i, -1);
        if (improved && layout->is_directed) measure_turning(&route);
        improvements += improved;
        idle = improved ? 0 : idle + 1;
    }
    memmove(route.order, route.order + 1, count * sizeof(int));
    return improvements > 0;
}
