/* A* through the states of a level (Hart, Nilsson and Raphael, 1968): first those that may score the most, and of them
 * the one that may end soonest. A spanning tree of the prizes left, with every door open, bounds the time ahead. */
#include "problem/states.h"
#include "method/method.h"

#include <math.h>

enum { FEW_PRIZES = 40, MOST_BYTES = 384 << 20 };
static const double GLANCE = 0.02, BRIEF_GLANCE = 0.002; /* seconds, before any other method has run */

typedef struct {
    level_search search;
    int64_t top_score; /* the most that any label in the queues may score */
    heap now;          /* the labels that may score that, by the soonest that they would then end */
    heap later;        /* the others, by the negative of the most */
    int *left;         /* scratch, by prize, as are these */
    ticks *nearest;
} best_first;

/* What a route from a label could still take. */
typedef struct {
    int count;           /* of the prizes in `left` */
    int64_t most, least; /* its score with them all, and the least that it loses without; 0 if all are required */
    ticks busy;          /* from arriving at the first of them to the end */
    bool is_hopeless;
} outlook;

/* Prim's algorithm. It reorders the prizes. */
static ticks spanning_tree(const tour_problem *problem, int *prizes, int count, ticks *nearest) {
    ticks total = 0;
    for (int i = 0; i < count; i++) nearest[i] = NEVER;
    for (int left = count - 1; left > 0 && total < NEVER; left--) {
        const ticks *out = problem->legs[OUTWARD] + prizes[left] * problem->stride,
                    *in = problem->legs[INWARD] + prizes[left] * problem->stride;
        ticks least = NEVER;
        int next = 0;
        for (int i = 0; i < left; i++) {
            ticks leg = MIN(out[prizes[i]], in[prizes[i]]);
            nearest[i] = leg = MIN(leg, nearest[i]);
            next = leg < least ? i : next;
            least = MIN(least, leg);
        }
        total += least;
        SWAP(int, prizes[next], prizes[left - 1]);
        nearest[next] = nearest[left - 1];
    }
    return total;
}

static outlook look_ahead(best_first *self, int index) {
    const tour_problem *problem = self->search.problem;
    const tour_reach *reach = self->search.reach;
    const level_label *from = &self->search.labels.at[index];
    const mark_word *marks = states_marks(&self->search, index);
    outlook ahead = {0, from->score};
    ticks last_leg = NEVER;
    for (int i = 0; i < reach->count; i++) {
        int prize = reach->prizes[i];
        int64_t value = problem->value[prize];
        if (marks_have(marks, prize) || !(value || problem->required[prize])) continue;
        if (!rules_in_time(problem, from->time + tour_least_leg(problem, from->node, prize) + problem->service[prize] +
                                        reach->to_end[prize])) {
            ahead.is_hopeless |= problem->required[prize];
            continue;
        }
        self->left[ahead.count++] = prize;
        ahead.most += value;
        ahead.busy += problem->service[prize];
        if (!problem->required[prize] && (!ahead.least || value < ahead.least)) ahead.least = value;
        last_leg = MIN(last_leg, reach->to_end[prize]);
    }
    ahead.busy += last_leg + spanning_tree(problem, self->left, ahead.count, self->nearest);
    return ahead;
}

static bool may_beat(const best_first *self, int64_t score, ticks time) {
    return tour_beats(score, self->search.problem->least_time ? time : NEVER, &self->search.best);
}

/* Queues a label by the outlook of the one before it. */
static bool enqueue(best_first *self, int index, const outlook *ahead) {
    const tour_problem *problem = self->search.problem;
    const level_label *next = &self->search.labels.at[index];
    if (next->node < 0) return true;
    ticks soonest = next->time + tour_leg_at(problem, tour_end(problem), INWARD, next->node), first_leg = NEVER;
    for (int i = 0; i < ahead->count; i++) {
        ticks leg = self->left[i] == next->node ? -problem->service[next->node]
                                                : tour_least_leg(problem, next->node, self->left[i]);
        first_leg = MIN(first_leg, leg);
    }
    ticks with_all = ahead->count ? MAX(soonest, next->time + first_leg + ahead->busy) : soonest;
    bool takes_all = rules_in_time(problem, with_all);
    if (!takes_all && !ahead->least) return true;
    int64_t most = MIN(ahead->most - (takes_all ? 0 : ahead->least), self->top_score);
    if (most == ahead->most || !ahead->least) soonest = with_all;
    if (!may_beat(self, most, soonest)) return true;
    return most == self->top_score ? heap_push(&self->now, soonest, index) : heap_push(&self->later, -most, index);
}

