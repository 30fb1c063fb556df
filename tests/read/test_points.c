/* Lists of points in every shape, and points that are misplaced. */
#include "support/support.h"

#define ROOM "grid: '@.......', "

static const sortie_mission *read_good(const char *text) {
    const sortie_mission *mission = read_text("m.yaml", text, NULL, 0);
    if (!mission) fail_msg("%s", last_error());
    return mission;
}

static sortie_point first_prize(const char *file, const char *content) {
    char text[128];
    put_file(file, content);
    snprintf(text, sizeof text, "{" ROOM "prizes: %s}", file);
    return sortie_mission_point(read_good(text), SORTIE_PRIZE, 0);
}

static void every_shape_keeps_every_field(void **state) {
    (void)state;
#define RULES "value: 5, service: 1 min, required: true"
    static const char *const SAME[] = {
        "- {name: a, x: 3, y: 0, yaw: 1, " RULES "}",
        "- a: {x: 3, y: 0, theta: 1, " RULES "}",
        "a: {x: 3, y: 0, z: 0, yaw: 1, " RULES "}",
        "poses: [{name: a, at: [3, 0, 1], " RULES "}]",
        "waypoints: [{name: a, pose: {x: 3, y: 0, yaw: 1}, " RULES "}]",
        "waypoints: [{id: a, pose: [3, 0, 1], " RULES "}]",
        "waypoints: {waypoint0: {pose: [3, 0, 0], orientation: [0.87758256, 0, 0, 0.47942554], label: a, " RULES "}}",
        "poses: [{name: a, position: [3, 0, 0], orientation: [0, 0, 0.47942554, 0.87758256], " RULES "}]",
        "points: {a: {pose: [3, 0, 0, 0, 0, 0.47942554, 0.87758256], " RULES "}}",
        "goals: {a: {position: {x: 3, y: 0}, orientation: {yaw: 1}, " RULES "}}",
        "docks: {a: {type: t, id: 7, frame: map, pose: [3, 0, 1], " RULES "}}"};
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        sortie_point prize = first_prize("p.yaml", SAME[i]);
        assert_string_equal(prize.name, "a");
        assert_true(prize.at.x == 3 && prize.value == 5 && prize.service == 60 && prize.required && prize.has_yaw);
        assert_close(prize.yaw, 1);
        assert_string_equal(last_warnings(), "");
    }
    assert_false(first_prize("p.yaml", "a: [3, 0]").has_yaw);
    assert_close(first_prize("p.yaml", "waypoints: {waypoint0: {pose: [3, 0, 0], orientation: [0, 0, 0, 1]}}").yaw,
                 M_PI);
}

static void other_titles_give_the_same_prize(void **state) {
    (void)state;
    static const char *const SAME[][2] = {
        {"p.csv", "Name,X,Y,Profit,Duration (min),Mandatory,Earliest,Latest,yaw_deg\na,3,0,5,1,yes,600,900,90"},
        {"p.csv", "Stop;XCOORD.;YCOORD.;Points;SERVICE TIME;optional;READY TIME;DUE DATE;Heading [°]\n"
                  "a;3;0;5;60;no;600;900;90"},
        {"p.csv", "no,id,name,pos_x,pos_y,z,prize,dwellSeconds,must,tw-start-min,TW End in minutes,qz,qw,notes\n"
                  "1,7,a,3,0,2,5,60,1,10,15,0.70710678,0.70710678,wet floor"},
        {"p.csv", "name,x,y,value,wait,required,from,to,yaw,frame\na,3,0,5,60,y,10 min,15 min,90°,bot/map"},
        {"p.csv", "name,x,y,value,task_time,essential,arrive_after,latest_visit,yaw_deg\na,3,0,5,60,X,600,900,90"},
        {"p.json", "[{\"id\": \"a\", \"location\": [3, 0], \"score\": 5, \"serviceTime\": 60, \"isOptional\": false, "
                   "\"timeWindows\": [[600, 900]], \"yawDeg\": 90, \"note\": \"x-ray\"}]"},
        {"p.yaml",
         "a: {x: 3, y: 0, reward: 5, wait_min: 1, must: on, time_window: {start: 600, end: 900}, yaw: 90 deg}"},
        {"p.yaml", "{frame_id: /map, poses: [{name: a, position: [3, 0], orientation: [0.70710678, 0, 0, 0.70710678], "
                   "value: 5, stay: 60, required: true, window_min: [10, 15]}]}"}};
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        put_file(SAME[i][0], SAME[i][1]);
        const sortie_mission *mission = read_text("m.yaml", "grid: '@...'", &(sortie_setting){"prizes", SAME[i][0]}, 1);
        if (!mission) fail_msg("%s", last_error());
        sortie_point prize = sortie_mission_point(mission, SORTIE_PRIZE, 0);
        sortie_window window = sortie_mission_window(mission, 0);
        assert_string_equal(prize.name, "a");
        assert_true(prize.at.x == 3 && prize.value == 5 && prize.service == 60 && prize.required);
        assert_true(window.open == 600 && window.close == 900);
        assert_close(prize.yaw, M_PI / 2);
        assert_string_equal(last_warnings(), "");
    }
    assert_close(sortie_mission_point(read_good("{" ROOM "prizes: [{x: 3, y: 0, dwell: 4}]}"), SORTIE_PRIZE, 0).service,
                 4);
    assert_close(first_prize("p.yaml", "[{position: [3, 0], orientation: [0, 0, 0, 1]}, "
                                       "{position: [4, 0], orientation: [1, 0, 0, 0]}]")
                     .yaw,
                 M_PI);
}

