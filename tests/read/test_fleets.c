/* The keys `vehicles` and `vehicle`, and team orienteering files. */
#include "support/support.h"

#define ROOM "grid: '@.A.B.#.', "
#define PAIR "{" ROOM "vehicles: [{name: a.1, start: [3, 0]}, {name: b}]}"
#define TABLE "names: [p, q, r], times: [[0, 1, 1], [1, 0, 1], [1, 1, 0]], "
#define FLAGS(...) (sortie_setting[]){__VA_ARGS__}, COUNT_OF(((sortie_setting[]){__VA_ARGS__}))
#define NO_FLAGS NULL, 0

/* What a vehicle ends up with. */
typedef struct {
    sortie_rules rules;
    double end_charge, start, goal; /* columns; the goal is the last one, or -1 for anywhere */
    int prizes;
} equipped;

static equipped equipment(const sortie_mission *fleet, int vehicle) {
    sortie_mission *alone = sortie_mission_alone(fleet, vehicle, NULL);
    assert_non_null(alone);
    equipped own = {sortie_mission_rules(alone), sortie_mission_get(alone, SORTIE_END_CHARGE),
                    sortie_mission_point(alone, SORTIE_START, 0).at.x, -1, sortie_mission_count(alone, SORTIE_PRIZE)};
    int goals = own.rules.end == SORTIE_END_AT_START ? 0 : sortie_mission_count(alone, SORTIE_GOAL);
    if (own.rules.end != SORTIE_END_ANYWHERE)
        own.goal = goals ? sortie_mission_point(alone, SORTIE_GOAL, goals - 1).at.x : own.start;
    sortie_mission_destroy(alone);
    return own;
}

static const sortie_mission *read_good(const char *text, const sortie_setting *flags, int count) {
    const sortie_mission *mission = read_text("m.yaml", text, flags, count);
    if (!mission) fail_msg("%s", last_error());
    return mission;
}

static void assert_ends(const sortie_mission *fleet, int vehicle, double start, double goal) {
    assert_close(equipment(fleet, vehicle).start, start);
    assert_close(equipment(fleet, vehicle).goal, goal);
}

static void a_number_gives_like_vehicles(void **state) {
    (void)state;
    assert_int_equal(sortie_mission_vehicle_count(read_good("{" ROOM "}", NO_FLAGS)), 0);
    assert_int_equal(sortie_mission_vehicle_count(read_good("{" ROOM "vehicles: 1}", NO_FLAGS)), 1);
    assert_int_equal(sortie_mission_vehicle_count(read_good(PAIR, FLAGS({"vehicles", "null"}))), 0);
    const sortie_mission *fleet = read_good(PAIR, FLAGS({"vehicles", "100"}));
    assert_int_equal(sortie_mission_vehicle_count(fleet), 100);
    assert_string_equal(sortie_mission_vehicle_name(fleet, 99), "100");
    assert_ends(fleet, 0, 0, 0);
}

static void rules_default_to_those_of_the_mission(void **state) {
    (void)state;
    const sortie_mission *fleet = read_good(
        "{" ROOM "now: 8:00, deadline: 9:00, battery: 100, charge: 50%, reserve: 10%, end_charge: 20%, "
        "vehicles: [{}, {battery: 5 min, deadline: 8:30 AM, charge_time: 1h}, {battery: none, deadline: none},"
        "{charge: 100%, reserve: 1, end_charge: 2%}]}",
        NO_FLAGS);
    static const double WANTED[][6] = {{32400, 100, 50, 10, 20, 0},
                                       {30600, 300, 150, 30, 60, 3600},
                                       {INFINITY, INFINITY, INFINITY, 0, 0, 0},
                                       {32400, 100, 100, 1, 2, 0}};
    for (int i = 0; i < COUNT_OF(WANTED); i++) {
        equipped own = equipment(fleet, i);
        double found[] = {own.rules.deadline, own.rules.battery, own.rules.charge,
                          own.rules.reserve,  own.end_charge,    own.rules.charge_time};
        assert_memory_equal(found, WANTED[i], sizeof found);
    }
    fleet = read_good("{" ROOM "reserve: 10%, vehicles: [{battery: 50}, {}]}", NO_FLAGS);
    assert_close(equipment(fleet, 0).rules.reserve, 5);
    assert_close(equipment(fleet, 1).rules.reserve, 0);
}

static void points_are_read_as_the_missions_are(void **state) {
    (void)state;
    const sortie_mission *fleet = read_good("{grid: '..A.<.#', snap: 1, vehicles: [{start: A}, {start: [6, 0], goal: "
                                            "start}, {start: '1,0', goal: any}, {start: A, goal: [A, [6, 0]]}]}",
                                            NO_FLAGS);
    assert_ends(fleet, 0, 2, 4);
    assert_ends(fleet, 1, 5, 5);
    assert_ends(fleet, 2, 1, -1);
    assert_ends(fleet, 3, 2, 5);
    assert_ends(read_good("{grid: '...', legend: {start: S}, vehicles: [{start: [1, 0]}]}", NO_FLAGS), 0, 1, 1);

    fleet = read_good("{" TABLE "vehicles: [{start: q}, {}]}", NO_FLAGS);
    assert_ends(fleet, 0, 1, 1);
    assert_ends(fleet, 1, 0, 0);
    assert_int_equal(equipment(fleet, 0).prizes, 1);
    assert_int_equal(equipment(read_good("{" TABLE "vehicles: [{start: q}]}", NO_FLAGS), 0).prizes, 2);
}

