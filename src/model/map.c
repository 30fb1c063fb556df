#include "model/map.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/map_size.h"

#include <math.h>
#include <string.h>

sortie_map *sortie_map_create(void) {
    sortie_map *map = NEW(sortie_map, 1);
    if (!map) return NULL;
    map_reset(map, &GRID_GROUND, 0, 0);
    pthread_mutex_init(&map->cache.lock, NULL);
    atomic_init(&map->shares, 1);
    return map;
}

void map_forget_cache(sortie_map *map) {
    for (int i = 0; i < COUNT_OF(map->cache.items); i++) {
        if (map->cache.items[i]) map->cache.destroy(map->cache.items[i]);
        map->cache.items[i] = NULL;
    }
}

void sortie_map_destroy(sortie_map *map) {
    if (!map || atomic_fetch_sub(&map->shares, 1) > 1) return;
    map_forget_cache(map);
    pthread_mutex_destroy(&map->cache.lock);
    VEC_FREE(map->costs);
    VEC_FREE(map->ground);
    VEC_FREE(map->covered);
    VEC_FREE(map->radii);
    VEC_FREE(map->open);
    VEC_FREE(map->stairs);
    VEC_FREE(map->table.times);
    ways_clear(&map->ways);
    floors_clear(map);
    VEC_FREE(map->floors);
    memory_free(map);
}

void map_reset(sortie_map *map, const ground_kind *kind, int width, int height) {
    map_forget_cache(map);
    if (map->ways.first_rule) ways_clear(&map->ways);
    map->costs.count = map->open.count = map->ground.count = map->stairs.count = 0;
    map->covered.count = map->radii.count = 0;
    map->has_terrain = map->has_frame = false;
    map->kind = kind;
    map->width = map->stride = width;
    map->height = height;
    map->first_place = 0;
    if (map->floors.count) floors_clear(map);
    map->whole.width = width;
    map->whole.height = height;
    map->whole.origin = (sortie_position){0};
    map->whole.frame = (sortie_frame){.resolution = 1};
    map->whole.stretch = 1;
}

enum { SPARE_BYTES = 8 }; /* past the border, so that a row can be read eight cells at a time */

sortie_map *map_copy(const sortie_map *map) {
    sortie_map *copy = sortie_map_create();
    if (!copy) return NULL;
    map_reset(copy, map->kind, map->width, map->height);
    copy->first_place = map->first_place;
    copy->stride = map->stride;
    copy->words = map->words;
    copy->has_terrain = map->has_terrain;
    copy->has_frame = map->has_frame;
    copy->whole = map->whole;
    copy->table = map->table;
    memset(&copy->table.times, 0, sizeof copy->table.times);
    if (VEC_RESERVE(copy->costs, map->costs.count + SPARE_BYTES) && VEC_COPY(copy->costs, map->costs) &&
        VEC_COPY(copy->ground, map->ground) && VEC_COPY(copy->covered, map->covered) &&
        VEC_COPY(copy->radii, map->radii) && VEC_COPY(copy->open, map->open) && VEC_COPY(copy->stairs, map->stairs) &&
        VEC_COPY(copy->table.times, map->table.times) && floors_copy(copy, map) && ways_copy(copy, map)) {
        memset(copy->costs.at + copy->costs.count, 0, SPARE_BYTES);
        return copy;
    }
    sortie_map_destroy(copy);
    return NULL;
}

static bool resize(sortie_map *map, int width, int height, sortie_error *error) {
    size_t cells = (size_t)(width + 2) * (height + 2);
    int words = (width + 63) / 64;
    if (!VEC_RESERVE(map->costs, cells + SPARE_BYTES) || !VEC_RESERVE(map->open, words * height))
        return FAIL_MEMORY(error);
    map_reset(map, &GRID_GROUND, width, height);
    map->stride = width + 2;
    map->first_place = map_cell(map, 0, 0);
    map->words = words;
    map->costs.count = (int)cells;
    map->open.count = words * height;
    memset(map->costs.at, 0, cells + SPARE_BYTES);
    return true;
}

