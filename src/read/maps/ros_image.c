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
    if (ros->free_thresh > ros->occupied_thresh)
        warn_at(draft->options, node_get(root, "free_thresh")->where,
                "free_thresh is above occupied_thresh, and wins as in nav2; are they swapped?");
    return true;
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

/* False once the time is out, as for the colours. */
static bool warn_of_translucent_walls(const ros_image *ros, const char *path, const mission_draft *draft) {
    const image *picture = &ros->picture;
    size_t count = 0;
    for (size_t i = 0; picture->opacities && i < ros_cell_count(ros); i++) {
        if (picture->opacities[i] != TRANSLUCENT) continue;
        if (!draft_spend(draft, PIXEL_WORK)) return false;
        count += ros_occupancy(ros, picture->shades[i]) == 1;
    }
    if (count)
        warn_at(draft->options, (place){path, 0, 0},
                "%zu pixels have the shade of a wall but are translucent, so they are unknown and not occupied, as in "
                "nav2; paint them opaque",
                count);
    return true;
}

/* As nav2 publishes it: 0 to 100, or -1 for unknown. */
static long published_value(const ros_image *ros, int shade) {
    double occupancy = ros_occupancy(ros, shade);
    return isnan(occupancy) ? -1 : lrint(100 * occupancy);
}

/* Before Jazzy, nav2 took the plain mean of a pixel's channels, and in trinary mode alpha was one of them. */
static bool warn_of_colours(const ros_image *ros, const char *path, const mission_draft *draft) {
    const image *picture = &ros->picture;
    bool counts_alpha = ros->mode == ROS_TRINARY && picture->opacities;
    size_t count = 0;
    for (size_t i = 0; picture->mean_shades && i < ros_cell_count(ros); i++) {
        int shade = picture->shades[i], mean = picture->mean_shades[i];
        if (mean == shade || image_opacity(picture, i) != OPAQUE) continue;
        if (!draft_spend(draft, PIXEL_WORK)) return false;
        if (counts_alpha) mean = (3 * mean + picture->white + 2) / 4;
        count += published_value(ros, mean) != published_value(ros, shade);
    }
    if (count)
        warn_at(draft->options, (place){path, 0, 0},
                "%zu colour pixels are read as in nav2 Jazzy and later, but earlier releases give them another "
                "occupancy; paint them in shades of grey",
                count);
    return true;
}

bool ros_image_read(slice text, const char *file, mission_draft *draft, ros_image *ros) {
    const node *named;
    const char *path;
    if (!document_parse(text, (place){file, 1, 1}, draft->timer, draft->pool, &ros->root, draft->error) ||
        !need(ros->root, "image", &named, draft->error) || !read_settings(ros, draft) ||
        !node_path(named, "image", draft->pool, &path, draft->error) ||
        !load_picture(path, named->where, draft, &ros->picture))
        return false;
    if (ros->mode == ROS_RAW) ros->picture.opacities = NULL; /* as in nav2 */
    return warn_of_translucent_walls(ros, path, draft) && warn_of_colours(ros, path, draft) &&
           draft_spend(draft, CELL_WORK * (int64_t)ros_cell_count(ros));
}

int ros_shade_byte(const ros_image *ros, int shade) {
    return (int)lround(shade * 255.0 / ros->picture.white);
}

double ros_occupancy(const ros_image *ros, int shade) {
    int white = ros->picture.white;
    if (ros->mode == ROS_RAW) return ros_shade_byte(ros, shade) <= 100 ? ros_shade_byte(ros, shade) / 100.0 : NAN;
    double darkness = (double)(ros->negate ? shade : white - shade) / white;
    if (darkness <= ros->free_thresh) return 0;
    if (darkness >= ros->occupied_thresh) return 1;
    return ros->mode == ROS_SCALE ? (darkness - ros->free_thresh) / (ros->occupied_thresh - ros->free_thresh) : NAN;
}
