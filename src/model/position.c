/* Positions: from cells to metres and back, and what to say of one that is not walkable. */
#include "base/error.h"
#include "model/locate.h"

#include <math.h>

bool sortie_map_set_frame(sortie_map *map, const sortie_frame *frame, sortie_error *error) {
    if (!GIVEN(map, error) || !GIVEN(frame, error)) return false;
    if (!map->kind->has_cells) return FAIL(error, "%s has no frame", map->kind->name);
    if (!map_require_one_grid(map, "frame", error)) return false;
    if (!(frame->resolution >= 1e-6 && frame->resolution <= 1e6))
        return FAIL(error, "resolution is %g; it must be the metres a cell, from 1e-6 to 1e6", frame->resolution);
    if (!(fabs(frame->origin.x) <= 1e9 && fabs(frame->origin.y) <= 1e9 && isfinite(frame->yaw)))
        return FAIL(error, "the origin must be within 1e9 of 0, and its yaw a number");
    map->has_frame = true;
    map->whole.frame = *frame;
    map->whole.cosine = cos(frame->yaw);
    map->whole.sine = sin(frame->yaw);
    return true;
}

bool sortie_map_set_origin(sortie_map *map, int x, int y, sortie_error *error) {
    if (!GIVEN(map, error)) return false;
    if (!map->kind->has_cells) return FAIL(error, "%s has no origin", map->kind->name);
    if (!map_require_one_grid(map, "origin", error)) return false;
    sortie_position origin = {x, y};
    if (fabs(origin.x) > 1e9 || fabs(origin.y) > 1e9) return FAIL(error, "the origin must be within 1e9 of 0");
    map->whole.origin = origin;
    return true;
}

sortie_position map_turn_to_grid(const sortie_map *map, sortie_position way) {
    return map->has_frame ? turn_to_grid(&map->whole, way) : way;
}

sortie_position map_in_cells(const sortie_map *map, sortie_position at) {
    return in_cells(map, &map->whole, at);
}

sortie_position map_cell_under(const sortie_map *map, sortie_position at) {
    sortie_position cells = from_low_corner(map, &map->whole, at);
    return (sortie_position){floor(cells.x), map->has_frame ? map->height - 1 - floor(cells.y) : floor(cells.y)};
}

bool sortie_map_locate(const sortie_map *map, sortie_position at, int *x, int *y) {
    return map && x && y && map_locate(map, at, x, y);
}

sortie_position sortie_map_centre(const sortie_map *map, int x, int y) {
    if (!map) return (sortie_position){x, y};
    const map_floor *own = map_floor_at(map, x);
    x -= own->left;
    if (!map->has_frame) return (sortie_position){own->origin.x + x, own->origin.y + y, own->index};
    double right = (x + 0.5) * own->frame.resolution, up = (own->height - y - 0.5) * own->frame.resolution;
    return (sortie_position){own->frame.origin.x + right * own->cosine - up * own->sine,
                             own->frame.origin.y + right * own->sine + up * own->cosine, own->index};
}

sortie_position map_position(const sortie_map *map, int place) {
    int past_first = place - map->first_place;
    return sortie_map_centre(map, past_first % map->stride, past_first / map->stride);
}

static bool is_floor(sortie_ground ground) {
    return ground == SORTIE_FLOOR;
}

static bool is_obstacle(sortie_ground ground) {
    return ground != SORTIE_FLOOR && ground != SORTIE_MARGIN;
}

typedef struct {
    double squared; /* distance, in cells */
    int x, y;
} nearest_cell;

