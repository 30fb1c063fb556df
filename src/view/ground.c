#include "view/ground.h"

#include "base/format.h"

static ground_text grid_size(const sortie_map *map) {
    ground_text shown;
    sortie_map_info info = sortie_map_describe(map);
    if (info.floors) format_text(shown.text, sizeof shown.text, "%d floor%s", info.floors, info.floors > 1 ? "s" : "");
    else format_text(shown.text, sizeof shown.text, "%d x %d cells", info.width, info.height);
    return shown;
}

static ground_text grid_position(sortie_position at) {
    ground_text shown;
    format_text(shown.text, sizeof shown.text, "[%s, %s]", SHORT(at.x), SHORT(at.y));
    return shown;
}

static const char *grid_name(const sortie_plan *route, const sortie_stop *stop) {
    (void)route;
    return stop->name;
}

static ground_text table_size(const sortie_map *map) {
    ground_text shown;
    int places = sortie_map_describe(map).width;
    format_text(shown.text, sizeof shown.text, "%d place%s", places, places == 1 ? "" : "s");
    return shown;
}

static ground_text table_position(sortie_position at) {
    (void)at;
    return (ground_text){""};
}

/* Only a name tells the place, so a wait takes that of a stop at the same place. */
static const char *table_name(const sortie_plan *route, const sortie_stop *stop) {
    for (int i = 0; !stop->name && i < route->stop_count; i++)
        if (route->stops[i].name && route->stops[i].at.x == stop->at.x) return route->stops[i].name;
    return stop->name;
}

const ground_view *ground_of(const sortie_mission *mission) {
    static const ground_view GRID = {true, grid_size, grid_position, grid_name};
    static const ground_view TABLE = {false, table_size, table_position, table_name};
    return sortie_map_describe(sortie_mission_map(mission)).is_table ? &TABLE : &GRID;
}
