/* What must hold of a solve however soon it is stopped. */
#include "solve/solver.h"
#include "support/missions.h"
#include "support/support.h"
#include <math.h>

static sortie_mission *open_field(int width, int height, int slowest, uint64_t seed) {
    rng random = {seed};
    sortie_mission *mission = sortie_mission_create();
    uint8_t *costs = NEW(uint8_t, (size_t)width * height);
    for (int i = 0; i < width * height; i++) costs[i] = (uint8_t)rng_between(&random, 1, slowest);
    assert_true(sortie_map_fill(sortie_mission_reset_own(mission), width, height, costs, NULL));
    memory_free(costs);
    return mission;
}

static void add(sortie_mission *mission, sortie_kind kind, sortie_point point) {
    assert_true(sortie_mission_add(mission, kind, &point, NULL));
}

/* With a prize at each end, the simplest bound is the one leg between them, which an estimate makes too long. */
static void an_estimated_leg_proves_nothing(void **state) {
    (void)state;
    sortie_mission *mission = open_field(400, 400, 9, 1);
    sortie_position ends[] = {{130, 150}, {210, 260}};
    add(mission, SORTIE_START, (sortie_point){.at = ends[0]});
    add(mission, SORTIE_GOAL, (sortie_point){.at = ends[1]});
    for (int i = 0; i < 2; i++) add(mission, SORTIE_PRIZE, (sortie_point){.at = ends[i], .value = 1});
    double least = solve_checked(solver_with(true), mission, NULL)->time;
    for (int work = 300; work < 200000; work *= 2) {
        sortie_options options = limited_to(work);
        const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
        assert_true(plan->time_bound <= least * (1 + 1e-6));
        if (plan->status == SORTIE_OPTIMAL) assert_close(plan->time, least);
    }
    sortie_mission_destroy(mission);
}

static void a_legal_plan_is_never_lost(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < 6; seed++) {
        field_mission(mission, seed, (field_shape){90, 200, seed % 2 ? 12 : 0, 1 + seed % 3, 8});
        sortie_vehicle vehicle = sortie_default_vehicle();
        for (int i = 0; seed >= 3 && i < 3; i++) assert_true(sortie_mission_add_vehicle(mission, &vehicle, NULL));
        sortie_options options = limited_to(100000);
        sortie_plan given = *solve_checked(solver_with(true), mission, &options);
        if (given.status == SORTIE_INFEASIBLE) continue;
        assert_true(sortie_mission_keep_plan(mission, &given, NULL));
        for (int work = 1; work < 100000; work *= 30) {
            options = limited_to(work);
            const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
            assert_true(plan->score > given.score ||
                        (plan->score == given.score && plan->time <= given.time * (1 + 1e-6)));
            assert_true(plan->score_bound >= plan->score && plan->time_bound <= plan->time);
        }
    }
    sortie_mission_destroy(mission);
}

static void a_plan_that_no_longer_fits_is_not_kept(void **state) {
    (void)state;
    sortie_mission *mission = read_text("m.yaml", "{grid: 'A@..B', goal: start}", NULL, 0);
    assert_true(sortie_mission_keep_plan(mission, solve_checked(solver_with(true), mission, NULL), NULL));
    sortie_rules rules = sortie_mission_rules(mission);
    rules.deadline = 2;
    assert_true(sortie_mission_set_rules(mission, &rules, NULL));
    assert_close(solve_checked(solver_with(true), mission, NULL)->score, 1);
}

static void many_vehicles_with_exits_of_their_own_share_a_table(void **state) {
    (void)state;
    enum { SIDE = 60 };
    sortie_mission *mission = open_field(SIDE, SIDE + 1, 1, 1);
    assert_true(sortie_mission_set(mission, SORTIE_EXIT_ON_TOUCH, 1, NULL));
    add(mission, SORTIE_START, (sortie_point){.at = {0, 0}});
    for (int i = 0; i < 600; i++)
        add(mission, SORTIE_PRIZE, (sortie_point){.at = {i * 7 % SIDE, i % (SIDE - 1)}, .value = 1, .required = true});
    for (int x = 0; x < SIDE; x++) {
        sortie_vehicle vehicle = sortie_default_vehicle();
        vehicle.goals = &(sortie_point){.at = {x, SIDE}};
        vehicle.goal_count = 1;
        assert_true(sortie_mission_add_vehicle(mission, &vehicle, NULL));
    }
    sortie_options options = limited_to(500000);
    assert_close(solve_checked(solver_with(true), mission, &options)->score, 600);
    assert_false(tour_has(solver_with(true)->board.problem, TRAIT_OWN_LEGS));
    sortie_mission_destroy(mission);
}

static bool note_seconds(const sortie_progress *progress, void *context) {
    *(double *)context = progress->seconds;
    return true;
}

static void time_that_was_spent_before_counts(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    field_mission(mission, 1, (field_shape){60, 300, 0, 1, 8});
    double seconds = 0;
    sortie_options options = sortie_default_options();
    options.time_limit = options.spent = 1000;
    options.callback = note_seconds;
    options.context = &seconds;
    const sortie_plan *plan = sortie_solve(solver_with(true), mission, &options, NULL);
    assert_true(plan->status != SORTIE_OPTIMAL && seconds >= 1000);
    assert_close(plan->score, 0);
    sortie_mission_destroy(mission);
}

static void a_fleet_keeps_the_limit_on_points(void **state) {
    (void)state;
    sortie_mission *mission = open_field(101, 100, 1, 1);
    add(mission, SORTIE_START, (sortie_point){.at = {0, 0}});
    for (int i = 0; i <= SORTIE_MAX_POINTS; i++)
        add(mission, SORTIE_CHARGER, (sortie_point){.at = {i % 101, floor(i / 101.0)}});
    sortie_vehicle vehicle = sortie_default_vehicle();
    for (int vehicles = 1; vehicles <= 2; vehicles++) {
        assert_true(sortie_mission_add_vehicle(mission, &vehicle, NULL));
        assert_int_equal(sortie_mission_validate(mission, NULL), vehicles == 1);
    }
    sortie_mission_destroy(mission);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_estimated_leg_proves_nothing),
                                       cmocka_unit_test(a_legal_plan_is_never_lost),
                                       cmocka_unit_test(a_plan_that_no_longer_fits_is_not_kept),
                                       cmocka_unit_test(many_vehicles_with_exits_of_their_own_share_a_table),
                                       cmocka_unit_test(time_that_was_spent_before_counts),
                                       cmocka_unit_test(a_fleet_keeps_the_limit_on_points)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
