/* What is over at once runs first. A short search then gives the proofs something to prune with. After that the search
 * and the proofs take turns, in rounds that grow, or run side by side where there are threads. A proof sets out with a
 * weight that says how likely it is to finish; after each round, the method that closed the gap fastest gains weight.
 */
#include "solve/portfolio.h"

#include "base/parallel.h"

#include <math.h>

const method *const ALL_METHODS[] = {
    &CELLS_METHOD,     &FOLLOW_METHOD, &LAYERS_METHOD, &DIVE_METHOD,     &STATES_METHOD, &EMPTY_METHOD,
    &SUBSET_METHOD,    &SPLIT_METHOD,  &GREEDY_METHOD, &KNAPSACK_METHOD, &ANNEAL_METHOD, &ASSIGNMENT_METHOD,
    &CORRIDORS_METHOD, &POOL_METHOD,   &TRIPS_METHOD,  &CUT_METHOD,      &TURNS_METHOD,  NULL};

enum { IDLE_ROUNDS = 2 };
static const double LEAST_SHARE = 0.1, MOST_SHARE = 0.85; /* of a round, for a proof */
static const double LEADER_GAIN = 2, ROUND_GROWTH = 3;
static const double FIRST_ROUND = 20, SHORTEST_ROUND = 0.01;       /* times the first result of a proof; seconds */
static const double SHORTEST_WARM_UP = 5e-4, WORTH_THREADS = 0.01; /* seconds */
static const double WARM_UP = 0.1, HOPELESS_WARM_UP = 0.02, ONE_GO = 0.8; /* of the time left */
static const double WARM_UP_BESIDE = 0.15;      /* of the usual, where the search will go on beside the proofs */
static const double SHARE_OF_ONE_THREAD = 0.25; /* a proof with this share has a thread for the whole round */

typedef struct {
    const method *kind;
    method_forecast forecast;
    void *state;
    bool is_active;
    int idle_rounds;
    double weight, pace; /* the gap that its last slice closed, a second */
    sortie_effort *effort;
} entrant;

typedef struct {
    const tour_job *job;
    tour_board *board;
    effort_log *log;
    entrant entrants[MOST_METHODS];
    int count;
    entrant *search; /* the one that can use any time and threads, or NULL */
    bool has_starved;
} portfolio;

static bool goes_on(const portfolio *all, const meter *account) {
    return !account->stopped && !board_is_settled(all->board);
}

/* A bound that takes time shares it as a proof does. */
static bool is_proof(const entrant *one) {
    return one->is_active && one->kind->role != SEARCH;
}

static sortie_effort *effort_of(effort_log *log, const char *name) {
    for (int i = 0; i < log->count; i++)
        if (log->of[i].method == name) return &log->of[i];
    log->of[log->count] = (sortie_effort){name, "stopped"};
    return &log->of[log->count++];
}

static void retire(entrant *one) {
    if (one->state && one->kind->close) one->kind->close(one->state);
    one->state = NULL;
    one->is_active = false;
}

/* Takes over the work of a method's own meter, but not its lack of memory. */
static void settle_account(portfolio *all, entrant *one, meter *own, meter *account) {
    if (own->starved) {
        retire(one);
        one->effort->outcome = "out of memory";
        arena_recover(all->job->scratch);
        all->has_starved = true;
        own->starved = false;
    }
    meter_merge(account, own);
}

static bool admit(portfolio *all, entrant *one, meter *account) {
    one->effort = effort_of(all->log, one->kind->name);
    if (one->state || !one->kind->open) return true;
    meter own = *account;
    double began = meter_clock(account);
    one->is_active = (one->state = one->kind->open(all->job, &own)) != NULL;
    one->effort->seconds += meter_clock(&own) - began;
    settle_account(all, one, &own, account);
    return one->is_active;
}

/* It touches nothing of the other methods, so two may do this at once on boards of their own. */
static void run_slice(const tour_job *job, entrant *one, method_slice slice, tour_board *board, meter *own) {
    double gap = board_gap(board), began = meter_clock(own);
    board->takes_bounds = !(job->problem->traits & ~one->kind->bounds_under);
    board->routes = board->bounds = 0;
    one->is_active = one->kind->run(job, one->state, slice, board, own);
    double seconds = meter_clock(own) - began;
    one->pace = (gap - board_gap(board)) / fmax(seconds, 1e-9);
    one->effort->seconds += seconds;
    one->effort->slices++;
    one->effort->routes += board->routes;
    one->effort->bounds += board->bounds;
    one->effort->outcome = board_is_settled(board) || !(one->is_active || own->stopped) ? "finished" : "stopped";
}

