/* Where a route's time goes, and how far it leads. */
#pragma once

#include <sortie/sortie.h>

/* The times add up to the route's. Charging includes docking; to stay longer at a charger is waiting. */
typedef struct {
    double driving, service, waiting, queueing, charging;
    double drain; /* of the battery */
} time_totals;

time_totals total_times(const sortie_mission *mission, const sortie_plan *plan);

/* Along the path, links aside: metres with a frame, else cells. */
double total_distance(const sortie_mission *mission, const sortie_plan *plan);

/* For a stop after the first. */
double battery_on_arrival(const sortie_stop *stop);
