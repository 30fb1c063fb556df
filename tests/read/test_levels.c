/* Keys, doors and refills, as the mission's getters show them. */
#include "support/support.h"

#define HALL "grid: ['@.....', '..#..<']\n"

static const sortie_mission *read_with(const char *text, const sortie_setting *flags, int count) {
    const sortie_mission *mission = read_text("m.yaml", text, flags, count);
    if (!mission) fail_msg("%s", last_error());
    return mission;
}

static const sortie_mission *read_level(const char *text) {
    return read_with(text, NULL, 0);
}

/* Each as name:key, its count, a ! if it spends, and its cells. */
static const char *doors_of(const sortie_mission *mission) {
    FILE *out = capture();
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_DOOR); i++) {
        sortie_door door = sortie_mission_door(mission, i);
        fprintf(out, "%s%s:%s*%d%s", i ? "; " : "", door.name ? door.name : "", door.key, door.count,
                door.spends ? "!" : "");
        for (int cell = 0; cell < door.cell_count; cell++)
            fprintf(out, " %g,%g", door.cells[cell].x, door.cells[cell].y);
    }
    return captured(out);
}

/* Each as name:key=value. */
static const char *prizes_of(const sortie_mission *mission) {
    FILE *out = capture();
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++) {
        sortie_point prize = sortie_mission_point(mission, SORTIE_PRIZE, i);
        fprintf(out, "%s%s:%s=%g", i ? " " : "", prize.name, sortie_mission_key(mission, i), prize.value);
    }
    return captured(out);
}

static void the_legend_pairs_keys_and_doors_in_order(void **state) {
    (void)state;
    const sortie_mission *mission = read_level("{grid: '@aczAC<', legend: {key: a-z, door: A-Z}}");
    assert_string_equal(doors_of(mission), "A:a*1 4,0; C:c*1 5,0");
    assert_string_equal(prizes_of(mission), "a:a=0 c:c=0 z:z=0");
    assert_string_equal(last_warnings(), "");
    assert_string_equal(doors_of(read_level("{grid: '@kXY<', legend: {key: kk, door: XY}}")), "X:k*1 2,0; Y:k*1 3,0");
    assert_string_equal(doors_of(read_level("{grid: '@é▒<', legend: {key: é, door: ▒}}")), "▒:é*1 2,0");
    assert_string_equal(doors_of(read_level("{grid: 'StT<', legend: {key: a-z, door: A-Z, start: S}}")), "T:t*1 2,0");
}

static void cells_that_touch_side_by_side_are_one_door(void **state) {
    (void)state;
    const sortie_mission *mission = read_level("grid: [A.A.A., AAA..A, '@aBB.<']\nlegend: {key: aa, door: AB}\n"
                                               "doors: [{name: A3, count: 2}]");
    assert_string_equal(doors_of(mission), "A1:a*1 0,0 0,1 1,1 2,1 2,0; A2:a*1 4,0; A3:a*2 5,1; B:a*1 2,2 3,2");
}

static void entries_amend_what_is_drawn_or_add_to_it(void **state) {
    (void)state;
    const sortie_mission *mission = read_level(
        "grid: ['@a$$AZ', '.....<']\nlegend: {key: a-z, door: A-B, prize: $}\n"
        "prizes: [{name: a, value: 3}, {name: $2, key: gem}, {name: lever, at: [0, 1]}]\n"
        "doors: [{name: A, spends: yes}, {name: Z, key: $, count: 2}, {name: Q, key: q},\n"
        "        {name: gate, at: [[3, 1], [4, 1]], key: lever}, {at: [1, 1], key: gem}, {at: [5, 0], count: 1}]");
    assert_string_equal(doors_of(mission), "A:a*1! 4,0; Z:$*1 5,0; gate:lever*1 3,1 4,1; :gem*1 1,1");
    assert_string_equal(prizes_of(mission), "$1:$=1 $2:gem=1 a:a=3 lever:lever=1");
    assert_string_equal(last_warnings(), "");
}

