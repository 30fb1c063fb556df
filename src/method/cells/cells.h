/* A route with a battery and no prize, found on the cells themselves, where many chargers cost no more than few. */
#pragma once

#include "method/method.h"
#include "model/mission.h"

typedef struct {
    int cell, left, charge; /* steps left in the battery; the last charge, or -1 */
} cell_runner;

typedef struct {
    int charger, before;
    ticks time;
} cell_charge;

/* All zeros but for the mission is ready for use, and the memory is kept from one job to the next. */
struct cells_job {
    const sortie_mission *mission; /* whose every step takes one tick */
    int goal;                      /* the index of that at which the last route found ends, or -1 */
    int_vec fullest;               /* by cell, and by parity if there are stairs: the most steps left on any arrival */
    int_vec marks;                 /* by cell: 0, or 1 + a charger's index, or -1 - a goal's */
    VEC(cell_runner) runners[2];
    VEC(cell_charge) charges;
};

void cells_free(cells_job *search);
