#include "model/map.h"

#include "base/bytes.h"
#include "base/error.h"

#include <math.h>
#include <string.h>

sortie_map *sortie_map_create(void) {
    sortie_map *map = NEW(sortie_map, 1);
    if (!map) return NULL;
    pthread_mutex_init(&map->cache.lock, NULL);
    atomic_init(&map->shares, 1);
    return map;
}

static void forget_cache(sortie_map *map) {
    for (int i = 0; i < COUNT_OF(map->cache.items); i++) {
        if (map->cache.items[i]) map->cache.destroy(map->cache.items[i]);
        map->cache.items[i] = NULL;
    }
}

void sortie_map_destroy(sortie_map *map) {
    if (!map || atomic_fetch_sub(&map->shares, 1) > 1) return;
    forget_cache(map);
    pthread_mutex_destroy(&map->cache.lock);
    VEC_FREE(map->costs);
    VEC_FREE(map->ground);
    VEC_FREE(map->open);
    VEC_FREE(map->stairs);
    VEC_FREE(map->table);
    memory_free(map);
}

/* The bytes past the border let a row be read eight cells at a time. */
static bool resize(sortie_map *map, int width, int height, sortie_error *error) {
    size_t cells = (size_t)(width + 2) * (height + 2);
    int words = (width + 63) / 64;
    if (!VEC_RESERVE(map->costs, cells + 8) || !VEC_RESERVE(map->open, words * height)) return FAIL_MEMORY(error);
    forget_cache(map);
    map->width = width;
    map->height = height;
    map->stride = width + 2;
    map->words = words;
    map->costs.count = (int)cells;
    map->open.count = words * height;
    map->ground.count = map->stairs.count = 0;
    map->has_terrain = map->has_frame = map->is_table = false;
    memset(map->costs.at, 0, cells + 8);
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
    for (; x < width; x++) {
        seen |= row[x] = costs[x];
        word |= (uint64_t)(costs[x] != 0) << x % 64;
    }
    if (width % 64) *open = word;
    return seen;
}

bool sortie_map_fill(sortie_map *map, int width, int height, const uint8_t *costs, sortie_error *error) {
    if (width < 1 || height < 1) return FAIL(error, "a map needs at least one cell, but is %d by %d", width, height);
    if (width > SORTIE_MAX_SIDE || height > SORTIE_MAX_SIDE || (int64_t)width * height > (int64_t)SORTIE_MAX_CELLS)
        return FAIL(error, "a map of %d by %d is past the limit of 8192 x 8192 cells", width, height);
    if (!resize(map, width, height, error)) return false;
    uint64_t seen = 0;
    for (int y = 0; y < height; y++) seen |= fill_row(map, y, costs + (size_t)y * width);
    map->has_terrain = (seen & ~EACH_BYTE) != 0;
    return true;
}

static bool check_entry(int count, const double *times, int a, int b, sortie_error *error) {
    double there = times[(size_t)a * count + b], back = times[(size_t)b * count + a];
    if (!(there >= 0) || (isfinite(there) && there > SORTIE_MAX_NUMBER))
        return FAIL(error, "the time in row %d, column %d is %g; it must be from 0 to 1e9", a + 1, b + 1, there);
    return there == back || (isfinite(there) && fabs(there - back) <= 1e-12 * there) ||
           FAIL(error,
                "the table is asymmetric: row %d, column %d is %.15g, but the way back is %.15g; Sortie needs a "
                "symmetric table, so give both the larger time",
                a + 1, b + 1, there, back);
}

/* In bands of rows, so that the columns being read stay in the cache. */
static bool check_table(int count, const double *times, double *longest, sortie_error *error) {
    enum { BAND = 32 };
    for (int top = 0; top < count; top += BAND)
        for (int b = 0; b < MIN(top + BAND, count); b++)
            for (int a = MAX(top, b); a < MIN(top + BAND, count); a++) {
                if (!check_entry(count, times, a, b, error)) return false;
                double time = times[(size_t)a * count + b];
                if (time > *longest && isfinite(time)) *longest = time;
            }
    return true;
}

