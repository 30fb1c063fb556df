/* ROS maps, their traps, and the points that go with them. */
#include "support/support.h"

#include <png.h>

#define USUAL "origin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.196\n"

static void put_map(const char *name, const char *image, const char *keys) {
    char text[512];
    snprintf(text, sizeof text, "image: %s\nresolution: 0.05\noccupied_thresh: 0.65\nvendor_key: 1\n%s", image, keys);
    put_file(name, text);
}

/* The top row, as a digit for floor or a letter for what blocks it. */
static const char *top_row(const char *keys) {
    static char row[64];
    char text[256];
    snprintf(text, sizeof text, "{map: map.yaml, start: [0, 0], snap: 9, %s}", keys);
    const sortie_mission *mission = read_text("m.yaml", text, NULL, 0);
    if (!mission) return last_error();
    const sortie_map *map = sortie_mission_map(mission);
    memset(row, 0, sizeof row);
    for (int x = 0; x < sortie_map_describe(map).width; x++)
        row[x] = (char)(sortie_map_cost(map, x, 0) ? '0' + sortie_map_cost(map, x, 0)
                                                   : ".#?kr"[sortie_map_ground(map, x, 0)]);
    return row;
}

static void every_kind_of_pgm(void **state) {
    (void)state;
    put_map("map.yaml", "a.pgm", USUAL);
    put_file("a.pgm", "P2 # made by hand\n3 1\n# white is\n100\n100 80 0");
    assert_string_equal(top_row(""), "1?#");
    put_bytes("a.pgm", "P5\n3 1 255\n\xfe\xcd\x00", 14);
    assert_string_equal(top_row(""), "1?#");
    put_bytes("a.pgm", "P5 3 1 65535\n\xfe\x00\xcd\xcd\x00\xff", 19);
    assert_string_equal(top_row(""), "1?#");
    put_file("a.pgm", "P5 3 1 255\n\xfe");
    assert_contains(top_row(""), "a.pgm: the image is cut off");
}

static void put_png(int type, int depth, int interlace, const char *row) {
    static const png_color PALETTE[] = {{254, 254, 254}, {205, 205, 205}, {0, 0, 0}};
    FILE *out = fopen("a.png", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, out);
    png_set_IHDR(png, info, 3, 1, depth, type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0); /* which must not be applied */
    if (type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, PALETTE, 3);
    png_write_info(png, info);
    png_write_image(png, (png_bytep[]){(png_bytep)row});
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    fclose(out);
}

static void every_kind_of_png(void **state) {
    (void)state;
    static const struct {
        int type, depth;
        const char *row;
    } CASES[] = {{PNG_COLOR_TYPE_GRAY, 8, "\xfe\xcd\0"},
                 {PNG_COLOR_TYPE_GRAY, 2, "\xe0"},
                 {PNG_COLOR_TYPE_GRAY, 16, "\xfe\xfe\xcd\xcd\0\0"},
                 {PNG_COLOR_TYPE_PALETTE, 2, "\x18"},
                 {PNG_COLOR_TYPE_GRAY_ALPHA, 8, "\xfe\xff\xfe\xfe\0\xff"},
                 {PNG_COLOR_TYPE_RGB, 8, "\xff\xff\xc0\xcd\xcd\xcd\xff\0\0"},
                 {PNG_COLOR_TYPE_RGBA, 8, "\xff\xff\xff\xff\0\0\0\0\0\0\0\xff"}};
    put_map("map.yaml", "a.png", USUAL);
    for (int i = 0; i < 2 * COUNT_OF(CASES); i++) {
        put_png(CASES[i / 2].type, CASES[i / 2].depth, i % 2, CASES[i / 2].row);
        assert_string_equal(top_row(""), "1?#");
    }
}

static void put_field(uint8_t *at, uint32_t value) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(value >> 8 * i);
}

typedef struct {
    int bits, colours;
    char top[12]; /* the lower row is all zeros */
    int compression, bytes_lost;
} bmp_case;

static void put_bmp(bmp_case bmp, bool is_top_down) {
    static const uint32_t PALETTE[] = {0, 0xfefefe, 0xcdcdcd};
    uint8_t file[128] = "BM";
    int start = 54 + 4 * bmp.colours, stride = (3 * bmp.bits + 31) / 32 * 4;
    const uint32_t header[] = {start, 40, 3, is_top_down ? -2 : 2, 1 | bmp.bits << 16, bmp.compression};
    for (int i = 0; i < COUNT_OF(header); i++) put_field(file + 10 + 4 * i, header[i]);
    for (int i = 0; i < bmp.colours; i++) put_field(file + 54 + 4 * i, PALETTE[i]);
    memcpy(file + start + (is_top_down ? 0 : stride), bmp.top, stride);
    put_bytes("a.bmp", (const char *)file, start + 2 * stride - bmp.bytes_lost);
}

