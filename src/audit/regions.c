#include "audit/regions.h"

#include "audit/components.h"
#include "base/adjacency.h"
#include "solve/locks.h"

enum { PLACE_WORK = 20 };

static bool mark_prizes(audited_level *self) {
    const point_list *all = &self->mission->points[SORTIE_PRIZE];
    int count = 0;
    if (!(self->prize_of = TAKE(&self->pool, int, all->count))) return false;
    for (int i = 0; i < all->count; i++)
        if (!all->at[i].is_done && (all->at[i].required || locks_key_of(self->mission, &all->at[i]) >= 0))
            self->prize_of[count++] = i;
    if (!locks_compile(self->mission, self->prize_of, count, 0, &self->locks, &self->pool)) return false;
    self->keys = regions_new_marks(self);
    self->required = regions_new_marks(self);
    if (self->pool.failed) return false;
    for (int mark = 0; mark < count; mark++) {
        if (self->locks.key_of[mark] >= 0) marks_add(self->keys, mark);
        if (all->at[self->prize_of[mark]].required) marks_add(self->required, mark);
    }
    return true;
}

/* A door that is alone with its key loses nothing by spending it, and so is no choice to search among. */
static bool spare_lone_keys(audited_level *self) {
    level_locks *all = &self->locks;
    lock *locks = TAKE(&self->pool, lock, all->doors);
    int *doors_of_key = TAKE_ZEROS(&self->pool, int, all->doors);
    if (self->pool.failed) return false;
    for (int door = 0; door < all->doors; door++) doors_of_key[all->locks[door].key]++;
    for (int door = 0; door < all->doors; door++) {
        locks[door] = all->locks[door];
        locks[door].spends &= doors_of_key[locks[door].key] > 1;
    }
    all->locks = locks;
    return true;
}

static bool place_doors(audited_level *self) {
    const sortie_mission *mission = self->mission;
    if (!(self->door_on = TAKE(&self->pool, int, self->floor.places))) return false;
    for (int place = 0; place < self->floor.places; place++) self->door_on[place] = -1;
    for (int door = 0; door < mission->doors.count; door++)
        for (int i = 0; i < mission->doors.at[door].cell_count; i++)
            self->door_on[mission->door_cells.at[mission->doors.at[door].first_cell + i]] = door;
    return true;
}

static bool take_lists(audited_level *self, item_lists *all, int owners, int items) {
    *all = (item_lists){TAKE(&self->pool, int, owners + 2), TAKE(&self->pool, int, items)};
    return !self->pool.failed;
}

/* `owner_of` is by place, or NULL for the place itself. */
static bool list_marks(audited_level *self, item_lists *all, int owners, const int *owner_of) {
    if (!take_lists(self, all, owners, self->locks.prizes)) return false;
    for (adjacency slots = adjacency_begin(all->first, owners); adjacency_next_pass(&slots);)
        for (int mark = 0; mark < self->locks.prizes; mark++) {
            int cell = self->mission->points[SORTIE_PRIZE].at[self->prize_of[mark]].cell;
            int owner = owner_of ? owner_of[cell] : cell;
            if (owner >= 0) all->at[adjacency_slot(&slots, owner)] = mark;
        }
    return true;
}

/* Lists the two regions of each step between regions, in turn. */
static bool find_borders(const audited_level *self, int_vec *ends, meter *account) {
    floor_step step;
    for (int place = 0; place < self->floor.places && meter_spend(account, PLACE_WORK); place++) {
        int from = self->region_of[place];
        for (int cursor = 0; from >= 0 && floor_next_step(&self->floor, OUTWARD, place, &cursor, &step);) {
            int to = self->region_of[step.to];
            if (to != from && !(VEC_PUSH(*ends, from) && VEC_PUSH(*ends, to))) return meter_out_of_memory(account);
        }
    }
    return !account->stopped;
}

static bool list_neighbours(audited_level *self, direction way, const int_vec *ends) {
    item_lists *all = &self->beside[way];
    if (!take_lists(self, all, self->region_count, ends->count / 2)) return false;
    for (adjacency slots = adjacency_begin(all->first, self->region_count); adjacency_next_pass(&slots);)
        for (int i = way == INWARD; i < ends->count; i += 2)
            all->at[adjacency_slot(&slots, ends->at[i])] = ends->at[i ^ 1];
    return true;
}

static bool join_regions(audited_level *self, meter *account) {
    int_vec ends = {0};
    if (find_borders(self, &ends, account) &&
        !(list_neighbours(self, OUTWARD, &ends) && list_neighbours(self, INWARD, &ends)))
        meter_out_of_memory(account);
    VEC_FREE(ends);
    return !account->stopped;
}

static bool describe_regions(audited_level *self, const int *district_of) {
    if (!(self->regions = TAKE(&self->pool, level_region, self->region_count))) return false;
    sortie_end end = mission_end(self->mission);
    for (int place = 0; place < self->floor.places; place++)
        if (self->region_of[place] >= 0)
            self->regions[self->region_of[place]] =
                (level_region){self->door_on[place], district_of[place], end == SORTIE_END_ANYWHERE};
    const point_list *ends = mission_ends(self->mission);
    for (int i = 0; i < ends->count; i++)
        if (self->region_of[ends->at[i].cell] >= 0) self->regions[self->region_of[ends->at[i].cell]].is_end = true;
    return list_marks(self, &self->marks_in, self->region_count, self->region_of);
}

static bool find_regions(audited_level *self, meter *account) {
    int *district_of = self->region_of = TAKE(&self->pool, int, self->floor.places);
    if (self->locks.doors) district_of = TAKE(&self->pool, int, self->floor.places);
    if (self->pool.failed) return meter_out_of_memory(account);
    self->region_count = components_find(&self->floor, self->start, self->door_on, self->region_of, account);
    if (self->locks.doors) components_find(&self->floor, self->start, NULL, district_of, account);
    return !account->stopped && (describe_regions(self, district_of) || meter_out_of_memory(account)) &&
           join_regions(self, account);
}

bool regions_open(audited_level *self, const sortie_mission *mission, meter *account) {
    if (account->stopped) return false;
    self->mission = mission;
    self->start = mission_start(mission)->cell;
    bool has_room = floor_open(&self->floor, mission, &self->pool) && mark_prizes(self) && spare_lone_keys(self) &&
                    place_doors(self) && list_marks(self, &self->marks_on, self->floor.places, NULL);
    return has_room ? find_regions(self, account) : meter_out_of_memory(account);
}

void regions_close(audited_level *self) {
    floor_close(&self->floor);
    arena_free(&self->pool);
}
