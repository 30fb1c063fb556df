/* Curves, slots, powers, and the keys that a charger has of its own. */
#include "support/support.h"

#define ROW "{grid: '@.+.A.<', "
#define ELECTRIC ROW "battery: 0.1 kWh, power: 200 W, " /* which lasts 1800 s */
#define FLAGS(...) (sortie_setting[]){__VA_ARGS__}, COUNT_OF(((sortie_setting[]){__VA_ARGS__}))
#define NO_FLAGS NULL, 0

static const sortie_mission *read_good(const char *text, const sortie_setting *flags, int count) {
    const sortie_mission *mission = read_text("m.yaml", text, flags, count);
    if (!mission) fail_msg("%s: %s", text, last_error());
    return mission;
}

/* As "level:time level:time dock slots". */
static void assert_charging(const sortie_mission *mission, int vehicle, int charger, const char *wanted) {
    sortie_charging charging = sortie_mission_charging(mission, vehicle, charger);
    char text[256];
    int used = 0;
    for (int i = 0; i < charging.count; i++)
        used += snprintf(text + used, sizeof text - used, "%g:%g ", charging.levels[i], charging.times[i]);
    snprintf(text + used, sizeof text - used, "%g %g", charging.dock_time, charging.slots);
    assert_string_equal(text, wanted);
}

static void energy_is_told_as_time(void **state) {
    (void)state;
    const sortie_mission *mission = read_good(
        ELECTRIC "charge: 50Wh, reserve: 10%, end_charge: 72 kJ, idle_power: 0.05 kW, charge_power: 400 watts}",
        NO_FLAGS);
    sortie_rules rules = sortie_mission_rules(mission);
    assert_close(rules.battery, 1800);
    assert_close(rules.charge, 900);
    assert_close(rules.reserve, 180);
    assert_close(sortie_mission_get(mission, SORTIE_END_CHARGE), 360);
    assert_close(sortie_mission_get(mission, SORTIE_IDLE_DRAIN), 0.25);
    assert_close(sortie_mission_get(mission, SORTIE_TIME_STYLE), SORTIE_SECONDS);
    assert_charging(mission, 0, 0, "1800:900 0 1");
    assert_close(sortie_mission_rules(read_good(ELECTRIC "charge: 90, idle_power: 0}", NO_FLAGS)).charge, 90);
    rules = sortie_mission_rules(read_good(ROW "power: 7W, battery: 1100 watt-hours, charge: 1.1\u00a0KWH}", NO_FLAGS));
    assert_true(rules.charge == rules.battery);
}

static void a_curve_has_many_spellings(void **state) {
    (void)state;
    static const char *const CURVES[] = {"[[80%, 40min], [100%, 1.5 h]]", "[[0, 0], [1440, 2400], [1800, 5400]]",
                                         "[[0%, 0 min], [24 min, '0:40:00'], [0.1 kWh, 90 min]]",
                                         "{80 Wh: 40 min, 100 %: 90 min}", "[[80 Wh, 40 min], [120 Wh, 140 min]]"};
    for (int i = 0; i < COUNT_OF(CURVES); i++) {
        assert_charging(read_good(ELECTRIC "}", FLAGS({"charge_time", CURVES[i]})), 0, 0, "1440:2400 1800:5400 0 1");
        char text[256];
        snprintf(text, sizeof text, ELECTRIC "vehicles: [{}, {charge_time: %s}]}", CURVES[i]);
        assert_charging(read_good(text, NO_FLAGS), 1, 0, "1440:2400 1800:5400 0 1");
        snprintf(text, sizeof text, ELECTRIC "chargers: [{at: [1, 0], charge_time: %s}]}", CURVES[i]);
        assert_charging(read_good(text, NO_FLAGS), 0, 1, "1440:2400 1800:5400 0 1");
    }
    assert_close(sortie_mission_rules(read_good(ROW "battery: 9, charge_time: [[100%, 4]]}", NO_FLAGS)).charge_time, 4);
}

static void a_charger_wins_over_a_vehicle_and_that_over_the_mission(void **state) {
    (void)state;
    const sortie_mission *fleet = read_good(
        ELECTRIC "charge_time: [[50%, 100]], dock_time: 5, slots: any, "
                 "vehicles: [{}, {battery: 50 Wh}, {charge_power: 100 W}, {charge_time: 7}], "
                 "chargers: [{at: [1, 0], charge_power: 0.8 kW, dock_time: 0, slots: 2}, {at: [3, 0], slots: 1}]}",
        NO_FLAGS);
    assert_charging(fleet, 0, 0, "900:100 5 inf");
    assert_charging(fleet, 1, 0, "450:100 5 inf");
    assert_charging(fleet, 2, 0, "1800:3600 5 inf");
    assert_charging(fleet, 3, 2, "1800:7 5 1");
    assert_charging(fleet, 1, 1, "900:225 0 2");
    assert_charging(fleet, 3, 1, "1800:450 0 2");
}

