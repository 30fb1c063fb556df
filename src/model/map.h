/* A map: a grid of cells, or a table of travel times. */
#pragma once

#include "base/memory.h"
#include "base/numbers.h"

#include <pthread.h>
#include <sortie/sortie.h>
#include <stdatomic.h>

typedef struct {
    int x, y;
    bool upright;
} map_stairs;

/* What searches derive from a map and keep for its other missions. The map only owns it. */
typedef struct {
    pthread_mutex_t lock;
    void *items[2]; /* for 4 moves and for 8 */
    void (*destroy)(void *item);
} map_cache;

/* A cell is an index into a grid with a border of walls, so that a step needs no bounds check. */
struct sortie_map {
    int width, height, stride;
    VEC(uint8_t) costs;  /* by cell; 0 where not walkable */
    VEC(uint8_t) ground; /* by cell: why it is not walkable, 0 for a wall. Empty until a cell is blocked */
    int words;           /* in a row of `open` */
    VEC(uint64_t) open;  /* a bit for each walkable cell, with no border */
    VEC(map_stairs) stairs;
    bool has_terrain, has_frame, is_table;
    sortie_frame frame;
    double cosine, sine; /* of the frame's yaw */

    VEC(ticks) table; /* the lower triangle with its diagonal, in units of 1 / table_scale */
    double table_scale;
    ticks table_longest; /* of the finite entries */

    map_cache cache;
    atomic_int shares;
};

static inline int map_cell(const sortie_map *map, int x, int y) {
    return (y + 1) * map->stride + x + 1;
}

static inline int map_x(const sortie_map *map, int cell) {
    return cell % map->stride - 1;
}

static inline int map_y(const sortie_map *map, int cell) {
    return cell / map->stride - 1;
}

static inline bool map_contains(const sortie_map *map, int x, int y) {
    return x >= 0 && y >= 0 && x < map->width && y < map->height;
}

/* Metres a cell, or 1. */
static inline double map_cell_size(const sortie_map *map) {
    return map->has_frame ? map->frame.resolution : 1;
}

/* The map must have stairs. */
static inline bool map_is_stairs(const sortie_map *map, int cell) {
    return map->ground.at[cell] >= SORTIE_STAIRS_UPRIGHT;
}

static inline ticks map_table_time(const sortie_map *map, int a, int b) {
    return map->table.at[(size_t)MAX(a, b) * (MAX(a, b) + 1) / 2 + MIN(a, b)];
}

/* Says why a point cannot stand at `at`, and where it could. */
void map_explain_position(const sortie_map *map, sortie_position at, char *message, size_t size);
