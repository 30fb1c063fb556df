/* The timeline: a lane for what each vehicle is doing, one for each shared charger, and below a row a prize, with its
 * window and its visit. */
#include "draw/scene.h"
#include "view/docks.h"

#include <math.h>

enum { TITLE = 26, BAR = 12, FOOT = 26, ROW = 18, LEAST_NAMED_ROW = 11, MOST_ROWS_HEIGHT = 720 };
enum { HEADROOM = 12, LANE = 36, BARE_LANE = 17, MOST_MARKED_LANES = 20 };
enum { MOST_PLAIN_ROWS = 30 }; /* beyond so many prizes, those without a window show only in the lane */

typedef struct {
    const scene *view;
    const time_axis *axis;
    double left;           /* of the names */
    double y, height;      /* of the next row */
    double next_name_from; /* the first y with room for a name */
} rows;

static bool has_plain_rows(const scene *view) {
    const prize_marks *prizes = &view->prizes;
    return (prizes->windows || !view->team->ground->has_cells) && view->team->stop_count &&
           prizes->count <= MOST_PLAIN_ROWS;
}

/* Where the windows are too many to name, those that are taken or that clash get all the room. */
static bool has_row(const scene *view, int prize) {
    const prize_marks *prizes = &view->prizes;
    prize_look look = prizes->looks[prize];
    if (!look.has_window) return has_plain_rows(view);
    bool is_crowded = prizes->windows * LEAST_NAMED_ROW > MOST_ROWS_HEIGHT;
    return !is_crowded || look.kind == MARK_STOP || look.clashes || (look.kind == MARK_PRIZE && !prizes->clashing);
}

static int row_count(const scene *view) {
    int count = 0;
    for (int i = 0; i < view->prizes.count; i++) count += has_row(view, i);
    return count;
}

static double rows_height(const scene *view) {
    return fmin(row_count(view) * ROW, MOST_ROWS_HEIGHT);
}

/* The lanes of a large fleet have no marks over them. */
static double lane_height(const scene *view) {
    return !view->team->stop_count ? 0 : view->team->count > MOST_MARKED_LANES ? BARE_LANE : LANE;
}

double timeline_height(const scene *view) {
    if (!row_count(view) && view->team->stop_count <= 2) return 0;
    return TITLE + HEADROOM + view->team->count * lane_height(view) + charger_lanes_height(view) + rows_height(view) +
           FOOT;
}

static uint32_t stay_colour(const sortie_stop *stop) {
    return stop->kind == SORTIE_CHARGER ? CHARGER : stop->kind == SORTIE_WAIT ? WAITING : INK;
}

static bool marks_an_event(const sortie_stop *stop) {
    return stop->kind == SORTIE_CHARGER || stop->kind == SORTIE_REFILL || stop->kind == SORTIE_DOOR;
}

static void draw_event(const scene *view, const sortie_stop *stop, sortie_position at) {
    const door_key *key = key_of_point(&view->team->keys, view->mission, stop->kind, stop->point);
    if (key)
        draw_lock(view->cr, sortie_mission_door(view->mission, stop->point), key->tag, key_colour(view->team, key), at,
                  7.5);
    else if (stop->kind == SORTIE_REFILL) draw_mark(view->cr, MARK_USED_REFILL, at, 7);
    else if (stop->kind == SORTIE_CHARGER) draw_mark(view->cr, MARK_CHARGER, at, 6);
}

/* The marks stand over the bar, as many as there is room for; any other comes before a prize's. */
static void draw_lane_marks(const scene *view, const painted_route *route, const time_axis *axis, double y) {
    const sortie_stop *stops = route->plan->stops, *end = stops + route->plan->stop_count, *event = stops;
    double spacing = route->plan->stop_count > 40 ? 36 : 17, last = -INFINITY, last_event = -INFINITY;
    for (const sortie_stop *stop = stops; stop < end; stop++) {
        sortie_position at = {time_on_page(axis, (stop->arrive + stop->depart) / 2), y};
        if (marks_an_event(stop) && at.x - last_event >= (stop->kind == SORTIE_DOOR ? 18 : 14)) {
            draw_event(view, stop, at);
            last_event = at.x;
        }
        while (event < end && (event < stop || !marks_an_event(event))) event++;
        double next_event = event < end ? time_on_page(axis, (event->arrive + event->depart) / 2) : INFINITY;
        if (stop->kind != SORTIE_PRIZE || at.x - last < spacing || fmin(at.x - last_event, next_event - at.x) < 16)
            continue;
        draw_prize(view->cr, (prize_look){MARK_STOP, .tint = route->tint}, at, 8, view->prizes.numbers[stop->point]);
        const door_key *key = key_of_point(&view->team->keys, view->mission, SORTIE_PRIZE, stop->point);
        if (key) draw_key_tag(view->cr, key->tag, key_colour(view->team, key), at, 8);
        last = at.x;
    }
}

static double margin_of(const scene *view) {
    return sortie_mission_get(view->mission, SORTIE_TIME_MARGIN);
}

