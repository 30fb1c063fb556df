#include "read/mission_points.h"

#include "read/point_list.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

bool points_list_prizes(const key_values *keys, draft *plan) {
    for (key which = KEY_PRIZES; which <= KEY_PRIZE; which += KEY_PRIZE - KEY_PRIZES)
        if (keys->of[which] && !point_list_read(keys->of[which], SORTIE_PRIZE, plan, &plan->listed)) return false;
    for (int i = 0; i < plan->listed.count; i++) {
        draft_point *prize = &plan->listed.at[i];
        if (!prize->point.name)
            prize->point.name = prize->refers_to ? prize->refers_to : arena_format(plan->pool, "%d", i + 1);
        if (!prize->point.name) return FAIL_MEMORY(plan->error);
    }
    return true;
}

static const draft_point *find_named(const draft *plan, const char *name) {
    for (sortie_kind kind = SORTIE_CHARGER; kind >= SORTIE_PRIZE; kind--)
        for (int i = 0; i < plan->points[kind].count; i++) {
            const draft_point *other = &plan->points[kind].at[i];
            if (other->point.name && other->has_position && !other->refers_to && !strcmp(other->point.name, name))
                return other;
        }
    return NULL;
}

static bool find_place(const draft *plan, const char *name, draft_point *entry) {
    int places = sortie_map_describe(plan->map).width;
    for (int i = 0; i < places; i++)
        if (!strcmp(plan->place_names[i], name)) {
            entry->point.at = (sortie_position){i, 0};
            return true;
        }
    return FAIL_AT(plan->error, entry->where, "the table has no place '%.60s'; its places run from '%.60s' to '%.60s'",
                   name, plan->place_names[0], plan->place_names[places - 1]);
}

