#include "read/mission/done.h"

#include "read/draft/order.h"

#include <jansson.h>
#include <string.h>

/* False if there is no such prize. `index` has the number of each. */
static bool mark(slice name, const json_t *index, mission_draft *draft) {
    const json_t *number = json_object_getn(index, name.at, name.length);
    if (number) draft->points[SORTIE_PRIZE].at[json_integer_value(number)].point.done = true;
    return number != NULL;
}

/* Repeated flags may each be a list, so lists nest. A name may itself have a comma. */
static bool mark_all(const node *names, const json_t *index, mission_draft *draft) {
    if (names->kind == NODE_MAPPING) return node_refuse(names, "done", "a list of prizes' names", draft->error);
    for (int i = 0; i < names->count; i++)
        if (!mark_all(names->items[i], index, draft)) return false;
    if (mark(slice_of(names->text), index, draft)) return true;
    for (slice rest = slice_of(names->text), name; (name = take_piece(&rest, ",")).length;)
        if (!mark(name, index, draft)) return refuse_prize_name("done", name, names->where, draft);
    return true;
}

bool done_has(const node *names, const char *name) {
    if (!names) return false;
    for (int i = 0; i < names->count; i++)
        if (done_has(names->items[i], name)) return true;
    for (slice rest = slice_of(names->text), one; (one = take_piece(&rest, ",")).length;)
        if (one.length == strlen(name) && begins_with(one, name)) return true;
    return !strcmp(names->text, name);
}

bool done_read(const node *names, mission_draft *draft) {
    if (!names) return true;
    const draft_points *prizes = &draft->points[SORTIE_PRIZE];
    json_t *index = json_object();
    bool has_room = index != NULL;
    for (int i = 0; has_room && i < prizes->count; i++) {
        const char *name = prizes->at[i].point.name;
        has_room = !name || json_object_set_new_nocheck(index, name, json_integer(i)) == 0;
    }
    bool read = has_room ? mark_all(names, index, draft) : FAIL_MEMORY(draft->error);
    json_decref(index);
    return read;
}
