#include "read/maps/ros_image.h"

#include "read/text/document.h"

#include <math.h>

static bool need(const node *root, const char *name, const node **value, sortie_error *error) {
    *value = node_get(root, name);
    for (int i = 0, seen = 0; *value && i < root->count; i += 2)
        if (node_is(root->items[i], name) && seen++)
            return FAIL_AT(error, root->items[i]->where, "%s is given twice; keep one", name);
    return *value ||
           FAIL_AT(error, root->where,
                   "the ROS map has no %s; it needs image, resolution, origin, negate, occupied_thresh and free_thresh",
                   name);
}

static bool read_number(const node *root, const char *name, double least, double most, double *number,
                        sortie_error *error) {
    const node *value;
    if (!need(root, name, &value, error) || !node_number(value, name, NULL, number, error)) return false;
    return (*number >= least && *number <= most) ||
           FAIL_AT(error, value->where, "%s is %g; it must be from %g to %g", name, *number, least, most);
}

static bool read_origin(const node *root, mission_draft *draft, sortie_frame *frame) {
    const node *origin;
    if (!need(root, "origin", &origin, draft->error)) return false;
    if (origin->kind != NODE_LIST || origin->count != 3)
        return node_refuse(origin, "origin", "[x, y, yaw]", draft->error);
    const node *yaw = origin->items[2];
    if (slice_ends_with(slice_of(yaw->text), "nan"))
        return FAIL_AT(draft->error, yaw->where,
                       "the origin's yaw is %s, which some map savers write for no rotation; replace it with 0",
                       yaw->text);
    if (!node_number(origin->items[0], "the origin's x", NULL, &frame->origin.x, draft->error) ||
        !node_number(origin->items[1], "the origin's y", NULL, &frame->origin.y, draft->error) ||
        !node_number(yaw, "the origin's yaw", NULL, &frame->yaw, draft->error))
        return false;
    if (fabs(frame->origin.x) > 1e9 || fabs(frame->origin.y) > 1e9)
        return FAIL_AT(draft->error, origin->where, "the origin must be within 1e9 of 0");
    if (fabs(frame->yaw) > MOST_RADIANS)
        return FAIL_AT(
            draft->error, yaw->where,
            "the origin's yaw is %g, which is more than a full turn; it is in radians, so for degrees write %.9g",
            frame->yaw, frame->yaw * M_PI / 180);
    if (frame->yaw != 0)
        warn_at(draft->options, yaw->where,
                "the origin's yaw of %g is applied here, but nav2's costmap ignores it, so the two will disagree; "
                "rotate the image and set the yaw to 0",
                frame->yaw);
    return true;
}

static bool read_settings(ros_image *ros, mission_draft *draft) {
    const node *root = ros->root, *negate, *mode = node_get(root, "mode");
    sortie_error *error = draft->error;
    int mode_index = ROS_TRINARY;
    if (!read_number(root, "resolution", 1e-6, 1e6, &ros->frame.resolution, error) ||
        !read_origin(root, draft, &ros->frame) ||
        !read_number(root, "occupied_thresh", 0, 1, &ros->occupied_thresh, error) ||
        !read_number(root, "free_thresh", 0, 1, &ros->free_thresh, error) || !need(root, "negate", &negate, error) ||
        !node_boolean(negate, "negate", &ros->negate, error) ||
        (mode && !node_is_null(mode) && !node_choice(mode, "mode", "trinary|scale|raw", &mode_index, error)))
        return false;
    ros->mode = mode_index;
    return ros->mode == ROS_RAW || ros->free_thresh <= ros->occupied_thresh ||
           FAIL_AT(error, node_get(root, "free_thresh")->where,
                   "free_thresh is %g, above the occupied_thresh of %g; swap them, or lower it", ros->free_thresh,
                   ros->occupied_thresh);
}

/* The file's bytes are freed as soon as they are decoded. */
static bool load_picture(const char *path, place named_at, mission_draft *draft, image *picture) {
    arena file = {0};
    slice bytes;
    bool loaded = load_file(path, false, named_at, &draft->files_read, draft->timer, &file, &bytes, draft->error) &&
                  image_read(bytes, path, draft->timer, draft->pool, picture, draft->error);
    arena_free(&file);
    return loaded;
}

bool ros_image_read(slice text, const char *file, mission_draft *draft, ros_image *ros) {
    const node *named;
    if (!document_parse(text, (place){file, 1, 1}, draft->timer, draft->pool, &ros->root, draft->error) ||
        !need(ros->root, "image", &named, draft->error) || !read_settings(ros, draft) ||
        !node_path(named, "image", draft->pool, &ros->image_path, draft->error) ||
        !load_picture(ros->image_path, named->where, draft, &ros->picture))
        return false;
    if (ros->mode == ROS_RAW) ros->picture.opacities = NULL; /* as in nav2 */
    return draft_spend(draft, CELL_WORK * (int64_t)ros_cell_count(ros));
}

int ros_shade_byte(const ros_image *ros, int shade) {
    return (int)lround(shade * 255.0 / ros->picture.white);
}

bool ros_is_unexplored(const ros_image *ros, int shade) {
    if (ros->mode == ROS_RAW)
        return ros_shade_byte(ros, shade) == UINT8_MAX || ros_shade_byte(ros, shade) == UNEXPLORED_GREY;
    int upright = ros->negate ? ros->picture.white - shade : shade;
    bool is_shifted = ros->picture.white == UINT16_MAX && upright == UNEXPLORED_GREY << 8; /* as some tools widen it */
    return is_shifted || ros_shade_byte(ros, upright) == UNEXPLORED_GREY;
}

double ros_darkness(const ros_image *ros, int shade) {
    return (double)(ros->negate ? shade : ros->picture.white - shade) / ros->picture.white;
}

double ros_occupancy(const ros_image *ros, int shade) {
    if (ros->mode == ROS_RAW) return ros_shade_byte(ros, shade) <= 100 ? ros_shade_byte(ros, shade) / 100.0 : NAN;
    double darkness = ros_darkness(ros, shade);
    if (darkness <= ros->free_thresh) return 0;
    if (darkness >= ros->occupied_thresh) return 1;
    if (ros->mode == ROS_TRINARY) return NAN;
    double share = (darkness - ros->free_thresh) / (ros->occupied_thresh - ros->free_thresh);
    return rint(100 * share) == 0 ? 0 : share; /* nav2 keeps whole percents, so a white of 254 is free */
}
