/* PNG by libpng's full API. Its simplified one applies gamma, which turns grey 205 into 231 and a cell's class with it.
 * Every colour type is widened to 16-bit RGBA. */
#include "read/maps/image.h"

#include <errno.h>
#include <png.h>
#include <string.h>

typedef struct {
    slice unread;
    read_timer *timer;
    sortie_error *error;
} png_input;

static void on_read(png_structp png, png_bytep bytes, size_t count) {
    png_input *input = png_get_io_ptr(png);
    if (count > input->unread.length) png_error(png, "it is cut off");
    memcpy(bytes, input->unread.at, count);
    input->unread = slice_after(input->unread, count);
}

static void on_error(png_structp png, png_const_charp message) {
    const png_input *input = png_get_error_ptr(png);
    if (errno == ENOMEM) (void)FAIL_MEMORY(input->error); /* libpng has no codes for its errors */
    else error_set(input->error, SORTIE_BAD_INPUT, "the PNG image is broken: %s; copy or save it again", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

/* An interlaced image comes as seven smaller ones. */
static void read_pass(png_structp png, int pass, png_byte *row, image *picture) {
    const png_input *input = png_get_io_ptr(png);
    bool is_whole = pass < 0;
    int left = is_whole ? 0 : PNG_PASS_START_COL(pass), across = is_whole ? 1 : PNG_PASS_COL_OFFSET(pass);
    int top = is_whole ? 0 : PNG_PASS_START_ROW(pass), down = is_whole ? 1 : PNG_PASS_ROW_OFFSET(pass);
    for (int y = top; y < picture->height && left < picture->width; y += down) {
        if (!timer_spend(input->timer, (int64_t)PIXEL_WORK * picture->width, input->error)) png_longjmp(png, 1);
        png_read_row(png, row, NULL);
        const png_byte *pixel = row;
        for (int x = left; x < picture->width; x += across, pixel += 8)
            image_store(picture, (size_t)y * picture->width + x, png_get_uint_16(pixel), png_get_uint_16(pixel + 2),
                        png_get_uint_16(pixel + 4), png_get_uint_16(pixel + 6));
    }
}

static bool decode(png_structp png, png_infop info, arena *pool, image *picture, sortie_error *error) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours have the better message */
    png_read_info(png, info);
    if (!image_allocate(picture, png_get_image_width(png, info), png_get_image_height(png, info), pool, error))
        return false;
    picture->white = png_get_bit_depth(png, info) == 16 ? UINT16_MAX : UINT8_MAX;
    size_t pixels = (size_t)picture->width * picture->height;
    int type = png_get_color_type(png, info);
    if (type & PNG_COLOR_MASK_COLOR) picture->tints = TAKE(pool, uint8_t, pixels);
    if (type & PNG_COLOR_MASK_ALPHA || png_get_valid(png, info, PNG_INFO_tRNS))
        picture->opacities = TAKE(pool, uint8_t, pixels);
    png_byte *row = TAKE(pool, png_byte, (size_t)picture->width * 8);
    if (pool->failed) return FAIL_MEMORY(error);
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    png_read_update_info(png, info);
    if (png_get_interlace_type(png, info) == PNG_INTERLACE_NONE) read_pass(png, -1, row, picture);
    else
        for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) read_pass(png, pass, row, picture);
    return true;
}

/* libpng reports an error by jumping back here. */
static bool decode_or_jump(png_structp png, png_infop info, arena *pool, image *picture, sortie_error *error) {
    if (setjmp(png_jmpbuf(png))) return false;
    return decode(png, info, pool, picture, error);
}

bool png_read(slice bytes, read_timer *timer, arena *pool, image *picture, sortie_error *error) {
    png_input input = {bytes, timer, error};
    errno = 0;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &input, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info) png_set_read_fn(png, &input, on_read);
    bool read = info ? decode_or_jump(png, info, pool, picture, error) : FAIL_MEMORY(error);
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}
