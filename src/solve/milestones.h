/* From the visits of one vehicle to the cells that it stands on, and the moments at which it does something. */
#pragma once

#include "base/meter.h"
#include "model/mission.h"
#include "problem/problem.h"
#include "problem/route.h"
#include "solve/units.h"
#include "travel/rides.h"

enum { DROPPED = -1 };        /* as the node of a visit, whose leg has gone to the next */
enum { ROUNDING_TICKS = 16 }; /* by which two ways of timing one visit may differ, with a clock */

typedef struct {
    sortie_kind kind;
    int point, cell;
    int step;    /* indexes the path */
    int visit;   /* the index of the one that it stands for, or -1 */
    ticks moved; /* since the start */
    double duration;
    int to; /* the cell that a link leads to */
} milestone;

/* All zeros is ready for use. */
typedef struct {
    visit_list visits;
    VEC(milestone) milestones;
    int_vec path, traced;
    ride_list rides; /* along what was traced */
} route_memory;

void route_memory_free(route_memory *memory);

typedef struct compiled_mission compiled_mission;

/* The route of one vehicle, as it is laid out. */
typedef struct {
    const compiled_mission *compiled;
    const sortie_mission *mission; /* as the vehicle sees it */
    int vehicle;
    tour_problem problem; /* its own, with the limits as they are given */
    route_memory *memory;
    bool wants_path;
    units scale; /* for the ways that it is traced on */
} route_draft;

/* Walks the visits, and lists the start, the visits, the links that have a stop and any waits for stairs. A leg that
 * turns out quicker than its estimate is corrected. False if memory runs out. */
bool milestones_list(sortie_solver *solver, const route_draft *route, meter *account);
