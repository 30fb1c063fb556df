/* A thin shape is reduced to straight lines. Those of a polygon lie midway between edges that face each other. */
#include "read/tiled/thin.h"

#include "base/numbers.h"

static const double HAIR = 1e-4;   /* of a cell: more than Tiled's rounding of a position */
static const double FACING = 0.85; /* the cosine of the widest angle between the two sides of a thin part */

typedef struct {
    sortie_position from, to;
} segment;

typedef bool segment_visitor(void *context, segment line);

static sortie_position along(sortie_position from, sortie_position way, double times) {
    return (sortie_position){from.x + times * way.x, from.y + times * way.y};
}

static double dot(sortie_position a, sortie_position b) {
    return a.x * b.x + a.y * b.y;
}

static double cross(sortie_position a, sortie_position b) {
    return a.x * b.y - a.y * b.x;
}

static sortie_position span_of(segment line) {
    return along(line.to, line.from, -1);
}

static sortie_position point_on(segment line, double share) {
    return along(line.from, span_of(line), share);
}

static segment edge_of(const shape *form, int corner) {
    return (segment){shape_place(form, form->corners[corner]),
                     shape_place(form, form->corners[corner + 1 < form->corner_count ? corner + 1 : 0])};
}

/* The sides of its box, in cells. */
static basis sides_of(const shape *form) {
    sortie_position size = along(form->box.high, form->box.low, -1);
    return basis_after(form->axes, (basis){{size.x, 0}, {0, size.y}});
}

bool shape_is_thin(const shape *form) {
    if (form->corners) return form->kind == SHAPE_LINE;
    basis sides = sides_of(form);
    double length = sqrt(MAX(dot(sides.x, sides.x), dot(sides.y, sides.y)));
    return fabs(cross(sides.x, sides.y)) <= (1 - HAIR) * length;
}

/* That of a square is its centre. */
static segment middle_of_box(const shape *form) {
    basis sides = sides_of(form);
    sortie_position centre = along(along(shape_place(form, form->box.low), sides.x, 0.5), sides.y, 0.5);
    double excess = dot(sides.x, sides.x) - dot(sides.y, sides.y), half = fabs(excess) > HAIR ? 0.5 : 0;
    sortie_position longer = excess > 0 ? sides.x : sides.y;
    return (segment){along(centre, longer, -half), along(centre, longer, half)};
}

/* Narrows a range of shares to where a quantity that runs from `first` to `last`, which differ or not, is in bounds. */
static void keep_within(double first, double last, double least, double most, double *from, double *to) {
    if (first == last) {
        if (first < least || first > most) *to = -1;
        return;
    }
    double a = (least - first) / (last - first), b = (most - first) / (last - first);
    *from = MAX(*from, MIN(a, b));
    *to = MIN(*to, MAX(a, b));
}

/* Where `far` faces the inner side of `near` from less than a cell away. `turn` is 1 or -1, as the polygon winds. */
static bool find_middle(segment near, segment far, double turn, segment *middle) {
    sortie_position way = span_of(near), back = span_of(far);
    if (dot(way, back) >= 0) return false;
    double length = sqrt(dot(way, way)), from = 0, to = 1;
    if (-dot(way, back) < FACING * length * sqrt(dot(back, back))) return false;
    sortie_position inward = {-turn * way.y / length, turn * way.x / length};
    sortie_position a = along(far.from, near.from, -1), b = along(far.to, near.from, -1);
    keep_within(dot(a, way), dot(b, way), 0, length * length, &from, &to);
    keep_within(dot(a, inward), dot(b, inward), -HAIR, 1 - HAIR, &from, &to);
    if (to - from < HAIR / length) return false;
    segment across = {a, b};
    *middle = (segment){along(point_on(far, from), inward, -dot(point_on(across, from), inward) / 2),
                        along(point_on(far, to), inward, -dot(point_on(across, to), inward) / 2)};
    return true;
}

static bool visit_polygon(const shape *form, segment_visitor *visit, void *context) {
    double area = 0;
    for (int i = 0; i < form->corner_count; i++) area += cross(edge_of(form, i).from, span_of(edge_of(form, i)));
    for (int i = 0; i < form->corner_count; i++) {
        segment near = edge_of(form, i), middle;
        for (int j = i + 1; j < form->corner_count; j++)
            if (find_middle(near, edge_of(form, j), area < 0 ? -1 : 1, &middle) && !visit(context, middle))
                return false;
    }
    return true;
}

static bool visit_lines(const shape *form, segment_visitor *visit, void *context) {
    if (form->kind == SHAPE_POLYGON) return visit_polygon(form, visit, context);
    if (form->kind != SHAPE_LINE) return !shape_is_thin(form) || visit(context, middle_of_box(form));
    for (int i = 0; i + 1 < form->corner_count; i++) {
        segment line = edge_of(form, i);
        if (dot(span_of(line), span_of(line)) > 0 && !visit(context, line)) return false;
    }
    return true;
}

/* The columns or rows that a stretch enters. If it only lies on a border, the one after that. */
typedef struct {
    double first, last;
    bool is_on_border;
} cell_range;

static cell_range range_of(double a, double b) {
    double first = floor(MIN(a, b) + HAIR), last = ceil(MAX(a, b) - HAIR) - 1;
    return (cell_range){first, MAX(first, last), last < first};
}

static bool reach_line(void *context, segment line) {
    cell_range columns = range_of(line.from.x, line.to.x), rows = range_of(line.from.y, line.to.y);
    bounds_add(context, (sortie_position){columns.first, rows.first});
    bounds_add(context, (sortie_position){columns.last, rows.last});
    return true;
}

void thin_reach(const shape *form, bounds *cells) {
    visit_lines(form, reach_line, cells);
}

double thin_work(const shape *form, bounds cells) {
    basis sides = sides_of(form);
    double length = fmin(fabs(sides.x.x) + fabs(sides.y.x), cells.high.x - cells.low.x) +
                    fmin(fabs(sides.x.y) + fabs(sides.y.y), cells.high.y - cells.low.y) + 2;
    return (form->corner_count + 1) * (length + (form->kind == SHAPE_POLYGON ? form->corner_count : 0));
}

typedef struct {
    bounds cells;
    line_taker *take;
    void *context;
} tracer;

static cell_range clip_range(cell_range range, double low, double high) {
    return (cell_range){MAX(range.first, low), MIN(range.last, high + 1), range.is_on_border};
}

static bool trace_line(void *context, segment line) {
    const tracer *job = context;
    cell_range rows = clip_range(range_of(line.from.y, line.to.y), job->cells.low.y, job->cells.high.y);
    for (int down = 0; down <= rows.last - rows.first; down++) {
        double y = rows.first + down, from = 0, to = 1;
        if (!rows.is_on_border) keep_within(line.from.y, line.to.y, y, y + 1, &from, &to);
        cell_range columns =
            clip_range(range_of(point_on(line, from).x, point_on(line, to).x), job->cells.low.x, job->cells.high.x);
        for (int right = 0; right <= columns.last - columns.first; right++) {
            sortie_position cell = {columns.first + right, y};
            if (!job->take(job->context, cell, (sortie_position){cell.x - columns.is_on_border, y - rows.is_on_border}))
                return false;
        }
    }
    return true;
}

bool thin_trace(const shape *form, bounds cells, line_taker *take, void *context) {
    return visit_lines(form, trace_line, &(tracer){cells, take, context});
}