static void a_flag_wins_over_its_twin(void **state) {
    (void)state;
    assert_charging(read_good(ELECTRIC "charge_time: 5}", FLAGS({"charge-power", "200W"})), 0, 0, "1800:1800 0 1");
    assert_charging(read_good(ELECTRIC "charge_power: 9 W}", FLAGS({"charge-time", "5"})), 0, 0, "1800:5 0 1");
    assert_charging(read_good(ELECTRIC "charge_time: 5}", FLAGS({"charge-power", "null"})), 0, 0, "1800:5 0 1");
    assert_charging(read_good(ELECTRIC "vehicles: [{charge_power: 9 W}]}", FLAGS({"vehicle", "1.charge-time=5"})), 0, 0,
                    "1800:5 0 1");
    const sortie_mission *mission = read_good(ELECTRIC "idle_drain: 0.5}", FLAGS({"idle_power", "20W"}));
    assert_close(sortie_mission_get(mission, SORTIE_IDLE_DRAIN), 0.1);
}

static void an_entry_changes_the_charger_on_its_cell(void **state) {
    (void)state;
    static const char DOCK[] =
        ROW "battery: 9, chargers: [{name: dock, at: [2, 0], slots: 3, charge_time: 4}], goal: dock}";
    const sortie_mission *mission = read_good(DOCK, NO_FLAGS);
    assert_int_equal(sortie_mission_count(mission, SORTIE_CHARGER), 1);
    assert_string_equal(sortie_mission_point(mission, SORTIE_CHARGER, 0).name, "dock");
    assert_charging(mission, 0, 0, "9:4 0 3");
    assert_charging(read_good(DOCK, FLAGS({"charger", "{name: dock, slots: 2}"})), 0, 0, "9:4 0 2");
    mission = read_good("{grid: '@+#', battery: 9, snap: 1, chargers: [{at: [2, 0], slots: 3}]}", NO_FLAGS);
    assert_charging(mission, 0, 0, "9:0 0 3");
    mission = read_good(
        ROW "battery: 9, chargers: [{at: [1, 0], charge_time: 4}, {at: [1, 0], charge_time: [[100%, 4]]}]}", NO_FLAGS);
    assert_charging(mission, 0, 2, "9:4 0 1");
    mission = read_good("{times: [[0, 1], [1, 0]], names: [a, b], battery: 9, chargers: [{name: b, dock_time: 2}]}",
                        NO_FLAGS);
    assert_charging(mission, 0, 0, "9:0 2 1");
    assert_refused("m.yaml", "grid: '@.+<'\nchargers:\n- {at: [2, 0], slots: 2}\n- {at: [2, 0]}",
                   "m.yaml:4:3: this charger is in the same place as that on line 3, but they differ in slots");
}

