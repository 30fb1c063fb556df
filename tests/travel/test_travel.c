/* Every method of travel, and sortie_mission_reach, against a plain Dijkstra on the public description of the map. */
#include "base/cpu.h"
#include "base/heap.h"
#include "support/missions.h"
#include "support/support.h"
#include "travel/comb/table.h"
#include "travel/fills.h"

#include <math.h>

enum { MOST_POINTS = 70, MOST_PLACES = 30 };

static bool is_sealed(const sortie_mission *mission, int place) {
    for (int i = 0; mission_exits_on_touch(mission) && i < mission->points[SORTIE_GOAL].count; i++)
        if (mission->points[SORTIE_GOAL].at[i].cell == place) return true;
    return false;
}

static bool is_gate(const sortie_mission *mission, int cell) {
    for (int i = 0; i < mission->door_cells.count; i++)
        if (mission->door_cells.at[i] == cell) return true;
    return false;
}

/* INFINITY if no walk leads from one cell to the other. */
static double walk_time(const sortie_mission *mission, int from, int to) {
    const sortie_map *map = mission->map;
    int x = map_x(map, from), y = map_y(map, from), dx = map_x(map, to) - x, dy = map_y(map, to) - y;
    if (abs(dx) > 1 || abs(dy) > 1 || from == to || (dx && dy && mission->rules.moves == 4)) return INFINITY;
    if (!sortie_map_cost(map, x + dx, y + dy) || !sortie_map_cost(map, x + dx, y) || !sortie_map_cost(map, x, y + dy))
        return INFINITY;
    if (dx && dy && (is_gate(mission, from + dx) || is_gate(mission, to - dx))) return INFINITY;
    if (!sortie_map_allows(map, x, y, dx, dy) || !sortie_map_allows(map, x + dx, y + dy, dx, dy)) return INFINITY;
    double cost = (sortie_map_slowness(map, x, y) + sortie_map_slowness(map, x + dx, y + dy)) / 2;
    if (map->ways.costs_on_entry) cost = sortie_map_slowness(map, x + dx, y + dy);
    double side = sortie_map_floor(map, sortie_map_centre(map, x, y).floor).frame.resolution;
    return (dx && dy ? sqrt(2) : 1) * side * cost / mission->rules.speed;
}

typedef struct {
    int to;
    double time;
} move;

/* A state is twice a cell, plus 1 for having walked onto a forced link. Returns how many moves lead on from it. */
static int list_moves(const sortie_mission *mission, int state, move *moves) {
    const sortie_map *map = mission->map;
    int cell = state / 2, count = 0;
    if (is_sealed(mission, cell)) return 0;
    for (int i = 0; i < map->ways.links.count; i++) {
        map_link link = map->ways.links.at[i];
        if (state % 2 && !link.forced) continue;
        if (link.from == cell) moves[count++] = (move){2 * link.to, link.time};
        if (link.to == cell && !link.one_way) moves[count++] = (move){2 * link.from, link.time};
    }
    for (int i = 0; i < 9 && state % 2 == 0; i++) {
        int next = cell + (i / 3 - 1) * map->stride + i % 3 - 1;
        double time = walk_time(mission, cell, next);
        if (isfinite(time))
            moves[count++] = (move){2 * next + (map->ways.is_forced && map->ways.is_forced[next]), time};
    }
    return count;
}

/* Times by state, which the caller frees. */
static double *dijkstra(const sortie_mission *mission, int source) {
    heap queue = {0};
    double *times = NEW(double, 2 * mission->map->costs.count);
    for (int state = 0; state < 2 * mission->map->costs.count; state++) times[state] = INFINITY;
    times[2 * source] = 0;
    for (heap_push(&queue, 0, 2 * source); queue.count;) {
        move moves[64];
        int state = heap_pop(&queue).item;
        if (state / 2 != source && is_gate(mission, state / 2)) continue;
        for (int i = list_moves(mission, state, moves) - 1; i >= 0; i--) {
            double time = times[state] + moves[i].time;
            if (time >= times[moves[i].to]) continue;
            times[moves[i].to] = time;
            heap_push(&queue, (int64_t)(time * 1e6), moves[i].to);
        }
    }
    VEC_FREE(queue);
    return times;
}

