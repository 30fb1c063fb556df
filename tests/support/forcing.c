#include "support/forcing.h"

const method *const SUBSETS[] = {&CELLS_METHOD, &EMPTY_METHOD, &SUBSET_METHOD, &SPLIT_METHOD, NULL};

static unsigned first_traits;
static bool has_seen_traits;

/* It never runs. */
static bool note_traits(const tour_job *job) {
    if (!has_seen_traits) first_traits = job->problem->traits;
    has_seen_traits = true;
    return false;
}

static const method WITNESS = {"witness", FIRST_ROUTE, ~0U, 0, note_traits};

sortie_plan solve_by(const method *const *methods, const sortie_mission *mission, int seed, int64_t work) {
    sortie_solver *solver = solver_with(seed % 2);
    sortie_options options = limited_to(work);
    options.threads = seed % 5 ? 1 : 3;
    const method *witnessed[1 + MOST_METHODS + 1] = {&WITNESS};
    for (int i = 0; methods[i]; i++) witnessed[1 + i] = methods[i];
    first_traits = has_seen_traits = false;
    solver->methods = witnessed;
    sortie_plan plan = *solve_checked(solver, mission, &options);
    solver->methods = ALL_METHODS;
    return plan;
}

unsigned last_traits(void) {
    return first_traits;
}

bool is_proved(const sortie_plan *plan) {
    return plan->status == SORTIE_OPTIMAL || plan->status == SORTIE_INFEASIBLE;
}

static bool has_route(const sortie_plan *plan) {
    return plan->status == SORTIE_OPTIMAL || plan->status == SORTIE_FEASIBLE;
}

bool is_best(const sortie_plan *plan, brute_answer best) {
    if (!best.found || !has_route(plan)) return best.found == has_route(plan);
    return fabs(plan->score - best.score) < 1e-6 &&
           fabs(cost_of(plan, best.objective) - best.time) <= 1e-6 * (1 + best.time);
}

void check_sound(const sortie_plan *plan, brute_answer best, int seed) {
    bool bounds_hold = best.found && plan->score_bound >= best.score - 1e-6 && plan->score <= best.score + 1e-6 &&
                       cost_bound_of(plan, best.objective) <= best.time + 1e-6 * (1 + best.time);
    if ((is_proved(plan) && !is_best(plan, best)) || (has_route(plan) && !bounds_hold))
        fail_msg("seed %d: status %d, %g (at most %g) in %g (at least %g); the best is %g in %g", seed, plan->status,
                 plan->score, plan->score_bound, cost_of(plan, best.objective), cost_bound_of(plan, best.objective),
                 best.score, best.time);
}

void check_against_known(const sortie_plan *plan, brute_answer known, int seed) {
    if (!known.found || plan->status == SORTIE_UNKNOWN) return;
    double bound = cost_bound_of(plan, known.objective);
    if (!has_route(plan) || plan->score_bound < known.score - 1e-6 ||
        (plan->score <= known.score + 1e-6 && bound > known.time + 1e-6 * (1 + known.time)))
        fail_msg("seed %d: status %d, %g (at most %g) in %g (at least %g); a plan has %g in %g", seed, plan->status,
                 plan->score, plan->score_bound, cost_of(plan, known.objective), bound, known.score, known.time);
}

brute_answer answer_by_subsets(const sortie_mission *mission, int seed) {
    sortie_plan plan = solve_by(SUBSETS, mission, seed, 0);
    assert_true(is_proved(&plan));
    sortie_objective objective = sortie_mission_rules(mission).objective;
    return (brute_answer){has_route(&plan), plan.score, cost_of(&plan, objective), 0, objective};
}

bool proves_within(const method *const *methods, const sortie_mission *mission, brute_answer best, int seed,
                   int64_t most_work) {
    for (int64_t work = 100 + seed % 100; work <= most_work; work *= 3) {
        sortie_plan plan = solve_by(methods, mission, seed, work);
        check_sound(&plan, best, seed);
        if (is_proved(&plan)) return true;
    }
    return false;
}

void check_proves(const method *const *methods, const sortie_mission *mission, brute_answer best, int seed) {
    if (!proves_within(methods, mission, best, seed, 300000000)) fail_msg("seed %d: not proved", seed);
}
