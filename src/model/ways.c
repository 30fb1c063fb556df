#include "model/ways.h"

#include "base/error.h"
#include "model/area.h"
#include "model/headings.h"

#include <math.h>
#include <string.h>

/* Whether an array by cell exists, after making it if need be. */
#define PROVIDE(map, array) ((array) || ((array) = memory_new((map)->costs.count, sizeof *(array))))

void ways_clear(map_ways *ways) {
    memory_free(ways->decimal_costs);
    memory_free(ways->barred);
    memory_free(ways->is_forced);
    for (int i = 0; i < ways->zones.count; i++) memory_free((void *)ways->zones.at[i].corners);
    for (int i = 0; i < ways->links.count; i++) memory_free((void *)ways->links.at[i].name);
    VEC_FREE(ways->zones);
    VEC_FREE(ways->links);
    *ways = (map_ways){0};
}

/* Notes that a rule is in use, if the map can take it. */
static bool admit(sortie_map *map, const char *rule, sortie_error *error) {
    if (!map_require_cells(map, rule, error)) return false;
    if (!map->width) return FAIL(error, "fill the map before giving it %s", rule);
    if (map->stairs.count) return FAIL_CLASH(error, "stairs", rule);
    if (!map->ways.first_rule) map->ways.first_rule = rule;
    return true;
}

static bool admit_to_grid(sortie_map *map, const char *rule, sortie_error *error) {
    return map_require_one_grid(map, rule, error) && admit(map, rule, error);
}

static bool check_cell(const sortie_map *map, int x, int y, sortie_error *error) {
    return map_contains(map, x, y) || FAIL(error, "cell [%d, %d] is off the grid", x, y);
}

static bool check_cost(double cost, sortie_error *error) {
    return (cost >= 1 && cost <= UINT8_MAX) || FAIL(error, "cost is %g; it must be from 1 to 255", cost);
}

bool ways_slow_cell(sortie_map *map, int cell, double cost) {
    if (!map->costs.at[cell] || cost <= map_slowness(map, cell)) return true;
    bool is_whole = cost == ceil(cost);
    if (!is_whole && !PROVIDE(map, map->ways.decimal_costs)) return false;
    if (map->ways.decimal_costs) map->ways.decimal_costs[cell] = is_whole ? 0 : cost;
    map->costs.at[cell] = (uint8_t)ceil(cost);
    map->has_terrain = true;
    return true;
}

bool sortie_map_slow(sortie_map *map, int x, int y, double cost, sortie_error *error) {
    if (!GIVEN(map, error)) return false;
    return check_cost(cost, error) && check_cell(map, x, y, error) && admit_to_grid(map, "slow floor", error) &&
           (ways_slow_cell(map, map_cell(map, x, y), cost) || FAIL_MEMORY(error));
}

bool sortie_map_cost_on_entry(sortie_map *map, sortie_error *error) {
    if (!GIVEN(map, error) || !admit_to_grid(map, "cost_on_entry", error)) return false;
    map->ways.costs_on_entry = true;
    return true;
}

static bool check_way(sortie_position way, sortie_error *error) {
    if (isfinite(way.x) && isfinite(way.y) && (way.x != 0 || way.y != 0)) return true;
    return FAIL(error, "one_way is [%g, %g]; it must be a direction, such as [1, 0]", way.x, way.y);
}

static uint8_t headings_against(const sortie_map *map, sortie_position way) {
    double size = fmax(fabs(way.x), fabs(way.y));
    sortie_position along = map_turn_to_grid(map, (sortie_position){way.x / size, way.y / size});
    uint8_t against = 0;
    for (int heading = 0; heading < HEADINGS; heading++) /* a right angle stays one, whatever the rounding */
        against |= (heading_dx(heading) * along.x + heading_dy(heading) * along.y < -1e-9) << heading;
    return against;
}

bool ways_bar_headings(sortie_map *map, int cell, uint8_t headings) {
    if (!PROVIDE(map, map->ways.barred)) return false;
    map->ways.barred[cell] |= headings;
    return true;
}

bool sortie_map_direct(sortie_map *map, int x, int y, sortie_position way, sortie_error *error) {
    if (!GIVEN(map, error)) return false;
    return check_way(way, error) && check_cell(map, x, y, error) && admit_to_grid(map, "one-way floor", error) &&
           (ways_bar_headings(map, map_cell(map, x, y), headings_against(map, way)) || FAIL_MEMORY(error));
}

bool sortie_map_has_one_way(const sortie_map *map) {
    return map && map->ways.barred;
}

