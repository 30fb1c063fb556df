/* The cells of a level, while its things are laid on them. */
#pragma once

#include "read/tiled/shape.h"

/* What lies on a cell. A higher one wins. */
typedef enum {
    UNPAINTED,
    PAINTED_FLOOR,
    PAINTED_WALL,
    PAINTED_POINT,
    PAINTED_FENCED_POINT, /* a thin wall passes through its cell */
    PAINTED_EXIT,         /* a goal or a link's end, which in a wall is open to both sides */
    PAINTED_DOOR
} paint;

typedef struct {
    bounds cells;
    int width, height;
    uint8_t *paints;
    bool wraps_x, wraps_y;
    bool needs_floor; /* a cell that is unpainted is a wall */
} paint_grid;

/* Finds the column and row of a cell. False if it is beyond the map. */
bool paints_locate(const paint_grid *grid, sortie_position cell, int *x, int *y);

/* Beyond the map there is wall, and nothing can be laid. */
paint paints_at(const paint_grid *grid, sortie_position cell);
void paints_lay(paint_grid *grid, sortie_position cell, paint brush);

/* Whether a point in the cell of a thin wall can be reached from one side of that wall, and from no other. */
bool paints_have_one_side(const paint_grid *grid, sortie_position cell);

/* This uses up the paints. */
bool paints_fill_map(paint_grid *grid, sortie_map *map, sortie_error *error);
