#include "read/text_map.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MARKS = 4000000 };

typedef struct {
    drawing rows;
    const legend *symbols;
    bool pads; /* the space has a meaning */
    int width, height, first_line;
    uint8_t *costs;
    map_marks *marks;
    int seen_on[128]; /* 1 + the index of the mark of an undeclared letter */
    sortie_error *error;
} tracer;

bool drawing_of(const node *grid, arena *pool, drawing *rows, sortie_error *error) {
    static const char EXPECTED[] = "rows of text, indented under `grid: |`";
    *rows = (drawing){slice_of(grid->text), grid->where, grid->block_indent > 0};
    if (rows->is_verbatim) rows->origin = (place){grid->where.file, grid->where.line + 1, grid->block_indent};
    if (grid->kind == NODE_MAPPING) return node_refuse(grid, "grid", EXPECTED, error);
    if (grid->kind == NODE_TEXT) return true;
    size_t size = 0;
    for (int i = 0; i < grid->count; i++) {
        if (!grid->items[i]->text[0]) return node_refuse(grid->items[i], "a row of the grid", "text, in quotes", error);
        size += strlen(grid->items[i]->text) + 1;
    }
    char *joined = TAKE(pool, char, size + 1), *end = joined;
    if (!joined) return FAIL_MEMORY(error);
    for (int i = 0; i < grid->count; i++) end = stpcpy(stpcpy(end, grid->items[i]->text), "\n");
    rows->text = (slice){joined, size};
    return true;
}

static place place_of(const tracer *state, int y, int column) {
    place where = state->rows.origin;
    if (!state->rows.is_verbatim) return where;
    return (place){where.file, where.line + state->first_line + y, where.column + column};
}

static slice row_of(const tracer *state, slice line) {
    return state->pads ? slice_trim_end(line) : slice_trim(line);
}

static size_t count_symbols(slice row) {
    size_t count = 0;
    for (; row.length; count++) take_symbol(&row);
    return count;
}

/* Finds the size, and drops the empty lines before the map. */
static bool measure(tracer *state) {
    slice rest = state->rows.text, line;
    size_t width = 0, height = 0;
    for (size_t y = 0; take_line(&rest, &line); y++) {
        size_t length = count_symbols(row_of(state, line));
        if (length) height = y + 1 - state->first_line;
        if (state->pads || !width) width = MAX(width, length);
        if (!height) state->first_line++, state->rows.text = rest;
        if (width > SORTIE_MAX_SIDE || height > SORTIE_MAX_SIDE || width * height > (size_t)SORTIE_MAX_CELLS)
            return FAIL_AT(state->error, state->rows.origin, "the map is past the limit of 8192 x 8192 cells");
    }
    state->width = (int)width;
    state->height = (int)height;
    return height || FAIL_AT(state->error, state->rows.origin, "the map is empty; draw it in rows such as @..#.<");
}

static bool refuse_symbol(const tracer *state, symbol code, int x, int y, place where) {
    symbol_text shown = symbol_spell(code);
    if (!is_utf8(slice_of(shown.text)))
        return FAIL_AT(state->error, where, "the map is not UTF-8 text; save it as UTF-8");
    bool is_escaped = code == '"' || code == '\\';
    return FAIL_AT(state->error, where,
                   "the symbol '%s' at [%d, %d] has no meaning; give it one, as in `legend: {%s: \"%s%s\"}`%s",
                   code == '\t' ? "\\t" : shown.text, x, y, code == ' ' ? "floor" : "wall", is_escaped ? "\\" : "",
                   code == '\t' ? "\\t" : shown.text,
                   code == ' ' && state->height == 1 && !state->rows.is_verbatim
                       ? ", or keep the rows apart with `grid: |`"
                   : code == ' ' && state->rows.is_verbatim && is_digit(slice_trim(state->rows.text).at[0])
                       ? "; or, if this is a judge's input, name its --format"
                       : "");
}

static bool add_mark(tracer *state, symbol code, meaning meant, int x, int y, place where) {
    if (meant.role == ROLE_PRIZE && !meant.is_declared) {
        if (state->seen_on[code]) {
            const map_mark *first = &state->marks->at[state->seen_on[code] - 1];
            return FAIL_AT(state->error, where,
                           "the letter '%c' stands at [%d, %d] and again at [%d, %d]; say what it is, as in "
                           "`legend: {wall: \"%c\"}` or `legend: {prize: \"%c\"}`",
                           (int)code, first->x, first->y, x, y, (int)code, (int)code);
        }
        state->seen_on[code] = state->marks->count + 1;
    }
    if (state->marks->count == MOST_MARKS)
        return FAIL_AT(state->error, where, "the map is past the limit of %d points and stairs", MOST_MARKS);
    return VEC_PUSH(*state->marks, (map_mark){code, meant.role, x, y, where.line, where.column}) ||
           FAIL_MEMORY(state->error);
}