/* Copies a row and packs its bits. Returns all its bytes or-ed together. */
static uint64_t fill_row(sortie_map *map, int y, const uint8_t *costs) {
    uint8_t *row = map->costs.at + map_cell(map, 0, y);
    uint64_t *open = map->open.at + (size_t)y * map->words, seen = 0, word = 0;
    int width = map->width, x = 0;
    for (; x + 8 <= width; x += 8) {
        uint64_t bytes = bytes_load(costs + x);
        memcpy(row + x, &bytes, 8);
        seen |= bytes;
        word |= bytes_to_bits(bytes_nonzero(bytes)) << x % 64;
        if (x % 64 == 56) *open++ = word, word = 0;
    }
    if (x > 0 && x < width) { /* the last eight overlap those before */
        uint64_t bytes = bytes_load(costs + width - 8);
        memcpy(row + width - 8, &bytes, 8);
        seen |= bytes;
        word |= bytes_to_bits(bytes_nonzero(bytes)) >> (x + 8 - width) << x % 64;
        x = width;
    }
    for (; x < width; x++) {
        seen |= row[x] = costs[x];
        word |= (uint64_t)(costs[x] != 0) << x % 64;
    }
    if (width % 64) *open = word;
    return seen;
}

bool sortie_map_fill(sortie_map *map, int width, int height, const uint8_t *costs, sortie_error *error) {
    if (!GIVEN(map, error) || !GIVEN(costs, error)) return false;
    if (width < 1 || height < 1) return FAIL(error, "a map needs at least one cell, but is %d by %d", width, height);
    if (!map_size_fits(width, height)) return FAIL(error, "a map of %d by %d is past " MAP_SIZE_LIMIT, width, height);
    if (!resize(map, width, height, error)) return false;
    uint64_t seen = 0;
    for (int y = 0; y < height; y++) seen |= fill_row(map, y, costs + (size_t)y * width);
    map->has_terrain = (seen & ~EACH_BYTE) != 0;
    return true;
}

static bool is_obstacle(sortie_ground ground) {
    return ground == SORTIE_WALL || ground == SORTIE_UNEXPLORED || ground == SORTIE_KEEPOUT || ground == SORTIE_MARGIN;
}

bool map_require_cells(const sortie_map *map, const char *rule, sortie_error *error) {
    return map->kind->has_cells || FAIL_CLASH(error, rule, map->kind->name);
}

bool map_require_one_grid(const sortie_map *map, const char *rule, sortie_error *error) {
    return !map->floors.count || FAIL(error, "give each floor its %s before the floors are joined", rule);
}

/* False if memory runs out. */
ALWAYS_INLINE bool prepare_to_block(sortie_map *map) {
    if (map->cache.destroy) map_forget_cache(map);
    if (map->ground.count) return true;
    if (!VEC_RESIZE(map->ground, map->costs.count)) return false;
    memset(map->ground.at, 0, map->ground.count);
    return true;
}

bool map_prepare_to_cover(sortie_map *map) {
    if (!prepare_to_block(map)) return false;
    if (map->covered.count) return true;
    if (!VEC_RESIZE(map->covered, map->costs.count)) return false;
    memset(map->covered.at, 0, map->covered.count);
    return true;
}

void map_uncover(sortie_map *map, int x, int y) {
    int cell = map_cell(map, x, y);
    map->open.at[(size_t)y * map->words + (unsigned)x / 64] |= 1ULL << (unsigned)x % 64;
    map->ground.at[cell] = SORTIE_FLOOR;
    map->costs.at[cell] = MAX(map->covered.at[cell], 1);
}

static inline void block_cell(sortie_map *map, int x, int y, sortie_ground ground) {
    int cell = map_cell(map, x, y);
    map->open.at[(size_t)y * map->words + (unsigned)x / 64] &= ~(1ULL << (unsigned)x % 64);
    map->ground.at[cell] = (uint8_t)ground;
    if (map->covered.count && map->costs.at[cell]) map->covered.at[cell] = map->costs.at[cell];
    map->costs.at[cell] = 0;
}

