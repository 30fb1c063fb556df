/* One case of a judge problem, small enough to copy and to edit freely. */
#pragma once

#include "base/memory.h"
#include "write/judge_input.h"

enum { PUZZLE_CELLS = LONGEST_PROMISED_SIDE * LONGEST_PROMISED_SIDE, LONGEST_LIMIT = 1000000 };

/* The cells of all three judges. The rest are the stairs '|' and '-', and jewels from 'A'. */
enum { WALL = '*', FLOOR = '.', START = '@', EXIT = '<', RESET = '+' };

typedef struct {
    sortie_format judge;
    int width, height;
    int limit, jewels, values[PROMISED_JEWELS]; /* only for 1044 */
    char cells[PUZZLE_CELLS];                   /* row after row */
} puzzle;

typedef VEC(puzzle) puzzle_vec;

typedef struct {
    int most_cases; /* in one run: the judge's limit, or else what a slow language does in well under a second */
    int runs;       /* that a program must pass */
} judge_terms;

judge_terms judge_terms_of(sortie_format judge);

static inline int area_of(const puzzle *map) {
    return map->width * map->height;
}

static inline bool is_jewel(char cell) {
    return cell >= 'A' && cell < 'A' + PROMISED_JEWELS;
}

static inline bool is_mark(char cell) {
    return cell == START || cell == EXIT || is_jewel(cell);
}

/* The cell that has it, or -1. */
int puzzle_find(const puzzle *map, int symbol);

/* The next cell, or -1 off the map. Directions are right, down, left and up, so the odd ones are upright. */
int puzzle_step(const puzzle *map, int cell, int direction);

bool puzzle_touches_stairs(const puzzle *map, int cell);

/* The steps to each cell, or -1. A walk may end on the symbol `dead_end`, but not cross it. */
void puzzle_flood(const puzzle *map, int from, char dead_end, int *steps);

/* As the judge's input, which the caller frees with free. NULL if memory runs out. */
char *puzzles_as_text(const puzzle *cases, int count);
