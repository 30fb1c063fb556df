/* A map and its layers. */
#include "base/numbers.h"
#include "read/tiled/layer_data.h"
#include "read/tiled/project.h"

#define MOST_TILES (2 * (size_t)SORTIE_MAX_CELLS) /* in all layers, empty ones too */

/* What the chunks of a layer have in common. */
typedef struct {
    const char *layer, *encoding, *compression;
    sortie_position offset;
} packing;

/* `holder` has the size, and `tiles` the text: they are a layer and its data, or else one chunk. */
static tiled_chunk load_chunk(loader *load, const packing *form, const element *holder, const element *tiles) {
    sortie_position corner = {number_of(load, holder, "x", 0) + 0.5, number_of(load, holder, "y", 0) + 0.5};
    tiled_chunk chunk = {cell_under(position_sum(corner, form->offset)),
                         (int)whole_of(load, holder, "width", 0, SORTIE_MAX_SIDE),
                         (int)whole_of(load, holder, "height", 0, SORTIE_MAX_SIDE)};
    size_t count = (size_t)MIN((uint64_t)chunk.width * chunk.height, MOST_TILES + 1); /* size_t may have 32 bits */
    if ((load->cells_read += count) > MOST_TILES)
        REFUSE(load, holder, "the layers are past the limit of %zu tiles in all", MOST_TILES);
    uint32_t *gids = !tree_spend(&load->tree, count) ? NULL : TAKE(load->draft->pool, uint32_t, count + 1);
    sortie_error fault = {SORTIE_NO_MEMORY};
    chunk.gids = gids;
    if (gids && layer_data_decode(tiles->text, form->encoding, form->compression, gids, count, &fault)) return chunk;
    if (fault.code == SORTIE_NO_MEMORY) tree_lacks_memory(&load->tree);
    REFUSE(load, tiles, "%slayer '%.60s' %s; save the map again from Tiled", holder == tiles ? "a chunk of " : "",
           form->layer, fault.message);
    return chunk;
}

static void load_tiles(loader *load, const element *given, sortie_position offset, tiled_layer *layer) {
    const element *data = element_child(given, "data");
    int count = element_count(data, "chunk");
    bool is_whole = !count && data && (!load->level->is_infinite || slice_trim(slice_of(data->text)).length);
    tiled_chunk *chunks = loader_take(load, count + 1, sizeof *chunks);
    if (!chunks) return;
    layer->chunks = chunks;
    packing form = {layer->name, text_of(data, "encoding"), text_of(data, "compression"), offset};
    if (is_whole) chunks[layer->count++] = load_chunk(load, &form, given, data);
    FOR_EACH_CHILD (chunk, data)
        if (element_is(chunk, "chunk")) chunks[layer->count++] = load_chunk(load, &form, chunk, chunk);
}

static void load_objects(loader *load, const element *given, sortie_position offset, tiled_layer *layer) {
    tiled_object *objects = loader_take(load, element_count(given, "object") + 1, sizeof *objects);
    layer->objects = objects;
    FOR_EACH_CHILD (object, given)
        if (objects && element_is(object, "object")) objects[layer->count++] = load_object(load, object, offset);
}

/* The class of a layer is also that of the things in it, so one that is meant for those has its defaults here too. */
static inheritance load_inheritance(loader *load, const element *layer, const tiled_group *group) {
    inheritance outer = group ? group->passes_on : (inheritance){""};
    const char *class = text_of(layer, "class");
    tiled_properties defaults = defaults_of(load, class, FOR_LAYER);
    if (!defaults.count) defaults = defaults_of(load, class, FOR_OBJECT | FOR_TILE);
    tiled_properties own = properties_join(load, properties_of(load, layer), defaults);
    return (inheritance){class[0] ? class : outer.class, properties_join(load, own, outer.properties)};
}

/* Links the layers of a map or a group at `end`, and returns the new end. */
static const tiled_layer **load_layers(loader *load, const element *holder, const tiled_group *group,
                                       sortie_position offset, const tiled_layer **end) {
    FOR_EACH_CHILD (child, holder) {
        bool has_objects = element_is(child, "objectgroup"), is_group = element_is(child, "group");
        if (!has_objects && !is_group && !element_is(child, "layer")) continue;
        sortie_position pixels = {number_of(load, child, "offsetx", 0), number_of(load, child, "offsety", 0)};
        sortie_position own = position_sum(offset, basis_apply(load->screen_to_cells, pixels));
        if (is_group) {
            tiled_group *inner = loader_take(load, 1, sizeof *inner);
            if (!inner) break;
            *inner = (tiled_group){text_of(child, "name"), group, load_inheritance(load, child, group)};
            end = load_layers(load, child, inner, own, end);
            continue;
        }
        tiled_layer *layer = loader_take(load, 1, sizeof *layer);
        if (!layer) break;
        *layer = (tiled_layer){text_of(child, "name"), child->where, has_objects, .group = group,
                               .passes_on = load_inheritance(load, child, group)};
        (has_objects ? load_objects : load_tiles)(load, child, own, layer);
        *end = layer;
        end = &layer->next;
    }
    return end;
}

/* On an isometric map, x runs down to the right and y down to the left, and objects measure both in tile heights.
 * An oblique map is skewed only when it is drawn. */
static void load_grid(loader *load, const element *map) {
    enum { MOST_PIXELS = 1000000 };
    tiled_level *level = load->level;
    const char *orientation = text_of(map, "orientation"), *infinite = text_of(map, "infinite");
    level->is_isometric = !strcmp(orientation, "isometric");
    level->is_infinite = !strcmp(infinite, "1") || !strcmp(infinite, "true");
    if (!level->is_isometric && orientation[0] && strcmp(orientation, "orthogonal") != 0 &&
        strcmp(orientation, "oblique") != 0)
        REFUSE(load, map, "the map is %.60s, but only orthogonal, oblique and isometric maps can be read", orientation);
    if (!level->is_infinite) {
        level->width = (int)whole_of(load, map, "width", 1, SORTIE_MAX_SIDE);
        level->height = (int)whole_of(load, map, "height", 1, SORTIE_MAX_SIDE);
    }
    double width = whole_of(load, map, "tilewidth", 1, MOST_PIXELS);
    double height = whole_of(load, map, "tileheight", 1, MOST_PIXELS);
    load->tile_size = (sortie_position){width, height};
    load->screen_to_cells = load->object_to_cells = (basis){{1 / width, 0}, {0, 1 / height}};
    if (!level->is_isometric) return;
    load->screen_to_cells = (basis){{1 / width, -1 / width}, {1 / height, 1 / height}};
    load->object_to_cells = (basis){{1 / height, 0}, {0, 1 / height}};
}

bool level_load(slice text, const char *file, mission_draft *draft, tiled_level *level) {
    loader load = {draft, level, {draft->pool, draft->timer, draft->error}};
    const element *map = loader_parse(&load, text, file, "map");
    if (!map) return false;
    *level = (tiled_level){map->where, .timer = draft->timer};
    load_grid(&load, map);
    project_find(&load, map);
    level->tilesets = load_tilesets(&load, map);
    load_layers(&load, map, NULL, (sortie_position){0}, &level->layers);
    VEC_FREE(load.pending);
    return !load.tree.failed;
}
