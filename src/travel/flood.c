/* Breadth-first search where steps are even, and else Dijkstra's algorithm on a ring of buckets (Dial, 1969). No bucket
 * is wider than the shortest step, so all that is in the first one is final. Only the cells that a run reached are
 * cleared for the next, which keeps short searches short. */
#include "travel/flood.h"

#include "model/stairs.h"
#include "travel/best_first.h"
#include "travel/metric.h"

#include <assert.h>
#include <math.h>

/* Work for a cell. */
enum { OPEN_WORK = 3, CLEAR_WORK = 1, BREADTH_WORK = 10, BUCKET_WORK = 35, NETWORK_WORK = 60 };
enum { CELLS_IN_CACHE = 3 << 20, MOST_SLOWING = 4, CELLS_AT_ONCE = 1 << 16 };

static bool has_even_steps(const sortie_map *map, int moves) {
    return moves == 4 && !map->has_terrain && !map->stairs.count;
}

static int work_a_cell(const sortie_map *map, int moves, bool on_network, bool marks_owners) {
    int work = on_network ? ways_shortcuts(&map->ways) ? BEST_FIRST_WORK : NETWORK_WORK
               : has_even_steps(map, moves) && !marks_owners ? BREADTH_WORK
                                                             : BUCKET_WORK;
    if (map->has_terrain && !on_network) work += work / 2; /* no branch can be foreseen */
    return (int)(work * CLAMP(sqrt((double)map->costs.count / CELLS_IN_CACHE), 1, MOST_SLOWING));
}

double flood_seconds_a_cell(const sortie_map *map, int moves, bool on_network, bool marks_owners) {
    return 1e-9 * (work_a_cell(map, moves, on_network, marks_owners) + CLEAR_WORK);
}

int flood_bytes_a_cell(const sortie_map *map) {
    return (int)(sizeof(ticks) + sizeof(uint8_t) + sizeof(uint16_t) + 1 +
                 (ways_shortcuts(&map->ways) ? sizeof(int) : 0));
}

/* Forgets every time; and which cells are wanted or gates, unless it `keeps_marks`. */
static bool clear_all(flood *self, bool keeps_marks, int work, meter *account) {
    ticks *restrict time = self->time.at;
    uint8_t *restrict state = self->state.at;
    const uint8_t *restrict costs = self->map->costs.at;
    for (int first = 0, cells = self->time.count; first < cells; first += CELLS_AT_ONCE) {
        int end = MIN(first + CELLS_AT_ONCE, cells);
        for (int cell = first; cell < end; cell++) time[cell] = NEVER;
        if (!keeps_marks) memset(state + first, 0, end - first);
        for (int cell = first; cell < end; cell++) state[cell] |= costs[cell] ? FLOOD_UNSEEN : 0;
        if (!meter_spend(account, (int64_t)work * (end - first))) return false;
    }
    return true;
}

bool flood_open(flood *self, const sortie_map *map, int moves, const step_network *ways, meter *account) {
    int cells = map->costs.count;
    self->most_listed = cells / 8;
    if (!VEC_RESIZE(self->time, cells) || !VEC_RESIZE(self->state, cells) ||
        !VEC_RESERVE(self->reached, self->most_listed + 1))
        return meter_out_of_memory(account);
    self->map = map;
    self->moves = moves;
    self->ways = ways;
    self->reached.count = 0;
    if (!clear_all(self, false, OPEN_WORK, account)) self->map = NULL;
    return self->map;
}

void flood_free(flood *self) {
    VEC_FREE(self->time);
    VEC_FREE(self->state);
    VEC_FREE(self->owner);
    VEC_FREE(self->reached);
    VEC_FREE(self->found);
    VEC_FREE(self->came_by);
    VEC_FREE(self->ties);
    VEC_FREE(self->queue);
    for (int i = 0; i < FLOOD_BUCKETS; i++) VEC_FREE(self->buckets[i]);
}

bool flood_want(flood *self, int cell, bool wanted) {
    bool changed = ((self->state.at[cell] & FLOOD_WANTED) != 0) != wanted;
    self->state.at[cell] ^= changed ? FLOOD_WANTED : 0;
    return changed;
}

static bool clear_last_run(flood *self, meter *account) {
    bool is_listed = self->reached.count <= self->most_listed;
    if (!is_listed && !clear_all(self, true, CLEAR_WORK, account)) return false;
    for (int i = 0; is_listed && i < self->reached.count; i++) {
        self->time.at[self->reached.at[i]] = NEVER;
        self->state.at[self->reached.at[i]] |= FLOOD_UNSEEN;
    }
    self->reached.count = self->found.count = 0;
    return true;
}

