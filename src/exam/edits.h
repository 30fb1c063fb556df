/* Simpler cases that are like a given one. Each keeps the judge's promises, and no chain of them goes on for ever. */
#pragma once

#include "base/random.h"
#include "exam/puzzle.h"

/* These refill `simpler`, and are false if memory runs out. */
typedef bool editor(const puzzle *map, rng *random, puzzle_vec *simpler);

/* Without some rows or columns, the largest cuts first. */
editor list_cuts;

/* With fewer jewels, walls, resets or stairs, or with smaller numbers. */
editor list_tidyings;

/* A run's worth of cuts that come with a few random changes, for when no plain cut fails. */
editor list_shaken_cuts;

/* Cuts the same row or column from each case that can spare it, so that they still line up. Whether two or more could.
 */
bool cut_alike(puzzle_vec *cases, bool is_row, int line);
