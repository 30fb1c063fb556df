#include "model/steps.h"

#include <stdlib.h>
#include <string.h>

static bool clear(step_graph *graph, const sortie_map *map, int moves) {
    int cells = map->costs.count;
    if (!VEC_RESIZE(graph->walks, cells) || !VEC_RESIZE(graph->has_jumps, cells)) return false;
    memset(graph->walks.at, 0, cells);
    memset(graph->has_jumps.at, 0, cells);
    graph->map = map;
    graph->moves = moves;
    graph->jumps.count = 0;
    return true;
}

/* A walk needs floor at both ends and on both sides of a diagonal, and neither end may bar its heading. */
static void allow_heading(const sortie_map *map, int heading, uint8_t *restrict walks) {
    const uint8_t *floor = map->costs.at, *barred = map->ways.barred, bit = (uint8_t)(1 << heading);
    int across = heading_dx(heading), down = heading_dy(heading) * map->stride, ahead = across + down;
    int first = map_cell(map, 0, 0), last = map_cell(map, map->width - 1, map->height - 1);
    for (int cell = first; cell <= last; cell++) /* with no branch, so that it runs in vectors */
        walks[cell] |= bit & -((floor[cell] != 0) & (floor[cell + ahead] != 0) & (floor[cell + across] != 0) &
                               (floor[cell + down] != 0));
    if (!barred) return;
    for (int cell = first; cell <= last; cell++) walks[cell] &= ~((barred[cell] | barred[cell + ahead]) & bit);
}

static int cell_ahead(const sortie_map *map, int cell, int heading) {
    return map_neighbour(map, cell, heading_dx(heading), heading_dy(heading));
}

/* The headings in which a step off a cell crosses an edge that wraps. */
static uint8_t headings_over_edge(const step_graph *graph, int cell) {
    uint8_t headings = 0;
    for (int heading = 0; heading < graph->moves; heading++)
        headings |= (cell_ahead(graph->map, cell, heading) != cell + heading_offset(heading, graph->map->stride))
                    << heading;
    return headings;
}

/* A loop over the cells at the edges of each floor of a map that wraps. */
#define FOR_EACH_EDGE_CELL(cell, map)                                                                                  \
    for (int(cell) = (map)->ways.wraps_x || (map)->ways.wraps_y ? (map)->first_place : NO_CELL; (cell) != NO_CELL;     \
         (cell) = next_edge_cell(map, cell))

static int next_edge_cell(const sortie_map *map, int cell) {
    const map_floor *own = map_floor_at(map, map_x(map, cell));
    int y = map_y(map, cell), right = own->left + own->width - 1, last_row = own->height - 1;
    if (map_x(map, cell) < right) return y == 0 || y == last_row ? cell + 1 : map_cell(map, right, y);
    if (y < last_row) return map_cell(map, own->left, y + 1);
    return own->index + 1 < map->floors.count ? map_cell(map, own[1].left, 0) : NO_CELL;
}

/* By the rule of allow_heading. They stay walks until doors and forced links have had their say. */
static void allow_walks_over_edges(step_graph *graph) {
    const sortie_map *map = graph->map;
    const uint8_t *floor = map->costs.at, *barred = map->ways.barred;
    FOR_EACH_EDGE_CELL (cell, map) {
        for (int heading = 0; floor[cell] && heading < graph->moves; heading++) {
            int ahead = cell_ahead(map, cell, heading), across = map_neighbour(map, cell, heading_dx(heading), 0),
                down = map_neighbour(map, cell, 0, heading_dy(heading));
            bool is_barred = barred && (barred[cell] | barred[ahead]) >> heading & 1;
            if (ahead != cell && floor[ahead] && floor[across] && floor[down] && !is_barred)
                graph->walks.at[cell] |= 1 << heading;
        }
    }
}

static bool make_jumps_over_edges(step_graph *graph) {
    FOR_EACH_EDGE_CELL (cell, graph->map) {
        uint8_t over_edge = headings_over_edge(graph, cell);
        FOR_EACH_WALK (heading, graph, cell) {
            int ahead = cell_ahead(graph->map, cell, heading);
            if (over_edge >> heading & 1 &&
                !VEC_PUSH(graph->jumps, (jump){cell, ahead, NO_CELL, heading, 0, {cell, ahead}}))
                return false;
        }
        graph->walks.at[cell] &= ~over_edge;
    }
    return true;
}

static void keep_diagonals_off_doors(step_graph *graph, const sortie_mission *mission) {
    for (int heading = SOUTH_EAST; heading < graph->moves; heading++)
        for (int i = 0; i < mission->door_cells.count; i++) {
            int door = mission->door_cells.at[i];
            graph->walks.at[map_neighbour(graph->map, door, -heading_dx(heading), 0)] &= ~(1 << heading);
            graph->walks.at[map_neighbour(graph->map, door, 0, -heading_dy(heading))] &= ~(1 << heading);
        }
}

