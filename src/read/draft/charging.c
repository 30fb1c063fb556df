#include "read/draft/charging.h"

#include "read/draft/skills.h"

#include <math.h>

static const draft_terms NO_TERMS = {.dock_time = NAN, .slots = NAN};

bool charging_add_place(mission_draft *draft, int index, draft_curve curve, place where) {
    draft_terms *terms = TAKE(draft->pool, draft_terms, 1);
    if (!terms) return FAIL_MEMORY(draft->error);
    *terms = NO_TERMS;
    terms->curve = curve;
    if (!draft_add(draft, SORTIE_CHARGER, (sortie_point){draft->place_names[index], {index, 0}}, where)) return false;
    VEC_LAST(draft->points[SORTIE_CHARGER]).terms = terms;
    return true;
}

/* Beside a battery of hours, a curve that ends at a bare 100 or 0.8 was hardly meant in seconds. */
static bool check_last_level(const node *level, double battery, mission_draft *draft) {
    double number;
    bool may_be_share = level && parse_number(slice_of(level->text), &number) && number <= 100 && 3 * number < battery;
    return !may_be_share || isinf(battery) || draft->time_style < SORTIE_SECONDS ||
           FAIL_AT(draft->error, level->where,
                   "charge_time ends at the level '%.60s', which may be seconds or a share of the battery; give the "
                   "levels a unit, as in 80%%, 400 Wh or 80 s",
                   level->text);
}

static bool check_curve(const draft_curve *given, double battery, double power, mission_draft *draft) {
    int point;
    if (!check_last_level(given->last_level, battery, draft)) return false;
    return sortie_curve_validate(&given->curve, battery, power, &point, draft->error) ||
           LOCATED(false, draft->error, given->places[point]);
}

static bool check_curves_for(const draft_curve *own, double battery, double power, mission_draft *draft) {
    const draft_points *chargers = &draft->points[SORTIE_CHARGER];
    for (int i = 0; i < chargers->count; i++)
        if (chargers->at[i].terms && !check_curve(&chargers->at[i].terms->curve, battery, power, draft)) return false;
    return check_curve(own, battery, power, draft);
}

double power_drawn(const mission_draft *draft, const draft_vehicle *vehicle) {
    for (int i = 0; vehicle && i < vehicle->further_rule_count; i++)
        if (vehicle->further_rules[i].rule == SORTIE_POWER) return vehicle->further_rules[i].value;
    const draft_rule *shared = draft_find_rule(draft, SORTIE_POWER, 0);
    return shared ? shared->value : 0;
}

bool charging_check_curves(mission_draft *draft) {
    for (int i = 0; i < draft->vehicles.count; i++) {
        const draft_vehicle *vehicle = &draft->vehicles.at[i];
        bool has_own = vehicle->keys.of[KEY_CHARGE_TIME] || vehicle->keys.of[KEY_CHARGE_POWER];
        bool has_battery = !isnan(vehicle->rules.battery);
        if (check_curves_for(has_own ? &vehicle->curve : &draft->curve,
                             has_battery ? vehicle->rules.battery : draft->rules.battery, power_drawn(draft, vehicle),
                             draft))
            continue;
        if (has_own || has_battery) name_vehicle(draft->error, vehicle);
        return false;
    }
    return draft->vehicles.count ||
           check_curves_for(&draft->curve, draft->rules.battery, power_drawn(draft, NULL), draft);
}

static const draft_terms *terms_of(const draft_point *charger) {
    return charger->terms ? charger->terms : &NO_TERMS;
}

static bool curves_agree(const sortie_curve *a, const sortie_curve *b) {
    bool agree = a->count == b->count && a->power == b->power;
    for (int i = 0; agree && i < a->count; i++)
        agree = a->points[i].level == b->points[i].level && a->points[i].time == b->points[i].time &&
                a->points[i].unit == b->points[i].unit;
    return agree;
}

static bool differ(double a, double b) {
    return a != b && !(isnan(a) && isnan(b));
}

