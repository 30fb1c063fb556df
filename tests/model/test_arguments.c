/* Every public function, given NULL, a handle with nothing in it, or a struct of zeros. */
#include "support/support.h"

#include <sortie/draw.h>

static sortie_error error;

static void assert_blames(bool succeeded, const char *cause, int line) {
    assert_contains_at(succeeded ? "success" : error.message, cause, __FILE__, line);
    assert_int_equal(error.code, SORTIE_BAD_INPUT);
    error = (sortie_error){0};
}

#define assert_needs(argument, call) assert_blames((call), "`" #argument "` is NULL", __LINE__)
#define assert_fails(cause, call) assert_blames((call), (cause), __LINE__)

static void changing_a_map(void **state) {
    (void)state;
    sortie_map *map = sortie_map_create();
    assert_needs(map, sortie_map_fill(NULL, 1, 1, (uint8_t[]){1}, &error));
    assert_needs(costs, sortie_map_fill(map, 1, 1, NULL, &error));
    assert_needs(map, sortie_map_fill_table(NULL, 1, (double[]){0}, &error));
    assert_needs(times, sortie_map_fill_table(map, 1, NULL, &error));
    assert_needs(map, sortie_map_block(NULL, 0, 0, SORTIE_WALL, &error));
    assert_needs(map, sortie_map_set_frame(NULL, &(sortie_frame){.resolution = 1}, &error));
    assert_needs(frame, sortie_map_set_frame(map, NULL, &error));
    assert_needs(map, sortie_map_set_origin(NULL, 0, 0, &error));
    assert_fails("within 1e9", sortie_map_set_origin(map, INT32_MIN, 0, &error));
    assert_needs(map, sortie_map_inflate(NULL, 1, &error));
    assert_needs(map, sortie_map_slow(NULL, 0, 0, 2, &error));
    assert_needs(map, sortie_map_direct(NULL, 0, 0, (sortie_position){1, 0}, &error));
    assert_needs(map, sortie_map_add_zone(NULL, &(sortie_zone){0}, &error) >= 0);
    assert_needs(zone, sortie_map_add_zone(map, NULL, &error) >= 0);
    assert_needs(map, sortie_map_add_link(NULL, &(sortie_link){0}, &error));
    assert_needs(link, sortie_map_add_link(map, NULL, &error));
    assert_fails("off the grid", sortie_map_block(map, 0, 0, SORTIE_WALL, &error));
    assert_fails("off the grid", sortie_map_slow(map, 0, 0, 2, &error));
    assert_fails("fill the map", sortie_map_add_link(map, &(sortie_link){0}, &error));
    assert_true(sortie_map_inflate(map, 2, &error));
    assert_false(sortie_map_fill(NULL, 1, 1, NULL, NULL));
    sortie_map_destroy(map);
}

static void assert_no_cells(const sortie_map *map) {
    sortie_position at = {0, 0};
    int x, y;
    assert_int_equal(sortie_map_describe(map).width, 0);
    assert_int_equal(sortie_map_ground(map, 0, 0), SORTIE_WALL);
    assert_true(sortie_map_cost(map, 0, 0) == 0 && sortie_map_slowness(map, 0, 0) == 0);
    assert_false(sortie_map_locate(map, at, &x, &y) || sortie_map_nearest(map, at, &at));
    assert_close(sortie_map_centre(map, 2, 3).y, 3);
    assert_int_equal(sortie_map_regions(map, &x), map ? 0 : -1);
    assert_true(isinf(sortie_map_table_time(map, 0, 0)));
    assert_true(sortie_map_allows(map, 0, 0, 1, 0) && !sortie_map_has_one_way(map));
    assert_true(!sortie_map_zone_count(map) && !sortie_map_zone(map, 0).corners);
    assert_true(!sortie_map_link_count(map) && sortie_map_link(map, -1).time == 0);
}

static void asking_a_map(void **state) {
    (void)state;
    sortie_map *map = sortie_map_create();
    assert_no_cells(NULL);
    assert_no_cells(map);
    sortie_position at = {0, 0};
    assert_true(sortie_map_fill(map, 1, 1, (uint8_t[]){1}, NULL));
    assert_false(sortie_map_locate(map, at, NULL, NULL) || sortie_map_nearest(map, at, NULL));
    assert_int_equal(sortie_map_regions(map, NULL), -1);
    sortie_map_destroy(map);
}

