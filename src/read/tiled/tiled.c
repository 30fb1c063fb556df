/* Turns a level and its rules into a grid. Walls and floor come first, since ways and links need a filled map. */
#include "read/tiled/tiled.h"

#include "base/map_size.h"
#include "read/maps/links.h"
#include "read/maps/zones.h"
#include "read/tiled/inventory.h"
#include "read/tiled/points.h"

/* What lies on a cell. A higher one wins. */
typedef enum { UNPAINTED, PAINTED_FLOOR, PAINTED_WALL, PAINTED_POINT } paint;

typedef struct {
    rule_book book;
    sortie_map *map;
    bounds cells;
    int width, height;
    uint8_t *paints;
    VEC(const node *) links;

    paint brush; /* these are for the thing at hand */
    bool has_covered;
    thing terrain; /* the last that was laid, with its cost and way */
    double cost;
    sortie_position way;
} canvas;

bool is_tiled_map(slice text) {
    const char *start = slice_trim(text).at;
    if (*start == '{')
        return strstr(start, "\"tilewidth\"") && strstr(start, "\"layers\"") && !strstr(start, "\"tiled\"");
    return !strncmp(start, "<?xml ", 6) || !strncmp(start, "<map ", 5);
}

static bool reach_tile(void *context, const thing *one) {
    if (!one->object) bounds_add(context, one->cell);
    return true;
}

static bool has_area(const tiled_rule *rule) {
    return is_ground(rule->role) || rule->role == IS_DOOR;
}

static bool reach_object(void *context, const thing *one, tiled_rule *rule) {
    if (!one->object) return true;
    bounds reach = shape_reach(&one->object->form);
    if (!is_ground(rule->role)) bounds_add(context, one->cell);
    if (has_area(rule) && reach.low.x <= reach.high.x && reach.low.y <= reach.high.y)
        bounds_add(context, reach.low), bounds_add(context, reach.high);
    return true;
}

/* An infinite map is cut to its tiles, and the objects that have a meaning. */
static bool measure(canvas *sheet) {
    const tiled_level *level = sheet->book.level;
    sortie_error *error = sheet->book.draft->error;
    bounds *cells = &sheet->cells;
    *cells = level->is_infinite ? NO_BOUNDS : (bounds){{0, 0}, {level->width - 1, level->height - 1}};
    if (level->is_infinite && !(level_walk(level, reach_tile, cells) && rules_walk(&sheet->book, reach_object, cells)))
        return false;
    if (cells->low.x > cells->high.x) *cells = (bounds){0};
    double width = cells->high.x - cells->low.x + 1, height = cells->high.y - cells->low.y + 1;
    if (fmax(fabs(cells->low.x), fabs(cells->low.y)) > SORTIE_MAX_NUMBER ||
        !map_size_fits((int64_t)width, (int64_t)height))
        return FAIL_AT(error, level->where,
                       "the map runs from [%.0f, %.0f] to [%.0f, %.0f], past the limit of 8192 x 8192 cells within 1e9 "
                       "of [0, 0]; remove what lies far out",
                       cells->low.x, cells->low.y, cells->high.x, cells->high.y);
    sheet->width = (int)width;
    sheet->height = (int)height;
    sheet->paints = TAKE_ZEROS(sheet->book.draft->pool, uint8_t, (size_t)sheet->width * sheet->height);
    return sheet->paints || FAIL_MEMORY(error);
}

static bool locate(const canvas *sheet, sortie_position cell, int *x, int *y) {
    bounds cells = sheet->cells;
    if (cell.x < cells.low.x || cell.x > cells.high.x || cell.y < cells.low.y || cell.y > cells.high.y) return false;
    *x = (int)(cell.x - cells.low.x);
    *y = (int)(cell.y - cells.low.y);
    return true;
}

static bool paint_cell(void *context, sortie_position cell) {
    canvas *sheet = context;
    int x, y;
    sheet->has_covered = true;
    if (!draft_spend(sheet->book.draft, CELL_WORK)) return false;
    if (!locate(sheet, cell, &x, &y)) return true;
    uint8_t *painted = &sheet->paints[(size_t)y * sheet->width + x];
    if (*painted < sheet->brush) *painted = sheet->brush;
    return true;
}

/* All shapes are paid for before any is drawn, so that a refusal is quick. */
static bool pay_for_shape(void *context, const thing *one, tiled_rule *rule) {
    const canvas *sheet = context;
    return !one->object || !has_area(rule) ||
           level_spend(sheet->book.level, shape_work(&one->object->form, sheet->cells), sheet->book.draft->error);
}

static bool cover(canvas *sheet, const thing *one, cell_taker *take) {
    return one->object ? shape_cover(&one->object->form, sheet->cells, take, sheet) : take(sheet, one->cell);
}

static bool paint_ground(canvas *sheet, const thing *one, tiled_rule *rule) {
    sheet->brush = rule->role == IS_WALL ? PAINTED_WALL : PAINTED_FLOOR;
    sheet->has_covered = false;
    if (!cover(sheet, one, paint_cell)) return false;
    if (sheet->has_covered || rule->has_warned_of_shape) return true;
    warn_at(sheet->book.draft->options, thing_place(one),
            "%s holds the centre of no cell of the map, so it and any like it make no %s", thing_describe(one).text,
            role_word(rule->role));
    return rule->has_warned_of_shape = true;
}

static bool list_link(canvas *sheet, const thing *one, tiled_rule *rule) {
    sortie_error *error = sheet->book.draft->error;
    sortie_position to;
    if (sheet->links.count == SORTIE_MAX_POINTS)
        return FAIL_AT(error, rule->entry->where, "the rule takes the map past the limit of %d links",
                       SORTIE_MAX_POINTS);
    const node *entry = link_of_thing(&sheet->book, rule, one, &to);
    return entry && paint_cell(sheet, to) && (VEC_PUSH(sheet->links, entry) || FAIL_MEMORY(error));
}