static void every_kind_of_bmp(void **state) {
    (void)state;
    static const struct {
        bmp_case bmp;
        const char *outcome;
    } CASES[] = {{{1, 2, "\xc0"}, "11#"},
                 {{4, 3, "\x12"}, "1?#"},
                 {{8, 3, "\1\2"}, "1?#"},
                 {{24, 0, "\xfe\xfe\xfe\xcd\xcd\xcd"}, "1?#"},
                 {{32, 0, "\xfe\xfe\xfe\0\xcd\xcd\xcd"}, "1?#"},
                 {{32, 0, "\xfe\xfe\xfe\xff\xfe\xfe\xfe\x80\0\0\0\xff"}, "1?#"},
                 {{4, 3, "\x13"}, "not in its palette"},
                 {{8, 3, "\1\2", .compression = 1}, "is compressed"},
                 {{8, 3, "\1\2", .bytes_lost = 2}, "a.bmp: the BMP image is cut off"}};
    put_map("map.yaml", "a.bmp", USUAL);
    for (int i = 0; i < 2 * COUNT_OF(CASES); i++) {
        put_bmp(CASES[i / 2].bmp, i % 2);
        assert_contains(top_row(""), CASES[i / 2].outcome);
    }
    put_file("a.bmp", "\xff\xd8\xff\xe0");
    assert_contains(top_row(""), "the image is a JPEG");
}

static void colour_and_alpha_are_refused_where_they_mislead(void **state) {
    (void)state;
    put_map("map.yaml", "a.png", USUAL);
    put_png(PNG_COLOR_TYPE_RGB, 8, 0, "\xff\xff\xf0\0\xff\0\xff\0\0");
    assert_string_equal(top_row(""), "1?#");
    put_png(PNG_COLOR_TYPE_RGB, 8, 0, "\xff\xff\xf0\xff\xff\0\xff\0\0");
    assert_contains(top_row(""), "a.png: the pixel at [1, 0] has a bright colour");

    put_png(PNG_COLOR_TYPE_GRAY_ALPHA, 8, 0, "\xfe\xff\0\xf0\0\0");
    assert_string_equal(top_row(""), "1??");
    assert_contains(top_row("unknown: free"), "the pixel at [1, 0] is a translucent wall");
    put_png(PNG_COLOR_TYPE_GRAY_ALPHA, 8, 0, "\0\0\x64\x80\xff\xff");
    put_map("map.yaml", "a.png", USUAL "mode: raw");
    assert_string_equal(top_row(""), "1#?");
}

/* Of a row of three free cells, under a mask. */
static const char *masked(const char *key, const char *image, const char *settings) {
    char text[256];
    put_file("a.pgm", "P2 3 1 1 1 1 1");
    put_map("map.yaml", "a.pgm", USUAL);
    put_file("k.pgm", image ? image : "");
    snprintf(text, sizeof text, "{image: %s, resolution: 0.05, origin: [0, 0, 0], %s}", image ? "k.pgm" : "a.png",
             settings);
    put_file("k.yaml", text);
    snprintf(text, sizeof text, "%s: k.yaml", key);
    return top_row(text);
}

#define TRINARY "negate: 0, free_thresh: 0.196, occupied_thresh: 0.65"
#define SCALE "mode: scale, negate: 0, free_thresh: 0, occupied_thresh: 1"

