/* A skill is a word that a vehicle may have, and a prize or a charger may need. Sets of them are bits. */
#include "base/error.h"
#include "model/mission.h"

#include <string.h>

static bool add_skill(sortie_mission *mission, const char *word, sortie_skills *set, sortie_error *error) {
    int_vec *known = &mission->skill_names;
    int bit = 0;
    if (!GIVEN(word, error)) return false;
    if (!*word) return FAIL(error, "a skill is empty; give it a word, or remove it");
    while (bit < known->count && strcmp(word, mission->names.at + known->at[bit]) != 0) bit++;
    if (bit == SORTIE_MAX_SKILLS)
        return FAIL(error, "there are more different skills than the limit of %d", SORTIE_MAX_SKILLS);
    *set |= (sortie_skills)1 << bit;
    if (bit < known->count) return true;
    int kept = mission_keep_name(mission, word);
    return (kept != NO_NAME && VEC_PUSH(*known, kept)) || FAIL_MEMORY(error);
}

static bool set_skills(sortie_mission *mission, sortie_skills *kept, const char *const *words, int count,
                       sortie_error *error) {
    sortie_skills set = 0;
    if (count < 0) return FAIL(error, "the count of skills must not be negative");
    if (count && !GIVEN(words, error)) return false;
    for (int i = 0; i < count; i++)
        if (!add_skill(mission, words[i], &set, error)) return false;
    *kept = set;
    return true;
}

bool sortie_mission_set_skills(sortie_mission *mission, int vehicle, const char *const *words, int count,
                               sortie_error *error) {
    if (!GIVEN(mission, error)) return false;
    if (vehicle == SORTIE_EVERY_VEHICLE) return set_skills(mission, &mission->skills, words, count, error);
    mission_vehicle *own = fleet_find(mission, vehicle, error);
    if (!own || !set_skills(mission, &own->skills, words, count, error)) return false;
    return own->has_skills = true;
}

sortie_skills sortie_mission_skills(const sortie_mission *mission, int vehicle) {
    if (!mission) return 0;
    bool has_own = sortie_mission_vehicle_name(mission, vehicle) && mission->fleet.at[vehicle].has_skills;
    return has_own ? mission->fleet.at[vehicle].skills : mission->skills;
}

static bool may_need_skills(const sortie_mission *mission, sortie_kind kind, int index) {
    return (kind == SORTIE_PRIZE || kind == SORTIE_CHARGER) && index >= 0 &&
           index < sortie_mission_count(mission, kind);
}

bool sortie_mission_set_needed_skills(sortie_mission *mission, sortie_kind kind, int index, const char *const *words,
                                      int count, sortie_error *error) {
    if (!may_need_skills(mission, kind, index))
        return FAIL(error, "the mission has no prize or charger of index %d", index);
    return set_skills(mission, &mission->points[kind].at[index].skills, words, count, error);
}

sortie_skills sortie_mission_needed_skills(const sortie_mission *mission, sortie_kind kind, int index) {
    return may_need_skills(mission, kind, index) ? mission->points[kind].at[index].skills : 0;
}

const char *sortie_mission_skill(const sortie_mission *mission, int bit) {
    bool exists = mission && bit >= 0 && bit < mission->skill_names.count;
    return exists ? mission->names.at + mission->skill_names.at[bit] : NULL;
}

bool mission_lacks_skills(const sortie_mission *mission) {
    for (sortie_kind kind = SORTIE_PRIZE; mission->skill_names.count && kind <= SORTIE_CHARGER; kind++)
        for (int i = 0; i < mission->points[kind].count; i++)
            if (!mission->points[kind].at[i].is_done && !mission_may_use(mission, &mission->points[kind].at[i]))
                return true;
    return false;
}
