/* An audit for people. All but its first line is indented, so that many levels read as a list. */
#include "view/findings.h"
#include "write/map_text.h"

enum { MOST_LISTED = 12 };

static void put_headline(pen *writer, const sortie_mission *mission, const sortie_report *report, const char *level,
                         bool colour) {
    static const char *const COLOURS[] = {"\33[1;32m", "\33[1;31m", "\33[1;35m"};
    if (level) put_printable(writer, level), put(writer, ": ");
    put_format(writer, "%s%s:%s %s.\n", colour ? COLOURS[sortie_report_status(report)] : "", soundness_word(report),
               colour ? "\33[0m" : "", format_findings(mission, report).text);
}

static void put_point(pen *writer, const char *name, sortie_position at) {
    if (name) put_printable(writer, name), put(writer, " ");
    put_format(writer, "at [%s, %s]", SHORT(at.x), SHORT(at.y));
}

static void put_unreachable(pen *writer, const sortie_mission *mission, const int *prizes, int count) {
    for (int i = 0; i < count && i < MOST_LISTED; i++) {
        sortie_point prize = sortie_mission_point(mission, SORTIE_PRIZE, prizes[i]);
        put(writer, i ? ", " : "  Never taken: ");
        put_point(writer, prize.name, prize.at);
    }
    if (count > MOST_LISTED) put_format(writer, " and %d more", count - MOST_LISTED);
    if (count) put(writer, ".\n");
}

/* Of many keys and doors, the last are what matters. */
static void put_trap(pen *writer, const sortie_mission *mission, const sortie_plan *trap) {
    const sortie_stop *stop = trap->stops + 1, *last = trap->stops + trap->stop_count - 1;
    put(writer, "  To get stuck: ");
    if (last - stop > MOST_LISTED) stop = last - MOST_LISTED, put(writer, "..., ");
    for (; stop < last; stop++) {
        put(writer, stop->kind == SORTIE_DOOR ? "open the door " : "take ");
        put_point(writer, sortie_mission_point(mission, stop->kind, stop->point).name, stop->at);
        put(writer, stop + 1 < last || stop->step < last->step ? ", " : "");
    }
    if (last[-1].step < last->step) put_format(writer, "walk to [%s, %s]", SHORT(last->at.x), SHORT(last->at.y));
    put(writer, ".\n");
}

static void put_drawing(pen *writer, const sortie_mission *mission, const sortie_report *report,
                        const sortie_text_style *style) {
    crew team;
    writer->failed |= !crew_gather_report(&team, mission, report);
    put(writer, "\n");
    if (!writer->failed) put_map_drawing(writer, &team, style);
    put(writer, "\n");
    crew_free(&team);
}

bool sortie_write_report_text(FILE *out, const sortie_mission *mission, const sortie_report *report, const char *level,
                              const sortie_text_style *style) {
    if (!out || !has_map(mission) || !report) return false;
    sortie_text_style look = style ? *style : (sortie_text_style){0};
    const sortie_plan *par = sortie_report_par(report), *trap = sortie_report_trap(report);
    bool has_walk = trap && trap->path_length > 1;
    int count;
    const int *unreachable = sortie_report_unreachable(report, &count);
    pen writer = {.out = out};
    put_headline(&writer, mission, report, level, look.colour);
    if (par->status == SORTIE_INFEASIBLE && par->reason.message[0])
        put(&writer, "  "), put_printable(&writer, par->reason.message), put(&writer, "\n");
    put_unreachable(&writer, mission, unreachable, count);
    if (has_walk) put_trap(&writer, mission, trap);
    if (has_walk || count) put_drawing(&writer, mission, report, &look);
    return pen_lift(&writer);
}
