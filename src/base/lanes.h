/* 256-bit vectors for kernels. Arithmetic and logic are the compiler's; here is what C has no operator for. */
#pragma once

#include "base/numbers.h"

#include <stdbool.h>

enum { LANES = 8 };

typedef uint64_t words __attribute__((vector_size(32), may_alias)); /* four rows of bits */
typedef uint32_t lanes __attribute__((vector_size(32), may_alias)); /* eight times */

ALWAYS_INLINE lanes lanes_of(uint32_t value) {
    return (lanes){0} + value;
}

#ifdef SORTIE_KERNEL_AVX2
#include <immintrin.h>

ALWAYS_INLINE bool words_any(words v) {
    return !_mm256_testz_si256((__m256i)v, (__m256i)v);
}

/* Each word moves to the next place up, or down; zero comes in. */
ALWAYS_INLINE words words_up(words v) {
    return (words)_mm256_permute4x64_epi64((__m256i)v, 0x90) & (words){0, ~0ULL, ~0ULL, ~0ULL};
}

ALWAYS_INLINE words words_down(words v) {
    return (words)_mm256_permute4x64_epi64((__m256i)v, 0xf9) & (words){~0ULL, ~0ULL, ~0ULL, 0};
}

ALWAYS_INLINE lanes lanes_min(lanes a, lanes b) {
    return (lanes)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

/* A bit for each lane in which a < b. Both are below 2^31. */
ALWAYS_INLINE uint32_t lanes_below(lanes a, lanes b) {
    return (uint32_t)_mm256_movemask_ps((__m256)(a - b));
}

#else

ALWAYS_INLINE bool words_any(words v) {
    return (v[0] | v[1] | v[2] | v[3]) != 0;
}

ALWAYS_INLINE words words_up(words v) {
    return (words){0, v[0], v[1], v[2]};
}

ALWAYS_INLINE words words_down(words v) {
    return (words){v[1], v[2], v[3], 0};
}

ALWAYS_INLINE lanes lanes_min(lanes a, lanes b) {
    for (int i = 0; i < LANES; i++) a[i] = MIN(a[i], b[i]);
    return a;
}

ALWAYS_INLINE uint32_t lanes_below(lanes a, lanes b) {
    uint32_t bits = 0;
    for (int i = 0; i < LANES; i++) bits |= (uint32_t)(a[i] < b[i]) << i;
    return bits;
}

#endif
