/* Skills, an order among prizes, several windows, a margin, and vehicles of their own speeds and shifts, against brute
 * force. SORTIE_TEST_SEED moves the seeds, for longer trials. */
#include "support/blame.h"
#include "support/drawn.h"
#include "support/forcing.h"
#include "support/missions.h"

#include <stdlib.h>

enum { MOST_PRIZES = 5, MOST_QUEUE_PRIZES = 3, AMPLE_WORK = 2000000, QUEUE_WORK = 50000 };

/* Each is tried on a mission of its own, which it may change. */
static void try_seeds(void (*try)(sortie_mission *, int), int first, int usual) {
    const char *shift = getenv("SORTIE_TEST_SEED");
    sortie_mission *mission = sortie_mission_create();
    if (shift) first += (int)strtol(shift, NULL, 10);
    for (int seed = first; seed < first + instances(usual); seed++) {
        if (shift) (void)fprintf(stderr, "seed %d\n", seed);
        try(mission, seed);
    }
    sortie_mission_destroy(mission);
}

static const sortie_plan *solve(const sortie_mission *mission, int seed, int64_t work) {
    sortie_options options = limited_to(work);
    options.threads = seed % 5 ? 1 : 3;
    return solve_checked(solver_with(seed % 2), mission, &options);
}

static bool has_route(const sortie_plan *plan) {
    return plan->status <= SORTIE_FEASIBLE;
}

static brute_answer answer_of(const sortie_mission *mission, const sortie_plan *plan) {
    sortie_objective objective = sortie_mission_rules(mission).objective;
    return (brute_answer){has_route(plan), plan->score, cost_of(plan, objective), plan->dropped_count, objective};
}

/* ---- Against brute force --------------------------------------------------------------------------------------- */

static void prove(sortie_mission *mission, int seed) {
    bool is_exact = mixed_jobs(mission, seed, MOST_PRIZES);
    sortie_plan hasty = *solve(mission, seed, 100 + 7 * (seed % 300)), plan = *solve(mission, seed, AMPLE_WORK);
    if (!is_proved(&plan)) fail_msg("seed %d: not proved", seed);
    (is_exact ? check_sound : check_against_known)(&plan, brute_best(mission, false), seed);
    check_sound(&hasty, answer_of(mission, &plan), seed);
}

static void jobs_meet_brute_force(void **state) {
    (void)state;
    try_seeds(prove, 0, 2000);
}

/* Most prizes open twice, and one opens late, so it matters where the vehicle waits. */
static void wait_wisely(sortie_mission *mission, int seed) {
    mixed_chargers(mission, seed, MOST_PRIZES - 1);
    rng random = {seed};
    sortie_rules rules = sortie_mission_rules(mission);
    rules.deadline = INFINITY;
    assert_true(sortie_mission_set_rules(mission, &rules, NULL));
    assert_true(sortie_mission_set(mission, SORTIE_IDLE_DRAIN, 1, NULL));
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++) {
        int first = rng_between(&random, i ? 0 : 10, i ? 8 : 20), second = first + rng_between(&random, 3, 10);
        sortie_window twice[] = {{first / rules.speed, (first + 2) / rules.speed},
                                 {second / rules.speed, (second + 2) / rules.speed}};
        assert_true(sortie_mission_set_windows(mission, i, twice, i ? 2 : 1, NULL));
    }
    const sortie_plan *plan = solve(mission, seed, AMPLE_WORK);
    if (!is_proved(plan)) fail_msg("seed %d: not proved", seed);
    check_against_known(plan, brute_best(mission, false), seed);
}

static void waits_for_later_windows_meet_brute_force(void **state) {
    (void)state;
    try_seeds(wait_wisely, 70000, 2000);
}

static void force_each_method(sortie_mission *mission, int seed) {
    mixed_jobs(mission, seed, MOST_PRIZES + 1);
    sortie_plan proved = *solve(mission, seed, AMPLE_WORK);
    if (!is_proved(&proved)) fail_msg("seed %d: not proved", seed);
    for (const method *const *each = ALL_METHODS; *each; each++) {
        if (*each == &EMPTY_METHOD) continue;
        sortie_plan plan = solve_by((const method *const[]){&EMPTY_METHOD, *each, NULL}, mission, seed, 2000);
        check_sound(&plan, answer_of(mission, &proved), seed);
    }
}

