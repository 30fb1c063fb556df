/* The steps of a mission's grid, with their lengths in grid units. Stairs have no place here. */
#pragma once

#include "model/steps.h"

/* All zeros is ready for step_network_open. */
typedef struct {
    const sortie_mission *mission;
    ticks half[2];   /* half of a straight step on plain floor, and of a diagonal one */
    double per_time; /* units in a time of 1 */
    double longest;  /* no shortest way is longer */
    bool is_built;
    step_graph out, in; /* the steps from each cell, and those onto it turned round */
} step_network;

/* Whether a mission has steps that walls and whole costs do not tell. */
static inline bool step_network_is_needed(const sortie_mission *mission) {
    const map_ways *ways = &mission->map->ways;
    return ways->barred || ways->decimal_costs || ways->costs_on_entry || ways_shortcuts(ways) ||
           mission_exits_on_touch(mission) || (mission->doors.count && mission->rules.moves == 8);
}

bool step_network_is_directed(const sortie_mission *mission);

/* Chooses the units: coarse ones if they make every cost and link whole, else so fine that rounding a step down loses
 * less than a part in 10^7. With only whole costs they are those of metric_step. */
void step_network_open(step_network *self, const sortie_mission *mission);

/* Makes the two graphs, unless that is done. False if memory runs out. */
bool step_network_build(step_network *self);
void step_network_free(step_network *self);

/* Rounds down, but not for the error of floating point. */
static inline ticks whole_units(double length) {
    return (ticks)(length * (1 + 1e-14));
}

/* A cell's share of a walk from or onto it. */
static inline ticks step_network_half(const step_network *self, int cell, bool is_diagonal) {
    const sortie_map *map = self->mission->map;
    if (!map->ways.decimal_costs) return map->costs.at[cell] * self->half[is_diagonal];
    return whole_units(map_slowness(map, cell) * (double)self->half[is_diagonal]);
}

static inline ticks step_network_walk(const step_network *self, int from, int to, int heading) {
    if (self->mission->map->ways.costs_on_entry) from = to;
    return step_network_half(self, from, heading_is_diagonal(heading)) +
           step_network_half(self, to, heading_is_diagonal(heading));
}

/* A walk of `out`, or of `in`, where it is really from `to`. */
static inline ticks step_network_walk_in(const step_network *self, const step_graph *graph, int from, int to,
                                         int heading) {
    return graph == &self->in ? step_network_walk(self, to, from, heading) : step_network_walk(self, from, to, heading);
}

static inline ticks step_network_jump(const step_network *self, const jump *step) {
    ticks link = whole_units(step->time * self->per_time);
    return step->walk[0] == NO_CELL ? link
                                    : link + step_network_walk(self, step->walk[0], step->walk[1], step->heading);
}
