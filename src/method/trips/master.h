/* The linear program that chooses among trips for the most score, and true bounds from its duals. One costly column
 * meets every row by itself, so that an impossible node shows as a very low bound. */
#pragma once

#include "method/lp/buffer.h"
#include "method/trips/pricing.h"

#define EVERY_SOURCE (~(source_set)0)
enum { ANY = -1, MOST_COLUMNS = 1000 };

typedef enum {
    COUNTS_VISITS, /* to the head, by trips from the sources */
    COUNTS_ARCS,   /* from the tail to the head, likewise */
    COUNTS_TRIPS,  /* from the sources to the sink that is the head, or to ANY */
    COUNTS_TIME,
    BALANCES, /* the trips that leave the sources, less those that come to them */
    CONNECTS /* the visits to the head by trips from or to the sources, less the trips that come to those from others */
} row_kind;

typedef struct {
    row_kind kind;
    source_set sources;
    int tail, head;
    double lower, upper;
} master_row;

typedef struct {
    trip_space *space;
    lp_solver *lp;
    double cost;          /* of the costly column */
    double scale;         /* from score to the program's units */
    VEC(master_row) rows; /* those of the space, then cuts and branches */
    trip_list columns;    /* after the costly one */
    lp_solution solution;
    trip_pricer pricer;
    trip_gains gains; /* whose arcs are zeros between uses */
    double *flows;    /* scratch, like those arcs */
    VEC(double) duals;
    trip_list found;
    lp_buffer lines;
    int_vec picked;
    double hope; /* how much the trips last found might add to the solution */
    int first_rows;
    bool has_new_rows, failed; /* the second for lack of memory */
} trip_master;

/* Begins afresh, for the space's present budget. The gains must have their memory. */
void master_begin(trip_master *master, trip_space *space);
void master_free(trip_master *master);

void master_add_row(trip_master *master, master_row row);
void master_drop_last_row(trip_master *master);
void master_add_trips(trip_master *master, const trip_list *trips);

/* Takes out the branches, and the cuts that the last solution has no use for. */
void master_drop_rows(trip_master *master);

/* Takes out the trips that the space no longer allows and, if there are very many, the least promising. */
void master_drop_trips(trip_master *master);

/* The rough work of a call of the LP that made so many iterations. */
static inline int64_t master_work(const trip_master *master, int iterations) {
    return lp_work(iterations, 3000 + 40 * (int64_t)master->rows.count + 3 * (int64_t)master->columns.stops.count / 2);
}

/* False if the LP fails, or the meter stops it. */
bool master_solve(trip_master *master, meter *account);

/* If the solution takes some of the costly column, makes that dearer, as far as precision allows. Returns whether it
 * did. */
bool master_raise_cost(trip_master *master);

static inline bool master_uses_costly_column(const trip_master *master) {
    return master->solution.values[0] > 1e-8;
}

/* How much of a column the solution takes. */
static inline double master_use(const trip_master *master, int column) {
    return master->solution.values[1 + column];
}

static inline const int *master_stops(const trip_master *master, const trip *column) {
    return master->columns.stops.at + column->first;
}

/* Leaves trips that would improve the solution in `found`. If it is exact, lowers `bound`, whatever the LP's errors.
 * False if it could not finish. */
bool master_price(trip_master *master, pricing_effort effort, double *bound, meter *account);

/* Adds the rows that the solution breaks because its trips do not join up. Returns whether there were any. */
bool master_connect(trip_master *master);

/* A count that is not whole in the solution, with that as both its bounds. False if there is none, and only then does
 * the solution last. */
bool master_choose_branch(trip_master *master, double needed, master_row *branch, meter *account);
