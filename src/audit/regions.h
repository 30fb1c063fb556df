/* A level as an audit sees it. Only the prizes that are keys or required have marks, so the others cost nothing.
 *
 * A region is a door's cell, or as many places as all lead to each other with no door on the way. A district is the
 * same with every door open: a player who leaves one never comes back. */
#pragma once

#include "audit/floor.h"
#include "problem/locks.h"

typedef struct {
    int door; /* or -1 */
    int district;
    bool is_end; /* a route may end in it */
} level_region;

/* The items of an owner are at[first[owner]...first[owner + 1]]. */
typedef struct {
    int *first, *at;
} item_lists;

#define FOR_EACH_ITEM(item, all, owner)                                                                                \
    for (const int *item = (all).at + (all).first[owner]; /* NOLINT(bugprone-macro-parentheses) */                     \
         (item) < (all).at + (all).first[(owner) + 1]; (item)++)

/* All zeros is ready for regions_open. */
typedef struct {
    const sortie_mission *mission;
    arena pool;
    level_floor floor;
    int start;

    level_locks locks;
    int *prize_of;              /* by mark: the prize's index in the mission */
    mark_word *keys, *required; /* the marks of those prizes */
    int *door_on;               /* by place, or -1 */
    item_lists marks_on;        /* by place */

    int region_count;
    level_region *regions;
    int *region_of;       /* by place; -1 where even open doors do not lead */
    item_lists beside[2]; /* by direction and region: where steps lead, or come from */
    item_lists marks_in;  /* by region */
} audited_level;

/* For a valid mission with no fleet. False if the meter stops. Close it either way. */
bool regions_open(audited_level *self, const sortie_mission *mission, meter *account);
void regions_close(audited_level *self);

/* An empty set; NULL if memory runs out. */
static inline mark_word *regions_new_marks(audited_level *self) {
    return TAKE_ZEROS(&self->pool, mark_word, self->locks.words);
}

static inline void regions_copy_marks(const audited_level *self, mark_word *copy, const mark_word *marks) {
    memcpy(copy, marks, self->locks.words * sizeof *marks);
}

static inline int regions_door_cell(const audited_level *self, int door) {
    return self->mission->points[SORTIE_DOOR].at[door].cell;
}

/* Of one of the mission's prizes, or -1. */
static inline int region_of_prize(const audited_level *self, int prize) {
    return self->region_of[self->mission->points[SORTIE_PRIZE].at[prize].cell];
}