/* Rounded down, by a part in 10^7 at most. */
static void assert_time(const travel *paths, ticks units, double truth) {
    double time = units == NEVER ? INFINITY : (double)units * paths->scale.unit;
    if (time > truth * (1 + 1e-12) || time < truth * (1 - 1e-7)) fail_msg("%.12g is not %.12g", time, truth);
    assert_true(units == NEVER || (double)units <= paths->scale.longest);
}

/* Specks, blocks and diagonal bars, which between them have every kind of corner. */
static sortie_map *random_map(rng *random, bool has_terrain) {
    int width = rng_between(random, 1, 135), height = rng_between(random, 1, 6000 / MAX(width, 45));
    uint8_t *costs = NEW(uint8_t, (size_t)width * height);
    int patch = rng_chance(random, 0.5) ? 1 : 37, costs_seed = rng_below(random, 255);
    double specks = rng_chance(random, 0.5) ? 0.4 * rng_unit(random) : 0;
    for (int i = 0; i < width * height; i++)
        costs[i] = rng_chance(random, specks) ? 0
                   : has_terrain
                       ? 1 + (costs_seed + i % width / patch * 97 + i / width / patch * (i % width / patch + 41)) % 255
                       : 1;
    for (int shapes = rng_below(random, has_terrain ? 8 : 40); shapes > 0; shapes--) {
        int left = rng_below(random, width), top = rng_below(random, height), slant = rng_between(random, -2, 2),
            wide = rng_between(random, 1, 9);
        for (int y = top, tall = rng_between(random, 1, 20); y < MIN(top + tall, height); y++, left += slant)
            for (int x = MAX(left, 0); x < MIN(left + wide, width); x++) costs[y * width + x] = 0;
    }
    costs[0] = 1;
    sortie_map *map = sortie_map_create();
    assert_true(sortie_map_fill(map, width, height, costs, NULL));
    memory_free(costs);
    return map;
}

static sortie_map *map_of(int side, uint8_t (*cost_at)(int x, int y, int side)) {
    uint8_t *costs = NEW(uint8_t, (size_t)side * side);
    for (int i = 0; i < side * side; i++) costs[i] = cost_at(i % side, i / side, side);
    sortie_map *map = sortie_map_create();
    assert_true(sortie_map_fill(map, side, side, costs, NULL));
    memory_free(costs);
    return map;
}

static uint8_t pillars(int x, int y, int side) {
    (void)side;
    return x % 7 != 3 || y % 7 != 3;
}

static uint8_t serpent(int x, int y, int side) {
    return y % 2 == 0 || x == (y % 4 == 1 ? side - 1 : 0);
}

static uint8_t slow_serpent(int x, int y, int side) {
    return serpent(x, y, side) * UINT8_MAX;
}

static uint8_t specks(int x, int y, int side) {
    return x + y == 0 || rng_below(&(rng){y * side + x}, 8);
}

static int count_turns(int from, const int_vec *path) {
    int turns = 0;
    for (int i = 1; i < path->count; i++)
        turns += path->at[i] - path->at[i - 1] != path->at[i - 1] - (i > 1 ? path->at[i - 2] : from);
    return turns;
}

/* The least time in which the path can be followed. */
static double follow(const sortie_mission *mission, int from, const int_vec *path) {
    double times[2] = {0, INFINITY};
    for (int step = 0; step < path->count; from = path->at[step++]) {
        double next[2] = {INFINITY, INFINITY};
        move moves[64];
        for (int caught = 0; caught < 2; caught++)
            for (int i = list_moves(mission, 2 * from + caught, moves) - 1; i >= 0; i--)
                if (moves[i].to / 2 == path->at[step])
                    next[moves[i].to % 2] = fmin(next[moves[i].to % 2], times[caught] + moves[i].time);
        times[0] = next[0], times[1] = next[1];
    }
    return times[0];
}

/* Requires a real way whose time lies between two. Returns the number of its turns. */
static int check_trace(travel *paths, int from, int to, ticks least, ticks most, meter *account) {
    int_vec path = {0};
    ticks time;
    assert_true(travel_trace(paths, from, to, 0, &path, &time, account));
    assert_in_range(time, least, most);
    double followed = follow(paths->mission, from, &path);
    if (least == most) assert_time(paths, time, followed);
    assert_true(followed * (1 - 1e-7) <= (double)time * paths->scale.unit);
    assert_int_equal(path.count ? VEC_LAST(path) : from, to);
    for (int i = 0; i + 1 < path.count; i++) assert_false(is_gate(paths->mission, path.at[i]));
    int turns = count_turns(from, &path);
    VEC_FREE(path);
    return turns;
}

