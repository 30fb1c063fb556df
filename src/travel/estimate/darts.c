/* A dart is A* that overrates the way left (Pohl, 1970) and opens no cell twice. It sees little more than a strip along
 * its way, which may be a little too long, and needs a byte a cell. The places join a spanning tree of straight lines
 * one by one (Prim, 1957), and each is linked to the nearest few that joined before it. On another floor than its
 * goal, a dart heads for a lift. */
#include "travel/estimate/darts.h"

#include "base/nearest.h"
#include "travel/estimate/lifts.h"

#include <math.h>

enum { PARTNERS = 4, CELL_WORK = 150, CELLS_A_STEP = 6, PAIR_WORK = 8, MOST_TIPS = 4 << 20 };
enum { MOST_STALLS = 8 }; /* a dart gets a part of the time, so that a sealed place does not cost others their links */

static const double OVERRATING = 1.1, SHARE_OF_TIME = 0.4;

/* A way to a cell that is not opened yet. */
typedef struct {
    ticks time;
    int cell, before; /* `before` is the tip that it came from */
    int via;          /* a cell that is stood on in between, or NO_CELL */
} tip;

typedef struct {
    grid *on;
    const table_query *query;
    double overrating; /* grid units of the way left, for each unit of its span */
    bool *is_opened;   /* by cell */
    VEC(tip) tips;
    heap queue;
    floor_aim aims[SORTIE_MAX_FLOORS]; /* of the flight in hand */
} darts;

static bool offer(darts *self, tip next) {
    floor_aim aim = self->aims[map_floor_index(self->on->map, next.cell)];
    if (self->is_opened[next.cell] || aim.cell == NO_CELL) return true;
    ticks left = (ticks)(self->overrating * (double)(lifts_span(self->on, next.cell, aim.cell) + aim.rest));
    return VEC_PUSH(self->tips, next) && heap_push(&self->queue, next.time + left, self->tips.count - 1);
}

static bool expand(darts *self, int index) {
    const grid *on = self->on;
    const step_network *ways = on->has_ways ? &on->ways : NULL;
    tip here = self->tips.at[index];
    bool has_room = true;
    for (int heading = 0; heading < on->moves; heading++) {
        int next = here.cell + heading_offset(heading, on->map->stride);
        ticks length = !ways ? metric_walk(on->map, on->moves, here.cell, heading)
                       : ways->out.walks.at[here.cell] >> heading & 1
                           ? step_network_walk(ways, here.cell, next, heading)
                           : 0;
        if (length) has_room &= offer(self, (tip){here.time + length, next, index});
    }
    if (!ways) return has_room;
    FOR_EACH_JUMP (i, &ways->out, here.cell) {
        const jump *step = &ways->out.jumps.at[i];
        has_room &= offer(self, (tip){here.time + step_network_jump(ways, step), step->to, index, step->via});
    }
    return has_room;
}

/* The link's `before` and `after` are where its first and last cells lie among those that the grid keeps. */
static bool keep_way(darts *self, int from, int to, int index) {
    int_vec *cells = &self->on->link_cells;
    point_link link = {from, to, self->tips.at[index].time, .after = cells->count};
    for (; index >= 0; index = self->tips.at[index].before) {
        tip here = self->tips.at[index];
        if (!VEC_PUSH(*cells, here.cell) || (here.via != NO_CELL && !VEC_PUSH(*cells, here.via))) return false;
    }
    link.before = cells->count - 1;
    return links_add(&self->on->links, link);
}

static bool trace_link(const grid *self, point_link link, int_vec *path) {
    for (int i = link.before; i != link.after;)
        if (!VEC_PUSH(*path, self->link_cells.at[i += link.after > i ? 1 : -1])) return false;
    return true;
}

/* Whether it found a way between two places. */
static bool fly(darts *self, int from, int to, meter *account) {
    for (int i = 0; i < self->tips.count; i++) self->is_opened[self->tips.at[i].cell] = false;
    self->tips.count = self->queue.count = 0;
    int goal = self->query->cells[to];
    lifts_aim(self->on, self->query->cells[from], goal, self->aims);
    meter_spend(account, (int64_t)PAIR_WORK * self->on->map->floors.count * self->on->map->ways.links.count);
    bool has_room = offer(self, (tip){0, self->query->cells[from], -1});
    while (has_room && self->queue.count && self->tips.count < MOST_TIPS && meter_spend(account, CELL_WORK)) {
        int index = heap_pop(&self->queue).item, cell = self->tips.at[index].cell;
        if (cell == goal) return keep_way(self, from, to, index) || meter_out_of_memory(account);
        if (self->is_opened[cell]) continue;
        self->is_opened[cell] = true;
        has_room = expand(self, index);
    }
    return !has_room && meter_out_of_memory(account);
}

