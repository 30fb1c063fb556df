/* More points than a table could hold, and no time at all. */
#include "solve/solver.h"
#include "support/missions.h"
#include "support/support.h"

static bool had_legs_on_demand(void) {
    return solver_with(true)->board.problem->on_demand != NULL;
}

/* A prize on every cell of an even lattice, whose shortest tour takes one step a cell. */
static sortie_mission *lattice(int side, bool has_lane) {
    sortie_mission *mission = sortie_mission_create();
    uint8_t *costs = memset(NEW(uint8_t, (size_t)side * side), 1, (size_t)side * side);
    sortie_map *map = sortie_mission_reset_own(mission);
    assert_true(sortie_map_fill(map, side, side, costs, NULL));
    memory_free(costs);
    for (int x = 0; has_lane && x < side; x++) assert_true(sortie_map_direct(map, x, 0, (sortie_position){1, 0}, NULL));
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            assert_true(sortie_mission_add(mission, x || y ? SORTIE_PRIZE : SORTIE_START,
                                           &(sortie_point){.at = {x, y}, .value = x || y}, NULL));
    return mission;
}

static void legs_on_demand_give_a_good_route_and_a_true_bound(void **state) {
    (void)state;
    for (int has_lane = 0; has_lane < 2; has_lane++) {
        sortie_mission *mission = lattice(70, has_lane);
        sortie_options options = limited_to(1200000);
        const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
        assert_true(had_legs_on_demand());
        assert_close(plan->score, 70 * 70 - 1);
        assert_true(plan->time < 1.15 * 70 * 70 && plan->time_bound <= 70 * 70 && plan->time_bound >= 70 * 69);
        sortie_mission_destroy(mission);
    }
}

static void a_short_deadline_among_many_prizes_is_still_proved(void **state) {
    (void)state;
    sortie_mission *mission = lattice(70, false);
    sortie_rules rules = sortie_default_rules();
    rules.deadline = 8;
    assert_true(sortie_mission_set_rules(mission, &rules, NULL));
    const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
    assert_int_equal(plan->status, SORTIE_OPTIMAL);
    assert_close(plan->score, 7);
    sortie_mission_destroy(mission);
}

static void one_prize_beyond_the_battery_is_proved_among_many(void **state) {
    (void)state;
    sortie_mission *mission = lattice(70, false);
    sortie_rules rules = sortie_default_rules();
    rules.battery = 200;
    assert_true(sortie_mission_set_rules(mission, &rules, NULL));
    assert_true(sortie_mission_add(mission, SORTIE_CHARGER, &(sortie_point){.at = {1, 1}}, NULL));
    assert_true(sortie_mission_add(mission, SORTIE_PRIZE, &(sortie_point){"far", {69, 69}, .required = true}, NULL));
    sortie_options options = limited_to(2000000);
    const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
    assert_int_equal(plan->status, SORTIE_INFEASIBLE);
    assert_contains(plan->reason.message, "prize far");
    assert_close(plan->reason.needs, 272);
    sortie_mission_destroy(mission);
}

static void add_vehicle(sortie_mission *mission, sortie_position start, sortie_position goal, double deadline) {
    sortie_vehicle vehicle = sortie_default_vehicle();
    vehicle.start = &(sortie_point){.at = start};
    vehicle.goals = &(sortie_point){.at = goal};
    vehicle.goal_count = 1;
    vehicle.deadline = deadline;
    assert_true(sortie_mission_add_vehicle(mission, &vehicle, NULL));
}

/* Each can take a prize on every cell that it stands on. */
static void fleets_among_many_prizes_have_legal_routes_and_true_bounds(void **state) {
    (void)state;
    for (int kind = 0; kind < 4; kind++) {
        sortie_mission *mission = lattice(70, kind % 2);
        assert_true(sortie_mission_set(mission, SORTIE_EXIT_ON_TOUCH, kind >= 2, NULL));
        add_vehicle(mission, (sortie_position){60, 60}, (sortie_position){60, 40}, 100);
        add_vehicle(mission, (sortie_position){5, 10}, (sortie_position){15, 10}, 50);
        sortie_options options = limited_to(800000);
        const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
        assert_true(plan->score > 0 && plan->score_bound >= 101 + 51);
        sortie_mission_destroy(mission);
    }
}

/* Every fifth prize needs a skill, every seventh comes after its neighbour, and some open twice. */
static void give_jobs(sortie_mission *mission) {
    static const char *const ARM[] = {"arm"};
    static const sortie_window TWICE[] = {{0, 20}, {60, 90}};
    assert_true(sortie_mission_set_skills(mission, 1, ARM, 1, NULL));
    for (int i = 1; i < sortie_mission_count(mission, SORTIE_PRIZE); i++) {
        assert_true(sortie_mission_set_needed_skills(mission, SORTIE_PRIZE, i, ARM, i % 5 == 0, NULL));
        assert_true(sortie_mission_set_after(mission, i, (int[]){i - 1}, i % 7 == 0, NULL));
        assert_true(sortie_mission_set_windows(mission, i, TWICE, i % 11 ? 0 : 2, NULL));
    }
}

/* The fast one has time for 200 steps and the slow one for 35, with a prize on nearly every cell. */
static void unlike_vehicles_share_legs_on_demand(void **state) {
    (void)state;
    for (int has_jobs = 0; has_jobs < 2; has_jobs++) {
        sortie_mission *mission = lattice(70, has_jobs);
        for (int i = 0; i < 2; i++) {
            sortie_vehicle vehicle = sortie_default_vehicle();
            vehicle.deadline = 100, vehicle.speed = i ? 2 : 0.5, vehicle.ready = i ? 0 : 30;
            assert_true(sortie_mission_add_vehicle(mission, &vehicle, NULL));
        }
        if (has_jobs) give_jobs(mission);
        sortie_options options = limited_to(1200000);
        const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
        assert_true(had_legs_on_demand());
        assert_true(plan->score > 200 && plan->routes[0].score > 0);
        sortie_mission_destroy(mission);
    }
}

static void with_no_work_the_trivial_route_stands(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < 40; seed++) {
        field_mission(mission, seed, (field_shape){120, 300, seed % 2 ? 30 : 0, 1 + seed % 3, 8});
        sortie_options none = limited_to(1), some = limited_to(20000);
        bool has_route = solve_checked(solver_with(true), mission, &some)->status != SORTIE_INFEASIBLE;
        const sortie_plan *plan = solve_checked(solver_with(true), mission, &none);
        assert_int_equal(plan->status == SORTIE_FEASIBLE, has_route);
        assert_true(!has_route || plan->score_bound > plan->score);
    }
    sortie_mission_destroy(mission);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(legs_on_demand_give_a_good_route_and_a_true_bound),
                                       cmocka_unit_test(a_short_deadline_among_many_prizes_is_still_proved),
                                       cmocka_unit_test(one_prize_beyond_the_battery_is_proved_among_many),
                                       cmocka_unit_test(fleets_among_many_prizes_have_legal_routes_and_true_bounds),
                                       cmocka_unit_test(unlike_vehicles_share_legs_on_demand),
                                       cmocka_unit_test(with_no_work_the_trivial_route_stands)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