static void no_method_alone_says_what_is_untrue(void **state) {
    (void)state;
    try_seeds(force_each_method, 10000, 500);
}

static int searched, missed;

/* Too large for brute force, so the exact search is the judge. Each method sets out from a first route. */
static void force_on_more_prizes(sortie_mission *mission, int seed) {
    mixed_jobs(mission, seed, 2 * MOST_PRIZES);
    sortie_plan proved = solve_by(SUBSETS, mission, seed, AMPLE_WORK / 10);
    if (!is_proved(&proved)) return;
    for (const method *const *each = ALL_METHODS; *each; each++) {
        if ((*each)->role == FIRST_ROUTE || *each == &SUBSET_METHOD || *each == &SPLIT_METHOD) continue;
        const method *const methods[] = {&EMPTY_METHOD, &GREEDY_METHOD, *each, NULL};
        sortie_plan plan = solve_by(methods, mission, seed, 6000);
        check_sound(&plan, answer_of(mission, &proved), seed);
        if (*each != &ANNEAL_METHOD) continue;
        searched++;
        missed += !is_best(&plan, answer_of(mission, &proved));
    }
}

static void bounds_hold_and_the_local_search_seldom_misses(void **state) {
    (void)state;
    try_seeds(force_on_more_prizes, 60000, 300);
    if (missed > 2 + searched / 20) fail_msg("it misses %d of %d", missed, searched);
}

static void blame(sortie_mission *mission, int seed) {
    bool is_exact = mixed_jobs(mission, seed, MOST_PRIZES - 1);
    const sortie_plan *plan = solve(mission, seed, AMPLE_WORK);
    if (plan->status == SORTIE_INFEASIBLE) check_blame(mission, plan->reason, is_exact, seed);
}

static void reasons_meet_brute_force(void **state) {
    (void)state;
    try_seeds(blame, 20000, 2000);
}

/* Brute force has no answer where a rule must bend, but the checker replays that fallback too. */
static void fall_back(sortie_mission *mission, int seed) {
    mixed_jobs(mission, seed, MOST_PRIZES - 1);
    assert_true(sortie_mission_set(mission, SORTIE_FALLBACK, 1, NULL));
    const sortie_plan *result = solve(mission, seed, AMPLE_WORK), *plan = result->fallback;
    if (result->status != SORTIE_INFEASIBLE) return;
    brute_answer known = brute_best(mission, true);
    if (!known.found) return;
    if (!plan || plan->bent || plan->status != SORTIE_OPTIMAL || plan->dropped_count > known.dropped)
        fail_msg("seed %d: the best fallback bends nothing and drops only %d", seed, known.dropped);
    else if (plan->dropped_count == known.dropped) check_against_known(plan, known, seed);
}

static void fallbacks_meet_brute_force(void **state) {
    (void)state;
    try_seeds(fall_back, 30000, 2000);
}

static void queue(sortie_mission *mission, int seed) {
    static const method *const BRANCHING[] = {&EMPTY_METHOD, &SPLIT_METHOD, &TURNS_METHOD, NULL};
    mixed_queue_jobs(mission, seed, MOST_QUEUE_PRIZES);
    assert_true(sortie_mission_set(mission, SORTIE_FALLBACK, seed % 3 == 0, NULL));
    brute_answer known = brute_queue(mission, false);
    sortie_plan branched = solve_by(BRANCHING, mission, seed, QUEUE_WORK);
    check_against_known(&branched, known, seed);
    check_against_known(solve(mission, seed, 20 + seed % 300), known, seed);
    const sortie_plan *plan = solve(mission, seed, QUEUE_WORK);
    check_against_known(plan, known, seed);
    check_against_known(&branched, answer_of(mission, plan), seed);
}

static void queues_meet_brute_force(void **state) {
    (void)state;
    try_seeds(queue, 40000, 150);
}

/* ---- Plans that are given -------------------------------------------------------------------------------------- */

