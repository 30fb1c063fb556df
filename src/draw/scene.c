#include "draw/scene.h"

#include <math.h>

uint32_t blend(uint32_t from, uint32_t to, double share) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (uint32_t)lround((from >> shift & 0xff) * (1 - share) + (to >> shift & 0xff) * share) << shift;
    return mixed;
}

void set_colour(cairo_t *cr, uint32_t colour) {
    cairo_set_source_rgb(cr, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0, (colour & 0xff) / 255.0);
}

uint32_t ink_on(uint32_t colour) {
    return 0.299 * (colour >> 16) + 0.587 * (colour >> 8 & 0xff) + 0.114 * (colour & 0xff) > 140 ? INK : PAPER;
}

void fill_and_edge(cairo_t *cr, uint32_t fill, uint32_t edge, double width) {
    set_colour(cr, fill);
    cairo_fill_preserve(cr);
    set_colour(cr, edge);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

void fill_box(cairo_t *cr, box area, uint32_t colour) {
    set_colour(cr, colour);
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_fill(cr);
}

void draw_line(cairo_t *cr, sortie_position from, sortie_position to, uint32_t colour, double width) {
    set_colour(cr, colour);
    cairo_set_line_width(cr, width);
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    cairo_stroke(cr);
}

void draw_dotted_line(cairo_t *cr, sortie_position from, sortie_position to, uint32_t colour) {
    cairo_set_dash(cr, (double[]){1, 3}, 2, 0);
    draw_line(cr, from, to, colour, 1);
    cairo_set_dash(cr, NULL, 0, 0);
}

void draw_label(cairo_t *cr, box area, uint32_t colour, const char *text) {
    cairo_set_source_rgba(cr, 1, 1, 1, 0.85);
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_fill(cr);
    draw_text(cr, area.x + area.width / 2, area.y + area.height / 2, CENTRE, colour, text);
}

void draw_arrow(cairo_t *cr, sortie_position at, double angle, double size) {
    cairo_line_to(cr, at.x + size * cos(angle), at.y + size * sin(angle));
    cairo_line_to(cr, at.x + size * cos(angle + 2.3), at.y + size * sin(angle + 2.3));
    cairo_line_to(cr, at.x + size * cos(angle - 2.3), at.y + size * sin(angle - 2.3));
    cairo_fill(cr);
}

double round_step(double most) {
    double power = pow(10, floor(log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

sortie_position on_page(const scene *view, sortie_position at) {
    const panel *part = panel_at(view, at);
    int x = 0, y = 0;
    sortie_map_locate(view->map, at, &x, &y);
    return (sortie_position){part->view.x + (x + 0.5 - part->cells.x) * part->cell_size,
                             part->view.y + (y + 0.5 - part->cells.y) * part->cell_size};
}

sortie_position project(const scene *view, sortie_position at) {
    const panel *part = panel_at(view, at);
    sortie_position first = sortie_map_centre(view->map, part->floor.left, 0),
                    cell = {at.x - first.x + 0.5, at.y - first.y + 0.5};
    if (view->info.has_frame) {
        sortie_frame frame = part->floor.frame;
        double dx = (at.x - frame.origin.x) / frame.resolution, dy = (at.y - frame.origin.y) / frame.resolution;
        cell.x = dx * cos(frame.yaw) + dy * sin(frame.yaw);
        cell.y = part->floor.height - (dy * cos(frame.yaw) - dx * sin(frame.yaw));
    }
    return (sortie_position){part->view.x + (part->floor.left + cell.x - part->cells.x) * part->cell_size,
                             part->view.y + (cell.y - part->cells.y) * part->cell_size};
}
