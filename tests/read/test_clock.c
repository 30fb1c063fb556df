/* The keys of the clock and of replanning, and waypoint files read back. */
#include "support/support.h"

#define ROOM "grid: '@.A.B.#.', "
#define READ(text, ...)                                                                                                \
    read_good("m.yaml", text, (sortie_setting[]){__VA_ARGS__}, COUNT_OF(((sortie_setting[]){__VA_ARGS__})))

static const sortie_mission *read_good(const char *name, const char *text, const sortie_setting *flags, int count) {
    const sortie_mission *mission = read_text(name, text, flags, count);
    if (!mission) fail_msg("%s", last_error());
    return mission;
}

static const sortie_mission *read_plain(const char *text) {
    return read_good("m.yaml", text, NULL, 0);
}

static void assert_window(const sortie_mission *mission, int prize, double open, double close) {
    sortie_window window = sortie_mission_window(mission, prize);
    assert_true(window.open == open && window.close == close);
}

static void rules_reach_the_mission(void **state) {
    (void)state;
    const sortie_mission *mission =
        read_plain("{" ROOM "battery: 80, now: 7, dock_time: 3, idle_drain: 0.5, end_charge: 25%, fallback: yes}");
    static const double WANTED[] = {[SORTIE_NOW] = 7, 3, 0.5, 20, 1, SORTIE_PLAIN_TIMES};
    for (sortie_rule rule = SORTIE_NOW; rule <= SORTIE_TIME_STYLE; rule++)
        assert_close(sortie_mission_get(mission, rule), WANTED[rule]);
    assert_close(sortie_mission_get(read_plain("{" ROOM "service: 2 min}"), SORTIE_TIME_STYLE), SORTIE_SECONDS);
    assert_close(sortie_mission_get(read_plain("{" ROOM "now: 8:00, service: 2 min}"), SORTIE_TIME_STYLE),
                 SORTIE_TIME_OF_DAY);
    assert_refused("m.yaml", "{" ROOM "idle_drain: 2}", "from 0 to 1");
}

static void readings_as_people_write_them(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double seconds;
    } GOOD[] = {{"08:30", 30600},        {"8:30:15", 30615},  {"08:30:00.5", 30600.5}, {"8:30 AM", 30600},
                {"8:30\u202fpm", 73800}, {"12:05 a.m.", 300}, {"12:00:00 PM", 43200},  {"9pm", 75600},
                {"25:30", 91800},        {"2h", 7200}};
    for (int i = 0; i < COUNT_OF(GOOD); i++)
        assert_close(sortie_mission_get(READ("{" ROOM "}", {"now", GOOD[i].text}), SORTIE_NOW), GOOD[i].seconds);
    static const char *const BAD[] = {
        "8:60", "8:3", "8:", ":30", "-1:30", "13:00 PM", "8:30:15:00", "8:300", "2026-02-30 08:30", "am"};
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        assert_null(read_text("m.yaml", "{" ROOM "}", &(sortie_setting){"now", BAD[i]}, 1));
        assert_contains(last_error(), "time of day");
    }
}

static void windows_in_every_list(void **state) {
    (void)state;
    static const char *const SAME[][2] = {{"p.yaml", "[{name: a, at: [1, 0], window: [08:30, 10:00]}]"},
                                          {"p.yaml", "poses: [{x: 1, y: 0, open: 8:30, close: 10am}]"},
                                          {"p.csv", "x,y,open,close\n1,0,8:30 a.m.,10:00:00 AM\n"},
                                          {"p.csv", "X;Y;Open (h);Close (min)\r\n1;0;8,5;600\r\n"},
                                          {"p.csv", "x,y,window\n1,0,08:30 – 10:00\n"}};
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        put_file(SAME[i][0], SAME[i][1]);
        assert_window(READ("{grid: '@.', now: 08:00}", {"prizes", SAME[i][0]}), 0, 30600, 36000);
        assert_string_equal(last_warnings(), "");
    }
    const sortie_mission *mission =
        read_plain("{" ROOM "prizes: [{name: A, window: [null, 9]}, {name: B, window: [4, ~]}]}");
    assert_window(mission, 0, 0, 9);
    assert_window(mission, 1, 4, INFINITY);
    assert_refused("m.yaml", "{" ROOM "prizes: [{name: A, window: [22, 2]}]}", "past midnight");
    assert_refused("m.yaml", "{" ROOM "prizes: [{name: A, window: 5}]}", "[open, close]");
}

static const sortie_mission *read_window(const char *now, const char *window) {
    char text[256];
    snprintf(text, sizeof text, "{" ROOM "now: %s, prizes: [{name: A, window: %s}]}", now, window);
    return read_text("m.yaml", text, NULL, 0);
}

