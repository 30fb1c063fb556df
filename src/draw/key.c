/* The scale, and the key to what the picture has in it. */
#include "draw/scene.h"
#include "view/stops.h"
#include "view/ways.h"

#include <math.h>

static void break_row(key_row *line) {
    line->next = (sortie_position){line->area.x, line->next.y + 24};
}

/* Makes room for a sample and its caption, and returns the sample's left middle. */
static sortie_position add_entry(key_row *line, double sample_width, const char *caption) {
    set_font(line->cr, 12, false);
    double width = sample_width + 6 + text_width(line->cr, caption);
    if (line->next.x + width > line->area.x + line->area.width) break_row(line);
    sortie_position at = line->next;
    draw_text(line->cr, at.x + sample_width + 6, at.y, LEFT, FAINT_INK, caption);
    line->next.x += width + 18;
    return at;
}

static void add_mark(key_row *line, mark kind, const char *caption) {
    sortie_position at = add_entry(line, 16, caption);
    draw_prize(line->cr, (prize_look){kind}, (sortie_position){at.x + 8, at.y}, kind == MARK_CHARGER ? 7 : 8,
               kind == MARK_STOP);
}

sortie_position add_swatch(key_row *line, uint32_t colour, const char *caption) {
    sortie_position at = add_entry(line, 14, caption);
    fill_box(line->cr, (box){at.x, at.y - 7, 14, 14}, colour);
    return (sortie_position){at.x + 7, at.y};
}

static void add_prize(key_row *line, prize_look look, const char *caption) {
    sortie_position at = add_entry(line, 18, caption);
    draw_prize(line->cr, look, (sortie_position){at.x + 9, at.y}, look.clashes ? 4.5 : 6.5, 0);
}

static void add_prizes(key_row *line, const prize_marks *prizes) {
    bool are_required = prizes->are_all_required;
    if (prizes->marked[MARK_STOP]) add_mark(line, MARK_STOP, are_required ? "stop (all required)" : "stop");
    if (prizes->marked[MARK_PRIZE]) add_mark(line, MARK_PRIZE, are_required ? "prize (all required)" : "prize");
    if (prizes->marked[MARK_SKIPPED]) add_mark(line, MARK_SKIPPED, "skipped");
    if (prizes->marked[MARK_DONE]) add_mark(line, MARK_DONE, "done");
    if (prizes->ringed) add_prize(line, (prize_look){MARK_PRIZE, .is_ringed = true}, "required");
    if (prizes->clashing) add_prize(line, (prize_look){MARK_PRIZE, .clashes = true}, "windows clash");
}

/* For a map without axes. */
static void add_scale(key_row *line, const scene *view) {
    double per_unit = view->cell_size, length = fmax(round_step(110 / per_unit), 1);
    char caption[48];
    format_text(caption, sizeof caption, "%s %s", SHORT(length), length == 1 ? "cell" : "cells");
    sortie_position from = add_entry(line, length * per_unit, caption), to = {from.x + length * per_unit, from.y};
    draw_line(line->cr, from, to, INK, 1.5);
    draw_line(line->cr, (sortie_position){from.x, from.y - 4}, (sortie_position){from.x, from.y + 4}, INK, 1.5);
    draw_line(line->cr, (sortie_position){to.x, to.y - 4}, (sortie_position){to.x, to.y + 4}, INK, 1.5);
}

static void add_route(key_row *line, const painted_route *route, const char *caption) {
    enum { PIECES = 12, PIECE = 4 };
    sortie_position at = add_entry(line, PIECES * PIECE, route->shows_charge ? "battery full to empty" : caption);
    for (int i = 0; i < PIECES; i++)
        draw_line(line->cr, (sortie_position){at.x + i * PIECE, at.y}, (sortie_position){at.x + (i + 1) * PIECE, at.y},
                  route_colour(route, route->rules.battery * (1 - i / (PIECES - 1.0))), 4);
}

static void add_audited_routes(key_row *line, const scene *view) {
    painted_route par = paint_par(view);
    if (par.plan->path_length)
        add_route(line, &par, par.plan->status == SORTIE_OPTIMAL ? "route of the par" : "quickest route found");
    if (view->routes->plan->path_length > 1) add_route(line, view->routes, "walk into the trap");
}

/* With the numbers of its stops, which tell it apart where colour and dashes do not. */
static void add_vehicle(key_row *line, const scene *view, const painted_route *route) {
    enum { SAMPLE = 32, THICKNESS = 3 };
    int first = 0, last = 0;
    for (int i = 0; i < route->plan->stop_count; i++) {
        int number = stop_number(&route->plan->stops[i], view->prizes.numbers);
        if (number) last = number, first = first ? first : number;
    }
    char caption[128];
    format_text(caption, sizeof caption,
                !first         ? "%s"
                : first < last ? "%s: stops %d to %d"
                               : "%s: stop %d",
                route->name, first, last);
    sortie_position at = add_entry(line, SAMPLE, caption);
    set_dashes(line->cr, route, THICKNESS, 0);
    draw_line(line->cr, at, (sortie_position){at.x + SAMPLE - 2, at.y}, route->colour, THICKNESS);
    cairo_set_dash(line->cr, NULL, 0, 0);
}

static void add_ends(key_row *line, const crew *team) {
    unsigned kinds = 0;
    FOR_EACH_POINT (point, team) kinds |= 1U << point->kind;
    if (kinds >> SORTIE_START & 1) add_mark(line, MARK_START, "start");
    if (kinds >> SORTIE_GOAL & 1) add_mark(line, MARK_GOAL, "goal");
}

