/* What a Tiled map holds, as its reader leaves it for the writers. */
#pragma once

#include "base/memory.h"

#include <jansson.h>
#include <sortie/io.h>
#include <strings.h>

/* As the JSON of an inspection gives them. */
struct sortie_inventory {
    json_t *map;    /* the file's path */
    json_t *layers; /* {name, kind, count, classes, names, properties, collides}; the last only if any does */
    json_t *rules;  /* entries of `tiled` */
};

/* Whether YAML reads it as this same text without quotes. */
static inline bool is_bare_word(const char *text) {
    static const char *const RESERVED[] = {"null", "true", "false", "yes", "no", "on", "off", "y", "n"};
    for (int i = 0; i < COUNT_OF(RESERVED); i++)
        if (!strcasecmp(text, RESERVED[i])) return false;
    return text[0] && !text[strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_")];
}

static inline void inventory_destroy(sortie_inventory *inventory) {
    if (!inventory) return;
    json_decref(inventory->map);
    json_decref(inventory->layers);
    json_decref(inventory->rules);
    memory_free(inventory);
}