/* Brings on the labels that may score the most. */
static bool descend(best_first *self) {
    self->top_score = -self->later.at->key;
    while (self->later.count && self->later.at->key == -self->top_score) {
        int index = heap_pop(&self->later).item;
        if (!heap_push(&self->now, self->search.labels.at[index].time, index)) return false;
    }
    return true;
}

/* False if memory runs out. */
static bool expand_best(best_first *self, meter *account) {
    int index = heap_pop(&self->now).item, first = self->search.labels.count;
    if (self->search.labels.at[index].node < 0) return true;
    outlook ahead = look_ahead(self, index);
    account->work += 2 * (int64_t)(self->search.reach->count + ahead.count * ahead.count);
    if (ahead.is_hopeless) return true;
    bool has_room = states_expand(&self->search, index, account);
    account->work += 2 * (int64_t)ahead.count * (self->search.labels.count - first);
    for (int next = first; has_room && next < self->search.labels.count; next++) has_room = enqueue(self, next, &ahead);
    return has_room;
}

static bool is_exhausted(const best_first *self) {
    if (self->now.count) return !may_beat(self, self->top_score, self->now.at->key);
    return !self->later.count || !may_beat(self, -self->later.at->key, 0);
}

static bool is_full(const level_search *search) {
    return states_bytes(search) > MOST_BYTES;
}

static void report(const best_first *self, tour_board *board, meter *account) {
    const tour_route *best = &board->best;
    if (is_exhausted(self) && !best->found) {
        board_rule_out(board, -1, -1);
    } else if (is_exhausted(self)) {
        board_bound_score(board, best->score, account);
        if (board->problem->least_time) board_bound_time(board, best->time);
    } else {
        board_bound_score(board, best->found ? MAX(self->top_score, best->score) : self->top_score, account);
        if (best->found && best->score >= self->top_score && self->now.count)
            board_bound_time(board, MIN(self->now.at->key, best->time));
    }
}

static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    best_first *self = state;
    level_search *search = &self->search;
    if (job->reach.culprit >= 0) {
        board_rule_out(board, job->reach.culprit, -1);
        return false;
    }
    if (isinf(slice.seconds)) slice.seconds = job->reach.count <= FEW_PRIZES ? GLANCE : BRIEF_GLANCE;
    tour_route *draft = board_draft(board);
    search->best = (tour_route){.found = draft->found, .score = draft->score, .time = draft->time};
    meter own = meter_slice(account, slice.seconds);
    bool has_room = true;
    while (has_room && !is_exhausted(self) && !is_full(search) && meter_spend(&own, 50))
        has_room = self->now.count ? expand_best(self, &own) : descend(self);
    meter_merge(account, &own);
    if (!states_take_route(search, draft, account) || !board_offer(board, draft, account) || !has_room)
        return meter_out_of_memory(account);
    report(self, board, account);
    return !is_exhausted(self) && !is_full(search);
}

static void close_search(void *state) {
    best_first *self = state;
    states_free(&self->search);
    VEC_FREE(self->now);
    VEC_FREE(self->later);
}

static void *open_search(const tour_job *job, meter *account) {
    best_first *self = TAKE(job->scratch, best_first, 1);
    int *left = TAKE(job->scratch, int, job->reach.count);
    ticks *nearest = TAKE(job->scratch, ticks, job->reach.count);
    if (!job_has_memory(job, account)) return NULL;
    *self = (best_first){{job->problem, &job->reach}, .left = left, .nearest = nearest};
    for (int i = 0; i < job->reach.count; i++) self->top_score += job->problem->value[job->reach.prizes[i]];
    if (states_begin(&self->search, false) && heap_push(&self->now, 0, 0)) return self;
    close_search(self);
    meter_out_of_memory(account);
    return NULL;
}

static bool suits(const tour_job *job) {
    return tour_has(job->problem, TRAIT_LEVEL);
}

/* Its first glance is instant. */
static method_forecast forecast(const tour_job *job) {
    static const double SECONDS_A_STATE = 1e-7, DOUBLINGS_A_PRIZE = 0.6;
    return (method_forecast){0, SECONDS_A_STATE * exp2(fmin(job->reach.count, 200) * DOUBLINGS_A_PRIZE),
                             .is_instant = true};
}

const method STATES_METHOD = {
    .name = "states",
    .role = PROOF,
    .routes_under = LEVELS,
    .bounds_under = LEVELS,
    .suits = suits,
    .forecast = forecast,
    .open = open_search,
    .close = close_search,
    .run = run,
};