static int fills_checked[16]; /* by entry of TABLE_FILLS */

/* The two least times from a place or to it, where the columns after the rows count as one. */
static void find_two_least(const table_query *query, const ticks *times, int place, direction way, ticks least[2]) {
    ticks to_goals = NEVER;
    least[0] = least[1] = NEVER;
    for (int i = query->rows; way == OUTWARD && i < query->count; i++)
        to_goals = MIN(to_goals, times[place * query->count + i]);
    for (int i = 0; i < query->rows; i++) {
        ticks time =
            i == place ? to_goals : times[way == OUTWARD ? place * query->count + i : i * query->count + place];
        if (time > query->limit) continue;
        least[1] = MIN(least[1], MAX(least[0], time));
        least[0] = MIN(least[0], time);
    }
}

/* `whole` has the true times between all the places, with no limit. */
static void check_guarantee(travel *paths, const table_query *query, const ticks *whole, meter *account) {
    int count = query->count, start = query->prizes;
    for (int row = 0; row < query->rows; row++) {
        for (int i = 0; i < count; i++) {
            ticks truth = whole[row * count + i], time = table_row(query, row)[i];
            bool is_near = query->guarantee == EXACT_NEAR_TIMES;
            if (query->guarantee == EXACT_TIMES || (is_near && (row == start || i == start)))
                assert_int_equal(time, truth <= query->limit ? truth : NEVER);
            assert_true(time >= truth);
            if (is_near && whole[row * count + start] + whole[start * count + i] <= query->limit / 2)
                assert_true(time < NEVER);
            if (paths->nature.has_paths && row % (1 + query->rows / 3) == 0 && time < NEVER && i < 6)
                check_trace(paths, query->cells[row], query->cells[i], truth,
                            query->guarantee == ROUGH_TIMES ? time : truth, account);
        }
        for (direction way = OUTWARD; way <= INWARD && query->guarantee != ROUGH_TIMES; way++) {
            ticks got[2], wanted[2];
            find_two_least(query, query->times, row, way, got);
            find_two_least(query, whole, row, way, wanted);
            assert_memory_equal(got, wanted, sizeof got);
        }
    }
}

static void check_each_fill(travel *paths, table_query query, const ticks *whole, meter *account) {
    static ticks times[MOST_POINTS * MOST_POINTS];
    query.times = times;
    for (int i = 0; i < TABLE_FILL_COUNT; i++) {
        const table_fill *way = &TABLE_FILLS[i];
        query.guarantee = way->guarantee;
        if (!way->suits(paths, &query, account)) continue;
        assert_true(way->seconds(paths, &query) >= 0);
        memset(times, -1, sizeof times);
        if (!paths->is_given) grid_begin_table(&paths->grid, query.limit);
        if (way->fill(paths, &query, account)) check_guarantee(paths, &query, whole, account), fills_checked[i]++;
        assert_false(account->stopped);
    }
}

/* The table that travel chooses must agree with Dijkstra's, and every other that suits must keep to its guarantee. */
static void check_query(travel *paths, table_query query, meter *account) {
    static ticks whole[MOST_POINTS * MOST_POINTS];
    int count = query.count;
    assert_true(travel_fill(paths, &(table_query){query.cells, count, count, NEVER - 1, 0, whole}, account));
    for (int row = 0; row < count; row += 1 + count / 3) {
        double *truth = dijkstra(paths->mission, query.cells[row]);
        for (int i = 0; i < count; i++) assert_time(paths, whole[row * count + i], truth[2 * query.cells[i]]);
        memory_free(truth);
    }
    check_each_fill(paths, query, whole, account);
}

/* One where a point may lie; the first cell always is. */
static int random_cell(rng *random, const sortie_map *map) {
    int cell;
    do cell = rng_below(random, map->costs.count);
    while (!map->costs.at[cell] || (map->ways.is_forced && map->ways.is_forced[cell]));
    return cell;
}

static sortie_position position_of(const sortie_map *map, int cell) {
    return sortie_map_centre(map, map_x(map, cell), map_y(map, cell));
}