bool sortie_map_allows(const sortie_map *map, int x, int y, int dx, int dy) {
    if (!sortie_map_has_one_way(map) || !map_contains(map, x, y)) return true;
    for (int heading = 0; heading < HEADINGS; heading++)
        if (heading_dx(heading) == dx && heading_dy(heading) == dy)
            return !(map->ways.barred[map_cell(map, x, y)] >> heading & 1);
    return true;
}

bool sortie_map_wrap(sortie_map *map, bool x, bool y, sortie_error *error) {
    if (!GIVEN(map, error) || ((x || y || map->floors.count) && !admit_to_grid(map, "wrap", error))) return false;
    map->ways.wraps_x = x;
    map->ways.wraps_y = y;
    return true;
}

static bool has_way(const sortie_zone *zone) {
    return zone->one_way.x != 0 || zone->one_way.y != 0;
}

static bool check_zone(const sortie_zone *zone, sortie_error *error) {
    if (!zone->corners || zone->corner_count < 2)
        return FAIL(error, "a zone's area needs two opposite corners, or a polygon of three points or more");
    for (int i = 0; i < zone->corner_count; i++)
        if (!(fabs(zone->corners[i].x) <= 1e12 && fabs(zone->corners[i].y) <= 1e12))
            return FAIL(error, "a zone has a corner at [%g, %g]; it must be within 1e12 of 0", zone->corners[i].x,
                        zone->corners[i].y);
    return (zone->cost == 0 || check_cost(zone->cost, error)) && (!has_way(zone) || check_way(zone->one_way, error));
}

typedef struct {
    sortie_map *map;
    const sortie_zone *zone;
    uint8_t barred;
} zone_effect;

/* Raises the floor among `count` cells to a cost. Returns whether that changed any. */
static inline bool raise_costs(uint8_t *costs, int count, uint8_t cost) {
    uint8_t changes = 0;
    for (int i = 0; i < count; i++) {
        uint8_t least = costs[i] ? cost : 0, raised = MAX(costs[i], least);
        changes |= raised ^ costs[i];
        costs[i] = raised;
    }
    return changes;
}

/* False if memory runs out. */
static bool slow_run(sortie_map *map, int cell, int count, double cost) {
    enum { BLOCK = 64 }; /* of a fixed size, so that the compiler does it in vector lanes */
    int end = cell + count;
    if (map->ways.decimal_costs || cost != ceil(cost)) {
        while (cell < end && ways_slow_cell(map, cell, cost)) cell++;
        return cell == end;
    }
    for (; cell + BLOCK <= end; cell += BLOCK)
        map->has_terrain |= raise_costs(map->costs.at + cell, BLOCK, (uint8_t)cost);
    map->has_terrain |= raise_costs(map->costs.at + cell, end - cell, (uint8_t)cost);
    return true;
}

static bool apply_zone(void *context, int x, int y, int count) {
    const zone_effect *effect = context;
    sortie_map *map = effect->map;
    if (effect->zone->blocked) return map_block_floor(map, x, y, count, SORTIE_KEEPOUT);
    int first = map_cell(map, x, y);
    for (int cell = first; effect->barred && cell < first + count; cell++)
        if (map->costs.at[cell] && !ways_bar_headings(map, cell, effect->barred)) return false;
    return effect->zone->cost <= 1 || slow_run(map, first, count, effect->zone->cost);
}

bool ways_remember_zone(map_ways *ways, sortie_zone zone, int floor) {
    sortie_position *corners = NEW(sortie_position, zone.corner_count);
    for (int i = 0; corners && i < zone.corner_count; i++)
        corners[i] = (sortie_position){zone.corners[i].x, zone.corners[i].y, floor};
    zone.corners = corners;
    if (corners && VEC_PUSH(ways->zones, zone)) return true;
    memory_free(corners);
    return false;
}

static int visit_zone(sortie_map *map, const sortie_zone *zone) {
    zone_effect effect = {map, zone, has_way(zone) ? headings_against(map, zone->one_way) : 0};
    return area_visit(map, zone, apply_zone, &effect);
}

bool ways_apply_zones(sortie_map *map) {
    for (int i = 0; i < map->ways.zones.count; i++)
        if (visit_zone(map, &map->ways.zones.at[i]) < 0) return false;
    return true;
}

/* Of an array by cell, which may be NULL. */
#define COPY_ARRAY(copy, array, cells)                                                                                 \
    (!(array) || (((copy) = memory_new(cells, sizeof *(array))) && memcpy(copy, array, (cells) * sizeof *(array))))

