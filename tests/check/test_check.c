#include "check/complete.h"
#include "support/missions.h"
#include "support/support.h"

#define START "{\"kind\": \"start\", \"step\": 0}"
#define STOP(kind, step) ", {\"kind\": \"" kind "\", \"step\": " #step "}"
#define PLAN(more, stops, path) "{" more "\"stops\": [" START stops "], \"path\": " path "}"
#define UNTIL(kind, step, time) ", {\"kind\": \"" kind "\", \"step\": " #step ", \"depart\": " #time "}"
#define BENT(rule, stops) "{\"fallback\": " PLAN("\"bent\": [\"" rule "\"], ", stops, ALONG) "}"
#define WINDOW "grid: '@A<', now: 10, prizes: [{name: A, window: [13, 14]}]"
#define ALONG "[[0, 0], [1, 0], [2, 0]]"

static const struct {
    const char *mission, *plan;
    int step;
    const char *message;
} CASES[] = {
    {"{grid: '@+<', battery: 1}", PLAN("", STOP("charge", 1) STOP("goal", 2), ALONG), -1, ""},
    {"{grid: '@+<', battery: 1}", PLAN("", STOP("goal", 2), ALONG), 2, "battery falls to -1"},
    {"{grid: '@.<', battery: 9}", PLAN("", STOP("charge", 1) STOP("goal", 2), ALONG), 1, "no charger"},
    {"{grid: '@+<', battery: 1, charge_time: 5, deadline: 6}", PLAN("", STOP("charge", 1) STOP("goal", 2), ALONG), 2,
     "past the deadline"},
    {"{grid: '@#<'}", PLAN("", STOP("goal", 2), ALONG), 1, "not walkable"},
    {"{grid: '<.@'}", PLAN("", STOP("goal", 2), ALONG), 0, "begin at the start"},
    {"{grid: '@<.'}", PLAN("", STOP("goal", 2), ALONG), 2, "does not end at a goal"},
    {"{grid: '@A<', required: true}", PLAN("", STOP("goal", 2), ALONG), 2, "required prize A"},
    {"{grid: '@A<'}", PLAN("", STOP("prize", 1) STOP("prize", 1) STOP("goal", 2), ALONG), 1, "twice"},
    {"{grid: '@A<'}", PLAN("\"score\": 1, ", STOP("goal", 2), ALONG), 2, "the score is 0"},
    {"{grid: '@.<'}", PLAN("\"status\": \"optimal\", \"time_bound\": 1, ", STOP("goal", 2), ALONG), 2,
     "called optimal"},
    {"{grid: '@|<'}", PLAN("", STOP("goal", 1), "[[0, 0], [2, 0]]"), 1, "stairs lie the other way"},
    {"{grid: '@|<'}", PLAN("", STOP("wait", 0) STOP("goal", 1), "[[0, 0], [2, 0]]"), -1, ""},
    {"{grid: ['@#', '.<'], moves: 8}", PLAN("", STOP("goal", 1), "[[0, 0], [1, 1]]"), 1, "cuts a corner"},
    {"{" WINDOW "}", PLAN("", STOP("prize", 1) STOP("goal", 2), ALONG), 1, "before its window opens"},
    {"{" WINDOW "}", PLAN("", UNTIL("wait", 0, 14) STOP("prize", 1) STOP("goal", 2), ALONG), 1, "closes at 14"},
    {"{" WINDOW ", battery: 3, idle_drain: 0.5}",
     PLAN("\"time\": 4, ", UNTIL("wait", 1, 13) STOP("prize", 1) STOP("goal", 2), ALONG), -1, ""},
    {"{" WINDOW ", battery: 3}", PLAN("", UNTIL("wait", 1, 13) STOP("prize", 1) STOP("goal", 2), ALONG), 2, "falls"},
    {"{grid: '@+<', battery: 1, dock_time: 2}", PLAN("", UNTIL("charge", 1, 2) STOP("goal", 2), ALONG), 1,
     "departs at 3"},
    {"{grid: '@+<', battery: 1, dock_time: 2}", PLAN("", UNTIL("charge", 1, 9) STOP("goal", 2), ALONG), -1, ""},
    {"{grid: '@+<', battery: 4, charge: 1, charge_time: 8, end_charge: 1}",
     PLAN("", UNTIL("charge", 1, 4) STOP("goal", 2), ALONG), 2, "ends with a battery of 0.5"},
    {"{grid: '@A<', required: true, done: [A]}", PLAN("", STOP("goal", 2), ALONG), -1, ""},
    {"{grid: '@A<', done: [A]}", PLAN("", STOP("prize", 1) STOP("goal", 2), ALONG), 1, "already done"},
    {"{grid: '@.<', battery: 2, reserve: 1}", BENT("reserve", STOP("goal", 2)), -1, ""},
    {"{grid: '@.<', battery: 2, reserve: 1}", BENT("deadline", STOP("goal", 2)), 2, "below the reserve"},
    {"{grid: '@+<', battery: 2, reserve: 1.5}", BENT("reserve", STOP("charge", 1) STOP("goal", 2)), 2, "reserve"},
    {"{grid: '@.<', deadline: 1}", BENT("deadline", STOP("goal", 2)), -1, ""},
};

