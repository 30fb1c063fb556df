/* Curves, docking, slots, the sums of a fleet's routes, and `vehicles: any`, on plans that are written out. */
#include "check/complete.h"
#include "support/support.h"

/* Plans for the grid '@+<', which is a step from each point to the next. */
#define STOP(kind, step, more) "{\"kind\": \"" kind "\", \"step\": " #step more "}, "
#define UNTIL(time) ", \"depart\": " #time
#define TO(level) ", \"battery\": " #level
#define CHARGE(more) STOP("charge", 1, more)
#define QUEUE(time) STOP("wait", 1, UNTIL(time))
#define ROUTE(figures, stops)                                                                                          \
    "{" figures "\"stops\": [" STOP("start", 0, "") stops "{\"kind\": \"goal\", \"step\": 2}], "                       \
                                                          "\"path\": [[0, 0], [1, 0], [2, 0]]}"
#define GO(stops) ROUTE("", stops)
#define IDLE "{\"stops\": [" STOP("start", 0, "") "{\"kind\": \"goal\", \"step\": 0}], \"path\": [[0, 0]]}"
#define FLEET(figures, routes) "{" figures "\"routes\": [" routes "]}"
#define SAYS(key, figure) "\"" key "\": " #figure ", "
#define OPTIMAL "\"status\": \"optimal\", "
#define MISSION(keys) "{grid: '@+<', " keys "}"

typedef struct {
    const char *mission, *plan;
    const char *fault; /* NULL if it holds */
} trial;

static sortie_mission *mission_of(const char *text) {
    sortie_mission *mission = read_text("m.yaml", text, NULL, 0);
    if (!mission) fail_msg("%s", last_error());
    return mission;
}

static sortie_plan *plan_of(const char *text, const sortie_mission *mission) {
    sortie_error error;
    sortie_plan *plan = sortie_round_load_text(text, strlen(text), "plan.json", &error);
    if (!plan || !sortie_plan_match(plan, mission, &error)) fail_msg("%s", error.message);
    return plan;
}

static sortie_verdict verdict_on(const char *mission_text, const char *plan_text) {
    const sortie_mission *mission = mission_of(mission_text);
    sortie_plan *plan = plan_of(plan_text, mission);
    sortie_verdict verdict;
    assert_true(sortie_check(mission, plan, &verdict, NULL));
    sortie_plan_destroy(plan);
    return verdict;
}

static void try_all(const trial *trials, int count) {
    for (int i = 0; i < count; i++) {
        sortie_verdict verdict = verdict_on(trials[i].mission, trials[i].plan);
        if (verdict.holds ? trials[i].fault != NULL : !trials[i].fault || !strstr(verdict.message, trials[i].fault))
            fail_msg("case %d, %s: %s", i, trials[i].mission, verdict.holds ? "it holds" : verdict.message);
    }
}

#define CURVE "battery: 10, charge_time: [[4, 4], [80%, 12]], "

static void a_charger_charges_by_its_own_terms(void **state) {
    (void)state;
    static const trial TRIALS[] = {
        {MISSION(CURVE "charge: 3"), GO(CHARGE(TO(6) UNTIL(7)))},
        {MISSION(CURVE "charge: 3"), GO(CHARGE(TO(6) UNTIL(5))), "departs at 7, not 5"},
        {MISSION(CURVE "charge: 3"), ROUTE(SAYS("time", 12), CHARGE(""))},
        {MISSION(CURVE "charge: 3"), GO(CHARGE(TO(9))), "it charges to 9, above the charger's ceiling of 8"},
        {MISSION(CURVE "charge: 3, end_charge: 6"), GO(CHARGE(UNTIL(7))), "ends with a battery of 5,"},
        {MISSION(CURVE "charge: 3, end_charge: 8"), GO(CHARGE(UNTIL(99))), "ends with a battery of 7,"},
        {MISSION(CURVE "end_charge: 8"), GO(CHARGE(TO(9) UNTIL(1)))},
        {MISSION(CURVE "end_charge: 8"), GO(CHARGE(UNTIL(5)))},
        {MISSION(CURVE "charge: 10"), GO(CHARGE(TO(10))), "ceiling"},
        {MISSION(CURVE "charge: 10"), GO(CHARGE(TO(8))), "leaves with a battery of 9, not 8"},
        {MISSION("battery: 9, charge: 1, charge_time: [[3, 0], [9, 6]], end_charge: 3"), GO(CHARGE(UNTIL(1))),
         "ends with a battery of 2,"},
        {MISSION("battery: 4, charge: 1, charge_time: [[8, 16]]"), ROUTE(SAYS("time", 10), CHARGE(""))},
        {MISSION("battery: 1, charge_time: 9, dock_time: 9, chargers: [{at: [1, 0], charge_time: 2, dock_time: 3}]"),
         ROUTE(SAYS("time", 7), CHARGE(""))},
        {MISSION("battery: 1, chargers: [{at: [1, 0], dock_time: 3}], vehicles: [{charge_time: [[100%, 2]]}]"),
         FLEET(SAYS("time", 7), GO(CHARGE("")))},
    };
    try_all(TRIALS, COUNT_OF(TRIALS));
}

