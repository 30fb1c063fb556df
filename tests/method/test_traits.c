/* Each method that names the trait of fleets, or of levels, is forced to meet brute force under it. */
#include "support/forcing.h"
#include "support/missions.h"

/* Any method must be sound. One with routes and bounds must also prove, and one that searches must seldom miss. */
static void force_on_fleets(const method *forced, sortie_mission *mission) {
    const method *const methods[] = {&EMPTY_METHOD, forced, NULL};
    bool proves = forced->routes_under & forced->bounds_under & TRAIT_FLEET,
         searches = forced->routes_under & TRAIT_FLEET && forced->open;
    int missed = 0, tried = 0;
    int fewest = searches && !proves ? 150 : 0; /* from which to judge the share that is missed */
    for (int seed = 0; seed < MAX(instances(proves || searches ? 1500 : 500), fewest); seed++) {
        mixed_fleet(mission, 20000 + seed, 6);
        if (mission->fleet.count == 1) continue;
        brute_answer best = brute_fleet(mission, false);
        sortie_plan plan = solve_by(methods, mission, seed, 4000);
        check_sound(&plan, best, seed);
        if (last_traits() & ~forced->routes_under) continue;
        if (proves) check_proves(methods, mission, best, seed);
        missed += !is_best(&plan, best);
        tried++;
    }
    if (searches && !proves && missed > 1 + tried / 25) fail_msg("%s misses %d of %d", forced->name, missed, tried);
}

static void each_method_for_fleets_meets_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (const method *const *each = ALL_METHODS; *each; each++)
        if (*each != &EMPTY_METHOD && *each != &TURNS_METHOD && /* which suits only queues, and is forced under those */
            ((*each)->routes_under | (*each)->bounds_under) & TRAIT_FLEET)
            force_on_fleets(*each, mission);
    sortie_mission_destroy(mission);
}

/* The same demands as on fleets, but a search sets out from the route of a dive, as it does in a solve. */
static void force_on_levels(const method *forced, sortie_mission *mission) {
    const method *const methods[] = {forced, NULL}, *const after_a_dive[] = {&DIVE_METHOD, forced, NULL};
    bool proves = forced->routes_under & forced->bounds_under & TRAIT_LEVEL, searches = forced->role == SEARCH;
    int missed = 0, tried = 0;
    for (int seed = 0; seed < instances(proves || searches ? 1500 : 500); seed++) {
        mixed_level(mission, 30000 + seed, 6);
        brute_answer best = brute_force(mission, sortie_mission_rules(mission), BRUTE_BEST);
        sortie_plan plan = solve_by(methods, mission, seed, 4000);
        check_sound(&plan, best, seed);
        unsigned traits = last_traits();
        if (!(traits & TRAIT_LEVEL) || traits & ~forced->routes_under) continue;
        bool has_prize_in_reach = best.score > sortie_mission_point(mission, SORTIE_START, 0).value;
        if (proves && has_prize_in_reach) check_proves(methods, mission, best, seed);
        if (proves || !searches) continue;
        plan = solve_by(after_a_dive, mission, seed, 4000);
        check_sound(&plan, best, seed);
        missed += !is_best(&plan, best);
        tried++;
    }
    if (missed > 1 + tried / 25) fail_msg("%s misses %d of %d", forced->name, missed, tried);
}

static void each_method_for_levels_meets_brute_force(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (const method *const *each = ALL_METHODS; *each; each++)
        if (((*each)->routes_under | (*each)->bounds_under) & TRAIT_LEVEL) force_on_levels(*each, mission);
    sortie_mission_destroy(mission);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_method_for_fleets_meets_brute_force),
                                       cmocka_unit_test(each_method_for_levels_meets_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
