#include "read/maps/zones.h"

static bool read_area(const node *area, mission_draft *draft, sortie_zone *zone) {
    double numbers[2];
    if (area->kind != NODE_LIST || area->count < 2 || node_numbers(area, numbers, 2))
        return node_refuse(area, "area", "two opposite corners, such as [[0, 0], [5, 2]], or a polygon's points",
                           draft->error);
    sortie_position *corners = TAKE(draft->pool, sortie_position, area->count);
    if (!corners) return FAIL_MEMORY(draft->error);
    for (int i = 0; i < area->count; i++)
        if (!node_position(area->items[i], "a corner", &corners[i], draft->error)) return false;
    zone->corners = corners;
    zone->corner_count = area->count;
    return true;
}

bool direction_read(const node *value, const sortie_map *map, sortie_position *way, mission_draft *draft) {
    enum { FAR = 1000000 }; /* cells, over which the rounding of a position is nothing */
    static const struct {
        const char *word;
        int x, y;
    } WAYS[] = {{"up", 0, -FAR}, {"down", 0, FAR}, {"left", -FAR, 0}, {"right", FAR, 0}};
    for (int i = 0; i < COUNT_OF(WAYS); i++) {
        if (!slice_is(slice_trim(slice_of(value->text)), WAYS[i].word)) continue;
        int x = WAYS[i].x, y = WAYS[i].y;
        sortie_position from = sortie_map_centre(map, 0, 0);
        sortie_position to = draft->is_isometric ? sortie_map_centre(map, y + x, y - x) : sortie_map_centre(map, x, y);
        *way = (sortie_position){to.x - from.x, to.y - from.y};
        return true;
    }
    return (node_position(value, "one_way", way, NULL) && (way->x != 0 || way->y != 0)) ||
           node_refuse(value, "one_way", "a direction [dx, dy], such as [1, 0], or up, down, left or right",
                       draft->error);
}

bool zone_read(const node *entry, mission_draft *draft, sortie_map *map) {
    enum { AREA, ONE_WAY, COST, BLOCKED, FIELD_COUNT };
    static const char *const FIELDS[FIELD_COUNT] = {"area", "one_way", "cost", "blocked"};
    const node *given[FIELD_COUNT];
    sortie_error *error = draft->error;
    if (entry->kind != NODE_MAPPING)
        return node_refuse(entry, "a zone", "a mapping such as {area: [[0, 0], [5, 2]], cost: 2}", error);
    if (!node_match(entry, FIELDS, FIELD_COUNT, given, error)) return false;
    if (!given[AREA]) return FAIL_AT(error, entry->where, "the zone has no area; give area: [[x, y], [x, y]]");
    sortie_zone zone = {0};
    if (!read_area(given[AREA], draft, &zone) ||
        (given[ONE_WAY] && !direction_read(given[ONE_WAY], map, &zone.one_way, draft)) ||
        (given[COST] && !node_cost(given[COST], &zone.cost, error)) ||
        (given[BLOCKED] && !node_boolean(given[BLOCKED], "blocked", &zone.blocked, error)))
        return false;
    if (!given[ONE_WAY] && !given[COST] && !given[BLOCKED])
        return FAIL_AT(error, entry->where, "the zone has no rule; give it `blocked: true`, a cost or one_way");
    int cells = sortie_map_add_zone(map, &zone, error);
    if (cells == 0)
        return FAIL_AT(error, given[AREA]->where,
                       "the zone holds no cell of the map; its corners are %s, and a polygon must hold a cell's centre",
                       sortie_map_describe(map).has_frame ? "metres in the map's frame" : "cells, [column, row]");
    return LOCATED(cells > 0, error, entry->where);
}

bool wrap_read(const node *value, mission_draft *draft, sortie_map *map) {
    enum { X, Y };
    int axes;
    return node_choice(value, "wrap", "x|y|both", &axes, draft->error) &&
           LOCATED(sortie_map_wrap(map, axes != Y, axes != X, draft->error), draft->error, value->where);
}

bool radius_read(const node *value, mission_draft *draft, sortie_map *map) {
    double radius;
    return node_number(value, "radius", "m", &radius, draft->error) &&
           LOCATED(sortie_map_inflate(map, radius, draft->error), draft->error, value->where);
}
