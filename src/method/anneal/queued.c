#include "method/anneal/queued.h"

#include "method/anneal/replay.h"

/* False if memory runs out. */
static bool list_visits(const chain *route, visit_list *visits) {
    const search_layout *layout = route->layout;
    if (!VEC_RESERVE(*visits, route->slots)) return false;
    visits->count = 0;
    for (int v = 0; v < layout->vehicles; v++) {
        for (int slot = layout_start(layout, v); !chain_is_end(route, slot); slot = route->links[slot].next) {
            const chain_link *here = &route->links[slot];
            int from = layout->nodes[here->site], to = layout->nodes[route->links[here->next].site];
            if (from == to) continue;
            ticks leg = tour_least_leg(layout->vehicle[v].alone, from, to);
            if (leg >= NEVER) leg = replay_missing_leg(route, slot);
            if (to < tour_nodes(layout->vehicle[v].alone)) visits->at[visits->count++] = (visit){to, leg};
        }
    }
    return true;
}

void queued_replay(annealer *self) {
    chain *route = &self->route;
    const search_layout *layout = route->layout;
    const tour_problem *problem = layout->job->problem;
    bool is_changed = false;
    for (int v = 0; v < layout->vehicles; v++) is_changed |= route->shares[v].is_changed;
    if (!is_changed) return;
    queue_desk *desk = &self->desk;
    if (!list_visits(route, &desk->trial.visits) || !queues_dispatch(desk, problem, &desk->trial.visits, FIRST_COME))
        desk->figures.count = 0;
    for (int v = 0; v < layout->vehicles; v++) route->shares[v].is_changed = true;
    self->work += desk->work + (6 + layout->cost_work) * (int64_t)desk->trial.visits.count;
    desk->work = 0;
}

bool queued_book_trial(annealer *self, meter *account) {
    const tour_route *booked = queues_book(&self->desk, self->route.layout->job->problem, &self->trial, account);
    if (!tour_improves(booked, &self->best)) return false;
    return booked == &self->trial || tour_copy_route(&self->trial, booked) || meter_out_of_memory(account);
}
