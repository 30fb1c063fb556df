#include "read/mission/points.h"

#include "read/mission/fleet.h"
#include "read/mission/keys.h"
#include "read/mission/spare_places.h"
#include "read/points/point.h"
#include "read/points/point_list.h"
#include "read/points/stops.h"
#include "read/text/document.h"

#include <jansson.h>
#include <string.h>

static bool is_list_of_files(const node *value) {
    return value->is_flag && value->kind == NODE_LIST && value->count &&
           has_ending(value->items[0]->text, ".csv .tsv .txt " DOCUMENT_ENDINGS);
}

/* Reads the list of a key, or of each flag that repeats it, and then the points that flags give singly. */
static bool read_lists(const key_values *keys, sortie_kind kind, mission_draft *draft, draft_points *points) {
    const node *lists = keys->of[kind == SORTIE_PRIZE ? KEY_PRIZES : KEY_CHARGERS];
    const node *singles = keys->of[kind == SORTIE_PRIZE ? KEY_PRIZE : KEY_CHARGER];
    point_list list = {draft, kind, points, keys->of[KEY_IGNORE_COLUMNS], keys->of[KEY_TIMES] || draft->place_names};
    list.source = FROM_LIST;
    bool repeats = lists && (lists->is_repeats || is_list_of_files(lists));
    for (int i = 0; lists && i < (repeats ? lists->count : 1); i++)
        if (!point_list_read(repeats ? lists->items[i] : lists, list)) return false;
    list.source = FROM_FLAG;
    return !singles || point_list_read(singles, list);
}

bool points_list_prizes(const key_values *keys, mission_draft *draft) {
    if (!read_lists(keys, SORTIE_PRIZE, draft, &draft->listed[SORTIE_PRIZE])) return false;
    for (int i = 0; i < draft->listed[SORTIE_PRIZE].count; i++) {
        draft_point *prize = &draft->listed[SORTIE_PRIZE].at[i];
        if (!prize->point.name)
            prize->point.name = prize->refers_to ? prize->refers_to : arena_format(draft->pool, "%d", i + 1);
        if (!prize->point.name) return FAIL_MEMORY(draft->error);
    }
    return stops_rename_repeats(&draft->listed[SORTIE_PRIZE], draft);
}

static const draft_point *find_named(const mission_draft *draft, const char *name) {
    const draft_points *lists[] = {&draft->points[SORTIE_CHARGER], &draft->points[SORTIE_PRIZE], &draft->landmarks};
    for (int list = 0; list < COUNT_OF(lists); list++)
        for (int i = 0; i < lists[list]->count; i++) {
            const draft_point *other = &lists[list]->at[i];
            if (other->point.name && other->has_position && !other->refers_to && !strcmp(other->point.name, name))
                return other;
        }
    return NULL;
}

static bool find_place(const mission_draft *draft, const char *name, draft_point *entry) {
    int places = sortie_map_describe(draft->map).width;
    for (int i = 0; i < places; i++)
        if (!strcmp(draft->place_names[i], name)) {
            entry->point.at = (sortie_position){i, 0};
            return true;
        }
    return FAIL_AT(draft->error, entry->where, "the table has no place '%.60s'; its places run from '%.60s' to '%.60s'",
                   name, draft->place_names[0], draft->place_names[places - 1]);
}

/* Gives a position to a point that has only a name, or that refers to another. */
static bool resolve(const mission_draft *draft, const char *what, draft_point *entry) {
    const char *name = entry->refers_to ? entry->refers_to : entry->has_position ? NULL : entry->point.name;
    if (draft->place_names && entry->stop_name) name = entry->stop_name;
    if (!name)
        return !draft->place_names ||
               FAIL_AT(draft->error, entry->where, "a table has no positions; give the name of a place");
    if (!draft_spend(draft, (int64_t)NAME_WORK * SORTIE_MAX_POINTS)) return false;
    if (draft->place_names) {
        if (!find_place(draft, name, entry)) return false;
    } else {
        const draft_point *other = find_named(draft, name);
        if (!other)
            return FAIL_AT(draft->error, entry->where,
                           "%s '%.60s' is not on the map and names no other point; give its position as [x, y]", what,
                           name);
        entry->point.at = other->point.at;
        if (!entry->point.has_yaw) entry->point.has_yaw = other->point.has_yaw, entry->point.yaw = other->point.yaw;
    }
    if (!entry->point.name) entry->point.name = name;
    entry->refers_to = NULL;
    entry->has_position = true;
    return true;
}

