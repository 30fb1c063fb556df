/* One vehicle, beat by beat. States come in order of time, so one is worth going on from only if none like it before
 * had as much charge and, where travel is sought, as little of that. */
#include "base/heap.h"
#include "base/numbers.h"
#include "support/beats.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    rider own;
    unsigned taken;
    int travel;
    int earlier; /* 1 + the index of the last state like it that was gone on from, or 0 */
} state;

typedef struct {
    beats clock;
    int (*latest)[2][2]; /* by beat, prizes and cell, then held and docked; as `earlier` */
    VEC(state) states;
    heap queue;
} search;

static int *latest_like(const search *all, const state *here) {
    const world *place = all->clock.world;
    rider own = here->own;
    size_t stage = (size_t)MIN(own.beats, all->clock.last_opening) << place->prizes.count | here->taken;
    return &all->latest[stage * place->size.width * place->size.height + own.at.cell][own.at.held][own.is_docked];
}

static bool is_news(const search *all, const state *here) {
    bool seeks_travel = all->clock.world->rules.objective == SORTIE_SCORE_THEN_TRAVEL;
    for (int link = *latest_like(all, here); link && all->states.at;
         link = seeks_travel ? all->states.at[link - 1].earlier : 0) {
        const state *known = &all->states.at[link - 1];
        if (known->own.charge >= here->own.charge - BRUTE_SLACK && (!seeks_travel || known->travel <= here->travel))
            return false;
    }
    return true;
}

static void push(search *all, state next) {
    if (!is_news(all, &next)) return;
    int64_t order = ((int64_t)next.own.beats << 32) - llround(fmin(next.own.charge, 1e3) * 1e3);
    if (!VEC_PUSH(all->states, next) || !heap_push(&all->queue, order, all->states.count - 1)) abort();
}

static void expand(search *all, state here) {
    beats *clock = &all->clock;
    if (beats_may_end(clock, here.own))
        world_consider_ending(clock->world, here.taken, here.own.beats * clock->beat, here.travel * clock->beat);
    beats_list_deeds(clock, here.own, here.taken, here.own.beats < clock->last_opening);
    for (int i = 0; i < clock->deeds.count; i++) {
        const deed *next = &clock->deeds.at[i];
        push(all, (state){next->after, here.taken | next->takes, here.travel + next->travel});
    }
}

void brute_search_by_clock(world *place) {
    search all = {beats_open(place)};
    size_t stages = (size_t)(all.clock.last_opening + 1) << place->prizes.count;
    all.latest = memory_new(stages * place->size.width * place->size.height, sizeof *all.latest);
    if (!all.latest) abort();
    push(&all, (state){beats_start(&all.clock)});
    while (all.queue.count) {
        int index = heap_pop(&all.queue).item;
        state *here = &all.states.at[index];
        if (!is_news(&all, here)) continue;
        here->earlier = *latest_like(&all, here);
        *latest_like(&all, here) = index + 1;
        expand(&all, *here);
    }
    memory_free(all.latest);
    VEC_FREE(all.clock.deeds);
    VEC_FREE(all.states);
    VEC_FREE(all.queue);
}
