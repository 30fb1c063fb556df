#include "view/kinds.h"

#include "base/format.h"

const char *stop_kind_name(sortie_kind kind) {
    switch (kind) {
    case SORTIE_START: return "start";
    case SORTIE_PRIZE: return "prize";
    case SORTIE_CHARGER: return "charge";
    case SORTIE_GOAL: return "goal";
    case SORTIE_WAIT: return "wait";
    case SORTIE_REFILL: return "refill";
    case SORTIE_DOOR: return "door";
    case SORTIE_LINK: return "link";
    }
    return "stop";
}

const char *point_kind_name(sortie_kind kind) {
    return kind == SORTIE_CHARGER ? "charger" : stop_kind_name(kind);
}

const char *point_label(const sortie_mission *mission, sortie_kind kind, int index, label_room *room) {
    const char *name = sortie_mission_point(mission, kind, index).name, *word = point_kind_name(kind);
    if (name) return name;
    if (sortie_mission_count(mission, kind) == 1) return word;
    format_text(room->spare, sizeof room->spare, "%s %d", word, index + 1);
    return room->spare;
}
