/* The distances of TSPLIB (Reinelt, 1991), and the layouts in which it lists them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define TSPLIB_TYPES "EUC_2D|CEIL_2D|ATT|GEO|MAN_2D|MAX_2D|EUC_3D|MAN_3D|MAX_3D|EXPLICIT"
enum {
    TSPLIB_EUC_2D,
    TSPLIB_CEIL_2D,
    TSPLIB_ATT,
    TSPLIB_GEO,
    TSPLIB_MAN_2D,
    TSPLIB_MAX_2D,
    TSPLIB_EUC_3D,
    TSPLIB_MAN_3D,
    TSPLIB_MAX_3D,
    TSPLIB_EXPLICIT
};

/* How many coordinates a node has. */
static inline int tsplib_axes(int type) {
    return type == TSPLIB_EUC_3D || type == TSPLIB_MAN_3D || type == TSPLIB_MAX_3D ? 3 : 2;
}

/* A triangle listed by columns is the other one listed by rows, so the formats repeat after four. */
#define TSPLIB_FORMATS                                                                                                 \
    "UPPER_ROW|LOWER_ROW|UPPER_DIAG_ROW|LOWER_DIAG_ROW|LOWER_COL|UPPER_COL|LOWER_DIAG_COL|UPPER_DIAG_COL|FULL_MATRIX"
enum { TSPLIB_FULL_MATRIX = 8 };

/* Whether a format lists that entry, reading row by row. */
static inline bool tsplib_lists(int format, size_t row, size_t column) {
    bool is_lower = format & 1, has_diagonal = format & 2;
    return format == TSPLIB_FULL_MATRIX || (row == column ? has_diagonal : (column < row) == is_lower);
}

/* Fills the distances from a node to the first `count`, for any type but TSPLIB_EXPLICIT. */
void tsplib_measure(int type, const double *coordinates, int from, int count, double *times);
