#include "read/points/stops.h"

#include <jansson.h>

bool is_stop_record(slice title) {
    return is_among(title, "arrive depart battery queue to_floor to_x to_y");
}

void stop_mark(draft_point *stop, const node *kind, const node *name) {
    stop->stop_name = name ? name->text : NULL;
    stop->may_repeat = !node_is(kind, "prize");
    if (!stop->point.name && stop->may_repeat) stop->point.name = kind->text;
}

/* `uses` counts the points of each name so far. */
static bool claim_name(draft_point *entry, json_t *uses, arena *pool) {
    const char *given = entry->point.name;
    int count = (int)json_integer_value(json_object_get(uses, given));
    while (entry->may_repeat && json_object_get(uses, entry->point.name))
        if (!(entry->point.name = arena_format(pool, "%s (%d)", given, ++count))) return false;
    return json_object_set_new_nocheck(uses, entry->point.name, json_integer(1)) == 0 &&
           (!count || json_object_set_new_nocheck(uses, given, json_integer(count)) == 0);
}

bool stops_rename_repeats(draft_points *points, mission_draft *draft) {
    bool has_stops = false;
    for (int i = 0; i < points->count; i++) has_stops |= points->at[i].may_repeat;
    if (!has_stops) return true;
    json_t *uses = json_object();
    bool has_room = uses != NULL;
    for (int may_repeat = 0; may_repeat <= 1; may_repeat++)
        for (int i = 0; has_room && i < points->count; i++)
            if (points->at[i].may_repeat == may_repeat && points->at[i].point.name)
                has_room = claim_name(&points->at[i], uses, draft->pool);
    json_decref(uses);
    return has_room || FAIL_MEMORY(draft->error);
}
