/* A mission compiled to nodes and the legs between them. Without a clock, charging takes no time here, and a tick of
 * time is a tick of drain. */
#pragma once

#include "base/leg_source.h"
#include "base/memory.h"
#include "problem/charger.h"

/* What sets a problem apart from the plainest: a symmetric table of exact times that obeys the triangle inequality. */
typedef enum {
    TRAIT_DIRECTED = 1 << 0,  /* the way back may take another time */
    TRAIT_SHORTCUTS = 1 << 1, /* going by way of another node may be quicker */
    TRAIT_BATTERY = 1 << 2,
    TRAIT_PARITY = 1 << 3,    /* stairs: a leg may take 1 more at odd times, or at even ones */
    TRAIT_ESTIMATED = 1 << 4, /* legs are upper bounds, and exact only for each node's two nearest neighbours */
    TRAIT_PARTIAL = 1 << 5,   /* some of the mission's prizes were set aside */
    TRAIT_CELLS = 1 << 6,     /* there is no table: a method finds its own legs, on the map */
    TRAIT_CLOCK = 1 << 7,     /* time is that since the start, with all the waiting, docking and charging */
    TRAIT_WINDOWS = 1 << 8,   /* only with a clock */
    TRAIT_FLEET = 1 << 9,     /* several vehicles */
    TRAIT_OWN_LEGS = 1 << 10, /* each of which has a table of its own; the fleet's is the least of them */
    TRAIT_LEVEL = 1 << 11,    /* doors or refills: see level.h */
    TRAIT_ROUGH = 1 << 12,    /* only with estimated legs: not even those to the nearest neighbours are exact */
    TRAIT_CURVES = 1 << 13,   /* only with a clock: chargers differ, slow down, or stop short of full */
    TRAIT_TOTAL = 1 << 14,    /* the time that counts is the sum of a fleet's, */
    TRAIT_TRAVEL = 1 << 15,   /* or the sum of the legs; else it is that of the last to finish */
    TRAIT_QUEUES = 1 << 16,   /* only for a fleet with a clock: stays on some chargers must be booked; see queues.h */
    TRAIT_SKILLS = 1 << 17,   /* these four only with a clock: a vehicle lacks the skills for a prize or a charger, */
    TRAIT_ORDER = 1 << 18,    /* a prize must come after another (see order.h), */
    TRAIT_REOPENS = 1 << 19,  /* a prize has several windows, */
    TRAIT_READY = 1 << 20     /* or a vehicle sets out after time 0 */
} trait;

typedef struct {
    ticks open, close;
} tour_window;

/* NEVER is no limit; a negative one cannot be met. */
typedef struct {
    int start, end;           /* its nodes. The end stands for every goal */
    ticks budget;             /* the most time */
    ticks range, first_range; /* the most drain between charges, and before the first */
    ticks end_spare;          /* with a clock: the part of the range that must be left at the end */
    bool is_spare;            /* it may stay out, by a leg of no time from its start to its end */

    /* With a clock. */
    const tour_charger *chargers; /* by kind */
    double rate;                  /* the least time that any takes to charge one tick */
    ticks dock_time;              /* the least of any */
    bool is_docked;               /* so a first visit to a charger on the spot takes no dock time */
    ticks ready;                  /* when it sets out */
    bool may_stay; /* at its start, which is an end too; then it is done at time 0, however late it is ready */
    sortie_skills skills;
    double pace; /* its legs are about so many times the fleet's */
} tour_vehicle;

/* Kin are prizes that `after` ties directly. Those of one are the nodes from its `first` up to the next one's. */
typedef struct {
    const int *first, *nodes;
} kin_lists;