static void what_is_doubtful_is_refused(void **state) {
    (void)state;
    static const char *const SHEETS[][2] = {{"x,y,Priority\n1,0,high", "ignore_columns"},
                                            {"x,y,slot\n1,0,08:30", "'slot' looks like a rule ('08:30')"},
                                            {"x,y,photo\n1,0,yes", "'photo' looks like a rule"},
                                            {"x,y,unload (min)\n1,0,5", "looks like a rule"},
                                            {"x,y,,value\n1,0,5 min,1", "has no title"},
                                            {"x,y,wait,duration\n1,0,1,2", "'wait' and 'duration' mean the same"},
                                            {"x,y,photo\n1,0,Y\n2,0,N", "'photo' looks like a rule"},
                                            {"x,y,time_to_visit\n1,0,30", "looks like a rule"},
                                            {"x,y,visit\n1,0,morning", "looks like a rule"},
                                            {"x,y,unloading\n1,0,30", "looks like a rule"},
                                            {"x,y,Gewinn\n1,0,30", "'Gewinn' looks like a rule ('30')"},
                                            {"Gewinn;x;y\n1;1;0\n5;2;0", "'Gewinn' looks like a rule"},
                                            {"x;y;height factor\n1;0;2,5", "looks like a rule"},
                                            {"x,y,valve\n1,0,7", "'valve' looks like a rule"},
                                            {"x,y,,value\n1,0,5,1", "has no title"},
                                            {"x,y,yaw\n1,0,135", "yaw_deg"},
                                            {"x_mm,y_mm\n1,0", "convert it"},
                                            {"x,y,frame_id\n1,0,odom", "frame 'odom'"},
                                            {"Name,Latitude,Longitude\na,52.5,13.4", "latitude and longitude"},
                                            {"name,x,y\na,1,0\nTotal,1,0", "row of totals"},
                                            {"name,x,y,value\na,1,0,1\nb,2,0,2\n,3,0,3", "row of totals"}};
    static const char *const TREES[][2] = {
        {"{frame_id: odom, poses: [{x: 3, y: 0}]}", "frame 'odom'"},
        {"{header: {frame_id: odom}, a: [3, 0]}", "frame 'odom'"},
        {"[{x: 1, y: 0, frame: one/map}, {x: 2, y: 0, frame: two/map}]", "one map"},
        {"{loop: true, poses: [{x: 3, y: 0}]}", "'loop' looks like a rule"},
        {"{goals: [[1, 0]], poses: [{x: 3, y: 0}]}", "under both"},
        {"poses: [{x: 3, y: 0, task: {wait: 2}}]", "'task' looks like a rule"},
        {"poses: [{position: [3, 0], orientation: [0.5, 0.5, 0.5, 0.5]}]", "w first or last"},
        {"[{x: 3, y: 0, yaw: 1, qz: 0, qw: 1}]", "the orientation gives 0"},
        {"[{x: 3, y: 0, time_windows: [[1, 2], 5]}]", "a list of those"},
        {"[{x: 3, y: 0, Gewinn: 30}]", "'Gewinn' looks like a rule"},
        {"a: [3, 0, 90]", "degrees"},
        {"[{name: a, lat: 52.5, lng: 13.4}]", "latitude and longitude"},
        {"{\"type\": \"Point\", \"coordinates\": [3, 0]}", "GeoJSON"},
        {"[{x: 3, y: 0, reference_frame: odom}]", "frame 'odom'"},
        {"{image: a.pgm, origin: [0, 0, 0]}", "no points here"}};
    for (int i = 0; i < COUNT_OF(SHEETS); i++) {
        put_file("p.csv", SHEETS[i][0]);
        assert_refused("m.yaml", "{" ROOM "prizes: p.csv}", SHEETS[i][1]);
    }
    for (int i = 0; i < COUNT_OF(TREES); i++) {
        put_file("p.yaml", TREES[i][0]);
        assert_refused("m.yaml", "{" ROOM "prizes: p.yaml}", TREES[i][1]);
    }
    put_file("c.csv", "x,y,opens\n1,0,600");
    assert_refused("m.yaml", "{" ROOM "chargers: c.csv}", "only a prize has 'opens'");
}

