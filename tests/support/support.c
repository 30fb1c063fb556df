#include "support/support.h"

#include "base/cpu.h"
#include "solve/solver.h"

#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

static sortie_solver *shared_solver;
static sortie_mission *last_mission;
static char error_text[2048], warning_text[8192], capture_text[1 << 20];
static char folder[] = "/tmp/sortie-test-XXXXXX";

void assert_close_at(double got, double wanted, const char *file, int line) {
    if (got == wanted || fabs(got - wanted) <= 1e-9 + 1e-6 * fabs(wanted)) return;
    print_error("%.12g is not %.12g\n", got, wanted);
    _fail(file, line);
}

void assert_contains_at(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part)) return;
    print_error("\"%s\" is not in \"%s\"\n", part, text);
    _fail(file, line);
}

int instances(int usual) {
    const char *share = getenv("SORTIE_TEST_PERCENT");
    return share ? usual * (int)strtol(share, NULL, 10) / 100 : usual;
}

sortie_solver *solver_with(bool avx2) {
    if (!shared_solver) shared_solver = sortie_solver_create();
    if (!shared_solver) abort();
    shared_solver->avx2 = avx2 && cpu_has_avx2();
    return shared_solver;
}

double cost_of(const sortie_plan *plan, sortie_objective objective) {
    if (objective == SORTIE_SCORE_THEN_TOTAL) return plan->total;
    return objective == SORTIE_SCORE_THEN_TRAVEL ? plan->travel : plan->time;
}

double cost_bound_of(const sortie_plan *plan, sortie_objective objective) {
    if (objective == SORTIE_SCORE_THEN_TOTAL) return plan->total_bound;
    return objective == SORTIE_SCORE_THEN_TRAVEL ? plan->travel_bound : plan->time_bound;
}

sortie_options limited_to(int64_t work) {
    sortie_options options = sortie_default_options();
    options.time_limit = INFINITY;
    options.work_limit = work;
    return options;
}

static void assert_holds(const sortie_mission *mission, const sortie_plan *plan) {
    sortie_verdict verdict;
    assert_true(sortie_check(mission, plan, &verdict, NULL));
    if (!verdict.holds) fail_msg("step %d: %s", verdict.step, verdict.message);
}

/* Each of a fleet's routes must also hold alone, with just what it bends itself. Only the whole can excuse an idle one
 * for being ready late. */
static void check_routes(const sortie_mission *mission, const sortie_plan *plan) {
    bool has_routes = plan->status <= SORTIE_FEASIBLE;
    int most = has_routes ? sortie_mission_vehicle_count(mission) : 0;
    assert_in_range(plan->route_count, sortie_mission_has_any_fleet(mission) ? has_routes : most, most);
    if (sortie_mission_vehicle_count(mission)) assert_true(!plan->stop_count && !plan->path_length);
    if (has_routes) assert_holds(mission, plan);
    for (int vehicle = 0; vehicle < plan->route_count; vehicle++) {
        sortie_mission *alone = sortie_mission_alone(mission, vehicle, NULL);
        bool is_excused = plan->routes[vehicle].stop_count == 2 && plan->routes[vehicle].time == 0 &&
                          sortie_mission_get(alone, SORTIE_NOW) > sortie_mission_get(mission, SORTIE_NOW);
        if (!is_excused) assert_holds(alone, &plan->routes[vehicle]);
        sortie_mission_destroy(alone);
        assert_int_equal(plan->routes[vehicle].bent & ~plan->bent, 0);
    }
}

const sortie_plan *solve_checked(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options) {
    sortie_options unlimited = limited_to(0);
    sortie_error error;
    const sortie_plan *plan = sortie_solve(solver, mission, options ? options : &unlimited, &error);
    if (!plan) {
        print_error("%s\n", error.message);
        abort();
    }
    if (options && options->detail != SORTIE_DETAIL_PATH) return plan;
    for (const sortie_plan *part = plan; part; part = part->fallback) check_routes(mission, part);
    return plan;
}

static void append_error(char *text, size_t size, const sortie_error *error) {
    FILE *out = fmemopen(text, size, "a");
    sortie_write_error(out, error);
    fclose(out);
}

static void keep_warning(const sortie_error *warning, void *context) {
    append_error(context, sizeof warning_text, warning);
}

sortie_mission *read_text(const char *name, const char *text, const sortie_setting *settings, int setting_count) {
    sortie_read_options options = {
        .settings = settings, .setting_count = setting_count, .warn = keep_warning, .context = warning_text};
    for (sortie_format judge = SORTIE_FORMAT_HDU1072; sortie_format_name(judge); judge++)
        if (!strcmp(name, sortie_format_name(judge))) options.format = judge;
    sortie_error error;
    error_text[0] = warning_text[0] = '\0';
    if (!last_mission) last_mission = sortie_mission_create();
    sortie_reader *reader = sortie_reader_open_text(text, strlen(text), name, &options, &error);
    sortie_read_status status = reader ? sortie_reader_next(reader, last_mission, &error) : SORTIE_READ_BAD;
    sortie_reader_destroy(reader);
    if (status == SORTIE_READ_BAD) append_error(error_text, sizeof error_text, &error);
    return status == SORTIE_READ_MISSION ? last_mission : NULL;
}

const sortie_plan *solve_text(const char *text) {
    if (!read_text("m.yaml", text, NULL, 0)) fail_msg("%s", error_text);
    return solve_checked(solver_with(true), last_mission, NULL);
}

void assert_refused(const char *name, const char *text, const char *part) {
    if (read_text(name, text, NULL, 0)) fail_msg("not refused: %s", text);
    assert_contains(error_text, part);
}

const char *last_error(void) {
    return error_text;
}

const char *last_warnings(void) {
    return warning_text;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

void put_bytes(const char *name, const void *bytes, size_t size) {
    if (strstr(folder, "XXXXXX")) assert_true(mkdtemp(folder) && chdir(folder) == 0 && atexit(remove_folder) == 0);
    FILE *out = fopen(name, "wb");
    assert_int_equal(fwrite(bytes, 1, size, out), size);
    fclose(out);
}

void put_file(const char *name, const char *text) {
    put_bytes(name, text, strlen(text));
}

FILE *capture(void) {
    capture_text[0] = '\0';
    return fmemopen(capture_text, sizeof capture_text, "w");
}

const char *captured(FILE *stream) {
    fclose(stream);
    return capture_text;
}
