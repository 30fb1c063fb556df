/* Buildings of unlike floors, against Floyd and Warshall's algorithm on the grids as they were before the joining. */
#include "support/support.h"

enum { FLOORS = 3, SIDE = 4, CELLS = FLOORS * SIDE * SIDE, PRIZES = 3, LINKS = 7 };

static const char *const NAMES[] = {"cellar", "ground", "first"};

/* A cell is (floor * SIDE + y) * SIDE + x. */
typedef struct {
    sortie_map *grids[FLOORS], *map;
    sortie_rules rules;
    double times[CELLS][CELLS];
} building;

static double slowness_of(const building *self, int cell) {
    return sortie_map_slowness(self->grids[cell / SIDE / SIDE], cell % SIDE, cell / SIDE % SIDE);
}

static sortie_position position_of(const building *self, int cell) {
    sortie_position at = sortie_map_centre(self->grids[cell / SIDE / SIDE], cell % SIDE, cell / SIDE % SIDE);
    at.floor = cell / SIDE / SIDE;
    return at;
}

static int random_cell(rng *random, const building *self) {
    for (;;) {
        int cell = rng_below(random, CELLS);
        if (slowness_of(self, cell) > 0) return cell;
    }
}

static sortie_map *random_grid(rng *random, int wrap) {
    static const double RESOLUTIONS[] = {0.05, 0.15, 0.07, 1};
    uint8_t costs[SIDE * SIDE] = {1};
    for (int i = 1; i < SIDE * SIDE; i++) costs[i] = rng_chance(random, 0.2) ? 0 : 1 + rng_chance(random, 0.2);
    sortie_frame frame = {
        RESOLUTIONS[rng_below(random, 4)], {rng_unit(random), -rng_unit(random)}, rng_below(random, 2)};
    sortie_map *grid = sortie_map_create();
    assert_true(sortie_map_fill(grid, rng_between(random, 1, SIDE), rng_between(random, 1, SIDE), costs, NULL) &&
                sortie_map_set_frame(grid, &frame, NULL) && sortie_map_wrap(grid, wrap & 1, wrap & 2, NULL) &&
                sortie_map_slow(grid, 0, 0, 1 + rng_below(random, 3) / 4.0, NULL));
    return grid;
}

static void add_walks(building *self, int from) {
    int floor = from / SIDE / SIDE, x = from % SIDE, y = from / SIDE % SIDE;
    const sortie_map *grid = self->grids[floor];
    sortie_map_info info = sortie_map_describe(grid);
    for (int i = 0; i < 9 && slowness_of(self, from) > 0; i++) {
        int dx = i % 3 - 1, dy = i / 3 - 1;
        int to_x = info.wraps_x ? (x + dx + info.width) % info.width : x + dx;
        int to_y = info.wraps_y ? (y + dy + info.height) % info.height : y + dy;
        if (!sortie_map_cost(grid, to_x, to_y) || !sortie_map_cost(grid, x, to_y) || !sortie_map_cost(grid, to_x, y) ||
            (dx && dy && self->rules.moves == 4))
            continue;
        int to = (floor * SIDE + to_y) * SIDE + to_x;
        double length = hypot(dx, dy) * info.frame.resolution * (slowness_of(self, from) + slowness_of(self, to)) / 2;
        self->times[from][to] = fmin(self->times[from][to], length / self->rules.speed);
    }
}

static void add_link(rng *random, building *self) {
    int from = random_cell(random, self), to = random_cell(random, self);
    sortie_link link = {position_of(self, from), position_of(self, to), rng_below(random, 5) / 10.0,
                        rng_chance(random, 0.3), .name = rng_chance(random, 0.5) ? NAMES[rng_below(random, 3)] : NULL};
    if (from == to) return;
    assert_true(sortie_map_add_link(self->map, &link, NULL));
    self->times[from][to] = fmin(self->times[from][to], link.time);
    if (!link.one_way) self->times[to][from] = fmin(self->times[to][from], link.time);
}

