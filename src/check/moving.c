#include "check/moving.h"

#include "base/numbers.h"
#include "base/position_text.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    int x, y; /* where it leaves from */
    int to_x, to_y;
    int dx, dy;         /* which are not the differences if it goes over an edge */
    sortie_floor floor; /* that it leaves from */
    bool changes_floor;
} grid_step;

/* The shorter way from one column or row to another. */
static int shortest_shift(int from, int to, int size, bool wraps) {
    int shift = to - from;
    return wraps && 2 * abs(shift) > size ? shift - SIGN(shift) * size : shift;
}

static grid_step step_to(const replay *state, int cell) {
    const sortie_map_info *layout = &state->layout;
    grid_step step = {state->cell % layout->width, state->cell / layout->width, cell % layout->width,
                      cell / layout->width};
    step.floor = sortie_map_floor(state->map, layout->floors ? replay_centre(state, state->cell).floor : 0);
    step.changes_floor = step.to_x < step.floor.left || step.to_x >= step.floor.left + step.floor.width;
    step.dx = shortest_shift(step.x, step.to_x, step.floor.width, layout->wraps_x);
    step.dy = shortest_shift(step.y, step.to_y, step.floor.height, layout->wraps_y);
    return step;
}

static bool is_walkable(const replay *state, int x, int y) {
    return sortie_map_slowness(state->map, x, y) > 0;
}

static bool is_door(const replay *state, int x, int y) {
    return replay_fixture_on(&state->doors, y * state->layout.width + x) >= 0;
}

/* Makes `next` the readings, and spends the time of the quickest. */
static bool advance(replay *state, const leg_readings *next) {
    state->readings = *next;
    double time = readings_advance(&state->readings);
    assert(isfinite(time));
    return replay_spend(state, time);
}

/* ---- Grids ----------------------------------------------------------------------------------------------------- */

static bool jumps_a_cell(grid_step step) {
    return abs(step.dx) + abs(step.dy) == 2 && (!step.dx || !step.dy);
}

static bool cross_stairs(replay *state, grid_step step) {
    sortie_ground between = sortie_map_ground(state->map, step.x + step.dx / 2, step.y + step.dy / 2);
    if (between != SORTIE_STAIRS_UPRIGHT && between != SORTIE_STAIRS_LEVEL)
        return replay_broken(state, "the step jumps a cell that is not stairs");
    bool turned = fmod(round(state->clock), 2) == 1;
    if (((between == SORTIE_STAIRS_UPRIGHT) != turned) != (step.dy != 0))
        return replay_broken(state, "the stairs lie the other way at time %s", SHORT(state->clock));
    return replay_spend(state, 1);
}

/* The rule that forbids walking a step onto floor, or NULL. */
static const char *walking_fault(const replay *state, grid_step step) {
    int x = step.to_x, y = step.to_y;
    if (step.changes_floor) return "the step changes floor, and follows no link";
    if (MAX(abs(step.dx), abs(step.dy)) != 1)
        return state->links.count ? "the step neither goes to a neighbour nor follows a link"
                                  : "the step does not go to a neighbour";
    if (step.dx && step.dy && state->rules.moves == 4) return "the step is diagonal, with 4 moves";
    if (!is_walkable(state, x, step.y) || !is_walkable(state, step.x, y)) return "the diagonal step cuts a corner";
    if (step.dx && step.dy && (is_door(state, x, step.y) || is_door(state, step.x, y)))
        return "the diagonal step cuts the corner of a door";
    if (!sortie_map_allows(state->map, step.x, step.y, step.dx, step.dy))
        return "the step goes against the one-way cell that it leaves";
    if (!sortie_map_allows(state->map, x, y, step.dx, step.dy))
        return "the step goes against the one-way cell that it enters";
    return NULL;
}

static double walking_time(const replay *state, grid_step step) {
    double left = sortie_map_slowness(state->map, step.x, step.y);
    double entered = sortie_map_slowness(state->map, step.to_x, step.to_y);
    double cost = state->layout.costs_on_entry ? entered : (left + entered) / 2;
    return hypot(step.dx, step.dy) * cost * step.floor.frame.resolution / state->rules.speed;
}

/* The time of the quickest legal walk; INFINITY if there is none. A map that wraps after one or two cells has several
 * ways from a cell to its neighbour. */
static double quickest_walk(const replay *state, grid_step step) {
    const sortie_map_info *layout = &state->layout;
    int laps_x = layout->wraps_x && step.floor.width <= 2, laps_y = layout->wraps_y && step.floor.height <= 2;
    double least = INFINITY;
    for (int across = -laps_x; across <= laps_x; across++)
        for (int down = -laps_y; down <= laps_y; down++) {
            grid_step way = step;
            way.dx += across * step.floor.width;
            way.dy += down * step.floor.height;
            if (!walking_fault(state, way)) least = fmin(least, walking_time(state, way));
        }
    return least;
}

static void read_as_arc(const replay *state, const link_arc *arc, leg_readings *next) {
    readings_extend(next, FREE, &state->readings, FREE, arc->time);
    if (arc->forced) readings_extend(next, FREE, &state->readings, CAUGHT, arc->time);
}

/* Adds to `next` the readings that reach `cell` by a link with no stop that is, or is not, forced. */
static void read_as_link(const replay *state, int cell, bool forced, leg_readings *next) {
    const link_arc *arc = &(link_arc){state->cell, cell, forced, -INFINITY};
    for (int i = 0; i < MOST_READINGS && (arc = link_index_next(&state->links, *arc)); i++)
        read_as_arc(state, arc, next);
}