static bool amend(draft_point *prize, const draft_point *entry, sortie_error *error) {
    if (prize->further_window_count && entry->has_open != entry->has_close)
        return FAIL_AT(error, entry->where, "prize %.60s has several windows, so give all of them, as window",
                       prize->point.name);
    if (entry->has_open)
        prize->further_windows = entry->further_windows, prize->further_window_count = entry->further_window_count;
    if (entry->skills) prize->skills = entry->skills;
    if (entry->after) prize->after = entry->after;
    if (entry->has_position) prize->point.at = entry->point.at, prize->where = entry->where;
    if (entry->has_value) prize->point.value = entry->point.value, prize->where = entry->where;
    if (entry->has_service) prize->point.service = entry->point.service, prize->has_service = true;
    if (entry->has_required) prize->point.required = entry->point.required, prize->has_required = true;
    if (entry->key) prize->key = entry->key, prize->keys = entry->keys;
    if (entry->has_open) prize->window.open = entry->window.open, prize->has_open = true;
    if (entry->has_close) prize->window.close = entry->window.close, prize->has_close = true;
    if (entry->has_open || entry->has_close) prize->where = entry->where;
    if (entry->point.has_yaw) prize->point.yaw = entry->point.yaw, prize->point.has_yaw = true;
    return true;
}

static bool index_name(json_t *index, const char *name, int number, sortie_error *error) {
    return json_object_set_new_nocheck(index, name, json_integer(number)) == 0 || FAIL_MEMORY(error);
}

/* An entry amends the prizes of its name or symbol, or is a new prize. `known` has the first prize of each. */
static bool join_prize(mission_draft *draft, draft_point *entry, json_t *known, json_t *listed) {
    draft_points *prizes = &draft->points[SORTIE_PRIZE];
    const char *name = entry->point.name;
    json_t *first = json_object_get(known, name), *earlier = json_object_get(listed, name);
    if (earlier && !entry->is_flag)
        return FAIL_AT(draft->error, entry->where,
                       "there are two prizes called '%.60s', the first on line %d; rename one", name,
                       (int)json_integer_value(earlier));
    if (!index_name(listed, name, entry->where.line, draft->error)) return false;
    if ((entry->has_position || !first) && !resolve(draft, "prize", entry)) return false;
    if (!first)
        return index_name(known, name, prizes->count, draft->error) &&
               (VEC_PUSH(*prizes, *entry) || FAIL_MEMORY(draft->error));
    int i = (int)json_integer_value(first);
    do
        if (!amend(&prizes->at[i++], entry, draft->error)) return false;
    while (i < prizes->count && prizes->at[i].symbol && !strcmp(prizes->at[i].symbol, name));
    return true;
}

static bool join_prizes(mission_draft *draft) {
    const draft_points *prizes = &draft->points[SORTIE_PRIZE];
    if (!draft->listed[SORTIE_PRIZE].count) return true;
    json_t *known = json_object(), *listed = json_object();
    bool joined = (known && listed) || FAIL_MEMORY(draft->error);
    for (int i = prizes->count; joined && i-- > 0;)
        joined = index_name(known, prizes->at[i].point.name, i, draft->error) &&
                 (!prizes->at[i].symbol || index_name(known, prizes->at[i].symbol, i, draft->error));
    for (int i = 0; joined && i < draft->listed[SORTIE_PRIZE].count; i++)
        joined = join_prize(draft, &draft->listed[SORTIE_PRIZE].at[i], known, listed);
    json_decref(known);
    json_decref(listed);
    return joined;
}

static void apply_defaults(mission_draft *draft) {
    for (int i = 0; i < draft->points[SORTIE_PRIZE].count; i++) {
        draft_point *prize = &draft->points[SORTIE_PRIZE].at[i];
        if (!prize->has_service) prize->point.service = draft->prize_defaults.service;
        if (!prize->has_required) prize->point.required = draft->prize_defaults.required;
    }
}