static void add_ways(rng *random, sortie_map *map, bool adds_zones) {
    static const double COSTS[] = {0, 0, 3, 1.5, 100.0 / 75, 1.234567891}, TIMES[] = {0, 1, 2.5, 0.01234, 40, 1e6};
    int costs = rng_between(random, 1, COUNT_OF(COSTS)), times = rng_between(random, 1, COUNT_OF(TIMES));
    bool is_directed = rng_chance(random, 0.7);
    if (adds_zones && rng_chance(random, 0.3)) assert_true(sortie_map_cost_on_entry(map, NULL));
    for (int zones = rng_below(random, 12); adds_zones && zones > 0; zones--) {
        sortie_position corners[3];
        for (int i = 0; i < 3; i++) corners[i] = position_of(map, random_cell(random, map));
        sortie_zone zone = {corners, rng_between(random, 2, 3), .cost = COSTS[rng_below(random, costs)]};
        if (is_directed && zones % 3 == 0)
            zone.one_way = (sortie_position){rng_between(random, -1, 1), rng_between(random, -2, 2)};
        assert_true(sortie_map_add_zone(map, &zone, NULL) > 0);
    }
    for (int links = rng_below(random, 20) - 5, from = map_cell(map, 0, 0); links > 0; links--) {
        int to = rng_chance(random, 0.3) ? from + 1 : random_cell(random, map);
        sortie_link link = {position_of(map, from), position_of(map, to), TIMES[rng_below(random, times)],
                            is_directed && rng_chance(random, 0.5), is_directed && rng_chance(random, 0.5)};
        link.forced &= MIN(from, to) != map_cell(map, 0, 0);
        if (map->costs.at[to] && to != from) assert_true(sortie_map_add_link(map, &link, NULL));
        if (rng_chance(random, 0.7))
            from = map->costs.at[to] && rng_chance(random, 0.3) ? to : random_cell(random, map);
    }
}

/* Of unlike resolutions, some with ways of their own. */
static sortie_map *random_floors(rng *random) {
    static const double RESOLUTIONS[] = {0.05, 0.1, 0.075, 0.0612345};
    sortie_map *grids[2], *map = sortie_map_create();
    for (int i = 0; i < COUNT_OF(grids); i++) {
        grids[i] = random_map(random, false);
        if (!i && rng_chance(random, 0.5)) add_ways(random, grids[i], true);
        if (grids[0]->ways.costs_on_entry) assert_true(sortie_map_cost_on_entry(grids[i], NULL));
        sortie_frame frame = {RESOLUTIONS[rng_below(random, COUNT_OF(RESOLUTIONS))], {i, -3 * i}, i};
        assert_true(sortie_map_set_frame(grids[i], &frame, NULL));
    }
    assert_true(sortie_map_join_floors(map, 2, (const sortie_map *const *)grids, (const char *[]){"a", "b"}, NULL));
    for (int i = 0; i < COUNT_OF(grids); i++) sortie_map_destroy(grids[i]);
    return map;
}

/* Takes over the map. */
static sortie_mission *mission_on(sortie_map *map, int moves, double speed) {
    sortie_mission *mission = sortie_mission_create();
    sortie_mission_reset(mission, map);
    sortie_map_destroy(map);
    mission->rules.moves = moves;
    mission->rules.speed = speed;
    return mission;
}

static void add_point(sortie_mission *mission, sortie_kind kind, sortie_position at) {
    assert_true(sortie_mission_add(mission, kind, &(sortie_point){.at = at}, NULL));
}

/* The first cell is the start, and the second the goal. */
static void check_reach(const sortie_mission *mission, const int *cells, int count) {
    const sortie_map *map = mission->map;
    uint8_t *reach = NEW(uint8_t, (size_t)map->width * map->height);
    double *there = dijkstra(mission, cells[0]), *back = dijkstra(mission, cells[count - 1]);
    assert_true(sortie_mission_reach(mission, reach, NULL));
    for (int i = 0; i < map->width * map->height; i++) {
        int cell = map_cell(map, i % map->width, i / map->width);
        assert_int_equal(!!(reach[i] & SORTIE_GETS_THERE), fmin(there[2 * cell], there[2 * cell + 1]) < INFINITY);
        if (cell == cells[count - 1]) assert_int_equal(!!(reach[i] & SORTIE_GETS_BACK), back[2 * cells[1]] < INFINITY);
    }
    memory_free(there);
    memory_free(back);
    memory_free(reach);
}

