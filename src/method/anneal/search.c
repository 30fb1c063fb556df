/* Successive halving: many annealers set out, and after each round of annealing the better half go on with twice the
 * time. They borrow from the routes of all that set out. Threads share the annealers out; once there are more threads
 * than annealers, the best are copied. */
#include "base/parallel.h"
#include "method/anneal/anneal.h"
#include "method/build/build.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_STARTS = 32, ROUNDS = 6, MOST_PRIZES_OF_SMALL = 500, STARTS_WORTH_REHEATING = 8 };
enum { ANCHOR_KINDS = 4 }; /* starts take turns to grow round 1, 2, 3 and no far prizes a vehicle */
/* The least that is worth giving a start in the first round; the others are at 1,000 prizes, and grow with them. */
static const double SMALL_SECONDS_A_PRIZE = 1e-5, REHEATED_SECONDS_A_PRIZE = 4e-5, COOLED_SECONDS_A_PRIZE = 1e-4;
static const double MOST_SHARE_FOR_GROWING = 0.15; /* of all the time left, where there is a route to fall back on */
static const double SHARE_FOR_EJECTING = 0.7;      /* of a slice */
static const double LEAST_SECONDS = 1e-3, SHARE_FOR_TIME = 0.06, SHORTENED_SECONDS_A_PRIZE = 2e-4;

static const cooling ONCE = {3, 0.04, 0.3, 0.05}, ONCE_WITH_BATTERY = {16, 0.12, 0.3, 0.05};
static const cooling REHEATED_SMALL = {2, 0.04, 0.3, 0.05}, REHEATED_LARGE = {3, 0.06, 0.3, 0.05};
static const cooling AMONG_WINDOWS = {0.8, 0.04, 0.3, 0.05}, SHORTENING = {0.2, 0.01, 0.1, 0.02};
static const double SMALL_REHEATING = 0.8, LARGE_REHEATING = 0.7; /* of the first temperature of the round before */

typedef struct {
    search_layout layout;
    annealer *annealers;
    int annealer_count;
    label_pool *pools; /* by thread */
    int pool_count;
    rng seeds;
} local_search;

typedef enum { GROW, CONTINUE, SHORTEN } beginning;

typedef struct {
    local_search *search;
    const tour_board *board;
    annealer **ranking;
    int annealers, fresh; /* the annealers from `fresh` on begin from the board's route, if there is one */
    int workers;
    beginning begins;
    cooling plan;
    double seconds;
} round_job;

static void *open_search(const tour_job *job, meter *account) {
    local_search *search = TAKE_ZEROS(job->scratch, local_search, 1);
    int annealers = MAX(MOST_STARTS, job->threads), pools = job->threads;
    annealer *all = TAKE(job->scratch, annealer, annealers);
    label_pool *label_pools = TAKE_ZEROS(job->scratch, label_pool, pools);
    if (!job_has_memory(job, account) || !layout_build(job, &search->layout, account)) return NULL;
    rng seeds = {job->seed};
    for (int i = 0; i < pools; i++) label_pools[i].is_narrow = true;
    for (int i = 0; i < annealers; i++) annealer_create(&all[i], &search->layout, rng_next(&seeds), job->scratch);
    *search = (local_search){search->layout, all, annealers, label_pools, pools, seeds};
    return job_has_memory(job, account) ? search : NULL;
}

static void close_search(void *state) {
    local_search *search = state;
    for (int i = 0; i < search->annealer_count; i++) annealer_free(&search->annealers[i]);
    for (int i = 0; i < search->pool_count; i++) labels_free(&search->pools[i]);
}

/* Growing knows nothing of chargers, and is slow among many windows. False if the board's route is the better start:
 * because growing took too long, or because it broke the rules and no other annealer begins from the board's. */
static bool grow(const round_job *round, int rank, label_pool *pool, meter *account) {
    annealer *self = round->ranking[rank];
    int anchors = rank % ANCHOR_KINDS == ANCHOR_KINDS - 1 ? 0 : 1 + rank % ANCHOR_KINDS;
    if (!round->board->best.found) return annealer_grow(self, anchors, pool, account);
    if (self->grows_slowly) return false;
    meter slice = meter_slice(account, MOST_SHARE_FOR_GROWING * meter_left(account));
    self->grows_slowly = !annealer_grow(self, anchors, pool, &slice);
    meter_merge(account, &slice);
    bool is_faulty = false;
    for (int v = 0; v < self->route.layout->vehicles; v++) is_faulty |= self->terms[v].tried.overload > 0;
    return !self->grows_slowly && !(is_faulty && round->annealers == 1);
}