static void windows_fall_on_the_day_that_is_meant(void **state) {
    (void)state;
    enum { UNIX = 1772409600 / 3600, LOCAL = UNIX + 613608 }; /* the hour at which 2 March 2026 begins */
    static const struct {
        const char *now, *window;
        double open, close; /* hours */
    } CASES[] = {{"08:00", "5:00 - 8:00 PM", 17, 20},
                 {"08:00", "5-8pm", 17, 20},
                 {"08:00", "11 - 2 PM", 11, 14},
                 {"08:00", "9am to 5", 9, 17},
                 {"08:00", "noon\u2014midnight", 12, 24},
                 {"08:00", "10-2 a.m.", 22, 26},
                 {"08:00", "8.30\u2009\u2013\u20099.30\u202fpm", 20.5, 21.5},
                 {"08:00", "[08:00, 9 PM]", 8, 21},
                 {"22:00", "23:30-00:30", 23.5, 24.5},
                 {"23:45", "23:30-00:30", 23.5, 24.5},
                 {"00:15", "23:30-00:30", 0, 0.5},
                 {"00:45", "23:30-00:30", 0, 0.5},
                 {"24:15", "23:30-00:30", 23.5, 24.5},
                 {"08:00", "22:00-02:00", 22, 26},
                 {"22:00", "01:00-02:00", 25, 26},
                 {"18:00", "05:00-06:00", 29, 30},
                 {"18:00", "05:00-06:01", 5, 6 + 1 / 60.0},
                 {"10:00", "08:00-09:00", 8, 9},
                 {"79200", "01:00-02:00", 25, 26},
                 {"08:00", "[30600, 36000]", 8.5, 10},
                 {"2026-03-02 22:00", "01:00-02:00", LOCAL + 25, LOCAL + 26},
                 {"02.03.2026 08:00", "[2026/03/02, 3/13/2026 1:00 PM]", LOCAL, LOCAL + 11 * 24 + 13},
                 {"2026-03-02T08:00:00.000", "2026-03-03 22:00 - 02:00", LOCAL + 46, LOCAL + 50},
                 {"2026-03-02 08:00", "[46083.375, 46083.5]", LOCAL + 9, LOCAL + 12},
                 {"2 Mar 2026 08:00", "['March 2, 2026 9:00 AM', 02-Mar-2026 10:00]", LOCAL + 9, LOCAL + 10},
                 {"3981427200", "[2026-03-02 09:00, 2026-03-02 10:00]", LOCAL + 9, LOCAL + 10},
                 {"2026-03-02T00:30+01:00", "09:00-10:00", UNIX + 8, UNIX + 9},
                 {"1772438400", "2026-03-02T04:00-05:00/2026-03-02T15:30+0530", UNIX + 9, UNIX + 10},
                 {"2026-03-02T08:00:00Z", "[1772442000, 1772445600000]", UNIX + 9, UNIX + 10}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const sortie_mission *mission = read_window(CASES[i].now, CASES[i].window);
        if (!mission) fail_msg("%s", last_error());
        sortie_window window = sortie_mission_window(mission, 0);
        if (window.open != 3600 * CASES[i].open || window.close != 3600 * CASES[i].close)
            fail_msg("%s at %s is %f to %f", CASES[i].window, CASES[i].now, window.open / 3600, window.close / 3600);
    }
    const sortie_mission *fleet = read_plain("{" ROOM "now: 22:00, deadline: 06:00, vehicles: [{deadline: 1am}, {}]}");
    assert_close(sortie_mission_rules(fleet).deadline, 30 * 3600);
    sortie_mission *first = sortie_mission_alone(fleet, 0, NULL);
    assert_close(sortie_mission_rules(first).deadline, 25 * 3600);
    sortie_mission_destroy(first);
}

