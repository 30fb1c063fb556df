/* Finds a plan's stops among a mission's points, and its routes among the vehicles. */
#include "base/memory.h"
#include "base/numbers.h"
#include "read/plan.h"
#include "view/kinds.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    sortie_kind kind;
    const char *name;
    sortie_position at;
    int index;
} listed_point;

typedef struct {
    const sortie_mission *mission;
    VEC(listed_point) by_name, by_position; /* and first by kind. The latter has only a kind's first on each cell */
} point_lists;

static int compare_names(const void *first, const void *second) {
    const listed_point *a = first, *b = second;
    return a->kind != b->kind ? COMPARE(a->kind, b->kind) : strcmp(a->name, b->name);
}

static int compare_positions(const void *first, const void *second) {
    const listed_point *a = first, *b = second;
    if (a->kind != b->kind) return COMPARE(a->kind, b->kind);
    if (a->at.floor != b->at.floor) return COMPARE(a->at.floor, b->at.floor);
    return a->at.x != b->at.x ? COMPARE(a->at.x, b->at.x) : COMPARE(a->at.y, b->at.y);
}

static void sort_by_position(point_lists *all) {
    listed_point *points = all->by_position.at;
    qsort(points, all->by_position.count, sizeof *points, compare_positions);
    int last = 0;
    for (int i = 1; i < all->by_position.count; i++)
        if (compare_positions(&points[last], &points[i])) points[++last] = points[i];
        else points[last].index = MIN(points[last].index, points[i].index);
    all->by_position.count = last + 1;
}

static bool list_points(point_lists *all, arena *pool) {
    FOR_EACH_KIND (kind, KINDS_OF_STOP)
        for (int i = 0; i < sortie_mission_count(all->mission, *kind); i++) {
            sortie_point point = sortie_mission_point(all->mission, *kind, i);
            if (!point.name)
                point.name = arena_copy(pool, slice_of(point_label(all->mission, *kind, i, &(label_room){0})));
            if (!point.name || !VEC_PUSH(all->by_name, (listed_point){*kind, point.name, point.at, i})) return false;
        }
    if (!all->by_name.count) return true;
    if (!VEC_COPY(all->by_position, all->by_name)) return false;
    qsort(all->by_name.at, all->by_name.count, sizeof *all->by_name.at, compare_names);
    sort_by_position(all);
    return true;
}

static int find_point(const listed_point *sorted, int count, listed_point sought,
                      int (*compare)(const void *, const void *)) {
    const listed_point *found = count ? bsearch(&sought, sorted, count, sizeof sought, compare) : NULL;
    return found ? found->index : -1;
}

static int find_position(const point_lists *all, sortie_kind kind, sortie_position at) {
    const sortie_map *map = sortie_mission_map(all->mission);
    int x, y;
    if (!sortie_map_locate(map, at, &x, &y)) return -1;
    return find_point(all->by_position.at, all->by_position.count,
                      (listed_point){kind, .at = sortie_map_centre(map, x, y)}, compare_positions);
}

static int find_stop(const point_lists *all, sortie_kind kind, const sortie_stop *stop) {
    if (!stop->name) return find_position(all, kind, stop->at);
    return find_point(all->by_name.at, all->by_name.count, (listed_point){kind, stop->name}, compare_names);
}

static bool try_kind(sortie_stop *stop, sortie_kind kind, int point) {
    if (point >= 0) stop->kind = kind, stop->point = point;
    return point >= 0;
}

/* A name that is no prize's may be another point's. A round that begins or ends with its dock says where it does so,
 * and not where it charges. */
static void settle_kind(const point_lists *all, sortie_stop *stop, bool is_first, bool is_last) {
    static const sortie_kind KINDS[] = {SORTIE_CHARGER, SORTIE_GOAL, SORTIE_START, SORTIE_REFILL, SORTIE_DOOR};
    if (stop->kind != SORTIE_PRIZE) return;
    for (int i = 0; i < COUNT_OF(KINDS) && stop->point < 0; i++)
        try_kind(stop, KINDS[i], find_stop(all, KINDS[i], stop));
    if (stop->point < 0 && stop->name && slice_is(slice_of(stop->name), "start")) stop->kind = SORTIE_START;
    if (stop->point < 0 && stop->name && slice_is(slice_of(stop->name), "goal")) stop->kind = SORTIE_GOAL;
    if (stop->kind != SORTIE_CHARGER || !(is_first || is_last)) return;
    sortie_position at = sortie_mission_point(all->mission, SORTIE_CHARGER, stop->point).at;
    if (!is_last || !try_kind(stop, SORTIE_GOAL, find_position(all, SORTIE_GOAL, at)))
        try_kind(stop, SORTIE_START, find_position(all, SORTIE_START, at));
}

