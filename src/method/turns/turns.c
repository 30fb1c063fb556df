/* A few vehicles that take turns on chargers. Each choice of their courses that would beat the best plan if nobody
 * queued is timed with the queues, the most promising first. */
#include "method/turns/branch.h"

#include <stdlib.h>

enum { MOST_CHARGERS = 6, MOST_LINEUPS = 1 << 19, LINEUP_WORK = 150 };

/* A course for each vehicle. */
typedef struct {
    int64_t score;
    ticks cost;
    const course *courses[MOST_TURN_VEHICLES];
} lineup;

typedef struct {
    turn_search search;
    const tour_job *job;
    int alike[MOST_TURN_VEHICLES];
    course_list lists[MOST_TURN_VEHICLES]; /* by the first vehicle that is alike */
    prize_sets sets;
    VEC(lineup) open;
} turn_taker;

/* Adds those that begin so, and give the vehicles from this one on just these prizes. Of vehicles that are alike, the
 * earlier has the earlier course. False if there are too many, or the meter stops. */
static bool line_up(turn_taker *self, lineup begun, int vehicle, unsigned left) {
    const tour_problem *problem = self->job->problem;
    meter *account = self->search.account;
    if (vehicle == problem->vehicles || vehicle == MOST_TURN_VEHICLES) /* the second is for GCC, which cannot tell */
        return self->open.count < MOST_LINEUPS && (VEC_PUSH(self->open, begun) || meter_out_of_memory(account)) &&
               meter_spend(account, LINEUP_WORK);
    const course_list *list = &self->lists[self->alike[vehicle]];
    const course *earliest = list->all.at;
    for (int v = 0; v < vehicle; v++)
        if (self->alike[v] == self->alike[vehicle]) earliest = begun.courses[v];
    ticks most_cost = branch_most_cost(self->search.board, begun.score);
    for (unsigned set = left;; set = (set - 1) & left) {
        for (int i = list->first[set]; i < list->first[set + 1]; i++) {
            lineup next = begun;
            next.courses[vehicle] = &list->all.at[i];
            next.cost = tour_joint_time(problem, begun.cost, list->all.at[i].cost);
            if (next.cost > most_cost) break;
            if (next.courses[vehicle] >= earliest && !line_up(self, next, vehicle + 1, left ^ set)) return false;
        }
        if (!set || vehicle == problem->vehicles - 1) return meter_spend(account, 20);
    }
}

static int by_promise(const void *left, const void *right) {
    const lineup *a = left, *b = right;
    if (a->score != b->score || a->cost != b->cost)
        return a->score != b->score ? COMPARE(b->score, a->score) : COMPARE(a->cost, b->cost);
    for (int v = 0; v < MOST_TURN_VEHICLES; v++)
        if (a->courses[v] != b->courses[v]) return COMPARE(a->courses[v], b->courses[v]);
    return 0;
}

/* Sets whether any were left out for their length. False if there are too many, or the meter stops. */
static bool list_lineups(turn_taker *self, int most_hops, bool *is_cut_short) {
    const tour_board *board = self->search.board;
    ticks most_cost = branch_most_cost(board, board->score_bound);
    *is_cut_short = false;
    for (int v = 0; v < self->job->problem->vehicles; v++) {
        if (self->alike[v] < v) continue;
        if (!courses_list(self->job, v, most_cost, most_hops, &self->lists[v], self->search.account)) return false;
        *is_cut_short |= self->lists[v].is_cut_short;
    }
    self->open.count = 0;
    for (unsigned set = 0; set <= self->sets.all; set++) {
        lineup begun = {set_value(self->job, set)};
        if (!(self->sets.required & ~set) && begun.score <= board->score_bound && !line_up(self, begun, 0, set))
            return false;
    }
    if (self->open.count) qsort(self->open.at, self->open.count, sizeof(lineup), by_promise);
    return true;
}

/* Keeps those that are not settled. */
static void settle_lineups(turn_taker *self, int splits) {
    int kept = 0;
    for (int i = 0; i < self->open.count; i++) {
        const lineup *next = &self->open.at[i];
        self->search.score = next->score;
        self->search.cost = next->cost;
        if (!branch_settle(&self->search, next->courses, splits)) self->open.at[kept++] = *next;
    }
    self->open.count = kept;
}

static void bound_by_open_lineups(const turn_taker *self) {
    tour_board *board = self->search.board;
    int64_t score = board->best.found ? board->best.score : NO_ROUTE;
    ticks least = branch_most_cost(board, score);
    for (int i = 0; i < self->open.count && self->open.at[i].score >= score; i++)
        least = MIN(least, self->open.at[i].cost);
    board_bound_score(board, self->open.count ? MAX(score, self->open.at->score) : score, self->search.account);
    if (board->best.found) board_bound_time(board, least);
}

/* Plans with few chargers in a row and few breaks are soon found, and leave less to search. */
static void search(turn_taker *self) {
    static const int HOPS[] = {1, 2, 3, MOST_COURSE_NODES}, SPLITS[] = {0, 1, 2, 4, 6}, SPLITS_FOR_PLANS = 1;
    bool is_cut_short = true;
    for (int i = 0; i < COUNT_OF(HOPS) && is_cut_short && !board_is_settled(self->search.board); i++) {
        if (!list_lineups(self, HOPS[i], &is_cut_short)) return;
        for (int k = 0; k < COUNT_OF(SPLITS) && (!is_cut_short || SPLITS[k] <= SPLITS_FOR_PLANS); k++)
            settle_lineups(self, SPLITS[k]);
    }
    if (!is_cut_short) bound_by_open_lineups(self);
}

static void solve(const tour_job *job, tour_board *board, meter *account) {
    const tour_problem *problem = job->problem;
    turn_taker *self = NEW(turn_taker, 1);
    if (!self) {
        meter_out_of_memory(account);
        return;
    }
    self->job = job;
    self->sets = sets_of(job);
    self->search.timing.problem = problem;
    self->search.board = board;
    self->search.account = account;
    for (int v = 0; v < problem->vehicles; v++) self->alike[v] = tour_first_alike(problem, v);
    search(self);
    for (int v = 0; v < problem->vehicles; v++) VEC_FREE(self->lists[v].all);
    VEC_FREE(self->open);
    queues_free(&self->search.desk);
    memory_free(self);
}

static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    (void)state;
    return method_run_once(solve, job, slice, board, account);
}

static bool suits(const tour_job *job) {
    const tour_problem *problem = job->problem;
    return tour_has(problem, TRAIT_QUEUES) && problem->vehicles <= MOST_TURN_VEHICLES &&
           problem->chargers <= MOST_CHARGERS && job->reach.count <= MOST_TURN_PRIZES && job->reach.culprit < 0;
}

/* It gains much from a good plan to beat. */
static method_forecast forecast(const tour_job *job) {
    static const double SECONDS_A_SET = 1e-4;
    double seconds = SECONDS_A_SET * (1 << job->reach.count);
    return (method_forecast){seconds, seconds};
}

#define TRAITS ((EXACT_TABLES & ~TRAIT_PARITY) | FLEETS | SUMS | TRAIT_QUEUES)
const method TURNS_METHOD = {
    .name = "turns",
    .role = PROOF,
    .routes_under = TRAITS,
    .bounds_under = TRAITS,
    .suits = suits,
    .forecast = forecast,
    .run = run,
};
