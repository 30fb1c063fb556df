#include "solve/milestones.h"

#include "problem/level.h"
#include "solve/compile.h"

#include <assert.h>

typedef struct {
    sortie_solver *solver;
    meter account;
    bool tracing;
    int node, cell;
    ticks travel, service; /* so far; travel includes waiting */
    double service_time;
    mark_word passed[MOST_MARK_WORDS]; /* the gates of a level */
} route_walk;

static bool note(route_walk *walk, sortie_kind kind, int point, double duration) {
    sortie_solver *solver = walk->solver;
    double drain_time = (double)walk->travel * solver->scale.tick + walk->service_time;
    int step = solver->options.detail == SORTIE_DETAIL_PATH ? solver->result.path.count - 1 : -1;
    return VEC_PUSH(solver->milestones,
                    (milestone){kind, point, walk->cell, step, walk->travel + walk->service, drain_time, duration});
}

static bool stand_on(route_walk *walk, int cell) {
    sortie_solver *solver = walk->solver;
    const sortie_map *map = solver->mission->map;
    walk->cell = cell;
    if (solver->options.detail != SORTIE_DETAIL_PATH || !solver->ways.nature.has_paths) return true;
    return VEC_PUSH(solver->result.path, sortie_map_centre(map, map_x(map, cell), map_y(map, cell)));
}

/* There is waiting only with stairs, where a tick is a step. */
static bool wait_once(route_walk *walk) {
    if (!note(walk, SORTIE_WAIT, -1, 1)) return false;
    walk->travel++;
    return true;
}

static bool trace(route_walk *walk, int cell) {
    sortie_solver *solver = walk->solver;
    ticks leaving = walk->travel, length;
    int parity = solver->ways.nature.has_parity ? (int)((walk->travel + walk->service) & 1) : 0;
    if (!travel_trace(&solver->ways, walk->cell, cell, parity, &solver->traced, &length, &walk->account)) return false;
    for (int i = 0; i < solver->traced.count; i++) {
        if (solver->traced.at[i] == walk->cell ? !wait_once(walk) : !stand_on(walk, solver->traced.at[i])) return false;
        walk->travel = leaving + i + 1; /* read only by the next wait */
    }
    walk->travel = leaving + length * solver->scale.per_unit;
    return true;
}

/* The way may be quicker than an estimated leg. With stairs, the rest of a leg is a wait. */
static bool go_to(route_walk *walk, int cell, ticks *leg) {
    ticks due = walk->travel + *leg;
    if (!walk->tracing) walk->travel = due, walk->cell = cell;
    if (cell != walk->cell && !trace(walk, cell)) return false;
    assert(walk->travel <= due);
    while (walk->solver->ways.nature.has_parity && walk->travel < due)
        if (!wait_once(walk)) return false;
    *leg -= due - walk->travel;
    return true;
}

/* Only the first step onto a gate is a stop. A refill on a door is listed first, as the battery has it at once. */
static bool pass_gate(route_walk *walk, visit *next) {
    const tour_problem *problem = solver_problem(walk->solver);
    const tour_level *level = problem->level;
    int node = walk->node = next->node;
    if (!go_to(walk, problem->places[node], &next->leg)) return false;
    if (marks_have(walk->passed, level->mark_of[node]) || node == level->start_refill) return true;
    marks_add(walk->passed, level->mark_of[node]);
    if (node >= level->first_door) return note(walk, SORTIE_DOOR, level_door(level, node), 0);
    if (!note(walk, SORTIE_REFILL, node - level->first_refill, 0)) return false;
    milestone *last = &VEC_LAST(walk->solver->milestones);
    if (last[-1].kind == SORTIE_DOOR && last[-1].cell == last->cell) SWAP(milestone, last[-1], last[0]);
    return true;
}

static bool make_visit(route_walk *walk, visit *next) {
    sortie_solver *solver = walk->solver;
    const tour_problem *problem = solver_problem(solver);
    if (problem->level && level_is_gate(problem->level, next->node)) return pass_gate(walk, next);
    bool is_prize = next->node < problem->prizes;
    int point = is_prize ? solver->compiled.prize_of[next->node] : next->node - problem->first_charger;
    sortie_kind kind = is_prize ? SORTIE_PRIZE : SORTIE_CHARGER;
    const mission_point *target = &solver->mission->points[kind].at[point];
    if (!go_to(walk, target->cell, &next->leg) || !note(walk, kind, point, target->service)) return false;
    walk->node = next->node;
    walk->service += problem->service[next->node];
    walk->service_time += target->service;
    return true;
}

bool milestones_list(sortie_solver *solver) {
    const sortie_mission *mission = solver->mission;
    const tour_problem *problem = solver_problem(solver);
    visit_list *visits = &solver->route.visits;
    route_walk walk = {solver, meter_unlimited(&solver->shared), .node = tour_start(problem)};
    walk.tracing = solver->ways.nature.has_paths &&
                   (solver->options.detail == SORTIE_DETAIL_PATH || tour_has(problem, TRAIT_PARITY | TRAIT_ESTIMATED));
    solver->milestones.count = solver->result.path.count = 0;
    if (!stand_on(&walk, mission_start(mission)->cell) || !note(&walk, SORTIE_START, 0, 0)) return false;
    if (solver->start_refill >= 0 && !note(&walk, SORTIE_REFILL, solver->start_refill, 0)) return false;
    if (solver->start_charger >= 0 && !note(&walk, SORTIE_CHARGER, solver->start_charger, 0)) return false;
    for (int i = 0; i + 1 < visits->count; i++)
        if (!make_visit(&walk, &visits->at[i])) return false;

    int goal = compiled_goal(solver, walk.node, walk.travel + walk.service);
    int cell = goal >= 0                                     ? mission->points[SORTIE_GOAL].at[goal].cell
               : mission_end(mission) == SORTIE_END_AT_START ? mission_start(mission)->cell
                                                             : walk.cell;
    return go_to(&walk, cell, &VEC_LAST(*visits).leg) && note(&walk, SORTIE_GOAL, goal, 0);
}

sortie_stop *milestone_add_stop(sortie_solver *solver, const milestone *here) {
    const sortie_mission *mission = solver->mission;
    const sortie_map *map = mission->map;
    sortie_stop stop = {here->kind, here->point, .step = here->step};
    stop.at = !map->kind->has_cells ? (sortie_position){here->cell, 0}
                                    : sortie_map_centre(map, map_x(map, here->cell), map_y(map, here->cell));
    const mission_point *point = here->point >= 0 ? &mission->points[here->kind].at[here->point] : NULL;
    if (here->kind == SORTIE_GOAL && mission_end(mission) == SORTIE_END_AT_START) point = mission_start(mission);
    if (point) {
        stop.name = mission_name(mission, point);
        stop.has_yaw = point->has_yaw;
        stop.yaw = point->yaw;
    }
    if (!stop.name && !map->kind->has_cells) stop.name = VEC_LAST(solver->result.stops).name; /* it ends where it is */
    return VEC_PUSH(solver->result.stops, stop) ? &VEC_LAST(solver->result.stops) : NULL;
}