static void match_stops(const point_lists *all, sortie_stop *stops, int count, bool is_list) {
    for (int i = 0; i < count; i++) {
        stops[i].point = find_stop(all, stops[i].kind, &stops[i]);
        if (is_list) settle_kind(all, &stops[i], i == 0, i == count - 1);
    }
}

/* A path is on the floor of the first stop, and changes floor after each stop at a link. */
static void follow_floors(const sortie_plan *route) {
    if (!route->stop_count) return;
    sortie_position *path = (sortie_position *)route->path;
    const sortie_stop *stop = route->stops, *end = stop + route->stop_count;
    for (int step = 0, floor = stop->at.floor; step < route->path_length; step++) {
        path[step].floor = floor;
        for (; stop < end && stop->step <= step; stop++)
            if (stop->kind == SORTIE_LINK) floor = stop->to.floor;
    }
}

/* A floor that the map lacks becomes -1, which is off it. */
static void match_floors(loaded_plan *loaded, const sortie_map *map) {
    if (!sortie_map_describe(map).floors) return;
    for (named_floor *named = loaded->floors; named; named = named->next)
        named->at->floor = sortie_map_find_floor(map, named->name);
    follow_floors(&loaded->whole.plan);
    for (int i = 0; i < loaded->route_count; i++) follow_floors(&loaded->routes[i].plan);
}

static int find_vehicle(const sortie_mission *mission, const char *name) {
    for (int i = 0; name && i < sortie_mission_vehicle_count(mission); i++)
        if (!strcmp(name, sortie_mission_vehicle_name(mission, i))) return i;
    return -1;
}

bool plan_order_routes(loaded_plan *loaded, const sortie_mission *mission) {
    if (!loaded->route_count) return true;
    if (sortie_mission_has_any_fleet(mission)) mission = NULL; /* they are alike, and only the first few have routes */
    int count = MAX(sortie_mission_vehicle_count(mission), loaded->route_count);
    sortie_plan *routes = TAKE(&loaded->whole.pool, sortie_plan, count);
    if (!routes) return false;
    for (int i = 0; i < count; i++) routes[i] = (sortie_plan){SORTIE_UNKNOWN, .reason = loaded->whole.plan.reason};
    for (int i = 0; i < loaded->route_count; i++) {
        int vehicle = find_vehicle(mission, loaded->routes[i].vehicle);
        if (vehicle >= 0) routes[vehicle] = loaded->routes[i].plan;
    }
    for (int i = 0, vacant = 0; i < loaded->route_count; i++) {
        if (find_vehicle(mission, loaded->routes[i].vehicle) >= 0) continue;
        while (routes[vacant].stop_count) vacant++;
        routes[vacant] = loaded->routes[i].plan;
    }
    loaded->whole.plan.routes = routes;
    loaded->whole.plan.route_count = count;
    return true;
}

bool sortie_plan_match(sortie_plan *plan, const sortie_mission *mission, sortie_error *error) {
    if (!GIVEN(plan, error) || !GIVEN(mission, error)) return false;
    if (!((owned_plan *)plan)->is_loaded)
        return FAIL(error,
                    "the plan is a copy, and not one that was loaded; use sortie_check or sortie_mission_keep_plan");
    loaded_plan *loaded = (loaded_plan *)plan;
    match_floors(loaded, sortie_mission_map(mission));
    point_lists all = {mission};
    bool is_listed = list_points(&all, &loaded->whole.pool);
    if (is_listed) match_stops(&all, loaded->stops, plan->stop_count, loaded->is_list);
    for (int i = 0; is_listed && i < loaded->route_count; i++)
        match_stops(&all, loaded->routes[i].stops, loaded->routes[i].plan.stop_count, false);
    VEC_FREE(all.by_name);
    VEC_FREE(all.by_position);
    return (is_listed && plan_order_routes(loaded, mission)) || FAIL_MEMORY(error);
}
