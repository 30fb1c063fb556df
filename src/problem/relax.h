/* The problem without its battery, stairs and clock, from which the exact methods take their bounds. */
#pragma once

#include "problem/reach.h"

/* Its nodes are the prizes in reach, then the start, then the end. */
typedef struct {
    int size;
    int *nodes;   /* as the problem numbers them */
    ticks *times; /* size * size: no route gets from one to the other sooner, with any chargers between */
} tour_relaxation;

bool tour_relax(const tour_problem *problem, const tour_reach *reach, tour_relaxation *relaxed, arena *scratch,
                meter *account);

/* Roughly what the ways over chargers add to that. */
double tour_relax_seconds(const tour_problem *problem, const tour_reach *reach);

static inline ticks relaxed_time(const tour_relaxation *relaxed, int a, int b) {
    return relaxed->times[(size_t)a * relaxed->size + b];
}
