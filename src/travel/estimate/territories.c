/* One flood from all the places at once gives each the territory that is nearest to it. Linking those that touch joins
 * all that is connected (Mehlhorn, 1988), and the way of a link can be read from the flood. Where travel is directed, a
 * second flood runs backwards, and a link leaves a territory of the first for one of the second.
 *
 * A way along such links calls at every place that it comes near. Short floods from each place mend the worst of that.
 */
#include "travel/estimate/territories.h"

#include <math.h>

enum { NEAR_CELLS = 7 };  /* a short flood finds so many cells with places, its own included */
enum { EXACT_CELLS = 3 }; /* and so many with rows of the table, for the guarantee */
enum { MOST_TWINS = 4 };  /* of the places on such a cell, so many are linked */
enum { SURE_FLOODS = 3, MOST_WHOLE_FLOODS = 16, MOST_EXACT_PLACES = 64 };
enum { MOST_LONG_LINKS = 1 << 14 }; /* beyond those of the sure floods, since each slows every search along the links */
enum { SCAN_WORK = 2, NETWORK_SCAN_WORK = 10 };

static const double SHARE_FOR_WHOLE_FLOODS = 0.2; /* of the time left */
static const double SHORT_FLOODS = 10;            /* all the short ones take as long as so many whole ones */

static const flood *territories_of(const grid *self, direction way) {
    return &self->floods.at[self->is_directed && way == INWARD];
}

/* The first place on a place's cell. */
static int place_at(const grid *self, int cell) {
    return territories_of(self, OUTWARD)->owner.at[cell] - 1;
}

static bool divide_map(grid *self, const table_query *query, direction way, meter *account) {
    ticks limit = self->is_directed ? query->limit : query->limit / 2; /* two territories meet halfway */
    flood_job job = {query->cells, query->count, 0, limit, 1, .backwards = way == INWARD, .marks_owners = true};
    flood *search = grid_flood(self, way == INWARD, account);
    return search && flood_run(search, &job, account);
}

/* Links the place that is nearest before a step to the one that is nearest after it. */
static bool link_across(grid *self, int before, int after, int via, ticks step) {
    const flood *out = territories_of(self, OUTWARD), *in = territories_of(self, INWARD);
    if (!in->owner.at[after] || in->owner.at[after] == out->owner.at[before]) return true;
    return links_add(&self->links, (point_link){out->owner.at[before] - 1, in->owner.at[after] - 1,
                                                out->time.at[before] + step + in->time.at[after], before, after, via});
}

/* Straight steps are enough, since no diagonal cuts a corner. */
static bool link_row_on_map(grid *self, int first) {
    const uint16_t *owner = territories_of(self, OUTWARD)->owner.at;
    bool has_room = true;
    for (int heading = 0; heading < 4; heading++) {
        int ahead = heading_offset(heading, self->map->stride);
        for (int cell = first, end = first + self->map->width; ahead > 0 && cell < end; cell++)
            if ((owner[cell] != owner[cell + ahead]) & (owner[cell] != 0) & (owner[cell + ahead] != 0))
                has_room &=
                    link_across(self, cell, cell + ahead, NO_CELL, metric_walk(self->map, self->moves, cell, heading));
    }
    return has_room;
}

/* Whether all the cells round one are nearest to this place. */
static bool is_inland(const uint16_t *owner, int cell, int stride, uint16_t place) {
    unsigned differs = 0;
    for (int row = cell - stride; row <= cell + stride; row += stride)
        differs |= (owner[row - 1] ^ place) | (owner[row] ^ place) | (owner[row + 1] ^ place);
    return !differs;
}

static bool link_row_on_network(grid *self, int first) {
    const step_network *ways = &self->ways;
    const uint16_t *from = territories_of(self, OUTWARD)->owner.at, *to = territories_of(self, INWARD)->owner.at;
    bool has_room = true;
    for (int cell = first; cell < first + self->map->width; cell++) {
        if (!from[cell] || (is_inland(to, cell, self->map->stride, from[cell]) && !ways->out.has_jumps.at[cell]))
            continue;
        FOR_EACH_WALK (heading, &ways->out, cell) {
            int next = cell + heading_offset(heading, self->map->stride);
            if (to[next] != from[cell])
                has_room &= link_across(self, cell, next, NO_CELL, step_network_walk(ways, cell, next, heading));
        }
        FOR_EACH_JUMP (i, &ways->out, cell) {
            const jump *step = &ways->out.jumps.at[i];
            has_room &= link_across(self, cell, step->to, step->via, step_network_jump(ways, step));
        }
    }
    return has_room;
}

static bool link_borders(grid *self, const table_query *query, meter *account) {
    if (!grid_provide_floods(self, 1 + self->is_directed, account) || !divide_map(self, query, OUTWARD, account) ||
        (self->is_directed && !divide_map(self, query, INWARD, account)))
        return false;
    for (int y = 0; y < self->map->height; y++) {
        if (!(self->has_ways ? link_row_on_network : link_row_on_map)(self, map_cell(self->map, 0, y)))
            return meter_out_of_memory(account);
        if (!meter_spend(account, (int64_t)(self->has_ways ? NETWORK_SCAN_WORK : SCAN_WORK) * self->map->width))
            return false;
    }
    return true;
}

