/* Each rule of the ways, as the checker replays it and as brute force searches it. */
#include "support/brute.h"
#include "support/missions.h"
#include "support/support.h"

#include <stdlib.h>

static sortie_mission *mission;
static sortie_map *map;

static void add(sortie_kind kind, int x, const char *name) {
    assert_true(sortie_mission_add(mission, kind, &(sortie_point){name, {x, 0}}, NULL));
}

/* A row of plain floor. */
static void corridor(int length) {
    uint8_t *costs = NEW(uint8_t, length);
    memset(costs, 1, length);
    map = sortie_mission_reset_own(mission);
    assert_true(sortie_map_fill(map, length, 1, costs, NULL));
    memory_free(costs);
}

enum { TWO_WAY = 0, ONE_WAY = 1, FORCED = 2 };

static void join(int from, int to, double time, unsigned flags) {
    sortie_link link = {{from, 0}, {to, 0}, time, flags & ONE_WAY, flags & FORCED};
    assert_true(sortie_map_add_link(map, &link, NULL));
}

static void ends(int start, int goal) {
    add(SORTIE_START, start, NULL);
    add(SORTIE_GOAL, goal, NULL);
}

static sortie_stop stop_of(sortie_kind kind, const char *name, int step) {
    return (sortie_stop){kind, -1, name, {NAN, NAN}, .step = step, .arrive = NAN, .depart = NAN, .battery = NAN};
}

/* The broken rule, or "" if the plan holds. */
static const char *judge(sortie_plan plan, double time) {
    static sortie_verdict verdict;
    plan.status = SORTIE_FEASIBLE;
    plan.score = plan.score_bound = plan.time_bound = plan.total = plan.travel = NAN;
    plan.time = time;
    assert_true(sortie_check(mission, &plan, &verdict, NULL));
    assert_int_equal(verdict.holds, !verdict.message[0]);
    return verdict.message;
}

static const char *walk_path(const sortie_position *path, int length, double time) {
    sortie_stop stops[] = {stop_of(SORTIE_START, NULL, 0), stop_of(SORTIE_GOAL, NULL, length - 1)};
    return judge((sortie_plan){.stops = stops, .stop_count = 2, .path = path, .path_length = length}, time);
}

/* Along the corridor's cells, a digit each. */
static const char *walk(const char *cells, double time) {
    sortie_position path[16];
    int length = 0;
    for (; cells[length]; length++) path[length] = (sortie_position){cells[length] - '0', 0};
    return walk_path(path, length, time);
}

static double least_time(void) {
    brute_answer best = brute_force(mission, sortie_mission_rules(mission), BRUTE_QUICKEST);
    return best.found ? best.time : -1;
}

#define assert_holds(message) assert_string_equal(message, "")

static void costs_have_decimals(void **state) {
    (void)state;
    corridor(3);
    assert_true(sortie_map_slow(map, 1, 0, 1.25, NULL));
    ends(0, 2);
    assert_holds(walk("012", 2.25));
    assert_contains(walk("012", 3), "the time is 2.25");
    assert_close(least_time(), 2.25);
}

static void one_way_cells_bind_steps_from_and_onto_them_but_not_links(void **state) {
    (void)state;
    corridor(4);
    assert_true(sortie_map_direct(map, 1, 0, (sortie_position){1, 0}, NULL));
    assert_true(sortie_map_direct(map, 3, 0, (sortie_position){0, 1}, NULL));
    join(1, 3, 5, TWO_WAY);
    ends(2, 1);
    assert_contains(walk("21", NAN), "one-way cell that it enters");
    assert_contains(walk("23101", NAN), "one-way cell that it leaves");
    assert_holds(walk("231", 6));
    assert_close(least_time(), 6);
}

