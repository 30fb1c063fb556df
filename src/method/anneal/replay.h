/* A chain, followed by the rules on the problem's own times. */
#pragma once

#include "method/anneal/chain.h"

typedef struct {
    ticks time, travel, fault;
    bool is_starved; /* of memory for the visits */
    int64_t work;    /* of finding ways through a level */
} replayed;

/* With stairs it waits for them on a charger where it can. In a level it takes the quickest way that is open. It
 * appends to `visits`; if that is NULL, a leg that the table lacks costs what the layout says. */
replayed replay_chain(const chain *route, int vehicle, visit_list *visits);