static void review(portfolio *all, meter *account) {
    for (entrant *one = all->entrants; one < all->entrants + all->count; one++) {
        if (!one->state || !one->kind->review) continue;
        all->board->takes_bounds = !(all->job->problem->traits & ~one->kind->bounds_under);
        one->kind->review(all->job, one->state, all->board, account);
    }
}

static void run_alone(portfolio *all, entrant *one, method_slice slice, meter *account) {
    if (!one->is_active || !goes_on(all, account) || !admit(all, one, account)) return;
    meter own = *account;
    run_slice(all->job, one, slice, all->board, &own);
    settle_account(all, one, &own, account);
    review(all, account);
}

typedef struct {
    const tour_job *job;
    double seconds;
    entrant *pair[2]; /* a proof, and the search */
    tour_board boards[2];
    meter accounts[2];
    atomic_bool is_proved;
} method_pair;

static void play_part(void *context, int worker, meter *account) {
    method_pair *both = context;
    meter own = *account;
    own.quit = worker ? &both->is_proved : NULL;
    method_slice slice = {both->seconds, worker ? both->job->threads - 1 : 1};
    run_slice(both->job, both->pair[worker], slice, &both->boards[worker], &own);
    if (!worker) atomic_store(&both->is_proved, board_is_settled(&both->boards[0]));
    both->accounts[worker] = own;
}

/* A search that a proof cuts short is not listened to, so that the plan does not depend on where it had got to. */
static void run_beside_search(portfolio *all, entrant *proof, double seconds, meter *account) {
    if (!goes_on(all, account) || !admit(all, proof, account) || !admit(all, all->search, account)) return;
    method_pair both = {all->job, seconds, {proof, all->search}, .accounts = {*account, *account}};
    if (board_copy(&both.boards[0], all->board, account) && board_copy(&both.boards[1], all->board, account))
        parallel_run(2, play_part, &both, account);
    for (int i = 0; i < (atomic_load(&both.is_proved) ? 1 : 2) && !account->starved; i++) {
        board_merge(all->board, &both.boards[i], account);
        settle_account(all, both.pair[i], &both.accounts[i], account);
    }
    for (int i = 0; i < 2; i++) board_free(&both.boards[i]);
    review(all, account);
}

/* Of a round. Without a search, the proofs have it all. */
static double share_of(const portfolio *all, const entrant *proof) {
    double proofs = 0;
    for (const entrant *one = all->entrants; one < all->entrants + all->count; one++)
        proofs += is_proof(one) ? one->weight : 0;
    if (!all->search || !all->search->is_active) return proof->weight / proofs;
    return proof->weight / proofs * CLAMP(proofs / (proofs + all->search->weight), LEAST_SHARE, MOST_SHARE);
}

static void reward_leader(portfolio *all) {
    entrant *leader = NULL;
    for (entrant *one = all->entrants; one < all->entrants + all->count; one++)
        if (one->is_active && one->pace > (leader ? leader->pace : 0)) leader = one;
    if (leader) leader->weight *= LEADER_GAIN;
}

/* A proof whose bound on the score once moved, and now stands still while another's moves, gives way for good. */
static void drop_stalled(portfolio *all) {
    bool any_moves = false;
    for (const entrant *one = all->entrants; one < all->entrants + all->count; one++)
        any_moves |= is_proof(one) && one->pace > 0;
    for (entrant *one = all->entrants;
         any_moves && !board_has_best_score(all->board) && one < all->entrants + all->count; one++) {
        one->idle_rounds =
            is_proof(one) && one->pace <= 0 && one->effort && one->effort->bounds ? one->idle_rounds + 1 : 0;
        if (one->idle_rounds < IDLE_ROUNDS) continue;
        retire(one);
        one->effort->outcome = "stalled";
    }
}

static bool can_use_threads(const entrant *proof) {
    return proof->state && proof->kind->can_use_threads && proof->kind->can_use_threads(proof->state);
}

/* A proof runs beside the search until it can use all the threads itself. */
static void run_on_threads(portfolio *all, entrant *proof, double seconds, double share, meter *account) {
    double began = meter_clock(account), beside = seconds * fmin(1, share / SHARE_OF_ONE_THREAD), spent = 0;
    double step = proof->kind->can_use_threads ? fmax(proof->forecast.first / 2, SHORTEST_ROUND) : beside;
    while (spent < beside && proof->is_active && all->search->is_active && !can_use_threads(proof) &&
           goes_on(all, account)) {
        run_beside_search(all, proof, fmin(step + spent / 2, beside - spent), account);
        spent = fmax(meter_clock(account) - began, spent + step);
    }
    if (spent < seconds * share)
        run_alone(all, proof, (method_slice){seconds * share - spent, all->job->threads}, account);
}

