/* Each reader has a quick way through input that is in the buffer and plainly laid out. Anything else, such as odd
 * spacing, a start or a fault, goes the careful way, a character at a time. */
#include "read/judge.h"

#include <string.h>

enum { WALKABLE = 1, MARKED = 2, KNOWN = 4, ORDINARY = 8 /* known, and may repeat */ };
enum { MOST_JEWELS = 26, NIGHTMARE_BATTERY = 5, END = -1, FAULT = -2 };

typedef struct {
    const char *walls, *floor, *stairs, *repeated;
    char start, goal;
    const char *all; /* for messages */
} alphabet;

static const alphabet ALPHABETS[] = {{"0", "1", "", "34", '2', '3', "0, 1, 2, 3 or 4"},
                                     {"*", ".", "", "<", '@', '<', "*, ., @, < or the letter of one of its jewels"},
                                     {"*", ".", "|-", "T", 'S', 'T', "*, ., |, -, S or T"}};

static const alphabet *alphabet_of(const judge_reader *judge) {
    return &ALPHABETS[judge->options->format - SORTIE_FORMAT_HDU1072];
}

static void classify(judge_reader *judge, const char *symbols, int bits) {
    for (; *symbols; symbols++) judge->classes[(uint8_t)*symbols] = (uint8_t)(bits | KNOWN | ORDINARY);
}

static void learn_alphabet(judge_reader *judge) {
    const alphabet *symbols = alphabet_of(judge);
    classify(judge, symbols->walls, 0);
    classify(judge, symbols->floor, WALKABLE);
    classify(judge, symbols->stairs, MARKED);
    classify(judge, symbols->repeated, WALKABLE | MARKED);
    judge->classes[(uint8_t)symbols->start] = WALKABLE | MARKED | KNOWN;
}

/* The next character, or END or FAULT. */
static inline int peek(source *input, sortie_error *error) {
    while (input->cursor == input->buffer.count) {
        if (source_is_spent(input)) return END;
        if (!source_fill(input, error)) return FAULT;
    }
    return (uint8_t)input->buffer.at[input->cursor];
}

static inline int skip_blanks(source *input, sortie_error *error) {
    int next;
    while ((next = peek(input, error)) >= 0 && next <= ' ') input->cursor++;
    return next;
}

static bool fail_cut_off(const char *what, int next, sortie_error *error) {
    return next == END && FAIL(error, "the input ends where %s should be; is the file cut off?", what);
}

static bool read_whole(source *input, const char *what, int most, int *number, sortie_error *error) {
    int next = skip_blanks(input, error);
    if (next < 0) return fail_cut_off(what, next, error);
    int64_t value = 0;
    for (; next >= '0' && next <= '9' && value <= most; next = peek(input, error)) {
        value = value * 10 + next - '0';
        input->cursor++;
    }
    *number = (int)value;
    if (next == FAULT) return false;
    if (value > most) return FAIL(error, "%s is past the limit of %d", what, most);
    return next <= ' ' || FAIL(error, "%s must be a whole number from 0 up, but has '%c'", what, next);
}

static bool read_size(judge_reader *judge, bool width_first, sortie_error *error) {
    int *first = width_first ? &judge->width : &judge->height, *second = width_first ? &judge->height : &judge->width;
    if (!read_whole(judge->input, width_first ? "the width" : "the number of rows", SORTIE_MAX_SIDE, first, error) ||
        !read_whole(judge->input, width_first ? "the height" : "the number of columns", SORTIE_MAX_SIDE, second, error))
        return false;
    int64_t cells = (int64_t)judge->width * judge->height;
    if (cells > (int64_t)SORTIE_MAX_CELLS)
        return FAIL(error, "a map of %d by %d is past the limit of 8192 x 8192 cells", *first, *second);
    judge->marks.count = 0;
    judge->seen[(uint8_t)alphabet_of(judge)->start] = false;
    return VEC_RESIZE(judge->costs, cells) || FAIL_MEMORY(error);
}

/* Takes `count` cells from every `stride`th byte of `text`, if they are all ordinary. There is room for their marks. */
static inline bool take_quickly(judge_reader *judge, const char *text, int stride, int cell, int count) {
    uint8_t *costs = judge->costs.at + cell;
    judge_mark *mark = judge->marks.at + judge->marks.count;
    unsigned common = ORDINARY;
    for (int i = 0; i < count; i++, text += stride) {
        unsigned bits = judge->classes[(uint8_t)*text];
        *mark = (judge_mark){cell + i, *text};
        mark += (bits & MARKED) / MARKED;
        costs[i] = bits & WALKABLE;
        common &= bits;
    }
    if (common) judge->marks.count = (int)(mark - judge->marks.at);
    return common;
}