/* Gives a position to a point that has only a name, or that refers to another. */
static bool resolve(const draft *plan, const char *what, draft_point *entry) {
    const char *name = entry->refers_to ? entry->refers_to : entry->has_position ? NULL : entry->point.name;
    if (!name)
        return !plan->place_names ||
               FAIL_AT(plan->error, entry->where, "a table has no positions; give the name of a place");
    if (plan->place_names) {
        if (!find_place(plan, name, entry)) return false;
    } else {
        const draft_point *other = find_named(plan, name);
        if (!other)
            return FAIL_AT(plan->error, entry->where,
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

static void amend(draft_point *prize, const draft_point *entry) {
    if (entry->has_position) prize->point.at = entry->point.at, prize->where = entry->where;
    if (entry->has_value) prize->point.value = entry->point.value, prize->where = entry->where;
    if (entry->has_service) prize->point.service = entry->point.service, prize->has_service = true;
    if (entry->has_required) prize->point.required = entry->point.required, prize->has_required = true;
    if (entry->point.has_yaw) prize->point.yaw = entry->point.yaw, prize->point.has_yaw = true;
}

static bool index_name(json_t *index, const char *name, int number, sortie_error *error) {
    return json_object_set_new_nocheck(index, name, json_integer(number)) == 0 || FAIL_MEMORY(error);
}

/* An entry amends the prizes of its name or symbol, or is a new prize. `known` has the first prize of each. */
static bool join_prize(draft *plan, draft_point *entry, json_t *known, json_t *listed) {
    draft_points *prizes = &plan->points[SORTIE_PRIZE];
    const char *name = entry->point.name;
    json_t *first = json_object_get(known, name), *earlier = json_object_get(listed, name);
    if (earlier && !entry->is_flag)
        return FAIL_AT(plan->error, entry->where,
                       "there are two prizes called '%.60s', the first on line %d; rename one", name,
                       (int)json_integer_value(earlier));
    if (!index_name(listed, name, entry->where.line, plan->error)) return false;
    if ((entry->has_position || !first) && !resolve(plan, "prize", entry)) return false;
    if (!first)
        return index_name(known, name, prizes->count, plan->error) &&
               (VEC_PUSH(*prizes, *entry) || FAIL_MEMORY(plan->error));
    int i = (int)json_integer_value(first);
    do amend(&prizes->at[i++], entry);
    while (i < prizes->count && prizes->at[i].symbol && !strcmp(prizes->at[i].symbol, name));
    return true;
}

static bool join_prizes(draft *plan) {
    const draft_points *prizes = &plan->points[SORTIE_PRIZE];
    if (!plan->listed.count) return true;
    json_t *known = json_object(), *listed = json_object();
    bool joined = (known && listed) || FAIL_MEMORY(plan->error);
    for (int i = prizes->count; joined && i-- > 0;)
        joined = index_name(known, prizes->at[i].point.name, i, plan->error) &&
                 (!prizes->at[i].symbol || index_name(known, prizes->at[i].symbol, i, plan->error));
    for (int i = 0; joined && i < plan->listed.count; i++)
        joined = join_prize(plan, &plan->listed.at[i], known, listed);
    json_decref(known);
    json_decref(listed);
    return joined;
}

static bool apply_defaults(const key_values *keys, draft *plan) {
    const node *service = keys->of[KEY_SERVICE], *required = keys->of[KEY_REQUIRED];
    sortie_point defaults = {0};
    if ((service && !node_time(service, "service", NAN, &defaults.service, plan->error)) ||
        (required && !node_boolean(required, "required", &defaults.required, plan->error)))
        return false;
    for (int i = 0; i < plan->points[SORTIE_PRIZE].count; i++) {
        draft_point *prize = &plan->points[SORTIE_PRIZE].at[i];
        if (!prize->has_service) prize->point.service = defaults.service;
        if (!prize->has_required) prize->point.required = defaults.required;
    }
    return true;
}

static bool add_chargers(const node *list, draft *plan) {
    draft_points *chargers = &plan->points[SORTIE_CHARGER];
    int first = chargers->count;
    if (list && !point_list_read(list, SORTIE_CHARGER, plan, chargers)) return false;
    for (int i = first; i < chargers->count; i++)
        if (!resolve(plan, "charger", &chargers->at[i])) return false;
    return true;
}

static bool add_point(const node *given, sortie_kind kind, draft *plan) {
    draft_point entry;
    return point_read(given, kind, &entry, plan->error) &&
           resolve(plan, kind == SORTIE_START ? "start" : "goal", &entry) &&
           (VEC_PUSH(plan->points[kind], entry) || FAIL_MEMORY(plan->error));
}

static bool set_goals(const node *given, draft *plan) {
    double numbers[3];
    plan->points[SORTIE_GOAL].count = 0;
    plan->rules.end = node_is(given, "start") ? SORTIE_END_AT_START
                      : node_is(given, "any") ? SORTIE_END_ANYWHERE
                                              : SORTIE_END_AT_GOAL;
    if (plan->rules.end != SORTIE_END_AT_GOAL) return true;
    if (given->kind != NODE_LIST || !given->count || (!plan->place_names && node_numbers(given, numbers, 3)))
        return add_point(given, SORTIE_GOAL, plan);
    if (given->count > SORTIE_MAX_POINTS)
        return FAIL_AT(plan->error, given->where, "the list is past the limit of %d points", SORTIE_MAX_POINTS);
    for (int i = 0; i < given->count; i++)
        if (!add_point(given->items[i], SORTIE_GOAL, plan)) return false;
    return true;
}

/* On a table the route starts at the first place, and with no list of prizes every place left over is one. */
static bool complete_table(const key_values *keys, draft *plan) {
    int places = sortie_map_describe(plan->map).width;
    if (!plan->points[SORTIE_START].count &&
        !draft_add(plan, SORTIE_START, (sortie_point){.name = plan->place_names[0]}, plan->where))
        return false;
    if (!keys->of[KEY_TIMES] || keys->of[KEY_PRIZES]) return true;
    bool *is_taken = TAKE_ZEROS(plan->pool, bool, places);
    if (!is_taken) return FAIL_MEMORY(plan->error);
    for (int kind = 0; kind < COUNT_OF(plan->points); kind++)
        for (int i = 0; i < plan->points[kind].count; i++) is_taken[(int)plan->points[kind].at[i].point.at.x] = true;
    for (int i = 0; i < places; i++)
        if (!is_taken[i] &&
            !draft_add(plan, SORTIE_PRIZE, (sortie_point){plan->place_names[i], {i, 0}, .value = 1}, plan->where))
            return false;
    return true;
}

bool points_settle(const key_values *keys, draft *plan) {
    const node *start = keys->of[KEY_START], *goal = keys->of[KEY_GOAL];
    if (start) plan->points[SORTIE_START].count = 0;
    return join_prizes(plan) && add_chargers(keys->of[KEY_CHARGERS], plan) &&
           add_chargers(keys->of[KEY_CHARGER], plan) && (!start || add_point(start, SORTIE_START, plan)) &&
           (!goal || set_goals(goal, plan)) && (!plan->place_names || complete_table(keys, plan)) &&
           apply_defaults(keys, plan);
}