static bool add_chargers(const key_values *keys, mission_draft *draft) {
    draft_points *chargers = &draft->points[SORTIE_CHARGER];
    int first = chargers->count;
    if (!read_lists(keys, SORTIE_CHARGER, draft, chargers)) return false;
    for (int i = first; i < chargers->count; i++)
        if (!resolve(draft, "charger", &chargers->at[i])) return false;
    return true;
}

/* `list` is that of a start or of a goal, be it the mission's or a vehicle's. */
static bool add_point(const node *given, int list, mission_draft *draft) {
    bool is_start = list == SORTIE_START || list == OWN_STARTS;
    draft_point entry;
    return point_read(given, is_start ? SORTIE_START : SORTIE_GOAL, &entry, draft) &&
           resolve(draft, is_start ? "start" : "goal", &entry) &&
           (VEC_PUSH(draft->points[list], entry) || FAIL_MEMORY(draft->error));
}

static bool add_goals(const node *given, int list, sortie_end *end, mission_draft *draft) {
    double numbers[3];
    *end = node_is(given, "start") ? SORTIE_END_AT_START
           : node_is(given, "any") ? SORTIE_END_ANYWHERE
                                   : SORTIE_END_AT_GOAL;
    if (*end != SORTIE_END_AT_GOAL) return true;
    if (given->kind != NODE_LIST || !given->count || (!draft->place_names && node_numbers(given, numbers, 3)))
        return add_point(given, list, draft);
    if (draft->points[list].count + given->count > SORTIE_MAX_POINTS)
        return FAIL_AT(draft->error, given->where, "the list is past the limit of %d points", SORTIE_MAX_POINTS);
    for (int i = 0; i < given->count; i++)
        if (!add_point(given->items[i], list, draft)) return false;
    return true;
}

static bool is_round(const mission_draft *draft) {
    return draft->rules.end == SORTIE_END_AT_START ||
           (draft->rules.end == SORTIE_END_DEFAULT && !draft->points[SORTIE_GOAL].count);
}

/* Where a flag moves the start, a round still ends where the file began it. A start that is only `drawn` on the map is
 * home if the file says `goal: start`. */
static bool keep_home(const key_values *keys, const draft_point *drawn, mission_draft *draft) {
    draft_points *goals = &draft->points[SORTIE_GOAL];
    bool is_said = draft->rules.end == SORTIE_END_AT_START;
    if (!keys->keeps_home || !is_round(draft) || !(keys->home || (is_said && drawn))) return true;
    if (!(keys->home ? add_point(keys->home, SORTIE_GOAL, draft)
                     : draft_add(draft, SORTIE_GOAL, drawn->point, drawn->where)))
        return false;
    sortie_position home = goals->at->point.at, start = draft->points[SORTIE_START].at->point.at;
    if (is_same_position(home, start)) goals->count = 0;
    else draft->rules.end = SORTIE_END_AT_GOAL;
    return true;
}

/* Gives a vehicle on a round the place where the file began it as its goal, if a flag has moved its start. */
static bool keep_own_home(const key_values *keys, draft_vehicle *vehicle, mission_draft *draft) {
    const key_values *own = &vehicle->keys;
    const draft_points *starts = &draft->points[SORTIE_START];
    const node *home = own->home ? own->home : keys->home;
    bool is_moved = own->of[KEY_START] ? own->keeps_home : keys->keeps_home && home;
    if (keys->keeps_home) vehicle->rules.end = SORTIE_END_AT_START; /* not at the home that the mission keeps */
    if (!is_moved || !(home || starts->count)) return true;
    vehicle->rules.end = SORTIE_END_AT_GOAL;
    if (home) return add_point(home, OWN_GOALS, draft);
    return VEC_PUSH(draft->points[OWN_GOALS], *starts->at) || FAIL_MEMORY(draft->error);
}

