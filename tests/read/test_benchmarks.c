/* Moving AI and OPLib files. */
#include "support/support.h"

static void scenarios_as_they_come(void **state) {
    (void)state;
    static const char *const SAME[] = {"version 1\n0\tmaps/dao/a b.map\t3\t2\t0\t0\t2\t0\t9.9\n",
                                       "version 1.0\r\n\r\n7 C:\\maps\\a b.map 3 2 0 0 2 0 0"};
    put_file("a b.map", "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.TG\r\n.S.");
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        assert_close(solve_checked(solver_with(true), read_text("a.scen", SAME[i], NULL, 0), NULL)->time, 4);
        assert_contains(last_warnings(), "swamp");
    }
    assert_refused("a.scen", "0 a b.map 4 2 0 0 2 0 0", "for a map of 4 by 2");
    assert_refused("a.scen", "version 1\n0 a.map 3 2 0 0 2\n", "a.scen:2:1: a row must have");
    assert_refused("a.map", "type octile\nheight 2\nwidth 3\nmap\n...\n", "cut off");
    assert_refused("a.map", "type octile\nheight 9000\nwidth 9000\nmap\n", "past the limit");
}

static void letters_of_either_case_and_foreign_ones(void **state) {
    (void)state;
    sortie_setting start = {"start", "0,0"};
    const sortie_mission *mission = read_text("a.map", "type octile\nheight 1\nwidth 7\nmap\n.gsotw@", &start, 1);
    for (int x = 0; x < 7; x++) assert_int_equal(sortie_map_cost(sortie_mission_map(mission), x, 0), x < 3);
    assert_contains(last_warnings(), "swamp");
    assert_refused("a.map", "type octile\nheight 1\nwidth 2\nmap\n.C", "a.map:5:2: 'C' is none of Moving AI's symbols");
}

static void missions_share_the_map_that_they_name(void **state) {
    (void)state;
    put_file("level.txt", "@..<");
    const char *text = "{\"map\": \"level.txt\"}\n{\"map\": \"level.txt\", \"deadline\": 2}\n";
    sortie_reader *reader = sortie_reader_open_text(text, strlen(text), "m.jsonl", NULL, NULL);
    sortie_mission *missions[] = {sortie_mission_create(), sortie_mission_create()};
    for (int i = 0; i < 2; i++) assert_int_equal(sortie_reader_next(reader, missions[i], NULL), SORTIE_READ_MISSION);
    sortie_reader_destroy(reader);
    assert_ptr_equal(sortie_mission_map(missions[0]), sortie_mission_map(missions[1]));
    sortie_mission_destroy(missions[0]);
    assert_close(solve_checked(solver_with(true), missions[1], NULL)->reason.needs, 3);
    sortie_mission_destroy(missions[1]);
}

#define POINTS "\nNODE_COORD_SECTION\n1 0 0\n2 10 10\n3 0 1"
#define WEIGHTS "EXPLICIT\nEDGE_WEIGHT_FORMAT: "

static void every_weight_of_tsplib(void **state) {
    (void)state;
    static const struct {
        const char *type;
        double first_to_second;
    } CASES[] = {{"EUC_2D" POINTS, 14},
                 {"CEIL_2D" POINTS, 15},
                 {"ATT" POINTS, 5},
                 {"GEO" POINTS, 1571},
                 {WEIGHTS "UPPER_ROW\nEDGE_WEIGHT_SECTION\n7 8\n9", 7},
                 {WEIGHTS "LOWER_DIAG_ROW \nEDGE_WEIGHT_SECTION\n0 7 0 8 9 0", 7},
                 {WEIGHTS "UPPER_DIAG_COL\nEDGE_WEIGHT_SECTION\n0 7 0 8 9 0", 7},
                 {WEIGHTS "FULL_MATRIX\nEDGE_WEIGHT_SECTION\n0 7 8 7 0 9 8 9 0", 7}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "NAME : a: b\r\nTYPE: OP\nDIMENSION : 3\nCOST_LIMIT : 9999\nEDGE_WEIGHT_TYPE : "
                 "%s\nNODE_SCORE_SECTION\n1 4\n2 2\n3 1\nDEPOT_SECTION\n1\n-1\nEOF",
                 CASES[i].type);
        const sortie_mission *mission = read_text("a.oplib", text, NULL, 0);
        assert_close(sortie_tabulate(solver_with(true), mission, NULL, NULL)->times[1], CASES[i].first_to_second);
        const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
        assert_close(plan->score, 7); /* the depot's own score counts */
        assert_string_equal(plan->stops[plan->stop_count - 1].name, "1");
    }
    assert_refused("a.oplib", "DIMENSION: 10001\n", "limit");
    assert_refused("a.oplib", "DIMENSION: 4" POINTS "\nEOF", "is DIMENSION right?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenarios_as_they_come), cmocka_unit_test(letters_of_either_case_and_foreign_ones),
        cmocka_unit_test(missions_share_the_map_that_they_name), cmocka_unit_test(every_weight_of_tsplib)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
