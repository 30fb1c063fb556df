/* The edges of zones, arrows on one-way floor, edges that wrap, and links as dashed arcs. */
#include "view/ways.h"
#include "draw/scene.h"

#include <math.h>

static const double ARROW_SPACING = 14, MOST_BEND = 40, LINK_WIDTH = 1.5;
enum { MOST_NAMED_LINKS = 40, MOST_NAME_WIDTH = 120 };

void draw_chevron(cairo_t *cr, sortie_position at, double angle, double size) {
    sortie_position tip = {at.x + size / 2 * cos(angle), at.y + size / 2 * sin(angle)};
    for (int side = -1; side <= 1; side += 2) {
        double back = angle + side * 0.75 * M_PI;
        draw_line(cr, tip, (sortie_position){tip.x + 1.4 * size * cos(back), tip.y + 1.4 * size * sin(back)}, ONE_WAY,
                  fmax(1.2, size / 3.5));
    }
}

/* One arrow for a square of cells, on its one-way cell that is nearest the middle, so that no narrow lane is missed. */
static void draw_block(const scene *view, const panel *part, int left, int top, int side) {
    int best_x = 0, best_y = 0;
    double least = INFINITY;
    for (int y = top; y < top + side; y++)
        for (int x = left; x < fmin(left + side, part->cells.x + part->cells.width); x++) {
            double away = fabs(x - left - (side - 1) / 2.0) + fabs(y - top - (side - 1) / 2.0);
            if (away < least && is_one_way(view->map, x, y)) least = away, best_x = x, best_y = y;
        }
    if (isinf(least)) return;
    heading way = one_way_heading(view->map, best_x, best_y);
    if (!way.dx && !way.dy) return;
    draw_chevron(view->cr, on_page(view, sortie_map_centre(view->map, best_x, best_y)), atan2(way.dy, way.dx),
                 fmax(2.5, part->cell_size / 7));
}

/* A parabola, which bends to the same side whichever end comes first. */
static sortie_position along_arc(sortie_position from, sortie_position to, double share) {
    double dx = to.x - from.x, dy = to.y - from.y;
    double side = dx > 0 || (dx == 0 && dy > 0) ? 1 : -1;
    double bend = side * fmin(0.15, MOST_BEND / hypot(dx, dy)) * 4 * share * (1 - share);
    return (sortie_position){from.x + dx * share + dy * bend, from.y + dy * share - dx * bend};
}

void draw_jump(cairo_t *cr, sortie_position from, sortie_position to, uint32_t colour, double width, bool has_arrow) {
    enum { PIECES = 24 };
    if (from.x == to.x && from.y == to.y) return;
    for (int is_casing = 1; is_casing >= 0; is_casing--) {
        for (int i = 0; i <= PIECES; i++) {
            sortie_position at = along_arc(from, to, (double)i / PIECES);
            cairo_line_to(cr, at.x, at.y);
        }
        set_colour(cr, is_casing ? PAPER : colour);
        cairo_set_line_width(cr, width + 1.5 * is_casing);
        cairo_set_dash(cr, (double[]){1.5 * width, 2.5 * width}, is_casing ? 0 : 2, 0);
        cairo_stroke(cr);
    }
    cairo_set_dash(cr, NULL, 0, 0);
    if (has_arrow) draw_arrow(cr, along_arc(from, to, 0.5), atan2(to.y - from.y, to.x - from.x), 1.5 * width + 4);
}

/* An end is filled where the link is forced on whoever walks there. */
void draw_link(cairo_t *cr, sortie_link link, double radius) {
    draw_jump(cr, link.from, link.to, LINK, LINK_WIDTH, link.one_way);
    for (int is_far = 0; is_far <= 1; is_far++) {
        sortie_position at = is_far ? link.to : link.from;
        cairo_arc(cr, at.x, at.y, radius, 0, 2 * M_PI);
        fill_and_edge(cr, link.forced && !(is_far && link.one_way) ? LINK : PAPER, LINK, LINK_WIDTH);
    }
}

