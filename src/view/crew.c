#include "view/crew.h"

#include "view/kinds.h"

int cell_of_point(const sortie_mission *mission, sortie_kind kind, int index) {
    const sortie_map *map = sortie_mission_map(mission);
    int x = 0, y = 0;
    sortie_map_locate(map, sortie_mission_point(mission, kind, index).at, &x, &y);
    return y * sortie_map_describe(map).width + x;
}

bool is_idle(const sortie_plan *route) {
    return route->stop_count == 2 && route->time == 0 && route->score == 0 && route->path_length <= 1 &&
           is_same_position(route->stops[0].at, route->stops[1].at);
}

sortie_end end_of(const sortie_mission *mission) {
    sortie_end end = sortie_mission_rules(mission).end;
    if (end != SORTIE_END_DEFAULT) return end;
    return sortie_mission_count(mission, SORTIE_GOAL) ? SORTIE_END_AT_GOAL : SORTIE_END_AT_START;
}

static int ends_in_use(const sortie_mission *alone, sortie_kind kind) {
    return kind == SORTIE_GOAL && end_of(alone) != SORTIE_END_AT_GOAL ? 0 : sortie_mission_count(alone, kind);
}

/* The first other vehicle that has the same cell at that place in its list, or -1. */
static int sharer_of(const crew *team, const crew_point *own) {
    int cell = cell_of_point(own->mission, own->kind, own->index);
    for (int i = 0; i < team->count; i++) {
        const sortie_mission *other = team->members[i].mission;
        if (i != own->vehicle && own->index < ends_in_use(other, own->kind) &&
            cell_of_point(other, own->kind, own->index) == cell)
            return i;
    }
    return -1;
}

static bool list_ends(crew *team, sortie_kind kind) {
    for (int vehicle = 0; vehicle < team->count; vehicle++) {
        const sortie_mission *alone = team->members[vehicle].mission;
        for (int i = 0; i < ends_in_use(alone, kind); i++) {
            crew_point end = {alone, kind, i, vehicle};
            int sharer = sharer_of(team, &end);
            if (sharer >= 0 || team->is_any_fleet) end.vehicle = -1;
            if ((sharer < 0 || sharer > vehicle) && !VEC_PUSH(team->points, end)) return false;
        }
    }
    return true;
}

static bool list_points(crew *team, sortie_kind kind) {
    if (team->is_fleet && (kind == SORTIE_START || kind == SORTIE_GOAL)) return list_ends(team, kind);
    for (int i = 0; i < sortie_mission_count(team->mission, kind); i++)
        if (!VEC_PUSH(team->points, (crew_point){team->mission, kind, i, -1})) return false;
    return true;
}

bool is_plan_of(const sortie_mission *mission, const sortie_plan *plan) {
    if (!plan || (unsigned)plan->status > SORTIE_UNKNOWN) return false;
    int most = sortie_mission_vehicle_count(mission), least = sortie_mission_has_any_fleet(mission) ? 1 : most;
    if (plan->route_count && (!plan->routes || plan->route_count < least || plan->route_count > most)) return false;
    for (int i = 0; i < plan->route_count; i++)
        if (plan->routes[i].stop_count < 1) return false;
    for (int i = 0; i < plan->reason.prize_count; i++)
        if ((unsigned)plan->reason.prizes[i] >= (unsigned)sortie_mission_count(mission, SORTIE_PRIZE)) return false;
    return !plan->fallback || is_plan_of(mission, plan->fallback);
}

bool crew_gather(crew *team, const sortie_mission *mission, const sortie_plan *plan) {
    static const sortie_plan NO_PLAN = {.status = SORTIE_UNKNOWN};
    int vehicles = sortie_mission_vehicle_count(mission);
    bool is_any_fleet = sortie_mission_has_any_fleet(mission);
    if (is_any_fleet) vehicles = plan ? plan_route_count(plan) : 1;
    *team = (crew){mission,
                   ground_of(mission),
                   .count = vehicles ? vehicles : 1,
                   .is_fleet = vehicles > 0,
                   .is_any_fleet = is_any_fleet,
                   .has_starts = true};
    for (int i = 0; i < team->count; i++) {
        crew_member *one = &team->members[i];
        const sortie_plan *route = plan && (plan->route_count || team->count == 1) ? plan_route(plan, i) : NULL;
        if (vehicles && !(team->copies[i] = sortie_mission_alone(mission, i, NULL))) return false;
        *one = (crew_member){sortie_mission_vehicle_name(mission, i), vehicles ? team->copies[i] : mission,
                             route ? route : &NO_PLAN};
        team->stop_count += one->plan->stop_count;
        team->has_starts &= sortie_mission_count(one->mission, SORTIE_START) > 0;
    }
    FOR_EACH_KIND_OF_POINT (kind)
        if (!list_points(team, *kind)) return false;
    if (has_refills(team->members->mission) && !list_points(team, SORTIE_REFILL)) return false;
    return list_points(team, SORTIE_DOOR) && keys_gather(&team->keys, mission);
}

bool crew_gather_report(crew *team, const sortie_mission *mission, const sortie_report *report) {
    if (!crew_gather(team, mission, NULL)) return false;
    team->report = report;
    if (sortie_report_trap(report)) team->members->plan = sortie_report_trap(report);
    team->stop_count = team->members->plan->stop_count;
    return true;
}

void crew_free(crew *team) {
    for (int i = 0; i < team->count; i++) sortie_mission_destroy(team->copies[i]);
    VEC_FREE(team->points);
    VEC_FREE(team->keys);
}

bool crew_reach(crew *team, uint8_t *reach, sortie_error *error) {
    for (crew_member *one = team->members; one < team->members + team->count; one++) {
        if (!sortie_mission_reach(one->mission, reach, error)) return false;
        one->can_finish = reach[cell_of_point(one->mission, SORTIE_START, 0)] & SORTIE_GETS_BACK;
    }
    return team->count == 1 || sortie_mission_reach(team->mission, reach, error);
}
