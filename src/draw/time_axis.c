/* The clock under the strip and the timeline. */
#include "base/calendar.h"
#include "draw/scene.h"
#include "view/times.h"

#include <math.h>

enum { MOST_READINGS = 9 };
static const double MOST_STRETCH = 1.5; /* of a route's time, to take in the deadline or a window */
static const double LEAST_SPAN = 1.2;

static double take_in(double end, double time, double latest) {
    return isfinite(time) && time <= latest ? fmax(end, time) : end;
}

time_axis time_axis_fit(const scene *view, double left, double width) {
    double now = sortie_mission_get(view->mission, SORTIE_NOW), time = view->team->stop_count ? view->plan->time : 0;
    double latest = time > 0 ? now + MOST_STRETCH * time : INFINITY, end = now + time;
    for (int i = 0; i < view->prizes.count; i++) {
        prize_look look = view->prizes.looks[i];
        if (!look.has_window) continue;
        sortie_window window = sortie_mission_window(view->mission, i);
        end = take_in(end, window.open, look.clashes ? INFINITY : latest);
        if (look.kind != MARK_STOP) end = take_in(end, window.close, look.clashes ? INFINITY : latest);
    }
    latest = now + MOST_STRETCH * (end - now);
    FOR_EACH_ROUTE (route, view) end = take_in(end, route->rules.deadline, latest);
    return (time_axis){now, end > now ? end : now + 1, left, width};
}

double time_on_page(const time_axis *axis, double time) {
    return axis->left + axis->width * fmin(fmax((time - axis->begin) / (axis->end - axis->begin), 0), 1);
}

box time_span(const time_axis *axis, double from, double to, double top, double height) {
    double left = time_on_page(axis, from), right = time_on_page(axis, to), width = fmax(right - left, LEAST_SPAN);
    return (box){(left + right - width) / 2, top, width, height};
}

void draw_limit(cairo_t *cr, sortie_position from, sortie_position to) {
    cairo_set_dash(cr, (double[]){4, 4}, 2, 0);
    draw_line(cr, from, to, ALERT, 1);
    cairo_set_dash(cr, NULL, 0, 0);
}

/* Round in tens or, on a clock, in sixties. */
static double reading_step(const scene *view, double span) {
    static const int PARTS[] = {1, 2, 5, 10, 15, 30};
    if (time_style_of(view->mission) == SORTIE_PLAIN_TIMES) return round_step(span / 4);
    for (int unit = 1; unit < HOUR; unit *= MINUTE)
        for (int i = 0; i < COUNT_OF(PARTS); i++)
            if (span <= MOST_READINGS * unit * PARTS[i]) return unit * PARTS[i];
    return HOUR * round_step(span / 4 / HOUR);
}

double shared_deadline(const scene *view) {
    FOR_EACH_ROUTE (route, view)
        if (route->rules.deadline != view->routes->rules.deadline) return INFINITY;
    return view->routes->rules.deadline;
}

void time_axis_draw(const scene *view, const time_axis *axis, double top, double bottom, double caption_y) {
    cairo_t *cr = view->cr;
    double step = reading_step(view, axis->end - axis->begin), first = ceil(axis->begin / step);
    set_font(cr, 11, false);
    for (int i = 0; i <= 2 * MOST_READINGS && (first + i) * step <= axis->end; i++) {
        double time = (first + i) * step, x = time_on_page(axis, time);
        draw_line(cr, (sortie_position){x, top}, (sortie_position){x, bottom}, RULE, 1);
        draw_text(cr, x, bottom + 11, CENTRE, FAINT_INK,
                  step < DAY ? format_time_of_day(view->mission, time).text : READING(view->mission, time));
    }
    draw_line(cr, (sortie_position){axis->left, bottom}, (sortie_position){axis->left + axis->width, bottom}, FAINT_INK,
              1);
    double deadline = shared_deadline(view);
    if (deadline < axis->begin || deadline > axis->end) return;
    double x = time_on_page(axis, deadline);
    draw_limit(cr, (sortie_position){x, top}, (sortie_position){x, bottom});
    draw_text(cr, x - 4, caption_y, RIGHT, ALERT, "deadline");
}
