/* A plan while it is replayed, in the mission's own units and in floating point. The replay sees the mission through
 * the public API alone, so that a fault in the search cannot hide here. A figure that a plan leaves out (NAN) is not
 * compared. Throughout this folder, a function that returns false has written the broken rule into the verdict. */
#pragma once

#include "base/format.h"
#include "check/links.h"
#include "check/points.h"
#include "check/readings.h"

enum { REPLAY_POINT_KINDS = SORTIE_GOAL + 1 };

#define REPLAY_ROUNDING 1e-4 /* a plan's figures may have only four decimals */

typedef enum {
    REPLAY_AS_REPORTED,  /* every figure must be true, and a fallback is allowed what it drops and bends */
    REPLAY_BY_BATTERIES, /* only the routes count, and they keep every rule. A charge goes up to the stop's battery */
    REPLAY_BY_DEPARTURES /* the same, but a charge goes on until the stop departs */
} replay_terms;

/* The doors, or the refills. Without any it is all zeros. */
typedef struct {
    uint16_t *number_on; /* by cell: 1 + the index of the one there, or 0 */
    int *met_at;         /* by index: 1 + the step at which the route first stood on it, or 0 */
} replay_fixtures;

/* A cell is y * width + x. On a table it is a place. */
typedef struct {
    const sortie_mission *mission;
    const sortie_map *map;
    sortie_map_info layout;
    sortie_rules rules;                     /* their end is never SORTIE_END_DEFAULT */
    bool has_path;                          /* a route goes cell by cell; on a table it goes from stop to stop */
    point_index points[REPLAY_POINT_KINDS]; /* the prizes and the chargers are the whole's */
    double now, ready;                      /* the whole's clock at first, and this route's */
    double margin, idle_drain;
    link_index links; /* the whole's */
    bool *is_exit;    /* by cell: no step leaves it. NULL without exit_on_touch */

    const sortie_plan *plan;
    replay_terms terms;
    VEC(const char *) dropped; /* sorted; the whole's */
    unsigned bent;
    bool is_one_of_a_fleet;
    sortie_verdict *verdict;

    int step, cell;
    double clock, battery; /* by the quickest of `readings` */
    double clock_rest;     /* what rounding has kept off the clock */
    double rounding;       /* how far those may be off, once they rest on a figure of the plan's */
    double total, travel;  /* the time of the routes that have ended, and the time on the move */
    bool may_use_reserve;
    leg_readings readings;
    const sortie_stop *boarding; /* of the link that the next step rides, or NULL */
    int64_t score;               /* in thousandths */
    bool *taken;                 /* by prize; the whole's */
    bool *served;                /* by prize: taken on this route */
    sortie_stop *made; /* by stop: how it truly went. On a table, too, `step` is where a verdict would point */
    replay_fixtures doors, refills;

    double *crossing_time; /* by place, for the search of the quickest way. NULL without pass_through */
    bool *crossed;
} replay;

/* The whole of a plan is a replay that goes nowhere: it has the sums of the routes' scores, times and travel, the
 * latest clock of those that are not idle, and the prizes that any has taken. The mission is valid. */
bool replay_open_whole(replay *whole, const sortie_mission *mission, const sortie_plan *plan, replay_terms terms,
                       sortie_verdict *verdict);
void replay_close_whole(replay *whole);

/* Stands one route of the whole on its vehicle's start. Both of these openings are false if memory runs out; close them
 * either way. */
bool replay_open(replay *state, const sortie_mission *mission, const sortie_plan *plan, const replay *whole);
void replay_close(replay *state);

/* The plan breaks a rule. It is false, so that this is one `return`. */
PRINTF_LIKE(2) bool replay_broken(replay *state, const char *format, ...);

/* Whether a reported figure is not the true one. It may have been rounded to four decimals. */
bool replay_misreports(const replay *state, double reported, double truth);

/* The same for a sum of the routes' durations, of which each may have been rounded. */
bool replay_misreports_sum(const replay *state, double reported, double truth);

/* Whether a figure is misreported, on terms by which that counts. */
static inline bool replay_is_false(const replay *state, double reported, double truth) {
    return state->terms == REPLAY_AS_REPORTED && replay_misreports(state, reported, truth);
}

/* By how much the clock or the battery may pass a limit: at some reading of the clock, and at this one. */
double replay_tolerance_at(const replay *state, double clock);

static inline double replay_tolerance(const replay *state) {
    return replay_tolerance_at(state, state->clock);
}

/* Lets time pass on the move, within the reserve and the deadline. */
bool replay_spend(replay *state, double time);

/* The same in a wait or on a charger, where `drain` is 1 for as fast as moving. A route that is below its reserve may
 * rest, as long as that does not drain. */
bool replay_rest(replay *state, double time, double drain);

/* The same at a prize. Below the reserve no time may pass there. */
bool replay_serve(replay *state, double time);

typedef struct {
    char text[96];
} clock_reading;

/* For a message: the number, and the time of day if the mission speaks in those. */
clock_reading replay_reading(const replay *state, double time);

/* The centre of a cell. */
sortie_position replay_centre(const replay *state, int cell);

/* The first point of a kind that is here, has that name if one is given, and is not `taken`; or -1. */
static inline int replay_find_here(const replay *state, sortie_kind kind, const char *name, const bool *taken) {
    return point_index_find(&state->points[kind], state->cell, name, taken);
}

/* Of a route that was replayed to its last stop: whether it neither moved nor stopped. */
bool replay_is_idle(const replay *state);

/* Whether a fallback is allowed to leave out the required prize of that name. */
bool replay_drops(const replay *state, const char *name);

/* Its index, or -1. */
static inline int replay_fixture_on(const replay_fixtures *all, int cell) {
    return all->number_on ? all->number_on[cell] - 1 : -1;
}

static inline bool replay_is_exit(const replay *state, int cell) {
    return state->is_exit && state->is_exit[cell];
}
