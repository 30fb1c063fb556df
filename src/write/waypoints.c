/* A plan's stops as poses. */
#include "view/docks.h"
#include "view/ground.h"
#include "view/kinds.h"
#include "view/level.h"
#include "view/ways.h"
#include "write/pen.h"

#include <math.h>

/* The way of the last few steps walked, which is steadier than that of the last one. At the start, and straight after
 * a link, it is that of the next few. */
static double yaw_of(const sortie_mission *mission, const sortie_plan *plan, const sortie_stop *stop) {
    enum { STEPS = 5 };
    if (stop->has_yaw || stop->step < 0 || !plan->path_length) return stop->yaw;
    int from = stop->step, to = stop->step;
    while (from > 0 && to - from < STEPS && is_in_line(mission, plan->path, from - 1)) from--;
    if (from == to)
        while (to + 1 < plan->path_length && to - from < STEPS && is_in_line(mission, plan->path, to)) to++;
    return atan2(plan->path[to].y - plan->path[from].y, plan->path[to].x - plan->path[from].x);
}

static void put_cell(pen *writer, double number) {
    put(writer, ",");
    if (isfinite(number)) put_format(writer, "%.15g", round(number * 1e6) / 1e6 + 0.0);
}

typedef struct {
    pen writer;
    const sortie_mission *mission;
    const sortie_plan *plan;
    int count; /* of entries so far */
} listing;

/* A via point has no times, and no battery. */
typedef struct {
    const char *kind, *name, *key;
    sortie_position at;
    const sortie_position *to; /* where a link leads; else NULL */
    double yaw, arrive, depart, battery;
    bool queues;
} waypoint;

static waypoint at_stop(const listing *list, const sortie_stop *stop) {
    bool queues = is_queueing(list->mission, list->plan, stop);
    return (waypoint){.kind = stop_kind_name(stop->kind),
                      .name = ground_of(list->mission)->name(list->plan, stop + queues),
                      .key = key_of_stop(list->mission, stop),
                      .at = stop->at,
                      .to = stop->kind == SORTIE_LINK ? &stop->to : NULL,
                      .yaw = yaw_of(list->mission, list->plan, stop),
                      .arrive = stop->arrive,
                      .depart = stop->depart,
                      .battery = stop->battery,
                      .queues = queues};
}

static waypoint at_via(const listing *list, int step) {
    double yaw = yaw_of(list->mission, list->plan, &(sortie_stop){.step = step});
    return (waypoint){
        .kind = VIA_KIND, .at = list->plan->path[step], .yaw = yaw, .arrive = NAN, .depart = NAN, .battery = NAN};
}

static bool has_floors(const sortie_mission *mission) {
    return sortie_map_describe(sortie_mission_map(mission)).floors;
}

static void put_floor_cells(listing *list, waypoint point) {
    put(&list->writer, ",");
    put_csv_cell(&list->writer, floor_name(list->mission, point.at));
    put(&list->writer, ",");
    if (point.to) put_csv_cell(&list->writer, floor_name(list->mission, *point.to));
    put_cell(&list->writer, point.to ? point.to->x : NAN);
    put_cell(&list->writer, point.to ? point.to->y : NAN);
}

static void put_row(listing *list, waypoint point) {
    pen *writer = &list->writer;
    bool has_pose = ground_of(list->mission)->has_cells;
    put_format(writer, "%s,", point.kind);
    put_csv_cell(writer, point.name ? point.name : "");
    put_cell(writer, has_pose ? point.at.x : NAN);
    put_cell(writer, has_pose ? point.at.y : NAN);
    put_cell(writer, has_pose ? point.yaw : NAN);
    put_cell(writer, point.arrive);
    put_cell(writer, point.depart);
    put_cell(writer, point.battery);
    put_cell(writer, point.depart - point.arrive);
    put(writer, point.queues ? ",true" : ",");
    if (has_floors(list->mission)) put_floor_cells(list, point);
    put(writer, "\n");
}

static void put_text_entry(pen *writer, const char *field, const char *text) {
    if (!text) return;
    put_format(writer, "    %s: ", field);
    put_json_string(writer, text);
    put(writer, "\n");
}

/* RViz reads only `pose` and `orientation`. Fixed notation keeps every YAML reader from taking a number for text. */
static void put_entry(listing *list, waypoint point) {
    pen *writer = &list->writer;
    put_format(writer,
               "  waypoint%d:\n    pose: [%.6f, %.6f, 0.0]\n    orientation: [%.9f, 0.0, 0.0, %.9f]\n    kind: %s\n",
               list->count++, point.at.x, point.at.y, cos(point.yaw / 2), sin(point.yaw / 2), point.kind);
    if (point.queues) put(writer, "    queue: true\n");
    put_text_entry(writer, "label", point.name);
    put_text_entry(writer, "key", point.key);
    put_text_entry(writer, "floor", floor_name(list->mission, point.at));
    if (point.to) {
        put_text_entry(writer, "to_floor", floor_name(list->mission, *point.to));
        put_format(writer, "    to_x: %.6f\n    to_y: %.6f\n", point.to->x, point.to->y);
    }
    if (!isnan(point.arrive))
        put_format(writer, "    arrive: %.6f\n    stay: %.6f\n", point.arrive, point.depart - point.arrive);
    if (isfinite(point.battery)) put_format(writer, "    battery: %.6f\n", point.battery);
}

bool sortie_write_waypoints(FILE *out, const sortie_mission *mission, const sortie_plan *plan, unsigned flags) {
    if (!out || !has_map(mission) || !plan || plan->route_count) return false;
    listing list = {{.out = out}, mission, plan};
    bool is_yaml = flags & SORTIE_WAYPOINTS_YAML;
    void (*put_waypoint)(listing *, waypoint) = is_yaml ? put_entry : put_row;
    if (is_yaml) put(&list.writer, plan->stop_count > 1 ? "waypoints:\n" : "waypoints: {}\n");
    else
        put_format(&list.writer, "kind,name,x,y,yaw,arrive,depart,battery,stay,queue%s\n",
                   has_floors(mission) ? ",floor,to_floor,to_x,to_y" : "");
    for (int i = is_yaml; i < plan->stop_count; i++) {
        int step = i && flags & SORTIE_WAYPOINTS_VIA ? plan->stops[i - 1].step : -1;
        while ((step = sortie_next_via(mission, plan, i, step)) >= 0) put_waypoint(&list, at_via(&list, step));
        put_waypoint(&list, at_stop(&list, &plan->stops[i]));
    }
    return pen_lift(&list.writer);
}
