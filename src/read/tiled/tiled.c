/* Turns a level and its rules into a grid. Walls and floor come first, since ways and links need a filled map.
 * Floors go through each stage together, as a link may lead to any, and a rule may match on any. */
#include "read/tiled/tiled.h"

#include "base/map_size.h"
#include "base/numbers.h"
#include "read/maps/links.h"
#include "read/maps/zones.h"
#include "read/tiled/cover.h"
#include "read/tiled/idle.h"
#include "read/tiled/inventory.h"
#include "read/tiled/links.h"
#include "read/tiled/paints.h"
#include "read/tiled/points.h"

/* Those of the floors are in one array. */
typedef struct {
    rule_book book;
    tiled_level level;
    stray_list strays;
    sortie_map *map;
    paint_grid grid;
    tiled_links *links;       /* of all the floors */
    VEC(const shape *) walls; /* drawn last, as a line along a border keeps off the points */
    bool has_fenced_points;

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

static bool reach_object(void *context, const thing *one, tiled_rule *rule) {
    if (!one->object) return true;
    if (has_area(rule->role)) cover_reach(&one->object->form, rule->role, context);
    else bounds_add(context, one->cell);
    return true;
}

/* An infinite map is cut to its tiles, and the objects that have a meaning. */
static bool measure(canvas *sheet) {
    const tiled_level *level = sheet->book.level;
    sortie_error *error = sheet->book.draft->error;
    bounds *cells = &sheet->grid.cells;
    *cells = level->is_infinite ? NO_BOUNDS : (bounds){{0, 0}, {level->width - 1, level->height - 1}};
    if (level->is_infinite && !(level_walk(level, reach_tile, cells) && rules_walk(&sheet->book, reach_object, cells)))
        return false;
    if (cells->low.x > cells->high.x) *cells = (bounds){0};
    double width = cells->high.x - cells->low.x + 1, height = cells->high.y - cells->low.y + 1;
    if (fmax(fabs(cells->low.x), fabs(cells->low.y)) > SORTIE_MAX_NUMBER ||
        !map_size_fits((int64_t)width, (int64_t)height))
        return FAIL_AT(error, level->where,
                       "the map runs from [%.0f, %.0f] to [%.0f, %.0f], past " MAP_SIZE_LIMIT " within 1e9 "
                       "of [0, 0]; remove what lies far out",
                       cells->low.x, cells->low.y, cells->high.x, cells->high.y);
    sheet->grid.width = (int)width;
    sheet->grid.height = (int)height;
    sheet->grid.paints = TAKE_ZEROS(sheet->book.draft->pool, uint8_t, (size_t)sheet->grid.width * sheet->grid.height);
    return sheet->grid.paints || FAIL_MEMORY(error);
}

static bool paint_with(canvas *sheet, paint brush, sortie_position cell) {
    paints_lay(&sheet->grid, cell, brush);
    return draft_spend(sheet->book.draft, CELL_WORK);
}

static bool paint_cell(void *context, sortie_position cell) {
    canvas *sheet = context;
    sheet->has_covered = true;
    return paint_with(sheet, sheet->brush, cell);
}

/* All shapes are paid for before any is drawn, so that a refusal is quick. */
static bool pay_for_shape(void *context, const thing *one, tiled_rule *rule) {
    const canvas *sheet = context;
    return !one->object || !has_area(rule->role) ||
           level_spend(sheet->book.level, cover_work(&one->object->form, rule->role, sheet->grid.cells),
                       sheet->book.draft->error);
}

static bool cover(canvas *sheet, const thing *one, tiled_role role, cell_taker *take) {
    return one->object ? cover_shape(&one->object->form, role, (cover_job){sheet->grid.cells, take, NULL, sheet})
                       : take(sheet, one->cell);
}

static bool paint_ground(canvas *sheet, const thing *one, tiled_role role) {
    sortie_error *error = sheet->book.draft->error;
    if (role == IS_WALL && one->object) return VEC_PUSH(sheet->walls, &one->object->form) || FAIL_MEMORY(error);
    sheet->brush = role == IS_WALL ? PAINTED_WALL : PAINTED_FLOOR;
    sheet->has_covered = false;
    return cover(sheet, one, role, paint_cell) &&
           (sheet->has_covered || !bounds_hold(sheet->grid.cells, one->cell) ||
            FAIL_AT(error, thing_place(one),
                    "%s holds the centre of no cell, so it would make no %s; widen it, draw it as a polyline, or put "
                    "a rule that ignores it first",
                    thing_describe(one).text, role_word(role)));
}

static bool paint_thing(void *context, const thing *one, tiled_rule *rule) {
    canvas *sheet = context;
    if (is_ground(rule->role)) return paint_ground(sheet, one, rule->role);
    bool is_exit = rule->role == IS_GOAL || rule->role == IS_LINK;
    sheet->brush = rule->role == IS_DOOR ? PAINTED_DOOR : is_exit ? PAINTED_EXIT : PAINTED_POINT;
    if (!(rule->role == IS_DOOR ? cover(sheet, one, IS_DOOR, paint_cell) : paint_cell(sheet, one->cell))) return false;
    sortie_position to;
    if (rule->role != IS_LINK) return points_add_thing(&sheet->book, rule, one, sheet->grid.cells);
    if (!links_add_thing(&sheet->book, rule, one, sheet->links, &to)) return false;
    return paint_with(sheet - sheet->book.floor + to.floor, PAINTED_EXIT, to);
}

static bool has_point(void *context, sortie_position cell) {
    paint found = paints_at(&((const canvas *)context)->grid, cell);
    return found >= PAINTED_POINT && found < PAINTED_DOOR;
}

static bool paint_fence(void *context, sortie_position cell) {
    canvas *sheet = context;
    bool meets_point = paints_at(&sheet->grid, cell) == PAINTED_POINT;
    sheet->has_fenced_points |= meets_point;
    return paint_with(sheet, meets_point ? PAINTED_FENCED_POINT : PAINTED_WALL, cell);
}

/* Such a point would make a gap in the wall, or lie on the wrong side of it. */
static bool report_fenced_point(void *context, const thing *one, tiled_rule *rule) {
    const canvas *sheet = context;
    if (has_area(rule->role) || paints_at(&sheet->grid, one->cell) != PAINTED_FENCED_POINT ||
        paints_have_one_side(&sheet->grid, one->cell))
        return true;
    sortie_error fault;
    error_set(&fault, SORTIE_BAD_INPUT,
              "%s shares the cell [%.0f, %.0f] with a thin wall, so the grid cannot tell which side it is on; move it "
              "to the next cell, or break the wall there if that is a way through",
              thing_describe(one).text, one->cell.x, one->cell.y);
    return draft_report(sheet->book.draft, &fault, thing_place(one));
}

static bool paint_walls(canvas *sheet) {
    cover_job job = {sheet->grid.cells,   paint_cell,          has_point,  sheet,
                     sheet->grid.wraps_x, sheet->grid.wraps_y, paint_fence};
    sheet->brush = PAINTED_WALL;
    for (int i = 0; i < sheet->walls.count; i++)
        if (!cover_shape(sheet->walls.at[i], IS_WALL, job)) return false;
    return !sheet->has_fenced_points || rules_walk(&sheet->book, report_fenced_point, sheet);
}

static bool has_rule_for(const rule_book *book, tiled_role role) {
    for (int i = 0; i < book->list.count; i++)
        if (book->list.at[i].role == role) return true;
    return false;
}

static bool slow_cell(void *context, sortie_position cell) {
    const canvas *sheet = context;
    sortie_error *error = sheet->book.draft->error;
    int x, y;
    if (!draft_spend(sheet->book.draft, CELL_WORK)) return false;
    return !paints_locate(&sheet->grid, cell, &x, &y) ||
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
        (way && !direction_read(way, sheet->map, &sheet->way, draft)))
        return rule_blame(&sheet->book, one);
    arena_rewind(draft->pool, mark);
    return true;
}

