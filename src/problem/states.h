/* A search through the states of a level: a node, and the marks of all that has changed. A move leads to the next node
 * that changes something, over any that do not. Of two ways to a state, the later is kept only if its battery is
 * fuller. */
#pragma once

#include "base/heap.h"
#include "problem/level.h"
#include "problem/reach.h"

typedef struct {
    ticks time, drain;
    int64_t score;
    int node, parent; /* the node is complemented once a better way to the state is known */
    int rival;        /* an older label of the same state, or -1 */
    int missing;      /* required prizes; in an order, all that are left of it */
} level_label;

static inline int label_node(const level_label *own) {
    return own->node < 0 ? ~own->node : own->node;
}

typedef struct {
    const tour_problem *problem;
    const tour_reach *reach;
    const int *order; /* or NULL: just these prizes, in turn */
    int order_count;
    bool names_chargers; /* the order does, and the route charges just there */

    VEC(level_label) labels;
    VEC(mark_word) marks; /* by label */
    int_vec slots;        /* a hash table of the newest label of each state, plus 1 */
    int states;

    VEC(ticks) times; /* these three are by node, for the moves of one label */
    int_vec before, met;
    heap near;

    tour_route best; /* figures to beat, with no visits */
    int last;        /* the label from which that route ends, or -1 if it is not this search's */
} level_search;

/* Needs the members up to `names_chargers` set, and the rest zeros but for `best`. Makes label 0, the start. With
 * `passes_coins`, it takes only keys and required prizes. These are false if memory runs out. */
bool states_begin(level_search *search, bool passes_coins);
void states_free(level_search *search);

/* Appends the labels that follow one, and notes a route that ends from it if that is the best. */
bool states_expand(level_search *search, int index, meter *account);

/* Appends just the label at the nearest prize, if that move is legal. */
bool states_go_to_nearest(level_search *search, int index, meter *account);

/* The memory in use, with room to queue each label. */
static inline size_t states_bytes(const level_search *search) {
    return search->labels.count * (sizeof(level_label) + sizeof(heap_entry)) + search->marks.count * sizeof(mark_word) +
           search->slots.count * sizeof(int);
}

static inline mark_word *states_marks(const level_search *search, int index) {
    return search->marks.at + (size_t)index * search->problem->level->locks.words;
}

/* If the search has found the best route since the last call, makes it `route`. */
bool states_take_route(level_search *search, tour_route *route, meter *account);

/* As schedule_order; but with `keeps_chargers`, the route charges just where the order says. */
bool states_schedule(const tour_problem *problem, const tour_reach *reach, const int *order, int count,
                     bool keeps_chargers, tour_route *route, meter *account);
