/* The memory behind a report. */
#pragma once

#include "audit/walks.h"

struct sortie_report {
    unsigned unsettled;
    sortie_plan *par; /* NULL if there was no time to look for it */
    int_vec unreachable;
    VEC(sortie_cause) obstacles; /* for each of those */
    sortie_plan trap;            /* with no path if there is none */
    sortie_why why;
    VEC(sortie_stop) trap_stops;
    VEC(sortie_position) trap_path;
};

/* False if memory runs out. */
bool report_set_trap(sortie_report *report, audited_level *level, const timed_walk *walk);
