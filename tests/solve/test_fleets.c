/* What a fleet's plan holds beyond the best score and time: quick routes, reasons, kept orders and fallbacks. */
#include "model/mission.h"
#include "support/blame.h"
#include "support/brute.h"
#include "support/missions.h"
#include "support/support.h"

enum { MOST_PRIZES = 5 };

static bool is_near(double a, double b) {
    return fabs(a - b) <= 1e-6 * (1 + fabs(b));
}

static const sortie_plan *solve(const sortie_mission *mission) {
    return solve_checked(solver_with(true), mission, NULL);
}

static int list_prizes(const sortie_plan *route, int *prizes) {
    int count = 0;
    for (int i = 0; i < route->stop_count; i++)
        if (route->stops[i].kind == SORTIE_PRIZE) prizes[count++] = route->stops[i].point;
    return count;
}

static void for_mixed_fleets(int count, void check(sortie_mission *mission, int seed)) {
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(count); seed++) {
        mixed_fleet(mission, seed, MOST_PRIZES);
        check(mission, seed);
    }
    sortie_mission_destroy(mission);
}

static sortie_mission *with_vehicles(const char *text, int count) {
    sortie_mission *mission = read_text("m.yaml", text, NULL, 0);
    sortie_vehicle vehicle = sortie_default_vehicle();
    for (int i = 0; i < count; i++) assert_true(sortie_mission_add_vehicle(mission, &vehicle, NULL));
    return mission;
}

/* ---- Routes ---------------------------------------------------------------------------------------------------- */

static void check_each_is_quick(sortie_mission *mission, int seed) {
    const sortie_plan *plan = solve(mission);
    for (int vehicle = 0; vehicle < plan->route_count; vehicle++) {
        const sortie_plan *route = &plan->routes[vehicle];
        int prizes[MOST_PRIZES];
        unsigned set = 0;
        for (int i = list_prizes(route, prizes) - 1; i >= 0; i--) set |= 1U << prizes[i];
        double least = brute_vehicle(mission, vehicle).of[set];
        if (!is_near(route->time, least))
            fail_msg("seed %d: vehicle %d takes %g, not %g", seed, vehicle, route->time, least);
    }
}

static void each_route_is_the_quickest_for_its_prizes(void **state) {
    (void)state;
    for_mixed_fleets(1000, check_each_is_quick);
}

static void check_totals(sortie_mission *mission, int seed) {
    sortie_options options = limited_to(0);
    options.detail = SORTIE_DETAIL_TOTALS;
    const sortie_plan *plan = sortie_solve(solver_with(true), mission, &options, NULL);
    brute_answer best = brute_fleet(mission, false);
    if (plan->status != (best.found ? SORTIE_OPTIMAL : SORTIE_INFEASIBLE) ||
        (best.found && !(is_near(plan->score, best.score) && is_near(plan->time, best.time))))
        fail_msg("seed %d: %g in %g; the best is %g in %g", seed, plan->score, plan->time, best.score, best.time);
}

static void totals_alone_meet_brute_force(void **state) {
    (void)state;
    for_mixed_fleets(500, check_totals);
}

static void nobody_goes_for_a_prize_that_another_passes(void **state) {
    (void)state;
    const sortie_plan *plan = solve(with_vehicles("{grid: 'AB..C.@.D.E', required: true}", 3));
    double total = 0;
    for (int i = 0; i < 3; i++) total += plan->routes[i].time;
    assert_close(plan->time, 12);
    assert_close(total, 12 + 8);
}

/* Each has just the time for a prize below its own start. */
static void a_hundred_vehicles_each_do_their_part(void **state) {
    (void)state;
    enum { WIDTH = 2 * SORTIE_MAX_VEHICLES };
    uint8_t costs[2 * WIDTH];
    memset(costs, 1, sizeof costs);
    sortie_mission *mission = sortie_mission_create();
    assert_true(sortie_map_fill(sortie_mission_reset_own(mission), WIDTH, 2, costs, NULL));
    sortie_vehicle vehicle = sortie_default_vehicle();
    vehicle.deadline = 2;
    for (int x = 0; x < WIDTH; x += 2) {
        vehicle.start = &(sortie_point){.at = {x, 0}};
        assert_true(sortie_mission_add_vehicle(mission, &vehicle, NULL));
        if (x / 2 % 11) continue;
        assert_true(sortie_mission_add(mission, SORTIE_PRIZE, &(sortie_point){.at = {x, 1}, .value = 1}, NULL));
    }
    const sortie_plan *plan = solve(mission);
    assert_close(plan->score, sortie_mission_count(mission, SORTIE_PRIZE));
    sortie_mission_destroy(mission);
}

