/* A case that is all in the buffer and plainly laid out is read eight cells at a time. Anything else, such as odd
 * spacing or a fault, is read again the careful way, a character at a time. */
#include "read/judges/judge.h"

#include "base/bytes.h"
#include "base/map_size.h"
#include "base/numbers.h"
#include "view/alphabet.h"

typedef enum { NO_SYMBOL, PLAIN, STAIRS, POINT, SOLE_POINT } symbol_class;
enum { END = -1, FAULT = -2 };

static const alphabet *alphabet_of(const judge_reader *judge) {
    return judge_alphabet(judge->options->format);
}

static void classify(judge_reader *judge, const char *symbols, symbol_class class) {
    for (; *symbols; symbols++) judge->classes[(uint8_t)*symbols] = (uint8_t) class;
}

static void learn_alphabet(judge_reader *judge) {
    const alphabet *symbols = alphabet_of(judge);
    classify(judge, (char[]){symbols->wall, symbols->floor, 0}, PLAIN);
    classify(judge, symbols->stairs, STAIRS);
    classify(judge, symbols->chargers, POINT);
    classify(judge, (char[]){symbols->goal, 0}, POINT);
    classify(judge, (char[]){symbols->start, 0}, SOLE_POINT);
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
    if (!map_size_fits(judge->width, judge->height))
        return FAIL(error, "a map of %d by %d is past " MAP_SIZE_LIMIT, *first, *second);
    judge->cells.count = 0;
    return VEC_RESERVE(judge->cells, cells + 8) || FAIL_MEMORY(error);
}

/* Copies the symbols of all the rows to `cells`. Returns the end of the text, or NULL if it is not plain. */
static const char *gather_rows(const judge_reader *judge, slice rest) {
    bool is_spaced = judge->options->format == SORTIE_FORMAT_HDU1072;
    size_t width = judge->width, length = is_spaced ? 2 * width - 1 : width;
    const char *text = rest.at, *end = text + rest.length;
    uint8_t *cell = judge->cells.at;
    for (int y = judge->height; y > 0; y--, text += length, cell += width) {
        while (text < end && is_blank(*text)) text++;
        if ((size_t)(end - text) <= length || !is_blank(text[length])) return NULL;
        bool is_crowded = false;
        for (size_t x = 0; is_spaced && x < width; x++) {
            cell[x] = text[2 * x];
            is_crowded |= !is_blank(text[2 * x + 1]);
        }
        if (is_crowded) return NULL;
        if (!is_spaced) memcpy(cell, text, width);
    }
    return text;
}

/* Turns the symbols into costs, and lists the others than wall and floor. False if one is unknown or wrongly repeats.
 */
static bool sift_quickly(judge_reader *judge, int count) {
    uint64_t wall = alphabet_of(judge)->wall * EACH_BYTE, floor = alphabet_of(judge)->floor * EACH_BYTE;
    uint8_t *cells = judge->cells.at;
    judge_mark *mark = judge->marks.at;
    bool is_sound = true;
    memset(cells + count, alphabet_of(judge)->wall, 8);
    for (int first = 0; first < count; first += 64) {
        uint8_t symbols[64];
        uint64_t marked = 0;
        for (int i = 0; i < 64 && first + i < count; i += 8) {
            uint64_t bytes = bytes_load(cells + first + i), costs = bytes_nonzero(bytes ^ wall);
            marked |= bytes_to_bits(costs & bytes_nonzero(bytes ^ floor)) << i;
            memcpy(symbols + i, &bytes, 8);
            memcpy(cells + first + i, &costs, 8);
        }
        for (; marked; marked &= marked - 1) {
            uint8_t symbol = symbols[__builtin_ctzll(marked)], class = judge->classes[symbol];
            is_sound &= (class != NO_SYMBOL) & !((class == SOLE_POINT) & judge->seen[symbol]);
            judge->seen[symbol] = true;
            *mark++ = (judge_mark){first + __builtin_ctzll(marked), (char)symbol};
        }
    }
    judge->marks.count = (int)(mark - judge->marks.at);
    return is_sound;
}

static bool read_quickly(judge_reader *judge) {
    int count = judge->width * judge->height;
    const char *end = count ? gather_rows(judge, source_rest(judge->input)) : NULL;
    if (!end || !VEC_RESERVE(judge->marks, count) || !sift_quickly(judge, count)) return false;
    judge->input->cursor = (int)(end - judge->input->buffer.at);
    return true;
}

