/* What the symbols of a text map mean. */
#pragma once

#include "read/maps/map_format.h"

typedef enum {
    ROLE_NONE,
    ROLE_WALL,
    ROLE_FLOOR,
    ROLE_START,
    ROLE_GOAL,
    ROLE_CHARGER,
    ROLE_PRIZE,
    ROLE_KEY,
    ROLE_REFILL,
    ROLE_DOOR,
    ROLE_STAIRS_UPRIGHT,
    ROLE_STAIRS_LEVEL,
    ROLE_ARROW_UP,
    ROLE_ARROW_RIGHT,
    ROLE_ARROW_DOWN,
    ROLE_ARROW_LEFT,
    ROLE_PORTAL,
    ROLE_COUNT
} symbol_role;

/* How a symbol came by its meaning. Each overrules those before it. */
typedef enum { BY_DEFAULT, BY_RANGE, BY_NAME } meaning_source;

typedef struct {
    double cost; /* 0 where it is not walkable */
    symbol_role role;
    meaning_source source;
    symbol key; /* of a door, or 0 */
} meaning;

enum { LEGEND_MOST_WIDE = 64 };

typedef struct {
    meaning ascii[128];
    symbol wide[LEGEND_MOST_WIDE];
    meaning wide_meanings[LEGEND_MOST_WIDE];
    int wide_count;
    bool has_ways; /* arrows, or a cost with decimals */
    bool is_spaced, costs_on_entry;
} legend;

typedef struct {
    char text[5];
} symbol_text;

symbol_text symbol_spell(symbol code);

/* Takes the next character off text that is not empty. */
static inline symbol take_symbol(slice *rest) {
    symbol code = (uint8_t)rest->at[0];
    size_t length = 1;
    for (; code >= 0x80 && length < 4 && length < rest->length && (rest->at[length] & 0xc0) == 0x80; length++)
        code |= (symbol)(uint8_t)rest->at[length] << 8 * length;
    *rest = (slice){rest->at + length, rest->length - length};
    return code;
}

static inline meaning legend_meaning(const legend *symbols, symbol code) {
    if (code < 0x80) return symbols->ascii[code];
    for (int i = 0; i < symbols->wide_count; i++)
        if (symbols->wide[i] == code) return symbols->wide_meanings[i];
    return (meaning){.role = ROLE_NONE};
}

/* The symbol that an entry of `prizes`, `refills` or `doors` declares by its name; 0 if it is no symbol. */
symbol listed_symbol(const draft_points *entries, int index);

/* From the `legend` key, which may be NULL, and the draft's listed points. The rows of the map decide whether a-z is a
 * range. */
bool legend_read(const node *given, const mission_draft *draft, slice rows, legend *symbols);
