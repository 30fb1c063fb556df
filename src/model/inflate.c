/* Keeping a radius clear, in linear time and with memory for one row. It is the Euclidean distance transform, cut down
 * to a yes or no: each cell has a distance g to the nearest obstacle in its column, and that obstacle covers the cells
 * of the row within sqrt(r^2 - g^2), which a pass to the right and a pass to the left mark. */
#include "base/error.h"
#include "model/map.h"

#include <math.h>

typedef struct {
    int above;      /* rows up to the nearest obstacle, which may be in the present row */
    int below;      /* the first row, from the present one down, that is not known to be floor */
    int half_width; /* of what the nearer of the two covers in the present row; -1 for nothing */
    bool is_covered_from_left;
} column;

/* Moves the columns on to row `y`. `half_widths` is by g, and is -1 at `far`. */
static void measure_row(const sortie_map *map, int y, int far, const int *half_widths, column *columns) {
    const uint8_t *costs = map->costs.at + map_cell(map, 0, 0);
    int width = map->width, stride = map->stride, end = MIN(y + far, map->height), covered = -1;
    for (int x = 0; x < width; x++) {
        int below = MAX(columns[x].below, y);
        while (below < end && costs[below * stride + x]) below++;
        int above = below == y ? 0 : y ? MIN(columns[x].above + 1, far) : far;
        int half_width = half_widths[below < end ? MIN(above, below - y) : above];
        covered = MAX(covered - 1, half_width);
        columns[x] = (column){above, below, half_width, covered >= 0};
    }
}

/* Blocks each run of covered cells. False if memory runs out. */
static bool cover_row(sortie_map *map, int y, const column *columns) {
    int run = 0;
    for (int x = map->width - 1, covered = -1; x >= 0; x--) {
        covered = MAX(covered - 1, columns[x].half_width);
        bool is_covered = covered >= 0 || columns[x].is_covered_from_left;
        if (!is_covered && run && !map_block_floor(map, x + 1, y, run, SORTIE_MARGIN)) return false;
        run = is_covered ? run + 1 : 0;
    }
    return !run || map_block_floor(map, 0, y, run, SORTIE_MARGIN);
}

bool sortie_map_inflate(sortie_map *map, double radius, sortie_error *error) {
    if (!GIVEN(map, error)) return false;
    if (!map->kind->has_cells || map->stairs.count)
        return FAIL(error, "a radius needs a grid without stairs; remove it");
    if (!(radius >= 0 && radius <= SORTIE_MAX_NUMBER))
        return FAIL(error, "radius is %g; it must be from 0 to 1e9", radius);
    double cells = radius / map_cell_size(map) * (1 + 1e-9); /* 0.15 m is three cells of 0.05 m */
    if (cells < 1 || !map->width) return true;
    int far = (int)fmin(cells, map->height) + 1, *half_widths = NEW(int, far + 1);
    column *columns = NEW(column, map->width);
    bool has_room = columns && half_widths;
    for (int gap = 0; has_room && gap <= far; gap++)
        half_widths[gap] = gap == far ? -1 : (int)fmin(sqrt(cells * cells - (double)gap * gap), map->width);
    for (int y = 0; has_room && y < map->height; y++) {
        measure_row(map, y, far, half_widths, columns);
        has_room = cover_row(map, y, columns);
    }
    memory_free(columns);
    memory_free(half_widths);
    return has_room || FAIL_MEMORY(error);
}
