#include "base/numbers.h"
#include "read/tiled/project.h"

#include <stdlib.h>

static int by_id(const void *a, const void *b) {
    return COMPARE(((const tiled_tile *)a)->id, ((const tiled_tile *)b)->id);
}

static int by_first_gid(const void *a, const void *b) {
    return COMPARE(((const tiled_tileset *)a)->first_gid, ((const tiled_tileset *)b)->first_gid);
}

static sortie_position anchor_of(const loader *load, const element *tileset) {
    static const char *const NAMES[3][3] = {
        {"topleft", "top", "topright"}, {"left", "center", "right"}, {"bottomleft", "bottom", "bottomright"}};
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            if (!strcmp(text_of(tileset, "objectalignment"), NAMES[y][x])) return (sortie_position){x / 2.0, y / 2.0};
    return (sortie_position){load->level->is_isometric ? 0.5 : 0, 1};
}

static sortie_position size_of(loader *load, const element *of, sortie_position otherwise) {
    return (sortie_position){number_of(load, of, "width", otherwise.x), number_of(load, of, "height", otherwise.y)};
}

static tiled_tile load_tile(loader *load, const element *tile, sortie_position usual_size) {
    return (tiled_tile){whole_of(load, tile, "id", 0, UINT32_MAX),
                        class_of(tile),
                        properties_of(load, tile),
                        size_of(load, tile, size_of(load, element_child(tile, "image"), usual_size)),
                        .collides = element_child(element_child(tile, "objectgroup"), "object") != NULL,
                        .defaults = defaults_of(load, class_of(tile), FOR_TILE)};
}

tiled_tileset load_tileset(loader *load, const element *tileset) {
    const element *offset = element_child(tileset, "tileoffset");
    tiled_tileset set = {.tile_size = {number_of(load, tileset, "tilewidth", load->tile_size.x),
                                       number_of(load, tileset, "tileheight", load->tile_size.y)},
                         .offset = {number_of(load, offset, "x", 0), number_of(load, offset, "y", 0)},
                         .anchor = anchor_of(load, tileset)};
    int count = element_count(tileset, "tile");
    tiled_tile *tiles = count ? loader_take(load, count, sizeof *tiles) : NULL;
    if (!tiles) return set;
    FOR_EACH_CHILD (tile, tileset)
        if (element_is(tile, "tile")) tiles[set.tile_count++] = load_tile(load, tile, set.tile_size);
    qsort(tiles, count, sizeof *tiles, by_id);
    set.tiles = tiles;
    return set;
}

static tiled_tileset stand_in_for(loader *load, const missing_tileset *missing) {
    tiled_tileset set = load_tileset(load, NULL);
    tiled_tile *any = loader_take(load, 1, sizeof *any);
    if (any) *any = (tiled_tile){.class = "", .size = set.tile_size, .missing = missing};
    set.tiles = any;
    set.tile_count = any != NULL;
    return set;
}

static tiled_tileset load_external(loader *load, const element *namer) {
    tiled_file *file = loader_open(load, namer, "source", "tileset");
    if (file && element_attribute(file->root, "source"))
        REFUSE(load, file->root, "the tileset names a source, which only a map or a template may do; remove that");
    tiled_tileset *set = file && !file->loaded ? loader_take(load, 1, sizeof *set) : NULL;
    if (set)
        *set = file->missing ? stand_in_for(load, file->missing) : load_tileset(load, file->root), file->loaded = set;
    return file && file->loaded ? *(const tiled_tileset *)file->loaded : (tiled_tileset){0};
}

tiled_tilesets load_tilesets(loader *load, const element *owner) {
    int count = element_count(owner, "tileset");
    tiled_tileset *sets = count ? loader_take(load, count, sizeof *sets) : NULL, *next = sets;
    if (!sets) return (tiled_tilesets){0};
    FOR_EACH_CHILD (one, owner) {
        if (!element_is(one, "tileset")) continue;
        *next = element_attribute(one, "source") ? load_external(load, one) : load_tileset(load, one);
        next++->first_gid = whole_of(load, one, "firstgid", 1, UINT32_MAX);
    }
    qsort(sets, count, sizeof *sets, by_first_gid);
    return (tiled_tilesets){sets, count};
}
