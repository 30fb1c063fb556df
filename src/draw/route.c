/* The routes. Each keeps to a track on its right, so that a way there and back, or one that vehicles share, shows as
 * several lines. */
#include "draw/scene.h"
#include "view/ways.h"

#include <math.h>

typedef struct {
    sortie_position from, to; /* on the page */
    double battery_from, battery_to;
} run;

typedef struct {
    const scene *view;
    const painted_route *route;
    double width;
    bool is_casing;
    sortie_position last;      /* where the previous run ended, or NAN */
    double until_arrow, drawn; /* lengths on the page */
} brush;

static const double ARROW_SPACING = 85, PIECE_LENGTH = 10, TRACK_GAUGE = 1.15;

static sortie_position along(sortie_position from, sortie_position to, double share) {
    return (sortie_position){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static uint32_t ink_of(const brush *paint, double battery) {
    return paint->is_casing ? PAPER : route_colour(paint->route, battery);
}

/* Draws on from where the last line ended. */
static void draw_on(brush *paint, sortie_position to, uint32_t colour) {
    cairo_t *cr = paint->view->cr;
    sortie_position from = paint->last;
    paint->last = to;
    if (isnan(from.x)) return;
    if (!paint->is_casing) set_dashes(cr, paint->route, paint->width, paint->drawn);
    draw_line(cr, from, to, colour, paint->width + 2 * paint->is_casing);
    cairo_set_dash(cr, NULL, 0, 0);
    paint->drawn += hypot(to.x - from.x, to.y - from.y);
}

static void draw_run(brush *paint, run straight) {
    cairo_t *cr = paint->view->cr;
    double dx = straight.to.x - straight.from.x, dy = straight.to.y - straight.from.y, length = hypot(dx, dy);
    double aside = (0.9 + TRACK_GAUGE * paint->route->track) * paint->width / length;
    double trim = fmin(aside, 0.3); /* so that an inside corner does not overshoot */
    sortie_position from = {straight.from.x - dy * aside + dx * trim, straight.from.y + dx * aside + dy * trim};
    sortie_position to = {from.x + dx * (1 - 2 * trim), from.y + dy * (1 - 2 * trim)};
    int pieces = paint->is_casing ? 1 : (int)ceil(length / PIECE_LENGTH);
    for (int i = 0; i < pieces; i++) {
        double battery = straight.battery_from + (straight.battery_to - straight.battery_from) * (i + 0.5) / pieces;
        uint32_t colour = ink_of(paint, battery);
        if (i == 0) draw_on(paint, from, colour);
        sortie_position begin = along(from, to, (double)i / pieces), end = along(from, to, (i + 1.0) / pieces);
        draw_on(paint, end, colour);
        paint->until_arrow -= length / pieces;
        if (paint->is_casing || paint->until_arrow > 0) continue;
        draw_arrow(cr, along(begin, end, 0.5), atan2(dy, dx), 1.5 * paint->width + 2.5);
        paint->until_arrow = ARROW_SPACING;
    }
}

static double step_time(const scene *view, const painted_route *route, int index) {
    if (view->info.has_stairs) return 1;
    const sortie_position *path = route->plan->path;
    path_step step = step_of(view->mission, path, index);
    double left = sortie_map_slowness(view->map, step.x[0], step.y[0]),
           entered = sortie_map_slowness(view->map, step.x[1], step.y[1]);
    double cost = view->info.costs_on_entry ? entered : (left + entered) / 2;
    return hypot(step.way.dx, step.way.dy) * cost * panel_at(view, path[index])->floor.frame.resolution /
           route->rules.speed;
}

static bool goes_straight(const sortie_position *path, int step) {
    double dx = path[step].x - path[step - 1].x, dy = path[step].y - path[step - 1].y;
    return hypot(path[step + 1].x - path[step].x - dx, path[step + 1].y - path[step].y - dy) < 0.01 * hypot(dx, dy);
}

/* Returns the battery after it. */
static double draw_link_step(brush *paint, int step, double battery) {
    const scene *view = paint->view;
    sortie_position from = paint->route->plan->path[step], to = paint->route->plan->path[step + 1];
    double time = jump_time(view->map, from, to);
    uint32_t colour = ink_of(paint, battery - time / 2);
    draw_on(paint, on_page(view, from), colour);
    paint->last = on_page(view, to);
    if (!paint->is_casing) draw_jump(view->cr, on_page(view, from), paint->last, colour, paint->width, true);
    return battery - time;
}

/* Half of the step leads off the map, and the other half in at the far side. Returns the battery after it. */
static double draw_step_over_edge(brush *paint, int step, double battery) {
    const scene *view = paint->view;
    const sortie_position *path = paint->route->plan->path;
    heading way = step_of(view->mission, path, step).way;
    double size = panel_at(view, path[step])->cell_size, dx = way.dx * size / 2, dy = way.dy * size / 2,
           half = step_time(view, paint->route, step) / 2;
    sortie_position from = on_page(view, path[step]), to = on_page(view, path[step + 1]);
    draw_run(paint, (run){from, {from.x + dx, from.y + dy}, battery, battery - half});
    paint->last.x = NAN;
    draw_run(paint, (run){{to.x - dx, to.y - dy}, to, battery - half, battery - 2 * half});
    return battery - 2 * half;
}

static void draw_leg(brush *paint, const sortie_stop *from, const sortie_stop *to) {
    const scene *view = paint->view;
    const sortie_position *path = paint->route->plan->path;
    double battery = from->battery;
    bool is_far_out = paint->route->track > 0 && from->step < to->step; /* so it must turn in to meet its marks */
    if (is_far_out) draw_on(paint, on_page(view, from->at), ink_of(paint, battery));
    for (int step = from->step; step < to->step;) {
        step_kind kind = step_of(view->mission, path, step).kind;
        if (kind != STEP_IN_LINE) {
            battery = (kind == STEP_BY_LINK ? draw_link_step : draw_step_over_edge)(paint, step++, battery);
            continue;
        }
        run straight = {on_page(view, path[step]), .battery_from = battery};
        do battery -= step_time(view, paint->route, step++);
        while (step < to->step && goes_straight(path, step) && is_in_line(view->mission, path, step));
        straight.to = on_page(view, path[step]);
        straight.battery_to = battery;
        draw_run(paint, straight);
    }
    if (is_far_out) draw_on(paint, on_page(view, to->at), ink_of(paint, battery));
}

static void draw_route(const scene *view, const painted_route *route, double width, bool is_casing) {
    brush paint = {view, route, width, is_casing, {NAN, NAN}, ARROW_SPACING / 2};
    for (int i = 0; i + 1 < route->plan->stop_count; i++)
        draw_leg(&paint, &route->plan->stops[i], &route->plan->stops[i + 1]);
}

/* The more tracks, the thinner the lines. */
void routes_draw(const scene *view) {
    double width = fmin(fmax(view->cell_size / 12, view->marker_size / 3.6), 5);
    width = fmax(width / sqrt(fmin(view->team->count, VEHICLE_COLOURS)), view->team->count > 1 ? 1.5 : 1.2);
    painted_route par = paint_par(view);
    for (int is_casing = 1; is_casing >= 0; is_casing--) {
        if (par.plan->path_length) draw_route(view, &par, width, is_casing);
        FOR_EACH_ROUTE (route, view) draw_route(view, route, width, is_casing);
    }
}