/* Of the sources on one cell, the first owns it. */
static bool mark_sources(flood *self, meter *account) {
    assert(self->job.source_count <= UINT16_MAX);
    VEC_FREE(self->owner);
    if (!(self->owner.at = NEW(uint16_t, self->time.count))) return meter_out_of_memory(account);
    for (int i = self->job.source_count; i > 0; i--) self->owner.at[self->job.sources[i - 1]] = (uint16_t)i;
    return true;
}

/* The queue takes every neighbour but keeps only the unseen, so that no branch depends on the walls. It is the list of
 * cells reached, until that is full. */
static bool run_breadth_first(flood *self, meter *account) {
    const flood_job *job = &self->job;
    int *queue = self->reached.at, head = 0, tail = 1, stride = self->map->stride, dropped = 0;
    int work = work_a_cell(self->map, self->moves, false, false);
    uint8_t *state = self->state.at;
    ticks *times = self->time.at;
    bool going = true;
    state[queue[0] = job->sources[0]] &= ~FLOOD_UNSEEN;
    for (ticks time = 0; going && head < tail && time <= job->limit && self->found.count < job->enough; time++) {
        if (tail + 4 * (tail - head) >= self->reached.capacity) {
            memmove(queue, queue + head, (tail - head) * sizeof *queue);
            dropped += head, tail -= head, head = 0;
            if (!VEC_RESERVE(self->reached, 5 * (size_t)tail + 1) && !(going = meter_out_of_memory(account))) break;
            queue = self->reached.at;
        }
        going = meter_spend(account, (int64_t)(tail - head) * work);
        for (int level_end = tail; head < level_end; head++) {
            int cell = queue[head], near[4] = {cell - 1, cell + 1, cell - stride, cell + stride};
            times[cell] = time;
            if (state[cell]) {
                if (state[cell] & FLOOD_WANTED && !VEC_PUSH(self->found, cell)) going = meter_out_of_memory(account);
                if (state[cell] & FLOOD_GATE && time) continue;
            }
            for (int i = 0; i < 4; i++) {
                unsigned was = state[near[i]];
                state[near[i]] = was & ~FLOOD_UNSEEN;
                queue[tail] = near[i];
                tail += (int)(was & FLOOD_UNSEEN);
            }
        }
    }
    self->reached.count = dropped ? self->most_listed + 1 : tail;
    return going;
}

typedef struct {
    flood *cells;
    ticks *time;
    const uint16_t *owner; /* or NULL */
    ticks limit;
    int shift, queued; /* `shift` leads from a time to its level, which has a bucket */
    bool failed;
} frontier;

ALWAYS_INLINE int_vec *bucket_of(const frontier *front, ticks level) {
    return &front->cells->buckets[level & (FLOOD_BUCKETS - 1)];
}

ALWAYS_INLINE void enqueue(frontier *front, int cell, ticks time) {
    int_vec *bucket = bucket_of(front, time >> front->shift);
    front->failed |= !VEC_PUSH(*bucket, cell);
    front->queued++;
}

ALWAYS_INLINE void relax(frontier *front, int from, int cell, ticks time) {
    ticks old = front->time[cell];
    if (time >= old || time > front->limit) return;
    bool is_queued =
        time >> front->shift == old >> front->shift && (!front->owner || front->owner[cell] == front->owner[from]);
    flood_lower(front->cells, cell, time, from);
    if (!is_queued) enqueue(front, cell, time);
}

ALWAYS_INLINE void expand_terrain(frontier *front, const sortie_map *map, int moves, int cell) {
    const uint8_t *cost = map->costs.at + cell;
    metric step = metric_of(moves);
    ticks time = front->time[cell];
    int halve = !map->has_terrain, stride = map->stride;
#define STEP(offset, length)                                                                                           \
    relax(front, cell, cell + (offset), time + (((ticks)cost[0] + cost[offset]) * (length) >> halve))
    for (int side = -1; side <= 1; side += 2) {
        int ahead = side * stride;
        if (cost[ahead]) STEP(ahead, step.straight);
        if (!cost[side]) continue;
        STEP(side, step.straight);
        if (moves == 4) continue;
        if (cost[-stride] && cost[side - stride]) STEP(side - stride, step.diagonal);
        if (cost[stride] && cost[side + stride]) STEP(side + stride, step.diagonal);
    }
}

