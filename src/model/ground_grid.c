/* Ground that is a grid of cells. Its regions are the same for 4 and 8 moves, as a diagonal step needs the cells beside
 * it. They are filled a run of a row at a time (Smith, 1979), and then joined over edges that wrap and by links,
 * whatever their direction. */
#include "model/steps.h"

/* Adds the cells past any stairs beside a cell to the seeds. False if memory runs out, as for the next. */
static bool seed_past_stairs(const sortie_map *map, int x, int y, int_vec *seeds) {
    for (int heading = EAST; heading <= NORTH; heading++) {
        int dx = heading_dx(heading), dy = heading_dy(heading);
        if (map_is_stairs(map, map_cell(map, x + dx, y + dy)) && sortie_map_cost(map, x + 2 * dx, y + 2 * dy) &&
            !VEC_PUSH(*seeds, (y + 2 * dy) * map->width + x + 2 * dx))
            return false;
    }
    return true;
}

/* Labels the run of floor that holds a seed, and adds a seed for each run that it touches. */
static bool fill_run(const sortie_map *map, int seed, int region, int *labels, int_vec *seeds) {
    if (labels[seed]) return true;
    int width = map->width, y = seed / width, left = seed % width, right = left;
    const uint8_t *costs = map->costs.at + map_cell(map, 0, y);
    while (costs[left - 1]) left--;
    while (costs[right + 1]) right++;
    for (int x = left; x <= right; x++) labels[y * width + x] = region;
    for (int dy = -1; dy <= 1; dy += 2) {
        const uint8_t *beside = costs + (ptrdiff_t)dy * map->stride;
        for (int x = left, row = (y + dy) * width; x <= right; x++)
            if (beside[x] && (x == left || !beside[x - 1]) && !labels[row + x] && !VEC_PUSH(*seeds, row + x))
                return false;
    }
    for (int x = left; map->stairs.count && x <= right; x++)
        if (!seed_past_stairs(map, x, y, seeds)) return false;
    return true;
}

/* The lowest region that is joined to the one at `cell`. */
static int lowest_joined(const sortie_map *map, const int *labels, int *joined, int cell) {
    int region = labels[map_y(map, cell) * map->width + map_x(map, cell)];
    while (joined[region] != region) region = joined[region] = joined[joined[region]];
    return region;
}

static void join(const sortie_map *map, const int *labels, int *joined, int cell, int other) {
    int a = lowest_joined(map, labels, joined, cell), b = lowest_joined(map, labels, joined, other);
    if (a && b) joined[MAX(a, b)] = MIN(a, b);
}

static void join_over_edges(const sortie_map *map, const map_floor *own, const int *labels, int *joined) {
    int right = own->left + own->width - 1;
    for (int y = 0; map->ways.wraps_x && y < own->height; y++)
        join(map, labels, joined, map_cell(map, own->left, y), map_cell(map, right, y));
    for (int x = own->left; map->ways.wraps_y && x <= right; x++)
        join(map, labels, joined, map_cell(map, x, 0), map_cell(map, x, own->height - 1));
}

/* Returns how many regions are left, or -1 if memory runs out. */
static int join_linked(const sortie_map *map, int regions, int *labels) {
    int *joined = NEW(int, regions + 1), left = 0; /* by region: a lower one, or itself; at last its new label */
    if (!joined) return -1;
    for (int region = 0; region <= regions; region++) joined[region] = region;
    for (int i = 0; i < map->ways.links.count; i++)
        join(map, labels, joined, map->ways.links.at[i].from, map->ways.links.at[i].to);
    for (int i = 0; i < MAX(map->floors.count, 1); i++)
        join_over_edges(map, map_floor_of(map, (sortie_position){.floor = i}), labels, joined);
    for (int region = 1; region <= regions; region++)
        joined[region] = joined[region] == region ? ++left : joined[joined[region]];
    for (int i = 0; i < map->width * map->height; i++) labels[i] = joined[labels[i]];
    memory_free(joined);
    return left;
}

static int label_regions(const sortie_map *map, int *labels) {
    int_vec seeds = {0};
    int regions = 0;
    bool has_room = true;
    for (int y = 0, index = 0; y < map->height && has_room; y++)
        for (int x = 0; x < map->width && has_room; x++, index++) {
            if (labels[index] || !map_is_floor(map, x, y)) continue;
            has_room = fill_run(map, index, ++regions, labels, &seeds);
            while (has_room && seeds.count) has_room = fill_run(map, seeds.at[--seeds.count], regions, labels, &seeds);
        }
    VEC_FREE(seeds);
    if (!has_room) return -1;
    return ways_shortcuts(&map->ways) ? join_linked(map, regions, labels) : regions;
}

static void spread(reach_search *search, uint8_t mark, const step_graph *graph) {
    reach_begin(search, mark);
    while (search->pending_count) {
        int cell = search->pending[--search->pending_count];
        FOR_EACH_WALK (heading, graph, cell) reach_visit(search, cell + heading_offset(heading, graph->map->stride));
        FOR_EACH_JUMP (i, graph, cell) {
            if (mark == SORTIE_GETS_THERE) search->marks[graph->jumps.at[i].via] |= STOOD_ON;
            reach_visit(search, graph->jumps.at[i].to);
        }
    }
}

static bool mark_reach(reach_search *search) {
    step_graph forwards = {0}, backwards = {0};
    bool built = step_graph_build(&forwards, search->mission) && step_graph_reverse(&backwards, &forwards);
    if (built) {
        spread(search, SORTIE_GETS_THERE, &forwards);
        spread(search, SORTIE_GETS_BACK, &backwards);
    }
    step_graph_free(&forwards);
    step_graph_free(&backwards);
    return built;
}

const ground_kind GRID_GROUND = {"a grid", .has_cells = true, .label_regions = label_regions, .mark_reach = mark_reach};
