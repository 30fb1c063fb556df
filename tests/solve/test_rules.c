/* Every rule together, against brute force. */
#include "support/brute.h"
#include "support/missions.h"
#include "support/support.h"

static void check_no_charge_can_be_dropped(const sortie_mission *mission, const sortie_plan *plan) {
    sortie_rules rules = sortie_mission_rules(mission);
    double docked = 0, lasts_until = fmin(rules.charge, rules.battery) - rules.reserve, would_last_until = -INFINITY;
    for (const sortie_stop *stop = plan->stops; stop && stop < plan->stops + plan->stop_count; stop++) {
        if (stop->kind != SORTIE_CHARGER && stop->kind != SORTIE_GOAL) continue;
        double drain = stop->arrive - docked;
        assert_true(drain > would_last_until + 1e-9);
        would_last_until = lasts_until;
        lasts_until = drain + rules.battery - rules.reserve;
        docked += stop->depart - stop->arrive;
    }
}

static void agrees_with_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < 6000; seed++) {
        small_mission(mission, seed, false);
        brute_answer best = brute_force(mission, sortie_mission_rules(mission), BRUTE_BEST);
        for (int detail = SORTIE_DETAIL_TOTALS; detail >= SORTIE_DETAIL_PATH; detail--) {
            sortie_options options = limited_to(0);
            options.detail = detail;
            const sortie_plan *plan = solve_checked(solver_with(seed % 2), mission, &options);
            if (plan->status != (best.found ? SORTIE_OPTIMAL : SORTIE_INFEASIBLE))
                fail_msg("seed %d: status %d", seed, plan->status);
            if (!best.found) continue;
            assert_close(plan->score, best.score);
            assert_close(plan->time, best.time);
            check_no_charge_can_be_dropped(mission, plan);
        }
    }
    sortie_mission_destroy(mission);
}

static void a_mirror_changes_nothing_and_more_never_scores_less(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 10000; seed < 12000; seed++) {
        small_mission(mission, seed, false);
        sortie_plan first = *solve_checked(solver_with(true), mission, NULL);
        small_mission(mission, seed, true);
        const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
        assert_int_equal(plan->status, first.status);
        assert_close(plan->score, first.score);
        assert_close(plan->time, first.time);
        sortie_rules rules = sortie_mission_rules(mission);
        *(seed % 2 ? &rules.battery : &rules.deadline) += 1.5;
        assert_true(sortie_mission_set_rules(mission, &rules, NULL));
        plan = solve_checked(solver_with(true), mission, NULL);
        if (first.status == SORTIE_OPTIMAL) assert_true(plan->status == SORTIE_OPTIMAL && plan->score >= first.score);
    }
    sortie_mission_destroy(mission);
}

static void known_traps(void **state) {
    (void)state;
    static const struct {
        const char *mission;
        double time;
    } CASES[] = {
        {"{grid: '+@A.<', battery: 4, charge: 2, required: true}", 5}, /* a later, fuller arrival wins */
        {"{grid: '@+-<', battery: 1}", 3},                             /* wait on the charger, then charge */
        {"{grid: ['<|.', '..-', '.-@']}", 3},                          /* waiting keeps the search in order */
        {"{grid: '@.<', battery: 4, charge: 0, reserve: 1, charge_time: 4, chargers: [[0, 0]]}", 5},
        {"{grid: '@A<', battery: 2, service: 2, chargers: [[1, 0]]}", 4}, /* charge, serve and charge */
        {"{grid: 'A@<', prizes: [{name: A, value: 0, required: true}]}", 3},
        {"{grid: '@ABC<', speed: 10, service: 0.1, deadline: 0.7, required: true}", 0.7}, /* an exact fit */
        {"{grid: '@..<', speed: 10, battery: 0.4, reserve: 0.1}", 0.3},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) assert_close(solve_text(CASES[i].mission)->time, CASES[i].time);
}

/* The samples of LeetCode 3568. */
static void classroom_samples(void **state) {
    (void)state;
#define CLASSROOM "legend: {start: S, wall: X, charger: R, prize: L}, goal: any, required: true}"
    assert_close(solve_text("{grid: [S., XL], battery: 2, " CLASSROOM)->time, 2);
    assert_close(solve_text("{grid: [LS, RL], battery: 4, " CLASSROOM)->time, 3);
    assert_int_equal(solve_text("{grid: [L.S, RXL], battery: 3, " CLASSROOM)->status, SORTIE_INFEASIBLE);
}

