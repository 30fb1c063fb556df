#include "waypoint_files.h"

#include "report.h"
#include "whole_file.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LABEL = 100 };

/* As much of a name as fits, in whole characters, with _ for what a shell or a file system would trip over. */
static void make_label(const char *name, char label[LONGEST_LABEL + 1]) {
    size_t length = strnlen(name, LONGEST_LABEL);
    while (length && (name[length] & 0xC0) == 0x80) length--;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = name[i];
        label[i] = (char)(byte >= 0x80 || isalnum(byte) || byte == '-' || byte == '.' ? byte : '_');
    }
    label[length] = '\0';
}

int waypoint_file_count(const request *asked, const sortie_mission *mission) {
    if (!asked->waypoints) return 0;
    return sortie_mission_vehicle_count(mission) ? sortie_mission_vehicle_count(mission) : 1;
}

/* `name` is the vehicle's, or NULL without a fleet. */
static file_path file_of(const request *asked, const char *name) {
    const char *ending = strrchr(asked->waypoints, '.');
    char label[LONGEST_LABEL + 1];
    make_label(name ? name : "", label);
    file_path path;
    snprintf(path.text, sizeof path.text, "%.*s%s%s%s", (int)(ending - asked->waypoints), asked->waypoints,
             name ? "-" : "", label, ending);
    return path;
}

file_path waypoint_file(const request *asked, const sortie_mission *mission, int vehicle) {
    return file_of(asked, sortie_mission_vehicle_name(mission, vehicle));
}

/* Whether --waypoints gives that name, of a file in its folder, to some vehicle or to a mission without a fleet. */
static bool is_name_of_waypoints(const request *asked, const char *name, file_path *path) {
    const char *given = base_name(asked->waypoints);
    int before = (int)(strrchr(given, '.') - given) + 1, length = (int)strlen(name) - (int)strlen(given) - 1;
    char vehicle[NAME_MAX + 1];
    if (length >= 0) snprintf(vehicle, sizeof vehicle, "%.*s", length, name + before);
    *path = file_of(asked, length >= 0 ? vehicle : NULL);
    return !strcmp(base_name(path->text), name);
}

/* Whether the file begins as ours do. RViz's own have no kinds. */
static bool holds_waypoints(const char *path) {
    FILE *in = is_file(path) ? fopen(path, "rb") : NULL;
    if (!in) return false;
    char head[256] = "";
    head[fread(head, 1, sizeof head - 1, in)] = '\0';
    fclose(in);
    return (strstr(head, "kind,name,x,y,yaw,arrive,depart,") == head && strstr(head, "\nstart,")) ||
           (strstr(head, "waypoints:\n  waypoint0:\n") == head && strstr(head, "]\n    kind: "));
}

static bool is_in_use(const request *asked, const sortie_mission *mission, const sortie_reader *reader,
                      const char *path) {
    for (int i = 0; i < waypoint_file_count(asked, mission); i++)
        if (is_one_file(waypoint_file(asked, mission, i).text, path)) return true;
    return sortie_reader_has_read(reader, path) || (asked->from && is_one_file(asked->from, path));
}

void warn_of_stray_waypoints(const request *asked, const sortie_mission *mission, const sortie_reader *reader) {
    if (!asked->waypoints) return;
    file_path path;
    snprintf(path.text, sizeof path.text, "%.*s.", (int)(base_name(asked->waypoints) - asked->waypoints),
             asked->waypoints);
    struct dirent **entries;
    int count = scandir(path.text, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (is_name_of_waypoints(asked, entries[i]->d_name, &path) && holds_waypoints(path.text) &&
            !is_in_use(asked, mission, reader, path.text))
            complain("warning: %s is an old file of waypoints that this run does not replace; %s", path.text,
                     mission ? "remove it if its vehicle has gone" : "do not use it");
        free(entries[i]);
    }
    if (count >= 0) free((void *)entries);
}
