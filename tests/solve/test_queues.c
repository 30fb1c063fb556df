/* Fleets that share the slots of their chargers. Every plan is replayed by the checker. Brute force moves in whole
 * beats, so the solver may beat it, but must never rule its plan out. */
#include "model/mission.h"
#include "support/blame.h"
#include "support/forcing.h"
#include "support/missions.h"

enum { MOST_PRIZES = 3, SOME_WORK = 5000, AMPLE_WORK = 50000 };

static const method *const BRANCHING[] = {&EMPTY_METHOD, &SPLIT_METHOD, &TURNS_METHOD, NULL};

static const sortie_plan *solve_within(const sortie_mission *mission, int64_t work, int seed) {
    sortie_options options = limited_to(work);
    options.threads = seed % 5 ? 1 : 3;
    return solve_checked(solver_with(true), mission, &options);
}

static bool has_route(const sortie_plan *plan) {
    return plan->status == SORTIE_OPTIMAL || plan->status == SORTIE_FEASIBLE;
}

static bool is_as_good(const sortie_plan *plan, brute_answer known) {
    if (!known.found || !has_route(plan)) return !known.found;
    return plan->score > known.score + 1e-6 ||
           (plan->score > known.score - 1e-6 && cost_of(plan, known.objective) <= known.time + 1e-6 * (1 + known.time));
}

static sortie_mission *read_mission(const char *text) {
    sortie_mission *mission = read_text("m.yaml", text, NULL, 0);
    if (!mission) fail_msg("%s\n%s", last_error(), text);
    return mission;
}

#define ONE_OF(random, ...)                                                                                            \
    ((const char *[]){__VA_ARGS__})[rng_below(random, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static void write_vehicles(FILE *text, rng *random, int count, bool starts_on_a_charger) {
    fprintf(text, "docked: %s\nvehicles:\n", starts_on_a_charger && !rng_below(random, 3) ? "true" : "false");
    for (int v = 0; v < count; v++) {
        fprintf(text, "- {charge: %d", 1 + rng_below(random, 4));
        fprintf(text, "%s}\n", rng_below(random, 8) ? "" : ", charge_time: 8");
    }
}

/* A tiny table on which vehicles with little charge must soon use the same charger. */
static sortie_mission *crowded_mission(int seed) {
    enum { PLACES = 5 };
    rng seeded = {seed}, *random = &seeded;
    FILE *text = capture();
    bool starts_on_a_charger = rng_below(random, 3), has_three = !rng_below(random, 8);
    fprintf(text, "names: [home, dock, A, B, C]\ntimes:\n");
    for (int i = 0; i < PLACES * PLACES; i++)
        fprintf(text, "%s%d%s", i % PLACES ? ", " : "- [", i % (PLACES + 1) ? 1 + rng_below(random, 4) : 0,
                (i + 1) % PLACES ? "" : "]\n");
    fprintf(text, "battery: 8\nchargers: [{name: %s}%s]\n", starts_on_a_charger ? "home" : "dock",
            starts_on_a_charger && !rng_below(random, 4) ? ", {name: dock, charge_time: 8}" : "");
    fprintf(text, "charge_time: %s\n",
            ONE_OF(random, "8", "16", "[[4, 4], [8, 16]]", "[[6, 12]]", "[[3, 0], [8, 10]]"));
    fprintf(text, "idle_drain: %s\n", ONE_OF(random, "0", "0", "0.5", "1"));
    fprintf(text, "dock_time: %s\n", ONE_OF(random, "0", "0", "1"));
    fprintf(text, "goal: %s\n", ONE_OF(random, "start", "start", "any"));
    fprintf(text, "objective: score-then-%s\n", ONE_OF(random, "time", "time", "total", "travel"));
    fprintf(text, "%s\n", ONE_OF(random, "", "", "reserve: 2", "end_charge: 3"));
    fprintf(text, "deadline: %d\n", has_three ? 6 : 7 + rng_below(random, 9));
    fprintf(text, "slots: %d\nprizes:\n", has_three ? 1 + rng_below(random, 2) : 1);
    for (int i = 0; i < MOST_PRIZES; i++) {
        fprintf(text, "- {name: %c, value: %d", 'A' + i, 1 + rng_below(random, 5));
        fprintf(text, "%s}\n", ONE_OF(random, "", "", ", required: true", ", service: 1", ", window: [5, 9]"));
    }
    write_vehicles(text, random, 2 + has_three, starts_on_a_charger);
    return read_mission(captured(text));
}

/* ---- Against brute force --------------------------------------------------------------------------------------- */

static void mixed_fleets_meet_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < instances(60); seed++) {
        mixed_queue(mission, seed, MOST_PRIZES);
        brute_answer known = brute_queue(mission, false);
        sortie_plan branched = solve_by(BRANCHING, mission, seed, AMPLE_WORK);
        check_against_known(&branched, known, seed);
        check_against_known(solve_within(mission, 20 + seed % 300, seed), known, seed);
        sortie_plan plan = *solve_within(mission, AMPLE_WORK, seed);
        check_against_known(&plan, known, seed);
        if (!is_as_good(&plan, known)) fail_msg("seed %d: worse than brute force", seed);
    }
    sortie_mission_destroy(mission);
}