/* A route that is grown knows nothing of doors, so in a level all begin from the board's. */
static bool begin(const round_job *round, int rank, label_pool *pool, meter *account) {
    const tour_route *known = &round->board->best;
    annealer *self = round->ranking[rank];
    if ((rank >= round->fresh || (round->begins == GROW && round->board->problem->level)) && known->found)
        return annealer_adopt(self, &known->visits, round->begins == SHORTEN, pool, account);
    const int_vec *order = self->route.layout->job->order;
    if (round->begins == GROW && rank == 0 && order->count)
        return annealer_follow(self, order->at, order->count, pool, account);
    if (round->begins == CONTINUE || grow(round, rank, pool, account)) return true;
    return !account->stopped && known->found && annealer_adopt(self, &known->visits, false, pool, account);
}

/* Growing a route may take longer than the round, since there must be one to improve. */
static void run_annealers(void *context, int worker, meter *account) {
    const round_job *round = context;
    label_pool *pool = &round->search->pools[worker];
    int64_t enough = round->search->layout.job->problem->least_time ? INT64_MAX : round->board->score_bound;
    double ends = meter_clock(account) + round->seconds;
    for (int rank = worker; rank < round->annealers && begin(round, rank, pool, account); rank += round->workers) {
        annealer *self = round->ranking[rank];
        int turns_left = (round->annealers - rank + round->workers - 1) / round->workers;
        meter slice = meter_slice(account, (ends - meter_clock(account)) / turns_left);
        annealer_anneal(self, round->plan, enough, pool, &slice);
        meter_merge(account, &slice);
        if ((self->best.found && self->best.score >= enough) || meter_clock(account) > ends + round->seconds) return;
    }
}

static int by_promise(const void *left, const void *right) {
    const annealer *a = *(annealer *const *)left, *b = *(annealer *const *)right;
    if (a->is_under_way != b->is_under_way) return b->is_under_way - a->is_under_way;
    if (tour_improves(&a->best, &b->best)) return -1;
    if (tour_improves(&b->best, &a->best)) return 1;
    ticks a_excess = a->route.length + a->route.overload, b_excess = b->route.length + b->route.overload;
    return a_excess != b_excess ? COMPARE(a_excess, b_excess) : COMPARE(a, b);
}

static void play(round_job *round, int threads, tour_board *board, meter *account) {
    round->workers = MIN(threads, round->annealers);
    parallel_run(round->workers, run_annealers, round, account);
    qsort(round->ranking, round->annealers, sizeof(void *), by_promise);
    while (round->annealers > 1 && !round->ranking[round->annealers - 1]->is_under_way) round->annealers--;
    board_offer(board, &round->ranking[0]->best, account);
}

static int count_starts(int most, double seconds_a_round, double seconds_a_start) {
    while (most > 1 && seconds_a_round / most < fmax(seconds_a_start, LEAST_SECONDS)) most /= 2;
    return most;
}

/* Returns how many annealers to set out. Reheating a large problem pays only with enough routes to borrow from. */
static int plan_starts(const search_layout *layout, double seconds_a_round, bool *is_reheated) {
    double prizes = layout->prizes, large = prizes * prizes / 1000;
    bool is_small = layout->prizes <= MOST_PRIZES_OF_SMALL;
    int starts = count_starts(MOST_STARTS, seconds_a_round,
                              is_small ? SMALL_SECONDS_A_PRIZE * prizes : REHEATED_SECONDS_A_PRIZE * large);
    *is_reheated = is_small || (starts >= STARTS_WORTH_REHEATING && !layout->has_battery);
    return *is_reheated ? starts
                        : count_starts(STARTS_WORTH_REHEATING, seconds_a_round, COOLED_SECONDS_A_PRIZE * large);
}

/* Without reheating it cools once over all the rounds; from higher up with a battery, where whole trips must be able to
 * come and go, unless windows would keep them from coming back. */
