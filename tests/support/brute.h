/* The rules, searched by brute force, with no code of the solver's. */
#pragma once

#include <sortie/sortie.h>

typedef enum {
    BRUTE_QUICKEST,      /* values do not count */
    BRUTE_BEST,          /* the best score, then the least time */
    BRUTE_MOST_REQUIRED, /* required prizes may be dropped, but as few as can be */
    BRUTE_IN_ORDER       /* just the required prizes, in the order of their indices */
} brute_aim;

typedef struct {
    bool found;
    double score, time; /* or the total or the travel, if the objective seeks that */
    int dropped;
    sortie_objective objective;
} brute_answer;

/* Under `rules` in place of the mission's. With the clock it is exact only on the terms in beats.h. */
brute_answer brute_force(const sortie_mission *mission, sortie_rules rules, brute_aim aim);

enum { BRUTE_SETS = 1 << 9 };

/* By set of prizes: the least time, as in brute_answer, in which just those are taken, or INFINITY. */
typedef struct {
    double of[BRUTE_SETS];
} brute_times;

brute_times brute_vehicle(const sortie_mission *mission, int vehicle);

/* The best that a fleet can do if chargers hold any number. Required prizes are dropped only if `may_drop`. */
brute_answer brute_fleet(const sortie_mission *mission, bool may_drop);

/* The same, with or without a fleet. */
brute_answer brute_best(const sortie_mission *mission, bool may_drop);

/* The best that up to three vehicles can do in whole beats, keeping to the slots. */
brute_answer brute_queue(const sortie_mission *mission, bool may_drop);
