/* 256-bit vectors for kernels. Arithmetic and logic are the compiler's; here is what C has no operator for. */
#pragma once

#include "base/numbers.h"

#include <stdbool.h>
#include <string.h>

enum { LANES = 8 };

typedef uint64_t words __attribute__((vector_size(32), may_alias)); /* four rows of bits */
typedef uint32_t lanes __attribute__((vector_size(32), may_alias)); /* eight times */

typedef int32_t signed_lanes __attribute__((vector_size(32), may_alias));
typedef int64_t long_lanes __attribute__((vector_size(32), may_alias));

#ifdef SORTIE_KERNEL_AVX2
#include <immintrin.h>

ALWAYS_INLINE lanes lanes_of(uint32_t value) {
    return (lanes){0} + value;
}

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

/* All ones in each lane in which a == b. */
ALWAYS_INLINE lanes lanes_equal(lanes a, lanes b) {
    return (lanes)(a == b);
}

ALWAYS_INLINE signed_lanes signed_max(signed_lanes a, signed_lanes b) {
    return (signed_lanes)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

/* The lesser of each lane and zero. */
ALWAYS_INLINE long_lanes negative_part(long_lanes v) {
    return v & (v < 0);
}

ALWAYS_INLINE int32_t signed_greatest(signed_lanes v) {
    __m128i half = _mm_max_epi32(_mm256_castsi256_si128((__m256i)v), _mm256_extracti128_si256((__m256i)v, 1));
    half = _mm_max_epi32(half, _mm_shuffle_epi32(half, 0x4e));
    return _mm_cvtsi128_si32(_mm_max_epi32(half, _mm_shuffle_epi32(half, 0xb1)));
}

/* A bit for each lane in which a < b. Both are below 2^31. */
ALWAYS_INLINE uint32_t lanes_below(lanes a, lanes b) {
    return (uint32_t)_mm256_movemask_ps((__m256)(a - b));
}

/* Four numbers from each place. */
ALWAYS_INLINE lanes lanes_join(const uint32_t *low, const uint32_t *high) {
    return (lanes)_mm256_loadu2_m128i((const __m128i_u *)high, (const __m128i_u *)low);
}

ALWAYS_INLINE lanes lanes_join_bytes(const uint8_t *low, const uint8_t *high) {
    uint32_t halves[2];
    memcpy(&halves[0], low, sizeof *halves);
    memcpy(&halves[1], high, sizeof *halves);
    return (lanes)_mm256_cvtepu8_epi32(_mm_insert_epi32(_mm_cvtsi32_si128((int)halves[0]), (int)halves[1], 1));
}

/* The lanes that the bytes of `order` name, from the lowest byte. */
ALWAYS_INLINE lanes lanes_pick(lanes v, uint64_t order) {
    return (lanes)_mm256_permutevar8x32_epi32((__m256i)v, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)order)));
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

ALWAYS_INLINE lanes lanes_join(const uint32_t *low, const uint32_t *high) {
    return (lanes){low[0], low[1], low[2], low[3], high[0], high[1], high[2], high[3]};
}

ALWAYS_INLINE lanes lanes_join_bytes(const uint8_t *low, const uint8_t *high) {
    return (lanes){low[0], low[1], low[2], low[3], high[0], high[1], high[2], high[3]};
}

#ifdef __AARCH64EL__
#include <arm_neon.h>

/* GCC splits arithmetic between two of NEON's vectors by itself, but would compare and choose a lane at a time. */
typedef union {
    lanes whole;
    uint32x4_t half[2];
    int32x4_t signed_half[2];
    uint8x16x2_t bytes;
} halves;

ALWAYS_INLINE lanes lanes_of(uint32_t value) {
    return (halves){.half = {vdupq_n_u32(value), vdupq_n_u32(value)}}.whole;
}

ALWAYS_INLINE lanes lanes_min(lanes a, lanes b) {
    halves x = {a}, y = {b};
    return (halves){.half = {vminq_u32(x.half[0], y.half[0]), vminq_u32(x.half[1], y.half[1])}}.whole;
}

ALWAYS_INLINE lanes lanes_equal(lanes a, lanes b) {
    halves x = {a}, y = {b};
    return (halves){.half = {vceqq_u32(x.half[0], y.half[0]), vceqq_u32(x.half[1], y.half[1])}}.whole;
}

ALWAYS_INLINE signed_lanes signed_max(signed_lanes a, signed_lanes b) {
    halves x = {(lanes)a}, y = {(lanes)b};
    int32x4_t low = vmaxq_s32(x.signed_half[0], y.signed_half[0]), high = vmaxq_s32(x.signed_half[1], y.signed_half[1]);
    return (signed_lanes)(halves){.signed_half = {low, high}}.whole;
}

ALWAYS_INLINE long_lanes negative_part(long_lanes v) {
    return v & v >> 63;
}

ALWAYS_INLINE int32_t signed_greatest(signed_lanes v) {
    halves x = {(lanes)v};
    return vmaxvq_s32(vmaxq_s32(x.signed_half[0], x.signed_half[1]));
}

ALWAYS_INLINE uint32_t lanes_below(lanes a, lanes b) {
    halves x = {a}, y = {b};
    const uint32x4_t bits = {1, 2, 4, 8};
    return vaddvq_u32((vcltq_u32(x.half[0], y.half[0]) & bits) | (vcltq_u32(x.half[1], y.half[1]) & bits << 4));
}

/* Lane n is bytes 4n to 4n + 3. */
ALWAYS_INLINE uint32x4_t pick_half(halves from, uint16x4_t order) {
    return (uint32x4_t)vqtbl2q_u8(from.bytes, (uint8x16_t)(vmovl_u16(order) * 0x04040404 + 0x03020100));
}

ALWAYS_INLINE lanes lanes_pick(lanes v, uint64_t order) {
    halves x = {v};
    uint16x8_t wider = vmovl_u8(vcreate_u8(order));
    return (halves){.half = {pick_half(x, vget_low_u16(wider)), pick_half(x, vget_high_u16(wider))}}.whole;
}

#else

ALWAYS_INLINE lanes lanes_of(uint32_t value) {
    return (lanes){0} + value;
}

ALWAYS_INLINE lanes lanes_min(lanes a, lanes b) {
    for (int i = 0; i < LANES; i++) a[i] = MIN(a[i], b[i]);
    return a;
}

ALWAYS_INLINE lanes lanes_equal(lanes a, lanes b) {
    return (lanes)(a == b);
}

ALWAYS_INLINE signed_lanes signed_max(signed_lanes a, signed_lanes b) {
    return (a & (a > b)) | (b & (a <= b));
}

ALWAYS_INLINE long_lanes negative_part(long_lanes v) {
    return v & (v < 0);
}

ALWAYS_INLINE int32_t signed_greatest(signed_lanes v) {
    int32_t most = v[0];
    for (int i = 1; i < LANES; i++) most = MAX(most, v[i]);
    return most;
}

ALWAYS_INLINE uint32_t lanes_below(lanes a, lanes b) {
    uint32_t bits = 0;
    for (int i = 0; i < LANES; i++) bits |= (uint32_t)(a[i] < b[i]) << i;
    return bits;
}

ALWAYS_INLINE lanes lanes_pick(lanes v, uint64_t order) {
    lanes picked;
    for (int i = 0; i < LANES; i++) picked[i] = v[order >> 8 * i & (LANES - 1)];
    return picked;
}

#endif
#endif