static bool add_link(step_graph *graph, int from, int to, const map_link *link) {
    for (int heading = 0; link->forced && heading < graph->moves; heading++) {
        int before = cell_ahead(graph->map, from, heading_opposite(heading));
        bool walks_on = graph->walks.at[before] >> heading & 1;
        if (walks_on && !VEC_PUSH(graph->jumps, (jump){before, to, from, heading, link->time, {before, from}, link}))
            return false;
    }
    return VEC_PUSH(graph->jumps, (jump){from, to, NO_CELL, 0, link->time, .link = link});
}

static bool add_links(step_graph *graph) {
    const map_ways *ways = &graph->map->ways;
    for (int i = 0; i < ways->links.count; i++) {
        const map_link *link = &ways->links.at[i];
        if (!add_link(graph, link->from, link->to, link)) return false;
        if (!link->one_way && !add_link(graph, link->to, link->from, link)) return false;
    }
    for (int i = 0; i < graph->jumps.count; i++) {
        const jump *step = &graph->jumps.at[i];
        if (step->via != NO_CELL) graph->walks.at[step->from] &= ~(1 << step->heading);
    }
    return true;
}

static bool add_stairs(step_graph *graph) {
    const sortie_map *map = graph->map;
    for (int i = 0; i < map->stairs.count; i++)
        for (int heading = EAST; heading <= NORTH; heading++) {
            int cell = map_cell(map, map->stairs.at[i].x, map->stairs.at[i].y),
                ahead = heading_offset(heading, map->stride);
            if (!map->costs.at[cell - ahead] || !map->costs.at[cell + ahead]) continue;
            if (!VEC_PUSH(graph->jumps, (jump){cell - ahead, cell + ahead, cell, heading, 1})) return false;
        }
    return true;
}

static int by_ends_then_time(const void *left, const void *right) {
    const jump *a = left, *b = right;
    if (a->from != b->from) return COMPARE(a->from, b->from);
    if (a->to != b->to) return COMPARE(a->to, b->to);
    if (a->via != b->via) return COMPARE(a->via, b->via);
    if (a->time != b->time) return COMPARE(a->time, b->time);
    return a->heading != b->heading ? COMPARE(a->heading, b->heading) : COMPARE((uintptr_t)a->link, (uintptr_t)b->link);
}

static void index_jumps(step_graph *graph) {
    if (graph->jumps.count) qsort(graph->jumps.at, graph->jumps.count, sizeof(jump), by_ends_then_time);
    for (int i = 0; i < graph->jumps.count; i++) graph->has_jumps.at[graph->jumps.at[i].from] = true;
}

static void seal_goals(step_graph *graph, const sortie_mission *mission) {
    int kept = 0;
    for (int i = 0; i < mission->points[SORTIE_GOAL].count; i++) {
        int cell = mission->points[SORTIE_GOAL].at[i].cell;
        graph->walks.at[cell] = 0;
        graph->has_jumps.at[cell] = false;
    }
    for (int i = 0; i < graph->jumps.count; i++)
        if (graph->has_jumps.at[graph->jumps.at[i].from]) graph->jumps.at[kept++] = graph->jumps.at[i];
    graph->jumps.count = kept;
}

bool step_graph_build(step_graph *graph, const sortie_mission *mission) {
    if (!clear(graph, mission->map, mission->rules.moves)) return false;
    for (int heading = 0; heading < graph->moves; heading++) allow_heading(graph->map, heading, graph->walks.at);
    allow_walks_over_edges(graph);
    keep_diagonals_off_doors(graph, mission);
    if (!add_links(graph) || !make_jumps_over_edges(graph) || !add_stairs(graph)) return false;
    index_jumps(graph);
    if (mission_exits_on_touch(mission)) seal_goals(graph, mission);
    return true;
}

static void reverse_heading(const step_graph *graph, int heading, uint8_t *restrict reversed) {
    const sortie_map *map = graph->map;
    const uint8_t *walks = graph->walks.at, bit = (uint8_t)(1 << heading),
                  back = (uint8_t)(1 << heading_opposite(heading));
    int ahead = heading_offset(heading, map->stride), last = map_cell(map, map->width - 1, map->height - 1);
    for (int cell = map_cell(map, 0, 0); cell <= last; cell++) reversed[cell + ahead] |= walks[cell] & bit ? back : 0;
}

bool step_graph_reverse(step_graph *reversed, const step_graph *graph) {
    if (!clear(reversed, graph->map, graph->moves) || !VEC_RESIZE(reversed->jumps, graph->jumps.count)) return false;
    for (int heading = 0; heading < graph->moves; heading++) reverse_heading(graph, heading, reversed->walks.at);
    for (int i = 0; i < graph->jumps.count; i++) {
        reversed->jumps.at[i] = graph->jumps.at[i];
        SWAP(int, reversed->jumps.at[i].from, reversed->jumps.at[i].to);
    }
    index_jumps(reversed);
    return true;
}

void step_graph_free(step_graph *graph) {
    VEC_FREE(graph->walks);
    VEC_FREE(graph->has_jumps);
    VEC_FREE(graph->jumps);
}

int step_graph_first_jump(const step_graph *graph, int cell) {
    int low = 0, high = graph->jumps.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (graph->jumps.at[middle].from < cell) low = middle + 1;
        else high = middle;
    }
    return low;
}