/* The next link to `cell` that a stop may mean. Without a stop, any that needs one. */
static const link_arc *next_boarded(const replay *state, int cell, const link_arc *after) {
    return link_index_boarded(&state->links, state->map, state->cell, cell,
                              state->boarding ? state->boarding->name : NULL, after);
}

/* Says why a step has no legal reading. */
static bool refuse_step(replay *state, int cell) {
    if (!state->boarding && next_boarded(state, cell, NULL))
        return replay_broken(state, "the step rides a link, and no stop of kind link boards it");
    if (!state->readings.count[FREE]) {
        sortie_position at = replay_centre(state, link_index_forced(&state->links, state->cell)->to);
        return replay_broken(state, "the route walked onto a forced link, so the step must follow it to %s",
                             POSITION(state->map, at));
    }
    if (link_index_joins(&state->links, cell, state->cell))
        return replay_broken(state, "the step goes against a one-way link");
    return replay_broken(state, "%s", walking_fault(state, step_to(state, cell)));
}

static bool step_on_grid(replay *state, int cell) {
    grid_step step = step_to(state, cell);
    if (!is_walkable(state, step.to_x, step.to_y))
        return replay_broken(state, "the step ends on a cell that is not walkable");
    if (state->layout.has_stairs && jumps_a_cell(step)) return cross_stairs(state, step);
    leg_readings next = {0};
    double walk = cell == state->cell || state->boarding ? INFINITY : quickest_walk(state, step);
    if (isfinite(walk))
        readings_extend(&next, link_index_forced(&state->links, cell) ? CAUGHT : FREE, &state->readings, FREE, walk);
    for (int forced = 0; !state->boarding && forced < 2; forced++) read_as_link(state, cell, forced, &next);
    for (const link_arc *arc = NULL; state->boarding && (arc = next_boarded(state, cell, arc));)
        read_as_arc(state, arc, &next);
    if (!next.count[FREE] && !next.count[CAUGHT]) return refuse_step(state, cell);
    state->boarding = NULL;
    return advance(state, &next);
}

bool replay_board(replay *state, const sortie_stop *stop, sortie_stop *made) {
    const sortie_plan *plan = state->plan;
    if (!state->has_path || state->step + 1 >= plan->path_length || stop[1].step == stop->step)
        return replay_broken(state, "a link is boarded, but the route does not ride it next");
    int cell = cell_at(state->map, plan->path[state->step + 1]);
    state->boarding = stop;
    const link_arc *arc = next_boarded(state, cell, NULL);
    if (!arc)
        return replay_broken(state, "no link %.200s leads from here to the next cell of the path",
                             stop->name ? stop->name : "with a stop");
    if (!isnan(stop->to.x) && cell_at(state->map, stop->to) != cell)
        return replay_broken(state, "the link does not lead where the stop says");
    made->point = arc->link;
    made->to = replay_centre(state, cell);
    return true;
}

/* ---- Tables ---------------------------------------------------------------------------------------------------- */

/* The least time from here to a place, across any others but exits, by Dijkstra's search. */
static double quickest_crossing(replay *state, int target) {
    int places = state->layout.width;
    double *time = state->crossing_time;
    for (int place = 0; place < places; place++) {
        time[place] = place == state->cell ? 0 : INFINITY;
        state->crossed[place] = place != target && replay_is_exit(state, place);
    }
    for (int from = state->cell; from != target;) {
        state->crossed[from] = true;
        int nearest = target;
        for (int to = 0; to < places; to++) {
            if (state->crossed[to]) continue;
            time[to] = fmin(time[to], time[from] + sortie_map_table_time(state->map, from, to));
            if (time[to] < time[nearest]) nearest = to;
        }
        from = nearest;
    }
    return time[target];
}

static bool step_on_table(replay *state, int place) {
    double direct = sortie_map_table_time(state->map, state->cell, place);
    double quickest = state->crossing_time ? quickest_crossing(state, place) : direct;
    if (isinf(quickest))
        return replay_broken(state, "the table has no way from place %d to place %d%s", state->cell + 1, place + 1,
                             state->crossing_time && state->is_exit ? " that crosses no goal" : "");
    leg_readings next = {0};
    readings_add(&next, FREE, quickest / state->rules.speed);
    if (isfinite(direct)) readings_add(&next, FREE, direct / state->rules.speed);
    return advance(state, &next);
}

/* ---- Either ---------------------------------------------------------------------------------------------------- */

static bool move(replay *state, int cell, bool (*step)(replay *, int)) {
    if (replay_is_exit(state, state->cell))
        return replay_broken(state, "the step leaves a goal, which exit_on_touch forbids");
    if (!step(state, cell)) return false;
    state->cell = cell;
    return true;
}

bool replay_step(replay *state, int cell) {
    return move(state, cell, step_on_grid);
}

bool replay_leg(replay *state, int place) {
    return move(state, place, step_on_table);
}

bool replay_arrive(replay *state, double reported) {
    const leg_readings *readings = &state->readings;
    footing chosen = FREE;
    double delay = INFINITY;
    bool fits = false;
    for (footing ends = FREE; ends < FOOTINGS; ends++)
        for (int i = 0; i < readings->count[ends]; i++) {
            double other = readings->delay[ends][i];
            bool other_fits = !replay_misreports(state, reported, state->clock + other);
            if (other_fits == fits ? other >= delay : fits) continue;
            chosen = ends;
            delay = other;
            fits = other_fits;
        }
    state->readings = (leg_readings){0};
    readings_add(&state->readings, chosen, 0);
    return delay == 0 || replay_spend(state, delay); /* a route that starts below its reserve may yet charge here */
}
