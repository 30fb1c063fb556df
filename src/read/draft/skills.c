#include "read/draft/skills.h"

#include "read/draft/words.h"

bool skills_give(const node *given, int vehicle, mission_draft *draft) {
    if (!given) return true;
    word_list words = {0};
    bool is_set = words_read(given, "skills", NULL, &words, draft) &&
                  LOCATED(sortie_mission_set_skills(draft->mission, vehicle, words.at, words.count, draft->error),
                          draft->error, given->where);
    VEC_FREE(words);
    return is_set;
}

/* A skill that nobody has may be meant, but a slip in one would lose the point without a word. */
static bool check_spelling(const char *needed, json_t *held, place where, mission_draft *draft) {
    const char *skill;
    json_t *unused;
    if (json_object_get(held, needed)) return true;
    json_object_foreach (held, skill, unused) {
        if (slice_is(slice_of(needed), skill))
            return FAIL_AT(draft->error, where, "the skill '%.60s' is '%.60s' where a vehicle has it; spell them alike",
                           needed, skill);
        if (is_near_miss(needed, skill))
            warn_at(draft->options, where, "no vehicle has the skill '%.60s'; did you mean '%.60s'?", needed, skill);
    }
    return true;
}

static bool commit_need(sortie_kind kind, const draft_point *entry, json_t *held, mission_draft *draft) {
    word_list words = {0};
    place where = entry->skills->where;
    bool is_set = words_read(entry->skills, "skills", held, &words, draft) &&
                  LOCATED(sortie_mission_set_needed_skills(draft->mission, kind, entry->added_as, words.at, words.count,
                                                           draft->error),
                          draft->error, where);
    for (int i = 0; is_set && i < words.count; i++) is_set = check_spelling(words.at[i], held, where, draft);
    VEC_FREE(words);
    return is_set;
}

/* NULL if memory runs out. */
static json_t *list_held(const sortie_mission *mission) {
    json_t *held = json_object();
    const char *skill;
    for (int bit = 0; held && (skill = sortie_mission_skill(mission, bit)); bit++)
        if (json_object_set_new_nocheck(held, skill, json_true())) json_decref(held), held = NULL;
    return held;
}

bool skills_commit_needs(mission_draft *draft) {
    json_t *held = NULL;
    bool are_set = true;
    for (sortie_kind kind = SORTIE_PRIZE; kind <= SORTIE_CHARGER; kind++)
        for (int i = 0; are_set && i < draft->points[kind].count; i++) {
            const draft_point *entry = &draft->points[kind].at[i];
            if (!entry->skills || entry->added_as == SORTIE_MISPLACED) continue;
            if (!held) held = list_held(draft->mission);
            are_set = held ? commit_need(kind, entry, held, draft) : FAIL_MEMORY(draft->error);
        }
    json_decref(held);
    return are_set;
}

static bool is_within(const word_list *some, const word_list *all) {
    for (int i = 0; i < some->count; i++)
        if (!words_have(all, some->at[i])) return false;
    return true;
}

bool skills_agree(const node *first, const node *second, mission_draft *draft) {
    if (!first && !second) return true;
    word_list a = {0}, b = {0};
    json_t *none = json_object();
    bool agree = words_read(first, "skills", none, &a, draft) && words_read(second, "skills", none, &b, draft) &&
                 is_within(&a, &b) && is_within(&b, &a);
    json_decref(none);
    VEC_FREE(a);
    VEC_FREE(b);
    return agree;
}
