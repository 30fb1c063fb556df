#include "exam/inputs.h"

#include "base/numbers.h"

typedef enum { TINY, SMALL, TELLING, MIDDLING, LARGEST, MAZE, OPEN, NARROW, KIND_COUNT } kind;

enum { TELLING_TRIES = 40, FIRST_RUN_CASES = 10, LARGEST_VALUE = 1000000 };

mistake some_mistake(rng *random, sortie_format judge) {
    for (;;) {
        mistake fault = rng_between(random, NO_MISTAKE + 1, MISTAKE_COUNT - 1);
        if (mistake_applies(fault, judge)) return fault;
    }
}

static char some_feature(rng *random, sortie_format judge) {
    if (judge == SORTIE_FORMAT_HDU1180) return "|-"[rng_below(random, 2)];
    return judge == SORTIE_FORMAT_HDU1072 ? RESET : FLOOR;
}

char some_ground(rng *random, sortie_format judge) {
    return (char[]){FLOOR, WALL, some_feature(random, judge)}[rng_below(random, 3)];
}

static int some_side(rng *random, kind sort, int longest) {
    switch (sort) {
    case TINY: return rng_between(random, 1, 3);
    case SMALL: return rng_between(random, 1, 5);
    case TELLING: return rng_between(random, 1, 8);
    case MIDDLING: return rng_between(random, 3, MIN(longest, 14));
    case MAZE: return longest - rng_below(random, 2);
    case OPEN: return rng_chance(random, 0.25) ? longest : rng_between(random, 4, MIN(longest, 20));
    default: return longest;
    }
}

static void choose_size(rng *random, kind sort, puzzle *map) {
    int longest = promised_side(map->judge);
    do {
        map->width = some_side(random, sort, longest);
        map->height = sort == NARROW ? rng_between(random, 1, 3) : some_side(random, sort, longest);
    } while (area_of(map) < 2 + (map->judge == SORTIE_FORMAT_HDU1044));
    if (rng_chance(random, 0.5)) SWAP(int, map->width, map->height);
}

/* One corridor, to and fro over the whole map. */
static void wind(puzzle *map) {
    for (int cell = 0; cell < area_of(map); cell++) {
        int x = cell % map->width, y = cell / map->width;
        map->cells[cell] = y % 2 == 0 || x == (y % 4 == 1 ? map->width - 1 : 0) ? FLOOR : WALL;
    }
}

/* A maze without loops, dug depth first. */
static void dig(rng *random, puzzle *map) {
    int trail[PUZZLE_CELLS] = {0}, depth = 1;
    memset(map->cells, WALL, area_of(map));
    map->cells[0] = FLOOR;
    while (depth) {
        int first = rng_below(random, 4), from = trail[--depth];
        for (int turn = 0; turn < 4; turn++) {
            int door = puzzle_step(map, from, (first + turn) % 4);
            int room = door < 0 ? -1 : puzzle_step(map, door, (first + turn) % 4);
            if (room < 0 || map->cells[room] != WALL) continue;
            map->cells[door] = map->cells[room] = FLOOR;
            trail[++depth] = room;
            depth++;
            break;
        }
    }
}

static void lay_walls(rng *random, kind sort, puzzle *map) {
    int percent = sort == OPEN ? 0 : rng_below(random, 40);
    if (sort != MAZE)
        for (int cell = 0; cell < area_of(map); cell++)
            map->cells[cell] = rng_below(random, 100) < percent ? WALL : FLOOR;
    else if (rng_chance(random, 0.5)) wind(map);
    else dig(random, map);
}

/* Resets or stairs. In a maze, stairs keep off the bends, where they would cut the only way. */
static void lay_features(rng *random, kind sort, puzzle *map) {
    int percent = rng_between(random, 2, sort == MAZE || rng_chance(random, 0.25) ? 70 : 25);
    for (int cell = 0; cell < area_of(map); cell++) {
        if (map->cells[cell] != FLOOR || rng_below(random, 100) >= percent) continue;
        char feature = some_feature(random, map->judge);
        bool may_be_bend = sort == MAZE && cell % map->width % 2 == cell / map->width % 2;
        if (!is_staircase(feature) || !(may_be_bend || puzzle_touches_stairs(map, cell))) map->cells[cell] = feature;
    }
}

