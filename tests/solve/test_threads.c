/* The threaded paths, which CI also runs under ThreadSanitizer. */
#include "support/missions.h"
#include "support/support.h"

#include <pthread.h>

static uint64_t fingerprint(const sortie_plan *plan) {
    uint64_t sum = (uint64_t)(plan->score_bound + plan->time_bound * 1000);
    for (int i = 0; i < plan->path_length; i++)
        sum = sum * 1000003 + (uint64_t)(plan->path[i].x * 10000 + plan->path[i].y);
    return sum;
}

static void a_work_limit_repeats(void **state) {
    (void)state;
    static const field_shape SHAPES[] = {
        {100, 120, 8, 1, 8}, {100, 40, 0, 1, 8}, {150, 60, 0, 3, 4}, {400, 130, 0, 1, 4}};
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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_work_limit_repeats), cmocka_unit_test(threads_share_a_map)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