static void a_link_is_one_step_whatever_the_speed(void **state) {
    (void)state;
    corridor(6);
    join(0, 5, 1.5, ONE_WAY);
    ends(0, 5);
    sortie_rules rules = sortie_default_rules();
    rules.speed = 2;
    rules.battery = 4;
    assert_true(sortie_mission_set_rules(mission, &rules, NULL));
    assert_holds(walk("05", 1.5));
    assert_contains(walk("0505", NAN), "against a one-way link");
    assert_contains(walk("045", NAN), "nor follows a link");
    assert_contains(walk("05432105", NAN), "battery falls to -1.5");
    assert_close(least_time(), 1.5);
}

static void a_forced_link_catches_only_those_who_walk_onto_it(void **state) {
    (void)state;
    corridor(7);
    join(1, 4, 2, FORCED);
    join(1, 6, 0, ONE_WAY);
    ends(0, 2);
    assert_contains(walk("012", NAN), "forced link, so the step must follow it to [4, 0]");
    assert_contains(walk("016", NAN), "forced link");
    assert_contains(walk("0145432", NAN), "follow it to [1, 0]");
    assert_holds(walk("01432", 5));
    assert_holds(walk("01412", 6));
    assert_close(least_time(), 5);
}

static void a_step_that_is_both_walk_and_link_takes_the_reading_that_fits(void **state) {
    (void)state;
    corridor(3);
    join(0, 1, 0.25, TWO_WAY);
    join(1, 2, 3, TWO_WAY);
    ends(0, 2);
    static const double TIMES[] = {1.25, 2, 3.25, 4};
    for (int i = 0; i < COUNT_OF(TIMES); i++) assert_holds(walk("012", TIMES[i]));
    assert_contains(walk("012", 3), "the time is 1.25");
    sortie_rules rules = sortie_default_rules();
    rules.deadline = 2;
    assert_true(sortie_mission_set_rules(mission, &rules, NULL));
    assert_holds(walk("012", NAN));
    assert_contains(walk("012", 4), "past the deadline");
}

static void a_slower_link_may_be_the_only_way_past_a_forced_one(void **state) {
    (void)state;
    corridor(4);
    join(1, 0, 1, ONE_WAY | FORCED);
    join(0, 1, 7, ONE_WAY);
    ends(0, 3);
    assert_holds(walk("0123", 9));
    assert_contains(walk("0123", 3), "the time is 9");
    assert_close(least_time(), 9);
}

static void no_step_leaves_a_goal_that_exits_on_touch(void **state) {
    (void)state;
    corridor(3);
    ends(0, 1);
    assert_true(sortie_mission_add(mission, SORTIE_PRIZE, &(sortie_point){.at = {2, 0}, .required = true}, NULL));
    assert_close(least_time(), 3);
    assert_true(sortie_mission_set(mission, SORTIE_EXIT_ON_TOUCH, 1, NULL));
    assert_contains(walk("0121", NAN), "leaves a goal, which exit_on_touch forbids");
    assert_close(least_time(), -1);
}

static void a_long_path_may_take_thousands_of_links(void **state) {
    (void)state;
    enum { LINKS = 5000, STEPS = 21 * LINKS };
    corridor(2 * LINKS + 1);
    for (int i = 0; i < LINKS; i++) join(2 * i, 2 * i + 2, 0.5, TWO_WAY);
    ends(0, 2 * LINKS);
    sortie_position *path = NEW(sortie_position, STEPS + 1);
    for (int i = 0; i <= STEPS; i++) path[i].x = 2 * (LINKS - abs(i % (2 * LINKS) - LINKS));
    assert_holds(walk_path(path, STEPS + 1, STEPS * 0.5));
    memory_free(path);
}

/* From place a to place d. The quickest way crosses b and c, and nothing leads back. */
static void directed_table(void) {
    static const double TIMES[4][4] = {
        {0, 1, INFINITY, 9}, {5, 0, 1, 6}, {5, 5, 0, 1}, {INFINITY, INFINITY, INFINITY, 0}};
    map = sortie_mission_reset_own(mission);
    assert_true(sortie_map_fill_table(map, 4, (const double *)TIMES, NULL));
    add(SORTIE_START, 0, "a");
    add(SORTIE_GOAL, 3, "d");
}

