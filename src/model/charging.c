/* How each charger charges each vehicle. A charger's own terms win over the vehicle's, and those over the mission's. */
#include "base/calendar.h"
#include "base/error.h"
#include "base/position_text.h"
#include "model/mission.h"

static const double ROUNDING = 1e-9; /* a piece of a curve that is quicker by a smaller share is as slow as the last */

static bool check_point(const sortie_curve_point *point, sortie_error *error) {
    if ((unsigned)point->unit > SORTIE_LEVEL_WATT_HOURS) return FAIL(error, "a level of charge_time has no known unit");
    if (!(point->level > 0 && point->level <= SORTIE_MAX_NUMBER))
        return FAIL(error, "a level of charge_time is %g; it must be above 0, and at most 1e9", point->level);
    return check_number("charge_time", point->time, error);
}

static bool check_numbers(const sortie_curve *given, int *point, sortie_error *error) {
    *point = 0;
    if (given->count < 0 || given->count > SORTIE_MAX_CURVE)
        return FAIL(error, "charge_time has %d points, and the limit is %d; leave some out", given->count,
                    SORTIE_MAX_CURVE);
    if (given->count && !GIVEN(given->points, error)) return false;
    if (!check_number("charge_power", given->power, error)) return false;
    if (given->count && given->power) return FAIL(error, "charge_time and charge_power say the same; keep one");
    for (int i = 0; i < given->count; i++)
        if (!check_point(&given->points[ *point = i], error)) return false;
    return true;
}

bool charging_keep_curve(sortie_mission *mission, const sortie_curve *given, mission_curve *kept, sortie_error *error) {
    if (!check_numbers(given, &(int){0}, error)) return false;
    sortie_curve_point points[SORTIE_MAX_CURVE]; /* those given may be the mission's own, and move */
    for (int i = 0; i < given->count; i++) points[i] = given->points[i];
    int first = given->count ? mission->curve_points.count : 0;
    for (int i = 0; i < given->count; i++)
        if (!VEC_PUSH(mission->curve_points, points[i])) return FAIL_MEMORY(error);
    *kept = (mission_curve){first, given->count, given->power};
    return true;
}

bool sortie_mission_set_curve(sortie_mission *mission, const sortie_curve *curve, sortie_error *error) {
    return GIVEN(mission, error) && GIVEN(curve, error) && charging_keep_curve(mission, curve, &mission->curve, error);
}

