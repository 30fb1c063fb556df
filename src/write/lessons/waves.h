/* The breadth-first search that a student would write for HDU 1072 or 1180, with all that it queued. */
#pragma once

#include "base/memory.h"
#include "write/lessons/posed.h"

enum { NO_VISIT = -1, FULL_TIMER = NIGHTMARE_BATTERY + 1 };

typedef struct {
    int x, y, time;
    int timer;   /* after a reset; always full if the search has no timer */
    int parent;  /* the visit that it came from */
    int earlier; /* the visit of the same cell before it */
} visit;

typedef struct {
    const posed_case *posed;
    bool has_timer;
    VEC(visit) visits; /* in order of time */
    int *latest;       /* by cell */
    int exit;          /* the visit that ends a best route */
} wave_search;

/* Runs to the end of the wave that reaches an exit. False if memory runs out. Free `visits` either way. */
bool waves_run(wave_search *self, posed_case *posed, bool has_timer);

static inline bool visit_is_wait(const visit *one) {
    return one->earlier != NO_VISIT && one->earlier == one->parent;
}
