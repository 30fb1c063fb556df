#include "solve/shortlist.h"

#include "solve/legs.h"

#include <math.h>
#include <stdlib.h>

enum { ALWAYS_KEPT = 24 };
static const double SHARE_FOR_THE_TABLE = 0.5;
static const double COST_OF_DISTANCE = 16; /* a prize at the edge of the deadline is this much less promising */

typedef struct {
    int prize;
    double promise;
} ranked_prize;

static int by_promise(const void *left, const void *right) {
    const ranked_prize *a = left, *b = right;
    return a->promise != b->promise ? COMPARE(b->promise, a->promise) : COMPARE(a->prize, b->prize);
}

/* To the vehicle that it suits best. */
static double promise_of(const travel *ways, mission_fleet team, const mission_point *prize) {
    double promise = 0;
    for (const sortie_mission *vehicle = team.vehicles; vehicle < team.vehicles + team.count; vehicle++) {
        double horizon = fmin(vehicle->rules.deadline, SORTIE_MAX_NUMBER) + 1e-9;
        double away = travel_guess(ways, mission_start(vehicle)->cell, prize->cell) * ways->scale.unit + prize->service;
        if (away <= horizon) promise = fmax(promise, (double)prize->value / (horizon + COST_OF_DISTANCE * away));
    }
    return prize->required ? INFINITY : promise;
}

int shortlist(sortie_solver *solver, compiled_mission *compiled, int count, int other_rows, ticks limit,
              meter *account) {
    const sortie_mission *mission = compiled->team.vehicles;
    bool opens_others = mission_is_level(mission) || mission->earlier.count; /* any may be a key, or come first */
    if (count <= ALWAYS_KEPT || isinf(account->until) || opens_others) return count;
    double seconds = SHARE_FOR_THE_TABLE * meter_left(account);
    int kept = count;
    while (kept > ALWAYS_KEPT && legs_seconds(&solver->ways, compiled, kept + other_rows, limit, account) > seconds)
        kept = MAX(kept * 9 / 10, ALWAYS_KEPT);
    kept = MAX(kept, mission_count_required(mission));
    if (kept == count) return count;
    ranked_prize *ranking = TAKE(&solver->scratch, ranked_prize, count);
    if (!ranking && !meter_out_of_memory(account)) return count;
    for (int i = 0; i < count; i++) {
        int prize = compiled->prize_of[i];
        ranking[i] =
            (ranked_prize){prize, promise_of(&solver->ways, compiled->team, &mission->points[SORTIE_PRIZE].at[prize])};
    }
    qsort(ranking, count, sizeof *ranking, by_promise);
    for (int i = 0; i < count; i++) compiled->prize_of[i] = ranking[i].prize;
    return kept;
}