static void a_flag_moves_a_vehicle_but_not_its_home(void **state) {
    (void)state;
    const sortie_mission *fleet =
        read_good(PAIR, FLAGS({"vehicle", "a.1.start=1,0"}, {"vehicle", "{name: b, start: A, battery: 10}"},
                              {"vehicle", "b.end-charge=1.5"}));
    assert_ends(fleet, 0, 1, 3);
    assert_ends(fleet, 1, 2, 0);
    assert_close(equipment(fleet, 1).end_charge, 1.5);
    assert_ends(read_good(PAIR, FLAGS({"vehicle", "b.goal=start"}, {"vehicle", "b.start=[5, 0]"})), 1, 5, 5);
    assert_ends(read_good(PAIR, FLAGS({"goal", "B"}, {"vehicle", "b.start=A"})), 1, 2, 4);
    assert_ends(read_good("{" TABLE "vehicles: 1}", FLAGS({"vehicle", "1.start=r"})), 0, 2, 0);

    fleet = read_good("{" ROOM "start: [1, 0], vehicles: [{start: [3, 0]}, {}, {goal: start}]}", FLAGS({"start", "A"}));
    assert_ends(fleet, 0, 3, 3);
    assert_ends(fleet, 1, 2, 1);
    assert_ends(fleet, 2, 2, 1);
}

static void faults_name_their_cause(void **state) {
    (void)state;
    static const char *const BAD[][3] = {{"vehicles", "101", "limit of 100"},
                                         {"vehicles", "1e300", "limit of 100"},
                                         {"vehicles", "0", "from 1 to 100"},
                                         {"vehicles", "2.5", "whole number"},
                                         {"vehicles", "[]", "from 1 to 100"},
                                         {"vehicles", "{name: a}", "a number, any, or a list"},
                                         {"vehicles", "[a]", "keys and values"},
                                         {"vehicles", "[{name: 2}, {}]", "two vehicles are called 2"},
                                         {"vehicles", "[{batery: 5}]", "did you mean 'battery'"},
                                         {"vehicle", "2", "NAME.KEY=VALUE"},
                                         {"vehicle", "b.start=", "no value"},
                                         {"vehicle", "{start: A}", "no name"},
                                         {"vehicle", "c.start=A", "no vehicle 'c'"},
                                         {"vehicle", "b.moves=8", "no key 'moves'"},
                                         {"vehicle", "b.start=6,0", "vehicle b: start at [6, 0]"},
                                         {"vehicle", "b.goal=1.5,0", "vehicle b: [1.5, 0] is not a cell"},
                                         {"vehicle", "b.goal=Z", "vehicle b: goal 'Z'"},
                                         {"vehicle", "b.charge=5", "vehicle b: charge is given, but battery is not"}};
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        assert_null(read_text("m.yaml", PAIR, &(sortie_setting){BAD[i][0], BAD[i][1]}, 1));
        assert_contains(last_error(), BAD[i][2]);
    }
    assert_refused("m.yaml", "{grid: '..A', vehicles: [{start: A}, {}]}", "vehicle 2: the mission has no start");
    assert_null(read_text("m.yaml", "{" ROOM "}", FLAGS({"vehicle", "1.start=A"})));
    assert_contains(last_error(), "no fleet");
}

/* NULL on a fault. */
static sortie_mission *read_top(const char *text, sortie_error *error) {
    sortie_read_options options = {.format = SORTIE_FORMAT_TOP};
    sortie_reader *reader = sortie_reader_open_text(text, strlen(text), "p.txt", &options, error);
    sortie_mission *mission = sortie_mission_create();
    bool is_read = sortie_reader_next(reader, mission, error) == SORTIE_READ_MISSION;
    sortie_reader_destroy(reader);
    if (!is_read) sortie_mission_destroy(mission);
    return is_read ? mission : NULL;
}

static void team_orienteering(void **state) {
    (void)state;
    sortie_error error;
    static const char *const SAME[] = {"n 3\nm 2\ntmax 9.5\n0\t0\t0\n1\t1\t7\n2\t0\t0\n",
                                       "N;3;\r\nM;2;\r\nTmax;9.5;\r\n;;\r\n0;0;0\r\n1;1;7\r\n2;0;0",
                                       "3\n2\n9.5\n0 0 0\n1 1 7\n2 0 0\n"};
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        sortie_mission *fleet = read_top(SAME[i], &error);
        assert_int_equal(sortie_mission_vehicle_count(fleet), 2);
        assert_ends(fleet, 1, 0, 2);
        assert_close(equipment(fleet, 1).rules.deadline, 9.5);
        assert_close(sortie_mission_point(fleet, SORTIE_PRIZE, 0).value, 7);
        assert_close(sortie_map_table_time(sortie_mission_map(fleet), 0, 1), sqrt(2));
        sortie_mission_destroy(fleet);
    }
    static const char *const BAD[][2] = {{"n 3\nm 2\n", "before `tmax`"},
                                         {"n 3\ntmax 9\nm 2\n", "where `m`"},
                                         {"n 3\nm 101\n", "limit of 100"},
                                         {"n 3\nm 2\ntmax 9\n0 0 0\n1 1 7\n", "n is 3, but there are 2"}};
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        assert_null(read_top(BAD[i][0], &error));
        assert_contains(error.message, BAD[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_number_gives_like_vehicles),
                                       cmocka_unit_test(rules_default_to_those_of_the_mission),
                                       cmocka_unit_test(points_are_read_as_the_missions_are),
                                       cmocka_unit_test(a_flag_moves_a_vehicle_but_not_its_home),
                                       cmocka_unit_test(faults_name_their_cause),
                                       cmocka_unit_test(team_orienteering)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
