/* Seeded random numbers, the same on every machine: SplitMix64 (Steele, Lea and Flood, 2014). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} rng;

static inline uint64_t rng_next(rng *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* From 0 to `bound` - 1. */
static inline int rng_below(rng *random, int bound) {
    return (int)((rng_next(random) >> 32) * (uint64_t)bound >> 32);
}

/* From `low` to `high`, inclusive. */
static inline int rng_between(rng *random, int low, int high) {
    return low + rng_below(random, high - low + 1);
}

/* Above 0, up to 1. */
static inline double rng_unit(rng *random) {
    return (double)(int64_t)((rng_next(random) >> 11) + 1) * 0x1p-53;
}

static inline bool rng_chance(rng *random, double probability) {
    return rng_unit(random) <= probability;
}
