/* A character stands for a cell or, where the map is too large for the terminal, for a block of them. */
#include "write/map_text.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/position_text.h"
#include "view/kinds.h"
#include "view/ways.h"

#include <string.h>

enum { DEFAULT_COLUMNS = 100, MOST_ROWS = 100, MOST_JUMPS_LISTED = 12, MOST_DOORS_LISTED = 12 };
enum { INDENT = 2, FLOOR_GAP = 4, MOST_NAME = 64 };

typedef enum { INK_FLOOR, INK_WALL, INK_ROUTE, INK_END, INK_TAKEN, INK_SKIPPED, INK_CHARGER, INK_WAY, INK_DOOR } ink;

static const char LINK_END[] = "○", LINK_TAKEN[] = "●", REFILL[] = "◇", REFILL_USED[] = "◆";
static const char STUCK[] = "✖", NEVER_TAKEN[] = "⊘";

typedef struct {
    char glyph[5];
    uint8_t colour, headings; /* a bit for each way in which the route leaves */
} spot;

/* The drawing of one floor. */
typedef struct {
    sortie_floor floor;
    char name[MOST_NAME];
    int first, columns, rows; /* of its spots */
} panel;

typedef struct {
    const sortie_map *map;
    int across, down; /* cells in a character */
    int floors;
    panel panels[SORTIE_MAX_FLOORS];
    spot *spots;
    bool is_spaced, shows_decimal_cost;
} canvas;

static void paint(spot *here, const char *glyph, ink colour) {
    format_text(here->glyph, sizeof here->glyph, "%s", glyph);
    make_printable(here->glyph);
    here->colour = (uint8_t)colour;
}

static const panel *panel_at(const canvas *sheet, sortie_position at) {
    return &sheet->panels[CLAMP(at.floor, 0, sheet->floors - 1)];
}

static spot *spot_at(const canvas *sheet, sortie_position at) {
    const panel *part = panel_at(sheet, at);
    int x = part->floor.left, y = 0;
    sortie_map_locate(sheet->map, at, &x, &y);
    return &sheet->spots[part->first + y / sheet->down * part->columns + (x - part->floor.left) / sheet->across];
}

static void paint_one_way(const canvas *sheet, spot *here, int x, int y) {
    static const char *const POINTERS[3][3] = {{"◤", "▴", "◥"}, {"◂", "×", "▸"}, {"◣", "▾", "◢"}};
    heading way = one_way_heading(sheet->map, x, y);
    paint(here, POINTERS[way.dy + 1][way.dx + 1], INK_WAY);
}

static void paint_cell(canvas *sheet, spot *here, int x, int y) {
    sortie_ground ground = sortie_map_ground(sheet->map, x, y);
    int cost = sortie_map_cost(sheet->map, x, y);
    if (is_stairs(ground)) {
        paint(here, ground == SORTIE_STAIRS_UPRIGHT ? "|" : "-", INK_WAY);
    } else if (!cost) {
        paint(here, "#", INK_WALL);
    } else if (is_one_way(sheet->map, x, y)) {
        paint_one_way(sheet, here, x, y);
    } else {
        bool has_decimals = sortie_map_slowness(sheet->map, x, y) != cost;
        sheet->shows_decimal_cost |= has_decimals;
        paint(here, cost == 1 ? "." : cost > 9 || has_decimals ? "~" : (char[]){(char)('0' + cost), '\0'}, INK_FLOOR);
    }
}

/* A block is floor if two thirds of it are, and one-way if half of that is. */
static void paint_block(const canvas *sheet, spot *here, int left, int top, int right) {
    int walkable = 0, one_way = 0, lane_x = 0, lane_y = 0;
    bool has_one_way = sortie_map_has_one_way(sheet->map);
    for (int y = top; y < top + sheet->down; y++)
        for (int x = left; x < MIN(left + sheet->across, right); x++) {
            walkable += sortie_map_cost(sheet->map, x, y) > 0;
            if (has_one_way && is_one_way(sheet->map, x, y)) one_way++, lane_x = x, lane_y = y;
        }
    if (3 * walkable < 2 * sheet->across * sheet->down) paint(here, "#", INK_WALL);
    else if (2 * one_way >= walkable) paint_one_way(sheet, here, lane_x, lane_y);
    else paint(here, ".", INK_FLOOR);
}

static void paint_floor(canvas *sheet, const panel *part) {
    for (int i = 0; i < part->columns * part->rows; i++) {
        int left = part->floor.left + i % part->columns * sheet->across, top = i / part->columns * sheet->down;
        spot *here = &sheet->spots[part->first + i];
        if (sheet->across * sheet->down == 1) paint_cell(sheet, here, left, top);
        else paint_block(sheet, here, left, top, part->floor.left + part->floor.width);
    }
}

