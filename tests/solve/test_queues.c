/* Fleets that share the slots of their chargers. Every plan is replayed by the checker. Brute force moves in whole
 * beats, so the solver may beat it, but must never rule its plan out. */
#include "model/mission.h"
#include "support/blame.h"
#include "support/forcing.h"
#include "support/missions.h"

enum { MOST_PRIZES = 3, SOME_WORK = 10000 };

static const sortie_plan *solve_within(const sortie_mission *mission, int64_t work, int seed) {
    sortie_options options = limited_to(work);
    options.threads = seed % 5 ? 1 : 3;
    return solve_checked(solver_with(true), mission, &options);
}

static bool has_route(const sortie_plan *plan) {
    return plan->status == SORTIE_OPTIMAL || plan->status == SORTIE_FEASIBLE;
}

static bool is_as_good(const sortie_plan *plan, brute_answer known) {
    if (!known.found || !has_route(plan)) return !known.found;
    return plan->score > known.score + 1e-6 ||
           (plan->score > known.score - 1e-6 && cost_of(plan, known.objective) <= known.time + 1e-6 * (1 + known.time));
}

static void small_fleets_meet_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    int count = instances(100), good = 0, proved = 0;
    for (int seed = 0; seed < count; seed++) {
        mixed_queue(mission, seed, MOST_PRIZES);
        brute_answer known = brute_queue(mission, false);
        check_against_known(solve_within(mission, 20 + seed % 300, seed), known, seed);
        sortie_plan plan = *solve_within(mission, SOME_WORK, seed);
        check_against_known(&plan, known, seed);
        good += is_as_good(&plan, known);
        proved += is_proved(&plan);
        if (plan.status == SORTIE_INFEASIBLE) check_blame(mission, plan.reason, false, seed);
    }
    print_message("of %d: %d as good, %d proved\n", count, good, proved);
    assert_true(good >= 0.9 * count && proved >= 0.5 * count);
    sortie_mission_destroy(mission);
}

static void fallbacks_keep_the_slots(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    int fallbacks = 0;
    for (int seed = 0; seed < instances(1000); seed++) {
        mixed_queue(mission, seed, MOST_PRIZES);
        mission->extra[SORTIE_FALLBACK] = 1;
        fallbacks += solve_within(mission, SOME_WORK, seed)->fallback != NULL;
    }
    assert_true(fallbacks > 0);
    sortie_mission_destroy(mission);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_fleets_meet_brute_force),
        cmocka_unit_test(fallbacks_keep_the_slots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
