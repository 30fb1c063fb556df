#include "travel/estimate/links.h"

#include "base/adjacency.h"
#include "travel/wide.h"

#include <stdlib.h>

enum { PLACE_WORK = 80, LINK_WORK = 2, SORT_WORK = 200 };

static point_link turned(point_link link) {
    return (point_link){link.to, link.from, link.time, link.after, link.before, link.via};
}

bool links_add(point_links *links, point_link link) {
    enum { RECENT = 16 }; /* a border repeats its pair */
    if (!links->is_directed && link.from > link.to) link = turned(link);
    for (int i = links->ways.count - 1; i >= MAX(links->ways.count - RECENT, 0); i--) {
        point_link *recent = &links->ways.at[i];
        if (recent->from != link.from || recent->to != link.to) continue;
        if (link.time < recent->time) *recent = link;
        return true;
    }
    return link.from == link.to || VEC_PUSH(links->ways, link);
}

static int by_pair_then_time(const void *left, const void *right) {
    const point_link *a = left, *b = right;
    if (a->from != b->from) return COMPARE(a->from, b->from);
    if (a->to != b->to) return COMPARE(a->to, b->to);
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->before, b->before);
}

static void keep_shortest(point_links *links, ticks limit) {
    point_link *ways = links->ways.at;
    int kept = 0;
    if (!ways) return;
    qsort(ways, links->ways.count, sizeof *ways, by_pair_then_time);
    for (int i = 0; i < links->ways.count; i++) {
        bool repeats = kept && ways[kept - 1].from == ways[i].from && ways[kept - 1].to == ways[i].to;
        if (!repeats && ways[i].time <= limit) ways[kept++] = ways[i];
    }
    links->ways.count = kept;
}

static int by_cell_then_place(const void *left, const void *right) {
    return COMPARE(*(const int64_t *)left, *(const int64_t *)right);
}

static bool link_twins(point_links *links, const table_query *query) {
    int64_t *keys = NEW(int64_t, query->count);
    if (!keys) return false;
    for (int place = 0; place < query->count; place++) keys[place] = (int64_t)query->cells[place] << 32 | place;
    qsort(keys, query->count, sizeof *keys, by_cell_then_place);
    bool has_room = true;
    for (int i = 0, first = 0; i < query->count; i++) {
        int place = (int)(uint32_t)keys[i];
        if (!i || query->cells[place] != query->cells[first]) first = place;
        has_room &= links_add(links, (point_link){first, place}) && links_add(links, (point_link){place, first});
    }
    memory_free(keys);
    return has_room;
}

bool links_finish(point_links *links, const table_query *query, meter *account) {
    if (!link_twins(links, query)) return meter_out_of_memory(account);
    if (!meter_spend(account, SORT_WORK * ((int64_t)links->ways.count + query->count))) return false;
    keep_shortest(links, query->limit);
    return true;
}

/* What brings any useful path within a lane. */
static int choose_shift(const point_links *links, ticks limit) {
    ticks total = 0;
    int shift = 0;
    for (int i = 0; i < links->ways.count; i++) total = MIN(total + links->ways.at[i].time, limit);
    while (total >> shift >= WIDE_FAR / 2) shift++;
    return shift;
}

/* Lengths are rounded up, so that every time is still enough for its way. */
static wide_graph build_graph(const point_links *links, int places, int shift, arena *pool) {
    int *first = TAKE(pool, int, places + 2);
    wide_edge *edges = TAKE(pool, wide_edge, 2 * (size_t)links->ways.count);
    if (pool->failed) return (wide_graph){0};
    for (adjacency lists = adjacency_begin(first, places); adjacency_next_pass(&lists);)
        for (int i = 0; i < links->ways.count; i++) {
            point_link link = links->ways.at[i];
            uint32_t length = (uint32_t)((link.time + ((ticks)1 << shift) - 1) >> shift);
            edges[adjacency_slot(&lists, link.from)] = (wide_edge){link.to, length};
            if (!links->is_directed) edges[adjacency_slot(&lists, link.to)] = (wide_edge){link.from, length};
        }
    return (wide_graph){0, places, first, edges, NULL};
}

