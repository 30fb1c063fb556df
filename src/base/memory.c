#include "base/memory.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void *memory_new(size_t count, size_t size) {
    return calloc(count ? count : 1, size);
}

void *memory_resize(void *block, size_t count, size_t size) {
    return count > PTRDIFF_MAX / size ? NULL : realloc(block, (count ? count : 1) * size);
}

void memory_free(void *block) {
    free(block);
}

/* `items` is the address of a typed pointer, which only memcpy may read as a void pointer. */
bool vec_grow(void *items, int *capacity, size_t needed, size_t size) {
    size_t roomy = (size_t)*capacity * 2 + 8;
    if (roomy < needed || roomy > INT_MAX) roomy = needed;
    if (roomy > INT_MAX) return false;
    void *block;
    memcpy(&block, items, sizeof block);
    block = memory_resize(block, roomy, size);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = (int)roomy;
    return true;
}

bool int_vec_assign(int_vec *vec, const int *items, int count) {
    if (!VEC_RESIZE(*vec, count)) return false;
    if (count > 0) memcpy(vec->at, items, count * sizeof *items);
    return true;
}

void reverse_ints(int *items, int count) {
    for (int i = 0, j = count - 1; i < j; i++, j--) {
        int item = items[i];
        items[i] = items[j];
        items[j] = item;
    }
}
