#include "read/mission/fleet.h"

#include "read/draft/clock.h"
#include "read/mission/keys.h"

#include <math.h>
#include <string.h>

/* Sets `name` to NULL if the entry has none. */
static bool read_entry(const node *entry, key_values *own, const node **name, sortie_error *error) {
    const char *names[1 + KEY_COUNT] = {"name"};
    const node *given[1 + KEY_COUNT];
    if (entry->kind != NODE_MAPPING)
        return node_refuse(entry, "a vehicle", "keys and values, such as {name: r1, start: [0, 0]}", error);
    for (int i = 0; i < KEY_COUNT; i++) names[1 + i] = KEYS[i].is_per_vehicle ? KEYS[i].about.name : NULL;
    if (!node_match(entry, names, COUNT_OF(names), given, error)) return false;
    *own = (key_values){0};
    for (int i = 0; i < KEY_COUNT; i++) own->of[i] = given[1 + i];
    *name = given[0];
    return !*name || ((*name)->text[0] && is_utf8(slice_of((*name)->text))) ||
           node_refuse(*name, "name", "some text, in UTF-8", error);
}

/* `entry` is NULL for a vehicle that has no keys of its own. */
static bool list_vehicle(const node *entry, place where, mission_draft *draft) {
    draft_vehicle vehicle = {.where = entry ? entry->where : where, .rules = sortie_default_vehicle(), .start = -1};
    const node *name = NULL;
    if (entry && !read_entry(entry, &vehicle.keys, &name, draft->error)) return false;
    vehicle.rules.name = name ? name->text : arena_format(draft->pool, "%d", draft->vehicles.count + 1);
    return (vehicle.rules.name && VEC_PUSH(draft->vehicles, vehicle)) || FAIL_MEMORY(draft->error);
}

static bool list_vehicles(const node *given, mission_draft *draft) {
    bool is_list = given && given->kind == NODE_LIST;
    if (given) draft->fleet_size = node_is(given, "any") ? ANY_FLEET : 0;
    if (draft->fleet_size == ANY_FLEET) return true;
    double size = is_list ? given->count : draft->fleet_size;
    if (given && !is_list && !parse_number(slice_of(given->text), &size))
        return node_refuse(given, "vehicles", "a number, any, or a list such as [{name: r1, start: [0, 0]}]",
                           draft->error);
    if (given && !draft_check_fleet_size(size, given->where, draft->error)) return false;
    for (int i = 0; i < size; i++)
        if (!list_vehicle(is_list ? given->items[i] : NULL, given ? given->where : draft->where, draft)) return false;
    return true;
}

static bool refuse_name(const node *name, const mission_draft *draft) {
    const draft_vehicle *fleet = draft->vehicles.at;
    if (draft->fleet_size == ANY_FLEET)
        return FAIL_AT(draft->error, name->where,
                       "with `vehicles: any` all are alike; set the key itself, or list them");
    if (!draft->vehicles.count)
        return FAIL_AT(draft->error, name->where, "the mission has no fleet; give vehicles, or set the key itself");
    return FAIL_AT(draft->error, name->where, "there is no vehicle '%.60s'; they run from '%.60s' to '%.60s'",
                   name->text, fleet[0].rules.name, fleet[draft->vehicles.count - 1].rules.name);
}

/* Adds one flag's keys to those that earlier flags gave its vehicle. */
static bool gather_flag(const node *entry, key_values *by_vehicle, const mission_draft *draft) {
    key_values given = {0};
    const node *name = NULL;
    if (!read_entry(entry, &given, &name, draft->error)) return false;
    if (!name) return FAIL_AT(draft->error, entry->where, "the vehicle has no name; say which one is meant");
    int vehicle = 0;
    while (vehicle < draft->vehicles.count && strcmp(draft->vehicles.at[vehicle].rules.name, name->text) != 0)
        vehicle++;
    if (vehicle == draft->vehicles.count) return refuse_name(name, draft);
    for (int i = 0; i < KEY_COUNT; i++)
        if (given.of[i]) by_vehicle[vehicle].of[i] = given.of[i];
    return true;
}

bool fleet_list(const key_values *keys, mission_draft *draft) {
    const node *flags = keys->of[KEY_VEHICLE];
    if (!list_vehicles(keys->of[KEY_VEHICLES], draft)) return false;
    if (!draft->vehicles.count && !flags) return true;
    key_values *by_vehicle = TAKE_ZEROS(draft->pool, key_values, draft->vehicles.count + 1);
    if (!by_vehicle) return FAIL_MEMORY(draft->error);
    for (int i = 0; flags && i < flags->count; i++)
        if (!gather_flag(flags->items[i], by_vehicle, draft)) return false;
    for (int i = 0; i < draft->vehicles.count; i++) keys_override(&draft->vehicles.at[i].keys, &by_vehicle[i]);
    return true;
}

int fleet_count_with(const mission_draft *draft, mission_key which) {
    int count = 0;
    for (int i = 0; i < draft->vehicles.count; i++) count += draft->vehicles.at[i].keys.of[which] != NULL;
    return count;
}

static bool is_endless(const node *battery) {
    return !battery || node_is(battery, "none");
}

/* Without the mission's power, the watts and watt hours in its keys mean something only to each vehicle. */
static bool only_vehicles_have_power(const key_values *keys, const mission_draft *draft) {
    return !keys->of[KEY_POWER] && fleet_count_with(draft, KEY_POWER);
}

/* The keys to be read for a vehicle: its own, and those of the mission that are measured against a power or a battery
 * of its own. */
