/* Keeping a radius clear, in linear time and with memory for one row. It is the Euclidean distance transform, cut down
 * to a yes or no: each cell has a distance g to the nearest obstacle in its column, and that obstacle covers the cells
 * of the row within sqrt(r^2 - g^2), which a pass to the right and a pass to the left mark. */
#include "base/error.h"
#include "model/map.h"

#include <math.h>

typedef struct {
    int above;       /* rows up to the nearest obstacle, which may be in the present row */
    int below;       /* the first row, from the present one down, that is not known to be floor */
    int half_width;  /* of what the nearer of the two covers in the present row; -1 for nothing */
    int past_edge;   /* rows from the one below the map to the first obstacle there */
    bool is_covered; /* from the left, or over an edge */
} column;

/* Before any row is changed, looks over the top and bottom edges, if they wrap. */
static void begin_columns(const sortie_map *map, int far, column *columns) {
    for (int x = 0; x < map->width; x++) columns[x] = (column){.above = far, .past_edge = far};
    for (int gap = map->ways.wraps_y ? MIN(far, map->height) - 1 : -1; gap >= 0; gap--)
        for (int x = 0; x < map->width; x++) {
            if (!map_is_floor(map, x, gap)) columns[x].past_edge = gap;
            if (!map_is_floor(map, x, map->height - 1 - gap)) columns[x].above = gap;
        }
}

/* Moves the columns on to row `y`. `half_widths` is by g, and is -1 at `far`. */
static void measure_row(const sortie_map *map, int y, int far, const int *half_widths, column *columns) {
    const uint8_t *costs = map->costs.at + map_cell(map, 0, 0);
    int width = map->width, stride = map->stride, end = MIN(y + far, map->height), covered = -1;
    for (int x = 0; x < width; x++) {
        int below = MAX(columns[x].below, y);
        while (below < end && costs[below * stride + x]) below++;
        int above = below == y ? 0 : MIN(columns[x].above + 1, far), past_edge = columns[x].past_edge;
        int half_width = half_widths[MIN(above, below < end ? below - y : map->height - y + past_edge)];
        covered = MAX(covered - 1, half_width);
        columns[x] = (column){above, below, half_width, past_edge, covered >= 0};
    }
}

static void cover_over_sides(int width, column *columns) {
    int at_left = 0, at_right = 0; /* how many cells are covered */
    for (int x = 0; x < width; x++) {
        at_left = MAX(at_left, x + columns[x].half_width + 1 - width);
        at_right = MAX(at_right, columns[x].half_width - x);
    }
    for (int x = 0; x < width; x++) columns[x].is_covered |= x < at_left || x >= width - at_right;
}

/* Blocks each run of covered cells. False if memory runs out. */
static bool cover_row(sortie_map *map, int y, const column *columns) {
    int run = 0;
    for (int x = map->width - 1, covered = -1; x >= 0; x--) {
        covered = MAX(covered - 1, columns[x].half_width);
        bool is_covered = covered >= 0 || columns[x].is_covered;
        if (!is_covered && run && !map_block_floor(map, x + 1, y, run, SORTIE_MARGIN)) return false;
        run = is_covered ? run + 1 : 0;
    }
    return !run || map_block_floor(map, 0, y, run, SORTIE_MARGIN);
}

bool map_inflate(sortie_map *map, double cells) {
    int far = (int)fmin(cells, map->height) + 1, *half_widths = NEW(int, far + 1);
    column *columns = NEW(column, map->width);
    bool has_room = columns && half_widths;
    for (int gap = 0; has_room && gap <= far; gap++)
        half_widths[gap] = gap == far ? -1 : (int)fmin(sqrt(cells * cells - (double)gap * gap), map->width);
    if (has_room) begin_columns(map, far, columns);
    for (int y = 0; has_room && y < map->height; y++) {
        measure_row(map, y, far, half_widths, columns);
        if (map->ways.wraps_x) cover_over_sides(map->width, columns);
        has_room = cover_row(map, y, columns);
    }
    memory_free(columns);
    memory_free(half_widths);
    return has_room;
}

bool sortie_map_inflate(sortie_map *map, double radius, sortie_error *error) {
    if (!GIVEN(map, error) || !map_require_one_grid(map, "radius", error)) return false;
    if (!map->kind->has_cells || map->stairs.count)
        return FAIL(error, "a radius needs a grid without stairs; remove it");
    if (!check_number("radius", radius, error)) return false;
    double cells = radius / map_cell_size(map) * (1 + 1e-9); /* 0.15 m is three cells of 0.05 m */
    if (cells < 1 || !map->width) return true;
    return (map_prepare_to_cover(map) && VEC_PUSH(map->radii, cells) && map_inflate(map, cells)) || FAIL_MEMORY(error);
}
