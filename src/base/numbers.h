/* The solver's units, and small arithmetic. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Time inside the solver is whole, so sums and comparisons are exact. solve/units.h sets the length of a tick. */
typedef int64_t ticks;

/* No way, or no limit. Seven of these can be added without overflow. */
#define NEVER ((ticks)1 << 60)

/* Values are whole thousandths. */
#define VALUE_SCALE 1000

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) MIN(MAX(x, low), high)
#define SIGN(x) (((x) > 0) - ((x) < 0))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define SWAP(type, a, b)                                                                                               \
    do {                                                                                                               \
        type swapped = (a);                                                                                            \
        (a) = (b);                                                                                                     \
        (b) = swapped;                                                                                                 \
    } while (0)

#define ALWAYS_INLINE static inline __attribute__((always_inline))

static inline int64_t common_divisor(int64_t a, int64_t b) {
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}
