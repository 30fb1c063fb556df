/* What an inspection counts: a mission's cells, its regions, and what is in reach. */
#pragma once

#include "view/crew.h"
#include "write/pen.h"

typedef struct {
    int walkable, occupied, unknown, keepout, margin, stairs;
    int one_way, slow; /* among the walkable */
} cell_counts;

typedef struct {
    const sortie_mission *mission;
    const sortie_map *map;
    sortie_map_info size;
    cell_counts cells;
    int walkable[SORTIE_MAX_FLOORS]; /* by floor */
    int regions, start_region_cells;
    uint8_t *reach; /* NULL without a start */
    crew team;
    const sortie_inventory *inventory; /* or NULL */
} census;

/* Takes the mission's census, and has `put_census` write it. */
bool census_write(FILE *out, const sortie_mission *mission, const sortie_inventory *inventory,
                  void (*put_census)(pen *, const census *));

static inline int reach_of(const census *count, const crew_point *point) {
    return count->reach[cell_of_point(point->mission, point->kind, point->index)];
}

static inline int free_cells(const census *count) {
    return count->cells.walkable + count->cells.keepout + count->cells.margin;
}

/* NULL unless the point is the start or goal of one vehicle alone. */
static inline const char *owner_of(const census *count, const crew_point *point) {
    return sortie_mission_vehicle_name(count->mission, point->vehicle);
}
