/* The limit on a grid's size. */
#pragma once

#include <sortie/sortie.h>

/* For messages. */
#define MAP_SIZE_LIMIT "the limit of 8192 x 8192 cells"

/* Whether a grid of so many cells is within the limits. It may be empty, and the sides may be any that a file gives. */
static inline bool map_size_fits(int64_t width, int64_t height) {
    return width >= 0 && height >= 0 && width <= SORTIE_MAX_SIDE && height <= SORTIE_MAX_SIDE &&
           width * height <= (int64_t)SORTIE_MAX_CELLS;
}