/* Makes doors of those cells, and of a few more, where the mission allows them. */
static void add_doors(rng *random, travel *paths, sortie_mission *mission, const int *cells, int count) {
    for (int i = 0; i < count + 20; i++) {
        int cell = i < count ? cells[i] : random_cell(random, mission->map);
        sortie_position at = position_of(mission->map, cell);
        sortie_mission_add_door(mission, &(sortie_door){.cells = &at, .cell_count = 1, .key = "a", .count = 1}, NULL);
    }
    assert_true(mission->door_cells.count > 0);
    travel_open(paths, mission, paths->threads, paths->grid.avx2);
    travel_mind_gates(paths);
}

static void tables_and_paths_are_shortest(void **state) {
    (void)state;
    travel paths = {0};
    limits shared;
    sortie_options options = limited_to(0);
    meter account;
    meter_start(&account, &shared, &options);
    for (int seed = 0; seed < MAX(instances(420), 84); seed++) { /* fewer would leave some fill unchecked */
        rng random = {seed};
        bool has_ways = seed % 7 < 3, has_floors = seed % 11 == 9;
        sortie_map *map = has_floors       ? random_floors(&random)
                          : seed % 70 == 4 ? map_of(60, specks)
                                           : random_map(&random, seed % 5 == 0);
        if (has_ways || has_floors) add_ways(&random, map, !has_floors);
        sortie_mission *mission = mission_on(map, rng_chance(&random, 0.5) ? 4 : 8, seed % 4 ? 1 : 0.7);
        int count = rng_between(&random, 2, seed % 3 ? MOST_POINTS : 3), cells[MOST_POINTS] = {0};
        for (int i = 0; i < count; i++) cells[i] = random_cell(&random, map);
        add_point(mission, SORTIE_START, position_of(map, cells[0]));
        add_point(mission, SORTIE_GOAL, position_of(map, cells[1]));
        assert_true(sortie_mission_set(mission, SORTIE_EXIT_ON_TOUCH, has_ways && rng_chance(&random, 0.3), NULL));
        travel_open(&paths, mission, 1 + seed % 3, seed % 2 && cpu_has_avx2());
        ticks limit = rng_chance(&random, 0.3) ? rng_below(&random, 100) * (ticks)paths.scale.step : NEVER - 1;
        table_query query = {cells, count, rng_between(&random, count / 2, count), limit};
        query.prizes = rng_below(&random, query.rows);
        check_reach(mission, cells, count);
        if (seed % 6 == 1) add_doors(&random, &paths, mission, cells + 2, (count - 1) / 2);
        check_query(&paths, query, &account);
        sortie_mission_destroy(mission);
    }
    travel_free(&paths);
}

/* What travel should make of a table, by Floyd and Warshall's algorithm. */
static void expect_times(const sortie_mission *mission, int count, double *times) {
    for (int i = 0; i < count * count; i++)
        times[i] = i / count == i % count ? 0 : is_sealed(mission, i / count) ? INFINITY : times[i];
    for (int via = 0; mission_passes_through(mission) && via < count; via++)
        for (int i = 0; i < count * count; i++)
            times[i] = fmin(times[i], times[i / count * count + via] + times[via * count + i % count]);
}

static void given_tables_keep_their_directions(void **state) {
    (void)state;
    travel paths = {0};
    limits shared;
    sortie_options options = limited_to(0);
    meter account;
    meter_start(&account, &shared, &options);
    for (int seed = 0; seed < 200; seed++) {
        rng random = {seed};
        int count = rng_between(&random, 2, MOST_PLACES), places[MOST_PLACES];
        double times[MOST_PLACES * MOST_PLACES], gaps = rng_unit(&random);
        for (int i = 0; i < count * count; i++)
            times[i] = seed % 2 && i % count < i / count ? times[i % count * count + i / count]
                       : rng_chance(&random, gaps)       ? INFINITY
                                                         : rng_below(&random, 500) / 10.0;
        sortie_map *map = sortie_map_create();
        assert_true(sortie_map_fill_table(map, count, times, NULL));
        assert_true(sortie_map_table_time(map, 1, 0) == times[count] && sortie_map_table_time(map, 0, 1) == times[1]);
        sortie_mission *mission = mission_on(map, 4, 2);
        add_point(mission, SORTIE_GOAL, (sortie_position){1, 0});
        assert_true(sortie_mission_set(mission, SORTIE_EXIT_ON_TOUCH, seed % 3 == 0, NULL));
        assert_true(sortie_mission_set(mission, SORTIE_PASS_THROUGH, seed % 5 < 3, NULL));
        expect_times(mission, count, times);
        ticks measured[MOST_PLACES * MOST_PLACES];
        for (int i = 0; i < count; i++) places[i] = rng_below(&random, count);
        travel_open(&paths, mission, 1, false);
        assert_true(travel_fill(&paths, &(table_query){places, count, count, NEVER - 1, 0, measured}, &account));
        for (int i = 0; i < count * count; i++)
            assert_time(&paths, measured[i], times[places[i / count] * count + places[i % count]] / 2);
        check_each_fill(&paths, (table_query){places, count, count, NEVER - 1}, measured, &account);
        sortie_mission_destroy(mission);
    }
    travel_free(&paths);
}

