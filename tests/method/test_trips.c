/* Branch-cut-and-price by itself, stopped at many points. Past 7 prizes a trip forgets some that it has taken. */
#include "support/forcing.h"
#include "support/missions.h"

enum { WORK_ALONE = 50000, WORK_WITH_HELP = 400000 };

static const method *const TRIPS[] = {&EMPTY_METHOD, &TRIPS_METHOD, NULL};
static const method *const HELPED[] = {&EMPTY_METHOD, &ANNEAL_METHOD, &TRIPS_METHOD, NULL};

static bool suits_trips(const sortie_mission *mission) {
    solve_by(TRIPS, mission, 0, 100);
    return last_traits() & (TRAIT_BATTERY | TRAIT_WINDOWS | TRAIT_FLEET) &&
           !(last_traits() & ~TRIPS_METHOD.bounds_under);
}

static brute_answer answer_by_brute_force(const sortie_mission *mission, int seed) {
    (void)seed;
    return mission->fleet.count ? brute_fleet(mission, false)
                                : brute_force(mission, sortie_mission_rules(mission), BRUTE_BEST);
}

/* Every claim must be true. A good route would hide a false bound, so the local search helps only where the trips take
 * long to find one. At most 1 mission in 50 may then stay open. */
static void force(void (*make)(sortie_mission *, int), brute_answer (*answer)(const sortie_mission *, int), int seeds) {
    sortie_mission *mission = sortie_mission_create();
    int tried = 0, open = 0;
    for (int seed = 0; seed < instances(seeds); seed++) {
        make(mission, seed);
        if (!suits_trips(mission)) continue;
        tried++;
        brute_answer best = answer(mission, seed);
        if (proves_within(TRIPS, mission, best, seed, WORK_ALONE)) continue;
        sortie_plan plan = solve_by(HELPED, mission, seed, WORK_WITH_HELP);
        check_sound(&plan, best, seed);
        if (is_proved(&plan)) continue;
        print_message("seed %d stays open\n", seed);
        open++;
    }
    assert_in_range(tried, instances(seeds) / 5, instances(seeds));
    assert_in_range(open, 0, 1 + tried / 50);
    sortie_mission_destroy(mission);
}

static void make_small(sortie_mission *mission, int seed) {
    (seed / 2 % 2 ? mixed_fleet : mixed_mission)(mission, 70000 + seed, 6);
}

static void make_crowded(sortie_mission *mission, int seed) {
    (seed / 2 % 2 ? mixed_fleet : mixed_mission)(mission, 80000 + seed, 13);
}

static void add_windows(sortie_mission *mission, rng *random, double span) {
    double widest = span * rng_unit(random);
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++) {
        double open = round(0.7 * span * rng_unit(random));
        sortie_window window = {open, open + round(widest * rng_unit(random))};
        if (rng_chance(random, 0.8)) assert_true(sortie_mission_set_window(mission, i, window, NULL));
    }
}

static sortie_point at_some_prize(const sortie_mission *mission, rng *random) {
    int prize = rng_below(random, sortie_mission_count(mission, SORTIE_PRIZE));
    return (sortie_point){.at = sortie_mission_point(mission, SORTIE_PRIZE, prize).at};
}

/* Gives a mission with a deadline a tight battery, windows or a fleet, or several of them. */
static void tighten(sortie_mission *mission, rng *random) {
    enum { BATTERY = 1, WINDOWS = 2, FLEET = 4 };
    static const int MIXES[] = {BATTERY, BATTERY,         BATTERY,           WINDOWS,        FLEET,
                                FLEET,   WINDOWS | FLEET, BATTERY | WINDOWS, BATTERY | FLEET};
    int mix = MIXES[rng_below(random, COUNT_OF(MIXES))], vehicles = mix & FLEET ? rng_between(random, 2, 3) : 0;
    sortie_rules rules = sortie_mission_rules(mission);
    double span = isfinite(rules.deadline) ? rules.deadline + 1 : 200;
    if (mix & BATTERY) rules.battery = ceil(span * (0.25 + 0.3 * rng_unit(random)));
    assert_true(sortie_mission_set_rules(mission, &rules, NULL));
    for (int left = mix & BATTERY ? rng_between(random, 1, 4) : 0; left > 0; left--) {
        sortie_point charger = at_some_prize(mission, random);
        assert_true(sortie_mission_add(mission, SORTIE_CHARGER, &charger, NULL));
    }
    if (mix & WINDOWS) add_windows(mission, random, span);
    for (int i = 0; i < vehicles; i++) {
        sortie_vehicle vehicle = sortie_default_vehicle();
        sortie_point start = at_some_prize(mission, random);
        vehicle.deadline = round(span * (rng_chance(random, 0.7) ? 0.5 : 0.3 + 0.4 * rng_unit(random)));
        if (rng_chance(random, 0.2)) vehicle.start = &start;
        assert_true(sortie_mission_add_vehicle(mission, &vehicle, NULL));
    }
}

static void make_table(sortie_mission *mission, int seed) {
    table_mission(mission, seed);
    tighten(mission, &(rng){~(uint64_t)seed});
}

static void make_field(sortie_mission *mission, int seed) {
    field_mission(mission, seed, (field_shape){seed % 3 ? 40 : 12, 12 + seed % 5, 0, 1 + seed % 2, seed % 4 ? 8 : 4});
    tighten(mission, &(rng){~(uint64_t)seed});
}

static void small_missions_meet_brute_force(void **state) {
    (void)state;
    force(make_small, answer_by_brute_force, 3000);
}

static void crowded_missions_meet_the_subset_search(void **state) {
    (void)state;
    force(make_crowded, answer_by_subsets, 400);
}

static void tables_meet_the_subset_search(void **state) {
    (void)state;
    force(make_table, answer_by_subsets, 300);
}

static void fields_meet_the_subset_search(void **state) {
    (void)state;
    force(make_field, answer_by_subsets, 100);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_missions_meet_brute_force), cmocka_unit_test(crowded_missions_meet_the_subset_search),
        cmocka_unit_test(tables_meet_the_subset_search), cmocka_unit_test(fields_meet_the_subset_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
