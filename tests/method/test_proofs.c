/* The subset search and the cuts, against brute force and against each other. */
#include "support/forcing.h"
#include "support/missions.h"

static const method *const CUTS[] = {&CELLS_METHOD, &EMPTY_METHOD, &CUT_METHOD, NULL};

static void the_proofs_meet_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(3000); seed++) {
        mixed_mission(mission, seed, 5);
        brute_answer best = brute_force(mission, sortie_mission_rules(mission), BRUTE_BEST);
        check_proves(SUBSETS, mission, best, seed);
        check_proves(CUTS, mission, best, seed);
    }
    sortie_mission_destroy(mission);
}

static void fleets_meet_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(2000); seed++) {
        mixed_fleet(mission, 10000 + seed, 6);
        check_proves(ALL_METHODS, mission, brute_fleet(mission, false), seed);
    }
    sortie_mission_destroy(mission);
}

static void cuts_meet_the_subset_search(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(1000); seed++) {
        table_mission(mission, seed);
        check_proves(CUTS, mission, answer_by_subsets(mission, seed), seed);
    }
    sortie_mission_destroy(mission);
}

/* Prizes on a plane, with time for about half of them. */
static void scatter_prizes(sortie_mission *mission, int seed) {
    enum { PLACES = 45 };
    static double times[PLACES * PLACES];
    double x[PLACES], y[PLACES];
    rng random = {seed};
    for (int i = 0; i < PLACES; i++) x[i] = 1000 * rng_unit(&random), y[i] = 1000 * rng_unit(&random);
    for (int i = 0; i < PLACES * PLACES; i++)
        times[i] = ceil(hypot(x[i / PLACES] - x[i % PLACES], y[i / PLACES] - y[i % PLACES]));
    assert_true(sortie_map_fill_table(sortie_mission_reset_own(mission), PLACES, times, NULL));
    for (int i = 0; i < PLACES; i++) {
        sortie_point point = {.at = {i, 0}, .value = rng_between(&random, 1, 100)};
        assert_true(sortie_mission_add(mission, i ? SORTIE_PRIZE : SORTIE_START, &point, NULL));
    }
    sortie_rules rules = sortie_default_rules();
    rules.deadline = 2700;
    assert_true(sortie_mission_set_rules(mission, &rules, NULL));
}

static void a_tree_shared_among_threads_proves_the_same(void **state) {
    (void)state;
    enum { ONE_THREAD = 1, THREE_THREADS = 5 };
    enum { MIDWAY = 60000 }; /* work that stops most of the proofs, where two runs could differ */
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(30); seed++) {
        scatter_prizes(mission, seed);
        sortie_plan alone = solve_by(CUTS, mission, ONE_THREAD, 0);
        assert_int_equal(alone.status, SORTIE_OPTIMAL);
        assert_true(proves_within(CUTS, mission, (brute_answer){true, alone.score, alone.time}, THREE_THREADS, 1e11));
        sortie_plan once = solve_by(CUTS, mission, THREE_THREADS, MIDWAY);
        sortie_plan again = solve_by(CUTS, mission, THREE_THREADS, MIDWAY);
        assert_true(once.score == again.score && once.time == again.time && once.score_bound == again.score_bound &&
                    once.time_bound == again.time_bound);
    }
    sortie_mission_destroy(mission);
}

/* The shortest tour of an even lattice takes one step a point. */
static void with_every_prize_required_it_finds_the_shortest_tour(void **state) {
    (void)state;
    enum { SIDE = 8, PLACES = SIDE * SIDE };
    static double times[PLACES * PLACES];
    for (int i = 0; i < PLACES * PLACES; i++) {
        int a = i / PLACES * 37 % PLACES, b = i % PLACES * 37 % PLACES, dx = a % SIDE - b % SIDE,
            dy = a / SIDE - b / SIDE;
        times[i] = round(100 * hypot(dx, dy));
    }
    sortie_mission *mission = sortie_mission_create();
    assert_true(sortie_map_fill_table(sortie_mission_reset_own(mission), PLACES, times, NULL));
    for (int i = 0; i < PLACES; i++)
        assert_true(sortie_mission_add(mission, i ? SORTIE_PRIZE : SORTIE_START,
                                       &(sortie_point){.at = {i, 0}, .required = true}, NULL));
    const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
    assert_int_equal(plan->status, SORTIE_OPTIMAL);
    assert_close(plan->time, 100 * PLACES);
    sortie_rules rules = sortie_default_rules();
    rules.deadline = 100 * PLACES - 1;
    assert_true(sortie_mission_set_rules(mission, &rules, NULL));
    assert_close(solve_checked(solver_with(true), mission, NULL)->reason.needs, 100 * PLACES);
    sortie_mission_destroy(mission);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_proofs_meet_brute_force), cmocka_unit_test(fleets_meet_brute_force),
        cmocka_unit_test(cuts_meet_the_subset_search), cmocka_unit_test(a_tree_shared_among_threads_proves_the_same),
        cmocka_unit_test(with_every_prize_required_it_finds_the_shortest_tour)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
