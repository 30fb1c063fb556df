/* Following an order, timing a round, falling back, and copies of plans. */
#include "support/brute.h"
#include "support/missions.h"
#include "support/support.h"

#include <stdlib.h>

enum { MOST_PRIZES = 5, MOST_STOPS = 64 };

static bool is_near(double a, double b) {
    return fabs(a - b) <= 1e-6 * (1 + fabs(b));
}

static const sortie_plan *solve(const sortie_mission *mission) {
    return solve_checked(solver_with(true), mission, NULL);
}

static const sortie_plan *time_round(const sortie_mission *mission, const sortie_stop *stops, int count) {
    sortie_options options = limited_to(0);
    const sortie_plan *plan = sortie_time_round(solver_with(true), mission, stops, count, &options, NULL);
    assert_non_null(plan);
    return plan;
}

static bool is_legal(const sortie_mission *mission, const sortie_plan *plan) {
    sortie_verdict verdict;
    if (!plan->stop_count) return false;
    assert_true(sortie_check(mission, plan, &verdict, NULL));
    return verdict.holds;
}

static int list_prizes(const sortie_plan *plan, int *prizes) {
    int count = 0;
    for (int i = 0; i < plan->stop_count; i++)
        if (plan->stops[i].kind == SORTIE_PRIZE) prizes[count++] = plan->stops[i].point;
    return count;
}

static int count_charges(const sortie_plan *plan) {
    int count = 0;
    for (int i = 0; i < plan->stop_count; i++) count += plan->stops[i].kind == SORTIE_CHARGER;
    return count;
}

/* Those of negative seeds are levels. */
static void for_mixed_missions(int count, void check(sortie_mission *mission, int seed)) {
    sortie_mission *mission = sortie_mission_create();
    for (int seed = -instances(count / 2); seed < instances(count); seed++) {
        (seed < 0 ? mixed_level : mixed_mission)(mission, seed, MOST_PRIZES);
        check(mission, seed);
    }
    sortie_mission_destroy(mission);
}

/* ---- Rounds ---------------------------------------------------------------------------------------------------- */

static void check_round(sortie_mission *mission, int seed) {
    sortie_stop stops[MOST_PRIZES];
    int count = 0;
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++)
        if (sortie_mission_point(mission, SORTIE_PRIZE, i).required && !sortie_mission_is_done(mission, i))
            stops[count++] = (sortie_stop){SORTIE_PRIZE, i};
    brute_answer best = brute_force(mission, sortie_mission_rules(mission), BRUTE_IN_ORDER);
    const sortie_plan *plan = time_round(mission, stops, count);
    if (is_legal(mission, plan) != best.found || (best.found && !is_near(plan->time, best.time)))
        fail_msg("seed %d: status %d in %g; the best is %d in %g", seed, plan->status, plan->time, best.found,
                 best.time);
}

static void a_round_is_timed_as_brute_force_does(void **state) {
    (void)state;
    for_mixed_missions(3000, check_round);
}

/* A round that names no charger may charge anywhere, so a plan's only charging stop is not tried. Nor are refills, by
 * way of which a round may find another path. */
static void check_stops_are_needed(sortie_mission *mission, int seed) {
    if (sortie_mission_count(mission, SORTIE_REFILL)) return;
    sortie_plan *plan = sortie_plan_copy(solve(mission), SORTIE_DETAIL_STOPS, NULL);
    int chargers = count_charges(plan);
    assert_in_range(plan->stop_count, 0, MOST_STOPS);
    for (int i = 0; i < plan->stop_count; i++) {
        const sortie_stop *stop = &plan->stops[i];
        if (stop->kind == SORTIE_WAIT && !sortie_map_describe(sortie_mission_map(mission)).has_stairs) {
            assert_true(stop->depart > stop->arrive + 1e-6 && stop[1].kind == SORTIE_PRIZE);
            assert_close(stop[1].arrive, sortie_mission_window(mission, stop[1].point).open);
        }
        if (stop->kind != SORTIE_CHARGER || chargers == 1) continue;
        sortie_stop others[MOST_STOPS];
        for (int j = 0; j + 1 < plan->stop_count; j++) others[j] = plan->stops[j + (j >= i)];
        const sortie_plan *shorter = time_round(mission, others, plan->stop_count - 1);
        if (count_charges(shorter) < chargers && is_legal(mission, shorter) && shorter->time < plan->time + 1e-6)
            fail_msg("seed %d: stop %d can be dropped", seed, i);
    }
    sortie_plan_destroy(plan);
}