/* Waiting for stairs to turn and crossing them is a step of 2. */
static void expand_stairs(frontier *front, const sortie_map *map, int cell) {
    const int offsets[4] = {-1, 1, -map->stride, map->stride};
    ticks time = front->time[cell];
    for (int i = 0; i < 4; i++) {
        int next = cell + offsets[i];
        if (map->costs.at[next]) relax(front, cell, next, time + 1);
        else if (map_is_stairs(map, next) && map->costs.at[next + offsets[i]])
            relax(front, cell, next + offsets[i], time + 2 - stairs_lie_along(map, next, offsets[i], time));
    }
}

/* Most neighbours are ruled out before their own half of the walk is worked out. */
ALWAYS_INLINE void expand_network(frontier *front, const flood *self, int cell) {
    const step_network *ways = self->ways;
    const ticks *times = front->time;
    unsigned walks = self->steps->walks.at[cell];
    int stride = self->map->stride;
    ticks halfway[2] = {times[cell] + step_network_half(ways, cell, false),
                        times[cell] + step_network_half(ways, cell, true)};
#pragma GCC unroll 8
    for (int heading = 0; heading < HEADINGS; heading++) {
        int next = cell + heading_offset(heading, stride), is_diagonal = heading_is_diagonal(heading);
        if (walks >> heading & 1 && times[next] > halfway[is_diagonal] + ways->half[is_diagonal])
            relax(front, cell, next, halfway[is_diagonal] + step_network_half(ways, next, is_diagonal));
    }
}

ALWAYS_INLINE void settle(frontier *front, flood *self, int cell) {
    unsigned state = self->state.at[cell];
    if (state & FLOOD_WANTED) front->failed |= !VEC_PUSH(self->found, cell);
    if (state & FLOOD_GATE && front->time[cell] != self->job.parity) return;
    if (self->ways) expand_network(front, self, cell);
    else if (self->map->stairs.count) expand_stairs(front, self->map, cell);
    else if (self->moves == 4) expand_terrain(front, self->map, 4, cell);
    else expand_terrain(front, self->map, 8, cell);
}

ALWAYS_INLINE void fetch_around(const flood *self, int cell) {
    __builtin_prefetch(self->state.at + cell);
    for (int row = -1; row <= 1; row++) {
        int near = cell + row * self->map->stride;
        __builtin_prefetch(self->time.at + near);
        __builtin_prefetch(self->map->costs.at + near);
        if (self->job.marks_owners) __builtin_prefetch(self->owner.at + near);
    }
}

/* Settles the queued cells of the levels from `level` up to `end`. */
static bool settle_levels(frontier *outer, ticks level, ticks end, meter *account) {
    enum { AHEAD = 8 };      /* cells in a bucket, for their neighbours to be fetched in time */
    frontier front = *outer; /* so that it can stay in registers */
    flood *self = front.cells;
    int work = work_a_cell(self->map, self->moves, self->ways, true);
    bool going = true, is_large = self->time.count > CELLS_IN_CACHE;
    for (; going && level < end && front.queued && self->found.count < self->job.enough; level++) {
        int_vec *bucket = bucket_of(&front, level);
        int settled = 0;
        for (int i = 0; i < bucket->count; i++) {
            if (is_large && i + AHEAD < bucket->count) fetch_around(self, bucket->at[i + AHEAD]);
            if (front.time[bucket->at[i]] >> front.shift == level) settle(&front, self, bucket->at[i]), settled++;
        }
        going = front.failed ? meter_out_of_memory(account) : meter_spend(account, 2 + (int64_t)settled * work);
        front.queued -= bucket->count;
        bucket->count = 0;
    }
    *outer = front;
    return going;
}

typedef struct {
    int cell, owner;
} outpost;

typedef VEC(outpost) outposts;

/* Empties the buckets, from `level` on, into a list. */
static bool put_off(frontier *front, ticks level, outposts *later) {
    for (; front->queued && !front->failed; level++) {
        int_vec *bucket = bucket_of(front, level);
        for (const int *cell = bucket->at; cell && cell < bucket->at + bucket->count; cell++)
            if (front->time[*cell] >> front->shift == level)
                front->failed |= !VEC_PUSH(*later, (outpost){*cell, front->owner[*cell]});
        front->queued -= bucket->count;
        bucket->count = 0;
    }
    return !front->failed;
}

/* The fronts of many sources do not fit in the cache together. So they take turns, of many levels each, and a cell that
 * one has settled too late is settled again by the other. */
