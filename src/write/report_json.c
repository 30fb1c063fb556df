/* An audit as a line of JSON. */
#include "base/memory.h"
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

static void put_trap(pen *writer, const sortie_plan *trap) {
    put(writer, trap ? ", \"trap\": {" : ", \"trap\": null");
    if (!trap) return;
    put_field(writer, "\"time\": ", trap->time);
    put_path(writer, trap);
    put(writer, "}");
}

bool sortie_write_report_json(FILE *out, const sortie_mission *mission, const sortie_report *report,
                              const char *level) {
    static const char *const STATUSES[] = {"sound", "flawed", "unknown"};
    if (!out || !has_map(mission) || !report) return false;
    const sortie_plan *par = sortie_report_par(report);
    int count;
    const int *unreachable = sortie_report_unreachable(report, &count);
    pen writer = {.out = out};
    put_format(&writer, "{\"status\": \"%s\"", STATUSES[sortie_report_status(report)]);
    put_field(&writer, ", \"par\": ", par->status == SORTIE_OPTIMAL ? par->time : (double)NAN);
    put(&writer, ", \"unreachable\": ");
    put_prizes(&writer, mission, unreachable, count);
    put_trap(&writer, sortie_report_trap(report));
    if (par->status == SORTIE_INFEASIBLE) put_reason(&writer, mission, &par->reason);
    put_unsettled(&writer, report);
    put_warnings(&writer, mission, NULL);
    if (level) put(&writer, ", \"level\": "), put_json_string(&writer, level);
    put(&writer, "}\n");
    return pen_lift(&writer);
}
