/* What the readers of maps have in common. */
#pragma once

#include "read/draft/draft.h"
#include "read/draft/key.h"

typedef enum { MAP_TEXT = 1, MAP_MOVINGAI = 2, MAP_ROS = 4, MAP_TABLE = 8, MAP_TILED = 16 } map_kind;

typedef struct {
    slice text;
    place origin;     /* of the first character */
    bool is_verbatim; /* the text is lines of the file, so that each cell has a place of its own */
} map_text;

/* A character's UTF-8 bytes, the first lowest. */
typedef uint32_t symbol;

/* A symbol that is drawn on a map, and is more than ground. */
typedef struct {
    symbol code;
    int role; /* as the legend has it */
    int x, y, line, column;
    symbol key;         /* of a door, or 0 */
    bool is_undeclared; /* a letter that is a prize only by default, and so may stand but once */
    int floor;
} map_mark;

typedef VEC(map_mark) map_marks;

/* A map as its reader gives it. */
typedef struct {
    sortie_map *map;
    map_marks marks;
} marked_map;

typedef struct {
    map_kind kind;
    int moves; /* by default */
    bool (*read)(map_text content, const key_values *keys, mission_draft *draft, marked_map *result);
    bool fills_draft; /* reading it gives the draft more than marks, so each mission reads it anew */

    /* For maps that refer to each other; else NULL. It reads all the draft's floors, and gives their links as a list
     * for the key `links`. */
    bool (*read_floors)(const map_text *contents, const key_values *keys, mission_draft *draft, sortie_map **grids,
                        const node **links);
} map_format;
