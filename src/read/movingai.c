#include "read/movingai.h"

#include "read/mission_keys.h"

/* Leaves `rest` and `where` after the line "map". */
static bool read_header(slice *rest, place *where, int *width, int *height, sortie_error *error) {
    *width = *height = 0;
    for (slice line; take_line(rest, &line); where->line++) {
        slice word = take_word(&line);
        if (!word.length || slice_is(word, "type")) continue;
        if (slice_is(word, "map")) {
            if (!*width || !*height)
                return FAIL_AT(error, *where, "the header lacks the width or the height; add it above");
            if (*width > SORTIE_MAX_SIDE || *height > SORTIE_MAX_SIDE ||
                (int64_t)*width * *height > (int64_t)SORTIE_MAX_CELLS)
                return FAIL_AT(error, *where, "a map of %d by %d is past the limit of 8192 x 8192 cells", *width,
                               *height);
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

/* Returns whether the row has swamp or water. */
static bool read_row(const char *restrict symbols, uint8_t *restrict costs, int width) {
    uint8_t is_wet = 0;
    for (int x = 0; x < width; x++) {
        costs[x] = (symbols[x] == '.') | (symbols[x] == 'G') | (symbols[x] == 'S');
        is_wet |= (symbols[x] == 'S') | (symbols[x] == 'W');
    }
    return is_wet;
}

bool movingai_read_map(slice text, const char *file, draft *plan, sortie_map *map) {
    place where = {file, 1, 1};
    int width, height, y = 0, first_wet_line = 0;
    if (!read_header(&text, &where, &width, &height, plan->error)) return false;
    uint8_t *costs = TAKE(plan->pool, uint8_t, (size_t)width * height);
    if (!costs) return FAIL_MEMORY(plan->error);
    for (slice line; take_line(&text, &line); where.line++) {
        if (!(line = slice_trim(line)).length) continue;
        if (y == height)
            return FAIL_AT(plan->error, where, "there are more rows than the height of %d; correct the header", height);
        if (line.length != (size_t)width)
            return FAIL_AT(plan->error, where, "the row has %zu cells, but the width is %d; make them equal",
                           line.length, width);
        if (read_row(line.at, costs + (size_t)y++ * width, width) && !first_wet_line) first_wet_line = where.line;
    }
    if (y < height)
        return FAIL_AT(plan->error, where, "there are %d rows, but the height is %d; is the file cut off?", y, height);
    if (first_wet_line)
        warn_at(plan->options, (place){file, first_wet_line, 0},
                "the map has swamp (S), which is read as floor, or water (W), which is read as wall");
    return sortie_map_fill(map, width, height, costs, plan->error);
}

bool movingai_is_version(slice line) {
    return slice_is(take_word(&line), "version");
}

static slice take_last_word(slice *rest) {
    slice text = slice_trim_end(*rest);
    *rest = text;
    while (rest->length && !is_blank(rest->at[rest->length - 1])) rest->length--;
    return slice_after(text, rest->length);
}

static slice base_name(slice path) {
    for (size_t i = path.length; i-- > 0;)
        if (path.at[i] == '/' || path.at[i] == '\\') return slice_after(path, i + 1);
    return path;
}

static const node *position_node(arena *pool, const slice *words, place where) {
    node *pair = node_new_group(pool, NODE_LIST, 2, where);
    for (int i = 0; pair && i < 2; i++) pair->items[i] = node_new_text(pool, words[i], where);
    return pair;
}

/* The numbers are taken from the right, since a map's name may have spaces. */
bool movingai_read_scenario(slice line, const key_values *flags, atlas *maps, draft *plan) {
    enum { WIDTH, HEIGHT, START, GOAL = START + 2, NUMBER_COUNT = GOAL + 2 };
    slice words[NUMBER_COUNT];
    int numbers[NUMBER_COUNT], bucket;
    take_last_word(&line); /* the published length, which is ours to find */
    bool is_sound = true;
    for (int i = NUMBER_COUNT; i-- > 0;) is_sound &= parse_int(words[i] = take_last_word(&line), &numbers[i]);
    is_sound &= parse_int(take_word(&line), &bucket);
    if (!is_sound || !slice_trim(line).length)
        return FAIL_AT(plan->error, plan->where,
                       "a row must have: bucket, map, width, height, start x, start y, goal x, goal y, length");

    key_values keys = {0};
    keys.of[KEY_MAP] = node_new_text(plan->pool, base_name(slice_trim(line)), plan->where);
    keys.of[KEY_START] = position_node(plan->pool, words + START, plan->where);
    keys.of[KEY_GOAL] = position_node(plan->pool, words + GOAL, plan->where);
    if (plan->pool->failed) return FAIL_MEMORY(plan->error);
    keys_override(&keys, flags);
    if (!mission_from_keys(&keys, NULL, maps, plan)) return false;
    sortie_map_info size = sortie_map_describe(plan->map);
    return (size.width == numbers[WIDTH] && size.height == numbers[HEIGHT]) ||
           FAIL_AT(plan->error, plan->where,
                   "the row is for a map of %d by %d, but the map is %d by %d; use the map that it was made for",
                   numbers[WIDTH], numbers[HEIGHT], size.width, size.height);
}
