#include "check/points.h"

#include "base/numbers.h"

#include <stdlib.h>

int cell_at(const sortie_map *map, sortie_position at) {
    int x, y;
    return sortie_map_locate(map, at, &x, &y) ? y * sortie_map_describe(map).width + x : -1;
}

static int compare_cells(const void *first, const void *second) {
    const replay_point *a = first, *b = second;
    return a->cell != b->cell ? COMPARE(a->cell, b->cell) : COMPARE(a->index, b->index);
}

static int compare_names(const void *first, const void *second) {
    const replay_point *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : COMPARE(a->index, b->index);
}

bool point_index_fill(point_index *points, const sortie_mission *mission, sortie_kind kind) {
    for (int i = 0; i < sortie_mission_count(mission, kind); i++) {
        sortie_point point = sortie_mission_point(mission, kind, i);
        replay_point listed = {cell_at(sortie_mission_map(mission), point.at), i, point.name};
        if (!VEC_PUSH(points->by_cell, listed) || (point.name && !VEC_PUSH(points->by_name, listed))) return false;
    }
    if (points->by_cell.count) qsort(points->by_cell.at, points->by_cell.count, sizeof(replay_point), compare_cells);
    if (points->by_name.count) qsort(points->by_name.at, points->by_name.count, sizeof(replay_point), compare_names);
    return true;
}

void point_index_free(point_index *points) {
    VEC_FREE(points->by_cell);
    VEC_FREE(points->by_name);
}

/* How many of the points sort before those of that name or, without a name, those on that cell. */
static int count_before(const replay_point *sorted, int count, int cell, const char *name) {
    int low = 0, high = count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (name ? strcmp(sorted[middle].name, name) < 0 : sorted[middle].cell < cell) low = middle + 1;
        else high = middle;
    }
    return low;
}

const replay_point *point_index_named(const point_index *points, const char *name) {
    const replay_point *sorted = points->by_name.at;
    int first = count_before(sorted, points->by_name.count, 0, name);
    return first < points->by_name.count && !strcmp(sorted[first].name, name) ? &sorted[first] : NULL;
}

int point_index_find(const point_index *points, int cell, const char *name, const bool *taken) {
    const replay_point *sorted = name ? points->by_name.at : points->by_cell.at;
    int count = name ? points->by_name.count : points->by_cell.count;
    for (int i = count_before(sorted, count, cell, name); i < count; i++) {
        if (name ? strcmp(sorted[i].name, name) != 0 : sorted[i].cell != cell) break;
        if (sorted[i].cell == cell && !(taken && taken[sorted[i].index])) return sorted[i].index;
    }
    return -1;
}
