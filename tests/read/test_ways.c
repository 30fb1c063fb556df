/* Zones, links, masks, the legend's ways and directed tables, as the map's getters show them. */
#include "support/support.h"

#include <unistd.h>

#define ROOM "grid: ['@...', '..#.', '...<']\n"
#define SCALE "mode: scale, negate: 0, occupied_thresh: 1, free_thresh: 0"

static const sortie_map *map_of(const sortie_mission *mission) {
    if (!mission) fail_msg("%s", last_error());
    return sortie_mission_map(mission);
}

static const sortie_map *read_map(const char *text) {
    return map_of(read_text("m.yaml", text, NULL, 0));
}

static void zones(void **state) {
    (void)state;
    const sortie_map *map = read_map(ROOM "zones:\n- {area: [[2, 0], [1, 0]], one_way: [1, 0], cost: 1.5}\n"
                                          "- {area: [[1.5, -1], [3, -1], [2, 0.5]], cost: 2.25}");
    assert_true(sortie_map_slowness(map, 1, 0) == 1.5 && sortie_map_slowness(map, 3, 0) == 1);
    assert_true(sortie_map_allows(map, 1, 0, 0, 1) && !sortie_map_allows(map, 1, 0, -1, 0));
    assert_int_equal(sortie_map_zone(map, 1).corner_count, 3);
    map = read_map("{grid: '@....', radius: 1, zones: [{area: [[3, 0], [3, 0]], blocked: true}]}");
    assert_true(sortie_map_ground(map, 3, 0) == SORTIE_KEEPOUT && sortie_map_ground(map, 2, 0) == SORTIE_MARGIN);
    assert_refused("m.yaml", ROOM "zones: [{area: [[8, 8], [9, 9]], cost: 2}]", "m.yaml:2:16: the zone holds no cell");
    assert_refused("m.yaml", ROOM "zones: [{area: [[0, 0], [1, 0]]}]", "the zone has no rule");
}

static void links_and_repeated_flags(void **state) {
    (void)state;
    sortie_setting flags[] = {{"links", "{from: [1, 0], to: [2, 1], time: 1 min, forced: true}"},
                              {"links", "[{from: [0, 1], to: [3, 0], one_way: true}]"},
                              {"snap", "1"},
                              {"exit-on-touch", NULL}};
    const sortie_mission *mission = read_text("m.yaml", ROOM "links: [{from: [0, 2], to: [3, 1]}]", flags, 4);
    assert_int_equal(sortie_map_link_count(map_of(mission)), 2);
    sortie_link first = sortie_map_link(map_of(mission), 0), second = sortie_map_link(map_of(mission), 1);
    assert_true(first.time == 60 && first.forced && !first.one_way && second.time == 1 && second.one_way);
    assert_close(hypot(first.to.x - 2, first.to.y - 1), 1);
    assert_contains(last_warnings(), "the link's end at [2, 1] is not walkable");
    assert_close(sortie_mission_get(mission, SORTIE_EXIT_ON_TOUCH), 1);
}

