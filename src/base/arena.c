#include "base/arena.h"

#include "base/memory.h"

#include <stdint.h>
#include <string.h>

#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined __SANITIZE_ADDRESS__ || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define RED_ZONE 32
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#define RED_ZONE 0
#endif

/* A small first block keeps a small job from growing and trimming the heap each time. */
enum { ALIGNMENT = 64, FIRST_BLOCK = 1 << 13, SMALLEST_BLOCK = 1 << 18 };

struct arena_block {
    arena_block *next;
    char *bytes;
    size_t size;
};

/* Moves on to the next block, which is replaced if it is too small. */
static bool advance(arena *pool, size_t needed) {
    arena_block **link = pool->top.block ? &pool->top.block->next : &pool->first;
    arena_block *spare = *link;
    if (!spare || spare->size < needed) {
        size_t least = pool->top.block ? SMALLEST_BLOCK : FIRST_BLOCK, size = needed > least ? needed : least;
        arena_block *block = memory_resize(NULL, sizeof *block + ALIGNMENT + size, 1);
        if (!block) return false;
        char *bytes = (char *)(block + 1);
        *block = (arena_block){spare ? spare->next : NULL, bytes + (-(uintptr_t)bytes % ALIGNMENT), size};
        ASAN_POISON_MEMORY_REGION(block->bytes, size);
        memory_free(spare);
        *link = block;
    }
    pool->top = (arena_mark){*link, 0};
    return true;
}

void *arena_take(arena *pool, size_t count, size_t size) {
    size_t bytes;
    bool sane = !__builtin_mul_overflow(count, size, &bytes) && bytes < PTRDIFF_MAX / 2;
    size_t padded = (bytes + RED_ZONE + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    bool fits = pool->top.block && padded <= pool->top.block->size - pool->top.used;
    if (!sane || (!fits && !advance(pool, padded))) {
        pool->failed = true;
        return NULL;
    }
    char *taken = pool->top.block->bytes + pool->top.used;
    pool->top.used += padded;
    ASAN_POISON_MEMORY_REGION(taken, padded);
    ASAN_UNPOISON_MEMORY_REGION(taken, bytes);
    return taken;
}

void *arena_take_zeros(arena *pool, size_t count, size_t size) {
    void *taken = arena_take(pool, count, size);
    return taken ? memset(taken, 0, count * size) : NULL;
}

void *arena_duplicate(arena *pool, const void *items, size_t count, size_t size) {
    void *copy = arena_take(pool, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

void arena_rewind(arena *pool, arena_mark mark) {
    pool->top = mark;
}

void arena_clear(arena *pool) {
    *pool = (arena){.first = pool->first};
}

void arena_recover(arena *pool) {
    arena_block **unused = pool->top.block ? &pool->top.block->next : &pool->first;
    for (arena_block *block = *unused, *next; block; block = next) {
        next = block->next;
        memory_free(block);
    }
    *unused = NULL;
    pool->failed = false;
}

void arena_shrink(arena *pool) {
    if (pool->first && pool->first->size == SMALLEST_BLOCK) pool->top.block = pool->first;
    else pool->top.block = NULL;
    arena_recover(pool);
    arena_clear(pool);
}

void arena_free(arena *pool) {
    arena_clear(pool);
    arena_recover(pool);
}
