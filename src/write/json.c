#include "write/json.h"

#include "view/docks.h"
#include "view/level.h"

#include <math.h>

void put_field(pen *writer, const char *key, double number) {
    put(writer, key);
    if (isfinite(number)) put_number(writer, number);
    else put(writer, "null");
}

void put_text_field(pen *writer, const char *key, const char *text) {
    put(writer, key);
    if (text) put_json_string(writer, text);
    else put(writer, "null");
}

void put_text_if_any(pen *writer, const char *key, const char *text) {
    if (text) put_text_field(writer, key, text);
}

void put_prizes(pen *writer, const sortie_mission *mission, const int *prizes, int count) {
    put(writer, "[");
    for (int i = 0; i < count; i++)
        put_text_field(writer, i ? ", " : "", sortie_mission_point(mission, SORTIE_PRIZE, prizes[i]).name);
    put(writer, "]");
}

static void put_place(pen *writer, const char *key, const sortie_mission *mission, sortie_position at) {
    put(writer, key);
    put_position(writer, at);
    put_text_if_any(writer, ", \"floor\": ", floor_name(mission, at));
}

void put_at(pen *writer, const sortie_mission *mission, sortie_position at) {
    if (ground_of(mission)->has_cells) put_place(writer, ", \"at\": ", mission, at);
}

void put_point(pen *writer, const sortie_mission *mission, sortie_position at) {
    put_place(writer, "{\"at\": ", mission, at);
    put(writer, "}");
}

void put_path(pen *writer, const sortie_plan *plan) {
    for (int i = 0; i < plan->path_length; i++) {
        put(writer, i ? ", " : ", \"path\": [");
        put_position(writer, plan->path[i]);
    }
    if (plan->path_length) put(writer, "]");
}

static void put_stop(pen *writer, const sortie_mission *mission, const sortie_plan *route, int index) {
    const sortie_stop *stop = &route->stops[index];
    put(writer, "{\"kind\": \"");
    put(writer, stop_kind_name(stop->kind));
    put(writer, "\"");
    if (is_queueing(mission, route, stop) && sortie_mission_vehicle_count(mission) > 1)
        put(writer, ", \"queue\": true");
    put_text_if_any(writer, ", \"name\": ", stop->name);
    put_text_if_any(writer, ", \"key\": ", key_of_stop(mission, stop));
    put_at(writer, mission, stop->at);
    if (stop->kind == SORTIE_LINK) put(writer, ", \"to\": "), put_point(writer, mission, stop->to);
    if (stop->has_yaw) put_field(writer, ", \"yaw\": ", stop->yaw);
    if (route->path_length > 0) put_field(writer, ", \"step\": ", stop->step);
    put_field(writer, ", \"arrive\": ", stop->arrive);
    put_field(writer, ", \"depart\": ", stop->depart);
    put_field(writer, ", \"battery\": ", stop->battery);
    put(writer, "}");
}

void put_stops_and_path(pen *writer, const sortie_mission *mission, const sortie_plan *plan) {
    for (int i = 0; i < plan->stop_count; i++) {
        put(writer, i ? ", " : ", \"stops\": [");
        put_stop(writer, mission, plan, i);
    }
    if (plan->stop_count) put(writer, "]");
    put_path(writer, plan);
}

void put_reason(pen *writer, const sortie_mission *mission, const sortie_reason *reason) {
    const char *const KINDS[] = {NULL, "unreachable", "battery", "charge", "deadline", "window", "slots"};
    put(writer, ", \"reason\": {");
    if (reason->kind) put_format(writer, "\"kind\": \"%s\", ", KINDS[reason->kind]);
    if (!isnan(reason->needs)) put_format(writer, "\"needs\": %s, ", SHORT(reason->needs));
    if (reason->prize_count) {
        put(writer, "\"prizes\": ");
        put_prizes(writer, mission, reason->prizes, reason->prize_count);
        put(writer, ", ");
    }
    put(writer, "\"message\": ");
    put_json_string(writer, reason->message);
    put(writer, "}");
}

void put_warnings(pen *writer, const sortie_mission *mission) {
    int count = 0;
    for (const char *message; (message = sortie_mission_warning(mission, count)); count++) {
        put(writer, count ? ", " : ", \"warnings\": [");
        put_json_string(writer, message);
    }
    if (count) put(writer, "]");
}
