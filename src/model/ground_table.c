/* Ground that is a table of times: one row of places, on any of which a point may lie. */
#include "base/error.h"
#include "model/mission.h"

enum { CROSSABLE = OWN_MARK, SEALED = 2 * OWN_MARK };

bool sortie_map_compute_table(sortie_map *map, int count, bool is_directed, sortie_row_callback *fill_row,
                              void *context, sortie_error *error) {
    if (!GIVEN(map, error) || !GIVEN(fill_row, error)) return false;
    if (count < 1 || count > SORTIE_MAX_POINTS)
        return FAIL(error, "a table has 1 to %d places, not %d", SORTIE_MAX_POINTS, count);
    if (!VEC_RESERVE(map->costs, count)) return FAIL_MEMORY(error);
    if (!time_table_fill(&map->table, count, is_directed, fill_row, context, error)) return false;
    map_reset(map, &TABLE_GROUND, count, 1);
    map->costs.count = count;
    memset(map->costs.at, 1, count);
    return true;
}

typedef struct {
    size_t count;
    const double *times;
} given_times;

static bool copy_row(int from, double *times, int count, void *context) {
    const given_times *given = context;
    memcpy(times, given->times + from * given->count, count * sizeof *times);
    return true;
}

bool sortie_map_fill_table(sortie_map *map, int count, const double *times, sortie_error *error) {
    if (!GIVEN(map, error) || !GIVEN(times, error)) return false;
    bool is_directed = count <= SORTIE_MAX_POINTS && !times_are_symmetric(count, times);
    return sortie_map_compute_table(map, count, is_directed, copy_row, &(given_times){count, times}, error);
}

double sortie_map_table_time(const sortie_map *map, int from, int to) {
    if (!map || map->kind != &TABLE_GROUND || !map_contains(map, from, 0) || !map_contains(map, to, 0)) return INFINITY;
    ticks time = time_table_at(&map->table, from, to);
    return time < NEVER ? (double)time / map->table.scale : INFINITY;
}

/* A time either way joins two places. */
static int label_regions(const sortie_map *map, int *labels) {
    const time_table *table = &map->table;
    int *pending = NEW(int, table->count), regions = 0;
    if (!pending) return -1;
    for (int first = 0; first < table->count; first++) {
        if (labels[first]) continue;
        labels[pending[0] = first] = ++regions;
        for (int count = 1; count;)
            for (int place = pending[--count], other = 0; other < table->count; other++)
                if (!labels[other] &&
                    MIN(time_table_at(table, place, other), time_table_at(table, other, place)) < NEVER)
                    labels[pending[count++] = other] = regions;
    }
    memory_free(pending);
    return regions;
}

/* The search goes on from where it began, and from the places that a route can go by way of. */
static void spread(reach_search *search, uint8_t mark) {
    const time_table *table = &search->mission->map->table;
    reach_begin(search, mark);
    for (int next = 0, sources = search->pending_count; next < search->pending_count; next++) {
        int place = search->pending[next];
        if (next >= sources && !(search->marks[place] & CROSSABLE)) continue;
        for (int other = 0; other < table->count; other++) {
            int from = mark == SORTIE_GETS_THERE ? place : other, to = place + other - from;
            if (!(search->marks[from] & SEALED) && time_table_at(table, from, to) < NEVER) reach_visit(search, other);
        }
    }
    search->pending_count = 0;
}

static void mark_points(reach_search *search, sortie_kind kind, uint8_t mark) {
    for (int i = 0; i < search->mission->points[kind].count; i++)
        search->marks[search->mission->points[kind].at[i].cell] |= mark;
}

static bool mark_reach(reach_search *search) {
    const sortie_mission *mission = search->mission;
    if (mission_passes_through(mission)) memset(search->marks, CROSSABLE, mission->map->table.count);
    mark_points(search, SORTIE_PRIZE, CROSSABLE);
    mark_points(search, SORTIE_CHARGER, CROSSABLE);
    if (mission_exits_on_touch(mission)) mark_points(search, SORTIE_GOAL, SEALED);
    spread(search, SORTIE_GETS_THERE);
    spread(search, SORTIE_GETS_BACK);
    return true;
}

const ground_kind TABLE_GROUND = {"a table of times", .names_places = true, .label_regions = label_regions,
                                  .mark_reach = mark_reach};
