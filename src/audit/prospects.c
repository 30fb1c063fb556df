/* A prize never harms, so a good player takes all that he can fetch and come back from, and again with the doors that
 * those open. Only then has he a choice: a step with no way back, or a door that spends. The search is depth-first over
 * those choices, which form no cycle. It drops a state that would fail even if he could be everywhere at once and spent
 * no more keys. */
#include "audit/prospects.h"

enum { STEP_WORK = 8 };

typedef enum {
    OPEN_DOORS,    /* through those that are open, in one district */
    WAY_BACK,      /* backwards, among the regions that the spread before found */
    DOORS_ADMITTED /* through any that the keys in hand would open */
} spread_rule;

/* As locks_admit, but it counts each key only once for each spread, during which no key is taken. */
static bool admits(const prospects *self, const mark_word *marks, int region) {
    const level_locks *locks = &self->level->locks;
    int door = self->level->regions[region].door;
    if (door < 0 || marks_have(marks, locks_mark(locks, door))) return true;
    lock own = locks->locks[door];
    if (own.spends && self->counts[own.key].stamp != self->stamp) {
        self->counts[own.key] = (key_count){locks_held(locks, marks, own.key), self->stamp};
        self->account->work += locks_work(locks, own.key);
    }
    return own.spends && self->counts[own.key].held >= own.count;
}

static bool may_spread(const prospects *self, spread_rule rule, const mark_word *marks, int region) {
    const audited_level *level = self->level;
    const level_region *own = &level->regions[region];
    if (rule == WAY_BACK) return self->stamps[region] == self->stamp - 1;
    if (rule == DOORS_ADMITTED) return admits(self, marks, region);
    return own->district == level->regions[self->found[0]].district &&
           (own->door < 0 || marks_have(marks, locks_mark(&level->locks, own->door)));
}

static void spread(prospects *self, int region, spread_rule rule, const mark_word *marks) {
    int steps = 1;
    self->stamps[region] = ++self->stamp;
    self->found[0] = region;
    self->found_count = 1;
    for (int i = 0; i < self->found_count; i++)
        FOR_EACH_ITEM (next, self->level->beside[rule == WAY_BACK ? INWARD : OUTWARD], self->found[i]) {
            steps++;
            if (self->stamps[*next] == self->stamp || !may_spread(self, rule, marks, *next)) continue;
            self->stamps[*next] = self->stamp;
            self->found[self->found_count++] = *next;
        }
    meter_spend(self->account, (int64_t)STEP_WORK * steps);
}

/* Takes the prizes in the regions found, or in a search for prizes only the keys. Returns whether a key was new. */
static bool take_found(const prospects *self, mark_word *marks) {
    const audited_level *level = self->level;
    bool has_new_key = false;
    for (int i = 0; i < self->found_count; i++)
        FOR_EACH_ITEM (mark, level->marks_in, self->found[i]) {
            bool is_key = marks_have(level->keys, *mark);
            meter_spend(self->account, STEP_WORK);
            if (marks_have(marks, *mark) || (self->is_sought && !is_key)) continue;
            locks_take(&level->locks, marks, *mark);
            self->account->work += locks_work(&level->locks, level->locks.key_of[*mark]);
            has_new_key |= is_key;
        }
    return has_new_key && !self->account->stopped;
}

/* Finds the regions that he can visit and come back from, and takes their prizes. */
static void roam(prospects *self, int region) {
    do {
        spread(self, region, OPEN_DOORS, self->marks);
        spread(self, region, WAY_BACK, self->marks);
    } while (take_found(self, self->marks));
}

/* Finds at least all the regions that he can ever visit, and puts their prizes in `hoped`. */
static void hope(prospects *self, int region) {
    regions_copy_marks(self->level, self->hoped, self->marks);
    do spread(self, region, DOORS_ADMITTED, self->hoped);
    while (take_found(self, self->hoped));
}

static bool found_the_finish(const prospects *self, const mark_word *marks) {
    for (int i = 0; i < self->level->locks.words; i++)
        if (self->level->required[i] & ~marks[i]) return false;
    for (int i = 0; i < self->found_count; i++)
        if (self->level->regions[self->found[i]].is_end) return true;
    return false;
}

static bool has_hope(prospects *self, int region) {
    hope(self, region);
    if (!self->is_sought) return found_the_finish(self, self->hoped);
    for (int i = 0; i < self->found_count; i++)
        if (self->is_sought[self->found[i]]) return true;
    return false;
}

/* After roaming. A search for prizes strikes off those that were found, and is over when none is left. */
static bool has_succeeded(prospects *self) {
    if (!self->is_sought) return found_the_finish(self, self->marks);
    for (int i = 0; i < self->found_count; i++) {
        self->sought -= self->is_sought[self->found[i]];
        self->is_sought[self->found[i]] = false;
    }
    return !self->sought;
}

