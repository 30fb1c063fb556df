/* The map itself. */
#include "draw/scene.h"
#include "view/kinds.h"
#include "view/ways.h"

#include <math.h>
#include <stddef.h>

enum { PIXELS_A_POINT = 2 };

static void stretch(box *bounds, double x, double y) {
    double right = fmax(bounds->x + bounds->width, x + 1), bottom = fmax(bounds->y + bounds->height, y + 1);
    if (bounds->width == 0) *bounds = (box){x, y, 1, 1};
    else
        *bounds =
            (box){fmin(bounds->x, x), fmin(bounds->y, y), right - fmin(bounds->x, x), bottom - fmin(bounds->y, y)};
}

/* A robot's map often has a wide border of unexplored cells, which is left out. */
box ground_crop(const scene *view, sortie_floor floor) {
    box known = {0}, whole = {floor.left, 0, floor.width, floor.height};
    for (int y = 0; y < floor.height; y++) {
        int left = floor.left, right = floor.left + floor.width - 1;
        while (left <= right && sortie_map_ground(view->map, left, y) == SORTIE_UNEXPLORED) left++;
        while (left <= right && sortie_map_ground(view->map, right, y) == SORTIE_UNEXPLORED) right--;
        if (left <= right) stretch(&known, left, y), stretch(&known, right, y);
    }
    if (known.width == 0) return whole;
    double border = ceil(0.02 * fmax(known.width, known.height));
    stretch(&known, fmax(known.x - border, whole.x), fmax(known.y - border, 0));
    stretch(&known, fmin(known.x + known.width + border, whole.x + whole.width) - 1,
            fmin(known.y + known.height + border, whole.height) - 1);
    return known;
}

static uint32_t colour_of(const scene *view, int x, int y) {
    switch (sortie_map_ground(view->map, x, y)) {
    case SORTIE_FLOOR: break;
    case SORTIE_WALL: return WALL;
    case SORTIE_UNEXPLORED: return UNEXPLORED;
    case SORTIE_KEEPOUT: return KEEPOUT;
    case SORTIE_MARGIN:
    case SORTIE_STAIRS_UPRIGHT:
    case SORTIE_STAIRS_LEVEL: return MARGIN;
    }
    reach_class reach = reach_of_cell(view, x, y);
    if (reach != IN_REACH) return reach == NO_WAY_THERE ? NO_WAY_THERE_FLOOR : NO_WAY_BACK_FLOOR;
    uint32_t plain = is_one_way(view->map, x, y) ? ONE_WAY_FLOOR : PAPER;
    double cost = sortie_map_slowness(view->map, x, y);
    return cost > 1 ? blend(plain, SLOW_FLOOR, fmin(1, 0.1 + log(cost) / log(12))) : plain;
}

/* The mean of a block of cells. Walls weigh more, so that thin ones stay visible. */
static uint32_t block_colour(const scene *view, const panel *part, int left, int top, int side) {
    unsigned sums[3] = {0}, total = 0;
    for (int y = top; y < top + side && y < part->floor.height; y++)
        for (int x = left; x < left + side && x < part->floor.left + part->floor.width; x++) {
            uint32_t colour = colour_of(view, x, y), weight = colour == WALL ? 2 : 1;
            for (int i = 0; i < 3; i++) sums[i] += weight * (colour >> 8 * i & 0xff);
            total += weight;
        }
    return total ? sums[0] / total | sums[1] / total << 8 | sums[2] / total << 16 : PAPER;
}

static cairo_status_t draw_as_image(const scene *view, const panel *part) {
    int side = (int)ceil(1 / (part->cell_size * PIXELS_A_POINT));
    int width = (int)ceil(part->cells.width / side), height = (int)ceil(part->cells.height / side);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_status_t status = cairo_surface_status(image);
    for (int y = 0; !status && y < height; y++) {
        uint32_t *row =
            (void *)(cairo_image_surface_get_data(image) + (size_t)y * cairo_image_surface_get_stride(image));
        for (int x = 0; x < width; x++)
            row[x] = block_colour(view, part, (int)part->cells.x + x * side, (int)part->cells.y + y * side, side);
    }
    cairo_surface_mark_dirty(image);
    cairo_save(view->cr);
    cairo_rectangle(view->cr, part->view.x, part->view.y, part->view.width, part->view.height);
    cairo_translate(view->cr, part->view.x, part->view.y);
    cairo_scale(view->cr, part->cell_size * side, part->cell_size * side);
    cairo_set_source_surface(view->cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(view->cr),
                             part->cell_size >= 2 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(view->cr), CAIRO_EXTEND_PAD);
    cairo_fill(view->cr);
    cairo_restore(view->cr);
    cairo_surface_destroy(image);
    return status;
}

static void draw_cell(const scene *view, const panel *part, int x, int y) {
    cairo_t *cr = view->cr;
    double size = part->cell_size;
    sortie_position centre = on_page(view, sortie_map_centre(view->map, x, y));
    sortie_ground ground = sortie_map_ground(view->map, x, y);
    uint32_t colour = colour_of(view, x, y);
    cairo_rectangle(cr, centre.x - size / 2, centre.y - size / 2, size, size);
    fill_and_edge(cr, colour, blend(colour, FAINT_INK, 0.18), 0.75);
    for (int side = -1; is_stairs(ground) && side <= 1; side += 2) { /* the rails, as at time 0 */
        double dx = ground == SORTIE_STAIRS_UPRIGHT ? 0.25 * side : -0.38,
               dy = ground == SORTIE_STAIRS_UPRIGHT ? -0.38 : 0.25 * side;
        sortie_position from = {centre.x + dx * size, centre.y + dy * size};
        sortie_position to = ground == SORTIE_STAIRS_UPRIGHT ? (sortie_position){from.x, centre.y - dy * size}
                                                             : (sortie_position){centre.x - dx * size, from.y};
        draw_line(cr, from, to, FAINT_INK, size / 14);
    }
}

cairo_status_t ground_draw(const scene *view, const panel *part) {
    bool has_large_cells = part->cell_size >= 8;
    cairo_status_t status = has_large_cells ? CAIRO_STATUS_SUCCESS : draw_as_image(view, part);
    for (int y = 0; has_large_cells && y < (int)part->cells.height; y++)
        for (int x = 0; x < (int)part->cells.width; x++)
            draw_cell(view, part, (int)part->cells.x + x, (int)part->cells.y + y);
    set_colour(view->cr, FAINT_INK);
    cairo_set_line_width(view->cr, 1);
    cairo_rectangle(view->cr, part->view.x, part->view.y, part->view.width, part->view.height);
    cairo_stroke(view->cr);
    return status;
}
