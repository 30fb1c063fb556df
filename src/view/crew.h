/* A mission's vehicles and their routes. Without a fleet there is one member, so text and pictures treat both alike. */
#pragma once

#include "base/memory.h"
#include "base/plans.h"
#include "view/ground.h"
#include "view/level.h"

#include <sortie/sortie.h>

typedef struct {
    const char *name;              /* NULL without a fleet */
    const sortie_mission *mission; /* as this vehicle has it */
    const sortie_plan *plan;       /* without stops if there is no route */
    bool can_finish;               /* once crew_reach has asked */
} crew_member;

typedef struct {
    const sortie_mission *mission; /* of which it is a point */
    sortie_kind kind;
    int index;
    int vehicle; /* whose start or goal it is, in a fleet; -1 if it is not just one's */
} crew_point;

typedef struct {
    const sortie_mission *mission;
    const ground_view *ground;
    crew_member members[SORTIE_MAX_VEHICLES];
    sortie_mission *copies[SORTIE_MAX_VEHICLES];
    int count;
    int stop_count; /* of all routes */
    bool is_fleet;
    bool is_any_fleet;      /* its members are those with a route or, if there is none, one that stands for all */
    bool has_starts;        /* one for every member */
    VEC(crew_point) points; /* by KINDS_OF_POINT, then refills and doors. What vehicles share is listed once */
    key_ring keys;
    const sortie_report *report; /* of the audit whose trap is the route; or NULL */
} crew;

/* Whether the plan, and its fallback, has a route for each of the mission's vehicles (of any number, for the first few)
 * or else none, and blames only prizes that the mission has. */
bool is_plan_of(const sortie_mission *mission, const sortie_plan *plan);

/* `plan` is the mission's, or NULL. False if memory runs out. Free it either way. */
bool crew_gather(crew *team, const sortie_mission *mission, const sortie_plan *plan);

/* The same for an audit: its one member walks into the trap, if there is one. */
bool crew_gather_report(crew *team, const sortie_mission *mission, const sortie_report *report);

void crew_free(crew *team);

#define FOR_EACH_MEMBER(one, team)                                                                                     \
    for (const crew_member *one = (team)->members; /* NOLINT(bugprone-macro-parentheses) */                            \
         (one) < (team)->members + (team)->count; (one)++)

#define FOR_EACH_POINT(one, team)                                                                                      \
    for (const crew_point *one = (team)->points.at; /* NOLINT(bugprone-macro-parentheses) */                           \
         (one) && (one) < (team)->points.at + (team)->points.count; (one)++)

static inline sortie_point point_of(const crew_point *listed) {
    return sortie_mission_point(listed->mission, listed->kind, listed->index);
}

static inline const door_key *key_of(const crew *team, const crew_point *listed) {
    return key_of_point(&team->keys, listed->mission, listed->kind, listed->index);
}

/* The index of a point's cell or place, row by row. */
int cell_of_point(const sortie_mission *mission, sortie_kind kind, int index);

/* Whether a route neither moves, nor stops, nor scores. */
bool is_idle(const sortie_plan *route);

/* Never SORTIE_END_DEFAULT. */
sortie_end end_of(const sortie_mission *mission);

/* As sortie_mission_reach, and it finds which members can finish. It needs the starts. */
bool crew_reach(crew *team, uint8_t *reach, sortie_error *error);
