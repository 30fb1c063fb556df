#include "method/corridors/maze.h"

#include "base/random.h"

#include <math.h>

enum { MOST_BESIDE = 8, ORDERS_TRIED = 300 };
static const double STATES_A_SLOT = 4;
static const double YOUTH_COST = 0.04, NOISE = 0.5; /* in half-done vertices: these two break ties in an order */

typedef struct {
    int node, beside[MOST_BESIDE], count;
    int left, rank, slot; /* while ordering: its neighbours that are not placed; its place, or -1 */
} junction;

typedef struct {
    const tour_problem *problem;
    junction *at;
    int count;
} junctions;

static ticks leg(const junctions *all, int u, int v) {
    return tour_least_leg(all->problem, all->at[u].node, all->at[v].node);
}

static void add_vertex(junctions *all, int node) {
    for (int v = 0; v < all->count; v++)
        if (!tour_least_leg(all->problem, node, all->at[v].node)) return;
    all->at[all->count++] = (junction){node};
}

/* Nearest first, each vertex to which no way leads over a neighbour. False if they are too many. */
static bool find_neighbours(junctions *all, int v, bool *is_beyond) {
    junction *own = &all->at[v];
    memset(is_beyond, 0, all->count);
    is_beyond[v] = true;
    for (;;) {
        int nearest = -1;
        for (int other = 0; other < all->count; other++)
            if (!is_beyond[other] && leg(all, v, other) < (nearest < 0 ? NEVER : leg(all, v, nearest))) nearest = other;
        if (nearest < 0 || own->count == MOST_BESIDE) return nearest < 0;
        own->beside[own->count++] = nearest;
        for (int other = 0; other < all->count; other++)
            is_beyond[other] |= leg(all, v, nearest) + leg(all, nearest, other) <= leg(all, v, other);
    }
}

/* How many more vertices would be half done. */
static int growth(const junctions *all, const junction *next) {
    int more = next->left > 0;
    for (int i = 0; i < next->count; i++)
        more -= all->at[next->beside[i]].rank >= 0 && all->at[next->beside[i]].left == 1;
    return more;
}

/* Places next whichever neighbour leaves the fewest half done, and of those one near the oldest. Returns the states. */
static double try_order(junctions *all, rng random) {
    int open[MOST_HALF_DONE], width = 0, next = rng_below(&random, all->count);
    double states = 0;
    for (int v = 0; v < all->count; v++) all->at[v].left = all->at[v].count, all->at[v].rank = -1;
    for (int rank = 0; rank < all->count; rank++) {
        if (width == MOST_HALF_DONE || next < 0) return INFINITY;
        all->at[open[width++] = next].rank = rank;
        states += pow(STATES_A_SLOT, width);
        for (int i = 0; i < all->at[next].count; i++) all->at[all->at[next].beside[i]].left--;
        int kept = 0;
        double least = INFINITY;
        next = -1;
        for (int i = 0; i < width; i++) {
            const junction *half_done = &all->at[open[i]];
            if (half_done->left) open[kept++] = open[i];
            for (const int *other = half_done->beside; other < half_done->beside + half_done->count; other++) {
                double cost = all->at[*other].rank < 0
                                  ? growth(all, &all->at[*other]) + YOUTH_COST * i + NOISE * rng_unit(&random)
                                  : INFINITY;
                if (cost < least) least = cost, next = *other;
            }
        }
        width = kept;
    }
    return states;
}

static void list_edges(junctions *all, int *by_rank, maze *graph) {
    unsigned taken = 0;
    for (int v = 0; v < all->count; v++) by_rank[all->at[v].rank] = v, all->at[v].left = all->at[v].count;
    for (int rank = 0; rank < all->count; rank++)
        for (int v = by_rank[rank], i = 0; i < all->at[v].count; i++) {
            int ends[2] = {v, all->at[v].beside[i]};
            if (all->at[ends[1]].rank > rank) continue;
            maze_edge *edge = &graph->edges[graph->count++];
            edge->time = leg(all, v, ends[1]);
            for (int side = 0; side < 2; side++) {
                junction *end = &all->at[ends[side]];
                if ((edge->is_first[side] = end->left == end->count))
                    taken |= 1U << (end->slot = __builtin_ctz(~taken));
                edge->is_last[side] = !--end->left;
                edge->nodes[side] = end->node;
                edge->slots[side] = end->slot;
            }
            for (int side = 0; side < 2; side++) taken &= ~((unsigned)edge->is_last[side] << edge->slots[side]);
        }
}

bool maze_build(const tour_job *job, maze *graph, meter *account) {
    int most = job->reach.count + 1, *by_rank = TAKE(job->scratch, int, most);
    junctions all = {job->problem, TAKE(job->scratch, junction, most)};
    bool *is_beyond = TAKE(job->scratch, bool, most);
    *graph = (maze){TAKE(job->scratch, maze_edge, (size_t)most * MOST_BESIDE / 2), 0, INFINITY};
    if (job->scratch->failed) return meter_out_of_memory(account);
    add_vertex(&all, tour_start(job->problem));
    for (int i = 0; i < job->reach.count; i++) add_vertex(&all, job->reach.prizes[i]);
    for (int v = 0; v < all.count; v++)
        if (!find_neighbours(&all, v, is_beyond) || !meter_spend(account, 12 * (int64_t)all.count))
            return !account->stopped;
    uint64_t best = 0;
    for (uint64_t seed = 0; seed < (uint64_t)MIN(all.count * 2, ORDERS_TRIED); seed++) {
        double states = try_order(&all, (rng){seed});
        if (states < graph->states) graph->states = states, best = seed;
        if (!meter_spend(account, 150 * (int64_t)all.count)) return false;
    }
    if (isfinite(try_order(&all, (rng){best}))) list_edges(&all, by_rank, graph);
    return true;
}