static void the_first_broken_rule_is_named(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        sortie_verdict verdict;
        put_file("plan.json", CASES[i].plan);
        sortie_plan *plan = sortie_plan_load("plan.json", NULL);
        assert_true(sortie_check(read_text("m.yaml", CASES[i].mission, NULL, 0), plan, &verdict, NULL));
        assert_contains(verdict.message, CASES[i].message);
        assert_int_equal(verdict.step, CASES[i].step);
        assert_int_equal(verdict.holds, CASES[i].step < 0);
        sortie_plan_destroy(plan);
    }
}

static void a_fleet_is_checked_by_its_routes(void **state) {
    (void)state;
    const sortie_mission *mission = read_text("m.yaml", "{grid: '@.<', vehicles: [{}, {battery: 1}]}", NULL, 0);
    put_file("plan.json", PLAN("", STOP("goal", 2), ALONG));
    sortie_plan *plan = sortie_plan_load("plan.json", NULL);
    sortie_plan routes[] = {*plan, *plan}, whole = {.route_count = 2};
    sortie_verdict verdict;
    sortie_error error;
    assert_true(sortie_check(mission, plan, &verdict, NULL));
    assert_string_equal(verdict.message, "vehicle 2 has no route");
    assert_false(sortie_check(mission, &whole, &verdict, &error));
    assert_contains(error.message, "routes` is NULL");
    whole.routes = routes;
    assert_true(sortie_check(mission, &whole, &verdict, NULL));
    assert_contains(verdict.message, "for vehicle 2, the battery falls");
    assert_true(!verdict.holds && verdict.vehicle == 1 && verdict.step == 2);
    routes[0].stop_count = 0;
    assert_true(sortie_check(mission, &whole, &verdict, NULL));
    assert_string_equal(verdict.message, "vehicle 1 has no route");
    sortie_plan_destroy(plan);
}

static sortie_plan *load(const char *text) {
    return sortie_round_load_text(text, strlen(text), "plan.json", NULL);
}

static void a_misplaced_prize_must_be_dropped(void **state) {
    (void)state;
    sortie_mission *mission = read_text("m.yaml", "{grid: '@.<', fallback: true}", NULL, 0);
    assert_true(sortie_mission_add_misplaced(mission, "lost", NULL));
    sortie_plan *silent = load(PLAN("", STOP("goal", 2), ALONG));
    sortie_verdict verdict;
    assert_true(sortie_check(mission, silent, &verdict, NULL));
    assert_contains(verdict.message, "required prize lost is not taken");
    sortie_plan_destroy(silent);
    const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
    FILE *out = capture();
    assert_true(sortie_write_plan_text(out, mission, plan, NULL));
    assert_contains(captured(out), "It drops 1 of the required prizes: lost.");
    assert_true(sortie_write_plan_json(out = capture(), mission, plan));
    sortie_plan *loaded = load(captured(out));
    assert_true(sortie_check(mission, loaded, &verdict, NULL) && verdict.holds && loaded->dropped_count == 1);
    sortie_plan_destroy(loaded);
}

#define CHARGE_TO(battery, depart)                                                                                     \
    ", {\"kind\": \"charge\", \"step\": 1, \"battery\": " #battery ", \"depart\": " #depart "}"

