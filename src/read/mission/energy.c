#include "read/mission/energy.h"

#include "base/calendar.h"
#include "read/draft/clock.h"

#include <math.h>
#include <string.h>

typedef enum { NOT_ELECTRIC, WATTS, WATT_HOURS, AMPERE_HOURS } measure;

/* Each spelling is in lower case, with its words run together. Letter case is ignored, so there is no mW or MW. */
static const struct {
    const char *spellings;
    measure of;
    double size;
} UNITS[] = {{"w watt watts", WATTS, 1},
             {"kw kilowatt kilowatts", WATTS, 1000},
             {"wh whr whrs watthour watthours", WATT_HOURS, 1},
             {"kwh kwhr kilowatthour kilowatthours", WATT_HOURS, 1000},
             {"j joule joules", WATT_HOURS, 1.0 / HOUR},
             {"kj kilojoule kilojoules", WATT_HOURS, 1000.0 / HOUR},
             {"ah mah amphour amphours amperehour amperehours", AMPERE_HOURS, 1}};

/* Rounded to millionths, so that 1.1 kWh is exactly 1100 Wh. */
static measure parse_electric(const node *value, double *number) {
    slice rest = slice_of(value->text);
    char unit[24] = "";
    if (!take_number(&rest, number)) return NOT_ELECTRIC;
    for (size_t i = 0, used = 0; i < rest.length && used + 1 < sizeof unit; i++)
        if (!strchr(" -*\u00b7\u00a0\u202f\u2009", rest.at[i])) unit[used++] = rest.at[i];
    for (int i = 0; i < COUNT_OF(UNITS); i++) {
        if (!is_among(slice_of(unit), UNITS[i].spellings)) continue;
        *number = round(*number * UNITS[i].size * 1e6) / 1e6;
        return UNITS[i].of;
    }
    return NOT_ELECTRIC;
}

static bool has_comma(const node *value, const char *what, sortie_error *error) {
    const char *mark = value->text + strspn(value->text, "0123456789");
    return mark[0] == ',' && is_digit(mark[1]) &&
           !node_refuse(value, what, "written with a decimal point and no comma", error);
}

bool energy_power(const node *value, const char *what, double *watts, sortie_error *error) {
    if (parse_number(slice_of(value->text), watts))
        return *watts == 0 ||
               FAIL_AT(error, value->where, "%s is '%.60s', with no unit; add W or kW", what, value->text);
    if (has_comma(value, what, error)) return false;
    if (parse_electric(value, watts) != WATTS)
        return node_refuse(value, what, "a power in W or kW, such as 200 W; for amperes, multiply by the volts", error);
    return (*watts >= 0 && *watts <= SORTIE_MAX_NUMBER) || node_refuse(value, what, "from 0 to 1e9 W", error);
}

/* Leaves `watt_hours` NAN if the value has no electric unit. */
static bool read_energy(const node *value, const char *what, double *watt_hours, sortie_error *error) {
    if (has_comma(value, what, error)) return false;
    switch (parse_electric(value, watt_hours)) {
    case NOT_ELECTRIC: *watt_hours = NAN; return true;
    case WATTS: return node_refuse(value, what, "an energy in Wh or kWh, not a power", error);
    case AMPERE_HOURS: return node_refuse(value, what, "in Wh or kWh, which is Ah times the battery's volts", error);
    case WATT_HOURS: break;
    }
    return *watt_hours >= 0 || node_refuse(value, what, "0 or more", error);
}

bool energy_amount(const node *value, const char *what, double whole, double power, double *time,
                   mission_draft *draft) {
    double watt_hours;
    if (!read_energy(value, what, &watt_hours, draft->error)) return false;
    if (isnan(watt_hours)) return clock_duration(value, what, whole, time, draft);
    if (!power)
        return FAIL_AT(draft->error, value->where,
                       "%s is '%.60s', which needs power, the watts drawn while moving; add it, as in power: 200 W",
                       what, value->text);
    *time = watt_hours * HOUR / power;
    return *time <= SORTIE_MAX_NUMBER ||
           FAIL_AT(draft->error, value->where, "%s is '%.60s', which at that power lasts past the limit of 1e9 s", what,
                   value->text);
}

static bool read_point(const node *level, const node *time, sortie_curve_point *point, mission_draft *draft) {
    static const char LEVEL[] = "a level of charge_time";
    double watt_hours, unused;
    if (strchr(time->text, '%') || parse_electric(time, &unused))
        return FAIL_AT(draft->error, time->where,
                       "'%.60s' stands where a time should be; a point of charge_time is [level, time]", time->text);
    if (!read_energy(level, LEVEL, &watt_hours, draft->error)) return false;
    *point = (sortie_curve_point){watt_hours, .unit = SORTIE_LEVEL_WATT_HOURS};
    if (isnan(watt_hours)) {
        point->unit = strchr(level->text, '%') ? SORTIE_LEVEL_SHARE : SORTIE_LEVEL_TIME;
        if (!clock_duration(level, LEVEL, 1, &point->level, draft)) return false;
    }
    if (level->has_unit_of_column && point->level > 0)
        return FAIL_AT(
            draft->error, level->where,
            "%s has no unit, and that of its column may be just for the times; write it as 80%%, 400 Wh or 80 min",
            LEVEL);
    return clock_duration(time, "a time of charge_time", NAN, &point->time, draft);
}

static bool read_points(const node *value, const char *what, sortie_curve_point *points, place *places,
                        draft_curve *curve, mission_draft *draft) {
    static const char FORM[] = "a time, or a list of [level, time] such as [[80%, 40 min], [100%, 90 min]]";
    bool is_mapping = value->kind == NODE_MAPPING;
    int *count = &curve->curve.count;
    for (int i = 0; i < value->count; i += 1 + is_mapping) {
        const node *item = value->items[i], *const *pair = is_mapping ? &value->items[i] : item->items;
        if (!is_mapping && (item->kind != NODE_LIST || item->count != 2))
            return FAIL_AT(draft->error, item->where, "%s must be %s", what, FORM);
        sortie_curve_point *point = &points[*count];
        if (!read_point(curve->last_level = pair[0], pair[1], point, draft)) return false;
        if (point->level == 0 && point->time > 0)
            return FAIL_AT(draft->error, item->where,
                           "%s takes time to reach the level 0; start it at [0, 0], and give that time as dock_time",
                           what);
        if (point->level > 0 || i > 0) places[(*count)++] = item->where; /* every curve starts at [0, 0] */
    }
    return *count || node_refuse(value, what, FORM, draft->error);
}

bool energy_curve(const node *value, const char *what, draft_curve *curve, mission_draft *draft) {
    sortie_curve_point *points = TAKE(draft->pool, sortie_curve_point, value->count + 1);
    place *places = TAKE(draft->pool, place, value->count + 1);
    if (!points || !places) return FAIL_MEMORY(draft->error);
    *curve = (draft_curve){{points}, places};
    if (value->kind != NODE_TEXT) return read_points(value, what, points, places, curve, draft);
    double unused;
    if (parse_electric(value, &unused) == WATTS)
        return FAIL_AT(draft->error, value->where, "%s is '%.60s', a power; give it as charge_power", what,
                       value->text);
    *points = (sortie_curve_point){1, .unit = SORTIE_LEVEL_SHARE};
    places[curve->curve.count++] = value->where;
    return clock_duration(value, what, NAN, &points->time, draft);
}