static bool paint_thing(void *context, const thing *one, tiled_rule *rule) {
    canvas *sheet = context;
    if (is_ground(rule->role)) return paint_ground(sheet, one, rule);
    sheet->brush = PAINTED_POINT;
    if (!paint_cell(sheet, one->cell)) return false;
    if (rule->role == IS_LINK) return list_link(sheet, one, rule);
    return (!has_area(rule) || cover(sheet, one, paint_cell)) &&
           points_add_thing(&sheet->book, rule, one, sheet->cells);
}

static bool has_rule_for(const rule_book *book, tiled_role role) {
    for (int i = 0; i < book->list.count; i++)
        if (book->list.at[i].role == role) return true;
    return false;
}

static bool fill(canvas *sheet) {
    sortie_error *error = sheet->book.draft->error;
    const uint8_t costs[] = {
        [UNPAINTED] = !has_rule_for(&sheet->book, IS_FLOOR), [PAINTED_FLOOR] = 1, [PAINTED_POINT] = 1};
    for (size_t i = 0; i < (size_t)sheet->width * sheet->height; i++) sheet->paints[i] = costs[sheet->paints[i]];
    return sortie_map_fill(sheet->map, sheet->width, sheet->height, sheet->paints, error) &&
           sortie_map_set_origin(sheet->map, (int)sheet->cells.low.x, (int)sheet->cells.low.y, error);
}

static bool slow_cell(void *context, sortie_position cell) {
    const canvas *sheet = context;
    sortie_error *error = sheet->book.draft->error;
    int x, y;
    if (!draft_spend(sheet->book.draft, CELL_WORK)) return false;
    return !locate(sheet, cell, &x, &y) ||
           (sortie_map_slow(sheet->map, x, y, sheet->cost, error) &&
            ((sheet->way.x == 0 && sheet->way.y == 0) || sortie_map_direct(sheet->map, x, y, sheet->way, error)));
}

static bool read_terrain(canvas *sheet, const thing *one, tiled_rule *rule) {
    mission_draft *draft = sheet->book.draft;
    arena_mark mark = draft->pool->top;
    const node *entry = rule_fill(&sheet->book, rule, one, NULL, 0);
    if (!entry) return false;
    const node *cost = node_get(entry, "cost"), *way = node_get(entry, "one_way");
    sheet->cost = 1;
    sheet->way = (sortie_position){0};
    if ((cost && !node_cost(cost, &sheet->cost, draft->error)) ||
        (way && !direction_read(way, &sheet->way, draft->error)))
        return rule_blame(&sheet->book, one);
    arena_rewind(draft->pool, mark);
    return true;
}

static bool lay_terrain(void *context, const thing *one, tiled_rule *rule) {
    canvas *sheet = context;
    if (rule->role != IS_TERRAIN) return true;
    bool is_known = !one->object && one->layer == sheet->terrain.layer && one->tile == sheet->terrain.tile;
    sheet->terrain = *one;
    return (is_known || read_terrain(sheet, one, rule)) && cover(sheet, one, slow_cell);
}

static bool lay_ways(canvas *sheet) {
    if (has_rule_for(&sheet->book, IS_TERRAIN) && !rules_walk(&sheet->book, lay_terrain, sheet)) return false;
    for (int i = 0; i < sheet->links.count; i++)
        if (!link_read(sheet->links.at[i], sheet->book.draft, sheet->map)) return false;
    return true;
}

/* A start or a goal that is nowhere is a fault, unless the mission has the key of that name. */
static bool check_matched(const rule_book *book, const key_values *keys) {
    for (int i = 0; i < book->list.count; i++) {
        const tiled_rule *rule = &book->list.at[i];
        if (rule->has_matched) continue;
        sortie_error fault;
        error_set(&fault, SORTIE_BAD_INPUT,
                  "this rule for `%s` matches nothing in %s that an earlier rule does not take; `sortie inspect` on "
                  "the map lists what it holds",
                  role_word(rule->role), book->level->where.file);
        bool is_needed =
            (rule->role == IS_START && !keys->of[KEY_START]) || (rule->role == IS_GOAL && !keys->of[KEY_GOAL]);
        if (!is_needed) warn_at(book->draft->options, rule->entry->where, "%s", fault.message);
        else if (!draft_report(book->draft, &fault, rule->entry->where)) return false;
    }
    return true;
}

static bool read_tiled_map(map_text content, const key_values *keys, mission_draft *draft, marked_map *result) {
    const node *rules = keys->of[KEY_TILED];
    tiled_level level;
    if (!level_load(content.text, content.origin.file, draft, &level)) return false;
    if (!rules && !draft->options->for_inspection)
        return FAIL_AT(
            draft->error, draft->where,
            "a Tiled map needs rules under `tiled` that say what its things mean; `sortie inspect %s` drafts them",
            content.origin.file);
    canvas sheet = {.map = result->map};
    bool is_read = rules_open(&sheet.book, rules, &level, draft) && measure(&sheet) &&
                   rules_walk(&sheet.book, pay_for_shape, &sheet) && rules_walk(&sheet.book, paint_thing, &sheet) &&
                   fill(&sheet) && lay_ways(&sheet) && points_name_things(draft) && check_matched(&sheet.book, keys) &&
                   (rules || inventory_take(&level, draft));
    rules_close(&sheet.book);
    VEC_FREE(sheet.links);
    return is_read;
}

const map_format TILED_MAP = {MAP_TILED, 4, read_tiled_map, .fills_draft = true};