static void a_reason_names_the_point_and_the_figure(void **state) {
    (void)state;
    assert_string_equal(solve_text("{grid: 'A...@.<', battery: 3, required: true}")->reason.message,
                        "A battery of 3 is too low to reach required prize A at [0, 0]; it takes at least 10.");
    assert_contains(solve_text("{grid: 'A...@..B', deadline: 7, required: true}")->reason.message,
                    "prize A at [0, 0]; with all the required prizes, the route takes at least 14");
    assert_contains(solve_text("{grid: '@....<', battery: 10, end_charge: 8}")->reason.message,
                    "and keep the end_charge; it takes at least 13");
    assert_contains(solve_text("{grid: '@#<'}")->reason.message, "no way to reach the goal at [2, 0]");
    assert_contains(solve_text("{grid: 'A.@.B', deadline: 5, required: true}")->reason.message,
                    "all the required prizes; it takes at least 8");
}

static void a_table_is_followed_from_stop_to_stop(void **state) {
    (void)state;
    const sortie_plan *plan =
        solve_text("{times: [[0, 1, 9], [1, 0, 1], [9, 1, 0]], goal: 3, prizes: [{name: 2, value: 0}], deadline: 5}");
    assert_close(plan->time, 2); /* a worthless prize is the short cut */
    assert_int_equal(plan->path_length, 0);
    assert_int_equal(solve_text("{times: [[0, null], [null, 0]], goal: 2}")->reason.kind, SORTIE_BLAME_UNREACHABLE);
    assert_close(solve_text("{times: [[0, 0.1, 0.2], [0.1, 0, 0.2], [0.2, 0.2, 0]], deadline: 0.5}")->score, 2);
}

static void on_a_table_a_charger_is_a_waypoint_whatever_the_battery(void **state) {
    (void)state;
    static const char *const BATTERIES[] = {"none", "9, charge_time: 9", "2", "9, deadline: 4"};
    for (int i = 0; i < 2 * COUNT_OF(BATTERIES); i++) {
        char text[200];
        const char *direct = i % 2 ? "null" : "8";
        snprintf(text, sizeof text, "{times: [[0, 1, %s], [1, 0, 2], [%s, 2, 0]], goal: 3, chargers: [2], battery: %s}",
                 direct, direct, BATTERIES[i / 2]);
        assert_close(solve_text(text)->time, 3);
    }
}

/* Every plan is replayed, and a larger battery never scores less. */
static void tables_with_chargers_and_no_geometry(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < 400; seed++) {
        rng random = {seed};
        double times[17 * 17] = {0}, score = -1;
        int places = seed % 10 ? rng_between(&random, 3, 9) : 17;
        for (int a = 0; a < places; a++)
            for (int b = 0; b < a; b++)
                times[a * places + b] = times[b * places + a] =
                    rng_chance(&random, 0.3) ? INFINITY : rng_below(&random, 200) / 10.0;
        assert_true(sortie_map_fill_table(sortie_mission_reset_own(mission), places, times, NULL));
        for (int i = 0; i < places; i++) {
            sortie_point point = {.at = {i, 0}, .value = i % 4, .required = i == 3 && seed % 3 == 0};
            assert_true(sortie_mission_add(mission,
                                           i == 0   ? SORTIE_START
                                           : i <= 2 ? SORTIE_CHARGER
                                                    : SORTIE_PRIZE,
                                           &point, NULL));
        }
        for (int step = 1; step <= 4; step++) {
            sortie_rules rules = {4, 1, 40, step < 4 ? 15.0 * step : INFINITY, INFINITY, 0, seed % 2 * 3};
            assert_true(sortie_mission_set_rules(mission, &rules, NULL));
            const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
            double next = plan->status == SORTIE_OPTIMAL ? plan->score : -1;
            assert_true(next >= score);
            score = next;
        }
    }
    sortie_mission_destroy(mission);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_brute_force),
                                       cmocka_unit_test(a_mirror_changes_nothing_and_more_never_scores_less),
                                       cmocka_unit_test(known_traps),
                                       cmocka_unit_test(on_a_table_a_charger_is_a_waypoint_whatever_the_battery),
                                       cmocka_unit_test(tables_with_chargers_and_no_geometry),
                                       cmocka_unit_test(classroom_samples),
                                       cmocka_unit_test(a_reason_names_the_point_and_the_figure),
                                       cmocka_unit_test(a_table_is_followed_from_stop_to_stop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