static bool take_carefully(judge_reader *judge, int symbol, int cell, sortie_error *error) {
    unsigned bits = judge->classes[symbol];
    if (!(bits & KNOWN)) return FAIL(error, "a cell is '%c'; it must be %s", symbol, alphabet_of(judge)->all);
    if (!(bits & ORDINARY) && judge->seen[symbol]) return FAIL(error, "there is a second '%c'; keep one", symbol);
    judge->seen[symbol] = true;
    judge->costs.at[cell] = bits & WALKABLE;
    if (bits & MARKED) judge->marks.at[judge->marks.count++] = (judge_mark){cell, (char)symbol};
    judge->input->cursor++;
    return true;
}

static bool are_spaced(const char *text, int count) {
    unsigned crowded = 0;
    for (int i = 0; i < count; i++) crowded |= (uint8_t)text[2 * (size_t)i + 1] > ' ';
    return !crowded;
}

/* Numbers may be spread over lines in any way. */
static bool read_numbers(judge_reader *judge, int cell, sortie_error *error) {
    source *input = judge->input;
    slice rest = source_rest(input);
    int width = judge->width;
    if (rest.length >= 2 * (size_t)width && are_spaced(rest.at, width) &&
        take_quickly(judge, rest.at, 2, cell, width)) {
        input->cursor += 2 * width;
        return true;
    }
    for (int x = 0; x < width; x++) {
        int next = skip_blanks(input, error);
        if (next < 0) return fail_cut_off("a cell", next, error);
        if (!take_carefully(judge, next, cell + x, error) || (next = peek(input, error)) == FAULT) return false;
        if (next > ' ')
            return FAIL(error, "a cell goes on with '%c'; it must be %s, with a space after it", next,
                        alphabet_of(judge)->all);
    }
    return true;
}

/* A row may have spaces in it, but not the end of a line. */
static bool read_symbols(judge_reader *judge, int cell, sortie_error *error) {
    source *input = judge->input;
    slice rest = source_rest(input);
    int width = judge->width, next;
    if (rest.length > (size_t)width && is_blank(rest.at[width]) && take_quickly(judge, rest.at, 1, cell, width)) {
        input->cursor += width + 1;
        return true;
    }
    for (int x = 0; x < width; x++) {
        while ((next = peek(input, error)) == ' ' || next == '\t') input->cursor++;
        if (next < 0) return fail_cut_off("a cell", next, error);
        if (next < ' ') return FAIL(error, "the row has %d cells, not %d; is the size the right way round?", x, width);
        if (!take_carefully(judge, next, cell + x, error)) return false;
    }
    if ((next = peek(input, error)) == FAULT) return false;
    return next <= ' ' || FAIL(error, "the row has more than %d cells; is the size the right way round?", width);
}

static bool read_cells(judge_reader *judge, sortie_error *error) {
    bool numbers = judge->options->format == SORTIE_FORMAT_HDU1072;
    for (int cell = 0; cell < judge->costs.count; cell += judge->width) {
        int next = skip_blanks(judge->input, error);
        if (next < 0) return fail_cut_off("a row", next, error);
        if (!VEC_RESERVE(judge->marks, judge->marks.count + judge->width + 1)) return FAIL_MEMORY(error);
        if (!(numbers ? read_numbers(judge, cell, error) : read_symbols(judge, cell, error))) return false;
    }
    if (judge->seen[(uint8_t)alphabet_of(judge)->start]) return true;
    if (judge->input->cursor) judge->input->cursor--; /* back onto the case's last line */
    return FAIL(error, "the map has no start; mark one with '%c'", alphabet_of(judge)->start);
}

