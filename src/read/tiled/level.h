/* What a Tiled map holds, with its groups, tilesets and templates resolved. Positions are tile coordinates. */
#pragma once

#include "read/draft/draft.h"
#include "read/tiled/shape.h"

/* A member of a property that is a class is called `property.member`. */
typedef struct {
    const char *name, *value;    /* a list's value is its elements, with commas between */
    const char *const *elements; /* of a list, or the number that an enum is saved as */
    int element_count;
    bool is_list;  /* or a set of flags: it stands for each of its elements, which may be none */
    bool is_flags; /* its value is as it was saved: a number, or names with commas between */
} tiled_property;

typedef struct {
    const tiled_property *at;
    int count;
} tiled_properties;

typedef struct missing_tileset {
    const char *path, *reason; /* the reason is a whole message, which names the file */
    place where;               /* it is first named */
    const struct missing_tileset *next;
} missing_tileset;

/* Only the tiles that a tileset says something of have one. All those of a missing tileset share one. */
typedef struct {
    uint32_t id;
    const char *class;
    tiled_properties properties;
    sortie_position size; /* in pixels */
    bool collides;
    const missing_tileset *missing;
    tiled_properties defaults; /* of its class */
} tiled_tile;

typedef struct {
    uint32_t first_gid;
    const tiled_tile *tiles; /* by rising id */
    int tile_count;
    sortie_position tile_size, offset; /* in pixels */
    sortie_position anchor;            /* of its objects, from [0, 0] at the top left to [1, 1] */
} tiled_tileset;

typedef struct {
    const tiled_tileset *at; /* by rising first_gid */
    int count;
} tiled_tilesets;

typedef struct {
    const char *id, *name, *class;
    tiled_properties own, of_template;
    const tiled_tile *tile;
    shape form;
    place where;
    bool is_tile;              /* a tile object, though `tile` may be NULL; its form's box is its image */
    tiled_properties defaults; /* of its class, or else its tile's class */
} tiled_object;

typedef struct {
    sortie_position corner; /* the cell of its first tile, once the layer's offset is added */
    int width, height;
    const uint32_t *gids; /* as they are saved, with the bits that flip a tile */
} tiled_chunk;

/* What a layer or a group passes on to all within it: its own, its class's defaults, and then its group's. */
typedef struct {
    const char *class;
    tiled_properties properties;
} inheritance;

typedef struct tiled_group {
    const char *name;
    const struct tiled_group *outer; /* or NULL */
    inheritance passes_on;
} tiled_group;

typedef struct tiled_layer {
    const char *name;
    place where;
    bool has_objects; /* rather than tiles */
    int count;        /* of its objects or chunks */
    const tiled_object *objects;
    const tiled_chunk *chunks;
    const struct tiled_layer *next;
    const tiled_group *group; /* the innermost that holds it, or NULL */
    inheritance passes_on;
} tiled_layer;

typedef struct {
    place where;
    bool is_infinite, is_isometric;
    int width, height; /* unless it is infinite */
    tiled_tilesets tilesets;
    const tiled_layer *layers;
    const missing_tileset *missing; /* the map's and its templates', used or not; nothing has been said of them */
    double work;                    /* done on it so far, in steps of a few nanoseconds */
    read_timer *timer;
} tiled_level;

/* All of it lies in the draft's pool. */
bool level_load(slice text, const char *file, mission_draft *draft, tiled_level *level);

/* Counts work that is about to be done, and fails if a level asks for too much. */
bool level_spend(tiled_level *level, double work, sortie_error *error);

/* NULL if there is none. A tile's flips do not matter. */
const tiled_tileset *tileset_of(tiled_tilesets tilesets, uint32_t gid);
const tiled_tile *tile_of(tiled_tilesets tilesets, uint32_t gid);

/* The one that it stands on. */
sortie_position object_cell(const tiled_object *object);

/* An object, or a tile in a layer. */
typedef struct {
    const tiled_layer *layer;
    const tiled_object *object; /* or NULL */
    const tiled_tile *tile;     /* or NULL */
    uint32_t gid;               /* of a tile in a layer that has a `tile`, without its flips; else 0 */
    sortie_position cell;       /* that it stands on */
} thing;

enum { KNOWN_TILES = 4096 }; /* in a table by gid, for doing once what like tiles share */

typedef bool thing_visitor(void *context, const thing *one);

/* Goes through the layers from the bottom up, and stops if a visit is false. */
bool level_walk(const tiled_level *level, thing_visitor *visit, void *context);

/* "" if it has none. The class is the first of its own, its template's, its tile's, its layer's and its groups'. */
const char *thing_name(const thing *one);
const char *thing_class(const thing *one);

/* Whether its tile has any collision shape. */
bool thing_collides(const thing *one);

/* The tileset of its tile, if that is missing; else NULL. */
const missing_tileset *thing_missing_tileset(const thing *one);

place thing_place(const thing *one);

/* Its own properties, then its template's, its tile's, its class's defaults, its layer's and its groups'; NULL past the
 * last. A name may come more than once. */
const tiled_property *thing_property_at(const thing *one, int index);

/* The first of that name, in any letter case; NULL if there is none. It counts as work. */
const tiled_property *level_find_property(tiled_level *level, const thing *one, slice name);

/* For messages: "object 7 (Door) in layer 'Things'". */
typedef struct {
    char text[256];
} thing_label;

thing_label thing_describe(const thing *one);