static int unmarked_cell(rng *random, const puzzle *map) {
    for (;;) {
        int cell = rng_below(random, area_of(map));
        if (!is_mark(map->cells[cell])) return cell;
    }
}

static void place_ends(rng *random, kind sort, puzzle *map) {
    bool is_far = sort == MAZE || rng_chance(random, 0.5);
    int start = sort == MAZE || (is_far && rng_chance(random, 0.3)) ? 0 : unmarked_cell(random, map);
    map->cells[start] = START;
    int end = unmarked_cell(random, map), steps[PUZZLE_CELLS];
    if (is_far) puzzle_flood(map, start, WALL, steps);
    for (int cell = 0; is_far && cell < area_of(map); cell++)
        if (steps[cell] > MAX(steps[end], 0)) end = cell;
    map->cells[end] = EXIT;
}

static void wall_off(puzzle *map, int cell) {
    for (int direction = 0; direction < 4; direction++) {
        int next = puzzle_step(map, cell, direction);
        if (next >= 0 && !is_mark(map->cells[next])) map->cells[next] = WALL;
    }
}

static void place_jewels(rng *random, kind sort, puzzle *map) {
    int most = MIN(area_of(map) - 2, sort <= TELLING ? 4 : PROMISED_JEWELS);
    int dearest = (int[]){3, 100, 100, LARGEST_VALUE}[rng_below(random, 4)];
    bool are_equal = rng_chance(random, 0.25);
    map->jewels = sort == OPEN || rng_chance(random, 0.4) ? most : rng_between(random, 1, most);
    for (int i = 0; i < map->jewels; i++) {
        map->cells[unmarked_cell(random, map)] = (char)('A' + i);
        map->values[i] = are_equal ? dearest : rng_between(random, 1, dearest);
    }
    if (rng_chance(random, sort == OPEN ? 0.5 : 0.1))
        wall_off(map, puzzle_find(map, 'A' + rng_below(random, map->jewels)));
}

/* Often just enough, or one too little, for the way out or for the way by one jewel. */
static int some_limit(rng *random, kind sort, const puzzle *map) {
    if (rng_chance(random, sort == OPEN ? 0.8 : 0.2))
        return rng_chance(random, 0.6) ? LONGEST_LIMIT : rng_between(random, 1, LONGEST_LIMIT);
    int steps[PUZZLE_CELLS];
    puzzle_flood(map, puzzle_find(map, rng_chance(random, 0.3) ? START : 'A'), WALL, steps);
    int way = steps[puzzle_find(map, START)] + steps[puzzle_find(map, EXIT)];
    if (way > 1 && rng_chance(random, 0.4)) return way - rng_below(random, 2);
    return rng_between(random, 1, 2 * MAX(way, map->width + map->height));
}

static puzzle some_case(rng *random, sortie_format judge, kind sort) {
    puzzle map = {judge};
    do {
        choose_size(random, sort, &map);
        lay_walls(random, sort, &map);
        lay_features(random, sort, &map);
        place_ends(random, sort, &map);
        if (judge != SORTIE_FORMAT_HDU1044) continue;
        place_jewels(random, sort, &map);
        map.limit = some_limit(random, sort, &map);
    } while (!is_fair(&map));
    return map;
}

puzzle telling_case(rng *random, sortie_format judge, mistake fault) {
    for (int tries = 1;; tries++) {
        puzzle map = some_case(random, judge, TELLING);
        if (tries == TELLING_TRIES || mistaken_answer(&map, fault, 0) != mistaken_answer(&map, NO_MISTAKE, 0))
            return map;
    }
}

bool inputs_for_run(rng *random, sortie_format judge, int run, puzzle_vec *cases) {
    kind sort = run % KIND_COUNT;
    bool is_large = sort == LARGEST || sort == MAZE;
    if (!VEC_RESIZE(*cases, run ? judge_terms_of(judge).most_cases / (is_large ? 2 : 1) : FIRST_RUN_CASES))
        return false;
    for (int i = 0; i < cases->count; i++) {
        /* A small map after a large one shows what is left over from it. */
        kind own = is_large && i % 4 == 3 ? SMALL : sort;
        cases->at[i] =
            own == TELLING ? telling_case(random, judge, some_mistake(random, judge)) : some_case(random, judge, own);
    }
    return true;
}
