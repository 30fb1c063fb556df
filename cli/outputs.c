#include "outputs.h"

#include "pictures.h"
#include "report.h"
#include "waypoint_files.h"
#include "whole_file.h"

#include <string.h>
#include <strings.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

typedef struct {
    const request *asked;
    const sortie_mission *mission;
    const sortie_plan *plan;
    const sortie_plan *route; /* for waypoints */
    const sortie_report *report;
} subject;

static bool has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot + 1, ending) == 0;
}

/* One that has no name if the ending is no picture's. */
static sortie_picture_format picture_format(const char *path) {
    sortie_picture_format format = SORTIE_PICTURE_PNG;
    while (pictures.format_name(format) && !has_ending(path, pictures.format_name(format))) format++;
    return format;
}

bool outputs_check(const request *asked) {
    const char *picture = asked->picture, *waypoints = asked->waypoints;
    if (asked->via && !waypoints) return complain("--via adds to the waypoints; give --waypoints FILE too");
    if (picture && !pictures_load()) return false;
    if (picture && !pictures.format_name(picture_format(picture)))
        return complain("--picture is '%s'; its name must end in .png, .svg or .pdf", picture);
    if (waypoints && !has_ending(waypoints, "csv") && !has_ending(waypoints, "yaml") && !has_ending(waypoints, "yml"))
        return complain("--waypoints is '%s'; its name must end in .csv or .yaml", waypoints);
    return (!picture || check_writable(picture)) && (!waypoints || check_writable(waypoints));
}

static bool spares_others(const request *asked, const char *option, const char *path, const sortie_reader *reader) {
    if (is_standard_output(path)) return complain("%s is also the standard output; give it another name", path);
    const char *plan = asked->from && !strcmp(asked->from, "-") ? "/dev/stdin" : asked->from;
    bool is_input = sortie_reader_has_read(reader, path) || (plan && is_one_file(plan, path));
    return !is_input ||
           complain("%s would replace %s, which is an input of this mission; give it another name", option, path);
}

/* Case does not tell two vehicles' files apart, as some disks ignore it. */
static bool has_own_file(const request *asked, const sortie_mission *mission, int vehicle, const char *path) {
    if (asked->picture && is_one_file(asked->picture, path))
        return complain("%s and %s are one file; give --picture and --waypoints one each", asked->picture, path);
    for (int other = 0; other < vehicle; other++) {
        file_path taken = waypoint_file(asked, mission, other);
        if (!strcasecmp(taken.text, path) || is_one_file(taken.text, path))
            return complain("vehicles %s and %s would share the file %s; rename one",
                            sortie_mission_vehicle_name(mission, other), sortie_mission_vehicle_name(mission, vehicle),
                            path);
    }
    return true;
}

bool outputs_lose_nothing(const request *asked, const sortie_mission *mission, const sortie_reader *reader) {
    for (int i = 0; i < waypoint_file_count(asked, mission); i++) {
        file_path path = waypoint_file(asked, mission, i);
        if (!has_own_file(asked, mission, i, path.text) || !spares_others(asked, "--waypoints", path.text, reader))
            return false;
    }
    if (asked->picture && !spares_others(asked, "--picture", asked->picture, reader)) return false;
    warn_of_stray_waypoints(asked, mission, reader);
    return true;
}

bool outputs_suit(const request *asked, const sortie_mission *mission, sortie_error *error) {
    bool needs_poses = asked->waypoints && !has_ending(asked->waypoints, "csv");
    if (!needs_poses || !sortie_map_describe(sortie_mission_map(mission)).is_table) return true;
    *error = (sortie_error){.code = SORTIE_BAD_INPUT,
                            .message = "a table of times has no poses; write the waypoints as .csv"};
    return false;
}

static void warn_of_fallback(const char *path) {
    complain("warning: the mission is impossible, so %s gets the fallback's route", path);
}

static bool write_picture(FILE *out, const void *context, sortie_error *error) {
    const subject *shown = context;
#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, 1); /* or each of pango's threads reserves a heap of 64 MiB, which a limit may not allow */
#endif
    sortie_picture_format format = picture_format(shown->asked->picture);
    return shown->report ? pictures.report(out, format, shown->mission, shown->report, error)
                         : pictures.plan(out, format, shown->mission, shown->plan, error);
}

static bool save_picture(const subject *shown, sortie_error *error) {
    if (!shown->asked->picture) return true;
    if (shown->plan && shown->plan->fallback) warn_of_fallback(shown->asked->picture);
    fflush(stdout); /* the answer does not wait for its picture */
    return write_whole_file(shown->asked->picture, write_picture, shown, error);
}

static bool write_waypoints(FILE *out, const void *context, sortie_error *error) {
    (void)error;
    const subject *shown = context;
    unsigned flags = (has_ending(shown->asked->waypoints, "csv") ? 0 : SORTIE_WAYPOINTS_YAML) |
                     (shown->asked->via ? SORTIE_WAYPOINTS_VIA : 0);
    return sortie_write_waypoints(out, shown->mission, shown->route, flags);
}

static void warn_if_old(const char *path) {
    if (path && is_file(path)) complain("warning: %s is an old file, left from an earlier run; do not use it", path);
}

static void warn_of_old_waypoints(const request *asked, const sortie_mission *mission, int first) {
    for (int i = first; i < waypoint_file_count(asked, mission); i++)
        warn_if_old(waypoint_file(asked, mission, i).text);
}

void outputs_warn_if_old(const request *asked, const sortie_mission *mission) {
    warn_if_old(asked->picture);
    warn_of_old_waypoints(asked, mission, 0);
}

static bool save_route(subject shown, const sortie_plan *routed, int vehicle, sortie_error *error) {
    file_path path = waypoint_file(shown.asked, shown.mission, vehicle);
    if (routed != shown.plan) warn_of_fallback(path.text);
    sortie_mission *alone = NULL;
    shown.route = routed;
    if (routed->route_count) {
        shown.route = &routed->routes[vehicle];
        shown.mission = alone = sortie_mission_alone(shown.mission, vehicle, error);
    }
    bool is_saved = shown.mission && write_whole_file(path.text, write_waypoints, &shown, error);
    sortie_mission_destroy(alone);
    return is_saved;
}

static bool save_waypoints(subject shown, sortie_error *error) {
    const sortie_plan *routed = shown.plan && shown.plan->fallback ? shown.plan->fallback : shown.plan;
    if (!routed || !(routed->stop_count || routed->route_count)) {
        if (sortie_mission_vehicle_count(shown.mission))
            complain("warning: there are no routes, so no waypoints are written");
        else complain("warning: there is no route, so %s is not written", shown.asked->waypoints);
        warn_of_old_waypoints(shown.asked, shown.mission, 0);
        return true;
    }
    int count = routed->route_count ? routed->route_count : 1; /* of any number of vehicles, the first few */
    for (int i = 0; i < count; i++) {
        if (save_route(shown, routed, i, error)) continue;
        warn_of_old_waypoints(shown.asked, shown.mission, i + 1);
        return false;
    }
    warn_of_old_waypoints(shown.asked, shown.mission, count);
    return true;
}

bool outputs_save(const request *asked, const sortie_mission *mission, const sortie_plan *plan, sortie_error *error) {
    subject shown = {asked, mission, plan};
    return save_picture(&shown, error) && (!asked->waypoints || save_waypoints(shown, error));
}

bool outputs_save_report(const request *asked, const sortie_mission *mission, const sortie_report *report,
                         sortie_error *error) {
    return save_picture(&(subject){asked, mission, .report = report}, error);
}