static void paint_ground(canvas *sheet) {
    for (int i = 0; i < sheet->floors; i++) paint_floor(sheet, &sheet->panels[i]);
    for (int i = 0; i < sortie_map_link_count(sheet->map); i++) {
        sortie_link link = sortie_map_link(sheet->map, i);
        paint(spot_at(sheet, link.from), LINK_END, INK_WAY);
        paint(spot_at(sheet, link.to), LINK_END, INK_WAY);
    }
}

static void paint_arrows(const canvas *sheet, const sortie_mission *mission, const sortie_plan *plan) {
    static const char *const ARROWS[9] = {"↖", "↑", "↗", "←", "", "→", "↙", "↓", "↘"};
    static const char *const BOTH_WAYS[4] = {"⤡", "↕", "⤢", "↔"};
    for (int i = 0; i + 1 < plan->path_length; i++) {
        spot *here = spot_at(sheet, plan->path[i]);
        const panel *part = panel_at(sheet, plan->path[i]);
        const spot *first = sheet->spots + part->first;
        int from = (int)(here - first), to = (int)(spot_at(sheet, plan->path[i + 1]) - first);
        if (from == to) continue;
        path_step step = step_of(mission, plan->path, i);
        if (step.kind == STEP_BY_LINK) continue;
        if (step.kind == STEP_IN_LINE) /* on a map that is drawn smaller, from one character to the next */
            step.way = (heading){to % part->columns - from % part->columns, to / part->columns - from / part->columns};
        int way = 3 * (SIGN(step.way.dy) + 1) + SIGN(step.way.dx) + 1, bit = way - (way > 4);
        here->headings |= 1 << bit;
        bool is_single = here->headings == 1 << bit || sheet->down > 1,
             is_return = here->headings == (1 << bit | 1 << (7 - bit));
        paint(here, is_return ? BOTH_WAYS[MIN(bit, 7 - bit)] : is_single ? ARROWS[way] : "✣", INK_ROUTE);
    }
}

static void paint_links_and_end(const canvas *sheet, const sortie_mission *mission, const sortie_plan *plan) {
    for (int i = 0; i + 1 < plan->path_length; i++)
        if (step_of(mission, plan->path, i).kind == STEP_BY_LINK)
            paint(spot_at(sheet, plan->path[i]), LINK_TAKEN, INK_ROUTE);
    if (plan->path_length) paint(spot_at(sheet, plan->path[plan->path_length - 1]), "<", INK_END);
}

static void paint_points(const canvas *sheet, const crew *team, sortie_kind kind, const char *glyph, ink colour) {
    FOR_EACH_POINT (listed, team) {
        if (listed->kind != kind || (kind == SORTIE_PRIZE && sortie_mission_is_done(team->mission, listed->index)))
            continue;
        sortie_point point = point_of(listed);
        const door_key *key = key_of(team, listed);
        const char *own = key ? key->tag : kind == SORTIE_PRIZE ? point.name : "";
        paint(spot_at(sheet, point.at), strlen(own) == 1 ? own : glyph, colour);
    }
}

/* The capital of a key's letter, or 0. */
static char capital_of(const door_key *key) {
    return key->tag[0] >= 'a' && key->tag[0] <= 'z' ? (char)(key->tag[0] - 'a' + 'A') : '\0';
}

/* Its own symbol, or else its key's capital. */
static spot door_spot(sortie_door door, const door_key *key) {
    char letter[2] = {symbol_in(door.name)};
    if (!letter[0]) letter[0] = capital_of(key);
    spot made = {0};
    paint(&made, letter[0] ? letter : "▒", INK_DOOR);
    return made;
}

static void paint_level(const canvas *sheet, const crew *team) {
    FOR_EACH_POINT (listed, team) {
        if (listed->kind == SORTIE_REFILL)
            paint(spot_at(sheet, point_of(listed).at),
                  stops_at(team->members->plan, SORTIE_REFILL, listed->index) ? REFILL_USED : REFILL, INK_CHARGER);
        if (listed->kind != SORTIE_DOOR) continue;
        sortie_door door = sortie_mission_door(team->mission, listed->index);
        spot look = door_spot(door, key_of(team, listed));
        for (int i = 0; i < door.cell_count; i++) *spot_at(sheet, door.cells[i]) = look;
    }
}

static void paint_flaws(const canvas *sheet, const crew *team) {
    int count;
    const int *prizes = sortie_report_unreachable(team->report, &count);
    for (int i = 0; i < count; i++)
        paint(spot_at(sheet, sortie_mission_point(team->mission, SORTIE_PRIZE, prizes[i]).at), NEVER_TAKEN, INK_DOOR);
    const sortie_plan *trap = sortie_report_trap(team->report);
    if (trap && trap->path_length > 1) paint(spot_at(sheet, trap->path[trap->path_length - 1]), STUCK, INK_END);
}

