#include "view/ways.h"

#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>

/* Any way has a negative dot product with one of the four straight steps. */
bool is_one_way(const sortie_map *map, int x, int y) {
    return sortie_map_has_one_way(map) && sortie_map_cost(map, x, y) &&
           !(sortie_map_allows(map, x, y, 1, 0) && sortie_map_allows(map, x, y, -1, 0) &&
             sortie_map_allows(map, x, y, 0, 1) && sortie_map_allows(map, x, y, 0, -1));
}

heading one_way_heading(const sortie_map *map, int x, int y) {
    heading sum = {0, 0};
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (sortie_map_allows(map, x, y, dx, dy)) sum.dx += dx, sum.dy += dy;
    return (heading){2 * abs(sum.dx) > abs(sum.dy) ? SIGN(sum.dx) : 0,
                     2 * abs(sum.dy) > abs(sum.dx) ? SIGN(sum.dy) : 0};
}

static bool may_walk(const sortie_mission *mission, path_step step, heading way) {
    const sortie_map *map = sortie_mission_map(mission);
    for (int i = 0; i < 2; i++)
        if (!sortie_map_allows(map, step.x[i], step.y[i], way.dx, way.dy)) return false;
    return !way.dx || !way.dy ||
           (sortie_mission_rules(mission).moves == 8 && sortie_map_cost(map, step.x[0], step.y[1]) &&
            sortie_map_cost(map, step.x[1], step.y[0]));
}

static sortie_floor floor_under(const sortie_map *map, int x) {
    return sortie_map_floor(map, sortie_map_centre(map, x, 0).floor);
}

static bool leads_to(int from, int shift, int to, int size, bool wraps) {
    return (wraps ? (from + shift + size) % size : from + shift) == to;
}

path_step step_of(const sortie_mission *mission, const sortie_position *path, int index) {
    const sortie_map *map = sortie_mission_map(mission);
    sortie_map_info info = sortie_map_describe(map);
    path_step step = {STEP_IN_LINE};
    for (int i = 0; i < 2; i++) sortie_map_locate(map, path[index + i], &step.x[i], &step.y[i]);
    step.way = (heading){step.x[1] - step.x[0], step.y[1] - step.y[0]};
    if (info.has_stairs || (MAX(abs(step.way.dx), abs(step.way.dy)) == 1 && may_walk(mission, step, step.way)))
        return step;
    sortie_floor own = floor_under(map, step.x[0]);
    step.kind = STEP_OVER_EDGE;
    for (step.way.dy = -1; step.way.dy <= 1; step.way.dy++)
        for (step.way.dx = -1; step.way.dx <= 1; step.way.dx++)
            if ((step.way.dx || step.way.dy) &&
                leads_to(step.x[0] - own.left, step.way.dx, step.x[1] - own.left, own.width, info.wraps_x) &&
                leads_to(step.y[0], step.way.dy, step.y[1], own.height, info.wraps_y) &&
                may_walk(mission, step, step.way))
                return step;
    step.kind = sortie_map_link_count(map) ? STEP_BY_LINK : STEP_IN_LINE; /* or else the path is not legal */
    step.way = (heading){0, 0};
    return step;
}

const char *wrap_of(const sortie_map *map) {
    sortie_map_info info = sortie_map_describe(map);
    return info.wraps_x && info.wraps_y ? "both" : info.wraps_x ? "x" : info.wraps_y ? "y" : NULL;
}

bool opens_over_edge(const sortie_map *map, int x, int y, heading way) {
    sortie_map_info info = sortie_map_describe(map);
    sortie_floor own = floor_under(map, x);
    int to_x = own.left + (x - own.left + way.dx + own.width) % own.width,
        to_y = (y + way.dy + own.height) % own.height;
    return (way.dx ? info.wraps_x : info.wraps_y) && sortie_map_cost(map, x, y) && sortie_map_cost(map, to_x, to_y);
}

static bool is_same_cell(const sortie_map *map, sortie_position a, sortie_position b) {
    return a.floor == b.floor && hypot(a.x - b.x, a.y - b.y) < sortie_map_floor(map, a.floor).frame.resolution / 2;
}

double jump_time(const sortie_map *map, sortie_position from, sortie_position to) {
    double least = INFINITY;
    for (int i = 0; i < sortie_map_link_count(map); i++) {
        sortie_link link = sortie_map_link(map, i);
        if ((is_same_cell(map, link.from, from) && is_same_cell(map, link.to, to)) ||
            (!link.one_way && is_same_cell(map, link.to, from) && is_same_cell(map, link.from, to)))
            least = fmin(least, link.time);
    }
    return least;
}
