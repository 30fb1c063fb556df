/* Reads a mission's map, and keeps the latest map files for the missions that name them again. */
#pragma once

#include "read/maps/map_format.h"
#include "read/text/warning_log.h"

enum { CACHED_MAPS = 4 };

typedef struct {
    byte_vec identity; /* all that shaped the map: its path, keys and listed symbols; empty if the entry is */
    const map_format *format;
    marked_map drawn;
    byte_vec warnings; /* which the caller is told once, but every mission on the map has */
} cached_map;

/* The caller's own, which stands for every mission's. */
typedef struct {
    const sortie_map *map; /* or NULL */
    sortie_map *to_shape;  /* the same, until a mission has had it; or NULL */
    int moves;
} given_map;

/* All zeros but for the first two fields is empty. */
typedef struct {
    const map_format *(*format_of)(const char *path, slice text); /* NULL for a file that is no map */
    warning_log *log;
    cached_map entries[CACHED_MAPS];
    int oldest;
    byte_vec wanted; /* the identity that is sought */
    given_map given;
    marked_map own; /* the map of a `grid`, which belongs to its mission */
} map_cache;

typedef struct {
    const char *path;
    place named_at;
    const map_format *format; /* NULL unless the file is read already */
    slice text;
} map_file;

/* These give the draft its map, with the points drawn on it and its default moves. With floors, the file is
 * the one that lists them. */
bool map_from_file(map_cache *maps, map_file file, const key_values *keys, mission_draft *draft);
bool map_from_caller(given_map *given, const key_values *keys, mission_draft *draft);
bool map_from_grid(map_cache *maps, const key_values *keys, mission_draft *draft);

void map_cache_free(map_cache *maps);