/* Returns the turns of the way between opposite corners, after checking a table with the other two. */
static int cross(sortie_map *map, int moves, int last_y) {
    travel paths = {0};
    limits shared;
    sortie_options options = limited_to(0);
    meter account;
    meter_start(&account, &shared, &options);
    int cells[] = {map_cell(map, 0, 0), map_cell(map, map->width - 1, last_y), map_cell(map, 0, last_y),
                   map_cell(map, map->width - 1, 0)};
    sortie_mission *mission = mission_on(map, moves, 1);
    ticks times[16];
    travel_open(&paths, mission, 1, cpu_has_avx2());
    assert_true(travel_fill(&paths, &(table_query){cells, 4, 4, NEVER - 1, 0, times}, &account));
    double *truth = dijkstra(mission, cells[0]);
    for (int i = 0; i < 4; i++) assert_time(&paths, times[i], truth[2 * cells[i]]);
    int turns = check_trace(&paths, cells[0], cells[1], times[1], times[1], &account);
    memory_free(truth);
    travel_free(&paths);
    sortie_mission_destroy(mission);
    return turns;
}

static sortie_map *with_a_way(sortie_map *map) {
    assert_true(sortie_map_direct(map, 0, 0, (sortie_position){1, 0}, NULL));
    return map;
}

static void paths_turn_seldom(void **state) {
    (void)state;
    assert_int_equal(cross(map_of(20, pillars), 4, 14), 1);
    assert_int_equal(cross(map_of(99, pillars), 4, 70), 1);
    assert_int_equal(cross(map_of(99, pillars), 8, 1), 1);
    assert_in_range(cross(with_a_way(map_of(99, pillars)), 4, 70), 1, 2);
}

static void a_way_too_long_for_a_lane_is_still_right(void **state) {
    (void)state;
    assert_int_equal(cross(map_of(401, serpent), 8, 400), 400);
    assert_int_equal(cross(with_a_way(map_of(401, serpent)), 8, 400), 400);
    assert_int_equal(cross(map_of(41, slow_serpent), 8, 40), 40);
}

static void routes_stay_shortest_once_landmarks_guide_them(void **state) {
    (void)state;
    limits shared;
    sortie_options options = limited_to(0);
    meter account;
    meter_start(&account, &shared, &options);
    for (int seed = 0; seed < 4; seed++) {
        rng random = {seed};
        travel paths = {0};
        sortie_map *map = map_of(90, specks);
        sortie_mission *mission = mission_on(map, seed < 2 ? 4 : 8, 1);
        travel_open(&paths, mission, 1, seed % 2 && cpu_has_avx2());
        for (int i = 0; i < 300; i++) {
            int cells[] = {random_cell(&random, map), random_cell(&random, map)};
            ticks times[2];
            assert_true(travel_fill(&paths, &(table_query){cells, 2, 1, NEVER - 1, 0, times}, &account));
            double *truth = dijkstra(mission, cells[0]);
            assert_time(&paths, times[1], truth[2 * cells[1]]);
            if (times[1] < NEVER) check_trace(&paths, cells[0], cells[1], times[1], times[1], &account);
            memory_free(truth);
        }
        assert_non_null(landmarks_of(corner_graph_of(map, mission->rules.moves, INFINITY, &account), &account));
        travel_free(&paths);
        sortie_mission_destroy(mission);
    }
}

