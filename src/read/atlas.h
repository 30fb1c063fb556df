/* Finds a mission's map, and keeps the latest map files for the missions that name them again. */
#pragma once

#include "read/keys.h"
#include "read/text_map.h"

enum { ATLAS_PAGES = 4 };

typedef struct {
    VEC(char) title; /* the path and the settings that shaped the map; empty if the page is */
    legend symbols;
    sortie_map *map;
    map_marks marks;
    int moves;
} atlas_page;

/* All zeros is empty. */
typedef struct {
    atlas_page pages[ATLAS_PAGES];
    int next;
    map_marks marks; /* of a map inside a mission */
} atlas;

/* A map file. */
typedef struct {
    const char *path;
    place named_at;
    const slice *text; /* NULL unless it is read already */
    sortie_format format;
} map_file;

/* Gives the draft its map, with the points drawn on it and its default moves: from `file` if that is not NULL, and
 * else from the keys. */
bool atlas_find(atlas *maps, const map_file *file, const key_values *keys, draft *plan);

void atlas_free(atlas *maps);
