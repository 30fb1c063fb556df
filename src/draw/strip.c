/* The battery over time or, where there is no battery, the score. No mark is drawn over the curve. In a
 * fleet, each battery is shown as a share of its own size. */
#include "draw/scene.h"
#include "view/docks.h"
#include "view/times.h"

#include <math.h>

typedef struct {
    const scene *view;
    const painted_route *route;
    const time_axis *axis;
    double y, height;
    bool is_battery;
    double top; /* the level at the upper edge */
} chart;

typedef struct {
    double time, level;
} reading;

static sortie_position plot(const chart *strip, double time, double level) {
    return (sortie_position){time_on_page(strip->axis, time), strip->y + strip->height * (1 - level / strip->top)};
}

static void draw_levels(const chart *strip) {
    const scene *view = strip->view;
    const time_axis *axis = strip->axis;
    cairo_t *cr = view->cr;
    bool is_energy = strip->is_battery && view->team->count == 1 && has_power(strip->route->mission);
    bool is_percent = strip->is_battery && !is_energy &&
                      (view->team->count > 1 || time_style_of(view->mission) != SORTIE_PLAIN_TIMES);
    for (int i = 0; i <= 1; i++) {
        sortie_position left = plot(strip, axis->begin, i * strip->top);
        if (i) draw_line(cr, left, plot(strip, axis->end, strip->top), RULE, 1);
        short_number level =
            is_energy ? format_charge(strip->route->mission, i * strip->top) : format_short(i * strip->top);
        draw_text(cr, left.x - 6, left.y, RIGHT, FAINT_INK, is_percent ? (i ? "100%" : "0%") : level.text);
    }
}

/* Returns whether it has one. */
static bool draw_reserve(const chart *strip, bool has_caption) {
    double level = strip->route->rules.reserve;
    if (!strip->is_battery || level <= 0) return false;
    sortie_position left = plot(strip, strip->axis->begin, level);
    draw_limit(strip->view->cr, left, plot(strip, strip->axis->end, level));
    if (has_caption) draw_text(strip->view->cr, left.x + 4, left.y - 8, LEFT, ALERT, "reserve");
    return true;
}

/* Draws on from the pen, and moves it there. */
static void draw_slope(const chart *strip, reading *pen, reading to) {
    int pieces = strip->is_battery ? 1 + (int)(16 * fabs(to.level - pen->level) / strip->top) : 1;
    double time = (to.time - pen->time) / pieces, level = (to.level - pen->level) / pieces;
    for (int i = 0; i < pieces; i++)
        draw_line(strip->view->cr, plot(strip, pen->time + i * time, pen->level + i * level),
                  plot(strip, pen->time + (i + 1) * time, pen->level + (i + 1) * level),
                  route_colour(strip->route, pen->level + (i + 0.5) * level), 2.2);
    *pen = to;
}

/* A charging stop docks, and then follows its charger's curve. */
static void draw_charge(const chart *strip, reading *pen, const sortie_stop *stop) {
    sortie_charging charging = charging_of_stop(strip->route->mission, strip->route->plan, stop);
    draw_slope(strip, pen, (reading){pen->time + charging.dock_time, pen->level});
    double empty_at = pen->time - time_to_reach(&charging, pen->level);
    for (int i = 0; i < charging.count; i++) {
        double level = fmin(charging.levels[i], stop->battery);
        if (level > pen->level) draw_slope(strip, pen, (reading){empty_at + time_to_reach(&charging, level), level});
    }
}

static void draw_battery(const chart *strip) {
    const sortie_plan *plan = strip->route->plan;
    reading pen = {plan->stops->depart, plan->stops->battery};
    for (const sortie_stop *stop = plan->stops + 1; stop < plan->stops + plan->stop_count; stop++) {
        draw_slope(strip, &pen, (reading){stop->arrive, pen.level - (stop->arrive - pen.time)});
        if (stop->kind == SORTIE_CHARGER) draw_charge(strip, &pen, stop);
        draw_slope(strip, &pen, (reading){stop->depart, stop->battery});
    }
}