static void put_flaw_notes(pen *writer, const sortie_report *report) {
    int count;
    sortie_report_unreachable(report, &count);
    if (count) put_format(writer, "  (%s is a prize that can never be taken)\n", NEVER_TAKEN);
    const sortie_plan *trap = sortie_report_trap(report);
    if (trap && trap->path_length > 1) put_format(writer, "  (%s is where the player is stuck)\n", STUCK);
}

static void paint_mission(const canvas *sheet, const crew *team) {
    FOR_EACH_MEMBER (one, team) paint_arrows(sheet, one->mission, one->plan);
    FOR_EACH_MEMBER (one, team) paint_links_and_end(sheet, one->mission, one->plan);
    paint_level(sheet, team);
    paint_points(sheet, team, SORTIE_CHARGER, "+", INK_CHARGER);
    paint_points(sheet, team, SORTIE_PRIZE, "$", INK_SKIPPED);
    FOR_EACH_MEMBER (one, team)
        for (int i = 0; i < one->plan->stop_count; i++)
            if (one->plan->stops[i].kind == SORTIE_PRIZE) spot_at(sheet, one->plan->stops[i].at)->colour = INK_TAKEN;
    paint_points(sheet, team, SORTIE_GOAL, "<", INK_END);
    paint_points(sheet, team, SORTIE_START, "@", INK_END);
    paint_flaws(sheet, team);
}

static void put_spots(pen *writer, const canvas *sheet, const panel *part, int row, bool colour) {
    static const char *const COLOURS[] = {"\33[0;2m",  "\33[0m",      "\33[0;1;36m", "\33[0;1;7m", "\33[0;1;7;33m",
                                          "\33[0;33m", "\33[0;1;32m", "\33[0;35m",   "\33[0;1;31m"};
    for (int column = 0, last = INK_WALL; column < part->columns; column++) {
        const spot *here = &sheet->spots[part->first + row * part->columns + column];
        bool is_boxed = last == INK_END || last == INK_TAKEN;
        if (colour && is_boxed) put(writer, COLOURS[last = INK_WALL]);
        if (column && sheet->is_spaced) put(writer, " ");
        if (colour && here->colour != last) put(writer, COLOURS[last = here->colour]);
        put(writer, here->glyph);
    }
    if (colour) put(writer, "\33[0m");
}

static int drawn_width(const canvas *sheet, const panel *part) {
    return sheet->is_spaced ? 2 * part->columns - 1 : part->columns;
}

static int panel_width(const canvas *sheet, const panel *part) {
    return MAX(drawn_width(sheet, part), terminal_width(part->name));
}

/* Past the last of the floors from `first` on that fit side by side; at least one does. */
static const panel *end_of_band(const canvas *sheet, const panel *first, int room) {
    const panel *part = first + 1;
    room -= panel_width(sheet, first);
    while (part < sheet->panels + sheet->floors && (room -= FLOOR_GAP + panel_width(sheet, part)) >= 0) part++;
    return part;
}

/* Row -1 has the names. No line ends in spaces. */
static void put_band(pen *writer, const canvas *sheet, const panel *first, const panel *end, bool colour) {
    int rows = 0;
    for (const panel *part = first; part < end; part++) rows = MAX(rows, part->rows);
    for (int row = first->floor.name ? -1 : 0; row < rows; row++) {
        int owed = INDENT;
        for (const panel *part = first; part < end; owed += panel_width(sheet, part++) + FLOOR_GAP) {
            if (row >= part->rows) continue;
            put_format(writer, "%*s%s", owed, "", row < 0 ? part->name : "");
            if (row >= 0) put_spots(writer, sheet, part, row, colour);
            owed = -(row < 0 ? terminal_width(part->name) : drawn_width(sheet, part));
        }
        put(writer, "\n");
    }
}

static void put_canvas(pen *writer, const canvas *sheet, int room, bool colour) {
    for (const panel *first = sheet->panels, *end; first < sheet->panels + sheet->floors; first = end) {
        if (first > sheet->panels) put(writer, "\n");
        end = end_of_band(sheet, first, room);
        put_band(writer, sheet, first, end, colour);
    }
}

