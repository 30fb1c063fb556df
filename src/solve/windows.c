#include "solve/windows.h"

void windows_make_room(compiled_mission *compiled, int nodes, arena *pool) {
    tour_problem *problem = &compiled->problem;
    problem->window = compiled->spans = TAKE(pool, tour_window, nodes);
    problem->first_window = compiled->first_window = TAKE(pool, int, nodes + 1);
    problem->windows = compiled->windows = TAKE(pool, tour_window, nodes + compiled->team.vehicles->windows.count);
}

/* Joins those that overlap, and keeps one that is over only if all are. Returns how many are left. */
static int list_windows(const units *scale, const sortie_mission *mission, const mission_point *prize,
                        tour_window *windows) {
    int count = 0;
    for (int i = 0; i < prize->windows.count; i++) {
        tour_window next = units_window(scale, mission_window(mission, prize, i));
        if (count && next.open <= windows[count - 1].close)
            windows[count - 1].close = MAX(windows[count - 1].close, next.close);
        else if (count && windows[count - 1].close < 0) windows[count - 1] = next;
        else windows[count++] = next;
    }
    return count;
}

void windows_compile(compiled_mission *compiled, const sortie_mission *mission) {
    tour_problem *problem = &compiled->problem;
    problem->traits &= ~(TRAIT_WINDOWS | TRAIT_REOPENS);
    problem->last_opening = 0;
    compiled->first_window[0] = 0;
    for (int node = 0; node < problem->first_charger + compiled->chargers; node++) {
        tour_window *own = compiled->windows + compiled->first_window[node];
        int prize = compiled_prize(compiled, node);
        int count =
            prize < 0 ? 0 : list_windows(&compiled->scale, mission, &mission->points[SORTIE_PRIZE].at[prize], own);
        if (!count) own[count++] = (tour_window){0, NEVER};
        compiled->first_window[node + 1] = compiled->first_window[node] + count;
        compiled->spans[node] = (tour_window){own->open, own[count - 1].close};
        problem->last_opening = MAX(problem->last_opening, own[count - 1].open);
        if (own->open > 0 || own->close < NEVER) problem->traits |= TRAIT_WINDOWS;
        if (count > 1) problem->traits |= TRAIT_REOPENS;
    }
}

double windows_opening(const units *scale, const sortie_mission *mission, int prize, tour_window window) {
    const mission_point *point = &mission->points[SORTIE_PRIZE].at[prize];
    for (int i = 0; i < point->windows.count; i++) {
        sortie_window given = mission_window(mission, point, i);
        if (units_window(scale, given).open >= window.open) return given.open;
    }
    return 0;
}