static void doubtful_readings_are_refused(void **state) {
    (void)state;
    static const char *const CASES[][3] = {{"null", "08:00-09:00", "`now` is not given"},
                                           {"08:00", "[9, 17]", "hours or seconds"},
                                           {"08:00", "[8.30, null]", "hours or seconds"},
                                           {"8", "09:00-10:00", "now is '8'"},
                                           {"0800", "[0830, 1700]", "hours or seconds"},
                                           {"08:00", "[1h, 10h]", "span"},
                                           {"08:00", "[3600, 7200]", "span"},
                                           {"08:00", "[2026-03-02 09:00, null]", "with its date"},
                                           {"null", "[1772442000, null]", "Unix"},
                                           {"1772438400", "[600, 900]", "Unix"},
                                           {"1772438400", "09:00-10:00", "UTC"},
                                           {"1772438400", "[2026-03-02 09:00, null]", "zone"},
                                           {"2026-03-02 08:00", "[2026-03-02T09:00Z, null]", "zone"},
                                           {"2026-03-02 08:00", "[02/03/2026 09:00, null]", "year first"},
                                           {"2026-03-02 08:00", "[null, 2026-03-03]", "whole day"},
                                           {"08:00", "09:00-12:00 14:00", "a range of hours"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_null(read_window(CASES[i][0], CASES[i][1]));
        assert_contains(last_error(), CASES[i][2]);
    }
    assert_refused("m.yaml", "{" ROOM "now: 09:00, deadline: 8h}", "span");
    assert_refused("m.yaml", "{" ROOM "now: 09:00, deadline: 28800}", "before `now`");
    assert_refused("m.yaml", "{" ROOM "now: 22:00, deadline: 06:00, prizes: [{name: A, open: 01:00}]}", "tomorrow's");
    put_file("m.yaml", "{" ROOM "deadline: 17:00, reserve: 1}");
    sortie_mission *inspected = sortie_mission_load("m.yaml", &(sortie_read_options){.for_inspection = true}, NULL);
    assert_non_null(inspected);
    sortie_mission_destroy(inspected);
}

static void durations_as_people_write_them(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double seconds;
    } GOOD[] = {{"00:15:00", 900}, {"1:30:00", 5400},         {"PT15M", 900},
                {"P1DT1H", 90000}, {"15 mins", 900},          {"2 days", 172800},
                {"1h30m", 5400},   {"1 hr and 5 min.", 3900}, {"1 day, 0:00:01.5", 86401.5}};
    for (int i = 0; i < COUNT_OF(GOOD); i++)
        assert_close(sortie_mission_rules(READ("{" ROOM "}", {"battery", GOOD[i].text})).battery, GOOD[i].seconds);
    assert_refused("m.yaml", "{" ROOM "service: 15:00}", "0:15:00");
    assert_refused("m.yaml", "{" ROOM "service: P1M}", "20 min");
    assert_refused("m.yaml", "{" ROOM "battery: 500 m}", "20 min");
}

static void battery_rules_need_a_battery(void **state) {
    (void)state;
    assert_refused("m.yaml", "{" ROOM "charge_time: 60}", "charge_time is given, but battery is not");
    assert_refused("m.yaml", "{" ROOM "vehicles: [{battery: 9}, {reserve: 1}]}", "reserve is given");
    read_plain("{" ROOM "reserve: 1, battery: none}");
    read_plain("{" ROOM "reserve: 1, vehicles: [{battery: 9}, {}]}");
}

static void dated_plans_keep_their_fractions(void **state) {
    (void)state;
    const sortie_mission *mission = read_plain("{grid: '@.A<', speed: 8, now: 2026-03-02T08:00:00Z}");
    const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
    assert_true(plan->time == 0.375 && plan->stops[1].arrive == 1772438400.25);
    sortie_plan forged = *plan;
    sortie_stop stops[3];
    forged.stops = memcpy(stops, plan->stops, sizeof stops);
    stops[1].arrive -= 0.01;
    sortie_verdict verdict;
    assert_true(sortie_check(mission, &forged, &verdict, NULL));
    assert_false(verdict.holds);
}

static void done_adds_up(void **state) {
    (void)state;
    const sortie_mission *mission = READ("grid: '@ABCD'", {"done", "A, B"}, {"done", "[D]"}, {"done", ""});
    for (int i = 0; i < 4; i++) assert_int_equal(sortie_mission_is_done(mission, i), i != 2);
    assert_true(
        sortie_mission_is_done(read_plain("{grid: '@.', prizes: [{name: 'a,b', at: [1, 0]}], done: ['a,b']}"), 0));
    assert_refused("m.yaml",
                   "{grid: '@.', prizes: [{name: bay 12, at: [1, 0]}, {name: bay 3, at: [1, 0]}], done: bay3}",
                   "did you mean 'bay 3'");
}

static void fallback_skips_what_is_not_walkable(void **state) {
    (void)state;
    static const char TEXT[] = "{grid: '@.#', chargers: [[2, 0]], prizes: [{name: a, at: [2, 0], required: true}, "
                               "{name: b, at: [1, 0], open: 3}]}";
    assert_refused("m.yaml", TEXT, "misplaced");
    const sortie_mission *mission = READ(TEXT, {"fallback", NULL});
    assert_contains(last_warnings(), "skipped, though it is required");
    assert_int_equal(sortie_mission_count(mission, SORTIE_PRIZE), 1);
    assert_int_equal(sortie_mission_count(mission, SORTIE_CHARGER), 0);
    assert_window(mission, 0, 3, INFINITY);
}

static double end_of(const sortie_mission *mission) {
    const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
    return plan->stops[plan->stop_count - 1].at.x;
}

