/* Dijkstra's algorithm on a ring of buckets (Dial, 1969), with a cell's eight neighbours in the lanes of one vector.
 * On rough ground no branch can be foreseen, so a ring is taken in three passes that have none. */
#include "base/lanes.h"
#include "travel/ripple/ripple.h"

#include <assert.h>
#include <string.h>

/* The lanes are north-west, north, north-east, east, west, south-west, south and south-east. */
static const lanes BESIDE = {0, 0, 0, ~0U, ~0U, 0, 0, 0}, DIAGONAL = {~0U, 0, ~0U, 0, 0, ~0U, 0, ~0U};

ALWAYS_INLINE lanes times_around(const uint32_t *time, int stride) {
    return (lanes_join(time - stride - 1, time + stride - 2) & ~BESIDE) | (lanes_join(time - 2, time - 1) & BESIDE);
}

ALWAYS_INLINE lanes costs_around(const uint8_t *cost, int stride) {
    return (lanes_join_bytes(cost - stride - 1, cost + stride - 2) & ~BESIDE) |
           (lanes_join_bytes(cost - 2, cost - 1) & BESIDE);
}

/* All ones in each lane whose step would touch a wall. */
ALWAYS_INLINE lanes barred_by(lanes costs) {
    lanes is_wall = lanes_equal(costs, lanes_of(0));
    return __builtin_shufflevector(is_wall, is_wall, 1, 1, 1, 3, 4, 6, 6, 6) |
           __builtin_shufflevector(is_wall, is_wall, 4, 1, 3, 3, 4, 4, 6, 3);
}

ALWAYS_INLINE int keep_current(const ripple *self, const arrival *ring, int count, arrival *restrict current) {
    const uint32_t *times = self->times;
    int kept = 0, stride = self->map->stride;
    for (int i = 0; i < count; i++) {
        __builtin_prefetch(times + ring[i].cell - stride);
        __builtin_prefetch(times + ring[i].cell + stride);
        current[kept] = ring[i];
        kept += times[ring[i].cell] == ring[i].time;
    }
    assert(kept <= count);
    return kept;
}

/* Lists the steps from those arrivals that lower a time, and returns how many there are. */
ALWAYS_INLINE int make_offers(ripple *self, const arrival *ring, int count) {
    const int stride = self->map->stride;
    const uint8_t *costs = self->map->costs.at;
    const uint32_t *times = self->times;
    const metric step = metric_of(self->moves);
    const lanes offsets =
        (lanes)(signed_lanes){-stride - 1, -stride, 1 - stride, 1, -1, stride - 1, stride, stride + 1};
    const lanes lengths = (lanes_of(step.diagonal) & DIAGONAL) | (lanes_of(step.straight) & ~DIAGONAL);
    const lanes unused = self->moves == 4 ? DIAGONAL : lanes_of(0);
    int *offered_cells = self->offered_cells.at, offers = 0;
    uint32_t *offered_times = self->offered_times.at;
    for (int i = 0; i < count; i++) {
        const arrival *from = &ring[i];
        lanes around = costs_around(costs + from->cell, stride);
        lanes later = (around + costs[from->cell]) * lengths + from->time;
        uint32_t better = lanes_below(later, times_around(times + from->cell, stride) & ~(barred_by(around) | unused));
        lanes cells = lanes_pick(offsets + (uint32_t)from->cell, self->packings[better]);
        later = lanes_pick(later, self->packings[better]);
        memcpy(offered_cells + offers, &cells, sizeof cells);
        memcpy(offered_times + offers, &later, sizeof later);
        offers += __builtin_popcount(better);
    }
    return offers;
}

ALWAYS_INLINE bool take_offers(ripple *self, int offers) {
    const int *cells = self->offered_cells.at, shift = self->shift;
    const uint32_t *offered = self->offered_times.at;
    uint32_t *times = self->times;
    int taken = 0;
    for (int i = 0; i < offers; i++) {
        arrival next = {cells[i], offered[i]};
        uint32_t old = times[next.cell];
        arrival_vec *ring = &self->rings[next.time >> shift & (RIPPLE_RINGS - 1)];
        int count = ring->count;
        if (!VEC_RESERVE(*ring, (size_t)count + 1)) return false;
        ring->at[count] = next;
        ring->count = count + (next.time < old);
        taken += next.time < old;
        times[next.cell] = MIN(next.time, old);
    }
    self->queued += taken;
    return true;
}

bool KERNEL(ripple_spread)(ripple *self, int ring) {
    enum { AT_ONCE = 64 }; /* few enough for their neighbours to stay in the nearest cache */
    arrival *arrivals = self->rings[ring].at;
    int count = self->rings[ring].count;
    self->queued -= count;
    self->rings[ring].count = 0;
    if (!VEC_RESERVE(self->offered_cells, AT_ONCE * LANES) || !VEC_RESERVE(self->offered_times, AT_ONCE * LANES))
        return false;
    for (int first = 0; first < count; first += AT_ONCE) {
        arrival current[AT_ONCE];
        int kept = keep_current(self, arrivals + first, MIN(AT_ONCE, count - first), current);
        if (!take_offers(self, make_offers(self, current, kept))) return false;
    }
    return true;
}