static bool are_equal(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

static bool terms_agree(const sortie_mission *mission, const charger_terms *a, const charger_terms *b) {
    bool agree = a->curve.count == b->curve.count && a->curve.power == b->curve.power &&
                 are_equal(a->dock_time, b->dock_time) && are_equal(a->slots, b->slots);
    for (int i = 0; agree && i < a->curve.count; i++) {
        sortie_curve_point one = mission->curve_points.at[a->curve.first + i],
                           other = mission->curve_points.at[b->curve.first + i];
        agree = one.level == other.level && one.time == other.time && one.unit == other.unit;
    }
    return agree;
}

/* Chargers with the same terms share them, so that there are few to work out. */
static bool share_terms(sortie_mission *mission, mission_point *charger, charger_terms terms, sortie_error *error) {
    int index = 0;
    while (index < mission->terms.count && !terms_agree(mission, &mission->terms.at[index], &terms)) index++;
    if (index < mission->terms.count) mission->curve_points.count -= terms.curve.count;
    else if (!VEC_PUSH(mission->terms, terms)) return FAIL_MEMORY(error);
    charger->terms = 1 + index;
    return true;
}

bool sortie_mission_set_charger(sortie_mission *mission, int index, const sortie_charger *own, sortie_error *error) {
    if (!GIVEN(mission, error) || !GIVEN(own, error)) return false;
    if (index < 0 || index >= mission->points[SORTIE_CHARGER].count)
        return FAIL(error, "the mission has no charger of index %d", index);
    sortie_mission trial = *mission; /* a charger's numbers have the limits of the mission's */
    if ((own->has_dock_time && !sortie_mission_set(&trial, SORTIE_DOCK_TIME, own->dock_time, error)) ||
        (own->slots && !sortie_mission_set(&trial, SORTIE_SLOTS, own->slots, error)))
        return false;
    charger_terms terms = {.dock_time = own->has_dock_time ? own->dock_time : NAN,
                           .slots = own->slots ? own->slots : NAN};
    if (!charging_keep_curve(mission, &own->curve, &terms.curve, error)) return false;
    mission_point *charger = &mission->points[SORTIE_CHARGER].at[index];
    if (curve_is_given(terms.curve) || own->has_dock_time || own->slots)
        return share_terms(mission, charger, terms, error);
    charger->terms = 0;
    return true;
}

static charger_terms terms_at(const sortie_mission *mission, int terms) {
    return terms ? mission->terms.at[terms - 1] : (charger_terms){.dock_time = NAN, .slots = NAN};
}

static int terms_of(const sortie_mission *mission, int charger) {
    bool exists = charger >= 0 && charger < sortie_mission_count(mission, SORTIE_CHARGER);
    return exists ? mission->points[SORTIE_CHARGER].at[charger].terms : 0;
}

sortie_charger sortie_mission_charger(const sortie_mission *mission, int index) {
    charger_terms terms = terms_at(mission, terms_of(mission, index));
    const sortie_curve_point *points = terms.curve.count ? &mission->curve_points.at[terms.curve.first] : NULL;
    return (sortie_charger){{points, terms.curve.count, terms.curve.power},
                            !isnan(terms.dock_time),
                            isnan(terms.dock_time) ? 0 : terms.dock_time,
                            isnan(terms.slots) ? 0 : terms.slots};
}

static mission_curve curve_at(const sortie_mission *mission, int terms) {
    mission_curve own = terms_at(mission, terms).curve;
    return curve_is_given(own) ? own : mission->curve;
}

static double level_under(const sortie_curve_point *point, double battery, double power) {
    if (point->unit == SORTIE_LEVEL_SHARE) return point->level * battery;
    return point->unit == SORTIE_LEVEL_TIME ? point->level : point->level * HOUR / power;
}

static double level_of(const sortie_mission *mission, const sortie_curve_point *point) {
    return level_under(point, mission->rules.battery, mission->extra[SORTIE_POWER]);
}

/* Cuts the curve off at a full battery. */
static void follow_curve(const sortie_mission *mission, mission_curve curve, sortie_charging *charging) {
    double battery = mission->rules.battery, level = 0, time = 0;
    for (charging->count = 0; charging->count < curve.count && level < battery; charging->count++) {
        const sortie_curve_point *point = &mission->curve_points.at[curve.first + charging->count];
        double next = level_of(mission, point);
        time = next > battery ? time + (point->time - time) * (battery - level) / (next - level) : point->time;
        charging->times[charging->count] = time;
        charging->levels[charging->count] = level = fmin(next, battery);
    }
}

/* Under a battery that it was not checked for, a curve's levels may not rise. The highest is the ceiling even so. */
static double ceiling_of(const sortie_mission *mission, mission_curve curve) {
    double ceiling = curve.count ? 0 : INFINITY;
    for (int i = 0; i < curve.count; i++)
        ceiling = fmax(ceiling, level_of(mission, &mission->curve_points.at[curve.first + i]));
    return fmin(ceiling, mission->rules.battery);
}

sortie_charging mission_charging(const sortie_mission *mission, int terms) {
    charger_terms own = terms_at(mission, terms);
    mission_curve curve = curve_at(mission, terms);
    double battery = mission->rules.battery;
    sortie_charging charging = {{battery},
                                .count = 1,
                                isnan(own.dock_time) ? mission->extra[SORTIE_DOCK_TIME] : own.dock_time,
                                isnan(own.slots) ? mission->extra[SORTIE_SLOTS] : own.slots};
    if (isinf(battery) || battery == 0) return charging;
    if (mission->charges_at_once) charging.levels[0] = ceiling_of(mission, curve);
    else if (curve.count) follow_curve(mission, curve, &charging);
    else if (curve.power) charging.times[0] = battery * mission->extra[SORTIE_POWER] / curve.power;
    else charging.times[0] = mission->rules.charge_time;
    return charging;
}

sortie_charging sortie_mission_charging(const sortie_mission *mission, int vehicle, int charger) {
    if (!mission || vehicle < 0 || vehicle >= MAX(mission->fleet.count, 1)) return (sortie_charging){0};
    sortie_mission seen = mission_of_vehicle(mission, vehicle);
    return mission_charging(&seen, terms_of(mission, charger));
}

double charging_time_to(const sortie_charging *charging, double level) {
    for (int i = 0; i < charging->count && isfinite(charging->levels[i]); i++)
        if (level < charging->levels[i])
            return charging->times[i] - (charging->levels[i] - level) * charging_rate(charging, i);
    return charging->times[charging->count - 1];
}

bool charging_is_alike(const sortie_mission *a, const sortie_mission *b) {
    return a->rules.battery == b->rules.battery && a->rules.charge_time == b->rules.charge_time &&
           a->curve.first == b->curve.first && a->curve.count == b->curve.count && a->curve.power == b->curve.power &&
           a->extra[SORTIE_DOCK_TIME] == b->extra[SORTIE_DOCK_TIME] && a->extra[SORTIE_POWER] == b->extra[SORTIE_POWER];
}

slowest_charging charging_slowest(const sortie_mission *mission) {
    slowest_charging slowest = {0};
    for (int terms = 0; terms <= mission->terms.count; terms++) {
        sortie_charging charging = mission_charging(mission, terms);
        slowest.rate = fmax(slowest.rate, charging_rate(&charging, charging.count - 1));
        slowest.dock_time = fmax(slowest.dock_time, charging.dock_time);
    }
    return slowest;
}

const char *charging_unusual_rule(const sortie_mission *mission) {
    if (mission->terms.count) return "chargers with keys of their own";
    return mission->curve.power ? "charge_power" : mission->curve.count ? "charge_time with a curve" : NULL;
}

static bool check_shape(const sortie_curve *curve, double battery, double power, int *at_fault, sortie_error *error) {
    double level = 0, time = 0, slowness = 0;
    for (int i = 0; i < curve->count; i++) {
        const sortie_curve_point *point = &curve->points[ *at_fault = i];
        double next = level_under(point, battery, power), next_slowness = (point->time - time) / (next - level);
        if (next <= level)
            return FAIL(error, "the level of point %d of charge_time is not above the one before; levels must rise",
                        i + 1);
        if (point->time < time)
            return FAIL(error,
                        "the time falls at point %d of charge_time; give each level the time that it takes from empty",
                        i + 1);
        if (next_slowness < slowness * (1 - ROUNDING))
            return FAIL(error,
                        "charge_time speeds up on the way to point %d, and a battery charges no faster as it fills; "
                        "give each level the time that it takes from empty",
                        i + 1);
        level = next, time = point->time, slowness = next_slowness;
    }
    return true;
}

bool sortie_curve_validate(const sortie_curve *curve, double battery, double power, int *point, sortie_error *error) {
    int unwanted;
    if (!point) point = &unwanted;
    *point = 0;
    if (!GIVEN(curve, error) || !check_numbers(curve, point, error)) return false;
    for (int i = 0; i < curve->count && !power; i++)
        if (curve->points[ *point = i].unit == SORTIE_LEVEL_WATT_HOURS)
            return FAIL(error, "charge_time in Wh needs power, the watts drawn while moving; add it");
    if (curve->power && !power) return FAIL(error, "charge_power needs power, the watts drawn while moving; add it");
    if (isinf(battery) || battery == 0) return true;
    if (curve->power && battery * power / curve->power > SORTIE_MAX_NUMBER)
        return FAIL(error, "charge_power is so low that charging takes longer than the limit of 1e9");
    return check_shape(curve, battery, power, point, error);
}

static bool check_curve(const sortie_mission *mission, mission_curve curve, sortie_error *error) {
    sortie_curve whole = {curve.count ? &mission->curve_points.at[curve.first] : NULL, curve.count, curve.power};
    return sortie_curve_validate(&whole, mission->rules.battery, mission->extra[SORTIE_POWER], NULL, error);
}

static bool check_charger(const sortie_mission *mission, int index, sortie_error *error) {
    sortie_error fault;
    if (check_curve(mission, terms_at(mission, terms_of(mission, index)).curve, &fault)) return true;
    sortie_point point = sortie_mission_point(mission, SORTIE_CHARGER, index);
    return point.name ? FAIL(error, "charger %.100s: %s", point.name, fault.message)
                      : FAIL(error, "the charger at %s: %s", POSITION(mission->map, point.at), fault.message);
}

bool charging_validate(const sortie_mission *mission, sortie_error *error) {
    if (curve_is_given(mission->curve) && !check_curve(mission, mission->curve, error)) return false;
    for (int i = 0; mission->terms.count && i < mission->points[SORTIE_CHARGER].count; i++)
        if (!check_charger(mission, i, error)) return false;
    if (!mission->extra[SORTIE_DOCKED]) return true;
    int dock = mission_point_on(mission, SORTIE_CHARGER, mission_start(mission)->cell);
    if (dock < 0)
        return FAIL_RULE(error, "docked",
                         "docked is set, but there is no charger at the start; add one there, or remove docked");
    return mission_may_use(mission, &mission->points[SORTIE_CHARGER].at[dock]) ||
           FAIL_RULE(error, "docked",
                     "docked is set, but the vehicle lacks the skills for the charger at the start; give it those, "
                     "or remove docked");
}

bool charging_validate_cells(const sortie_mission *mission, sortie_error *error) {
    const point_list *chargers = &mission->points[SORTIE_CHARGER];
    for (int i = 0; (mission->terms.count || mission->skill_names.count) && i < chargers->count; i++) {
        const mission_point *first = &chargers->at[mission_point_on(mission, SORTIE_CHARGER, chargers->at[i].cell)];
        if (first->terms == chargers->at[i].terms && first->skills == chargers->at[i].skills) continue;
        sortie_point point = sortie_mission_point(mission, SORTIE_CHARGER, i);
        return mission_refuse_point(SORTIE_CHARGER, &point,
                                    "shares its cell with one that has other keys; keep one, or move it", error);
    }
    return true;
}