static void changing_a_mission(void **state) {
    (void)state;
    sortie_mission *mission = read_text("m.yaml", "grid: '@.<'", NULL, 0);
    sortie_rules rules = sortie_mission_rules(NULL);
    assert_int_equal(rules.moves, sortie_default_rules().moves);
    assert_needs(mission, sortie_mission_set_rules(NULL, &rules, &error));
    assert_needs(rules, sortie_mission_set_rules(mission, NULL, &error));
    assert_needs(mission, sortie_mission_set(NULL, SORTIE_PASS_THROUGH, 1, &error));
    assert_needs(mission, sortie_mission_add(NULL, SORTIE_PRIZE, &(sortie_point){0}, &error));
    assert_needs(point, sortie_mission_add(mission, SORTIE_PRIZE, NULL, &error));
    assert_needs(reach, sortie_mission_reach(mission, NULL, &error));
    assert_true(isnan(sortie_mission_get(NULL, SORTIE_PASS_THROUGH)));
    sortie_mission_reset(NULL, sortie_mission_map(mission));
    assert_true(!sortie_mission_reset_own(NULL) && !sortie_mission_map(NULL));
    sortie_map_destroy(NULL);
    sortie_mission_destroy(NULL);
    sortie_solver_destroy(NULL);
    sortie_reader_destroy(NULL);
    sortie_plan_destroy(NULL);
}

static bool writes_any_plan(FILE *out, const sortie_mission *mission, const sortie_plan *plan) {
    return sortie_write_plan_json(out, mission, plan) || sortie_write_plan_text(out, mission, plan, NULL) ||
           sortie_write_waypoints(out, mission, plan, 0) ||
           sortie_write_waypoints(out, mission, plan, SORTIE_WAYPOINTS_YAML);
}

static bool writes_any_table(FILE *out, const sortie_mission *mission, const sortie_table *table) {
    return sortie_write_table_csv(out, mission, table) || sortie_write_table_json(out, mission, table);
}

static bool writes_any_inspection(FILE *out, const sortie_mission *mission) {
    return sortie_write_inspection_text(out, mission) || sortie_write_inspection_json(out, mission);
}

static const sortie_table TABLE = {1, (const double[]){0}, true};

static void assert_unusable(const sortie_mission *mission, const char *cause) {
    const sortie_plan *plan = solve_text("grid: '@.<'");
    FILE *out = capture();
    assert_true(!sortie_mission_count(mission, SORTIE_START) && !sortie_mission_point(mission, SORTIE_START, 0).name);
    assert_false(writes_any_plan(out, mission, plan) || writes_any_table(out, mission, &TABLE) ||
                 writes_any_inspection(out, mission));
    assert_fails("mission", sortie_draw(out, SORTIE_PICTURE_SVG, mission, plan, &error));
    assert_fails(cause, sortie_mission_validate(mission, &error));
    assert_fails(cause, sortie_mission_reach(mission, (uint8_t[1]){0}, &error));
    assert_fails(cause, sortie_check(mission, plan, &(sortie_verdict){0}, &error));
    assert_fails(cause, sortie_solve(solver_with(false), mission, NULL, &error));
    assert_fails(cause, sortie_tabulate(solver_with(false), mission, NULL, &error));
    assert_string_equal(captured(out), "");
}

static void empty_missions(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    assert_unusable(NULL, "`mission` is NULL");
    assert_unusable(mission, "no start");
    sortie_map *map = sortie_mission_reset_own(mission);
    assert_unusable(mission, "no start");
    assert_true(sortie_map_fill(map, 1, 1, (uint8_t[]){1}, NULL));
    FILE *out = capture();
    assert_true(writes_any_inspection(out, mission) && sortie_draw(out, SORTIE_PICTURE_SVG, mission, NULL, NULL));
    assert_true(writes_any_plan(out, mission, &(sortie_plan){.status = SORTIE_UNKNOWN}));
    assert_true(sortie_write_plan_text(out, mission, &(sortie_plan){0}, NULL));
    assert_contains(captured(out), "<svg");
    sortie_mission_destroy(mission);
}

