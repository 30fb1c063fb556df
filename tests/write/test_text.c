/* Users' text stays text, and drives neither a terminal nor a spreadsheet. */
#include "support/support.h"

static void names_stay_text(void **state) {
    (void)state;
    const sortie_mission *mission = read_text(
        "m.yaml", "{grid: '@.', prizes: [{name: \"=1,\\\"\\e[2J\\x9b\", at: [1, 0]}, {name: 'no', at: [0, 0]}]}", NULL,
        0);
    const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
    FILE *out = capture();
    assert_true(sortie_write_plan_text(out, mission, plan, NULL) && sortie_write_plan_json(out, mission, plan) &&
                sortie_write_waypoints_csv(out, mission, plan) && sortie_write_waypoints_yaml(out, mission, plan) &&
                sortie_write_inspection_json(out, mission));
    const char *text = captured(out);
    assert_null(strpbrk(text, "\x1b\x9b"));
    assert_contains(text, "\"name\": \"=1,\\\"\\u001B[2J\\u009B\"");
    assert_contains(text, "prize,\"'=1,\"\"?[2J??\",1,0");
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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_stay_text), cmocka_unit_test(a_table_can_be_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
