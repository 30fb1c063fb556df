/* Mission files, text maps, flags and lists of points. */
#include "support/support.h"

#include <locale.h>
#include <stdlib.h>

#define GRID "grid: |\n  @.A.+\n  .##..\n  B...<\n"

static sortie_point prize_of(const sortie_mission *mission, int index) {
    if (!mission) fail_msg("%s", last_error());
    return sortie_mission_point(mission, SORTIE_PRIZE, index);
}

static void units_and_percentages(void **state) {
    (void)state;
    sortie_rules rules = sortie_mission_rules(
        read_text("m.yaml", GRID "battery: 1h 30min\ncharge: 50 %\nreserve: 90s\ndeadline: 1.5 h\n", NULL, 0));
    assert_true(rules.battery == 5400 && rules.charge == 2700 && rules.reserve == 90 && rules.deadline == 5400);
}

static void flags_win(void **state) {
    (void)state;
    sortie_setting flags[] = {{"deadline", "none"}, {"prize", "A=7"},   {"prize", "3,1=2"}, {"goal", "0,1"},
                              {"goal", "B"},        {"required", NULL}, {"charger", "1,0"}};
    sortie_mission *mission =
        read_text("m.yaml", GRID "deadline: 1\nprizes: [{name: A, value: 5, service: 2}]", flags, COUNT_OF(flags));
    assert_true(prize_of(mission, 0).value == 7 && prize_of(mission, 0).service == 2 && prize_of(mission, 1).required);
    assert_true(prize_of(mission, 2).at.x == 3 && isinf(sortie_mission_rules(mission).deadline));
    assert_true(sortie_mission_count(mission, SORTIE_GOAL) == 2 && sortie_mission_count(mission, SORTIE_CHARGER) == 2);
    assert_null(read_text("m.yaml", GRID, &(sortie_setting){"charge_time", "x"}, 1));
    assert_contains(last_error(), "--charge-time: charge_time is 'x'");
}

static void legends(void **state) {
    (void)state;
    sortie_mission *mission = read_text(
        "m.yaml",
        "grid: |\n  @ $█\n  $\nlegend: {floor: ' ', wall: █}\nprizes: [{name: $, value: 3}, {name: $2, value: 4}]",
        NULL, 0);
    assert_string_equal(prize_of(mission, 1).name, "$2");
    assert_true(prize_of(mission, 0).value == 3 && prize_of(mission, 1).value == 4);
    assert_true(sortie_map_cost(sortie_mission_map(mission), 3, 0) == 0 &&
                sortie_map_cost(sortie_mission_map(mission), 3, 1) == 1);
}

static void files_as_people_save_them(void **state) {
    (void)state;
    static const char *const SAME[][2] = {
        {"m.txt", "\xef\xbb\xbf\r\n@.A \r\n#.<\r\n\r\n"},
        {"m", "  @.A\r  #.<"},
        {"M.YML", "---\r\ngrid: ['@.A', '#.<']\r\n---\r\n"},
        {"-", "\t{\n\t\"$schema\": \"x\",\n\t\"grid\":\"@.A\\n#.<\", \"battery\": null}"},
        {"m.txt", "# Café\ngrid: |\n  @.A\n  #.<"}};
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        const sortie_mission *mission = read_text(SAME[i][0], SAME[i][1], NULL, 0);
        assert_close(prize_of(mission, 0).at.x, 2);
        assert_close(solve_checked(solver_with(true), mission, NULL)->time, 3);
    }
    assert_string_equal(
        prize_of(read_text("m.json", "{\"grid\": \"@.\", \"prizes\": [{\"name\": \"\\ud83d\\ude00\", \"at\": [1, 0]}]}",
                           NULL, 0),
                 0)
            .name,
        "😀");
}

static void empty_values_merge_keys_and_escapes(void **state) {
    (void)state;
    sortie_mission *mission = read_text("m.yaml",
                                        GRID "deadline:\nprizes:\n"
                                             "- &slow {name: A, service: 7, value: 2, yaw: }\n"
                                             "- {value: 3, <<: [{service: 5}, *slow], name: B}\n"
                                             "- {name: '\\ud83d\\udd27', <<: *slow, at: [1, 0]}\n"
                                             "- {name: \"\\ud83d\\udd27\", at: [3, 0]}\n",
                                        NULL, 0);
    assert_true(prize_of(mission, 1).value == 3 && prize_of(mission, 1).service == 5);
    assert_true(prize_of(mission, 2).value == 2 && prize_of(mission, 2).service == 7);
    assert_string_equal(prize_of(mission, 2).name, "\\ud83d\\udd27");
    assert_string_equal(prize_of(mission, 3).name, "🔧");
    assert_true(isinf(sortie_mission_rules(mission).deadline));
    assert_refused("m.yaml", GRID "<<: [3]", "what << merges is '3'");
    assert_refused("m.yaml", GRID "<<: {speed: 1, speed: 2}", "speed is given twice");
    assert_refused("m.yaml", GRID "deadline: ''", "deadline is empty");
    assert_null(read_text("m.yaml", GRID, &(sortie_setting){"deadline", ""}, 1));
}

