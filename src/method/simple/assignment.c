/* Where travel is directed and every prize is required, giving each stop its cheapest successor comes close to a route.
 * That assignment bounds the time, and patching its cycles together gives a route (Karp, 1979). It is found by shortest
 * augmenting paths, in whole numbers. */
#include "method/method.h"
#include "problem/relax.h"
#include "problem/schedule.h"

#include <math.h>

enum { MOST_PRIZES = 2000 };

/* The last vertex is both the start and the end. */
typedef struct {
    tour_relaxation relaxed;
    int size;
    int *next, *previous; /* -1 until assigned */
    ticks *price;         /* of arriving at each vertex */
    ticks *distance;
    int *came_from;
    bool *is_marked;
} assignment;

static ticks leg(const assignment *work, int from, int to) {
    return from == to ? NEVER : relaxed_time(&work->relaxed, from, to + (to == work->size - 1));
}

/* The nearest vertex that has no predecessor, by reduced times from `source`; -1 if none can be reached. */
static int find_free_vertex(assignment *work, int source, meter *account) {
    for (int v = 0; v < work->size; v++) work->distance[v] = NEVER, work->is_marked[v] = false;
    ticks so_far = 0;
    for (int from = source; meter_spend(account, 2 * (int64_t)work->size);) {
        int nearest = -1;
        for (int to = 0; to < work->size; to++) {
            if (work->is_marked[to]) continue;
            ticks time = leg(work, from, to);
            if (time < NEVER && so_far + time + work->price[to] < work->distance[to])
                work->distance[to] = so_far + time + work->price[to], work->came_from[to] = from;
            if (nearest < 0 || work->distance[to] < work->distance[nearest] + (work->previous[to] < 0)) nearest = to;
        }
        if (work->distance[nearest] == NEVER) break;
        if (work->previous[nearest] < 0) return nearest;
        work->is_marked[nearest] = true;
        from = work->previous[nearest];
        so_far = work->distance[nearest] - leg(work, from, nearest) - work->price[nearest];
    }
    return -1;
}

static bool assign(assignment *work, meter *account) {
    for (int v = 0; v < work->size; v++) work->next[v] = work->previous[v] = -1, work->price[v] = 0;
    for (int source = 0; source < work->size; source++) {
        int to = find_free_vertex(work, source, account);
        if (to < 0) return false;
        for (int v = 0; v < work->size; v++)
            if (work->is_marked[v]) work->price[v] += work->distance[to] - work->distance[v];
        while (to >= 0) {
            int from = work->previous[to] = work->came_from[to];
            SWAP(int, to, work->next[from]);
        }
    }
    return true;
}

/* Joins the cycle through the start to another, where that costs least. False if there is no other, or no way. */
static bool patch(assignment *work, meter *account) {
    int *next = work->next, best_inside = -1, best_outside = -1, members = 0;
    memset(work->is_marked, false, work->size);
    for (int v = work->size - 1; !work->is_marked[v]; v = next[v]) work->is_marked[v] = true, members++;
    ticks least = NEVER / 2;
    for (int a = 0; a < work->size; a++)
        for (int b = 0; work->is_marked[a] && b < work->size; b++) {
            if (work->is_marked[b]) continue;
            ticks added = leg(work, a, next[b]) + leg(work, b, next[a]) - leg(work, a, next[a]) - leg(work, b, next[b]);
            if (added < least) least = added, best_inside = a, best_outside = b;
        }
    if (best_inside >= 0) SWAP(int, next[best_inside], next[best_outside]);
    return meter_spend(account, 5 * (int64_t)members * (work->size - members)) && best_inside >= 0;
}

static void bound_and_patch(assignment *work, const tour_job *job, tour_board *board, meter *account) {
    ticks time = 0;
    for (int v = 0; v < work->size; v++)
        time += leg(work, v, work->next[v]) + job->problem->service[work->relaxed.nodes[v]];
    board_bound_time(board, rules_least_time(job->problem, time));
    while (patch(work, account)) continue;
    int *order = work->came_from, count = 0;
    for (int v = work->next[work->size - 1]; v != work->size - 1; v = work->next[v])
        order[count++] = work->relaxed.nodes[v];
    if (count == job->reach.count) schedule_onto_board(board, &job->reach, order, count, job->pool, account);
}

static void solve(const tour_job *job, tour_board *board, meter *account) {
    arena *pool = job->scratch;
    int size = job->reach.count + 1;
    assignment work = {.size = size,
                       TAKE(pool, int, size),
                       TAKE(pool, int, size),
                       TAKE(pool, ticks, size),
                       TAKE(pool, ticks, size),
                       TAKE(pool, int, size),
                       TAKE(pool, bool, size)};
    if (job_has_memory(job, account) && tour_relax(job->problem, &job->reach, &work.relaxed, pool, account) &&
        assign(&work, account))
        bound_and_patch(&work, job, board, account);
}

static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    (void)state;
    return method_run_once(solve, job, slice, board, account);
}

static bool suits(const tour_job *job) {
    return tour_has(job->problem, TRAIT_DIRECTED) && job->reach.count && job->reach.count <= MOST_PRIZES &&
           job->reach.count == tour_count_required(job->problem);
}

static method_forecast forecast(const tour_job *job) {
    static const double SECONDS_A_TRIPLE = 2e-10, ODDS_AGAINST_A_PROOF = 1e4;
    double seconds = SECONDS_A_TRIPLE * pow(job->reach.count, 3);
    return (method_forecast){seconds, ODDS_AGAINST_A_PROOF * seconds};
}

const method ASSIGNMENT_METHOD = {
    .name = "assignment",
    .role = BOUND,
    .routes_under = EXACT_TABLES,
    .bounds_under = EXACT_TABLES,
    .suits = suits,
    .forecast = forecast,
    .run = run,
};
