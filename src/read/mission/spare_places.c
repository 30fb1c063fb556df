#include "read/mission/spare_places.h"

#include "read/mission/done.h"
#include "read/points/point.h"

#include <string.h>

static bool is_flag(const node *value) {
    return value && value->is_flag;
}

bool spare_places_find_home(key_values *keys, mission_draft *draft) {
    const node *start = keys->of[KEY_START], *done = keys->of[KEY_DONE], *times = keys->of[KEY_TIMES];
    if (keys->home || !is_flag(start) || !done) return true;
    const draft_points *starts = &draft->points[SORTIE_START];
    const char *home = draft->place_names[starts->count ? (int)starts->at->point.at.x : 0];
    bool is_under_way = done_has(done, start->text) || (times && !times->is_flag && is_flag(keys->of[KEY_NOW]));
    if (!is_under_way || done_has(done, home)) return true;
    keys->home = node_new_text(draft->pool, slice_of(home), start->where);
    return keys->home || FAIL_MEMORY(draft->error);
}

/* The keys of a vehicle, or for -1 those of the mission. */
static const key_values *keys_of(int vehicle, const key_values *keys, const mission_draft *draft) {
    return vehicle < 0 ? keys : &draft->vehicles.at[vehicle].keys;
}

static bool is_replanning(const key_values *keys, const mission_draft *draft) {
    for (int i = -1; i < draft->vehicles.count; i++) {
        const key_values *own = keys_of(i, keys, draft);
        if ((own->home || keys->home) && own->of[KEY_START] && own->of[KEY_START] != own->home) return true;
    }
    return keys->of[KEY_DONE] != NULL;
}

/* Marks the places that a start or some goals name, but for those that are `done`. */
static void take_named(const node *given, const node *done, mission_draft *draft, bool *is_taken) {
    for (int i = 0; given && given->kind == NODE_LIST && i < given->count; i++)
        take_named(given->items[i], done, draft, is_taken);
    draft_point point;
    mission_draft quiet = {.pool = draft->pool}; /* what a flag has replaced need not be sound */
    if (!given || given->kind == NODE_LIST || !point_read(given, SORTIE_GOAL, &point, &quiet)) return;
    const char *name = point.refers_to ? point.refers_to : point.point.name;
    for (int i = 0, places = sortie_map_describe(draft->map).width; name && i < places; i++)
        if (!strcmp(draft->place_names[i], name)) is_taken[i] |= !done_has(done, name);
}

static void take_points(const draft_points *points, bool *is_taken) {
    for (int i = 0; i < points->count; i++) is_taken[(int)points->at[i].point.at.x] = true;
}

/* The ends that count are those of the file. Only where it has no start do flags tell what the mission is. */
static void take_first_ends(const key_values *keys, mission_draft *draft, bool *is_taken) {
    if (!keys->of[KEY_START]) take_points(&draft->points[SORTIE_START], is_taken);
    if (!keys->of[KEY_GOAL]) take_points(&draft->points[SORTIE_GOAL], is_taken);
    for (int i = -1; i < draft->vehicles.count; i++) {
        const key_values *own = keys_of(i, keys, draft);
        take_named(own->home, NULL, draft, is_taken);
        take_named(own->written_goal, NULL, draft, is_taken);
        if (i >= 0 || keys->home || !keys->of[KEY_START]) continue;
        take_named(own->of[KEY_START], keys->of[KEY_DONE], draft, is_taken);
        take_named(own->of[KEY_GOAL], keys->of[KEY_DONE], draft, is_taken);
    }
}

bool spare_places_add(const key_values *keys, mission_draft *draft) {
    int places = sortie_map_describe(draft->map).width;
    if (!draft->has_prizes_at_spare_places || keys->of[KEY_PRIZES]) return true;
    bool *is_taken = TAKE_ZEROS(draft->pool, bool, places), replans = is_replanning(keys, draft);
    if (!is_taken) return FAIL_MEMORY(draft->error);
    for (int list = 0; list < POINT_LISTS; list++)
        if (!replans || list == SORTIE_PRIZE || list == SORTIE_CHARGER) take_points(&draft->points[list], is_taken);
    if (replans) take_first_ends(keys, draft, is_taken);
    for (int i = 0; i < places; i++)
        if (!is_taken[i] &&
            !draft_add(draft, SORTIE_PRIZE, (sortie_point){draft->place_names[i], {i, 0}, .value = 1}, draft->where))
            return false;
    return true;
}