static void refills_are_drawn_or_listed(void **state) {
    (void)state;
    static const double ADDS[] = {INFINITY, 2, 60, 5, INFINITY};
    const sortie_mission *mission = read_level(
        "grid: '@rrs..<'\nlegend: {refill: r}\nbattery: 10\n"
        "refills: [{at: [2, 0], adds: 2}, {name: s, adds: 1 min}, {name: can, at: [4, 0], adds: 50%}, [5, 0]]");
    assert_int_equal(sortie_mission_count(mission, SORTIE_REFILL), COUNT_OF(ADDS));
    for (int i = 0; i < COUNT_OF(ADDS); i++) {
        assert_close(sortie_mission_point(mission, SORTIE_REFILL, i).at.x, i + 1);
        assert_true(sortie_mission_refill_adds(mission, i) == ADDS[i]);
    }
    assert_string_equal(sortie_mission_point(mission, SORTIE_REFILL, 3).name, "can");
    mission = read_level(HALL "vehicles: [{battery: 8}]\nrefills: {at: [2, 1], adds: 25%}\nsnap: 1");
    assert_close(sortie_mission_refill_adds(mission, 0), 2);
    assert_contains(last_warnings(), "is moved by 1");
#define CAN HALL "power: 100 W\nbattery: 100 Wh\nrefills: {at: [1, 0], adds: 50 Wh}\n"
    assert_close(sortie_mission_refill_adds(read_level(CAN), 0), 1800);
    assert_close(sortie_mission_refill_adds(read_level(CAN "vehicles: [{power: 200 W}]"), 0), 900);
    assert_refused("m.yaml", HALL "refills: [{at: [1, 0], adds: 50%}]", "refills is given, but battery is not");
}

static void flags_replace_the_lists(void **state) {
    (void)state;
    sortie_setting flags[] = {{"doors", "{at: [1, 0], key: k}"},
                              {"doors", "[{at: '2,0', key: k, count: 3}]"},
                              {"refills", "3,0"},
                              {"refills", "[4, 0]"},
                              {"battery", "9"},
                              {"prize", "{at: [0, 1], key: k}"}};
    const sortie_mission *mission = read_with(HALL "doors: [{at: [3, 1], key: k}]", flags, COUNT_OF(flags));
    assert_string_equal(doors_of(mission), ":k*1 1,0; :k*3 2,0");
    assert_int_equal(sortie_mission_count(mission, SORTIE_REFILL), 2);
    assert_string_equal(last_warnings(), "");
}

static void a_key_in_a_sheet_stays_text(void **state) {
    (void)state;
    put_file("keys.csv", "name;x;y;value;Key\nred;1;0;0,5;1.500\ncoin;2;0;2;\n");
    assert_string_equal(prizes_of(read_level(HALL "prizes: keys.csv")), "red:1.500=0.5 coin:coin=2");
    assert_string_equal(last_warnings(), "");
}

static void missions_that_share_a_map_file_keep_their_own_symbols(void **state) {
    (void)state;
    static const char LINES[] = "{map: hall.txt, legend: {key: a}, doors: [{name: X, key: a}]}\n"
                                "{map: hall.txt, legend: {key: a}, doors: [{name: X, key: a, spends: true}]}\n"
                                "{map: hall.txt, legend: {key: a}, battery: 9, refills: [{name: X}]}\n";
    static const char *const DOORS[] = {"X:a*1 2,0", "X:a*1! 2,0", ""};
    put_file("hall.txt", "@aX<\n");
    sortie_mission *mission = sortie_mission_create();
    sortie_reader *reader = sortie_reader_open_text(LINES, strlen(LINES), "m.jsonl", NULL, NULL);
    for (int i = 0; i < COUNT_OF(DOORS); i++) {
        assert_int_equal(sortie_reader_next(reader, mission, NULL), SORTIE_READ_MISSION);
        assert_string_equal(doors_of(mission), DOORS[i]);
    }
    sortie_reader_destroy(reader);
    sortie_mission_destroy(mission);
}

