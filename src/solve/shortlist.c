#include "solve/shortlist.h"

#include "solve/legs.h"

#include <math.h>
#include <stdlib.h>

enum { ALWAYS_KEPT = 24 };
static const double SECONDS_AN_ENTRY = 4e-8, SECONDS_ON_DEMAND = 6e-5, SHARE_FOR_THE_TABLE = 0.5;

typedef struct {
    int prize;
    double promise;
} ranked_prize;

static int by_promise(const void *left, const void *right) {
    const ranked_prize *a = left, *b = right;
    return a->promise != b->promise ? COMPARE(b->promise, a->promise) : COMPARE(a->prize, b->prize);
}

static bool is_affordable(sortie_solver *solver, int prizes, ticks limit, double seconds) {
    int rows = prizes + 2 + solver->compiled.chargers;
    guarantee weakest = solver_has_own_ways(solver) ? EXACT_TIMES : ROUGH_TIMES;
    double searching = travel_seconds(&solver->ways, rows, limit, weakest, &solver->account);
    double filling = SECONDS_AN_ENTRY * (solver->compiled.chargers ? 3 : 1) * rows * rows;
    if (solver_has_own_ways(solver)) return (searching + filling) * solver->fleet.count <= seconds;
    if (rows > MOST_TABLED_NODES && solver->ways.nature.has_demand && solver->ways.nature.has_paths)
        return searching + SECONDS_ON_DEMAND * rows <= seconds;
    return searching + filling <= seconds;
}

/* To the vehicle that it suits best. */
static double promise_of(sortie_solver *solver, const mission_point *prize) {
    double promise = 0;
    for (int vehicle = 0; vehicle < solver_vehicles(solver); vehicle++) {
        const sortie_mission *mission = solver_mission_of(solver, vehicle);
        double horizon = fmin(mission->rules.deadline, SORTIE_MAX_NUMBER) + 1e-9;
        double away = travel_guess(&solver->ways, mission_start(mission)->cell, prize->cell) * solver->ways.scale.unit +
                      prize->service;
        if (away <= horizon) promise = fmax(promise, (double)prize->value / (horizon + 16 * away));
    }
    return promise;
}

const bool *shortlist_prizes(sortie_solver *solver, ticks limit) {
    const sortie_mission *mission = solver->mission;
    int prizes = mission->points[SORTIE_PRIZE].count, kept = prizes;
    if (prizes <= ALWAYS_KEPT || isinf(solver->account.until)) return NULL;
    double seconds = SHARE_FOR_THE_TABLE * meter_left(&solver->account);
    while (kept > ALWAYS_KEPT && !is_affordable(solver, kept, limit, seconds)) kept = MAX(kept * 9 / 10, ALWAYS_KEPT);
    if (kept == prizes) return NULL;

    ranked_prize *ranking = TAKE(&solver->scratch, ranked_prize, prizes);
    bool *is_set_aside = TAKE_ZEROS(&solver->scratch, bool, prizes);
    if (solver->scratch.failed) return NULL;
    for (int i = 0; i < prizes; i++) {
        const mission_point *prize = &mission->points[SORTIE_PRIZE].at[i];
        ranking[i] = (ranked_prize){i, prize->required ? INFINITY : promise_of(solver, prize)};
    }
    qsort(ranking, prizes, sizeof *ranking, by_promise);
    if (isinf(ranking[prizes - 1].promise)) return NULL;
    for (int i = kept; i < prizes; i++) is_set_aside[ranking[i].prize] = isfinite(ranking[i].promise);
    return is_set_aside;
}
