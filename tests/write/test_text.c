/* Users' text stays text, and drives neither a terminal nor a spreadsheet. */
#include "base/format.h"
#include "support/support.h"

static void names_stay_text(void **state) {
    (void)state;
    const sortie_mission *mission = read_text(
        "m.yaml", "{grid: '@.', prizes: [{name: \"=1,\\\"\\e[2J\\x9b\", at: [1, 0]}, {name: 'no', at: [0, 0]}]}", NULL,
        0);
    const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
    FILE *out = capture();
    assert_true(sortie_write_plan_text(out, mission, plan, NULL) && sortie_write_plan_json(out, mission, plan) &&
                sortie_write_waypoints(out, mission, plan, 0) &&
                sortie_write_waypoints(out, mission, plan, SORTIE_WAYPOINTS_YAML) &&
                sortie_write_inspection_json(out, mission));
    const char *text = captured(out);
    assert_null(strpbrk(text, "\x1b\x9b"));
    assert_contains(text, "\"name\": \"=1,\\\"\\u001B[2J\\u009B\"");
    assert_contains(text, "prize,\"'=1,\"\"?[2J?\",1,0");
    assert_contains(text, "label: \"no\"");
    assert_refused("m.yaml", "\"\\e[2J\": 1", "no key '?[2J'");
}

static void a_table_can_be_read_back(void **state) {
    (void)state;
    const sortie_mission *mission = read_text("m.yaml", "grid: '@A+#<'", NULL, 0);
    FILE *out = capture();
    assert_true(sortie_write_table_csv(out, mission, sortie_tabulate(solver_with(true), mission, NULL, NULL)));
    const char *text = captured(out);
    assert_string_equal(text, "from,start,A,charger,goal\nstart,0,1,2,\nA,1,0,1,\ncharger,2,1,0,\ngoal,,,,0\n");
    put_file("t.csv", text);
    assert_close(solve_text("{times: t.csv, goal: charger}")->score, 1);
}

static void names_are_cut_between_characters(void **state) {
    (void)state;
    char text[16];
    assert_int_equal(format_text(text, sizeof text, "%d%%.%.4s|%.2s|%.9s", 1, "日本", "aé", "é"), 11);
    assert_string_equal(text, "1%.日|a|é");
    format_text(text, 6, "%s", "日本");
    assert_string_equal(text, "日");
    assert_refused("m.yaml", "a倉倉倉倉倉倉倉倉倉倉倉倉倉倉倉倉倉倉倉倉倉倉: 1", "倉';");
}

static void what_turns_or_breaks_a_line_is_not_printed(void **state) {
    (void)state;
    assert_refused("m.yaml", "\"a\\u202eb\\u2067c\\u2028d\\x7fe\\uffffא\": 1", "'a?b?c?d?e?א'");
}

static void a_gap_has_no_exponent(void **state) {
    (void)state;
    static const struct {
        double score;
        const char *shown;
    } GAPS[] = {{0, "gap 100%"}, {1, "gap 99%"}, {876000, "gap 12%"}, {998770, "gap 0.12%"}, {999999.9, "gap 0.001%"}};
    const sortie_mission *mission = read_text("m.yaml", "grid: '@A'", NULL, 0);
    for (int i = 0; i < COUNT_OF(GAPS); i++) {
        FILE *out = capture();
        sortie_plan plan = {.status = SORTIE_FEASIBLE, .score = GAPS[i].score, .score_bound = 1e6};
        assert_true(sortie_write_plan_text(out, mission, &plan, NULL));
        assert_contains(captured(out), GAPS[i].shown);
    }
}

static void a_bound_is_that_of_the_figure_that_is_sought(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"{grid: '@<'}", "time 9. No route scores more, and none that scores as much takes under 8."},
        {"{grid: '@<', objective: score-then-total}", "has a total time under 15."},
        {"{grid: '@<', objective: score-then-travel}", "has a travel time under 5."}};
    sortie_plan plan = {SORTIE_FEASIBLE,   .time = 9,   .time_bound = 8,  .total = 17,
                        .total_bound = 15, .travel = 6, .travel_bound = 5};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        FILE *out = capture();
        assert_true(sortie_write_plan_text(out, read_text("m.yaml", CASES[i][0], NULL, 0), &plan, NULL));
        assert_contains(captured(out), CASES[i][1]);
    }
}