static bool lay_terrain(void *context, const thing *one, tiled_rule *rule) {
    canvas *sheet = context;
    if (rule->role != IS_TERRAIN) return true;
    bool is_known = !one->object && one->layer == sheet->terrain.layer && one->tile == sheet->terrain.tile;
    sheet->terrain = *one;
    return (is_known || read_terrain(sheet, one, rule)) && cover(sheet, one, IS_TERRAIN, slow_cell);
}

static bool finish_ground(canvas *sheet, const key_values *keys) {
    mission_draft *draft = sheet->book.draft;
    draft->is_isometric = sheet->level.is_isometric;
    if (draft->floors.count) draft->floors.at[sheet->book.floor].is_isometric = draft->is_isometric;
    const node *wrap = keys->of[KEY_WRAP];
    sheet->grid.wraps_x = wrap && node_is_any(wrap, "x|both");
    sheet->grid.wraps_y = wrap && node_is_any(wrap, "y|both");
    sheet->grid.needs_floor = has_rule_for(&sheet->book, IS_FLOOR);
    return paint_walls(sheet) && paints_fill_map(&sheet->grid, sheet->map, draft->error) &&
           (!has_rule_for(&sheet->book, IS_TERRAIN) || rules_walk(&sheet->book, lay_terrain, sheet));
}

