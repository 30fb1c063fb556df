#include "read/maps/masks.h"

#include "read/maps/overlap.h"
#include "read/maps/ros_image.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *path;
    place named_at;
    ros_image ros;
} mask;

static bool load_mask(const node *named, const char *key, mission_draft *draft, mask *loaded) {
    slice text;
    loaded->named_at = named->where;
    return node_path(named, key, draft->pool, &loaded->path, draft->error) &&
           refuse_image(loaded->path, named->where, draft->error) &&
           draft_load(draft, loaded->path, true, named->where, &text) &&
           ros_image_read(text, loaded->path, draft, &loaded->ros);
}

static bool refuse_miss(const mask *laid, sortie_error *error) {
    sortie_frame frame = laid->ros.frame;
    return FAIL_AT(error, laid->named_at,
                   "%s misses the map's floor, with its origin at [%g, %g] and its resolution of %g; correct them",
                   laid->path, frame.origin.x, frame.origin.y, frame.resolution);
}

/* What a pixel of a keep-out mask is. A faint one keeps nothing out, though it looks as if it were meant to. */
typedef enum { BLANK = 1, FAINT = 2, PAINT = 4, ANY_INK = BLANK | FAINT | PAINT } ink;

static ink ink_of_shade(const ros_image *ros, int shade) {
    static const double VISIBLE = 0.05;
    if (ros_is_unexplored(ros, shade)) return FAINT;
    if (ros_occupancy(ros, shade) != 0) return PAINT;
    return ros->mode != ROS_RAW && ros_darkness(ros, shade) > VISIBLE ? FAINT : BLANK;
}

/* By pixel; NULL if memory runs out. */
static const uint8_t *find_inks(const ros_image *ros, arena *pool) {
    const image picture = ros->picture;
    uint8_t *by_shade = TAKE(pool, uint8_t, picture.white + 1), *inks = TAKE(pool, uint8_t, ros_cell_count(ros));
    if (pool->failed) return NULL;
    for (int shade = 0; shade <= picture.white; shade++) by_shade[shade] = ink_of_shade(ros, shade);
    for (size_t i = 0, pixels = ros_cell_count(ros); i < pixels; i++)
        inks[i] = image_opacity(&picture, i) == TRANSPARENT ? BLANK
                  : image_tint(&picture, i) >= PALE_COLOUR  ? PAINT
                                                            : by_shade[picture.shades[i]];
    return inks;
}

/* A search for the cells under some kinds of ink. Those under paint alone are blocked. */
typedef struct {
    ink sought;
    bool has_pixels, meets_map, meets_floor, meets_keepout;
} ink_search;

static bool visit_run(const overlay *laid, pixel_run run, ink_search *search, mission_draft *draft, sortie_map *map) {
    footprint shape = footprint_of(laid, run);
    search->has_pixels = true;
    for (int y = shape.first_row, first, last; y <= shape.last_row; y++) {
        footprint_columns(laid, &shape, y, &first, &last);
        if (last < first) last = first - 1;
        if (!draft_spend(draft, (int64_t)PIXEL_WORK * (last - first + 2))) return false;
        search->meets_map |= first <= last;
        for (int x = first; x <= last; x++) {
            sortie_ground ground = sortie_map_ground(map, x, y);
            search->meets_keepout |= ground == SORTIE_KEEPOUT;
            if (ground != SORTIE_FLOOR) continue;
            search->meets_floor = true;
            if (search->sought == PAINT && !sortie_map_block(map, x, y, SORTIE_KEEPOUT, draft->error)) return false;
        }
    }
    return true;
}

static bool visit_ink(const ros_image *ros, const uint8_t *inks, ink_search *search, mission_draft *draft,
                      sortie_map *map) {
    overlay laid = overlay_of(&ros->frame, map);
    int width = ros->picture.width;
    for (int up = ros->picture.height - 1; up >= 0; up--, inks += width) {
        if (!draft_spend(draft, (int64_t)PIXEL_WORK * width)) return false;
        for (int x = 0; x < width; x++) {
            int left = x;
            while (x < width && inks[x] & search->sought) x++;
            if (x > left && !visit_run(&laid, (pixel_run){left, up, x - left}, search, draft, map)) return false;
        }
    }
    return true;
}

