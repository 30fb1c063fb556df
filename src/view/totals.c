#include "view/totals.h"

#include "view/docks.h"
#include "view/ways.h"

#include <math.h>

double battery_on_arrival(const sortie_stop *stop) {
    return stop[-1].battery - (stop->arrive - stop[-1].depart);
}

static double time_to_charge(const sortie_mission *mission, const sortie_plan *plan, const sortie_stop *stop) {
    sortie_charging charging = charging_of_stop(mission, plan, stop);
    return charging.dock_time +
           fmax(time_to_reach(&charging, stop->battery) - time_to_reach(&charging, battery_on_arrival(stop)), 0);
}

time_totals total_times(const sortie_mission *mission, const sortie_plan *plan) {
    time_totals sum = {0};
    double idle = 0; /* at rest, and not on a charger */
    for (int i = 0; i < plan->stop_count; i++) {
        const sortie_stop *stop = &plan->stops[i];
        double stay = stop->depart - stop->arrive,
               charging = i && stop->kind == SORTIE_CHARGER ? fmin(stay, time_to_charge(mission, plan, stop)) : 0;
        if (i) sum.driving += stop->arrive - stop[-1].depart;
        if (stop->kind == SORTIE_PRIZE) sum.service += stay;
        else if (is_queueing(mission, plan, stop)) sum.queueing += stay;
        else sum.waiting += stay - charging;
        sum.charging += charging;
        if (stop->kind != SORTIE_CHARGER) idle += stay;
    }
    sum.drain = sum.driving + idle * sortie_mission_get(mission, SORTIE_IDLE_DRAIN);
    return sum;
}

double total_distance(const sortie_mission *mission, const sortie_plan *plan) {
    const sortie_position *path = plan->path;
    double sum = 0;
    for (int i = 0; i + 1 < plan->path_length; i++) {
        heading way = step_of(mission, path, i).way;
        sum += hypot(way.dx, way.dy) * sortie_map_floor(sortie_mission_map(mission), path[i].floor).frame.resolution;
    }
    return sum;
}
