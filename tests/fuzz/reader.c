/* A libFuzzer target for each reader, chosen by FUZZ_TARGET. What is read is also solved a little, checked and written.
 * The readers see no real files: any whose name begins with "fuzz" is the input, and the rest are those of FILES. */
#include "base/memory.h"

#include <errno.h>
#include <math.h>
#include <sortie/io.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FIELD "{grid: ['@....', '.#+#.', '....<'], "
#define FLOORS                                                                                                         \
    "{floors: [{name: a, grid: ['@.A', '.#+']}, {name: b, grid: ['..B', '..<']}], "                                    \
    "links: [{name: lift, from: [1, 0], to: {at: [1, 0], floor: b}}], "
#define MASKED(file)                                                                                                   \
    "{floors: [{name: a, map: a.yaml, keepout: " file "}, {name: b, map: a.yaml, speed_mask: " file "}]}"
#define ROS_KEYS "resolution: 0.5, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.65, free_thresh: 0.2}"

#define TILED_FILE(tileset, object)                                                                                    \
    "<map width='3' height='2' tilewidth='8' tileheight='8'>" tileset "<layer name='t' width='3' height='1'>"          \
    "<data encoding='csv'>1,2,3</data></layer><objectgroup name='w'><object name='s'/><object x='8' y='8' " object     \
    "/></objectgroup></map>"
#define TILED_RULES                                                                                                    \
    "tiled: [{is: start, name: s}, {is: goal, class: 'g*'}, {is: key, name: k, key: '{c}'}, "                          \
    "{is: door, name: d, key: '{c}', count: '{n}'}, {is: prize, where: {v: '*'}, value: '{v}'}, "                      \
    "{is: refill, name: r}, {is: charger, name: c, charge_time: '{n}'}, {is: link, name: l, to: '{to}'}, "             \
    "{is: link, name: p, pair: '{c}'}, {is: terrain, name: a, one_way: '{c}'}, {is: wall, collides: true}, "           \
    "{is: terrain, layer: t, where: {n: '*'}, cost: '{n}'}, {is: wall, layer: '[vw]'}]}"

static const struct {
    const char *name, *text;
} FILES[] = {
    {"a.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"},
    {"a.pgm", "P2 3 2 255 254 0 205 254 254 120"},
    {"a.yaml", "{image: a.pgm, " ROS_KEYS},
    {"mask.yaml", "{image: fuzz, mode: scale, " ROS_KEYS},
    {"docks.yaml", "docks: {a: {type: plug, pose: [1, 0, 0]}}"},
    {"a.csv", "name,x,y,priority\na,1,0,2\n"},
    {"a.tmx", TILED_FILE("<tileset firstgid='1'><tile id='1' class='gem'><properties><property name='v' value='2'/>"
                         "</properties><objectgroup><object/></objectgroup></tile></tileset>",
                         "name='lever'")},
    {"a.tsx", "<tileset><tile id='0'><properties><property name='n' value='1'/></properties></tile></tileset>"},
    {"tileset.tmx", TILED_FILE("<tileset firstgid='1' source='fuzz'/>", "gid='1'")},
    {"template.tmx", TILED_FILE("", "template='fuzz'")},
    {"project.tmx", TILED_FILE("<tileset firstgid='1'><tile id='0' class='gem'><properties><property name='e' "
                               "type='int' propertytype='tags' value='3'/></properties></tile></tileset>",
                               "name='k' class='lever'")}};

typedef enum { AS_FILE, AS_PLAN, AS_FLAGS } input_use;

/* A target that is not named after a format reads one of these missions. A project is found by listing its folder, so
 * that map lies beside a seed. */
static const struct {
    const char *name, *mission;
    input_use use;
} WRAPPERS[] = {{"points-csv", FIELD "prizes: fuzz.csv}"},
                {"points-clock", FLOORS "now: 2026-03-02 08:00, skills: [lift, scan], prizes: fuzz.csv}"},
                {"points-yaml", FIELD "prizes: fuzz.yaml}"},
                {"docks-csv", FIELD "battery: 100 Wh, power: 200 W, chargers: fuzz.csv}"},
                {"docks-yaml", FIELD "battery: 100 Wh, power: 200 W, chargers: fuzz.yaml}"},
                {"times-csv", "{times: fuzz.csv}"},
                {"times-json", "{times: fuzz.json}"},
                {"image", "{image: fuzz, " ROS_KEYS},
                {"ros", "{map: fuzz.yaml, radius: 0.6}"},
                {"mask", MASKED("fuzz.yaml")},
                {"mask-image", MASKED("mask.yaml")},
                {"tiled-rules", "{map: fuzz.tmx, " TILED_RULES},
                {"tiled-floors", "{floors: [{name: a, map: a.tmx}, {name: b, map: fuzz.tmx}], wrap: x, " TILED_RULES},
                {"tiled-tileset", "{map: tileset.tmx, " TILED_RULES},
                {"tiled-template", "{map: template.tmx, " TILED_RULES},
                {"tiled-project", "{map: '" SEEDS "/tiled-project/project.tmx', " TILED_RULES},
                {"plan", FIELD "battery: 5}", AS_PLAN},
                {"plan-fleet", FLOORS "battery: 9, vehicles: [{name: r1}, {}]}", AS_PLAN},
                {"plan-list", FLOORS "battery: 9}", AS_PLAN},
                {"flags", FIELD "start: [1, 0], vehicles: [{name: r1}]}", AS_FLAGS},
                {"flags-table", "{names: [a, b, c], times: [[0, 1, 2], [1, 0, 3], [2, 3, 0]]}", AS_FLAGS}};

