/* Among specks, a shortest way hardly ever turns back. So the map is combed outwards from the sources, a line at a
 * time: columns to the right and left, then rows down and up. The rows also try every walk against the grain, and
 * Dijkstra's algorithm mends what follows from the few that help. */
#include "base/lanes.h"
#include "travel/comb/comb.h"

#include <stdlib.h>

enum { HEAD_START = 100, MARGIN = 8, CELLS_A_REPAIR = 8, CELL_WORK = 6, REPAIR_WORK = 150 };

/* The headings from a cell to its neighbours in the line behind, and in its own. */
typedef struct {
    int behind, behind_before, behind_after, before, after;
} grain;

static const grain RIGHTWARDS = {WEST, NORTH_WEST, SOUTH_WEST, NORTH, SOUTH};
static const grain LEFTWARDS = {EAST, NORTH_EAST, SOUTH_EAST, NORTH, SOUTH};
static const grain DOWNWARDS = {NORTH, NORTH_WEST, NORTH_EAST, WEST, EAST};
static const grain UPWARDS = {SOUTH, SOUTH_WEST, SOUTH_EAST, WEST, EAST};

/* Lowers the times of a cell's neighbours, and queues those that gain by the earliest time that fell. */
static void spread(comb *self, int cell) {
    lanes *times = (lanes *)self->times;
    FOR_EACH_WALK (heading, self->steps, cell) {
        int next = cell + heading_offset(heading, self->steps->map->stride);
        lanes old = times[next], better = lanes_min(old, times[cell] + self->lengths[UINT8_MAX][heading]);
        if (!words_any((words)(old ^ better))) continue;
        times[next] = better;
        signed_lanes fallen = (signed_lanes)(better | lanes_equal(old, better) >> 1); /* the others are INT32_MAX */
        self->failed |= !heap_push(&self->queue, -signed_greatest(-fallen), next);
    }
}

static bool repair(comb *self, int64_t most, meter *account) {
    for (; self->queue.count && most > 0; most--) {
        spread(self, heap_pop(&self->queue).item);
        if (!meter_spend(account, REPAIR_WORK)) return false;
    }
    return !self->failed || meter_out_of_memory(account);
}

/* Each cell takes times from the line behind, and from both sides. With `checks`, it offers them back as well. */
ALWAYS_INLINE void comb_line(comb *self, int first, int count, grain way, bool checks) {
    const uint8_t *walks = self->steps->walks.at;
    lanes *times = (lanes *)self->times;
    ptrdiff_t stride = self->steps->map->stride, cell = first;
    ptrdiff_t along = heading_offset(way.after, (int)stride), back = heading_offset(way.behind, (int)stride);
    lanes last = times[cell - along], before = times[cell + back - along], behind = times[cell + back];
    for (ptrdiff_t end = first + count * along; cell < end; cell += along) {
        const uint32_t *length = self->lengths[walks[cell]];
        lanes after = times[cell + back + along];
        __builtin_prefetch((const char *)&times[cell] - (way.after == SOUTH ? 2 : 1) * back * (int)sizeof *times);
        lanes best = lanes_min(lanes_min(times[cell], behind + length[way.behind]),
                               lanes_min(before + length[way.behind_before], after + length[way.behind_after]));
        times[cell] = last = lanes_min(best, last + length[way.before]);
        before = behind, behind = after;
    }
    while ((cell -= along) >= first) {
        const uint32_t *length = self->lengths[walks[cell]];
        times[cell] = last = lanes_min(times[cell], last + length[way.after]);
        if (!checks) continue;
        const lanes *there = &times[cell + back];
        lanes gains = (lanes_min(there[0], last + length[way.behind]) ^ there[0]) |
                      (lanes_min(there[-along], last + length[way.behind_before]) ^ there[-along]) |
                      (lanes_min(there[along], last + length[way.behind_after]) ^ there[along]);
        if (words_any((words)gains)) spread(self, (int)cell);
    }
}

static comb_box widen(comb_box box, int by, comb_box within) {
    return (comb_box){MAX(box.left - by, within.left), MAX(box.top - by, within.top), MIN(box.right + by, within.right),
                      MIN(box.bottom + by, within.bottom)};
}

/* Only in the wedge where ways run more across than up or down; the rows do the rest. */
ALWAYS_INLINE bool comb_columns(comb *self, comb_box home, int from, int to, grain way, meter *account) {
    for (int done = 0; done <= abs(to - from); done++) {
        comb_box wedge = widen(home, done * 3 / 4, self->window);
        int x = from - done * heading_dx(way.behind), count = wedge.bottom - wedge.top + 1;
        comb_line(self, map_cell(self->steps->map, x, wedge.top), count, way, false);
        if (!meter_spend(account, (int64_t)CELL_WORK * count)) return false;
    }
    return true;
}

ALWAYS_INLINE bool comb_rows(comb *self, int from, int rows, grain way, bool checks, meter *account) {
    for (int done = 0, count = self->window.right - self->window.left + 1; done < rows; done++) {
        int y = from - done * heading_dy(way.behind);
        comb_line(self, map_cell(self->steps->map, self->window.left, y), count, way, checks);
        if (!meter_spend(account, (int64_t)CELL_WORK * count)) return false;
    }
    return true;
}

/* Sets the window, and the times in it and next to it. Returns the box around the sources. */
static comb_box begin(comb *self, const int *sources, int count) {
    const sortie_map *map = self->steps->map;
    comb_box home = {map->width, map->height, 0, 0};
    for (int lane = 0; lane < count; lane++) {
        int x = map_x(map, sources[lane]), y = map_y(map, sources[lane]);
        home = (comb_box){MIN(home.left, x), MIN(home.top, y), MAX(home.right, x), MAX(home.bottom, y)};
    }
    self->window = widen(home, self->reach, (comb_box){0, 0, map->width - 1, map->height - 1});
    lanes cap = lanes_of(self->cap), *times = (lanes *)self->times;
    for (int y = self->window.top - 1; y <= self->window.bottom + 1; y++) {
        int end = map_cell(map, self->window.right + 1, y);
        for (int cell = map_cell(map, self->window.left - 1, y); cell <= end; cell++) times[cell] = cap;
    }
    self->queue.count = 0;
    for (int lane = 0; lane < count; lane++) {
        self->times[sources[lane]][lane] = 0;
        spread(self, sources[lane]);
    }
    return widen(home, MARGIN, self->window);
}

bool KERNEL(comb_search)(comb *self, const int *sources, int count, meter *account) {
    comb_box home = begin(self, sources, count), all = self->window;
    int64_t cells = (int64_t)(all.right - all.left + 1) * (all.bottom - all.top + 1);
    return repair(self, (int64_t)HEAD_START * count, account) && /* a source in a pocket has to turn back at first */
           comb_columns(self, home, home.left, all.right, RIGHTWARDS, account) &&
           comb_columns(self, home, home.right, all.left, LEFTWARDS, account) &&
           comb_rows(self, home.top, home.bottom - home.top + 1, DOWNWARDS, false, account) &&
           comb_rows(self, home.bottom + 1, all.bottom - home.bottom, DOWNWARDS, true, account) &&
           comb_rows(self, home.bottom, home.bottom - all.top + 1, UPWARDS, true, account) &&
           repair(self, (int64_t)HEAD_START * COMB_LANES + cells / CELLS_A_REPAIR, account) && !self->queue.count;
}
