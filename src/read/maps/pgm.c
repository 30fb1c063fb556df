/* Netpbm's grey images: P5 with one or two bytes a sample, the high one first, and P2 in text. */
#include "read/maps/image.h"

static void skip_comment(slice *rest) {
    while (rest->length && rest->at[0] != '\n' && rest->at[0] != '\r') *rest = slice_after(*rest, 1);
}

/* -1 if there is none. */
static long take_whole(slice *rest) {
    while (rest->length && (is_blank(rest->at[0]) || rest->at[0] == '#')) {
        if (rest->at[0] == '#') skip_comment(rest);
        else *rest = slice_after(*rest, 1);
    }
    long number = rest->length && is_digit(rest->at[0]) ? 0 : -1;
    for (; rest->length && is_digit(rest->at[0]); *rest = slice_after(*rest, 1))
        if (number < 100000000) number = number * 10 + rest->at[0] - '0';
    return number;
}

static bool read_text_samples(slice rest, read_timer *timer, image *picture, sortie_error *error) {
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        if (!timer_spend(timer, PIXEL_WORK, error)) return false;
        long shade = take_whole(&rest);
        if (shade < 0 || shade > picture->white)
            return FAIL(error, "pixel %zu is missing, or no number from 0 to %d; is the image cut off?", i + 1,
                        picture->white);
        picture->shades[i] = (uint16_t)shade;
    }
    return true;
}

static bool read_binary_samples(slice rest, image *picture, sortie_error *error) {
    size_t count = (size_t)picture->width * picture->height, size = picture->white > 255 ? 2 : 1;
    if (rest.length && rest.at[0] == '#') skip_comment(&rest);
    /* One blank ends the header. A header typed on Windows has two, which the length shows. */
    size_t blanks = rest.length == count * size + 2 && rest.at[0] == '\r' && rest.at[1] == '\n' ? 2 : 1;
    if (rest.length < blanks + count * size)
        return FAIL(error, "the image is cut off: it has %zu bytes of pixels, not %zu; copy or save it again",
                    rest.length - !!rest.length, count * size);
    const uint8_t *restrict bytes = (const uint8_t *)rest.at + blanks;
    uint16_t *restrict shades = picture->shades, brightest = 0;
    for (size_t i = 0; i < count; i++) {
        shades[i] = size == 1 ? bytes[i] : (uint16_t)(bytes[2 * i] << 8 | bytes[2 * i + 1]);
        brightest = shades[i] > brightest ? shades[i] : brightest;
    }
    return brightest <= picture->white ||
           FAIL(error, "a pixel is %d, above the image's maximum of %d; save it again", brightest, picture->white);
}

bool pgm_read(slice bytes, read_timer *timer, arena *pool, image *picture, sortie_error *error) {
    slice rest = slice_after(bytes, 2);
    long width = take_whole(&rest), height = take_whole(&rest), white = take_whole(&rest);
    if (width < 0 || height < 0 || white < 1 || white > UINT16_MAX)
        return FAIL(error, "the PGM header must have a width, a height, and a maximum from 1 to 65535");
    picture->white = (int)white;
    if (!image_allocate(picture, width, height, pool, error)) return false;
    return bytes.at[1] == '2' ? read_text_samples(rest, timer, picture, error)
                              : read_binary_samples(rest, picture, error);
}