static void no_wait_or_charge_can_be_dropped(void **state) {
    (void)state;
    for_mixed_missions(4000, check_stops_are_needed);
}

static void a_waypoint_that_charges_spares_a_later_stop(void **state) {
    (void)state;
    const sortie_plan *plan = solve_text(
        "{times: [[0, 1, 9, 9], [9, 0, 2, 4], [9, 9, 0, 2], [9, 9, 9, 0]], goal: 4, chargers: [2, 3], battery: 4}");
    assert_int_equal(count_charges(plan), 1);
}

static void below_the_reserve_even_a_leg_of_no_time_is_illegal(void **state) {
    (void)state;
#define LOW "{times: [[0, 0, 1], [0, 0, 1], [1, 1, 0]], goal: 3, battery: 4, charge: 1, reserve: 2, dock_time: 1, "
    assert_int_equal(solve_text(LOW "chargers: [2]}")->status, SORTIE_INFEASIBLE);
    assert_close(solve_text(LOW "chargers: [2, 1]}")->time, 2);
}

/* The first rule that a round of the first `count` of these stops breaks. */
static const char *fault_of_round(const char *text, const sortie_stop *stops, int count) {
    static sortie_verdict verdict;
    const sortie_mission *mission = read_text("m.yaml", text, NULL, 0);
    const sortie_plan *plan = time_round(mission, stops, count);
    assert_true(sortie_check(mission, plan, &verdict, NULL));
    return verdict.message;
}

static void a_round_through_a_level_has_just_its_own_keys_and_chargers(void **state) {
    (void)state;
#define LEVEL "{grid: 'a+@rA.+..<', legend: {key: a, door: A, refill: r}, battery: "
    static const sortie_stop STOPS[] = {{SORTIE_PRIZE, 0}, {SORTIE_CHARGER, 0}, {SORTIE_DOOR, 0}, {SORTIE_CHARGER, 1}};
    assert_contains(fault_of_round(LEVEL "4}", STOPS, 0), "the door A is shut");
    assert_string_equal(fault_of_round(LEVEL "4, done: a}", STOPS, 0), "");
    assert_string_equal(fault_of_round(LEVEL "4}", STOPS, 1), "");
    assert_contains(fault_of_round(LEVEL "4}", STOPS, 3), "the battery falls");
    assert_string_equal(fault_of_round(LEVEL "4}", STOPS, 4), "");
    assert_contains(fault_of_round(LEVEL "4, deadline: 9}", STOPS, 4), "past the deadline");
}

/* ---- Following ------------------------------------------------------------------------------------------------- */

/* The best order backwards is often just as good, and often illegal. */
static void check_following(sortie_mission *mission, int seed) {
    int best_order[MOST_PRIZES], order[MOST_PRIZES], kept[MOST_PRIZES];
    sortie_stop stops[MOST_PRIZES];
    sortie_plan best = *solve_checked(solver_with(true), mission, NULL);
    int count = list_prizes(&best, best_order);
    for (int i = 0; i < count; i++) stops[i] = (sortie_stop){SORTIE_PRIZE, order[i] = best_order[count - 1 - i]};
    const sortie_plan *round = time_round(mission, stops, count);
    bool is_as_good = is_legal(mission, round) && is_near(round->time, best.time);
    assert_true(sortie_mission_follow(mission, 0, order, count, NULL));
    const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
    if (plan->status != best.status || !is_near(plan->score, best.score) || !is_near(plan->time, best.time))
        fail_msg("seed %d: following changes the answer", seed);
    if (count && is_as_good && (list_prizes(plan, kept) != count || memcmp(kept, order, count * sizeof *order) != 0))
        fail_msg("seed %d: the order is not kept", seed);
}

