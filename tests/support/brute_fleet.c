/* Each vehicle's least time for every set of prizes, joined over every way to share the set. */
#include "support/world.h"

#include <math.h>

static brute_times join(const brute_times *some, const brute_times *others, unsigned sets, bool adds) {
    brute_times both = *some;
    for (unsigned set = 0; set < sets; set++) {
        both.of[set] = INFINITY;
        for (unsigned share = 0; share <= set; share++)
            if ((share & set) == share) {
                double one = some->of[share], other = others->of[set ^ share];
                both.of[set] = fmin(both.of[set], adds ? one + other : fmax(one, other));
            }
    }
    return both;
}

brute_answer brute_choose(const sortie_mission *mission, const brute_times *least, bool may_drop) {
    int prizes = sortie_mission_count(mission, SORTIE_PRIZE);
    sortie_mission *first = sortie_mission_alone(mission, 0, NULL);
    double start_value = sortie_mission_point(first, SORTIE_START, 0).value;
    sortie_mission_destroy(first);
    brute_answer best = {0};
    for (unsigned set = 0; set < 1U << prizes; set++) {
        brute_answer plan = {true, start_value, least->of[set], 0, sortie_mission_rules(mission).objective};
        for (int i = 0; i < prizes; i++) {
            sortie_point prize = sortie_mission_point(mission, SORTIE_PRIZE, i);
            if (set >> i & 1) plan.score += prize.value;
            else plan.dropped += prize.required && !sortie_mission_is_done(mission, i);
        }
        if (isfinite(plan.time) && (may_drop || !plan.dropped) && brute_beats(plan, best)) best = plan;
    }
    return best;
}

/* Of any number of vehicles, all but the first may stay where they are, and one for each prize is enough. */
brute_answer brute_fleet(const sortie_mission *mission, bool may_drop) {
    int prizes = sortie_mission_count(mission, SORTIE_PRIZE);
    sortie_objective objective = sortie_mission_rules(mission).objective;
    bool is_any = sortie_mission_has_any_fleet(mission);
    bool adds = objective == SORTIE_SCORE_THEN_TOTAL || objective == SORTIE_SCORE_THEN_TRAVEL;
    brute_times least = brute_vehicle(mission, 0), spare = least;
    spare.of[0] = 0;
    for (int i = 1; i < (is_any ? prizes : sortie_mission_vehicle_count(mission)); i++) {
        brute_times own = is_any ? spare : brute_vehicle(mission, i);
        least = join(&least, &own, 1U << prizes, adds);
    }
    return brute_choose(mission, &least, may_drop);
}

brute_answer brute_best(const sortie_mission *mission, bool may_drop) {
    if (sortie_mission_vehicle_count(mission)) return brute_fleet(mission, may_drop);
    return brute_force(mission, sortie_mission_rules(mission), may_drop ? BRUTE_MOST_REQUIRED : BRUTE_BEST);
}