static bool trace_link(const grid *self, point_link link, int_vec *path) {
    if (link.before == NO_CELL) return true; /* both places are on one cell */
    return flood_trace_out(territories_of(self, OUTWARD), link.before, path) &&
           (link.via == NO_CELL || VEC_PUSH(*path, link.via)) && VEC_PUSH(*path, link.after) &&
           flood_trace_back(territories_of(self, INWARD), link.after, path);
}

bool territories_link(grid *self, const table_query *query, meter *account) {
    return link_borders(self, query, account) && links_finish(&self->links, query, account) &&
           grid_trace_along_links(self, query, trace_link, account);
}

double territories_seconds(const grid *self, const table_query *query) {
    double cells = fmin(grid_cells_within(self, NEVER), query->count * grid_cells_within(self, query->limit));
    double scanning = 1e-9 * (self->has_ways ? NETWORK_SCAN_WORK : SCAN_WORK) * self->map->costs.count;
    return scanning +
           (1 + self->is_directed) * cells * flood_seconds_a_cell(self->map, self->moves, self->has_ways, true);
}

static bool link_by_flood(grid *self, int place, int other, int other_cell) {
    const flood *search = &self->floods.at[0];
    ticks time = search->time.at[other_cell];
    return time == NEVER || links_add(&self->links, search->job.backwards ? (point_link){other, place, time}
                                                                          : (point_link){place, other, time});
}

/* Many goals may stand for one end of a route, so the flood goes on until it has found enough other places too.
 * `next_twin` is by place: the next on the same cell, or 0. */
static bool link_nearest(grid *self, const table_query *query, int place, direction way, const int *next_twin,
                         meter *account) {
    flood *search = &self->floods.at[0];
    flood_job job = {&query->cells[place], 1, 0, query->limit, NEAR_CELLS, .backwards = way == INWARD};
    for (;; job.enough *= 4) {
        if (!flood_run(search, &job, account)) return false;
        int with_rows = 0;
        for (int i = 0; i < search->found.count; i++) with_rows += place_at(self, search->found.at[i]) < query->rows;
        if (with_rows >= EXACT_CELLS || search->found.count < job.enough || place >= query->rows) break;
    }
    for (int i = 0; i < search->found.count; i++) {
        int cell = search->found.at[i], other = place_at(self, cell);
        for (int twins = 0; twins < MOST_TWINS && (other || !twins); twins++, other = next_twin[other])
            if (!link_by_flood(self, place, other, cell)) return meter_out_of_memory(account);
    }
    return true;
}

/* Links every place on a cell that is no prize with all the others. */
static bool link_with_all(grid *self, const table_query *query, int first, int end, meter *account) {
    for (direction way = OUTWARD; way <= (self->is_directed ? INWARD : OUTWARD); way++) {
        flood_job job = {&query->cells[first], 1, 0, query->limit, query->count, .backwards = way == INWARD};
        if (!flood_run(&self->floods.at[0], &job, account)) return false;
        for (int place = first; place < end; place++)
            for (int other = 0; query->cells[place] == query->cells[first] && other < query->count; other++)
                if (!link_by_flood(self, place, other, query->cells[other])) return meter_out_of_memory(account);
    }
    return true;
}

/* Whether a route fits often turns on its legs from a start, and to an end or a charger. */
static bool link_ends_and_chargers(grid *self, const table_query *query, meter *account) {
    int first = query->prizes < query->count ? query->prizes : 0, end = MIN(first + MOST_EXACT_PLACES, query->count);
    double each = (1 + self->is_directed) * grid_flood_seconds(self, query->limit);
    double affordable =
        fmin(SHARE_FOR_WHOLE_FLOODS * meter_left(account) / each, (double)MOST_LONG_LINKS / query->count);
    int floods = (int)CLAMP(affordable, SURE_FLOODS, MOST_WHOLE_FLOODS);
    for (int place = first; place < end && floods; place++) {
        int twin = first;
        while (query->cells[twin] != query->cells[place]) twin++;
        if (twin < place) continue;
        if (!link_with_all(self, query, place, end, account)) return false;
        floods--;
    }
    return true;
}

bool territories_link_nearest(grid *self, const table_query *query, meter *account) {
    if (!link_borders(self, query, account)) return false;
    int *next_twin = NEW(int, query->count);
    if (!next_twin) return meter_out_of_memory(account);
    for (int place = query->count - 1; place >= 0; place--) {
        int first = place_at(self, query->cells[place]);
        if (first != place) next_twin[place] = next_twin[first], next_twin[first] = place;
        flood_want(&self->floods.at[0], query->cells[place], true);
    }
    bool going = true;
    for (direction way = OUTWARD; way <= (self->is_directed ? INWARD : OUTWARD); way++)
        for (int place = 0; going && place < query->count; place++)
            going = link_nearest(self, query, place, way, next_twin, account);
    for (int place = 0; place < query->count; place++) flood_want(&self->floods.at[0], query->cells[place], false);
    memory_free(next_twin);
    return going && link_ends_and_chargers(self, query, account) && links_finish(&self->links, query, account);
}

double territories_nearest_seconds(const grid *self, const table_query *query) {
    double each = grid_flood_seconds(self, query->limit);
    double near = fmin(query->count * each, SHORT_FLOODS * grid_flood_seconds(self, NEVER));
    return territories_seconds(self, query) + (1 + self->is_directed) * (near + SURE_FLOODS * each);
}
