/* Zones, links and the rules of a mission, through the public functions. */
#include "support/support.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 7, HEIGHT = 5, CELLS = WIDTH * HEIGHT };

static sortie_map *open_floor(void) {
    uint8_t costs[CELLS];
    sortie_map *map = sortie_map_create();
    assert_true(sortie_map_fill(map, WIDTH, HEIGHT, memset(costs, 1, sizeof costs), NULL));
    return map;
}

static void assert_blocks(const sortie_position *corners, int count, const char *picture) {
    sortie_map *map = open_floor();
    char seen[CELLS + 1] = "";
    int held = sortie_map_add_zone(map, &(sortie_zone){corners, count, .blocked = true}, NULL);
    for (int i = 0; i < CELLS; i++) {
        seen[i] = sortie_map_ground(map, i % WIDTH, i / WIDTH) == SORTIE_KEEPOUT ? '#' : '.';
        held -= seen[i] == '#';
    }
    assert_string_equal(seen, picture);
    assert_int_equal(held, 0);
    sortie_map_destroy(map);
}

static void a_zone_holds_its_outline_and_may_pass_the_edge(void **state) {
    (void)state;
    assert_blocks((sortie_position[]){{9, 1}, {5, -3}}, 2, ".....##.....##.....................");
    assert_blocks((sortie_position[]){{1, 0}, {5, 0}, {1, 4}}, 3, ".#####..####...###....##.....#.....");
    assert_blocks((sortie_position[]){{0, 0}, {3, 3}, {6, 0}, {6, 9}, {0, 9}}, 5,
                  "#.....###...#####.#################");
    assert_blocks((sortie_position[]){{-9, -9}, {-1, -9}, {-1, 9}}, 3, "...................................");
}

