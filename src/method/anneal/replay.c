#include "method/anneal/replay.h"

#include "problem/level.h"
#include "problem/surplus.h"

typedef struct {
    const tour_problem *problem;
    route_state state;
    ticks travel, fault;
    visit_list *visits;
    mark_word *marks; /* in a level */
    bool is_starved;
    int64_t work;
} replay;

static void replay_visit(replay *walk, int node, ticks leg) {
    visit next = surplus_visit(walk->problem, &walk->state, node, leg);
    ticks fault = walk->marks ? level_step(walk->problem, walk->marks, &walk->state, node, leg)
                              : rules_visit(walk->problem, &walk->state, &next);
    walk->travel = MIN(walk->travel + leg, NEVER);
    walk->fault = MIN(walk->fault + fault, NEVER);
    walk->state.time = MIN(walk->state.time, NEVER);
    if (walk->visits) walk->is_starved |= !VEC_PUSH(*walk->visits, next);
}

/* Where doors bar every way, it goes through them as a fault. */
static void cross_level(replay *walk, const chain *route, int from, int to, ticks open_leg) {
    const tour_problem *problem = walk->problem;
    int way[MOST_LEVEL_NODES], count = level_find_way(problem, walk->marks, from, to, route->toll, way, &walk->work);
    ticks barred = 1 + open_leg + (route->length << route->layout->shift) / 8;
    for (int i = 0; i < count; from = way[i++]) {
        if (!level_admits(problem->level, walk->marks, way[i])) walk->fault = MIN(walk->fault + barred, NEVER);
        replay_visit(walk, way[i], level_leg(problem, from, way[i]));
    }
    if (count) return;
    walk->fault = MIN(walk->fault + barred, NEVER);
    replay_visit(walk, to, open_leg);
}

replayed replay_chain(const chain *route, int vehicle, visit_list *visits) {
    const search_layout *layout = route->layout;
    const tour_problem *problem = layout->vehicle[vehicle].alone;
    mark_word marks[MOST_MARK_WORDS];
    replay walk = {problem, rules_begin(problem), 0, 0, visits, problem->level ? marks : NULL};
    if (problem->level) level_begin(problem->level, marks);
    for (int slot = layout_start(layout, vehicle); !chain_is_end(route, slot); slot = route->links[slot].next) {
        const chain_link *here = &route->links[slot];
        int from = layout->nodes[here->site], to = layout->nodes[route->links[here->next].site];
        if (from == to) continue;
        if (problem->level) {
            cross_level(&walk, route, from, to, (ticks)here->leg << layout->shift);
            continue;
        }
        if (chain_is_charger(route, slot) &&
            tour_leg(problem, from, to, walk.state.time) > tour_least_leg(problem, from, to))
            replay_visit(&walk, from, 1);
        ticks leg = tour_leg(problem, from, to, walk.state.time);
        if (leg >= NEVER && !visits) leg = replay_missing_leg(route, slot);
        replay_visit(&walk, to, leg);
    }
    return (replayed){walk.state.time, walk.travel, walk.fault, walk.is_starved, walk.work};
}
