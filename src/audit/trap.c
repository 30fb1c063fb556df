/* Abstraction and refinement (Clarke, Grumberg, Jha, Lu and Veith, 2000). The search of walks.h tracks next to nothing
 * at first. The walk that it finds is played with all the marks. If that is legal and ends in a trap, none is quicker;
 * if not, the few marks that show why are tracked too. So a prize multiplies the states only once it has mattered. */
#include "audit/trap.h"

typedef struct {
    audited_level *level;
    walk_search walks;
    timed_walk *walk;
    mark_word *marks;
    mark_word *met; /* the tracked marks, and those that the walk stands on */
} refinement;

/* Plays the walk into `marks`, with those that are `met`. Returns the first door that does not admit him, or -1. */
static int play(refinement *self) {
    const audited_level *level = self->level;
    int barred = -1;
    locks_begin(&level->locks, self->marks);
    for (int i = 0; i < self->walk->count; i++) {
        int place = self->walk->at[i].to, door = level->door_on[place];
        if (barred < 0 && door >= 0 && !locks_admit(&level->locks, self->marks, door)) barred = door;
        walk_stand(level, self->met, self->marks, place);
        if (door >= 0) self->walks.account->work += locks_work(&level->locks, level->locks.locks[door].key);
    }
    meter_spend(self->walks.account, self->walk->count * (int64_t)10);
    return barred;
}

static bool can_finish(refinement *self) {
    return prospects_can_finish(self->walks.future, VEC_LAST(*self->walk).to, self->marks);
}

static void meet_marks(refinement *self) {
    const audited_level *level = self->level;
    regions_copy_marks(level, self->met, self->walks.tracked);
    for (int i = 0; i < self->walk->count; i++) {
        int place = self->walk->at[i].to, door = level->door_on[place];
        if (door >= 0) marks_add(self->met, locks_mark(&level->locks, door));
        FOR_EACH_ITEM (mark, level->marks_on, place) marks_add(self->met, *mark);
    }
}

/* The walk ends well: tracks as few of its marks as show that. Doors come last, and so are kept rather than their keys,
 * which may be fetched in many orders. */
static void track_what_saves(refinement *self) {
    const level_locks *locks = &self->level->locks;
    for (int mark = 0; mark < locks->prizes + locks->doors && !self->walks.account->stopped; mark++) {
        if (!marks_have(self->met, mark) || marks_have(self->walks.tracked, mark)) continue;
        marks_remove(self->met, mark);
        play(self);
        if (!can_finish(self)) marks_add(self->met, mark);
    }
    regions_copy_marks(self->level, self->walks.tracked, self->met);
}

static void track_keys_of(refinement *self, int door) {
    const level_locks *locks = &self->level->locks;
    for (int mark = 0; mark < locks->prizes; mark++)
        if (locks->key_of[mark] == locks->locks[door].key) marks_add(self->walks.tracked, mark);
}

/* Whether the walk is a real one into a trap. If not, more is tracked, so that it is not found again. */
static bool confirm(refinement *self) {
    meet_marks(self);
    int barred = play(self);
    if (can_finish(self)) track_what_saves(self);
    else if (barred >= 0) track_keys_of(self, barred);
    else return true;
    return false;
}

static bool search(refinement *self, prospects *future, const bool *may_take) {
    if (!VEC_PUSH(*self->walk, (floor_step){self->level->start})) return meter_out_of_memory(future->account);
    locks_begin(&self->level->locks, self->marks);
    if (!prospects_can_finish(future, self->level->start, self->marks)) return true;
    if (!walks_open(&self->walks, self->level, future, may_take)) return false;
    while (walks_find(&self->walks, self->walk))
        if (confirm(self)) return true;
    return false;
}

bool trap_find(audited_level *level, const bool *may_take, timed_walk *walk, meter *account) {
    refinement self = {level, .walk = walk, .marks = regions_new_marks(level), .met = regions_new_marks(level)};
    prospects future;
    bool is_found = prospects_open(&future, level, account) && search(&self, &future, may_take);
    walks_close(&self.walks);
    prospects_close(&future);
    return is_found && !account->stopped;
}