void stroke_zone(cairo_t *cr) {
    set_colour(cr, ZONE);
    cairo_set_line_width(cr, 1.2);
    cairo_set_dash(cr, (double[]){5, 3.5}, 2, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

/* Far corners are pulled in, as cairo's coordinates have a limited range. */
static void add_corner(const scene *view, sortie_position corner) {
    static const double FAR = 1e5;
    sortie_position at = project(view, corner);
    cairo_line_to(view->cr, fmin(fmax(at.x, -FAR), FAR), fmin(fmax(at.y, -FAR), FAR));
}

static void draw_zone(const scene *view, sortie_zone zone) {
    if (zone.corner_count == 2) {
        sortie_position one = zone.corners[0], other = zone.corners[1];
        double rim = view->info.has_frame ? 0 : 0.5; /* the corners' cells are included */
        double left = fmin(one.x, other.x) - rim, right = fmax(one.x, other.x) + rim;
        double low = fmin(one.y, other.y) - rim, high = fmax(one.y, other.y) + rim;
        const sortie_position corners[] = {
            {left, low, one.floor}, {right, low, one.floor}, {right, high, one.floor}, {left, high, one.floor}};
        for (int i = 0; i < 4; i++) add_corner(view, corners[i]);
    } else {
        for (int i = 0; i < zone.corner_count; i++) add_corner(view, zone.corners[i]);
    }
    cairo_close_path(view->cr);
    stroke_zone(view->cr);
}

static void draw_zones(const scene *view, const panel *part) {
    cairo_save(view->cr);
    cairo_rectangle(view->cr, part->view.x, part->view.y, part->view.width, part->view.height);
    cairo_clip(view->cr);
    for (int i = 0; i < sortie_map_zone_count(view->map); i++) {
        sortie_zone zone = sortie_map_zone(view->map, i);
        if (zone.corners->floor == part->index) draw_zone(view, zone);
    }
    cairo_restore(view->cr);
}

void draw_wrapping_edge(cairo_t *cr, sortie_position from, sortie_position to) {
    cairo_save(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
    draw_line(cr, from, to, LINK, 2 * LINK_WIDTH);
    cairo_restore(cr);
}

/* Marks each stretch of floor on one edge, if it is in view, from which a step leads over that edge. */
static void draw_edge(const scene *view, const panel *part, heading out) {
    int x = out.dx ? part->floor.left + (out.dx > 0) * (part->floor.width - 1) : (int)part->cells.x;
    int y = out.dy > 0 ? part->floor.height - 1 : out.dy ? 0 : (int)part->cells.y;
    if (x < part->cells.x || x >= part->cells.x + part->cells.width || y < part->cells.y ||
        y >= part->cells.y + part->cells.height)
        return;
    int across = !out.dx, down = !out.dy, length = (int)(across ? part->cells.width : part->cells.height);
    sortie_position corner = on_page(view, sortie_map_centre(view->map, x, y));
    corner.x += (out.dx - across) * part->cell_size / 2;
    corner.y += (out.dy - down) * part->cell_size / 2;
    for (int first = 0, end = 0; end < length; first = ++end) {
        while (end < length && opens_over_edge(view->map, x + end * across, y + end * down, out)) end++;
        double from = first * part->cell_size, to = end * part->cell_size;
        if (end > first)
            draw_wrapping_edge(view->cr, (sortie_position){corner.x + from * across, corner.y + from * down},
                               (sortie_position){corner.x + to * across, corner.y + to * down});
    }
}

void ways_draw(const scene *view, const panel *part) {
    static const heading OUTWARDS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    draw_zones(view, part);
    for (int i = 0; wrap_of(view->map) && i < 4; i++) draw_edge(view, part, OUTWARDS[i]);
    int side = (int)ceil(ARROW_SPACING / part->cell_size);
    for (int y = 0; sortie_map_has_one_way(view->map) && y < (int)part->cells.height; y += side)
        for (int x = 0; x < (int)part->cells.width; x += side)
            draw_block(view, part, (int)part->cells.x + x, (int)part->cells.y + y, side);
}

/* Under an end, as the arc bends upwards. */
static void draw_link_name(cairo_t *cr, const char *name, sortie_position at, double radius) {
    set_font(cr, 11, false);
    limit_text(cr, MOST_NAME_WIDTH);
    double width = text_width(cr, name) + 4;
    draw_label(cr, (box){at.x - width / 2, at.y + radius + 2, width, 14}, LINK, name);
}

void links_draw(const scene *view) {
    double radius = fmax(3, 0.7 * view->marker_size);
    for (int i = 0; i < sortie_map_link_count(view->map); i++) {
        sortie_link link = sortie_map_link(view->map, i);
        link.from = on_page(view, link.from);
        link.to = on_page(view, link.to);
        draw_link(view->cr, link, radius);
        if (!link.name || sortie_map_link_count(view->map) > MOST_NAMED_LINKS) continue;
        draw_link_name(view->cr, link.name, link.from, radius);
        draw_link_name(view->cr, link.name, link.to, radius);
    }
}