static bool keep_out(const mask *laid, mission_draft *draft, sortie_map *map) {
    const uint8_t *inks = find_inks(&laid->ros, draft->pool);
    if (!inks) return FAIL_MEMORY(draft->error);
    ink_search paint = {PAINT}, faint = {FAINT}, any = {ANY_INK};
    if (!visit_ink(&laid->ros, inks, &paint, draft, map)) return false;
    if (paint.meets_floor) return true;
    if (!visit_ink(&laid->ros, inks, &faint, draft, map) || !visit_ink(&laid->ros, inks, &any, draft, map))
        return false;
    if ((paint.has_pixels && !paint.meets_map) || !(any.meets_floor || any.meets_keepout))
        return refuse_miss(laid, draft->error);
    if (faint.meets_floor)
        return FAIL_AT(draft->error, laid->named_at, "%s keeps nothing out; %s", laid->path,
                       laid->ros.mode == ROS_RAW
                           ? "in raw mode, paint the zones with 100, or write `mode: trinary`"
                           : "its grey is unexplored (205) or free by its free_thresh, so paint the zones black");
    warn_at(draft->options, laid->named_at, "%s blocks no floor that was not blocked already", laid->path);
    return true;
}

bool keepout_read(const node *named, mission_draft *draft, sortie_map *map) {
    arena_mark mark = draft->pool->top;
    mask laid;
    if (!load_mask(named, "keepout", draft, &laid) || !keep_out(&laid, draft, map)) return false;
    arena_rewind(draft->pool, mark);
    return true;
}

typedef struct {
    double base, multiplier;
    double full_speed; /* in the unit of the limits */
    bool is_percent;
} speed_scale;

typedef struct {
    double cost;       /* 0 if it sets no limit */
    const char *fault; /* why it must not lie over floor, or NULL */
} speed_limit;

/* As in nav2's SpeedFilter, a value of 0 is no limit, and neither is more than 100%. */
static speed_limit limit_of(const ros_image *ros, int shade, const speed_scale *scale) {
    double value = rint(100 * ros_occupancy(ros, shade)), limit = scale->base + scale->multiplier * value;
    if (value == 0 || (isnan(value) && ros_is_unexplored(ros, shade)) || (scale->is_percent && limit > 100))
        return (speed_limit){0};
    if (isnan(value)) return (speed_limit){0, "is unknown, and so no limit; shades of grey need `mode: scale`"};
    if (limit <= 1e-9)
        return (speed_limit){0, "gives a limit of 0 or less, which to nav2 is none; paint it lighter, use `mode: "
                                "scale` with thresholds of 0 and 1, or correct base and multiplier. To forbid the "
                                "floor, use keepout"};
    if (scale->full_speed / limit > MOST_COST)
        return (speed_limit){0, "gives a limit under 1/255 of the speed; paint it lighter, or use keepout"};
    return (speed_limit){scale->full_speed / limit};
}

static speed_limit limit_at(const image *picture, const speed_limit *by_shade, size_t pixel) {
    speed_limit limit = by_shade[picture->shades[pixel]];
    pixel_opacity opacity = image_opacity(picture, pixel);
    if (opacity == OPAQUE) return limit;
    bool is_paint = opacity == TRANSLUCENT && (limit.cost > 0 || limit.fault);
    return (speed_limit){0, is_paint ? "is translucent, which to nav2 is unknown; paint it opaque" : NULL};
}

/* Makes `extent` plain floor where the mask lies, so that it finds the pixel at a position. */
static bool fill_extent(const ros_image *ros, mission_draft *draft, sortie_map *extent) {
    uint8_t *costs = TAKE(draft->pool, uint8_t, ros_cell_count(ros));
    if (!costs || !extent) return FAIL_MEMORY(draft->error);
    memset(costs, 1, ros_cell_count(ros));
    return sortie_map_fill(extent, ros->picture.width, ros->picture.height, costs, draft->error) &&
           sortie_map_set_frame(extent, &ros->frame, draft->error);
}

