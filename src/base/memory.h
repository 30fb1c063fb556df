/* The one allocator, and growable arrays on it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Zeroed memory; NULL if it runs out. */
void *memory_new(size_t count, size_t size);

/* Like realloc: on failure the block is untouched. */
void *memory_resize(void *block, size_t count, size_t size);

/* NULL if memory runs out. */
char *memory_copy_text(const char *text);

void memory_free(void *block);

#define NEW(type, count) ((type *)memory_new((count), sizeof(type)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* A growable array. All zeros is an empty one. The macros that may grow it are false if memory runs out. */
#define VEC(type)                                                                                                      \
    struct {                                                                                                           \
        type *at;                                                                                                      \
        int count, capacity;                                                                                           \
    }

typedef VEC(int) int_vec;

bool vec_grow(void *items, int *capacity, size_t needed, size_t size);

#define VEC_RESERVE(vec, needed)                                                                                       \
    ((size_t)(needed) <= (size_t)(vec).capacity || vec_grow(&(vec).at, &(vec).capacity, (needed), sizeof *(vec).at))
#define VEC_RESIZE(vec, length) (VEC_RESERVE(vec, length) && ((vec).count = (int)(length), true))
#define VEC_PUSH(vec, ...)                                                                                             \
    (VEC_RESERVE(vec, (size_t)(vec).count + 1) && ((vec).at[(vec).count++] = (__VA_ARGS__), true))
#define VEC_COPY(vec, source)                                                                                          \
    (VEC_RESIZE(vec, (source).count) && (!(vec).count || memcpy((vec).at, (source).at, (vec).count * sizeof *(vec).at)))
#define VEC_LAST(vec) ((vec).at[(vec).count - 1])
#define VEC_FREE(vec) (memory_free((vec).at), (vec).at = NULL, (vec).count = (vec).capacity = 0)

/* Makes `vec` a copy of `count` items. */
bool int_vec_assign(int_vec *vec, const int *items, int count);

void reverse_ints(int *items, int count);
