/* The places where a player can stand, and the steps between them, with every door open. A place is a cell or, past
 * the cells, the start of a forced link for one who has walked onto it: he may be stuck before the link takes him. */
#pragma once

#include "base/arena.h"
#include "base/heap.h"
#include "base/leg_source.h"
#include "base/meter.h"
#include "travel/step_network.h"

typedef struct {
    int to;
    ticks time;
} floor_step;

typedef struct {
    step_network network;
    int cells, places;
    int *first_leap[2]; /* by direction and place: its steps that are not plain walks */
    floor_step *leaps[2];

    ticks *time;     /* by place, from the last flood; NEVER where it did not come */
    int *came_from;  /* likewise; -1 at a source */
    int_vec flooded; /* the places that have a time */
    heap queue;
} level_floor;

/* From all zeros. False if memory runs out. */
bool floor_open(level_floor *self, const sortie_mission *mission, arena *pool);
void floor_close(level_floor *self);

static inline int floor_cell(const level_floor *self, int place) {
    return place < self->cells ? place : self->network.out.jumps.at[place - self->cells].from;
}

/* Gives the steps from a place, or those onto it turned round, one at a time. `cursor` begins at 0. */
static inline bool floor_next_step(const level_floor *self, direction way, int place, int *cursor, floor_step *step) {
    const step_graph *graph = way == OUTWARD ? &self->network.out : &self->network.in;
    int untried = place < self->cells && *cursor < HEADINGS ? graph->walks.at[place] >> *cursor : 0;
    if (untried) {
        int heading = *cursor + __builtin_ctz(untried), to = place + heading_offset(heading, graph->map->stride);
        *step = (floor_step){to, step_network_walk_in(&self->network, graph, place, to, heading)};
        *cursor = heading + 1;
        return true;
    }
    *cursor = MAX(*cursor, HEADINGS) + 1;
    int leap = self->first_leap[way][place] + *cursor - HEADINGS - 1;
    if (leap >= self->first_leap[way][place + 1]) return false;
    *step = self->leaps[way][leap];
    return true;
}

/* Finds the least times from the sources. Unless `stops` is NULL, it goes on from no other place that is set there.
 * False if the meter stops. */
bool floor_flood(level_floor *self, direction way, const int *sources, int count, const bool *stops, meter *account);
