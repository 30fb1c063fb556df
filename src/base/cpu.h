/* Choosing between the two builds of a kernel at run time.
 *
 * A file named *_kernel.c is compiled twice, for AVX2 and for any processor, on the vectors of base/lanes.h.
 * KERNEL(name) defines the build in hand, and CALL_KERNEL(avx2, name, ...) calls one. */
#pragma once

#include <stdbool.h>

#ifdef SORTIE_KERNEL_AVX2
#define KERNEL(name) name##_avx2
#else
#define KERNEL(name) name##_portable
#endif

#define DECLARE_KERNEL(type, name, ...)                                                                                \
    type name##_avx2(__VA_ARGS__);                                                                                     \
    type name##_portable(__VA_ARGS__)

#ifdef SORTIE_HAS_AVX2
#define CALL_KERNEL(avx2, name, ...) ((avx2) ? name##_avx2(__VA_ARGS__) : name##_portable(__VA_ARGS__))
#else
#define CALL_KERNEL(avx2, name, ...) ((void)(avx2), name##_portable(__VA_ARGS__))
#endif

static inline bool cpu_has_avx2(void) {
#ifdef SORTIE_HAS_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}
