/* The sweep of a maze against the subset search. Its bound must be the least time exactly, whatever route it is given.
 */
#include "problem/schedule.h"
#include "support/forcing.h"
#include "support/missions.h"

enum { MOST_SIDE = 9, MOST_PRIZES = 13 };

typedef struct {
    sortie_mission *mission;
    rng random;
    int width, height;
    uint8_t costs[MOST_SIDE * MOST_SIDE];
} maze_plan;

/* Rooms lie on the even cells. Each opens to the west or the north, and some more walls fall, to make loops. */
static void dig(maze_plan *maze) {
    rng *random = &maze->random;
    double loops = rng_below(random, 4) / 4.0;
    int slowest = rng_chance(random, 0.4) ? 5 : 1;
    for (int y = 0; y < maze->height; y++)
        for (int x = 0; x < maze->width; x++) {
            uint8_t *cell = &maze->costs[y * maze->width + x];
            bool is_room = x % 2 == 0 && y % 2 == 0;
            *cell = is_room || rng_chance(random, loops) ? (uint8_t)rng_between(random, 1, slowest) : 0;
            if (is_room && x + y) cell[x && (!y || rng_chance(random, 0.5)) ? -1 : -maze->width] = 1;
        }
    assert_true(sortie_map_fill(sortie_mission_reset_own(maze->mission), maze->width, maze->height, maze->costs, NULL));
}

static void scatter(maze_plan *maze, sortie_kind kind, sortie_point point) {
    int cell;
    do cell = rng_below(&maze->random, maze->width * maze->height);
    while (!maze->costs[cell]);
    point.at = sortie_map_centre(sortie_mission_map(maze->mission), cell % maze->width, cell / maze->width);
    assert_true(sortie_mission_add(maze->mission, kind, &point, NULL));
}

/* In most, the best route takes every prize. In the others the sweep must see that it does not apply. */
static void maze_mission(sortie_mission *mission, int seed) {
    maze_plan maze = {mission, {seed}};
    rng *random = &maze.random;
    maze.width = 1 + 2 * rng_between(random, 1, MOST_SIDE / 2);
    maze.height = 1 + 2 * rng_between(random, 0, MOST_SIDE / 2);
    dig(&maze);
    sortie_rules rules = sortie_default_rules();
    rules.moves = rng_chance(random, 0.4) ? 8 : 4;
    rules.speed = rng_chance(random, 0.2) ? 0.7 : 1;
    rules.end = rng_below(random, 4);
    if (rng_chance(random, 0.2)) rules.deadline = rng_between(random, 5, 80);
    assert_true(sortie_mission_set_rules(mission, &rules, NULL));
    scatter(&maze, SORTIE_START, (sortie_point){0});
    for (int left = rng_between(random, 1, 3); left > 0; left--) scatter(&maze, SORTIE_GOAL, (sortie_point){0});
    double required = rng_below(random, 3) / 2.0, served = rng_below(random, 2) / 2.0;
    for (int left = rng_between(random, 2, MOST_PRIZES); left > 0; left--) {
        sortie_point prize = {.value = rng_chance(random, 0.02) ? 0 : rng_between(random, 1, 3)};
        prize.required = rng_chance(random, required);
        prize.service = rng_chance(random, served) ? rng_between(random, 1, 30) / 10.0 : 0;
        scatter(&maze, SORTIE_PRIZE, prize);
    }
    if (!rng_chance(random, 0.1)) return;
    assert_true(sortie_mission_set(mission, SORTIE_EXIT_ON_TOUCH, 1, NULL));
    if (!sortie_mission_validate(mission, NULL))
        assert_true(sortie_mission_set(mission, SORTIE_EXIT_ON_TOUCH, 0, NULL));
}

static bool take_in_turn(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    (void)state, (void)slice;
    int nodes[MOST_PRIZES + 1];
    memcpy(nodes, job->reach.prizes, job->reach.count * sizeof *nodes);
    nodes[job->reach.count] = tour_end(job->problem);
    schedule_fleet_onto_board(board, &job->reach, &(int_vec){nodes, job->reach.count + 1}, job->pool, account);
    return false;
}

/* A poor route leaves the sweep to find the least time by itself; a good one has it prune nearly all. */
static const method POOR_METHOD = {"poor", FIRST_ROUTE, ALL_TABLES, .run = take_in_turn};
static const method *const AFTER_POOR[] = {&EMPTY_METHOD, &POOR_METHOD, &KNAPSACK_METHOD, &CORRIDORS_METHOD, NULL};
static const method *const AFTER_GOOD[] = {&EMPTY_METHOD, &KNAPSACK_METHOD, &ANNEAL_METHOD, &CORRIDORS_METHOD, NULL};

static bool has_swept(void) {
    const effort_log *log = &solver_with(true)->efforts;
    for (int i = 0; i < log->count; i++)
        if (log->of[i].method == CORRIDORS_METHOD.name) return log->of[i].bounds > 0;
    return false;
}

static void the_sweep_meets_the_subset_search(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    int swept = 0, count = instances(1500);
    for (int seed = 0; seed < count; seed++) {
        maze_mission(mission, seed);
        brute_answer best = answer_by_subsets(mission, seed);
        proves_within(seed % 4 ? AFTER_POOR : AFTER_GOOD, mission, best, seed, 6000);
        sortie_plan plan = solve_by(AFTER_POOR, mission, seed, 100000);
        check_sound(&plan, best, seed);
        if (has_swept() && fabs(plan.time_bound - best.time) > 1e-6 * (1 + best.time))
            fail_msg("seed %d: the bound is %g, and the least time %g", seed, plan.time_bound, best.time);
        swept += has_swept();
    }
    assert_in_range(swept, count / 3, count);
    sortie_mission_destroy(mission);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_sweep_meets_the_subset_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
