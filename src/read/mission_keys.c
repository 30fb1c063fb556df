#include "read/mission_keys.h"

#include "read/mission_points.h"

#include <math.h>

/* A limit may be lifted with "none". */
static bool read_time(const key_values *keys, key which, double whole, double *time, sortie_error *error) {
    const node *value = keys->of[which];
    if (!value) return true;
    if ((which != KEY_DEADLINE && which != KEY_BATTERY) || !node_is(value, "none"))
        return node_time(value, key_name(which), whole, time, error);
    *time = INFINITY;
    return true;
}

/* Sets the rules on the mission after each key, so that a fault is blamed on the key that brought it. */
static bool accept(const key_values *keys, key which, draft *plan) {
    return !keys->of[which] || LOCATED(sortie_mission_set_rules(plan->mission, &plan->rules, plan->error), plan->error,
                                       keys->of[which]->where);
}

static bool read_rules(const key_values *keys, draft *plan) {
    sortie_rules *rules = &plan->rules;
    sortie_error *error = plan->error;
    const node *const *given = keys->of;
    int eight = rules->moves == 8, objective = (int)rules->objective;
    if ((given[KEY_MOVES] && !node_choice(given[KEY_MOVES], "moves", "4|8", &eight, error)) ||
        (given[KEY_OBJECTIVE] &&
         !node_choice(given[KEY_OBJECTIVE], "objective", "score-then-time|score", &objective, error)) ||
        (given[KEY_SNAP] && !node_number(given[KEY_SNAP], "snap", "m", &plan->snap, error)))
        return false;
    if (plan->snap < 0) return node_refuse(given[KEY_SNAP], "snap", "a distance from 0 up", error);
    rules->moves = eight ? 8 : 4;
    rules->objective = objective;
    return (!given[KEY_SPEED] || node_number(given[KEY_SPEED], "speed", "m/s", &rules->speed, error)) &&
           accept(keys, KEY_SPEED, plan) && read_time(keys, KEY_DEADLINE, NAN, &rules->deadline, error) &&
           read_time(keys, KEY_BATTERY, NAN, &rules->battery, error) &&
           read_time(keys, KEY_CHARGE_TIME, NAN, &rules->charge_time, error) &&
           read_time(keys, KEY_CHARGE, rules->battery, &rules->charge, error) && accept(keys, KEY_CHARGE, plan) &&
           read_time(keys, KEY_RESERVE, rules->battery, &rules->reserve, error) && accept(keys, KEY_RESERVE, plan);
}

static bool refuse_map_keys(const key_values *keys, draft *plan) {
    for (key which = 0; which < KEY_MOVES; which++)
        if (keys->of[which])
            return FAIL_AT(plan->error, keys->of[which]->where,
                           "this format brings its own map, so %s does not apply; remove it", key_name(which));
    return true;
}

static void warn_of_slips(const key_values *keys, const draft *plan) {
    if (plan->options->for_inspection) return;
    if (plan->rules.end == SORTIE_END_DEFAULT && !plan->points[SORTIE_GOAL].count && !plan->points[SORTIE_PRIZE].count)
        warn_at(plan->options, plan->where,
                "the mission has neither goal nor prize, so the best route is to stay at the start");
    for (key which = KEY_RESERVE; which <= KEY_CHARGE_TIME && isinf(plan->rules.battery) && !keys->of[KEY_BATTERY];
         which++)
        if (keys->of[which])
            warn_at(plan->options, keys->of[which]->where, "%s has no effect without battery", key_name(which));
}

bool mission_from_keys(const key_values *keys, const map_file *file, atlas *maps, draft *plan) {
    if (!points_list_prizes(keys, plan) ||
        !(plan->map ? refuse_map_keys(keys, plan) : atlas_find(maps, file, keys, plan)) || !read_rules(keys, plan) ||
        !points_settle(keys, plan) || !draft_commit(plan))
        return false;
    warn_of_slips(keys, plan);
    return true;
}