/* Those that one small letter opens share a line. */
static void put_door_notes(pen *writer, const crew *team) {
    int plain = 0, listed = 0;
    FOR_EACH_POINT (point, team) {
        if (point->kind != SORTIE_DOOR) continue;
        sortie_door door = sortie_mission_door(team->mission, point->index);
        const door_key *key = key_of(team, point);
        spot look = door_spot(door, key);
        bool is_renamed = strcmp(key->tag, key->name) != 0 && !key->tag[1];
        if (look.glyph[0] == capital_of(key) && !is_renamed && door.count == 1 && !door.spends) plain++;
        else if (++listed <= MOST_DOORS_LISTED)
            put_format(writer, "  (%s at %s is a door that %s%s%s)\n", look.glyph,
                       POSITION(sortie_mission_map(team->mission), *door.cells), terms_of(door).text,
                       is_renamed ? ", shown as " : "", is_renamed ? key->tag : "");
    }
    if (listed > MOST_DOORS_LISTED) put_format(writer, "  (and %d more such doors)\n", listed - MOST_DOORS_LISTED);
    if (plain)
        put_format(writer, "  (%s is a capital, and its key the small letter)\n", listed ? "any other door" : "a door");
}

static void put_notes(pen *writer, const canvas *sheet, const crew *team) {
    if (sheet->across * sheet->down > 1)
        put_format(writer, "  (a character is %d x %d cells)\n", sheet->across, sheet->down);
    if (sheet->shows_decimal_cost) put(writer, "  (~ is slow floor)\n");
    if (sortie_map_has_one_way(sheet->map)) put(writer, "  (triangles point along one-way floor)\n");
    if (sortie_map_link_count(sheet->map)) put_format(writer, "  (%s is an end of a link)\n", LINK_END);
    put_flaw_notes(writer, team->report);
    put_door_notes(writer, team);
    if (has_refills(team->members->mission))
        put_format(writer,
                   team->stop_count && team->members->plan != sortie_report_trap(team->report)
                       ? "  (%s is a refill, and %s one that is used)\n"
                       : "  (%s is a refill)\n",
                   REFILL, REFILL_USED);
    int jumps = 0;
    FOR_EACH_MEMBER (one, team)
        for (int i = 0; i + 1 < one->plan->path_length; i++) {
            if (step_of(one->mission, one->plan->path, i).kind != STEP_BY_LINK || ++jumps > MOST_JUMPS_LISTED) continue;
            put_format(writer, "  (%s by link from %s to %s)\n", LINK_TAKEN,
                       POSITION(sortie_mission_map(one->mission), one->plan->path[i]),
                       POSITION(sortie_mission_map(one->mission), one->plan->path[i + 1]));
        }
    if (jumps > MOST_JUMPS_LISTED) put_format(writer, "  (and %d more by link)\n", jumps - MOST_JUMPS_LISTED);
}

/* Floors that must shrink do so until two fit side by side. */
static void choose_scale(canvas *sheet, int room) {
    int width = 0, height = sortie_map_describe(sheet->map).height;
    for (int i = 0; i < sheet->floors; i++) width = MAX(width, sortie_map_floor(sheet->map, i).width);
    sheet->across = sheet->down = 1;
    if (width <= room && height <= MOST_ROWS) return;
    if (sheet->floors > 1) room = (room - FLOOR_GAP) / 2;
    sheet->across = MAX((width + room - 1) / room, (height + MOST_ROWS - 1) / MOST_ROWS);
    sheet->down = MIN(2 * sheet->across, height); /* characters are about twice as tall as wide */
    sheet->across = MIN(sheet->across, width);
}

/* Returns how many spots there are. Cells have spaces between them if all the floors still fit side by side. */
static int lay_out(canvas *sheet, int room) {
    int spots = 0;
    choose_scale(sheet, room);
    for (int i = 0; i < sheet->floors; i++) {
        panel *part = &sheet->panels[i];
        sortie_floor own = sortie_map_floor(sheet->map, i);
        *part = (panel){own, "", spots, (own.width + sheet->across - 1) / sheet->across,
                        (own.height + sheet->down - 1) / sheet->down};
        format_text(part->name, sizeof part->name, "%s", own.name ? own.name : "");
        make_printable(part->name);
        spots += part->columns * part->rows;
    }
    sheet->is_spaced = sheet->across * sheet->down == 1;
    if (panel_width(sheet, sheet->panels) > room ||
        end_of_band(sheet, sheet->panels, room) < sheet->panels + sheet->floors)
        sheet->is_spaced = false;
    return spots;
}

void put_map_drawing(pen *writer, const crew *team, const sortie_text_style *style) {
    const sortie_map *map = sortie_mission_map(team->mission);
    canvas sheet = {.map = map, .floors = floor_count(map)};
    int room = MAX((style->columns > 0 ? style->columns : DEFAULT_COLUMNS) - INDENT, 10);
    sheet.spots = NEW(spot, lay_out(&sheet, room));
    writer->failed |= !sheet.spots;
    if (!sheet.spots) return;
    paint_ground(&sheet);
    paint_mission(&sheet, team);
    put_canvas(writer, &sheet, room, style->colour);
    put_notes(writer, &sheet, team);
    memory_free(sheet.spots);
}
