/* If a cell can be reached with every door open, a door is in the way. If not, a flood goes on from all that can, and
 * breaks one more rule each time that it comes to rest: it leaves exits, ignores what links demand, walks against
 * one-way floor, and at last through walls. A cell's obstacle is where the last of those rules was first broken. */
#include "audit/obstacles.h"

enum { CELL_WORK = 30 };

typedef struct {
    sortie_cause_kind kind; /* none where no rule is broken */
    int cell;               /* NO_CELL until the flood comes */
} breach;

typedef struct {
    const sortie_map *map;
    step_graph out, in; /* with no goal sealed */
    sortie_cause_kind rule;
    breach *breaches; /* by cell */
    int *queue, count;
} trespass;

sortie_cause cause_on(const audited_level *level, sortie_cause_kind kind, int cell) {
    const sortie_map *map = level->mission->map;
    int point = kind == SORTIE_CAUSE_DOOR   ? level->door_on[cell]
                : kind == SORTIE_CAUSE_EXIT ? mission_point_on(level->mission, SORTIE_GOAL, cell)
                                            : -1;
    return (sortie_cause){kind, point, map_position(map, cell)};
}

bool link_leads(const sortie_map *map, int from, int to) {
    for (int i = 0; i < map->ways.links.count; i++) {
        const map_link *link = &map->ways.links.at[i];
        if ((link->from == from && link->to == to) || (!link->one_way && link->from == to && link->to == from))
            return true;
    }
    return false;
}

int *obstacles_find_doors(audited_level *level, const prospects *future) {
    int *door_of = TAKE(&level->pool, int, level->region_count), *queue = TAKE(&level->pool, int, level->region_count);
    bool *is_queued = TAKE_ZEROS(&level->pool, bool, level->region_count);
    if (level->pool.failed) return NULL;
    for (int region = 0; region < level->region_count; region++) door_of[region] = -1;
    int count = 1;
    is_queued[queue[0] = future->found[0]] = true;
    for (int is_beyond_hope = 0; is_beyond_hope <= 1; is_beyond_hope++)
        for (int i = 0; i < count; i++)
            FOR_EACH_ITEM (next, level->beside[OUTWARD], queue[i]) {
                if (is_queued[*next] || !(is_beyond_hope || prospects_may_reach(future, *next))) continue;
                int own = level->regions[*next].door;
                door_of[*next] = own >= 0 && prospects_may_reach(future, queue[i]) ? own : door_of[queue[i]];
                is_queued[queue[count++] = *next] = true;
            }
    return door_of;
}

/* `culprit` is the cell to blame, if this step is the first to break the rule. */
static void step_to(trespass *self, int from, int to, int culprit) {
    if (self->breaches[to].cell != NO_CELL) return;
    self->breaches[to] = self->breaches[from].kind == self->rule ? self->breaches[from] : (breach){self->rule, culprit};
    self->queue[self->count++] = to;
}

static void step_beside(trespass *self, int from) {
    const sortie_map *map = self->map;
    for (int heading = EAST; heading <= NORTH; heading++) {
        int to = map_neighbour(map, from, heading_dx(heading), heading_dy(heading));
        if (!floor_holds(map_floor_at(map, map_x(map, from)), map_x(map, to), map_y(map, to))) continue;
        if (self->rule == SORTIE_CAUSE_WALL) step_to(self, from, to, to);
        else if (map->costs.at[to])
            step_to(self, from, to, map->ways.barred && map->ways.barred[to] >> heading & 1 ? to : from);
    }
}

static void step_on(trespass *self, int from) {
    FOR_EACH_WALK (heading, &self->out, from)
        step_to(self, from, from + heading_offset(heading, self->map->stride), from);
    FOR_EACH_JUMP (i, &self->out, from) {
        const jump *step = &self->out.jumps.at[i];
        step_to(self, from, step->to, from);
        if (step->via != NO_CELL && self->rule != SORTIE_CAUSE_EXIT) step_to(self, from, step->via, step->via);
    }
    if (self->rule == SORTIE_CAUSE_EXIT) return;
    FOR_EACH_JUMP (i, &self->in, from) {
        const jump *step = &self->in.jumps.at[i];
        if (self->breaches[step->to].cell == NO_CELL && link_leads(self->map, step->to, from))
            step_to(self, from, step->to, from);
    }
    if (self->rule != SORTIE_CAUSE_LINK) step_beside(self, from);
}

static bool has_reached(const trespass *self, const int *cells, int count) {
    for (int i = 0; i < count; i++)
        if (self->breaches[cells[i]].cell == NO_CELL) return false;
    return true;
}

static void flood(trespass *self, const int *cells, int count, meter *account) {
    static const sortie_cause_kind RULES[] = {SORTIE_CAUSE_EXIT, SORTIE_CAUSE_LINK, SORTIE_CAUSE_ONE_WAY,
                                              SORTIE_CAUSE_WALL};
    for (int rule = 0; rule < COUNT_OF(RULES) && !has_reached(self, cells, count); rule++) {
        self->rule = RULES[rule];
        for (int i = 0; i < self->count && meter_spend(account, CELL_WORK); i++) step_on(self, self->queue[i]);
    }
}

static void blame_the_map(audited_level *level, const int *cells, int count, sortie_cause *causes, meter *account) {
    sortie_mission unsealed = *level->mission;
    unsealed.extra[SORTIE_EXIT_ON_TOUCH] = 0;
    trespass self = {unsealed.map, .breaches = TAKE_ZEROS(&level->pool, breach, level->floor.cells),
                     .queue = TAKE(&level->pool, int, level->floor.cells)};
    if (!level->pool.failed && step_graph_build(&self.out, &unsealed) && step_graph_reverse(&self.in, &self.out)) {
        for (int cell = 0; cell < level->floor.cells; cell++)
            if (level->region_of[cell] >= 0) self.breaches[self.queue[self.count++] = cell].cell = cell;
        flood(&self, cells, count, account);
        for (int i = 0; i < count; i++) {
            breach found = self.breaches[cells[i]];
            if (found.kind) causes[i] = cause_on(level, found.kind, found.cell);
        }
    } else {
        meter_out_of_memory(account);
    }
    step_graph_free(&self.out);
    step_graph_free(&self.in);
}

static void blame_doors(audited_level *level, prospects *future, const int *cells, int count, sortie_cause *causes) {
    locks_begin(&level->locks, future->marks);
    prospects_hope(future, level->start, future->marks);
    if (future->account->stopped) return;
    const int *door_of = obstacles_find_doors(level, future);
    if (!door_of) meter_out_of_memory(future->account);
    for (int i = 0; door_of && i < count; i++) {
        int region = level->region_of[cells[i]];
        if (region >= 0 && door_of[region] >= 0)
            causes[i] = cause_on(level, SORTIE_CAUSE_DOOR, regions_door_cell(level, door_of[region]));
    }
}

void obstacles_find(audited_level *level, const int *cells, int count, sortie_cause *causes, meter *account) {
    int behind_doors = 0;
    for (int i = 0; i < count; i++) {
        causes[i] = NO_CAUSE;
        behind_doors += level->region_of[cells[i]] >= 0;
    }
    if (behind_doors) {
        prospects future;
        if (prospects_open(&future, level, account)) blame_doors(level, &future, cells, count, causes);
        prospects_close(&future);
    }
    if (behind_doors < count && !account->stopped) blame_the_map(level, cells, count, causes, account);
}