static bool close_links(const point_links *links, const table_query *query, int stride, bool avx2, arena *pool,
                        meter *account) {
    int shift = choose_shift(links, query->limit), *along_curve = TAKE(pool, int, query->count);
    wide_graph graph = build_graph(links, query->count, shift, pool);
    wide_state state = {arena_take(pool, query->count, sizeof *state.times), TAKE(pool, bool, query->count)};
    uint64_t *order = TAKE(pool, uint64_t, query->count);
    if (pool->failed) return meter_out_of_memory(account);
    wide_cluster(query->cells, query->count, stride, order);
    for (int i = 0; i < query->count; i++) along_curve[i] = (int)(uint32_t)order[i];
    graph.crosswise = along_curve;
    uint32_t cap = (uint32_t)MIN((query->limit >> shift) + 1, WIDE_FAR);
    for (int first = 0; first < query->count; first += WIDE) {
        const int *sources = along_curve + first, lanes_used = MIN(WIDE, query->count - first);
        wide_reset(state, query->count, cap);
        for (int lane = 0; lane < lanes_used; lane++)
            state.times[sources[lane]][lane] = 0, state.is_dirty[sources[lane]] = true;
        if (!wide_settle(&graph, state, avx2, account) || !meter_spend(account, (int64_t)WIDE * query->count))
            return false;
        for (int lane = 0; lane < lanes_used; lane++)
            for (int row = sources[lane], i = links->is_directed ? 0 : row + 1; row < query->rows && i < query->count;
                 i++)
                table_row(query, row)[i] = state.times[i][lane] < cap ? (ticks)state.times[i][lane] << shift : NEVER;
    }
    for (int i = 0; i < links->ways.count; i++) {
        point_link link = links->ways.at[i];
        if (link.from < query->rows)
            table_row(query, link.from)[link.to] = MIN(table_row(query, link.from)[link.to], link.time);
    }
    return true;
}

bool links_table(const point_links *links, const table_query *query, int stride, bool avx2, meter *account) {
    arena pool = {0};
    bool finished = close_links(links, query, stride, avx2, &pool, account);
    arena_free(&pool);
    return finished && (links->is_directed || table_mirror(query, account));
}

bool link_search_open(link_search *self, const point_links *links, int places, direction way, arena *pool) {
    *self = (link_search){.first = TAKE(pool, int, places + 2),
                          .links = TAKE(pool, point_link, (2 - links->is_directed) * (size_t)links->ways.count),
                          .time = TAKE(pool, ticks, places),
                          .settled = TAKE(pool, int, places),
                          .offered = TAKE_ZEROS(pool, struct link_offer, places),
                          .queue = self->queue};
    if (pool->failed) return false;
    for (int place = 0; place < places; place++) self->time[place] = NEVER;
    for (adjacency lists = adjacency_begin(self->first, places); adjacency_next_pass(&lists);)
        for (int i = 0; i < links->ways.count; i++) {
            point_link link = links->ways.at[i];
            if (way == OUTWARD) self->links[adjacency_slot(&lists, link.from)] = link;
            if (way == INWARD || !links->is_directed) self->links[adjacency_slot(&lists, link.to)] = turned(link);
        }
    return true;
}

bool link_search_run(link_search *self, int source, int enough, int target, meter *account) {
    for (int i = 0; i < self->settled_count; i++) self->time[self->settled[i]] = NEVER;
    self->settled_count = self->queue.count = 0;
    self->searches++;
    int64_t work = 0;
    bool has_room = heap_push(&self->queue, 0, source);
    while (has_room && self->queue.count && self->settled_count < enough) {
        heap_entry top = heap_pop(&self->queue);
        if (self->time[top.item] < NEVER) continue;
        self->time[self->settled[self->settled_count++] = top.item] = top.key;
        if (top.item == target) break;
        work += PLACE_WORK + LINK_WORK * (self->first[top.item + 1] - self->first[top.item]);
        for (int i = self->first[top.item]; i < self->first[top.item + 1]; i++) {
            struct link_offer *known = &self->offered[self->links[i].to],
                              offer = {top.key + self->links[i].time, i, self->searches};
            if (known->search == offer.search && known->time <= offer.time) continue;
            *known = offer;
            has_room &= heap_push(&self->queue, offer.time, self->links[i].to);
        }
    }
    return has_room ? meter_spend(account, work) : meter_out_of_memory(account);
}
