#include "read/maps/text_map.h"

#include "base/map_size.h"
#include "base/numbers.h"
#include "read/maps/legend.h"
#include "read/maps/links.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MARKS = 4000000 };

/* What a role does beyond giving its cell a cost. */
static const struct {
    bool is_marked, is_point;
    bool is_grouped; /* its marks are sorted by symbol */
    sortie_kind kind;
    sortie_ground ground;
    sortie_position way;
} EFFECTS[ROLE_COUNT] = {
    [ROLE_START] = {.is_marked = true, .is_point = true, .kind = SORTIE_START},
    [ROLE_GOAL] = {.is_marked = true, .is_point = true, .kind = SORTIE_GOAL},
    [ROLE_CHARGER] = {.is_marked = true, .is_point = true, .kind = SORTIE_CHARGER},
    [ROLE_PRIZE] = {.is_marked = true, .is_point = true, .is_grouped = true, .kind = SORTIE_PRIZE},
    [ROLE_KEY] = {.is_marked = true, .is_point = true, .is_grouped = true, .kind = SORTIE_PRIZE},
    [ROLE_REFILL] = {.is_marked = true, .is_point = true, .kind = SORTIE_REFILL},
    [ROLE_DOOR] = {.is_marked = true, .is_point = true, .is_grouped = true, .kind = SORTIE_DOOR},
    [ROLE_PORTAL] = {.is_marked = true, .is_grouped = true},
    [ROLE_STAIRS_UPRIGHT] = {.is_marked = true, .ground = SORTIE_STAIRS_UPRIGHT},
    [ROLE_STAIRS_LEVEL] = {.is_marked = true, .ground = SORTIE_STAIRS_LEVEL},
    [ROLE_ARROW_UP] = {.way = {0, -1}},
    [ROLE_ARROW_RIGHT] = {.way = {1, 0}},
    [ROLE_ARROW_DOWN] = {.way = {0, 1}},
    [ROLE_ARROW_LEFT] = {.way = {-1, 0}},
};

typedef struct {
    map_text rows;
    const legend *symbols;
    bool pads; /* the space has a meaning */
    int width, height, first_line;
    int usual_row; /* one that is so wide */
    uint8_t *costs;
    map_marks *marks;
    int seen_on[128]; /* 1 + the index of the mark of an undeclared letter */
    read_timer *timer;
    sortie_error *error;
} grid_scan;