static void an_order_is_kept_unless_illegal_or_beaten(void **state) {
    (void)state;
    for_mixed_missions(3000, check_following);
}

static void a_slower_order_is_no_bound_on_the_time(void **state) {
    (void)state;
    sortie_mission *mission =
        read_text("m.yaml", "{grid: 'A@....B...............C', goal: any, deadline: 12, objective: score}", NULL, 0);
    assert_true(sortie_mission_follow(mission, 0, (int[]){1, 0}, 2, NULL));
    const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
    assert_close(plan->time, 11);
    assert_true(plan->time_bound <= 7);
}

static void an_order_passes_over_what_is_done_or_stands_twice(void **state) {
    (void)state;
    sortie_mission *mission = read_text("m.yaml", "grid: 'AB@C'", NULL, 0);
    int order[MOST_PRIZES];
    assert_true(sortie_mission_set_done(mission, 1, true, NULL));
    assert_true(sortie_mission_follow(mission, 0, (int[]){2, 1, 2, 0}, 4, NULL));
    assert_int_equal(list_prizes(solve_checked(solver_with(true), mission, NULL), order), 2);
    assert_memory_equal(order, ((int[]){2, 0}), 2 * sizeof *order);
}

/* ---- Fallbacks ------------------------------------------------------------------------------------------------- */

/* Where the reserve must be bent, brute force has no answer. */
static void check_fallback(sortie_mission *mission, int seed) {
    if (sortie_map_describe(sortie_mission_map(mission)).has_stairs) return;
    assert_true(sortie_mission_set(mission, SORTIE_FALLBACK, 1, NULL));
    const sortie_plan *answer = solve(mission), *plan = answer->fallback;
    if (answer->status != SORTIE_INFEASIBLE) {
        assert_null(plan);
    } else {
        sortie_rules rules = sortie_mission_rules(mission);
        brute_answer best = brute_force(mission, rules, BRUTE_MOST_REQUIRED);
        unsigned bent = plan ? plan->bent : 0;
        int dropped = plan ? plan->dropped_count : 0;
        if (best.found && !(plan && !bent && dropped == best.dropped && is_near(plan->score, best.score) &&
                            is_near(plan->time, best.time)))
            fail_msg("seed %d: bends %u and drops %d; the best drops %d", seed, bent, dropped, best.dropped);
        rules.deadline = INFINITY;
        bool is_late = !best.found && brute_force(mission, rules, BRUTE_MOST_REQUIRED).found;
        if (is_late ? bent != SORTIE_BENT_DEADLINE : !best.found && plan && !(bent & SORTIE_BENT_RESERVE))
            fail_msg("seed %d: bends %u", seed, bent);
    }
}

static void fallbacks_meet_brute_force(void **state) {
    (void)state;
    for_mixed_missions(5000, check_fallback);
}