/* Roughly what a step costs when one may pick among the cells: halfway from the least cost to the mean. */
static double usual_cost(const sortie_map *map) {
    enum { CELLS_APART = 997 };
    double total = 0, count = 0, least = UINT8_MAX;
    for (int cell = 0; cell < map->costs.count; cell += CELLS_APART) {
        int cost = sortie_map_cost(map, map_x(map, cell), map_y(map, cell));
        if (cost) total += cost, count++, least = fmin(least, cost);
    }
    return count ? (least + total / count) / 2 : 1;
}

typedef struct {
    int place, partners[PARTNERS], partner_count;
    ticks spans[PARTNERS];
    int floor;
    ticks to_lift;
} member;

static ticks span_between(const darts *self, const member *a, const member *b) {
    const int *cells = self->query->cells;
    return a->floor == b->floor ? lifts_span(self->on, cells[a->place], cells[b->place]) : a->to_lift + b->to_lift;
}

/* Puts the places in the order in which they join the tree, from the first that is no prize. */
static bool grow_tree(const darts *self, member *members, meter *account) {
    const int *cells = self->query->cells, count = self->query->count;
    const sortie_map *map = self->on->map;
    for (int i = 0; i < count; i++) {
        int place = (i + self->query->prizes) % count;
        members[i] =
            (member){place, .floor = map_floor_index(map, cells[place]), lifts_nearest(self->on, cells[place])};
        if (map->floors.count && !meter_spend(account, (int64_t)PAIR_WORK * map->ways.links.count)) return false;
    }
    for (int last = 0; last + 1 < count; last++) {
        int place = members[last].place, next = last + 1;
        for (int i = last + 1; i < count; i++) {
            member *other = &members[i];
            nearest_few near = {other->partners, other->spans, other->partner_count, PARTNERS};
            nearest_offer(&near, place, span_between(self, &members[last], other));
            other->partner_count = near.count;
            if (other->spans[0] < members[next].spans[0]) next = i;
        }
        SWAP(member, members[last + 1], members[next]);
        if (!meter_spend(account, 2 * PAIR_WORK * (int64_t)(count - last))) return false;
    }
    return true;
}

/* The tree comes first. */
static void link_members(darts *self, const member *members, meter *account) {
    int count = self->query->count;
    for (int rank = 0; rank < PARTNERS; rank++)
        for (int i = rank + 1; i < count && !account->stopped; i++) {
            int place = members[i].place, partner = members[i].partners[rank];
            meter slice = meter_slice(account, meter_left(account) / MIN(MOST_STALLS, count - 1));
            bool is_directed = self->on->is_directed;
            if (fly(self, partner, place, &slice) && is_directed) fly(self, place, partner, &slice);
            meter_merge(account, &slice);
        }
}

bool darts_link(grid *self, const table_query *query, meter *account) {
    if (self->has_ways && !grid_build_network(self, account)) return false;
    double overrating = OVERRATING * usual_cost(self->map) * (double)self->step / metric_of(self->moves).straight;
    darts flights = {self, query, overrating, NEW(bool, self->map->costs.count)};
    member *members = NEW(member, query->count);
    self->link_cells.count = 0;
    if (!flights.is_opened || !members) meter_out_of_memory(account);
    else if (grow_tree(&flights, members, account)) {
        meter slice = meter_slice(account, SHARE_OF_TIME * meter_left(account));
        link_members(&flights, members, &slice);
        meter_merge(account, &slice);
    }
    memory_free(members);
    memory_free(flights.is_opened);
    VEC_FREE(flights.tips);
    VEC_FREE(flights.queue);
    return !account->stopped && links_finish(&self->links, query, account) &&
           grid_trace_along_links(self, query, trace_link, account);
}

double darts_seconds(const grid *self, const table_query *query) {
    double places = query->count, steps_between = sqrt(self->map->costs.count / places);
    return 1e-9 * places * (places * PAIR_WORK + 2 * PARTNERS * steps_between * CELLS_A_STEP * CELL_WORK);
}
