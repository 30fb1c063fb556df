/* The cells that ground and doors cover. */
#pragma once

#include "read/tiled/rules.h"

/* Ground and doors have; anything else stands on one cell. */
static inline bool has_area(tiled_role role) {
    return is_ground(role) || role == IS_DOOR;
}

/* Adds the cells that an object may cover. */
void cover_reach(const shape *form, tiled_role role, bounds *cells);

/* About how many steps cover_shape takes. */
double cover_work(const shape *form, tiled_role role, bounds cells);

typedef struct {
    bounds cells; /* of the map */
    cell_taker *take;
    cell_taker *is_spared; /* whether a line along a border should keep off that cell if it can; or NULL */
    void *context;
    bool wraps_x, wraps_y;
    cell_taker *take_line; /* instead of `take`, for the cells that a line passes through; or NULL */
} cover_job;

/* Visits the cells, some perhaps twice or off the map, and stops if a visit is false. A wall or a door has at least
 * one.
 */
bool cover_shape(const shape *form, tiled_role role, cover_job job);
