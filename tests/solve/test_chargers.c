/* Curves, ceilings, docking, the objectives that sum, `vehicles: any` and replanning with slots, against brute force.
 */
#include "support/blame.h"
#include "support/forcing.h"
#include "support/missions.h"

enum { MOST_PRIZES = 4, MOST_QUEUE_PRIZES = 3, AMPLE_WORK = 2000000, QUEUE_WORK = 100000 };

/* Only its figures last. */
static sortie_plan solve(const sortie_mission *mission, int seed, int64_t work) {
    sortie_options options = limited_to(work);
    options.threads = seed % 5 ? 1 : 3;
    return *solve_checked(solver_with(seed % 2), mission, &options);
}

static bool has_route(const sortie_plan *plan) {
    return plan->status <= SORTIE_FEASIBLE;
}

static brute_answer answer_of(const sortie_mission *mission, const sortie_plan *plan) {
    sortie_objective objective = sortie_mission_rules(mission).objective;
    return (brute_answer){has_route(plan), plan->score, cost_of(plan, objective), plan->dropped_count, objective};
}

/* A short run is no fair sample. */
static void assert_share(int count, int among, double least, const char *what) {
    if (instances(100) >= 100 && count < least * among) fail_msg("only %d of %d %s", count, among, what);
}

/* ---- Chargers that hold any number ----------------------------------------------------------------------------- */

static void real_chargers_meet_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    int met = 0;
    for (int seed = 0; seed < instances(3000); seed++) {
        bool is_exact = mixed_chargers(mission, seed, MOST_PRIZES);
        brute_answer known = brute_best(mission, false);
        sortie_plan hasty = solve(mission, seed, 100 + 7 * (seed % 300)), plan = solve(mission, seed, AMPLE_WORK);
        if (!is_proved(&plan)) fail_msg("seed %d: not proved", seed);
        (is_exact ? check_sound : check_against_known)(&plan, known, seed);
        check_sound(&hasty, answer_of(mission, &plan), seed);
        met += is_best(&plan, known);
    }
    assert_share(met, instances(3000), 0.97, "are as brute force has them");
    sortie_mission_destroy(mission);
}

/* Stairs take neither of these objectives. */
static void the_sums_meet_brute_force_under_every_rule(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(2000); seed++) {
        (seed % 3 ? mixed_fleet : mixed_mission)(mission, 40000 + seed, MOST_PRIZES + 1);
        if (sortie_map_describe(sortie_mission_map(mission)).has_stairs) continue;
        sortie_rules rules = sortie_mission_rules(mission);
        rules.objective = seed / 2 % 2 ? SORTIE_SCORE_THEN_TOTAL : SORTIE_SCORE_THEN_TRAVEL;
        assert_true(sortie_mission_set_rules(mission, &rules, NULL));
        if (seed % 6 == 0) assert_true(sortie_mission_use_any_fleet(mission, NULL));
        assert_true(sortie_mission_set(mission, SORTIE_SLOTS, INFINITY, NULL));
        check_proves(ALL_METHODS, mission, brute_best(mission, false), seed);
    }
    sortie_mission_destroy(mission);
}

static void the_least_travel_is_proved_without_prizes(void **state) {
    (void)state;
    sortie_mission *mission =
        read_text("m.yaml", "{grid: '@.+.<', battery: 2, charge_time: 6, objective: score-then-travel}", NULL, 0);
    sortie_plan plan = solve(mission, 1, AMPLE_WORK);
    assert_true(plan.status == SORTIE_OPTIMAL && plan.travel_bound == 4 && plan.time == 10);
}

/* The direct way to A is sooner and fuller, but the battery would not last the wait for B. */
static void a_slow_dock_may_be_the_place_to_wait(void **state) {
    (void)state;
    sortie_mission *mission = read_text("m.yaml",
                                        "{grid: '+@.A.B', goal: any, required: true, battery: 6, dock_time: 10, "
                                        "prizes: [{name: B, window: [14, null]}]}",
                                        NULL, 0);
    sortie_plan plan = solve(mission, 1, AMPLE_WORK);
    assert_true(plan.status == SORTIE_OPTIMAL && plan.time == 16);
}

/* One prize opens late, and docking takes about as long as the battery lasts. */
static void long_waits_meet_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(6000); seed++) {
        mixed_chargers(mission, 60000 + seed, MOST_PRIZES);
        sortie_rules rules = sortie_mission_rules(mission);
        rules.deadline = INFINITY;
        double beat = 1 / rules.speed, docking = (4 + seed % 7) * beat;
        assert_true(sortie_mission_set_rules(mission, &rules, NULL));
        assert_true(sortie_mission_set(mission, SORTIE_DOCK_TIME, docking, NULL));
        assert_true(sortie_mission_set(mission, SORTIE_IDLE_DRAIN, 1, NULL));
        for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++) {
            sortie_window window = {i ? 0 : docking + seed % 5 * beat, INFINITY};
            assert_true(sortie_mission_set_window(mission, i, window, NULL));
        }
        sortie_plan plan = solve(mission, seed, AMPLE_WORK);
        if (!is_proved(&plan)) fail_msg("seed %d: not proved", seed);
        check_against_known(&plan, brute_best(mission, false), seed);
    }
    sortie_mission_destroy(mission);
}