/* Without the local search, the branching must find every plan that queues by itself. */
static void branching_proves_most_crowded_missions(void **state) {
    (void)state;
    int count = instances(150), missed = 0, unproved = 0;
    for (int seed = 0; seed < count; seed++) {
        const sortie_mission *mission = crowded_mission(seed);
        brute_answer known = brute_queue(mission, false);
        sortie_plan hurried = solve_by(BRANCHING, mission, seed, 50 + seed % 500);
        sortie_plan plan = solve_by(BRANCHING, mission, seed, AMPLE_WORK);
        check_against_known(&hurried, known, seed);
        check_against_known(&plan, known, seed);
        missed += !is_as_good(&plan, known);
        unproved += !is_proved(&plan);
    }
    if (missed > count / 200 || unproved > 2 + count / 25)
        fail_msg("of %d: %d missed, %d unproved", count, missed, unproved);
}

/* The local search is not held to whole beats, so it checks the proofs where brute force cannot. */
static void the_local_search_never_beats_a_proof(void **state) {
    (void)state;
    static const method *const SEARCHING[] = {&EMPTY_METHOD, &GREEDY_METHOD, &ANNEAL_METHOD, NULL};
    for (int seed = 0; seed < instances(300); seed++) {
        const sortie_mission *mission = crowded_mission(1000 + seed);
        sortie_objective objective = sortie_mission_rules(mission).objective;
        sortie_plan found = solve_by(SEARCHING, mission, seed, SOME_WORK);
        sortie_plan proved = solve_by(BRANCHING, mission, seed, AMPLE_WORK);
        check_against_known(
            &proved, (brute_answer){has_route(&found), found.score, cost_of(&found, objective), 0, objective}, seed);
    }
}

static void reasons_leave_the_slots_to_the_last(void **state) {
    (void)state;
    int for_slots = 0;
    for (int seed = 0; seed < MAX(instances(300), 100); seed++) {
        const sortie_mission *mission = crowded_mission(seed);
        sortie_plan plan = *solve_within(mission, AMPLE_WORK / 5, seed);
        if (plan.status != SORTIE_INFEASIBLE) continue;
        for_slots += plan.reason.kind == SORTIE_BLAME_SLOTS;
        check_blame(mission, plan.reason, false, seed);
    }
    assert_true(for_slots > 0);
}

/* A few have none, where one that is below its reserve cannot last in the queue. */
static void fallbacks_keep_the_slots(void **state) {
    (void)state;
    int fallbacks = 0, unqueued = 0;
    for (int seed = 0; seed < instances(500); seed++) {
        sortie_mission *mission = crowded_mission(seed);
        mission->extra[SORTIE_FALLBACK] = 1;
        fallbacks += solve_within(mission, SOME_WORK, seed)->fallback != NULL;
        lift_slots(mission);
        unqueued += solve_within(mission, SOME_WORK, seed)->fallback != NULL;
    }
    assert_true(fallbacks >= 0.95 * unqueued);
}

/* ---- By example ------------------------------------------------------------------------------------------------ */

#define TWO_AT_HOME "grid: A...@...B\ngoal: any\nchargers: [[4, 0]]\nbattery: 10\ncharge_time: 10\nrequired: true\n"

static const sortie_plan *solve_example(const char *text) {
    return solve_within(read_mission(text), AMPLE_WORK, 1);
}

static void a_stranded_vehicle_that_cannot_wait_charges_first(void **state) {
    (void)state;
    const sortie_plan *plan =
        solve_example("{grid: '@+....<', battery: 20, reserve: 13, charge_time: 2, fallback: true, "
                      "vehicles: [{charge: 3}, {charge: 8}, {charge: 2}]}");
    assert_non_null(plan->fallback);
    assert_close(plan->fallback->routes[2].time, 1 + 1.7 + 5);
    assert_close(plan->fallback->routes[0].time, 1 + 1.7 + 1.77 + 5);
}

