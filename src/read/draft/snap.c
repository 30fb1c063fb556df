#include "read/draft/snap.h"

#include "base/numbers.h"

#include <math.h>

typedef struct {
    int *labels;    /* by cell; NULL until a point has to move */
    int64_t *worth; /* by region */
} regions;

bool is_walkable(const sortie_map *map, sortie_position at) {
    int x, y;
    return sortie_map_locate(map, at, &x, &y) && sortie_map_cost(map, x, y);
}

static double distance(sortie_position a, sortie_position b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static bool is_in_range(const mission_draft *draft, sortie_position from, sortie_position to) {
    return from.floor == to.floor && distance(from, to) <= draft->snap + 1e-9;
}

/* False if the position need not move, or cannot. */
static bool find_floor(const mission_draft *draft, const sortie_map *map, sortie_position from, sortie_position *to) {
    return draft->snap > 0 && check_cell(map, from, NULL) && !is_walkable(map, from) &&
           sortie_map_nearest(map, from, to) && is_in_range(draft, from, *to);
}

static void move(const mission_draft *draft, const char *name, place where, sortie_position *at, sortie_position to) {
    warn_at(draft->options, where, "%.200s%s[%s, %s] is not walkable, and is moved by %s to [%s, %s]", name ? name : "",
            name ? " at " : "", SHORT(at->x), SHORT(at->y), SHORT(distance(*at, to)), SHORT(to.x), SHORT(to.y));
    *at = to;
}

void snap_position(const mission_draft *draft, const sortie_map *map, const char *name, place where,
                   sortie_position *at) {
    sortie_position to;
    if (find_floor(draft, map, *at, &to)) move(draft, name, where, at, to);
}

/* 0 off the floor. */
static int region_at(const sortie_map *map, const regions *found, sortie_position at) {
    int x, y;
    return sortie_map_locate(map, at, &x, &y) ? found->labels[y * sortie_map_describe(map).width + x] : 0;
}

/* One point outweighs any number of cells. */
static bool weigh_regions(const mission_draft *draft, regions *found) {
    sortie_map_info size = sortie_map_describe(draft->map);
    int cells = size.width * size.height;
    found->labels = NEW(int, cells);
    int count = found->labels ? sortie_map_regions(draft->map, found->labels) : -1;
    found->worth = count >= 0 ? NEW(int64_t, count + 1) : NULL;
    if (!found->worth) return FAIL_MEMORY(draft->error);
    if (!draft_spend_on_map(draft, draft->map)) return false;
    for (int i = 0, run; i < cells; i += run) {
        for (run = 1; i + run < cells && found->labels[i + run] == found->labels[i];) run++;
        found->worth[found->labels[i]] += run;
    }
    for (int kind = 0; kind < COUNT_OF(draft->points); kind++)
        for (int i = 0; i < draft->points[kind].count; i++)
            found->worth[region_at(draft->map, found, draft->points[kind].at[i].point.at)] += cells;
    return true;
}

/* The nearest cell of the best region in range. Once there is a region that is `home`, all others are as bad. */
static sortie_position choose_floor(const mission_draft *draft, const regions *found, int home, sortie_position from,
                                    sortie_position nearest) {
    if (region_at(draft->map, found, nearest) == home) return nearest;
    sortie_map_info size = sortie_map_describe(draft->map);
    double range = (draft->snap + distance(from, nearest)) / sortie_map_floor(draft->map, from.floor).frame.resolution;
    int reach = (int)fmin(range + 1, size.width + size.height), near_x = 0, near_y = 0;
    sortie_map_locate(draft->map, nearest, &near_x, &near_y);
    sortie_position best = nearest;
    int64_t most = home ? 0 : found->worth[region_at(draft->map, found, nearest)];
    for (int y = MAX(near_y - reach, 0); y <= MIN(near_y + reach, size.height - 1); y++)
        for (int x = MAX(near_x - reach, 0); x <= MIN(near_x + reach, size.width - 1); x++) {
            int region = found->labels[y * size.width + x];
            int64_t worth = found->worth[region];
            if (!region || (home && region != home) || worth < most) continue;
            sortie_position to = sortie_map_centre(draft->map, x, y);
            if (is_in_range(draft, from, to) && (worth > most || distance(from, to) < distance(from, best)))
                best = to, most = worth;
        }
    return best;
}

/* To floor that is joined to `start`, which may be NULL. */
static bool snap_point(const mission_draft *draft, regions *found, const draft_point *start, draft_point *entry) {
    sortie_position *at = &entry->point.at, nearest;
    if (draft->snap <= 0 || is_walkable(draft->map, *at)) return true;
    if (!draft_spend_on_map(draft, draft->map)) return false;
    if (!find_floor(draft, draft->map, *at, &nearest)) return true;
    if (!found->labels && !weigh_regions(draft, found)) return false;
    int home = start ? region_at(draft->map, found, start->point.at) : 0;
    move(draft, entry->point.name, entry->where, at, choose_floor(draft, found, home, *at, nearest));
    return true;
}

static bool snap_list(const mission_draft *draft, regions *found, const draft_point *start, const draft_points *list) {
    for (int i = 0; i < list->count; i++)
        if (!snap_point(draft, found, start, &list->at[i])) return false;
    return true;
}

static bool snap_all(const mission_draft *draft, regions *found) {
    const draft_points *starts = &draft->points[SORTIE_START], *own = &draft->points[OWN_STARTS];
    const draft_point *start = starts->count ? starts->at : own->count ? own->at : NULL;
    if (!snap_list(draft, found, NULL, starts) || !snap_list(draft, found, NULL, own)) return false;
    FOR_EACH_KIND (kind, KINDS_OF_DRAFT)
        if (*kind != SORTIE_START && !snap_list(draft, found, start, &draft->points[*kind])) return false;
    for (int i = 0; i < draft->vehicles.count; i++) {
        const draft_vehicle *vehicle = &draft->vehicles.at[i];
        for (int goal = 0; goal < vehicle->rules.goal_count; goal++)
            if (!snap_point(draft, found, vehicle->start < 0 ? start : &own->at[vehicle->start],
                            &draft->points[OWN_GOALS].at[vehicle->first_goal + goal]))
                return false;
    }
    return true;
}

bool snap_points(mission_draft *draft) {
    regions found = {0};
    bool is_done = snap_all(draft, &found);
    memory_free(found.labels);
    memory_free(found.worth);
    return is_done;
}
