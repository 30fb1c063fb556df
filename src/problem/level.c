#include "problem/level.h"

#include <assert.h>

/* Dijkstra's algorithm over the gates. A gate whose own row is finished stands for all that lie behind it, so few are
 * looked at (Peng, Wu, Zhang and others, 2012). The rows of the gates before `finished` are. */
static int64_t open_row(ticks *times, int from, int rows, size_t columns, int first_gate, int finished) {
    bool is_done[MOST_LEVEL_NODES] = {0};
    ticks *row = times + from * columns;
    is_done[from] = true;
    for (int64_t work = rows;; work += (int64_t)columns + 3 * (int64_t)(rows - first_gate)) {
        int nearest = -1;
        ticks there = NEVER;
        for (int gate = first_gate; gate < rows; gate++)
            if (row[gate] < there && !is_done[gate]) there = row[nearest = gate];
        if (nearest < 0) return work;
        const ticks *onward = times + nearest * columns;
        for (int gate = first_gate; gate < rows; gate++)
            if (there + onward[gate] < row[gate] + (nearest < finished)) is_done[gate] = nearest < finished;
        is_done[nearest] = true;
        for (size_t to = 0; to < columns; to++) row[to] = MIN(row[to], there + onward[to]);
    }
}

bool level_open_gates(ticks *times, int rows, int columns, int first_gate, meter *account) {
    assert(rows <= MOST_LEVEL_NODES);
    for (int i = 0; i < rows; i++) {
        int from = (first_gate + i) % rows;
        if (!meter_spend(account, open_row(times, from, rows, columns, first_gate, first_gate + i))) return false;
    }
    return true;
}

/* Lists in `row`, nearest first, the edges from a node. Returns how many. */
static int list_edges(const tour_problem *problem, int from, level_edge *row, meter *account) {
    int count = 0, kept = 0;
    for (int to = 0; to < problem->level->nodes && from != tour_end(problem); to++)
        if (to != from && to != tour_start(problem) && level_leg(problem, from, to) < NEVER)
            row[count++] = (level_edge){to, level_leg(problem, from, to)};
    while (kept < count) {
        int nearest = kept, left = count;
        for (int i = kept + 1; i < count; i++) nearest = row[i].leg < row[nearest].leg ? i : nearest;
        SWAP(level_edge, row[kept], row[nearest]);
        level_edge over = row[kept++];
        account->work += 3 * (int64_t)(count - kept);
        if (over.node == tour_end(problem) || level_is_gate(problem->level, over.node) || !over.leg) continue;
        count = kept;
        for (int i = kept; i < left; i++) {
            row[count] = row[i];
            count += over.leg == row[i].leg || over.leg + level_leg(problem, over.node, row[i].node) > row[i].leg;
        }
    }
    return kept;
}

bool level_find_edges(const tour_problem *problem, tour_level *level, arena *pool, meter *account) {
    int *first = TAKE_ZEROS(pool, int, level->nodes + 1);
    VEC(level_edge) edges = {0};
    bool goes_on = first || meter_out_of_memory(account);
    for (int node = 0; goes_on && node < level->nodes; node++) {
        goes_on = VEC_RESERVE(edges, edges.count + level->nodes) ? meter_spend(account, level->nodes)
                                                                 : meter_out_of_memory(account);
        if (goes_on) first[node + 1] = edges.count += list_edges(problem, node, edges.at + edges.count, account);
    }
    level_edge *kept = goes_on ? TAKE(pool, level_edge, edges.count) : NULL;
    if (kept && edges.at) memcpy(kept, edges.at, edges.count * sizeof *kept);
    VEC_FREE(edges);
    level->first_edge = first;
    level->edges = kept;
    return goes_on && (kept || meter_out_of_memory(account));
}

/* A door that does not spend is marked as soon as it would admit. */
static bool is_locked(const tour_level *level, const mark_word *marks, int node) {
    return node >= level->first_door && !marks_have(marks, level->mark_of[node]) &&
           !level->locks.locks[level_door(level, node)].spends;
}

/* A* over the gates, guided by the times with every door open. */
int level_find_way(const tour_problem *problem, const mark_word *marks, int from, int to, ticks toll, int *way,
                   int64_t *work) {
    const tour_level *level = problem->level;
    ticks times[SORTIE_MAX_LEVEL_POINTS], best = level_leg(problem, from, to);
    int before[SORTIE_MAX_LEVEL_POINTS], gates = level->nodes - level->first_refill, last = -1, count = 1;
    for (int at = -1; best > tour_least_leg(problem, from, to);) {
        int node = at < 0 ? from : level->first_refill + at, next = -1;
        ticks time = at < 0 ? 0 : times[at], least = best;
        if (at >= 0) times[at] = -1;
        *work += 5 * (int64_t)gates + (at < 0 ? 0 : level_work(level, marks, node));
        if (at >= 0 && !level_admits(level, marks, node)) time = NEVER;
        if (time + level_leg(problem, node, to) < best) least = best = time + level_leg(problem, node, to), last = at;
        for (int gate = 0, other = level->first_refill; gate < gates; gate++, other++) {
            ticks there = time + level_leg(problem, node, other);
            if (at < 0) times[gate] = other == to || is_locked(level, marks, other) ? -1 : NEVER;
            if (times[gate] < 0) continue;
            if (other >= level->first_door && !marks_have(marks, level->mark_of[other]) &&
                level->mark_of[other] != level->mark_of[node])
                there += toll;
            if (there < times[gate]) times[gate] = there, before[gate] = at;
            ticks hope = times[gate] + tour_leg_at(problem, to, INWARD, other);
            if (hope < least) least = hope, next = gate;
        }
        if ((at = next) < 0) break;
    }
    *work += 20 + level_work(level, marks, to);
    if (best >= NEVER) return 0;
    way[0] = to;
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a gate that was reached has one before it */
    for (; last >= 0; last = before[last]) way[count++] = level->first_refill + last;
    reverse_ints(way, count);
    return count;
}

void level_explore(const tour_problem *problem, bool *is_reached, mark_word *marks) {
    const tour_level *level = problem->level;
    bool is_seen[MOST_LEVEL_NODES] = {0};
    int seen[MOST_LEVEL_NODES] = {tour_start(problem)}, count = 1, reached = 0;
    memset(is_reached, 0, level->nodes);
    level_begin(level, marks);
    for (int known = -1; known < reached;) {
        known = reached;
        for (int i = reached; i < count; i++) {
            int node = seen[i];
            if (!level_admits(level, marks, node)) continue;
            seen[i] = seen[reached++];
            is_reached[node] = true;
            if (node < problem->prizes) locks_take(&level->locks, marks, node);
            for (int edge = level->first_edge[node]; edge < level->first_edge[node + 1]; edge++)
                if (!is_seen[level->edges[edge].node]) is_seen[seen[count++] = level->edges[edge].node] = true;
        }
    }
}