static void home_stays_when_the_start_moves(void **state) {
    (void)state;
    const sortie_setting moved = {"start", "3,0"};
    assert_close(end_of(READ("{" ROOM "start: [1, 0]}", moved)), 1);
    assert_close(end_of(READ("{" ROOM "start: [1, 0], goal: start}", moved)), 1);
    assert_close(end_of(READ("{" ROOM "goal: start}", moved)), 0);
    assert_close(end_of(READ("{" ROOM "}", moved)), 3);
    assert_close(end_of(READ("{" ROOM "start: [1, 0]}", moved, {"goal", "start"})), 3);
    assert_close(end_of(READ("{grid: '..A..<', start: [1, 0]}", moved)), 5);
    assert_close(end_of(read_good("m.txt", "@.A..", &moved, 1)), 3);
    assert_close(end_of(READ("{times: [[0, 1, 1], [1, 0, 1], [1, 1, 0]], start: '2'}", {"start", "3"})), 1);
}

static void assert_round_trip(const char *map, const char *rest, bool is_csv) {
    enum { MOST = 16 };
    char text[512];
    snprintf(text, sizeof text, "{%s, battery: 7, charge_time: 7, idle_drain: 0, service: 1.5, required: true, %s}",
             map, rest);
    const sortie_mission *mission = read_plain(text);
    const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
    FILE *out = capture();
    assert_true(sortie_write_waypoints(out, mission, plan, is_csv ? 0 : SORTIE_WAYPOINTS_YAML));
    const char *file = is_csv ? "w.csv" : "w.yaml", *written = captured(out);
    assert_contains(written, "battery");
    put_file(file, written);
    sortie_stop stops[MOST];
    int first = !is_csv, count = plan->stop_count - first;
    assert_in_range(count, 5, MOST);
    memcpy(stops, plan->stops + first, count * sizeof *stops);
    snprintf(text, sizeof text, "{%s, prizes: %s}", map, file);
    mission = read_plain(text);
    assert_string_equal(last_warnings(), "");
    assert_int_equal(sortie_mission_count(mission, SORTIE_PRIZE), count);
    for (int i = 0; i < count; i++) {
        sortie_point point = sortie_mission_point(mission, SORTIE_PRIZE, i);
        assert_close(point.at.x, stops[i].at.x);
        assert_close(point.service, stops[i].depart - stops[i].arrive);
        if (stops[i].kind == SORTIE_PRIZE) assert_string_equal(point.name, stops[i].point ? "b" : "=a");
    }
}

static void waypoints_read_back(void **state) {
    (void)state;
    for (int is_csv = 0; is_csv <= 1; is_csv++) {
        assert_round_trip(
            "grid: '@........'",
            "chargers: [{name: dock, at: [5, 0]}], prizes: [{name: =a, at: [8, 0]}, {name: b, at: [1, 0], open: 90}]",
            is_csv);
        assert_round_trip("names: [home, dock, =a, b], times: [[0, 5, 8, 1], [5, 0, 3, 4], [8, 3, 0, 7], [1, 4, 7, 0]]",
                          "chargers: [dock], prizes: [=a, {name: b, open: 90}]", is_csv);
    }
}

static void instances_with_windows(void **state) {
    (void)state;
    put_file("i.txt",
             "4 1 2 1\r\n0 200\r\n0 0 0 0 0 0 0 0 230\r\n\r\n1 1 2 10 7 1 1 1 5 20\r\n7 3 4 2 9 1 2 1 2 0 99\r\n");
    for (int is_cordeau = 0; is_cordeau <= 1; is_cordeau++) {
        sortie_read_options options = {.format = is_cordeau ? SORTIE_FORMAT_CORDEAU : SORTIE_FORMAT_SOLOMON};
        sortie_mission *mission = sortie_mission_load("i.txt", &options, NULL);
        assert_non_null(mission);
        assert_close(sortie_map_table_time(sortie_mission_map(mission), 0, 1), is_cordeau ? 2.23 : 2.2);
        assert_close(sortie_mission_rules(mission).deadline, 230);
        assert_window(mission, 0, 5, 20);
        sortie_point last = sortie_mission_point(mission, SORTIE_PRIZE, 1);
        assert_true(!strcmp(last.name, "7") && last.service == 2 && last.value == 9);
        sortie_mission_destroy(mission);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rules_reach_the_mission),
                                       cmocka_unit_test(readings_as_people_write_them),
                                       cmocka_unit_test(windows_in_every_list),
                                       cmocka_unit_test(windows_fall_on_the_day_that_is_meant),
                                       cmocka_unit_test(doubtful_readings_are_refused),
                                       cmocka_unit_test(durations_as_people_write_them),
                                       cmocka_unit_test(battery_rules_need_a_battery),
                                       cmocka_unit_test(dated_plans_keep_their_fractions),

                                       cmocka_unit_test(done_adds_up),
                                       cmocka_unit_test(fallback_skips_what_is_not_walkable),
                                       cmocka_unit_test(home_stays_when_the_start_moves),
                                       cmocka_unit_test(waypoints_read_back),
                                       cmocka_unit_test(instances_with_windows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