static void give_back(sortie_mission *mission, int seed) {
    mixed_jobs(mission, seed, MOST_PRIZES);
    const sortie_plan *plan = solve(mission, seed, AMPLE_WORK);
    if (!has_route(plan)) return;
    brute_answer best = answer_of(mission, plan);
    assert_true(sortie_mission_keep_plan(mission, plan, NULL));
    if (!is_best(solve(mission, seed, 1), best)) fail_msg("seed %d: the plan that was given is lost", seed);
}

static void a_kept_plan_is_never_lost(void **state) {
    (void)state;
    try_seeds(give_back, 50000, 1000);
}

/* ---- Cases ----------------------------------------------------------------------------------------------------- */

static sortie_mission *read_mission(const char *text) {
    sortie_mission *mission = read_text("m.yaml", text, NULL, 0);
    if (!mission) fail_msg("%s\n%s", last_error(), text);
    return mission;
}

static void assert_blames(const char *text, sortie_blame kind, const char *part) {
    const sortie_plan *plan = solve(read_mission(text), 1, AMPLE_WORK);
    assert_int_equal(plan->status, SORTIE_INFEASIBLE);
    assert_int_equal(plan->reason.kind, kind);
    assert_contains(plan->reason.message, part);
}

static void a_reason_names_its_cause(void **state) {
    (void)state;
    assert_blames("{grid: '@AB', required: true, prizes: [{name: B, skills: [thermal]}]}", SORTIE_BLAME_UNREACHABLE,
                  "the skill thermal, which no vehicle has");
    assert_blames("{grid: '@AB', required: true, vehicles: [{skills: [arm]}, {skills: [eye]}], "
                  "prizes: [{name: A, skills: [arm]}, {name: B, skills: [eye], after: [A]}]}",
                  SORTIE_BLAME_UNREACHABLE, "arm and eye, which no one vehicle has");
    assert_blames("{grid: '@AB', required: true, prizes: [{name: A, window: [0, 2], after: [B]}]}", SORTIE_BLAME_WINDOW,
                  "Prize A must come after B");
    assert_blames("{grid: '@.A', required: true, deadline: 10, margin: 2, vehicles: [{ready: 5}]}",
                  SORTIE_BLAME_DEADLINE, "at least 11. That allows for the margin of 2.");
}

/* `stops` are the letters of prizes, and + for the first charger. */
static void assert_round_breaks(const char *text, const char *stops, const char *part) {
    const sortie_mission *mission = read_mission(text);
    sortie_stop round[4];
    int count = 0;
    for (; stops[count]; count++)
        round[count] =
            stops[count] == '+' ? (sortie_stop){SORTIE_CHARGER} : (sortie_stop){SORTIE_PRIZE, stops[count] - 'A'};
    sortie_verdict verdict;
    assert_true(
        sortie_check(mission, sortie_time_round(solver_with(true), mission, round, count, NULL, NULL), &verdict, NULL));
    assert_false(verdict.holds);
    assert_contains(verdict.message, part);
}

static void a_round_is_told_which_rule_it_breaks(void **state) {
    (void)state;
    assert_round_breaks("{grid: '@AB', prizes: [{name: A, after: [B]}]}", "AB",
                        "A must come after B, which the vehicle has not");
    assert_round_breaks("{grid: '@AB', prizes: [{name: B, skills: [arm]}]}", "AB", "B needs the skill arm");
    assert_round_breaks("{grid: '@..A', battery: 4, chargers: [{name: dock, at: [2, 0], skills: [plug]}]}", "+A",
                        "dock needs the skill plug");
    assert_round_breaks("{grid: '@.A', deadline: 5, margin: 2}", "A", "the deadline of 5 less the margin of 2");
    assert_round_breaks("{grid: '@.A', margin: 2, prizes: [{name: A, window: [0, 3]}]}", "A",
                        "closes at 1, which is 2 early for the margin");
    assert_round_breaks("{grid: '@.A', deadline: 7, prizes: [{name: A, window: [[0, 1], [6, 7]]}]}", "A",
                        "past the deadline of 7");
}

