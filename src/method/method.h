/* A method finds routes, or bounds, or both, and puts them on a board. */
#pragma once

#include "problem/board.h"
#include "problem/labels.h"

typedef struct cells_job cells_job;

typedef struct {
    const tour_problem *problem;
    tour_reach reach;     /* if the problem has a table */
    cells_job *cells;     /* if it has none */
    const int_vec *order; /* of nodes, to begin from, with the end of each vehicle; may be empty */
    label_pool *pool;     /* for a method that keeps no state */
    arena *scratch;
    uint64_t seed;
    int threads;
    bool avx2;
} tour_job;

/* Whether all that was taken from the scratch memory is there. If not, the meter stops. */
static inline bool job_has_memory(const tour_job *job, meter *account) {
    return !job->scratch->failed || meter_out_of_memory(account);
}

/* Every score is a multiple of this. */
static inline int64_t job_score_granule(const tour_job *job) {
    int64_t granule = 0;
    for (int i = 0; i < job->reach.count; i++)
        granule = common_divisor(job->problem->value[job->reach.prizes[i]], granule);
    return MAX(granule, 1);
}

typedef enum {
    FIRST_ROUTE, /* gives the others a route to set out from */
    BOUND,       /* tells how good a route can be, though seldom exactly */
    PROOF,       /* settles the board, given the time */
    SEARCH       /* finds better routes for as long as it is given; a portfolio has one */
} method_role;

typedef struct {
    double first, whole; /* rough seconds until it has something to show, and until it has settled the board */
    bool is_instant;     /* so it runs before any time is shared out */
} method_forecast;

/* What a method is asked to spend. It may take longer to have a route at all; the meter has the hard limit. */
typedef struct {
    double seconds; /* INFINITY for the first run of a method that is instant */
    int threads;
} method_slice;

typedef struct {
    const char *name;
    method_role role;

    /* The traits that a problem may have for the method's routes to be legal, and for its bounds to be true. So a new
     * trait switches every method off, until it is shown to hold. */
    unsigned routes_under, bounds_under;

    /* NULL if it suits every job with those traits. */
    bool (*suits)(const tour_job *job);

    /* NULL for the search, and for a method that is always instant. */
    method_forecast (*forecast)(const tour_job *job);

    /* The state that it keeps between slices, on the job's scratch memory; NULL if the meter stops. A method without
     * these two runs only once. */
    void *(*open)(const tour_job *job, meter *account);
    void (*close)(void *state);

    /* Returns whether it has more to do. Others may improve the board between slices. */
    bool (*run)(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account);

    /* Or NULL. Tightens its bounds for a better route, in no time to speak of. */
    void (*review)(const tour_job *job, void *state, tour_board *board, meter *account);

    /* Or NULL. Whether a proof has come far enough to share its work among threads. */
    bool (*can_use_threads)(const void *state);
} method;

/* The `run` of a method that keeps no state: it has one try, within the slice, and gives its scratch memory back. */
static inline bool method_run_once(void (*solve)(const tour_job *, tour_board *, meter *), const tour_job *job,
                                   method_slice slice, tour_board *board, meter *account) {
    arena_mark mark = job->scratch->top;
    meter own = meter_slice(account, slice.seconds);
    solve(job, board, &own);
    arena_rewind(job->scratch, mark);
    if (own.starved) labels_free(job->pool);
    meter_merge(account, &own);
    return false;
}

/* Sets of traits. */
#define JOBS (TRAIT_SKILLS | TRAIT_ORDER | TRAIT_REOPENS | TRAIT_READY)
#define FLEETS (TRAIT_FLEET | TRAIT_OWN_LEGS)
#define SUMS (TRAIT_TOTAL | TRAIT_TRAVEL)
#define LEVELS (TRAIT_LEVEL | TRAIT_DIRECTED | TRAIT_BATTERY)

/* Every rule of one vehicle: on a table of exact times, and on any table. */
#define EXACT_TABLES                                                                                                   \
    (TRAIT_DIRECTED | TRAIT_SHORTCUTS | TRAIT_BATTERY | TRAIT_PARITY | TRAIT_CLOCK | TRAIT_WINDOWS | TRAIT_CURVES |    \
     JOBS)
#define ALL_TABLES (EXACT_TABLES | TRAIT_ESTIMATED | TRAIT_ROUGH | TRAIT_PARTIAL)

extern const method CELLS_METHOD, FOLLOW_METHOD, EMPTY_METHOD, SUBSET_METHOD, SPLIT_METHOD, GREEDY_METHOD,
    KNAPSACK_METHOD, ANNEAL_METHOD, ASSIGNMENT_METHOD, CORRIDORS_METHOD, CUT_METHOD, TRIPS_METHOD, LAYERS_METHOD,
    DIVE_METHOD, STATES_METHOD, TURNS_METHOD, POOL_METHOD;
