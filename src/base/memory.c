#include "base/memory.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Faulting in a large block 4 KiB at a time can cost as much as the search that uses it. This is only advice. */
static void *ask_for_huge_pages(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    enum { PAGE = 1 << 12, LARGE = 2 << 20 };
    size_t offset = (uintptr_t)block % PAGE;
    if (block && bytes >= LARGE) madvise((char *)block - offset, offset + bytes, MADV_HUGEPAGE);
#else
    (void)bytes;
#endif
    return block;
}

void *memory_new(size_t count, size_t size) {
    return ask_for_huge_pages(calloc(count ? count : 1, size), count * size);
}

void *memory_resize(void *block, size_t count, size_t size) {
    return count > PTRDIFF_MAX / size ? NULL
                                      : ask_for_huge_pages(realloc(block, (count ? count : 1) * size), count * size);
}

char *memory_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = NEW(char, size);
    return copy ? memcpy(copy, text, size) : NULL;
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
