/* The usual mistakes, each as a plain solver with one rule changed. */
#pragma once

#include "exam/puzzle.h"

typedef enum {
    NO_MISTAKE,
    SWAPPED_SIDES,
    VISIT_ONCE,
    VISIT_TWICE,
    LATE_AT_EXIT,
    LATE_AT_RESET,
    LATE_AT_BOTH,
    SHORT_TIMER,
    NO_RESETS,
    LAST_ARRIVAL,
    EXIT_ENDS_ROUTE,
    STRICT_LIMIT,
    ZERO_IS_IMPOSSIBLE,
    FREE_JEWEL,
    NO_WALLS,
    NO_WAITING,
    WRONG_PARITY,
    FIXED_STAIRS,
    SLOW_STAIRS,
    WAIT_AND_CROSS,
    LANDS_ON_WALL,
    STAIRS_ONCE,
    MISTAKE_COUNT
} mistake;

/* What some wrong searches find depends on the order in which they try the four directions. */
enum { DIRECTION_ORDERS = 24 };

bool mistake_applies(mistake fault, sortie_format judge);

/* A sentence for the student. */
const char *mistake_words(mistake fault);

/* The time or the score that a program with this mistake finds, or -1 for no route. */
int mistaken_answer(const puzzle *map, mistake fault, int order);

/* Whether a case that has its marks keeps the judge's other promises. */
bool is_fair(const puzzle *map);