static void each_rule_bends_no_further_than_it_must(void **state) {
    (void)state;
    static const struct {
        const char *mission;
        unsigned bent;
        double time; /* negative for no fallback */
    } CASES[] = {
        {"{grid: 'A@..<', deadline: 2}", SORTIE_BENT_DEADLINE, 3},
        {"{grid: 'A@..<', battery: 4, reserve: 2}", SORTIE_BENT_RESERVE, 3},
        {"{grid: '@...<', battery: 6, end_charge: 4}", SORTIE_BENT_RESERVE, 4},
        {"{grid: '@+..<', battery: 6, end_charge: 4}", 0, -1},
        {"{grid: '@.+.<A', battery: 9, charge: 2, reserve: 1}", SORTIE_BENT_RESERVE, 6},
        {"{grid: '@.+.<A', battery: 9, charge: 2, reserve: 1, deadline: 3}", SORTIE_BENT_RESERVE | SORTIE_BENT_DEADLINE,
         4},
        {"{grid: '@.+...<', battery: 4, charge: 2, reserve: 1}", 0, -1},
        {"{grid: '@..<', battery: 2}", 0, -1},
        {"{grid: '@#<'}", 0, -1},
        {"{grid: '@.r.<', legend: {refill: r}, battery: 3, charge: 2, reserve: 1}", SORTIE_BENT_RESERVE, 4},
        {"{grid: ['@aA.A<', '##a###'], legend: {key: a, door: A}, doors: [{name: A, spends: true}], chargers: [[2, 0]],"
         " battery: 9, charge: 2, reserve: 1}",
         SORTIE_BENT_RESERVE, 7}, /* it docks on a door, its key spent */
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        sortie_mission *mission = read_text("m.yaml", CASES[i].mission, NULL, 0);
        assert_true(sortie_mission_set(mission, SORTIE_FALLBACK, 1, NULL));
        const sortie_plan *plan = solve(mission);
        const sortie_plan *fallback = plan->fallback;
        assert_int_equal(fallback ? fallback->bent : 0, CASES[i].bent);
        assert_close(fallback ? fallback->time : -1, CASES[i].time);
    }
}

static void a_prize_that_is_done_may_lie_on_a_blocked_cell(void **state) {
    (void)state;
    sortie_mission *mission = read_text("m.yaml", "grid: |\n  @A.B<\n  .....", NULL, 0);
    assert_true(sortie_map_set_blocked(sortie_mission_own_map(mission, NULL), &(sortie_position){1, 0}, 1, true, NULL));
    assert_false(sortie_mission_validate(mission, NULL));
    assert_true(sortie_mission_set_done(mission, 0, true, NULL));
    assert_close(solve(mission)->time, 6);
    assert_null(sortie_time_round(solver_with(true), mission, &(sortie_stop){SORTIE_PRIZE, 0}, 1, NULL, NULL));
    const double *times = sortie_tabulate(solver_with(true), mission, NULL, NULL)->times;
    assert_true(isinf(times[1]) && isinf(times[4 + 2]) && times[4 + 1] == 0 && times[2] == 5);
}

static void a_key_that_is_done_is_held_though_it_is_in_a_wall(void **state) {
    (void)state;
#define WALLED "{grid: '#@..<', prizes: [{name: k, at: [0, 0]}], doors: [{at: [2, 0], key: k}], done: [k]"
    assert_close(solve_text(WALLED "}")->time, 3);
    assert_close(solve_text(WALLED ", fallback: true}")->time, 3);
}

static double as_in_json(double figure) {
    char text[32];
    snprintf(text, sizeof text, "%.10g", figure);
    return strtod(text, NULL);
}

/* Plans again from each stop of the best plan, with its battery and its clock as they are printed. */
static void check_going_on(const char *text) {
    sortie_mission *mission = read_text("m.yaml", text, NULL, 0);
    sortie_plan *plan = sortie_plan_copy(solve(mission), SORTIE_DETAIL_STOPS, NULL);
    assert_true(count_charges(plan) > 0);
    for (const sortie_stop *stop = plan->stops + 1; stop->kind != SORTIE_GOAL; stop++) {
        assert_true(stop->kind != SORTIE_PRIZE || sortie_mission_set_done(mission, stop->point, true, NULL));
        assert_true(sortie_mission_set(mission, SORTIE_NOW, as_in_json(stop->depart), NULL));
        assert_true(
            sortie_mission_move_start(mission, 0, &(sortie_state){stop->at, as_in_json(stop->battery), NAN}, NULL));
        const sortie_plan *rest = solve(mission);
        if (rest->status != SORTIE_OPTIMAL ||
            fabs(stop->depart + rest->time - plan->stops[plan->stop_count - 1].depart) > 1e-4)
            fail_msg("the fit is lost at stop %d of %s", (int)(stop - plan->stops), text);
    }
    sortie_plan_destroy(plan);
}

