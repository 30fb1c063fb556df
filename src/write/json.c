#include "write/json.h"

#include <math.h>

void put_field(pen *writer, const char *key, double number) {
    put(writer, key);
    if (isfinite(number)) put_number(writer, number);
    else put(writer, "null");
}

void put_prizes(pen *writer, const sortie_mission *mission, const int *prizes, int count) {
    put(writer, "[");
    for (int i = 0; i < count; i++) {
        if (i) put(writer, ", ");
        put_json_string(writer, sortie_mission_point(mission, SORTIE_PRIZE, prizes[i]).name);
    }
    put(writer, "]");
}

void put_floor(pen *writer, const sortie_mission *mission, sortie_position at) {
    const char *name = sortie_map_floor(sortie_mission_map(mission), at.floor).name;
    if (!name) return;
    put(writer, ", \"floor\": ");
    put_json_string(writer, name);
}

void put_at(pen *writer, const sortie_mission *mission, sortie_position at) {
    if (!ground_of(mission)->has_cells) return;
    put(writer, ", \"at\": ");
    put_position(writer, at);
    put_floor(writer, mission, at);
}

void put_point(pen *writer, const sortie_mission *mission, sortie_position at) {
    put(writer, "{\"at\": ");
    put_position(writer, at);
    put_floor(writer, mission, at);
    put(writer, "}");
}

void put_path(pen *writer, const sortie_plan *plan) {
    for (int i = 0; i < plan->path_length; i++) {
        put(writer, i ? ", " : ", \"path\": [");
        put_position(writer, plan->path[i]);
    }
    if (plan->path_length) put(writer, "]");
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
