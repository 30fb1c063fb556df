#include "read/tiled/inventory.h"

#include "read/tiled/guess.h"
#include "view/inventory.h"

enum { CLUE_WORK = 300 }; /* to count and weigh a name, a class or a property, besides its length */

typedef struct {
    thing first;
    int uses;
} like_things;

typedef struct {
    tiled_level *level;
    sortie_error *error;
    json_t *layers, *guesses;
    const tiled_layer *listed; /* the last of `layers` */
    like_things *waiting;      /* its tiles that are not yet counted, by gid */
} inventory_taker;

static bool list_layer(inventory_taker *inventory, const tiled_layer *layer) {
    inventory->listed = layer;
    return !json_array_append_new(inventory->layers, json_pack("{ss ss si s{} s{} s{}}", "name", layer->name, "kind",
                                                               layer->has_objects ? "objects" : "tiles", "count", 0,
                                                               "classes", "names", "properties"));
}

static bool count_text(const inventory_taker *inventory, json_t *counts, const char *text, int uses) {
    return level_spend(inventory->level, CLUE_WORK + (double)strlen(text), inventory->error) &&
           (tally_add(counts, text, uses) || FAIL_MEMORY(inventory->error));
}

static bool count_properties(const inventory_taker *inventory, json_t *all, const thing *one, int uses) {
    const tiled_property *property;
    for (int i = 0; (property = thing_property_at(one, i)); i++) {
        if (!level_spend(inventory->level, CLUE_WORK + (double)strlen(property->name), inventory->error)) return false;
        if (level_find_property(inventory->level, one, slice_of(property->name)) != property) continue;
        for (int k = 0; k < (property->is_list ? property->element_count : 1); k++)
            if (!count_text(inventory, tally_part(all, property->name),
                            property->is_list ? property->elements[k] : property->value, uses))
                return false;
    }
    return true;
}

static bool count_things(const inventory_taker *inventory, const thing *one, int uses) {
    json_t *layer = json_array_get(inventory->layers, json_array_size(inventory->layers) - 1);
    const char *name = thing_name(one), *class = thing_class(one);
    return level_spend(inventory->level, CLUE_WORK + (double)strlen(one->layer->name), inventory->error) &&
           count_properties(inventory, json_object_get(layer, "properties"), one, uses) &&
           (!name[0] || count_text(inventory, json_object_get(layer, "names"), name, uses)) &&
           (!class[0] || count_text(inventory, json_object_get(layer, "classes"), class, uses)) &&
           ((tally_add(layer, "count", uses) && (!thing_collides(one) || tally_add(layer, "collides", uses)) &&
             guess_note(inventory->guesses, one, uses)) ||
            FAIL_MEMORY(inventory->error));
}

static bool count_waiting(const inventory_taker *inventory, like_things *alike) {
    int uses = alike->uses;
    alike->uses = 0;
    return !uses || count_things(inventory, &alike->first, uses);
}

/* Finishes the layer at hand, and lists those up to `layer` or, if that is NULL, all the rest. */
static bool go_on_to(inventory_taker *inventory, const tiled_layer *layer) {
    for (int i = 0; i < KNOWN_TILES; i++)
        if (!count_waiting(inventory, &inventory->waiting[i])) return false;
    for (const tiled_layer *next = inventory->listed ? inventory->listed->next : inventory->level->layers; next;
         next = next->next) {
        if (!list_layer(inventory, next)) return FAIL_MEMORY(inventory->error);
        if (next == layer) break;
    }
    return level_spend(inventory->level, KNOWN_TILES, inventory->error);
}

static bool count_thing(void *context, const thing *one) {
    inventory_taker *inventory = context;
    if (one->layer != inventory->listed && !go_on_to(inventory, one->layer)) return false;
    if (one->object) return count_things(inventory, one, 1);
    like_things *alike = &inventory->waiting[one->gid % KNOWN_TILES];
    if (alike->first.gid != one->gid && !count_waiting(inventory, alike)) return false;
    if (!alike->uses++) alike->first = *one;
    return true;
}

bool inventory_take(tiled_level *level, mission_draft *draft) {
    sortie_inventory *made = draft->inventory = NEW(sortie_inventory, 1);
    if (!made) return FAIL_MEMORY(draft->error);
    *made = (sortie_inventory){json_string_nocheck(level->where.file), json_array(), json_array()};
    inventory_taker inventory = {level, draft->error, made->layers, json_object(),
                                 .waiting = TAKE_ZEROS(draft->pool, like_things, KNOWN_TILES)};
    bool is_taken = ((made->map && made->layers && made->rules && inventory.guesses && inventory.waiting) ||
                     FAIL_MEMORY(draft->error)) &&
                    level_walk(level, count_thing, &inventory) && go_on_to(&inventory, NULL) &&
                    (guess_rules(inventory.guesses, made->rules) || FAIL_MEMORY(draft->error));
    json_decref(inventory.guesses);
    return is_taken;
}
