/* The time that reading a mission takes, and its limit. Every loop of the reader that can run long spends work here. */
#pragma once

#include "base/error.h"

/* All zeros has no limit. The clock is first read once there is much work, so that a tiny mission never reads it. */
typedef struct {
    double limit;   /* as in sortie_read_options */
    double seconds; /* up to the last pause */
    double resumed; /* the clock then, if it is running */
    int64_t work;   /* in rough nanoseconds, since the clock was last read */
    bool is_running, is_out;
} read_timer;

/* Counts the time from now, if it did not already. `timer` may be NULL, here and below. */
void timer_resume(read_timer *timer);
void timer_pause(read_timer *timer);

/* Reads the clock. Fails with SORTIE_TIMED_OUT once the limit and its grace have passed, and from then on. */
bool timer_check(read_timer *timer, sortie_error *error);

/* The same, but only after much work. Spend before the work, so that the clock is running by then. */
static inline bool timer_spend(read_timer *timer, int64_t work, sortie_error *error) {
    enum { WORK_BETWEEN_CHECKS = 100000 };
    return !timer || ((timer->work += work) < WORK_BETWEEN_CHECKS && !timer->is_out) || timer_check(timer, error);
}
