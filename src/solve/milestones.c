#include "solve/milestones.h"

#include "problem/level.h"
#include "solve/compile.h"
#include <assert.h>

enum { STRETCH_ROUNDING = 256 }; /* ticks by which a slower vehicle's way may outlast the legs that it joins */

typedef struct {
    const route_draft *route;
    travel *ways;
    meter *account;
    bool is_tracing;
    int visit, node, cell;
    ticks moved, stood;                /* so far */
    mark_word passed[MOST_MARK_WORDS]; /* the gates of a level */
} route_walk;

void route_memory_free(route_memory *memory) {
    VEC_FREE(memory->visits);
    VEC_FREE(memory->milestones);
    VEC_FREE(memory->path);
    VEC_FREE(memory->traced);
    VEC_FREE(memory->rides);
}

static bool note(route_walk *walk, sortie_kind kind, int point, double duration) {
    route_memory *memory = walk->route->memory;
    return VEC_PUSH(memory->milestones,
                    (milestone){kind, point, walk->cell, memory->path.count - 1,
                                kind == SORTIE_WAIT || kind == SORTIE_LINK ? -1 : walk->visit, walk->moved, duration});
}

static bool stand_on(route_walk *walk, int cell) {
    walk->cell = cell;
    return !walk->route->wants_path || VEC_PUSH(walk->route->memory->path, cell);
}

/* There is waiting only with stairs, where a tick is a step. */
static bool wait_once(route_walk *walk) {
    walk->stood++;
    return note(walk, SORTIE_WAIT, -1, 1);
}

/* `moved` is as it was when the leg began. */
static bool board(route_walk *walk, const ride *next, ticks moved) {
    route_memory *memory = walk->route->memory;
    walk->moved = moved + units_from_travel(&walk->route->scale, next->time);
    if (!note(walk, SORTIE_LINK, next->link, 0)) return false;
    VEC_LAST(memory->milestones).to = memory->traced.at[next->step];
    return true;
}

static bool trace(route_walk *walk, int cell) {
    int_vec *traced = &walk->route->memory->traced;
    ticks moved = walk->moved, stood = walk->stood, length;
    int parity = walk->ways->nature.has_parity ? (int)((moved + stood) & 1) : 0;
    if (!travel_trace(walk->ways, walk->cell, cell, parity, traced, &length, walk->account)) return false;
    ride_list *rides = &walk->route->memory->rides;
    if (!travel_rides(walk->ways, walk->cell, traced, rides, walk->account)) return false;
    for (int i = 0, next = 0; i < traced->count; i++) {
        if (next < rides->count && rides->at[next].step == i && !board(walk, &rides->at[next++], moved)) return false;
        bool waits = traced->at[i] == walk->cell;
        if (waits ? !wait_once(walk) : !stand_on(walk, traced->at[i])) return false;
        walk->moved += !waits; /* read only by the next wait */
    }
    walk->moved = moved + units_from_travel(&walk->route->scale, length) - (walk->stood - stood);
    return true;
}

/* The way may be quicker than an estimated leg. With stairs, the rest of a leg is a wait. */
static bool go_to(route_walk *walk, int cell, visit *next) {
    ticks due = walk->moved + walk->stood + next->leg;
    if (!walk->is_tracing) walk->moved += next->leg, walk->cell = cell;
    if (cell != walk->cell && !trace(walk, cell)) return false;
    if (walk->route->scale.stretch != 1 && walk->moved + walk->stood - due <= STRETCH_ROUNDING)
        walk->moved = MIN(walk->moved, due - walk->stood);
    assert(walk->moved + walk->stood <= due);
    while (walk->ways->nature.has_parity && walk->moved + walk->stood < due)
        if (!wait_once(walk)) return false;
    next->leg -= due - walk->moved - walk->stood;
    walk->node = next->node;
    return true;
}

