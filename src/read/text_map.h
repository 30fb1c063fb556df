/* Maps drawn in text. */
#pragma once

#include "read/legend.h"

/* A symbol that is more than wall or floor. */
typedef struct {
    symbol code;
    role what;
    int x, y, line, column;
} map_mark;

typedef VEC(map_mark) map_marks;

typedef struct {
    slice text;
    place origin;     /* of the first character */
    bool is_verbatim; /* the rows are lines of the file, so that each cell has a place of its own */
} drawing;

/* The rows of a `grid` key: a string, or a list of them. */
bool drawing_of(const node *grid, arena *pool, drawing *rows, sortie_error *error);

/* Fills the map, and lists its points: prizes by symbol, and else in reading order. */
bool text_map_read(drawing rows, const legend *symbols, arena *pool, sortie_map *map, map_marks *marks,
                   sortie_error *error);

/* Adds the points to a draft. A prize whose symbol repeats is numbered. */
bool text_map_add_points(const map_marks *marks, const char *file, draft *plan);
