/* Tables of times in the shapes that people have them, and the classic op format. */
#include "support/support.h"

#include <stdlib.h>

static const double DIRECTED[] = {0, 7.5, 9, 8, 0, 10, INFINITY, 12, 0}, MIRRORED[] = {0, 7, 9, 7, 0, 10, 9, 10, 0};

static const char *mission_for(const char *text) {
    bool is_json = strchr("{[", text[0]);
    put_file(is_json ? "t.json" : "t.csv", text);
    return is_json ? "times: t.json" : "times: t.csv";
}

static void assert_table(const char *text, const double *times, const char *last_name) {
    const sortie_mission *mission = read_text("m.yaml", mission_for(text), NULL, 0);
    if (!mission) fail_msg("%s\n%s", text, last_error());
    const sortie_map *map = sortie_mission_map(mission);
    assert_int_equal(sortie_map_describe(map).width, 3);
    for (int i = 0; i < 9; i++)
        if (sortie_map_table_time(map, i / 3, i % 3) != times[i]) fail_msg("%s\nhas time %d wrong", text, i);
    assert_string_equal(sortie_mission_point(mission, SORTIE_PRIZE, 1).name, last_name);
}

static const char *const SHAPES[][2] = {
    {"from,a,b,c\na,0,7.5,9\nb,8,0,10\nc,,12,0", "c"},
    {"Times, by van\n;a;b;c\na;0;7,5;9\nb;8;0;10\nc;inf;12;0", "c"},
    {"Times\nplace;a;b;c\na;-;7,5;9\nb;8;-;10\nc;N/A;12;-", "c"},
    {",C,A,B\na,9,0,7.5\nb,10,8,0\nc,0,null,12", "c"},
    {",A,b,a\na,9,7.5,0\nb,10,0,8\nA,0,12,", "A"},
    {"a,b,c\n0,7.5,9\n8,0,10\n,12,0", "c"},
    {"a,b,c\na,0,7.5,9\nb,8,0,10\nc,NA,12,0", "c"},
    {"1,2,3\n1,0,7.5,9\n2,8,0,10\n3,,12,0", "3"},
    {"0,1,2\n0,7.5,9\n8,0,10\n,12,0", "2"},
    {"id,0,1,2\n0,0,7.5,9\n1,8,0,10\n2,,12,0", "2"},
    {"0.0\t7.5\t9\n8\t0.0\t10\n\t12\t0.0", "3"},
    {"a,0,7.5,9\nb,8,0,10\nc,,12,0", "c"},
    {"0.0e+00,7.5e+00,9.0e+00\n8.0e+00,0.0e+00,1.0e+01\nnan,1.2e+01,0.0e+00", "3"},
    {"# a,b,c\n0 7.5 9\n8 0 10\ninf 12 0", "c"},
    {"# Times by van\n# a b c\n  0  7.5  9\n  8  0  10\n  Inf  12  0", "c"},
    {"\"a\" \"b\" \"c d\"\n\"a\" 0 7.5 9\n\"b\" 8 0 10\n\"c d\" NA 12 0", "c d"},
    {"#N/A,7.5,9\n8,#N/A,10\n#N/A,12,#N/A", "3"},
    {",a,b,c,Remarks\na,0,7.5,9,by ferry\nb,8,0,10,\nc,,12,0,steep", "c"},
    {"{code: Ok, result: {durations: [[0, 7.5, 9], [8, 0, 10], [null, 12, 0]]}}", "3"},
    {"{matrices: [{profile: van, travelTimes: [0, 7.5, 9, 8, 0, 10, null, 12, 0]}]}", "3"},
    {"inf,7.5,9\n8,inf,10\ninf,12,inf", "3"},
    {",7.5,9\n8,,10\n,12,", "3"},
    {"1e12,7.5,9\n8,1e12,10\ninf,12,1e12", "3"},
    {",0,1,2\n0,0,7.5,9\n1,8,0,10\n2,,12,0", "2"},
    {",1,2,3\n1,,7.5,9\n2,8,,10\n3,,12,", "3"},
    {"NaN,11,25,17\n11,0,7.5,9\n25,8,0,10\n17,,12,0", "17"},
    {",a,b,c\n0,0,7.5,9\n1,8,0,10\n2,,12,0", "c"},
    {"\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,7.5,9\n\"2\",8,0,10\n\"3\",NA,12,0", "3"},
    {",#1,#2,#3\n#1,0,7.5,9\n#2,8,0,10\n#3,,12,0\nSource: OSRM, 2024", "#3"},
    {",hub,1,2\nhub,0,7.5,9\n1,8,0,10\n2,,12,0", "2"},
    {"Stop,,a,b,c\na,12 Mill Lane,0,7.5,9\nb,4 Quay,8,0,10\nc,9 Hill,,12,0", "c"},
    {"id,name,a,b,c\n1,a,0,7.5,9\n2,b,8,0,10\n3,c,,12,0", "c"},
    {"name,id,a,b,c\na,11,0,7.5,9\nb,12,8,0,10\nc,13,,12,0", "c"},
    {",north,north,south\n,a,b,c\nstop,,,\na,0,7.5,9\nb,8,0,10\nc,,12,0", "c"},
    {",a,b,c\n,1,2,3\na,0,7.5,9\nb,8,0,10\nc,,12,0", "c"},
    {"Van, Monday\n,a,b,c\na,0,7.5,9\nb,8,0,10\nc,,12,0\nTotal,8,19.5,19\nMade by hand", "c"},
    {",a,b,c,Total\na,0,7.5,9,16.5\nb,8,0,10,18\nc,,12,0,12", "c"},
    {",a,b,c,Summe\na,0,7.5,9,16.5\nb,8,0,10,18\nc,,12,0,12\nSumme,8,19.5,19,46.5", "c"},
    {",a,b,Total\na,0,7.5,9\nb,8,0,10\nTotal,,12,0", "Total"},
    {"| | a | b | c |\n|---|---|---|---|\n| a | 0 | 7.5 | 9 |\n| b | 8 | 0 | 10 |\n| c | - | 12 | 0 |", "c"},
    {"from,to,km,time\na,b,1,7.5\na,c,1,9\nb,a,1,8\nb,c,1,10\nc,b,1,12", "c"},
    {"{matrices: {car: {durations: [[0, 7.5, 9], [8, 0, 10], [null, 12, 0]]}}}", "3"},
    {"{profile: van, travelTimes: [0, 7.5, 9, 8, 0, 10, null, 12, 0]}", "3"},
    {"{time_matrix: [[0, 7.5, 9], [8, 0, 10], [null, 12, 0]], depot: 0}", "3"},
    {"{rows: [{elements: [0, {duration: {text: 1 min, value: 7.5}}, 9]}, {elements: [8, 0, 10]},"
     " {elements: [{status: ZERO_RESULTS}, 12, 0]}]}",
     "3"},
    {"[[0, 7.5, 9], [8, 0, 10], [null, 12, 0]]", "3"},
    {"{\"code\":\"Ok\",\"durations\":[[0,7.5,9],[8,0,10],[null,12,0]],\"sources\":[{\"name\":\"\"}]}", "3"},
    {"{names: [a, b, c], times: [[0, 7.5, 9], [8, 0, 10], [null, 12, 0]]}", "c"},
    {"{sources_to_targets: {durations: [[0, 7.5, 9], [8, 0, 10], [{time: null}, {time: 12}, 0]]}}", "3"}};

