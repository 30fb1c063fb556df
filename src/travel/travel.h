/* Travel among the points of a mission, whatever they lie on. A place is a point's `cell`. Times are whole units,
 * rounded down, and need not be the same both ways. The functions that take a meter are false if it stops them. */
#pragma once

#include "base/leg_source.h"
#include "travel/rides.h"

typedef struct {
    double unit;    /* in the mission's time */
    double step;    /* units in a step on plain floor, or in a time of 1 on a table */
    double longest; /* in units: no way is longer */
} travel_scale;

typedef struct {
    bool is_directed;   /* the way back may take another time */
    bool has_shortcuts; /* going by way of a third place may be quicker */
    bool has_parity;    /* stairs: a time depends on whether the moment of leaving is odd */
    bool has_paths;     /* travel_trace can tell the way */
    bool has_demand;    /* travel_on_demand can serve */
} travel_nature;

/* Working memory, which is kept from one mission to the next. All zeros is ready for travel_open. */
typedef struct {
    const sortie_mission *mission;
    int threads;
    bool is_given; /* the times are a table's, and there is no grid */
    travel_scale scale;
    travel_nature nature;
    grid grid;
} travel;

/* Takes no time to speak of: a judge's case is solved in a microsecond. */
void travel_open(travel *self, const sortie_mission *mission, int threads, bool avx2);
void travel_free(travel *self);

/* Forecasts are to allow for tracing the routes of all these vehicles, and not of one. It is not copied. */
void travel_expect_fleet(travel *self, const mission_fleet *team);

/* From here on, no way on the grid crosses a door or a refill. */
void travel_mind_gates(travel *self);

/* Fills the table, with the strongest guarantee that the meter has time for. */
bool travel_fill(travel *self, table_query *query, meter *account);

/* Rough seconds for the quickest way to fill a table of so many rows, with no time over `limit`. */
double travel_seconds(travel *self, int rows, ticks limit, guarantee weakest, meter *account);

/* Whether travel_fill would begin a table that is forecast to take so long, and that has a quicker one behind it. */
bool travel_has_time_for(double seconds, double left);

/* The times of a query that has no table to fill, if the nature allows: as they are on a table, and estimated
 * on a grid. The source lives on `pool`, and may read the query's cells; NULL if the meter stops. */
const leg_source *travel_on_demand(travel *self, table_query *query, arena *pool, meter *account);

/* Roughly how long it takes to trace a route of so many legs. */
double travel_tracing_seconds(const travel *self, int legs);

/* A time that is quick to work out and near the true one, for ranking. */
double travel_guess(const travel *self, int from, int to);

/* Sets `path` to a way between two places that is no longer than their last table says, without the first. A wait
 * repeats a cell. */
bool travel_trace(travel *self, int from, int to, int parity, int_vec *path, ticks *time, meter *account);

/* Lists the links with a stop that such a way rides. */
bool travel_rides(travel *self, int from, const int_vec *path, ride_list *rides, meter *account);