/* Above their ceilings and with no deadline, two chargers on a cell could be docked at in turn for ever. */
static void docking_for_nothing_comes_to_an_end(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    mixed_chargers(mission, 22317, MOST_PRIZES);
    sortie_plan plan = solve(mission, 1, AMPLE_WORK);
    assert_true(plan.status == SORTIE_OPTIMAL && is_best(&plan, brute_best(mission, false)));
    sortie_mission_destroy(mission);
}

static void no_method_alone_says_what_is_untrue(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(500); seed++) {
        mixed_chargers(mission, 10000 + seed, MOST_PRIZES + 1);
        brute_answer known = brute_best(mission, false);
        for (const method *const *each = ALL_METHODS; *each; each++) {
            if (*each == &EMPTY_METHOD) continue;
            sortie_plan plan = solve_by((const method *const[]){&EMPTY_METHOD, *each, NULL}, mission, seed, 2000);
            check_against_known(&plan, known, seed);
        }
    }
    sortie_mission_destroy(mission);
}

static void reasons_meet_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    unsigned kinds_seen = 0;
    for (int seed = 0; seed < instances(2000); seed++) {
        bool is_exact = mixed_chargers(mission, 20000 + seed, MOST_PRIZES);
        sortie_plan plan = solve(mission, seed, AMPLE_WORK);
        if (plan.status != SORTIE_INFEASIBLE) continue;
        check_blame(mission, plan.reason, is_exact, seed);
        kinds_seen |= 1U << plan.reason.kind;
    }
    assert_share(__builtin_popcount(kinds_seen), 5, 1, "kinds of reason were met");
    sortie_mission_destroy(mission);
}

/* Brute force has no answer where a rule must bend, but the checker replays that fallback too. */
static void check_fallback(const sortie_plan *plan, brute_answer known, int seed) {
    if (!known.found) return;
    if (!plan || plan->bent || (plan->status == SORTIE_OPTIMAL && plan->dropped_count > known.dropped))
        fail_msg("seed %d: a fallback bends nothing and drops only %d", seed, known.dropped);
    else if (plan->dropped_count == known.dropped) check_against_known(plan, known, seed);
}

static void fallbacks_meet_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(2000); seed++) {
        mixed_chargers(mission, 30000 + seed, MOST_PRIZES);
        assert_true(sortie_mission_set(mission, SORTIE_FALLBACK, 1, NULL));
        sortie_plan plan = solve(mission, seed, AMPLE_WORK);
        if (plan.status != SORTIE_INFEASIBLE) continue;
        brute_answer known = brute_best(mission, true);
        check_fallback(plan.fallback, known, seed);
        if (known.found && plan.fallback->status != SORTIE_OPTIMAL) fail_msg("seed %d: not proved", seed);
    }
    sortie_mission_destroy(mission);
}

/* ---- Slots ----------------------------------------------------------------------------------------------------- */

static bool is_same(brute_answer a, brute_answer b) {
    return a.found == b.found && (!a.found || fabs(a.score - b.score) + fabs(a.time - b.time) < 1e-6);
}

static void the_two_brute_forces_agree_where_no_vehicle_is_in_the_way(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(150); seed++) {
        mixed_queue(mission, seed, MOST_QUEUE_PRIZES);
        assert_true(sortie_mission_set(mission, SORTIE_SLOTS, INFINITY, NULL));
        bool has_limit = false;
        for (int i = 0; i < sortie_mission_count(mission, SORTIE_CHARGER); i++)
            has_limit |= isfinite(sortie_mission_charging(mission, 0, i).slots);
        if (!has_limit && !is_same(brute_queue(mission, false), brute_fleet(mission, false))) fail_msg("seed %d", seed);
    }
    sortie_mission_destroy(mission);
}

static void fallbacks_keep_to_the_slots(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(300); seed++) {
        mixed_queue(mission, 20000 + seed, MOST_QUEUE_PRIZES);
        assert_true(sortie_mission_set(mission, SORTIE_FALLBACK, 1, NULL));
        sortie_plan plan = solve(mission, seed, QUEUE_WORK);
        if (plan.status == SORTIE_INFEASIBLE) check_fallback(plan.fallback, brute_queue(mission, true), seed);
    }
    sortie_mission_destroy(mission);
}

