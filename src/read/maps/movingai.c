#include "read/maps/movingai.h"

#include "base/map_size.h"

/* Leaves `rest` and `where` after the line "map". */
static bool read_header(slice *rest, place *where, int *width, int *height, sortie_error *error) {
    *width = *height = 0;
    for (slice line; take_line(rest, &line); where->line++) {
        slice word = take_word(&line);
        if (!word.length || slice_is(word, "type")) continue;
        if (slice_is(word, "map")) {
            if (!*width || !*height)
                return FAIL_AT(error, *where, "the header lacks the width or the height; add it above");
            if (!map_size_fits(*width, *height))
                return FAIL_AT(error, *where, "a map of %d by %d is past " MAP_SIZE_LIMIT, *width, *height);
            where->line++;
            return true;
        }
        int *size = slice_is(word, "width") ? width : slice_is(word, "height") ? height : NULL;
        if (!size)
            return FAIL_AT(error, *where, "'%.*s' does not belong in the header, which has type, height, width and map",
                           QUOTED(word));
        if (!parse_int(line, size) || *size < 1)
            return FAIL_AT(error, *where, "%.*s must be a whole number from 1 up", QUOTED(word));
    }
    return FAIL_AT(error, *where, "the file ends before the line 'map'; is it cut off?");
}

enum { WET = 1, FOREIGN = 2 }; /* what a row may have besides floor and walls */

/* Letters may be of either case, as for the Lab's own reader. Without branches, so that it runs in vector lanes. */
static inline uint8_t read_cell(char drawn, uint8_t *cost) {
    char letter = (char)(drawn | ('a' ^ 'A'));
    uint8_t is_ground = (drawn == '.') | (letter == 'g'), is_wet = (letter == 's') | (letter == 'w');
    uint8_t is_wall = (drawn == '@') | (letter == 'o') | (letter == 't');
    *cost = is_ground | (letter == 's');
    return (uint8_t)(is_wet * WET | !(is_ground | is_wet | is_wall) * FOREIGN);
}

static uint8_t read_row(const char *restrict symbols, uint8_t *restrict costs, int width) {
    uint8_t doubts = 0;
    for (int x = 0; x < width; x++) doubts |= read_cell(symbols[x], &costs[x]);
    return doubts;
}

/* Readers differ on whether such a symbol is floor or wall. */
static bool refuse_foreign(slice row, place where, sortie_error *error) {
    int x = 0;
    for (uint8_t cost; !(read_cell(row.at[x], &cost) & FOREIGN);) x++;
    return FAIL_AT(error, ((place){where.file, where.line, x + 1}),
                   "'%c' is none of Moving AI's symbols (. G S @ O T W); write . for floor or @ for a wall",
                   row.at[x] >= ' ' && row.at[x] <= '~' ? row.at[x] : '?');
}

static bool read_movingai_map(map_text content, const key_values *keys, mission_draft *draft, marked_map *result) {
    (void)keys;
    slice text = content.text;
    place where = content.origin;
    int width, height, y = 0;
    uint8_t warned_of = 0;
    if (!read_header(&text, &where, &width, &height, draft->error)) return false;
    uint8_t *costs = TAKE(draft->pool, uint8_t, (size_t)width * height);
    if (!costs) return FAIL_MEMORY(draft->error);
    for (slice line; take_line(&text, &line); where.line++) {
        if (!(line = slice_trim(line)).length) continue;
        if (y == height)
            return FAIL_AT(draft->error, where, "there are more rows than the height of %d; correct the header",
                           height);
        if (line.length != (size_t)width)
            return FAIL_AT(draft->error, where, "the row has %zu cells, but the width is %d; make them equal",
                           line.length, width);
        uint8_t doubts = read_row(line.at, costs + (size_t)y++ * width, width);
        if (doubts & FOREIGN) return refuse_foreign(line, where, draft->error);
        if (doubts & ~warned_of)
            warn_at(draft->options, (place){where.file, where.line, 0},
                    "the map has swamp (S), which is read as floor, or water (W), which is read as wall");
        warned_of |= doubts;
    }
    if (y < height)
        return FAIL_AT(draft->error, where, "there are %d rows, but the height is %d; is the file cut off?", y, height);
    return sortie_map_fill(result->map, width, height, costs, draft->error);
}

const map_format MOVINGAI_MAP = {MAP_MOVINGAI, 8, read_movingai_map};

bool is_movingai_map(slice text) {
    return slice_is(take_word(&text), "type") && slice_is(take_word(&text), "octile");
}
