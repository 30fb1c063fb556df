/* Metres along the lower and the left edge of a map that has a frame. */
#include "draw/scene.h"

#include <math.h>

static const double MOST_SPACING = 130, TICK = 4;

/* The inverse of project. */
static sortie_position in_frame(const panel *part, sortie_position on) {
    sortie_frame frame = part->floor.frame;
    double right = (part->cells.x - part->floor.left + (on.x - part->view.x) / part->cell_size) * frame.resolution;
    double up = (part->floor.height - part->cells.y - (on.y - part->view.y) / part->cell_size) * frame.resolution;
    return (sortie_position){frame.origin.x + right * cos(frame.yaw) - up * sin(frame.yaw),
                             frame.origin.y + right * sin(frame.yaw) + up * cos(frame.yaw)};
}

/* A frame may be turned, so an edge shows whichever coordinate changes more along it, as it is on that edge. */
static void draw_edge(const scene *view, const panel *part, bool is_left) {
    cairo_t *cr = view->cr;
    sortie_position from = {part->view.x, part->view.y + part->view.height};
    sortie_position to = {is_left ? from.x : from.x + part->view.width, is_left ? part->view.y : from.y};
    sortie_position near = in_frame(part, from), far = in_frame(part, to);
    bool is_y = is_left == (fabs(cos(part->floor.frame.yaw)) >= M_SQRT1_2);
    double first = is_y ? near.y : near.x, last = is_y ? far.y : far.x, length = hypot(to.x - from.x, to.y - from.y);
    double step = round_step(fabs(last - first) * MOST_SPACING / length), lowest = ceil(fmin(first, last) / step);
    for (int i = 0; i < length && (lowest + i) * step <= fmax(first, last); i++) {
        double metres = (lowest + i) * step, share = (metres - first) / (last - first);
        sortie_position at = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
        draw_line(cr, at, (sortie_position){at.x - TICK * is_left, at.y + TICK * !is_left}, FAINT_INK, 1);
        if (is_left) draw_text(cr, at.x - TICK - 3, at.y, RIGHT, FAINT_INK, SHORT(metres));
        else draw_text(cr, at.x, at.y + TICK + 8, CENTRE, FAINT_INK, SHORT(metres));
    }
    const char *caption = is_y ? "y (m)" : "x (m)";
    if (is_left) draw_text(cr, to.x, to.y - 12, CENTRE, FAINT_INK, caption);
    else draw_text(cr, to.x, to.y + TICK + 22, RIGHT, FAINT_INK, caption);
}

void axes_draw(const scene *view, const panel *part) {
    if (!view->info.has_frame) return;
    set_font(view->cr, 11, false);
    draw_edge(view, part, false);
    draw_edge(view, part, true);
}