/* Makes the mission of the cells that were read. Jewels are added in the order of their letters. */
static bool build(judge_reader *judge, sortie_mission *mission, sortie_rules rules, const int *values, int jewels,
                  sortie_error *error) {
    const alphabet *symbols = alphabet_of(judge);
    sortie_map *map = sortie_mission_reset_own(mission);
    if (!map) return FAIL_MEMORY(error);
    rules.end = SORTIE_END_AT_GOAL;
    if (!sortie_map_fill(map, judge->width, judge->height, judge->costs.at, error) ||
        !sortie_mission_set_rules(mission, &rules, error))
        return false;
    sortie_position jewel_at[MOST_JEWELS];
    sortie_point point = {0};
    for (const judge_mark *mark = judge->marks.at; mark < judge->marks.at + judge->marks.count; mark++) {
        int x = mark->cell % judge->width, y = mark->cell / judge->width;
        char symbol = mark->symbol;
        point.at = (sortie_position){x, y};
        sortie_kind kind = symbol == symbols->start  ? SORTIE_START
                           : symbol == symbols->goal ? SORTIE_GOAL
                                                     : SORTIE_CHARGER;
        if (!judge->costs.at[mark->cell]) {
            if (!sortie_map_block(map, x, y, symbol == '|' ? SORTIE_STAIRS_UPRIGHT : SORTIE_STAIRS_LEVEL, error))
                return false;
        } else if (symbol >= 'A' && symbol < 'A' + jewels) {
            jewel_at[symbol - 'A'] = point.at;
        } else if (!sortie_mission_add(mission, kind, &point, error)) {
            return false;
        }
    }
    for (int i = 0; i < jewels; i++) {
        if (!judge->seen['A' + i]) continue;
        sortie_point jewel = {(char[]){(char)('A' + i), '\0'}, jewel_at[i], .value = values[i]};
        if (!sortie_mission_add(mission, SORTIE_PRIZE, &jewel, error)) return false;
    }
    return true;
}

static bool read_jewel_case(judge_reader *judge, sortie_mission *mission, sortie_error *error) {
    int deadline, jewels, values[MOST_JEWELS];
    if (!read_size(judge, true, error) ||
        !read_whole(judge->input, "the time limit", SORTIE_MAX_NUMBER, &deadline, error) ||
        !read_whole(judge->input, "the number of jewels", MOST_JEWELS, &jewels, error))
        return false;
    for (int i = 0; i < MOST_JEWELS; i++) {
        judge->seen['A' + i] = false;
        judge->classes['A' + i] = i < jewels ? WALKABLE | MARKED | KNOWN : 0;
        if (i < jewels && !read_whole(judge->input, "a jewel's value", SORTIE_MAX_NUMBER, &values[i], error))
            return false;
    }
    sortie_rules rules = sortie_default_rules();
    rules.deadline = deadline;
    return read_cells(judge, error) && build(judge, mission, rules, values, jewels, error);
}

static bool read_nightmare_case(judge_reader *judge, sortie_mission *mission, sortie_error *error) {
    sortie_rules rules = sortie_default_rules();
    rules.battery = NIGHTMARE_BATTERY;
    return read_size(judge, false, error) && read_cells(judge, error) && build(judge, mission, rules, NULL, 0, error);
}

static sortie_read_status next_stairs_case(judge_reader *judge, sortie_mission *mission, sortie_error *error) {
    judge->number++;
    do {
        int next = skip_blanks(judge->input, error);
        if (next == END) return SORTIE_READ_END;
        if (next == FAULT || !read_size(judge, false, error)) return SORTIE_READ_BAD;
    } while (!judge->costs.count);
    return read_cells(judge, error) && build(judge, mission, sortie_default_rules(), NULL, 0, error)
               ? SORTIE_READ_MISSION
               : SORTIE_READ_BAD;
}

static sortie_read_status next_counted_case(judge_reader *judge, sortie_mission *mission, sortie_error *error) {
    if (!judge->number) {
        int cases;
        if (!read_whole(judge->input, "the number of cases", INT32_MAX, &cases, error)) return SORTIE_READ_BAD;
        judge->cases = cases;
    }
    if (judge->number == judge->cases) {
        if (source_is_ready(judge->input, 0) && skip_blanks(judge->input, error) >= 0)
            warn_at(judge->options, source_place(judge->input),
                    "the first line announces %lld cases, so the input from here on is ignored",
                    (long long)judge->cases);
        return SORTIE_READ_END;
    }
    judge->number++;
    bool read = judge->options->format == SORTIE_FORMAT_HDU1072 ? read_nightmare_case(judge, mission, error)
                                                                : read_jewel_case(judge, mission, error);
    return read ? SORTIE_READ_MISSION : SORTIE_READ_BAD;
}

sortie_read_status judge_next(judge_reader *judge, sortie_mission *mission, sortie_error *error) {
    if (!judge->number) learn_alphabet(judge);
    sortie_read_status status = judge->options->format == SORTIE_FORMAT_HDU1180
                                    ? next_stairs_case(judge, mission, error)
                                    : next_counted_case(judge, mission, error);
    if (status != SORTIE_READ_BAD || !error || error->code != SORTIE_BAD_INPUT) return status;
    if (judge->number) error_set(error, error->code, "case %lld: %s", (long long)judge->number, error->message);
    error_locate(error, source_place(judge->input));
    return status;
}

void judge_free(judge_reader *judge) {
    VEC_FREE(judge->costs);
    VEC_FREE(judge->marks);
}
