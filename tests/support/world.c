#include "support/world.h"

#include "model/mission.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int cell_at(const world *all, sortie_position at) {
    int x, y;
    if (!sortie_map_locate(all->map, at, &x, &y)) abort();
    return y * all->size.width + x;
}

static int cell_of(const world *all, sortie_kind kind, int index) {
    return cell_at(all, sortie_mission_point(all->mission, kind, index).at);
}

static bool has_skills_for(const world *all, sortie_kind kind, int index) {
    return !(sortie_mission_needed_skills(all->mission, kind, index) & ~sortie_mission_skills(all->mission, 0));
}

/* One that comes after a misplaced prize is made to wait for itself. */
static void mark_order(world *all) {
    for (int i = 0, count; i < all->prizes.count; i++) {
        const int *earlier = sortie_mission_after(all->mission, i, &count);
        while (count-- > 0) all->earlier[i] |= 1U << (earlier[count] == SORTIE_MISPLACED ? i : earlier[count]);
        all->leading |= all->earlier[i] &= ~all->done;
    }
}

static void mark_points(world *all) {
    const sortie_mission *mission = all->mission;
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++) {
        if (!VEC_PUSH(all->prizes, sortie_mission_point(mission, SORTIE_PRIZE, i))) abort();
        all->done |= (unsigned)sortie_mission_is_done(mission, i) << i;
        if (all->done >> i & 1) continue;
        all->required |= (unsigned)all->prizes.at[i].required << i;
        if (has_skills_for(all, SORTIE_PRIZE, i)) all->cells[cell_of(all, SORTIE_PRIZE, i)].prizes |= 1U << i;
    }
    bool has_goals = all->rules.end == SORTIE_END_AT_GOAL ||
                     (all->rules.end == SORTIE_END_DEFAULT && sortie_mission_count(mission, SORTIE_GOAL));
    sortie_kind end = has_goals ? SORTIE_GOAL : SORTIE_START;
    for (int i = 0; i < sortie_mission_count(mission, end); i++) all->cells[cell_of(all, end, i)].is_end = true;
}

/* A curve may depend on the battery, which is that of the world's rules. */
static void mark_chargers(world *all) {
    sortie_mission ruled = *all->mission;
    ruled.rules = all->rules;
    for (int i = 0; i < sortie_mission_count(&ruled, SORTIE_CHARGER); i++) {
        if (!VEC_PUSH(all->chargers, sortie_mission_charging(&ruled, 0, i))) abort();
        if (has_skills_for(all, SORTIE_CHARGER, i)) all->cells[cell_of(all, SORTIE_CHARGER, i)].charger = i + 1;
    }
}

static void mark_links(world *all) {
    for (int i = 0; i < sortie_map_link_count(all->map); i++) {
        sortie_link link = sortie_map_link(all->map, i);
        for (int way = 0; way < (link.one_way ? 1 : 2); way++) {
            cell_contents *mouth = &all->cells[cell_at(all, way ? link.to : link.from)];
            mouth->has_link = true;
            mouth->has_forced_link |= link.forced;
        }
    }
}

static void mark_level(world *all) {
    all->door_count = sortie_mission_count(all->mission, SORTIE_DOOR);
    all->refill_count = isinf(all->rules.battery) ? 0 : sortie_mission_count(all->mission, SORTIE_REFILL);
    for (int i = 0; i < all->door_count; i++) {
        sortie_door door = sortie_mission_door(all->mission, i);
        for (int cell = 0; cell < door.cell_count; cell++) all->cells[cell_at(all, door.cells[cell])].door = i + 1;
    }
    for (int i = 0; i < all->refill_count; i++) all->cells[cell_of(all, SORTIE_REFILL, i)].refill = i + 1;
}