static void arrows_portals_and_decimals(void **state) {
    (void)state;
    const sortie_map *map =
        read_map("{grid: ['@urdl', '1~2 21'], legend: {arrows: urdl, portal: 0-9, cost: {'~': 1.25, ' ': 2.5}}}");
    static const int WAYS[][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    for (int i = 0; i < COUNT_OF(WAYS); i++)
        assert_true(sortie_map_allows(map, i + 1, 0, WAYS[i][0], WAYS[i][1]) &&
                    !sortie_map_allows(map, i + 1, 0, -WAYS[i][0], -WAYS[i][1]));
    assert_true(sortie_map_slowness(map, 1, 1) == 1.25 && sortie_map_slowness(map, 5, 0) == 2.5);
    assert_true(sortie_map_link_count(map) == 2 && sortie_map_link(map, 0).to.x == 5);
}

static void ranges(void **state) {
    (void)state;
    const sortie_mission *mission = read_text("m.yaml", "{grid: sabz, legend: {prize: a-z, start: s}}", NULL, 0);
    assert_true(map_of(mission) && sortie_mission_count(mission, SORTIE_PRIZE) == 3);
    assert_int_equal(sortie_map_cost(read_map("{grid: '@-a', legend: {wall: a-z}}"), 1, 0), 0);
    assert_refused("m.yaml", "{grid: '@-b', legend: {wall: a-z}}", "'b' at [2, 0] has no meaning");
    assert_refused("m.yaml", "{grid: '@b', legend: {wall: z-a}}", "'b' at [1, 0] has no meaning");
    assert_refused("m.yaml", "{grid: '@a', legend: {wall: A-z}}", "'a' at [1, 0] has no meaning");
    assert_refused("m.yaml", "{grid: '@', legend: {wall: a-k, prize: f-z}}", "'f' is given two meanings");
}

static void put_masks(void) {
    put_file("room.pgm", "P2 4 1 100 100 100 100 100");
    put_file("room.yaml", "{image: room.pgm, resolution: 1, origin: [0, 0, 0], " SCALE "}");
    put_file("slow.pgm", "P2 4 1 100 100 75 20 100");
    put_file("slow.yaml", "{image: slow.pgm, resolution: 1, origin: [0, 0, 0], " SCALE "}");
    put_file("post.pgm", "P2 1 1 100 0");
    put_file("post.yaml", "{image: post.pgm, resolution: 1, origin: [1, 0, 0], " SCALE "}");
    put_file("far.yaml", "{image: post.pgm, resolution: 1, origin: [9, 0, 0], " SCALE "}");
}

static void masks(void **state) {
    (void)state;
    put_masks();
    const sortie_map *map = read_map("{map: room.yaml, start: [0, 0], speed_mask: slow.yaml}");
    static const double COSTS[] = {1, 1 / 0.75, 5, 1};
    for (int x = 0; x < COUNT_OF(COSTS); x++) assert_close(sortie_map_slowness(map, x, 0), COSTS[x]);
    map = read_map("{map: room.yaml, start: [0, 0], speed: 1.5,"
                   " speed_mask: {file: slow.yaml, base: 0, multiplier: 0.02, unit: m/s}}");
    assert_close(sortie_map_slowness(map, 1, 0), 3);
    assert_close(sortie_map_slowness(map, 2, 0), 1);
    map = read_map("{map: room.yaml, start: [0, 0], keepout: [post.yaml, slow.yaml]}");
    for (int x = 0; x < 4; x++) assert_int_equal(sortie_map_cost(map, x, 0), x % 3 == 0);
    assert_refused("m.yaml", "{map: room.yaml, start: [0, 0], keepout: [post.yaml, far.yaml]}", "far.yaml misses");
    assert_refused("m.yaml", "{map: room.yaml, start: [0, 0], speed_mask: far.yaml}", "far.yaml misses");
}

static void missions_share_a_map_only_if_its_ways_agree(void **state) {
    (void)state;
    static const struct {
        const char *first, *second;
        bool is_shared;
    } CASES[] = {
        {"zones: [{area: [[1, 0], [2, 0]], cost: 2}]", "speed: 2, zones: [{area: [[1, 0], [2, 0]], cost: 2}]", true},
        {"zones: [{area: [[1, 0], [2, 0]], cost: 2}]", "zones: [{area: [[1, 0], [3, 0]], cost: 2}]", false},
        {"links: [{from: [1, 0], to: [3, 0]}]", "links: [{from: [2, 0], to: [3, 0]}]", false},
        {"links: [{from: [1, 0], to: [3, 0]}]", "links: [{from: [1, 0], to: [3, 0]}], snap: 1", false},
        {"keepout: [post.yaml]", "keepout: [slow.yaml]", false},
        {"speed_mask: slow.yaml", "speed_mask: slow.yaml, speed: 2", false},
        {"speed_mask: slow.yaml", "speed: 1", false}};
    put_masks();
    sortie_mission *first = sortie_mission_create(), *second = sortie_mission_create();
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char text[512];
        snprintf(text, sizeof text, "{map: room.yaml, start: [0, 0], %s}\n{map: room.yaml, start: [0, 0], %s}",
                 CASES[i].first, CASES[i].second);
        sortie_reader *reader = sortie_reader_open_text(text, strlen(text), "m.jsonl", NULL, NULL);
        assert_int_equal(sortie_reader_next(reader, first, NULL), SORTIE_READ_MISSION);
        assert_int_equal(sortie_reader_next(reader, second, NULL), SORTIE_READ_MISSION);
        assert_int_equal(map_of(first) == map_of(second), CASES[i].is_shared);
        sortie_reader_destroy(reader);
    }
    sortie_mission_destroy(first);
    sortie_mission_destroy(second);
}