static void shapes(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(SHAPES); i++) {
        assert_table(SHAPES[i][0], DIRECTED, SHAPES[i][1]);
        assert_string_equal(last_warnings(), "");
    }
    put_file("t.json", "{durations: [[0, 1], [2, 0]]}");
    const sortie_mission *mission = read_text("m.yaml", "{times: t.json, names: [hub, shop]}", NULL, 0);
    assert_string_equal(sortie_mission_point(mission, SORTIE_PRIZE, 0).name, "shop");
}

static void triangles(void **state) {
    (void)state;
    static const char *const CASES[] = {
        ",1,2,3\n1,0,,\n2,7,0,\n3,9,10,0",
        ",1,2,3\n1,-,7,9\n2,-,-,10\n3,-,-,-",
        ",1,2,3\n1,0,7,9\n2,0,10\n3,0",
        "1,2,3\n0,7,9\n,0,10\n,,0",
        "0\n7,0\n9,10,0",
        "0\n7;0\n9;10;0",
        "1\t2\t3\n0\n7\t0\n9\t10\t0",
        "[[], [7], [9, 10]]",
        "0,7,9\n0,10\n0",
        "[[0, 7, 9], [0, 0, 10], [0, 0, 0]]",
        "0,0,0\n7,0,0\n9,10,0",
        ",2,1,3\n1,0,0,9\n2,0,7,10\n3,0,0,0",
        "origin,destination,time\n1,2,7\n1,3,9\n2,3,10",
        "[{from: 1, to: 2, time: 7}, {from: 1, to: 3, time: 9}, {from: 2, to: 3, time: 10}]",
        "[[0], [7, 0], [9, 10, 0]]",
        "[[0, 7, 9], [0, 10], [0]]"};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_table(CASES[i], MIRRORED, "3");
        assert_string_equal(last_warnings(), "");
    }
    assert_table("from,a,b,c\na,0,7,9\nb,inf,0,10\nc,inf,inf,0",
                 (double[]){0, 7, 9, INFINITY, 0, 10, INFINITY, INFINITY, 0}, "c");
}

