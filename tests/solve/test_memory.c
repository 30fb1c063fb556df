/* Fails each of our allocations in turn: an error must come back, and nothing may leak. The linker sends our own calls
 * of the C allocator here; those of other libraries go their usual way. */
#include "check/complete.h"
#include "model/mission.h"
#include "support/missions.h"
#include "support/support.h"

#include <stdatomic.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void __wrap_free(void *block);

static atomic_long allocations, doomed = -1, live;

void *__wrap_calloc(size_t count, size_t size) {
    if (allocations++ == doomed) return NULL;
    live++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    if (allocations++ == doomed) return NULL;
    live += !block;
    return __real_realloc(block, size);
}

void __wrap_free(void *block) {
    live -= block != NULL;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

typedef bool scenario(const void *subject, sortie_error *error);

/* A run fails for lack of memory, or goes on without the method that lacked it; either way it leaks nothing. */
static void fail_allocations(scenario *run, const void *subject, int stride) {
    for (long turn = 0;; turn += stride) {
        long before = live;
        sortie_error error = {SORTIE_NO_MEMORY};
        allocations = 0;
        doomed = turn;
        bool succeeded = run(subject, &error);
        doomed = -1;
        assert_int_equal(live, before);
        if (error.code != SORTIE_NO_MEMORY) fail_msg("allocation %ld: %s", turn, error.message);
        if (allocations <= turn) assert_true(succeeded);
        if (allocations <= turn) break;
    }
}

static void fail_each_allocation(scenario *run, const void *subject) {
    fail_allocations(run, subject, 1);
}

static bool write_all(const sortie_mission *mission, const sortie_plan *plan, sortie_error *error) {
    sortie_verdict verdict;
    FILE *out = capture();
    bool written = sortie_write_plan_json(out, mission, plan) && sortie_write_plan_text(out, mission, plan, NULL) &&
                   sortie_write_waypoints(out, mission, plan, 0) && sortie_write_inspection_json(out, mission);
    captured(out);
    return written && (plan->status > SORTIE_FEASIBLE || sortie_check(mission, plan, &verdict, error));
}

static bool load_solve_and_write(const void *path, sortie_error *error) {
    sortie_mission *mission = sortie_mission_load(path, NULL, error);
    sortie_solver *solver = mission ? sortie_solver_create() : NULL;
    sortie_options options = limited_to(0);
    const sortie_plan *plan = solver ? sortie_solve(solver, mission, &options, error) : NULL;
    bool done = plan && write_all(mission, plan, error) && sortie_tabulate(solver, mission, &options, error);
    sortie_solver_destroy(solver);
    sortie_mission_destroy(mission);
    return done;
}

static void reading_solving_and_writing(void **state) {
    (void)state;
    static const char *const PATHS[] = {EXAMPLES "/vault.yaml",
                                        EXAMPLES "/stairs.txt",
                                        EXAMPLES "/marsh.yaml",
                                        EXAMPLES "/tower.yaml",
                                        EXAMPLES "/stranded.yaml",
                                        EXAMPLES "/deliveries.yaml",
                                        EXAMPLES "/depot/round.yaml",
                                        "a.scen",
                                        "a.oplib",
                                        "floors.yaml"};
    put_file("floors.yaml", "floors: [{name: a, grid: '@.A'}, {name: b, grid: 'B.'}]\nprizes: ['1,0@b']\n"
                            "links: [{name: lift, from: [1, 0], to: '1,0@b'}]");
    put_file("a.map", "type octile\nheight 1\nwidth 3\nmap\n...\n");
    put_file("a.scen", "version 1\n0 a.map 3 1 0 0 2 0 2\n");
    put_file("a.oplib", "DIMENSION: 2\nCOST_LIMIT: 9\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 "
                        "0\nNODE_SCORE_SECTION\n1 1\n2 1\n");
    for (int i = 0; i < COUNT_OF(PATHS); i++) fail_each_allocation(load_solve_and_write, PATHS[i]);
}

typedef struct {
    sortie_mission *mission;
    sortie_options options;
} limited_solve;

static bool solve_afresh(const void *subject, sortie_error *error) {
    const limited_solve *job = subject;
    sortie_solver *solver = sortie_solver_create();
    const sortie_plan *plan = solver ? sortie_solve(solver, job->mission, &job->options, error) : NULL;
    bool solved = plan != NULL;
    sortie_solver_destroy(solver);
    return solved;
}

/* These take long, so a run with a share of the seeds tries that share of the allocations. */
static void fail_allocations_of(const limited_solve *job) {
    fail_allocations(solve_afresh, job, MAX(1, 100 / MAX(1, instances(100))));
}

static void searching_and_proving(void **state) {
    (void)state;
    static const struct {
        field_shape shape;
        int work, threads;
    } JOBS[] = {{{20, 24, 0, 1, 4}, 40000, 1},
                {{20, 26, 4, 1, 4}, 12000, 2},
                {{20, 0, 9, 1, 4}, 0, 1},
                {{60, 200, 0, 2, 8}, 30000, 1}};
    for (int i = 0; i < COUNT_OF(JOBS); i++) {
        limited_solve job = {sortie_mission_create(), limited_to(JOBS[i].work)};
        job.options.threads = JOBS[i].threads;
        field_mission(job.mission, 2, JOBS[i].shape);
        fail_allocations_of(&job);
        sortie_mission_destroy(job.mission);
    }
}

static bool replan(const void *mission, sortie_error *error) {
    static const sortie_stop ROUND[] = {{SORTIE_PRIZE, 1}, {SORTIE_PRIZE, 0}};
    sortie_solver *solver = sortie_solver_create();
    sortie_options options = limited_to(0);
    const sortie_plan *plan = solver ? sortie_solve(solver, mission, &options, error) : NULL;
    sortie_plan *copy = plan ? sortie_plan_copy(plan, SORTIE_DETAIL_PATH, error) : NULL;
    const sortie_plan *round =
        copy ? sortie_time_round(solver, mission, ROUND, COUNT_OF(ROUND), &options, error) : NULL;
    bool done = round != NULL;
    if (done) assert_true(copy->fallback && round->stop_count);
    sortie_plan_destroy(copy);
    sortie_solver_destroy(solver);
    return done;
}

/* Windows that clash, a reserve that must bend, and a deadline that must. */
static void replanning(void **state) {
    (void)state;
    static const char *const MISSIONS[] = {"{grid: 'A.@+B', battery: 9, charge_time: 9, required: true}",
                                           "{grid: 'A@.+B', battery: 9, charge: 2, reserve: 1, required: true}",
                                           "{grid: 'A@B.<', deadline: 2}"};
    for (int i = 0; i < COUNT_OF(MISSIONS); i++) {
        sortie_mission *mission = read_text("m.yaml", MISSIONS[i], NULL, 0);
        for (int prize = 0; prize < 2; prize++)
            assert_true(sortie_mission_set_window(mission, prize, (sortie_window){3, 4}, NULL));
        assert_true(sortie_mission_set(mission, SORTIE_FALLBACK, 1, NULL));
        assert_true(sortie_mission_follow(mission, 0, (int[]){0, 1}, 2, NULL));
        fail_each_allocation(replan, mission);
    }
}

/* One vehicle is late, and one must bend its reserve. */
static bool gather_and_solve_fleet(const void *given, sortie_error *error) {
    sortie_vehicle late = sortie_default_vehicle(), low = late;
    late.name = "late", late.deadline = 1, late.start = &(sortie_point){.at = {0, 0}};
    low.charge = 2, low.goals = &(sortie_point){.at = {6, 0}}, low.goal_count = 1;
    sortie_mission *mission = mission_copy(given), *alone = NULL;
    sortie_solver *solver = mission ? sortie_solver_create() : NULL;
    sortie_options options = limited_to(0);
    if (solver && sortie_mission_add_vehicle(mission, &late, error) &&
        sortie_mission_add_vehicle(mission, &low, error) && sortie_mission_follow(mission, 1, (int[]){1}, 1, error))
        alone = sortie_mission_alone(mission, 1, error);
    const sortie_plan *plan = alone ? sortie_solve(solver, mission, &options, error) : NULL;
    bool done = plan != NULL;
    if (done) assert_int_equal(plan->fallback->route_count, 2);
    sortie_solver_destroy(solver);
    sortie_mission_destroy(alone);
    sortie_mission_destroy(mission);
    return done;
}

static void fleets(void **state) {
    (void)state;
    fail_each_allocation(gather_and_solve_fleet,
                         read_text("m.yaml", "{grid: 'A@.+<.B', battery: 9, reserve: 1, fallback: true}", NULL, 0));
    limited_solve job = {sortie_mission_create(), limited_to(12000)};
    field_mission(job.mission, 2, (field_shape){20, 26, 4, 1, 4});
    sortie_vehicle vehicle = sortie_default_vehicle();
    for (int i = 0; i < 2; i++) assert_true(sortie_mission_add_vehicle(job.mission, &vehicle, NULL));
    fail_allocations_of(&job);
    sortie_mission_destroy(job.mission);
}

static bool audit_and_write(const void *mission, sortie_error *error) {
    sortie_solver *solver = sortie_solver_create();
    sortie_options options = limited_to(0);
    sortie_report *report = solver ? sortie_audit(solver, mission, &options, error) : NULL;
    FILE *out = capture();
    bool done = sortie_write_report_json(out, mission, report, NULL) &&
                sortie_write_report_text(out, mission, report, NULL, NULL);
    captured(out);
    if (report) assert_non_null(sortie_report_trap(report));
    sortie_report_destroy(report);
    sortie_solver_destroy(solver);
    return done;
}

static void auditing(void **state) {
    (void)state;
    const char *level = "{grid: '$#Kk@K<', legend: {key: k, door: K, prize: $}, doors: [{name: K, spends: true}]}";
    fail_each_allocation(audit_and_write, read_text("m.yaml", level, NULL, 0));
}

static bool check_and_keep(const void *given, sortie_error *error) {
    const sortie_plan *solved = given;
    sortie_mission *mission = sortie_mission_load("pair.yaml", NULL, error);
    sortie_plan *plan = mission ? sortie_plan_copy(solved, SORTIE_DETAIL_PATH, error) : NULL;
    sortie_verdict verdict;
    arena pool = {0};
    bool done = plan && sortie_check(mission, plan, &verdict, error) && sortie_mission_keep_plan(mission, plan, error);
    if (done && !check_and_complete(mission, mission->kept_plan, &pool)) assert_true(pool.failed);
    arena_free(&pool);
    sortie_plan_destroy(plan);
    sortie_mission_destroy(mission);
    return done;
}

static void checking_and_keeping(void **state) {
    (void)state;
    static const char PAIR[] = "{grid: 'A.+@+.B', battery: 4, vehicles: 2}";
    put_file("pair.yaml", PAIR);
    fail_each_allocation(check_and_keep, solve_text(PAIR));
}

static bool change(const void *subject, sortie_error *error) {
    sortie_mission *mission = sortie_mission_copy(subject, error);
    sortie_map *map = mission ? sortie_mission_own_map(mission, error) : NULL;
    sortie_state state = sortie_default_state();
    state.at = (sortie_position){1, 0};
    const sortie_position cell = {4, 0, 1};
    bool is_changed = map && sortie_map_set_blocked(map, &cell, 1, true, error) &&
                      sortie_map_ground(map, 3 + 3, 0) == SORTIE_MARGIN &&
                      sortie_map_set_blocked(map, &cell, 1, false, error) &&
                      sortie_map_slowness(map, 3 + 3, 0) == 1.5 && sortie_mission_move_start(mission, 1, &state, error);
    sortie_mission_destroy(mission);
    return is_changed;
}

static void changing(void **state) {
    (void)state;
    fail_each_allocation(
        change,
        read_text(
            "m.yaml",
            "{floors: [{name: a, grid: '@A'}, {name: b, grid: '.....', zones: [{area: [[2, 0], [4, 0]], cost: 1.5}]}], "
            "radius: 1, vehicles: 2, links: [{name: lift, from: [1, 0], to: {at: [0, 0], floor: b}}]}",
            NULL, 0));
}

static void judge_cases_allocate_nothing_once_warm(void **state) {
    (void)state;
    for (sortie_format judge = SORTIE_FORMAT_HDU1072; sortie_format_is_judge(judge); judge++) {
        FILE *out = capture();
        assert_true(sortie_generate(out, &(sortie_generator){judge, 1, 400, 8, 8}, NULL));
        const char *text = captured(out);
        sortie_reader *reader =
            sortie_reader_open_text(text, strlen(text), "cases", &(sortie_read_options){judge}, NULL);
        sortie_mission *mission = sortie_mission_create();
        sortie_options options = limited_to(0);
        options.detail = SORTIE_DETAIL_TOTALS;
        for (int i = 0; sortie_reader_next(reader, mission, NULL) == SORTIE_READ_MISSION; i++) {
            if (i == 300) allocations = 0;
            assert_non_null(sortie_solve(solver_with(true), mission, &options, NULL));
        }
        assert_int_equal(allocations, 0);
        sortie_mission_destroy(mission);
        sortie_reader_destroy(reader);
    }
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(reading_solving_and_writing),
                                       cmocka_unit_test(searching_and_proving),
                                       cmocka_unit_test(replanning),
                                       cmocka_unit_test(fleets),
                                       cmocka_unit_test(auditing),
                                       cmocka_unit_test(changing),
                                       cmocka_unit_test(checking_and_keeping),
                                       cmocka_unit_test(judge_cases_allocate_nothing_once_warm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
