#include "support/brute.h"

#include "base/heap.h"
#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>

static const double SLACK = 1e-9;

typedef struct {
    int x, y;
    unsigned taken;
    double drain, charge;
} state;

typedef struct {
    const sortie_mission *mission;
    const sortie_map *map;
    sortie_map_info size;
    sortie_rules rules;
    VEC(state) states;
    heap queue;
} search;

static bool is_at(const search *all, sortie_kind kind, int index, state here) {
    sortie_position at = sortie_mission_point(all->mission, kind, index).at;
    return at.x == here.x && at.y == here.y;
}

static bool is_at_any(const search *all, sortie_kind kind, state here) {
    for (int i = 0; i < sortie_mission_count(all->mission, kind); i++)
        if (is_at(all, kind, i, here)) return true;
    return false;
}

static double elapsed(const sortie_rules *rules, double drain) {
    if (isinf(rules->battery) || rules->charge_time == 0) return drain;
    return drain + fmax(0, drain - (fmin(rules->charge, rules->battery) - rules->reserve)) * rules->charge_time /
                       rules->battery;
}

static void push(search *all, state next) {
    if (!VEC_PUSH(all->states, next) || !heap_push(&all->queue, llround(next.drain * 1e9), all->states.count - 1))
        abort();
}

static void spend(search *all, state next, double time) {
    next.drain += time;
    next.charge -= time;
    if (next.charge >= all->rules.reserve - SLACK && elapsed(&all->rules, next.drain) <= all->rules.deadline + SLACK)
        push(all, next);
}

static void step(search *all, state here, int dx, int dy) {
    const sortie_map *map = all->map;
    sortie_ground ahead = sortie_map_ground(map, here.x + dx, here.y + dy);
    int reach = ahead >= SORTIE_STAIRS_UPRIGHT ? 2 : 1;
    state next = {here.x + reach * dx, here.y + reach * dy, here.taken, here.drain, here.charge};
    if (!sortie_map_cost(map, next.x, next.y) || !sortie_map_cost(map, here.x, next.y) ||
        !sortie_map_cost(map, next.x, here.y))
        return;
    if (reach == 2 && ((ahead == SORTIE_STAIRS_UPRIGHT) == (lround(here.drain) % 2 == 0)) != (dy != 0)) return;
    spend(all, next,
          hypot(dx, dy) * (sortie_map_cost(map, here.x, here.y) + sortie_map_cost(map, next.x, next.y)) / 2 /
              all->rules.speed);
}

static void expand(search *all, state here) {
    for (int dx = -1; dx <= 1; dx++)
        for (int dy = -1; dy <= 1; dy++)
            if ((dx || dy) && (all->rules.moves == 8 || !dx || !dy)) step(all, here, dx, dy);
    if (all->size.has_stairs) spend(all, here, 1);
    for (int i = 0; i < sortie_mission_count(all->mission, SORTIE_PRIZE); i++)
        if (!(here.taken >> i & 1) && is_at(all, SORTIE_PRIZE, i, here))
            spend(all, (state){here.x, here.y, here.taken | 1U << i, here.drain, here.charge},
                  sortie_mission_point(all->mission, SORTIE_PRIZE, i).service);
}

/* Negative if the route may not end here. */
static double final_score(const search *all, state here, bool values_count) {
    bool has_goals = all->rules.end == SORTIE_END_AT_GOAL ||
                     (all->rules.end == SORTIE_END_DEFAULT && sortie_mission_count(all->mission, SORTIE_GOAL));
    if (all->rules.end != SORTIE_END_ANYWHERE && !is_at_any(all, has_goals ? SORTIE_GOAL : SORTIE_START, here))
        return -1;
    double score = 0;
    for (int i = 0; i < sortie_mission_count(all->mission, SORTIE_PRIZE); i++) {
        sortie_point prize = sortie_mission_point(all->mission, SORTIE_PRIZE, i);
        if (prize.required && !(here.taken >> i & 1)) return -1;
        score += values_count && here.taken >> i & 1 ? prize.value : 0;
    }
    return score;
}

brute_answer brute_force(const sortie_mission *mission, sortie_rules rules, bool values_count) {
    search all = {mission, sortie_mission_map(mission), sortie_map_describe(sortie_mission_map(mission)), rules};
    size_t cells = (size_t)all.size.width * all.size.height;
    double *fullest = NEW(double, 2 * cells << sortie_mission_count(mission, SORTIE_PRIZE)); /* plus 1; 0 if never */
    sortie_position start = sortie_mission_point(mission, SORTIE_START, 0).at;
    brute_answer best = {false, -1, 0};
    for (push(&all, (state){(int)start.x, (int)start.y, 0, 0, fmin(rules.charge, rules.battery)}); all.queue.count;) {
        state here = all.states.at[heap_pop(&all.queue).item];
        if (is_at_any(&all, SORTIE_CHARGER, here)) here.charge = rules.battery;
        double *known = &fullest[2 * (here.taken * cells + (size_t)here.y * all.size.width + here.x) +
                                 (all.size.has_stairs && lround(here.drain) % 2)];
        if (here.charge < rules.reserve - SLACK || *known >= here.charge + 1 - SLACK) continue;
        *known = here.charge + 1;
        double score = final_score(&all, here, values_count), time = elapsed(&rules, here.drain);
        if (score > best.score + SLACK && time <= rules.deadline + SLACK) best = (brute_answer){true, score, time};
        expand(&all, here);
    }
    memory_free(fullest);
    VEC_FREE(all.states);
    VEC_FREE(all.queue);
    return best;
}
