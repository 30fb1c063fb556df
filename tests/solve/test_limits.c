/* Stopping early, repeating, and threads. */
#include "solve/solver.h"
#include "support/missions.h"
#include "support/support.h"

#include <pthread.h>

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
    assert_int_equal(solve_checked(solver_with(true), mission, &options)->status, SORTIE_UNKNOWN);
    sortie_mission_destroy(mission);
}

static uint64_t fingerprint(const sortie_plan *plan) {
    uint64_t sum = (uint64_t)(plan->score_bound + plan->time_bound * 1000);
    for (int i = 0; i < plan->path_length; i++)
        sum = sum * 1000003 + (uint64_t)(plan->path[i].x * 10000 + plan->path[i].y);
    return sum;
}

static void a_work_limit_repeats(void **state) {
    (void)state;
    static const field_shape SHAPES[] = {{100, 120, 8, 1, 8}, {100, 40, 0, 1, 8}, {150, 60, 0, 3, 4}};
    sortie_mission *mission = sortie_mission_create();
    for (int i = 0; i < 2 * COUNT_OF(SHAPES); i++) {
        field_mission(mission, 7, SHAPES[i / 2]);
        sortie_options options = limited_to(120000);
        options.threads = i % 2 ? 3 : 1;
        const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
        assert_true(plan->score > 0);
        uint64_t first = fingerprint(plan);
        assert_int_equal(fingerprint(solve_checked(solver_with(false), mission, &options)), first);
    }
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
        assert_true(solver_with(true)->table.problem.estimated);
        options = limited_to(1600000);
        plan = solve_checked(solver_with(true), mission, &options);
        assert_false(solver_with(true)->table.problem.estimated);
        assert_true(estimated.score > 0.9 * plan->score && estimated.score_bound >= plan->score);
    }
    sortie_mission_destroy(mission);
}

typedef struct {
    const sortie_mission *mission;
    sortie_plan plan;
} errand_runner;

static void *solve_on_own_solver(void *context) {
    errand_runner *runner = context;
    sortie_solver *solver = sortie_solver_create();
    sortie_options options = limited_to(0);
    const sortie_plan *plan = sortie_solve(solver, runner->mission, &options, NULL);
    if (plan) runner->plan = *plan;
    sortie_solver_destroy(solver);
    return NULL;
}

static void threads_share_a_map(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    field_mission(mission, 5, (field_shape){100, 30, 0, 1, 8});
    errand_runner runners[3] = {{mission}, {mission}, {mission}};
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, solve_on_own_solver, &runners[i]), 0);
    for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
    const sortie_plan *alone = solve_checked(solver_with(true), mission, NULL);
    for (int i = 0; i < 3; i++)
        assert_true(runners[i].plan.score == alone->score && runners[i].plan.time == alone->time);
    sortie_mission_destroy(mission);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_hold_wherever_the_work_stops), cmocka_unit_test(the_callback_sees_progress_and_cancels),
        cmocka_unit_test(a_work_limit_repeats), cmocka_unit_test(too_many_points_for_a_full_table_get_an_estimate),
        cmocka_unit_test(threads_share_a_map)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
