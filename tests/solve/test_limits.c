/* Stopping early. */
#include "solve/solver.h"
#include "support/missions.h"
#include "support/support.h"

static void bounds_hold_wherever_the_work_stops(void **state) {
    (void)state;
    static const field_shape SHAPES[] = {
        {40, 16, 4, 1, 8}, {70, 30, 0, 1, 4}, {50, 28, 0, 4, 8}, {16, 14, 5, 0, 4}, {90, 0, 12, 1, 4}};
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < 2 * COUNT_OF(SHAPES); seed++) {
        field_mission(mission, seed, SHAPES[seed % COUNT_OF(SHAPES)]);
        sortie_plan best = *solve_checked(solver_with(true), mission, NULL);
        assert_true(best.status == SORTIE_OPTIMAL || best.status == SORTIE_INFEASIBLE);
        for (int work = 1; work < 200000; work += 1 + work / 2) {
            sortie_options options = limited_to(work);
            const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
            if (plan->status == SORTIE_UNKNOWN) continue;
            assert_int_equal(plan->status == SORTIE_INFEASIBLE, best.status == SORTIE_INFEASIBLE);
            assert_true(plan->score <= best.score && plan->score_bound >= best.score);
            assert_true(plan->time_bound <= best.time * (1 + 1e-6));
            if (plan->status == SORTIE_OPTIMAL) assert_close(plan->time, best.time);
        }
    }
    sortie_mission_destroy(mission);
}

static bool stop_once_there_is_a_route(const sortie_progress *progress, void *context) {
    *(sortie_progress *)context = *progress;
    return !progress->has_route;
}

static bool stop_at_once(const sortie_progress *progress, void *context) {
    (void)progress, (void)context;
    return false;
}

static void the_callback_sees_progress_and_cancels(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    field_mission(mission, 1, (field_shape){120, 400, 10, 1, 8});
    sortie_progress seen = {0};
    sortie_options options = limited_to(0);
    options.callback = stop_once_there_is_a_route;
    options.context = &seen;
    const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
    assert_int_equal(plan->status, SORTIE_FEASIBLE);
    assert_true(seen.has_route && plan->score >= seen.score && seen.score_bound >= plan->score);
    options.callback = stop_at_once;
    assert_int_equal(solve_checked(solver_with(true), mission, &options)->status, SORTIE_FEASIBLE);
    sortie_mission_destroy(mission);
}

static void a_slow_table_follows_a_first_plan(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    field_mission(mission, 2, (field_shape){500, 200, 0, 6, 8});
    sortie_progress seen = {0};
    sortie_options options = limited_to(20000000);
    options.callback = stop_once_there_is_a_route;
    options.context = &seen;
    assert_int_equal(solve_checked(solver_with(true), mission, &options)->status, SORTIE_FEASIBLE);
    assert_true(seen.has_route && tour_has(solver_with(true)->board.problem, TRAIT_ESTIMATED));
    options = limited_to(3000000);
    assert_true(solve_checked(solver_with(true), mission, &options)->score >= seen.score);
    assert_false(tour_has(solver_with(true)->board.problem, TRAIT_ESTIMATED));
    sortie_mission_destroy(mission);
}

static void too_many_points_for_a_full_table_get_an_estimate(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int chargers = 0; chargers <= 20; chargers += 20) {
        field_mission(mission, 3, (field_shape){150, 700, chargers, 6, 8});
        sortie_options options = limited_to(400000);
        const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
        sortie_plan estimated = *plan;
        assert_true(tour_has(solver_with(true)->board.problem, TRAIT_ESTIMATED));
        options = limited_to(1600000);
        plan = solve_checked(solver_with(true), mission, &options);
        assert_false(tour_has(solver_with(true)->board.problem, TRAIT_ESTIMATED));
        assert_true(estimated.score > 0.9 * plan->score && estimated.score_bound >= plan->score);
    }
    sortie_rules rules = sortie_mission_rules(mission);
    sortie_options options = limited_to(400000);
    sortie_point far = sortie_mission_point(mission, SORTIE_PRIZE, 0);
    far.required = true;
    far.service = rules.battery + 1;
    assert_true(sortie_mission_add(mission, SORTIE_PRIZE, &far, NULL));
    assert_int_equal(solve_checked(solver_with(true), mission, &options)->status, SORTIE_INFEASIBLE);
    sortie_mission_destroy(mission);
}

static void no_limit_falls_between_an_estimate_and_a_table(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    field_mission(mission, 3, (field_shape){150, 700, 0, 6, 8});
    double first_score = 0;
    for (int work = 400000; work <= 1200000; work += 80000) {
        sortie_options options = limited_to(work);
        double score = solve_checked(solver_with(true), mission, &options)->score;
        if (!first_score) first_score = score;
        assert_true(score > 0.9 * first_score);
    }
    assert_false(tour_has(solver_with(true)->board.problem, TRAIT_ESTIMATED));
    sortie_mission_destroy(mission);
}

static void with_too_little_time_for_any_table_some_prizes_still_make_a_plan(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int slowest = 0; slowest <= 1; slowest++) {
        field_mission(mission, 4, (field_shape){100, 3000, 0, slowest, 4});
        sortie_options options = limited_to(100000);
        const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
        assert_true(tour_has(solver_with(true)->board.problem, TRAIT_PARTIAL));
        assert_int_equal(plan->status, SORTIE_FEASIBLE);
        assert_true(plan->score > 2000 && plan->score_bound > 100000 && plan->time_bound == 0);
    }
    sortie_mission_destroy(mission);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_hold_wherever_the_work_stops),
        cmocka_unit_test(the_callback_sees_progress_and_cancels),
        cmocka_unit_test(a_slow_table_follows_a_first_plan),
        cmocka_unit_test(too_many_points_for_a_full_table_get_an_estimate),
        cmocka_unit_test(no_limit_falls_between_an_estimate_and_a_table),
        cmocka_unit_test(with_too_little_time_for_any_table_some_prizes_still_make_a_plan)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
