/* A libFuzzer target for each reader, chosen by FUZZ_TARGET. What is read is also solved a little, checked and written.
 * The readers see no real files: any whose name begins with "fuzz" is the input. */
#include <errno.h>
#include <math.h>
#include <sortie/io.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FIELD "{grid: ['@....', '.#+#.', '....<'], "
#define ROS_KEYS "resolution: 0.5, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.65, free_thresh: 0.2}"

#define TILED_MAP(tileset, object)                                                                                     \
    "<map width='3' height='1' tilewidth='8' tileheight='8'>" tileset "<layer name='t' width='3' height='1'>"          \
    "<data encoding='csv'>1,2,3</data></layer><objectgroup name='w'><object name='s'/><object x='8' y='8' " object     \
    "/></objectgroup></map>"
#define TILED_RULES                                                                                                    \
    "tiled: [{is: start, name: s}, {is: goal, class: 'g*'}, {is: key, name: k, key: '{c}'}, "                          \
    "{is: door, name: d, key: '{c}', count: '{n}'}, {is: prize, where: {v: '*'}, value: '{v}'}, {is: refill, name: "   \
    "r}, "                                                                                                             \
    "{is: link, name: l, to: '{to}'}, {is: terrain, layer: t, cost: '{n}'}, {is: wall, layer: '[vw]'}]}"

/* A target that is not named after a format reads a mission that names the input. */
static const struct {
    const char *name, *mission;
} WRAPPERS[] = {{"points-csv", FIELD "prizes: fuzz.csv}"},
                {"points-yaml", FIELD "prizes: fuzz.yaml}"},
                {"docks-csv", FIELD "battery: 100 Wh, power: 200 W, chargers: fuzz.csv}"},
                {"times-csv", "{times: fuzz.csv}"},
                {"times-json", "{times: fuzz.json}"},
                {"image", "{image: fuzz, " ROS_KEYS},
                {"ros", "{map: fuzz.yaml, radius: 0.6}"},
                {"tiled-rules", "{map: fuzz.tmx, " TILED_RULES},
                {"tiled-tileset", "{map: tileset.tmx, " TILED_RULES},
                {"tiled-template", "{map: template.tmx, " TILED_RULES},
                {"plan", FIELD "battery: 5}"},
                {"mask", "{map: a.yaml, keepout: [fuzz.yaml], speed_mask: fuzz.yaml}"}};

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
    static const char MAP[] = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n",
                      IMAGE[] = "P2 3 2 255 254 0 205 254 254 120", ROS[] = "{image: a.pgm, " ROS_KEYS;
    static const char TILESET_USER[] = TILED_MAP("<tileset firstgid='1' source='fuzz'/>", "gid='1'"),
                      TEMPLATE_USER[] = TILED_MAP("", "template='fuzz'");
    (void)flags;
    if (!strcmp(path, "tileset.tmx")) return descriptor_of(TILESET_USER, sizeof TILESET_USER - 1);
    if (!strcmp(path, "template.tmx")) return descriptor_of(TEMPLATE_USER, sizeof TEMPLATE_USER - 1);
    if (!strncmp(path, "fuzz", 4)) return descriptor_of(input, input_size);
    if (!strcmp(path, "a.map")) return descriptor_of(MAP, sizeof MAP - 1);
    if (!strcmp(path, "a.pgm")) return descriptor_of(IMAGE, sizeof IMAGE - 1);
    if (!strcmp(path, "a.yaml")) return descriptor_of(ROS, sizeof ROS - 1);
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

static void exercise(sortie_solver *solver, const sortie_mission *mission, bool reads_plan, FILE *out) {
    sortie_verdict verdict;
    sortie_options options = {.time_limit = INFINITY, .work_limit = 2000, .threads = 1};
    sortie_plan *loaded = reads_plan ? sortie_plan_load("fuzz", NULL) : NULL;
    if (sortie_plan_match(loaded, mission, NULL)) sortie_check(mission, loaded, &verdict, NULL);
    sortie_plan_destroy(loaded);
    sortie_write_inspection_json(out, mission);
    const sortie_plan *plan = sortie_solve(solver, mission, &options, NULL);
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *target = getenv("FUZZ_TARGET"), *text = (const char *)data;
    if (!target) target = "mission";
    sortie_read_options options = {.for_inspection = true};
    input = data;
    input_size = size;
    for (sortie_format format = 0; sortie_format_name(format); format++)
        if (!strcmp(target, sortie_format_name(format))) options.format = format;
    for (size_t i = 0; i < sizeof WRAPPERS / sizeof *WRAPPERS; i++)
        if (!strcmp(target, WRAPPERS[i].name)) text = WRAPPERS[i].mission, size = strlen(text);

    sortie_error error;
    sortie_reader *reader = sortie_reader_open_text(text, size, "input", &options, &error);
    sortie_mission *mission = sortie_mission_create();
    sortie_solver *solver = sortie_solver_create();
    FILE *out = fopen("/dev/null", "w");
    for (sortie_read_status status;
         reader && (status = sortie_reader_next(reader, mission, &error)) != SORTIE_READ_END;)
        if (status == SORTIE_READ_MISSION && is_small(mission)) {
            sortie_write_inventory_text(out, mission, sortie_reader_inventory(reader));
            sortie_write_inventory_json(out, mission, sortie_reader_inventory(reader));
            exercise(solver, mission, !strcmp(target, "plan"), out);
        }
    fclose(out);
    sortie_solver_destroy(solver);
    sortie_mission_destroy(mission);
    sortie_reader_destroy(reader);
    return 0;
}
