/* What the symbols of a text map mean. */
#pragma once

#include "read/draft.h"

/* A character's UTF-8 bytes, the first lowest. */
typedef uint32_t symbol;

typedef enum {
    ROLE_NONE,
    ROLE_WALL,
    ROLE_FLOOR,
    ROLE_START,
    ROLE_GOAL,
    ROLE_CHARGER,
    ROLE_PRIZE,
    ROLE_STAIRS_UPRIGHT,
    ROLE_STAIRS_LEVEL
} role;

typedef struct {
    uint8_t role, cost;
    bool is_declared; /* by the mission, not by default */
} meaning;

enum { LEGEND_MOST_WIDE = 64 };

typedef struct {
    meaning ascii[128];
    symbol wide[LEGEND_MOST_WIDE];
    meaning wide_meanings[LEGEND_MOST_WIDE];
    int wide_count;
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
    return (meaning){ROLE_NONE};
}

/* From the `legend` key, which may be NULL, and the symbols that the listed prizes name. Equal legends have equal
 * bytes. */
bool legend_read(const node *given, const draft_points *prizes, legend *symbols, sortie_error *error);
