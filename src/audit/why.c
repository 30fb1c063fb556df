/* Before his last step the player could finish, and a prize never harms. So that step ended the level, spent a key or
 * has no way back. Where it did both of the last two, he is put back without the key: if he can then finish, the key is
 * not to blame. */
#include "audit/why.h"

#include "audit/obstacles.h"

typedef struct {
    audited_level *level;
    prospects future;
    mark_word *marks; /* at the end of the walk */
    mark_word *all;
    sortie_why why;
} inquiry;

static bool is_exit(const audited_level *level, int place) {
    return mission_exits_on_touch(level->mission) && mission_point_on(level->mission, SORTIE_GOAL, place) >= 0;
}

/* Where a forced link takes him, if he has no choice and no door bars it; else the place itself. */
static int forced_end(const inquiry *self, int place) {
    const audited_level *level = self->level;
    int end = place;
    floor_step step;
    for (int cursor = 0;
         place >= level->floor.cells && floor_next_step(&level->floor, OUTWARD, place, &cursor, &step);) {
        int door = level->door_on[step.to];
        if (door >= 0 && !locks_admit(&level->locks, self->marks, door)) continue;
        if (end != place && end != step.to) return place;
        end = step.to;
    }
    return end;
}

/* The step is a link or forces one, or the step back would force one. */
static sortie_cause blame_step(const audited_level *level, floor_step before, floor_step last) {
    const level_floor *floor = &level->floor;
    int from = floor_cell(floor, before.to), to = floor_cell(floor, last.to);
    if (last.to >= floor->cells) return cause_on(level, SORTIE_CAUSE_LINK, to);
    bool is_link = link_leads(level->mission->map, from, to);
    FOR_EACH_WALK (heading, &floor->network.out, from)
        if (from + heading_offset(heading, level->mission->map->stride) == to)
            is_link &= step_network_walk(&floor->network, from, to, heading) != last.time - before.time;
    floor_step back;
    for (int cursor = 0; floor_next_step(floor, OUTWARD, to, &cursor, &back);)
        is_link |= back.to >= floor->cells && floor_cell(floor, back.to) == from;
    return is_link ? cause_on(level, SORTIE_CAUSE_LINK, from) : cause_on(level, SORTIE_CAUSE_ONE_WAY, to);
}

/* Whether he could finish from there if that door cost nothing. */
static bool is_saved_by(const inquiry *self, int place, int door, int *held, mark_word *marks) {
    audited_level *level = self->level;
    const int *real = level->locks.held;
    memcpy(held, real, level->locks.doors * sizeof *held);
    held[level->locks.locks[door].key] += level->locks.locks[door].count;
    regions_copy_marks(level, marks, self->marks);
    marks_add(marks, locks_mark(&level->locks, door));
    level->locks.held = held;
    prospects future;
    bool is_saved = prospects_open(&future, level, self->future.account) && prospects_can_finish(&future, place, marks);
    prospects_close(&future);
    level->locks.held = real;
    return is_saved && !self->future.account->stopped;
}

/* The nearest door of the spent key that would save him and that he cannot open; or else the farthest that would. */
static void find_shut_door(inquiry *self, int place, int spent_on) {
    audited_level *level = self->level;
    const level_locks *locks = &level->locks;
    meter *account = self->future.account;
    int *held = TAKE(&level->pool, int, locks->doors);
    mark_word *marks = regions_new_marks(level);
    heap doors = {0};
    if (level->pool.failed) meter_out_of_memory(account);
    else floor_flood(&level->floor, OUTWARD, &place, 1, NULL, account);
    for (int door = 0; door < locks->doors && !account->stopped; door++)
        if (locks->locks[door].key == locks->locks[spent_on].key && !marks_have(self->marks, locks_mark(locks, door)) &&
            !heap_push(&doors, level->floor.time[regions_door_cell(level, door)], door))
            meter_out_of_memory(account);
    while (doors.count && !account->stopped) {
        int door = heap_pop(&doors).item;
        if (!is_saved_by(self, place, door, held, marks)) continue;
        self->why.obstacle = cause_on(level, SORTIE_CAUSE_DOOR, regions_door_cell(level, door));
        if (!locks_admit(locks, self->marks, door)) break;
    }
    VEC_FREE(doors);
}

static bool may_end(const inquiry *self) {
    for (int region = 0; region < self->level->region_count; region++)
        if (self->level->regions[region].is_end && prospects_may_reach(&self->future, region)) return true;
    return false;
}