static bool report_missing(const tiled_level *level, mission_draft *draft) {
    for (const missing_tileset *lost = level->missing; lost; lost = lost->next) {
        sortie_error fault;
        error_set(&fault, SORTIE_BAD_INPUT,
                  "%.800s; restore that tileset or, if it holds nothing that matters, end the rules with {is: ignore}",
                  lost->reason);
        if (!draft_report(draft, &fault, lost->where)) return false;
    }
    return true;
}

/* The first walk, which finds what the rules pass over. */
static bool survey(canvas *sheet, const node *rules) {
    rule_book *book = &sheet->book;
    bool ignores_rest = book->before_rest < book->list.count;
    book->strays = rules && !ignores_rest ? &sheet->strays : NULL;
    bool is_walked = (ignores_rest || report_missing(book->level, book->draft)) && measure(sheet) &&
                     rules_walk(book, pay_for_shape, sheet);
    book->strays = NULL;
    return is_walked;
}

static bool open_sheet(canvas *sheet, map_text content, const node *rules, mission_draft *draft) {
    if (!level_load(content.text, content.origin.file, draft, &sheet->level)) return false;
    if (!rules && (!draft->options->for_inspection || draft->floors.count))
        return FAIL_AT(
            draft->error, draft->where,
            "a Tiled map needs rules under `tiled` that say what its things mean; `sortie inspect %s` drafts them",
            content.origin.file);
    return rules_open(&sheet->book, rules, &sheet->level, draft) && survey(sheet, rules);
}

static bool draw_sheets(canvas *sheets, int count, const map_text *contents, const key_values *keys,
                        mission_draft *draft) {
    const node *rules = keys->of[KEY_TILED];
    for (int i = 0; i < count; i++) {
        if (!open_sheet(&sheets[i], contents[i], rules, draft)) return false;
        sheets[i].book.floor = i;
        sheets[i].book.next = &sheets[(i + 1) % count].book;
    }
    for (canvas *sheet = sheets; rules && sheet < sheets + count; sheet++)
        if (!idle_rules_report(&sheet->book, keys) ||
            !strays_report(&sheet->strays, &sheet->level, rules->where, draft))
            return false;
    for (int i = 0; i < count; i++)
        if (!rules_walk(&sheets[i].book, paint_thing, &sheets[i])) return false;
    for (int i = 0; i < count; i++)
        if (!finish_ground(&sheets[i], keys)) return false;
    return points_name_things(draft) && (rules || inventory_take(&sheets->level, draft));
}

static bool read_tiled_floors(const map_text *contents, const key_values *keys, mission_draft *draft,
                              sortie_map **grids, const node **list) {
    int count = MAX(draft->floors.count, 1);
    canvas *sheets = NEW(canvas, count);
    if (!sheets) return FAIL_MEMORY(draft->error);
    tiled_links links = {0};
    for (int i = 0; i < count; i++) sheets[i].map = grids[i], sheets[i].links = &links;
    bool is_read = draw_sheets(sheets, count, contents, keys, draft) && (*list = links_list(&links, draft));
    for (int i = 0; i < count; i++) {
        rules_close(&sheets[i].book);
        VEC_FREE(sheets[i].walls);
    }
    VEC_FREE(links);
    memory_free(sheets);
    return is_read;
}

static bool read_tiled_map(map_text content, const key_values *keys, mission_draft *draft, marked_map *result) {
    const node *links;
    if (!read_tiled_floors(&content, keys, draft, &result->map, &links)) return false;
    for (int i = 0; i < links->count; i++)
        if (!link_read(links->items[i], draft, result->map)) return false;
    return true;
}

const map_format TILED_MAP = {MAP_TILED, 4, read_tiled_map, .fills_draft = true, .read_floors = read_tiled_floors};
