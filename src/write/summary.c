#include "write/summary.h"

#include "base/position_text.h"
#include "view/times.h"
#include "view/ways.h"
#include "write/charger_text.h"
#include "write/jobs.h"

#include <math.h>

static void put_count(pen *writer, long long count, const char *noun) {
    put_format(writer, "%lld %s%s", count, noun, count == 1 ? "" : "s");
}

static void put_count_if_any(pen *writer, const char *before, int count, const char *noun) {
    if (!count) return;
    put(writer, before);
    put_count(writer, count, noun);
}

static void put_floor(pen *writer, const sortie_map *map, int moves) {
    sortie_map_info info = sortie_map_describe(map);
    if (info.has_frame && !info.floors) put_format(writer, " of %s m", SHORT(info.frame.resolution));
    if (info.has_stairs || info.has_terrain) put(writer, info.has_stairs ? " with stairs" : " with terrain");
    if (info.costs_on_entry) put(writer, ", costs on entry");
    put_format(writer, ", %d moves", moves);
    if (sortie_map_has_one_way(map)) put(writer, ", one-way floor");
    if (wrap_of(map)) put_format(writer, ", wrapped in %s", info.wraps_x && info.wraps_y ? "x and y" : wrap_of(map));
    put_count_if_any(writer, ", ", sortie_map_zone_count(map), "zone");
    put_count_if_any(writer, ", ", sortie_map_link_count(map), "link");
}

static void put_speed(pen *writer, const sortie_mission *mission) {
    put_format(writer, ", speed %s%s", SHORT(sortie_mission_rules(mission).speed),
               sortie_map_describe(sortie_mission_map(mission)).has_frame ? " m/s" : "");
}

static void put_map(pen *writer, const sortie_mission *mission) {
    const ground_view *ground = ground_of(mission);
    sortie_map_info map = sortie_map_describe(sortie_mission_map(mission));
    sortie_rules rules = sortie_mission_rules(mission);
    put_format(writer, "%s%s", ground->has_cells ? "" : "Table of ", ground->size(sortie_mission_map(mission)).text);
    if (ground->has_cells) put_floor(writer, sortie_mission_map(mission), rules.moves);
    else if (sortie_mission_get(mission, SORTIE_PASS_THROUGH) > 0) put(writer, " that a route may pass through");
    if (rules.speed != 1 || map.has_frame) put_speed(writer, mission);
}

static void put_capacity(pen *writer, const sortie_mission *mission, bool is_timer) {
    double battery = sortie_mission_rules(mission).battery;
    put_format(writer, "; %s ", is_timer ? "timer" : "battery");
    if (has_power(mission))
        put_format(writer, "%s (%s at %s W)", CHARGE(mission, battery), DURATION(mission, battery),
                   SHORT(sortie_mission_get(mission, SORTIE_POWER)));
    else put(writer, DURATION(mission, battery + is_timer));
}

static void put_battery(pen *writer, const crew *team, const sortie_mission *mission, sortie_format format) {
    sortie_rules rules = sortie_mission_rules(mission);
    int chargers = sortie_mission_count(mission, SORTIE_CHARGER),
        refills = sortie_mission_count(mission, SORTIE_REFILL);
    if (isinf(rules.battery)) return;
    bool is_timer = format == SORTIE_FORMAT_HDU1072;
    double end_charge = sortie_mission_get(mission, SORTIE_END_CHARGE),
           idle_drain = sortie_mission_get(mission, SORTIE_IDLE_DRAIN);
    put_capacity(writer, mission, is_timer);
    if (rules.charge < rules.battery) put_format(writer, ", starting at %s", CHARGE(mission, rules.charge + is_timer));
    if (sortie_mission_get(mission, SORTIE_DOCKED) > 0) put(writer, ", docked");
    if (rules.reserve > 0) put_format(writer, ", reserve %s", CHARGE(mission, rules.reserve));
    if (end_charge > rules.reserve) put_format(writer, ", ending with at least %s", CHARGE(mission, end_charge));
    if (idle_drain < 1 && has_power(mission))
        put_format(writer, ", %s W at rest", SHORT(idle_drain * sortie_mission_get(mission, SORTIE_POWER)));
    else if (idle_drain < 1) put_format(writer, ", idle drain %s", SHORT(idle_drain));
    if (chargers || !refills) put(writer, ", "), put_count(writer, chargers, is_timer ? "reset" : "charger");
    put_charger_terms(writer, mission, team->count > 1 || team->is_any_fleet);
    put_count_if_any(writer, ", ", refills, "refill");
}

