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

static bool have_same_goals(const sortie_mission *a, const sortie_mission *b) {
    const point_list *first = &a->points[SORTIE_GOAL], *second = &b->points[SORTIE_GOAL];
    bool same = first->count == second->count;
    for (int i = 0; same && i < first->count; i++) same = first->at[i].cell == second->at[i].cell;
    return same;
}

static bool fits_a_table(const sortie_solver *solver, sortie_error *error) {
    enum { ENDS = 2 };
    if (list_cells(solver->whole, NULL) > SORTIE_MAX_POINTS + ENDS * solver_vehicles(solver))
        return FAIL(error, "a table may have at most %d points", SORTIE_MAX_POINTS);
    for (int i = 1; solver_has_own_ways(solver) && i < solver_vehicles(solver); i++)
        if (!have_same_goals(solver->mission, solver_mission_of(solver, i)))
            return FAIL(error, "with exit_on_touch, vehicles with different goals have different times, which one "
                               "table cannot hold; turn it off, or make a table for each vehicle");
    return true;
}

static void tabulate(sortie_solver *solver) {
    int count = list_cells(solver->whole, NULL);
    arena_clear(&solver->scratch);
    size_t entries = (size_t)count * count;
    int *cells = TAKE(&solver->scratch, int, count);
    table_query query = {cells, count, count, NEVER - 1, 0, TAKE(&solver->scratch, ticks, entries)};
    solver->times = (sortie_table){.count = count};
    if (solver->scratch.failed) {
        meter_out_of_memory(&solver->account);
        return;
    }
    list_cells(solver->whole, cells);
    if (!travel_fill(&solver->ways, &query, &solver->account)) return;

    double unit = solver->ways.scale.unit;
    for (size_t i = 0; i < entries; i++) {
        double time = query.times[i] < NEVER ? (double)query.times[i] * unit : INFINITY;
        memcpy(&query.times[i], &time, sizeof time); /* in place, as a table can be large */
    }
    solver->times.times = (const double *)(const void *)query.times;
    solver->times.complete = true;
}

const sortie_table *sortie_tabulate(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options,
                                    sortie_error *error) {
    if (!solver_begin(solver, mission, options, error) || !fits_a_table(solver, error)) return NULL;
    tabulate(solver);
    return solver_end(solver, error) ? &solver->times : NULL;
}
