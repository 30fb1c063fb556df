/* From a mission to a problem. */
#pragma once

#include "solve/question.h"
#include "solve/units.h"

typedef struct {
    int start;                    /* its node, which its end's follows */
    int first_goal, goal_columns; /* none unless it has several goals */
    const ticks *legs[2];         /* these two if it has legs of its own */
    const leg_source *on_demand;
    const ticks *drain; /* these two with a clock */
    ticks spared;
} compiled_vehicle;

/* Its tables have a column for each node and then, where there are several, for each goal. */
struct compiled_mission {
    mission_fleet team;
    units scale;
    bool has_shortcuts, has_paths; /* as travel has them */
    int start_charger; /* the index of a charger under the start that makes the battery full for free, or -1 */
    int start_refill;  /* likewise of a refill that counts, or -1 */

    tour_problem problem; /* each search sets its limits, and these of its parts */
    tour_window *spans, *windows;
    int *first_window;
    tour_problem *alone;
    const bool *required_alone; /* by node: what a vehicle must take itself, whatever the others do */
    compiled_vehicle *vehicles;
    int *prize_of; /* by node: the prize's index in the mission */
    int chargers;  /* with the refills */
};

/* Sets the members before the problem, on the solver's scratch memory, which it clears first. It opens the solver's
 * travel. NULL if memory runs out. */
compiled_mission *compile_begin(sortie_solver *solver, const question *asked, meter *account);

/* Sets the rest. False if the meter stops. */
bool compile(sortie_solver *solver, compiled_mission *compiled, const question *asked, meter *account);

/* A vehicle's limits as it has them, with no nodes. It may be changed from the one that was compiled. */
tour_vehicle given_limits(const compiled_mission *compiled, const sortie_mission *vehicle);

/* The same for a search, which needs no battery that cannot matter. */
tour_vehicle binding_limits(const compiled_mission *compiled, const sortie_mission *vehicle);

/* Whether it may stay out. All that may have one start and end, apart from the first vehicle's. */
static inline bool compiled_is_spare(const compiled_mission *compiled, int vehicle) {
    return compiled->team.has_spares && vehicle > 0;
}

/* The index in the mission of the prize at a node; -1 for any other node, and for none. */
static inline int compiled_prize(const compiled_mission *compiled, int node) {
    return node >= 0 && node < compiled->problem.prizes ? compiled->prize_of[node] : -1;
}

/* What the mission says that these visits are worth. */
int64_t compiled_value(const compiled_mission *compiled, const visit *visits, int count);
