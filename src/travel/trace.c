/* A leg is searched for by itself, unless its way is at hand: along the links of a rough table, or in a flood that
 * was kept. Starts, goals and chargers are the ends of many legs, so once the searches from or to a cell have cost half
 * of a whole flood, that flood is run and kept. */
#include "travel/trace.h"

#include "travel/straighten.h"

#include <assert.h>
#include <limits.h>
#include <math.h>

enum { LEG_ENDS = 251, STEP_WORK = 60 }; /* slots for each direction; and for a step that is read from a flood */

static const double SHARE_WORTH_KEEPING = 0.5;
static const double FLOODS_A_ROUTE = 3;    /* for legs between near points, however many */
static const double FLOODS_A_BUSY_END = 2; /* the searches before its flood is kept, and that flood */
static const double GRAPH_SECONDS_A_NODE = 3e-7, GRAPH_SECONDS_A_LEG = 3e-5, CHAIN_SECONDS_A_LEG = 1e-5;

bool trace_search(grid *self, int from, int to, int parity, ticks limit, ticks *time, int_vec *path, meter *account) {
    if (self->graph) return corner_route(self->graph, &self->routes, from, to, limit, time, path, account);
    flood *search = grid_provide_floods(self, 1, account) ? grid_flood(self, 0, account) : NULL;
    if (!search) return false;
    self->kept_for[0] = NO_CELL;
    self->trace_link = NULL;
    flood_want(search, to, true);
    bool finished = flood_run(search, &(flood_job){&from, 1, parity, limit, 1, to}, account);
    flood_want(search, to, false);
    *time = search->time.at[to] == NEVER ? NEVER : search->time.at[to] - parity;
    return finished && (!path || flood_trace_out(search, to, path) || meter_out_of_memory(account));
}

/* The kept flood that has every way from a cell, or to it; or NULL. */
static const flood *kept_flood(const grid *self, int cell, direction way) {
    for (int i = 0; i < MOST_KEPT_FLOODS; i++)
        if (self->kept_for[i] == cell && (!self->is_directed || self->floods.at[i].job.backwards == (way == INWARD)))
            return &self->floods.at[i];
    return NULL;
}

/* The floods take turns. The first serves single searches, and is kept only if no other fits. */
static bool keep_flood(grid *self, int cell, direction way, meter *account) {
    int others = MIN(grid_floods_that_fit(self, 0), MOST_KEPT_FLOODS) - 1;
    int index = others > 0 ? 1 + self->floods_kept++ % others : 0;
    flood *search = grid_provide_floods(self, index + 1, account) ? grid_flood(self, index, account) : NULL;
    flood_job job = {&cell, 1, 0, NEVER - 1, 1, .backwards = self->is_directed && way == INWARD};
    bool finished = search && flood_run(search, &job, account);
    self->kept_for[index] = finished ? cell : NO_CELL;
    return finished;
}

static leg_end *find_leg_end(grid *self, int cell, direction way) {
    leg_end *end = &self->leg_ends.at[way * LEG_ENDS + cell % LEG_ENDS];
    if (end->cell != cell) *end = (leg_end){cell, 0};
    return end;
}

static bool trace_by_floods(grid *self, int from, int to, int_vec *path, ticks *time, meter *account) {
    if (!self->leg_ends.count) {
        if (!VEC_RESIZE(self->leg_ends, 2 * LEG_ENDS)) return meter_out_of_memory(account);
        memset(self->leg_ends.at, 0, self->leg_ends.count * sizeof(leg_end));
    }
    leg_end *ends[2] = {[OUTWARD] = find_leg_end(self, from, OUTWARD), [INWARD] = find_leg_end(self, to, INWARD)};
    direction busier = ends[INWARD]->work > ends[OUTWARD]->work ? INWARD : OUTWARD;
    if (!kept_flood(self, from, OUTWARD) && !kept_flood(self, to, INWARD) &&
        1e-9 * (double)ends[busier]->work > SHARE_WORTH_KEEPING * grid_flood_seconds(self, NEVER)) {
        ends[busier]->work = 0;
        if (!keep_flood(self, ends[busier]->cell, busier, account)) return false;
    }
    const flood *out = kept_flood(self, from, OUTWARD), *back = kept_flood(self, to, INWARD);
    if (out || back) {
        *time = out ? out->time.at[to] : back->time.at[from];
        return (out ? flood_trace_out(out, to, path) : flood_trace_back(back, from, path)) ||
               meter_out_of_memory(account);
    }
    int64_t work_before = account->work;
    bool finished = trace_search(self, from, to, 0, NEVER - 1, time, path, account);
    for (direction way = OUTWARD; way <= INWARD; way++) ends[way]->work += account->work - work_before;
    return finished;
}

