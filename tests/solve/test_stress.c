/* Missions of every size and rule, under random limits and threads. No answer is known beforehand, so the checker
 * replays each plan, and the answers to one mission must not contradict each other.
 *
 * SORTIE_STRESS_SECONDS makes it run for so long, and SORTIE_STRESS_SEED sets the first seed. With 0 seconds it tries
 * just that one. Each seed is printed as it begins, so the last one shown is that of any failure or crash. */
#include "support/blame.h"
#include "support/drawn.h"
#include "support/support.h"

#include <stdlib.h>
#include <time.h>

enum { USUAL_SEEDS = 75, SHORT_RUNS = 3 };
enum { LONG_WORK = 20000, LONG_WORK_A_PRIZE = 100, RARE_MORE_WORK = 300000 };

typedef struct {
    sortie_solver *solver;
    sortie_mission *mission;
    rng random;
} trial;

/* What a plan claims, and the limits that it had. */
typedef struct {
    sortie_plan plan; /* its figures only */
    sortie_options options;
} answer;

static bool has_route(const sortie_plan *plan) {
    return plan->status == SORTIE_OPTIMAL || plan->status == SORTIE_FEASIBLE;
}

static bool is_less(double a, double b) {
    return a < b - 2e-6 * (1 + fabs(b));
}

static bool scores_less(double a, double b) {
    return a < b - 1e-4;
}

static void describe(const answer *one) {
    const sortie_plan *plan = &one->plan;
    print_error("work %lld, %d threads: status %d, score %.3f (at most %.3f) in %.6f (at least %.6f), total %.6f "
                "(%.6f), travel %.6f (%.6f)\n",
                (long long)one->options.work_limit, one->options.threads, plan->status, plan->score, plan->score_bound,
                plan->time, plan->time_bound, plan->total, plan->total_bound, plan->travel, plan->travel_bound);
}

static void require(bool holds, const char *fault, const answer *one, const answer *other) {
    if (holds) return;
    describe(one);
    if (other) describe(other);
    fail_msg("%s", fault);
}

static void replay(const trial *self, const sortie_plan *plan, const answer *whole) {
    sortie_verdict verdict;
    sortie_error error;
    require(sortie_check(self->mission, plan, &verdict, &error), error.message, whole, NULL);
    require(verdict.holds, verdict.message, whole, NULL);
}

static sortie_options draw_options(trial *self, int64_t work) {
    sortie_options options = limited_to(work);
    options.seed = rng_next(&self->random);
    options.threads = rng_chance(&self->random, 0.7) ? 1 : rng_between(&self->random, 2, 5);
    return options;
}

/* Unless `copy` is NULL, it gets the whole plan. */
static answer solve(const trial *self, sortie_options options, sortie_plan **copy) {
    sortie_error error;
    const sortie_plan *plan = sortie_solve(self->solver, self->mission, &options, &error);
    require(plan, error.message, &(answer){.options = options}, NULL);
    answer given = {*plan, options};
    if (has_route(plan)) replay(self, plan, &given);
    if (plan->status == SORTIE_INFEASIBLE && plan->fallback) replay(self, plan->fallback, &given);
    if (copy) assert_non_null(*copy = sortie_plan_copy(plan, SORTIE_DETAIL_PATH, NULL));
    return given;
}

static bool beats(const trial *self, const sortie_plan *a, const sortie_plan *b) {
    sortie_objective objective = sortie_mission_rules(self->mission).objective;
    return scores_less(b->score, a->score) || (objective != SORTIE_SCORE_ONLY && !scores_less(a->score, b->score) &&
                                               is_less(cost_of(a, objective), cost_of(b, objective)));
}

/* Nothing that `claim` says may be belied by the route of `known`. */
static void hold_against(const trial *self, const answer *claim, const answer *known) {
    const sortie_plan *said = &claim->plan, *route = &known->plan;
    if (!has_route(route)) return;
    require(said->status != SORTIE_INFEASIBLE, "it is infeasible, and has a route", claim, known);
    if (!has_route(said)) return;
    require(!scores_less(said->score_bound, route->score), "the score's bound excludes a route", claim, known);
    bool is_quicker = is_less(route->time, said->time_bound) || is_less(route->total, said->total_bound) ||
                      is_less(route->travel, said->travel_bound);
    require(scores_less(route->score, said->score) || !is_quicker, "the bound of a time excludes a route", claim,
            known);
    require(said->status != SORTIE_OPTIMAL || !beats(self, route, said), "it is optimal, and beaten", claim, known);
}

