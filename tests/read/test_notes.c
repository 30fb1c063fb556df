/* What the reader notes for the solver's reasons and fallbacks. */
#include "support/support.h"

#include "model/mission.h"

static void percentages_are_noted(void **state) {
    (void)state;
    enum { RESERVE = SORTIE_RESERVE_IS_SHARE, END = SORTIE_END_CHARGE_IS_SHARE };
    static const char TEXT[] = "{grid: '@<', battery: 9, reserve: 10%, end_charge: 2, vehicles: [{}, {battery: 20}, "
                               "{reserve: 1}, {end_charge: 50 %}]}";
    static const unsigned AS_WRITTEN[] = {RESERVE, RESERVE, 0, RESERVE | END}, WITH_FLAGS[] = {END, END, END, END};
    const sortie_mission *mission = read_text("m.yaml", TEXT, NULL, 0);
    for (int i = 0; i < 4; i++) assert_int_equal(mission_of_vehicle(mission, i).rules.shares, AS_WRITTEN[i]);
    mission = read_text("m.yaml", TEXT, (sortie_setting[]){{"reserve", "1"}, {"end-charge", "30%"}}, 2);
    for (int i = 0; i < 4; i++) assert_int_equal(mission_of_vehicle(mission, i).rules.shares, WITH_FLAGS[i]);
}

static void a_skipped_prize_that_is_required_is_noted(void **state) {
    (void)state;
    const sortie_mission *mission =
        read_text("m.yaml",
                  "{grid: '@.#', required: true, fallback: true, done: [b], chargers: [[2, 0]], prizes: [{name: a, at: "
                  "[2, 0], required: false}, {name: b, at: [2, 0]}, {name: c, at: [7, 0]}]}",
                  NULL, 0);
    assert_int_equal(mission->misplaced.count, 1);
    assert_string_equal(mission->names.at + mission->misplaced.at[0], "c");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(percentages_are_noted),
                                       cmocka_unit_test(a_skipped_prize_that_is_required_is_noted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
