#pragma once

#include <time.h>

/* Seconds, on a clock that never jumps. */
static inline double wall_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
