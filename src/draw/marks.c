/* The marks of points. */
#include "draw/scene.h"

#include <math.h>

static void outline(cairo_t *cr, mark kind, sortie_position at, double radius) {
    cairo_new_path(cr);
    if (marks_an_end(kind)) cairo_rectangle(cr, at.x - radius, at.y - radius, 2 * radius, 2 * radius);
    else if (kind != MARK_CHARGER) cairo_arc(cr, at.x, at.y, radius, 0, 2 * M_PI);
    for (int i = 0; kind == MARK_CHARGER && i < 4; i++)
        cairo_line_to(cr, at.x + 1.3 * radius * cos(i * M_PI / 2), at.y + 1.3 * radius * sin(i * M_PI / 2));
    cairo_close_path(cr);
}

static void draw_bolt(cairo_t *cr, sortie_position at, double radius) {
    static const double BOLT[6][2] = {{0.2, -0.8}, {-0.45, 0.12}, {-0.05, 0.12},
                                      {-0.2, 0.8}, {0.45, -0.12}, {0.05, -0.12}};
    for (int i = 0; i < 6; i++) cairo_line_to(cr, at.x + radius * BOLT[i][0], at.y + radius * BOLT[i][1]);
    cairo_fill(cr);
}

static void draw_tick(cairo_t *cr, sortie_position at, double radius) {
    sortie_position foot = {at.x - 0.12 * radius, at.y + 0.38 * radius};
    draw_line(cr, (sortie_position){at.x - 0.45 * radius, at.y + 0.05 * radius}, foot, INK, radius / 4.5);
    draw_line(cr, foot, (sortie_position){at.x + 0.45 * radius, at.y - 0.35 * radius}, INK, radius / 4.5);
}

/* A cell that is full, or empty once it is used. */
static void draw_refill(cairo_t *cr, bool is_used, sortie_position at, double radius) {
    fill_box(cr, (box){at.x - 0.25 * radius, at.y - 1.1 * radius, 0.5 * radius, 0.3 * radius}, INK);
    cairo_rectangle(cr, at.x - 0.6 * radius, at.y - 0.85 * radius, 1.2 * radius, 1.85 * radius);
    fill_and_edge(cr, is_used ? PAPER : REFILL, INK, fmin(1.5, radius / 5));
    set_colour(cr, PAPER);
    if (is_used) draw_tick(cr, at, 0.85 * radius);
    else draw_bolt(cr, (sortie_position){at.x, at.y + 0.08 * radius}, 0.9 * radius);
}

static void draw_tinted(cairo_t *cr, mark kind, uint32_t tint, sortie_position at, double radius, int number) {
    static const uint32_t FILLS[] = {INK, PAPER, CHARGER, INK, PAPER, PAPER, WAITING},
                          EDGES[] = {PAPER, INK, INK, PAPER, INK, ALERT, PAPER};
    uint32_t fill = tint && kind != MARK_GOAL ? tint : FILLS[kind],
             edge = tint && kind == MARK_GOAL ? tint : EDGES[kind];
    if (kind == MARK_SKIPPED || kind == MARK_DONE) radius *= 0.7;
    outline(cr, kind, at, radius);
    fill_and_edge(cr, fill, edge, fmin(1.5, radius / 3));
    if (kind == MARK_CHARGER) draw_bolt(cr, at, radius);
    if (kind == MARK_DONE) draw_tick(cr, at, radius);
    for (int side = -1; kind == MARK_SKIPPED && side <= 1; side += 2)
        draw_line(cr, (sortie_position){at.x - radius / 2.5, at.y - side * radius / 2.5},
                  (sortie_position){at.x + radius / 2.5, at.y + side * radius / 2.5}, ALERT, fmin(1.5, radius / 3));
    char text[16];
    if (marks_an_end(kind)) format_text(text, sizeof text, "%s", kind == MARK_START ? "S" : "G");
    else format_text(text, sizeof text, "%.0d", number);
    if (!text[0]) return;
    set_font(cr, radius * (number > 99 ? 0.8 : number > 9 ? 1.05 : 1.25), true);
    draw_text(cr, at.x, at.y, CENTRE, ink_on(fill), text);
}

void draw_mark(cairo_t *cr, mark kind, sortie_position at, double radius) {
    draw_prize(cr, (prize_look){kind}, at, radius, 0);
}

void draw_prize(cairo_t *cr, prize_look look, sortie_position at, double radius, int number) {
    for (int is_ring = 0; is_ring <= 1; is_ring++) {
        if (!(is_ring ? look.is_ringed : look.clashes)) continue;
        double outer = !is_ring ? 1.9 : look.kind == MARK_SKIPPED ? 1.05 : 1.25;
        outline(cr, MARK_PRIZE, at, outer * radius);
        fill_and_edge(cr, is_ring ? PAPER : CLASH, is_ring ? INK : ALERT, fmin(1.5, radius / 5));
    }
    if (marks_a_refill(look.kind)) draw_refill(cr, look.kind == MARK_USED_REFILL, at, radius);
    else draw_tinted(cr, look.kind, look.tint, at, radius, number);
}
