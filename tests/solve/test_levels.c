/* Keys, doors and refills with every rule that goes with them, against brute force. The tests of reasons and of
 * replanning take levels too. */
#include "support/brute.h"
#include "support/missions.h"
#include "support/support.h"

enum { MOST_PRIZES = 6, MOST_STOPS = 64 };

static void check_best(const sortie_plan *plan, brute_answer best, int seed) {
    bool agrees =
        plan->status == (best.found ? SORTIE_OPTIMAL : SORTIE_INFEASIBLE) &&
        (!best.found || (fabs(plan->score - best.score) + fabs(plan->score_bound - best.score) < 1e-6 &&
                         fabs(plan->time - best.time) + fabs(plan->time_bound - best.time) <= 2e-6 * (1 + best.time)));
    if (!agrees)
        fail_msg("seed %d: status %d, %g in %g; the best is %d, %g in %g", seed, plan->status, plan->score, plan->time,
                 best.found, best.score, best.time);
}

/* Whether the same path is legal without the stop at `index`. */
static bool holds_without(const sortie_mission *mission, sortie_plan plan, int index) {
    sortie_stop stops[MOST_STOPS];
    sortie_verdict verdict;
    assert_in_range(--plan.stop_count, 0, MOST_STOPS);
    for (int i = 0; i < plan.stop_count; i++) {
        stops[i] = plan.stops[i + (i >= index)];
        stops[i].battery = NAN;
    }
    plan.stops = stops;
    assert_true(sortie_check(mission, &plan, &verdict, NULL));
    return verdict.holds;
}

static void levels_meet_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    unsigned kinds_seen = 0;
    for (int seed = 0; seed < instances(6000); seed++) {
        mixed_level(mission, seed, MOST_PRIZES);
        brute_answer best = brute_force(mission, sortie_mission_rules(mission), BRUTE_BEST);
        sortie_options options = limited_to(0);
        options.detail = seed % 4 < 2 ? SORTIE_DETAIL_TOTALS : SORTIE_DETAIL_STOPS;
        check_best(solve_checked(solver_with(seed % 2), mission, &options), best, seed);
        const sortie_plan *plan = solve_checked(solver_with(seed % 2), mission, NULL);
        check_best(plan, best, seed);
        for (int i = 0; i < plan->stop_count; i++) {
            kinds_seen |= 1U << plan->stops[i].kind;
            if (plan->stops[i].kind == SORTIE_CHARGER && holds_without(mission, *plan, i))
                fail_msg("seed %d: stop %d can be dropped", seed, i);
        }
    }
    assert_int_equal(kinds_seen, (2U << SORTIE_DOOR) - 1 - (1U << SORTIE_WAIT));
    sortie_mission_destroy(mission);
}

static void a_fleet_of_one_meets_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(1500); seed++) {
        mixed_level_fleet(mission, seed, MOST_PRIZES);
        const sortie_plan *plan = solve_checked(solver_with(seed % 2), mission, NULL);
        check_best(plan, brute_fleet(mission, false), seed);
    }
    sortie_mission_destroy(mission);
}

#define KEYS "legend: {key: ab, door: AB, refill: r}}"

static void known_traps(void **state) {
    (void)state;
    static const struct {
        const char *mission;
        double time; /* negative if it is impossible */
    } CASES[] = {
        {"{grid: 'a@A<', service: 2, " KEYS, 6},                                         /* a key takes its time */
        {"{grid: ['a@A.', '#A#.', '#..<'], doors: [{name: A, spends: true}], " KEYS, 6}, /* one key, two doors */
        {"{grid: 'XA@A<', doors: [{name: A, spends: true}], prizes: [X, {at: [2, 0], key: a}], " KEYS,
         2},                                                                         /* not on X */
        {"{grid: 'a.r@A<', battery: 6, " KEYS, -1},                                  /* it is used on the way out */
        {"{grid: ['a.r@A.<', '#...###'], battery: 7, " KEYS, 11},                    /* so the way out goes round it */
        {"{grid: ['@A', '#<'], moves: 8, prizes: [{at: [0, 0], key: a}], " KEYS, 2}, /* no diagonal past it */
        {"{grid: 'a<@A', goal: [[1, 0]], exit_on_touch: true, prizes: [[3, 0]], " KEYS,
         1}, /* the key is out of reach */
        {"{grid: '@..<', battery: 9, charge: 0, reserve: 1, refills: [{at: [0, 0], adds: 4}]}", 3},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const sortie_plan *plan = solve_text(CASES[i].mission);
        assert_close(plan->status == SORTIE_INFEASIBLE ? -1 : plan->time, CASES[i].time);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(levels_meet_brute_force),
                                       cmocka_unit_test(a_fleet_of_one_meets_brute_force),
                                       cmocka_unit_test(known_traps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
