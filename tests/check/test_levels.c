/* Each rule of keys, doors and refills, as the checker replays it and as brute force searches it. */
#include "support/brute.h"
#include "support/support.h"

#define KEYS "legend: {key: ab, door: AB, refill: r}"
#define assert_holds(message) assert_string_equal(message, "")

enum { MOST_STEPS = 32 };

static const sortie_mission *mission;

static void level(const char *text) {
    if (!(mission = read_text("m.yaml", text, NULL, 0))) fail_msg("%s", last_error());
}

static sortie_stop stop_of(sortie_kind kind, int step) {
    return (sortie_stop){kind, -1, NULL, {NAN, NAN}, .step = step, .arrive = NAN, .depart = NAN, .battery = NAN};
}

/* The broken rule, or "" if the route holds. Its digits are steps as on a numeric keypad. P, C, R and D are stops at a
 * prize, a charger, a refill and a door. The battery at the goal is `left`, unless that is NAN. */
static const char *judge(const char *route, double left) {
    static const char STOPS[] = {
        [SORTIE_PRIZE] = 'P', [SORTIE_CHARGER] = 'C', [SORTIE_REFILL] = 'R', [SORTIE_DOOR] = 'D'};
    static sortie_verdict verdict;
    sortie_position path[MOST_STEPS] = {sortie_mission_point(mission, SORTIE_START, 0).at};
    sortie_stop stops[MOST_STEPS] = {stop_of(SORTIE_START, 0)};
    int step = 0, count = 1;
    for (; *route; route++) {
        const char *kind = memchr(STOPS, *route, sizeof STOPS);
        int dx = (*route - '1') % 3 - 1, dy = 1 - (*route - '1') / 3;
        if (kind) stops[count++] = stop_of((sortie_kind)(kind - STOPS), step);
        else path[step + 1] = (sortie_position){path[step].x + dx, path[step].y + dy}, step++;
    }
    stops[count] = stop_of(SORTIE_GOAL, step);
    stops[count].battery = left;
    sortie_plan plan = {SORTIE_FEASIBLE, .stops = stops, .stop_count = count + 1, .path = path,
                        .path_length = step + 1};
    plan.score = plan.score_bound = plan.time = plan.time_bound = plan.total = plan.travel = NAN;
    assert_true(sortie_check(mission, &plan, &verdict, NULL));
    assert_int_equal(verdict.holds, !verdict.message[0]);
    return verdict.message;
}

static const char *walk(const char *route) {
    return judge(route, NAN);
}

static double least_time(void) {
    brute_answer best = brute_force(mission, sortie_mission_rules(mission), BRUTE_QUICKEST);
    return best.found ? best.time : -1;
}

static void a_door_needs_its_key_taken(void **state) {
    (void)state;
    level("{grid: 'a@A.A<', " KEYS "}");
    assert_holds(walk("4P66D66D6"));
    assert_contains(walk("466D66D6"), "the door A1 is shut: it takes 1 of the key a, and the route holds 0");
    assert_close(least_time(), 6);
    level("{grid: 'a@A<', done: a, " KEYS "}");
    assert_holds(walk("6D6"));
    assert_close(least_time(), 2);
    level("{grid: 'b@A<', prizes: [{at: [2, 0], key: a}], " KEYS "}");
    assert_contains(walk("4P66PD6"), "is shut"); /* its key lies on it */
    assert_close(least_time(), -1);
}

static void keys_are_counted_and_spent(void **state) {
    (void)state;
    level("{grid: 'aa@A<', doors: [{name: A, count: 2}], " KEYS "}");
    assert_contains(walk("4P66D6"), "it takes 2 of the key a, and the route holds 1");
    assert_holds(walk("4P4P666D6"));
    assert_close(least_time(), 6);
    level("{grid: 'aa@AA.A<', doors: [{name: A, spends: true}], " KEYS "}");
    assert_contains(walk("4P66D666D6"), "the door A2 is shut");
    assert_holds(walk("4P66D64444P666666D6")); /* the first stays open */
    assert_close(least_time(), 9);
}

static void a_door_bars_links_and_diagonals(void **state) {
    (void)state;
    level("{grid: ['@A', 'a<'], moves: 8, done: a, " KEYS "}");
    assert_contains(walk("3"), "cuts the corner of a door");
    assert_contains(walk("6D43"), "cuts the corner of a door");
    assert_holds(walk("29D2"));
    assert_close(least_time(), 2);
    level("{grid: 'a@A<', links: [{from: [1, 0], to: [2, 0], time: 0}], " KEYS "}");
    assert_contains(walk("6D6"), "is shut");
    assert_close(least_time(), 3);
}

static void a_refill_is_used_once_wanted_or_not(void **state) {
    (void)state;
    level("{grid: '@r..<', battery: 3, " KEYS "}");
    assert_holds(judge("6R666", 0));
    assert_contains(walk("6R46666"), "the battery falls to -1");
    assert_close(least_time(), 4);
    level("{grid: 'a.r@A<', battery: 6, " KEYS "}");
    assert_contains(walk("4R44P6666D6"), "the battery falls to -1");
    assert_close(least_time(), -1);
}

static void a_refill_adds_within_the_battery_and_the_reserve(void **state) {
    (void)state;
    level("{grid: '@..<', battery: 9, charge: 4, refills: [{at: [1, 0], adds: 2}, {at: [2, 0], adds: 8}]}");
    assert_holds(judge("6R6R6", 8));
    assert_contains(judge("6R6R6", 11), "a battery of 8");
    level("{grid: '@.r<', battery: 9, charge: 2, reserve: 1, " KEYS "}");
    assert_contains(walk("66R6"), "below the reserve");
    assert_close(least_time(), -1);
    level("{grid: '@.<', battery: 9, charge: 0, reserve: 1, refills: [{at: [0, 0], adds: 3}]}");
    assert_holds(judge("R66", 1));
    assert_close(least_time(), 2);
}

static void the_stops_say_what_happens(void **state) {
    (void)state;
    level("{grid: '@arAA<', battery: 9, " KEYS "}");
    assert_holds(walk("6P6R6D66"));
    assert_contains(walk("6P66D66"), "the refill here is used up, but is not listed");
    assert_contains(walk("6P6R66D6"), "the first step onto the door A is not listed");
    assert_contains(walk("6P6R6D6D6"), "opened at step 3 already");
    assert_contains(walk("6P6R46R6D66"), "used up at step 2 already");
    assert_contains(walk("6PD6R6D66"), "there is no door here");
    assert_contains(walk("R6P6R6D66"), "there is no refill here");
    level("{grid: '@r<', " KEYS "}");
    assert_holds(walk("66"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_door_needs_its_key_taken),
                                       cmocka_unit_test(keys_are_counted_and_spent),
                                       cmocka_unit_test(a_door_bars_links_and_diagonals),
                                       cmocka_unit_test(a_refill_is_used_once_wanted_or_not),
                                       cmocka_unit_test(a_refill_adds_within_the_battery_and_the_reserve),
                                       cmocka_unit_test(the_stops_say_what_happens)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