/* Each cell takes the limit at its centre. */
static bool slow_down(const mask *laid, const speed_scale *scale, const sortie_map *extent, mission_draft *draft,
                      sortie_map *map) {
    const image *picture = &laid->ros.picture;
    speed_limit *by_shade = TAKE(draft->pool, speed_limit, picture->white + 1);
    if (!by_shade) return FAIL_MEMORY(draft->error);
    for (int shade = 0; shade <= picture->white; shade++) by_shade[shade] = limit_of(&laid->ros, shade, scale);
    sortie_map_info size = sortie_map_describe(map);
    bool meets_floor = false, sets_limit = false;
    for (int y = 0; y < size.height; y++) {
        if (!draft_spend(draft, (int64_t)PIXEL_WORK * size.width)) return false;
        for (int x = 0, column, row; x < size.width; x++) {
            bool is_floor = sortie_map_cost(map, x, y);
            if (!is_floor && (sets_limit || sortie_map_ground(map, x, y) != SORTIE_KEEPOUT)) continue;
            if (!sortie_map_locate(extent, sortie_map_centre(map, x, y), &column, &row)) continue;
            size_t pixel = (size_t)row * picture->width + column;
            speed_limit limit = limit_at(picture, by_shade, pixel);
            meets_floor = true;
            sets_limit |= limit.cost > 0;
            if (is_floor && limit.fault)
                return FAIL_AT(draft->error, laid->named_at, "in %s, the shade %d of the pixel at [%d, %d] %s",
                               laid->path, picture->shades[pixel], column, row, limit.fault);
            if (limit.cost > 1 && !sortie_map_slow(map, x, y, limit.cost, draft->error)) return false;
        }
    }
    if (!meets_floor) return refuse_miss(laid, draft->error);
    return sets_limit || FAIL_AT(draft->error, laid->named_at,
                                 "%s sets no limit on any floor; it needs grey zones on the map, `mode: scale` with "
                                 "thresholds of 0 and 1, and a base and multiplier that give at most 100%%",
                                 laid->path);
}

static bool apply_speed_mask(const node *named, const speed_scale *scale, mission_draft *draft, sortie_map *map) {
    arena_mark mark = draft->pool->top;
    mask laid;
    sortie_map *extent = sortie_map_create();
    bool applied = load_mask(named, "speed_mask", draft, &laid) && fill_extent(&laid.ros, draft, extent) &&
                   slow_down(&laid, scale, extent, draft, map);
    sortie_map_destroy(extent);
    if (applied) arena_rewind(draft->pool, mark);
    return applied;
}

bool speed_mask_read(const node *given, mission_draft *draft, sortie_map *map) {
    enum { PATH, BASE, MULTIPLIER, UNIT, FIELD_COUNT };
    static const char *const FIELDS[FIELD_COUNT] = {"file", "base", "multiplier", "unit"};
    const node *fields[FIELD_COUNT] = {given};
    sortie_error *error = draft->error;
    speed_scale scale = {.base = 100, .multiplier = -1};
    int is_absolute = 0;
    if ((given->kind == NODE_MAPPING && !node_match(given, FIELDS, FIELD_COUNT, fields, error)) ||
        (fields[BASE] && !node_number(fields[BASE], "base", NULL, &scale.base, error)) ||
        (fields[MULTIPLIER] && !node_number(fields[MULTIPLIER], "multiplier", NULL, &scale.multiplier, error)) ||
        (fields[UNIT] && !node_choice(fields[UNIT], "unit", "percent|m/s", &is_absolute, error)))
        return false;
    if (!fields[PATH]) return FAIL_AT(error, given->where, "the speed mask has no file; give file: mask.yaml");
    scale.is_percent = !is_absolute;
    scale.full_speed = is_absolute ? draft->rules.speed : 100;
    return apply_speed_mask(fields[PATH], &scale, draft, map);
}
