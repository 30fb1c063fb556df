#include "read/legend.h"

#include <string.h>

symbol_text symbol_spell(symbol code) {
    return (symbol_text){{(char)code, (char)(code >> 8), (char)(code >> 16), (char)(code >> 24), '\0'}};
}

static void set_default(legend *symbols, char first, char last, role what) {
    for (int code = (uint8_t)first; code <= last; code++)
        symbols->ascii[code] = (meaning){what, what >= ROLE_FLOOR && what <= ROLE_PRIZE, false};
}

static bool declare(legend *symbols, symbol code, meaning meant, place where, sortie_error *error) {
    meaning old = legend_meaning(symbols, code);
    if (old.is_declared && (old.role != meant.role || old.cost != meant.cost))
        return FAIL_AT(error, where, "'%s' is given two meanings; keep one", symbol_spell(code).text);
    if (code < 0x80) {
        symbols->ascii[code] = meant;
    } else if (!old.is_declared) {
        if (symbols->wide_count == LEGEND_MOST_WIDE)
            return FAIL_AT(error, where, "a legend may have at most %d symbols beyond ASCII", LEGEND_MOST_WIDE);
        symbols->wide[symbols->wide_count] = code;
        symbols->wide_meanings[symbols->wide_count++] = meant;
    }
    return true;
}

static bool declare_all(legend *symbols, const node *given, role what, int cost, sortie_error *error) {
    if (!given->text[0]) return node_refuse(given, "this part of the legend", "a string of symbols, in quotes", error);
    for (slice rest = slice_of(given->text); rest.length;)
        if (!declare(symbols, take_symbol(&rest), (meaning){what, (uint8_t)cost, true}, given->where, error))
            return false;
    return true;
}

static bool declare_stairs(legend *symbols, const node *given, sortie_error *error) {
    slice rest = slice_of(given->text);
    symbol upright = rest.length ? take_symbol(&rest) : 0, level = rest.length ? take_symbol(&rest) : 0;
    if (!level || rest.length)
        return node_refuse(given, "stairs", "two symbols, upright then level, such as \"|-\"", error);
    return declare(symbols, upright, (meaning){ROLE_STAIRS_UPRIGHT, 0, true}, given->where, error) &&
           declare(symbols, level, (meaning){ROLE_STAIRS_LEVEL, 0, true}, given->where, error);
}

static bool declare_costs(legend *symbols, const node *given, sortie_error *error) {
    if (given->kind != NODE_MAPPING) return node_refuse(given, "cost", "a mapping such as {\"~\": 3}", error);
    for (int i = 0; i < given->count; i += 2) {
        int cost;
        if (!parse_int(slice_of(given->items[i + 1]->text), &cost) || cost < 1 || cost > 255)
            return node_refuse(given->items[i + 1], "a cost", "a whole number from 1 to 255", error);
        if (!declare_all(symbols, given->items[i], ROLE_FLOOR, cost, error)) return false;
    }
    return true;
}

static bool declare_given(legend *symbols, const node *given, sortie_error *error) {
    enum { STAIRS = ROLE_PRIZE + 1, COST, PART_COUNT };
    static const char *const PARTS[PART_COUNT] = {NULL,      "wall",  "floor",  "start", "goal",
                                                  "charger", "prize", "stairs", "cost"};
    const node *parts[PART_COUNT];
    if (given->kind != NODE_MAPPING) return node_refuse(given, "legend", "a mapping such as {wall: \"X\"}", error);
    if (!node_match(given, PARTS, PART_COUNT, parts, error)) return false;
    for (role what = ROLE_WALL; what <= ROLE_PRIZE; what++)
        if (parts[what] && !declare_all(symbols, parts[what], what, what != ROLE_WALL, error)) return false;
    return (!parts[STAIRS] || declare_stairs(symbols, parts[STAIRS], error)) &&
           (!parts[COST] || declare_costs(symbols, parts[COST], error));
}

/* A flag may name a prize that the list has placed, which is then no symbol. */
static bool is_placed(const draft_points *prizes, const char *name) {
    for (int i = 0; i < prizes->count; i++)
        if (prizes->at[i].has_position && !strcmp(prizes->at[i].point.name, name)) return true;
    return false;
}

bool legend_read(const node *given, const draft_points *prizes, legend *symbols, sortie_error *error) {
    static const char STANDING[] = "#*.@<+";
    static const role STANDING_ROLES[] = {ROLE_WALL, ROLE_WALL, ROLE_FLOOR, ROLE_START, ROLE_GOAL, ROLE_CHARGER};
    memset(symbols, 0, sizeof *symbols);
    for (int i = 0; STANDING[i]; i++) set_default(symbols, STANDING[i], STANDING[i], STANDING_ROLES[i]);
    if (!given) {
        set_default(symbols, 'A', 'Z', ROLE_PRIZE);
        set_default(symbols, '|', '|', ROLE_STAIRS_UPRIGHT);
        set_default(symbols, '-', '-', ROLE_STAIRS_LEVEL);
        for (int cost = 1; cost <= 9; cost++) symbols->ascii['0' + cost] = (meaning){ROLE_FLOOR, (uint8_t)cost, false};
    } else if (!declare_given(symbols, given, error)) {
        return false;
    }
    for (int i = 0; i < prizes->count; i++) {
        const draft_point *prize = &prizes->at[i];
        slice name = slice_of(prize->point.name);
        symbol code = name.length ? take_symbol(&name) : 0;
        if (!code || name.length || prize->has_position || (prize->is_flag && is_placed(prizes, prize->point.name)))
            continue;
        if (!declare(symbols, code, (meaning){ROLE_PRIZE, 1, true}, prize->where, error)) return false;
    }
    return true;
}
