/* Which links a traced way rides, and when. */
#pragma once

#include "travel/grid.h"

typedef struct {
    int step;   /* indexes the cell that it leads to */
    int link;   /* among the map's */
    ticks time; /* from the beginning of the way until it is boarded */
} ride;

typedef VEC(ride) ride_list;

/* Lists the links that have a stop, along a way from `from` over the cells of `path`. */
bool rides_find(grid *self, int from, const int_vec *path, ride_list *rides, meter *account);