/* From a to d, by a stop at one other place, or at none. */
static const char *drive(sortie_kind kind, const char *name, double time) {
    sortie_stop stops[3] = {stop_of(SORTIE_START, "a", -1), stop_of(kind, name, -1)};
    stops[name ? 2 : 1] = stop_of(SORTIE_GOAL, "d", -1);
    return judge((sortie_plan){.stops = stops, .stop_count = name ? 3 : 2}, time);
}

static void a_table_is_read_by_rows_from_stop_to_stop(void **state) {
    (void)state;
    directed_table();
    assert_holds(drive(SORTIE_PRIZE, NULL, 9));
    assert_contains(drive(SORTIE_PRIZE, NULL, 3), "the time is 9");
    assert_close(least_time(), 9);
    add(SORTIE_PRIZE, 1, "b");
    assert_holds(drive(SORTIE_PRIZE, "b", 7));
    assert_close(least_time(), 7);
    add(SORTIE_CHARGER, 2, "c");
    assert_contains(drive(SORTIE_CHARGER, "c", NAN), "no way from place 1 to place 3");
    assert_close(least_time(), 3);
}

static void pass_through_crosses_places_but_no_exit(void **state) {
    (void)state;
    directed_table();
    add(SORTIE_CHARGER, 2, "c");
    assert_true(sortie_mission_set(mission, SORTIE_PASS_THROUGH, 1, NULL));
    assert_holds(drive(SORTIE_CHARGER, "c", 3));
    assert_holds(drive(SORTIE_PRIZE, NULL, 3));
    assert_holds(drive(SORTIE_PRIZE, NULL, 9));
    assert_contains(drive(SORTIE_PRIZE, NULL, 2), "the time is 3");
    assert_close(least_time(), 3);
    add(SORTIE_GOAL, 1, "b");
    assert_true(sortie_mission_set(mission, SORTIE_EXIT_ON_TOUCH, 1, NULL));
    assert_contains(drive(SORTIE_PRIZE, NULL, 3), "the time is 9");
    assert_contains(drive(SORTIE_CHARGER, "c", NAN), "that crosses no goal");
}

static void most_mixed_missions_of_every_kind_have_a_route_and_some_have_none(void **state) {
    (void)state;
    int seen[4] = {0}, found[4] = {0};
    for (uint64_t seed = 0; seed < 1500; seed++) {
        mixed_mission(mission, seed, (int)(seed % 10));
        const sortie_map *mixed = sortie_mission_map(mission);
        sortie_map_info info = sortie_map_describe(mixed);
        int kind = info.is_table ? 0 : info.has_stairs ? 1 : sortie_map_link_count(mixed) ? 2 : 3;
        seen[kind]++;
        found[kind] += least_time() >= 0;
    }
    for (int kind = 0; kind < COUNT_OF(seen); kind++) assert_in_range(found[kind], seen[kind] / 2, seen[kind] - 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_have_decimals),
        cmocka_unit_test(one_way_cells_bind_steps_from_and_onto_them_but_not_links),
        cmocka_unit_test(a_link_is_one_step_whatever_the_speed),
        cmocka_unit_test(a_forced_link_catches_only_those_who_walk_onto_it),
        cmocka_unit_test(a_step_that_is_both_walk_and_link_takes_the_reading_that_fits),
        cmocka_unit_test(a_slower_link_may_be_the_only_way_past_a_forced_one),
        cmocka_unit_test(no_step_leaves_a_goal_that_exits_on_touch),
        cmocka_unit_test(a_long_path_may_take_thousands_of_links),
        cmocka_unit_test(a_table_is_read_by_rows_from_stop_to_stop),
        cmocka_unit_test(pass_through_crosses_places_but_no_exit),
        cmocka_unit_test(most_mixed_missions_of_every_kind_have_a_route_and_some_have_none),
    };
    mission = sortie_mission_create();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    sortie_mission_destroy(mission);
    return failed;
}