static key_values keys_of_vehicle(const key_values *keys, const draft_vehicle *vehicle, const mission_draft *draft) {
    key_values own = vehicle->keys;
    if (own.of[KEY_POWER] || only_vehicles_have_power(keys, draft)) {
        if (!own.of[KEY_BATTERY] && !is_endless(keys->of[KEY_BATTERY])) own.of[KEY_BATTERY] = keys->of[KEY_BATTERY];
        if (!own.of[KEY_IDLE_POWER] && !own.of[KEY_IDLE_DRAIN]) own.of[KEY_IDLE_POWER] = keys->of[KEY_IDLE_POWER];
    }
    for (int i = 0; i < KEY_COUNT; i++)
        if (KEYS[i].is_of_battery && !own.of[i] && !is_endless(own.of[KEY_BATTERY])) own.of[i] = keys->of[i];
    return own;
}

static bool read_rules(const key_values *keys, mission_draft *draft) {
    if (!keys_read_rules(keys, draft)) return false;
    rules_simplify_curve(draft);
    return true;
}

static bool keep_further_rules(const shared_rules *shared, draft_vehicle *vehicle, mission_draft *draft) {
    draft_rule *kept = TAKE(draft->pool, draft_rule, draft->further_rules.count - shared->further + 1);
    if (!kept) return FAIL_MEMORY(draft->error);
    vehicle->further_rules = kept;
    for (int i = shared->further; i < draft->further_rules.count; i++)
        if (draft->further_rules.at[i].rule != SORTIE_END_CHARGE)
            kept[vehicle->further_rule_count++] = draft->further_rules.at[i];
    return true;
}

static bool read_own_rules(const key_values *keys, draft_vehicle *vehicle, mission_draft *draft) {
    key_values own = keys_of_vehicle(keys, vehicle, draft);
    const node *battery = own.of[KEY_BATTERY], *ready = own.of[KEY_READY];
    sortie_rules usual = sortie_default_rules();
    shared_rules shared = rules_set_aside(draft);
    if (battery) draft->rules.charge = usual.charge, draft->rules.reserve = usual.reserve;
    draft->rules.shares = 0;
    if (!read_rules(&own, draft) || !keep_further_rules(&shared, vehicle, draft) ||
        (ready && !clock_ready(ready, "ready", draft->rules.deadline, &vehicle->rules.ready, draft))) {
        name_vehicle(draft->error, vehicle);
        return false;
    }
    sortie_vehicle *rules = &vehicle->rules;
    if (own.of[KEY_SPEED]) rules->speed = draft->rules.speed;
    if (own.of[KEY_DEADLINE]) rules->deadline = draft->rules.deadline;
    if (battery) rules->battery = draft->rules.battery, rules->end_charge = 0;
    if (battery || own.of[KEY_CHARGE]) rules->charge = draft->rules.charge;
    if (battery || own.of[KEY_RESERVE]) rules->reserve = draft->rules.reserve;
    if (own.of[KEY_END_CHARGE]) rules->end_charge = rules_own_value(&shared, SORTIE_END_CHARGE, draft);
    if (own.of[KEY_CHARGE_TIME]) rules->charge_time = draft->rules.charge_time;
    rules->shares = draft->rules.shares;
    vehicle->curve = draft->curve;
    rules_put_back(&shared, draft);
    return true;
}

static bool is_in_metres_a_second(const node *mask) {
    const node *unit = node_get(mask, "unit");
    return unit && node_is(unit, "m/s");
}

/* A limit in m/s becomes a cost for the one speed of the mission. */
static bool check_speed_limits(const key_values *keys, const draft_vehicle *vehicle, const mission_draft *draft) {
    const node *floors = keys->of[KEY_FLOORS], *speed = vehicle->keys.of[KEY_SPEED];
    bool has_limits = is_in_metres_a_second(keys->of[KEY_SPEED_MASK]);
    for (int i = 0; floors && i < floors->count; i++)
        has_limits |= is_in_metres_a_second(node_get(floors->items[i], "speed_mask"));
    return !has_limits || !speed || vehicle->rules.speed == draft->rules.speed ||
           FAIL_AT(draft->error, speed->where,
                   "a vehicle's own speed does not go with a speed_mask in m/s; give the mask in percent");
}

bool fleet_read_rules(const key_values *keys, mission_draft *draft) {
    if (keys->of[KEY_READY])
        return FAIL_AT(draft->error, keys->of[KEY_READY]->where,
                       "only a vehicle in a list of vehicles has ready; move it there, or give now");
    draft->skills = keys->of[KEY_SKILLS];
    if (!draft->vehicles.count) return read_rules(keys, draft);
    key_values shared = *keys;
    if (only_vehicles_have_power(keys, draft)) shared.of[KEY_BATTERY] = shared.of[KEY_IDLE_POWER] = NULL;
    bool has_batteries = fleet_count_with(draft, KEY_BATTERY) || !is_endless(keys->of[KEY_BATTERY]);
    bool only_vehicles_have_batteries = is_endless(shared.of[KEY_BATTERY]) && has_batteries;
    for (int i = 0; i < KEY_COUNT; i++)
        if (KEYS[i].is_of_battery && only_vehicles_have_batteries) shared.of[i] = NULL;
    if (!read_rules(&shared, draft)) return false;
    for (int i = 0; i < draft->vehicles.count; i++)
        if (!read_own_rules(keys, &draft->vehicles.at[i], draft) ||
            !check_speed_limits(keys, &draft->vehicles.at[i], draft))
            return false;
    return true;
}