world world_open(const sortie_mission *mission, sortie_rules rules, brute_aim aim) {
    world all = {
        mission, sortie_mission_map(mission), sortie_map_describe(sortie_mission_map(mission)), rules, 1 / rules.speed,
        aim};
    all.rules.deadline -= sortie_mission_get(mission, SORTIE_TIME_MARGIN);
    all.exit_on_touch = sortie_mission_get(mission, SORTIE_EXIT_ON_TOUCH) != 0;
    all.pass_through = sortie_mission_get(mission, SORTIE_PASS_THROUGH) != 0;
    all.start = cell_of(&all, SORTIE_START, 0);
    all.cells = NEW(cell_contents, (size_t)all.size.width * all.size.height);
    if (!all.cells) abort();
    mark_points(&all);
    mark_order(&all);
    mark_chargers(&all);
    mark_links(&all);
    mark_level(&all);
    return all;
}

world world_open_vehicle(const sortie_mission *mission, const sortie_mission *alone) {
    world all = world_open(alone, sortie_mission_rules(alone), BRUTE_BEST);
    all.beat = 1 / sortie_mission_rules(mission).speed;
    return all;
}

void world_close(world *all) {
    memory_free(all->cells);
    VEC_FREE(all->prizes);
    VEC_FREE(all->chargers);
    VEC_FREE(all->moves);
}

static void go(world *all, int cell, bool held, double time) {
    world_move move = {{cell, held}, time};
    if (!VEC_PUSH(all->moves, move)) abort();
}

static void walk(world *all, whereabouts here, bool is_odd, int dx, int dy) {
    const sortie_map *map = all->map;
    int x = here.cell % all->size.width, y = here.cell / all->size.width;
    sortie_ground ahead = sortie_map_ground(map, x + dx, y + dy);
    bool on_stairs = ahead == SORTIE_STAIRS_UPRIGHT || ahead == SORTIE_STAIRS_LEVEL;
    int width = all->size.width, to_x = x + (on_stairs ? 2 : 1) * dx, to_y = y + (on_stairs ? 2 : 1) * dy;
    if (all->size.wraps_x) to_x = (to_x + width) % width;
    if (all->size.wraps_y) to_y = (to_y + all->size.height) % all->size.height;
    int cell = to_y * width + to_x;
    if (cell == here.cell) return;
    if (!sortie_map_cost(map, to_x, to_y) || !sortie_map_cost(map, x, to_y) || !sortie_map_cost(map, to_x, y)) return;
    if (dx && dy && (all->cells[to_y * width + x].door || all->cells[y * width + to_x].door)) return;
    if (on_stairs && ((ahead == SORTIE_STAIRS_UPRIGHT) != is_odd) != (dy != 0)) return;
    if (!sortie_map_allows(map, x, y, dx, dy) || !sortie_map_allows(map, to_x, to_y, dx, dy)) return;
    double length = hypot(dx, dy) * (all->size.has_frame ? all->size.frame.resolution : 1);
    double cost = (sortie_map_slowness(map, x, y) + sortie_map_slowness(map, to_x, to_y)) / 2;
    if (all->size.costs_on_entry) cost = sortie_map_slowness(map, to_x, to_y);
    go(all, cell, all->cells[cell].has_forced_link, length * cost / all->rules.speed);
}

static void take_links(world *all, whereabouts here) {
    for (int i = 0; i < sortie_map_link_count(all->map); i++) {
        sortie_link link = sortie_map_link(all->map, i);
        int from = cell_at(all, link.from), to = cell_at(all, link.to);
        if (here.held && !link.forced) continue;
        if (here.cell == from) go(all, to, false, link.time);
        if (here.cell == to && !link.one_way) go(all, from, false, link.time);
    }
}

static void move_on_grid(world *all, whereabouts here, bool is_odd) {
    if (all->cells[here.cell].has_link) take_links(all, here);
    if (here.held) return;
    for (int dx = -1; dx <= 1; dx++)
        for (int dy = -1; dy <= 1; dy++)
            if ((dx || dy) && (all->rules.moves == 8 || !dx || !dy)) walk(all, here, is_odd, dx, dy);
}