static bool take_turns(frontier *front, meter *account) {
    enum { LEVELS_A_TURN = 32 };
    outposts now = {0}, later = {0};
    bool going = put_off(front, 0, &later) || meter_out_of_memory(account);
    for (ticks level = 0; going && later.count; level += LEVELS_A_TURN) {
        SWAP(outposts, now, later);
        later.count = 0;
        for (const outpost *next = now.at, *end = next + now.count; going && next < end;) {
            for (int owner = next->owner; next < end && next->owner == owner; next++)
                if (front->owner[next->cell] == owner) enqueue(front, next->cell, front->time[next->cell]);
            going = settle_levels(front, level, level + LEVELS_A_TURN, account) &&
                    (put_off(front, level + LEVELS_A_TURN, &later) || meter_out_of_memory(account));
        }
    }
    VEC_FREE(now);
    VEC_FREE(later);
    return going;
}

static bool run_buckets(flood *self, meter *account) {
    const flood_job *job = &self->job;
    int shift = 63 - __builtin_clzll(self->ways ? 2 * self->ways->half[0] : metric_step(self->map, self->moves));
    frontier front = {self, self->time.at, job->marks_owners ? self->owner.at : NULL, job->limit, shift};
    for (int i = 0; i < job->source_count; i++) relax(&front, job->sources[i], job->sources[i], job->parity);
    bool going = front.owner ? take_turns(&front, account) : settle_levels(&front, 0, NEVER, account);
    for (int i = 0; front.queued && i < FLOOD_BUCKETS; i++) self->buckets[i].count = 0;
    return going;
}

/* A jump may take any time, which buckets do not allow; and they add up the two halves of a walk. */
static bool is_best_first(const flood *self) {
    return self->ways && (self->steps->jumps.count || self->job.goal != NO_CELL || self->map->ways.costs_on_entry);
}

bool flood_run(flood *self, const flood_job *job, meter *account) {
    assert(self->map && (job->source_count == 1 || job->marks_owners) && (self->ways || !job->backwards));
    self->job = *job;
    self->steps = !self->ways ? NULL : job->backwards ? &self->ways->in : &self->ways->out;
    if (!clear_last_run(self, account) || (job->marks_owners && !mark_sources(self, account))) return false;
    if (is_best_first(self)) return best_first_run(self, account);
    bool is_even = !self->ways && has_even_steps(self->map, self->moves) && !job->marks_owners;
    return is_even ? run_breadth_first(self, account) : run_buckets(self, account);
}

/* The length of the walk onto `cell` on that heading; 0 if there is none. */
static ticks walk_onto(const flood *self, int from, int cell, int heading) {
    if (!self->ways) return metric_walk(self->map, self->moves, cell, heading_opposite(heading));
    return self->steps->walks.at[from] >> heading & 1
               ? step_network_walk_in(self->ways, self->steps, from, cell, heading)
               : 0;
}

/* The cell from which a shortest way comes to `cell` on that heading, or -1. */
static int came_from(const flood *self, int cell, int heading) {
    const sortie_map *map = self->map;
    int ahead = heading_offset(heading, map->stride), from = cell - ahead;
    const ticks *time = self->time.at;
    if (map->stairs.count && map_is_stairs(map, from)) {
        int beyond = from - ahead;
        return time[beyond] + 2 - stairs_lie_along(map, from, ahead, time[beyond]) == time[cell] ? beyond : -1;
    }
    if (time[from] >= time[cell] || time[from] + walk_onto(self, from, cell, heading) != time[cell]) return -1;
    if (self->state.at[from] & FLOOD_GATE && time[from] != self->job.parity) return -1;
    return !self->job.marks_owners || self->owner.at[from] == self->owner.at[cell] ? from : -1;
}

/* The heading on which a shortest way to `cell` runs straight the longest; -1 at a source. */
static int straightest_heading(const flood *self, int cell) {
    int best = -1, longest = 0;
    for (int heading = 0; heading < self->moves; heading++) {
        int run = 0;
        for (int at = cell; (at = came_from(self, at, heading)) >= 0;) run++;
        if (run > longest) best = heading, longest = run;
    }
    return best;
}

bool flood_trace_back(const flood *self, int cell, int_vec *path) {
    assert(self->time.at[cell] < NEVER);
    if (is_best_first(self)) return best_first_trace_back(self, cell, path);
    for (int heading; (heading = straightest_heading(self, cell)) >= 0;)
        for (int from; (from = came_from(self, cell, heading)) >= 0; cell = from) {
            bool waited = self->map->stairs.count && self->time.at[cell] - self->time.at[from] == 2;
            if (!VEC_PUSH(*path, from) || (waited && !VEC_PUSH(*path, from))) return false;
        }
    assert(self->time.at[cell] == self->job.parity);
    return true;
}

bool flood_trace_out(const flood *self, int cell, int_vec *path) {
    int first = path->count;
    if (!VEC_PUSH(*path, cell) || !flood_trace_back(self, cell, path)) return false;
    reverse_ints(path->at + first, --path->count - first);
    return true;
}