static void units(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double seconds;
    } CASES[] = {{"minutes,a,b\na,0,2\nb,2,0", 120},
                 {",a,b\n,min,min\na,0,2\nb,2,0", 120},
                 {"time (h),a,b\na,0,2\nb,2,0", 7200},
                 {"Times in min at 50 km/h,,\n,a,b\na,0,2\nb,2,0", 120},
                 {"# times in minutes\n0 2\n2 0", 120},
                 {"Unit,minutes\n,a,b\na,0,2\nb,2,0", 120},
                 {"Min times of Tom's\n,a,b\na,0,2\nb,2,0", 2},
                 {"minutes,a,b\na,0,2 h\nb,2,0", 7200},
                 {",a,b\na,0:00:00,0:07:00\nb,0:07:00,0:00:00", 420},
                 {"a (min),b (min)\n0,2\n2,0", 120},
                 {"from,to,duration_min\na,b,2", 120},
                 {"{unit: minutes, times: [[0, 2], [2, 0]]}", 120}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const sortie_mission *mission = read_text("m.yaml", mission_for(CASES[i].text), NULL, 0);
        if (!mission) fail_msg("%s\n%s", CASES[i].text, last_error());
        assert_close(sortie_map_table_time(sortie_mission_map(mission), 0, 1), CASES[i].seconds);
    }
    put_file("t.csv", "minutes,a,b\na,0,2\nb,2,0");
    assert_refused("m.yaml", "{times: t.csv, deadline: 120}", "the mission's times have no unit");
    put_file("t.csv", "km,a,b\na,0,2\nb,2,0");
    assert_refused("m.yaml", "{times: t.csv, deadline: 2h}", "a distance and no time");
}

