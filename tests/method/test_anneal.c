/* The local search must be sound, and seldom miss. */
#include "support/forcing.h"
#include "support/missions.h"

static const method *const ANNEALING[] = {&CELLS_METHOD,      &EMPTY_METHOD,  &KNAPSACK_METHOD,
                                          &ASSIGNMENT_METHOD, &ANNEAL_METHOD, NULL};

/* It may miss 1 mission in 25. A short run is a sample of the usual missions, and may have more than its share of the
 * misses by chance: it is allowed three standard deviations of that, which shrink to nothing as it becomes the whole.
 */
static int most_misses(int count, int usual) {
    double rate = 1.0 / 25, left_out = fmax(1 - (double)count / usual, 0);
    return 1 + (int)(count * rate + 3 * sqrt(count * rate * (1 - rate) * left_out));
}

static void annealing_meets_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    enum { USUAL = 1000 };
    int missed = 0, count = instances(USUAL);
    for (int seed = 0; seed < count; seed++) {
        mixed_mission(mission, 50000 + seed, 7);
        brute_answer best = brute_force(mission, sortie_mission_rules(mission), BRUTE_BEST);
        sortie_plan plan = solve_by(ANNEALING, mission, seed, 4000);
        check_sound(&plan, best, seed);
        missed += !is_best(&plan, best);
    }
    assert_in_range(missed, 0, most_misses(count, USUAL));
    sortie_mission_destroy(mission);
}

static void annealing_finds_the_best_score_with_a_battery(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    int missed = 0;
    for (int seed = 0; seed < instances(100); seed++) {
        field_mission(mission, seed,
                      (field_shape){seed % 5 ? 60 : 20, 15 + seed % 3, 5, seed % 5 != 0, seed % 5 ? 8 : 4});
        brute_answer best = answer_by_subsets(mission, seed);
        sortie_plan plan = solve_by(ANNEALING, mission, seed, 45000);
        check_sound(&plan, best, seed);
        missed += best.found && plan.score < best.score;
    }
    assert_in_range(missed, 0, 2);
    sortie_mission_destroy(mission);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(annealing_meets_brute_force),
                                       cmocka_unit_test(annealing_finds_the_best_score_with_a_battery)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
