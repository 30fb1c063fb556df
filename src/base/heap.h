/* A binary heap of items by least key. To lower a key, push the item again and skip the stale entry. */
#pragma once

#include "base/memory.h"

#include <stdint.h>

typedef struct {
    int64_t key;
    int item;
} heap_entry;

typedef VEC(heap_entry) heap;

static inline void heap_sift_up(heap_entry *entries, int hole, heap_entry entry) {
    for (; hole > 0 && entry.key < entries[(hole - 1) / 2].key; hole = (hole - 1) / 2)
        entries[hole] = entries[(hole - 1) / 2];
    entries[hole] = entry;
}

/* False if memory runs out. */
static inline bool heap_push(heap *queue, int64_t key, int item) {
    if (!VEC_RESERVE(*queue, queue->count + 1)) return false;
    heap_sift_up(queue->at, queue->count++, (heap_entry){key, item});
    return true;
}

/* Sinks the hole to a leaf before placing the last entry, which spares a hard-to-predict branch on each level. */
static inline heap_entry heap_pop(heap *queue) {
    heap_entry *entries = queue->at, top = entries[0];
    int count = --queue->count, hole = 0;
    for (int child; (child = 2 * hole + 1) < count; hole = child) {
        child += entries[child + 1].key < entries[child].key;
        entries[hole] = entries[child];
    }
    heap_sift_up(entries, hole, entries[count]);
    return top;
}
