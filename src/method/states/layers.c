/* Every state of a level with no battery and marks that fit a word, a layer at a time (Bellman, 1962). Behind doors the
 * states are few and bounds prune next to none, so this only makes each one cheap: the ways from a node are worked out
 * once, each with the marks that it needs. It gives up after a moment. */
#include "base/heap.h"
#include "method/method.h"
#include "problem/level.h"
#include "problem/schedule.h"

#include <math.h>

enum { MOST_WAYS_A_NODE = 8, MOST_NODES = 256, STATE_WORK = 100 };
static const double MOST_SECONDS = 0.05, MOST_SHARE = 0.1;

typedef struct {
    mark_word doors, needs; /* the second has the prizes on the way too, if they cost no time: those are taken first */
    mark_word makes;        /* the mark of its last node; none for the end */
    ticks time;
    int node;
} way;

typedef struct {
    mark_word marks;
    ticks time;
    int64_t score;
    int node, parent;
} state;

typedef struct {
    const tour_problem *problem;
    VEC(way) ways, tried;
    int first_way[MOST_NODES + 1];
    heap queue;
    VEC(state) states;
    int_vec slots; /* a hash table of the states of the layer being made; older ones count as empty */
    int layer;     /* where that begins */
    mark_word required;
    tour_route best; /* its figures */
    int last;        /* the state from which it ends */
} layers;

static mark_word mark_at(const tour_problem *problem, int node) {
    bool has_one = node < problem->prizes || node >= problem->level->first_door;
    return has_one ? (mark_word)1 << problem->level->mark_of[node] : 0;
}

static bool is_stop(const tour_problem *problem, int node) {
    const tour_level *level = problem->level;
    return node < problem->first_charger ||
           (node >= level->first_door && level->locks.locks[level_door(level, node)].spends);
}

/* Dijkstra's algorithm, keeping each way to a node that needs a door fewer. False if they are too many. */
static bool find_ways(layers *self, int from, meter *account) {
    const tour_problem *problem = self->problem;
    const tour_level *level = problem->level;
    mark_word known[MOST_NODES][MOST_WAYS_A_NODE];
    int counts[MOST_NODES] = {0};
    self->tried.count = 0;
    bool has_room = VEC_PUSH(self->tried, (way){.node = from}) && heap_push(&self->queue, 0, 0);
    while (has_room && self->queue.count && meter_spend(account, 50)) {
        way here = self->tried.at[heap_pop(&self->queue).item];
        int better = 0, *count = &counts[here.node];
        while (better < *count && known[here.node][better] & ~here.doors) better++;
        if (better < *count) continue;
        if (*count == MOST_WAYS_A_NODE) return false;
        known[here.node][(*count)++] = here.doors;
        if (here.node != from && is_stop(problem, here.node)) has_room = VEC_PUSH(self->ways, here);
        if (here.node >= level->first_door) here.doors |= here.makes;
        if (!problem->service[here.node]) here.needs |= here.makes;
        for (const level_edge *edge = level->edges + level->first_edge[here.node];
             has_room && edge < level->edges + level->first_edge[here.node + 1]; edge++) {
            if (counts[edge->node] && !(known[edge->node][0] & ~here.doors)) continue;
            has_room = heap_push(&self->queue, here.time + edge->leg, self->tried.count) &&
                       VEC_PUSH(self->tried, (way){here.doors, here.needs, mark_at(problem, edge->node),
                                                   here.time + edge->leg, edge->node});
        }
    }
    return has_room ? !account->stopped : meter_out_of_memory(account);
}

static int *find_slot(const layers *self, int node, mark_word marks) {
    int mask = self->slots.count - 1,
        slot = (int)((marks + (uint64_t)node * 0xd6e8feb86659fd93) * 0x9e3779b97f4a7c15 >> 40) & mask;
    for (;; slot = (slot + 1) & mask) {
        int index = self->slots.at[slot];
        if (index < self->layer || (self->states.at[index].marks == marks && self->states.at[index].node == node))
            return &self->slots.at[slot];
    }
}

