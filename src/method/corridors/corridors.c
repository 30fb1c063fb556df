/* The least time that takes every prize of a maze. A walk is a choice to use each edge never, once or twice, such that
 * all is joined and only its two ends are odd. A sweep over the edges need only know, of the vertices that are half
 * done, which are odd and which are joined (Ratliff and Rosenthal, 1983). */
#include "method/corridors/maze.h"

#include <math.h>

enum { MOST_PRIZES = 3000, MOST_STATES = 4 << 20, STATE_WORK = 80, ODD = 4 * MOST_HALF_DONE };
static const uint64_t EVERY_SLOT = 0x111111111111, ALL_APART = 0xba9876543210,
                      HAS_ENDED = (uint64_t)1 << (ODD + MOST_HALF_DONE);

/* Four bits a slot name the lowest slot that it is joined to. From bit ODD on, one says if it is odd. */
typedef struct {
    uint64_t key;
    ticks time;
} partial_walk;

typedef struct {
    const tour_problem *problem;
    VEC(partial_walk) before, after;
    int_vec slots; /* a hash table of `after`, plus 1 */
    ticks most;    /* no longer walk is of use */
} sweep;

static unsigned group_of(uint64_t key, int slot) {
    return key >> 4 * slot & 15;
}

/* The lowest bit of each slot that is in the group. */
static uint64_t members(uint64_t key, unsigned group) {
    uint64_t differs = key ^ group * EVERY_SLOT;
    differs |= differs >> 2;
    return ~(differs | differs >> 1) & EVERY_SLOT;
}

static uint64_t rename_group(uint64_t key, uint64_t slots, unsigned group) {
    return (key & ~(slots * 15)) | slots * group;
}

/* Frees the slot of a vertex that has all its edges. False if the walk could then not be whole. */
static bool retire(const sweep *self, partial_walk *walk, int slot, int node, bool is_the_last) {
    uint64_t odd = (uint64_t)1 << (ODD + slot), own = (uint64_t)1 << 4 * slot;
    uint64_t others = members(walk->key, group_of(walk->key, slot)) & ~own;
    if ((!others && !is_the_last) || (walk->key & odd && walk->key & HAS_ENDED)) return false;
    if (walk->key & odd)
        *walk = (partial_walk){walk->key ^ odd ^ HAS_ENDED,
                               walk->time + tour_least_leg(self->problem, node, tour_end(self->problem))};
    if (others) walk->key = rename_group(rename_group(walk->key, own, slot), others, __builtin_ctzll(others) / 4);
    return true;
}

static void keep(sweep *self, partial_walk walk) {
    int mask = self->slots.count - 1, slot = (int)(walk.key * 0x9e3779b97f4a7c15 >> 36) & mask, *slots = self->slots.at;
    while (slots[slot] && self->after.at[slots[slot] - 1].key != walk.key) slot = (slot + 1) & mask;
    if (slots[slot]) self->after.at[slots[slot] - 1].time = MIN(self->after.at[slots[slot] - 1].time, walk.time);
    else self->after.at[(slots[slot] = ++self->after.count) - 1] = walk;
}

static void cross(sweep *self, partial_walk from, const maze_edge *edge, bool is_the_last) {
    uint64_t both = 0;
    for (int side = 0; side < 2; side++) {
        both |= (uint64_t)1 << (ODD + edge->slots[side]);
        if (edge->is_first[side] && edge->nodes[side] == tour_start(self->problem))
            from.key ^= (uint64_t)1 << (ODD + edge->slots[side]);
    }
    unsigned a = group_of(from.key, edge->slots[0]), b = group_of(from.key, edge->slots[1]);
    uint64_t joined = rename_group(from.key, members(from.key, MAX(a, b)), MIN(a, b));
    for (int uses = 0; uses < (a == b ? 2 : 3); uses++) {
        partial_walk walk = {(uses ? joined : from.key) ^ (uses == 1 ? both : 0), from.time + uses * edge->time};
        if ((!edge->is_last[0] || retire(self, &walk, edge->slots[0], edge->nodes[0], false)) &&
            (!edge->is_last[1] || retire(self, &walk, edge->slots[1], edge->nodes[1], is_the_last)) &&
            walk.time <= self->most)
            keep(self, walk);
    }
}

/* Leaves the one whole walk in `after`, if it is short enough. False if it gives up. */
static bool sweep_edges(sweep *self, const maze *graph, meter *account) {
    if (!VEC_PUSH(self->after, (partial_walk){ALL_APART, 0})) return meter_out_of_memory(account);
    for (int i = 0; i < graph->count; i++) {
        int slots = 16, count = self->after.count;
        while (slots < 4 * count) slots *= 2;
        if (count > MOST_STATES) return false;
        if (!VEC_COPY(self->before, self->after) || !VEC_RESERVE(self->after, 3 * count) ||
            !VEC_RESIZE(self->slots, slots))
            return meter_out_of_memory(account);
        memset(self->slots.at, 0, slots * sizeof(int));
        self->after.count = 0;
        for (int k = 0; k < count; k++) {
            cross(self, self->before.at[k], &graph->edges[i], i + 1 == graph->count);
            if (!meter_spend(account, STATE_WORK)) return false;
        }
    }
    return true;
}

static bool run(const tour_job *job, void *unused, method_slice slice, tour_board *board, meter *account) {
    (void)unused;
    const tour_problem *problem = job->problem;
    int64_t total = 0, least_optional = INT64_MAX;
    ticks service = 0;
    for (const int *prize = job->reach.prizes; prize < job->reach.prizes + job->reach.count; prize++) {
        total += problem->value[*prize];
        service += problem->service[*prize];
        if (!problem->required[*prize]) least_optional = MIN(least_optional, problem->value[*prize]);
    }
    maze graph;
    if (!board->best.found || total - board->best.score >= least_optional || !maze_build(job, &graph, account) ||
        !graph.count || graph.states * STATE_WORK * 1e-9 > slice.seconds)
        return false;
    sweep self = {problem, .most = board->best.time - service - 1};
    meter own = meter_slice(account, slice.seconds);
    if (sweep_edges(&self, &graph, &own))
        board_bound_time(board, self.after.count ? self.after.at->time + service : board->best.time);
    meter_merge(account, &own);
    VEC_FREE(self.before);
    VEC_FREE(self.after);
    VEC_FREE(self.slots);
    return false;
}

static bool suits(const tour_job *job) {
    return job->problem->least_time && job->reach.count > 1 && job->reach.count <= MOST_PRIZES;
}

/* Only the graph tells whether it applies, so no other method should wait for it. */
static method_forecast forecast(const tour_job *job) {
    static const double SECONDS_A_PAIR = 1e-8;
    return (method_forecast){SECONDS_A_PAIR * job->reach.count * job->reach.count, INFINITY};
}

const method CORRIDORS_METHOD = {
    .name = "corridors",
    .role = BOUND,
    .suits = suits,
    .forecast = forecast,
    .run = run,
};