/* The best plan of one mission, in another. */
static void assert_plan_breaks(const char *solved, const char *text, const char *part) {
    const sortie_plan *plan = solve(read_mission(solved), 1, AMPLE_WORK);
    sortie_verdict verdict;
    assert_true(sortie_check(read_mission(text), plan, &verdict, NULL));
    assert_false(verdict.holds);
    assert_contains(verdict.message, part);
}

static void a_plan_is_told_which_rule_it_breaks(void **state) {
    (void)state;
    assert_plan_breaks("{grid: '@.A'}", "{grid: '@.A', prizes: [{name: A, window: [[0, 1], [6, 7]]}]}",
                       "after one window closes at 1, and before the next opens at 6");
    assert_plan_breaks("{grid: '@.A'}", "{grid: '@.A', prizes: [{name: A, window: [[3, 4], [6, 7]]}]}",
                       "before its first window opens at 3");
    assert_plan_breaks("{grid: 'A@B', vehicles: [{goal: [0, 0]}, {goal: [2, 0]}]}",
                       "{grid: 'A@B', vehicles: [{goal: [0, 0]}, {goal: [2, 0]}], prizes: [{name: B, after: [A]}]}",
                       "B must come after A, which another vehicle serves");
    assert_plan_breaks("{grid: '@A', vehicles: [{}]}", "{grid: '@A', vehicles: [{ready: 3}]}", "arrives at 3, not 0");
    assert_plan_breaks("{grid: '@A', vehicles: [{}]}", "{grid: '@A', vehicles: [{speed: 0.5}]}", "arrives at 2, not 1");
}

static void only_a_vehicle_in_use_is_waited_for(void **state) {
    (void)state;
    const sortie_plan *plan =
        solve(read_mission("{grid: '@A', deadline: 9, vehicles: [{ready: 50}, {ready: 3}]}"), 1, AMPLE_WORK);
    assert_true(plan->status == SORTIE_OPTIMAL && plan->time == 5 && plan->total == 2 && plan->routes[1].time == 2);
}

/* A could be served at once, but the battery would not last the wait for B. */
static void a_later_window_lets_a_full_vehicle_wait_on_its_dock(void **state) {
    (void)state;
    const sortie_plan *plan =
        solve(read_mission("{names: [home, A, B], times: [[0, 1, 9], [9, 0, 1], [1, 9, 0]], "
                           "battery: 3, chargers: [{name: home}], required: true, "
                           "prizes: [{name: A, window: [[0, 1], [9, 9]]}, {name: B, window: [10, 10]}]}"),
              1, AMPLE_WORK);
    assert_true(plan->status == SORTIE_OPTIMAL && plan->time == 11);
}

static void a_margin_leaves_an_exact_fit(void **state) {
    (void)state;
    assert_int_equal(
        solve(read_mission("{grid: '@A', now: 0.2, deadline: 1000.3, margin: 1000.1}"), 1, AMPLE_WORK)->status,
        SORTIE_OPTIMAL);
    sortie_mission *mission = read_mission("{grid: '@A', required: true, now: 0.2, deadline: 0.3, margin: 0.1}");
    assert_true(sortie_mission_set(mission, SORTIE_FALLBACK, 1, NULL));
    assert_int_equal(solve(mission, 1, AMPLE_WORK)->fallback->bent, 0);
}

/* The second drains 1 in the queue, and takes so much longer to charge. */
static void stranded_vehicles_queue_on_their_reserve(void **state) {
    (void)state;
    sortie_mission *mission = read_mission("{grid: '@+..<', battery: 10, charge_time: 5, reserve: 4, idle_drain: 0.5, "
                                           "charge: 4, vehicles: 2}");
    assert_true(sortie_mission_set(mission, SORTIE_FALLBACK, 1, NULL));
    const sortie_plan *plan = solve(mission, 1, AMPLE_WORK)->fallback;
    assert_true(plan && plan->bent == SORTIE_BENT_RESERVE && plan->routes[1].stops[1].kind == SORTIE_WAIT);
    assert_close(plan->time, 8.5);
}

/* A way across this table might pass all its places, and the ticks must still hold every route. */
static void a_slow_fleet_on_a_large_table_is_not_refused(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    drawn_mission(mission, 29529);
    assert_non_null(solve(mission, 1, 1));
    sortie_mission_destroy(mission);
}