static void move_on_table(world *all, whereabouts here) {
    if (here.held) return;
    for (int place = 0; place < all->size.width; place++) {
        double time = sortie_map_table_time(all->map, here.cell, place) / all->rules.speed;
        if (place != here.cell && isfinite(time)) go(all, place, !all->pass_through, time);
    }
}

void world_list_moves(world *all, whereabouts here, bool is_odd) {
    all->moves.count = 0;
    if (all->exit_on_touch && all->cells[here.cell].is_end) return;
    if (all->size.is_table) move_on_table(all, here);
    else move_on_grid(all, here, is_odd);
}

static int count_keys(const world *all, const char *key, unsigned taken, unsigned met) {
    int held = 0;
    for (int i = 0; i < all->prizes.count; i++)
        held += (taken | all->done) >> i & 1 && !strcmp(key, sortie_mission_key(all->mission, i));
    for (int i = 0; i < all->door_count; i++) {
        sortie_door door = sortie_mission_door(all->mission, i);
        if (met >> i & 1 && !strcmp(key, door.key)) held -= door.count;
    }
    return held;
}

bool world_enter(const world *all, int cell, unsigned taken, unsigned *met, double *charge) {
    int door = all->cells[cell].door - 1, refill = all->cells[cell].refill - 1;
    if (door >= 0 && !(*met >> door & 1)) {
        sortie_door lock = sortie_mission_door(all->mission, door);
        if (count_keys(all, lock.key, taken, *met) < lock.count) return false;
        *met |= (unsigned)lock.spends << door;
    }
    if (refill >= 0 && !(*met >> (all->door_count + refill) & 1)) {
        *charge = fmin(all->rules.battery, *charge + sortie_mission_refill_adds(all->mission, refill));
        *met |= 1U << (all->door_count + refill);
    }
    return true;
}

bool world_offers(const world *all, int cell, unsigned taken, unsigned served, int prize) {
    unsigned due = all->required & ~taken, allowed = all->aim == BRUTE_IN_ORDER ? due & -due : ~taken;
    return (all->cells[cell].prizes & allowed) >> prize & 1 && !(all->earlier[prize] & ~served);
}

const sortie_charging *world_charger(const world *all, int cell) {
    return all->cells[cell].charger ? &all->chargers.at[all->cells[cell].charger - 1] : NULL;
}

bool world_may_end(const world *all, int cell) {
    return all->rules.end == SORTIE_END_ANYWHERE || all->cells[cell].is_end;
}

bool world_may_stay(const world *all) {
    double least = fmax(sortie_mission_get(all->mission, SORTIE_END_CHARGE), all->rules.reserve);
    return world_may_end(all, all->start) && fmin(all->rules.charge, all->rules.battery) >= least - BRUTE_SLACK;
}

bool brute_beats(brute_answer plan, brute_answer best) {
    if (!best.found) return true;
    if (plan.dropped != best.dropped) return plan.dropped < best.dropped;
    return fabs(plan.score - best.score) > BRUTE_SLACK ? plan.score > best.score : plan.time < best.time;
}

void world_consider_ending(world *all, unsigned taken, double time, double travel) {
    if (all->rules.objective == SORTIE_SCORE_THEN_TRAVEL) time = travel;
    if (all->least_times) all->least_times[taken] = fmin(all->least_times[taken], time);
    brute_answer route = {true, sortie_mission_point(all->mission, SORTIE_START, 0).value, time, 0,
                          all->rules.objective};
    for (int i = 0; i < all->prizes.count; i++)
        if (taken >> i & 1) route.score += all->prizes.at[i].value;
        else if (all->required >> i & 1) route.dropped++;
    if (route.dropped && all->aim != BRUTE_MOST_REQUIRED) return;
    if (all->aim == BRUTE_QUICKEST) route.score = 0;
    if (brute_beats(route, all->best)) all->best = route;
}
