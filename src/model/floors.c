#include "model/floors.h"

#include "base/error.h"
#include "base/map_size.h"
#include "model/map.h"

#include <math.h>
#include <string.h>

const map_floor *floors_find_column(const map_floor *floors, int count, int x) {
    int low = 0, high = count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        if (floors[middle].left <= x) low = middle;
        else high = middle;
    }
    return &floors[low];
}

void floors_clear(sortie_map *map) {
    for (; map->floors.count; map->floors.count--) {
        memory_free(VEC_LAST(map->floors).name);
        sortie_map_destroy(VEC_LAST(map->floors).grid);
    }
}

/* Appends it, with copies of the name and the grid. False if memory runs out. */
static bool keep_floor(sortie_map *map, map_floor own, const char *name, const sortie_map *grid) {
    if (!VEC_RESERVE(map->floors, map->floors.count + 1)) return false;
    own.name = memory_copy_text(name);
    own.grid = map_copy(grid);
    map->floors.at[map->floors.count++] = own;
    return own.name && own.grid;
}

bool floors_copy(sortie_map *copy, const sortie_map *map) {
    for (int i = 0; i < map->floors.count; i++)
        if (!keep_floor(copy, map->floors.at[i], map->floors.at[i].name, map->floors.at[i].grid)) return false;
    return true;
}

static bool check_floor(const sortie_map *grid, const char *name, const sortie_map *first, sortie_error *error) {
    if (!grid->kind->has_cells || !grid->width || grid->floors.count)
        return FAIL(error, "floor %.200s must be one filled grid", name);
    if (grid->stairs.count) return FAIL_CLASH(error, "stairs", "floors");
    if (grid->has_frame != first->has_frame)
        return FAIL(error, "floor %.200s is in %s, and the first is not; floors must be of one kind", name,
                    grid->has_frame ? "metres" : "cells");
    if (grid->ways.costs_on_entry != first->ways.costs_on_entry)
        return FAIL(error,
                    "floor %.200s differs from the first in cost_on_entry, which only a text map takes from a legend",
                    name);
    return (grid->ways.wraps_x == first->ways.wraps_x && grid->ways.wraps_y == first->ways.wraps_y) ||
           FAIL(error, "floor %.200s does not wrap as the first does; floors must wrap alike", name);
}

static bool check_floors(const sortie_map *map, int count, const sortie_map *const *grids, const char *const *names,
                         sortie_error *error) {
    if (count < 1 || count > SORTIE_MAX_FLOORS)
        return FAIL(error, "there are %d floors; there must be from 1 to %d", count, SORTIE_MAX_FLOORS);
    for (int i = 0; i < count; i++) {
        if (!grids[i] || grids[i] == map) return FAIL(error, "floor %d needs a map of its own", i + 1);
        if (!names[i] || !*names[i]) return FAIL(error, "floor %d needs a name", i + 1);
        if (!check_floor(grids[i], names[i], grids[0], error)) return false;
        for (int other = 0; other < i; other++)
            if (!strcmp(names[other], names[i]))
                return FAIL(error, "two floors are called %.200s; rename one", names[i]);
    }
    return true;
}

static int cell_on(const sortie_map *map, const map_floor *own, const sortie_map *grid, int cell) {
    return map_cell(map, own->left + map_x(grid, cell), map_y(grid, cell));
}

static bool copy_cell(sortie_map *map, const map_floor *own, const sortie_map *grid, int x, int y,
                      sortie_error *error) {
    int from = map_cell(grid, x, y), column = own->left + x, cell = map_cell(map, column, y);
    if (!grid->costs.at[from]) {
        map->costs.at[cell] = 0;
        map->open.at[(size_t)y * map->words + column / 64] &= ~(1ULL << column % 64);
        if (grid->ground.count) map->ground.at[cell] = grid->ground.at[from];
        return true;
    }
    map->costs.at[cell] = 1;
    if (map->ways.decimal_costs) map->ways.decimal_costs[cell] = 0;
    map->open.at[(size_t)y * map->words + column / 64] |= 1ULL << column % 64;
    double cost = map_slowness(grid, from) * own->stretch;
    if (cost > UINT8_MAX)
        return FAIL(error,
                    "a step on floor %.200s takes %g times as long as one on the finest floor, and 255 is the most; "
                    "bring their resolutions closer, or lower its costs",
                    own->name, cost);
    return ((cost == 1 || ways_slow_cell(map, cell, cost)) &&
            (!grid->ways.barred || ways_bar_headings(map, cell, grid->ways.barred[from]))) ||
           FAIL_MEMORY(error);
}