static bool check_agreement(const draft_point *earlier, const draft_point *entry, mission_draft *draft) {
    const draft_terms *a = terms_of(earlier), *b = terms_of(entry);
    const char *key = differ(a->slots, b->slots)                       ? "slots"
                      : differ(a->dock_time, b->dock_time)             ? "dock_time"
                      : curves_agree(&a->curve.curve, &b->curve.curve) ? NULL
                      : a->curve.curve.power || b->curve.curve.power   ? "charge_power"
                                                                       : "charge_time";
    if (!key && !skills_agree(earlier->skills, entry->skills, draft)) key = "skills";
    if (!key) return true;
    char other[32] = "an earlier one";
    if (earlier->where.line) format_text(other, sizeof other, "that on line %d", earlier->where.line);
    return FAIL_AT(draft->error, entry->where,
                   "this charger is in the same place as %s, but they differ in %s; keep one, with slots for how many "
                   "it holds, or move one",
                   other, key);
}

static bool change(draft_point *charger, const draft_point *entry, mission_draft *draft) {
    if (entry->point.name && (!charger->point.name || charger->source == FROM_MAP))
        charger->point.name = entry->point.name;
    if (entry->point.has_yaw) charger->point.has_yaw = true, charger->point.yaw = entry->point.yaw;
    charger->source = entry->source;
    charger->where = entry->where;
    if (entry->skills) charger->skills = entry->skills;
    if (!entry->terms) return true;
    draft_terms *joined = TAKE(draft->pool, draft_terms, 1);
    if (!joined) return FAIL_MEMORY(draft->error);
    *joined = *terms_of(charger);
    if (entry->terms->curve.places) joined->curve = entry->terms->curve;
    if (!isnan(entry->terms->dock_time)) joined->dock_time = entry->terms->dock_time;
    if (!isnan(entry->terms->slots)) joined->slots = entry->terms->slots;
    charger->terms = joined;
    return true;
}

/* -1 off the map. */
static int cell_of(const sortie_map *map, const draft_point *point) {
    int x, y;
    return check_cell(map, point->point.at, NULL) && sortie_map_locate(map, point->point.at, &x, &y)
               ? y * sortie_map_describe(map).width + x
               : -1;
}

bool charging_join_chargers(mission_draft *draft) {
    draft_points *chargers = &draft->points[SORTIE_CHARGER];
    if (!chargers->count || VEC_LAST(*chargers).source == FROM_MAP) return true;
    int *cells = TAKE(draft->pool, int, chargers->count), kept = 0;
    if (!cells) return FAIL_MEMORY(draft->error);
    for (int i = 0; i < chargers->count; i++) {
        draft_point entry = chargers->at[i];
        int cell = cell_of(draft->map, &entry);
        bool is_new = true;
        if (!draft_spend(draft, kept)) return false;
        for (int j = 0; j < kept && cell >= 0; j++) {
            if (cells[j] != cell) continue;
            draft_point *earlier = &chargers->at[j];
            bool changes = earlier->source < entry.source;
            is_new &= !changes;
            if (!(changes ? change(earlier, &entry, draft) : check_agreement(earlier, &entry, draft))) return false;
        }
        if (is_new) cells[kept] = cell, chargers->at[kept++] = entry;
    }
    chargers->count = kept;
    return true;
}

bool charging_finish_charger(mission_draft *draft, const draft_point *entry) {
    const draft_terms *terms = entry->terms;
    if (!terms) return true;
    bool has_dock_time = !isnan(terms->dock_time);
    sortie_charger own = {terms->curve.curve, has_dock_time, has_dock_time ? terms->dock_time : 0,
                          isnan(terms->slots) ? 0 : terms->slots};
    int charger = sortie_mission_count(draft->mission, SORTIE_CHARGER) - 1;
    return LOCATED(sortie_mission_set_charger(draft->mission, charger, &own, draft->error), draft->error, entry->where);
}