static bool take_cell(judge_reader *judge, int symbol, sortie_error *error) {
    symbol_class class = judge->classes[symbol];
    if (class == NO_SYMBOL) return FAIL(error, "a cell is '%c'; it must be %s", symbol, alphabet_of(judge)->all);
    if (class == SOLE_POINT && judge->seen[symbol]) return FAIL(error, "there is a second '%c'; keep one", symbol);
    if (class != PLAIN && !VEC_PUSH(judge->marks, (judge_mark){judge->cells.count, (char)symbol}))
        return FAIL_MEMORY(error);
    judge->seen[symbol] = true;
    judge->cells.at[judge->cells.count++] = symbol != alphabet_of(judge)->wall;
    judge->input->cursor++;
    return true;
}

/* Numbers may be spread over lines in any way. */
static bool read_number_row(judge_reader *judge, sortie_error *error) {
    for (int x = 0; x < judge->width; x++) {
        int next = skip_blanks(judge->input, error);
        if (next < 0) return fail_cut_off("a cell", next, error);
        if (!take_cell(judge, next, error) || (next = peek(judge->input, error)) == FAULT) return false;
        if (next > ' ')
            return FAIL(error, "a cell goes on with '%c'; it must be %s, with a space after it", next,
                        alphabet_of(judge)->all);
    }
    return true;
}

/* A row may have spaces in it, but not the end of a line. */
static bool read_symbol_row(judge_reader *judge, sortie_error *error) {
    source *input = judge->input;
    int width = judge->width, next = skip_blanks(input, error);
    if (next < 0) return fail_cut_off("a row", next, error);
    for (int x = 0; x < width; x++) {
        while ((next = peek(input, error)) == ' ' || next == '\t') input->cursor++;
        if (next < 0) return fail_cut_off("a cell", next, error);
        if (next < ' ') return FAIL(error, "the row has %d cells, not %d; is the size the right way round?", x, width);
        if (!take_cell(judge, next, error)) return false;
    }
    if ((next = peek(input, error)) == FAULT) return false;
    return next <= ' ' || FAIL(error, "the row has more than %d cells; is the size the right way round?", width);
}

static void forget_marks(judge_reader *judge) {
    memset(judge->seen, 0, 128);
    judge->marks.count = 0;
}

static bool read_cells(judge_reader *judge, sortie_error *error) {
    bool has_numbers = judge->options->format == SORTIE_FORMAT_HDU1072;
    char start = alphabet_of(judge)->start;
    forget_marks(judge);
    if (!read_quickly(judge)) {
        forget_marks(judge);
        for (int y = 0; y < judge->height && judge->width; y++)
            if (!(has_numbers ? read_number_row(judge, error) : read_symbol_row(judge, error))) return false;
    }
    return judge->seen[(uint8_t)start] || FAIL(error, "the map has no start; mark one with '%c'", start);
}

static sortie_kind kind_of_symbol(const alphabet *symbols, char symbol) {
    return symbol == symbols->start ? SORTIE_START : symbol == symbols->goal ? SORTIE_GOAL : SORTIE_CHARGER;
}

/* Makes the mission of the cells that were read. Jewels are added in the order of their letters. */
static bool build(judge_reader *judge, sortie_mission *mission, sortie_rules rules, const int *values, int jewels,
                  sortie_error *error) {
    const alphabet *symbols = alphabet_of(judge);
    sortie_map *map = sortie_mission_reset_own(mission);
    if (!map) return FAIL_MEMORY(error);
    rules.end = SORTIE_END_AT_GOAL;
    if (!sortie_map_fill(map, judge->width, judge->height, judge->cells.at, error) ||
        !sortie_mission_set_rules(mission, &rules, error))
        return false;
    sortie_position jewel_at[MOST_JEWELS];
    sortie_point point = {0};
    for (int i = 0; i < judge->marks.count; i++) {
        unsigned cell = judge->marks.at[i].cell, width = judge->width;
        int x = (int)(cell % width), y = (int)(cell / width);
        char symbol = judge->marks.at[i].symbol;
        if (judge->classes[(uint8_t)symbol] == STAIRS) {
            if (!sortie_map_block(map, x, y, SORTIE_STAIRS_UPRIGHT + (symbol == '-'), error)) return false;
        } else if (symbol >= 'A' && symbol < 'A' + jewels) {
            jewel_at[symbol - 'A'] = (sortie_position){x, y};
        } else {
            point.at = (sortie_position){x, y};
            if (!sortie_mission_add(mission, kind_of_symbol(symbols, symbol), &point, error)) return false;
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
        judge->classes['A' + i] = i < jewels ? SOLE_POINT : NO_SYMBOL;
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
    } while (!judge->width || !judge->height);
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
    VEC_FREE(judge->cells);
    VEC_FREE(judge->marks);
}
