/* The timeline's lane for each charger that several vehicles use: who holds it when and, below that, who queues. Stays
 * that overlap get a row each. */
#include "base/error.h"
#include "base/numbers.h"
#include "draw/scene.h"
#include "view/docks.h"
#include "view/kinds.h"
#include "view/times.h"

#include <math.h>
#include <stdlib.h>

enum { ROW = 18, LEAST_NAMED_ROW = 11, MOST_HEIGHT = 540, GAP = 8 };
static const double LEAST_OVERLAP = 1e-6; /* of a stay's length; less is rounding */

static int compare_stays(const void *first, const void *second) {
    const charger_stay *a = first, *b = second;
    if (a->cell != b->cell) return COMPARE(a->cell, b->cell);
    if (a->stop->kind != b->stop->kind) return a->stop->kind == SORTIE_WAIT ? 1 : -1;
    return a->stop->arrive != b->stop->arrive ? COMPARE(a->stop->arrive, b->stop->arrive) : COMPARE(a->route, b->route);
}

static bool list_stays(const scene *view, charger_lanes *lanes) {
    FOR_EACH_ROUTE (route, view)
        for (int i = 0; i < route->plan->stop_count; i++) {
            const sortie_stop *stop = &route->plan->stops[i];
            bool queues = is_queueing(route->mission, route->plan, stop);
            int charger = stop[queues].point;
            if ((queues || holds_a_slot(stop)) && charger >= 0 &&
                !VEC_PUSH(lanes->stays,
                          (charger_stay){route, stop, charger, cell_of_point(view->mission, SORTIE_CHARGER, charger)}))
                return false;
        }
    if (lanes->stays.count) qsort(lanes->stays.at, lanes->stays.count, sizeof(charger_stay), compare_stays);
    return true;
}

/* Gives each of one charger's stays the first row that is free, from the lanes' next. */
static void stack_stays(charger_lanes *lanes, charger_stay *stays, int count) {
    double free_from[SORTIE_MAX_VEHICLES];
    int rows = 0;
    for (charger_stay *stay = stays; stay < stays + count; stay++) {
        const sortie_stop *stop = stay->stop;
        if (stay > stays && stop->kind != stay[-1].stop->kind) lanes->rows += rows, rows = 0;
        double begins = stop->arrive + LEAST_OVERLAP * (stop->depart - stop->arrive);
        int row = 0;
        while (row < rows && row < SORTIE_MAX_VEHICLES - 1 && free_from[row] > begins) row++;
        rows = MAX(rows, row + 1);
        free_from[row] = stop->depart;
        stay->row = lanes->rows + row;
    }
    lanes->rows += rows;
}

bool charger_lanes_find(scene *view, sortie_error *error) {
    charger_lanes *lanes = &view->chargers;
    if (!list_stays(view, lanes)) return FAIL_MEMORY(error);
    charger_stay *stays = lanes->stays.at;
    int kept = 0;
    for (int first = 0, end = 0; first < lanes->stays.count; first = end) {
        bool is_shared = false;
        for (; end < lanes->stays.count && stays[end].cell == stays[first].cell; end++)
            is_shared |= stays[end].route != stays[first].route;
        if (!is_shared) continue;
        stack_stays(lanes, stays + first, end - first);
        while (first < end) stays[kept++] = stays[first++];
    }
    lanes->stays.count = kept;
    return true;
}

static double row_height(const scene *view) {
    return fmin(ROW, (double)MOST_HEIGHT / view->chargers.rows);
}

double charger_lanes_height(const scene *view) {
    return view->chargers.rows ? 2 * GAP + view->chargers.rows * row_height(view) : 0;
}

void draw_queue(cairo_t *cr, box area, uint32_t colour) {
    enum { STRIPE = 4 };
    fill_box(cr, area, QUEUE);
    cairo_save(cr);
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_clip(cr);
    for (int along = 0; along < area.width + area.height; along += STRIPE)
        draw_line(cr, (sortie_position){area.x + along, area.y},
                  (sortie_position){area.x + along - area.height, area.y + area.height}, colour, 1.2);
    cairo_restore(cr);
}

static void draw_holder(const scene *view, const charger_stay *stay, box bar) {
    fill_box(view->cr, bar, stay->route->colour);
    if (bar.width > 4) fill_box(view->cr, (box){bar.x, bar.y, 1, bar.height}, PAPER); /* parts it from the one before */
    set_font(view->cr, 10, false);
    if (row_height(view) >= LEAST_NAMED_ROW && text_width(view->cr, stay->route->name) + 4 <= bar.width)
        draw_text(view->cr, bar.x + bar.width / 2, bar.y + bar.height / 2, CENTRE, ink_on(stay->route->colour),
                  stay->route->name);
}

/* Its caption stands after it, if that is clear of the next in its row. */
static void draw_queuer(const scene *view, const time_axis *axis, const charger_stay *stay, box bar) {
    draw_queue(view->cr, bar, stay->route->colour);
    const charger_stay *next = stay + 1, *end = view->chargers.stays.at + view->chargers.stays.count;
    while (next < end && next->row != stay->row) next++;
    double left = bar.x + bar.width + 4, right = time_on_page(axis, next < end ? next->stop->arrive : axis->end);
    char caption[160];
    format_text(caption, sizeof caption, "%s waits %s", stay->route->name,
                DURATION(view->mission, stay->stop->depart - stay->stop->arrive));
    set_font(view->cr, 10, false);
    if (row_height(view) >= LEAST_NAMED_ROW && left + text_width(view->cr, caption) + 4 <= right)
        draw_text(view->cr, left, bar.y + bar.height / 2, LEFT, INK, caption);
}

/* Of the rows that begin with this stay: the charger's name, or "queue". */
static void draw_name(const scene *view, const time_axis *axis, const charger_stay *stay, double left, double y) {
    bool is_queue = stay->stop->kind == SORTIE_WAIT;
    if (!is_queue) {
        draw_line(view->cr, (sortie_position){axis->left, y}, (sortie_position){axis->left + axis->width, y}, RULE, 1);
        draw_mark(view->cr, MARK_CHARGER, (sortie_position){left + 8, y}, 5);
    }
    set_font(view->cr, 11, false);
    limit_text(view->cr, axis->left - left - 26);
    draw_text(view->cr, left + 21, y, LEFT, is_queue ? FAINT_INK : INK,
              is_queue ? "queue" : point_label(view->mission, SORTIE_CHARGER, stay->charger, &(label_room){0}));
}

void charger_lanes_draw(const scene *view, const time_axis *axis, double left, double top) {
    const charger_stay *stays = view->chargers.stays.at;
    double next_name_from = 0;
    for (int i = 0; i < view->chargers.stays.count; i++) {
        const charger_stay *stay = &stays[i];
        double height = 0.78 * row_height(view), y = top + GAP + (stay->row + 0.5) * row_height(view);
        bool is_first = !i || stay[-1].cell != stay->cell || stay[-1].stop->kind != stay->stop->kind;
        if (is_first && y >= next_name_from) {
            draw_name(view, axis, stay, left, y);
            next_name_from = y + LEAST_NAMED_ROW;
        }
        box bar = time_span(axis, stay->stop->arrive, stay->stop->depart, y - height / 2, height);
        if (stay->stop->kind == SORTIE_WAIT) draw_queuer(view, axis, stay, bar);
        else draw_holder(view, stay, bar);
    }
}