#define HOME "battery: 4, charge: 1, charge_time: 4, dock_time: 5, chargers: [[0, 0]], docked: true"
#define AT_HOME(more) STOP("charge", 0, more)

static void only_the_first_stop_is_docked_already(void **state) {
    (void)state;
    static const trial TRIALS[] = {
        {MISSION(HOME), ROUTE(SAYS("time", 3), AT_HOME(TO(2)))},
        {MISSION(HOME), ROUTE(SAYS("time", 9), AT_HOME(TO(2)) AT_HOME(TO(3)))},
        {MISSION(HOME), ROUTE(SAYS("time", 8), CHARGE(TO(1)))},
        {MISSION(HOME), ROUTE(SAYS("time", 10), STOP("wait", 0, UNTIL(1)) AT_HOME(TO(2)))},
    };
    try_all(TRIALS, COUNT_OF(TRIALS));
}

#define PAIR "battery: 1, charge_time: 3, idle_drain: 0, vehicles: [{name: red}, {name: blue}]"
#define THREE "battery: 1, charge_time: 3, idle_drain: 0, vehicles: 3"
#define FILL GO(CHARGE(""))
#define LOW "battery: 9, charge: 2, reserve: 3, charge_time: 9, chargers: [[0, 0]], vehicles: 2"
#define TAKE_TURNS FLEET("", GO(AT_HOME(TO(5))) "," GO(STOP("wait", 0, UNTIL(3)) AT_HOME(TO(6))))

static void a_charger_holds_only_its_slots(void **state) {
    (void)state;
    static const trial TRIALS[] = {
        {MISSION(PAIR), FLEET("", FILL "," FILL),
         "vehicles red and blue are both on the charger at [1, 0] at 1, but it has 1 slot"},
        {MISSION(PAIR), FLEET(SAYS("time", 8), FILL "," GO(QUEUE(4) CHARGE("")))},
        {MISSION(PAIR ", chargers: [{name: dock, at: [1, 0]}]"), FLEET("", GO(QUEUE(3.99) CHARGE("")) "," FILL),
         "vehicles blue and red are both on charger dock at 3.99"},
        {MISSION(PAIR), FLEET("", GO(CHARGE(UNTIL(5))) "," GO(QUEUE(4) CHARGE(""))), "at 4"},
        {MISSION(PAIR ", slots: any"), FLEET("", FILL "," FILL)},
        {MISSION(PAIR ", slots: any, chargers: [{at: [1, 0], slots: 1}]"), FLEET("", FILL "," FILL), "1 slot"},
        {MISSION(PAIR ", chargers: [{name: a, at: [1, 0]}, {name: b, at: [1, 0]}]"),
         FLEET("", GO(CHARGE(", \"name\": \"a\"")) "," GO(CHARGE(", \"name\": \"b\""))), "1 slot"},
        {MISSION(THREE ", slots: 2"), FLEET("", FILL "," FILL "," GO(QUEUE(4) CHARGE("")))},
        {MISSION(THREE ", slots: 2"), FLEET("", FILL "," FILL "," GO(QUEUE(2) CHARGE(""))),
         "at 2 with 1 more, but it has 2 slots"},
        {MISSION("battery: 1, idle_drain: 0, vehicles: 2"),
         FLEET("", GO(CHARGE(UNTIL(5))) "," GO(QUEUE(2) CHARGE("")))},
        {MISSION("battery: none, dock_time: 1, vehicles: 2"), FLEET("", FILL "," FILL), "1 slot"},
        {MISSION("battery: 1, charge_time: 3, vehicles: 2"), FLEET("", FILL "," GO(QUEUE(4) CHARGE(""))), "falls"},
        {MISSION(PAIR ", deadline: 1"), "{\"fallback\": " FLEET("\"bent\": [\"deadline\"], ", FILL "," FILL) "}",
         "1 slot"},
        {MISSION(LOW ", idle_drain: 0"), TAKE_TURNS},
        {MISSION(LOW ", idle_drain: 0.1"), TAKE_TURNS, "for vehicle 2, the battery falls to 1.7"},
        {MISSION(LOW ", idle_drain: 0"), FLEET("", GO(AT_HOME(TO(2.5)) STOP("wait", 0, UNTIL(3.5)) AT_HOME(
                                                       TO(5))) "," GO(STOP("wait", 0, UNTIL(0.5)) AT_HOME(TO(5))))},
    };
    try_all(TRIALS, COUNT_OF(TRIALS));
    sortie_verdict verdict = verdict_on(MISSION(PAIR), FLEET("", GO(QUEUE(2) CHARGE("")) "," FILL));
    assert_true(verdict.vehicle == 0 && verdict.step == 1);
}

