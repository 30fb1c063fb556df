#include "read/draft/order.h"

#include "read/draft/words.h"

#include <math.h>
#include <string.h>

bool refuse_prize_name(const char *what, slice name, place where, mission_draft *draft) {
    const draft_points *prizes = &draft->points[SORTIE_PRIZE];
    const char *typed = arena_copy(draft->pool, name), *nearest = NULL;
    if (!typed) return FAIL_MEMORY(draft->error);
    for (int edits = 0; edits <= 2 && (size_t)edits < name.length && !nearest; edits++)
        for (int i = 0; i < prizes->count && !nearest; i++)
            if (prizes->at[i].point.name && is_within_edits(typed, prizes->at[i].point.name, edits))
                nearest = prizes->at[i].point.name;
    if (nearest)
        return FAIL_AT(draft->error, where, "%s names '%.60s', which is no prize; did you mean '%.60s'?", what, typed,
                       nearest);
    return FAIL_AT(draft->error, where, "%s names '%.60s', which is no prize; `sortie inspect` lists them", what,
                   typed);
}

static bool file_under(json_t *index, const char *name, int prize) {
    if (!json_object_get(index, name) && json_object_set_new_nocheck(index, name, json_array())) return false;
    return json_array_append_new(json_object_get(index, name), json_integer(prize)) == 0;
}

/* The prizes of each name. A symbol stands for all that are drawn with it. NULL if memory runs out. */
static json_t *index_prizes(const draft_points *prizes) {
    json_t *index = json_object();
    for (int i = 0; index && i < prizes->count; i++) {
        const char *name = prizes->at[i].point.name, *symbol = prizes->at[i].symbol;
        bool has_other_symbol = symbol && (!name || strcmp(name, symbol) != 0);
        if ((name && !file_under(index, name, i)) || (has_other_symbol && !file_under(index, symbol, i)))
            json_decref(index), index = NULL;
    }
    return index;
}

static bool add_earlier(const char *name, const draft_point *later, const json_t *index, int_vec *earlier,
                        mission_draft *draft) {
    const json_t *named = json_object_get(index, name);
    place where = later->after->where;
    if (!named && !isnan(parse_span(slice_of(name))))
        return FAIL_AT(draft->error, where, "after names '%.60s', which is no prize; give a time as open", name);
    if (!named) return refuse_prize_name("after", slice_of(name), where, draft);
    for (size_t i = 0; i < json_array_size(named); i++) {
        const draft_point *prize = &draft->points[SORTIE_PRIZE].at[json_integer_value(json_array_get(named, i))];
        bool is_gone = prize->added_as == SORTIE_MISPLACED && prize->point.done;
        if (!is_gone && !VEC_PUSH(*earlier, prize->added_as)) return FAIL_MEMORY(draft->error);
    }
    return draft_spend(draft, (int64_t)json_array_size(named));
}

static bool commit_prize(const draft_point *prize, const json_t *index, mission_draft *draft) {
    word_list names = {0};
    int_vec earlier = {0};
    bool is_set = words_read(prize->after, "after", index, &names, draft);
    for (int i = 0; is_set && i < names.count; i++) is_set = add_earlier(names.at[i], prize, index, &earlier, draft);
    if (is_set && prize->added_as != SORTIE_MISPLACED)
        is_set =
            LOCATED(sortie_mission_set_after(draft->mission, prize->added_as, earlier.at, earlier.count, draft->error),
                    draft->error, prize->after->where);
    VEC_FREE(names);
    VEC_FREE(earlier);
    return is_set;
}

bool order_commit(mission_draft *draft) {
    const draft_points *prizes = &draft->points[SORTIE_PRIZE];
    json_t *index = NULL;
    bool is_set = true;
    for (int i = 0; is_set && i < prizes->count; i++) {
        if (!prizes->at[i].after) continue;
        if (!index) index = index_prizes(prizes);
        is_set = index ? commit_prize(&prizes->at[i], index, draft) : FAIL_MEMORY(draft->error);
    }
    json_decref(index);
    return is_set;
}
