/* What a mission is played on, a grid or a table of times, as far as text and pictures care. */
#pragma once

#include <sortie/sortie.h>

typedef struct {
    char text[96];
} ground_text;

typedef struct {
    bool has_cells; /* so places have positions, routes have paths, and there is a map to draw */

    /* "12 x 5 cells", "2 floors", or "7 places". */
    ground_text (*size)(const sortie_map *map);

    /* "[x, y]"; empty where places have no positions. */
    ground_text (*position)(sortie_position at);

    /* What a stop of the route is called, or NULL. */
    const char *(*name)(const sortie_plan *route, const sortie_stop *stop);
} ground_view;

const ground_view *ground_of(const sortie_mission *mission);

/* The name of the floor that a position is on; NULL without floors. */
static inline const char *floor_name(const sortie_mission *mission, sortie_position at) {
    return sortie_map_floor(sortie_mission_map(mission), at.floor).name;
}

/* A map without floors is its own one floor. */
static inline int floor_count(const sortie_map *map) {
    int floors = sortie_map_describe(map).floors;
    return floors ? floors : 1;
}
