/* Shortest times from some cells to all others, cell by cell. It suits every grid. */
#pragma once

#include "base/heap.h"
#include "base/meter.h"
#include "travel/step_network.h"

enum { FLOOD_BUCKETS = 1024 }; /* more than the dearest walk spans */

/* The bits of a cell's state. A way may begin or end on a gate, but not cross it. */
enum { FLOOD_UNSEEN = 1, FLOOD_WANTED = 2, FLOOD_GATE = 4 };

typedef struct {
    const int *sources;
    int source_count;
    int parity;        /* the time at the sources */
    ticks limit;       /* no later time is reached */
    int enough;        /* stop once this many wanted cells are found */
    int goal;          /* on a network: a cell to head for, or NO_CELL. Then only its time is sure to be the least */
    bool backwards;    /* on a network: the times are those to the sources */
    bool marks_owners; /* needed for more than one source, of which there may be UINT16_MAX */
} flood_job;

/* All zeros is a closed flood. One serves one thread. */
typedef struct {
    const sortie_map *map;
    int moves;
    const step_network *ways; /* NULL where the map alone tells the steps */
    VEC(ticks) time;          /* by cell: after a run, NEVER where it did not reach */
    VEC(uint8_t) state;       /* by cell */
    VEC(uint16_t) owner;      /* by cell, from the last run that marked them: 1 + the nearest source, or 0 */
    int_vec found;            /* the wanted cells whose times are final */
    int_vec reached;          /* the cells to clear for the next run, unless there are over `most_listed` */
    int most_listed;
    flood_job job;           /* of the last run; its sources may be gone */
    const step_graph *steps; /* that it followed, on a network */
    int_vec buckets[FLOOD_BUCKETS];
    int_vec came_by, ties; /* these three serve best_first.c */
    heap queue;
} flood;

/* Roughly how long a flood takes for each cell that it reaches, and its memory for each cell of the map. */
double flood_seconds_a_cell(const sortie_map *map, int moves, bool on_network, bool marks_owners);
int flood_bytes_a_cell(const sortie_map *map);

/* Readies the flood for a map, and for its network if that is not NULL. If the meter stops, it stays closed. */
bool flood_open(flood *self, const sortie_map *map, int moves, const step_network *ways, meter *account);
void flood_free(flood *self);

/* Marks a cell as wanted, or not. Returns whether that changed it. */
bool flood_want(flood *self, int cell, bool wanted);

bool flood_run(flood *self, const flood_job *job, meter *account);

/* These append a way that the last run found, without its first cell: from the source to `cell`, or the reverse. A
 * wait repeats a cell. False if memory runs out. */
bool flood_trace_out(const flood *self, int cell, int_vec *path);
bool flood_trace_back(const flood *self, int cell, int_vec *path);

/* For the searches: gives a cell a better time, by a step from another. */
static inline void flood_lower(flood *self, int cell, ticks time, int from) {
    if (self->time.at[cell] == NEVER) {
        int slot = self->reached.count++;
        self->reached.at[MIN(slot, self->most_listed)] = cell;
    }
    self->time.at[cell] = time;
    if (self->job.marks_owners) self->owner.at[cell] = self->owner.at[from];
}