/* Whether the method takes the job; if so, its times are checked. */
static bool combs_rightly(sortie_mission *mission, table_query query, int threads, bool avx2) {
    static ticks times[MOST_POINTS * MOST_POINTS];
    travel paths = {0};
    limits shared;
    sortie_options options = limited_to(0);
    meter account;
    meter_start(&account, &shared, &options);
    travel_open(&paths, mission, threads, avx2);
    query.times = times;
    bool is_done = comb_table(mission, &query, threads, avx2, &account);
    for (int row = 0; is_done && row < query.rows; row++) {
        double *truth = dijkstra(mission, query.cells[row]), latest = ((double)query.limit + 0.5) * paths.scale.unit;
        for (int i = row + 1; i < query.count; i++) {
            double time = truth[2 * query.cells[i]];
            assert_time(&paths, table_row(&query, row)[i], time <= latest ? time : INFINITY);
        }
        memory_free(truth);
    }
    travel_free(&paths);
    sortie_mission_destroy(mission);
    return is_done;
}

static void combing_is_exact_on_any_map_or_gives_up(void **state) {
    (void)state;
    int done = 0;
    for (int seed = 0; seed < 150; seed++) {
        rng random = {seed};
        sortie_map *map = seed % 10 ? random_map(&random, false) : map_of(170, specks);
        int count = rng_between(&random, 2, 20), cells[MOST_POINTS], moves = seed % 3 ? 8 : 4;
        for (int i = 0; i < count; i++) cells[i] = random_cell(&random, map);
        ticks limit = rng_chance(&random, 0.4) ? rng_below(&random, 60) * metric_step(map, moves) : NEVER - 1;
        done += combs_rightly(mission_on(map, moves, 1), (table_query){cells, count, count - seed % 2, limit},
                              1 + seed % 3, rng_chance(&random, 0.5) && cpu_has_avx2());
    }
    assert_in_range(done, 100, 149);
    for (int moves = 4; moves <= 8; moves += 4) { /* with 8, the way is too long for a lane */
        sortie_map *map = map_of(401, serpent);
        int ends[] = {map_cell(map, 0, 0), map_cell(map, 400, 400)};
        assert_int_equal(combs_rightly(mission_on(map, moves, 1), (table_query){ends, 2, 1, NEVER - 1}, 1, false),
                         moves == 4);
    }
}

static void only_specks_suit_combing(void **state) {
    (void)state;
    sortie_map *maps[] = {map_of(99, specks), map_of(99, serpent), map_of(99, pillars)};
    for (int i = 0; i < COUNT_OF(maps); i++) {
        assert_int_equal(comb_suits(maps[i]), i == 0);
        sortie_map_destroy(maps[i]);
    }
}

static void every_fill_was_checked(void **state) {
    (void)state;
    for (int i = 0; i < TABLE_FILL_COUNT; i++)
        if (!fills_checked[i]) fail_msg("no test filled a table by %s", TABLE_FILLS[i].name);
}

static uint8_t rough(int x, int y, int side) {
    return 1 + rng_below(&(rng){y * side + x}, 9);
}

/* Fills a table of random places, of which the last is no prize, under a work limit. Returns its guarantee. */
static guarantee fill_within(travel *paths, double seconds, int count) {
    static ticks times[MOST_POINTS * MOST_POINTS], whole[MOST_POINTS * MOST_POINTS];
    int cells[MOST_POINTS];
    rng random = {1};
    for (int i = 0; i < count; i++) cells[i] = random_cell(&random, paths->mission->map);
    limits shared;
    sortie_options options = limited_to((int64_t)(1e6 * seconds));
    meter account;
    meter_start(&account, &shared, &options);
    meter unlimited = meter_unlimited(&shared);
    travel_open(paths, paths->mission, 1, cpu_has_avx2());
    assert_true(travel_fill(paths, &(table_query){cells, count, count, NEVER - 1, 0, whole}, &unlimited));
    travel_open(paths, paths->mission, 1, cpu_has_avx2());
    table_query query = {cells, count, count, NEVER - 1, 0, times, ROUGH_TIMES, count - 1};
    assert_true(travel_fill(paths, &query, &account));
    assert_true(meter_left(&account) > 0);
    check_guarantee(paths, &query, whole, &unlimited);
    return query.guarantee;
}

static void less_time_gives_a_weaker_guarantee(void **state) {
    (void)state;
    sortie_mission *mission = mission_on(map_of(200, rough), 8, 1);
    travel paths = {.mission = mission};
    assert_int_equal(fill_within(&paths, 1, MOST_POINTS), EXACT_TIMES);
    assert_int_equal(fill_within(&paths, 0.1, MOST_POINTS), EXACT_NEAR_TIMES);
    assert_int_equal(fill_within(&paths, 0.01, MOST_POINTS), ROUGH_TIMES);
    travel_free(&paths);
    sortie_mission_destroy(mission);
}

