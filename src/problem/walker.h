/* One vehicle on its way, under all the rules of its problem: those of a route, and those of a level. */
#pragma once

#include "problem/level.h"

typedef struct {
    route_state state;
    int node;
    mark_word marks[MOST_MARK_WORDS]; /* in a level */
} walker;

static inline void walker_begin(const tour_problem *alone, walker *self) {
    self->state = rules_begin(alone);
    self->node = tour_start(alone);
    if (alone->level) level_begin(alone->level, self->marks);
}

/* The least time to a node, by the problem's table. */
static inline ticks walker_leg(const tour_problem *alone, const walker *self, int node) {
    return alone->level ? level_leg(alone, self->node, node) : tour_leg(alone, self->node, node, self->state.time);
}

/* Makes the visit whether or not that is legal, and returns whether it is. */
static inline bool walker_visit(const tour_problem *alone, walker *self, visit next) {
    self->node = next.node;
    if (!alone->level) return !rules_visit(alone, &self->state, &next);
    bool is_admitted = level_admits(alone->level, self->marks, next.node);
    return !level_step(alone, self->marks, &self->state, next.node, next.leg) && is_admitted;
}
