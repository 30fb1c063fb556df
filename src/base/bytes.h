/* Eight bytes at a time, in one word. */
#pragma once

#include <stdint.h>
#include <string.h>

#define EACH_BYTE 0x0101010101010101ULL

static inline uint64_t bytes_load(const void *from) {
    uint64_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

/* 1 in each byte that is not 0. */
static inline uint64_t bytes_nonzero(uint64_t bytes) {
    const uint64_t low_seven = 0x7f * EACH_BYTE;
    return (((bytes & low_seven) + low_seven) | bytes) >> 7 & EACH_BYTE;
}

/* Bytes that are 0 or 1 as bits, the first in memory lowest. */
static inline uint64_t bytes_to_bits(uint64_t flags) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    flags = __builtin_bswap64(flags);
#endif
    return flags * 0x0102040810204080 >> 56;
}
