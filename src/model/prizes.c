/* What a prize may have besides its worth: a key, being done, and a place in an order to follow. */
#include "base/error.h"
#include "model/mission.h"

static bool has_prize(const sortie_mission *mission, int prize) {
    return mission && prize >= 0 && prize < mission->points[SORTIE_PRIZE].count;
}

bool mission_check_prize(const sortie_mission *mission, int prize, sortie_error *error) {
    return has_prize(mission, prize) || FAIL(error, "the mission has no prize of index %d", prize);
}

int mission_count_required(const sortie_mission *mission) {
    int count = 0;
    for (int i = 0; i < mission->points[SORTIE_PRIZE].count; i++)
        count += mission_requires(&mission->points[SORTIE_PRIZE].at[i]);
    return count;
}

double mission_most_score(const sortie_mission *mission) {
    sortie_mission first = mission_of_vehicle(mission, 0);
    int64_t value = 0;
    for (int i = 0; i < mission->points[SORTIE_PRIZE].count; i++)
        value += mission_worth(&mission->points[SORTIE_PRIZE].at[i]);
    return mission_score(&first, value);
}

bool sortie_mission_set_key(sortie_mission *mission, int prize, const char *key, sortie_error *error) {
    if (!mission_check_prize(mission, prize, error) || !GIVEN(key, error)) return false;
    int kept = mission_keep_name(mission, key);
    if (kept == NO_NAME) return FAIL_MEMORY(error);
    mission->points[SORTIE_PRIZE].at[prize].key = kept;
    return true;
}

const char *sortie_mission_key(const sortie_mission *mission, int prize) {
    return has_prize(mission, prize) ? mission_key(mission, &mission->points[SORTIE_PRIZE].at[prize]) : NULL;
}

bool sortie_mission_set_done(sortie_mission *mission, int prize, bool is_done, sortie_error *error) {
    if (!mission_check_prize(mission, prize, error)) return false;
    mission->points[SORTIE_PRIZE].at[prize].is_done = is_done;
    return true;
}

bool sortie_mission_is_done(const sortie_mission *mission, int prize) {
    return has_prize(mission, prize) && mission->points[SORTIE_PRIZE].at[prize].is_done;
}

bool sortie_mission_add_misplaced(sortie_mission *mission, const char *name, sortie_error *error) {
    if (!GIVEN(mission, error) || !GIVEN(name, error)) return false;
    int kept = mission_keep_name(mission, name);
    return (kept != NO_NAME && VEC_PUSH(mission->misplaced, kept)) || FAIL_MEMORY(error);
}

const char *sortie_mission_misplaced(const sortie_mission *mission, int index) {
    bool exists = mission && index >= 0 && index < mission->misplaced.count;
    return exists ? mission->names.at + mission->misplaced.at[index] : NULL;
}

bool sortie_mission_follow(sortie_mission *mission, int vehicle, const int *prizes, int count, sortie_error *error) {
    if (!GIVEN(mission, error) || (count && !GIVEN(prizes, error))) return false;
    if (vehicle < 0 || vehicle >= MAX(mission->fleet.count, 1))
        return FAIL(error, "the mission has no vehicle of index %d", vehicle);
    if (count < 0) return FAIL(error, "the count of an order must not be negative");
    for (int i = 0; i < count; i++)
        if (!mission_check_prize(mission, prizes[i], error)) return false;
    return int_vec_assign(mission->fleet.count ? &mission->fleet.at[vehicle].order : &mission->order, prizes, count) ||
           FAIL_MEMORY(error);
}
