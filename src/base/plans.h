/* What all the libraries know of a plan: its memory, and which of its parts hold the routes. */
#pragma once

#include "base/arena.h"

#include <sortie/sortie.h>

/* The beginning of what sortie_plan_destroy frees. */
typedef struct {
    sortie_plan plan; /* first, so that its address is the whole's */
    arena pool;
    bool is_loaded; /* and not a copy, so there is more after this */
} owned_plan;

/* A fallback stands in for the routes that an impossible mission lacks. NULL for NULL. */
static inline const sortie_plan *plan_or_fallback(const sortie_plan *plan) {
    return plan && plan->fallback ? plan->fallback : plan;
}

/* A plan for one vehicle is its own route. */
static inline int plan_route_count(const sortie_plan *plan) {
    return plan->route_count > 0 ? plan->route_count : 1;
}

static inline const sortie_plan *plan_route(const sortie_plan *plan, int index) {
    return plan->route_count > 0 ? &plan->routes[index] : plan;
}
