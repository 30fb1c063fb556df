/* Where the floors lie on the page: side by side and to one scale, in several rows if they are many. */
#include "base/numbers.h"
#include "draw/scene.h"

#include <math.h>

enum { MOST_MAP_HEIGHT = 860, MOST_CELL_SIZE = 72, MOST_IN_ONE_ROW = 3 };
enum { AXIS_LEFT = 30, AXIS_TOP = 14, AXIS_FOOT = 22, NAME_HEIGHT = 26, GAP = 20 };

/* Floors are laid out in rows of slots, each as large as the largest needs. */
typedef struct {
    int columns, rows;
    double left, top, right, foot; /* kept free round a floor */
    double width;                  /* of a slot, without those */
    double scale;                  /* points a metre, or a cell */
} slots;

static slots fit_slots(const scene *view, double width) {
    int count = view->panel_count;
    bool has_axes = view->info.has_frame;
    slots made = {.columns = count <= MOST_IN_ONE_ROW ? count : (int)ceil(sqrt(count)),
                  .left = has_axes * AXIS_LEFT,
                  .top = view->info.floors ? NAME_HEIGHT : has_axes * AXIS_TOP,
                  .right = GAP,
                  .foot = has_axes * AXIS_FOOT,
                  .scale = INFINITY};
    made.rows = (count + made.columns - 1) / made.columns;
    made.width = (width + made.right) / made.columns - made.left - made.right;
    FOR_EACH_PANEL (part, view) {
        double cell_size =
            fmin(made.width / part->cells.width, (double)MOST_MAP_HEIGHT / made.rows / part->cells.height);
        made.scale = fmin(made.scale, fmin(cell_size, MOST_CELL_SIZE) / part->floor.frame.resolution);
    }
    return made;
}

/* Places the row that begins with that floor, each in the middle of its slot. Returns where it ends. */
static double place_row(scene *view, slots grid, int first, box area) {
    panel *begin = view->panels + first, *end = view->panels + MIN(first + grid.columns, view->panel_count);
    double height = 0;
    for (panel *part = begin; part < end; part++) {
        part->cell_size = grid.scale * part->floor.frame.resolution;
        part->view =
            (box){0, area.y + grid.top, part->cells.width * part->cell_size, part->cells.height * part->cell_size};
        double spare = (grid.width - part->view.width) / 2;
        part->view.x = area.x + (double)(part - begin) * (grid.left + grid.width + grid.right) + grid.left + spare;
        part->name_room = grid.width;
        height = fmax(height, part->view.height);
    }
    return area.y + grid.top + height + grid.foot;
}

static void size_marks(scene *view) {
    double area = 0, left = INFINITY, right = 0, bottom = 0, top = view->panels->view.y;
    view->cell_size = INFINITY;
    FOR_EACH_PANEL (part, view) {
        area += part->view.width * part->view.height;
        left = fmin(left, part->view.x);
        right = fmax(right, part->view.x + part->view.width);
        bottom = fmax(bottom, part->view.y + part->view.height);
        view->cell_size = fmin(view->cell_size, part->cell_size);
    }
    view->view = (box){left, top, right - left, bottom - top};
    int points = view->team->count + view->prizes.count + sortie_mission_count(view->mission, SORTIE_CHARGER) +
                 sortie_mission_count(view->mission, SORTIE_REFILL) + sortie_mission_count(view->mission, SORTIE_DOOR);
    double roomy = fmin(10, 0.1 * sqrt(area / points));
    view->marker_size = fmax(fmax(roomy, 2), fmin(0.36 * view->cell_size, 15));
}

double panels_place(scene *view, box area) {
    view->panel_count = floor_count(view->map);
    for (int i = 0; i < view->panel_count; i++) {
        sortie_floor own = sortie_map_floor(view->map, i);
        view->panels[i] = (panel){own, i, ground_crop(view, own)};
    }
    slots grid = fit_slots(view, area.width);
    for (int first = 0; first < view->panel_count; first += grid.columns) {
        if (first) area.y += GAP;
        area.y = place_row(view, grid, first, area);
    }
    size_marks(view);
    return area.y;
}

const panel *panel_at(const scene *view, sortie_position at) {
    return &view->panels[CLAMP(at.floor, 0, view->panel_count - 1)];
}

void panel_draw_name(const scene *view, const panel *part) {
    if (!part->floor.name) return;
    set_font(view->cr, 13, true);
    limit_text(view->cr, part->name_room);
    draw_text(view->cr, part->view.x + part->view.width / 2, part->view.y - NAME_HEIGHT / 2.0, CENTRE, INK,
              part->floor.name);
}
