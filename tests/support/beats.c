#include "support/beats.h"

#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>

static int in_beats(const beats *clock, double time) {
    double count = time / clock->beat;
    if (fabs(count - round(count)) > 1e-6) abort();
    return (int)lround(count);
}

static double reading(const beats *clock, rider here) {
    return clock->now + here.beats * clock->beat;
}

beats beats_open(world *place) {
    const sortie_mission *mission = place->mission;
    beats clock = {place, place->beat, sortie_mission_get(mission, SORTIE_NOW),
                   sortie_mission_get(mission, SORTIE_IDLE_DRAIN),
                   fmax(sortie_mission_get(mission, SORTIE_END_CHARGE), place->rules.reserve)};
    for (int i = 0, count; i < place->prizes.count; i++)
        for (const sortie_window *windows = sortie_mission_windows(mission, i, &count); count-- > 0;)
            clock.last_opening = MAX(clock.last_opening, in_beats(&clock, fmax(windows[count].open - clock.now, 0)));
    return clock;
}

void beats_count_from(beats *clock, double now) {
    clock->ready = in_beats(clock, clock->now - now);
    clock->last_opening += clock->ready;
    clock->now = now;
}

/* Spends the time on one piece of the curve after another. */
static double charged_for(const sortie_charging *terms, double charge, double time) {
    for (int i = 0; i < terms->count; i++) {
        double top = terms->levels[i], height = top - (i ? terms->levels[i - 1] : 0);
        double whole = terms->times[i] - (i ? terms->times[i - 1] : 0);
        if (charge >= top) continue;
        double needed = whole * (top - charge) / height;
        if (needed > time + BRUTE_SLACK) return charge + time * height / whole;
        charge = top;
        time -= needed;
    }
    return charge;
}

rider beats_start(const beats *clock) {
    const world *place = clock->world;
    rider first = {{place->start}, .beats = clock->ready, .charge = fmin(place->rules.charge, place->rules.battery)};
    first.is_docked = sortie_mission_get(place->mission, SORTIE_DOCKED) != 0;
    if (first.is_docked) first.charge = charged_for(world_charger(place, place->start), first.charge, 0);
    return first;
}

static void offer(beats *clock, deed next, double time) {
    next.after.beats += in_beats(clock, time);
    if (reading(clock, next.after) <= clock->world->rules.deadline + BRUTE_SLACK && !VEC_PUSH(clock->deeds, next))
        abort();
}

static void spend(beats *clock, deed next, double time, double drain) {
    next.after.is_docked = false;
    next.after.charge -= time * drain;
    if (next.after.charge >= clock->world->rules.reserve - BRUTE_SLACK) offer(clock, next, time);
}

static void charge(beats *clock, rider here, const sortie_charging *terms) {
    rider after = {{here.at.cell},
                   true,
                   here.beats,
                   charged_for(terms, here.charge, here.is_docked ? clock->beat : 0),
                   here.served};
    offer(clock, (deed){after}, here.is_docked ? clock->beat : terms->dock_time);
}

/* Even below the reserve, if that does not drain. */
static void wait_a_beat(beats *clock, rider here) {
    here.is_docked = false;
    if (clock->idle_drain == 0) offer(clock, (deed){here}, clock->beat);
    else spend(clock, (deed){here}, clock->beat, clock->idle_drain);
}

static bool is_open(const sortie_mission *mission, int prize, double time) {
    int count;
    const sortie_window *windows = sortie_mission_windows(mission, prize, &count);
    for (int i = 0; i < count; i++) {
        double close = fmax(windows[i].open, windows[i].close - sortie_mission_get(mission, SORTIE_TIME_MARGIN));
        if (time >= windows[i].open - BRUTE_SLACK && time <= close + BRUTE_SLACK) return true;
    }
    return !count;
}

void beats_list_deeds(beats *clock, rider here, unsigned taken, bool may_wait) {
    world *place = clock->world;
    clock->deeds.count = 0;
    if (world_charger(place, here.at.cell)) charge(clock, here, world_charger(place, here.at.cell));
    if (may_wait) wait_a_beat(clock, here);
    world_list_moves(place, here.at, false);
    for (int i = 0; i < place->moves.count; i++) {
        deed move = {here, .travel = in_beats(clock, place->moves.at[i].time)};
        move.after.at = place->moves.at[i].to;
        spend(clock, move, place->moves.at[i].time, 1);
    }
    here.at.held = false;
    for (int i = 0; i < place->prizes.count; i++) {
        if (!world_offers(place, here.at.cell, taken, here.served, i) ||
            !is_open(place->mission, i, reading(clock, here)))
            continue;
        deed service = {here, 1U << i};
        service.after.served |= service.takes & place->leading;
        spend(clock, service, place->prizes.at[i].service, clock->idle_drain);
    }
}

bool beats_may_end(const beats *clock, rider here) {
    return here.charge >= clock->end_charge - BRUTE_SLACK && world_may_end(clock->world, here.at.cell) &&
           reading(clock, here) <= clock->world->rules.deadline + BRUTE_SLACK;
}
