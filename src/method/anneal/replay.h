/* A chain, followed by the rules on the problem's own times. */
#pragma once

#include "method/anneal/chain.h"

typedef struct {
    ticks time, travel, fault;
    bool is_starved; /* of memory for the visits */
    int64_t work;    /* of finding ways through a level */
} replayed;

/* For a leg from a slot that its vehicle's table lacks: what the layout says, unless it is only this vehicle that
 * cannot go there. */
static inline ticks replay_missing_leg(const chain *route, int slot) {
    const search_layout *layout = route->layout;
    const chain_link *here = &route->links[slot];
    int from = layout->nodes[here->site], to = layout->nodes[route->links[here->next].site];
    return (ticks)(tour_least_leg(layout->job->problem, from, to) < NEVER ? layout->gap : here->leg) << layout->shift;
}

/* With stairs it waits for them on a charger where it can. In a level it takes the quickest way that is open. It
 * appends to `visits`; if that is NULL, a leg that the table lacks costs as above. */
replayed replay_chain(const chain *route, int vehicle, visit_list *visits);