bool ways_copy(sortie_map *copy, const sortie_map *map) {
    const map_ways *ways = &map->ways;
    int cells = map->costs.count;
    copy->ways = (map_ways){.first_rule = ways->first_rule,
                            .wraps_x = ways->wraps_x,
                            .wraps_y = ways->wraps_y,
                            .costs_on_entry = ways->costs_on_entry};
    for (int i = 0; i < ways->zones.count; i++)
        if (!ways_remember_zone(&copy->ways, ways->zones.at[i], ways->zones.at[i].corners->floor)) return false;
    for (int i = 0; i < ways->links.count; i++)
        if (!ways_add_link(copy, ways->links.at[i])) return false;
    return COPY_ARRAY(copy->ways.decimal_costs, ways->decimal_costs, cells) &&
           COPY_ARRAY(copy->ways.barred, ways->barred, cells);
}

int sortie_map_add_zone(sortie_map *map, const sortie_zone *zone, sortie_error *error) {
    if (!GIVEN(map, error) || !GIVEN(zone, error)) return -1;
    if (!check_zone(zone, error) || !admit_to_grid(map, "zones", error)) return -1;
    int count = ways_remember_zone(&map->ways, *zone, 0) ? visit_zone(map, zone) : -1;
    return count >= 0 || FAIL_MEMORY(error) ? count : -1;
}

int sortie_map_zone_count(const sortie_map *map) {
    return map ? map->ways.zones.count : 0;
}

sortie_zone sortie_map_zone(const sortie_map *map, int index) {
    if (index < 0 || index >= sortie_map_zone_count(map)) return (sortie_zone){0};
    return map->ways.zones.at[index];
}

static bool locate_end(const sortie_map *map, sortie_position at, int *cell, sortie_error *error) {
    int x, y;
    if (sortie_map_locate(map, at, &x, &y) && sortie_map_cost(map, x, y)) {
        *cell = map_cell(map, x, y);
        return true;
    }
    char why[400];
    map_explain_position(map, at, why, sizeof why);
    return FAIL(error, "a link's end at [%s, %s] %s", SHORT(at.x), SHORT(at.y), why);
}

bool ways_add_link(sortie_map *map, map_link link) {
    map_ways *ways = &map->ways;
    if ((link.forced && !PROVIDE(map, ways->is_forced)) || !VEC_RESERVE(ways->links, ways->links.count + 1) ||
        (link.name && !(link.name = memory_copy_text(link.name))))
        return false;
    link.has_stop = link.name || map_floor_index(map, link.from) != map_floor_index(map, link.to);
    ways->has_link_stops |= link.has_stop;
    ways->links.at[ways->links.count++] = link;
    if (link.forced) ways->is_forced[link.from] = true;
    if (link.forced && !link.one_way) ways->is_forced[link.to] = true;
    return true;
}

bool sortie_map_add_link(sortie_map *map, const sortie_link *link, sortie_error *error) {
    if (!GIVEN(map, error) || !GIVEN(link, error)) return false;
    map_link added = {.time = link->time, .one_way = link->one_way, .forced = link->forced, .name = link->name};
    if (link->name && !*link->name) return FAIL(error, "a link's name is empty; give it one, or leave it out");
    if (!check_number("a link's time", link->time, error)) return false;
    if (!admit(map, "links", error) || !locate_end(map, link->from, &added.from, error) ||
        !locate_end(map, link->to, &added.to, error))
        return false;
    if (added.from == added.to)
        return FAIL(error, "a link has both ends on the cell at [%s, %s]; move one", SHORT(link->from.x),
                    SHORT(link->from.y));
    return ways_add_link(map, added) || FAIL_MEMORY(error);
}

int sortie_map_link_count(const sortie_map *map) {
    return map ? map->ways.links.count : 0;
}

sortie_link sortie_map_link(const sortie_map *map, int index) {
    if (index < 0 || index >= sortie_map_link_count(map)) return (sortie_link){0};
    const map_link *link = &map->ways.links.at[index];
    return (sortie_link){map_position(map, link->from),
                         map_position(map, link->to),
                         link->time,
                         link->one_way,
                         link->forced,
                         link->name};
}

bool ways_validate(const sortie_map *map, sortie_error *error) {
    if (map->stairs.count && map->ways.first_rule) return FAIL_CLASH(error, "stairs", map->ways.first_rule);
    for (int i = 0, cell; i < map->ways.links.count; i++) {
        sortie_link link = sortie_map_link(map, i);
        const map_link *ends = &map->ways.links.at[i];
        if (!map->costs.at[ends->from]) return locate_end(map, link.from, &cell, error);
        if (!map->costs.at[ends->to]) return locate_end(map, link.to, &cell, error);
    }
    return true;
}
