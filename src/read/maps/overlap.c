/* A run of pixels is a rectangle, which is scanned as a convex polygon: within a row of cells it reaches as far as its
 * sides do, once they are clipped to that row. It is shrunk a little first, so that to touch a cell is no overlap. */
#include "read/maps/overlap.h"

#include "base/numbers.h"

#include <math.h>

/* Of a cell or a pixel, whichever is smaller. It is more than a resolution saved as a float drifts over a whole map. */
static const double ROUNDING = 1e-3;

overlay overlay_of(const sortie_frame *mask, const sortie_map *map) {
    sortie_map_info info = sortie_map_describe(map);
    sortie_frame frame = info.frame;
    double dx = (mask->origin.x - frame.origin.x) / frame.resolution, cosine = cos(frame.yaw);
    double dy = (mask->origin.y - frame.origin.y) / frame.resolution, sine = sin(frame.yaw);
    double scale = mask->resolution / frame.resolution, turn = mask->yaw - frame.yaw;
    return (overlay){.corner = {dx * cosine + dy * sine, dy * cosine - dx * sine},
                     .along = {scale * cos(turn), scale * sin(turn)},
                     .inset = ROUNDING / MAX(scale, 1),
                     .width = info.width,
                     .height = info.height};
}

/* The cells, of `count` in a line, that hold some of what lies from `low` to `high`. */
static void cells_between(double low, double high, int count, int *first, int *last) {
    *first = (int)CLAMP(low, 0, count);
    *last = (int)CLAMP(high + 1, 0, count) - 1;
}

footprint footprint_of(const overlay *laid, pixel_run run) {
    footprint shape;
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < 4; i++) {
        double right = i == 1 || i == 2 ? run.left + run.length - laid->inset : run.left + laid->inset;
        double up = i >= 2 ? run.up + 1 - laid->inset : run.up + laid->inset;
        double x = laid->corner.x + right * laid->along.x - up * laid->along.y;
        double y = laid->height - (laid->corner.y + right * laid->along.y + up * laid->along.x);
        shape.corners[i] = (sortie_position){x, y};
        low = MIN(low, y);
        high = MAX(high, y);
    }
    cells_between(low, high, laid->height, &shape.first_row, &shape.last_row);
    return shape;
}

void footprint_columns(const overlay *laid, const footprint *shape, int row, int *first, int *last) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < 4; i++) {
        sortie_position from = shape->corners[i], to = shape->corners[(i + 1) % 4];
        if (from.y == to.y || MAX(from.y, to.y) < row || MIN(from.y, to.y) > row + 1) continue;
        double slope = (to.x - from.x) / (to.y - from.y);
        double enters = from.x + slope * (CLAMP(from.y, row, row + 1) - from.y);
        double leaves = from.x + slope * (CLAMP(to.y, row, row + 1) - from.y);
        low = MIN(low, MIN(enters, leaves));
        high = MAX(high, MAX(enters, leaves));
    }
    cells_between(low, high, laid->width, first, last);
}