bool text_map_rows(const node *grid, arena *pool, map_text *rows, sortie_error *error) {
    static const char EXPECTED[] = "rows of text, indented under `grid: |`";
    *rows = (map_text){slice_of(grid->text), grid->where, grid->block_indent > 0};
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

static place place_of(const grid_scan *scan, int y, int column) {
    place where = scan->rows.origin;
    if (!scan->rows.is_verbatim) return where;
    return (place){where.file, where.line + scan->first_line + y, where.column + column};
}

static slice row_of(const grid_scan *scan, slice line) {
    return scan->pads ? slice_trim_end(line) : slice_trim(line);
}

/* Takes the blanks after a cell off a spaced row, and returns how many there were. */
static int take_gap(const grid_scan *scan, slice *row) {
    size_t gap = 0;
    while (scan->symbols->is_spaced && gap < row->length && is_blank(row->at[gap])) gap++;
    *row = (slice){row->at + gap, row->length - gap};
    return (int)gap;
}

static size_t count_symbols(const grid_scan *scan, slice row) {
    size_t count = 0;
    for (; row.length; count++, take_gap(scan, &row)) take_symbol(&row);
    return count;
}

/* Finds the size, and drops the empty lines before the map. The width is that of most rows, by a running vote. */
static bool measure(grid_scan *scan) {
    slice rest = scan->rows.text, line;
    size_t width = 0, height = 0, votes = 0;
    for (size_t y = 0; take_line(&rest, &line); y++) {
        if (!timer_spend(scan->timer, (int64_t)line.length + 1, scan->error)) return false;
        size_t length = count_symbols(scan, row_of(scan, line));
        if (length) height = y + 1 - scan->first_line;
        if (length && (scan->pads ? length > width : !votes)) width = length, scan->usual_row = (int)height - 1;
        if (length) votes = length == width ? votes + 1 : votes - !scan->pads;
        if (!height) scan->first_line++, scan->rows.text = rest;
        if (!map_size_fits((int64_t)width, (int64_t)height))
            return FAIL_AT(scan->error, scan->rows.origin, "the map is past " MAP_SIZE_LIMIT);
    }
    scan->width = (int)width;
    scan->height = (int)height;
    return height || FAIL_AT(scan->error, scan->rows.origin, "the map is empty; draw it in rows such as @..#.<");
}

static bool refuse_symbol(const grid_scan *scan, symbol code, int x, int y, place where) {
    symbol_text shown = symbol_spell(code);
    if (!is_utf8(slice_of(shown.text)))
        return FAIL_AT(scan->error, where, "the map is not UTF-8 text; save it as UTF-8");
    bool is_escaped = code == '"' || code == '\\';
    return FAIL_AT(
        scan->error, where, "the symbol '%s' at [%d, %d] has no meaning; give it one, as in `legend: {%s: \"%s%s\"}`%s",
        code == '\t' ? "\\t" : shown.text, x, y, code == ' ' ? "floor" : "wall", is_escaped ? "\\" : "",
        code == '\t' ? "\\t" : shown.text,
        code == ' ' && scan->height == 1 && !scan->rows.is_verbatim ? ", or keep the rows apart with `grid: |`"
        : code == ' ' && scan->rows.is_verbatim && is_digit(slice_trim(scan->rows.text).at[0])
            ? "; or, if spaces part the cells, `legend: {spaced: true}`; or, if this is a judge's input, name its "
              "--format"
        : code == ' ' && x == 1 ? "; or, if spaces part the cells, `legend: {spaced: true}`"
                                : "");
}

static bool refuse_letter(symbol code, const char *places, place where, sortie_error *error) {
    int letter = (int)code;
    return FAIL_AT(
        error, where,
        "the letter '%c' stands %s; say what it is, as in `legend: {wall: \"%c\"}` or `legend: {prize: \"%c\"}`",
        letter, places, letter, letter);
}

static bool add_mark(grid_scan *scan, symbol code, meaning meant, int x, int y, place where) {
    bool is_undeclared = meant.role == ROLE_PRIZE && meant.source == BY_DEFAULT;
    if (is_undeclared) {
        if (scan->seen_on[code]) {
            const map_mark *first = &scan->marks->at[scan->seen_on[code] - 1];
            char places[96];
            format_text(places, sizeof places, "at [%d, %d] and again at [%d, %d]", first->x, first->y, x, y);
            return refuse_letter(code, places, where, scan->error);
        }
        scan->seen_on[code] = scan->marks->count + 1;
    }
    if (scan->marks->count == MOST_MARKS)
        return FAIL_AT(scan->error, where, "the map is past the limit of %d points and stairs", MOST_MARKS);
    return VEC_PUSH(*scan->marks,
                    (map_mark){code, meant.role, x, y, where.line, where.column, meant.key, is_undeclared}) ||
           FAIL_MEMORY(scan->error);
}

static bool scan_row(grid_scan *scan, slice line, int y) {
    slice row = row_of(scan, line);
    int column = (int)(row.at - line.at), end_column = column, x = 0;
    for (int gap; row.length || (scan->pads && x < scan->width); x++, column += 1 + gap) {
        symbol code = row.length ? take_symbol(&row) : ' ';
        gap = take_gap(scan, &row);
        if (scan->symbols->is_spaced && !gap && row.length)
            return FAIL_AT(scan->error, place_of(scan, y, column),
                           "the cell at [%d, %d] has more than one symbol; with `spaced`, put a space after each", x,
                           y);
        meaning meant = legend_meaning(scan->symbols, code);
        if (meant.role == ROLE_NONE) return refuse_symbol(scan, code, x, y, place_of(scan, y, column));
        if (x >= scan->width) continue;
        end_column = column + 1 + gap;
        scan->costs[(size_t)y * scan->width + x] = (uint8_t)meant.cost;
        if (EFFECTS[meant.role].is_marked && !add_mark(scan, code, meant, x, y, place_of(scan, y, column)))
            return false;
    }
    return x == scan->width || FAIL_AT(scan->error, place_of(scan, y, end_column),
                                       "row %d has %d cells, but row %d has %d; make them equal", y + 1, x,
                                       scan->usual_row + 1, scan->width);
}

static int by_role_and_symbol(const void *left, const void *right) {
    const map_mark *a = left, *b = right;
    if (a->role != b->role) return COMPARE(a->role, b->role);
    if (EFFECTS[a->role].is_grouped && a->code != b->code) return COMPARE(a->code, b->code);
    if (a->floor != b->floor) return COMPARE(a->floor, b->floor);
    return a->y != b->y ? COMPARE(a->y, b->y) : COMPARE(a->x, b->x);
}

/* Turns the marks of stairs into ground. */
static bool place_stairs(marked_map *drawn, sortie_error *error) {
    int kept = 0;
    for (int i = 0; i < drawn->marks.count; i++) {
        map_mark mark = drawn->marks.at[i];
        sortie_ground ground = EFFECTS[mark.role].ground;
        if (ground == SORTIE_FLOOR) drawn->marks.at[kept++] = mark;
        else if (!sortie_map_block(drawn->map, mark.x, mark.y, ground, error)) return false;
    }
    drawn->marks.count = kept;
    return true;
}

/* Gives a row of the filled map its arrows, and the decimals of its costs. */
static bool add_ways(const grid_scan *scan, slice line, int y, sortie_map *map) {
    slice row = row_of(scan, line);
    for (int x = 0, column = (int)(row.at - line.at); x < scan->width; x++, column += 1 + take_gap(scan, &row)) {
        meaning meant = legend_meaning(scan->symbols, row.length ? take_symbol(&row) : ' ');
        sortie_position way = EFFECTS[meant.role].way;
        if ((meant.cost != floor(meant.cost) && !sortie_map_slow(map, x, y, meant.cost, scan->error)) ||
            ((way.x != 0 || way.y != 0) && !sortie_map_direct(map, x, y, way, scan->error)))
            return LOCATED(false, scan->error, place_of(scan, y, column));
    }
    return true;
}

static bool read_text_map(map_text rows, const key_values *keys, mission_draft *draft, marked_map *drawn) {
    legend symbols;
    map_marks *marks = &drawn->marks;
    if (!legend_read(keys->of[KEY_LEGEND], draft, rows.text, &symbols)) return false;
    grid_scan scan = {rows,
                      &symbols,
                      symbols.ascii[' '].role != ROLE_NONE,
                      .marks = marks,
                      .timer = draft->timer,
                      .error = draft->error};
    if (!measure(&scan)) return false;
    if (!(scan.costs = TAKE(draft->pool, uint8_t, (size_t)scan.width * scan.height))) return FAIL_MEMORY(draft->error);
    slice rest = scan.rows.text, line;
    for (int y = 0; y < scan.height && take_line(&rest, &line); y++)
        if (!draft_spend(draft, (int64_t)CELL_WORK * scan.width) || !scan_row(&scan, line, y)) return false;
    if (!sortie_map_fill(drawn->map, scan.width, scan.height, scan.costs, draft->error) ||
        !place_stairs(drawn, draft->error) ||
        (symbols.costs_on_entry && !sortie_map_cost_on_entry(drawn->map, draft->error)))
        return false;
    if (marks->count) qsort(marks->at, marks->count, sizeof *marks->at, by_role_and_symbol);
    rest = scan.rows.text;
    for (int y = 0; symbols.has_ways && y < scan.height && take_line(&rest, &line); y++)
        if (!draft_spend(draft, (int64_t)CELL_WORK * scan.width) || !add_ways(&scan, line, y, drawn->map)) return false;
    return true;
}

const map_format TEXT_MAP = {MAP_TEXT, 4, read_text_map};

/* `file` is that of a map without floors. */
static place place_of_mark(const map_mark *mark, const char *file, const mission_draft *draft) {
    return (place){draft->floors.count ? draft->floors.at[mark->floor].file : file, mark->line, mark->column};
}

static sortie_position position_of(const map_mark *mark) {
    return (sortie_position){mark->x, mark->y, mark->floor};
}

bool text_map_join_marks(map_marks *marks, const mission_draft *draft) {
    if (marks->count) qsort(marks->at, marks->count, sizeof *marks->at, by_role_and_symbol);
    for (int i = 1; i < marks->count; i++) {
        const map_mark *mark = &marks->at[i];
        if (!mark->is_undeclared || mark[-1].code != mark->code) continue;
        char places[192];
        format_text(places, sizeof places, "on floor %.60s and again on floor %.60s",
                    draft->floors.at[mark[-1].floor].name, draft->floors.at[mark->floor].name);
        return refuse_letter(mark->code, places, place_of_mark(mark, NULL, draft), draft->error);
    }
    return true;
}

bool text_map_link_portals(const marked_map *drawn, const char *file, mission_draft *draft) {
    for (int i = 0; i < drawn->marks.count; i++) {
        const map_mark *ends = &drawn->marks.at[i];
        if (ends->role != ROLE_PORTAL) continue;
        int count = 1;
        for (; i + 1 < drawn->marks.count && ends[count].code == ends->code; i++) count++;
        place where = place_of_mark(&ends[count - 1], file, draft);
        if (count != 2)
            return FAIL_AT(draft->error, where, "the portal '%s' has %d %s; draw it exactly twice",
                           symbol_spell(ends->code).text, count, count == 1 ? "end" : "ends");
        sortie_link link = {position_of(&ends[0]), position_of(&ends[1]), .time = LINK_DEFAULT_TIME};
        if (!link_add(link, where, draft, drawn->map)) return false;
    }
    return true;
}

/* NULL for 0. */
static const char *keep_symbol(symbol code, mission_draft *draft) {
    return code ? arena_copy(draft->pool, slice_of(symbol_spell(code).text)) : NULL;
}

bool text_map_add_points(const map_marks *marks, const char *file, mission_draft *draft) {
    for (int i = 0, number = 0; i < marks->count; i++) {
        const map_mark *mark = &marks->at[i];
        if (!draft_spend(draft, VALUE_WORK)) return false;
        if (!EFFECTS[mark->role].is_point) continue;
        sortie_kind kind = EFFECTS[mark->role].kind;
        place where = place_of_mark(mark, file, draft);
        bool has_symbol = kind == SORTIE_PRIZE || kind == SORTIE_REFILL || kind == SORTIE_DOOR;
        if (has_symbol && draft->points[kind].count == SORTIE_MAX_POINTS)
            return FAIL_AT(draft->error, where, "there are more %s than the limit of %d points",
                           kind == SORTIE_PRIZE ? "prizes" : "doors and refills",
                           kind == SORTIE_PRIZE ? SORTIE_MAX_POINTS : SORTIE_MAX_LEVEL_POINTS);
        if (!draft_add(draft, kind, (sortie_point){.at = position_of(mark)}, where)) return false;
        if (!has_symbol) continue;
        draft_point *added = &VEC_LAST(draft->points[kind]);
        added->symbol = keep_symbol(mark->code, draft);
        added->key = keep_symbol(mark->key, draft);
        if (kind == SORTIE_PRIZE) {
            number = i > 0 && mark[-1].code == mark->code ? number + 1 : 1;
            bool repeats = number > 1 || (i + 1 < marks->count && mark[1].code == mark->code);
            added->point.name =
                arena_format(draft->pool, "%s%.0d", symbol_spell(mark->code).text, repeats ? number : 0);
            added->point.value = mark->role == ROLE_PRIZE;
        }
        if (draft->pool->failed) return FAIL_MEMORY(draft->error);
    }
    return true;
}