/* ---- Reasons --------------------------------------------------------------------------------------------------- */

static void check_reason(sortie_mission *mission, int seed) {
    const sortie_plan *plan = solve(mission);
    if (plan->status == SORTIE_INFEASIBLE) check_blame(mission, plan->reason, true, seed);
}

static void reasons_meet_brute_force(void **state) {
    (void)state;
    for_mixed_fleets(2000, check_reason);
}

/* The way takes 6, and charging for it 2 more. There are too many prizes for an exact search. */
static void a_vehicle_that_charges_too_slowly_is_named(void **state) {
    (void)state;
    sortie_mission *mission = read_text("m.yaml",
                                        "{grid: 'ABCDEFGHIJKLMNOPQRST@..+..<', required: true, vehicles: [{name: hare},"
                                        " {name: snail, battery: 4, charge_time: 4, deadline: 7}]}",
                                        NULL, 0);
    sortie_options options = limited_to(100000);
    const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
    assert_int_equal(plan->status, SORTIE_INFEASIBLE);
    assert_contains(plan->reason.message, "vehicle snail");
}

/* ---- Following ------------------------------------------------------------------------------------------------- */

static void check_following(sortie_mission *mission, int seed) {
    sortie_plan best = *solve(mission);
    rng random = {seed};
    int prizes = sortie_mission_count(mission, SORTIE_PRIZE), order[MOST_PRIZES];
    for (int vehicle = 0; vehicle < sortie_mission_vehicle_count(mission); vehicle++) {
        int count = rng_between(&random, 0, prizes);
        for (int i = 0; i < count; i++) order[i] = rng_below(&random, prizes);
        assert_true(sortie_mission_follow(mission, vehicle, order, count, NULL));
    }
    const sortie_plan *plan = solve(mission);
    if (plan->status != best.status || !is_near(plan->score, best.score) || !is_near(plan->time, best.time))
        fail_msg("seed %d: following changes the answer", seed);
}

static void any_order_leads_to_the_best(void **state) {
    (void)state;
    for_mixed_fleets(1000, check_following);
}

static void orders_as_good_as_any_are_kept(void **state) {
    (void)state;
    static const int ORDERS[][2][2] = {{{0, 1}, {2, 3}}, {{1, 0}, {3, 2}}, {{2, 3}, {1, 0}}, {{3, 2}, {0, 1}}};
    sortie_mission *mission = with_vehicles("grid: 'AB@CD'", 2);
    for (int i = 0; i < COUNT_OF(ORDERS); i++) {
        for (int vehicle = 0; vehicle < 2; vehicle++)
            assert_true(sortie_mission_follow(mission, vehicle, ORDERS[i][vehicle], 2, NULL));
        const sortie_plan *plan = solve(mission);
        for (int vehicle = 0; vehicle < 2; vehicle++) {
            int kept[MOST_PRIZES];
            assert_int_equal(list_prizes(&plan->routes[vehicle], kept), 2);
            assert_memory_equal(kept, ORDERS[i][vehicle], 2 * sizeof *kept);
        }
    }
}

/* ---- Fallbacks ------------------------------------------------------------------------------------------------- */

/* Gives each vehicle that is late by itself just the time that it needs. Returns the rules that must bend. */
static unsigned allow_lateness(sortie_mission *mission) {
    unsigned bent = 0;
    for (int i = 0; i < mission->fleet.count; i++) {
        sortie_mission *alone = sortie_mission_alone(mission, i, NULL);
        sortie_rules rules = sortie_mission_rules(alone);
        double deadline = rules.deadline;
        rules.deadline = INFINITY;
        brute_answer straight = brute_force(alone, rules, BRUTE_QUICKEST);
        sortie_mission_destroy(alone);
        double ends = mission_now(mission) + straight.time;
        if (!straight.found) bent |= SORTIE_BENT_RESERVE;
        if (!straight.found || ends <= deadline + 1e-9) continue;
        mission->fleet.at[i].rules.deadline = ends;
        bent |= SORTIE_BENT_DEADLINE;
    }
    return bent;
}