/* The first place of the last table on a cell, or -1. */
static int place_on(const grid *self, int cell) {
    for (int place = 0; place < self->place_cells.count; place++)
        if (self->place_cells.at[place] == cell) return place;
    return -1;
}

/* Leaves the path and the time as they are if no links lead there. */
static bool trace_along_links(grid *self, int from, int to, int_vec *path, ticks *time, meter *account) {
    link_search *search = &self->chains;
    int source = place_on(self, from), target = place_on(self, to);
    if (source < 0 || target < 0) return true;
    if (!link_search_run(search, source, INT_MAX, target, account)) return false;
    if ((*time = search->time[target]) == NEVER) return true;
    int_vec chain = {0}; /* last link first */
    bool has_room = true;
    for (int place = target; has_room && place != source; place = search->links[search->offered[place].link].from)
        has_room = VEC_PUSH(chain, search->offered[place].link);
    while (has_room && chain.count) has_room = self->trace_link(self, search->links[chain.at[--chain.count]], path);
    VEC_FREE(chain);
    return has_room || meter_out_of_memory(account);
}

bool trace_leg(grid *self, int from, int to, int parity, int_vec *path, ticks *time, meter *account) {
    path->count = 0;
    *time = NEVER;
    if (self->trace_link && !self->graph && !trace_along_links(self, from, to, path, time, account)) return false;
    if (*time == NEVER) {
        self->trace_link = NULL;
        bool keeps_floods = !self->graph && !self->map->stairs.count && self->map->costs.count >= CELLS_WORTH_PREPARING;
        if (keeps_floods ? !trace_by_floods(self, from, to, path, time, account)
                         : !trace_search(self, from, to, parity, NEVER - 1, time, path, account))
            return false;
        if (grid_is_plain(self)) straighten(self->map, from, path->at, path->count);
    }
    assert(*time < NEVER && (path->count ? VEC_LAST(*path) : from) == to);
    return meter_spend(account, STEP_WORK * (int64_t)path->count);
}

/* The starts and goals that vehicles do not share with the first. */
static int count_own_ends(const mission_fleet *team) {
    int count = 0;
    for (int i = 1; team && i < team->count; i++)
        count += (mission_start(&team->vehicles[i])->cell != mission_start(team->vehicles)->cell) +
                 !mission_has_goals_of(&team->vehicles[i], team->vehicles);
    return count;
}

double trace_seconds(const grid *self, int legs) {
    const sortie_mission *mission = self->mission;
    if (self->graph) return GRAPH_SECONDS_A_NODE * self->graph->core + GRAPH_SECONDS_A_LEG * legs;
    double steps = 2 * sqrt(grid_cells_within(self, NEVER) * (legs + 1)), reading = 1e-9 * STEP_WORK * steps;
    if (self->trace_link) return reading + CHAIN_SECONDS_A_LEG * legs;
    int vehicles = self->team ? self->team->count : 1;
    int busy_ends = 2 * (vehicles > 1) + (mission->points[SORTIE_CHARGER].count > 0);
    double floods = FLOODS_A_ROUTE + FLOODS_A_BUSY_END * busy_ends + 0.25 * count_own_ends(self->team);
    return reading +
           fmin(floods * grid_flood_seconds(self, NEVER), (legs + vehicles) * grid_flood_seconds(self, self->limit));
}
