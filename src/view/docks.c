#include "view/docks.h"

#include "view/kinds.h"

sortie_charging charging_of_stop(const sortie_mission *mission, const sortie_plan *route, const sortie_stop *stop) {
    sortie_charging charging = sortie_mission_charging(mission, 0, stop->point);
    if (stop == route->stops + 1 && is_same_position(stop->at, route->stops->at) &&
        sortie_mission_get(mission, SORTIE_DOCKED))
        charging.dock_time = 0;
    return charging;
}

double time_to_reach(const sortie_charging *charging, double level) {
    double below = 0, time = 0;
    if (level <= 0) return 0;
    for (int i = 0; i < charging->count; i++) {
        if (level < charging->levels[i])
            return time + (charging->times[i] - time) * (level - below) / (charging->levels[i] - below);
        below = charging->levels[i];
        time = charging->times[i];
    }
    return time;
}

/* A vehicle's own mission does not say whether there are others. But the only other wait on a charger is for stairs to
 * turn, and a map with stairs takes no fleet. */
bool is_queueing(const sortie_mission *mission, const sortie_plan *route, const sortie_stop *stop) {
    const sortie_stop *next = stop + 1;
    return stop->kind == SORTIE_WAIT && next < route->stops + route->stop_count && next->kind == SORTIE_CHARGER &&
           next->step == stop->step && is_same_position(next->at, stop->at) &&
           !sortie_map_describe(sortie_mission_map(mission)).has_stairs;
}
