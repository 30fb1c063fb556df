/* Levels that are made round a legal walk get a route, and soon. */
#include "support/support.h"

enum { MOST_SIDE = 100, MOST_KINDS = 8 };

typedef struct {
    int side, kinds;
    bool spends;
    double keys, doors, coins; /* shares of the cells of the walk */
    double false_doors, walls; /* shares of the others */
} level_shape;

typedef struct {
    sortie_mission *mission;
    level_shape shape;
    rng random;
    int held[MOST_KINDS];
} builder;

static const char *const KEYS[MOST_KINDS] = {"a", "b", "c", "d", "e", "f", "g", "h"};

static sortie_position position(const builder *self, int cell) {
    int row = cell / self->shape.side;
    return (sortie_position){cell % self->shape.side, row};
}

static void add_door(builder *self, int cell, int kind) {
    sortie_position at = position(self, cell);
    assert_true(
        sortie_mission_add_door(self->mission, &(sortie_door){NULL, &at, 1, KEYS[kind], 1, self->shape.spends}, NULL));
}

/* A door comes only after its key, and every coin is required. */
static void furnish(builder *self, int cell) {
    int kind = rng_below(&self->random, self->shape.kinds), prize = sortie_mission_count(self->mission, SORTIE_PRIZE);
    sortie_point point = {.at = position(self, cell)};
    if (self->held[kind] && rng_chance(&self->random, self->shape.doors)) {
        add_door(self, cell, kind);
        self->held[kind] -= self->shape.spends;
    } else if (rng_chance(&self->random, self->shape.keys)) {
        assert_true(sortie_mission_add(self->mission, SORTIE_PRIZE, &point, NULL) &&
                    sortie_mission_set_key(self->mission, prize, KEYS[kind], NULL));
        self->held[kind]++;
    } else if (rng_chance(&self->random, self->shape.coins)) {
        point.value = point.required = true;
        assert_true(sortie_mission_add(self->mission, SORTIE_PRIZE, &point, NULL));
    }
}

/* Lists a quarter of the cells, as a random walk from the first comes to them. */
static int walk(builder *self, int *cells, bool *is_walked) {
    int side = self->shape.side, count = 1;
    is_walked[cells[0] = 0] = true;
    for (int at[2] = {0}; count < side * side / 4;) {
        int axis = rng_below(&self->random, 2), step = 2 * rng_below(&self->random, 2) - 1;
        for (int left = rng_between(&self->random, 1, 2 + side / 10); left > 0; left--) {
            at[axis] = CLAMP(at[axis] + step, 0, side - 1);
            if (!is_walked[at[1] * side + at[0]]) is_walked[cells[count++] = at[1] * side + at[0]] = true;
        }
    }
    return count;
}

static void build(sortie_mission *mission, level_shape shape, uint64_t seed) {
    builder self = {mission, shape, {seed}};
    int cells[MOST_SIDE * MOST_SIDE], area = shape.side * shape.side;
    bool is_walked[MOST_SIDE * MOST_SIDE] = {0};
    uint8_t costs[MOST_SIDE * MOST_SIDE] = {0};
    int count = walk(&self, cells, is_walked);
    for (int cell = 0; cell < area; cell++) costs[cell] = is_walked[cell] || !rng_chance(&self.random, shape.walls);
    assert_true(sortie_map_fill(sortie_mission_reset_own(mission), shape.side, shape.side, costs, NULL));
    assert_true(sortie_mission_add(mission, SORTIE_START, &(sortie_point){0}, NULL));
    assert_true(
        sortie_mission_add(mission, SORTIE_GOAL, &(sortie_point){.at = position(&self, cells[count - 1])}, NULL));
    for (int i = 1; i < count; i++) furnish(&self, cells[i]);
    for (int cell = 0; cell < area; cell++)
        if (!is_walked[cell] && costs[cell] && rng_chance(&self.random, shape.false_doors))
            add_door(&self, cell, rng_below(&self.random, shape.kinds));
}

static bool has_no_route_yet(const sortie_progress *progress, void *context) {
    (void)context;
    return !progress->has_route;
}

static void check_routed(level_shape shape, int seeds, int64_t work) {
    sortie_mission *mission = sortie_mission_create();
    sortie_options options = limited_to(work);
    options.callback = has_no_route_yet;
    for (int seed = 0; seed <= instances(seeds); seed++) {
        build(mission, shape, seed);
        if (solve_checked(solver_with(true), mission, &options)->status > SORTIE_FEASIBLE)
            fail_msg("seed %d: no route", seed);
    }
    sortie_mission_destroy(mission);
}

static void many_keys_and_coins(void **state) {
    (void)state;
    check_routed((level_shape){MOST_SIDE, MOST_KINDS, false, 0.04, 0.04, 0.2, 0.02, 0.3}, 2, 300000);
}

static void doors_that_spend(void **state) {
    (void)state;
    check_routed((level_shape){30, 2, true, 0.13, 0.7, 0.15, 0.6, 0.4}, 20, 300000);
    check_routed((level_shape){30, 6, true, 0.2, 1, 0.2, 0.9, 0.5}, 20, 1000000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(many_keys_and_coins), cmocka_unit_test(doors_that_spend)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
