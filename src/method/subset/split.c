/* Few prizes among several vehicles. Labels give each vehicle its least time for every set of prizes. The sets are then
 * joined a vehicle at a time: for the best score and the earliest end, and then, within that, for the least sum. */
#include "method/sets.h"

#include <math.h>

enum { MOST_PRIZES = 16, INSTANT_PRIZES = 7 };
static const double SECONDS_A_STEP = 4e-9, STEPS_WITH_A_BATTERY = 5, SECONDS_A_JOIN = 1.5e-9;

typedef struct {
    const tour_job *job;
    prize_sets sets;
    label_span *spans; /* by set */
    ticks **times;     /* by vehicle and set; NEVER if it cannot take just those */
    ticks *joined;     /* by set: for the vehicles so far */
    uint16_t *shares;  /* by vehicle and set: what it takes, if it and those before it take that set */
} splitter;

static bool label_set(splitter *self, int vehicle, unsigned set, meter *account) {
    const tour_job *job = self->job;
    const tour_problem *alone = &job->problem->alone[vehicle];
    label_pool *pool = job->pool;
    int first = set ? pool->labels.count : 0;
    for (unsigned ways = set; ways; ways &= ways - 1) {
        int prize = job->reach.prizes[__builtin_ctz(ways)];
        if (self->sets.earlier[__builtin_ctz(ways)] & ~set) continue;
        label_span sources = self->spans[set ^ (ways & -ways)];
        label_outlook outlook = {NEVER, job->reach.alone[vehicle].to_end[prize], alone->spared, alone->vehicle.budget,
                                 NEVER};
        if (!labels_extend(pool, sources, prize, &outlook)) return meter_out_of_memory(account);
        account->work += 10 + 5 * (int64_t)(sources.end - sources.first);
    }
    if (alone->chargers && first < pool->labels.count && !labels_charge(pool, first, -1, account)) return false;
    self->spans[set] = (label_span){first, pool->labels.count};
    pool->part.found = false;
    if (!labels_finish(pool, self->spans[set], set_value(job, set), alone->vehicle.budget, &pool->part))
        return meter_out_of_memory(account);
    self->times[vehicle][set] = pool->part.found ? pool->part.time : NEVER;
    return meter_spend(account, 50) && pool->labels.count < MOST_LABELS;
}

/* Times every part of `whole`, and leaves the route of all of it in the pool. */
static bool time_sets(splitter *self, int vehicle, unsigned whole, meter *account) {
    const tour_job *job = self->job;
    if (!labels_begin(job->pool, &job->problem->alone[vehicle], &job->reach.alone[vehicle]))
        return meter_out_of_memory(account);
    for (unsigned set = 0;; set = (set - whole) & whole) {
        if (!label_set(self, vehicle, set, account)) return false;
        if (set == whole) return true;
    }
}

/* Finds the best shares of every set: by the time of the last if `cap` is negative, and else by the sum of times that
 * are within it. The first vehicle has nobody to share with, so it tries only none and all. */
ALWAYS_INLINE bool join(splitter *self, ticks cap, meter *account) {
    ticks *joined = self->joined;
    for (unsigned set = 0; set <= self->sets.all; set++) joined[set] = set ? NEVER : 0;
    for (int vehicle = 0; vehicle < self->job->problem->vehicles; vehicle++) {
        const ticks *times = self->times[vehicle];
        for (unsigned set = self->sets.all + 1; set-- > 0;) {
            ticks best = NEVER;
            unsigned share = 0, own = 0;
            do {
                ticks time = cap < 0             ? MAX(times[own], joined[set ^ own])
                             : times[own] <= cap ? times[own] + joined[set ^ own]
                                                 : NEVER;
                if (time < best) best = time, share = own;
            } while (vehicle > 0 ? (own = (own - set) & set) : own != set && (own = set));
            joined[set] = best;
            self->shares[(size_t)vehicle * (self->sets.all + 1) + set] = (uint16_t)share;
            if (!meter_spend(account, vehicle > 0 ? (int64_t)1 << __builtin_popcount(set) : 2)) return false;
        }
    }
    return true;
}