static void lists_of_docks_have_the_same_keys(void **state) {
    (void)state;
    static const char *const LISTS[][2] = {
        {"d.csv",
         "name,x,y,charge_time,charge_power,dock_time,slots\na,1,0,\"[[80%, 40min]]\",,30,any\nb,3,0,,0.8kW,,2\n"},
        {"d.csv", "Docks\r\nName;X;Y;Charging time (min);Power (kW);Docking time in min;Bays\r\n"
                  "a;1;0;[[80%, 40]];;0,5;Any\r\nb;3;0;;0,8;;2,0\r\n"},
        {"d.csv", "x\ty\tcurve\tchargePowerW\tdock_time_s\tslots\n1\t0\t{80 Wh: 2400}\t\t30\tany\n3\t0\t\t800\t\t2\n"},
        {"d.yaml", "docks:\n  a: {pose: [1, 0, 0], charge_time: [[80%, 40 min]], dock_time: 30, slots: any}\n"
                   "  b: {pose: [3, 0, 0], charge_power_kW: 0.8, slots: 2, power: mains}\n"},
        {"d.yaml", "docking_server:\n  ros__parameters:\n    dock_plugins: [p]\n    docks: [a, b]\n"
                   "    a: {pose: [1, 0, 0], charge_time: '[[80%, 40 min]]', dock_time: 30, slots: any}\n"
                   "    b.pose: [3, 0, 0]\n    b.charge_power: 800 W\n    b.slots: 2\n"}};
    for (int i = 0; i < COUNT_OF(LISTS); i++) {
        put_file(LISTS[i][0], LISTS[i][1]);
        const sortie_mission *mission = read_good(ELECTRIC "}", FLAGS({"chargers", LISTS[i][0]}));
        assert_charging(mission, 0, 1, "1440:2400 30 inf");
        assert_charging(mission, 0, 2, "1800:450 0 2");
    }
    put_file("d.yaml", "ros__parameters: {docks: [a], a.pose: [1, 0, 0], a.skills: [plug]}");
    assert_int_equal(
        sortie_mission_needed_skills(read_good(ELECTRIC "}", FLAGS({"chargers", "d.yaml"})), SORTIE_CHARGER, 1), 1);
    static const char *const BAD[][2] = {
        {"x,y,slots\n1,0,1\n3,0,0\n", "d.csv:3: slots is 0"},
        {"x,y,charge_time\n1,0,\"[[50%, 9], [100%, 10]]\"\n", "d.csv:2: charge_time speeds up"},
        {"x,y,charge_time\n1,0,\"[[50%, 9]\"\n", "d.csv:2: charge_time is '[[50%, 9]'"},
        {"x,y,charge_time\n1,0,[[50%, 9]]\n", "put quotes round"},
        {"x,y,charge_time (min)\n1,0,\"[[80, 40]]\"\n", "has no unit"},
        {"x,y,max_soc\n1,0,80%\n", "looks like a rule"},
        {"x,y,bays\n1,0,-\n3,0,2\n", "looks like a rule"},
        {"x,y,power\n1,0,800\n", "with no unit"},
        {"x,y,power (hp)\n1,0,2\n", "looks like a rule"},
        {"x,y,slot\n1,0,2\n", "did you mean 'slots'"}};
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        put_file("d.csv", BAD[i][0]);
        assert_refused("m.yaml", ELECTRIC "chargers: d.csv}", BAD[i][1]);
    }
}

static void a_tiled_rule_gives_a_charger_its_keys(void **state) {
    (void)state;
    put_file("l.tmx", "<map width='2' height='1' tilewidth='8' tileheight='8'><objectgroup name='o'><object name='s'/>"
                      "<object name='c' x='9' y='1'><properties><property name='n' value='3'/></properties></object>"
                      "</objectgroup></map>");
    assert_charging(read_good("{map: l.tmx, battery: 8, tiled: [{is: start, name: s}, "
                              "{is: charger, name: c, slots: '{n}', charge_time: [[50%, '{n}']]}]}",
                              NO_FLAGS),
                    0, 0, "4:3 0 3");
}

static void fleets_of_any_size_and_the_objectives(void **state) {
    (void)state;
    const sortie_mission *mission = read_good(ROW "vehicles: any, objective: score-then-total}", NO_FLAGS);
    assert_true(sortie_mission_has_any_fleet(mission));
    assert_int_equal(sortie_mission_rules(mission).objective, SORTIE_SCORE_THEN_TOTAL);
    mission =
        read_good(ROW "vehicles: any}", FLAGS({"vehicles", "2"}, {"objective", "score-then-travel"}, {"slots", "any"}));
    assert_false(sortie_mission_has_any_fleet(mission));
    assert_int_equal(sortie_mission_rules(mission).objective, SORTIE_SCORE_THEN_TRAVEL);
    assert_null(read_text("m.yaml", ROW "vehicles: any}", FLAGS({"vehicle", "1.start=1,0"})));
    assert_contains(last_error(), "all are alike");
}

