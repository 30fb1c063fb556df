#include "read/maps/legend.h"

#include <math.h>
#include <string.h>

/* A key of the legend, that gives symbols a role. */
typedef struct {
    const char *name;
    double cost;
    symbol_role roles[4]; /* one for all its symbols, or one for each */
    const char *expected; /* if there is one for each */
} legend_part;

static const legend_part PARTS[] = {
    {"wall", 0, {ROLE_WALL}},
    {"floor", 1, {ROLE_FLOOR}},
    {"start", 1, {ROLE_START}},
    {"goal", 1, {ROLE_GOAL}},
    {"charger", 1, {ROLE_CHARGER}},
    {"prize", 1, {ROLE_PRIZE}},
    {"key", 1, {ROLE_KEY}},
    {"door", 1, {ROLE_DOOR}},
    {"refill", 1, {ROLE_REFILL}},
    {"portal", 1, {ROLE_PORTAL}},
    {"stairs", 0, {ROLE_STAIRS_UPRIGHT, ROLE_STAIRS_LEVEL}, "two symbols, upright then level, such as \"|-\""},
    {"arrows",
     1,
     {ROLE_ARROW_UP, ROLE_ARROW_RIGHT, ROLE_ARROW_DOWN, ROLE_ARROW_LEFT},
     "four symbols, for up, right, down and left, such as \"^>v{\""},
};

typedef struct {
    legend *symbols;
    bool has_ranges;
    const node *keys; /* which the doors pair up with, or NULL */
    sortie_error *error;
} legend_reader;

symbol_text symbol_spell(symbol code) {
    return (symbol_text){{(char)code, (char)(code >> 8), (char)(code >> 16), (char)(code >> 24), '\0'}};
}

static bool declare(const legend_reader *reader, symbol code, meaning meant, place where) {
    legend *symbols = reader->symbols;
    meaning old = legend_meaning(symbols, code);
    if (old.source > meant.source) return true;
    if (old.source == meant.source)
        return (old.role == meant.role && old.cost == meant.cost && old.key == meant.key) ||
               FAIL_AT(reader->error, where, "'%s' is given two meanings; keep one", symbol_spell(code).text);
    if (code < 0x80) {
        symbols->ascii[code] = meant;
        return true;
    }
    if (symbols->wide_count == LEGEND_MOST_WIDE)
        return FAIL_AT(reader->error, where, "a legend may have at most %d symbols beyond ASCII", LEGEND_MOST_WIDE);
    symbols->wide[symbols->wide_count] = code;
    symbols->wide_meanings[symbols->wide_count++] = meant;
    return true;
}

static bool begins_with_range(slice text) {
    static const char SPANS[][2] = {{'a', 'z'}, {'A', 'Z'}, {'0', '9'}};
    if (text.length < 3 || text.at[1] != '-' || text.at[0] >= text.at[2]) return false;
    for (int i = 0; i < COUNT_OF(SPANS); i++)
        if (text.at[0] >= SPANS[i][0] && text.at[2] <= SPANS[i][1]) return true;
    return false;
}

/* Goes through a string of symbols and ranges. */
typedef struct {
    slice rest;
    symbol code, last; /* the symbol at hand, and the end of its range */
    bool is_range;
} symbol_walk;

static bool next_symbol(const legend_reader *reader, symbol_walk *walk) {
    if (walk->code < walk->last) {
        walk->code++;
        return true;
    }
    if (!walk->rest.length) return false;
    walk->is_range = reader->has_ranges && begins_with_range(walk->rest);
    walk->code = take_symbol(&walk->rest);
    walk->last = walk->is_range ? (symbol)walk->rest.at[1] : walk->code;
    if (walk->is_range) walk->rest = slice_after(walk->rest, 2);
    return true;
}

static bool declare_all(const legend_reader *reader, const node *given, symbol_role role, double cost) {
    if (!given->text[0])
        return node_refuse(given, "this part of the legend", "a string of symbols, in quotes", reader->error);
    symbol_walk keys = {.rest = slice_of(role == ROLE_DOOR && reader->keys ? reader->keys->text : "")};
    for (symbol_walk own = {.rest = slice_of(given->text)}; next_symbol(reader, &own);) {
        meaning meant = {cost, role, own.is_range ? BY_RANGE : BY_NAME, next_symbol(reader, &keys) ? keys.code : 0};
        if (!declare(reader, own.code, meant, given->where)) return false;
    }
    return true;
}

static bool declare_part(const legend_reader *reader, const node *given, const legend_part *part) {
    if (!part->expected) return declare_all(reader, given, part->roles[0], part->cost);
    slice rest = slice_of(given->text);
    for (int i = 0; i < COUNT_OF(part->roles) && part->roles[i]; i++) {
        if (!rest.length) return node_refuse(given, part->name, part->expected, reader->error);
        if (!declare(reader, take_symbol(&rest), (meaning){part->cost, part->roles[i], BY_NAME}, given->where))
            return false;
    }
    reader->symbols->has_ways |= part->roles[0] == ROLE_ARROW_UP;
    return !rest.length || node_refuse(given, part->name, part->expected, reader->error);
}

