/* Maps drawn in text. */
#pragma once

#include "read/maps/map_format.h"

extern const map_format TEXT_MAP;

/* The rows of a `grid` key: a string, or a list of them. */
bool text_map_rows(const node *grid, arena *pool, map_text *rows, sortie_error *error);

/* Puts the marks of several floors in the order that those of one map have. */
bool text_map_join_marks(map_marks *marks, const mission_draft *draft);

/* Links the portals among the marks. This comes after all that may block a cell. */
bool text_map_link_portals(const marked_map *drawn, const char *file, mission_draft *draft);

/* Adds the points among the marks to a draft. A prize whose symbol repeats is numbered. */
bool text_map_add_points(const map_marks *marks, const char *file, mission_draft *draft);