/* The least power of ten that makes every time whole, or else the most that leaves room to add them up. */
static double table_scale(int count, const double *times, double longest) {
    double scale = 1, most = fmin(1e15, 0x1p57 / count) / fmax(longest, 1e-3) / 10;
    for (int a = 0; a < count; a++)
        for (int b = 0; b < a; b++) {
            double time = times[(size_t)a * count + b];
            if (isinf(time) || time == (double)(int64_t)time) continue;
            while (scale <= most && fabs(time * scale - round(time * scale)) > 1e-15 * time * scale) scale *= 10;
        }
    return scale;
}

bool sortie_map_fill_table(sortie_map *map, int count, const double *times, sortie_error *error) {
    if (count < 1 || count > SORTIE_MAX_POINTS)
        return FAIL(error, "a table has 1 to %d places, not %d", SORTIE_MAX_POINTS, count);
    double longest = 0;
    if (!check_table(count, times, &longest, error)) return false;
    if (!VEC_RESERVE(map->table, (size_t)count * (count + 1) / 2)) return FAIL_MEMORY(error);
    if (!resize(map, count, 1, error)) return false;
    memset(map->costs.at + map_cell(map, 0, 0), 1, count);
    map->is_table = true;
    map->table_scale = table_scale(count, times, longest);
    double scale = map->table_scale * (1 + 1e-15);
    map->table_longest = (ticks)(longest * scale);
    ticks *entry = map->table.at;
    for (int a = 0; a < count; a++) {
        const double *row = times + (size_t)a * count;
        for (int b = 0; b < a; b++) *entry++ = isinf(row[b]) ? NEVER : (ticks)(row[b] * scale);
        *entry++ = 0;
    }
    return true;
}

bool sortie_map_block(sortie_map *map, int x, int y, sortie_ground ground, sortie_error *error) {
    if (map->is_table || !map_contains(map, x, y)) return FAIL(error, "cell [%d, %d] is off the grid", x, y);
    if (ground <= SORTIE_FLOOR || ground > SORTIE_STAIRS_LEVEL)
        return FAIL(error, "a cell can only become an obstacle or stairs; refill the map to make floor");
    if (!map->ground.count) {
        if (!VEC_RESIZE(map->ground, map->costs.count)) return FAIL_MEMORY(error);
        memset(map->ground.at, 0, map->ground.count);
    }
    int cell = map_cell(map, x, y);
    if (map_is_stairs(map, cell)) return FAIL(error, "cell [%d, %d] is stairs already", x, y);
    if (ground >= SORTIE_STAIRS_UPRIGHT && !VEC_PUSH(map->stairs, (map_stairs){x, y, ground == SORTIE_STAIRS_UPRIGHT}))
        return FAIL_MEMORY(error);
    if (map->cache.destroy) forget_cache(map);
    map->open.at[(size_t)y * map->words + (unsigned)x / 64] &= ~(1ULL << (unsigned)x % 64);
    map->ground.at[cell] = (uint8_t)ground;
    map->costs.at[cell] = 0;
    return true;
}

sortie_map_info sortie_map_describe(const sortie_map *map) {
    return (sortie_map_info){map->width,
                             map->height,
                             map->is_table,
                             map->has_frame,
                             map->stairs.count > 0,
                             map->has_terrain,
                             map->has_frame ? map->frame : (sortie_frame){.resolution = 1}};
}

int sortie_map_cost(const sortie_map *map, int x, int y) {
    return map_contains(map, x, y) ? map->costs.at[map_cell(map, x, y)] : 0;
}

sortie_ground sortie_map_ground(const sortie_map *map, int x, int y) {
    if (!map_contains(map, x, y)) return SORTIE_WALL;
    int cell = map_cell(map, x, y);
    if (map->costs.at[cell]) return SORTIE_FLOOR;
    return map->ground.count && map->ground.at[cell] ? map->ground.at[cell] : SORTIE_WALL;
}