static void a_battery_that_is_given_back_as_printed_is_enough(void **state) {
    (void)state;
    static const char *const RULES[] = {"", ", dock_time: 1, end_charge: 1.7",
                                        ", now: 28800, prizes: [{name: C, window: [28825, 28900]}]",
                                        ", now: 28800, prizes: [{name: C, window: [28825, 28825]}]"};
    for (int tenths = 0; tenths < 20; tenths++)
        for (int i = 0; i < COUNT_OF(RULES); i++) {
            char text[256];
            snprintf(text, sizeof text,
                     "{grid: '@.A.+.B..+.C.<', required: true, speed: %g, battery: %.17g, charge_time: 7.3%s}",
                     0.7 + 0.01 * tenths, (29 + tenths / 7.0) / 3, RULES[i]);
            check_going_on(text);
        }
}

static void a_copy_outlives_its_solver_and_mission(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    sortie_solver *solver = sortie_solver_create();
    sortie_mission_reset(mission, sortie_mission_map(read_text("m.yaml", "grid: '@....'", NULL, 0)));
    sortie_rules rules = sortie_default_rules();
    rules.deadline = 3;
    assert_true(sortie_mission_set_rules(mission, &rules, NULL) &&
                sortie_mission_set(mission, SORTIE_FALLBACK, 1, NULL));
    assert_true(sortie_mission_add(mission, SORTIE_START, &(sortie_point){0}, NULL));
    assert_true(sortie_mission_add(mission, SORTIE_PRIZE, &(sortie_point){"near", {1, 0}, .required = true}, NULL));
    assert_true(sortie_mission_add(mission, SORTIE_PRIZE, &(sortie_point){"far", {4, 0}, .required = true}, NULL));
    sortie_plan *plan = sortie_plan_copy(sortie_solve(solver, mission, NULL, NULL), SORTIE_DETAIL_PATH, NULL);
    sortie_solver_destroy(solver);
    sortie_mission_destroy(mission);
    const sortie_plan *fallback = plan->fallback;
    assert_contains(plan->reason.message, "far");
    assert_string_equal(fallback->stops[1].name, "near");
    assert_close(fallback->path[1].x, 1);
    sortie_plan *brief = sortie_plan_copy(plan, SORTIE_DETAIL_STOPS, NULL);
    sortie_plan *totals = sortie_plan_copy(plan, SORTIE_DETAIL_TOTALS, NULL);
    sortie_plan_destroy(plan);
    assert_true(brief->fallback->dropped_count == 1 && !brief->fallback->path && brief->fallback->stops[1].step == -1);
    assert_string_equal(brief->fallback->dropped[0], "far");
    assert_true(totals->fallback->time == 2 && !totals->fallback->stop_count && !totals->reason.message[0]);
    sortie_plan_destroy(brief);
    sortie_plan_destroy(totals);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_round_is_timed_as_brute_force_does),
                                       cmocka_unit_test(no_wait_or_charge_can_be_dropped),
                                       cmocka_unit_test(a_waypoint_that_charges_spares_a_later_stop),
                                       cmocka_unit_test(below_the_reserve_even_a_leg_of_no_time_is_illegal),
                                       cmocka_unit_test(a_round_through_a_level_has_just_its_own_keys_and_chargers),
                                       cmocka_unit_test(an_order_is_kept_unless_illegal_or_beaten),
                                       cmocka_unit_test(a_slower_order_is_no_bound_on_the_time),
                                       cmocka_unit_test(an_order_passes_over_what_is_done_or_stands_twice),
                                       cmocka_unit_test(fallbacks_meet_brute_force),
                                       cmocka_unit_test(each_rule_bends_no_further_than_it_must),
                                       cmocka_unit_test(a_prize_that_is_done_may_lie_on_a_blocked_cell),
                                       cmocka_unit_test(a_key_that_is_done_is_held_though_it_is_in_a_wall),
                                       cmocka_unit_test(a_battery_that_is_given_back_as_printed_is_enough),
                                       cmocka_unit_test(a_copy_outlives_its_solver_and_mission)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