static cooling cooling_of(const search_layout *layout, int round, bool is_reheated) {
    cooling once = !layout->has_battery ? ONCE : layout->has_windows ? AMONG_WINDOWS : ONCE_WITH_BATTERY;
    if (!is_reheated) return cooling_part(once, (double)round / ROUNDS, (round + 1.0) / ROUNDS);
    bool is_large = layout->prizes > MOST_PRIZES_OF_SMALL;
    cooling plan = is_large                                        ? REHEATED_LARGE
                   : layout->has_windows && layout->mean_value > 0 ? AMONG_WINDOWS
                                                                   : REHEATED_SMALL;
    plan.first_temperature *= pow(is_large ? LARGE_REHEATING : SMALL_REHEATING, round);
    return plan;
}

/* Keeps the board's prizes, and takes them sooner. In a fleet that is worth a moment even once the last to finish is
 * proved. */
static void shorten(round_job round, double seconds, int threads, tour_board *board, meter *account) {
    const search_layout *layout = &round.search->layout;
    if (account->stopped || !board->best.found || (board_is_settled(board) && layout->vehicles == 1)) return;
    if (board_is_settled(board)) seconds = fmin(meter_left(account), SHORTENED_SECONDS_A_PRIZE * layout->prizes);
    round = (round_job){round.search, board, round.ranking, threads, .begins = SHORTEN, SHORTENING, seconds};
    play(&round, threads, board, account);
}

/* Searches from fresh starts, and from the board's route. */
static void search_for(local_search *search, double seconds, int threads, tour_board *board, meter *account) {
    const search_layout *layout = &search->layout;
    annealer *ranking[SORTIE_MAX_THREADS + MOST_STARTS];
    for (int i = 0; i < search->annealer_count; i++) {
        ranking[i] = &search->annealers[i];
        ranking[i]->is_under_way = ranking[i]->best.found = false;
        ranking[i]->lenders = search->annealers;
        ranking[i]->lender_count = 0;
    }
    double ends = meter_clock(account) + fmin(seconds, meter_left(account));
    double for_time = layout->job->problem->least_time && (layout->mean_value > 0 || layout->vehicles > 1)
                          ? SHARE_FOR_TIME * (ends - meter_clock(account))
                          : 0;
    bool is_reheated;
    int starts = plan_starts(layout, (ends - meter_clock(account)) * threads / ROUNDS, &is_reheated);
    starts = MAX(starts, threads);
    bool one_adopts = starts > 1 && board->best.found && board->best.visits.count > layout->vehicles + 1;
    round_job round = {search, board, ranking, starts, starts - one_adopts, .begins = GROW};
    for (int i = 0; i < ROUNDS && !account->stopped && !board_is_settled(board); i++) {
        round.plan = cooling_of(layout, i, is_reheated);
        round.seconds = (ends - for_time - meter_clock(account)) / (ROUNDS - i);
        play(&round, threads, board, account);
        for (int k = 0; is_reheated && starts > 1 && k < starts; k++) {
            annealer_lend(&search->annealers[k]);
            search->annealers[k].lender_count = starts;
        }
        round.begins = CONTINUE;
        round.fresh = (round.annealers + 1) / 2;
        round.annealers = MAX(round.fresh, MIN(threads, round.annealers));
    }
    if (for_time > 0) shorten(round, ends - meter_clock(account), threads, board, account);
}

/* Annealing seldom fits many required prizes into their windows, so while there is no route, ejection goes first. */
static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    local_search *search = state;
    if (!board->best.found && search->layout.has_windows && !job->problem->level && tour_count_required(job->problem)) {
        double began = meter_clock(account);
        meter share = meter_slice(account, SHARE_FOR_EJECTING * slice.seconds);
        tour_route *first = board_draft(board);
        greedy_route(job, true, first, &share);
        serve_required(job, first, INT_MAX, rng_next(&search->seeds), board, &share);
        meter_merge(account, &share);
        slice.seconds -= meter_clock(account) - began;
    }
    search_for(search, slice.seconds, slice.threads, board, account);
    return true;
}

static bool suits(const tour_job *job) {
    return job->reach.count > 0;
}

const method ANNEAL_METHOD = {
    .name = "anneal",
    .role = SEARCH,
    .routes_under = ALL_TABLES | FLEETS | SUMS | TRAIT_LEVEL | TRAIT_QUEUES,
    .suits = suits,
    .open = open_search,
    .close = close_search,
    .run = run,
};
