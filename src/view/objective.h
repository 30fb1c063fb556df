/* The time that a mission's objective seeks to make least, once the score is the highest. */
#pragma once

#include <sortie/sortie.h>

typedef struct {
    const char *name; /* "time", "total time" or "travel time" */
    double value, bound;
} sought_time;

static inline sought_time sought_time_of(const sortie_mission *mission, const sortie_plan *plan) {
    switch (sortie_mission_rules(mission).objective) {
    case SORTIE_SCORE_THEN_TOTAL: return (sought_time){"total time", plan->total, plan->total_bound};
    case SORTIE_SCORE_THEN_TRAVEL: return (sought_time){"travel time", plan->travel, plan->travel_bound};
    default: return (sought_time){"time", plan->time, plan->time_bound};
    }
}