/* The time to spare before a close or a deadline. `open` is when it may begin at the earliest. */
static void draw_margin(const scene *view, const time_axis *axis, sortie_window span, double y, double height) {
    double from = fmax(span.close - margin_of(view), span.open);
    if (from < span.close && from < axis->end && span.close > axis->begin)
        fill_box(view->cr, time_span(axis, from, span.close, y, height), SPARE);
}

/* A dotted line leads up to a route that starts late. */
static void draw_unready(const scene *view, const painted_route *route, const time_axis *axis, double y) {
    double x = time_on_page(axis, route->plan->stops->arrive), end = x;
    if (x <= axis->left) return;
    set_font(view->cr, 9, false);
    if (x - axis->left > text_width(view->cr, "not ready") + 16)
        end -= 8 + draw_text(view->cr, x - 4, y, RIGHT, FAINT_INK, "not ready");
    draw_dotted_line(view->cr, (sortie_position){axis->left, y}, (sortie_position){end, y}, FAINT_INK);
}

/* Where vehicles differ in their deadlines, each lane has its own. */
static void draw_own_deadline(const scene *view, const painted_route *route, const time_axis *axis, double y) {
    double deadline = route->rules.deadline, x = time_on_page(axis, deadline);
    if (deadline == shared_deadline(view) || deadline < axis->begin || deadline > axis->end) return;
    draw_limit(view->cr, (sortie_position){x, y}, (sortie_position){x, y + BAR});
    double spare = x - time_on_page(axis, route->plan->stops[route->plan->stop_count - 1].depart);
    set_font(view->cr, 9, false);
    if (spare > text_width(view->cr, "deadline") + 8)
        draw_text(view->cr, x - 4, y + BAR / 2.0, RIGHT, ALERT, "deadline");
}

/* `y` is the top of its bar, and `left` how far its name may reach. */
static void draw_lane(const scene *view, const painted_route *route, const time_axis *axis, double left, double y) {
    static const sortie_kind LAYERS[] = {SORTIE_PRIZE, SORTIE_WAIT, SORTIE_CHARGER};
    const sortie_stop *stops = route->plan->stops, *end = stops + route->plan->stop_count;
    draw_margin(view, axis, (sortie_window){0, route->rules.deadline}, y, BAR);
    draw_unready(view, route, axis, y + BAR / 2.0);
    if (stops->arrive <= axis->end)
        fill_box(view->cr, time_span(axis, stops->arrive, end[-1].depart, y + BAR / 4.0, BAR / 2.0), route->colour);
    for (const sortie_kind *layer = LAYERS; layer < LAYERS + COUNT_OF(LAYERS); layer++)
        for (const sortie_stop *stop = stops; stop < end; stop++) {
            if (stop->kind != *layer) continue;
            box stay = time_span(axis, stop->arrive, stop->depart, y, BAR);
            if (stop->kind == SORTIE_PRIZE &&
                route->plan->stop_count > axis->width / 3) /* or ticks would fill the bar */
                stay.width = time_on_page(axis, stop->depart) - time_on_page(axis, stop->arrive);
            if (is_queueing(route->mission, route->plan, stop)) draw_queue(view->cr, stay, route->colour);
            else fill_box(view->cr, stay, stay_colour(stop));
        }
    draw_own_deadline(view, route, axis, y);
    if (lane_height(view) == LANE) draw_lane_marks(view, route, axis, y - 10);
    set_font(view->cr, 11, false);
    limit_text(view->cr, axis->left - 8 - left);
    draw_text(view->cr, axis->left - 8, y + BAR / 2.0, RIGHT, INK, route->name);
}

static void draw_row_name(rows *table, int prize, double y) {
    const scene *view = table->view;
    prize_look look = view->prizes.looks[prize];
    if (y < table->next_name_from) return;
    double size = fmin(11, fmax(table->height, LEAST_NAMED_ROW) - 2), radius = 0.62 * size;
    table->next_name_from = y + (table->height < LEAST_NAMED_ROW ? ROW : 0);
    const time_axis *axis = table->axis;
    draw_line(view->cr, (sortie_position){axis->left, y}, (sortie_position){axis->left + axis->width, y}, RULE, 0.5);
    look.clashes = false; /* a halo would cover the next row, so the name's colour and weight say it */
    draw_prize(view->cr, look, (sortie_position){table->left + 8, y}, radius, view->prizes.numbers[prize]);
    bool clashes = view->prizes.looks[prize].clashes;
    set_font(view->cr, size, clashes);
    limit_text(view->cr, axis->left - table->left - 26);
    draw_text(view->cr, table->left + 21, y, LEFT,
              clashes                  ? ALERT
              : look.kind == MARK_STOP ? INK
                                       : FAINT_INK,
              sortie_mission_point(view->mission, SORTIE_PRIZE, prize).name);
}

