/* A block is swept in reading order and back again, as in a chamfer distance transform (Rosenfeld and Pfaltz, 1966),
 * until nothing changes. Each cell takes its times from the neighbours that the sweep has just left; where there is no
 * walk the length is the cap, so that no branch depends on the walls. A row is skipped unless it, or the row before it,
 * has changed. */
#include "base/lanes.h"
#include "travel/sweep/block.h"

enum { VECTORS = SWEEP_LANES / LANES };
enum { ROW_WORK = 5 * BLOCK_SIDE, BLOCK_WORK = 4 * BLOCK_SIDE * BLOCK_SIDE };

typedef struct {
    sweep *all;
    block_times *times;
    int left, top, width, height;
    int stride, first_cell;
    uint64_t measured; /* a bit for each row whose lengths and span are set */
    struct {
        uint8_t first, end;
    } spans[BLOCK_SIDE]; /* by row: no walk leads onto a cell outside it */
} block_work;

ALWAYS_INLINE lanes spread(ticks time, bool wide) {
    return wide ? (lanes)((long_lanes){0} + time) : lanes_of((uint32_t)time);
}

/* The least of `best` and `from` + `length`. */
ALWAYS_INLINE lanes improve(lanes best, lanes from, lanes length, bool wide) {
    if (!wide) return lanes_min(best, from + length);
    long_lanes gain = (long_lanes)from + (long_lanes)length - (long_lanes)best;
    return (lanes)((long_lanes)best + negative_part(gain));
}

/* The times of a cell, after setting those of its block if they are not. */
static cell_times *ready_times(sweep *self, int x, int y) {
    int block = sweep_block_at(self, x, y);
    if (!self->blocks[block].is_ready) {
        lanes cap = spread(self->cap, self->is_wide), *times = (lanes *)&self->times[block];
        for (size_t i = 0; i < sizeof(block_times) / sizeof cap; i++) times[i] = cap;
        self->blocks[block].is_ready = true;
    }
    return sweep_times_at(self, x, y);
}

static void note_fall(sweep *self, int x, int y, ticks key) {
    int block = sweep_block_at(self, x, y);
    block_state *state = &self->blocks[block];
    if (!state->changed_rows || key < state->key) {
        state->key = key;
        self->failed |= !heap_push(&self->queue, key, block);
    }
    state->changed_rows |= 1ULL << (unsigned)y % BLOCK_SIDE;
}

void KERNEL(block_add_source)(sweep *self, int x, int y, int lane) {
    cell_times *times = ready_times(self, x, y);
    if (self->is_wide) times->wide[lane] = 0;
    else times->narrow[lane] = 0;
    note_fall(self, x, y, 0);
}

/* When to settle a cell's block: halfway from its earliest time to the earliest that fell. At the first alone, a front
 * would run far ahead of its corrections; at the second, each source's front would travel by itself. */
ALWAYS_INLINE ticks urgency(const cell_times *before, const cell_times *after, bool wide) {
    ticks earliest = NEVER, fallen = NEVER;
    for (int lane = 0; lane < (wide ? SWEEP_LANES / 2 : SWEEP_LANES); lane++) {
        ticks time = wide ? after->wide[lane] : after->narrow[lane],
              old = wide ? before->wide[lane] : before->narrow[lane];
        earliest = MIN(earliest, time);
        fallen = MIN(fallen, time < old ? time : NEVER);
    }
    return (earliest + fallen) / 2;
}

/* Follows a step to column `x` of row `y` of the map. */
ALWAYS_INLINE void push(sweep *self, const cell_times *from, int x, int y, ticks length, bool wide) {
    cell_times *to = ready_times(self, x, y), better;
    lanes step = spread(MIN(length, self->cap), wide), change = {0};
    for (int v = 0; v < VECTORS; v++) {
        ((lanes *)&better)[v] = improve(((lanes *)to)[v], ((const lanes *)from)[v], step, wide);
        change |= ((lanes *)&better)[v] ^ ((lanes *)to)[v];
    }
    if (!words_any((words)change)) return;
    note_fall(self, x, y, urgency(to, &better, wide));
    for (int v = 0; v < VECTORS; v++) ((lanes *)to)[v] = ((lanes *)&better)[v];
}

/* The headings that lead out of the block from one of its cells. */
ALWAYS_INLINE unsigned headings_out(const block_work *work, int x, int y) {
    return (x == 0 ? 1U << WEST | 1U << NORTH_WEST | 1U << SOUTH_WEST : 0) |
           (x == work->width - 1 ? 1U << EAST | 1U << NORTH_EAST | 1U << SOUTH_EAST : 0) |
           (y == 0 ? 1U << NORTH | 1U << NORTH_WEST | 1U << NORTH_EAST : 0) |
           (y == work->height - 1 ? 1U << SOUTH | 1U << SOUTH_WEST | 1U << SOUTH_EAST : 0);
}