/* With TRAIT_ORDER: points at each prize that must directly follow this one (outward), or precede it (inward). */
#define FOR_EACH_KIN(other, problem, prize, way)                                                                       \
    for (const int *(other) = (problem)->kin[way].nodes + (problem)->kin[way].first[prize],                            \
                   *other##_end = (problem)->kin[way].nodes + (problem)->kin[way].first[(prize) + 1];                  \
         (other) < other##_end; (other)++)

typedef struct tour_level tour_level;

/* The nodes are the prizes, pairs of a start and an end, and the chargers, in that order. Vehicles may share a pair. */
typedef struct tour_problem {
    unsigned traits;
    int prizes, first_charger, chargers;

    /* Legs. NEVER is none. */
    const ticks *legs[2]; /* by direction: out of each node, and into it. One table serves unless it is directed */
    const uint8_t *late;  /* with parity: bit p is set where leaving at a time of parity p takes 1 more than `legs` */
    size_t stride;        /* of those three tables */
    const leg_source *on_demand; /* in their place, where they would be too large */

    /* By node, and zero for all but prizes. */
    const int64_t *value;
    const ticks *service;
    const bool *required;
    const ticks *drain; /* that of its service */

    /* With a clock. */
    const tour_window *window;  /* by node: from its first opening to its last close */
    const tour_window *windows; /* a node's are from its `first_window` up to the next node's, apart and in order */
    const int *first_window;
    const sortie_skills *needs; /* by node */
    kin_lists kin[2];           /* by direction */

    const int *places;     /* by node: where it lies */
    const int *kind_of;    /* by charger; NULL if all are of kind 0 */
    const int *first_lane; /* by charger, with queues: each slot is a lane. -1 if it has room for all */
    const int *slots;      /* by first lane: how many lanes that charger has */
    int lanes;
    ticks last_opening; /* of any window, or when the last vehicle is ready */
    ticks longest_dock_time;
    double slowest_rate;     /* of any charger, for any vehicle */
    ticks spared;            /* all the service that does not drain */
    double idle_drain;       /* for each tick of waiting off a charger */
    int64_t value_set_aside; /* of the prizes that a partial problem lacks */
    tour_vehicle vehicle;    /* of a fleet: the first, with the loosest limits of any */
    int vehicles;

    /* By vehicle: the problem that it has by itself. In a fleet, that requires no prize. */
    const struct tour_problem *alone;

    const tour_level *level; /* with TRAIT_LEVEL; else NULL */
    bool least_time;         /* is sought, among the routes of the best score */
} tour_problem;

static inline bool tour_has(const tour_problem *problem, unsigned any_of_traits) {
    return (problem->traits & any_of_traits) != 0;
}

static inline int tour_start(const tour_problem *problem) {
    return problem->vehicle.start;
}

static inline int tour_end(const tour_problem *problem) {
    return problem->vehicle.end;
}

static inline int tour_nodes(const tour_problem *problem) {
    return problem->first_charger + problem->chargers;
}

static inline bool tour_is_end(const tour_problem *problem, int node) {
    return node > problem->prizes && node < problem->first_charger && (node - problem->prizes) % 2;
}

/* The first vehicle that can do just what this one can. */
static inline int tour_first_alike(const tour_problem *problem, int vehicle) {
    const tour_vehicle *own = &problem->alone[vehicle].vehicle;
    for (int first = 0;; first++) {
        const tour_problem *twin = &problem->alone[first];
        const tour_vehicle *other = &twin->vehicle;
        if (other->start == own->start && other->budget == own->budget && other->range == own->range &&
            other->first_range == own->first_range && other->end_spare == own->end_spare &&
            other->chargers == own->chargers && other->is_docked == own->is_docked && other->ready == own->ready &&
            other->skills == own->skills && other->pace == own->pace &&
            twin->idle_drain == problem->alone[vehicle].idle_drain)
            return first;
    }
}

static inline bool tour_is_charger(const tour_problem *problem, int node) {
    return node >= problem->first_charger;
}

static inline bool tour_has_skills_for(const tour_problem *alone, int node) {
    return !tour_has(alone, TRAIT_SKILLS) || !(alone->needs[node] & ~alone->vehicle.skills);
}

static inline int tour_charger_kind(const tour_problem *problem, int node) {
    return problem->kind_of ? problem->kind_of[node - problem->first_charger] : 0;
}

/* From a node's first opening to its last close, with a clock or without. */
static inline tour_window tour_window_at(const tour_problem *problem, int node) {
    return tour_has(problem, TRAIT_WINDOWS) ? problem->window[node] : (tour_window){0, NEVER};
}

/* Only with a clock. */
static inline const tour_charger *tour_charger_at(const tour_problem *alone, int node) {
    return &alone->vehicle.chargers[tour_charger_kind(alone, node)];
}

/* The time of a leg, at the luckier moment of leaving. */
static inline ticks tour_least_leg(const tour_problem *problem, int from, int to) {
    if (problem->on_demand) return problem->on_demand->time(problem->on_demand, from, to);
    return problem->legs[OUTWARD][from * problem->stride + to];
}

/* The same out of `node` or into it, which reads along a row whichever the direction. */
static inline ticks tour_leg_at(const tour_problem *problem, int node, direction way, int other) {
    if (!problem->on_demand) return problem->legs[way][node * problem->stride + other];
    return way == OUTWARD ? tour_least_leg(problem, node, other) : tour_least_leg(problem, other, node);
}

/* A node's nearest are among so many candidates. */
static inline int tour_candidates(const tour_problem *problem) {
    return problem->on_demand ? NEAR_PLACES : tour_nodes(problem);
}

/* It may be the node itself. */
static inline int tour_candidate(const tour_problem *problem, int node, direction way, int index) {
    int other = problem->on_demand ? problem->on_demand->near[way][(size_t)node * NEAR_PLACES + index] : index;
    return other < tour_nodes(problem) ? other : node;
}

/* The time of a leg that is begun at `now`. */
static inline ticks tour_leg(const tour_problem *problem, int from, int to, ticks now) {
    ticks late = problem->late ? problem->late[from * problem->stride + to] >> (now & 1) & 1 : 0;
    return tour_least_leg(problem, from, to) + late;
}

static inline int tour_count_required(const tour_problem *problem) {
    int count = 0;
    for (int prize = 0; prize < problem->prizes; prize++) count += problem->required[prize];
    return count;
}
