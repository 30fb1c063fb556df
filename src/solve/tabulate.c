/* The table of travel times, for its own sake. */
#include "base/error.h"
#include "solve/solver.h"

#include <math.h>
#include <string.h>

static int add_cells(const point_list *points, int *cells, int count) {
    for (int i = 0; cells && i < points->count; i++) cells[count + i] = points->at[i].cell;
    return count + points->count;
}

/* Returns how many rows there are. `cells` may be NULL. */
static int list_cells(const sortie_mission *mission, int *cells) {
    int count = 0;
    for (int kind = 0; kind < POINT_KINDS; kind++) count = add_cells(&mission->points[kind], cells, count);
    for (int i = 0; i < mission->fleet.count; i++) {
        count = add_cells(&mission->fleet.at[i].start, cells, count);
        count = add_cells(&mission->fleet.at[i].goals, cells, count);
    }
    return count;
}

static bool fits_a_table(const sortie_mission *mission, mission_fleet team, sortie_error *error) {
    enum { ENDS = 2 };
    if (list_cells(mission, NULL) > SORTIE_MAX_POINTS + ENDS * team.count)
        return FAIL(error, "a table may have at most %d points", SORTIE_MAX_POINTS);
    for (int i = 1; i < team.count; i++)
        if (team.vehicles[i].rules.speed != team.vehicles->rules.speed)
            return FAIL(error, "vehicles of different speeds have different times, which one table cannot hold; give "
                               "them one speed, or make a table for each vehicle");
    return !fleet_has_own_ways(team) ||
           FAIL(error, "with exit_on_touch, vehicles with different goals have different times, which one "
                       "table cannot hold; turn it off, or make a table for each vehicle");
}

/* A prize that is done may lie on a blocked cell. No search can begin there, so the start stands in for it. */
static sortie_table tabulate(travel *ways, const sortie_mission *mission, arena *pool, meter *account) {
    int count = list_cells(mission, NULL), *cells = TAKE(pool, int, count);
    bool *is_blocked = TAKE(pool, bool, count);
    table_query query = {cells, count, count, NEVER - 1, .times = TAKE(pool, ticks, (size_t)count * count)};
    if (pool->failed) return (sortie_table){count};
    list_cells(mission, cells);
    for (int i = 0; i < count; i++)
        if ((is_blocked[i] = !mission->map->costs.at[cells[i]])) cells[i] = mission_start(ways->mission)->cell;
    if (!travel_fill(ways, &query, account)) return (sortie_table){count};
    ticks *entry = query.times;
    for (int from = 0; from < count; from++)
        for (int to = 0; to < count; to++, entry++) {
            bool has_way = *entry < NEVER && (from == to || !(is_blocked[from] || is_blocked[to]));
            double time = has_way ? (double)*entry * ways->scale.unit : INFINITY;
            memcpy(entry, &time, sizeof time); /* in place, as a table can be large */
        }
    return (sortie_table){count, (const double *)(const void *)query.times, true};
}

const sortie_table *sortie_tabulate(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options,
                                    sortie_error *error) {
    solver_call call;
    if (!solver_begin(solver, mission, options, &call, error)) return NULL;
    sortie_table *table = TAKE(&solver->answers, sortie_table, 1);
    mission_fleet team;
    fleet_of(mission, &team, &solver->answers);
    if (!solver_end(solver, &call, error) || !fits_a_table(mission, team, error)) return NULL;
    solver_open_travel(solver, team.vehicles, &call.account);
    *table = tabulate(&solver->ways, mission, &solver->answers, &call.account);
    return solver_end(solver, &call, error) ? table : NULL;
}