#define REFUSES(call, part)                                                                                            \
    do {                                                                                                               \
        sortie_error error;                                                                                            \
        assert_false(call);                                                                                            \
        assert_contains(error.message, part);                                                                          \
    } while (0)

static void misuse_is_refused(void **state) {
    (void)state;
    sortie_mission *mission = read_mission("{grid: '@ABC', vehicles: 2}");
    const char *words[] = {"arm", "", NULL};
    sortie_vehicle early = sortie_default_vehicle();
    early.ready = -1;
    REFUSES(sortie_mission_add_vehicle(mission, &early, &error), "ready is -1");
    REFUSES(sortie_mission_set_after(mission, 3, (int[]){0}, 1, &error), "no prize of index 3");
    REFUSES(sortie_mission_set_after(mission, 0, (int[]){7}, 1, &error), "no prize of index 7");
    REFUSES(sortie_mission_set_after(mission, 0, NULL, 1, &error), "earlier");
    REFUSES(sortie_mission_set_windows(mission, 0, NULL, 1, &error), "windows");
    REFUSES(sortie_mission_set_windows(mission, 0, (sortie_window[]){{0, 1}, {5, 4}}, 2, &error), "closes at 4");
    REFUSES(sortie_mission_set_windows(mission, 0, &(sortie_window){NAN, 1}, 1, &error), "must lie from 0");
    REFUSES(sortie_mission_set_skills(mission, 2, words, 1, &error), "no vehicle of index 2");
    REFUSES(sortie_mission_set_skills(NULL, 0, words, 1, &error), "mission");
    REFUSES(sortie_mission_set_skills(mission, 0, words, 2, &error), "a skill is empty");
    REFUSES(sortie_mission_set_skills(mission, 0, words + 2, 1, &error), "word");
    REFUSES(sortie_mission_set_needed_skills(mission, SORTIE_START, 0, words, 1, &error), "no prize or charger");
    REFUSES(sortie_mission_set_own(mission, 0, SORTIE_SLOTS, 2, &error), "not one that a vehicle can have");
    REFUSES(sortie_mission_set_own(mission, 0, SORTIE_IDLE_DRAIN, 2, &error), "idle_drain is 2");
    REFUSES(sortie_mission_set_own(NULL, 0, SORTIE_DOCKED, 1, &error), "no vehicle");
    REFUSES(sortie_mission_set(mission, SORTIE_TIME_MARGIN, -1, &error), "margin is -1");
    assert_true(sortie_mission_validate(mission, NULL));
    for (int i = 0; i < 3; i++) assert_true(sortie_mission_set_after(mission, i, (int[]){(i + 2) % 3}, 1, NULL));
    REFUSES(sortie_mission_validate(mission, &error), "A must come before B before C before A");
    assert_true(sortie_mission_set_after(mission, 0, (int[]){0}, 1, NULL));
    REFUSES(sortie_mission_validate(mission, &error), "A must come before A");
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_meet_brute_force),
        cmocka_unit_test(waits_for_later_windows_meet_brute_force),
        cmocka_unit_test(no_method_alone_says_what_is_untrue),
        cmocka_unit_test(bounds_hold_and_the_local_search_seldom_misses),
        cmocka_unit_test(reasons_meet_brute_force),
        cmocka_unit_test(fallbacks_meet_brute_force),
        cmocka_unit_test(queues_meet_brute_force),
        cmocka_unit_test(a_kept_plan_is_never_lost),
        cmocka_unit_test(a_reason_names_its_cause),
        cmocka_unit_test(a_round_is_told_which_rule_it_breaks),
        cmocka_unit_test(a_plan_is_told_which_rule_it_breaks),
        cmocka_unit_test(only_a_vehicle_in_use_is_waited_for),
        cmocka_unit_test(a_later_window_lets_a_full_vehicle_wait_on_its_dock),
        cmocka_unit_test(a_margin_leaves_an_exact_fit),
        cmocka_unit_test(stranded_vehicles_queue_on_their_reserve),
        cmocka_unit_test(a_slow_fleet_on_a_large_table_is_not_refused),
        cmocka_unit_test(misuse_is_refused),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
