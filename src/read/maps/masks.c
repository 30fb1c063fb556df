#include "read/maps/masks.h"

#include "read/maps/ros_image.h"

#include <math.h>
#include <string.h>

/* What a mask does to the floor under it. */
typedef struct {
    const char *key;
    /* The cost that an occupancy gives, or INFINITY to block. Sets `doubt` where it may not be what was meant. */
    double (*cost_of)(double occupancy, const void *settings, const char **doubt);
    const void *settings;
    double see_through;  /* the occupancy of a pixel that is not opaque */
    const char *if_idle; /* what to say of a mask that changes no cell */
} mask_filter;

typedef struct {
    double cost;
    const char *doubt; /* or NULL */
    size_t cells;      /* of floor that it met */
} shade_effect;

typedef struct {
    const char *path;
    ros_image ros;
    shade_effect *effects; /* by shade, and then for what is not opaque */
    int effect_count;
} mask;

static bool load_mask(const node *named, const mask_filter *filter, mission_draft *draft, mask *loaded) {
    slice text;
    if (!node_path(named, filter->key, draft->pool, &loaded->path, draft->error) ||
        !refuse_image(loaded->path, named->where, draft->error) ||
        !draft_load(draft, loaded->path, true, named->where, &text) ||
        !ros_image_read(text, loaded->path, draft, &loaded->ros))
        return false;
    int white = loaded->ros.picture.white;
    loaded->effect_count = white + 2;
    if (!(loaded->effects = TAKE_ZEROS(draft->pool, shade_effect, loaded->effect_count)))
        return FAIL_MEMORY(draft->error);
    for (int shade = 0; shade < loaded->effect_count; shade++) {
        shade_effect *effect = &loaded->effects[shade];
        double occupancy = shade <= white ? ros_occupancy(&loaded->ros, shade) : filter->see_through;
        effect->cost = filter->cost_of(occupancy, filter->settings, &effect->doubt);
    }
    return true;
}

/* Makes `extent` plain floor where the mask lies, so that it finds the pixel at a position. */
static bool fill_extent(const ros_image *ros, mission_draft *draft, sortie_map *extent) {
    uint8_t *costs = TAKE(draft->pool, uint8_t, ros_cell_count(ros));
    if (!costs || !extent) return FAIL_MEMORY(draft->error);
    memset(costs, 1, ros_cell_count(ros));
    return sortie_map_fill(extent, ros->picture.width, ros->picture.height, costs, draft->error) &&
           LOCATED(sortie_map_set_frame(extent, &ros->frame, draft->error), draft->error, ros->root->where);
}

static bool lay_over(mask *laid, const sortie_map *extent, sortie_map *map, mission_draft *draft) {
    sortie_error *error = draft->error;
    const image *picture = &laid->ros.picture;
    sortie_map_info size = sortie_map_describe(map);
    for (int y = 0; y < size.height; y++) {
        if (!draft_spend(draft, (int64_t)PIXEL_WORK * size.width)) return false;
        for (int x = 0, column, row; x < size.width; x++) {
            if (!sortie_map_cost(map, x, y) || !sortie_map_locate(extent, sortie_map_centre(map, x, y), &column, &row))
                continue;
            size_t pixel = (size_t)row * picture->width + column;
            bool is_opaque = image_opacity(picture, pixel) == OPAQUE;
            shade_effect *effect = &laid->effects[is_opaque ? picture->shades[pixel] : laid->effect_count - 1];
            effect->cells++;
            if (effect->cost > 1 && !(isinf(effect->cost) ? sortie_map_block(map, x, y, SORTIE_KEEPOUT, error)
                                                          : sortie_map_slow(map, x, y, effect->cost, error)))
                return false;
        }
    }
    return true;
}

/* Warns once of each doubt, and of a mask that misses the map or does nothing to it. */
static void warn_of_doubts(mask *laid, const char *if_idle, const mission_draft *draft, place where) {
    bool covers_floor = false, has_effect = false;
    for (int i = 0; i < laid->effect_count; i++) {
        const char *doubt = laid->effects[i].doubt;
        covers_floor |= laid->effects[i].cells > 0;
        has_effect |= laid->effects[i].cells && laid->effects[i].cost > 1;
        if (!doubt || !laid->effects[i].cells) continue;
        size_t cells = 0;
        for (shade_effect *same = &laid->effects[i]; same < laid->effects + laid->effect_count; same++)
            if (same->doubt == doubt) cells += same->cells, same->doubt = NULL;
        warn_at(draft->options, where, "over %zu of the map's cells, %s %s", cells, laid->path, doubt);
    }
    if (!covers_floor)
        warn_at(draft->options, where, "%s covers no floor of the map; check its origin and resolution", laid->path);
    else if (!has_effect) warn_at(draft->options, where, "%s %s", laid->path, if_idle);
}

static bool apply_mask(const node *named, mask_filter filter, mission_draft *draft, sortie_map *map) {
    arena_mark mark = draft->pool->top;
    mask laid;
    sortie_map *extent = sortie_map_create();
    bool applied = load_mask(named, &filter, draft, &laid) && fill_extent(&laid.ros, draft, extent) &&
                   lay_over(&laid, extent, map, draft);
    sortie_map_destroy(extent);
    if (!applied) return false;
    warn_of_doubts(&laid, filter.if_idle, draft, named->where);
    arena_rewind(draft->pool, mark);
    return true;
}

static double keepout_cost(double occupancy, const void *settings, const char **doubt) {
    (void)settings;
    if (occupancy != 0 && occupancy != 1)
        *doubt = "is grey or unknown, which keeps nothing out; paint it black to do so";
    return occupancy == 1 ? INFINITY : 1;
}

bool keepout_read(const node *named, mission_draft *draft, sortie_map *map) {
    static const char IDLE[] = "blocks no floor of the map; check its zones, origin, negate and thresholds";
    return apply_mask(named, (mask_filter){"keepout", keepout_cost, NULL, 0, IDLE}, draft, map);
}

typedef struct {
    double base, multiplier;
    double full_speed; /* in the unit of the limits */
    bool is_percent;
} speed_scale;

/* As nav2's SpeedFilter: a value of 0 is no limit, and neither is a limit of 0 or one out of range. */
static double speed_cost(double occupancy, const void *settings, const char **doubt) {
    const speed_scale *scale = settings;
    double value = rint(100 * occupancy), limit = scale->base + scale->multiplier * value;
    if (value == 0) return 1;
    if (isnan(value)) {
        *doubt = "is unknown, which sets no limit; shades of grey need `mode: scale`";
        return 1;
    }
    if (limit <= 1e-9 || (scale->is_percent && limit > 100)) {
        *doubt = "gives a limit of 0 or out of range, which is no limit, as in nav2; check base and multiplier";
        return 1;
    }
    if (scale->full_speed / limit > MOST_COST)
        *doubt = "gives a limit under 1/255 of the speed, which is raised to that";
    return fmin(scale->full_speed / limit, MOST_COST);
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
    static const char IDLE[] = "slows no floor of the map; check its zones, origin and mode, and base and multiplier";
    return apply_mask(fields[PATH], (mask_filter){"speed_mask", speed_cost, &scale, NAN, IDLE}, draft, map);
}
