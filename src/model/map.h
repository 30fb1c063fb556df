/* A map: a grid of cells, or a table of travel times. */
#pragma once

#include "base/error.h"
#include "model/floors.h"
#include "model/ground.h"
#include "model/table.h"
#include "model/ways.h"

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

/* A place is where a point lies: its number on a table, and its cell on a grid. A cell is an index into the grid with a
 * border of walls, so that a step needs no bounds check. */
struct sortie_map {
    int width, height; /* the bounds of positions, on a table too */
    const ground_kind *kind;
    time_table table;

    int first_place, stride; /* the place of [0, 0], and from one row's to the next */
    VEC(uint8_t) costs;      /* by place, rounded up; 0 where no point may lie */
    VEC(uint8_t) ground;     /* by cell: why it is not walkable, 0 for a wall. Empty until a cell is blocked */
    VEC(uint8_t) covered;    /* by cell: the cost that it had as floor, or 0. Empty until that may be wanted back */
    VEC(double) radii;       /* in cells, that it was inflated by */
    int words;               /* in a row of `open` */
    VEC(uint64_t) open;      /* a bit for each walkable cell, with no border */
    VEC(map_stairs) stairs;
    bool has_terrain, has_frame;
    map_floor whole;       /* the one floor of a map without floors. With them, it has their finest resolution */
    VEC(map_floor) floors; /* from left to right */
    map_ways ways;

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

/* The floor that holds a column. The wall after a floor counts as that floor's. */
static inline const map_floor *map_floor_at(const sortie_map *map, int x) {
    return map->floors.count ? floors_find_column(map->floors.at, map->floors.count, x) : &map->whole;
}

static inline int map_floor_index(const sortie_map *map, int cell) {
    return map->floors.count ? map_floor_at(map, map_x(map, cell))->index : 0;
}

/* The floor that a position is on; NULL if there is no such floor. */
static inline const map_floor *map_floor_of(const sortie_map *map, sortie_position at) {
    if (!map->floors.count) return &map->whole;
    return at.floor >= 0 && at.floor < map->floors.count ? &map->floors.at[at.floor] : NULL;
}

/* The cell that is a step of `dx` columns and `dy` rows away. Past an edge that does not wrap, it is a wall that no
 * floor holds. */
static inline int map_neighbour(const sortie_map *map, int cell, int dx, int dy) {
    const map_floor *own = map_floor_at(map, map_x(map, cell));
    int x = map_x(map, cell) - own->left + dx, y = map_y(map, cell) + dy;
    return map_cell(map, own->left + (map->ways.wraps_x ? (x + own->width) % own->width : x),
                    map->ways.wraps_y ? (y + own->height) % own->height : y);
}

static inline int map_place(const sortie_map *map, int x, int y) {
    return map->first_place + y * map->stride + x;
}

/* Whether a point may lie at a position that the map contains. */
static inline bool map_is_floor(const sortie_map *map, int x, int y) {
    return map->costs.at[map_place(map, x, y)];
}

/* The cost of a cell of floor, with its decimals, and times its floor's stretch. */
static inline double map_slowness(const sortie_map *map, int cell) {
    const double *decimal = map->ways.decimal_costs;
    return decimal && decimal[cell] > 0 ? decimal[cell] : map->costs.at[cell];
}

static inline bool ground_is_stairs(sortie_ground ground) {
    return ground == SORTIE_STAIRS_UPRIGHT || ground == SORTIE_STAIRS_LEVEL;
}

/* Metres a cell on the finest floor, or 1. */
static inline double map_cell_size(const sortie_map *map) {
    return map->whole.frame.resolution;
}

/* The map must have stairs. */
static inline bool map_is_stairs(const sortie_map *map, int cell) {
    return ground_is_stairs(map->ground.at[cell]);
}

void map_forget_cache(sortie_map *map);

/* Forgets all that was on the map but its table, and makes it ground of that kind, with `first_place` still 0. */
void map_reset(sortie_map *map, const ground_kind *kind, int width, int height);

/* Fails unless the ground has cells, which the rule of that name needs. */
bool map_require_cells(const sortie_map *map, const char *rule, sortie_error *error);

/* Fails if the map has floors, as the rule of that name is one for a single grid. */
bool map_require_one_grid(const sortie_map *map, const char *rule, sortie_error *error);

/* Makes the map a grid of walls. */
bool map_fill_with_walls(sortie_map *map, int width, int height, sortie_error *error);

/* Makes obstacles of the floor among `count` cells of a row. False if memory runs out. */
bool map_block_floor(sortie_map *map, int x, int y, int count, sortie_ground ground);

/* From here on, a cell that is blocked remembers its cost. False if memory runs out. */
bool map_prepare_to_cover(sortie_map *map);

/* After that, makes floor of an obstacle. */
void map_uncover(sortie_map *map, int x, int y);

/* As sortie_map_inflate, with a radius in cells. False if memory runs out. */
bool map_inflate(sortie_map *map, double cells);

/* With one share, and no cache; NULL if memory runs out. */
sortie_map *map_copy(const sortie_map *map);

/* Fails unless a time or an amount, which is given for the rule of that name, is within the limits. */
static inline bool check_number(const char *rule, double number, sortie_error *error) {
    return (number >= 0 && number <= SORTIE_MAX_NUMBER) ||
           FAIL_RULE(error, rule, "%s is %g; it must be from 0 to 1e9", rule, number);
}

/* Where a place is: a cell's centre, or {place, 0} on a table. */
sortie_position map_position(const sortie_map *map, int place);

/* These three are for a map without floors. A position in columns and rows, with each centre at whole numbers. */
sortie_position map_in_cells(const sortie_map *map, sortie_position at);

/* The column and row that hold a position, as if the grid had no edge. */
sortie_position map_cell_under(const sortie_map *map, sortie_position at);

/* A direction among positions, as one along columns and rows. */
sortie_position map_turn_to_grid(const sortie_map *map, sortie_position way);

/* Says why a point cannot stand at `at`, and where it could. */
void map_explain_position(const sortie_map *map, sortie_position at, char *message, size_t size);
