/* A plan's stops as poses. */
#include "view/docks.h"
#include "view/ground.h"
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
    while (from > 0 && to - from < STEPS && !is_jump(mission, plan->path, from - 1)) from--;
    if (from == to)
        while (to + 1 < plan->path_length && to - from < STEPS && !is_jump(mission, plan->path, to)) to++;
    return atan2(plan->path[to].y - plan->path[from].y, plan->path[to].x - plan->path[from].x);
}

static void put_cell(pen *writer, double number) {
    put(writer, ",");
    if (isfinite(number)) put_format(writer, "%.15g", round(number * 1e6) / 1e6 + 0.0);
}

bool sortie_write_waypoints_csv(FILE *out, const sortie_mission *mission, const sortie_plan *plan) {
    if (!out || !has_map(mission) || !plan || plan->route_count) return false;
    pen writer = {.out = out};
    const ground_view *ground = ground_of(mission);
    put(&writer, "kind,name,x,y,yaw,arrive,depart,battery,stay,queue\n");
    for (int i = 0; i < plan->stop_count; i++) {
        const sortie_stop *stop = &plan->stops[i];
        put_format(&writer, "%s,", stop_kind_name(stop->kind));
        bool queues = is_queueing(mission, plan, stop);
        const char *name = ground->name(plan, stop + queues);
        put_csv_cell(&writer, name ? name : "");
        put_cell(&writer, ground->has_cells ? stop->at.x : NAN);
        put_cell(&writer, ground->has_cells ? stop->at.y : NAN);
        put_cell(&writer, ground->has_cells ? yaw_of(mission, plan, stop) : NAN);
        put_cell(&writer, stop->arrive);
        put_cell(&writer, stop->depart);
        put_cell(&writer, stop->battery);
        put_cell(&writer, stop->depart - stop->arrive);
        put(&writer, queues ? ",true\n" : ",\n");
    }
    return pen_lift(&writer);
}

static void put_text_entry(pen *writer, const char *field, const char *text) {
    if (!text) return;
    put_format(writer, "    %s: ", field);
    put_json_string(writer, text);
    put(writer, "\n");
}

/* RViz reads only `pose` and `orientation`. Fixed notation keeps every YAML reader from taking a number for text. */
bool sortie_write_waypoints_yaml(FILE *out, const sortie_mission *mission, const sortie_plan *plan) {
    if (!out || !has_map(mission) || !plan || plan->route_count) return false;
    pen writer = {.out = out};
    put(&writer, plan->stop_count > 1 ? "waypoints:\n" : "waypoints: {}\n");
    for (int i = 1; i < plan->stop_count; i++) {
        const sortie_stop *stop = &plan->stops[i];
        double yaw = yaw_of(mission, plan, stop);
        put_format(
            &writer,
            "  waypoint%d:\n    pose: [%.6f, %.6f, 0.0]\n    orientation: [%.9f, 0.0, 0.0, %.9f]\n    kind: %s\n",
            i - 1, stop->at.x, stop->at.y, cos(yaw / 2), sin(yaw / 2), stop_kind_name(stop->kind));
        bool queues = is_queueing(mission, plan, stop);
        if (queues) put(&writer, "    queue: true\n");
        put_text_entry(&writer, "label", ground_of(mission)->name(plan, stop + queues));
        put_text_entry(&writer, "key", key_of_stop(mission, stop));
        put_format(&writer, "    arrive: %.6f\n    stay: %.6f\n", stop->arrive, stop->depart - stop->arrive);
        if (isfinite(stop->battery)) put_format(&writer, "    battery: %.6f\n", stop->battery);
    }
    return pen_lift(&writer);
}