static void solving_and_writing(void **state) {
    (void)state;
    const sortie_mission *mission = read_text("m.yaml", "grid: '@.<'", NULL, 0);
    const sortie_plan *plan = solve_checked(solver_with(false), mission, NULL);
    sortie_verdict verdict;
    FILE *out = capture();
    assert_needs(solver, sortie_solve(NULL, mission, NULL, &error));
    assert_needs(solver, sortie_tabulate(NULL, mission, NULL, &error));
    assert_null(sortie_solver_effort(NULL, 0));
    assert_needs(plan, sortie_check(mission, NULL, &verdict, &error));
    assert_needs(verdict, sortie_check(mission, plan, NULL, &error));
    assert_fails("stops` is NULL", sortie_check(mission, &(sortie_plan){.stop_count = 2}, &verdict, &error));
    assert_needs(out, sortie_draw(NULL, SORTIE_PICTURE_PNG, mission, plan, &error));
    assert_needs(out, sortie_generate(NULL, &(sortie_generator){SORTIE_FORMAT_HDU1044}, &error));
    assert_needs(tester, sortie_test(NULL, &error));
    assert_needs(generator, sortie_generate(out, NULL, &error));
    assert_false(writes_any_plan(NULL, mission, plan) || writes_any_plan(out, mission, NULL));
    assert_false(writes_any_table(NULL, mission, &TABLE) || writes_any_table(out, mission, NULL));
    assert_false(writes_any_table(out, mission, &(sortie_table){.count = 2}) || writes_any_inspection(NULL, mission));
    assert_false(sortie_write_error(NULL, &error) || sortie_write_error(out, NULL));
    assert_false(sortie_write_error_json(NULL, &error) || sortie_write_error_json(out, NULL));
    assert_false(sortie_write_judge_answer(NULL, SORTIE_FORMAT_HDU1044, 1, plan));
    assert_false(sortie_write_judge_answer(out, SORTIE_FORMAT_HDU1044, 1, NULL));
    assert_string_equal(captured(out), "");
}

static void replanning(void **state) {
    (void)state;
    sortie_mission *mission = read_text("m.yaml", "grid: '@A<'", NULL, 0);
    sortie_solver *solver = solver_with(false);
    assert_fails("no prize", sortie_mission_set_window(NULL, 0, (sortie_window){0, 1}, &error));
    assert_fails("no prize", sortie_mission_set_done(mission, 1, true, &error));
    assert_fails("before it opens", sortie_mission_set_window(mission, 0, (sortie_window){2, 1}, &error));
    assert_fails("from 0 to 6e9", sortie_mission_set_window(mission, 0, (sortie_window){0, NAN}, &error));
    assert_true(isinf(sortie_mission_window(NULL, 0).close) && !sortie_mission_is_done(NULL, 0));
    assert_needs(mission, sortie_mission_follow(NULL, 0, NULL, 0, &error));
    assert_needs(prizes, sortie_mission_follow(mission, 0, NULL, 1, &error));
    assert_fails("no vehicle", sortie_mission_follow(mission, 1, NULL, 0, &error));
    assert_fails("no prize", sortie_mission_follow(mission, 0, (int[]){-1}, 1, &error));
    assert_true(sortie_mission_follow(mission, 0, NULL, 0, &error));
    assert_needs(solver, sortie_time_round(NULL, mission, NULL, 0, NULL, &error));
    assert_needs(mission, sortie_time_round(solver, NULL, NULL, 0, NULL, &error));
    assert_needs(stops, sortie_time_round(solver, mission, NULL, 1, NULL, &error));
    assert_fails("negative", sortie_time_round(solver, mission, &(sortie_stop){0}, -1, NULL, &error));
    assert_fails("none of", sortie_time_round(solver, mission, &(sortie_stop){SORTIE_CHARGER}, 1, NULL, &error));
    assert_fails("twice",
                 sortie_time_round(solver, mission, (sortie_stop[]){{SORTIE_PRIZE}, {SORTIE_PRIZE}}, 2, NULL, &error));
    assert_needs(plan, sortie_plan_copy(NULL, SORTIE_DETAIL_PATH, &error));
    assert_fails("no detail", sortie_plan_copy(&(sortie_plan){0}, (sortie_detail)9, &error));
    assert_needs(mission, sortie_mission_keep_plan(NULL, &(sortie_plan){0}, &error));
    assert_needs(plan, sortie_mission_keep_plan(mission, NULL, &error));
    assert_true(!sortie_mission_misplaced(NULL, 0) && !sortie_mission_misplaced(mission, 0));
    sortie_plan *copy = sortie_plan_copy(sortie_solve(solver, mission, NULL, NULL), SORTIE_DETAIL_PATH, NULL);
    assert_fails("a copy", sortie_plan_match(copy, mission, &error));
    sortie_plan_destroy(copy);
}

