#include "read/maps/image.h"

#include "base/map_size.h"

#include <string.h>

bool image_allocate(image *picture, long width, long height, arena *pool, sortie_error *error) {
    if (width < 1 || height < 1) return FAIL(error, "the image is empty");
    if (!map_size_fits(width, height))
        return FAIL(error,
                    "an image of %ld by %ld is past the limit of 8192 x 8192 cells; crop it or lower its resolution",
                    width, height);
    picture->width = (int)width;
    picture->height = (int)height;
    picture->shades = TAKE(pool, uint16_t, width * height);
    return picture->shades || FAIL_MEMORY(error);
}

bool image_read(slice bytes, const char *path, read_timer *timer, arena *pool, image *picture, sortie_error *error) {
    *picture = (image){0};
    bool read = !strncmp(bytes.at, "\x89PNG", 4) ? png_read(bytes, timer, pool, picture, error)
                : !strncmp(bytes.at, "P5", 2) || !strncmp(bytes.at, "P2", 2)
                    ? pgm_read(bytes, timer, pool, picture, error)
                    : FAIL(error, "the image is neither PGM (P2 or P5) nor PNG; convert it to one of them");
    return LOCATED(read, error, ((place){path, 0, 0}));
}

bool refuse_image(const char *path, place where, sortie_error *error) {
    if (!has_ending(path, ".pgm .png")) return true;
    return FAIL_AT(error, where, "%s is an image, which has no scale; give the ROS map's .yaml that names it", path);
}
