#include "write/census.h"

#include "view/ways.h"

static void count_cell(cell_counts *cells, const sortie_map *map, int x, int y) {
    switch (sortie_map_ground(map, x, y)) {
    case SORTIE_FLOOR:
        cells->walkable++;
        cells->one_way += is_one_way(map, x, y);
        cells->slow += sortie_map_cost(map, x, y) > 1;
        break;
    case SORTIE_WALL: cells->occupied++; break;
    case SORTIE_UNEXPLORED: cells->unknown++; break;
    case SORTIE_KEEPOUT: cells->keepout++; break;
    case SORTIE_MARGIN: cells->margin++; break;
    case SORTIE_STAIRS_UPRIGHT:
    case SORTIE_STAIRS_LEVEL: cells->stairs++; break;
    }
}

static void count_floor(census *count, int index) {
    sortie_floor floor = sortie_map_floor(count->map, index);
    int before = count->cells.walkable;
    for (int y = 0; y < floor.height; y++)
        for (int x = floor.left; x < floor.left + floor.width; x++) count_cell(&count->cells, count->map, x, y);
    count->walkable[index] = count->cells.walkable - before;
}

static bool count_regions(census *count) {
    int cells = count->size.width * count->size.height, *labels = NEW(int, cells);
    count->regions = labels ? sortie_map_regions(count->map, labels) : -1;
    if (count->regions > 0 && count->team.has_starts) {
        int own = labels[cell_of_point(count->team.members->mission, SORTIE_START, 0)];
        for (int i = 0; i < cells; i++) count->start_region_cells += labels[i] == own;
    }
    memory_free(labels);
    return count->regions >= 0;
}

static bool find_reach(census *count) {
    if (!count->team.has_starts) return true;
    count->reach = NEW(uint8_t, count->size.width * count->size.height);
    return count->reach && crew_reach(&count->team, count->reach, NULL);
}

bool census_write(FILE *out, const sortie_mission *mission, const sortie_inventory *inventory,
                  void (*put_census)(pen *, const census *)) {
    if (!out || !has_map(mission)) return false;
    const sortie_map *map = sortie_mission_map(mission);
    census count = {mission, map, sortie_map_describe(map), .inventory = inventory};
    for (int i = 0; i < floor_count(map); i++) count_floor(&count, i);
    pen writer = {.out = out,
                  .failed = !crew_gather(&count.team, mission, NULL) || !count_regions(&count) || !find_reach(&count)};
    if (!writer.failed) put_census(&writer, &count);
    memory_free(count.reach);
    crew_free(&count.team);
    return pen_lift(&writer);
}
