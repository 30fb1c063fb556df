#include "read/maps/image.h"

#include "base/map_size.h"
#include "base/memory.h"

bool image_allocate(image *picture, int64_t width, int64_t height, arena *pool, sortie_error *error) {
    if (width < 1 || height < 1) return FAIL(error, "the image is empty");
    if (!map_size_fits(width, height))
        return FAIL(error, "an image of %lld by %lld is past " MAP_SIZE_LIMIT "; crop it or lower its resolution",
                    (long long)width, (long long)height);
    picture->width = (int)width;
    picture->height = (int)height;
    picture->shades = TAKE(pool, uint16_t, width * height);
    return picture->shades || FAIL_MEMORY(error);
}

static bool decode(slice bytes, read_timer *timer, arena *pool, image *picture, sortie_error *error) {
    static const struct {
        const char *mark, *name;
    } OTHERS[] = {{"\xff\xd8", "a JPEG"}, {"GIF8", "a GIF"}, {"II*", "a TIFF"}, {"MM", "a TIFF"}, {"RIFF", "a WebP"},
                  {"P1", "a PBM"},        {"P4", "a PBM"},   {"P3", "a PPM"},   {"P6", "a PPM"}};
    if (begins_with(bytes, "\x89PNG")) return png_read(bytes, timer, pool, picture, error);
    if (begins_with(bytes, "P5") || begins_with(bytes, "P2")) return pgm_read(bytes, timer, pool, picture, error);
    if (begins_with(bytes, "BM")) return bmp_read(bytes, timer, pool, picture, error);
    const char *name = "of an unknown kind";
    for (int i = 0; i < COUNT_OF(OTHERS); i++)
        if (begins_with(bytes, OTHERS[i].mark)) name = OTHERS[i].name;
    return FAIL(error, "the image is %s; convert it to PGM (P2 or P5), PNG or BMP", name);
}

bool image_read(slice bytes, const char *path, read_timer *timer, arena *pool, image *picture, sortie_error *error) {
    *picture = (image){0};
    return LOCATED(decode(bytes, timer, pool, picture, error), error, ((place){path, 0, 0}));
}

bool refuse_image(const char *path, place where, sortie_error *error) {
    if (!has_ending(path, IMAGE_ENDINGS)) return true;
    return FAIL_AT(error, where, "%s is an image, which has no scale; give the ROS map's .yaml that names it", path);
}
