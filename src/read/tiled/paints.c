#include "read/tiled/paints.h"

#include "base/memory.h"

bool paints_locate(const paint_grid *grid, sortie_position cell, int *x, int *y) {
    if (!bounds_hold(grid->cells, cell)) return false;
    *x = (int)(cell.x - grid->cells.low.x);
    *y = (int)(cell.y - grid->cells.low.y);
    return true;
}

paint paints_at(const paint_grid *grid, sortie_position cell) {
    int x, y;
    return paints_locate(grid, cell, &x, &y) ? grid->paints[(size_t)y * grid->width + x] : PAINTED_WALL;
}

void paints_lay(paint_grid *grid, sortie_position cell, paint brush) {
    int x, y;
    if (!paints_locate(grid, cell, &x, &y)) return;
    uint8_t *painted = &grid->paints[(size_t)y * grid->width + x];
    if (*painted < brush) *painted = brush;
}

static bool is_walkable(const paint_grid *grid, paint found) {
    return found == UNPAINTED ? !grid->needs_floor : found != PAINTED_WALL;
}

static sortie_position wrap_around(const paint_grid *grid, sortie_position cell) {
    sortie_position low = grid->cells.low;
    if (grid->wraps_x) cell.x = low.x + fmod(cell.x - low.x + grid->width, grid->width);
    if (grid->wraps_y) cell.y = low.y + fmod(cell.y - low.y + grid->height, grid->height);
    return cell;
}

/* A side is a run of open cells in the ring around it. */
bool paints_have_one_side(const paint_grid *grid, sortie_position cell) {
    static const sortie_position RING[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    bool is_open[COUNT_OF(RING)], has_straight_step = false;
    for (int i = 0; i < COUNT_OF(RING); i++) {
        paint found = paints_at(grid, wrap_around(grid, position_sum(cell, RING[i])));
        is_open[i] = is_walkable(grid, found) && found != PAINTED_FENCED_POINT;
        has_straight_step |= is_open[i] && i % 2 == 0;
    }
    int sides = 0;
    for (int i = 0; i < COUNT_OF(RING); i++) sides += is_open[i] && !is_open[(i + 1) % COUNT_OF(RING)];
    return has_straight_step && sides <= 1;
}

bool paints_fill_map(paint_grid *grid, sortie_map *map, sortie_error *error) {
    uint8_t *costs = grid->paints;
    for (size_t i = 0; i < (size_t)grid->width * grid->height; i++) costs[i] = is_walkable(grid, grid->paints[i]);
    return sortie_map_fill(map, grid->width, grid->height, costs, error) &&
           sortie_map_set_origin(map, (int)grid->cells.low.x, (int)grid->cells.low.y, error);
}
