/* A mission: a map, rules and points. */
#pragma once

#include "model/map.h"

enum { POINT_KINDS = SORTIE_GOAL + 1, NO_NAME = -1 };

typedef struct {
    int cell, x, y;
    int name; /* an offset into the mission's names */
    int64_t value;
    double service, yaw;
    bool required, has_yaw;
} mission_point;

struct sortie_mission {
    sortie_map *map;
    sortie_rules rules;
    VEC(mission_point) points[POINT_KINDS];
    VEC(char) names;
};

static inline const mission_point *mission_start(const sortie_mission *mission) {
    return mission->points[SORTIE_START].at;
}

static inline const char *mission_name(const sortie_mission *mission, const mission_point *point) {
    return point->name == NO_NAME ? NULL : mission->names.at + point->name;
}

/* Where the route ends; never SORTIE_END_DEFAULT. */
static inline sortie_end mission_end(const sortie_mission *mission) {
    if (mission->rules.end != SORTIE_END_DEFAULT) return mission->rules.end;
    return mission->points[SORTIE_GOAL].count ? SORTIE_END_AT_GOAL : SORTIE_END_AT_START;
}

/* The battery at the start. */
static inline double mission_charge(const sortie_mission *mission) {
    return MIN(mission->rules.charge, mission->rules.battery);
}

/* Whether every step takes the same time. */
static inline bool mission_has_even_steps(const sortie_mission *mission) {
    return mission->rules.moves == 4 && !mission->map->has_terrain && !mission->map->is_table;
}