bool floor_paint(sortie_map *map, const map_floor *own, sortie_error *error) {
    for (int y = 0; y < own->height; y++)
        for (int x = 0; x < own->width; x++)
            if (!copy_cell(map, own, own->grid, x, y, error)) return false;
    return true;
}

/* False if memory runs out. */
static bool copy_zones_and_links(sortie_map *map, const map_floor *own, const sortie_map *grid) {
    for (int i = 0; i < grid->ways.zones.count; i++)
        if (!ways_remember_zone(&map->ways, grid->ways.zones.at[i], own->index)) return false;
    for (int i = 0; i < grid->ways.links.count; i++) {
        map_link link = grid->ways.links.at[i];
        link.from = cell_on(map, own, grid, link.from);
        link.to = cell_on(map, own, grid, link.to);
        if (!ways_add_link(map, link)) return false;
    }
    return true;
}

static bool add_floor(sortie_map *map, const sortie_map *grid, const char *name, sortie_error *error) {
    map_floor own = grid->whole;
    own.index = map->floors.count;
    own.left = own.index ? VEC_LAST(map->floors).left + VEC_LAST(map->floors).width + 1 : 0;
    own.stretch = nearly_whole(map_cell_size(grid) / map_cell_size(map));
    own.has_terrain = grid->has_terrain;
    if (!keep_floor(map, own, name, grid)) return FAIL_MEMORY(error);
    return floor_paint(map, &VEC_LAST(map->floors), error) &&
           (copy_zones_and_links(map, &own, grid) || FAIL_MEMORY(error));
}

bool sortie_map_join_floors(sortie_map *map, int count, const sortie_map *const *grids, const char *const *names,
                            sortie_error *error) {
    if (!GIVEN(map, error) || !GIVEN(grids, error) || !GIVEN(names, error)) return false;
    if (!check_floors(map, count, grids, names, error)) return false;
    int width = count - 1, height = 0;
    double finest = INFINITY;
    for (int i = 0; i < count; i++) {
        width += grids[i]->width;
        height = MAX(height, grids[i]->height);
        finest = fmin(finest, map_cell_size(grids[i]));
    }
    if (!map_size_fits(width, height))
        return FAIL(error, "side by side the floors are %d by %d, which is past " MAP_SIZE_LIMIT, width, height);
    if (!map_fill_with_walls(map, width, height, error)) return false;
    map->has_frame = grids[0]->has_frame;
    map->whole.frame.resolution = finest;
    map->ways = (map_ways){"floors", .wraps_x = grids[0]->ways.wraps_x, .wraps_y = grids[0]->ways.wraps_y,
                           .costs_on_entry = grids[0]->ways.costs_on_entry};
    for (int i = 0; i < count; i++) {
        if (add_floor(map, grids[i], names[i], error)) continue;
        map_reset(map, &GRID_GROUND, 0, 0);
        return false;
    }
    return true;
}

sortie_floor sortie_map_floor(const sortie_map *map, int index) {
    if (!map || index < 0 || index >= MAX(map->floors.count, 1)) return (sortie_floor){0};
    const map_floor *own = map_floor_of(map, (sortie_position){.floor = index});
    return (sortie_floor){own->name, own->left, own->width, own->height, own->frame};
}

int sortie_map_find_floor(const sortie_map *map, const char *name) {
    for (int i = 0; map && name && i < map->floors.count; i++)
        if (!strcmp(map->floors.at[i].name, name)) return i;
    return -1;
}
