/* All the routes of a problem as one network, in which chargers are vertices too. */
#pragma once

#include "method/cut/network.h"

/* Vertex 0 stands for every start and 1 for every end; then come the chargers and the prizes. An edge takes the lesser
 * time of its two ways. A vertex takes the service that counts. False if the meter stops. */
bool pooled_network(const tour_job *job, network *graph, meter *account);

/* The rule that no route is busy for longer than that, or that no trip drains more than the battery holds. False if no
 * such limit can bind, or memory runs out. */
bool pooled_route_rule(const tour_job *job, const network *graph, ticks most_busy, span_rule *rule, arena *pool);
bool pooled_trip_rule(const tour_job *job, const network *graph, span_rule *rule, arena *pool);
