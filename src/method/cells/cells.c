/* Breadth-first search that enters a cell again only with a fuller battery than ever before. A runner remembers only
 * its last charge: the way between two charges is a shortest one, and is traced later if anyone asks. */
#include "method/cells/cells.h"

#include "model/stairs.h"

#include <string.h>

enum { RUNNER_WORK = 12 };

typedef struct {
    cells_job *search;
    const sortie_map *map;
    int range, phases;
    ticks time; /* of the runners being made */
    bool failed;
} race;

static void arrive(race *state, cell_runner runner) {
    cells_job *search = state->search;
    int mark = search->marks.at[runner.cell];
    int *fullest = &search->fullest.at[runner.cell * state->phases + (state->time & (state->phases - 1))];
    if (mark > 0) runner.left = state->range;
    if (runner.left <= *fullest) return;
    *fullest = runner.left;
    if (mark > 0) {
        state->failed |= !VEC_PUSH(search->charges, (cell_charge){mark - 1, runner.charge, state->time});
        runner.charge = search->charges.count - 1;
    }
    state->failed |= !VEC_PUSH(search->runners[state->time & 1], runner);
}

static void move(race *state, cell_runner runner) {
    const sortie_map *map = state->map;
    const int offsets[4] = {-1, 1, -map->stride, map->stride};
    bool has_stairs = state->phases == 2;
    for (int i = 0; i < 4; i++) {
        int next = runner.cell + offsets[i];
        if (has_stairs && map_is_stairs(map, next) && stairs_lie_along(map, next, offsets[i], state->time - 1))
            next += offsets[i];
        if (map->costs.at[next]) arrive(state, (cell_runner){next, runner.left - 1, runner.charge});
    }
    if (has_stairs) arrive(state, (cell_runner){runner.cell, runner.left - 1, runner.charge});
}

static bool prepare(cells_job *search, int chargers, int phases) {
    const sortie_mission *mission = search->mission;
    size_t cells = mission->map->costs.count;
    if (!VEC_RESIZE(search->fullest, cells * phases) || !VEC_RESIZE(search->marks, cells)) return false;
    memset(search->fullest.at, -1, cells * phases * sizeof(int));
    memset(search->marks.at, 0, cells * sizeof(int));
    sortie_kind ends = mission_end(mission) == SORTIE_END_AT_GOAL ? SORTIE_GOAL : SORTIE_START;
    for (int i = chargers; i-- > 0;) search->marks.at[mission->points[SORTIE_CHARGER].at[i].cell] = 1 + i;
    for (int i = mission->points[ends].count; i-- > 0;) search->marks.at[mission->points[ends].at[i].cell] = -1 - i;
    search->runners[0].count = search->runners[1].count = search->charges.count = 0;
    return true;
}

/* The runner stands on a goal. */
static void finish(cells_job *search, cell_runner runner, ticks time, tour_board *board, meter *account) {
    const cell_charge *charges = search->charges.at;
    tour_route *route = board_draft(board);
    int count = 1;
    for (int charge = runner.charge; charge >= 0; charge = charges[charge].before) count++;
    if (!VEC_RESIZE(route->visits, count)) {
        meter_out_of_memory(account);
        return;
    }
    *route = (tour_route){route->visits, true, 0, time};
    for (int node = tour_end(board->problem), charge = runner.charge; count-- > 0; charge = charges[charge].before) {
        route->visits.at[count] = (visit){node, time - (charge < 0 ? 0 : charges[charge].time)};
        if (charge < 0) break;
        node = board->problem->first_charger + charges[charge].charger;
        time = charges[charge].time;
    }
    search->goal = mission_end(search->mission) == SORTIE_END_AT_GOAL ? -1 - search->marks.at[runner.cell] : -1;
    if (board_offer(board, route, account)) board_bound_time(board, route->time);
}

static bool run(const tour_job *job, void *unused, method_slice slice, tour_board *board, meter *account) {
    (void)unused, (void)slice;
    cells_job *search = job->cells;
    const tour_vehicle *vehicle = &job->problem->vehicle;
    const sortie_map *map = search->mission->map;
    race state = {search, map, (int)MIN(vehicle->range, INT32_MAX), map->stairs.count ? 2 : 1, 0, false};
    if (!prepare(search, job->problem->chargers, state.phases)) return meter_out_of_memory(account);
    arrive(&state,
           (cell_runner){mission_start(search->mission)->cell, (int)MIN(vehicle->first_range, state.range), -1});
    while (state.time <= vehicle->budget && search->runners[state.time & 1].count && !state.failed) {
        int now = (int)(state.time++ & 1), count = search->runners[now].count;
        if (!meter_spend(account, (int64_t)count * RUNNER_WORK)) return false;
        for (int i = 0; i < count && !state.failed; i++) {
            cell_runner runner = search->runners[now].at[i];
            if (search->marks.at[runner.cell] < 0) {
                finish(search, runner, state.time - 1, board, account);
                return false;
            }
            if (runner.left > 0) move(&state, runner);
        }
        search->runners[now].count = 0;
    }
    if (state.failed) return meter_out_of_memory(account);
    board_rule_out(board, -1, -1);
    return false;
}

static bool suits(const tour_job *job) {
    return tour_has(job->problem, TRAIT_CELLS);
}

/* With no clock and no prize, the time that it counts is all travel. */
#define TRAITS (TRAIT_CELLS | TRAIT_BATTERY | TRAIT_PARITY | TRAIT_TRAVEL)
const method CELLS_METHOD = {
    .name = "cells",
    .role = PROOF,
    .routes_under = TRAITS,
    .bounds_under = TRAITS,
    .suits = suits,
    .run = run,
};

void cells_free(cells_job *search) {
    VEC_FREE(search->fullest);
    VEC_FREE(search->marks);
    VEC_FREE(search->runners[0]);
    VEC_FREE(search->runners[1]);
    VEC_FREE(search->charges);
}