/* A battery or a charge is blamed with endless time, and so without windows. Any need leaves the slots aside. */
static void give_back_need(trial *self, const answer *blamed) {
    sortie_reason reason = blamed->plan.reason;
    sortie_rules rules = sortie_mission_rules(self->mission);
    rules.deadline = reason.kind == SORTIE_BLAME_DEADLINE ? reason.needs : INFINITY;
    if (reason.kind == SORTIE_BLAME_BATTERY) rules.battery = reason.needs, rules.charge = INFINITY;
    if (reason.kind == SORTIE_BLAME_CHARGE) rules.charge = reason.needs;
    sortie_error error;
    require(sortie_mission_set_rules(self->mission, &rules, &error), error.message, blamed, NULL);
    for (int i = 0; reason.kind != SORTIE_BLAME_DEADLINE && i < sortie_mission_count(self->mission, SORTIE_PRIZE); i++)
        assert_true(sortie_mission_set_window(self->mission, i, (sortie_window){0, INFINITY}, NULL));
    lift_slots(self->mission);
    answer mended = solve(self, blamed->options, NULL);
    require(mended.plan.status != SORTIE_INFEASIBLE, "what it needs does not work", blamed, &mended);
}

static void give_back_plan(trial *self, const answer *known, const sortie_plan *plan, int64_t work) {
    sortie_error error;
    require(sortie_mission_keep_plan(self->mission, plan, &error), error.message, known, NULL);
    answer again = solve(self, draw_options(self, work), NULL);
    require(has_route(&again.plan) && !beats(self, plan, &again.plan), "the plan that was given is lost", known,
            &again);
    hold_against(self, known, &again);
}

static int64_t draw_work(trial *self, int64_t most) {
    return (int64_t)pow((double)most, sqrt(rng_unit(&self->random)));
}

static void try_seed(trial *self, uint64_t seed) {
    print_message("seed %llu", (unsigned long long)seed);
    drawn_shape shape = drawn_mission(self->mission, seed);
    print_message(": %s of %d, %d prizes, %d vehicles\n", shape.ground, shape.side, shape.prizes, shape.vehicles);
    self->random = (rng){~seed};
    int64_t work = LONG_WORK + LONG_WORK_A_PRIZE * shape.prizes;
    if (rng_chance(&self->random, 0.1)) work += RARE_MORE_WORK;
    sortie_plan *plan = NULL;
    answer all[1 + SHORT_RUNS] = {solve(self, draw_options(self, work), &plan)};
    for (int i = 1; i <= SHORT_RUNS; i++)
        all[i] = solve(self, draw_options(self, rng_chance(&self->random, 0.05) ? 1 : draw_work(self, work)), NULL);
    for (int i = 0; i <= SHORT_RUNS; i++)
        for (int k = 0; k <= SHORT_RUNS; k++) hold_against(self, &all[i], &all[k]);

    answer again = solve(self, all[1].options, NULL);
    require(
        again.plan.status == all[1].plan.status &&
            (!has_route(&again.plan) || (again.plan.score == all[1].plan.score && again.plan.time == all[1].plan.time)),
        "the same limits give another plan", &all[1], &again);
    if (has_route(plan)) give_back_plan(self, all, plan, draw_work(self, work));
    else if (plan->status == SORTIE_INFEASIBLE && !isnan(plan->reason.needs) && !shape.has_own_limits)
        give_back_need(self, all);
    sortie_plan_destroy(plan);
}

static void answers_never_contradict(void **state) {
    (void)state;
    const char *seconds = getenv("SORTIE_STRESS_SECONDS"), *first = getenv("SORTIE_STRESS_SEED");
    uint64_t seed = first ? strtoull(first, NULL, 10) : 0, end = seed + instances(USUAL_SEEDS);
    trial self = {sortie_solver_create(), sortie_mission_create()};
    time_t began = time(NULL);
    do try_seed(&self, seed++);
    while (seconds ? difftime(time(NULL), began) < strtod(seconds, NULL) : seed < end);
    sortie_solver_destroy(self.solver);
    sortie_mission_destroy(self.mission);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(answers_never_contradict)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
