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
    if (a->has_stop != b->has_stop) return COMPARE(a->has_stop, b->has_stop);
    return COMPARE(a->time, b->time);
}

bool link_index_fill(link_index *links, const sortie_map *map) {
    for (int i = 0; i < sortie_map_link_count(map); i++) {
        sortie_link link = sortie_map_link(map, i);
        int from = cell_at(map, link.from), to = cell_at(map, link.to);
        bool has_stop = link.name || link.from.floor != link.to.floor;
        if (!VEC_PUSH(*links, (link_arc){from, to, link.forced, link.time, i, has_stop})) return false;
        if (!link.one_way && !VEC_PUSH(*links, (link_arc){to, from, link.forced, link.time, i, has_stop})) return false;
    }
    if (links->count) qsort(links->at, links->count, sizeof *links->at, compare_arcs);
    return true;
}

/* The first arc that sorts after `key`, or the end. */
static const link_arc *first_after(const link_index *links, link_arc key) {
    int low = 0, high = links->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (compare_arcs(&links->at[middle], &key) <= 0) low = middle + 1;
        else high = middle;
    }
    return links->at + low;
}

/* The same, if it starts on the same cell and is as forced; else NULL. */
static const link_arc *arc_after(const link_index *links, link_arc key) {
    const link_arc *arc = links->count ? first_after(links, key) : NULL;
    return arc && arc < links->at + links->count && arc->from == key.from && arc->forced == key.forced ? arc : NULL;
}

const link_arc *link_index_next(const link_index *links, link_arc like) {
    const link_arc *arc = arc_after(links, like);
    return arc && arc->to == like.to && arc->has_stop == like.has_stop ? arc : NULL;
}

bool link_index_joins(const link_index *links, int from, int to) {
    for (int forced = 0; forced < 2; forced++) {
        const link_arc *arc = arc_after(links, (link_arc){from, to, forced, -INFINITY});
        if (arc && arc->to == to) return true;
    }
    return false;
}

const link_arc *link_index_boarded(const link_index *links, const sortie_map *map, int from, int to, const char *name,
                                   const link_arc *after) {
    if (!links->count) return NULL;
    const link_arc *end = links->at + links->count;
    for (const link_arc *arc = after ? after + 1 : first_after(links, (link_arc){from, -1});
         arc < end && arc->from == from; arc++) {
        const char *own = sortie_map_link(map, arc->link).name;
        if (arc->to == to && arc->has_stop && (!name || (own && !strcmp(own, name)))) return arc;
    }
    return NULL;
}

const link_arc *link_index_forced(const link_index *links, int from) {
    return arc_after(links, (link_arc){.from = from, .to = -1, .forced = true});
}