static bool declare_costs(const legend_reader *reader, const node *given) {
    if (given->kind != NODE_MAPPING) return node_refuse(given, "cost", "a mapping such as {\"~\": 3}", reader->error);
    for (int i = 0; i < given->count; i += 2) {
        double cost;
        if (!node_cost(given->items[i + 1], &cost, reader->error) ||
            !declare_all(reader, given->items[i], ROLE_FLOOR, cost))
            return false;
        reader->symbols->has_ways |= cost != floor(cost);
    }
    return true;
}

static bool declare_given(const legend_reader *reader, const node *given) {
    enum { COST = COUNT_OF(PARTS), ON_ENTRY, SPACED, KEYS };
    const char *names[KEYS] = {[COST] = "cost", [ON_ENTRY] = "cost_on_entry", [SPACED] = "spaced"};
    const node *values[KEYS];
    legend *symbols = reader->symbols;
    for (int i = 0; i < COUNT_OF(PARTS); i++) names[i] = PARTS[i].name;
    if (given->kind != NODE_MAPPING)
        return node_refuse(given, "legend", "a mapping such as {wall: \"X\"}", reader->error);
    if (!node_match(given, names, COUNT_OF(names), values, reader->error)) return false;
    for (int i = 0; i < COUNT_OF(PARTS); i++)
        if (values[i] && !declare_part(reader, values[i], &PARTS[i])) return false;
    if ((values[COST] && !declare_costs(reader, values[COST])) ||
        (values[ON_ENTRY] &&
         !node_boolean(values[ON_ENTRY], names[ON_ENTRY], &symbols->costs_on_entry, reader->error)) ||
        (values[SPACED] && !node_boolean(values[SPACED], names[SPACED], &symbols->is_spaced, reader->error)))
        return false;
    return !symbols->is_spaced || symbols->ascii[' '].role == ROLE_NONE ||
           FAIL_AT(reader->error, given->where, "with `spaced`, a space parts the cells, so it can have no meaning");
}

/* A flag may name a prize that the list has placed, which is then no symbol. */
static bool is_placed(const draft_points *prizes, const char *name) {
    for (int i = 0; i < prizes->count; i++)
        if (prizes->at[i].has_position && !strcmp(prizes->at[i].point.name, name)) return true;
    return false;
}

symbol listed_symbol(const draft_points *entries, int index) {
    const draft_point *entry = &entries->at[index];
    if (entry->has_position) return 0;
    slice name = slice_of(entry->point.name);
    symbol code = name.length ? take_symbol(&name) : 0;
    return name.length || (entry->is_flag && is_placed(entries, entry->point.name)) ? 0 : code;
}

/* An entry only amends a symbol that the legend gives its role; a key is a prize. */
static bool declare_listed(const legend_reader *reader, const draft_points *entries, symbol_role role) {
    for (int i = 0; i < entries->count; i++) {
        symbol code = listed_symbol(entries, i);
        meaning old = legend_meaning(reader->symbols, code);
        bool is_declared = old.source != BY_DEFAULT && (old.role == ROLE_KEY ? ROLE_PRIZE : old.role) == role;
        if (code && !is_declared && !declare(reader, code, (meaning){1, role, BY_NAME}, entries->at[i].where))
            return false;
    }
    return true;
}

static void set_defaults(legend *symbols, bool has_own_legend) {
    meaning *of = symbols->ascii;
    memset(symbols, 0, sizeof *symbols);
    of['#'] = of['*'] = (meaning){0, ROLE_WALL};
    of['.'] = (meaning){1, ROLE_FLOOR};
    of['@'] = (meaning){1, ROLE_START};
    of['<'] = (meaning){1, ROLE_GOAL};
    of['+'] = (meaning){1, ROLE_CHARGER};
    if (has_own_legend) return;
    of['|'] = (meaning){0, ROLE_STAIRS_UPRIGHT};
    of['-'] = (meaning){0, ROLE_STAIRS_LEVEL};
    for (int letter = 'A'; letter <= 'Z'; letter++) of[letter] = (meaning){1, ROLE_PRIZE};
    for (int cost = 1; cost <= 9; cost++) of['0' + cost] = (meaning){cost, ROLE_FLOOR};
}

bool legend_read(const node *given, const mission_draft *draft, slice rows, legend *symbols) {
    const node *keys = node_get(given, "key");
    legend_reader reader = {symbols, given && !memchr(rows.at, '-', rows.length),
                            keys && !node_is_null(keys) ? keys : NULL, draft->error};
    set_defaults(symbols, given != NULL);
    return (!given || declare_given(&reader, given)) &&
           declare_listed(&reader, &draft->listed[SORTIE_PRIZE], ROLE_PRIZE) &&
           declare_listed(&reader, &draft->listed[SORTIE_REFILL], ROLE_REFILL) &&
           declare_listed(&reader, &draft->listed[SORTIE_DOOR], ROLE_DOOR);
}
