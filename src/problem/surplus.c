#include "problem/surplus.h"

static const double EQUAL_TIMES = 1e-13; /* times that differ by a smaller share are equal */

void surplus_find(const tour_problem *problem, route_state state, int node, ticks leg, surplus_list *surplus) {
    surplus->count = 0;
    surplus->quickest = 0;
    if (!state.room || rules_arrive(problem, &state, &(visit){node, leg})) return;
    const tour_charger *before = rules_last_charger(problem, &state), *next = tour_charger_at(problem, node);
    ticks most = rules_gain(problem, &state, state.slack), room = charger_room(next, state.drain), gain = 0;
    double least_loss = 0;
    for (const curve_piece *piece = before->piece; gain < most; piece++) {
        if (piece->room >= state.room) continue;
        gain = MIN(state.room - piece->room, most);
        ticks drain = state.drain - gain, brings = problem->vehicle.range - drain;
        double spent = charger_exact_time(before, state.room, gain);
        double loss = spent * (1 + EQUAL_TIMES) - charger_exact_time(next, room, room - charger_room(next, drain));
        if (brings <= 0) continue;
        if (loss < least_loss || drain < next->ceiling) surplus->brings[surplus->count++] = brings;
        if (loss < least_loss) least_loss = loss, surplus->quickest = brings;
    }
}