static bool trace_row(tracer *state, slice line, int y) {
    slice row = row_of(state, line);
    int indent = (int)(row.at - line.at), x = 0;
    for (; row.length || (state->pads && x < state->width); x++) {
        symbol code = row.length ? take_symbol(&row) : ' ';
        meaning meant = legend_meaning(state->symbols, code);
        if (meant.role == ROLE_NONE) return refuse_symbol(state, code, x, y, place_of(state, y, indent + x));
        if (x >= state->width) continue;
        state->costs[(size_t)y * state->width + x] = meant.cost;
        if (meant.role > ROLE_FLOOR && !add_mark(state, code, meant, x, y, place_of(state, y, indent + x)))
            return false;
    }
    return x == state->width ||
           FAIL_AT(state->error, place_of(state, y, indent + MIN(x, state->width)),
                   "row %d has %d cells, but the first has %d; make them equal", y + 1, x, state->width);
}

static int by_role_and_symbol(const void *left, const void *right) {
    const map_mark *a = left, *b = right;
    if (a->what != b->what) return COMPARE(a->what, b->what);
    if (a->what == ROLE_PRIZE && a->code != b->code) return COMPARE(a->code, b->code);
    return a->y != b->y ? COMPARE(a->y, b->y) : COMPARE(a->x, b->x);
}

bool text_map_read(drawing rows, const legend *symbols, arena *pool, sortie_map *map, map_marks *marks,
                   sortie_error *error) {
    tracer state = {rows, symbols, symbols->ascii[' '].role != ROLE_NONE, .marks = marks, .error = error};
    marks->count = 0;
    if (!measure(&state)) return false;
    if (!(state.costs = TAKE(pool, uint8_t, (size_t)state.width * state.height))) return FAIL_MEMORY(error);
    slice rest = state.rows.text, line;
    for (int y = 0; y < state.height && take_line(&rest, &line); y++)
        if (!trace_row(&state, line, y)) return false;
    if (!sortie_map_fill(map, state.width, state.height, state.costs, error)) return false;
    if (marks->count) qsort(marks->at, marks->count, sizeof *marks->at, by_role_and_symbol);
    for (; marks->count && VEC_LAST(*marks).what >= ROLE_STAIRS_UPRIGHT; marks->count--) {
        map_mark stairs = VEC_LAST(*marks);
        sortie_ground ground = stairs.what == ROLE_STAIRS_UPRIGHT ? SORTIE_STAIRS_UPRIGHT : SORTIE_STAIRS_LEVEL;
        if (!sortie_map_block(map, stairs.x, stairs.y, ground, error)) return false;
    }
    return true;
}

bool text_map_add_points(const map_marks *marks, const char *file, draft *plan) {
    static const sortie_kind KINDS[] = {[ROLE_START] = SORTIE_START,
                                        [ROLE_GOAL] = SORTIE_GOAL,
                                        [ROLE_CHARGER] = SORTIE_CHARGER,
                                        [ROLE_PRIZE] = SORTIE_PRIZE};
    for (int i = 0, number = 0; i < marks->count; i++) {
        const map_mark *mark = &marks->at[i];
        sortie_point point = {.at = {mark->x, mark->y}};
        place where = {file, mark->line, mark->column};
        if (mark->what == ROLE_PRIZE) {
            if (plan->points[SORTIE_PRIZE].count == SORTIE_MAX_POINTS)
                return FAIL_AT(plan->error, where, "there are more prizes than the limit of %d points",
                               SORTIE_MAX_POINTS);
            number = i > 0 && mark[-1].code == mark->code ? number + 1 : 1;
            bool repeats = number > 1 || (i + 1 < marks->count && mark[1].code == mark->code);
            point.name = arena_format(plan->pool, "%s%.0d", symbol_spell(mark->code).text, repeats ? number : 0);
            point.value = 1;
            if (!point.name) return FAIL_MEMORY(plan->error);
        }
        if (!draft_add(plan, KINDS[mark->what], point, where)) return false;
        if (mark->what == ROLE_PRIZE && !(VEC_LAST(plan->points[SORTIE_PRIZE]).symbol =
                                              arena_copy(plan->pool, slice_of(symbol_spell(mark->code).text))))
            return FAIL_MEMORY(plan->error);
    }
    return true;
}