static void a_key_that_nothing_has_is_told_once(void **state) {
    (void)state;
    read_level("grid: |\n  @A.A<\nlegend: {key: a, door: A}");
    assert_string_equal(last_warnings(),
                        "m.yaml:2:4: the door A1 at [1, 0] stays shut, as no prize has its key, 'a'\n");
}

static void faults_are_named(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"{grid: '@aAB<', legend: {key: a, door: AB}}", "the door B at [3, 0] has no key"},
        {"{grid: '@A<', legend: {key: null, door: A}}", "has no key"},
        {"{grid: '@aA<', legend: {key: ab, door: AA}}", "'A' is given two meanings"},
        {"{grid: '@aA<', legend: {key: a, door: A}, prizes: [A]}", "'A' is given two meanings"},
        {HALL "doors: [{name: gate, key: a}]", "m.yaml:2:9: door 'gate' is not on the map"},
        {HALL "doors: [{key: a}]", "no position"},
        {HALL "doors: [A]", "a mapping such as"},
        {HALL "doors: [{at: [1, 0], key: a, count: 1.5}]", "a whole number"},
        {HALL "doors: [{at: [1, 0], key: a, spend: true}]", "spends"},
        {HALL "doors: [{at: [1.5, 0], key: a}]", "is not a cell"},
        {HALL "doors: [{at: [2, 1], key: a}]", "m.yaml:2:9:"},
        {HALL "doors: [{at: [0, 0], key: a}]", "under the start"},
        {HALL "doors: [{at: [1, 0], key: a}, {at: [1, 0], key: b}]", "on another door"},
        {HALL "doors: [{at: [1, 0], key: a}, {at: [2, 0], key: a, spends: true}]",
         "m.yaml:2:31: one door of the key a"},
        {HALL "refills: [[2, 1]]", "let `snap` move it"},
        {HALL "refills: [[1, 0], [1, 0]]", "on another refill"},
        {HALL "refills: [{at: [1, 0], adds: -1}]", "adds"},
        {HALL "refills: [[1, 0]]\nvehicles: 2", "refills and vehicles do not go together"},
        {HALL "chargers: [{at: [1, 0], key: a}]", "key"},
        {"{times: [[0, 1], [1, 0]], doors: [{name: 2, key: a}]}", "doors needs a map"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) assert_refused("m.yaml", CASES[i][0], CASES[i][1]);
}

static void too_many_doors_are_refused(void **state) {
    (void)state;
    static char row[SORTIE_MAX_POINTS + 3], text[sizeof row + 100];
    for (int cells = SORTIE_MAX_LEVEL_POINTS + 1; cells <= SORTIE_MAX_POINTS + 1; cells += 7000) {
        snprintf(text, sizeof text, "{grid: '@a%s', legend: {key: a, door: A}}", (char *)memset(row, 'A', cells));
        assert_refused("m.yaml", text, "limit of 3000");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_legend_pairs_keys_and_doors_in_order),
                                       cmocka_unit_test(cells_that_touch_side_by_side_are_one_door),
                                       cmocka_unit_test(entries_amend_what_is_drawn_or_add_to_it),
                                       cmocka_unit_test(refills_are_drawn_or_listed),
                                       cmocka_unit_test(flags_replace_the_lists),
                                       cmocka_unit_test(a_key_in_a_sheet_stays_text),
                                       cmocka_unit_test(missions_that_share_a_map_file_keep_their_own_symbols),
                                       cmocka_unit_test(a_key_that_nothing_has_is_told_once),
                                       cmocka_unit_test(faults_are_named),
                                       cmocka_unit_test(too_many_doors_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
