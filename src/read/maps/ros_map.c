#include "read/maps/ros_map.h"

#include "read/maps/ros_image.h"

#include <math.h>

/* A cell's class is its cost, 1 if it is free, or one of these. */
enum { OCCUPIED = 0, FREE = 1, SLOWEST = 10, UNKNOWN = 255 };
enum { UNEXPLORED_GREY = 205 }; /* what the map savers write, of 255 */

static uint8_t class_of(const ros_image *ros, int shade, bool grey_is_unknown) {
    double occupancy = ros_occupancy(ros, shade);
    bool is_unexplored = grey_is_unknown && ros_shade_byte(ros, shade) == UNEXPLORED_GREY;
    if (is_unexplored || isnan(occupancy)) return UNKNOWN;
    return occupancy == 1 ? OCCUPIED : (uint8_t)(FREE + ceil(occupancy * (SLOWEST - FREE)));
}

/* By cell; NULL if memory runs out. */
static const uint8_t *classify(const ros_image *ros, bool grey_is_unknown, arena *pool) {
    const image picture = ros->picture;
    uint8_t *by_shade = TAKE(pool, uint8_t, picture.white + 1), *classes = TAKE(pool, uint8_t, ros_cell_count(ros));
    if (pool->failed) return NULL;
    for (int shade = 0; shade <= picture.white; shade++) by_shade[shade] = class_of(ros, shade, grey_is_unknown);
    for (size_t i = 0, cells = ros_cell_count(ros); i < cells; i++)
        classes[i] = image_opacity(&picture, i) != OPAQUE ? UNKNOWN : by_shade[picture.shades[i]];
    return classes;
}

static void warn_of_traps(const ros_image *ros, const uint8_t *classes, bool has_grey_key, const mission_draft *draft) {
    size_t cells = ros_cell_count(ros), occupied = 0, unknown = 0, grey_floor = 0;
    int grey = (int)lround(UNEXPLORED_GREY / 255.0 * ros->picture.white);
    for (size_t i = 0; i < cells; i++) {
        occupied += classes[i] == OCCUPIED;
        unknown += classes[i] == UNKNOWN;
        grey_floor += (ros->picture.shades[i] == grey) & (classes[i] != OCCUPIED) & (classes[i] != UNKNOWN);
    }
    if (ros_shade_byte(ros, grey) != UNEXPLORED_GREY || ros->negate) grey_floor = 0;
    if (grey_floor && !has_grey_key)
        warn_at(draft->options, node_get(ros->root, "free_thresh")->where,
                "with free_thresh %g%s, %zu cells (%.0f%%) of unexplored grey (205) read as floor, as they do in nav2; "
                "to keep out of them, set `grey: unknown`",
                ros->free_thresh, ros->mode == ROS_SCALE ? " in scale mode" : "", grey_floor,
                100.0 * (double)grey_floor / (double)cells);
    const size_t counts[] = {occupied, unknown, cells - occupied - unknown - grey_floor};
    static const char *const CLASSES[] = {"occupied", "unknown", "free"};
    static const double SUSPECT[] = {0.9, 0.98, 0.99}; /* real maps have wide unknown borders, and thin walls */
    for (int i = 0; i < COUNT_OF(counts); i++)
        if ((double)counts[i] >= SUSPECT[i] * (double)cells)
            warn_at(draft->options, ros->root->where,
                    "nearly every cell (%.1f%%) is %s; check negate, mode and the thresholds",
                    100.0 * (double)counts[i] / (double)cells, CLASSES[i]);
}

static bool fill(const ros_image *ros, const uint8_t *classes, bool unknown_is_free, mission_draft *draft,
                 sortie_map *map) {
    int width = ros->picture.width, height = ros->picture.height;
    uint8_t *costs = TAKE(draft->pool, uint8_t, ros_cell_count(ros));
    if (!costs) return FAIL_MEMORY(draft->error);
    const uint8_t *class = classes;
    for (size_t i = 0, cells = ros_cell_count(ros); i < cells; i++)
        costs[i] = class[i] == UNKNOWN ? unknown_is_free : class[i];
    if (!sortie_map_fill(map, width, height, costs, draft->error) ||
        !LOCATED(sortie_map_set_frame(map, &ros->frame, draft->error), draft->error, ros->root->where))
        return false;
    for (int y = 0; y < height && !unknown_is_free; y++) {
        if (!draft_spend(draft, (int64_t)CELL_WORK * width)) return false;
        for (int x = 0; x < width; x++)
            if (*class ++ == UNKNOWN && !sortie_map_block(map, x, y, SORTIE_UNEXPLORED, draft->error)) return false;
    }
    return true;
}

static bool read_ros_map(map_text content, const key_values *keys, mission_draft *draft, marked_map *result) {
    const node *unknown = keys->of[KEY_UNKNOWN], *grey = keys->of[KEY_GREY];
    int unknown_is_free = 0, grey_is_unknown = 0;
    if ((unknown && !node_choice(unknown, "unknown", "blocked|free", &unknown_is_free, draft->error)) ||
        (grey && !node_choice(grey, "grey", "threshold|unknown", &grey_is_unknown, draft->error)))
        return false;
    ros_image ros;
    arena_mark mark = draft->pool->top;
    if (!ros_image_read(content.text, content.origin.file, draft, &ros)) return false;
    const uint8_t *classes = classify(&ros, grey_is_unknown, draft->pool);
    if (!classes) return FAIL_MEMORY(draft->error);
    int64_t pass = CELL_WORK * (int64_t)ros_cell_count(&ros);
    if (!draft_spend(draft, pass)) return false;
    warn_of_traps(&ros, classes, grey != NULL, draft);
    if (!draft_spend(draft, pass) || !fill(&ros, classes, unknown_is_free, draft, result->map)) return false;
    arena_rewind(draft->pool, mark);
    return true;
}

const map_format ROS_MAP = {MAP_ROS, 8, read_ros_map};
