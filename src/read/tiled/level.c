#include "read/tiled/level.h"

#include "base/numbers.h"

#include <stdlib.h>

enum { GID_MASK = 0x0fffffff }; /* the four bits above it flip and turn the tile */

bool level_spend(tiled_level *level, double work, sortie_error *error) {
    static const double MOST_WORK = 5e8;
    level->work += work;
    if (!timer_spend(level->timer, (int64_t)fmin(work, MOST_WORK) * VALUE_WORK, error)) return false;
    return level->work <= MOST_WORK ||
           FAIL_AT(error, level->where, "the map has too many large shapes, properties or links to read; split it");
}

const tiled_tileset *tileset_of(tiled_tilesets tilesets, uint32_t gid) {
    int low = 0, high = tilesets.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (tilesets.at[middle].first_gid <= (gid & GID_MASK)) low = middle + 1;
        else high = middle;
    }
    return low ? &tilesets.at[low - 1] : NULL;
}

static int has_id(const void *id, const void *tile) {
    return COMPARE(*(const uint32_t *)id, ((const tiled_tile *)tile)->id);
}

const tiled_tile *tile_of(tiled_tilesets tilesets, uint32_t gid) {
    const tiled_tileset *set = tileset_of(tilesets, gid);
    if (!set || !set->tile_count) return NULL;
    if (set->tiles->missing) return set->tiles;
    uint32_t id = (gid & GID_MASK) - set->first_gid;
    return bsearch(&id, set->tiles, set->tile_count, sizeof *set->tiles, has_id);
}

static bool walk_chunk(const tiled_level *level, const tiled_layer *layer, const tiled_chunk *chunk,
                       thing_visitor *visit, void *context) {
    enum { RECENT_TILES = 64 };
    thing one = {layer};
    const uint32_t *next = chunk->gids;
    struct {
        uint32_t gid;
        const tiled_tile *tile;
    } recent[RECENT_TILES] = {0}, *known;
    for (int y = 0; y < chunk->height; y++)
        for (int x = 0; x < chunk->width; x++) {
            uint32_t gid = *next++ & GID_MASK;
            if (!gid) continue;
            known = &recent[gid % RECENT_TILES];
            if (gid != known->gid) known->tile = tile_of(level->tilesets, known->gid = gid);
            one.tile = known->tile;
            one.gid = one.tile ? gid : 0;
            one.cell = (sortie_position){chunk->corner.x + x, chunk->corner.y + y};
            if (!visit(context, &one)) return false;
        }
    return true;
}

sortie_position object_cell(const tiled_object *object) {
    return (object->is_tile ? shape_foot : shape_cell)(&object->form);
}

bool level_walk(const tiled_level *level, thing_visitor *visit, void *context) {
    for (const tiled_layer *layer = level->layers; layer; layer = layer->next)
        for (int i = 0; i < layer->count; i++) {
            const tiled_object *object = layer->has_objects ? &layer->objects[i] : NULL;
            if (object ? !visit(context, &(thing){layer, object, object->tile, 0, object_cell(object)})
                       : !walk_chunk(level, layer, &layer->chunks[i], visit, context))
                return false;
        }
    return true;
}

const char *thing_name(const thing *one) {
    return one->object ? one->object->name : "";
}

const char *thing_class(const thing *one) {
    if (one->object && one->object->class[0]) return one->object->class;
    return one->tile && one->tile->class[0] ? one->tile->class : one->layer->passes_on.class;
}

bool thing_collides(const thing *one) {
    return one->tile && one->tile->collides;
}

const missing_tileset *thing_missing_tileset(const thing *one) {
    return one->tile ? one->tile->missing : NULL;
}

place thing_place(const thing *one) {
    return one->object ? one->object->where : one->layer->where;
}

const tiled_property *thing_property_at(const thing *one, int index) {
    const tiled_properties *lists[] = {one->object ? &one->object->own : NULL,
                                       one->object ? &one->object->of_template : NULL,
                                       one->tile ? &one->tile->properties : NULL,
                                       one->object ? &one->object->defaults
                                       : one->tile ? &one->tile->defaults
                                                   : NULL,
                                       &one->layer->passes_on.properties};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        if (!lists[i]) continue;
        if (index < lists[i]->count) return &lists[i]->at[index];
        index -= lists[i]->count;
    }
    return NULL;
}

const tiled_property *level_find_property(tiled_level *level, const thing *one, slice name) {
    const tiled_property *found;
    for (int i = 0; (found = thing_property_at(one, i)); i++) {
        level->work += 2;
        if (slice_is(name, found->name)) break;
    }
    return found;
}

thing_label thing_describe(const thing *one) {
    thing_label label;
    const char *name = thing_name(one)[0] ? thing_name(one) : thing_class(one),
               *id = one->object ? one->object->id : "";
    format_text(label.text, sizeof label.text, "%s%s%.12s%s%.60s%s at [%.0f, %.0f] in layer '%.60s'",
                one->object ? "object" : "the tile", id[0] ? " " : "", id, name[0] ? " (" : "", name,
                name[0] ? ")" : "", one->cell.x, one->cell.y, one->layer->name);
    return label;
}
