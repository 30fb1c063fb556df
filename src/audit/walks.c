/* A* over (stop, tracked marks). A step that can be undone loses nothing, so only a brink is put to the test. */
#include "audit/walks.h"

enum { MOST_HOPS = 1 << 23, PLACE_WORK = 4 };

/* Whoever passes a door that needs every prize of its key has taken them all. */
static void infer_keys(const level_locks *locks, mark_word *marks, int door) {
    int key = locks->locks[door].key, count = 0;
    const int *members = locks->members + locks->first[key];
    while (members[count] < locks->prizes) count++;
    if (locks->held[key] + count != locks->locks[door].count) return;
    for (int i = 0; i < count; i++)
        if (!marks_have(marks, members[i])) locks_take(locks, marks, members[i]);
}

void walk_stand(const audited_level *level, const mark_word *tracked, mark_word *marks, int place) {
    const level_locks *locks = &level->locks;
    int door = level->door_on[place];
    if (door >= 0 && marks_have(tracked, locks_mark(locks, door))) {
        marks_add(marks, locks_mark(locks, door));
        infer_keys(locks, marks, door);
    }
    FOR_EACH_ITEM (mark, level->marks_on, place)
        if (marks_have(tracked, *mark)) locks_take(locks, marks, *mark);
}

/* Whether one step undoes a step between two regions, which it can only where one is a door. */
static bool is_undone(const audited_level *level, int from, int to) {
    if (level->regions[from].door < 0 && level->regions[to].door < 0) return false;
    FOR_EACH_ITEM (next, level->beside[OUTWARD], to)
        if (*next == from) return true;
    return false;
}

static bool may_be_final(const audited_level *level, int place) {
    int to = level->region_of[place], door = level->door_on[place];
    if (to < 0) return false;
    if (door >= 0 && level->locks.locks[door].spends) return true;
    floor_step step;
    for (int cursor = 0; floor_next_step(&level->floor, INWARD, place, &cursor, &step);) {
        int from = level->region_of[step.to];
        if (from >= 0 && from != to && !is_undone(level, from, to)) return true;
    }
    return false;
}

/* Where no door spends, nobody is worse off than one who has nothing. If he can finish from a place, it is no brink. */
static bool find_brinks(walk_search *self, bool some_door_spends) {
    level_floor *floor = &self->level->floor;
    int_vec brinks = {0};
    locks_begin(&self->level->locks, self->marks);
    for (int place = 0; place < floor->places && meter_spend(self->account, PLACE_WORK); place++) {
        self->is_brink[place] = may_be_final(self->level, place) &&
                                (some_door_spends || !prospects_can_finish(self->future, place, self->marks));
        if (self->is_brink[place] && !VEC_PUSH(brinks, place)) meter_out_of_memory(self->account);
    }
    if (floor_flood(floor, INWARD, brinks.at, brinks.count, NULL, self->account))
        memcpy(self->to_brink, floor->time, floor->places * sizeof(ticks));
    VEC_FREE(brinks);
    return !self->account->stopped;
}

bool walks_open(walk_search *self, audited_level *level, prospects *future, const bool *may_take) {
    const level_locks *locks = &level->locks;
    *self = (walk_search){level, future, future->account, .states.words = locks->words};
    self->tracked = regions_new_marks(level);
    self->assumed = regions_new_marks(level);
    self->marks = regions_new_marks(level);
    self->is_brink = TAKE(&level->pool, bool, level->floor.places);
    self->is_stop = TAKE(&level->pool, bool, level->floor.places);
    self->to_brink = TAKE(&level->pool, ticks, level->floor.places);
    self->first_hop = TAKE(&level->pool, int, level->floor.places);
    if (level->pool.failed) return meter_out_of_memory(self->account);
    for (int mark = 0; mark < locks->prizes; mark++)
        if (may_take[level->prize_of[mark]]) marks_add(self->assumed, mark);
    bool some_door_spends = false;
    for (int door = 0; door < locks->doors; door++) {
        if (locks->locks[door].spends) marks_add(self->tracked, locks_mark(locks, door));
        some_door_spends |= locks->locks[door].spends;
    }
    return find_brinks(self, some_door_spends);
}

void walks_close(walk_search *self) {
    catalogue_free(&self->states);
    VEC_FREE(self->hops);
    VEC_FREE(self->arrivals);
    VEC_FREE(self->queue);
}