static void bad_input_is_refused_by_its_cause(void **state) {
    (void)state;
    static const char *const BAD[][2] = {
        {"battery: 5 Wh", "2:10: battery is '5 Wh', which needs power"},
        {"battery: 20 Ah\npower: 9 W", "2:10: battery is '20 Ah'; it must be in Wh or kWh, which is Ah times"},
        {"battery: 5000mAh", "volts"},
        {"battery: 500 W\npower: 9 W", "not a power"},
        {"battery: 1,5 kWh\npower: 9 W", "no comma"},
        {"battery: -5 Wh\npower: 9 W", "0 or more"},
        {"battery: 1e9 kWh\npower: 9 W", "past the limit"},
        {"battery: 5 Wh\npower: 200", "3:8: power is '200', with no unit"},
        {"battery: 5 Wh\npower: 0 W", "above 0"},
        {"battery: 5 Wh\npower: 8 A", "multiply by the volts"},
        {"power: 9 W", "battery is not"},
        {"battery: 9\nidle_power: 5 W", "3:13: idle_power needs power"},
        {"battery: 9\npower: 4 W\nidle_power: 5 W", "4:13: idle_power is 5 W, above the power of 4 W"},
        {"battery: 9\npower: 4 W\nidle_power: 1 W\nidle_drain: 1", "idle_power stands for idle_drain"},
        {"battery: 9\npower: 4 W\ncharge_power: 1 W\ncharge_time: 1", "charge_power stands for charge_time"},
        {"chargers: [{at: [1, 0], charge_power: 1 W, charge_time: 1}]", "charge_power stands for charge_time"},
        {"battery: 9\ncharge_power: 1 W", "3:15: charge_power needs power"},
        {"battery: 9\ncharge_time: 400 W", "give it as charge_power"},
        {"battery: 9\ncharge_time: [[1, 1], [2 Wh, 5]]", "3:23: charge_time in Wh needs power"},
        {"battery: 9\ncharge_time:\n- [3, 5]\n- [9, 6]", "5:3: charge_time speeds up"},
        {"battery: 9\ncharge_time:\n- [3, 5]\n- [9, 4]", "5:3: the time falls"},
        {"battery: 9\ncharge_time:\n- [0, 0]\n- [3, 5]\n- [3, 6]", "6:3: the level of point"},
        {"battery: 9\ncharge_time: [[0, 5], [9, 6]]", "dock_time"},
        {"battery: 9\ncharge_time: [80%, 40min]", "a list of [level, time]"},
        {"battery: 9\ncharge_time: []", "a list of [level, time]"},
        {"battery: 9\ncharge_time: [[40min, 80%]]", "3:23: '80%' stands where a time should be"},
        {"battery: 2 h\ncharge_time: [[80, 40min], [100, 90min]]", "seconds or a share"},
        {"vehicles: [{battery: 2 h}]\ncharge_time: [[0.8, 40min]]", "seconds or a share"},
        {"battery: 9\ncharge_time: [[6, 1], [100%, 9]]\nvehicles: [{}, {battery: 5}]", "3:23: vehicle 2: the level"},
        {"slots: 0", "2:8: slots is 0, so no vehicle could charge"},
        {"slots: 1.5", "a whole number, or any"},
        {"slots: -1", "a whole number, or any"},
        {"docked: true", "2:9: docked is set, but there is no charger at the start"},
        {"prizes: [{at: [1, 0], slots: 2}]", "there is no key 'slots'"},
        {"chargers: [{at: [1, 0], colour: red}]", "yaw, skills, charge_time, charge_power, dock_time, slots"},
        {"vehicles: [{slots: 2}]", "there is no key 'slots'"}};
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        char text[256];
        snprintf(text, sizeof text, "grid: '@.+<'\n%s", BAD[i][0]);
        assert_refused("m.yaml", text, BAD[i][1]);
    }
}

static void an_inspection_has_each_chargers_terms(void **state) {
    (void)state;
    const sortie_mission *fleet = read_good(
        ROW "battery: 10, charge_time: 4, vehicles: [{name: a}, {name: b, charge_time: 6}], "
            "chargers: [{name: fast, at: [1, 0], charge_time: [[50%, 1], [8, 2]], dock_time: 3, slots: any}]}",
        NO_FLAGS);
    FILE *out = capture();
    assert_true(sortie_write_inspection_text(out, fleet));
    assert_contains(captured(out),
                    ", 1 slot:\n    vehicle a: full in 4\n    vehicle b: full in 6\n"
                    "  fast at [1, 0], any number of slots: to 5 in 1, to 8 in 2, and no further; docking in 3\n");
    assert_true(sortie_write_inspection_json(out = capture(), fleet));
    const char *json = captured(out);
    assert_contains(json, "\"slots\": \"any\", \"charge_time\": [[5, 1], [8, 2]], \"dock_time\": 3");
    assert_contains(
        json, "\"slots\": 1, \"vehicles\": [{\"name\": \"a\", \"charge_time\": 4, \"dock_time\": 0}, {\"name\": \"b\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(energy_is_told_as_time),
        cmocka_unit_test(a_curve_has_many_spellings),
        cmocka_unit_test(a_charger_wins_over_a_vehicle_and_that_over_the_mission),
        cmocka_unit_test(a_flag_wins_over_its_twin),
        cmocka_unit_test(an_entry_changes_the_charger_on_its_cell),
        cmocka_unit_test(lists_of_docks_have_the_same_keys),
        cmocka_unit_test(a_tiled_rule_gives_a_charger_its_keys),
        cmocka_unit_test(fleets_of_any_size_and_the_objectives),
        cmocka_unit_test(bad_input_is_refused_by_its_cause),
        cmocka_unit_test(an_inspection_has_each_chargers_terms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