static void a_reader_knows_its_files_under_any_name(void **state) {
    (void)state;
    put_masks();
    put_file("m.yaml", "{map: room.yaml, start: [0, 0], speed_mask: slow.yaml}");
    assert_int_equal(link("slow.pgm", "alias"), 0);
    assert_non_null(freopen("m.yaml", "r", stdin));
    sortie_mission *mission = sortie_mission_create();
    sortie_reader *reader = sortie_reader_open("-", NULL, NULL);
    assert_int_equal(sortie_reader_next(reader, mission, NULL), SORTIE_READ_MISSION);
    static const char *const READ[] = {"m.yaml", "./room.yaml", "room.pgm", "slow.yaml", "alias"};
    for (int i = 0; i < COUNT_OF(READ); i++) assert_true(sortie_reader_has_read(reader, READ[i]));
    assert_false(sortie_reader_has_read(reader, "post.yaml") || sortie_reader_has_read(reader, "missing"));
    sortie_reader_destroy(reader);
    sortie_mission_destroy(mission);
}

static void directed_tables(void **state) {
    (void)state;
    const sortie_mission *mission = read_text("m.yaml", "{times: [[0, 1], [2, 0]], pass_through: yes}", NULL, 0);
    assert_true(sortie_map_table_time(map_of(mission), 0, 1) == 1 && sortie_map_table_time(map_of(mission), 1, 0) == 2);
    assert_close(sortie_mission_get(mission, SORTIE_PASS_THROUGH), 1);
    read_map("{times: [[0, null, null], [7, 0, null], [9, 10, 0]]}");
    assert_contains(last_warnings(), "only half of the table");
}

static void tours_of_tsplib(void **state) {
    (void)state;
    static const struct {
        const char *body;
        double there, back;
    } CASES[] = {{"MAN_2D\nNODE_COORD_SECTION\n1 0 0\n2 3.3 -4.3", 8, 8},
                 {"MAX_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 -4.6", 5, 5},
                 {"EUC_3D\nNODE_COORD_SECTION\n1 0 0 0\n2 2 3 6", 7, 7},
                 {"MAN_3D\nNODE_COORD_SECTION\n1 0 0 0\n2 2 3 6", 11, 11},
                 {"MAX_3D\nNODE_COORD_SECTION\n1 0 0 0\n2 2 3 6", 6, 6},
                 {"EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n1e12 3 4 -1", 3, 4}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char text[256];
        snprintf(text, sizeof text, "NAME: a\nTYPE : ATSP\nDIMENSION: 2\nEDGE_WEIGHT_TYPE: %s\nEOF\n", CASES[i].body);
        const sortie_mission *mission = read_text(i % 2 ? "a.atsp" : "a", text, NULL, 0);
        assert_close(sortie_map_table_time(map_of(mission), 0, 1), CASES[i].there);
        assert_true(sortie_mission_point(mission, SORTIE_PRIZE, 0).required);
        const sortie_plan *plan = solve_checked(solver_with(true), mission, NULL);
        assert_true(plan->score == 1 && plan->time == CASES[i].there + CASES[i].back);
    }
}

static void faults_have_a_place_and_a_cure(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {ROOM "zones: [{cost: 2}]", "m.yaml:2:9: the zone has no area"},
        {ROOM "zones: [{area: [1, 2], cost: 2}]", "two opposite corners"},
        {ROOM "zones: [{area: [[0, 0], [1, 1]], cost: 0.5}]", "from 1 to 255"},
        {ROOM "zones: [{area: [[0, 0], [1, 1]], one_way: true}]", "a direction [dx, dy]"},
        {ROOM "links: [{from: [0, 0]}]", "give to: [x, y]"},
        {ROOM "links: [{from: [0, 0], to: [2, 1]}]", "let `snap` move it"},
        {ROOM "speed_mask: slow.yaml", "speed_mask needs a ROS map"},
        {ROOM "pass_through: true", "pass_through needs a table"},
        {ROOM "legend: {arrows: '^>v'}", "four symbols"},
        {"{grid: '@oo.o', legend: {portal: o}}", "the portal 'o' has 3 ends"},
        {"{grid: '@|.>', legend: {stairs: '|-', arrows: '^>v{'}}", "stairs"},
        {"{times: [[0]], links: []}", "links needs a map"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) assert_refused("m.yaml", CASES[i][0], CASES[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(zones),
                                       cmocka_unit_test(links_and_repeated_flags),
                                       cmocka_unit_test(arrows_portals_and_decimals),
                                       cmocka_unit_test(ranges),
                                       cmocka_unit_test(masks),
                                       cmocka_unit_test(missions_share_a_map_only_if_its_ways_agree),
                                       cmocka_unit_test(a_reader_knows_its_files_under_any_name),
                                       cmocka_unit_test(directed_tables),
                                       cmocka_unit_test(tours_of_tsplib),
                                       cmocka_unit_test(faults_have_a_place_and_a_cure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
