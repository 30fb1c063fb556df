#include "exam/edits.h"

#include "base/numbers.h"
#include "exam/inputs.h"

#include <stdlib.h>

enum { MOST_CHANGES = 4, TRIES_A_SHAKE = 4 };

typedef struct {
    bool of_rows;
    int first, count;
} band;

static bool offer(puzzle_vec *simpler, const puzzle *map) {
    return !is_fair(map) || VEC_PUSH(*simpler, *map);
}

static bool put_near(puzzle *map, int x, int y, char mark) {
    int best = -1, least = PUZZLE_CELLS;
    for (int cell = 0; cell < area_of(map); cell++) {
        int apart = abs(cell % map->width - x) + abs(cell / map->width - y);
        if (!is_mark(map->cells[cell]) && apart < least) best = cell, least = apart;
    }
    if (best >= 0) map->cells[best] = mark;
    return best >= 0;
}

/* A mark in the band moves to the nearest cell that is left. False if there is none. */
static bool cut(const puzzle *map, band gone, puzzle *rest) {
    *rest = *map;
    *(gone.of_rows ? &rest->height : &rest->width) -= gone.count;
    int kept = 0, homeless[PROMISED_JEWELS + 2], count = 0;
    for (int cell = 0; cell < area_of(map); cell++) {
        int line = gone.of_rows ? cell / map->width : cell % map->width;
        if (line < gone.first || line >= gone.first + gone.count) rest->cells[kept++] = map->cells[cell];
        else if (is_mark(map->cells[cell])) homeless[count++] = cell;
    }
    for (int i = 0; i < count; i++)
        if (!put_near(rest, gone.of_rows ? homeless[i] % map->width : gone.first,
                      gone.of_rows ? gone.first : homeless[i] / map->width, map->cells[homeless[i]]))
            return false;
    return true;
}

static bool turn_stairs(puzzle *map) {
    bool has_any = false;
    for (char *cell = map->cells; cell < map->cells + area_of(map); cell++)
        if (is_staircase(*cell)) *cell = *cell == '|' ? '-' : '|', has_any = true;
    return has_any;
}

/* A cut shortens the route, so the fault may need a shorter limit too, or the other parity. */
static bool offer_cut(const puzzle *map, band gone, puzzle_vec *simpler) {
    puzzle rest;
    if (!cut(map, gone, &rest)) return true;
    if (!offer(simpler, &rest) || (turn_stairs(&rest) && !offer(simpler, &rest))) return false;
    for (int crossings = 1; crossings <= 2 && rest.jewels && rest.limit < PUZZLE_CELLS; crossings++) {
        rest.limit -= gone.count;
        if (!offer(simpler, &rest)) return false;
    }
    return true;
}

bool list_cuts(const puzzle *map, rng *random, puzzle_vec *simpler) {
    (void)random;
    simpler->count = 0;
    for (int count = 32; count; count /= 2)
        for (int of_rows = 0; of_rows < 2; of_rows++) {
            int side = of_rows ? map->height : map->width;
            for (int first = 0; count < side && first < side; first += count)
                if (!offer_cut(map, (band){of_rows, MIN(first, side - count), count}, simpler)) return false;
        }
    return true;
}

bool cut_alike(puzzle_vec *cases, bool is_row, int line) {
    int count = 0;
    for (puzzle *map = cases->at, rest; map < cases->at + cases->count; map++)
        if (line < (is_row ? map->height : map->width) && cut(map, (band){is_row, line, 1}, &rest) && is_fair(&rest))
            *map = rest, count++;
    return count > 1;
}

/* The last jewel takes its letter. */
static bool offer_without_jewel(puzzle map, int jewel, puzzle_vec *simpler) {
    int cell = puzzle_find(&map, 'A' + jewel);
    map.jewels--;
    map.cells[puzzle_find(&map, 'A' + map.jewels)] = (char)('A' + jewel);
    map.cells[cell] = FLOOR;
    map.values[jewel] = map.values[map.jewels];
    return offer(simpler, &map);
}

static bool offer_cleared(puzzle map, int first, int count, puzzle_vec *simpler) {
    bool is_changed = false;
    for (int cell = first; cell < MIN(first + count, area_of(&map)); cell++)
        if (map.cells[cell] != FLOOR && !is_mark(map.cells[cell])) map.cells[cell] = FLOOR, is_changed = true;
    return !is_changed || offer(simpler, &map);
}

/* `number` is one of the map's own, and is left as it was. */
static bool offer_lowered(puzzle *map, int *number, puzzle_vec *simpler) {
    int was = *number;
    bool has_room = true;
    for (int less = was - 1; less > 0 && has_room; less /= 2) {
        *number = was - less;
        has_room = offer(simpler, map);
    }
    *number = was;
    return has_room;
}

bool list_tidyings(const puzzle *map, rng *random, puzzle_vec *simpler) {
    (void)random;
    puzzle copy = *map;
    bool has_room = true;
    simpler->count = 0;
    for (int i = 0; i < map->jewels; i++) has_room &= offer_without_jewel(*map, i, simpler);
    for (int i = 0; i < map->jewels; i++) has_room &= offer_lowered(&copy, &copy.values[i], simpler);
    has_room &= offer_lowered(&copy, &copy.limit, simpler);
    for (int count = area_of(map); count; count = count > 1 ? MAX(count / 4, 1) : 0)
        for (int first = 0; first < area_of(map); first += count)
            has_room &= offer_cleared(*map, first, count, simpler);
    return has_room;
}

static void change_a_cell(puzzle *map, rng *random) {
    char *cell = &map->cells[rng_below(random, area_of(map))], *other = &map->cells[rng_below(random, area_of(map))];
    if (is_mark(*cell) || rng_chance(random, 0.3)) SWAP(char, *cell, *other);
    else *cell = some_ground(random, map->judge);
}

bool list_shaken_cuts(const puzzle *map, rng *random, puzzle_vec *simpler) {
    int wanted = judge_terms_of(map->judge).most_cases;
    simpler->count = 0;
    for (int tries = 0; tries < TRIES_A_SHAKE * wanted && simpler->count < wanted; tries++) {
        bool of_rows = rng_chance(random, 0.5);
        puzzle rest;
        if (!cut(map, (band){of_rows, rng_below(random, of_rows ? map->height : map->width), 1}, &rest)) continue;
        for (int i = rng_between(random, 1, MOST_CHANGES); i > 0; i--) change_a_cell(&rest, random);
        if (rest.jewels) rest.limit -= rng_below(random, 3);
        if (!offer(simpler, &rest)) return false;
    }
    return true;
}