static void build(rng *random, building *self) {
    int wrap = rng_chance(random, 0.5) ? rng_below(random, 4) : 0;
    self->rules = sortie_default_rules();
    self->rules.moves = rng_chance(random, 0.5) ? 4 : 8;
    self->rules.speed = 0.5 + rng_below(random, 3) * 0.3;
    for (int i = 0; i < FLOORS; i++) self->grids[i] = random_grid(random, wrap);
    self->map = sortie_map_create();
    assert_true(sortie_map_join_floors(self->map, FLOORS, (const sortie_map *const *)self->grids, NAMES, NULL));
    for (int from = 0; from < CELLS; from++) {
        for (int to = 0; to < CELLS; to++) self->times[from][to] = from == to ? 0 : INFINITY;
        add_walks(self, from);
    }
    for (int i = 0; i < LINKS; i++) add_link(random, self);
    for (int via = 0; via < CELLS; via++)
        for (int from = 0; from < CELLS; from++)
            for (int to = 0; to < CELLS; to++)
                self->times[from][to] = fmin(self->times[from][to], self->times[from][via] + self->times[via][to]);
}

/* From a cell, by way of the prizes that are `left`, to the goal, which comes after them in `cells`. */
static double least_time(const building *self, int from, const int *cells, unsigned left) {
    double least = left ? INFINITY : self->times[from][cells[PRIZES]];
    for (int i = 0; i < PRIZES; i++)
        if (left >> i & 1)
            least = fmin(least, self->times[from][cells[i]] + least_time(self, cells[i], cells, left & ~(1U << i)));
    return least;
}

/* Returns how many there are. */
static int check_floor_changes(const sortie_plan *plan) {
    int changes = 0;
    for (int step = 0; step + 1 < plan->path_length; step++)
        changes += plan->path[step].floor != plan->path[step + 1].floor;
    int unboarded = changes;
    for (const sortie_stop *stop = plan->stops; stop && stop < plan->stops + plan->stop_count; stop++)
        unboarded -= stop->kind == SORTIE_LINK && stop->at.floor != stop->to.floor;
    assert_int_equal(unboarded, 0);
    return changes;
}

static void unlike_floors_give_the_least_time(void **state) {
    (void)state;
    int changes = 0;
    for (int seed = 0; seed < instances(1500); seed++) {
        rng random = {seed};
        building all;
        build(&random, &all);
        sortie_mission *mission = sortie_mission_create();
        sortie_mission_reset(mission, all.map);
        assert_true(sortie_mission_set_rules(mission, &all.rules, NULL));
        int cells[PRIZES + 2];
        for (int i = 0; i < COUNT_OF(cells); i++) {
            sortie_point point = {.at = position_of(&all, cells[i] = random_cell(&random, &all)),
                                  .required = i < PRIZES};
            sortie_kind kind = i < PRIZES ? SORTIE_PRIZE : i == PRIZES ? SORTIE_GOAL : SORTIE_START;
            assert_true(sortie_mission_add(mission, kind, &point, NULL));
        }
        double least = least_time(&all, cells[PRIZES + 1], cells, (1U << PRIZES) - 1);
        const sortie_plan *plan = solve_checked(solver_with(seed % 2), mission, NULL);
        assert_int_equal(plan->status, isinf(least) ? SORTIE_INFEASIBLE : SORTIE_OPTIMAL);
        if (isfinite(least)) assert_close(plan->time, least);
        changes += check_floor_changes(plan);
        sortie_mission_destroy(mission);
        sortie_map_destroy(all.map);
        for (int i = 0; i < FLOORS; i++) sortie_map_destroy(all.grids[i]);
    }
    assert_true(changes > instances(1500));
}

