/* Scratch memory with the lifetime of a stack. It keeps its blocks, so work of a size seen before allocates nothing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct arena_block arena_block;

typedef struct {
    arena_block *block;
    size_t used;
} arena_mark;

/* All zeros is an empty arena. */
typedef struct {
    arena_block *first;
    arena_mark top;
    bool failed; /* sticky: take several arrays, then ask once */
} arena;

/* Aligned to a cache line; NULL if memory runs out. */
void *arena_take(arena *pool, size_t count, size_t size);
void *arena_take_zeros(arena *pool, size_t count, size_t size);

#define TAKE(pool, type, count) ((type *)arena_take((pool), (count), sizeof(type)))
#define TAKE_ZEROS(pool, type, count) ((type *)arena_take_zeros((pool), (count), sizeof(type)))

/* A copy of the items, or NULL. */
void *arena_duplicate(arena *pool, const void *items, size_t count, size_t size);

/* Points a borrowed VEC at a copy of its items, to change but not to grow. False if the arena has failed. */
#define OWN_ITEMS(pool, vec)                                                                                           \
    ((vec).at = arena_duplicate((pool), (vec).at, (vec).count, sizeof *(vec).at), !(pool)->failed)

/* Gives back all that was taken since `pool->top` was `mark`. */
void arena_rewind(arena *pool, arena_mark mark);

/* Gives back everything, and forgets a failure. */
void arena_clear(arena *pool);

/* Forgets a failure, and frees the blocks that are not in use. */
void arena_recover(arena *pool);

/* Gives back everything, and frees all but what small work needs. */
void arena_shrink(arena *pool);

void arena_free(arena *pool);