/* ---- Replanning ------------------------------------------------------------------------------------------------ */

/* As `--from` does. */
static void follow_json(sortie_mission *mission, const sortie_plan *plan) {
    FILE *out = capture();
    assert_true(sortie_write_plan_json(out, mission, plan));
    const char *text = captured(out);
    sortie_plan *loaded = sortie_round_load_text(text, strlen(text), "plan.json", NULL);
    sortie_verdict verdict;
    assert_true(sortie_plan_follow(loaded, mission, NULL, NULL, NULL));
    assert_true(sortie_check(mission, loaded, &verdict, NULL));
    if (!verdict.holds) fail_msg("%s: %s", verdict.message, text);
    sortie_plan_destroy(loaded);
}

static void a_saved_plan_is_kept_with_no_work_at_all(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(800); seed++) {
        if (seed % 3) mixed_chargers(mission, 40000 + seed, MOST_PRIZES);
        else mixed_queue(mission, 40000 + seed, MOST_QUEUE_PRIZES);
        sortie_plan plan = solve(mission, seed, QUEUE_WORK);
        if (!has_route(&plan)) continue;
        brute_answer saved = answer_of(mission, &plan);
        follow_json(mission, &plan);
        sortie_plan again = solve(mission, seed, 1);
        if (!is_best(&again, saved)) fail_msg("seed %d: the plan is lost", seed);
    }
    sortie_mission_destroy(mission);
}

static void a_plan_with_vehicles_stacked_on_a_dock_is_planned_anew(void **state) {
    (void)state;
    sortie_mission *mission = read_text(
        "m.yaml", "{grid: '@+<', battery: 1, charge_time: 3, idle_drain: 0, vehicles: 2, slots: any}", NULL, 0);
    sortie_plan stacked = solve(mission, 1, QUEUE_WORK);
    assert_close(stacked.time, 5);
    follow_json(mission, &stacked);
    assert_true(sortie_mission_set(mission, SORTIE_SLOTS, 1, NULL));
    sortie_plan plan = solve(mission, 1, QUEUE_WORK);
    assert_true(plan.time == 8 && plan.total == 13 && plan.travel == 4);
    FILE *out = capture();
    assert_true(sortie_write_plan_json(out, mission, &plan));
    assert_contains(captured(out), "{\"kind\": \"wait\", \"queue\": true");
}

static void a_round_is_timed_as_brute_force_does(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    sortie_options options = limited_to(AMPLE_WORK);
    for (int seed = 0; seed < instances(2000); seed++) {
        mixed_chargers(mission, 50000 + seed, MOST_PRIZES);
        if (sortie_mission_vehicle_count(mission)) continue;
        sortie_stop stops[MOST_PRIZES];
        int count = 0;
        for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++)
            if (sortie_mission_point(mission, SORTIE_PRIZE, i).required && !sortie_mission_is_done(mission, i))
                stops[count++] = (sortie_stop){SORTIE_PRIZE, i};
        brute_answer known = brute_force(mission, sortie_mission_rules(mission), BRUTE_IN_ORDER);
        if (!known.found) continue;
        const sortie_plan *plan = sortie_time_round(solver_with(true), mission, stops, count, &options, NULL);
        sortie_verdict verdict;
        if (!sortie_check(mission, plan, &verdict, NULL) || !verdict.holds ||
            cost_of(plan, known.objective) > known.time + 1e-5)
            fail_msg("seed %d: %g, not %g. %s", seed, cost_of(plan, known.objective), known.time, verdict.message);
        assert_false(plan->total_bound > 0 || plan->travel_bound > 0);
    }
    sortie_mission_destroy(mission);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(real_chargers_meet_brute_force),
                                       cmocka_unit_test(the_sums_meet_brute_force_under_every_rule),
                                       cmocka_unit_test(the_least_travel_is_proved_without_prizes),
                                       cmocka_unit_test(a_slow_dock_may_be_the_place_to_wait),
                                       cmocka_unit_test(long_waits_meet_brute_force),
                                       cmocka_unit_test(docking_for_nothing_comes_to_an_end),
                                       cmocka_unit_test(no_method_alone_says_what_is_untrue),
                                       cmocka_unit_test(reasons_meet_brute_force),
                                       cmocka_unit_test(fallbacks_meet_brute_force),
                                       cmocka_unit_test(the_two_brute_forces_agree_where_no_vehicle_is_in_the_way),
                                       cmocka_unit_test(fallbacks_keep_to_the_slots),
                                       cmocka_unit_test(a_saved_plan_is_kept_with_no_work_at_all),
                                       cmocka_unit_test(a_plan_with_vehicles_stacked_on_a_dock_is_planned_anew),
                                       cmocka_unit_test(a_round_is_timed_as_brute_force_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
