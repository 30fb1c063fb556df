/* An audit for people. All but its first line is indented, so that many levels read as a list. */
#include "base/numbers.h"
#include "base/position_text.h"
#include "view/causes.h"
#include "view/findings.h"
#include "view/kinds.h"
#include "write/map_text.h"

enum { MOST_LISTED = 12 };

static void put_headline(pen *writer, const sortie_mission *mission, const sortie_report *report, const char *level,
                         bool colour) {
    static const char *const COLOURS[] = {"\33[1;32m", "\33[1;31m", "\33[1;35m"};
    if (level) put_printable(writer, level), put(writer, ": ");
    put_format(writer, "%s%s:%s %s.\n", colour ? COLOURS[sortie_report_status(report)] : "", soundness_word(report),
               colour ? "\33[0m" : "", format_findings(mission, report).text);
}

static void put_named(pen *writer, const sortie_mission *mission, const char *name, sortie_position at) {
    if (name) put_printable(writer, name), put(writer, " ");
    put_format(writer, "at %s", POSITION(sortie_mission_map(mission), at));
}

static bool is_same_cause(sortie_cause a, sortie_cause b) {
    return a.kind == b.kind && is_same_position(a.at, b.at);
}

/* Neighbours in the list that have one obstacle share a line. */
static void put_unreachable(pen *writer, const sortie_mission *mission, const sortie_report *report) {
    int count;
    const int *prizes = sortie_report_unreachable(report, &count);
    int listed = MIN(count, MOST_LISTED);
    for (int i = 0; i < listed; i++) {
        sortie_point prize = sortie_mission_point(mission, SORTIE_PRIZE, prizes[i]);
        sortie_cause obstacle = sortie_report_obstacle(report, i);
        put(writer, i && is_same_cause(obstacle, sortie_report_obstacle(report, i - 1)) ? ", " : "  Never taken: ");
        put_named(writer, mission, prize.name, prize.at);
        if (i + 1 < listed && is_same_cause(obstacle, sortie_report_obstacle(report, i + 1))) continue;
        if (obstacle.kind)
            put(writer, ". In the way: "), put_printable(writer, format_obstacle(mission, obstacle).text);
        put(writer, ".\n");
    }
    if (count > listed) put_format(writer, "  Never taken: %d more.\n", count - listed);
}

/* Of many keys and doors, the last are what matters. */
static void put_trap(pen *writer, const sortie_mission *mission, const sortie_plan *trap) {
    const sortie_stop *stop = trap->stops + 1, *last = trap->stops + trap->stop_count - 1;
    put(writer, "  To get stuck: ");
    if (last - stop > MOST_LISTED) stop = last - MOST_LISTED, put(writer, "..., ");
    for (; stop < last; stop++) {
        put(writer, stop->kind == SORTIE_DOOR ? "open the door " : "take ");
        put_named(writer, mission, sortie_mission_point(mission, stop->kind, stop->point).name, stop->at);
        put(writer, stop + 1 < last || stop->step < last->step ? ", " : "");
    }
    if (last[-1].step < last->step) put_format(writer, "walk to %s", POSITION(sortie_mission_map(mission), last->at));
    put(writer, ".\n");
}

static void put_drawing(pen *writer, const crew *team, const sortie_text_style *style) {
    put(writer, "\n");
    put_map_drawing(writer, team, style);
    put(writer, "\n");
}

/* The flaws are marked on the first drawing. */
static void put_drawings(pen *writer, crew *team, const sortie_text_style *style) {
    const sortie_plan *par = sortie_report_par(team->report), *trap = sortie_report_trap(team->report);
    bool has_walk = trap && trap->path_length > 1;
    int count;
    sortie_report_unreachable(team->report, &count);
    if (style->is_brief && !has_walk && !count) return;
    if (has_walk || (count && !par->path_length)) put_drawing(writer, team, style);
    if (!par->path_length) return;
    if (has_walk) team->report = NULL;
    team->members->plan = par;
    team->stop_count = par->stop_count;
    put(writer, par->status == SORTIE_OPTIMAL ? "  The route of the par:\n" : "  The quickest route found:\n");
    put_drawing(writer, team, style);
}

static void put_details(pen *writer, crew *team, const sortie_text_style *style) {
    const sortie_mission *mission = team->members->mission;
    const sortie_plan *par = sortie_report_par(team->report), *trap = sortie_report_trap(team->report);
    if (par->status == SORTIE_INFEASIBLE && par->reason.message[0])
        put(writer, "  "), put_printable(writer, par->reason.message), put(writer, "\n");
    put_unreachable(writer, mission, team->report);
    if (trap && trap->path_length > 1) put_trap(writer, mission, trap);
    if (trap) put(writer, "  Why: "), put_printable(writer, format_why(mission, team->report).text), put(writer, "\n");
    put_drawings(writer, team, style);
}

bool sortie_write_report_text(FILE *out, const sortie_mission *mission, const sortie_report *report, const char *level,
                              const sortie_text_style *style) {
    if (!out || !has_map(mission) || !report) return false;
    sortie_text_style look = style ? *style : (sortie_text_style){0};
    pen writer = {.out = out};
    crew team;
    put_headline(&writer, mission, report, level, look.colour);
    if (crew_gather_report(&team, mission, report)) put_details(&writer, &team, &look);
    else writer.failed = true;
    crew_free(&team);
    return pen_lift(&writer);
}