/* A dotted line over each stop at a charger that does not fill the battery. Returns how many there are. */
static int draw_ceilings(const chart *strip, bool has_caption) {
    enum { OVERHANG = 10 };
    const painted_route *route = strip->route;
    cairo_t *cr = strip->view->cr;
    int count = 0;
    for (const sortie_stop *stop = route->plan->stops; stop < route->plan->stops + route->plan->stop_count; stop++) {
        if (stop->kind != SORTIE_CHARGER) continue;
        sortie_charging charging = charging_of_stop(route->mission, route->plan, stop);
        if (ceiling_of(&charging) >= route->rules.battery) continue;
        sortie_position from = plot(strip, stop->arrive, ceiling_of(&charging));
        from.x -= OVERHANG;
        draw_dotted_line(cr, from, (sortie_position){time_on_page(strip->axis, stop->depart) + OVERHANG, from.y}, INK);
        if (!count++ && has_caption) draw_text(cr, from.x + OVERHANG, from.y - 8, LEFT, FAINT_INK, "ceiling");
    }
    return count;
}

static void draw_score(const chart *strip) {
    const sortie_plan *plan = strip->route->plan;
    reading pen = {plan->stops->arrive, 0};
    for (const sortie_stop *stop = plan->stops; stop < plan->stops + plan->stop_count; stop++) {
        bool scores = stop->kind == SORTIE_START || stop->kind == SORTIE_PRIZE;
        double value = scores ? sortie_mission_point(strip->route->mission, stop->kind, stop->point).value : 0;
        draw_slope(strip, &pen, (reading){stop->arrive, pen.level});
        draw_slope(strip, &pen, (reading){stop->depart, pen.level + value});
    }
}

static bool has_battery(const scene *view) {
    FOR_EACH_ROUTE (route, view)
        if (isfinite(route->rules.battery)) return true;
    return false;
}

/* More curves than colours could not be read. */
bool has_strip(const scene *view) {
    return view->team->stop_count && view->team->count <= VEHICLE_COLOURS &&
           (has_battery(view) || view->plan->score > 0);
}

static void draw_charging(const chart *strip, const sortie_plan *plan) {
    for (const sortie_stop *stop = plan->stops; stop < plan->stops + plan->stop_count; stop++)
        if (stop->kind == SORTIE_CHARGER || stop->kind == SORTIE_REFILL)
            fill_box(strip->view->cr, time_span(strip->axis, stop->arrive, stop->depart, strip->y, strip->height),
                     CHARGING);
}

void strip_draw(const scene *view, const time_axis *axis, box area) {
    static const double LEAST_TOP = 1e-3;
    chart strip = {view, NULL, axis, area.y + 30, area.height - 56, has_battery(view), LEAST_TOP};
    set_font(view->cr, 12, true);
    draw_text(view->cr, area.x, area.y + 10, LEFT, INK, strip.is_battery ? "Battery" : "Score");
    FOR_EACH_ROUTE (route, view) {
        draw_charging(&strip, route->plan);
        strip.top = fmax(strip.top, route->plan->score);
    }
    time_axis_draw(view, axis, strip.y, strip.y + strip.height, strip.y - 8);
    int curves = 0, reserves = 0, ceilings = 0;
    FOR_EACH_ROUTE (route, view) {
        if (strip.is_battery && isinf(route->rules.battery)) continue;
        if (strip.is_battery) strip.top = fmax(route->rules.battery, LEAST_TOP);
        strip.route = route;
        if (!curves++) draw_levels(&strip);
        reserves += draw_reserve(&strip, !reserves);
        ceilings += draw_ceilings(&strip, !ceilings);
        (strip.is_battery ? draw_battery : draw_score)(&strip);
    }
}
