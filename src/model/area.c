/* A polygon is filled by scan lines, with a list of the edges that reach the present row (Wylie, Romney, Evans and
 * Erdahl, 1967). */
#include "model/area.h"

#include <math.h>
#include <stdlib.h>

static const double HAIR = 1e-7; /* of a cell: a centre so near an outline is on it */

/* A whole number of cells, brought to within one of a side of that length. */
static int near_side(double whole, int side) {
    return (int)CLAMP(whole, -1, side);
}

static int visit_rectangle(const sortie_map *map, const sortie_position *corners, run_visitor *visit, void *context) {
    sortie_position a = map_cell_under(map, corners[0]), b = map_cell_under(map, corners[1]);
    int left = near_side(fmin(a.x, b.x), map->width), right = near_side(fmax(a.x, b.x), map->width);
    int top = near_side(fmin(a.y, b.y), map->height), bottom = near_side(fmax(a.y, b.y), map->height), count = 0;
    int length = MIN(right, map->width - 1) - MAX(left, 0) + 1;
    for (int y = MAX(top, 0); length > 0 && y <= MIN(bottom, map->height - 1); y++, count += length)
        if (!visit(context, MAX(left, 0), y, length)) return -1;
    return count;
}

typedef struct {
    sortie_position a, b; /* in cells */
    int top, bottom;      /* no row outside these meets it */
} edge;

/* An event is a column times EVENT_KINDS, plus what happens just before the centre of that column. */
enum { OUTLINE_BEGINS, CROSSING, OUTLINE_ENDS, EVENT_KINDS };

/* Adds at most three events of row `y`, and returns their end. */
static int *add_events(sortie_position a, sortie_position b, int y, int width, int *events) {
    bool a_is_on = fabs(a.y - y) <= HAIR, b_is_on = fabs(b.y - y) <= HAIR;
    bool crosses = (a.y > y + HAIR) != (b.y > y + HAIR);
    if (!crosses && !a_is_on) return events;
    double x = a_is_on ? a.x : b_is_on ? b.x : a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
    double other = b_is_on ? b.x : x;
    if (crosses) *events++ = MAX(near_side(ceil(x), width), 0) * EVENT_KINDS + CROSSING;
    int first = MAX(near_side(ceil(MIN(x, other) - HAIR), width), 0);
    int last = MIN(near_side(floor(MAX(x, other) + HAIR), width), width - 1);
    if (first > last) return events;
    *events++ = first * EVENT_KINDS + OUTLINE_BEGINS;
    *events++ = (last + 1) * EVENT_KINDS + OUTLINE_ENDS;
    return events;
}

static int by_value(const void *a, const void *b) {
    return COMPARE(*(const int *)a, *(const int *)b);
}

static int by_top(const void *a, const void *b) {
    return COMPARE(((const edge *)a)->top, ((const edge *)b)->top);
}

/* A centre is inside if the outline crosses its row an odd number of times to the left of it. Returns as area_visit. */
static int visit_row(int *events, int event_count, int y, run_visitor *visit, void *context) {
    if (event_count > 2) qsort(events, event_count, sizeof *events, by_value);
    else if (event_count == 2 && events[0] > events[1]) SWAP(int, events[0], events[1]);
    int count = 0, outlines = 0, from = 0;
    bool is_inside = false;
    for (int i = 0; i < event_count; i++) {
        int x = events[i] / EVENT_KINDS, kind = events[i] % EVENT_KINDS;
        if ((is_inside || outlines) && x > from) {
            if (!visit(context, from, y, x - from)) return -1;
            count += x - from;
        }
        from = x;
        is_inside ^= kind == CROSSING;
        outlines += (kind == OUTLINE_BEGINS) - (kind == OUTLINE_ENDS);
    }
    return count;
}

static void list_edges(const sortie_map *map, const sortie_zone *zone, edge *edges) {
    for (int i = 0; i < zone->corner_count; i++) {
        sortie_position a = map_in_cells(map, zone->corners[i]);
        sortie_position b = map_in_cells(map, zone->corners[(i + 1) % zone->corner_count]);
        edges[i] =
            (edge){a, b, near_side(floor(MIN(a.y, b.y)), map->height), near_side(ceil(MAX(a.y, b.y)), map->height)};
    }
    qsort(edges, zone->corner_count, sizeof *edges, by_top);
}

static int visit_polygon(const sortie_map *map, const sortie_zone *zone, run_visitor *visit, void *context) {
    int edge_count = zone->corner_count, passed = 0, reached = 0; /* the edges between these two are in hand */
    edge *edges = NEW(edge, edge_count);
    int *events = NEW(int, (size_t)EVENT_KINDS *edge_count), count = edges && events ? 0 : -1;
    if (!count) list_edges(map, zone, edges);
    for (int y = count ? 0 : MAX(edges->top, 0); count >= 0 && y < map->height && passed < edge_count; y++) {
        while (reached < edge_count && edges[reached].top <= y) reached++;
        int *end = events;
        for (int i = passed; i < reached; i++) {
            end = add_events(edges[i].a, edges[i].b, y, map->width, end);
            if (edges[i].bottom <= y) edges[i] = edges[passed++];
        }
        int in_row = visit_row(events, (int)(end - events), y, visit, context);
        count = in_row < 0 ? -1 : count + in_row;
    }
    memory_free(edges);
    memory_free(events);
    return count;
}

int area_visit(const sortie_map *map, const sortie_zone *zone, run_visitor *visit, void *context) {
    return zone->corner_count == 2 ? visit_rectangle(map, zone->corners, visit, context)
                                   : visit_polygon(map, zone, visit, context);
}