static uint8_t upright_serpent(int x, int y, int side) {
    return serpent(y, x, side);
}

/* A sweep takes far longer over ways that wind than it is forecast to. */
static void an_exact_fill_that_overruns_gives_way_to_an_estimate(void **state) {
    (void)state;
    sortie_mission *mission = mission_on(with_a_way(map_of(199, upright_serpent)), 4, 1);
    travel paths = {0};
    limits shared;
    sortie_options options = limited_to(0);
    meter account;
    meter_start(&account, &shared, &options);
    travel_open(&paths, mission, 1, false);
    double forecast = travel_seconds(&paths, MOST_POINTS, NEVER - 1, EXACT_TIMES, &account);
    assert_int_not_equal(fill_within(&paths, 3 * (forecast + travel_tracing_seconds(&paths, MOST_POINTS)), MOST_POINTS),
                         EXACT_TIMES);
    travel_free(&paths);
    sortie_mission_destroy(mission);
}

static void legs_that_share_their_ends_cost_a_few_floods(void **state) {
    (void)state;
    enum { VEHICLES = 100 };
    for (int is_directed = 0; is_directed < 2; is_directed++) {
        sortie_map *map = is_directed ? with_a_way(map_of(150, rough)) : map_of(150, rough);
        int cells[VEHICLES + 2] = {map_cell(map, 5, 5), map_cell(map, 140, 140)};
        rng random = {1};
        for (int i = 0; i < VEHICLES; i++) cells[2 + i] = random_cell(&random, map);
        sortie_mission *mission = mission_on(map, 8, 1);
        static ticks times[(VEHICLES + 2) * (VEHICLES + 2)];
        table_query query = {cells, VEHICLES + 2, VEHICLES + 2, NEVER - 1, 0, times};
        travel paths = {0};
        limits shared;
        sortie_options options = limited_to(0);
        meter filling;
        meter_start(&filling, &shared, &options);
        meter tracing = filling;
        travel_open(&paths, mission, 1, cpu_has_avx2());
        assert_true(travel_fill(&paths, &query, &filling));
        for (int i = 2; i < query.count; i++) {
            check_trace(&paths, cells[0], cells[i], times[i], times[i], &tracing);
            check_trace(&paths, cells[i], cells[1], table_row(&query, i)[1], table_row(&query, i)[1], &tracing);
        }
        assert_true(1e-9 * (double)tracing.work < 7 * grid_flood_seconds(&paths.grid, NEVER));
        travel_free(&paths);
        sortie_mission_destroy(mission);
    }
}

static void there_is_a_route_where_there_is_no_time_to_flood(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_create();
    for (int seed = 0; seed < 8; seed++) {
        field_mission(mission, seed, (field_shape){900, 12, seed % 2 ? 4 : 0, 5, seed & 2 ? 8 : 4});
        for (int x = 0; seed & 4 && x < 900; x++)
            sortie_map_direct((sortie_map *)sortie_mission_map(mission), x, 450, (sortie_position){1, 0}, NULL);
        sortie_options options = limited_to(seed % 3 ? 50000 : 150000);
        const sortie_plan *plan = solve_checked(solver_with(true), mission, &options);
        assert_int_equal(plan->status, SORTIE_FEASIBLE);
        assert_true(plan->score > 0);
    }
    sortie_mission_destroy(mission);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tables_and_paths_are_shortest),
                                       cmocka_unit_test(given_tables_keep_their_directions),
                                       cmocka_unit_test(paths_turn_seldom),
                                       cmocka_unit_test(routes_stay_shortest_once_landmarks_guide_them),
                                       cmocka_unit_test(a_way_too_long_for_a_lane_is_still_right),
                                       cmocka_unit_test(only_specks_suit_combing),
                                       cmocka_unit_test(combing_is_exact_on_any_map_or_gives_up),
                                       cmocka_unit_test(every_fill_was_checked),
                                       cmocka_unit_test(less_time_gives_a_weaker_guarantee),
                                       cmocka_unit_test(an_exact_fill_that_overruns_gives_way_to_an_estimate),
                                       cmocka_unit_test(legs_that_share_their_ends_cost_a_few_floods),
                                       cmocka_unit_test(there_is_a_route_where_there_is_no_time_to_flood)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