static const char *solved_text(const char *text) {
    const sortie_mission *mission = read_text("m.yaml", text, NULL, 0);
    assert_non_null(mission);
    const sortie_plan *plan = sortie_solve(solver_with(true), mission, NULL, NULL);
    FILE *out = capture();
    assert_true(sortie_write_plan_text(out, mission, plan, NULL));
    return captured(out);
}

/* The charger is reached with 1 of 4 minutes, and 3 more are needed: 2 minutes to drive, and one of service. */
static void a_shift_is_told_by_the_clock(void **state) {
    (void)state;
    const char *text =
        solved_text("{grid: '@.+A<', speed: 0.016666666666666666, now: '08:00', battery: 240, charge: 180,"
                    " charge_time: 8 min, dock_time: 30, prizes: [{name: A, service: 60,"
                    " required: true, window: ['07:00', '09:00']}]}");
    assert_contains(text, "in time 0:09:30, ending at 08:09:30.");
    assert_contains(text, "1 window; battery 0:04:00, starting at 75%, 1 charger, full in 0:08:00, docking in 0:00:30; "
                          "now 08:00:00");
    assert_contains(text, "08:02:00  08:06:30  25% to 75%\n");
    assert_contains(text, "  1  prize   A     [3, 0]  07:00:00 to 09:00:00  08:07:30  08:08:30 ");
    assert_contains(text, "Driving 0:04:00 (4 cells), service 0:01:00, waiting 0:00:00, charging 0:04:30.");
}

static void waiting_is_counted_and_a_link_has_no_length(void **state) {
    (void)state;
    assert_contains(solved_text("{grid: '@.#.A<', links: [{from: [1, 0], to: [3, 0], time: 1 min}],"
                                " prizes: [{name: A, window: [2 min, null]}]}"),
                    "Driving 0:01:03 (3 cells), service 0:00:00, waiting 0:00:58, charging 0:00:00.");
}

static void a_clash_and_its_fallback_are_told(void **state) {
    (void)state;
    const char *text = solved_text("{grid: 'A.@.B.C', fallback: true, required: true, done: [C],"
                                   " prizes: [{name: A, window: [0, 2]}, {name: B, value: 5, window: [1, 3]}]}");
    assert_contains(text, "3 prizes, 1 done, 2 required, 2 windows");
    assert_contains(text, "These windows clash:\n  A: by 2\n  B: 1 to 3\n");
    assert_contains(text, "Fallback: score 5 in time 4.\nIt drops 1 of the required prizes: A.\n");
    assert_contains(text, "Left out: A (1).\n");
    text = solved_text("{grid: '@...<', fallback: true, battery: 5, reserve: 2, deadline: 3}");
    assert_contains(text, "It bends the reserve");
    assert_contains(text, "It bends the deadline");
}

static void a_deadline_is_also_given_as_a_time_of_day(void **state) {
    (void)state;
    const char *text = solved_text("{grid: '@.<', speed: 0.032, now: '08:00', deadline: '08:01'}");
    assert_contains(text, "A deadline of 28860 (08:01:00) is too short");
    assert_contains(text, "it takes until at least 28862.5 (08:01:03).");
}

static void wide_names_keep_the_columns(void **state) {
    (void)state;
    assert_contains(
        solved_text("{grid: '@..<', prizes: [{name: 倉庫前, at: [1, 0]}, {name: \"e\\u0301\", at: [2, 0]}]}"),
        "  1  prize  倉庫前  [1, 0]       1\n  2  prize  e\u0301       [2, 0]       2\n");
}

static void an_inspection_has_the_clock(void **state) {
    (void)state;
    const sortie_mission *mission = read_text(
        "m.yaml",
        "{grid: '@AB', now: 2, battery: none, dock_time: 3, done: [B], prizes: [{name: A, window: [5, null]}]}", NULL,
        0);
    FILE *out = capture();
    assert_true(sortie_write_inspection_text(out, mission) && sortie_write_inspection_json(out, mission));
    const char *text = captured(out);
    assert_contains(text, "Windows:\n  A: from 5\n");
    assert_contains(text, "\"now\": 2, \"deadline\": null, \"dock_time\": 3, \"idle_drain\": 1");
    assert_contains(text, "[1, 0], \"window\": [5, null]");
    assert_contains(text, "[2, 0], \"done\": true");
}

