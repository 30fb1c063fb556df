/* Builds a mission in memory, solves it, and prints the stops. */
#include <sortie/sortie.h>
#include <stdio.h>

static bool describe(sortie_mission *mission, sortie_error *error) {
    static const uint8_t costs[3][5] = {{1, 1, 1, 1, 1}, {1, 0, 0, 1, 1}, {1, 1, 1, 1, 1}};
    sortie_map *map = sortie_mission_reset_own(mission);
    sortie_rules rules = sortie_default_rules();
    rules.battery = 4;
    rules.deadline = 6;
    return map && sortie_map_fill(map, 5, 3, &costs[0][0], error) && sortie_mission_set_rules(mission, &rules, error) &&
           sortie_mission_add(mission, SORTIE_START, &(sortie_point){.at = {0, 0}}, error) &&
           sortie_mission_add(mission, SORTIE_GOAL, &(sortie_point){.at = {4, 2}}, error) &&
           sortie_mission_add(mission, SORTIE_CHARGER, &(sortie_point){.at = {4, 0}}, error) &&
           sortie_mission_add(mission, SORTIE_PRIZE, &(sortie_point){.name = "gem", .at = {2, 0}, .value = 7}, error);
}

int main(void) {
    sortie_error error = {.code = SORTIE_NO_MEMORY, .message = "out of memory"};
    sortie_mission *mission = sortie_mission_create();
    sortie_solver *solver = sortie_solver_create();
    const sortie_plan *plan =
        mission && solver && describe(mission, &error) ? sortie_solve(solver, mission, NULL, &error) : NULL;
    if (!plan) {
        fprintf(stderr, "%s\n", error.message);
    } else if (plan->status == SORTIE_OPTIMAL || plan->status == SORTIE_FEASIBLE) {
        printf("score %g in time %g\n", plan->score, plan->time);
        for (const sortie_stop *stop = plan->stops; stop < plan->stops + plan->stop_count; stop++)
            printf("[%g, %g] at time %g, leaving with %g\n", stop->at.x, stop->at.y, stop->arrive, stop->battery);
    } else {
        printf("no route. %s\n", plan->reason.message);
    }
    sortie_solver_destroy(solver);
    sortie_mission_destroy(mission);
    return !plan;
}