/* A padlock and a key's tag for each key with a name or terms of its own; the plain ones share the first's. */
static void add_doors(key_row *line, const crew *team) {
    enum { MOST_LISTED = 12, SAMPLE = 54 };
    door_terms listed[MOST_LISTED];
    int count = 0;
    FOR_EACH_POINT (point, team) {
        if (point->kind != SORTIE_DOOR || count == MOST_LISTED) continue;
        sortie_door door = sortie_mission_door(team->mission, point->index);
        const door_key *key = key_of(team, point);
        bool is_plain = door.count == 1 && !door.spends && strcmp(key->tag, key->name) == 0, is_new = true;
        if (is_plain) listed[count] = (door_terms){"key and its door"};
        else format_text(listed[count].text, sizeof listed->text, "door %s", terms_of(door).text);
        for (int i = 0; i < count; i++) is_new &= strcmp(listed[i].text, listed[count].text) != 0;
        if (!is_new) continue;
        sortie_position at = add_entry(line, SAMPLE, listed[count++].text);
        draw_mark(line->cr, MARK_PRIZE, (sortie_position){at.x + 6, at.y + 3}, 6);
        draw_key_tag(line->cr, key->tag, key_colour(team, key), (sortie_position){at.x + 4, at.y + 5}, 8.5);
        draw_lock(line->cr, door, key->tag, key_colour(team, key), (sortie_position){at.x + SAMPLE - 14, at.y}, 9);
    }
}

static void add_refills(key_row *line, const scene *view) {
    if (!has_refills(view->routes->mission)) return;
    int used = count_stops(view->routes->plan, SORTIE_REFILL);
    if (used < sortie_mission_count(view->mission, SORTIE_REFILL)) add_mark(line, MARK_REFILL, "refill");
    if (used) add_mark(line, MARK_USED_REFILL, "used refill");
}

static void add_ways(key_row *line, const sortie_map *map) {
    if (sortie_map_has_one_way(map)) draw_chevron(line->cr, add_swatch(line, ONE_WAY_FLOOR, "one way"), 0, 3);
    if (sortie_map_zone_count(map)) {
        sortie_position at = add_entry(line, 14, "zone");
        cairo_rectangle(line->cr, at.x, at.y - 7, 14, 14);
        stroke_zone(line->cr);
    }
    if (wrap_of(map)) {
        sortie_position at = add_entry(line, 14, "leads to the opposite edge");
        draw_wrapping_edge(line->cr, at, (sortie_position){at.x + 14, at.y});
    }
    bool has_link[2] = {false, false}; /* free, forced */
    for (int i = 0; i < sortie_map_link_count(map); i++) has_link[sortie_map_link(map, i).forced] = true;
    for (int is_forced = 0; is_forced <= 1; is_forced++) {
        if (!has_link[is_forced]) continue;
        sortie_position at = add_entry(line, 36, is_forced ? "forced link" : "link");
        draw_link(line->cr, (sortie_link){{at.x + 4, at.y}, {at.x + 32, at.y}, .forced = is_forced}, 3.5);
    }
}

static void add_reach(key_row *line, const scene *view, reach_class reach, uint32_t colour, const char *caption) {
    if (!view->reach.cells[reach]) return;
    sortie_position at = add_swatch(line, colour, caption);
    if (view->reach.points[reach]) draw_reach_ring(line->cr, reach, at, 6);
}

static void add_flaws(key_row *line, const sortie_report *report) {
    int count;
    sortie_report_unreachable(report, &count);
    if (count) draw_reach_ring(line->cr, NO_WAY_THERE, add_swatch(line, PAPER, "can never be taken"), 7);
    if (sortie_report_trap(report)) draw_trap(line->cr, add_swatch(line, PAPER, "stuck from here"), 8);
}

double key_draw(const scene *view, box area) {
    key_row line = {view->cr, area, {area.x, area.y + 10}};
    unsigned grounds = 0;
    for (int y = 0; y < view->info.height; y++)
        for (int x = 0; x < view->info.width; x++) grounds |= 1U << sortie_map_ground(view->map, x, y);
    if (view->team->is_fleet && !view->team->report && (view->team->stop_count || !view->team->is_any_fleet)) {
        FOR_EACH_ROUTE (route, view) add_vehicle(&line, view, route);
        break_row(&line);
    }
    if (!view->info.has_frame) add_scale(&line, view);
    if (view->team->report) add_audited_routes(&line, view);
    else if (view->team->stop_count && !view->team->is_fleet) add_route(&line, view->routes, "route");
    add_ends(&line, view->team);
    add_prizes(&line, &view->prizes);
    if (sortie_mission_count(view->mission, SORTIE_CHARGER)) add_mark(&line, MARK_CHARGER, "charger");
    add_refills(&line, view);
    add_doors(&line, view->team);
    if (grounds >> SORTIE_MARGIN & 1) add_swatch(&line, MARGIN, "margin for the radius");
    if (grounds >> SORTIE_KEEPOUT & 1) add_swatch(&line, KEEPOUT, "keep-out");
    if (grounds >> SORTIE_UNEXPLORED & 1) add_swatch(&line, UNEXPLORED, "unknown");
    if (view->info.has_terrain) add_swatch(&line, SLOW_FLOOR, "slow floor");
    if (view->info.has_stairs) add_swatch(&line, MARGIN, "stairs, as at time 0");
    add_ways(&line, view->map);
    add_reach(&line, view, NO_WAY_THERE, NO_WAY_THERE_FLOOR, "cannot get there");
    add_reach(&line, view, NO_WAY_BACK, NO_WAY_BACK_FLOOR, "cannot get back");
    add_flaws(&line, view->team->report);
    return line.next.y + 18 - area.y;
}