/* Of those with the required prizes, by score and then by what was joined; -1 if there is none. */
static int best_set(const splitter *self) {
    const tour_job *job = self->job;
    uint32_t required = self->sets.required;
    tour_route best = {0};
    int chosen = -1;
    for (unsigned set = 0; set <= self->sets.all; set++) {
        if (self->joined[set] >= NEVER || (set & required) != required ||
            !tour_beats(set_value(job, set), self->joined[set], &best))
            continue;
        best = (tour_route){.found = true, set_value(job, set), self->joined[set]};
        chosen = (int)set;
    }
    return chosen;
}

static bool offer_shares(splitter *self, unsigned set, tour_board *board, meter *account) {
    int vehicles = self->job->problem->vehicles;
    unsigned shares[SORTIE_MAX_VEHICLES] = {0};
    for (int vehicle = vehicles - 1; vehicle >= 0; set ^= shares[vehicle--])
        shares[vehicle] = self->shares[(size_t)vehicle * (self->sets.all + 1) + set];
    tour_route *draft = board_draft(board);
    tour_begin_joining(draft);
    for (int vehicle = 0; vehicle < vehicles; vehicle++) {
        if (!time_sets(self, vehicle, shares[vehicle], account)) return false;
        if (!tour_join(self->job->problem, draft, &self->job->pool->part)) return meter_out_of_memory(account);
    }
    return board_offer(board, draft, account);
}

static void solve(const tour_job *job, tour_board *board, meter *account) {
    int vehicles = job->problem->vehicles;
    size_t sets = (size_t)1 << job->reach.count;
    ticks *times[SORTIE_MAX_VEHICLES] = {0};
    splitter self = {job,
                     sets_of(job),
                     TAKE(job->scratch, label_span, sets),
                     times,
                     TAKE(job->scratch, ticks, sets),
                     TAKE(job->scratch, uint16_t, sets * vehicles)};
    for (int vehicle = 0; vehicle < vehicles; vehicle++) {
        int alike = tour_first_alike(job->problem, vehicle);
        times[vehicle] = alike < vehicle ? times[alike] : TAKE(job->scratch, ticks, sets);
        if (!job_has_memory(job, account) || (alike == vehicle && !time_sets(&self, vehicle, self.sets.all, account)))
            return;
    }
    bool sums = tour_sums_times(job->problem);
    if (!(sums ? join(&self, NEVER - 1, account) : join(&self, -1, account))) return;
    int set = best_set(&self);
    board_bound_score(board, set < 0 ? NO_ROUTE : set_value(job, set), account);
    if (set < 0) return;
    ticks time = self.joined[set];
    if ((sums || join(&self, time, account)) && offer_shares(&self, best_set(&self), board, account))
        board_bound_time(board, time);
}

static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    (void)state;
    return method_run_once(solve, job, slice, board, account);
}

static bool suits(const tour_job *job) {
    return job->problem->vehicles > 1 && job->reach.count && job->reach.count <= MOST_PRIZES;
}

static method_forecast forecast(const tour_job *job) {
    const tour_problem *problem = job->problem;
    int prizes = job->reach.count;
    double seconds = 2 * SECONDS_A_JOIN * pow(3, prizes) * (problem->vehicles - 1);
    for (int vehicle = 0; vehicle < problem->vehicles; vehicle++)
        if (tour_first_alike(problem, vehicle) == vehicle)
            seconds += ldexp(SECONDS_A_STEP * prizes * prizes, prizes) * (problem->chargers ? STEPS_WITH_A_BATTERY : 1);
    return (method_forecast){seconds, seconds, prizes <= INSTANT_PRIZES};
}

#define TRAITS (EXACT_TABLES | FLEETS | SUMS)
const method SPLIT_METHOD = {
    .name = "split",
    .role = PROOF,
    .routes_under = TRAITS,
    .bounds_under = TRAITS,
    .suits = suits,
    .forecast = forecast,
    .run = run,
};