ALWAYS_INLINE void set_length(row_lengths *lengths, int heading, int x, ticks length, bool wide) {
    if (wide) lengths->wide[heading][x] = length;
    else lengths->narrow[heading][x] = (uint32_t)length;
}

/* The commonest case is written out, so that the compiler does it in vectors. */
ALWAYS_INLINE void measure_whole_costs(const block_work *work, int first, int heading, uint32_t *restrict lengths) {
    const step_network *ways = work->all->ways;
    const uint8_t *walks = ways->in.walks.at + first, *costs = ways->in.map->costs.at + first;
    const uint8_t *beside = ways->in.map->ways.costs_on_entry ? costs : costs + heading_offset(heading, work->stride);
    uint32_t half = (uint32_t)ways->half[heading_is_diagonal(heading)], cap = (uint32_t)work->all->cap;
    for (int x = 0, width = work->width; x < width; x++) {
        uint32_t length = (uint32_t)(costs[x] + beside[x]) * half;
        lengths[x] = walks[x] >> heading & 1 ? length : cap;
    }
}

/* Sets the lengths of the walks onto a row from within the block, by the heading in which they come from. */
ALWAYS_INLINE void measure_row(block_work *work, int y, int moves, bool wide) {
    const step_network ways = *work->all->ways; /* a copy, which no store below can change */
    const ticks cap = work->all->cap;
    row_lengths *lengths = &work->all->lengths[y];
    int first = work->first_cell + y * work->stride, width = work->width;
    for (int heading = 0; heading < moves; heading++) {
        int offset = heading_offset(heading, work->stride), row = y + heading_dy(heading);
        if (row < 0 || row >= work->height) {
            for (int x = 0; x < width; x++) set_length(lengths, heading, x, cap, wide);
        } else if (!wide && !ways.in.map->ways.decimal_costs) {
            measure_whole_costs(work, first, heading, lengths->narrow[heading]);
        } else {
            for (int x = 0, cell = first; x < width; x++, cell++) {
                bool is_open = ways.in.walks.at[cell] >> heading & 1;
                set_length(lengths, heading, x, is_open ? step_network_walk(&ways, cell + offset, cell, heading) : cap,
                           wide);
            }
        }
        if (heading_dx(heading)) set_length(lengths, heading, heading_dx(heading) < 0 ? 0 : width - 1, cap, wide);
    }
    int left = 0, end = width;
    while (left < end && !ways.in.walks.at[first + left]) left++;
    while (left < end && !ways.in.walks.at[first + end - 1]) end--;
    work->spans[y].first = (uint8_t)left;
    work->spans[y].end = (uint8_t)end;
    work->measured |= 1ULL << y;
}

ALWAYS_INLINE lanes length_at(const row_lengths *lengths, int heading, int sign, int x, bool wide) {
    if (sign < 0) heading = heading_opposite(heading);
    return spread(wide ? lengths->wide[heading][x] : lengths->narrow[heading][x], wide);
}

/* Going down and right if `sign` is 1, and up and left if it is -1. Returns whether a time fell. */
ALWAYS_INLINE bool sweep_row(const block_work *work, int y, int sign, int moves, bool wide) {
    const row_lengths *lengths = &work->all->lengths[y];
    cell_times *row = block_row(work->times, y);
    const cell_times *behind = block_row(work->times, CLAMP(y - sign, 0, work->height - 1));
    int x = sign > 0 ? work->spans[y].first : work->spans[y].end - 1;
    lanes change = {0}, last[VECTORS];
    for (int v = 0; v < VECTORS; v++) last[v] = ((lanes *)&row[x - sign])[v];
    for (int left = work->spans[y].end - work->spans[y].first; left > 0; left--, x += sign) {
        lanes along = length_at(lengths, WEST, sign, x, wide), across = length_at(lengths, NORTH, sign, x, wide);
        for (int v = 0; v < VECTORS; v++) {
            lanes old = ((lanes *)&row[x])[v], best = improve(old, ((const lanes *)&behind[x])[v], across, wide);
            if (moves == 8) {
                best = improve(best, ((const lanes *)&behind[x - sign])[v],
                               length_at(lengths, NORTH_WEST, sign, x, wide), wide);
                best = improve(best, ((const lanes *)&behind[x + sign])[v],
                               length_at(lengths, NORTH_EAST, sign, x, wide), wide);
            }
            last[v] = ((lanes *)&row[x])[v] = improve(best, last[v], along, wide);
            change |= last[v] ^ old;
        }
    }
    return words_any((words)change);
}