/* After roaming. False if memory runs out. */
static bool list_exits(prospects *self) {
    for (int i = 0; i < self->found_count; i++)
        FOR_EACH_ITEM (next, self->level->beside[OUTWARD], self->found[i]) {
            self->account->work += STEP_WORK;
            if (self->stamps[*next] == self->stamp || !admits(self, self->marks, *next)) continue;
            self->stamps[*next] = self->stamp;
            if (!VEC_PUSH(self->exits, *next)) return false;
        }
    return true;
}

/* Hope costs a spread over the whole level, so it is asked only when the marks have changed. */
static bool has_new_marks(const prospects *self) {
    return self->trail.count && memcmp(self->marks, catalogue_marks(&self->states, VEC_LAST(self->trail).state),
                                       self->states.words * sizeof(mark_word)) != 0;
}

/* Steps into a region with `marks`. True if that is known to succeed; if it is not yet known, it joins the trail. */
static bool enter(prospects *self, int region) {
    int door = self->level->regions[region].door, known = self->states.count;
    if (door >= 0) marks_add(self->marks, locks_mark(&self->level->locks, door));
    roam(self, region);
    for (int i = 0; i < self->found_count; i++) region = MIN(region, self->found[i]);
    int state = catalogue_number(&self->states, self->marks, region, self->account);
    if (state < known) return state >= 0 && self->succeeds.at[state];
    crossroads here = {state, self->exits.count};
    bool succeeds = has_succeeded(self);
    if (!VEC_PUSH(self->succeeds, succeeds) || !list_exits(self)) return meter_out_of_memory(self->account);
    if (succeeds || (has_new_marks(self) && !has_hope(self, region))) self->exits.count = here.first_exit;
    else if (!VEC_PUSH(self->trail, here)) return meter_out_of_memory(self->account);
    return succeeds;
}

static bool search(prospects *self, int region) {
    bool succeeds = enter(self, region);
    while (!succeeds && self->trail.count && !self->account->stopped) {
        crossroads last = VEC_LAST(self->trail);
        regions_copy_marks(self->level, self->marks, catalogue_marks(&self->states, last.state));
        if (self->exits.count > last.first_exit) succeeds = enter(self, self->exits.at[--self->exits.count]);
        else self->trail.count--;
    }
    while (self->trail.count) self->succeeds.at[self->trail.at[--self->trail.count].state] = succeeds;
    self->exits.count = 0;
    return succeeds;
}

bool prospects_open(prospects *self, audited_level *level, meter *account) {
    *self = (prospects){level, account, .states.words = level->locks.words};
    self->marks = regions_new_marks(level);
    self->hoped = regions_new_marks(level);
    self->found = TAKE(&level->pool, int, level->region_count);
    self->stamps = TAKE_ZEROS(&level->pool, int64_t, level->region_count);
    self->counts = TAKE_ZEROS(&level->pool, key_count, level->locks.doors);
    return !level->pool.failed || meter_out_of_memory(account);
}

void prospects_close(prospects *self) {
    catalogue_free(&self->states);
    VEC_FREE(self->succeeds);
    VEC_FREE(self->trail);
    VEC_FREE(self->exits);
}

bool prospects_can_finish(prospects *self, int place, const mark_word *marks) {
    regions_copy_marks(self->level, self->marks, marks);
    return search(self, self->level->region_of[place]);
}

void prospects_hope(prospects *self, int place, const mark_word *marks) {
    if (marks != self->marks) regions_copy_marks(self->level, self->marks, marks);
    hope(self, self->level->region_of[place]);
}

/* Seeks the regions of the prizes that there is hope of. */
static void seek_prizes(prospects *self, bool *may_take) {
    const audited_level *level = self->level;
    int prizes = level->mission->points[SORTIE_PRIZE].count, start = level->region_of[level->start];
    locks_begin(&level->locks, self->marks);
    hope(self, start);
    if (self->account->stopped) return;
    for (int prize = 0; prize < prizes; prize++) {
        int region = region_of_prize(level, prize);
        may_take[prize] = region >= 0 && prospects_may_reach(self, region);
        if (!may_take[prize] || self->is_sought[region]) continue;
        self->is_sought[region] = true;
        self->sought++;
    }
    search(self, start);
    for (int prize = 0; prize < prizes && !self->account->stopped; prize++)
        may_take[prize] = may_take[prize] && !self->is_sought[region_of_prize(level, prize)];
}

void prospects_find_prizes(audited_level *level, bool *may_take, meter *account) {
    for (int prize = 0; prize < level->mission->points[SORTIE_PRIZE].count; prize++) may_take[prize] = true;
    prospects self;
    bool *is_sought = TAKE_ZEROS(&level->pool, bool, level->region_count);
    if (prospects_open(&self, level, account)) {
        self.is_sought = is_sought;
        seek_prizes(&self, may_take);
    }
    prospects_close(&self);
}