/* Looks in growing squares about the closest cell of the floor, until no farther square can do better. */
static nearest_cell find_nearest(const sortie_map *map, sortie_position at, bool (*wanted)(sortie_ground)) {
    nearest_cell best = {INFINITY, 0, 0};
    const map_floor *own = map_floor_of(map, at);
    if (!own) return best;
    sortie_position from = in_cells(map, own, at);
    if (!isfinite(from.x) || !isfinite(from.y)) return best;
    int cx = (int)round(CLAMP(from.x, 0, own->width - 1)), cy = (int)round(CLAMP(from.y, 0, own->height - 1));
    for (int ring = 0; ring < MAX(own->width, own->height) && (ring - 1.0) * (ring - 1.0) <= best.squared; ring++) {
        int left = MAX(cx - ring, 0), right = MIN(cx + ring, own->width - 1);
        bool has_sides = left == cx - ring || right == cx + ring;
        int row_step = has_sides ? 1 : 2 * ring;
        for (int y = has_sides ? MAX(cy - ring, 0) : cy - ring; y <= cy + ring && y < own->height; y += row_step) {
            bool whole_row = y == cy - ring || y == cy + ring;
            for (int x = whole_row ? left : cx - ring; x <= right; x += whole_row ? 1 : 2 * ring) {
                if (!floor_holds(own, own->left + x, y) || !wanted(sortie_map_ground(map, own->left + x, y))) continue;
                double squared = (x - from.x) * (x - from.x) + (y - from.y) * (y - from.y);
                if (squared < best.squared) best = (nearest_cell){squared, own->left + x, y};
            }
        }
    }
    return best;
}

bool sortie_map_nearest(const sortie_map *map, sortie_position at, sortie_position *nearest) {
    if (!map || !nearest) return false;
    nearest_cell best = find_nearest(map, at, is_floor);
    if (isinf(best.squared)) return false;
    *nearest = sortie_map_centre(map, best.x, best.y);
    return true;
}

static int explain_ground(const sortie_map *map, sortie_position at, char *message, size_t size) {
    static const char *const WHERE[] = {[SORTIE_WALL] = "in a wall",
                                        [SORTIE_UNEXPLORED] = "in unknown space (`unknown: free` allows that)",
                                        [SORTIE_KEEPOUT] = "in a keep-out zone",
                                        [SORTIE_STAIRS_UPRIGHT] = "on stairs",
                                        [SORTIE_STAIRS_LEVEL] = "on stairs"};
    const map_floor *own = map_floor_of(map, at);
    int x, y;
    if (!own)
        return format_text(message, size, "is on floor %d, but they run from 0 to %d", at.floor, map->floors.count - 1);
    if (!sortie_map_locate(map, at, &x, &y)) {
        sortie_position low = sortie_map_centre(map, own->left, map->has_frame ? own->height - 1 : 0);
        sortie_position high = sortie_map_centre(map, own->left + own->width - 1, map->has_frame ? 0 : own->height - 1);
        return format_text(message, size, "is off the map, which runs from [%s, %s] to [%s, %s]", SHORT(low.x),
                           SHORT(low.y), SHORT(high.x), SHORT(high.y));
    }
    sortie_ground ground = sortie_map_ground(map, x, y);
    if (ground != SORTIE_MARGIN) return format_text(message, size, "is %s", WHERE[ground]);
    double clearance =
        sqrt(find_nearest(map, sortie_map_centre(map, x, y), is_obstacle).squared) * own->frame.resolution;
    return format_text(message, size, "has a clearance of %s%s, which is within the radius", SHORT(clearance),
                       map->has_frame ? " m" : "");
}

void map_explain_position(const sortie_map *map, sortie_position at, char *message, size_t size) {
    const map_floor *own = map_floor_of(map, at);
    size_t used = own && own->name ? (size_t)format_text(message, size, "on floor %.60s ", own->name) : 0;
    if (used < size) used += (size_t)explain_ground(map, at, message + used, size - used);
    sortie_position nearest;
    if (used >= size || !sortie_map_nearest(map, at, &nearest)) return;
    format_text(message + used, size - used, "; the nearest walkable position is [%s, %s], %s%s away", SHORT(nearest.x),
                SHORT(nearest.y), SHORT(ceil(hypot(nearest.x - at.x, nearest.y - at.y) * 1000) / 1000),
                map->has_frame ? " m" : "");
}
