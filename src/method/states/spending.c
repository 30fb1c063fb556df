/* Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983) over the list of doors. A move drops a door, adds those on
 * a cheap way to some prize, or both. A list is judged by playing it: by the keys left in hand, less the worth of what
 * is required and was missed. That worth grows for as long as it is missed (Morris, 1993), until it pays to give up
 * other things for it. */
#include "method/states/spending.h"

#include <assert.h>
#include <math.h>

enum { UNREACHED, REACHED, NEEDED }; /* the last is on the way to a key or to something required */
enum { MOVES_A_ROUND = 200, EDGE_WORK = 2, NODE_WORK = 10, DOOR_COST = 8 };
static const double TEMPERATURE = 0.25, FIRST_WORTH = 1, WORTH_GAIN = 0.3, WORTH_KEPT = 0.99; /* in keys; a round */
/* The chances that a move drops a door, that it then adds none, and that those it adds go last. */
static const double DROPS = 0.5, ONLY_DROPS = 0.2, ADDS_LAST = 0.3;

static const lock *lock_at(const tour_level *level, int node) {
    return node >= level->first_door ? &level->locks.locks[level_door(level, node)] : NULL;
}

static bool spends(const tour_level *level, int node) {
    return node >= level->first_door && lock_at(level, node)->spends;
}

static int key_at(const tour_problem *problem, int node) {
    return node < problem->prizes ? problem->level->locks.key_of[node] : -1;
}

static bool is_required(const tour_problem *problem, int node) {
    return node == tour_end(problem) || (node < problem->prizes && problem->required[node]);
}

static void reach(spending_search *self, int node) {
    self->status[node] = REACHED;
    self->reached.at[self->reached.count++] = node;
    if (key_at(self->problem, node) >= 0) self->held[key_at(self->problem, node)]++;
}

/* Reaches all that the node leads to without spending. */
static void spread(spending_search *self, int first) {
    const tour_level *level = self->problem->level;
    int done = self->reached.count;
    for (reach(self, first); done < self->reached.count;) {
        int from = self->reached.at[done++];
        for (int edge = level->first_edge[from]; edge < level->first_edge[from + 1]; edge++) {
            int node = level->edges[edge].node;
            if (self->before[node] >= 0) continue;
            self->before[node] = from;
            if (node < level->first_door) reach(self, node);
            else if (!spends(level, node)) self->locked.at[self->locked.count++] = node;
        }
        self->work += NODE_WORK + EDGE_WORK * (level->first_edge[from + 1] - level->first_edge[from]);
        for (int i = done < self->reached.count ? 0 : self->locked.count; i-- > 0; self->work += EDGE_WORK) {
            const lock *door = lock_at(level, self->locked.at[i]);
            if (self->held[door->key] < door->count) continue;
            reach(self, self->locked.at[i]);
            self->locked.at[i] = self->locked.at[--self->locked.count];
        }
    }
}

static bool try_to_open(spending_search *self, int node) {
    const tour_level *level = self->problem->level;
    const lock *door = lock_at(level, node);
    int price = marks_have(self->marks, level->mark_of[node]) ? 0 : door->count;
    if (self->before[node] < 0 || self->held[door->key] < price) return false;
    self->held[door->key] -= price;
    marks_add(self->marks, level->mark_of[node]);
    spread(self, node);
    return true;
}

/* Always opens the first door of the trial that it can. */
static void play(spending_search *self) {
    const tour_level *level = self->problem->level;
    memset(self->marks, 0, level->locks.words * sizeof *self->marks);
    memcpy(self->held, level->locks.held, level->locks.doors * sizeof *self->held);
    memset(self->before, -1, level->nodes * sizeof *self->before);
    memset(self->status, UNREACHED, level->nodes);
    self->reached.count = self->locked.count = 0;
    self->before[tour_start(self->problem)] = tour_start(self->problem);
    spread(self, tour_start(self->problem));
    for (int first = 0, i = 0; i < self->trial.count; self->work += EDGE_WORK) {
        int node = self->trial.at[i];
        if (self->status[node]) first += i++ == first;
        else i = try_to_open(self, node) ? first : i + 1;
    }
    self->unreached.count = self->missing = 0;
    for (int node = 0; node <= tour_end(self->problem); node++) {
        if (self->status[node] || !(is_required(self->problem, node) || key_at(self->problem, node) >= 0)) continue;
        self->unreached.at[self->unreached.count++] = node;
        self->missing += is_required(self->problem, node);
    }
    self->work += EDGE_WORK * (int64_t)level->nodes;
}

/* Plays the trial, leaves in it just the doors that led to something, and returns its merit. */
static double judge(spending_search *self) {
    const tour_problem *problem = self->problem;
    double merit = 0;
    play(self);
    self->trial.count = 0;
    for (int i = self->reached.count - 1; i > 0; i--) {
        int node = self->reached.at[i], key = key_at(problem, node);
        if (self->status[node] != NEEDED && key < 0 && !is_required(problem, node)) continue;
        self->status[self->before[node]] = NEEDED;
        merit += key >= 0;
        if (!spends(problem->level, node)) continue;
        self->trial.at[self->trial.count++] = node;
        merit -= lock_at(problem->level, node)->count;
    }
    reverse_ints(self->trial.at, self->trial.count);
    for (int i = 0; i < self->unreached.count; i++) merit -= self->worth[self->unreached.at[i]];
    self->work += NODE_WORK / 2 * (int64_t)self->reached.count;
    return merit;
}

