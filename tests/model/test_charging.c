/* How each charger charges each vehicle, through the public API. */
#include "support/support.h"

#define CURVE(...)                                                                                                     \
    { (sortie_curve_point[]){__VA_ARGS__}, COUNT_OF(((sortie_curve_point[]){__VA_ARGS__})) }

/* With a battery of 100, and chargers in columns 1 and 2. */
static sortie_mission *corridor(void) {
    sortie_mission *mission = read_text("m.yaml", "{grid: '@++<', battery: 100, charge_time: 50}", NULL, 0);
    assert_non_null(mission);
    return mission;
}

static void assert_end(sortie_charging charging, int count, double level, double time) {
    assert_int_equal(charging.count, count);
    assert_close(charging.levels[count - 1], level);
    assert_close(charging.times[count - 1], time);
}

static void a_curve_ends_at_its_last_level_or_at_a_full_battery(void **state) {
    (void)state;
    sortie_mission *mission = corridor();
    assert_end(sortie_mission_charging(mission, 0, 0), 1, 100, 50);
    assert_true(sortie_mission_set_curve(mission, &(sortie_curve)CURVE({0.8, 10, SORTIE_LEVEL_SHARE}), NULL));
    assert_end(sortie_mission_charging(mission, 0, 0), 1, 80, 10);
    assert_true(sortie_mission_set_curve(mission, &(sortie_curve)CURVE({50, 10}, {150, 50}, {200, 99}), NULL));
    assert_end(sortie_mission_charging(mission, 0, -1), 2, 100, 30);
    assert_true(sortie_mission_set_curve(mission, &(sortie_curve){0}, NULL));
    assert_end(sortie_mission_charging(mission, 0, 0), 1, 100, 50);
    assert_int_equal(sortie_mission_charging(mission, 1, 0).count, 0);
}

static void energy_needs_power(void **state) {
    (void)state;
    sortie_mission *mission = corridor();
    sortie_error error;
    assert_true(sortie_mission_set_curve(mission, &(sortie_curve){.power = 720}, NULL));
    assert_true(
        sortie_mission_set_charger(mission, 1, &(sortie_charger){CURVE({6, 9, SORTIE_LEVEL_WATT_HOURS})}, NULL));
    assert_false(sortie_mission_validate(mission, &error));
    assert_contains(error.message, "charge_power needs power");
    assert_true(sortie_mission_set(mission, SORTIE_POWER, 360, NULL) && sortie_mission_validate(mission, NULL));
    assert_end(sortie_mission_charging(mission, 0, 0), 1, 100, 50);
    assert_end(sortie_mission_charging(mission, 0, 1), 1, 60, 9);
}

static void a_charger_keeps_what_it_was_given(void **state) {
    (void)state;
    sortie_mission *mission = corridor();
    sortie_charger own = {CURVE({40, 4}, {1, 20, SORTIE_LEVEL_SHARE}), true, 0, 2};
    assert_true(sortie_mission_set(mission, SORTIE_DOCK_TIME, 7, NULL));
    assert_true(sortie_mission_set_charger(mission, 0, &own, NULL));
    own = sortie_mission_charger(mission, 0); /* whose points are the mission's own */
    own.slots = INFINITY;
    assert_true(sortie_mission_set_charger(mission, 1, &own, NULL));
    for (int i = 0; i < 2; i++) {
        sortie_charging charging = sortie_mission_charging(mission, 0, i);
        assert_end(charging, 2, 100, 20);
        assert_true(charging.dock_time == 0 && charging.slots == (i ? INFINITY : 2));
    }
    assert_true(sortie_mission_set_charger(mission, 0, &(sortie_charger){0}, NULL));
    sortie_charging usual = sortie_mission_charging(mission, 0, 0);
    assert_end(usual, 1, 100, 50);
    assert_true(usual.dock_time == 7 && usual.slots == 1);
}