static void other_formats(void **state) {
    (void)state;
    static const char *const CASES[][2] = {{"PK\3\4xl/workbook.xml", "Excel"},
                                           {"{\"type\": \"FeatureCollection\", \"features\": []}", "GeoJSON"},
                                           {"[{\"type\": \"Feature\", \"geometry\": {}}]", "GeoJSON"},
                                           {"{\"jsonVersion\": \"1.5.3\", \"defs\": {}}", "LDtk"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_refused("other", CASES[i][0], CASES[i][1]);
        put_file("other", CASES[i][0]);
        assert_refused("m.yaml", "map: other", CASES[i][1]);
        assert_refused("m.yaml", "times: other", CASES[i][1]);
        assert_refused("m.yaml", "{grid: '@.', prizes: other}", CASES[i][1]);
    }
}

static void home_folder(void **state) {
    (void)state;
    assert_int_equal(setenv("HOME", "/no/home", 1), 0);
    assert_refused("m.yaml", "times: ~/t.csv", "cannot read /no/home/t.csv");
    assert_int_equal(setenv("HOME", ".", 1), 0);
    put_file("t.csv", "0,1\n1,0");
    assert_non_null(read_text("m.yaml", "required: true", &(sortie_setting){"times", "~/t.csv"}, 1));
}

static void causes(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {",a,b\na,0,-1\nb,1,0", "t.csv:2: a time in the table is -1, but must be from 0 to 1e9; if it means no way"},
        {"[[0, 2147483647], [1, 0]]", "if it means no way"},
        {"b,a\n7,0\n0,8", "t.csv:2: row 1 has a time on the diagonal"},
        {"a,b,c\n7,inf,10\ninf,7,9\n9,10,inf", "one order"},
        {"9,10,0\n0,7,9\n7,0,10", "needs 0 on its diagonal"},
        {"a,b,c\n7,0,10\n9,10,0", "names 3 places"},
        {",a,b,c\nb,7,0,10\nc,9,10,0", "the column 'a' has no row"},
        {",a,b,c\na,0,7,9\nb,7,0,10\nc,9", "cut off"},
        {",11,12,15\n11,,7,9\n12,7,,10\n15,9,10,", "ids or times"},
        {"from,a,b,c\na,0,7,9\nb,,0,10\nc,,,0", "write inf for no way"},
        {"from,to,time\na,b,1\na,b,2", "two times"},
        {"from,to,time\na,b,1\nb,c,2", "both directions"},
        {"{matrices: {car: {durations: [[0]]}, bike: {durations: [[0]]}}}", "several profiles"},
        {"a,b", "no times"},
        {"0,1,2,3\n1,0,7,9\n2,7,0,10\n3,9,10,0", "ids or times"},
        {"[0, 1, 2]", "no square table"},
        {",a,b\na,0,1\nc,1,0", "t.csv:3: the row 'c' has no column, and the column 'b' no row"},
        {"x,a,b\na,0,1\nb,1,0\nc,1,1", "the row 'c' has no column"},
        {"a,b,c\n0,1,2\n1,0,2", "names 3 places, but there are 2 rows"},
        {",a,b,c\na,0,1,2\nb,1,0,2", "the column 'c' has no row"},
        {"{durations: [[0, 1, 2]]}", "make the table square"},
        {"[[0, 1, 2], [1, 0], [2, 1, 0]]", "this row has 2 times"},
        {"{code: TooBig, message: Too many}", "an error and no times: 'Too many'"},
        {"{distances: [[0]]}", "ask the router for durations"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) assert_refused("m.yaml", mission_for(CASES[i][0]), CASES[i][1]);
}

static void places_with_no_way_between_them(void **state) {
    (void)state;
    static const double APART[] = {0, INFINITY, INFINITY, INFINITY, 0, INFINITY, INFINITY, INFINITY, 0};
    assert_table("from,to,time\na,a,0\nb,b,0\nc,c,0", APART, "c");
}

static void classic_orienteering(void **state) {
    (void)state;
    const sortie_mission *mission = read_text("op", "14\t1\r\n\r\n0 0 1\r\n8;0;2\r\n4 2 10\r\n4 20 50\r\n", NULL, 0);
    const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
    assert_close(plan->score, 13);
    assert_close(plan->time, 2 * sqrt(20));
    assert_string_equal(plan->stops[2].name, "2");
    assert_refused("op", "14 2\n0 0 0\n1 1 0", "op:1: 2 routes");
    assert_refused("op", "14 1\n0 0 0\n1,5 1 0", "op:3: '1,5 1 0' stands where `x y score`");
    assert_refused("op", "14 1\n0 0 0\n1.5.5 0", "op:3:");
    assert_refused("op", "14 1\n0 0 0", "fewer than two");
    assert_refused("solomon", "4 1 2 1\n0 9\n0 0 0 0 0 0 0 0 99\n1 3 4 1 10 1 1 1 0 50", "2 customers are announced");
    assert_refused("solomon", "4 1 1 1\n0 9\n0 0 0 0 0 0 0 0 99\n1 3 4 1 10 1 1 1 5", "cut off");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(shapes),
                                       cmocka_unit_test(triangles),
                                       cmocka_unit_test(causes),
                                       cmocka_unit_test(units),
                                       cmocka_unit_test(other_formats),
                                       cmocka_unit_test(home_folder),
                                       cmocka_unit_test(places_with_no_way_between_them),
                                       cmocka_unit_test(classic_orienteering)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