static bool make_room(layers *self, int more) {
    int count = self->states.count, needed = 2 * (count - self->layer + more), slots = MAX(self->slots.count, 256);
    if (!VEC_RESERVE(self->states, count + more)) return false;
    if (needed < self->slots.count) return true;
    while (slots <= needed) slots *= 2;
    if (!VEC_RESIZE(self->slots, slots)) return false;
    memset(self->slots.at, 0, slots * sizeof(int));
    for (int i = self->layer; i < count; i++) *find_slot(self, self->states.at[i].node, self->states.at[i].marks) = i;
    return true;
}

static void follow_way(layers *self, int index, const way *taken) {
    const tour_problem *problem = self->problem;
    state next = self->states.at[index];
    int node = taken->node;
    next = (state){next.marks, next.time + taken->time + problem->service[node], next.score + problem->value[node],
                   node, index};
    if (!rules_in_time(problem, next.time) || !level_admits(problem->level, &next.marks, node)) return;
    if (!taken->makes) {
        if (self->required & ~next.marks || !tour_beats(next.score, next.time, &self->best)) return;
        self->best = (tour_route){.found = true, .score = next.score, .time = next.time};
        self->last = index;
        return;
    }
    if (node < problem->prizes) locks_take(&problem->level->locks, &next.marks, node);
    next.marks |= taken->makes;
    int *slot = find_slot(self, node, next.marks);
    bool is_new = *slot < self->layer;
    if (is_new) *slot = self->states.count++;
    if (is_new || next.time < self->states.at[*slot].time) self->states.at[*slot] = next;
}

static bool search(layers *self, meter *account) {
    const tour_problem *problem = self->problem;
    for (int node = 0; node < problem->level->nodes; node++) {
        if (is_stop(problem, node) && !find_ways(self, node, account)) return false;
        self->first_way[node + 1] = self->ways.count;
        if (problem->required[node]) self->required |= mark_at(problem, node);
    }
    state start = {.node = tour_start(problem), .parent = -1};
    locks_begin(&problem->level->locks, &start.marks);
    if (!VEC_PUSH(self->states, start)) return meter_out_of_memory(account);
    for (int index = 0; index < self->states.count; index++) {
        if (index == self->layer) self->layer = self->states.count;
        state from = self->states.at[index];
        int first = self->first_way[from.node], end = self->first_way[from.node + 1];
        if (!make_room(self, end - first)) return meter_out_of_memory(account);
        int usable[MOST_NODES * MOST_WAYS_A_NODE], count = 0;
        for (int i = first; i < end; i++) {
            usable[count] = i;
            count += !((self->ways.at[i].needs & ~from.marks) | (self->ways.at[i].makes & from.marks));
        }
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): count grows by at most 1 a turn */
        for (int i = 0; i < count; i++) follow_way(self, index, &self->ways.at[usable[i]]);
        if (!meter_spend(account, STATE_WORK)) return false;
    }
    return true;
}

static void report(const layers *self, const tour_job *job, tour_board *board, meter *account) {
    int order[MOST_NODES], count = 0;
    if (!self->best.found) {
        board_rule_out(board, job->reach.culprit, -1);
        return;
    }
    for (int index = self->last; index > 0; index = self->states.at[index].parent)
        order[count++] = self->states.at[index].node;
    reverse_ints(order, count);
    if (!schedule_onto_board(board, &job->reach, order, count, job->pool, account)) return;
    board_bound_score(board, self->best.score, account);
    board_bound_time(board, self->best.time);
}

static bool run(const tour_job *job, void *unused, method_slice slice, tour_board *board, meter *account) {
    (void)unused, (void)slice;
    layers self = {job->problem};
    meter own = meter_slice(account, fmin(MOST_SECONDS, MOST_SHARE * meter_left(account)));
    bool is_whole = search(&self, &own);
    meter_merge(account, &own);
    if (is_whole) report(&self, job, board, account);
    VEC_FREE(self.ways);
    VEC_FREE(self.tried);
    VEC_FREE(self.queue);
    VEC_FREE(self.states);
    VEC_FREE(self.slots);
    return false;
}

static bool suits(const tour_job *job) {
    const tour_level *level = job->problem->level;
    return level && level->locks.words == 1 && level->nodes <= MOST_NODES;
}

#define TRAITS (TRAIT_LEVEL | TRAIT_DIRECTED)
const method LAYERS_METHOD = {
    .name = "layers",
    .role = PROOF,
    .routes_under = TRAITS,
    .bounds_under = TRAITS,
    .suits = suits,
    .run = run,
};