/* Dijkstra's algorithm from a node to any that was reached, which it returns; or -1. Each door has a random cost. */
static int find_way_back(spending_search *self, int target, int dropped) {
    const tour_level *level = self->problem->level;
    memset(self->cost, -1, level->nodes * sizeof *self->cost);
    self->queue.count = self->cost[target] = 0;
    self->towards[target] = -1;
    for (int at = target;; at = heap_pop(&self->queue).item) {
        bool has_edges_in = at != tour_end(self->problem) && !tour_has(self->problem, TRAIT_DIRECTED);
        int count = has_edges_in ? level->first_edge[at + 1] - level->first_edge[at] : level->nodes;
        self->work += 4 * NODE_WORK + EDGE_WORK * count;
        for (int i = 0; i < count; i++) {
            int node = has_edges_in ? level->edges[level->first_edge[at] + i].node : i;
            if (self->cost[node] >= 0 || node == dropped || node == tour_end(self->problem) ||
                level_leg(self->problem, node, at) >= NEVER)
                continue;
            self->towards[node] = at;
            if (self->status[node]) return node;
            int price = spends(level, node) ? DOOR_COST * lock_at(level, node)->count : 0;
            self->cost[node] = self->cost[at] + (price ? rng_between(&self->random, price / 4, price) : 0);
            heap_sift_up(self->queue.at, self->queue.count++, (heap_entry){self->cost[node], node});
        }
        if (self->before[at] >= 0) return at;
        if (!self->queue.count) return -1;
    }
}

static int index_in(const int_vec *list, int node) {
    int index = 0;
    while (index < list->count && list->at[index] != node) index++;
    return index;
}

static void remove_at(int_vec *list, int index) {
    memmove(list->at + index, list->at + index + 1, (--list->count - index) * sizeof *list->at);
}

/* Puts the doors of a way to some prize that the trial misses into it, from `place` on. */
static void add_way(spending_search *self, int place, int dropped) {
    int_vec *list = &self->trial;
    if (!self->unreached.count) return;
    int target = self->unreached.at[rng_below(&self->random, self->unreached.count)];
    for (int node = find_way_back(self, target, dropped); node >= 0; node = self->towards[node]) {
        if (self->status[node] || !spends(self->problem->level, node)) continue;
        int index = index_in(list, node);
        if (index < list->count) remove_at(list, index), place -= index < place;
        memmove(list->at + place + 1, list->at + place, (list->count++ - place) * sizeof *list->at);
        list->at[place++] = node;
    }
}

static void copy_list(int_vec *copy, const int_vec *list) {
    memcpy(copy->at, list->at, list->count * sizeof *list->at);
    copy->count = list->count;
}

static void change(spending_search *self) {
    int_vec *list = &self->trial;
    copy_list(list, &self->doors);
    int place = rng_below(&self->random, list->count + 1), dropped = -1;
    if (place < list->count && rng_chance(&self->random, DROPS)) {
        dropped = list->at[place];
        remove_at(list, place);
        if (rng_chance(&self->random, ONLY_DROPS)) return;
    }
    play(self);
    add_way(self, rng_chance(&self->random, ADDS_LAST) ? list->count : place, dropped);
}

/* Returns the merit of the present list, at the new worths. */
static double raise_worths(spending_search *self) {
    const tour_problem *problem = self->problem;
    copy_list(&self->trial, &self->doors);
    play(self);
    for (int node = 0; node <= tour_end(problem); node++)
        if (is_required(problem, node))
            self->worth[node] =
                self->status[node] ? fmax(self->worth[node] * WORTH_KEPT, FIRST_WORTH) : self->worth[node] + WORTH_GAIN;
    return judge(self);
}

bool spending_find(spending_search *self, meter *account) {
    double present = 0;
    for (int move = 0;; move++) {
        bool begins_round = move % MOVES_A_ROUND == 0;
        if (!begins_round) change(self);
        double merit = begins_round ? raise_worths(self) : judge(self);
        assert(self->trial.count <= self->problem->level->nodes - self->problem->level->first_door);
        if (begins_round || !self->missing || merit - present >= TEMPERATURE * log(rng_unit(&self->random))) {
            copy_list(&self->doors, &self->trial);
            present = merit;
        }
        bool goes_on = meter_spend(account, self->work);
        self->work = 0;
        if (!self->missing || !goes_on) return !self->missing;
    }
}

bool spending_open(spending_search *self, const tour_problem *problem, uint64_t seed, arena *pool) {
    const tour_level *level = problem->level;
    *self = (spending_search){problem, {seed}};
    int **by_node[] = {&self->doors.at,  &self->trial.at,     &self->before, &self->reached.at,
                       &self->locked.at, &self->unreached.at, &self->cost,   &self->towards};
    for (int i = 0; i < COUNT_OF(by_node); i++) *by_node[i] = TAKE(pool, int, level->nodes);
    self->marks = TAKE(pool, mark_word, level->locks.words);
    self->held = TAKE(pool, int, level->locks.doors);
    self->status = TAKE(pool, uint8_t, level->nodes);
    self->worth = TAKE_ZEROS(pool, double, level->nodes);
    self->queue.at = TAKE(pool, heap_entry, level->nodes + 1);
    return !pool->failed;
}
