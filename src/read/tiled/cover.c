#include "read/tiled/cover.h"

#include "read/tiled/thin.h"

static bool bars(tiled_role role) {
    return role == IS_WALL || role == IS_DOOR;
}

static bool is_traced(const shape *form, tiled_role role) {
    return bars(role) || form->kind == SHAPE_LINE;
}

static bool is_filled(const shape *form, tiled_role role) {
    return !is_traced(form, role) || !shape_is_thin(form);
}

void cover_reach(const shape *form, tiled_role role, bounds *cells) {
    bounds reach = shape_reach(form);
    if (is_filled(form, role) && reach.low.x <= reach.high.x && reach.low.y <= reach.high.y)
        bounds_add(cells, reach.low), bounds_add(cells, reach.high);
    if (is_traced(form, role)) thin_reach(form, cells);
    if (bars(role)) bounds_add(cells, shape_cell(form));
}

double cover_work(const shape *form, tiled_role role, bounds cells) {
    return (is_filled(form, role) ? shape_work(form, cells) : 0) + (is_traced(form, role) ? thin_work(form, cells) : 0);
}

typedef struct {
    cover_job job;
    tiled_role role;
    bool has_taken;
} coverage;

static bool take_cell(void *context, sortie_position cell) {
    coverage *done = context;
    done->has_taken = true;
    return done->job.take(done->job.context, cell);
}

/* A wall along the edge of the map lies outside it, unless that edge wraps. Anything else lies inside. */
static bool take_side(void *context, sortie_position cell, sortie_position other) {
    coverage *done = context;
    const cover_job *job = &done->job;
    bool has_cell = bounds_hold(job->cells, cell), has_other = bounds_hold(job->cells, other);
    if (!has_cell && !has_other) return true;
    bool lies_outside = done->role == IS_WALL && !(cell.x != other.x ? job->wraps_x : job->wraps_y);
    bool moves_over = has_cell != has_other ? has_cell == lies_outside
                                            : job->is_spared && job->is_spared(job->context, cell) &&
                                                  !job->is_spared(job->context, other);
    done->has_taken = true;
    return (job->take_line ? job->take_line : job->take)(job->context, moves_over ? other : cell);
}

bool cover_shape(const shape *form, tiled_role role, cover_job job) {
    coverage done = {job, role};
    bool fills = is_filled(form, role);
    if ((fills && !shape_cover(form, job.cells, take_cell, &done)) ||
        (is_traced(form, role) && !thin_trace(form, job.cells, take_side, &done)))
        return false;
    bool takes_centre = done.has_taken ? role == IS_DOOR && fills && !form->corners : bars(role);
    return !takes_centre || job.take(job.context, shape_cell(form));
}