static void faults_have_a_place_and_a_cure(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {GRID "deadlin: 3", "m.yaml:5:1: there is no key 'deadlin'; did you mean 'deadline'?"},
        {GRID "speed: 1\nspeed: 2", "m.yaml:6:1: speed is given twice"},
        {GRID "battery: 5\ncharge: 6", "m.yaml:6:9: charge is 6, above"},
        {GRID "deadline: 1,5", "must be a time"},
        {GRID "reserve: 5%", "not given"},
        {GRID "start: [1, 1]", "in a wall; the nearest walkable position is [1, 0]"},
        {GRID "goal: [0.5, 0]", "not a cell"},
        {GRID "prizes: [{name: C}]", "'C' is not on the map"},
        {GRID "prizes: [{name: A, value: 0.0001}]", "three decimals"},
        {GRID "prizes: [A, A]", "two prizes called 'A'"},
        {"grid: |\n  @.\n  .?\n",
         "m.yaml:3:4: the symbol '?' at [1, 1] has no meaning; give it one, as in `legend: {wall: \"?\"}`"},
        {"grid: '@XX'", "legend: {wall: \"X\"}"},
        {"grid: |\n  @.\n  .\n", "m.yaml:3:4: row 2 has 1 cells"},
        {"grid: '@.@'", "second start"},
        {"{grid: '@|.', moves: 8}", "1:22: stairs need 4 moves"},
        {"grid: '@|.'\nobjective: score-then-total", "2:12: stairs and objective score-then-total do not go"},
        {"grid: '@|A'\nspeed: 1\nprizes: [{name: speed, at: [2, 0], service: 0.5}]", "1:1: stairs need whole"},
        {"grid: [[[[[[[[[[[[[[[[[[[[", "nested past the limit"},
        {"grid: 'caf\xe9'", "UTF-8"},
        {GRID "speed:\xc2\xa0"
              "1\nsnap: 1\n",
         "m.yaml:5:7: this no-break space"},
        {"```yaml\n" GRID "```", "m.yaml:1:1: this Markdown fence"},
        {"{\"$schema\": \"http://x\",\n // the map\n \"grid\": \"@\"}", "m.yaml:2:2: a comment begins with #"},
        {"", "no mission"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) assert_refused("m.yaml", CASES[i][0], CASES[i][1]);
    char bomb[2048] = "a0: &a0 [1, 1, 1, 1]\n";
    for (int i = 1; i < 30; i++)
        sprintf(bomb + strlen(bomb), "a%d: &a%d [*a%d, *a%d, *a%d]\n", i, i, i - 1, i - 1, i - 1);
    assert_refused("m.yaml", bomb, "aliases expanded");
}

static void snapping_and_an_idle_mission_warn(void **state) {
    (void)state;
    assert_non_null(read_text("m.yaml", "{grid: '#..', start: [0, 0], snap: 1}", NULL, 0));
    assert_contains(last_warnings(), "moved by 1 to [1, 0]");
    assert_contains(last_warnings(), "neither goal nor prize");
}

static void lists_of_points(void **state) {
    (void)state;
    static const char *const SAME[] = {
        "name,x,y,value,service\nCafé,2,0,5.5,90",
        "\xef\xbb\xbfsep=;\r\nName;X;Y;Score;Service [min]\r\n;;\r\nCafé;2;0;5,5;1,5\r\n",
        "Tuesday, first round\n\nvalue\ty\tx\tid\tservice\tnotes\n5.5\t0\t2\tCafé\t1.5 min\tfoo\t\n",
        "name, x (m), y, value, service\r\"Café\", 2, 0, \"5,5\", 90\r"};
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        put_file("p.csv", SAME[i]);
        sortie_point prize = prize_of(read_text("m.yaml", "{grid: '@..', prizes: p.csv}", NULL, 0), 0);
        assert_string_equal(prize.name, "Café");
        assert_true(prize.at.x == 2 && prize.value == 5.5 && prize.service == 90);
    }
    static const char *const BAD[][2] = {{"a,1,0\n", "no header"},
                                         {"x,y,valeu\n1,0,2", "did you mean 'value'"},
                                         {"x,y,value\n1,0,5,5", "p.csv:2: the row has 4 cells"},
                                         {"x,y,value\n1,0,\"1,234\"", "decimals or thousands"},
                                         {"x;y;value\n1;0;1.234\n2;0;5,5", "different marks"},
                                         {"name,x,y\nCaf\xe9,1,0", "p.csv:2: this line is not UTF-8"},
                                         {"name,x,y\n\"a,1,0\nb,2,0", "never closed"},
                                         {"x (mm),y\n1,0", "convert it"}};
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        put_file("p.csv", BAD[i][0]);
        assert_refused("m.yaml", "{grid: '@..', prizes: p.csv}", BAD[i][1]);
    }
}

/* Builds a locale with a decimal comma, as a host program might set. */
static void the_locale_changes_nothing(void **state) {
    (void)state;
    put_file("comma", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    assert_int_not_equal(system("localedef -c -i ./comma ./xx 2> /dev/null"), -1); /* NOLINT(cert-env33-c) */
    setenv("LOCPATH", ".", 1);
    if (!setlocale(LC_NUMERIC, "xx")) skip();
    const sortie_mission *mission =
        read_text("m.yaml", "{grid: '@A', speed: 0.8, prizes: [{name: A, value: 1.5}]}", NULL, 0);
    FILE *out = capture();
    sortie_write_plan_json(out, mission, solve_checked(solver_with(true), mission, NULL));
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_NUMERIC, "C");
    assert_contains(captured(out), "\"score\": 1.5, \"score_bound\": 1.5, \"time\": 2.5,");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(units_and_percentages),
                                       cmocka_unit_test(flags_win),
                                       cmocka_unit_test(legends),
                                       cmocka_unit_test(files_as_people_save_them),
                                       cmocka_unit_test(empty_values_merge_keys_and_escapes),
                                       cmocka_unit_test(faults_have_a_place_and_a_cure),
                                       cmocka_unit_test(snapping_and_an_idle_mission_warn),
                                       cmocka_unit_test(lists_of_points),
                                       cmocka_unit_test(the_locale_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
