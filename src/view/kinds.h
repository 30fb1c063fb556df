/* Groups of the public enums' values, and the names of the kinds of point and stop. */
#pragma once

#include <sortie/sortie.h>

#define VIA_KIND "via" /* of a waypoint that is no stop */

/* In the order in which tables and lists give them. */
static const sortie_kind KINDS_OF_POINT[] = {SORTIE_START, SORTIE_PRIZE, SORTIE_CHARGER, SORTIE_GOAL};

static const sortie_kind KINDS_OF_STOP[] = {SORTIE_START, SORTIE_PRIZE,  SORTIE_CHARGER, SORTIE_GOAL,
                                            SORTIE_WAIT,  SORTIE_REFILL, SORTIE_DOOR,    SORTIE_LINK};

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FOR_EACH_KIND(kind, all) for (const sortie_kind *kind = all; kind < (all) + sizeof(all) / sizeof *(all); kind++)
#define FOR_EACH_KIND_OF_POINT(kind) FOR_EACH_KIND (kind, KINDS_OF_POINT)

static inline bool has_route(const sortie_plan *plan) {
    return plan->status == SORTIE_OPTIMAL || plan->status == SORTIE_FEASIBLE;
}

static inline bool is_same_position(sortie_position a, sortie_position b) {
    return a.x == b.x && a.y == b.y && a.floor == b.floor;
}

static inline bool is_stairs(sortie_ground ground) {
    return ground == SORTIE_STAIRS_UPRIGHT || ground == SORTIE_STAIRS_LEVEL;
}

/* "start", "prize", "charge", "goal", "wait", "refill", "door" or "link". */
const char *stop_kind_name(sortie_kind kind);

/* The same, but "charger". */
const char *point_kind_name(sortie_kind kind);

/* A point's name or, if it has none, its kind and number, such as "charger 2". */
typedef struct {
    char spare[32];
} label_room;

const char *point_label(const sortie_mission *mission, sortie_kind kind, int index, label_room *room);
