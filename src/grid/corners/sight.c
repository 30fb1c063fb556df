/* Shortest paths bend only at convex corners, so these and the straight ways between them are a graph of the whole map:
 * the simple subgoal graph of Uras, Koenig and Hernandez (2013). Rays are cast on bitmaps, 64 cells at a time. */
#include "grid/corners/sight.h"

static void pack_open(const corner_map *corners, uint64_t *open) {
    const sortie_map *map = corners->map;
    for (int y = 1; y <= map->height; y++) {
        const uint64_t *from = map->open.at + (size_t)(y - 1) * map->words;
        uint64_t *to = open + (size_t)y * corners->row_words, carry = 0;
        for (int i = 0; i < corners->row_words; i++) {
            uint64_t word = i < map->words ? from[i] : 0;
            to[i] = word << 1 | carry;
            carry = word >> 63;
        }
    }
}

/* The cells of a word that have an open cell to their left, or right. Rows begin and end with a wall, so it does no
 * harm that the word before or after may be of another row. */
static uint64_t beside(const uint64_t *word, bool on_right) {
    return on_right ? word[0] >> 1 | word[1] << 63 : word[0] << 1 | word[-1] >> 63;
}

/* Each 2 x 2 block adds to the Euler number of the floor: one wall makes a convex corner, and three a concave one. */
static void find_corners(corner_map *corners, const uint64_t *open) {
    size_t words = corners->row_words;
    int turns = 0;
    for (size_t i = words; i < words * (corners->map->height + 1); i++) {
        for (int side = 0; side < 4; side++) {
            const uint64_t *next_row = side & 2 ? open + i + words : open + i - words;
            uint64_t along = beside(open + i, side & 1),
                     convex = open[i] & along & *next_row & ~beside(next_row, side & 1);
            corners->corners[i] |= convex;
            turns += __builtin_popcountll(convex) - __builtin_popcountll(open[i] & ~along & ~*next_row);
        }
        corners->corners_before[i] = corners->count;
        corners->count += __builtin_popcountll(corners->corners[i]);
    }
    corners->islands = turns / 4;
}

/* Swaps ever smaller blocks across the diagonal. */
static void transpose(uint64_t *bits) {
    uint64_t mask = 0xffffffff;
    for (int size = 32; size; size /= 2, mask ^= mask << size)
        for (int row = 0; row < 64; row = (row + size + 1) & ~size) {
            uint64_t difference = (bits[row] >> size ^ bits[row + size]) & mask;
            bits[row] ^= difference << size;
            bits[row + size] ^= difference;
        }
}

static void fill_columns(const corner_map *corners) {
    int width = corners->map->stride, height = corners->map->height + 2;
    for (int top = 0; top < height; top += 64)
        for (int left = 0; left < width; left += 64) {
            uint64_t block[64] = {0};
            for (int y = top; y < MIN(top + 64, height); y++)
                block[y - top] = corners->row_stops[(size_t)y * corners->row_words + left / 64];
            transpose(block);
            for (int x = left; x < MIN(left + 64, width); x++)
                corners->column_stops[(size_t)x * corners->column_words + top / 64] = block[x - left];
        }
}

bool corner_map_build(corner_map *corners, const sortie_map *map) {
    *corners = (corner_map){map, (map->stride + 63) / 64, (map->height + 2 + 63) / 64};
    size_t words = (size_t)corners->row_words * (map->height + 2);
    uint64_t *padded = NEW(uint64_t, words + 2);
    corners->corners = NEW(uint64_t, words);
    corners->corners_before = NEW(int, words);
    corners->row_stops = NEW(uint64_t, words);
    corners->column_stops = NEW(uint64_t, (size_t)corners->column_words * map->stride);
    bool has_room =
        padded && corners->corners && corners->corners_before && corners->row_stops && corners->column_stops;
    if (has_room) {
        pack_open(corners, padded + 1);
        find_corners(corners, padded + 1);
        for (size_t i = 0; i < words; i++) corners->row_stops[i] = ~padded[i + 1] | corners->corners[i];
        fill_columns(corners);
    }
    memory_free(padded);
    return has_room;
}

void corner_map_free(corner_map *corners) {
    memory_free(corners->corners);
    memory_free(corners->corners_before);
    memory_free(corners->row_stops);
    memory_free(corners->column_stops);
}

/* The cells after `from` before a stop; or `most`, if there are at least so many. */
ALWAYS_INLINE int run_length(const uint64_t *stops, int from, int step, int most) {
    for (unsigned at = from + step, length = 0; length < (unsigned)most; at = from + step * (int)(length + 1)) {
        uint64_t ahead = step > 0 ? stops[at / 64] >> at % 64 : stops[at / 64] << (63 - at % 64);
        if (ahead) return MIN((int)length + (step > 0 ? __builtin_ctzll(ahead) : __builtin_clzll(ahead)), most);
        length += step > 0 ? 64 - at % 64 : 1 + at % 64;
    }
    return most;
}

ALWAYS_INLINE bool note_corner(const corner_map *corners, spot at, fan *view) {
    int corner = corner_at(corners, at);
    return corner < 0 || VEC_PUSH(view->corners, corner);
}

/* No ray is longer than the one before it: what lies farther is better reached by way of the corner that ended that.
 * The first two rays lie on the axes and are shared with other quadrants, so only `owned` ones are noted. */
ALWAYS_INLINE bool sweep(const corner_map *corners, int dx, int dy, spot owned, fan *view) {
    const sortie_map *map = corners->map;
    int quadrant = (dx < 0) + 2 * (dy < 0), down = dy * map->stride;
    spot at = view->from, most = {INT32_MAX, INT32_MAX};
    for (const uint8_t *cell = map->costs.at + (size_t)at.y * map->stride + at.x;; owned = (spot){true, true}) {
        spot rays = {run_length(corners->row_stops + (size_t)at.y * corners->row_words, at.x, dx, most.x),
                     run_length(corners->column_stops + (size_t)at.x * corners->column_words, at.y, dy, most.y)};
        if ((rays.x < most.x && owned.x && !note_corner(corners, (spot){at.x + dx * (rays.x + 1), at.y}, view)) ||
            (rays.y < most.y && owned.y && !note_corner(corners, (spot){at.x, at.y + dy * (rays.y + 1)}, view)) ||
            !VEC_PUSH(view->rays[quadrant], rays))
            return false;
        if (!(cell[dx] & cell[down] & cell[dx + down])) return true;
        most = rays;
        cell += dx + down;
        at = (spot){at.x + dx, at.y + dy};
        if (corners->corners[(size_t)at.y * corners->row_words + at.x / 64] >> at.x % 64 & 1)
            return note_corner(corners, at, view);
    }
}

bool fan_out(const corner_map *corners, spot from, bool onward_only, fan *view) {
    view->from = from;
    view->corners.count = 0;
    for (int quadrant = 0; quadrant < 4; quadrant++) view->rays[quadrant].count = 0;
    return sweep(corners, 1, 1, (spot){true, true}, view) && sweep(corners, -1, 1, (spot){false, false}, view) &&
           (onward_only ||
            (sweep(corners, -1, -1, (spot){true, true}, view) && sweep(corners, 1, -1, (spot){false, false}, view)));
}

void fan_free(fan *view) {
    for (int quadrant = 0; quadrant < 4; quadrant++) VEC_FREE(view->rays[quadrant]);
    VEC_FREE(view->corners);
}
