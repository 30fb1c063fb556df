/* The cells of a map that a mask's pixels overlap, whatever the origin, resolution and yaw of either. */
#pragma once

#include "read/draft/draft.h"

/* Where a mask lies, in cells from the map's lower left corner. */
typedef struct {
    sortie_position corner; /* its lower left */
    sortie_position along;  /* one pixel to its right */
    double inset;           /* in pixels: an overlap of less is rounding */
    int width, height;      /* of the map */
} overlay;

/* Part of a row of a mask, `up` rows above its lowest. */
typedef struct {
    int left, up, length;
} pixel_run;

/* The outline of a run, and the rows of the map, from the top, that it may overlap. */
typedef struct {
    sortie_position corners[4];
    int first_row, last_row;
} footprint;

overlay overlay_of(const sortie_frame *mask, const sortie_map *map);
footprint footprint_of(const overlay *laid, pixel_run run);

/* The columns that it overlaps in a row; `last` is less than `first` if there are none. */
void footprint_columns(const overlay *laid, const footprint *shape, int row, int *first, int *last);
