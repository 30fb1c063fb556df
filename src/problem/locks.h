/* The rule of keys and doors. What a route has changed is a set of marks: a bit for each prize that it has taken, then
 * for each door that is open, then any more that its user wants. */
#pragma once

#include "base/numbers.h"

#include <stdbool.h>
#include <string.h>

typedef uint64_t mark_word;

typedef struct {
    int key, count;
    bool spends;
} lock;

/* Keys are numbered, and only those that some door has. */
typedef struct {
    int prizes, doors, words;
    const int *key_of; /* by prize; -1 if it opens nothing */
    const lock *locks; /* by door */
    const int *held;   /* by key: how many are done before the start */

    /* The marks of a key's prizes, and then of its doors, are the members from its `first` up to the next key's. */
    const int *first, *members;
} level_locks;

static inline bool marks_have(const mark_word *marks, int mark) {
    return marks[mark >> 6] >> (mark & 63) & 1;
}

static inline void marks_add(mark_word *marks, int mark) {
    marks[mark >> 6] |= (mark_word)1 << (mark & 63);
}

static inline void marks_remove(mark_word *marks, int mark) {
    marks[mark >> 6] &= ~((mark_word)1 << (mark & 63));
}

static inline int locks_mark(const level_locks *all, int door) {
    return all->prizes + door;
}

/* What counting a key costs on the meter. */
static inline int locks_work(const level_locks *all, int key) {
    return key < 0 ? 0 : 2 * (all->first[key + 1] - all->first[key]);
}

/* How many of a key are in hand. */
static inline int locks_held(const level_locks *all, const mark_word *marks, int key) {
    int held = all->held[key];
    for (const int *mark = all->members + all->first[key]; mark < all->members + all->first[key + 1]; mark++) {
        if (!marks_have(marks, *mark)) continue;
        if (*mark < all->prizes) held++;
        else if (all->locks[*mark - all->prizes].spends) held -= all->locks[*mark - all->prizes].count;
    }
    return held;
}

/* A door that does not spend is marked as soon as its keys are held. */
static inline void locks_unlock(const level_locks *all, mark_word *marks, int key) {
    int held = locks_held(all, marks, key);
    for (int i = all->first[key + 1]; i > all->first[key] && all->members[i - 1] >= all->prizes; i--) {
        const lock *door = &all->locks[all->members[i - 1] - all->prizes];
        if (!door->spends && held >= door->count) marks_add(marks, all->members[i - 1]);
    }
}

static inline void locks_begin(const level_locks *all, mark_word *marks) {
    memset(marks, 0, all->words * sizeof *marks);
    for (int door = 0; door < all->doors; door++)
        if (all->held[all->locks[door].key]) locks_unlock(all, marks, all->locks[door].key);
}

static inline void locks_take(const level_locks *all, mark_word *marks, int prize) {
    marks_add(marks, prize);
    if (all->key_of[prize] >= 0) locks_unlock(all, marks, all->key_of[prize]);
}

/* Whether one may step onto a door. That marks it. */
static inline bool locks_admit(const level_locks *all, const mark_word *marks, int door) {
    const lock *own = &all->locks[door];
    return marks_have(marks, locks_mark(all, door)) || (own->spends && locks_held(all, marks, own->key) >= own->count);
}
