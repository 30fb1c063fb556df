/* Grey images, from PGM, PNG and BMP files. */
#pragma once

#include "base/numbers.h"
#include "read/text/place.h"
#include "read/text/text.h"
#include "read/text/timer.h"

/* Not all of these are read. */
#define IMAGE_ENDINGS ".png .pgm .pbm .ppm .pnm .bmp .jpg .jpeg .gif .tif .tiff"

enum { PIXEL_WORK = 10 }; /* rough nanoseconds to decode one */

enum { WIDEN = 257 };                          /* from a sample of 8 bits to one of 16 */
enum { PALE_COLOUR = 24, VIVID_COLOUR = 128 }; /* the least tints that are such */

typedef enum { OPAQUE, TRANSLUCENT, TRANSPARENT } pixel_opacity;

typedef struct {
    int width, height, white; /* the shade of white */
    uint16_t *shades;         /* row by row from the top */
    uint8_t *tints;           /* how far the strongest channel is above the weakest, of 255; NULL in a grey image */
    uint8_t *opacities;       /* of pixel_opacity; NULL if the image has no alpha */
} image;

static inline pixel_opacity image_opacity(const image *picture, size_t pixel) {
    return picture->opacities ? picture->opacities[pixel] : OPAQUE;
}

static inline int image_tint(const image *picture, size_t pixel) {
    return picture->tints ? picture->tints[pixel] : 0;
}

/* The samples have 16 bits. Colour becomes grey by the weights of Rec. 601. */
static inline void image_store(image *picture, size_t pixel, int red, int green, int blue, int alpha) {
    int shade = (299 * red + 587 * green + 114 * blue + 500) / 1000;
    picture->shades[pixel] = (uint16_t)(picture->white == UINT8_MAX ? (shade + WIDEN / 2) / WIDEN : shade);
    if (picture->tints)
        picture->tints[pixel] = (uint8_t)((MAX(red, MAX(green, blue)) - MIN(red, MIN(green, blue))) / WIDEN);
    if (picture->opacities)
        picture->opacities[pixel] = alpha == UINT16_MAX ? OPAQUE : alpha ? TRANSLUCENT : TRANSPARENT;
}

/* Checks the size, then takes room for the shades. */
bool image_allocate(image *picture, int64_t width, int64_t height, arena *pool, sortie_error *error);

/* Errors have no place; the caller knows the file. */
bool pgm_read(slice bytes, read_timer *timer, arena *pool, image *picture, sortie_error *error);
bool png_read(slice bytes, read_timer *timer, arena *pool, image *picture, sortie_error *error);
bool bmp_read(slice bytes, read_timer *timer, arena *pool, image *picture, sortie_error *error);

/* Any of them, by its first bytes. */
bool image_read(slice bytes, const char *path, read_timer *timer, arena *pool, image *picture, sortie_error *error);

/* Fails if the path is that of an image, which people give in place of its ROS .yaml. */
bool refuse_image(const char *path, place where, sortie_error *error);
