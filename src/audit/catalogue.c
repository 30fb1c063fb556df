#include "audit/catalogue.h"

#include "base/random.h"

enum { MOST_WORDS = 1 << 24, LEAST_SLOTS = 64, LOOKUP_WORK = 60, WORD_WORK = 8 };

/* The slot that holds the state, or the empty one where it belongs. */
static int *find_slot(const catalogue *self, const mark_word *marks, int where) {
    uint64_t hash = (uint64_t)where, mask = (uint64_t)self->slots.count - 1;
    for (int i = 0; i < self->words; i++) hash = rng_next(&(rng){hash}) ^ marks[i];
    for (hash = rng_next(&(rng){hash});; hash++) {
        int *slot = &self->slots.at[hash & mask];
        if (!*slot || (catalogue_where(self, *slot - 1) == where &&
                       !memcmp(catalogue_marks(self, *slot - 1), marks, self->words * sizeof *marks)))
            return slot;
    }
}

static bool double_slots(catalogue *self) {
    int slots = MAX(2 * self->slots.count, LEAST_SLOTS);
    if (!VEC_RESIZE(self->slots, slots)) return false;
    memset(self->slots.at, 0, slots * sizeof(int));
    for (int state = 0; state < self->count; state++)
        *find_slot(self, catalogue_marks(self, state), catalogue_where(self, state)) = state + 1;
    return true;
}

static bool make_room(catalogue *self, meter *account) {
    int words = (self->count + 1) * (self->words + 1);
    if (words > MOST_WORDS) return meter_give_up(account);
    return (VEC_RESERVE(self->states, words) && (2 * self->count < self->slots.count || double_slots(self))) ||
           meter_out_of_memory(account);
}

int catalogue_number(catalogue *self, const mark_word *marks, int where, meter *account) {
    if (!meter_spend(account, LOOKUP_WORK + WORD_WORK * self->words) || !make_room(self, account)) return -1;
    int *slot = find_slot(self, marks, where);
    if (*slot) return *slot - 1;
    mark_word *added = self->states.at + (size_t)self->count * (self->words + 1);
    memcpy(added, marks, self->words * sizeof *marks);
    added[self->words] = (mark_word)where;
    *slot = ++self->count;
    return *slot - 1;
}

void catalogue_free(catalogue *self) {
    VEC_FREE(self->states);
    VEC_FREE(self->slots);
    self->count = 0;
}
