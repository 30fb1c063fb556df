/* Without the clock, time follows from drain, and a route fills up on every charger that it stands on. The search is
 * over (cell or place, prizes taken, doors and refills met, parity, charge). */
#include "base/heap.h"
#include "support/world.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    whereabouts at;
    unsigned taken;
    double drain, charge;
    unsigned met;
    double service; /* so far; the rest of the drain is travel, but for waits at stairs */
} state;

typedef struct {
    world *world;
    VEC(state) states;
    heap queue;
} search;

static double elapsed(const sortie_rules *rules, double drain) {
    if (isinf(rules->battery) || rules->charge_time == 0) return drain;
    return drain + fmax(0, drain - (fmin(rules->charge, rules->battery) - rules->reserve)) * rules->charge_time /
                       rules->battery;
}

static void push(search *all, state next) {
    if (!world_enter(all->world, next.at.cell, next.taken, &next.met, &next.charge)) return;
    if (!VEC_PUSH(all->states, next) || !heap_push(&all->queue, llround(next.drain * 1e9), all->states.count - 1))
        abort();
}

static void spend(search *all, state next, double time) {
    const sortie_rules *rules = &all->world->rules;
    next.drain += time;
    next.charge -= time;
    if (next.charge >= rules->reserve - BRUTE_SLACK && elapsed(rules, next.drain) <= rules->deadline + BRUTE_SLACK)
        push(all, next);
}

static void expand(search *all, state here, bool is_odd) {
    world *place = all->world;
    world_list_moves(place, here.at, is_odd);
    for (int i = 0; i < place->moves.count; i++)
        spend(all, (state){place->moves.at[i].to, here.taken, here.drain, here.charge, here.met, here.service},
              place->moves.at[i].time);
    if (place->size.has_stairs) spend(all, here, 1);
    for (int i = 0; i < place->prizes.count; i++)
        if (world_offers(place, here.at.cell, here.taken, here.taken, i))
            spend(all,
                  (state){{here.at.cell},
                          here.taken | 1U << i,
                          here.drain,
                          here.charge,
                          here.met,
                          here.service + place->prizes.at[i].service},
                  place->prizes.at[i].service);
}

/* States come in order of drain, so one is worth going on from only if it has more charge than any like it before. */
static void search_by_drain(world *place) {
    const sortie_rules *rules = &place->rules;
    place->rules.deadline -= sortie_mission_get(place->mission, SORTIE_NOW);
    size_t cells = (size_t)place->size.width * place->size.height;
    int bits = place->prizes.count + place->door_count + place->refill_count;
    double(*fullest)[2][2] = memory_new(cells << bits, sizeof *fullest); /* plus 1; 0 if never */
    if (!fullest) abort();
    search all = {place};
    push(&all, (state){{place->start}, .charge = fmin(rules->charge, rules->battery)});
    while (all.queue.count) {
        state here = all.states.at[heap_pop(&all.queue).item];
        if (world_charger(place, here.at.cell)) here.charge = rules->battery, here.at.held = false;
        bool is_odd = place->size.has_stairs && lround(here.drain) % 2;
        double *known =
            &fullest[(here.met << place->prizes.count | here.taken) * cells + here.at.cell][here.at.held][is_odd];
        if (here.charge < rules->reserve - BRUTE_SLACK || *known >= here.charge + 1 - BRUTE_SLACK) continue;
        *known = here.charge + 1;
        double time = elapsed(rules, here.drain);
        if (time <= rules->deadline + BRUTE_SLACK && world_may_end(place, here.at.cell))
            world_consider_ending(place, here.taken, time, here.drain - here.service);
        expand(&all, here, is_odd);
    }
    memory_free(fullest);
    VEC_FREE(all.states);
    VEC_FREE(all.queue);
}

static bool is_plain(const sortie_charging *terms, const sortie_rules *rules) {
    return terms->count == 1 && terms->levels[0] == rules->battery && terms->dock_time == 0 &&
           (isinf(rules->battery) || rules->battery == 0 || terms->times[0] == rules->charge_time);
}

static bool has_clock(const world *place) {
    const sortie_mission *mission = place->mission;
    for (int i = 0; i < place->chargers.count; i++)
        if (!is_plain(&place->chargers.at[i], &place->rules)) return true;
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++)
        if (sortie_mission_windows(mission, i, NULL)) return true;
    return sortie_mission_get(mission, SORTIE_IDLE_DRAIN) < 1 || sortie_mission_get(mission, SORTIE_END_CHARGE) > 0;
}

static brute_answer explore(world place) {
    (has_clock(&place) ? brute_search_by_clock : search_by_drain)(&place);
    world_close(&place);
    return place.best;
}

brute_answer brute_force(const sortie_mission *mission, sortie_rules rules, brute_aim aim) {
    return explore(world_open(mission, rules, aim));
}

brute_times brute_vehicle(const sortie_mission *mission, int vehicle) {
    sortie_mission *alone = sortie_mission_alone(mission, vehicle, NULL);
    if (!alone || 1 << sortie_mission_count(alone, SORTIE_PRIZE) > BRUTE_SETS) abort();
    brute_times least;
    for (int set = 0; set < BRUTE_SETS; set++) least.of[set] = INFINITY;
    world place = world_open_vehicle(mission, alone);
    double delay = sortie_mission_get(alone, SORTIE_NOW) - sortie_mission_get(mission, SORTIE_NOW);
    bool is_excused = delay > 0 && world_may_stay(&place);
    bool sums = place.rules.objective == SORTIE_SCORE_THEN_TOTAL || place.rules.objective == SORTIE_SCORE_THEN_TRAVEL;
    place.least_times = least.of;
    explore(place);
    for (int set = 0; !sums && set < BRUTE_SETS; set++) least.of[set] += delay;
    if (is_excused) least.of[0] = 0;
    sortie_mission_destroy(alone);
    return least;
}
