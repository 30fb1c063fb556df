/* Large fleets on open floor, with windows and batteries. */
#include "support/forcing.h"
#include "support/missions.h"

enum { SIDE = 100 };

typedef struct {
    int prizes, docks;
    int shift, width; /* windows of that width lie within the shift */
    const char *rules;
} yard_shape;

static FILE *begin_yard(rng *random, int docks, const char *rules) {
    FILE *text = capture();
    fprintf(text, "%s\ngoal: any\nstart: [%d, %d]\ngrid: |\n", rules, SIDE / 2, SIDE / 2);
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        fprintf(text, "%s.%s", cell % SIDE ? "" : "  ", (cell + 1) % SIDE ? "" : "\n");
    fprintf(text, "chargers: [");
    for (int i = 0; i < docks; i++) {
        int cell = rng_below(random, SIDE * SIDE);
        fprintf(text, "[%d, %d], ", cell % SIDE, cell / SIDE);
    }
    fprintf(text, "]\nprizes:\n");
    return text;
}

static const sortie_mission *finish_yard(FILE *text) {
    const sortie_mission *mission = read_text("yard.yaml", captured(text), NULL, 0);
    if (!mission) fail_msg("%s", last_error());
    return mission;
}

static const sortie_mission *yard(uint64_t seed, yard_shape shape) {
    rng random = {seed};
    FILE *text = begin_yard(&random, shape.docks, shape.rules);
    for (int i = 0; i < shape.prizes; i++) {
        int cell = rng_below(&random, SIDE * SIDE), opens = rng_below(&random, shape.shift - shape.width);
        fprintf(text, "- {at: [%d, %d], window: [%d, %d]}\n", cell % SIDE, cell / SIDE, opens, opens + shape.width);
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

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_move_that_drops_many_prizes_is_undone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
