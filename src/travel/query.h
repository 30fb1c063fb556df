/* What can be asked about travel. All times are its units. */
#pragma once

#include "base/meter.h"
#include "model/mission.h"

enum { TRAVEL_MEMORY = 700 << 20 }; /* the most bytes that a search over a grid may take, on all its threads */

/* What is known of the times of a table, strongest first. Each is at least the time of a real way. */
typedef enum {
    EXACT_TIMES,      /* all are the least */
    EXACT_NEAR_TIMES, /* those from and to each place's two nearest neighbours are */
    ROUGH_TIMES       /* any may be too long, or NEVER though there is a way */
} guarantee;

/* Travel times from each of the first `rows` cells to all `count` of them. */
typedef struct {
    const int *cells;
    int count, rows;
    ticks limit;         /* a longer time is given as NEVER */
    int parity;          /* of the moment of leaving, for stairs */
    ticks *times;        /* rows * count, to be filled */
    guarantee guarantee; /* the weakest that will do; once it is filled, the one that holds */
    int prizes;          /* the places before this index are prizes; an estimate takes more care over the rest */
} table_query;

static inline ticks *table_row(const table_query *query, int row) {
    return query->times + (size_t)row * query->count;
}

/* Completes a symmetric table of which the entries after the diagonal are filled. */
bool table_mirror(const table_query *query, meter *account);

/* One worker's. All zeros is ready for its first turn. */
typedef struct {
    int turns, first_row;
    double began;
} table_pace;

/* Whether a worker is to go on to its turn at that row. If a weaker guarantee will do and the rest would clearly
 * outlast the meter, it stops the meter now, which leaves more time for an estimate. */
bool table_is_on_pace(const table_query *query, table_pace *pace, int row, meter *account);

/* A dash is the quickest way from the start to any goal, with a battery and no prize, where every step takes 1. */
typedef struct {
    const mission_point *start, *goals, *chargers;
    int goal_count, charger_count;
    ticks budget, range, first_range; /* the most steps: in all, on a full battery, and before the first charge */
} dash_query;