static void the_second_waits_for_the_first(void **state) {
    (void)state;
    const sortie_plan *plan = solve_example(TWO_AT_HOME "vehicles: 2\ncharge: 1\nidle_drain: 0");
    assert_int_equal(plan->status, SORTIE_OPTIMAL);
    assert_close(plan->time, 3 + 3 + 4);
    assert_close(solve_example(TWO_AT_HOME "vehicles: 2\ncharge: 1\nidle_drain: 0\nslots: 2")->time, 3 + 4);
}

/* Neither can wait until the other has enough, so one leaves the charger and docks again. */
static void vehicles_take_turns_where_waiting_drains(void **state) {
    (void)state;
    const sortie_plan *plan = solve_example(TWO_AT_HOME "vehicles: 2\ncharge: 1\nidle_drain: 0.5");
    int stays = 0;
    for (const sortie_plan *route = plan->routes; route < plan->routes + plan->route_count; route++)
        for (int i = 0; i < route->stop_count; i++) stays += route->stops[i].kind == SORTIE_CHARGER;
    assert_true(stays > 2);
    assert_true(plan->time > 10 && plan->time < 19);
}

static void two_below_the_reserve_cannot_share_a_slot_if_waiting_drains(void **state) {
    (void)state;
    const sortie_plan *plan = solve_example(TWO_AT_HOME "vehicles: 2\ncharge: 1\nreserve: 2\nidle_drain: 0.5");
    assert_int_equal(plan->status, SORTIE_INFEASIBLE);
    assert_int_equal(plan->reason.kind, SORTIE_BLAME_SLOTS);
    assert_contains(plan->reason.message, "slots: any");
    assert_close(solve_example(TWO_AT_HOME "vehicles: 2\ncharge: 1\nreserve: 2\nidle_drain: 0")->time, 5 + 5 + 4);
}

static void a_deadline_that_only_the_queue_misses_is_blamed_on_the_slots(void **state) {
    (void)state;
    assert_int_equal(solve_example(TWO_AT_HOME "vehicles: 2\ncharge: 1\nidle_drain: 0\ndeadline: 9")->reason.kind,
                     SORTIE_BLAME_SLOTS);
    const sortie_plan *plan = solve_example(TWO_AT_HOME "vehicles: 2\ncharge: 1\nidle_drain: 0\ndeadline: 6");
    assert_int_equal(plan->reason.kind, SORTIE_BLAME_DEADLINE);
    assert_close(plan->reason.needs, 7);
}

/* Four that start half full on one dock, among 60 prizes. */
static void searching_with_the_queue_beats_queueing_afterwards(void **state) {
    (void)state;
    enum { SIDE = 30, PRIZES = 60 };
    rng random = {1};
    FILE *text = capture();
    fprintf(text, "start: [15, 15]\nchargers: [[15, 15]]\nvehicles: 4\nbattery: 80\ncharge: 30\ncharge_time: 80\n"
                  "idle_drain: 0\nservice: 2\nrequired: true\ngoal: start\ngrid: |\n");
    for (int row = 0; row < SIDE; row++) fprintf(text, "  %.*s\n", SIDE, "..............................");
    fprintf(text, "prizes:\n");
    for (int i = 0; i < PRIZES; i++) fprintf(text, "- [%d, %d]\n", i / 2, i % 2 * 16 + rng_below(&random, 14));
    sortie_mission *mission = read_mission(captured(text));
    method blind = ANNEAL_METHOD;
    blind.routes_under &= ~TRAIT_QUEUES;
    double afterwards = solve_by((const method *const[]){&GREEDY_METHOD, &blind, NULL}, mission, 1, 300000).time;
    double time = solve_within(mission, 300000, 1)->time;
    assert_true(time < 0.95 * afterwards);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mixed_fleets_meet_brute_force),
        cmocka_unit_test(branching_proves_most_crowded_missions),
        cmocka_unit_test(the_local_search_never_beats_a_proof),
        cmocka_unit_test(reasons_leave_the_slots_to_the_last),
        cmocka_unit_test(fallbacks_keep_the_slots),
        cmocka_unit_test(a_stranded_vehicle_that_cannot_wait_charges_first),
        cmocka_unit_test(the_second_waits_for_the_first),
        cmocka_unit_test(vehicles_take_turns_where_waiting_drains),
        cmocka_unit_test(two_below_the_reserve_cannot_share_a_slot_if_waiting_drains),
        cmocka_unit_test(a_deadline_that_only_the_queue_misses_is_blamed_on_the_slots),
        cmocka_unit_test(searching_with_the_queue_beats_queueing_afterwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