static void fleets(void **state) {
    (void)state;
    sortie_mission *mission = read_text("m.yaml", "grid: '@A<'", NULL, 0);
    sortie_vehicle vehicle = sortie_default_vehicle();
    assert_needs(mission, sortie_mission_add_vehicle(NULL, &vehicle, &error));
    assert_needs(vehicle, sortie_mission_add_vehicle(mission, NULL, &error));
    assert_fails("goals` is NULL", sortie_mission_add_vehicle(mission, &(sortie_vehicle){.goal_count = 1}, &error));
    assert_needs(mission, sortie_mission_alone(NULL, 0, &error));
    assert_fails("no vehicle", sortie_mission_alone(mission, 0, &error));
    assert_true(!sortie_mission_vehicle_count(NULL) && !sortie_mission_vehicle_name(NULL, 0));
    assert_true(sortie_mission_add_vehicle(mission, &vehicle, &error));
    const sortie_plan *plan = sortie_solve(solver_with(false), mission, NULL, NULL);
    assert_int_equal(plan->route_count, 1);
    FILE *out = capture();
    assert_true(sortie_mission_add_vehicle(mission, &vehicle, &error));
    assert_false(writes_any_plan(out, mission, plan));
    assert_fails("not this mission's", sortie_draw(out, SORTIE_PICTURE_SVG, mission, plan, &error));
    assert_string_equal(captured(out), "");
    assert_fails("two vehicles",
                 sortie_mission_add_vehicle(mission, &(sortie_vehicle){"1", .from_defaults = true}, &error));
    assert_fails("no vehicle", sortie_mission_alone(mission, -1, &error));
    assert_fails("no vehicle", sortie_mission_follow(mission, 2, NULL, 0, &error));
    vehicle.battery = -1;
    for (int i = 2; i < SORTIE_MAX_VEHICLES; i++) assert_true(sortie_mission_add_vehicle(mission, &vehicle, &error));
    assert_fails("limit of 100", sortie_mission_add_vehicle(mission, &vehicle, &error));
    assert_fails("vehicle 3: ", sortie_solve(solver_with(false), mission, NULL, &error));
}

static void auditing(void **state) {
    (void)state;
    sortie_mission *mission = read_text("m.yaml", "grid: '@A<'", NULL, 0);
    assert_needs(solver, sortie_audit(NULL, mission, NULL, &error));
    assert_needs(mission, sortie_audit(solver_with(false), NULL, NULL, &error));
    int count = 1;
    assert_true(!sortie_report_unreachable(NULL, &count) && count == 0 && !sortie_report_trap(NULL));
    assert_true(sortie_report_status(NULL) == SORTIE_UNSETTLED && sortie_report_par(NULL)->status == SORTIE_UNKNOWN);
    FILE *out = capture();
    assert_needs(report, sortie_draw_report(out, SORTIE_PICTURE_SVG, mission, NULL, &error));
    assert_false(sortie_write_report_json(out, mission, NULL, NULL) ||
                 sortie_write_report_text(out, mission, NULL, NULL, NULL));
    assert_string_equal(captured(out), "");
    sortie_report_destroy(NULL);
}

