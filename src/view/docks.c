#include "view/docks.h"

#include "view/stops.h"

sortie_charging charging_of_stop(const sortie_mission *mission, const sortie_plan *route, const sortie_stop *stop) {
    sortie_charging charging = sortie_mission_charging(mission, 0, stop->point);
    if (stop == route->stops + 1 && are_at_one_place(stop, route->stops) && sortie_mission_get(mission, SORTIE_DOCKED))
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

/* One vehicle of a fleet cannot tell that it has company. But one that is alone waits on a charger only for stairs. */
bool is_queueing(const sortie_mission *mission, const sortie_plan *route, const sortie_stop *stop) {
    return stop_is_queue(route, (int)(stop - route->stops)) &&
           !sortie_map_describe(sortie_mission_map(mission)).has_stairs;
}
