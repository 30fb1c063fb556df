/* What text and pictures both ask about charging stops and queues. The mission is that of the one vehicle. */
#pragma once

#include <sortie/sortie.h>

/* The terms on which a charging stop of the route charges. There is no dock time where the vehicle starts docked. */
sortie_charging charging_of_stop(const sortie_mission *mission, const sortie_plan *route, const sortie_stop *stop);

static inline double ceiling_of(const sortie_charging *charging) {
    return charging->levels[charging->count - 1];
}

/* From empty; for a level above the ceiling, to the ceiling. */
double time_to_reach(const sortie_charging *charging, double level);

/* Whether a stop of the route is a wait for a slot at the charger of the next. */
bool is_queueing(const sortie_mission *mission, const sortie_plan *route, const sortie_stop *stop);

static inline bool holds_a_slot(const sortie_stop *stop) {
    return stop->kind == SORTIE_CHARGER && stop->depart > stop->arrive;
}
