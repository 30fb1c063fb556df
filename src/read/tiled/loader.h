/* What the loaders of a map's parts share: its files, and the values in their elements. */
#pragma once

#include "read/tiled/element.h"
#include "read/tiled/level.h"

/* A tileset, a template or a project in a file of its own. */
typedef struct {
    const char *path, *tag;
    const element *root; /* NULL for a tileset that is missing */
    size_t size;
    const missing_tileset *missing;
    const void *loaded; /* what its loader made of it */
} tiled_file;

typedef struct tiled_project tiled_project;

/* A failure is sticky, in `tree`, and what is loaded after it is harmless but means nothing. */
typedef struct {
    mission_draft *draft;
    tiled_level *level;
    tree_builder tree;
    tiled_file *files;
    int file_count;
    tiled_project *projects;
    VEC(tiled_property) pending; /* of the element at hand */
    size_t bytes_read, cells_read, properties_made;
    sortie_position tile_size;
    basis screen_to_cells, object_to_cells; /* of pixels; they differ on an isometric map */
} loader;

#define REFUSE(load, culprit, ...) ((load)->tree.where = (culprit)->where, tree_refuse(&(load)->tree, __VA_ARGS__))

/* Zeros; NULL if memory runs out, or after any failure. */
void *loader_take(loader *load, size_t count, size_t size);

/* As level_spend; false after any failure. */
bool loader_spend(loader *load, double work);

/* "" if it is absent. */
const char *text_of(const element *of, const char *name);

double number_of(loader *load, const element *of, const char *name, double otherwise);
uint32_t whole_of(loader *load, const element *of, const char *name, uint32_t least, uint32_t most);

/* Tiled 1.9 alone calls it `class`. */
const char *class_of(const element *of);

tiled_properties properties_of(loader *load, const element *of);

/* The members of the project's class of that name, if it has one of the uses. */
tiled_properties defaults_of(loader *load, const char *class, int uses);

tiled_properties properties_join(loader *load, tiled_properties first, tiled_properties then);

/* NULL on failure, as for the next. */
const element *loader_parse(loader *load, slice text, const char *file, const char *tag);

/* The file that an attribute names, read once however often it is named. */
tiled_file *loader_open(loader *load, const element *namer, const char *attribute, const char *tag);
tiled_file *loader_open_path(loader *load, place named_at, const char *path, const char *tag);

/* All but its first_gid. NULL gives one that says nothing of its tiles. */
tiled_tileset load_tileset(loader *load, const element *tileset);

/* Those among the children of a map or a template. */
tiled_tilesets load_tilesets(loader *load, const element *owner);

/* `offset` is its layer's, in cells. */
tiled_object load_object(loader *load, const element *object, sortie_position offset);
