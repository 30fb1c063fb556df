/* A position in a message. */
#pragma once

#include "base/format.h"

#include <sortie/sortie.h>

typedef struct {
    char text[160];
} position_text;

/* "[3, 4]", or with floors "[3, 4] on floor first". */
static inline position_text format_position(const sortie_map *map, sortie_position at) {
    const char *floor = sortie_map_floor(map, at.floor).name;
    position_text made;
    format_text(made.text, sizeof made.text, "[%s, %s]%s%.60s", SHORT(at.x), SHORT(at.y), floor ? " on floor " : "",
                floor ? floor : "");
    make_printable(made.text);
    return made;
}

#define POSITION(map, at) (format_position(map, at).text)
