/* Large fleets on open floor, with windows and batteries. */
#include "support/forcing.h"
#include "support/missions.h"

#include <stdlib.h>

enum { SIDE = 100 };

typedef struct {
    int prizes, docks;
    int shift, width; /* windows of that width lie within the shift */
    const char *rules;
    int required_every; /* or 0 */
} yard_shape;

static FILE *begin_yard(const char *rules) {
    FILE *text = capture();
    fprintf(text, "%s\ngoal: any\nstart: [%d, %d]\ngrid: |\n", rules, SIDE / 2, SIDE / 2);
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        fprintf(text, "%s.%s", cell % SIDE ? "" : "  ", (cell + 1) % SIDE ? "" : "\n");
    fprintf(text, "prizes:\n");
    return text;
}

static const sortie_mission *finish_yard(FILE *text) {
    const sortie_mission *mission = read_text("yard.yaml", captured(text), NULL, 0);
    if (!mission) fail_msg("%s", last_error());
    return mission;
}

static const sortie_mission *yard(uint64_t seed, yard_shape shape) {
    rng random = {seed};
    FILE *text = begin_yard(shape.rules);
    for (int i = 0; i < shape.prizes; i++) {
        int cell = rng_below(&random, SIDE * SIDE), opens = rng_below(&random, shape.shift - shape.width);
        fprintf(text, "- {at: [%d, %d], window: [%d, %d], required: %s}\n", cell % SIDE, cell / SIDE, opens,
                opens + shape.width, shape.required_every && i % shape.required_every == 0 ? "true" : "false");
    }
    fprintf(text, "chargers:\n");
    for (int i = 0; i < shape.docks; i++) {
        int cell = rng_below(&random, SIDE * SIDE);
        fprintf(text, "- [%d, %d]\n", cell % SIDE, cell / SIDE);
    }
    return finish_yard(text);
}

/* Charging makes a grown route late nearly everywhere, so that one move has hundreds of prizes to drop. */
static void a_move_that_drops_many_prizes_is_undone(void **state) {
    (void)state;
    static const method *const SEARCH_ALONE[] = {&EMPTY_METHOD, &ANNEAL_METHOD, NULL};
    yard_shape shape = {1500, 6, 2000, 100, "vehicles: 20\nbattery: 120\nservice: 5\ndeadline: 20000"};
    assert_int_equal(solve_by(SEARCH_ALONE, yard(1, shape), 1, 700000).status, SORTIE_FEASIBLE);
}

static void the_first_route_of_a_large_fleet_takes_nearly_all(void **state) {
    (void)state;
    static const method *const GREEDY_ALONE[] = {&GREEDY_METHOD, NULL};
    yard_shape shapes[] = {
        {1000, 10, 800, 200, "vehicles: 60\nbattery: 150\nservice: 5\ndeadline: 1000"},
        {1000, 10, 800, 200, "vehicles: 60\nslots: any\nbattery: 150\ncharge_time: 50\ndeadline: 1000"},
        {5000, 10, 2000, 200, "vehicles: 80\nbattery: 150\nservice: 5\ndeadline: 2200"}};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        sortie_plan plan = solve_by(GREEDY_ALONE, yard(i, shapes[i]), 1, 5000000);
        assert_in_range(plan.score, 0.99 * shapes[i].prizes, shapes[i].prizes);
    }
}

static void a_few_required_prizes_cost_the_first_route_little(void **state) {
    (void)state;
    static const method *const GREEDY_ALONE[] = {&GREEDY_METHOD, NULL};
    yard_shape shape = {1000, 10, 800, 120, "vehicles: 12\nbattery: 150\nservice: 5\ndeadline: 900"};
    double unbound = solve_by(GREEDY_ALONE, yard(1, shape), 1, 1000000).score;
    shape.required_every = 40;
    assert_in_range(solve_by(GREEDY_ALONE, yard(1, shape), 1, 1000000).score, 0.9 * unbound, shape.prizes);
}

