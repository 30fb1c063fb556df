/* Skills, an order among prizes, several windows, a margin, and vehicles of their own speeds and shifts, against brute
 * force. SORTIE_TEST_SEED moves the seeds, for longer trials. */
#include "check/complete.h"
#include "support/blame.h"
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

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_meet_brute_force),    cmocka_unit_test(no_method_alone_says_what_is_untrue),
        cmocka_unit_test(reasons_meet_brute_force), cmocka_unit_test(fallbacks_meet_brute_force),
        cmocka_unit_test(queues_meet_brute_force),  cmocka_unit_test(a_kept_plan_is_never_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
