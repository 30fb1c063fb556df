/* Exact products of two numbers that are not negative. A 32-bit processor has no type that is wide enough. */
#pragma once

#include "base/numbers.h"

typedef struct {
    uint64_t high, low;
} product;

static inline product product_of(uint64_t a, uint64_t b) {
    uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
    uint64_t middle = a_high * b_low + (a_low * b_low >> 32), other_middle = a_low * b_high + (uint32_t)middle;
    return (product){a_high * b_high + (middle >> 32) + (other_middle >> 32), a * b};
}

static inline int product_compare(product a, product b) {
    return a.high != b.high ? COMPARE(a.high, b.high) : COMPARE(a.low, b.low);
}

/* Rounds down. The quotient must fit. */
static inline int64_t product_divide(product whole, int64_t divisor) {
    if (!whole.high) return (int64_t)(whole.low / divisor);
    /* Long division: the remainder stays in `high`, and the quotient's bits come into `low`. */
    for (int bit = 0; bit < 64; bit++) {
        whole = (product){whole.high << 1 | whole.low >> 63, whole.low << 1};
        if (whole.high >= (uint64_t)divisor) whole.high -= divisor, whole.low++;
    }
    return (int64_t)whole.low;
}