static void any_paint_keeps_out(void **state) {
    (void)state;
    assert_string_equal(masked("keepout", "P2 3 1 255 254 205 128", TRINARY), "11k");
    assert_string_equal(masked("keepout", "P2 3 1 255 254 205 240", SCALE), "11k");
    assert_string_equal(masked("keepout", "P2 3 1 255 0 255 30", TRINARY ", mode: raw"), "11k");
    assert_string_equal(masked("keepout", "P2 3 1 255 1 50 205", "negate: 1, free_thresh: 0.1, occupied_thresh: 0.9"),
                        "11k");
    put_png(PNG_COLOR_TYPE_RGBA, 8, 0, "\0\0\0\0\xff\xff\0\xff\0\0\0\x40");
    assert_string_equal(masked("keepout", NULL, TRINARY), "1kk");
    assert_contains(masked("keepout", "P2 3 1 255 254 254 220", TRINARY), "k.yaml keeps nothing out");
    assert_contains(masked("keepout", "P2 3 1 255 255 255 0", TRINARY ", mode: raw"), "k.yaml keeps nothing out");
    assert_contains(masked("keepout", "P2 4 1 255 254 254 254 0", TRINARY), "k.yaml misses the map");
    assert_contains(masked("keepout", "P2 3 1 255 254 254 205", TRINARY), "its grey is unexplored (205)");
    assert_contains(masked("keepout", "P2 3 1 255 205 205 205", SCALE), "k.yaml keeps nothing out");
    assert_string_equal(masked("keepout", "P2 4 1 255 254 254 254 205", TRINARY), "111");
    assert_contains(last_warnings(), "k.yaml blocks no floor");
}

static void speed_masks_that_would_not_slow_are_refused(void **state) {
    (void)state;
    assert_string_equal(masked("speed_mask", "P2 3 1 255 254 255 128", SCALE), "112");
    assert_contains(masked("speed_mask", "P2 3 1 255 254 205 128", TRINARY),
                    "shade 128 of the pixel at [2, 0] is unknown");
    assert_contains(masked("speed_mask", "P2 3 1 255 254 254 220", TRINARY), "k.yaml sets no limit on any floor");
    assert_contains(masked("speed_mask", "P2 3 1 255 254 128 0", SCALE), "a limit of 0");
    put_png(PNG_COLOR_TYPE_GRAY_ALPHA, 8, 0, "\0\0\x80\xff\x80\x80");
    assert_contains(masked("speed_mask", NULL, SCALE), "[2, 0] is translucent");
}

/* How far two squares reach into each other along the sides of the first; less than 0 if a side parts them. */
static double depth_along(sortie_frame first, sortie_frame second) {
    double depth = INFINITY;
    for (int side = 0; side < 2; side++) {
        double low = INFINITY, high = -INFINITY, axis = first.yaw + side * M_PI / 2;
        for (int corner = 0; corner < 4; corner++) {
            double at =
                (second.origin.x - first.origin.x) * cos(axis) + (second.origin.y - first.origin.y) * sin(axis) +
                second.resolution * ((corner & 1) * cos(second.yaw - axis) + (corner >> 1) * sin(axis - second.yaw));
            if (at < low) low = at; /* here fmin and fmax crash GCC 12 for aarch64 */
            if (at > high) high = at;
        }
        depth = fmin(depth, fmin(high, first.resolution - low));
    }
    return depth;
}

static sortie_frame square_of(sortie_frame frame, int right, int up) {
    frame.origin.x += frame.resolution * (right * cos(frame.yaw) - up * sin(frame.yaw));
    frame.origin.y += frame.resolution * (right * sin(frame.yaw) + up * cos(frame.yaw));
    return frame;
}

static void put_framed(const char *name, const char *image, sortie_frame frame) {
    char text[256];
    snprintf(text, sizeof text, "{image: %s, resolution: %.17g, origin: [%.17g, %.17g, %.17g], " TRINARY "}", image,
             frame.resolution, frame.origin.x, frame.origin.y, frame.yaw);
    put_file(name, text);
}

static void a_keepout_blocks_just_the_cells_that_it_overlaps(void **state) {
    (void)state;
    enum { SIDE = 16 };
    static const int PAINTED[][2] = {{0, 0}, {1, 0}, {2, 1}};
    char floor[16 + SIDE * SIDE] = "P5 16 16 1\n";
    memset(floor + strlen(floor), 1, (size_t)SIDE * SIDE);
    put_file("a.pgm", floor);
    put_file("k.pgm", "P2 3 2 1  1 1 0  0 0 1");
    for (int seed = 0; seed < 200; seed++) {
        rng random = {seed};
        double turn = seed % 2 ? 0.1 : M_PI / 2; /* with right angles, edges often touch */
        sortie_frame frame = {.origin = {-3, 7}, .resolution = 0.1, .yaw = turn * rng_below(&random, 4)};
        sortie_frame mask = square_of(frame, 6 + rng_below(&random, 4), 6 + rng_below(&random, 4));
        mask.resolution = 0.025 * (1 + rng_below(&random, 12));
        mask.yaw = -turn * rng_below(&random, seed % 2 ? 60 : 4);
        put_framed("map.yaml", "a.pgm", frame);
        put_framed("k.yaml", "k.pgm", mask);
        const sortie_mission *mission =
            read_text("m.yaml", "{map: map.yaml, keepout: k.yaml, start: [-3, 7], snap: 9}", NULL, 0);
        assert_non_null(mission);
        for (int i = 0; i < SIDE * SIDE; i++) {
            sortie_frame cell = square_of(frame, i % SIDE, SIDE - 1 - i / SIDE);
            double depth = -INFINITY;
            for (int k = 0; k < COUNT_OF(PAINTED); k++) {
                sortie_frame pixel = square_of(mask, PAINTED[k][0], PAINTED[k][1]);
                depth = fmax(depth, fmin(depth_along(cell, pixel), depth_along(pixel, cell)));
            }
            if (depth < 1e-9 || depth > 2e-4)
                assert_int_equal(sortie_map_cost(sortie_mission_map(mission), i % SIDE, i / SIDE), depth < 1e-9);
        }
    }
}

