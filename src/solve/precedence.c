#include "solve/precedence.h"

#include "base/adjacency.h"

bool precedence_mark_earlier(const sortie_mission *mission, bool *marks, arena *pool) {
    const point_list *prizes = &mission->points[SORTIE_PRIZE];
    int *pending = TAKE(pool, int, prizes->count), count = 0;
    if (!pending) return false;
    for (int i = 0; i < prizes->count; i++)
        if (marks[i]) pending[count++] = i;
    while (count) {
        const mission_point *prize = &prizes->at[pending[--count]];
        for (int i = 0; i < prize->after.count; i++) {
            int earlier = mission_earlier(mission, prize, i);
            if (earlier == SORTIE_MISPLACED || marks[earlier] || prizes->at[earlier].is_done) continue;
            marks[pending[count++] = earlier] = true;
        }
    }
    return true;
}

/* The node that a prize's node must follow for the sake of this one of its `after`; -1 if none. */
static int node_before(const compiled_mission *compiled, const int *node_of, int node, int index) {
    const sortie_mission *mission = compiled->team.vehicles;
    const mission_point *prizes = mission->points[SORTIE_PRIZE].at;
    int earlier = mission_earlier(mission, &prizes[compiled->prize_of[node]], index);
    if (earlier != SORTIE_MISPLACED && prizes[earlier].is_done && !prizes[earlier].is_out_of_hand) return -1;
    return earlier == SORTIE_MISPLACED || node_of[earlier] < 0 ? node : node_of[earlier];
}

bool precedence_compile(compiled_mission *compiled, arena *pool) {
    const sortie_mission *mission = compiled->team.vehicles;
    const point_list *prizes = &mission->points[SORTIE_PRIZE];
    tour_problem *problem = &compiled->problem;
    int *node_of = TAKE(pool, int, prizes->count);
    if (!node_of) return false;
    for (int i = 0; i < prizes->count; i++) node_of[i] = -1;
    for (int node = 0; node < problem->prizes; node++) node_of[compiled->prize_of[node]] = node;
    for (direction way = OUTWARD; way <= INWARD; way++) {
        int *first = TAKE(pool, int, problem->prizes + 2), *kin = TAKE(pool, int, mission->earlier.count);
        if (pool->failed) return false;
        for (adjacency lists = adjacency_begin(first, problem->prizes); adjacency_next_pass(&lists);)
            for (int node = 0; node < problem->prizes; node++)
                for (int i = 0; i < prizes->at[compiled->prize_of[node]].after.count; i++) {
                    int earlier = node_before(compiled, node_of, node, i);
                    if (earlier < 0) continue;
                    kin[adjacency_slot(&lists, way == INWARD ? node : earlier)] = way == INWARD ? earlier : node;
                    problem->traits |= TRAIT_ORDER;
                }
        problem->kin[way] = (kin_lists){first, kin};
    }
    return true;
}