static void remarks_and_listed_columns_are_ignored(void **state) {
    (void)state;
    first_prize("p.csv", "x,y,delivery_to,captured_at\n1,0,Ann,2026-03-02 08:00");
    first_prize(
        "p.csv",
        "Lfd,x,y,Sensor height (m),alt_m,room,tag_id,street\n1,1,0,1.5,30,12,7,4 Quay\n2,2,0,2,31,9,3,Mill Lane");
    first_prize("p.csv", ",Unnamed: 0,x,y\n4,7,1,0\n9,8,2,0");
    first_prize("p.yaml", "{version: 2, poses: [{x: 3, y: 0, seq: 4, roll: 0, xy_tolerance: 0.1}]}");
    first_prize("p.csv", "x,y,side,remark\n1,0,N,no\n2,0,S,wet\n3,0,N,dry");
    assert_string_equal(last_warnings(), "");
    put_file("p.csv", "x,y,Has Photo,weight (kg),score,value\n1,0,yes,3,7,2");
    const sortie_mission *mission = read_good("{" ROOM "prizes: p.csv, ignore_columns: [has_photo, 'weight, score']}");
    assert_close(sortie_mission_point(mission, SORTIE_PRIZE, 0).value, 2);
    put_file("p.yaml", "{loop: true, frame: world, poses: [{x: 3, y: 0, priority: 2}]}");
    read_good("{" ROOM "prizes: p.yaml, ignore_columns: 'loop,frame,priority'}");
}

static void totals_are_left_out(void **state) {
    (void)state;
    static const char *const TWO_POINTS[] = {"name,x,y,value\na,1,0,3\nb,2,0,4\nGrand Total,3,0,7",
                                             "name,x,y,value\nSumme:,,,7\na,1,0,3\nb,2,0,4",
                                             "name,x,y,value\na,1,0,3\nb,2,0,4\n,,,7",
                                             "no,x,y,value\n1,1,0,3\n2,2,0,4\nTOTAL,,,7",
                                             "name,x,y,value\na,1,0,3\nAll Saints,2,0,4\nAll,3,0,7",
                                             "name,x,y,value\nsump,1,0,3\nTotal station,2,0,3"};
    for (int i = 0; i < COUNT_OF(TWO_POINTS); i++) {
        put_file("p.csv", TWO_POINTS[i]);
        assert_int_equal(sortie_mission_count(read_good("{" ROOM "prizes: p.csv}"), SORTIE_PRIZE), 2);
    }
}

static void docks_come_from_the_parameters_of_nav2(void **state) {
    (void)state;
#define PLUGINS                                                                                                        \
    "dock_plugins: [box, band], box: {plugin: 'opennav_docking::SimpleChargingDock', use_battery_status: true}, "      \
    "band.plugin: 'opennav_docking::SimpleNonChargingDock'"
    static const char *const SAME[] = {
        "bot: {docking_server: {ros__parameters: {" PLUGINS
        ", docks: [belt, plug], spare: {type: box, pose: [5, 0, 0]}, "
        "plug: {type: box, frame: bot/map, pose: [1, 0, 0]}, belt.type: band, belt.pose: [3, 0, 0]}}}",
        "{'/**': {ros__parameters: {" PLUGINS "}}, docking_server: {ros__parameters: {dock_database: db.yaml}}}"};
    put_file("db.yaml", "docks: {belt: {type: band, pose: [3, 0, 0]}, plug: {type: box, id: c1, pose: [1, 0, 0]}}");
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        put_file("d.yaml", SAME[i]);
        const sortie_mission *mission = read_good("{" ROOM "chargers: d.yaml, goal: belt}");
        assert_int_equal(sortie_mission_count(mission, SORTIE_CHARGER), 1);
        assert_string_equal(sortie_mission_point(mission, SORTIE_CHARGER, 0).name, "plug");
    }
    put_file("d.yaml", "docking_server: {ros__parameters: {" PLUGINS "}}");
    assert_refused("m.yaml", "{" ROOM "chargers: d.yaml}", "docks or a dock_database");
}