static void reading(void **state) {
    (void)state;
    assert_needs(path, sortie_reader_open(NULL, NULL, &error));
    assert_needs(path, sortie_mission_load(NULL, NULL, &error));
    assert_needs(path, sortie_plan_load(NULL, &error));
    assert_needs(text, sortie_round_load_text(NULL, 1, "plan", &error));
    assert_needs(reader, sortie_reader_share_map(NULL, NULL, 4, &error));
    assert_needs(review, sortie_plan_review(NULL, NULL, NULL, NULL, NULL, &error));
    assert_needs(plan, sortie_plan_follow(NULL, NULL, NULL, NULL, &error));
    assert_needs(text, sortie_reader_open_text(NULL, 1, "m", NULL, &error));
    assert_needs(name, sortie_reader_open_text("@", 1, NULL, NULL, &error));
    sortie_read_options options = {.setting_count = 1};
    assert_fails("settings` is NULL", sortie_reader_open_text("@", 1, "m", &options, &error));
    options.settings = &(sortie_setting){0};
    assert_fails("key` is NULL", sortie_reader_open_text("@", 1, "m", &options, &error));
    assert_needs(reader, sortie_reader_next(NULL, NULL, &error) != SORTIE_READ_END);
    assert_true(sortie_reader_ready(NULL, 0) && sortie_reader_format(NULL) == SORTIE_FORMAT_AUTO);
    sortie_reader *reader = sortie_reader_open_text("@", 1, "m", NULL, NULL);
    assert_false(sortie_reader_inventory(NULL) || sortie_reader_inventory(reader) ||
                 sortie_write_inventory_text(stdout, NULL, NULL) || sortie_write_inventory_json(stdout, NULL, NULL));
    assert_false(sortie_reader_has_read(NULL, "m") || sortie_reader_has_read(reader, NULL));
    assert_needs(mission, sortie_reader_next(reader, NULL, &error) != SORTIE_READ_BAD);
    assert_int_equal(sortie_reader_next(reader, NULL, NULL), SORTIE_READ_END);
    sortie_reader_destroy(reader);
}

static void zeros_are_refused(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    sortie_map *map = sortie_mission_reset_own(mission);
    assert_true(sortie_map_fill(map, 2, 1, (uint8_t[]){1, 1}, NULL));
    assert_fails("resolution", sortie_map_set_frame(map, &(sortie_frame){0}, &error));
    assert_fails("corners", sortie_map_add_zone(map, &(sortie_zone){0}, &error) >= 0);
    assert_fails("link", sortie_map_add_link(map, &(sortie_link){0}, &error));
    assert_true(sortie_mission_add(mission, SORTIE_START, &(sortie_point){0}, NULL));
    assert_fails("sortie_default_rules", sortie_mission_set_rules(mission, &(sortie_rules){0}, &error));
    assert_fails("sortie_default_vehicle", sortie_mission_add_vehicle(mission, &(sortie_vehicle){0}, &error));
    assert_fails("door", sortie_mission_add_door(mission, &(sortie_door){0}, &error));
    assert_fails("no stops", sortie_check(mission, &(sortie_plan){0}, &(sortie_verdict){0}, &error));
    FILE *out = capture();
    assert_fails("judge", sortie_generate(out, &(sortie_generator){0}, &error));
    assert_false(writes_any_table(out, mission, &(sortie_table){0}));
    assert_string_equal(captured(out), "");
    sortie_mission_destroy(mission);
}

static void zeros_are_the_defaults(void **state) {
    (void)state;
    put_file("m.yaml", "{grid: 'A@.B.<', deadline: 4}");
    sortie_mission *mission = sortie_mission_load("m.yaml", &(sortie_read_options){0}, NULL);
    assert_true(sortie_mission_keep_plan(mission, &(sortie_plan){0}, NULL));
    const sortie_plan *plan = sortie_solve(solver_with(false), mission, &(sortie_options){0}, NULL);
    assert_true(plan->status == SORTIE_OPTIMAL && plan->score == 1 && plan->time == 4 && plan->path_length == 5);
    char usual[1024];
    FILE *out = capture();
    assert_true(sortie_write_plan_text(out, mission, plan, NULL));
    snprintf(usual, sizeof usual, "%.1000s", captured(out));
    assert_true(sortie_write_plan_text(out = capture(), mission, plan, &(sortie_text_style){0}));
    assert_string_equal(captured(out), usual);
    assert_true(sortie_write_review_json(out = capture(), mission, &(sortie_review){0}));
    assert_contains(captured(out), "\"holds\": null");
    assert_close(sortie_time_round(solver_with(false), mission, &(sortie_stop){0}, 1, &(sortie_options){0}, NULL)->time,
                 4);
    assert_true(sortie_tabulate(solver_with(false), mission, &(sortie_options){0}, NULL)->complete);
    sortie_mission_destroy(mission);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(changing_a_map),
                                       cmocka_unit_test(asking_a_map),
                                       cmocka_unit_test(changing_a_mission),
                                       cmocka_unit_test(empty_missions),
                                       cmocka_unit_test(solving_and_writing),
                                       cmocka_unit_test(replanning),
                                       cmocka_unit_test(fleets),
                                       cmocka_unit_test(auditing),
                                       cmocka_unit_test(reading),
                                       cmocka_unit_test(zeros_are_refused),
                                       cmocka_unit_test(zeros_are_the_defaults)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