/* Only the first step onto a gate is a stop. A refill on a door is listed first, as the battery has it at once. */
static bool pass_gate(route_walk *walk, const tour_level *level, int node) {
    if (marks_have(walk->passed, level->mark_of[node]) || node == level->start_refill) return true;
    marks_add(walk->passed, level->mark_of[node]);
    if (node >= level->first_door) return note(walk, SORTIE_DOOR, level_door(level, node), 0);
    if (!note(walk, SORTIE_REFILL, node - level->first_refill, 0)) return false;
    milestone *last = &VEC_LAST(walk->route->memory->milestones);
    if (last[-1].kind == SORTIE_DOOR && last[-1].cell == last->cell) SWAP(milestone, last[-1], last[0]);
    return true;
}

static bool make_visit(route_walk *walk, visit *next) {
    const tour_problem *problem = &walk->route->problem;
    int node = next->node, prize = compiled_prize(walk->route->compiled, node);
    if (!go_to(walk, problem->places[node], next)) return false;
    if (problem->level && level_is_gate(problem->level, node)) return pass_gate(walk, problem->level, node);
    if (prize < 0) return note(walk, SORTIE_CHARGER, node - problem->first_charger, 0);
    walk->stood += problem->service[node];
    return note(walk, SORTIE_PRIZE, prize, walk->route->mission->points[SORTIE_PRIZE].at[prize].service);
}

static int nearest_goal(const route_walk *walk) {
    const compiled_vehicle *own = &walk->route->compiled->vehicles[walk->route->vehicle];
    tour_problem walked = walk->route->problem;
    if (walked.level) walked.legs[OUTWARD] = walked.level->legs;
    ticks now = walk->moved + walk->stood;
    int best = 0;
    if (walked.vehicle.may_stay && walk->node == tour_start(&walked)) /* not one that a link reaches in no time */
        return mission_point_on(walk->route->mission, SORTIE_GOAL, walk->cell);
    for (int goal = 1; goal < own->goal_columns; goal++)
        if (tour_leg(&walked, walk->node, own->first_goal + goal, now) <
            tour_leg(&walked, walk->node, own->first_goal + best, now))
            best = goal;
    return best;
}

bool milestones_list(sortie_solver *solver, const route_draft *route, meter *account) {
    const sortie_mission *mission = route->mission;
    const compiled_mission *compiled = route->compiled;
    visit_list *visits = &route->memory->visits;
    meter unlimited = meter_unlimited(account->shared);
    route_walk walk = {route, &solver->ways, &unlimited, .visit = -1, .node = tour_start(&route->problem)};
    walk.is_tracing = route->wants_path || mission->map->ways.has_link_stops ||
                      (solver->ways.nature.has_paths && tour_has(&route->problem, TRAIT_PARITY | TRAIT_ESTIMATED));
    route->memory->milestones.count = route->memory->path.count = 0;
    if (!stand_on(&walk, mission_start(mission)->cell) || !note(&walk, SORTIE_START, 0, 0)) return false;
    if (compiled->start_refill >= 0 && !note(&walk, SORTIE_REFILL, compiled->start_refill, 0)) return false;
    if (compiled->start_charger >= 0 && !note(&walk, SORTIE_CHARGER, compiled->start_charger, 0)) return false;
    for (walk.visit = 0; walk.visit + 1 < visits->count; walk.visit++)
        if (visits->at[walk.visit].node != DROPPED && !make_visit(&walk, &visits->at[walk.visit])) return false;
    int goal = -1, cell = mission_end(mission) == SORTIE_END_AT_START ? mission_start(mission)->cell : walk.cell;
    if (mission_end(mission) == SORTIE_END_AT_GOAL) {
        goal = tour_has(&route->problem, TRAIT_CELLS) ? solver->cells.goal : nearest_goal(&walk);
        cell = mission->points[SORTIE_GOAL].at[goal].cell;
    }
    return go_to(&walk, cell, &VEC_LAST(*visits)) && note(&walk, SORTIE_GOAL, goal, 0);
}