/* Takes the rows that have changed since the last sweep this way, and returns those that it changes. */
ALWAYS_INLINE uint64_t sweep_rows(block_work *work, uint64_t stale, int sign, int moves, bool wide, int64_t *rows) {
    uint64_t changed = 0, due = stale | (sign > 0 ? stale << 1 : stale >> 1);
    for (int left = work->height, y = sign > 0 ? 0 : left - 1; left > 0; left--, y += sign) {
        if (!(due >> y & 1)) continue;
        if (!(work->measured >> y & 1)) measure_row(work, y, moves, wide);
        ++*rows;
        if (!sweep_row(work, y, sign, moves, wide)) continue;
        changed |= 1ULL << y;
        due |= sign > 0 ? changed << 1 : changed >> 1;
    }
    return changed;
}

/* Follows the steps that lead out of the block from one of its rows, and all jumps. */
ALWAYS_INLINE void leave_row(const block_work *work, int y, bool wide) {
    const step_network *ways = work->all->ways;
    const sortie_map *map = ways->out.map;
    const cell_times *row = block_row(work->times, y);
    int first = work->first_cell + y * work->stride,
        step = y == 0 || y == work->height - 1 ? 1 : MAX(work->width - 1, 1);
    for (int x = 0; x < work->width; x += step)
        for (unsigned open = ways->out.walks.at[first + x] & headings_out(work, x, y); open; open &= open - 1) {
            int heading = __builtin_ctz(open), next = first + x + heading_offset(heading, work->stride);
            push(work->all, &row[x], work->left + x + heading_dx(heading), work->top + y + heading_dy(heading),
                 step_network_walk(ways, first + x, next, heading), wide);
        }
    for (int x = 0; ways->out.jumps.count && x < work->width; x++)
        FOR_EACH_JUMP (i, &ways->out, first + x) {
            const jump *link = &ways->out.jumps.at[i];
            push(work->all, &row[x], map_x(map, link->to), map_y(map, link->to), step_network_jump(ways, link), wide);
        }
}

ALWAYS_INLINE int64_t settle(block_work *work, uint64_t stale, int moves, bool wide) {
    int64_t rows = 0;
    uint64_t all = stale;
    for (uint64_t for_down = stale, for_up = stale; for_down; for_up = 0) {
        for_up |= sweep_rows(work, for_down, 1, moves, wide, &rows);
        for_down = sweep_rows(work, for_up, -1, moves, wide, &rows);
        all |= for_up | for_down;
    }
    for (; all; all &= all - 1) leave_row(work, __builtin_ctzll(all), wide);
    return (BLOCK_WORK + rows * ROW_WORK) * (wide ? 2 : 1);
}

/* Each row needs a little of the map, and a cell of the block on either side. These lie too far apart to be foreseen.
 */
ALWAYS_INLINE void prefetch_rows(const block_work *work) {
    const step_network *ways = work->all->ways;
    const uint8_t *by_cell[] = {ways->in.map->costs.at, ways->in.walks.at, ways->out.walks.at};
    int right = work->left + work->width;
    for (int y = 0, first = work->first_cell; y < work->height; y++, first += work->stride) {
        for (int i = 0; i < COUNT_OF(by_cell); i++) {
            __builtin_prefetch(by_cell[i] + first);
            __builtin_prefetch(by_cell[i] + first + work->width);
        }
        if (work->left) __builtin_prefetch(sweep_times_at(work->all, work->left - 1, work->top + y), 0, 2);
        if (right < ways->in.map->width) __builtin_prefetch(sweep_times_at(work->all, right, work->top + y), 0, 2);
    }
}

int64_t KERNEL(block_settle)(sweep *self, int block) {
    const sortie_map *map = self->ways->out.map;
    int left = block % self->across * BLOCK_SIDE, top = block / self->across * BLOCK_SIDE;
    block_work work = {self,
                       &self->times[block],
                       left,
                       top,
                       MIN(BLOCK_SIDE, map->width - left),
                       MIN(BLOCK_SIDE, map->height - top),
                       map->stride,
                       map_cell(map, left, top)};
    uint64_t stale = self->blocks[block].changed_rows;
    self->blocks[block].changed_rows = 0;
    prefetch_rows(&work);
    /* Constants, so that each case is compiled by itself. */
    if (self->ways->out.moves == 4)
        return self->is_wide ? settle(&work, stale, 4, true) : settle(&work, stale, 4, false);
    return self->is_wide ? settle(&work, stale, 8, true) : settle(&work, stale, 8, false);
}

bool KERNEL(block_nears_cap)(const sweep *self, int block, ticks margin) {
    uint32_t highest = (uint32_t)self->cap - 1, width = (uint32_t)MIN(margin, self->cap), near = 0;
    const block_times *times = &self->times[block];
    for (int i = 0; i < COUNT_OF(times->cells); i++)
        for (int lane = 0; lane < SWEEP_LANES; lane++) near |= highest - times->cells[i].narrow[lane] < width;
    return near;
}
