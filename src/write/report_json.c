/* An audit as a line of JSON. */
#include "base/memory.h"
#include "view/causes.h"
#include "view/crew.h"
#include "write/json.h"

#include <math.h>

static void put_unsettled(pen *writer, const sortie_report *report) {
    static const struct {
        unsigned finding;
        const char *key;
    } KEYS[] = {
        {SORTIE_FINDING_PAR, "par"}, {SORTIE_FINDING_UNREACHABLE, "unreachable"}, {SORTIE_FINDING_TRAP, "trap"}};
    int listed = 0;
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (sortie_report_unsettled(report) & KEYS[i].finding)
            put_format(writer, "%s\"%s\"", listed++ ? ", " : ", \"unsettled\": [", KEYS[i].key);
    if (listed) put(writer, "]");
    const sortie_plan *par = sortie_report_par(report);
    if (par->status != SORTIE_FEASIBLE) return;
    put_field(writer, ", \"par_bounds\": [", par->time_bound);
    put_field(writer, ", ", par->time);
    put(writer, "]");
}

static void put_cause(pen *writer, const sortie_mission *mission, sortie_cause cause) {
    put_text_field(writer, "\"kind\": ", cause_word(cause));
    put_text_field(writer, ", \"name\": ", cause_name(mission, cause));
    if (cause.kind == SORTIE_CAUSE_DOOR)
        put_text_field(writer, ", \"key\": ", sortie_mission_door(mission, cause.point).key);
    if (cause.kind) put_at(writer, mission, cause.at);
}

/* The floor of each cell of the path, if there are floors. */
static void put_floors(pen *writer, const sortie_mission *mission, const sortie_plan *trap) {
    const sortie_map *map = sortie_mission_map(mission);
    if (!sortie_map_describe(map).floors) return;
    for (int i = 0; i < trap->path_length; i++)
        put_text_field(writer, i ? ", " : ", \"floors\": [", sortie_map_floor(map, trap->path[i].floor).name);
    put(writer, "]");
}

static void put_trap(pen *writer, const sortie_mission *mission, const sortie_report *report) {
    const sortie_plan *trap = sortie_report_trap(report);
    put(writer, trap ? ", \"trap\": {" : ", \"trap\": null");
    if (!trap) return;
    put_field(writer, "\"time\": ", trap->time);
    put_path(writer, trap);
    put_floors(writer, mission, trap);
    put(writer, ", \"why\": {");
    put_cause(writer, mission, sortie_report_why(report).cause);
    put_text_field(writer, ", \"message\": ", format_why(mission, report).text);
    put(writer, "}}");
}

static void put_obstacles(pen *writer, const sortie_mission *mission, const sortie_report *report) {
    int count;
    const int *prizes = sortie_report_unreachable(report, &count);
    for (int i = 0; i < count; i++) {
        put(writer, i ? ", {" : ", \"obstacles\": [{");
        put_text_field(writer, "\"prize\": ", sortie_mission_point(mission, SORTIE_PRIZE, prizes[i]).name);
        put(writer, ", ");
        put_cause(writer, mission, sortie_report_obstacle(report, i));
        put(writer, "}");
    }
    if (count) put(writer, "]");
}

static void put_route(pen *writer, const sortie_mission *mission, const sortie_plan *par) {
    put(writer, has_route(par) ? ", \"route\": {" : ", \"route\": null");
    if (!has_route(par)) return;
    put_field(writer, "\"time\": ", par->time);
    put_stops_and_path(writer, mission, par);
    put(writer, "}");
}

bool sortie_write_report_json(FILE *out, const sortie_mission *mission, const sortie_report *report,
                              const char *level) {
    static const char *const STATUSES[] = {"sound", "flawed", "unknown"};
    if (!out || !has_map(mission) || !report) return false;
    const sortie_plan *par = sortie_report_par(report);
    int count;
    const int *unreachable = sortie_report_unreachable(report, &count);
    sortie_mission *copy = NULL;
    if (sortie_mission_vehicle_count(mission) && !(copy = sortie_mission_alone(mission, 0, NULL))) return false;
    const sortie_mission *alone = copy ? copy : mission;
    pen writer = {.out = out};
    put_format(&writer, "{\"status\": \"%s\"", STATUSES[sortie_report_status(report)]);
    put_field(&writer, ", \"par\": ", par->status == SORTIE_OPTIMAL ? par->time : (double)NAN);
    put(&writer, ", \"unreachable\": ");
    put_prizes(&writer, mission, unreachable, count);
    put_obstacles(&writer, alone, report);
    put_trap(&writer, alone, report);
    if (par->status == SORTIE_INFEASIBLE) put_reason(&writer, mission, &par->reason);
    put_unsettled(&writer, report);
    put_route(&writer, alone, par);
    put_warnings(&writer, mission);
    if (level) put(&writer, ", \"level\": "), put_json_string(&writer, level);
    put(&writer, "}\n");
    sortie_mission_destroy(copy);
    return pen_lift(&writer);
}

bool sortie_write_unread_report_json(FILE *out, const char *level) {
    if (!out) return false;
    pen writer = {.out = out};
    put(&writer, "{\"status\": \"unknown\", \"par\": null, \"unreachable\": [], \"trap\": null, "
                 "\"unsettled\": [\"par\", \"unreachable\", \"trap\"], \"route\": null");
    if (level) put(&writer, ", \"level\": "), put_json_string(&writer, level);
    put(&writer, "}\n");
    return pen_lift(&writer);
}
