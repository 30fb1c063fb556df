/* A prize may have to come after others on the same route. That is a test on the set of those served so far, which no
 * route_state holds, so whoever makes up an order of prizes must put it. */
#pragma once

#include "problem/problem.h"

#include <string.h>

typedef struct {
    uint64_t words[SORTIE_MAX_POINTS / 64 + 1];
} served_set;

static inline void order_begin(const tour_problem *problem, served_set *served) {
    if (tour_has(problem, TRAIT_ORDER)) memset(served, 0, (problem->prizes / 64 + 1) * sizeof *served->words);
}

static inline bool order_has_served(const served_set *served, int prize) {
    return served->words[prize / 64] >> prize % 64 & 1;
}

/* Whether a route that has served those may visit this node. */
static inline bool order_allows(const tour_problem *problem, const served_set *served, int node) {
    if (!tour_has(problem, TRAIT_ORDER) || node >= problem->prizes) return true;
    FOR_EACH_KIN (earlier, problem, node, INWARD)
        if (!order_has_served(served, *earlier)) return false;
    return true;
}

/* The same, and adds the node either way. */
static inline bool order_serve(const tour_problem *problem, served_set *served, int node) {
    bool is_allowed = order_allows(problem, served, node);
    if (tour_has(problem, TRAIT_ORDER) && node < problem->prizes) served->words[node / 64] |= (uint64_t)1 << node % 64;
    return is_allowed;
}

/* Whether one vehicle may visit just these nodes, in turn. Each lies `stride` bytes after the one before. */
static inline bool order_is_kept(const tour_problem *problem, const void *nodes, int count, size_t stride) {
    served_set served;
    order_begin(problem, &served);
    for (int i = 0; tour_has(problem, TRAIT_ORDER) && i < count; i++)
        if (!order_serve(problem, &served, *(const int *)((const char *)nodes + i * stride))) return false;
    return true;
}
