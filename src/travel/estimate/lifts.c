#include "travel/estimate/lifts.h"

#include "travel/metric.h"

ticks lifts_span(const grid *on, int from, int to) {
    const sortie_map *map = on->map;
    int x = map_x(map, from);
    ticks span = metric_span(metric_of(on->moves), x - map_x(map, to), map_y(map, from) - map_y(map, to));
    return map->floors.count ? (ticks)((double)span * map_floor_at(map, x)->stretch) : span;
}

ticks lifts_nearest(const grid *on, int cell) {
    const sortie_map *map = on->map;
    ticks least = NEVER;
    for (int i = 0, own = map_floor_index(map, cell); map->floors.count && i < map->ways.links.count; i++) {
        const map_link *link = &map->ways.links.at[i];
        bool starts_here = map_floor_index(map, link->from) == own, ends_here = map_floor_index(map, link->to) == own;
        if (starts_here != ends_here) least = MIN(least, lifts_span(on, cell, starts_here ? link->from : link->to));
    }
    return least == NEVER ? 0 : least;
}

/* On the floor where the way begins, the walk to the link counts too. */
static ticks length_by(const grid *on, int from, floor_aim aim) {
    bool is_first = map_floor_index(on->map, from) == map_floor_index(on->map, aim.cell);
    return aim.rest + (is_first ? lifts_span(on, from, aim.cell) : 0);
}

/* Whether boarding a link there is a better aim than its floor has. */
static bool try_link(const grid *on, int from, int boarded, int left, double time, floor_aim *aims) {
    floor_aim *here = &aims[map_floor_index(on->map, boarded)], *there = &aims[map_floor_index(on->map, left)];
    if (here == there || there->cell == NO_CELL) return false;
    double ride = time * on->ways.per_time / (double)on->step * metric_of(on->moves).straight;
    floor_aim aim = {boarded, there->rest + lifts_span(on, left, there->cell) + (ticks)ride + 1};
    if (here->cell != NO_CELL && (!here->rest || length_by(on, from, aim) >= length_by(on, from, *here))) return false;
    *here = aim;
    return true;
}

/* By the rounds of Bellman and Ford. */
void lifts_aim(const grid *on, int from, int goal, floor_aim *aims) {
    const sortie_map *map = on->map;
    for (int i = 0; i < map->floors.count; i++) aims[i] = (floor_aim){NO_CELL};
    aims[map_floor_index(map, goal)] = (floor_aim){goal};
    bool has_changed = true;
    for (int round = 1; has_changed && round < map->floors.count; round++) {
        has_changed = false;
        for (int i = 0; i < map->ways.links.count; i++) {
            const map_link *link = &map->ways.links.at[i];
            has_changed |= try_link(on, from, link->from, link->to, link->time, aims);
            has_changed |= !link->one_way && try_link(on, from, link->to, link->from, link->time, aims);
        }
    }
}
