#include "write/charger_list.h"

#include "view/docks.h"
#include "view/times.h"
#include "write/jobs.h"
#include "write/json.h"

static bool is_straight(const sortie_mission *alone, const sortie_charging *charging) {
    return charging->count == 1 && ceiling_of(charging) == sortie_mission_rules(alone).battery;
}

bool chargers_need_list(const crew *team) {
    for (int i = 0; i < sortie_mission_count(team->mission, SORTIE_CHARGER); i++) {
        sortie_charger own = sortie_mission_charger(team->mission, i);
        if (own.curve.count || own.curve.power || own.has_dock_time || own.slots) return true;
    }
    FOR_EACH_MEMBER (one, team) {
        sortie_charging usual = sortie_mission_charging(one->mission, 0, -1);
        if (!is_straight(one->mission, &usual)) return true;
    }
    return false;
}

static bool is_same_for_all(const crew *team, int charger) {
    sortie_charging first = sortie_mission_charging(team->members->mission, 0, charger);
    FOR_EACH_MEMBER (one, team) {
        sortie_charging own = sortie_mission_charging(one->mission, 0, charger);
        bool is_same =
            own.count == first.count && own.dock_time == first.dock_time &&
            is_skilled(one->mission, SORTIE_CHARGER, charger) ==
                is_skilled(team->members->mission, SORTIE_CHARGER, charger) &&
            sortie_mission_get(one->mission, SORTIE_POWER) ==
                sortie_mission_get(team->members->mission, SORTIE_POWER) &&
            sortie_mission_rules(one->mission).battery == sortie_mission_rules(team->members->mission).battery;
        for (int i = 0; is_same && i < own.count; i++)
            is_same = own.levels[i] == first.levels[i] && own.times[i] == first.times[i];
        if (!is_same) return false;
    }
    return true;
}

static void put_charging_text(pen *writer, const sortie_mission *alone, int charger) {
    sortie_charging charging = sortie_mission_charging(alone, 0, charger);
    double battery = sortie_mission_rules(alone).battery;
    if (isinf(battery) || !is_skilled(alone, SORTIE_CHARGER, charger)) {
        put(writer, isinf(battery) ? "not needed, as the battery is endless\n" : "barred, for lack of skills\n");
        return;
    }
    for (int i = 0; i < charging.count; i++) {
        if (i) put(writer, ", ");
        if (charging.levels[i] < battery) put_format(writer, "to %s", CHARGE(alone, charging.levels[i]));
        else put(writer, "full");
        if (charging.times[i] > 0) put_format(writer, " in %s", DURATION(alone, charging.times[i]));
        else put(writer, " at once");
    }
    if (ceiling_of(&charging) < battery) put(writer, ", and no further");
    if (charging.dock_time > 0) put_format(writer, "; docking in %s", DURATION(alone, charging.dock_time));
    put(writer, "\n");
}

void put_charger_text(pen *writer, const crew *team, int charger) {
    double slots = sortie_mission_charging(team->mission, 0, charger).slots;
    if (isinf(slots)) put(writer, ", any number of slots:");
    else put_format(writer, ", %s slot%s:", SHORT(slots), slots == 1 ? "" : "s");
    if (is_same_for_all(team, charger)) {
        put(writer, " ");
        put_charging_text(writer, team->members->mission, charger);
        return;
    }
    put(writer, "\n");
    FOR_EACH_MEMBER (one, team) {
        put(writer, "    vehicle ");
        put_printable(writer, one->name);
        put(writer, ": ");
        put_charging_text(writer, one->mission, charger);
    }
}

void put_charge_time_json(pen *writer, const sortie_mission *alone, int charger) {
    sortie_charging charging = sortie_mission_charging(alone, 0, charger);
    put(writer, ", \"charge_time\": ");
    if (is_straight(alone, &charging)) {
        put_number(writer, charging.times[0]);
        return;
    }
    for (int i = 0; i < charging.count; i++) {
        put_field(writer, i ? "], [" : "[[", charging.levels[i]);
        put_field(writer, ", ", charging.times[i]);
    }
    put(writer, "]]");
}

void put_slots_json(pen *writer, double slots) {
    put(writer, ", \"slots\": ");
    if (isinf(slots)) put(writer, "\"any\"");
    else put_number(writer, slots);
}

static void put_charging_json(pen *writer, const sortie_mission *alone, int charger) {
    put_charge_time_json(writer, alone, charger);
    put_field(writer, ", \"dock_time\": ", sortie_mission_charging(alone, 0, charger).dock_time);
}

void put_charger_json(pen *writer, const crew *team, int charger) {
    put_slots_json(writer, sortie_mission_charging(team->mission, 0, charger).slots);
    if (is_same_for_all(team, charger)) {
        put_charging_json(writer, team->members->mission, charger);
        return;
    }
    FOR_EACH_MEMBER (one, team) {
        put(writer, one == team->members ? ", \"vehicles\": [{\"name\": " : "}, {\"name\": ");
        put_json_string(writer, one->name);
        put_charging_json(writer, one->mission, charger);
    }
    put(writer, "}]");
}
