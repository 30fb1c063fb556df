/* A few vehicles together, beat by beat. The one whose clock is furthest behind acts next, so each of the others is
 * then in the middle of its last deed, and it is known who holds a slot. States come in order of that clock. One is
 * worth going on from only if none like it before had as much charge in every vehicle, at as little cost. */
#include "base/heap.h"
#include "base/numbers.h"
#include "support/beats.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_RIDERS = 3, BUCKETS = 1 << 14, ENDED = 1 << 20 };

typedef struct {
    rider riders[MOST_RIDERS]; /* one that has ended is all zeros, but for ENDED beats */
    unsigned taken;
    int cost;      /* in beats: the travel so far, or else the time of the routes that have ended */
    uint64_t like; /* equal for states that differ only in charge and cost, or in a time after every opening */
    int earlier;   /* 1 + the index of the last state in its bucket that was gone on from, or 0 */
} state;

typedef struct {
    int count;
    world worlds[MOST_RIDERS];
    beats clocks[MOST_RIDERS];
    int last_opening; /* of any of the clocks */
    sortie_objective objective;
    brute_times least;
    int latest[BUCKETS]; /* as `earlier` */
    VEC(state) states;
    heap queue;
} search;

static int next_to_act(const search *all, const state *here) {
    int first = 0;
    for (int i = 1; i < all->count; i++)
        if (here->riders[i].beats < here->riders[first].beats) first = i;
    return first;
}

static uint64_t likeness(const search *all, const state *here, int beat) {
    uint64_t like = (uint64_t)MIN(beat, all->last_opening) * BRUTE_SETS + here->taken;
    for (const rider *own = here->riders; own < here->riders + all->count; own++) {
        int lead = own->beats == ENDED ? 0 : 1 + own->beats - beat;
        if (lead >= 64 || own->at.cell >= 64) abort();
        like = like << 14 | lead << 8 | own->at.cell << 2 | own->at.held << 1 | own->is_docked;
    }
    return like;
}

static int *bucket_of(search *all, const state *here) {
    return &all->latest[(here->like * 0x9E3779B97F4A7C15 >> 40) % BUCKETS];
}

static bool is_news(search *all, const state *here) {
    for (int link = *bucket_of(all, here); link; link = all->states.at[link - 1].earlier) {
        const state *known = &all->states.at[link - 1];
        bool is_as_good = known->like == here->like && known->cost <= here->cost;
        for (int i = 0; is_as_good && i < all->count; i++)
            is_as_good = known->riders[i].served == here->riders[i].served &&
                         known->riders[i].charge >= here->riders[i].charge - BRUTE_SLACK;
        if (is_as_good) return false;
    }
    return true;
}

static void push(search *all, state next) {
    int beat = next.riders[next_to_act(all, &next)].beats;
    if (beat == ENDED) {
        all->least.of[next.taken] = fmin(all->least.of[next.taken], next.cost * all->clocks->beat);
        return;
    }
    next.like = likeness(all, &next, beat);
    if (!is_news(all, &next)) return;
    int64_t order = ((int64_t)beat << 32) + next.cost;
    for (int i = 0; i < all->count; i++) order -= llround(fmin(next.riders[i].charge, 1e3) * 1e3);
    if (!VEC_PUSH(all->states, next) || !heap_push(&all->queue, order, all->states.count - 1)) abort();
}

static bool has_free_slot(const search *all, const state *here, const rider *comer) {
    int held = 0;
    for (const rider *other = here->riders; other < here->riders + all->count; other++)
        held += other->is_docked && other->at.cell == comer->at.cell &&
                other->beats > MAX(comer->beats, all->clocks[other - here->riders].ready);
    return held < world_charger(&all->worlds[comer - here->riders], comer->at.cell)->slots;
}

static void expand(search *all, state here) {
    int actor = next_to_act(all, &here);
    const rider *own = &here.riders[actor];
    beats *clock = &all->clocks[actor];
    if (beats_may_end(clock, *own)) {
        state ended = here;
        ended.riders[actor] = (rider){.beats = ENDED};
        if (all->objective == SORTIE_SCORE_THEN_TOTAL) ended.cost += own->beats - clock->ready;
        else if (all->objective != SORTIE_SCORE_THEN_TRAVEL) ended.cost = own->beats;
        push(all, ended);
    }
    beats_list_deeds(clock, *own, here.taken, true);
    for (int i = 0; i < clock->deeds.count; i++) {
        const deed *done = &clock->deeds.at[i];
        if (done->after.is_docked && done->after.beats > own->beats && !has_free_slot(all, &here, own)) continue;
        state next = here;
        next.riders[actor] = done->after;
        next.taken |= done->takes;
        if (all->objective == SORTIE_SCORE_THEN_TRAVEL) next.cost += done->travel;
        push(all, next);
    }
}

/* Any that are ready late may stay where they are, and are then not waited for. */
static void set_out(search *all, state first) {
    unsigned may_stay = 0;
    for (int i = 0; i < all->count; i++)
        may_stay |= (unsigned)(all->clocks[i].ready && world_may_stay(&all->worlds[i])) << i;
    for (unsigned staying = 0; staying <= may_stay; staying++) {
        state next = first;
        for (int i = 0; i < all->count; i++)
            if ((staying & may_stay) >> i & 1) next.riders[i] = (rider){.beats = ENDED};
        push(all, next);
    }
}

static void explore(search *all) {
    while (all->queue.count) {
        int index = heap_pop(&all->queue).item;
        state *here = &all->states.at[index];
        if (!is_news(all, here)) continue;
        here->earlier = *bucket_of(all, here);
        *bucket_of(all, here) = index + 1;
        expand(all, *here);
    }
}

brute_answer brute_queue(const sortie_mission *mission, bool may_drop) {
    search all = {sortie_mission_vehicle_count(mission), .objective = sortie_mission_rules(mission).objective};
    if (all.count < 1 || all.count > MOST_RIDERS || 1 << sortie_mission_count(mission, SORTIE_PRIZE) > BRUTE_SETS)
        abort();
    for (int set = 0; set < BRUTE_SETS; set++) all.least.of[set] = INFINITY;
    sortie_mission *alone[MOST_RIDERS];
    state first = {0};
    for (int i = 0; i < all.count; i++) {
        if (!(alone[i] = sortie_mission_alone(mission, i, NULL))) abort();
        all.worlds[i] = world_open_vehicle(mission, alone[i]);
        all.clocks[i] = beats_open(&all.worlds[i]);
        beats_count_from(&all.clocks[i], sortie_mission_get(mission, SORTIE_NOW));
        all.last_opening = MAX(all.last_opening, all.clocks[i].last_opening);
        first.riders[i] = beats_start(&all.clocks[i]);
    }
    set_out(&all, first);
    explore(&all);
    for (int i = 0; i < all.count; i++) {
        VEC_FREE(all.clocks[i].deeds);
        world_close(&all.worlds[i]);
        sortie_mission_destroy(alone[i]);
    }
    VEC_FREE(all.states);
    VEC_FREE(all.queue);
    return brute_choose(mission, &all.least, may_drop);
}