static const uint8_t *input;
static size_t input_size;

static int descriptor_of(const void *bytes, size_t size) {
    int ends[2];
    if (pipe(ends) != 0 || write(ends[1], bytes, size) != (ssize_t)size) abort();
    close(ends[1]);
    return ends[0];
}

int __wrap_open(const char *path, int flags, ...);  /* NOLINT(bugprone-reserved-identifier): the linker's name */
int __wrap_open(const char *path, int flags, ...) { /* NOLINT(bugprone-reserved-identifier) */
    (void)flags;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    if (!strncmp(name, "fuzz", 4)) return descriptor_of(input, input_size);
    for (int i = 0; i < COUNT_OF(FILES); i++)
        if (!strcmp(name, FILES[i].name)) return descriptor_of(FILES[i].text, strlen(FILES[i].text));
    errno = ENOENT;
    return -1;
}

static void check_own_plan(const sortie_mission *mission, const sortie_plan *plan) {
    sortie_verdict verdict = {0};
    if ((plan->status > SORTIE_FEASIBLE && !plan->fallback) ||
        (sortie_check(mission, plan, &verdict, NULL) && verdict.holds))
        return;
    fprintf(stderr, "our own plan breaks a rule: %s\n", verdict.message);
    abort();
}

static const sortie_options BRIEFLY = {.time_limit = INFINITY, .work_limit = 2000, .threads = 1};

/* As `check` and `--from` do. */
static void use_plan(sortie_solver *solver, sortie_mission *mission, FILE *out) {
    sortie_review review;
    sortie_plan *loaded = sortie_round_load("fuzz", NULL);
    if (sortie_plan_review(loaded, solver, mission, &BRIEFLY, &review, NULL))
        sortie_write_review_json(out, mission, &review);
    sortie_plan_follow(loaded, mission, NULL, NULL, NULL);
    sortie_plan_destroy(loaded);
}

static void exercise(sortie_solver *solver, const sortie_mission *mission, FILE *out) {
    sortie_write_inspection_json(out, mission);
    const sortie_plan *plan = sortie_solve(solver, mission, &BRIEFLY, NULL);
    if (!plan) return;
    sortie_write_plan_json(out, mission, plan);
    sortie_write_plan_text(out, mission, plan, NULL);
    check_own_plan(mission, plan);
}

/* A few bytes can declare an empty map that takes the sanitizers minutes to go over. */
static bool is_small(const sortie_mission *mission) {
    sortie_map_info size = sortie_map_describe(sortie_mission_map(mission));
    return size.width * size.height <= 100000;
}

/* Only what an inspection reads is exercised, since a strict reading accepts no more. */
static void read_missions(const char *text, size_t size, const sortie_read_options *options, input_use use) {
    sortie_error error;
    sortie_reader *reader = sortie_reader_open_text(text, size, "input", options, &error);
    sortie_mission *mission = sortie_mission_create();
    sortie_solver *solver = sortie_solver_create();
    FILE *out = fopen("/dev/null", "w");
    for (sortie_read_status status;
         reader && (status = sortie_reader_next(reader, mission, &error)) != SORTIE_READ_END;) {
        if (status != SORTIE_READ_MISSION || !options->for_inspection || !is_small(mission)) continue;
        sortie_write_inventory_text(out, mission, sortie_reader_inventory(reader));
        sortie_write_inventory_json(out, mission, sortie_reader_inventory(reader));
        if (use == AS_PLAN) use_plan(solver, mission, out);
        exercise(solver, mission, out);
    }
    fclose(out);
    sortie_solver_destroy(solver);
    sortie_mission_destroy(mission);
    sortie_reader_destroy(reader);
}

/* Each line is a key and, after a space, its value. They last until the next call. */
static void take_flags(const char *text, size_t size, sortie_read_options *options) {
    static char lines[4096];
    static sortie_setting settings[32];
    snprintf(lines, sizeof lines, "%.*s", (int)size, text);
    options->settings = settings;
    for (char *rest = lines, *line; options->setting_count < COUNT_OF(settings) && (line = strsep(&rest, "\n"));) {
        const char *key = strsep(&line, " ");
        if (key[0]) settings[options->setting_count++] = (sortie_setting){key, line};
    }
}

static void identify(const char *bytes, size_t size) {
    static const char *const NAMES[] = {"a", "a.csv", "a.json", "a.tmx", "a.yaml"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) sortie_identify(bytes, size, NAMES[i]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *target = getenv("FUZZ_TARGET"), *text = (const char *)data;
    if (!target) target = "mission";
    if (!strcmp(target, "identify")) return identify(text, size), 0;
    sortie_read_options options = {0};
    input_use use = AS_FILE;
    input = data;
    input_size = size;
    for (sortie_format format = 0; sortie_format_name(format); format++)
        if (!strcmp(target, sortie_format_name(format))) options.format = format;
    for (int i = 0; i < COUNT_OF(WRAPPERS); i++) {
        if (strcmp(target, WRAPPERS[i].name) != 0) continue;
        if ((use = WRAPPERS[i].use) == AS_FLAGS) take_flags(text, size, &options);
        text = WRAPPERS[i].mission, size = strlen(text);
    }
    read_missions(text, size, &options, use);
    options.for_inspection = true;
    read_missions(text, size, &options, use);
    return 0;
}
