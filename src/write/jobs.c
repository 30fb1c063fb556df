#include "write/jobs.h"

#include "view/times.h"
#include "write/json.h"

typedef void name_writer(pen *writer, const char *name);

static void list_skills(pen *writer, const char *before, const sortie_mission *mission, sortie_skills skills,
                        name_writer *put_name) {
    for (int bit = 0; bit < SORTIE_MAX_SKILLS; bit++) {
        if (!(skills >> bit & 1)) continue;
        put(writer, before);
        put_name(writer, sortie_mission_skill(mission, bit));
        before = ", ";
    }
}

void put_skills(pen *writer, const char *before, const sortie_mission *mission, sortie_skills skills) {
    list_skills(writer, before, mission, skills, put_printable);
}

void put_earlier(pen *writer, const char *before, const sortie_mission *mission, int prize) {
    int count;
    const int *earlier = sortie_mission_after(mission, prize, &count);
    for (int i = 0; i < count; i++) {
        put(writer, i ? ", " : before);
        put_printable(writer, earlier[i] == SORTIE_MISPLACED
                                  ? "one that is off the floor"
                                  : sortie_mission_point(mission, SORTIE_PRIZE, earlier[i]).name);
    }
}

bool is_skilled(const sortie_mission *alone, sortie_kind kind, int index) {
    return !(sortie_mission_needed_skills(alone, kind, index) & ~sortie_mission_skills(alone, SORTIE_EVERY_VEHICLE));
}

bool is_anyone_skilled(const crew *team, sortie_kind kind, int index) {
    FOR_EACH_MEMBER (one, team)
        if (is_skilled(one->mission, kind, index)) return true;
    return false;
}

static void put_label(pen *writer, const sortie_mission *mission, sortie_kind kind, int index) {
    put(writer, "  ");
    put_printable(writer, point_label(mission, kind, index, &(label_room){0}));
}

void put_window_line(pen *writer, const sortie_mission *mission, int prize) {
    int count;
    const sortie_window *windows = sortie_mission_windows(mission, prize, &count);
    double service = sortie_mission_point(mission, SORTIE_PRIZE, prize).service;
    put_label(writer, mission, SORTIE_PRIZE, prize);
    for (int i = 0; i < count; i++)
        put_format(writer, "%s%s", i ? " or " : ": ", format_window(mission, windows[i]).text);
    if (service > 0) put_format(writer, ", service %s", DURATION(mission, service));
    put(writer, "\n");
}

static void put_windows_text(pen *writer, const sortie_mission *mission) {
    for (int i = 0, listed = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++) {
        if (!has_window(mission, i) || sortie_mission_is_done(mission, i)) continue;
        if (!listed++) put(writer, "\nWindows:\n");
        put_window_line(writer, mission, i);
    }
}

static void put_needs_text(pen *writer, const crew *team) {
    int listed = 0;
    FOR_EACH_POINT (point, team) {
        sortie_skills needed = sortie_mission_needed_skills(team->mission, point->kind, point->index);
        if (!needed || (point->kind == SORTIE_PRIZE && sortie_mission_is_done(team->mission, point->index))) continue;
        if (!listed++) put(writer, "\nSkills needed:\n");
        put_label(writer, team->mission, point->kind, point->index);
        put_skills(writer, ": ", team->mission, needed);
        put(writer, is_anyone_skilled(team, point->kind, point->index) ? "\n" : "; no vehicle is fit for it\n");
    }
}

static void put_order_text(pen *writer, const sortie_mission *mission) {
    for (int i = 0, listed = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++) {
        if (!sortie_mission_after(mission, i, NULL) || sortie_mission_is_done(mission, i)) continue;
        if (!listed++) put(writer, "\nOrder:\n");
        put_label(writer, mission, SORTIE_PRIZE, i);
        put_earlier(writer, " after ", mission, i);
        put(writer, "\n");
    }
}

void put_jobs_text(pen *writer, const crew *team) {
    put_windows_text(writer, team->mission);
    put_needs_text(writer, team);
    put_order_text(writer, team->mission);
}

void put_skills_json(pen *writer, const sortie_mission *mission, sortie_skills skills) {
    list_skills(writer, ", \"skills\": [", mission, skills, put_json_string);
    if (skills) put(writer, "]");
}

void put_earlier_json(pen *writer, const sortie_mission *mission, int prize) {
    int count;
    const int *earlier = sortie_mission_after(mission, prize, &count);
    for (int i = 0; i < count; i++)
        put_text_field(writer, i ? ", " : ", \"after\": [",
                       earlier[i] == SORTIE_MISPLACED ? NULL
                                                      : sortie_mission_point(mission, SORTIE_PRIZE, earlier[i]).name);
    if (count) put(writer, "]");
}

static void put_window_json(pen *writer, const char *before, sortie_window window) {
    put_field(writer, before, fmax(window.open, 0));
    put_field(writer, ", ", window.close);
    put(writer, "]");
}

void put_windows_json(pen *writer, const sortie_mission *mission, int prize) {
    int count;
    const sortie_window *windows = sortie_mission_windows(mission, prize, &count);
    for (int i = 0; i < count; i++)
        put_window_json(writer, i ? ", [" : count > 1 ? ", \"window\": [[" : ", \"window\": [", windows[i]);
    if (count > 1) put(writer, "]");
}