static void bad_terms_change_nothing(void **state) {
    (void)state;
    sortie_mission *mission = corridor();
    sortie_charger bad[] = {{.slots = 1.5},
                            {.slots = -1},
                            {.slots = NAN},
                            {.has_dock_time = true, .dock_time = -1},
                            {CURVE({0, 1})},
                            {CURVE({1, NAN})},
                            {{NULL, 1}},
                            {{NULL, SORTIE_MAX_CURVE + 1}},
                            {{&(sortie_curve_point){1, 1}, 1, 5}},
                            {{.power = -1}}};
    assert_true(sortie_mission_set_charger(mission, 0, &(sortie_charger){.slots = 3}, NULL));
    for (int i = 0; i < COUNT_OF(bad); i++) assert_false(sortie_mission_set_charger(mission, 0, &bad[i], NULL));
    assert_false(sortie_mission_set_charger(mission, 2, &(sortie_charger){0}, NULL));
    assert_close(sortie_mission_charger(mission, 0).slots, 3);
}

static void the_point_at_fault_is_named(void **state) {
    (void)state;
    const struct {
        sortie_curve curve;
        int point;
        const char *cause;
    } BAD[] = {{CURVE({10, 1}, {20, 3}, {30, 4}), 2, "speeds up"},
               {CURVE({10, 2}, {20, 1}), 1, "falls"},
               {CURVE({60, 2}, {0.5, 9, SORTIE_LEVEL_SHARE}), 1, "must rise"},
               {CURVE({10, 2}, {-1, 9}), 1, "above 0"},
               {CURVE({10, 2}, {1, 9, SORTIE_LEVEL_WATT_HOURS}), 1, "needs power"}};
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        sortie_error error;
        int point;
        assert_false(sortie_curve_validate(&BAD[i].curve, 100, 0, &point, &error));
        assert_int_equal(point, BAD[i].point);
        assert_contains(error.message, BAD[i].cause);
    }
    assert_true(sortie_curve_validate(&(sortie_curve)CURVE({0.1, 0.3}, {0.3, 0.9}, {0.7, 2.1}), 100, 0, NULL, NULL));
    assert_false(sortie_curve_validate(NULL, 100, 0, NULL, NULL));
}

static void the_whole_mission_is_checked(void **state) {
    (void)state;
    sortie_mission *mission = corridor();
    sortie_error error;
    sortie_vehicle small = sortie_default_vehicle();
    small.battery = 30;
    assert_true(
        sortie_mission_set_charger(mission, 0, &(sortie_charger){CURVE({40, 4}, {1, 20, SORTIE_LEVEL_SHARE})}, NULL));
    assert_true(sortie_mission_validate(mission, NULL) && sortie_mission_add_vehicle(mission, &small, NULL));
    assert_false(sortie_mission_validate(mission, &error));
    assert_contains(error.message, "vehicle 1: the charger at [1, 0]: the level of point 2");
    assert_false(sortie_mission_use_any_fleet(mission, NULL));

    mission = corridor();
    assert_true(sortie_mission_set(mission, SORTIE_DOCKED, 1, NULL));
    assert_false(sortie_mission_validate(mission, NULL));
    for (int i = 0; i < 2; i++) assert_true(sortie_mission_add(mission, SORTIE_CHARGER, &(sortie_point){0}, NULL));
    assert_true(sortie_mission_validate(mission, NULL));
    assert_true(sortie_mission_set_charger(mission, 3, &(sortie_charger){.slots = 2}, NULL));
    assert_false(sortie_mission_validate(mission, &error));
    assert_contains(error.message, "shares its cell");
    assert_true(sortie_mission_set_charger(mission, 2, &(sortie_charger){.slots = 2}, NULL));
    assert_true(sortie_mission_validate(mission, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_curve_ends_at_its_last_level_or_at_a_full_battery),
        cmocka_unit_test(energy_needs_power),
        cmocka_unit_test(a_charger_keeps_what_it_was_given),
        cmocka_unit_test(bad_terms_change_nothing),
        cmocka_unit_test(the_point_at_fault_is_named),
        cmocka_unit_test(the_whole_mission_is_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
