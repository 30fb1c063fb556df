/* The shapes of objects, and the cells that they cover. A cell's corners are at whole numbers here. */
#pragma once

#include <math.h>
#include <sortie/sortie.h>

/* A linear map: where it takes [1, 0] and [0, 1]. */
typedef struct {
    sortie_position x, y;
} basis;

static inline sortie_position basis_apply(basis axes, sortie_position at) {
    return (sortie_position){axes.x.x * at.x + axes.y.x * at.y, axes.x.y * at.x + axes.y.y * at.y};
}

static inline sortie_position position_sum(sortie_position a, sortie_position b) {
    return (sortie_position){a.x + b.x, a.y + b.y};
}

/* First `inner`, then `outer`. */
basis basis_after(basis outer, basis inner);
basis basis_inverse(basis axes);

typedef struct {
    sortie_position low, high;
} bounds;

#define NO_BOUNDS ((bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

void bounds_add(bounds *box, sortie_position at);

static inline bool bounds_hold(bounds box, sortie_position at) {
    return at.x >= box.low.x && at.x <= box.high.x && at.y >= box.low.y && at.y <= box.high.y;
}

typedef enum { SHAPE_BOX, SHAPE_ELLIPSE, SHAPE_CAPSULE, SHAPE_POLYGON, SHAPE_LINE } shape_kind;

/* It is given in pixels of its own, which `axes` and `origin` turn into cells. A point is a box of no size. */
typedef struct {
    shape_kind kind;
    bounds box;
    const sortie_position *corners; /* of a polygon or a line */
    int corner_count;
    basis axes;
    sortie_position origin;
} shape;

/* In cells, a place that is given in its own pixels. */
static inline sortie_position shape_place(const shape *form, sortie_position own) {
    return position_sum(form->origin, basis_apply(form->axes, own));
}

/* The cell that holds a place; one on a border is in the higher cell. */
sortie_position cell_under(sortie_position at);

/* The cell under the middle of its box. */
sortie_position shape_cell(const shape *form);

/* Where an image stands: the same or, if it is taller than a cell, just above the middle of its lower edge. */
sortie_position shape_foot(const shape *form);

/* The first and last columns and rows that it may cover. */
bounds shape_reach(const shape *form);

/* About how many steps shape_cover takes. */
double shape_work(const shape *form, bounds cells);

typedef bool cell_taker(void *context, sortie_position cell);

/* Visits those of `cells` whose centres it holds, and stops if a visit is false. A centre on the outline is held on the
 * right and at the bottom, so that a box of one tile covers one cell. It is not for a line. */
bool shape_cover(const shape *form, bounds cells, cell_taker *take, void *context);
