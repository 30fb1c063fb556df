/* Prizes that must come in an order on one route. A move puts each between its kin, and the price of a fault keeps the
 * other moves from parting them. */
#pragma once

#include "method/anneal/annealer.h"

enum { MOST_KIN = 16 }; /* that one step looks at */

/* The slots after which a prize may go: from the first to the last, both on one route. */
typedef struct {
    int first, last;
} slot_range;

/* False if none of its kin is on a route, so that it may go anywhere. */
bool kin_find_range(annealer *self, int prize, slot_range *range);

/* Lists the prizes that are tied to this one, by way of any others and on the routes or off them; returns how many. */
int kin_list_group(const search_layout *layout, int prize, int *group);

/* Lists those that it must come after and that are on no route, the nearest first; returns how many. */
int kin_list_missing(const chain *route, int prize, int *missing);

/* Whether a prize that is on a route must come after it. */
bool kin_depend_on(const chain *route, int prize);

/* How many of a vehicle's prizes lack one that they must come after. */
int kin_count_orphans(annealer *self, int vehicle);

/* Takes those that are optional off the routes that have changed. */
void kin_drop_orphans(annealer *self);