static void only_the_routes_count_in_a_plan_to_complete(void **state) {
    (void)state;
    static const struct {
        const char *mission, *plan;
        double time; /* negative if it is refused */
    } STALE[] = {
        {"grid: '@A<'",
         PLAN("\"score\": 7, \"time\": 1, \"score_bound\": 0, ", STOP("prize", 1) STOP("goal", 2), ALONG), 2},
        {"{grid: '@.<', now: 5, speed: 2}", PLAN("", UNTIL("goal", 2, 2), ALONG), 1},
        {"{grid: '@+<', battery: 1, charge_time: 3}", PLAN("", CHARGE_TO(9, 2) STOP("goal", 2), ALONG), 5},
        {"{grid: '@+<', battery: 1, charge_time: 3}", PLAN("", CHARGE_TO(0.5, 4) STOP("goal", 2), ALONG), 5},
        {"{grid: '@+<', battery: 1, charge_time: 3}", PLAN("", CHARGE_TO(0.5, 2.5) STOP("goal", 2), ALONG), -1},
        {"{grid: '@.<', deadline: 1}", BENT("deadline", STOP("goal", 2)), -1},
        {"{grid: '@A<', required: true}", "{\"fallback\": " PLAN("\"dropped\": [\"A\"], ", STOP("goal", 2), ALONG) "}",
         -1},
        {"grid: '@.<'", PLAN("", STOP("goal", 2), "[]"), -1},
    };
    arena pool = {0};
    for (int i = 0; i < COUNT_OF(STALE); i++) {
        const sortie_mission *mission = read_text("m.yaml", STALE[i].mission, NULL, 0);
        sortie_plan *given = load(STALE[i].plan), *plan = check_and_complete(mission, given, &pool);
        sortie_plan_destroy(given);
        sortie_verdict verdict;
        assert_close(plan ? plan->time : -1, STALE[i].time);
        assert_true(!pool.failed && (!plan || (sortie_check(mission, plan, &verdict, NULL) && verdict.holds)));
    }
    arena_free(&pool);
}

static void assert_same_route(const sortie_plan *got, const sortie_plan *wanted) {
    assert_close(got->score, wanted->score);
    assert_close(got->time, wanted->time);
    assert_close(got->total, wanted->total);
    assert_close(got->travel, wanted->travel);
    assert_true(got->stop_count == wanted->stop_count && got->path_length == wanted->path_length);
    for (int i = 0; i < got->stop_count; i++) {
        const sortie_stop *a = &got->stops[i], *b = &wanted->stops[i];
        assert_true(a->kind == b->kind && a->step == b->step && a->at.x == b->at.x && a->at.y == b->at.y);
        assert_true(a->kind != SORTIE_PRIZE || (a->point == b->point && !strcmp(a->name, b->name)));
        assert_close(a->depart, b->depart);
    }
    for (int i = 0; i < wanted->route_count; i++) assert_same_route(&got->routes[i], &wanted->routes[i]);
}

static void completing_a_solved_plan_changes_nothing(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    arena pool = {0};
    for (int seed = 0; seed < instances(1500); seed++, arena_clear(&pool)) {
        (seed % 3 == 0 ? mixed_mission : seed % 3 == 1 ? mixed_level : mixed_fleet)(mission, seed, 5);
        const sortie_plan *solved = solve_checked(solver_with(true), mission, NULL);
        if (solved->status != SORTIE_OPTIMAL) continue;
        const sortie_plan *plan = check_and_complete(mission, solved, &pool);
        sortie_verdict verdict;
        assert_true(plan && plan->status == SORTIE_FEASIBLE && plan->route_count == solved->route_count);
        assert_true(sortie_check(mission, plan, &verdict, NULL) && verdict.holds);
        assert_same_route(plan, solved);
    }
    arena_free(&pool);
    sortie_mission_destroy(mission);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_first_broken_rule_is_named),
                                       cmocka_unit_test(a_fleet_is_checked_by_its_routes),
                                       cmocka_unit_test(a_misplaced_prize_must_be_dropped),
                                       cmocka_unit_test(only_the_routes_count_in_a_plan_to_complete),
                                       cmocka_unit_test(completing_a_solved_plan_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