static void a_fleet_is_told_a_vehicle_at_a_time(void **state) {
    (void)state;
    const char *text = solved_text("{grid: 'A.@..B#C', vehicles: [{name: \"a\\e\", deadline: 4}, {goal: [5, 0]}]}");
    assert_contains(text, "Optimal: score 2 in time 4.\n8 x 1 cells, 4 moves; 3 prizes; 2 vehicles.\n"
                          "  Vehicle a? starts at [2, 0]; deadline 4; ends at the start.\n"
                          "  Vehicle 2 starts at [2, 0]; ends at the goal.\n");
    assert_contains(text, "  A ↔ @ → → < # C\n");
    assert_contains(text, "Vehicle a?: score 1 in time 4.\n");
    assert_contains(text, "  1  prize  A ");
    assert_contains(strstr(text, "Vehicle 2: score 1 in time 3.\n"), "  2  prize  B ");
    assert_contains(text, "Left out: C (1).\n");
    text = solved_text("{grid: 'A.@..B#C', vehicles: 2, required: true, fallback: true}");
    assert_contains(text, "Fallback: score 2 in time 6.\nIt drops 1 of the required prizes: C.\n");
    assert_contains(text, "Vehicle 2: score 1 in time ");
}

/* The third starts where the second can finish, but its own goal is beyond the wall. */
static void an_inspection_asks_every_vehicle(void **state) {
    (void)state;
    const sortie_mission *mission = read_text(
        "m.yaml", "{grid: '.A#.B#C', vehicles: [{start: [0, 0]}, {start: [3, 0]}, {start: [3, 0], goal: [0, 0]}]}",
        NULL, 0);
    FILE *out = capture();
    assert_true(sortie_write_inspection_text(out, mission) && sortie_write_inspection_json(out, mission));
    const char *text = captured(out);
    assert_contains(text, "Out of reach of every vehicle:\n  C at [6, 0]\n\n"
                          "No way leads from the start of vehicle 3 to where the route may end.\n{");
    assert_contains(text, "{\"name\": \"2\", \"start\": [3, 0], \"goal\": \"start\", \"deadline\": null");
    assert_contains(text, "\"can_finish\": true}, {\"name\": \"3\", \"start\": [3, 0], \"goal\": [[0, 0]]");
    assert_contains(text, "\"can_finish\": false}]");
    assert_contains(text, "\"vehicle\": \"1\", \"at\": [0, 0]");
    assert_contains(
        text, "\"name\": \"start\", \"at\": [3, 0], \"reachable\": true, \"gets_back\": true}, {\"kind\": \"prize\"");
}

static void kinds_and_objectives_have_their_names(void **state) {
    (void)state;
    assert_string_equal(sortie_kind_name(SORTIE_CHARGER), "charger");
    assert_string_equal(sortie_kind_name(SORTIE_LINK), "link");
    assert_null(sortie_kind_name(SORTIE_LINK + 1));
    assert_string_equal(sortie_objective_name(SORTIE_SCORE_ONLY), "score");
    assert_null(sortie_objective_name(SORTIE_SCORE_THEN_TRAVEL + 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_stay_text),
                                       cmocka_unit_test(kinds_and_objectives_have_their_names),
                                       cmocka_unit_test(names_are_cut_between_characters),
                                       cmocka_unit_test(what_turns_or_breaks_a_line_is_not_printed),
                                       cmocka_unit_test(a_gap_has_no_exponent),
                                       cmocka_unit_test(a_bound_is_that_of_the_figure_that_is_sought),
                                       cmocka_unit_test(a_table_can_be_read_back),
                                       cmocka_unit_test(a_shift_is_told_by_the_clock),
                                       cmocka_unit_test(waiting_is_counted_and_a_link_has_no_length),
                                       cmocka_unit_test(a_clash_and_its_fallback_are_told),
                                       cmocka_unit_test(a_deadline_is_also_given_as_a_time_of_day),
                                       cmocka_unit_test(wide_names_keep_the_columns),
                                       cmocka_unit_test(an_inspection_has_the_clock),
                                       cmocka_unit_test(a_fleet_is_told_a_vehicle_at_a_time),
                                       cmocka_unit_test(an_inspection_asks_every_vehicle)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
