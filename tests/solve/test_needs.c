/* A reason's number works when it is given back, a fallback hides nothing, and no digits are too many. */
#include "support/support.h"
#include <stdio.h>

static void a_need_is_the_least_that_works_when_given_back(void **state) {
    (void)state;
    static const struct {
        const char *mission, *key;
        double needs;
    } CASES[] = {
        {"{grid: '@......<', battery: 4, reserve: 30%}", "battery", 10},
        {"{grid: '@..+.....<', battery: 5, end_charge: 25%}", "battery", 8},
        {"{grid: '@.......<', battery: 5, reserve: 1, end_charge: 20%}", "battery", 10},
        {"{grid: '@...+', goal: [4, 0], battery: 3, end_charge: 100%}", "battery", 4},
        {"{grid: 'A.@....B', required: true, vehicles: 2, battery: 7}", "battery", 10},
        {"{grid: 'A.@....B', required: true, vehicles: 2, battery: 7, reserve: 50%}", "battery", 20},
        {"{grid: '....+...<', battery: 20, charge: 1, vehicles: [{start: [0, 0]}, {start: [6, 0]}]}", "charge", 4},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_close(solve_text(CASES[i].mission)->reason.needs, CASES[i].needs);
        for (int less = 0; less < 2; less++) {
            char value[32];
            snprintf(value, sizeof value, "%.3f", CASES[i].needs - 0.001 * less);
            sortie_mission *mission = read_text("m.yaml", CASES[i].mission, &(sortie_setting){CASES[i].key, value}, 1);
            assert_int_equal(solve_checked(solver_with(true), mission, NULL)->status,
                             less ? SORTIE_INFEASIBLE : SORTIE_OPTIMAL);
        }
    }
}

static void no_battery_ends_full_away_from_a_charger(void **state) {
    (void)state;
    const sortie_plan *plan = solve_text("{grid: '@.<', battery: 5, end_charge: 100%}");
    assert_int_equal(plan->reason.kind, SORTIE_BLAME_BATTERY);
    assert_true(plan->reason.needs != plan->reason.needs);
}

static void a_fallback_that_ends_on_its_dock_charges_there(void **state) {
    (void)state;
    const sortie_plan *fallback =
        solve_text("{grid: '@...+', goal: [4, 0], battery: 10, charge: 5, reserve: 2, end_charge: 8, "
                   "charge_time: 10, fallback: true}")
            ->fallback;
    assert_close(fallback->time, 4 + 7);
    assert_close(fallback->stops[fallback->stop_count - 1].battery, 8);
    assert_int_equal(fallback->bent, SORTIE_BENT_RESERVE);
}

static void it_does_not_charge_there_if_that_makes_it_late(void **state) {
    (void)state;
    const sortie_plan *fallback = solve_text("{grid: '@.<', battery: 9, charge: 2, reserve: 2, charge_time: 9, "
                                             "chargers: [[2, 0]], deadline: 2, fallback: true}")
                                      ->fallback;
    assert_close(fallback->time, 2);
    assert_int_equal(fallback->bent, SORTIE_BENT_RESERVE);
}

static void of_two_chargers_as_near_it_takes_the_one_that_leads_on(void **state) {
    (void)state;
    assert_close(solve_text("{grid: '+.@.+..<', battery: 4, charge: 2, reserve: 1, fallback: true}")->fallback->time,
                 5);
    assert_close(solve_text("{grid: '<..+.@.+', battery: 4, charge: 2, reserve: 1, fallback: true}")->fallback->time,
                 5);
    const sortie_plan *plan = solve_text("{grid: '<..+.@A+', battery: 4, charge: 2, reserve: 1, required: true, "
                                         "fallback: true, vehicles: [{}, {start: [0, 0]}]}");
    assert_int_equal(plan->fallback->dropped_count, 1);
}

static void a_late_clock_rounds_a_need_up(void **state) {
    (void)state;
    const sortie_plan *plan = solve_text(
        "{grid: [.., ..], moves: 8, start: [0, 0], goal: [1, 1], speed: 0.2, now: 999000000, deadline: 999000001}");
    assert_true(plan->reason.needs == 999000007.072);
}

static void a_required_prize_in_a_wall_is_dropped_by_name(void **state) {
    (void)state;
    const sortie_plan *plan = solve_text(
        "{grid: '@.#', required: true, fallback: true, prizes: [{name: a, at: [1, 0]}, {name: b, at: [2, 0]}]}");
    assert_int_equal(plan->reason.kind, SORTIE_BLAME_UNREACHABLE);
    assert_contains(plan->reason.message, "prize b");
    assert_int_equal(plan->fallback->dropped_count, 1);
    assert_string_equal(plan->fallback->dropped[0], "b");
}

static void a_table_with_every_digit_goes_with_a_long_clock(void **state) {
    (void)state;
    const sortie_plan *plan = solve_text(
        "{names: [home, a], times: [[0, 1.4142135623730951], [1.4142135623730951, 0]], chargers: [home], vehicles: 20, "
        "battery: 3, charge_time: 500, idle_drain: 0, prizes: [{name: a, service: 7, window: [86000, 86400]}]}");
    assert_int_equal(plan->status, SORTIE_OPTIMAL);
    assert_close(plan->time, 86007 + 1.4142135623730951);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_need_is_the_least_that_works_when_given_back),
                                       cmocka_unit_test(no_battery_ends_full_away_from_a_charger),
                                       cmocka_unit_test(a_fallback_that_ends_on_its_dock_charges_there),
                                       cmocka_unit_test(it_does_not_charge_there_if_that_makes_it_late),
                                       cmocka_unit_test(of_two_chargers_as_near_it_takes_the_one_that_leads_on),
                                       cmocka_unit_test(a_late_clock_rounds_a_need_up),
                                       cmocka_unit_test(a_required_prize_in_a_wall_is_dropped_by_name),
                                       cmocka_unit_test(a_table_with_every_digit_goes_with_a_long_clock)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