/* Each vehicle wanders, and leaves a required prize at each stop, whose window lies round that moment. It stops at a
 * charger whenever its battery would not last. */
static const sortie_mission *planted_yard(uint64_t seed, int vehicles, int prizes_each, int battery) {
    enum { STRIDE = 6, SERVICE = 5, SLACK = 25, MOST_DOCKS = 200 };
    rng random = {seed};
    int docks[MOST_DOCKS][2], dock_count = 0;
    FILE *text = begin_yard("required: true");
    for (int v = 0; v < vehicles; v++)
        for (int i = 0, x = SIDE / 2, y = SIDE / 2, now = 0, charged = 0; i < prizes_each; i++, now += SERVICE) {
            int to_x = x + rng_between(&random, -MIN(STRIDE, x), MIN(STRIDE, SIDE - 1 - x));
            int to_y = y + rng_between(&random, -MIN(STRIDE, y), MIN(STRIDE, SIDE - 1 - y));
            if (battery && now + 2 * STRIDE + SERVICE - charged > battery && dock_count < MOST_DOCKS)
                docks[dock_count][0] = x, docks[dock_count++][1] = y, charged = now;
            now += abs(to_x - x) + abs(to_y - y);
            int opens = now - rng_below(&random, MIN(SLACK, now + 1)), closes = now + rng_below(&random, SLACK);
            fprintf(text, "- {at: [%d, %d], window: [%d, %d]}\n", x = to_x, y = to_y, opens, closes);
        }
    fprintf(text, "vehicles: %d\nservice: %d\n", vehicles + vehicles / 10, SERVICE);
    if (battery) fprintf(text, "battery: %d\nchargers:\n", battery);
    for (int i = 0; i < dock_count; i++) fprintf(text, "- [%d, %d]\n", docks[i][0], docks[i][1]);
    return finish_yard(text);
}

static void required_windows_get_a_route_where_there_is_room(void **state) {
    (void)state;
    static const method *const SEARCHING[] = {&GREEDY_METHOD, &ANNEAL_METHOD, NULL};
    for (int seed = 0; seed < instances(8); seed++) {
        int vehicles = seed % 4 < 2 ? 10 : 1;
        const sortie_mission *mission = planted_yard(seed, vehicles, vehicles > 1 ? 40 : 200, seed % 2 ? 120 : 0);
        sortie_status status = solve_by(SEARCHING, mission, 1, 150000).status;
        if (status != SORTIE_FEASIBLE && status != SORTIE_OPTIMAL) fail_msg("seed %d: no route", seed);
    }
}

static void first_routes_are_legal_under_every_rule(void **state) {
    (void)state;
    static const method *const FIRST[] = {&CELLS_METHOD, &EMPTY_METHOD, &GREEDY_METHOD, NULL};
    sortie_mission *mission = sortie_mission_create();
    int possible = 0, found = 0;
    for (int seed = 0; seed < instances(2000); seed++) {
        (seed % 3 ? mixed_mission : mixed_fleet)(mission, 70000 + seed, 7);
        brute_answer best = answer_by_subsets(mission, seed);
        sortie_plan plan = solve_by(FIRST, mission, seed, 4000);
        check_sound(&plan, best, seed);
        possible += best.found;
        found += plan.status == SORTIE_FEASIBLE || plan.status == SORTIE_OPTIMAL;
    }
    assert_in_range(found, 0.9 * possible, possible);
    sortie_mission_destroy(mission);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_move_that_drops_many_prizes_is_undone),
                                       cmocka_unit_test(the_first_route_of_a_large_fleet_takes_nearly_all),
                                       cmocka_unit_test(a_few_required_prizes_cost_the_first_route_little),
                                       cmocka_unit_test(required_windows_get_a_route_where_there_is_room),
                                       cmocka_unit_test(first_routes_are_legal_under_every_rule)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
