#include "read/maps/ros_map.h"

#include "read/maps/ros_image.h"

#include <math.h>

/* A cell's class is its cost, 1 if it is free, or one of these. */
enum { OCCUPIED = 0, FREE = 1, SLOWEST = 10, UNKNOWN = 255 };

static uint8_t class_of(const ros_image *ros, int shade, bool grey_is_unknown) {
    double occupancy = ros_occupancy(ros, shade);
    bool is_unexplored = grey_is_unknown && ros_is_unexplored(ros, shade);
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

/* Refuses paint that would be floor, though it hardly looks it. */
static bool check_paint(const ros_image *ros, const uint8_t *classes, bool unknown_is_free, mission_draft *draft) {
    const image *picture = &ros->picture;
    for (size_t i = 0; (picture->tints || picture->opacities) && i < ros_cell_count(ros); i++) {
        if (!draft_spend(draft, CELL_WORK)) return false;
        const char *fault = NULL;
        if (classes[i] == FREE && image_tint(picture, i) >= VIVID_COLOUR)
            fault = "has a bright colour, which is floor to some releases of nav2 and not to others; paint it white or "
                    "black";
        if (unknown_is_free && image_opacity(picture, i) == TRANSLUCENT && ros_occupancy(ros, picture->shades[i]) == 1)
            fault = "is a translucent wall, which `unknown: free` would make floor; paint it opaque, or erase it";
        if (fault)
            return FAIL_AT(draft->error, ((place){ros->image_path, 0, 0}), "the pixel at [%zu, %zu] %s",
                           i % picture->width, i / picture->width, fault);
    }
    return true;
}

/* How many cells there are of some kinds. */
typedef struct {
    size_t all, occupied, unknown;
    size_t dark, saved_white;
    size_t unexplored, just_darker, just_lighter; /* by their shade alone */
} census;

/* False if memory runs out. */
static bool take_census(const ros_image *ros, const uint8_t *classes, arena *pool, census *cells) {
    int white = ros->picture.white, step = MAX(white / UINT8_MAX, 1);
    uint32_t *by_shade = TAKE_ZEROS(pool, uint32_t, white + 1);
    if (!by_shade) return false;
    census count = {.all = ros_cell_count(ros)};
    const uint16_t *shades = ros->picture.shades;
    for (size_t i = 0, end; i < count.all; i = end) {
        for (end = i + 1; end < count.all && shades[end] == shades[i] && classes[end] == classes[i];) end++;
        by_shade[shades[i]] += end - i;
        count.occupied += classes[i] == OCCUPIED ? end - i : 0;
        count.unknown += classes[i] == UNKNOWN ? end - i : 0;
    }
    for (int shade = 0; shade <= white; shade++) {
        if (!by_shade[shade]) continue;
        if (ros_darkness(ros, shade) > 0.5) count.dark += by_shade[shade];
        if (ros_shade_byte(ros, shade) == SAVED_WHITE) count.saved_white += by_shade[shade];
        if (ros_is_unexplored(ros, shade)) count.unexplored += by_shade[shade];
        else if (ros_is_unexplored(ros, shade + step)) count.just_darker += by_shade[shade];
        else if (ros_is_unexplored(ros, shade - step)) count.just_lighter += by_shade[shade];
    }
    *cells = count;
    return true;
}

/* Real maps have wide unknown borders, but seldom more than this. */
static const double NEARLY_ALL_OCCUPIED = 0.9, NEARLY_ALL_UNKNOWN = 0.98;

/* Why the settings do not fit the image, or NULL. */
static const char *find_misfit(const ros_image *ros, census cells, bool has_grey_key) {
    if (ros->mode == ROS_RAW)
        return cells.saved_white && !cells.occupied ? "the image has white floor (254), which `mode: raw` makes "
                                                      "unknown, as it makes black free; write `mode: trinary`"
                                                    : NULL;
    if (ros->negate && cells.saved_white && (double)cells.occupied >= NEARLY_ALL_OCCUPIED * (double)cells.all)
        return "the image has white floor (254), and under negate nearly every cell is occupied; write `negate: 0`";
    if (ros->mode == ROS_TRINARY && cells.dark && !cells.occupied && !cells.unknown)
        return "every cell is free by free_thresh, even the dark ones; lower it, as to 0.196";
    if (ros->mode == ROS_SCALE && !has_grey_key && cells.unexplored && cells.just_darker && cells.just_lighter &&
        cells.unexplored <= cells.just_darker + cells.just_lighter)
        return "the grey of unexplored cells (205) is here one shade of a gradient; give the mission `grey: threshold` "
               "if it is floor, or `grey: unknown`";
    return NULL;
}

static bool check_settings(const ros_image *ros, const uint8_t *classes, bool has_grey_key, mission_draft *draft) {
    census cells;
    if (!take_census(ros, classes, draft->pool, &cells)) return FAIL_MEMORY(draft->error);
    const char *misfit = find_misfit(ros, cells, has_grey_key);
    if (misfit) return FAIL_AT(draft->error, ros->root->where, "%s", misfit);
    double occupied = (double)cells.occupied / (double)cells.all, unknown = (double)cells.unknown / (double)cells.all;
    if (occupied >= NEARLY_ALL_OCCUPIED || unknown >= NEARLY_ALL_UNKNOWN)
        warn_at(draft->options, ros->root->where,
                "nearly every cell (%.1f%%) is %s; check negate, mode and the thresholds", 100 * MAX(occupied, unknown),
                occupied > unknown ? "occupied" : "unknown");
    return true;
}

static bool fill(const ros_image *ros, const uint8_t *classes, bool unknown_is_free, mission_draft *draft,
                 sortie_map *map) {
    int width = ros->picture.width, height = ros->picture.height;
    uint8_t *costs = TAKE(draft->pool, uint8_t, ros_cell_count(ros));
    if (!costs) return FAIL_MEMORY(draft->error);
    for (size_t i = 0, cells = ros_cell_count(ros); i < cells; i++)
        costs[i] = classes[i] == UNKNOWN ? unknown_is_free : classes[i];
    if (!sortie_map_fill(map, width, height, costs, draft->error) ||
        !LOCATED(sortie_map_set_frame(map, &ros->frame, draft->error), draft->error, ros->root->where))
        return false;
    for (int y = 0; y < height && !unknown_is_free; y++) {
        if (!draft_spend(draft, (int64_t)CELL_WORK * width)) return false;
        for (int x = 0; x < width; x++)
            if (*classes++ == UNKNOWN && !sortie_map_block(map, x, y, SORTIE_UNEXPLORED, draft->error)) return false;
    }
    return true;
}

static bool read_ros_map(map_text content, const key_values *keys, mission_draft *draft, marked_map *result) {
    const node *unknown = keys->of[KEY_UNKNOWN], *grey = keys->of[KEY_GREY];
    int unknown_is_free = 0, grey_is_unknown = 1;
    if ((unknown && !node_choice(unknown, "unknown", "blocked|free", &unknown_is_free, draft->error)) ||
        (grey && !node_choice(grey, "grey", "threshold|unknown", &grey_is_unknown, draft->error)))
        return false;
    ros_image ros;
    arena_mark mark = draft->pool->top;
    if (!ros_image_read(content.text, content.origin.file, draft, &ros)) return false;
    const uint8_t *classes = classify(&ros, grey_is_unknown, draft->pool);
    if (!classes) return FAIL_MEMORY(draft->error);
    int64_t pass = CELL_WORK * (int64_t)ros_cell_count(&ros);
    if (!draft_spend(draft, pass) || !check_settings(&ros, classes, grey != NULL, draft) ||
        !check_paint(&ros, classes, unknown_is_free, draft) || !draft_spend(draft, pass) ||
        !fill(&ros, classes, unknown_is_free, draft, result->map))
        return false;
    arena_rewind(draft->pool, mark);
    return true;
}

const map_format ROS_MAP = {MAP_ROS, 8, read_ros_map};