/* Brute force has no answer where a reserve must bend, or where two vehicles need one short cut. */
static void check_fallback(sortie_mission *mission, int seed) {
    assert_true(sortie_mission_set(mission, SORTIE_FALLBACK, 1, NULL));
    const sortie_plan *answer = solve(mission), *plan = answer->fallback;
    if (answer->status != SORTIE_INFEASIBLE) {
        assert_null(plan);
    } else {
        unsigned must_bend = allow_lateness(mission), bent = plan ? plan->bent : 0;
        brute_answer best = brute_fleet(mission, true);
        int dropped = plan ? plan->dropped_count : 0;
        if (best.found && !(plan && plan->status == SORTIE_OPTIMAL && bent == must_bend && dropped == best.dropped &&
                            is_near(plan->score, best.score) && is_near(plan->time, best.time)))
            fail_msg("seed %d: bends %u and drops %d; the best bends %u and drops %d", seed, bent, dropped, must_bend,
                     best.dropped);
        if (!best.found &&
            (plan ? (plan->status == SORTIE_OPTIMAL && mission->fleet.count > 1) || !bent || must_bend & ~bent
                  : !(must_bend & SORTIE_BENT_RESERVE) && sortie_mission_map(mission)->kind->has_cells))
            fail_msg("seed %d: bends %u, and must bend %u", seed, bent, must_bend);
    }
}

static void fallbacks_meet_brute_force(void **state) {
    (void)state;
    for_mixed_fleets(2000, check_fallback);
}

static void one_that_bends_its_reserve_takes_what_the_others_leave(void **state) {
    (void)state;
    sortie_mission *mission =
        with_vehicles("{grid: 'A@.+<.B', battery: 9, reserve: 1, deadline: 7, fallback: true}", 2);
    mission->fleet.at[0].rules.charge = 2;
    mission->fleet.at[1].rules.deadline = 5;
    const sortie_plan *plan = solve(mission);
    const sortie_plan *fallback = plan->fallback;
    assert_int_equal(fallback->bent, SORTIE_BENT_RESERVE);
    assert_int_equal(fallback->status, SORTIE_FEASIBLE);
    assert_string_equal(fallback->routes[0].stops[2].name, "B");
    assert_string_equal(fallback->routes[1].stops[1].name, "A");
}

static void of_two_that_need_one_short_cut_one_is_late(void **state) {
    (void)state;
    const sortie_plan *plan = solve(with_vehicles(
        "{times: [[0, 1, 9], [1, 0, 1], [9, 1, 0]], goal: 3, prizes: [{at: 2}], deadline: 2, fallback: true}", 2));
    const sortie_plan *fallback = plan->fallback;
    assert_int_equal(fallback->bent, SORTIE_BENT_DEADLINE);
    assert_close(fallback->routes[0].time + fallback->routes[1].time, 2 + 9);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_route_is_the_quickest_for_its_prizes),
                                       cmocka_unit_test(totals_alone_meet_brute_force),
                                       cmocka_unit_test(nobody_goes_for_a_prize_that_another_passes),
                                       cmocka_unit_test(a_hundred_vehicles_each_do_their_part),
                                       cmocka_unit_test(reasons_meet_brute_force),
                                       cmocka_unit_test(a_vehicle_that_charges_too_slowly_is_named),
                                       cmocka_unit_test(any_order_leads_to_the_best),
                                       cmocka_unit_test(orders_as_good_as_any_are_kept),
                                       cmocka_unit_test(fallbacks_meet_brute_force),
                                       cmocka_unit_test(one_that_bends_its_reserve_takes_what_the_others_leave),
                                       cmocka_unit_test(of_two_that_need_one_short_cut_one_is_late)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
