/* The one inner solve. A solve, a fallback, a round to time and a level's par are each a question put to it, about a
 * mission that they may have changed. */
#pragma once

#include "solve/plans.h"
#include "solve/solver.h"

typedef enum {
    SEEK_BEST,     /* by the mission's objective */
    SEEK_QUICKEST, /* as if no prize had a value */
    SEEK_ANY       /* legal route */
} question_aim;

/* What cannot be done, such as "reach the goal at [3, 4]". */
typedef struct {
    char text[400];
    bool is_only_part; /* of what must be done, and any need is that of the whole */
    bool may_be_slots; /* it is not known to fail where every charger has room for all */
} failing;

typedef struct {
    const sortie_mission *mission; /* valid, or changed from one that is */
    question_aim aim;
    sortie_detail detail;
    guarantee legs;               /* the weakest that will do. Unless they are exact, prizes may be set aside too */
    const method *const *methods; /* NULL for the solver's */
    bool tries_any_limits;        /* the compiled mission must serve any deadline, battery and windows */
    bool ignores_slots;           /* as if every charger had room for all */
    bool is_final;                /* if the search finds no route, no lesser one is wanted */
    bool shows_progress;
    double patience;  /* seconds after which any route will do, proved or not; 0 for all that there are */
    failing *failing; /* or NULL; set if the mission is proved impossible */
} question;

/* All that the plan says is true, however the meter stops. Its parts live among the solver's answers, and it has no
 * reason. It is written in place, since copying a fresh one would be a good part of a small solve. */
void ask(sortie_solver *solver, const question *asked, sortie_plan *plan, meter *account);