static void put_prizes(pen *writer, const sortie_mission *mission, sortie_format format) {
    int prizes = sortie_mission_count(mission, SORTIE_PRIZE), done = 0, required = 0, windows = 0, skilled = 0,
        ordered = 0;
    for (int i = 0; i < prizes; i++) {
        bool is_done = sortie_mission_is_done(mission, i);
        done += is_done;
        required += !is_done && sortie_mission_point(mission, SORTIE_PRIZE, i).required;
        int own_windows;
        sortie_mission_windows(mission, i, &own_windows);
        windows += is_done ? 0 : own_windows;
        skilled += !is_done && sortie_mission_needed_skills(mission, SORTIE_PRIZE, i);
        ordered += !is_done && sortie_mission_after(mission, i, NULL);
    }
    put_count_if_any(writer, "; ", prizes, format == SORTIE_FORMAT_HDU1044 ? "jewel" : "prize");
    if (done) put_format(writer, ", %d done", done);
    if (required) put_format(writer, ", %d required", required);
    put_count_if_any(writer, ", ", windows, "window");
    if (skilled) put_format(writer, ", %d needing skills", skilled);
    if (ordered) put_format(writer, ", %d after others", ordered);
}

static void put_doors(pen *writer, const crew *team) {
    int keys = 0;
    for (int i = 0; i < team->keys.count; i++) keys += team->keys.at[i].prizes;
    put_count_if_any(writer, "; ", sortie_mission_count(team->mission, SORTIE_DOOR), "door");
    put_count_if_any(writer, " and ", keys, "key");
}

static void put_clock(pen *writer, const sortie_mission *mission) {
    double now = sortie_mission_get(mission, SORTIE_NOW), margin = sortie_mission_get(mission, SORTIE_TIME_MARGIN);
    if (now > 0) put_format(writer, "; now %s", READING(mission, now));
    if (margin > 0) put_format(writer, "; margin %s", DURATION(mission, margin));
}

static void put_own_skills(pen *writer, const sortie_mission *alone) {
    put_skills(writer, "; skills ", alone, sortie_mission_skills(alone, SORTIE_EVERY_VEHICLE));
}

static void put_ending(pen *writer, const sortie_mission *mission) {
    double deadline = sortie_mission_rules(mission).deadline;
    int goals = sortie_mission_count(mission, SORTIE_GOAL);
    if (isfinite(deadline)) put_format(writer, "; deadline %s", READING(mission, deadline));
    if (!sortie_mission_count(mission, SORTIE_START)) put(writer, "; no start");
    else if (end_of(mission) == SORTIE_END_ANYWHERE) put(writer, "; ends anywhere");
    else if (end_of(mission) == SORTIE_END_AT_START) put(writer, "; ends at the start");
    else if (goals == 1) put(writer, "; ends at the goal");
    else put_format(writer, "; ends at any of %d goals", goals);
    if (sortie_mission_get(mission, SORTIE_EXIT_ON_TOUCH) > 0) put(writer, ", on first touch");
    put(writer, ".\n");
}

static void put_vehicle(pen *writer, const crew *team, const crew_member *one, sortie_format format) {
    if (team->is_any_fleet) put(writer, "  Each vehicle");
    else put(writer, "  Vehicle "), put_printable(writer, one->name);
    if (sortie_mission_count(one->mission, SORTIE_START)) {
        sortie_point start = sortie_mission_point(one->mission, SORTIE_START, 0);
        put(writer, " starts at ");
        if (start.name) put_printable(writer, start.name);
        else put(writer, POSITION(sortie_mission_map(one->mission), start.at));
    }
    double ready = sortie_mission_get(one->mission, SORTIE_NOW);
    if (ready > sortie_mission_get(team->mission, SORTIE_NOW))
        put_format(writer, ", ready at %s", READING(team->mission, ready));
    if (sortie_mission_rules(one->mission).speed != sortie_mission_rules(team->mission).speed)
        put_speed(writer, one->mission);
    put_own_skills(writer, one->mission);
    put_battery(writer, team, one->mission, format);
    put_ending(writer, one->mission);
}

void put_mission_summary(pen *writer, const crew *team, sortie_format format) {
    const sortie_mission *mission = team->mission;
    put_map(writer, mission);
    put_prizes(writer, mission, format);
    put_doors(writer, team);
    if (!team->is_fleet) {
        put_own_skills(writer, mission);
        put_battery(writer, team, mission, format);
        put_clock(writer, mission);
        put_ending(writer, mission);
        return;
    }
    if (!team->is_any_fleet) put_count_if_any(writer, "; ", team->count, "vehicle");
    else if (team->stop_count) put_format(writer, "; any number of vehicles, %d used", team->count);
    else put(writer, "; any number of vehicles");
    put_clock(writer, mission);
    put(writer, ".\n");
    for (int i = 0; i < (team->is_any_fleet ? 1 : team->count); i++)
        put_vehicle(writer, team, &team->members[i], format);
}
