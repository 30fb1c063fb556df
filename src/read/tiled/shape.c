#include "read/tiled/shape.h"

#include "base/numbers.h"

#include <string.h>

/* Of a cell. A centre is tested so far up and to the left, by amounts that no likely edge runs along. */
static const sortie_position NUDGE = {1e-6, 0.37e-6};

basis basis_after(basis outer, basis inner) {
    return (basis){basis_apply(outer, inner.x), basis_apply(outer, inner.y)};
}

basis basis_inverse(basis axes) {
    double area = axes.x.x * axes.y.y - axes.y.x * axes.x.y;
    return (basis){{axes.y.y / area, -axes.x.y / area}, {-axes.y.x / area, axes.x.x / area}};
}

void bounds_add(bounds *box, sortie_position at) {
    *box = (bounds){{MIN(box->low.x, at.x), MIN(box->low.y, at.y)}, {MAX(box->high.x, at.x), MAX(box->high.y, at.y)}};
}

static sortie_position middle_of(bounds box) {
    return (sortie_position){(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2};
}

sortie_position cell_under(sortie_position at) {
    return (sortie_position){floor(at.x + NUDGE.x), floor(at.y + NUDGE.y)};
}

sortie_position shape_cell(const shape *form) {
    return cell_under(shape_place(form, middle_of(form->box)));
}

sortie_position shape_foot(const shape *form) {
    static const double HAIR = 1e-4; /* of a cell */
    double cells_a_pixel = fmax(fabs(form->axes.y.x), fabs(form->axes.y.y));
    if ((form->box.high.y - form->box.low.y) * cells_a_pixel < 1 + HAIR) return shape_cell(form);
    return cell_under(
        shape_place(form, (sortie_position){middle_of(form->box).x, form->box.high.y - HAIR / cells_a_pixel}));
}

bounds shape_reach(const shape *form) {
    bounds own = form->box, box = NO_BOUNDS;
    for (int i = 0; i < 4; i++)
        bounds_add(
            &box, shape_place(form, (sortie_position){(i & 1 ? own.high : own.low).x, (i & 2 ? own.high : own.low).y}));
    return (bounds){{ceil(box.low.x - 0.5 - NUDGE.x), ceil(box.low.y - 0.5 - NUDGE.y)},
                    {floor(box.high.x - 0.5 + NUDGE.x), floor(box.high.y - 0.5 + NUDGE.y)}};
}

static bounds clip(bounds a, bounds b) {
    return (bounds){{fmax(a.low.x, b.low.x), fmax(a.low.y, b.low.y)},
                    {fmin(a.high.x, b.high.x), fmin(a.high.y, b.high.y)}};
}

double shape_work(const shape *form, bounds cells) {
    cells = clip(cells, shape_reach(form));
    double columns = fmax(cells.high.x - cells.low.x + 1, 0), rows = fmax(cells.high.y - cells.low.y + 1, 0);
    return rows * (columns + form->corner_count);
}

static bool is_within(double x, double y, double radius) {
    return x * x + y * y <= radius * radius;
}

static bool holds(const shape *form, sortie_position own) {
    sortie_position middle = middle_of(form->box);
    double x = fabs(own.x - middle.x), y = fabs(own.y - middle.y);
    double across = form->box.high.x - middle.x, down = form->box.high.y - middle.y, radius = MIN(across, down);
    if (x >= across || y >= down) return false;
    if (form->kind == SHAPE_ELLIPSE) return is_within(x / across, y / down, 1);
    return form->kind == SHAPE_BOX || is_within(MAX(x - across + radius, 0), MAX(y - down + radius, 0), radius);
}

/* The cells of one row, within the limit of a map's side. */
typedef struct {
    double first, y;
    int length;
    bool is_held[SORTIE_MAX_SIDE + 1];
} cell_row;

static void scan_solid(const shape *form, cell_row *row) {
    basis back = basis_inverse(form->axes);
    sortie_position from = {row->first + 0.5 - NUDGE.x - form->origin.x, row->y + 0.5 - NUDGE.y - form->origin.y};
    for (int i = 0; i < row->length; i++)
        row->is_held[i] = holds(form, basis_apply(back, (sortie_position){from.x + i, from.y}));
}

/* The first cell of the row whose centre is at `x` or past it. */
static int cell_from(const cell_row *row, double x) {
    double index = ceil(x - 0.5 - row->first);
    return (int)CLAMP(index, 0, row->length);
}

static void scan_polygon(const shape *form, cell_row *row) {
    double y = row->y + 0.5 - NUDGE.y;
    sortie_position a = shape_place(form, form->corners[form->corner_count - 1]);
    for (int i = 0; i < form->corner_count; i++) {
        sortie_position b = shape_place(form, form->corners[i]);
        if ((a.y > y) != (b.y > y))
            row->is_held[cell_from(row, a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) + NUDGE.x)] ^= true;
        a = b;
    }
    for (int i = 1; i < row->length; i++) row->is_held[i] ^= row->is_held[i - 1];
}

bool shape_cover(const shape *form, bounds cells, cell_taker *take, void *context) {
    cells = clip(cells, shape_reach(form));
    if (cells.low.x > cells.high.x || cells.low.y > cells.high.y) return true;
    cell_row row;
    row.first = cells.low.x;
    row.length = (int)(cells.high.x - cells.low.x) + 1;
    for (int down = 0; down <= cells.high.y - cells.low.y; down++) {
        row.y = cells.low.y + down;
        memset(row.is_held, 0, row.length + 1);
        (form->kind == SHAPE_POLYGON ? scan_polygon : scan_solid)(form, &row);
        for (int i = 0; i < row.length; i++)
            if (row.is_held[i] && !take(context, (sortie_position){row.first + i, row.y})) return false;
    }
    return true;
}