static void unexplored_grey_is_unknown(void **state) {
    (void)state;
    put_file("a.pgm", "P2 4 1 255 254 205 205 0");
    put_map("map.yaml", "a.pgm", "origin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.25");
    assert_string_equal(top_row(""), "1??#");
    assert_string_equal(top_row("grey: threshold"), "111#");
    put_map("map.yaml", "a.pgm", USUAL "mode: scale");
    assert_string_equal(top_row(""), "1??#");
    put_file("a.pgm", "P2 4 1 255 206 205 204 200");
    assert_contains(top_row(""), "one shade of a gradient");
    assert_string_equal(top_row("grey: threshold"), "1122");
    assert_string_equal(top_row("grey: unknown"), "1?22");
    put_file("a.pgm", "P2 4 1 255 1 50 205 255");
    put_map("map.yaml", "a.pgm", "origin: [0, 0, 0]\nnegate: 1\nfree_thresh: 0.25");
    assert_string_equal(top_row(""), "1?##");
}

static void settings_that_do_not_fit_are_refused(void **state) {
    (void)state;
    put_file("a.pgm", "P2 3 1 255 254 254 120");
    put_map("map.yaml", "a.pgm", "origin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.7");
    assert_contains(top_row(""), "free_thresh is 0.7, above the occupied_thresh of 0.65");
    put_map("map.yaml", "a.pgm", "origin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.6");
    assert_contains(top_row(""), "every cell is free");
    put_map("map.yaml", "a.pgm", USUAL "mode: raw");
    assert_contains(top_row(""), "write `mode: trinary`");
    put_map("map.yaml", "a.pgm", "origin: [0, 0, 90]");
    assert_contains(top_row(""), "for degrees write 1.5707963");
    put_file("a.pgm", "P2 2 1 255 254 205");
    put_map("map.yaml", "a.pgm", "origin: [0, 0, 0]\nnegate: 1\nfree_thresh: 0.2");
    assert_contains(top_row(""), "write `negate: 0`");
}

static void modes_masks_and_the_radius(void **state) {
    (void)state;
    put_file("a.pgm", "P2 5 1 255 0 50 100 150 255");
    put_map("map.yaml", "a.pgm", USUAL "mode: scale");
    assert_string_equal(top_row(""), "##:61");
    put_map("map.yaml", "a.pgm", USUAL "mode:");
    assert_string_equal(top_row(""), "##??1");
    put_map("map.yaml", "a.pgm", USUAL "mode: raw");
    assert_string_equal(top_row("unknown: free"), "16#11");
    put_map("map.yaml", "a.pgm", "origin: [0, 0, 0]\nnegate: true\nfree_thresh: 0.2");
    assert_string_equal(top_row(""), "1???#");
    assert_string_equal(top_row("grey: threshold"), "11??#");

    put_file("a.pgm", "P2 12 1 1 0 1 1 1 1 1 1 1 1 1 1 1");
    put_map("map.yaml", "a.pgm", USUAL);
    put_file("k.pgm", "P2 1 1 1 0");
    put_map("k.yaml", "k.pgm", "origin: [0.55, 0, 0]\nnegate: 0\nfree_thresh: 0.2");
    assert_string_equal(top_row("radius: 0.15 m, keepout: k.yaml"), "#rrr1111rrrk");
    assert_refused("m.yaml", "{map: map.yaml, radius: 0.15, start: [0.1, 0]}",
                   "a clearance of 0.1 m, which is within the radius; the nearest walkable position is [0.225, 0.025]");
}

