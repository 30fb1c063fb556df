/* Why a mission is impossible, against brute force. */
#include "support/brute.h"
#include "support/missions.h"
#include "support/support.h"

enum { MOST_PRIZES = 5 };

/* With only the windows of the prizes in the set `kept`. */
static bool works(sortie_mission *mission, sortie_rules rules, unsigned kept) {
    sortie_window given[MOST_PRIZES];
    int prizes = sortie_mission_count(mission, SORTIE_PRIZE);
    for (int i = 0; i < prizes; i++) {
        given[i] = sortie_mission_window(mission, i);
        if (!(kept >> i & 1)) assert_true(sortie_mission_set_window(mission, i, (sortie_window){0, INFINITY}, NULL));
    }
    bool found = brute_force(mission, rules, BRUTE_QUICKEST).found;
    for (int i = 0; i < prizes; i++) assert_true(sortie_mission_set_window(mission, i, given[i], NULL));
    return found;
}

/* The mission's rules, less the limits that come after `kind` in the order of blame. */
static sortie_rules rules_for(const sortie_mission *mission, sortie_blame kind) {
    sortie_rules rules = sortie_mission_rules(mission);
    if (kind == SORTIE_BLAME_DEADLINE) return rules;
    rules.deadline = INFINITY;
    if (kind == SORTIE_BLAME_WINDOW) return rules;
    rules.charge_time = 0;
    if (kind != SORTIE_BLAME_CHARGE) rules.charge = INFINITY;
    if (kind == SORTIE_BLAME_UNREACHABLE) rules.battery = INFINITY;
    return rules;
}

static unsigned windows_for(sortie_blame kind) {
    return kind == SORTIE_BLAME_WINDOW || kind == SORTIE_BLAME_DEADLINE ? ~0U : 0;
}

static sortie_blame first_to_blame(sortie_mission *mission) {
    static const sortie_blame ORDER[] = {SORTIE_BLAME_UNREACHABLE, SORTIE_BLAME_BATTERY, SORTIE_BLAME_CHARGE,
                                         SORTIE_BLAME_WINDOW, SORTIE_BLAME_DEADLINE};
    for (int i = 0; i < COUNT_OF(ORDER); i++)
        if (!works(mission, rules_for(mission, ORDER[i]), windows_for(ORDER[i]))) return ORDER[i];
    return SORTIE_BLAME_NONE;
}

static void check_clash(sortie_mission *mission, const sortie_plan *plan, int seed) {
    sortie_rules rules = rules_for(mission, SORTIE_BLAME_WINDOW);
    int count = plan->reason.prize_count;
    const int *prizes = plan->reason.prizes;
    unsigned clash = 0;
    for (int i = 0; i < count; i++) clash |= 1U << prizes[i];
    if (works(mission, rules, clash)) fail_msg("seed %d: the windows do not clash", seed);
    for (int i = 0; i < count; i++)
        if (!works(mission, rules, clash & ~(1U << prizes[i]))) fail_msg("seed %d: a window is needless", seed);
}

/* The blamed limit works at what it needs, when pasted back too, and not a little below. */
static void check_need(sortie_mission *mission, sortie_reason reason, int seed) {
    sortie_rules mended = rules_for(mission, reason.kind);
    double *limit = reason.kind == SORTIE_BLAME_BATTERY  ? &mended.battery
                    : reason.kind == SORTIE_BLAME_CHARGE ? &mended.charge
                                                         : &mended.deadline;
    *limit = reason.needs - 0.0011;
    if (works(mission, mended, windows_for(reason.kind))) fail_msg("seed %d: less than %g works", seed, reason.needs);
    *limit = reason.needs;
    mended.charge = isinf(mended.charge) ? INFINITY : fmin(mended.charge, mended.battery);
    assert_true(sortie_mission_set_rules(mission, &mended, NULL));
    for (int i = 0; !windows_for(reason.kind) && i < sortie_mission_count(mission, SORTIE_PRIZE); i++)
        assert_true(sortie_mission_set_window(mission, i, (sortie_window){0, INFINITY}, NULL));
    if (solve_checked(solver_with(true), mission, NULL)->status != SORTIE_OPTIMAL)
        fail_msg("seed %d: %g does not work", seed, reason.needs);
}

static void reasons_meet_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    sortie_options options = limited_to(0);
    unsigned kinds_seen = 0;
    for (int seed = -instances(4000); seed < instances(9000); seed++) {
        if (seed < 0) mixed_level(mission, seed, MOST_PRIZES);
        else if (seed % 3) mixed_mission(mission, seed, MOST_PRIZES);
        else small_mission(mission, seed, false);
        const sortie_plan *plan = sortie_solve(solver_with(seed % 2), mission, &options, NULL);
        if (plan->status == SORTIE_INFEASIBLE) {
            sortie_blame kind = first_to_blame(mission);
            if (plan->reason.kind != kind) fail_msg("seed %d: blames %d, not %d", seed, plan->reason.kind, kind);
            if (kind == SORTIE_BLAME_WINDOW) check_clash(mission, plan, seed);
            else if (kind != SORTIE_BLAME_UNREACHABLE) check_need(mission, plan->reason, seed);
            kinds_seen |= 1U << kind;
        }
    }
    assert_int_equal(__builtin_popcount(kinds_seen), 5);
    sortie_mission_destroy(mission);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reasons_meet_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
