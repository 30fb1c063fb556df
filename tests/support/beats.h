/* What one vehicle may do next, where time passes in beats. A beat is a step on plain floor, and a vehicle may wait or
 * charge for one beat more at any time. Every route so made is legal. One of them is the best if every time is whole in
 * beats, and every amount that is worth charging takes whole beats. */
#pragma once

#include "support/world.h"

typedef struct {
    whereabouts at;
    bool is_docked;
    int beats; /* since the start */
    double charge;
    unsigned served; /* of the prizes that others come after */
} rider;

typedef struct {
    rider after;
    unsigned takes; /* the bit of a prize, or 0 */
    int travel;     /* in beats */
} deed;

typedef struct {
    world *world;
    double beat, now, idle_drain, end_charge;
    int ready;        /* in beats */
    int last_opening; /* of a window, in beats; from then on, earlier is never worse */
    VEC(deed) deeds;  /* as beats_list_deeds left them; the caller frees it */
} beats;

beats beats_open(world *place);

/* Counts the beats from an earlier reading of the clock than that at which the vehicle is ready. */
void beats_count_from(beats *clock, double now);

rider beats_start(const beats *clock);

/* A deed that ends docked holds a slot for as long as it takes. */
void beats_list_deeds(beats *clock, rider here, unsigned taken, bool may_wait);

bool beats_may_end(const beats *clock, rider here);
