#include "check/links.h"

#include "base/numbers.h"
#include "check/points.h"

#include <math.h>
#include <stdlib.h>

static int compare_arcs(const void *first, const void *second) {
    const link_arc *a = first, *b = second;
    if (a->from != b->from) return COMPARE(a->from, b->from);
    if (a->forced != b->forced) return COMPARE(a->forced, b->forced);
    if (a->to != b->to) return COMPARE(a->to, b->to);
    return COMPARE(a->time, b->time);
}

bool link_index_fill(link_index *links, const sortie_map *map) {
    for (int i = 0; i < sortie_map_link_count(map); i++) {
        sortie_link link = sortie_map_link(map, i);
        int from = cell_at(map, link.from), to = cell_at(map, link.to);
        if (!VEC_PUSH(*links, (link_arc){from, to, link.forced, link.time})) return false;
        if (!link.one_way && !VEC_PUSH(*links, (link_arc){to, from, link.forced, link.time})) return false;
    }
    if (links->count) qsort(links->at, links->count, sizeof *links->at, compare_arcs);
    return true;
}

/* The first arc that sorts after `key`, if it starts on the same cell and is as forced; else NULL. */
static const link_arc *arc_after(const link_index *links, link_arc key) {
    int low = 0, high = links->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (compare_arcs(&links->at[middle], &key) <= 0) low = middle + 1;
        else high = middle;
    }
    if (low == links->count) return NULL;
    const link_arc *arc = &links->at[low];
    return arc->from == key.from && arc->forced == key.forced ? arc : NULL;
}

const link_arc *link_index_next(const link_index *links, int from, int to, bool forced, double above) {
    const link_arc *arc = arc_after(links, (link_arc){from, to, forced, above});
    return arc && arc->to == to ? arc : NULL;
}

bool link_index_joins(const link_index *links, int from, int to) {
    return link_index_next(links, from, to, false, -INFINITY) || link_index_next(links, from, to, true, -INFINITY);
}

const link_arc *link_index_forced(const link_index *links, int from) {
    return arc_after(links, (link_arc){.from = from, .to = -1, .forced = true});
}
