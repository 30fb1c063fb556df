/* Grey images, from PGM and PNG files. */
#pragma once

#include "read/text/place.h"
#include "read/text/text.h"
#include "read/text/timer.h"

enum { PIXEL_WORK = 10 }; /* rough nanoseconds to decode one */

typedef enum { OPAQUE, TRANSLUCENT, TRANSPARENT } pixel_opacity;

typedef struct {
    int width, height, white; /* the shade of white */
    uint16_t *shades;         /* row by row from the top */
    uint16_t *mean_shades;    /* the plain means of red, green and blue; NULL if every pixel is grey */
    uint8_t *opacities;       /* of pixel_opacity; NULL if the image has no alpha */
} image;

static inline pixel_opacity image_opacity(const image *picture, size_t pixel) {
    return picture->opacities ? picture->opacities[pixel] : OPAQUE;
}

/* Checks the size, then takes room for the shades. */
bool image_allocate(image *picture, long width, long height, arena *pool, sortie_error *error);

/* Errors have no place; the caller knows the file. */
bool pgm_read(slice bytes, read_timer *timer, arena *pool, image *picture, sortie_error *error);
bool png_read(slice bytes, read_timer *timer, arena *pool, image *picture, sortie_error *error);

/* Either of them, by its first bytes. */
bool image_read(slice bytes, const char *path, read_timer *timer, arena *pool, image *picture, sortie_error *error);

/* Fails if the path is that of an image, which people give in place of its ROS .yaml. */
bool refuse_image(const char *path, place where, sortie_error *error);