static bool add_own_points(const key_values *keys, draft_vehicle *vehicle, mission_draft *draft) {
    const node *start = vehicle->keys.of[KEY_START], *goal = vehicle->keys.of[KEY_GOAL];
    sortie_vehicle *rules = &vehicle->rules;
    if (start) vehicle->start = draft->points[OWN_STARTS].count;
    vehicle->first_goal = draft->points[OWN_GOALS].count;
    if (start && !add_point(start, OWN_STARTS, draft)) return false;
    if (goal && !add_goals(goal, OWN_GOALS, &rules->end, draft)) return false;
    bool has_own_round = goal ? rules->end == SORTIE_END_AT_START : start && is_round(draft);
    if (has_own_round && !keep_own_home(keys, vehicle, draft)) return false;
    rules->goal_count = draft->points[OWN_GOALS].count - vehicle->first_goal;
    return true;
}

static bool add_fleet_points(const key_values *keys, mission_draft *draft) {
    for (int i = 0; i < draft->vehicles.count; i++)
        if (!add_own_points(keys, &draft->vehicles.at[i], draft)) {
            name_vehicle(draft->error, &draft->vehicles.at[i]);
            return false;
        }
    return true;
}

/* On a table a route that is given no start has the first place. */
static bool add_table_start(mission_draft *draft) {
    bool is_needed = !draft->vehicles.count;
    for (int i = 0; i < draft->vehicles.count; i++) is_needed |= !draft->vehicles.at[i].keys.home;
    return !draft->place_names || !is_needed || draft->points[SORTIE_START].count ||
           draft_add(draft, SORTIE_START, (sortie_point){.name = draft->place_names[0]}, draft->where);
}

/* A symbol that the legend declares must be on the map, unless the mission has the key of that name. */
static bool check_drawn(const key_values *keys, mission_key which, sortie_kind kind, mission_draft *draft) {
    const char *name = KEYS[which].about.name;
    const node *drawn = node_get(keys->of[KEY_LEGEND], name);
    if (!drawn || node_is_null(drawn) || keys->of[which] || draft->points[kind].count) return true;
    if (draft->vehicles.count && fleet_count_with(draft, which) == draft->vehicles.count) return true;
    sortie_error fault;
    error_set(&fault, SORTIE_BAD_INPUT, "the legend's %s, '%.60s', is not on the map; draw it, or give %s", name,
              drawn->text, name);
    return draft_report(draft, &fault, drawn->where);
}

/* Of a mission that gives no goal. Any that it has by now is a home that was kept. */
static bool note_implied_goal(mission_draft *draft) {
    bool has_end = draft->rules.end != SORTIE_END_DEFAULT;
    for (int i = 0; i < draft->vehicles.count; i++) has_end |= draft->vehicles.at[i].rules.end != SORTIE_END_DEFAULT;
    return !has_end || draft_add_rule(draft, SORTIE_GOAL_IS_IMPLIED, 1, draft->where);
}

bool points_settle(const key_values *given, mission_draft *draft) {
    key_values with_home = *given;
    const key_values *keys = &with_home;
    if (draft->place_names && !spare_places_find_home(&with_home, draft)) return false;
    const node *start = keys->of[KEY_START], *goal = keys->of[KEY_GOAL];
    draft_points *starts = &draft->points[SORTIE_START];
    bool is_drawn = starts->count == 1;
    draft_point drawn = is_drawn ? *starts->at : (draft_point){0};
    if (start) starts->count = 0;
    if (goal) draft->points[SORTIE_GOAL].count = 0;
    bool gives_goal = goal || fleet_count_with(draft, KEY_GOAL) || draft->points[SORTIE_GOAL].count ||
                      draft->rules.end != SORTIE_END_DEFAULT;
    bool settled = join_prizes(draft) && add_chargers(keys, draft) &&
                   (start ? add_point(start, SORTIE_START, draft) : add_table_start(draft)) &&
                   (!goal || add_goals(goal, SORTIE_GOAL, &draft->rules.end, draft)) && add_fleet_points(keys, draft) &&
                   keep_home(keys, is_drawn ? &drawn : NULL, draft) && (gives_goal || note_implied_goal(draft)) &&
                   (!draft->place_names || spare_places_add(keys, draft));
    apply_defaults(draft);
    return settled && check_drawn(keys, KEY_START, SORTIE_START, draft) &&
           check_drawn(keys, KEY_GOAL, SORTIE_GOAL, draft);
}
