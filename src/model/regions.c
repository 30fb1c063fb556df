/* Connected regions of floor. They are the same for 4 and 8 moves, as a diagonal step needs the cells beside it. */
#include "model/map.h"

#include <string.h>

static bool claim(const sortie_map *map, int x, int y, int region, int *labels, int_vec *stack) {
    if (!sortie_map_cost(map, x, y) || labels[y * map->width + x]) return true;
    labels[y * map->width + x] = region;
    return VEC_PUSH(*stack, y * map->width + x);
}

static bool claim_neighbours(const sortie_map *map, int index, int *labels, int_vec *stack) {
    static const int STEPS[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    int x = index % map->width, y = index / map->width;
    for (int other = 0; map->is_table && other < map->width; other++)
        if (map_table_time(map, x, other) < NEVER && !claim(map, other, 0, labels[index], labels, stack)) return false;
    for (int i = 0; !map->is_table && i < 4; i++) {
        int reach = map->stairs.count && map_is_stairs(map, map_cell(map, x + STEPS[i][0], y + STEPS[i][1])) ? 2 : 1;
        if (!claim(map, x + reach * STEPS[i][0], y + reach * STEPS[i][1], labels[index], labels, stack)) return false;
    }
    return true;
}

int sortie_map_regions(const sortie_map *map, int *labels) {
    int_vec stack = {0};
    int regions = 0;
    bool has_room = true;
    memset(labels, 0, (size_t)map->width * map->height * sizeof *labels);
    for (int y = 0; y < map->height && has_room; y++)
        for (int x = 0; x < map->width && has_room; x++) {
            has_room = claim(map, x, y, regions + 1, labels, &stack);
            regions += stack.count;
            while (has_room && stack.count) has_room = claim_neighbours(map, stack.at[--stack.count], labels, &stack);
        }
    VEC_FREE(stack);
    return has_room ? regions : -1;
}