static void the_radius_is_euclidean(void **state) {
    (void)state;
    enum { WIDTH = 23, CELLS = WIDTH * 17 };
    sortie_map *map = sortie_map_create();
    for (int seed = 0; seed < 100; seed++) {
        rng random = {seed};
        uint8_t costs[CELLS];
        for (int i = 0; i < CELLS; i++) costs[i] = !rng_chance(&random, 0.01);
        int squared = rng_below(&random, seed < 90 ? 40 : 900);
        assert_true(sortie_map_fill(map, WIDTH, CELLS / WIDTH, costs, NULL) &&
                    sortie_map_inflate(map, sqrt(squared), NULL));
        for (int i = 0; i < CELLS; i++) {
            bool is_near = false;
            for (int j = 0; j < CELLS; j++) {
                int dx = i % WIDTH - j % WIDTH, dy = i / WIDTH - j / WIDTH;
                is_near |= !costs[j] && dx * dx + dy * dy <= squared;
            }
            assert_int_equal(sortie_map_cost(map, i % WIDTH, i / WIDTH), !is_near);
        }
    }
    sortie_map_destroy(map);
}

static void reported_traps(void **state) {
    (void)state;
    put_map("map.yaml", "a.pgm", "origin: [0, 0, -nan]");
    assert_contains(
        top_row(""),
        "map.yaml:5:16: the origin's yaw is -nan, which some map savers write for no rotation; replace it with 0");
    put_map("map.yaml", "/gone/a.pgm", USUAL);
    assert_contains(top_row(""), "map.yaml:1:8: cannot read /gone/a.pgm: No such file or directory; correct the path");

    put_file("a.pgm", "P2 2 2 1 1 1 1 1");
    put_map("map.yaml", "a.pgm", "origin: [1, 2, 1.5707963267948966]\nnegate: 0\nfree_thresh: 0.1");
    const sortie_mission *mission = read_text("m.yaml", "{map: map.yaml, start: [0.99, 2.05]}", NULL, 0);
    assert_contains(last_warnings(), "nav2's costmap ignores it");
    assert_close(sortie_mission_point(mission, SORTIE_START, 0).at.x, 0.975);
    assert_close(sortie_mission_point(mission, SORTIE_START, 0).at.y, 2.075); /* on the line, so in the higher cell */
}

static void poses_come_from_ros_files_and_go_back(void **state) {
    (void)state;
    static const char *const SAME[] = {
        "docks:\n  a: {type: t, pose: [0.07, 0.02, 1.0]}",
        "waypoints: {a: {pose: [0.07, 0.02, 5], orientation: [0.87758256, 0, 0, 0.47942554]}}",
        "poses:\n- {name: a, pose: {position: {x: 0.07, y: 0.02}, orientation: {z: 0.47942554, w: 0.87758256}}}"};
    put_file("a.pgm", "P2 2 1 1 1 1");
    put_map("map.yaml", "a.pgm", USUAL);
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        put_file("p.yaml", SAME[i]);
        const sortie_mission *mission =
            read_text("m.yaml", "{map: map.yaml, prizes: p.yaml, required: true, start: [0, 0], goal: a}", NULL, 0);
        FILE *out = capture();
        assert_true(sortie_write_waypoints(out, mission, solve_checked(solver_with(true), mission, NULL),
                                           SORTIE_WAYPOINTS_YAML));
        assert_contains(captured(out),
                        "  waypoint1:\n    pose: [0.075000, 0.025000, 0.0]\n    orientation: [0.8775825");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kind_of_pgm),
                                       cmocka_unit_test(every_kind_of_png),
                                       cmocka_unit_test(every_kind_of_bmp),
                                       cmocka_unit_test(colour_and_alpha_are_refused_where_they_mislead),
                                       cmocka_unit_test(any_paint_keeps_out),
                                       cmocka_unit_test(speed_masks_that_would_not_slow_are_refused),
                                       cmocka_unit_test(a_keepout_blocks_just_the_cells_that_it_overlaps),
                                       cmocka_unit_test(unexplored_grey_is_unknown),
                                       cmocka_unit_test(settings_that_do_not_fit_are_refused),
                                       cmocka_unit_test(modes_masks_and_the_radius),
                                       cmocka_unit_test(the_radius_is_euclidean),
                                       cmocka_unit_test(reported_traps),
                                       cmocka_unit_test(poses_come_from_ros_files_and_go_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
