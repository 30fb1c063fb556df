/* A solver is only memory, which is kept from one call to the next. */
#pragma once

#include "method/cells/cells.h"
#include "solve/milestones.h"
#include "solve/portfolio.h"
#include "travel/travel.h"

struct sortie_solver {
    bool avx2;
    const method *const *methods; /* all of them, unless a test has chosen some */
    arena answers;                /* all that the present call returns, or may return */
    arena scratch;                /* the mission that was compiled last, and the work on it */
    sortie_plan plan;             /* that the last call returned */
    travel ways;
    cells_job cells;
    label_pool labels;
    tour_board board;
    tour_board unqueued; /* where there are queues: as if every charger had room for all */
    route_memory route;
    effort_log efforts;
};

/* One call of the public API. All its work is done on shares of this one meter. */
typedef struct {
    sortie_options options;
    limits shared;
    meter account;
} solver_call;

/* Checks the arguments, forgets the last call's answers, and starts the meter. `options` may be NULL. */
bool solver_begin(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options,
                  solver_call *call, sortie_error *error);

/* False, with the error filled in, if memory ran out since solver_begin, or the mission was refused. */
bool solver_end(const sortie_solver *solver, const solver_call *call, sortie_error *error);

/* Readies the solver's travel for a vehicle. */
static inline void solver_open_travel(sortie_solver *solver, const sortie_mission *vehicle, const meter *account) {
    travel_open(&solver->ways, vehicle, meter_options(account)->threads, solver->avx2);
}