#define IN_TURN FILL "," GO(QUEUE(4) CHARGE(""))
#define BY_TOTAL MISSION(PAIR ", objective: score-then-total")
#define BY_TRAVEL MISSION(PAIR ", objective: score-then-travel")

static void the_sums_and_their_bounds_must_be_true(void **state) {
    (void)state;
    static const trial TRIALS[] = {
        {MISSION(PAIR), FLEET(OPTIMAL SAYS("time_bound", 8) SAYS("total", 13) SAYS("travel", 4), IN_TURN)},
        {MISSION(PAIR), FLEET(SAYS("total", 8), IN_TURN), "the total is 13, not 8"},
        {MISSION(PAIR), FLEET(SAYS("travel", 13), IN_TURN), "the travel is 4, not 13"},
        {MISSION(PAIR), FLEET("", ROUTE(SAYS("travel", 5), CHARGE("")) "," FILL), "for vehicle red, the travel is 2"},
        {BY_TOTAL, FLEET(OPTIMAL SAYS("total_bound", 13) SAYS("time_bound", 5), IN_TURN)},
        {BY_TOTAL, FLEET(OPTIMAL SAYS("total_bound", 10), IN_TURN), "called optimal"},
        {BY_TOTAL, FLEET(SAYS("total_bound", 10), IN_TURN)},
        {BY_TOTAL, FLEET(SAYS("total_bound", 14), IN_TURN), "rules out"},
        {BY_TOTAL, FLEET(SAYS("time_bound", 9), IN_TURN), "rules out"},
        {BY_TRAVEL, FLEET(OPTIMAL SAYS("travel_bound", 4) SAYS("total_bound", 0), IN_TURN)},
        {BY_TRAVEL, FLEET(OPTIMAL SAYS("travel_bound", 3), IN_TURN), "called optimal"},
        {BY_TRAVEL, FLEET(SAYS("travel_bound", 5), IN_TURN), "rules out"},
    };
    try_all(TRIALS, COUNT_OF(TRIALS));
}

static void any_number_of_vehicles_lists_those_in_use(void **state) {
    (void)state;
    static const trial TRIALS[] = {
        {MISSION("vehicles: any"), FLEET(SAYS("total", 2), GO(""))},
        {MISSION("vehicles: any"), FLEET(SAYS("total", 4), ROUTE("\"vehicle\": 7, ", "") "," GO(""))},
        {MISSION("vehicles: any"), FLEET("", IDLE), "does not end at a goal"},
        {"{grid: '@+.', goal: any, vehicles: any}", FLEET("", IDLE)},
        {"{grid: '@+.', goal: any, vehicles: any}", FLEET("", GO("") "," IDLE), "route 2 neither moves nor stops"},
        {MISSION("vehicles: any, battery: 9, dock_time: 1"), FLEET("", FILL "," FILL), "vehicles 1 and 2 are both"},
    };
    try_all(TRIALS, COUNT_OF(TRIALS));
}

