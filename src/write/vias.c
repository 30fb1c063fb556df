/* The few cells of a path that keep a robot to it, if it drives straight from each to the next. */
#include "base/numbers.h"
#include "view/ways.h"

#include <math.h>
#include <sortie/io.h>
#include <stdlib.h>

typedef struct {
    int x, y;
} cell;

/* A line's direction lies between a straight heading and a diagonal one, so floor that allows both allows it. */
static bool may_cross(const sortie_map *map, cell at, int dx, int dy, double most_cost) {
    double cost = sortie_map_slowness(map, at.x, at.y);
    return cost > 0 && cost <= most_cost && sortie_map_allows(map, at.x, at.y, SIGN(dx), SIGN(dy)) &&
           sortie_map_allows(map, at.x, at.y, abs(dx) >= abs(dy) ? SIGN(dx) : 0, abs(dy) >= abs(dx) ? SIGN(dy) : 0);
}

/* Tries every cell that the line between two centres enters. Those whose corner it touches need only be floor. */
static bool is_clear(const sortie_map *map, cell from, cell to, double most_cost) {
    int dx = to.x - from.x, dy = to.y - from.y;
    for (cell at = from; may_cross(map, at, dx, dy, most_cost);) {
        if (at.x == to.x && at.y == to.y) return true;
        int64_t lead = (2LL * abs(at.x - from.x) + 1) * abs(dy) - (2LL * abs(at.y - from.y) + 1) * abs(dx);
        cell next = {at.x + (lead <= 0) * SIGN(dx), at.y + (lead >= 0) * SIGN(dy)};
        if (!sortie_map_cost(map, next.x, at.y) || !sortie_map_cost(map, at.x, next.y)) return false;
        at = next;
    }
    return false;
}

/* Not where the vehicle keeps to rows and columns, nor where just to stand on a cell may have an effect. */
static bool may_cut_corners(const sortie_mission *mission) {
    const sortie_map *map = sortie_mission_map(mission);
    for (int i = 0; i < sortie_map_link_count(map); i++)
        if (sortie_map_link(map, i).forced) return false;
    return sortie_mission_rules(mission).moves == 8 && !sortie_mission_get(mission, SORTIE_EXIT_ON_TOUCH) &&
           !sortie_mission_count(mission, SORTIE_DOOR) && !sortie_mission_count(mission, SORTIE_REFILL);
}

/* The last step, up to `end`, to which one line leads from `first`. A short cut is never over slower floor. */
static int farthest_in_line(const sortie_mission *mission, const sortie_position *path, int first, int end,
                            bool may_cut) {
    path_step opening = step_of(mission, path, first);
    if (opening.kind != STEP_IN_LINE) return first + 1;
    const sortie_map *map = sortie_mission_map(mission);
    cell from = {opening.x[0], opening.y[0]};
    double least_cost = sortie_map_slowness(map, from.x, from.y);
    bool is_straight = true;
    for (int i = first; i < end; i++) {
        path_step step = step_of(mission, path, i);
        cell to = {step.x[1], step.y[1]};
        is_straight &= step.way.dx == opening.way.dx && step.way.dy == opening.way.dy;
        least_cost = fmin(least_cost, sortie_map_slowness(map, to.x, to.y));
        if (step.kind != STEP_IN_LINE || !(is_straight || (may_cut && is_clear(map, from, to, least_cost)))) return i;
    }
    return end;
}

int sortie_next_via(const sortie_mission *mission, const sortie_plan *route, int stop, int step) {
    if (!sortie_mission_map(mission) || !route || stop < 0 || stop >= route->stop_count) return -1;
    int end = route->stops[stop].step;
    if (step < 0 || step >= end || end >= route->path_length) return -1;
    int via = farthest_in_line(mission, route->path, step, end, may_cut_corners(mission));
    return via < end ? via : -1;
}