/* After prospects_hope: a required prize that is beyond it, or else the end if that is. Returns its cell, or NO_CELL.
 */
static int find_loss(inquiry *self) {
    const audited_level *level = self->level;
    const point_list *points = level->mission->points;
    for (int mark = 0; mark < level->locks.prizes; mark++) {
        if (!marks_have(level->required, mark) || marks_have(self->future.hoped, mark)) continue;
        self->why.lost_kind = SORTIE_PRIZE;
        return points[SORTIE_PRIZE].at[self->why.lost = level->prize_of[mark]].cell;
    }
    self->why.lost_kind = mission_end(level->mission) == SORTIE_END_AT_GOAL ? SORTIE_GOAL : SORTIE_START;
    if (may_end(self)) return NO_CELL;
    const point_list *ends = &points[self->why.lost_kind];
    self->why.lost = 0;
    for (int i = ends->count - 1; i >= 0; i--)
        if (level->region_of[ends->at[i].cell] >= 0) self->why.lost = i;
    return ends->at[self->why.lost].cell;
}

/* What he can no longer reach from there, and the door before it. */
static void explain_loss(inquiry *self, int place) {
    audited_level *level = self->level;
    prospects_hope(&self->future, place, self->marks);
    int cell = self->future.account->stopped ? NO_CELL : find_loss(self);
    if (cell == NO_CELL || level->region_of[cell] < 0) return;
    const int *door_of = obstacles_find_doors(level, &self->future);
    int door = door_of ? door_of[level->region_of[cell]] : -1;
    if (!door_of) meter_out_of_memory(self->future.account);
    if (door >= 0) self->why.obstacle = cause_on(level, SORTIE_CAUSE_DOOR, regions_door_cell(level, door));
}

/* A required prize that is never taken; or else the goal, if that is beyond hope or all that there is to do. */
static void explain_start(inquiry *self, const bool *may_take) {
    audited_level *level = self->level;
    const point_list *points = level->mission->points;
    self->why.cause = cause_on(level, SORTIE_CAUSE_START, level->start);
    prospects_hope(&self->future, level->start, self->marks);
    if (self->future.account->stopped) return;
    find_loss(self);
    if (self->why.lost < 0 && !mission_count_required(level->mission)) self->why.lost = 0;
    for (int prize = points[SORTIE_PRIZE].count - 1; prize >= 0; prize--)
        if (mission_requires(&points[SORTIE_PRIZE].at[prize]) && !may_take[prize])
            self->why.lost_kind = SORTIE_PRIZE, self->why.lost = prize;
    if (self->why.lost >= 0)
        obstacles_find(level, &points[self->why.lost_kind].at[self->why.lost].cell, 1, &self->why.obstacle,
                       self->future.account);
}

static void explain_step(inquiry *self, floor_step before, floor_step last) {
    audited_level *level = self->level;
    const level_locks *locks = &level->locks;
    int end = forced_end(self, last.to), door = level->door_on[end];
    bool spends = door >= 0 && locks->locks[door].spends && !marks_have(self->marks, locks_mark(locks, door));
    walk_stand(level, self->all, self->marks, end);
    if (spends && !is_exit(level, end) && !prospects_can_finish(&self->future, before.to, self->marks)) {
        self->why.cause = cause_on(level, SORTIE_CAUSE_DOOR, end);
        find_shut_door(self, end, door);
        return;
    }
    self->why.cause = is_exit(level, end) ? cause_on(level, SORTIE_CAUSE_EXIT, end) : blame_step(level, before, last);
    explain_loss(self, end);
}

sortie_why why_find(audited_level *level, const timed_walk *walk, const bool *may_take, meter *account) {
    inquiry self = {level, .marks = regions_new_marks(level), .all = regions_new_marks(level),
                    .why = {NO_CAUSE, .lost = -1, .obstacle = NO_CAUSE}};
    if (prospects_open(&self.future, level, account)) {
        memset(self.all, 0xff, level->locks.words * sizeof *self.all);
        locks_begin(&level->locks, self.marks);
        for (int i = 0; i + 1 < walk->count; i++) walk_stand(level, self.all, self.marks, walk->at[i].to);
        if (walk->count == 1) explain_start(&self, may_take);
        else explain_step(&self, walk->at[walk->count - 2], VEC_LAST(*walk));
    }
    prospects_close(&self.future);
    return self.why;
}