static void a_plan_is_completed_only_if_it_keeps_these_rules(void **state) {
    (void)state;
    static const struct {
        const char *mission, *plan;
        double total, travel; /* zeros if it is refused */
        int routes, last_stops;
    } CASES[] = {
        {MISSION(PAIR), FLEET("", FILL "," FILL)},
        {MISSION(PAIR), FLEET(SAYS("total", 1) SAYS("travel", 1), IN_TURN), 13, 4, 2, 4},
        {MISSION(PAIR ", now: 2"), FLEET("", IN_TURN)},
        {MISSION(PAIR ", now: 5, slots: 2"), FLEET("", IN_TURN), 10, 4, 2, 3}, /* the wait is over before it begins */
        {MISSION(CURVE "charge: 3, vehicles: 1"), FLEET("", GO(CHARGE(TO(10)))), 12, 2, 1, 3},
        {"{grid: '@+.', goal: any, vehicles: any}", FLEET("", IDLE "," GO("") "," IDLE), 2, 2, 1, 2},
    };
    arena pool = {0};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const sortie_mission *mission = mission_of(CASES[i].mission);
        sortie_plan *given = plan_of(CASES[i].plan, mission), *plan = check_and_complete(mission, given, &pool);
        sortie_plan_destroy(given);
        assert_int_equal(plan ? plan->route_count : 0, CASES[i].routes);
        if (!plan) continue;
        sortie_verdict verdict;
        assert_true(sortie_check(mission, plan, &verdict, NULL) && verdict.holds);
        assert_close(plan->total, CASES[i].total);
        assert_close(plan->travel, CASES[i].travel);
        assert_int_equal(plan->routes[plan->route_count - 1].stop_count, CASES[i].last_stops);
    }
    arena_free(&pool);
}

/* They take turns on one dock, for a unit of time each, until the last of them comes too soon. */
static void one_clash_is_found_among_many_stops(void **state) {
    (void)state;
    enum { TURNS = 200, STOPS = 2 * TURNS + 2, VEHICLES = SORTIE_MAX_VEHICLES };
    const sortie_mission *mission = mission_of("{grid: '@.', chargers: [[0, 0]], vehicles: 100}");
    sortie_plan *model = plan_of(IDLE, mission), routes[VEHICLES], whole = *model;
    sortie_stop(*stops)[STOPS] = memory_new(VEHICLES, sizeof *stops);
    for (int vehicle = 0; vehicle < VEHICLES; vehicle++) {
        for (int i = 0; i < STOPS; i++) stops[vehicle][i] = model->stops[i == STOPS - 1];
        for (int i = 1; i < STOPS - 1; i++) {
            int turn = (i - 1) / 2;
            stops[vehicle][i].kind = i % 2 ? SORTIE_WAIT : SORTIE_CHARGER;
            stops[vehicle][i].depart = turn * VEHICLES + vehicle + 2 - i % 2;
        }
        routes[vehicle] = *model;
        routes[vehicle].stops = stops[vehicle];
        routes[vehicle].stop_count = STOPS;
    }
    whole.routes = routes;
    whole.route_count = VEHICLES;
    sortie_verdict verdict;
    assert_true(sortie_check(mission, &whole, &verdict, NULL) && verdict.holds);
    stops[VEHICLES - 1][STOPS - 3].depart -= 0.5;
    assert_true(sortie_check(mission, &whole, &verdict, NULL));
    assert_contains(verdict.message, "vehicles 99 and 100 are both on the charger at [0, 0] at 19999.5");
    memory_free(stops);
    sortie_plan_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_charger_charges_by_its_own_terms),
                                       cmocka_unit_test(only_the_first_stop_is_docked_already),
                                       cmocka_unit_test(a_charger_holds_only_its_slots),
                                       cmocka_unit_test(the_sums_and_their_bounds_must_be_true),
                                       cmocka_unit_test(any_number_of_vehicles_lists_those_in_use),
                                       cmocka_unit_test(a_plan_is_completed_only_if_it_keeps_these_rules),
                                       cmocka_unit_test(one_clash_is_found_among_many_stops)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
