/* Dijkstra's algorithm on a heap, since a link may take any time; with a goal it is A* (Hart, Nilsson and Raphael,
 * 1968). A cell that is as promising as the one in hand goes on a stack instead, with the one straight ahead on top. So
 * open floor is crossed in a few straight lines, and its many equal ways are never looked at. */
#include "travel/best_first.h"

#include <stdlib.h>

/* `came_by` is AT_SOURCE, a heading, or FIRST_JUMP plus the index of a jump. */
enum { AT_SOURCE = -1, FIRST_JUMP = HEADINGS };

typedef struct {
    flood *cells;
    const step_network *ways;
    const flood_job *job;
    int goal_x, goal_y;
    ticks by_jump; /* no way to the goal that has a jump is shorter */
    ticks level;   /* the key of the cell in hand */
    bool failed;
} search;

/* Across open floor. */
static ticks span_to_goal(const search *self, int cell) {
    const sortie_map *map = self->cells->map;
    int wide = abs(map_x(map, cell) - self->goal_x), tall = abs(map_y(map, cell) - self->goal_y);
    return 2 * (MIN(wide, tall) * self->ways->half[1] + abs(wide - tall) * self->ways->half[0]);
}

static void aim(search *self) {
    const step_graph *graph = self->cells->steps;
    self->goal_x = map_x(graph->map, self->job->goal);
    self->goal_y = map_y(graph->map, self->job->goal);
    self->by_jump = NEVER;
    for (int i = 0; i < graph->jumps.count; i++) {
        ticks least = step_network_jump(self->ways, &graph->jumps.at[i]) + span_to_goal(self, graph->jumps.at[i].to);
        self->by_jump = MIN(self->by_jump, least);
    }
}

static ticks least_left(const search *self, int cell) {
    if (self->job->goal == NO_CELL) return 0;
    ticks span = span_to_goal(self, cell);
    return MIN(span, self->by_jump);
}

ALWAYS_INLINE void relax(search *self, int from, int cell, ticks time, int came_by) {
    flood *cells = self->cells;
    if (time >= cells->time.at[cell]) return;
    ticks key = time + least_left(self, cell);
    if (key > self->job->limit) return;
    flood_lower(cells, cell, time, from);
    cells->came_by.at[cell] = came_by;
    self->failed |= key == self->level ? !VEC_PUSH(cells->ties, cell) : !heap_push(&cells->queue, key, cell);
}

ALWAYS_INLINE void walk(search *self, int cell, int heading) {
    int next = cell + heading_offset(heading, self->cells->map->stride);
    relax(self, cell, next,
          self->cells->time.at[cell] + step_network_walk_in(self->ways, self->cells->steps, cell, next, heading),
          heading);
}

static void expand(search *self, int cell) {
    const step_graph *graph = self->cells->steps;
    int ahead = self->cells->came_by.at[cell];
    if (self->cells->state.at[cell] & FLOOD_GATE && ahead != AT_SOURCE) return;
    FOR_EACH_JUMP (i, graph, cell) {
        const jump *step = &graph->jumps.at[i];
        relax(self, cell, step->to, self->cells->time.at[cell] + step_network_jump(self->ways, step), FIRST_JUMP + i);
    }
    FOR_EACH_WALK (heading, graph, cell)
        if (heading != ahead) walk(self, cell, heading);
    if (ahead != AT_SOURCE && ahead < FIRST_JUMP && graph->walks.at[cell] >> ahead & 1) walk(self, cell, ahead);
}

/* NO_CELL when none is left. */
static int take_next(search *self) {
    flood *cells = self->cells;
    if (cells->ties.count) return cells->ties.at[--cells->ties.count];
    while (cells->queue.count) {
        heap_entry top = heap_pop(&cells->queue);
        self->level = top.key;
        if (cells->state.at[top.item] & FLOOD_UNSEEN) return top.item;
    }
    return NO_CELL;
}

bool best_first_run(flood *self, meter *account) {
    const flood_job *job = &self->job;
    search run = {self, self->ways, job, .level = -1};
    if (!VEC_RESIZE(self->came_by, self->time.count)) return meter_out_of_memory(account);
    self->queue.count = self->ties.count = 0;
    if (job->goal != NO_CELL) aim(&run);
    for (int i = 0; i < job->source_count; i++) relax(&run, job->sources[i], job->sources[i], 0, AT_SOURCE);
    for (int cell; !run.failed && self->found.count < job->enough && (cell = take_next(&run)) != NO_CELL;) {
        self->state.at[cell] &= ~FLOOD_UNSEEN;
        if (self->state.at[cell] & FLOOD_WANTED) run.failed |= !VEC_PUSH(self->found, cell);
        expand(&run, cell);
        if (!meter_spend(account, BEST_FIRST_WORK)) return false;
    }
    return !run.failed || meter_out_of_memory(account);
}

bool best_first_trace_back(const flood *self, int cell, int_vec *path) {
    for (int came_by; (came_by = self->came_by.at[cell]) != AT_SOURCE;) {
        const jump *step = came_by < FIRST_JUMP ? NULL : &self->steps->jumps.at[came_by - FIRST_JUMP];
        cell = step ? step->from : cell - heading_offset(came_by, self->map->stride);
        if ((step && step->via != NO_CELL && !VEC_PUSH(*path, step->via)) || !VEC_PUSH(*path, cell)) return false;
    }
    return true;
}
