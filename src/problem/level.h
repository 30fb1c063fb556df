/* Doors and refills. The problem's own legs and rules are those of the level with every door open and every refill a
 * charger, so whatever bounds that bounds this. The truth is here: a route visits a gate, which is a door's cell or a
 * refill, each time that it stands on one, and a leg crosses none. */
#pragma once

#include "base/arena.h"
#include "base/meter.h"
#include "problem/locks.h"
#include "problem/route.h"
#include "problem/rules.h"

enum { MOST_LEVEL_NODES = SORTIE_MAX_LEVEL_POINTS + 2 }; /* with the start and the end */
enum { MOST_MARK_WORDS = SORTIE_MAX_LEVEL_POINTS / 64 + 1 };

/* A leg that leads over no prize or charger. Every other leg is made of these. */
typedef struct {
    int node;
    ticks leg;
} level_edge;

/* The refills are the last of the chargers, and the doors' cells follow them. After those of the locks, the marks have
 * a bit for each refill that is used up. */
struct tour_level {
    level_locks locks;
    int first_refill, first_door, nodes;
    int start_refill;      /* the node of one that is used up under the start, or -1 */
    const int *mark_of;    /* by node: of a prize or a gate; else -1 */
    const ticks *adds;     /* by node: the charge that a refill gives */
    const ticks *legs;     /* with the problem's stride */
    const int *first_edge; /* by node: its edges are from there up to the next node's, nearest first */
    const level_edge *edges;
};

static inline ticks level_leg(const tour_problem *problem, int from, int to) {
    return problem->level->legs[from * problem->stride + to];
}

static inline bool level_is_gate(const tour_level *level, int node) {
    return node >= level->first_refill;
}

/* The door of a node that is one's cell. */
static inline int level_door(const tour_level *level, int node) {
    return level->mark_of[node] - level->locks.prizes;
}

static inline bool level_admits(const tour_level *level, const mark_word *marks, int node) {
    return node < level->first_door || locks_admit(&level->locks, marks, level_door(level, node));
}

/* A prize that a route can do without, and that opens nothing. */
static inline bool level_is_coin(const tour_problem *problem, int prize) {
    return !problem->required[prize] && problem->level->locks.key_of[prize] < 0;
}

/* What admitting a route to a node and stepping onto it cost on the meter. */
static inline int level_work(const tour_level *level, const mark_word *marks, int node) {
    if (node < level->locks.prizes) return locks_work(&level->locks, level->locks.key_of[node]);
    if (node < level->first_door || marks_have(marks, level->mark_of[node])) return 0;
    const lock *door = &level->locks.locks[level_door(level, node)];
    return door->spends ? locks_work(&level->locks, door->key) : 0;
}

static inline void level_begin(const tour_level *level, mark_word *marks) {
    locks_begin(&level->locks, marks);
    if (level->start_refill >= 0) marks_add(marks, level->mark_of[level->start_refill]);
}

/* As rules_step, for a node that admits the route. */
static inline ticks level_step(const tour_problem *problem, mark_word *marks, route_state *state, int node, ticks leg) {
    const tour_level *level = problem->level;
    if (node < problem->prizes) locks_take(&level->locks, marks, node);
    if (!level_is_gate(level, node)) return rules_step(problem, state, node, leg);
    ticks overdrawn = rules_step(problem, state, tour_start(problem), leg); /* where nothing is served or charged */
    if (!marks_have(marks, level->mark_of[node])) state->drain = MAX(state->drain - level->adds[node], 0);
    marks_add(marks, level->mark_of[node]);
    return overdrawn;
}

/* Lowers a table of legs that cross no gate, of `rows` by `columns`, to the times with every gate open. The gates are
 * the rows from `first_gate` on. */
bool level_open_gates(ticks *times, int rows, int columns, int first_gate, meter *account);

/* Sets the edges from the legs. */
bool level_find_edges(const tour_problem *problem, tour_level *level, arena *pool, meter *account);

/* Lists the quickest way from one node to another, without the first, through doors that admit these marks one by one.
 * Opening one that spends counts as `toll`. Returns the number of nodes, or 0 if there is no way. Adds to `work`. */
int level_find_way(const tour_problem *problem, const mark_word *marks, int from, int to, ticks toll, int *way,
                   int64_t *work);

/* Flags the nodes that a route might reach if no door spent its keys and it could always go back. `marks` are set to
 * those of a route that has been to them all. */
void level_explore(const tour_problem *problem, bool *is_reached, mark_word *marks);