static void there_is_a_way_upstairs_where_there_is_no_time_to_flood(void **state) {
    (void)state;
    enum { WIDE = 1500, POINTS = 12 };
    uint8_t *costs = memset(NEW(uint8_t, WIDE * WIDE), 1, (size_t)WIDE * WIDE);
    sortie_mission *mission = sortie_mission_create();
    sortie_map *grid = sortie_map_create(), *map = sortie_mission_reset_own(mission);
    assert_true(sortie_map_fill(grid, WIDE, WIDE, costs, NULL) &&
                sortie_map_join_floors(map, FLOORS, (const sortie_map *[]){grid, grid, grid}, NAMES, NULL));
    for (int i = 1; i < FLOORS; i++)
        assert_true(sortie_map_add_link(map, &(sortie_link){{0, 0, i - 1}, {0, 0, i}, 30}, NULL));
    rng random = {1};
    for (int i = 0; i <= POINTS; i++) {
        sortie_point point = {.at = {rng_below(&random, WIDE), rng_below(&random, WIDE), i % FLOORS}, .value = i > 0};
        assert_true(sortie_mission_add(mission, i ? SORTIE_PRIZE : SORTIE_START, &point, NULL));
    }
    sortie_options options = limited_to(300000);
    const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
    assert_int_equal(plan->status, SORTIE_FEASIBLE);
    assert_close(plan->score, POINTS);
    sortie_mission_destroy(mission);
    sortie_map_destroy(grid);
    memory_free(costs);
}

static void assert_not_joined(sortie_map *a, sortie_map *b, const char *second_name, const char *part) {
    sortie_error error;
    sortie_map *map = sortie_map_create();
    assert_false(
        sortie_map_join_floors(map, 2, (const sortie_map *[]){a, b}, (const char *[]){"a", second_name}, &error));
    assert_contains(error.message, part);
    assert_int_equal(sortie_map_describe(map).width, 0);
    sortie_map_destroy(map);
}

static void floors_must_go_together(void **state) {
    (void)state;
    sortie_map *a = sortie_map_create(), *b = sortie_map_create();
    assert_true(sortie_map_fill(a, 2, 1, (uint8_t[]){1, 1}, NULL));
    assert_not_joined(a, NULL, "b", "floor 2 needs a map");
    assert_not_joined(a, b, "b", "floor b must be one filled grid");
    assert_not_joined(a, a, "a", "two floors are called a");
    assert_not_joined(a, a, NULL, "floor 2 needs a name");
    assert_true(sortie_map_fill(b, 1, 1, (uint8_t[]){200}, NULL) && sortie_map_wrap(b, true, false, NULL));
    assert_not_joined(a, b, "b", "must wrap alike");
    assert_true(sortie_map_wrap(b, false, false, NULL) && sortie_map_set_frame(b, &(sortie_frame){2}, NULL));
    assert_not_joined(a, b, "b", "of one kind");
    assert_true(sortie_map_set_frame(a, &(sortie_frame){1}, NULL));
    assert_not_joined(a, b, "b", "400 times as long");
    sortie_map_destroy(a);
    sortie_map_destroy(b);
}

static void a_position_is_on_the_first_floor_unless_it_says(void **state) {
    (void)state;
    const sortie_map *map =
        sortie_mission_map(read_text("m.yaml", "floors: [{name: a, grid: '@.'}, {name: b, grid: '.2#'}]", NULL, 0));
    int x, y;
    assert_true(sortie_map_locate(map, (sortie_position){1, 0}, &x, &y) && x == 1);
    assert_false(sortie_map_locate(map, (sortie_position){3, 0}, &x, &y));
    assert_false(sortie_map_locate(map, (sortie_position){0, 0, 2}, &x, &y));
    assert_true(sortie_map_locate(map, (sortie_position){1, 0, sortie_map_find_floor(map, "b")}, &x, &y));
    assert_int_equal(x, sortie_map_floor(map, 1).left + 1);
    assert_int_equal(sortie_map_cost(map, x, y), 2);
    sortie_error error;
    assert_false(sortie_map_inflate((sortie_map *)map, 1, &error));
    assert_contains(error.message, "before the floors are joined");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(unlike_floors_give_the_least_time),
                                       cmocka_unit_test(there_is_a_way_upstairs_where_there_is_no_time_to_flood),
                                       cmocka_unit_test(floors_must_go_together),
                                       cmocka_unit_test(a_position_is_on_the_first_floor_unless_it_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
