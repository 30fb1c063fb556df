/* The pooled program by itself, after a poor first route and after a good one. */
#include "support/forcing.h"
#include "support/missions.h"

static const method *const AFTER_GREEDY[] = {&EMPTY_METHOD, &GREEDY_METHOD, &POOL_METHOD, NULL};
static const method *const AFTER_SEARCH[] = {&EMPTY_METHOD, &ANNEAL_METHOD, &POOL_METHOD, NULL};

static void bounds_meet_the_subset_search(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(600); seed++) {
        if (seed % 3) mixed_fleet(mission, 90000 + seed, 11);
        else field_mission(mission, seed, (field_shape){16, 12, 3, 1 + seed % 2, seed % 4 ? 4 : 8});
        brute_answer best = answer_by_subsets(mission, seed);
        sortie_plan plan = solve_by(seed / 3 % 2 ? AFTER_GREEDY : AFTER_SEARCH, mission, seed, 5000);
        check_sound(&plan, best, seed);
    }
    sortie_mission_destroy(mission);
}

static sortie_plan bound_of(const char *text) {
    return solve_by(AFTER_GREEDY, read_text("pool.yaml", text, NULL, 0), 0, 100000);
}

/* One route as long as both together would take all six. As it is, each has time for two. */
static void each_route_must_fit_by_itself(void **state) {
    (void)state;
    sortie_plan plan =
        bound_of("{grid: \"@..........\", vehicles: 2, deadline: 24, service: 2, prizes: ["
                 "{at: [10, 0]}, {at: [10, 0]}, {at: [10, 0]}, {at: [10, 0]}, {at: [10, 0]}, {at: [10, 0]}]}");
    assert_close(plan.score_bound, 4);
}

/* With no battery to mind, one trip of 2 * 7 + 12 would do. As it is, each prize needs a trip of its own. */
static void each_trip_must_fit_the_battery(void **state) {
    (void)state;
    sortie_plan plan = bound_of("{grid: \"@....ABC\", chargers: [[0, 0]], service: 4, battery: 18, required: true}");
    assert_close(plan.time, 48);
    assert_true(plan.time_bound > 35);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(bounds_meet_the_subset_search),
                                       cmocka_unit_test(each_route_must_fit_by_itself),
                                       cmocka_unit_test(each_trip_must_fit_the_battery)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
