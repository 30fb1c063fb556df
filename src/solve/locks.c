#include "solve/locks.h"

#include "base/adjacency.h"

int locks_key_of(const sortie_mission *mission, const mission_point *point) {
    const char *key = mission_key(mission, point);
    for (int door = 0; door < mission->doors.count; door++)
        if (!strcmp(key, mission_key(mission, &mission->points[SORTIE_DOOR].at[door]))) return door;
    return -1;
}

bool locks_compile(const sortie_mission *mission, const int *prize_of, int prizes, int more_marks, level_locks *locks,
                   arena *pool) {
    const point_list *all = &mission->points[SORTIE_PRIZE];
    int doors = mission->doors.count, marks = prizes + doors;
    int *key_of = TAKE(pool, int, marks), *members = TAKE(pool, int, marks);
    int *held = TAKE_ZEROS(pool, int, doors), *first = TAKE(pool, int, doors + 2);
    lock *each = TAKE(pool, lock, doors);
    if (pool->failed) return false;
    for (int mark = 0; mark < prizes; mark++) key_of[mark] = locks_key_of(mission, &all->at[prize_of[mark]]);
    for (int door = 0; door < doors; door++) {
        key_of[prizes + door] = locks_key_of(mission, &mission->points[SORTIE_DOOR].at[door]);
        each[door] = (lock){key_of[prizes + door], mission->doors.at[door].count, mission->doors.at[door].spends};
    }
    for (adjacency lists = adjacency_begin(first, doors); adjacency_next_pass(&lists);)
        for (int mark = 0; mark < marks; mark++)
            if (key_of[mark] >= 0) members[adjacency_slot(&lists, key_of[mark])] = mark;
    for (int i = 0; i < all->count; i++) {
        int key = all->at[i].is_done && !all->at[i].is_out_of_hand ? locks_key_of(mission, &all->at[i]) : -1;
        if (key >= 0) held[key]++;
    }
    *locks = (level_locks){prizes, doors, (marks + more_marks) / 64 + 1, key_of, each, held, first, members};
    return true;
}