/* One that is wholly off the axis is an arrow at that end. */
static void draw_window(const rows *table, int prize, sortie_window window, double y, double height) {
    const time_axis *axis = table->axis;
    cairo_t *cr = table->view->cr;
    window.open = fmax(window.open, 0);
    bool clashes = table->view->prizes.looks[prize].clashes, is_past = window.close < axis->begin;
    uint32_t edge = clashes ? ALERT : ROUTE;
    box bar = time_span(axis, window.open, window.close, y - height / 2, height);
    if (is_past || window.open > axis->end) {
        set_colour(cr, edge);
        draw_arrow(cr, (sortie_position){bar.x, y}, is_past ? M_PI : 0, height / 2);
        return;
    }
    fill_box(cr, bar, clashes ? CLASH : WINDOW);
    draw_margin(table->view, axis, window, bar.y, height);
    if (window.open >= axis->begin) fill_box(cr, (box){bar.x, bar.y, 1, height}, edge);
    if (window.close <= axis->end) fill_box(cr, (box){bar.x + bar.width - 1, bar.y, 1, height}, edge);
}

/* `visit` is NULL for a prize that no route takes. */
static void draw_row(rows *table, int prize, const sortie_stop *visit) {
    const scene *view = table->view;
    if (!has_row(view, prize)) return;
    double y = table->y + table->height / 2, height = table->height < 4 ? table->height : 0.7 * table->height;
    table->y += table->height;
    draw_row_name(table, prize, y);
    int count;
    const sortie_window *windows = sortie_mission_windows(view->mission, prize, &count);
    for (int i = 0; view->prizes.looks[prize].has_window && i < count; i++)
        draw_window(table, prize, windows[i], y, height);
    if (!visit) return;
    height = fmax(0.6 * height, 2);
    if (visit[-1].kind == SORTIE_WAIT)
        fill_box(view->cr, time_span(table->axis, visit[-1].arrive, visit[-1].depart, y - height / 2, height), WAITING);
    box service = time_span(table->axis, visit->arrive, visit->depart, y - height / 2, height);
    service.width = fmax(service.width, 2.5);
    fill_box(view->cr, service, INK);
}

/* Those that are taken, in the routes' order; then the rest, the clashing ones first. */
static void draw_rows(rows table) {
    const prize_marks *prizes = &table.view->prizes;
    FOR_EACH_ROUTE (route, table.view)
        for (int i = 1; i < route->plan->stop_count; i++) {
            const sortie_stop *stop = &route->plan->stops[i];
            if (stop->kind == SORTIE_PRIZE) draw_row(&table, stop->point, stop);
        }
    for (int clashes = 1; clashes >= 0; clashes--)
        for (int i = 0; i < prizes->count; i++)
            if (!prizes->numbers[i] && prizes->looks[i].clashes == clashes) draw_row(&table, i, NULL);
}

static void draw_captions(const scene *view, box area) {
    key_row line = {view->cr, area, {area.x, area.y + 10}};
    unsigned kinds = 0;
    bool has_queue = false;
    FOR_EACH_ROUTE (route, view)
        for (int i = 0; i < route->plan->stop_count; i++) {
            if (is_queueing(route->mission, route->plan, &route->plan->stops[i])) has_queue = true;
            else kinds |= 1U << route->plan->stops[i].kind;
        }
    if (kinds && view->team->count == 1) add_swatch(&line, view->routes->colour, "driving");
    if (kinds >> SORTIE_PRIZE & 1) add_swatch(&line, INK, "visit");
    if (kinds >> SORTIE_WAIT & 1) add_swatch(&line, WAITING, "waiting");
    if (has_queue) {
        sortie_position middle = add_swatch(&line, QUEUE, "queueing");
        draw_queue(view->cr, (box){middle.x - 7, middle.y - 7, 14, 14}, FAINT_INK);
    }
    if (kinds >> SORTIE_CHARGER & 1) add_swatch(&line, CHARGER, "charging");
    if (view->prizes.windows > view->prizes.clashing) add_swatch(&line, WINDOW, "window");
    if (view->prizes.clashing) add_swatch(&line, CLASH, "clashing window");
    if (margin_of(view) > 0) add_swatch(&line, SPARE, "margin");
}

void timeline_draw(const scene *view, const time_axis *axis, box area) {
    double top = area.y + TITLE, bottom = area.y + area.height - FOOT, height = rows_height(view);
    set_font(view->cr, 12, true);
    double left = fmax(axis->left, area.x + 18 + draw_text(view->cr, area.x, area.y + 10, LEFT, INK, "Timeline"));
    draw_captions(view, (box){left, area.y, area.x + area.width - left, TITLE});
    time_axis_draw(view, axis, top, bottom + 2, top + 7);
    for (int i = 0; view->team->stop_count && i < view->team->count; i++)
        draw_lane(view, &view->routes[i], axis, area.x, top + HEADROOM + (i + 1) * lane_height(view) - BAR - 4);
    charger_lanes_draw(view, axis, area.x, bottom - height - charger_lanes_height(view));
    if (height > 0) draw_rows((rows){view, axis, area.x, bottom - height, height / row_count(view), 0});
}
