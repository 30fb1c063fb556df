/* A ROS map's .yaml and image, read as nav2's map server reads them. Maps and masks both begin so. */
#pragma once

#include "read/draft/draft.h"
#include "read/maps/image.h"

enum { UNEXPLORED_GREY = 205, SAVED_WHITE = 254 }; /* what the map savers write, of 255 */

typedef enum { ROS_TRINARY, ROS_SCALE, ROS_RAW } ros_mode;

typedef struct {
    const node *root;
    const char *image_path;
    image picture;
    sortie_frame frame;
    double occupied_thresh, free_thresh;
    bool negate;
    ros_mode mode;
} ros_image;

/* It lasts as long as what the draft's pool now gives. */
bool ros_image_read(slice text, const char *file, mission_draft *draft, ros_image *ros);

/* A shade on the scale of 255. */
int ros_shade_byte(const ros_image *ros, int shade);

/* Whether it is the savers' shade for what was never seen, or under `negate` its inverse. */
bool ros_is_unexplored(const ros_image *ros, int shade);

/* What the thresholds are compared with: from 0 for white to 1 for black, or the reverse under `negate`. */
double ros_darkness(const ros_image *ros, int shade);

/* 0 is free and 1 occupied. Only the scale and raw modes give values between. NAN is unknown. */
double ros_occupancy(const ros_image *ros, int shade);

static inline size_t ros_cell_count(const ros_image *ros) {
    return (size_t)ros->picture.width * ros->picture.height;
}
