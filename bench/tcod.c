/* A peer: libtcod's A* on each row of a .scen file. */
#include <libtcod/path.h>
#include <sortie/io.h>

static float step_cost(int from_x, int from_y, int to_x, int to_y, void *map) {
    return (float)(sortie_map_cost(map, to_x, to_y) && sortie_map_cost(map, from_x, to_y) &&
                   sortie_map_cost(map, to_x, from_y));
}

int main(int count, char **arguments) {
    sortie_reader *reader = count == 2 ? sortie_reader_open(arguments[1], NULL, NULL) : NULL;
    sortie_mission *mission = sortie_mission_create();
    TCOD_path_t path = NULL;
    while (reader && sortie_reader_next(reader, mission, NULL) == SORTIE_READ_MISSION) {
        const sortie_map *map = sortie_mission_map(mission);
        sortie_map_info size = sortie_map_describe(map);
        sortie_position from = sortie_mission_point(mission, SORTIE_START, 0).at,
                        to = sortie_mission_point(mission, SORTIE_GOAL, 0).at;
        if (!path) path = TCOD_path_new_using_function(size.width, size.height, step_cost, (void *)map, 1.41421356F);
        TCOD_path_compute(path, (int)from.x, (int)from.y, (int)to.x, (int)to.y);
        printf("%d\n", TCOD_path_size(path));
    }
    return reader ? 0 : 2;
}
