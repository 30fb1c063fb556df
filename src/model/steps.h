/* The rule of a step, as a graph on the cells of a mission's grid: walls, corners, one-way floor, links, edges that
 * wrap, stairs, and goals that no step leaves. Doors are open.
 *
 * A walk goes to a neighbour. Everything else is a jump, as is a walk over an edge. Whoever walks onto a forced link
 * has no choice, so that walk and the link make one jump, and a search needs no state but the cell. */
#pragma once

#include "model/headings.h"
#include "model/mission.h"

enum { NO_CELL = 0 }; /* it is on the border */

typedef struct {
    int from, to;
    int via;              /* the start of a forced link, which is stood on; or stairs, which are not; or NO_CELL */
    int heading;          /* of the walk, or onto the stairs */
    double time;          /* of the link or stairs alone, in the mission's time */
    int walk[2];          /* the ends of the walk that it begins with, if any */
    const map_link *link; /* that it rides, or NULL */
} jump;

/* All zeros is an empty one. */
typedef struct {
    const sortie_map *map;
    int moves;
    VEC(uint8_t) walks;  /* by cell: the headings in which one may walk off it */
    VEC(bool) has_jumps; /* by cell */
    VEC(jump) jumps;     /* in order of `from` */
} step_graph;

/* Stairs count as always passable, since one can wait. These two are false if memory runs out. */
bool step_graph_build(step_graph *graph, const sortie_mission *mission);

/* Makes `reversed` the graph with every step turned round. A jump keeps all else. */
bool step_graph_reverse(step_graph *reversed, const step_graph *graph);

void step_graph_free(step_graph *graph);

/* The index of the first jump from a cell that has some. */
int step_graph_first_jump(const step_graph *graph, int cell);

/* A loop over the indices of the jumps from a cell. */
#define FOR_EACH_JUMP(index, graph, cell)                                                                              \
    for (int(index) = (graph)->has_jumps.at[cell] ? step_graph_first_jump(graph, cell) : (graph)->jumps.count;         \
         (index) < (graph)->jumps.count && (graph)->jumps.at[index].from == (cell); (index)++)

/* A loop over the headings in which one may walk off a cell. */
#define FOR_EACH_WALK(heading, graph, cell)                                                                            \
    for (int(heading), untried = (graph)->walks.at[cell]; untried && ((heading) = __builtin_ctz(untried), true);       \
         untried &= untried - 1)