static void play_round(portfolio *all, double seconds, meter *account) {
    double ends = meter_clock(account) + seconds;
    for (entrant *one = all->entrants; one < all->entrants + all->count; one++) {
        if (!is_proof(one)) continue;
        double share = share_of(all, one);
        if (all->job->threads == 1 || !all->search || !all->search->is_active)
            run_alone(all, one, (method_slice){seconds * share, all->job->threads}, account);
        else run_on_threads(all, one, ends - meter_clock(account), share, account);
    }
    double rest = ends - meter_clock(account);
    if (all->search && rest > seconds * LEAST_SHARE / 2)
        run_alone(all, all->search, (method_slice){rest, all->job->threads}, account);
    reward_leader(all);
    drop_stalled(all);
}

static bool any_is_active(const portfolio *all) {
    for (int i = 0; i < all->count; i++)
        if (all->entrants[i].is_active) return true;
    return false;
}

/* The seconds to the first result of the quickest proof that may finish in time; INFINITY if none may. */
static double weigh_proofs(portfolio *all, double left) {
    double soonest = INFINITY;
    for (entrant *one = all->entrants; one < all->entrants + all->count; one++) {
        if (!is_proof(one)) continue;
        one->is_active = one->forecast.first < left || !all->search;
        one->weight = CLAMP(isinf(one->forecast.whole) ? 0 : left / one->forecast.whole, LEAST_SHARE,
                            MOST_SHARE / (1 - MOST_SHARE));
        if (one->is_active && one->weight > LEAST_SHARE) soonest = fmin(soonest, one->forecast.first);
    }
    return soonest;
}

/* A long search beats several short ones, so where no proof may finish there is one round. */
static void share_time(portfolio *all, meter *account) {
    double left = meter_left(account), soonest = weigh_proofs(all, left);
    if (all->job->threads > 1) soonest *= WARM_UP_BESIDE;
    double warm_up = isfinite(soonest) ? fmin(fmax(soonest, SHORTEST_WARM_UP), WARM_UP * left)
                     : isfinite(left)  ? HOPELESS_WARM_UP * left
                                       : SHORTEST_ROUND;
    if (all->search)
        run_alone(all, all->search, (method_slice){warm_up, warm_up < WORTH_THREADS ? 1 : all->job->threads}, account);
    for (entrant *one = all->entrants; one < all->entrants + all->count; one++)
        if (!one->kind->open) run_alone(all, one, (method_slice){ONE_GO * meter_left(account), 1}, account);
    soonest = weigh_proofs(all, meter_left(account));
    double seconds = isfinite(soonest) ? FIRST_ROUND * soonest + SHORTEST_ROUND : isfinite(left) ? left : 1;
    while (goes_on(all, account) && any_is_active(all) && (left = meter_left(account)) > 0) {
        play_round(all, left < ROUND_GROWTH * seconds - seconds / 2 ? left : seconds, account);
        seconds *= ROUND_GROWTH;
    }
}

static void enlist(portfolio *all, const method *kind, meter *account) {
    unsigned serves_under = kind->role == BOUND || kind->role == PROOF ? kind->bounds_under : kind->routes_under;
    if (all->job->problem->traits & ~serves_under || (kind->suits && !kind->suits(all->job))) return;
    entrant *one = &all->entrants[all->count++];
    *one = (entrant){kind, {.is_instant = true}, .is_active = true, .weight = 1};
    if (kind->forecast) one->forecast = kind->forecast(all->job);
    if (kind->role == SEARCH) all->search = one;
    else if (one->forecast.is_instant) run_alone(all, one, (method_slice){INFINITY, 1}, account);
}

void portfolio_run(const method *const *methods, const tour_job *job, tour_board *board, effort_log *log,
                   meter *account) {
    portfolio all = {job, board, log};
    for (; *methods && goes_on(&all, account); methods++) enlist(&all, *methods, account);
    if (goes_on(&all, account)) share_time(&all, account);
    for (int i = 0; i < all.count; i++) retire(&all.entrants[i]);
    if (all.has_starved && !board->best.found && !board_is_settled(board)) meter_out_of_memory(account);
}