static void choose_stops(walk_search *self) {
    const audited_level *level = self->level;
    for (int place = 0; place < level->floor.places; place++) {
        self->is_stop[place] = self->is_brink[place] || level->door_on[place] >= 0;
        FOR_EACH_ITEM (mark, level->marks_on, place) self->is_stop[place] |= marks_have(self->tracked, *mark);
        self->first_hop[place] = -1;
    }
    meter_spend(self->account, (int64_t)PLACE_WORK * level->floor.places);
}

static bool flood_from(walk_search *self, int place) {
    return floor_flood(&self->level->floor, OUTWARD, &place, 1, self->is_stop, self->account);
}

static bool list_hops(walk_search *self, int place) {
    const level_floor *floor = &self->level->floor;
    if (self->hops.count > MOST_HOPS) return meter_give_up(self->account);
    if (!flood_from(self, place)) return false;
    self->first_hop[place] = self->hops.count;
    for (int i = 0; i < floor->flooded.count; i++) {
        int to = floor->flooded.at[i];
        if (to == place || !self->is_stop[to] || self->to_brink[to] == NEVER) continue;
        if (!VEC_PUSH(self->hops, (floor_step){to, floor->time[to]})) return meter_out_of_memory(self->account);
    }
    return VEC_PUSH(self->hops, (floor_step){-1}) || meter_out_of_memory(self->account);
}

/* Steps onto a place with `marks`. False if the meter stops. */
static bool arrive(walk_search *self, int place, arrival now) {
    if (now.time >= NEVER) return meter_give_up(self->account);
    walk_stand(self->level, self->tracked, self->marks, place);
    int state = catalogue_number(&self->states, self->marks, place, self->account);
    if (state < 0) return false;
    if (state == self->arrivals.count && !VEC_PUSH(self->arrivals, (arrival){NEVER}))
        return meter_out_of_memory(self->account);
    if (now.time >= self->arrivals.at[state].time) return true;
    self->arrivals.at[state] = now;
    return heap_push(&self->queue, now.time + self->to_brink[place], state) || meter_out_of_memory(self->account);
}

static bool may_pass(walk_search *self, int state, int door) {
    const level_locks *locks = &self->level->locks;
    const mark_word *known = catalogue_marks(&self->states, state);
    for (int i = 0; i < locks->words; i++) self->marks[i] = known[i] | (self->assumed[i] & ~self->tracked[i]);
    locks_unlock(locks, self->marks, locks->locks[door].key);
    self->account->work += 3 * (int64_t)locks_work(locks, locks->locks[door].key);
    return locks_admit(locks, self->marks, door);
}

static void expand(walk_search *self, int state, int place) {
    if (self->first_hop[place] < 0 && !list_hops(self, place)) return;
    for (const floor_step *hop = &self->hops.at[self->first_hop[place]]; hop->to >= 0; hop++) {
        int door = self->level->door_on[hop->to];
        if (door >= 0 && !may_pass(self, state, door)) continue;
        regions_copy_marks(self->level, self->marks, catalogue_marks(&self->states, state));
        if (!arrive(self, hop->to, (arrival){self->arrivals.at[state].time + hop->time, state})) return;
    }
}

static bool trace(walk_search *self, int state, timed_walk *walk) {
    const level_floor *floor = &self->level->floor;
    walk->count = 0;
    for (int before; (before = self->arrivals.at[state].before) >= 0; state = before) {
        int from = catalogue_where(&self->states, before);
        if (!flood_from(self, from)) return false;
        for (int place = catalogue_where(&self->states, state); place != from; place = floor->came_from[place])
            if (!VEC_PUSH(*walk, (floor_step){place, self->arrivals.at[before].time + floor->time[place]}))
                return meter_out_of_memory(self->account);
    }
    if (!VEC_PUSH(*walk, (floor_step){self->level->start})) return meter_out_of_memory(self->account);
    for (int i = 0, j = walk->count - 1; i < j; i++, j--) SWAP(floor_step, walk->at[i], walk->at[j]);
    return true;
}

bool walks_find(walk_search *self, timed_walk *walk) {
    if (self->to_brink[self->level->start] == NEVER) return false;
    walks_close(self);
    choose_stops(self);
    locks_begin(&self->level->locks, self->marks);
    arrive(self, self->level->start, (arrival){0, -1});
    while (self->queue.count && !self->account->stopped) {
        heap_entry next = heap_pop(&self->queue);
        int state = next.item, place = catalogue_where(&self->states, state);
        if (next.key > self->arrivals.at[state].time + self->to_brink[place]) continue;
        if (self->is_brink[place] && !prospects_can_finish(self->future, place, catalogue_marks(&self->states, state)))
            return !self->account->stopped && trace(self, state, walk);
        expand(self, state, place);
    }
    return false;
}