/* In whole numbers, so that nothing is rounded. */
static bool holds(const sortie_position *corners, int count, int x, int y) {
    bool is_inside = false;
    for (int i = 0; i < count; i++) {
        sortie_position a = corners[i], b = corners[(i + 1) % count];
        double side = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
        if (side == 0 && (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0) return true;
        is_inside ^= (a.y > y) != (b.y > y) && (side > 0) == (b.y > a.y);
    }
    return is_inside;
}

static void any_polygon_holds_what_each_centre_says(void **state) {
    (void)state;
    enum { WIDE = 150, HIGH = 9 };
    uint8_t costs[WIDE * HIGH];
    sortie_map *map = sortie_map_create();
    for (int seed = 0, draw = 1; seed < instances(300); seed++) {
        sortie_position corners[9];
        int count = 3 + seed % 7;
        for (int i = 0; i < count; i++) {
            draw = draw * 75 % 65537;
            corners[i] = (sortie_position){draw % (WIDE + 20) - 10, draw % (HIGH + 4) - 2};
        }
        for (int i = 0; i < WIDE * HIGH; i++) costs[i] = (uint8_t)((i + seed) % 5);
        sortie_zone zone = {corners, count, .cost = seed % 3 == 1 ? 2.5 : 3, .blocked = seed % 3 == 0};
        assert_true(sortie_map_fill(map, WIDE, HIGH, costs, NULL));
        int held = sortie_map_add_zone(map, &zone, NULL);
        for (int i = 0; i < WIDE * HIGH; i++) {
            bool is_held = holds(corners, count, i % WIDE, i / WIDE);
            double wanted = !is_held || !costs[i] ? costs[i] : zone.blocked ? 0 : fmax(costs[i], zone.cost);
            assert_close(sortie_map_slowness(map, i % WIDE, i / WIDE), wanted);
            held -= is_held;
        }
        assert_int_equal(held, 0);
    }
    sortie_map_destroy(map);
}

static void the_highest_cost_counts(void **state) {
    (void)state;
    sortie_map *map = open_floor();
    assert_true(sortie_map_slow(map, 1, 1, 2.3, NULL) && sortie_map_slow(map, 1, 1, 2.1, NULL));
    assert_true(sortie_map_slowness(map, 1, 1) == 2.3 && sortie_map_cost(map, 1, 1) == 3);
    assert_true(sortie_map_slow(map, 1, 1, 3, NULL) && sortie_map_slowness(map, 1, 1) == 3);
    assert_false(sortie_map_slow(map, 1, 1, 0.5, NULL) || sortie_map_slow(map, 1, 1, NAN, NULL));
    sortie_map_destroy(map);
}

static void a_way_turns_with_the_frame(void **state) {
    (void)state;
    sortie_map *map = open_floor();
    assert_true(sortie_map_set_frame(map, &(sortie_frame){0.5, {0, 0}, M_PI / 2}, NULL));
    assert_true(sortie_map_direct(map, 2, 2, (sortie_position){1, 0}, NULL)); /* down the rows */
    for (int dx = -1; dx <= 1; dx++)
        for (int dy = -1; dy <= 1; dy++) assert_int_equal(sortie_map_allows(map, 2, 2, dx, dy), dy >= 0);
    sortie_map_destroy(map);
}

static void links_join_regions(void **state) {
    (void)state;
    sortie_map *map = sortie_map_create();
    int labels[7];
    assert_true(sortie_map_fill(map, 7, 1, (uint8_t[]){1, 0, 1, 0, 1, 0, 1}, NULL));
    assert_true(sortie_map_add_link(map, &(sortie_link){{4, 0}, {0, 0}, 1, true}, NULL));
    assert_false(sortie_map_add_link(map, &(sortie_link){{1, 0}, {0, 0}, 1}, NULL));
    assert_int_equal(sortie_map_regions(map, labels), 3);
    assert_memory_equal(labels, ((int[]){1, 0, 2, 0, 1, 0, 3}), sizeof labels);
    sortie_map_destroy(map);
}

static void add_point(sortie_mission *mission, sortie_kind kind, int x) {
    assert_true(sortie_mission_add(mission, kind, &(sortie_point){.at = {x, 0}}, NULL));
}

/* From the first cell to the next. It takes over the map. */
static sortie_mission *mission_on(sortie_map *map) {
    sortie_mission *mission = sortie_mission_create();
    sortie_mission_reset(mission, map);
    sortie_map_destroy(map);
    add_point(mission, SORTIE_START, 0);
    add_point(mission, SORTIE_GOAL, 1);
    return mission;
}

static void assert_invalid(sortie_mission *mission, const char *words) {
    sortie_error error;
    assert_false(sortie_mission_validate(mission, &error));
    assert_non_null(strstr(error.message, words));
    sortie_mission_destroy(mission);
}

static sortie_mission *with_rule(sortie_mission *mission, sortie_rule rule) {
    assert_false(sortie_mission_set(mission, rule, 0.5, NULL));
    assert_true(sortie_mission_get(mission, rule) == 0 && sortie_mission_set(mission, rule, 1, NULL));
    return mission;
}

static sortie_map *with_link(sortie_map *map, double time) {
    assert_true(sortie_map_add_link(map, &(sortie_link){{4, 4}, {1, 0}, time, .forced = time == 0}, NULL));
    return map;
}

static sortie_map *blocked(sortie_map *map, sortie_ground ground, int x) {
    assert_true(sortie_map_block(map, x, 4, ground, NULL));
    return map;
}

static void rules_that_clash_are_named(void **state) {
    (void)state;
    assert_invalid(mission_on(with_link(open_floor(), 0)), "goal at [1, 0] is where a forced link starts");
    assert_invalid(mission_on(blocked(with_link(open_floor(), 1), SORTIE_WALL, 4)),
                   "link's end at [4, 4] is in a wall");
    assert_invalid(mission_on(blocked(with_link(open_floor(), 1), SORTIE_STAIRS_LEVEL, 2)), "stairs and links");
    assert_invalid(with_rule(mission_on(blocked(open_floor(), SORTIE_STAIRS_LEVEL, 2)), SORTIE_EXIT_ON_TOUCH),
                   "stairs and exit_on_touch");
    assert_invalid(with_rule(mission_on(open_floor()), SORTIE_PASS_THROUGH), "pass_through needs a table");
    sortie_mission *mission = with_rule(mission_on(open_floor()), SORTIE_EXIT_ON_TOUCH);
    add_point(mission, SORTIE_GOAL, 0);
    assert_invalid(mission, "the start is a goal");
}

static void on_a_table_only_stops_lead_on(void **state) {
    (void)state;
    enum { BOTH = SORTIE_GETS_THERE | SORTIE_GETS_BACK };
    sortie_map *map = sortie_map_create();
    uint8_t reach[3];
    assert_true(sortie_map_fill_table(map, 3, (double[]){0, INFINITY, 1, INFINITY, 0, INFINITY, INFINITY, 1, 0}, NULL));
    sortie_mission *mission = mission_on(map);
    assert_true(sortie_mission_reach(mission, reach, NULL));
    assert_memory_equal(reach, ((uint8_t[]){SORTIE_GETS_THERE, SORTIE_GETS_BACK, BOTH}), 3);
    assert_true(sortie_mission_reach(with_rule(mission, SORTIE_PASS_THROUGH), reach, NULL));
    assert_memory_equal(reach, ((uint8_t[]){BOTH, BOTH, BOTH}), 3);
    sortie_mission_destroy(mission);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_zone_holds_its_outline_and_may_pass_the_edge),
                                       cmocka_unit_test(any_polygon_holds_what_each_centre_says),
                                       cmocka_unit_test(the_highest_cost_counts),
                                       cmocka_unit_test(a_way_turns_with_the_frame),
                                       cmocka_unit_test(links_join_regions),
                                       cmocka_unit_test(rules_that_clash_are_named),
                                       cmocka_unit_test(on_a_table_only_stops_lead_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
