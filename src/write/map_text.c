/* A character stands for a cell or, where the map is too large for the terminal, for a block of them. */
#include "write/map_text.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

enum { DEFAULT_COLUMNS = 100, MOST_ROWS = 100 };

typedef enum { INK_FLOOR, INK_WALL, INK_ROUTE, INK_END, INK_TAKEN, INK_SKIPPED, INK_CHARGER, INK_STAIRS } ink;

typedef struct {
    char glyph[5];
    uint8_t colour, headings; /* a bit for each way in which the route leaves */
} spot;

typedef struct {
    const sortie_map *map;
    int across, down; /* cells in a character */
    int columns, rows;
    spot *spots;
} canvas;

static void paint(spot *here, const char *glyph, ink colour) {
    format_text(here->glyph, sizeof here->glyph, "%s", glyph);
    make_printable(here->glyph);
    here->colour = (uint8_t)colour;
}

static spot *spot_at(const canvas *sheet, sortie_position at) {
    int x = 0, y = 0;
    sortie_map_locate(sheet->map, at, &x, &y);
    return &sheet->spots[y / sheet->down * sheet->columns + x / sheet->across];
}

static void paint_ground(const canvas *sheet, int column, int row) {
    spot *here = &sheet->spots[row * sheet->columns + column];
    int left = column * sheet->across, top = row * sheet->down, walkable = 0;
    for (int y = top; y < top + sheet->down; y++)
        for (int x = left; x < left + sheet->across; x++) walkable += sortie_map_cost(sheet->map, x, y) > 0;
    bool is_cell = sheet->across * sheet->down == 1;
    sortie_ground ground = sortie_map_ground(sheet->map, left, top);
    int cost = is_cell ? sortie_map_cost(sheet->map, left, top) : 1;
    if (is_cell && ground >= SORTIE_STAIRS_UPRIGHT)
        paint(here, ground == SORTIE_STAIRS_UPRIGHT ? "|" : "-", INK_STAIRS);
    else if (3 * walkable < 2 * sheet->across * sheet->down) paint(here, "#", INK_WALL);
    else paint(here, cost == 1 ? "." : cost > 9 ? "~" : (char[]){(char)('0' + cost), '\0'}, INK_FLOOR);
}

static void paint_route(const canvas *sheet, const sortie_plan *plan) {
    static const char *const ARROWS[9] = {"↖", "↑", "↗", "←", "", "→", "↙", "↓", "↘"};
    static const char *const BOTH_WAYS[4] = {"⤡", "↕", "⤢", "↔"};
    for (int i = 0; i + 1 < plan->path_length; i++) {
        spot *here = spot_at(sheet, plan->path[i]);
        int from = (int)(here - sheet->spots), to = (int)(spot_at(sheet, plan->path[i + 1]) - sheet->spots);
        if (from == to) continue;
        int dx = to % sheet->columns - from % sheet->columns, dy = to / sheet->columns - from / sheet->columns;
        int way = 3 * (SIGN(dy) + 1) + SIGN(dx) + 1, bit = way - (way > 4);
        here->headings |= 1 << bit;
        bool is_single = here->headings == 1 << bit || sheet->down > 1,
             is_return = here->headings == (1 << bit | 1 << (7 - bit));
        paint(here, is_return ? BOTH_WAYS[MIN(bit, 7 - bit)] : is_single ? ARROWS[way] : "✣", INK_ROUTE);
    }
    if (plan->path_length) paint(spot_at(sheet, plan->path[plan->path_length - 1]), "<", INK_END);
}

static void paint_points(const canvas *sheet, const sortie_mission *mission, sortie_kind kind, const char *glyph,
                         ink colour) {
    for (int i = 0; i < sortie_mission_count(mission, kind); i++) {
        sortie_point point = sortie_mission_point(mission, kind, i);
        bool is_letter = kind == SORTIE_PRIZE && strlen(point.name) == 1;
        paint(spot_at(sheet, point.at), is_letter ? point.name : glyph, colour);
    }
}

static void put_canvas(pen *nib, const canvas *sheet, bool is_spaced, bool colour) {
    static const char *const COLOURS[] = {"\33[0;2m",      "\33[0m",    "\33[0;1;36m", "\33[0;1;7m",
                                          "\33[0;1;7;33m", "\33[0;33m", "\33[0;1;32m", "\33[0;35m"};
    for (int row = 0; row < sheet->rows; row++) {
        put(nib, "  ");
        for (int column = 0, last = INK_WALL; column < sheet->columns; column++) {
            const spot *here = &sheet->spots[row * sheet->columns + column];
            bool is_boxed = last == INK_END || last == INK_TAKEN;
            if (colour && is_boxed) put(nib, COLOURS[last = INK_WALL]);
            if (column && is_spaced) put(nib, " ");
            if (colour && here->colour != last) put(nib, COLOURS[last = here->colour]);
            put(nib, here->glyph);
        }
        put(nib, colour ? "\33[0m\n" : "\n");
    }
}

void put_map_drawing(pen *nib, const sortie_mission *mission, const sortie_plan *plan, const sortie_text_style *style) {
    canvas sheet = {.map = sortie_mission_map(mission), .across = 1, .down = 1};
    sortie_map_info size = sortie_map_describe(sheet.map);
    int room = MAX((style->columns > 0 ? style->columns : DEFAULT_COLUMNS) - 2, 10);
    if (size.width > room || size.height > MOST_ROWS) {
        sheet.across = MAX((size.width + room - 1) / room, (size.height + MOST_ROWS - 1) / MOST_ROWS);
        sheet.down = MIN(2 * sheet.across, size.height); /* characters are about twice as tall as wide */
        sheet.across = MIN(sheet.across, size.width);
    }
    sheet.columns = (size.width + sheet.across - 1) / sheet.across;
    sheet.rows = (size.height + sheet.down - 1) / sheet.down;
    sheet.spots = NEW(spot, (size_t)sheet.columns * sheet.rows);
    nib->failed |= !sheet.spots;
    if (!sheet.spots) return;
    for (int i = 0; i < sheet.columns * sheet.rows; i++) paint_ground(&sheet, i % sheet.columns, i / sheet.columns);
    paint_route(&sheet, plan);
    paint_points(&sheet, mission, SORTIE_CHARGER, "+", INK_CHARGER);
    paint_points(&sheet, mission, SORTIE_PRIZE, "$", INK_SKIPPED);
    for (int i = 0; i < plan->stop_count; i++)
        if (plan->stops[i].kind == SORTIE_PRIZE) spot_at(&sheet, plan->stops[i].at)->colour = INK_TAKEN;
    paint_points(&sheet, mission, SORTIE_GOAL, "<", INK_END);
    paint_points(&sheet, mission, SORTIE_START, "@", INK_END);
    bool is_exact = sheet.across * sheet.down == 1;
    put_canvas(nib, &sheet, is_exact && 2 * sheet.columns - 1 <= room, style->colour);
    if (!is_exact) put_format(nib, "  (a character is %d x %d cells)\n", sheet.across, sheet.down);
    memory_free(sheet.spots);
}
