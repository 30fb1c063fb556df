/* Shapes that may slip between the centres of cells: polylines, and whatever is thinner than a cell. */
#pragma once

#include "read/tiled/shape.h"

/* Whether all of it is a line. A polygon never is, though parts of it may be. */
bool shape_is_thin(const shape *form);

/* About how many steps thin_trace takes. */
double thin_work(const shape *form, bounds cells);

/* Adds the cells that thin_trace may visit. */
void thin_reach(const shape *form, bounds *cells);

/* `other` is the cell to the left or above if the line runs along the border between the two, or else the same. */
typedef bool line_taker(void *context, sortie_position cell, sortie_position other);

/* Visits the cells that the middle lines of its thin parts pass through, as far as `cells` and one beyond, and stops if
 * a visit is false. Each touches the next, at least by a corner, so no step crosses them. */
bool thin_trace(const shape *form, bounds cells, line_taker *take, void *context);