bool map_block_floor(sortie_map *map, int x, int y, int count, sortie_ground ground) {
    if (!prepare_to_block(map)) return false;
    const uint64_t *open = map->open.at + (size_t)y * map->words;
    for (int end = x + count; x < end; x++) {
        uint64_t ahead = open[x / 64] >> x % 64;
        if (ahead & 1) block_cell(map, x, y, ground);
        else if (!ahead) x |= 63;
    }
    return true;
}

bool map_fill_with_walls(sortie_map *map, int width, int height, sortie_error *error) {
    if (!resize(map, width, height, error)) return false;
    memset(map->open.at, 0, map->open.count * sizeof *map->open.at);
    return prepare_to_block(map) || FAIL_MEMORY(error);
}

bool sortie_map_block(sortie_map *map, int x, int y, sortie_ground ground, sortie_error *error) {
    if (!GIVEN(map, error)) return false;
    if (!map->kind->has_cells || !map_contains(map, x, y)) return FAIL(error, "cell [%d, %d] is off the grid", x, y);
    if (!is_obstacle(ground) && !ground_is_stairs(ground))
        return FAIL(error, "a cell can only become an obstacle or stairs; sortie_map_set_blocked makes floor");
    if (!prepare_to_block(map)) return FAIL_MEMORY(error);
    int cell = map_cell(map, x, y);
    if (map_is_stairs(map, cell)) return FAIL(error, "cell [%d, %d] is stairs already", x, y);
    if (ground_is_stairs(ground) && !VEC_PUSH(map->stairs, (map_stairs){x, y, ground == SORTIE_STAIRS_UPRIGHT}))
        return FAIL_MEMORY(error);
    block_cell(map, x, y, ground);
    const map_floor *own = map_floor_at(map, x);
    return !own->grid || !floor_holds(own, x, y) || sortie_map_block(own->grid, x - own->left, y, ground, error);
}

sortie_map_info sortie_map_describe(const sortie_map *map) {
    if (!map) return (sortie_map_info){.frame.resolution = 1};
    bool has_terrain = map->has_terrain && !map->floors.count;
    for (int i = 0; i < map->floors.count; i++) has_terrain |= map->floors.at[i].has_terrain;
    return (sortie_map_info){map->width,
                             map->height,
                             map->kind == &TABLE_GROUND,
                             map->has_frame,
                             map->stairs.count > 0,
                             has_terrain,
                             map_floor_at(map, 0)->frame,
                             map->ways.wraps_x,
                             map->ways.wraps_y,
                             map->floors.count,
                             map->ways.costs_on_entry};
}

double sortie_map_slowness(const sortie_map *map, int x, int y) {
    if (!map || !map_contains(map, x, y)) return 0;
    int cost = map->costs.at[map_place(map, x, y)];
    if (cost <= 1) return cost;
    double slowness = map_slowness(map, map_cell(map, x, y)) / map_floor_at(map, x)->stretch;
    return map->floors.count ? nearly_whole(slowness) : slowness;
}

int sortie_map_cost(const sortie_map *map, int x, int y) {
    if (!map || !map_contains(map, x, y)) return 0;
    return map->floors.count ? (int)ceil(sortie_map_slowness(map, x, y)) : map->costs.at[map_place(map, x, y)];
}

int sortie_map_regions(const sortie_map *map, int *labels) {
    if (!map || !labels) return -1;
    memset(labels, 0, (size_t)map->width * map->height * sizeof *labels);
    return map->kind->label_regions(map, labels);
}

sortie_ground sortie_map_ground(const sortie_map *map, int x, int y) {
    if (!map || !map_contains(map, x, y)) return SORTIE_WALL;
    if (map_is_floor(map, x, y)) return SORTIE_FLOOR;
    int cell = map_cell(map, x, y);
    return map->ground.count && map->ground.at[cell] ? map->ground.at[cell] : SORTIE_WALL;
}
