/* A problem as trips. A trip leaves a source, takes some prizes and ends at a sink.
 *
 * For one vehicle with a battery and no clock, the sources are the start and the chargers, the sinks are the end and
 * the same chargers, and the trips must join up within the budget. Otherwise a trip is a whole route, and there is a
 * source for each kind of vehicle. */
#pragma once

#include "method/method.h"

enum { MOST_SOURCES = 64, MOST_REMEMBERED = 10, MOST_TRIP_PRIZES = 400 };

typedef uint64_t source_set;

/* Trips from one end, by the rules of a route. */
typedef struct {
    tour_problem rules; /* whose vehicle starts there */
    const ticks *rest;  /* by node: no more than the time from it to the other end */
} trip_rules;

/* The trips from one source to one sink. */
typedef struct {
    int source, sink;
    trip_rules outward, inward; /* the second runs from the sink backwards, with time turned round */
    bool meets_halfway;         /* else it has no inward rules */
    double halfway;             /* the share of the budget at which they meet */
} trip_kind;

typedef struct {
    int vehicle, count; /* its first vehicle and how many are alike; for a charger, the most trips that it needs */
} trip_source;

/* Vertices number the prizes in reach. As the tail of an arc, vertex `prizes` is the source; as its head, `prizes` + t
 * is sink t. */
typedef struct {
    const tour_job *job;
    bool by_chargers;
    bool is_metric;       /* leaving a prize out makes no trip slower */
    const ticks *legs[2]; /* or NULL: the problem's, less the rounding that would break that */
    int prizes, sources, sinks;
    const int *nodes;           /* by vertex */
    int stations[MOST_SOURCES]; /* by source, from 1, if by chargers: the node */
    trip_source source[MOST_SOURCES];
    int source_of[SORTIE_MAX_VEHICLES];
    trip_kind *kinds;      /* by source, and then by sink */
    ticks budget, horizon; /* the second is roughly the most that a trip takes */
    int64_t total_value, value_granule;
    const ticks *no_times; /* zeros, by node */
    int *nearest[2];       /* by direction, and vertex or source: all the prizes, nearest first */

    /* A trip remembers a prize for as long as it stays among that prize's neighbours, and takes none that it remembers
     * (Baldacci, Mingozzi and Roberti, 2011). */
    int (*remembers)[MOST_REMEMBERED], *remembered; /* by vertex: which, and how many */
    uint16_t *bit_at; /* by two vertices: the first's bit in the second's memory; IS_REMEMBERED if they are one */
} trip_space;

enum { IS_REMEMBERED = 1 << 15 };

/* The number of sources that a job would have. */
int space_count_sources(const tour_job *job);

/* On the job's scratch memory, which says if that ran out. */
void space_create(trip_space *space, const tour_job *job, meter *account);

/* Gives no vehicle more time than this. */
void space_set_budget(trip_space *space, ticks budget);

/* Whether a trip may take these vertices in turn. */
bool space_allows(const trip_space *space, const int *stops, int count);

/* Has the prizes between two visits to one remember it, where they all have room. Returns whether any did. */
bool space_forbid_cycles(trip_space *space, const int *stops, int count);
