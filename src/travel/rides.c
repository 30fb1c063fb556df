/* A path has only cells, and two of them may be joined by a walk and by several links. So the quickest reading of the
 * whole way is found, from its end backwards. */
#include "travel/rides.h"

/* The quickest way on from a cell of the path. */
typedef struct {
    ticks left;
    const jump *by; /* or NULL for a walk */
} reading;

static int steps_of(const jump *by) {
    return by && by->via != NO_CELL ? 2 : 1;
}

/* `ahead` has the `count` cells that follow, and `later` their readings. */
static reading read_step(const step_network *ways, int cell, const int *ahead, const reading *later, int count) {
    const step_graph *graph = &ways->out;
    reading best = {NEVER};
    FOR_EACH_WALK (heading, graph, cell)
        if (cell + heading_offset(heading, graph->map->stride) == *ahead && later->left < NEVER)
            best.left = later->left + step_network_walk(ways, cell, *ahead, heading);
    FOR_EACH_JUMP (i, graph, cell) {
        const jump *by = &graph->jumps.at[i];
        int last = steps_of(by) - 1;
        if (last >= count || ahead[last] != by->to || (last && *ahead != by->via) || later[last].left == NEVER)
            continue;
        ticks left = later[last].left + step_network_jump(ways, by);
        if (left < best.left) best = (reading){left, by};
    }
    return best;
}

bool rides_find(grid *self, int from, const int_vec *path, ride_list *rides, meter *account) {
    rides->count = 0;
    if (!self->map->ways.has_link_stops) return true;
    if (!grid_build_network(self, account)) return false;
    reading *from_step = NEW(reading, path->count + 1);
    bool has_room = from_step;
    for (int i = path->count - 1; has_room && i >= 0; i--)
        from_step[i] =
            read_step(&self->ways, i ? path->at[i - 1] : from, path->at + i, from_step + i + 1, path->count - i);
    for (int i = 0; has_room && i < path->count; i += steps_of(from_step[i].by)) {
        const jump *by = from_step[i].by;
        if (!by || !by->link || !by->link->has_stop) continue;
        int end = i + steps_of(by);
        ticks boarded = from_step->left - from_step[end].left - whole_units(by->time * self->ways.per_time);
        has_room = VEC_PUSH(*rides, (ride){end - 1, (int)(by->link - self->map->ways.links.at), boarded});
    }
    memory_free(from_step);
    return has_room || meter_out_of_memory(account);
}
