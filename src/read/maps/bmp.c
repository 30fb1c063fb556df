/* Uncompressed BMP by stb_image, of which only that decoder is compiled in. It takes missing bytes for black and trusts
 * a pixel's place in the palette, so both are checked first. */
#include "base/memory.h"
#include "read/maps/image.h"

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_THREAD_LOCALS
#define STBI_NO_FAILURE_STRINGS
#define STBI_MALLOC(size) allocate(size)
#define STBI_REALLOC(block, size) memory_resize((block), (size), 1)
#define STBI_FREE(block) memory_free(block)
#pragma GCC diagnostic ignored "-Wunused-function"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

/* stb_image has no codes for its errors, so errno tells this one from the rest. */
static void *allocate(size_t size) {
    void *block = memory_new(size, 1);
    if (!block) errno = ENOMEM;
    return block;
}

#include <stb_image.h>

enum { FILE_HEADER = 14, INFO_HEADER = 40, PLAIN = 0, BIT_FIELDS = 3, PALETTE_ENTRY = 4, RGBA = 4 };

typedef struct {
    int64_t pixels_at, info_size, width, height, bits, compression;
} bmp_header;

static uint32_t field(slice bytes, int at, int size) {
    uint32_t value = 0;
    while (size--) value = value << 8 | (uint8_t)bytes.at[at + size];
    return value;
}

static bool refuse(const char *why, sortie_error *error) {
    return FAIL(error, "the BMP image %s; save it again as PNG, or as an uncompressed BMP of 24 bits", why);
}

static bool read_header(slice bytes, bmp_header *header, sortie_error *error) {
    if (bytes.length < FILE_HEADER + INFO_HEADER) return refuse("is cut off", error);
    *header = (bmp_header){.pixels_at = field(bytes, 10, 4),
                           .info_size = field(bytes, 14, 4),
                           .width = (int32_t)field(bytes, 18, 4),
                           .height = llabs((int32_t)field(bytes, 22, 4)), /* negative if the top row is first */
                           .bits = field(bytes, 28, 2),
                           .compression = field(bytes, 30, 4)};
    if (header->info_size < INFO_HEADER) return refuse("is of the kind for OS/2", error);
    if (header->compression != PLAIN && header->compression != BIT_FIELDS) return refuse("is compressed", error);
    int64_t bits = header->bits;
    return bits == 1 || bits == 4 || bits == 8 || bits == 24 || bits == 32 ||
           refuse("has other than 1, 4, 8, 24 or 32 bits a pixel", error);
}

static bool check_pixels(slice bytes, bmp_header header, read_timer *timer, sortie_error *error) {
    int64_t stride = (header.width * header.bits + 31) / 32 * 4;
    int64_t colours = (header.pixels_at - FILE_HEADER - header.info_size) / PALETTE_ENTRY;
    if (header.pixels_at + stride * header.height > (int64_t)bytes.length) return refuse("is cut off", error);
    if (header.bits > 8 || colours >= 1 << header.bits) return true;
    for (int64_t y = 0; y < header.height; y++) {
        if (!timer_spend(timer, header.width, error)) return false;
        const uint8_t *row = (const uint8_t *)bytes.at + header.pixels_at + y * stride;
        for (int64_t bit = 0; bit < header.width * header.bits; bit += header.bits)
            if ((uint8_t)(row[bit / 8] << bit % 8) >> (8 - header.bits) >= colours)
                return refuse("has a pixel that is not in its palette", error);
    }
    return true;
}

static bool store_pixels(const uint8_t *rgba, read_timer *timer, image *picture, sortie_error *error) {
    size_t index = 0;
    for (int y = 0; y < picture->height; y++) {
        if (!timer_spend(timer, (int64_t)PIXEL_WORK * picture->width, error)) return false;
        for (int x = 0; x < picture->width; x++, rgba += RGBA)
            image_store(picture, index++, rgba[0] * WIDEN, rgba[1] * WIDEN, rgba[2] * WIDEN, rgba[3] * WIDEN);
    }
    return true;
}

bool bmp_read(slice bytes, read_timer *timer, arena *pool, image *picture, sortie_error *error) {
    bmp_header header;
    if (!read_header(bytes, &header, error) || !image_allocate(picture, header.width, header.height, pool, error) ||
        !check_pixels(bytes, header, timer, error) ||
        !timer_spend(timer, PIXEL_WORK * header.width * header.height, error))
        return false;
    size_t pixels = (size_t)picture->width * picture->height;
    picture->white = UINT8_MAX;
    picture->tints = TAKE(pool, uint8_t, pixels);
    if (header.bits == 32) picture->opacities = TAKE(pool, uint8_t, pixels);
    if (pool->failed) return FAIL_MEMORY(error);
    int width, height, length = bytes.length < INT_MAX ? (int)bytes.length : INT_MAX;
    errno = 0;
    uint8_t *rgba = stbi_load_from_memory((const uint8_t *)bytes.at, length, &width, &height, NULL, RGBA);
    if (!rgba) return errno == ENOMEM ? FAIL_MEMORY(error) : refuse("is broken, or of a rare kind", error);
    bool stored = store_pixels(rgba, timer, picture, error);
    stbi_image_free(rgba);
    return stored;
}