static void a_dock_that_does_not_charge_is_only_a_name(void **state) {
    (void)state;
    put_file("d.yaml",
             "docks: {belt: {type: SimpleNonChargingDock, pose: [3, 0, 0]}, home: {type: t, pose: [1, 0, 0]}}");
    const sortie_mission *mission = read_good("{" ROOM "chargers: d.yaml, goal: belt}");
    assert_int_equal(sortie_mission_count(mission, SORTIE_CHARGER), 1);
    assert_close(sortie_mission_point(mission, SORTIE_GOAL, 0).at.x, 3);
    assert_contains(last_warnings(), "'belt'");
}

static void repeated_lists_add_up(void **state) {
    (void)state;
    put_file("a.csv", "x,y\n1,0\n2,0");
    const sortie_setting flags[] = {
        {"prizes", "a.csv"}, {"chargers", "a.csv"}, {"prizes", "[[3, 0]]"}, {"chargers", "a.csv"}, {"prize", "4,0=2"}};
    const sortie_mission *mission = read_text("m.yaml", "{" ROOM "prizes: [[7, 0]]}", flags, COUNT_OF(flags));
    assert_int_equal(sortie_mission_count(mission, SORTIE_PRIZE), 4);
    assert_int_equal(sortie_mission_count(mission, SORTIE_CHARGER), 4);
}

static void sheets_as_people_save_them(void **state) {
    (void)state;
    sortie_point prize =
        first_prize("p.csv", "X (meters),Y [Metres],yaw (degrees),service (minute),valve,device\n3,0,−90,2,V7,a");
    assert_true(prize.at.x == 3 && prize.service == 120 && prize.value == 1);
    assert_close(prize.yaw, -M_PI / 2);
    assert_close(first_prize("p.csv", "x;y;value\n1;0;1.200\n2;0;2.5").value, 1.2);
    assert_close(first_prize("p.csv", "x;y;value;version\n1;0;1,200;2.5").value, 1.2);
    assert_close(first_prize("p.csv", "```csv\nx;y;value\n1;0;1\u00a0200,5\n```").value, 1200.5);
    put_file("p.csv", "x,y\nm,m\n1,0");
    assert_refused("m.yaml", "{" ROOM "prizes: p.csv}", "if this row gives units");
    put_file("p.csv", "name;x;y;value\n1.1;1;0;1.200");
    assert_refused("m.yaml", "{" ROOM "prizes: p.csv}", "the point in '1.200'");
}

static void declared_ends_must_be_drawn(void **state) {
    (void)state;
    assert_refused("m.yaml", "{grid: S.a, legend: {start: S, goal: G, prize: a}}", "goal, 'G', is not on the map");
    assert_refused("m.yaml", "{grid: ..G, legend: {start: S, goal: G}}", "start, 'S', is not on the map");
    read_good("{grid: S.a, legend: {start: S, goal: G, prize: a}, goal: any}");
}

static void all_misplaced_points_are_listed(void **state) {
    (void)state;
    assert_refused("m.yaml", "{grid: '@#.', prizes: [[1, 0], [2, 0], [9, 0], [0.5, 0]]}", "the first of 3");
    assert_contains(last_error(), "in a wall");
    assert_contains(last_warnings(), "off the map");
    assert_contains(last_warnings(), "not a cell");
}

static void snap_shuns_pockets(void **state) {
    (void)state;
    assert_close(sortie_mission_point(read_good("{grid: '@..###.#', snap: 3, goal: [5, 0]}"), SORTIE_GOAL, 0).at.x, 2);
    assert_close(sortie_mission_point(read_good("{grid: '@..###.#', snap: 2, goal: [5, 0]}"), SORTIE_GOAL, 0).at.x, 6);
    assert_close(sortie_mission_point(read_good("{grid: '...###.#', snap: 3, start: [5, 0]}"), SORTIE_START, 0).at.x,
                 2);
    assert_close(sortie_mission_point(read_good("{grid: '...###<#', snap: 3, start: [3, 0]}"), SORTIE_START, 0).at.x,
                 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_shape_keeps_every_field),
                                       cmocka_unit_test(other_titles_give_the_same_prize),
                                       cmocka_unit_test(what_is_doubtful_is_refused),
                                       cmocka_unit_test(remarks_and_listed_columns_are_ignored),
                                       cmocka_unit_test(totals_are_left_out),
                                       cmocka_unit_test(docks_come_from_the_parameters_of_nav2),
                                       cmocka_unit_test(a_dock_that_does_not_charge_is_only_a_name),
                                       cmocka_unit_test(repeated_lists_add_up),
                                       cmocka_unit_test(sheets_as_people_save_them),
                                       cmocka_unit_test(declared_ends_must_be_drawn),
                                       cmocka_unit_test(all_misplaced_points_are_listed),
                                       cmocka_unit_test(snap_shuns_pockets)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
