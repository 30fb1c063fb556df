/* First the relaxed problem is solved for every set of prizes. Without a battery or stairs that is the answer. Else
 * only the sets that might beat the best route so far are aimed at: the relaxed time still needed to complete one of
 * them bounds a forward search over labels, which is exact. */
#include "base/nearest.h"
#include "method/sets.h"
#include "method/subset/rest.h"
#include "problem/relax.h"
#include "problem/schedule.h"

#include <string.h>

enum { LOW_BITS = SUBSET_MOST / 2, SETS_AT_ONCE = 4096, INSTANT_PRIZES = 12 };
static const double SECONDS_A_SET = 2e-8, INSTANT_SECONDS = 0.01;

typedef struct {
    const tour_job *job;
    tour_board *board;
    rest_table rest;
    uint32_t *grown_rows; /* with many sets the rows grow as needed, and else have room for all from the first */
    size_t room;
    int shift; /* a lane holds ticks >> shift, rounded down */
    prize_sets sets;
    uint32_t needed;     /* by every set that is aimed at */
    int64_t least_score; /* of those */
    int64_t low_value[1 << LOW_BITS], high_value[1 << (SUBSET_MOST - LOW_BITS)];
    uint32_t *whole;   /* by set: the relaxed time of taking just those prizes */
    label_span *spans; /* by set of prizes taken */
    ticks budget;      /* of the routes that are aimed at, on the clock */
    ticks most;        /* likewise, of the time that counts */
} subset_search;

/* No route counts less that has so much in the table. */
static ticks least_counted(const subset_search *search, uint32_t time) {
    const tour_problem *problem = search->job->problem;
    return tour_counted_time(problem, rules_least_time(problem, (ticks)time << search->shift),
                             (ticks)time << search->shift);
}

static int64_t value_of(const subset_search *search, uint32_t set) {
    return search->low_value[set & ((1U << LOW_BITS) - 1)] + search->high_value[set >> LOW_BITS];
}

static void sum_values(int64_t *sums, const tour_job *job, int first, int end) {
    sums[0] = 0;
    for (int bit = 0; first + bit < end; bit++)
        for (int set = 0; set < 1 << bit; set++)
            sums[set | 1 << bit] = sums[set] + job->problem->value[job->reach.prizes[first + bit]];
}

/* No relaxed route is longer, even if it sets out only when the last window opens. */
static ticks longest_route(const tour_problem *problem, const tour_relaxation *relaxed) {
    ticks total = problem->last_opening;
    for (int to = 0; to < relaxed->size && total < NEVER; to++) {
        ticks longest = 0;
        for (int from = 0; from < relaxed->size; from++)
            if (relaxed_time(relaxed, to, from) < NEVER) longest = MAX(longest, relaxed_time(relaxed, to, from));
        total += longest + problem->service[relaxed->nodes[to]];
    }
    return total;
}

static uint32_t to_lane(const subset_search *search, ticks time) {
    return time >= NEVER ? REST_FAR : (uint32_t)MIN(time >> search->shift, REST_FAR);
}

static void load_lanes(subset_search *search, const tour_relaxation *relaxed) {
    const tour_problem *problem = search->job->problem;
    rest_table *rest = &search->rest;
    ticks horizon = problem->vehicle.budget < REST_FAR ? problem->vehicle.budget
                                                       : MIN(problem->vehicle.budget, longest_route(problem, relaxed));
    for (search->shift = 0; horizon >> search->shift >= REST_FAR;) search->shift++;
    for (int lane = 0; lane < rest->width; lane++) {
        bool real = lane <= rest->prizes;
        int node = real ? relaxed->nodes[lane] : 0;
        ticks leaves = search->job->reach.from_start[node] + problem->service[node];
        rest->head[lane] = real ? to_lane(search, tour_has(problem, TRAIT_TRAVEL) ? 0 : leaves) : REST_FAR;
        rest->finish[lane] = real ? to_lane(search, relaxed_time(relaxed, lane, rest->prizes + 1)) : REST_FAR;
        for (int next = 0; next < rest->prizes; next++)
            rest->step[next][lane] = real ? to_lane(search, relaxed_time(relaxed, lane, next) +
                                                                tour_counted_service(problem, relaxed->nodes[next]))
                                          : REST_FAR;
    }
}

static bool prepare(subset_search *search, const tour_job *job, meter *account) {
    tour_relaxation relaxed;
    if (!tour_relax(job->problem, &job->reach, &relaxed, job->scratch, account)) return false;
    int prizes = job->reach.count;
    size_t sets = (size_t)1 << prizes;
    rest_table *rest = &search->rest;
    rest->prizes = prizes;
    rest->width = (prizes + 8) / 8 * 8;
    rest->pending = TAKE_ZEROS(job->scratch, uint32_t, sets);
    rest->slot = TAKE(job->scratch, uint32_t, sets);
    search->room = 1 + MIN(sets, SETS_AT_ONCE) * (1 + rest->width);
    rest->rows = TAKE(job->scratch, uint32_t, search->room);
    if (job->scratch->failed) return meter_out_of_memory(account);
    search->job = job;
    search->sets = sets_of(job);
    sum_values(search->low_value, job, 0, MIN(prizes, LOW_BITS));
    sum_values(search->high_value, job, LOW_BITS, prizes);
    load_lanes(search, &relaxed);
    return true;
}

static bool make_room(subset_search *search, size_t sets) {
    rest_table *rest = &search->rest;
    size_t needed = rest->used + sets * (1 + rest->width);
    if (needed <= search->room) return true;
    uint32_t *rows = memory_resize(search->grown_rows, needed + needed / 4, sizeof *rows);
    if (!rows) return false;
    if (!search->grown_rows) memcpy(rows, rest->rows, rest->used * sizeof *rows);
    search->room = needed + needed / 4;
    rest->rows = search->grown_rows = rows;
    return true;
}

static bool fill_rest(subset_search *search, ticks budget, meter *account) {
    rest_table *rest = &search->rest;
    rest->budget = MIN(to_lane(search, budget), REST_FAR - 1);
    rest->used = 1;
    rest->rows[0] = 0;
    for (uint32_t first = 0; first <= search->sets.all; first += SETS_AT_ONCE) {
        uint32_t end = MIN(first + SETS_AT_ONCE, search->sets.all + 1);
        size_t used_before = rest->used;
        if (!make_room(search, end - first)) return meter_out_of_memory(account);
        CALL_KERNEL(search->job->avx2, rest_fill, rest, first, end);
        if (!meter_spend(account, end - first + 6 * (int64_t)(rest->used - used_before))) return false;
    }
    return true;
}

/* The relaxed time of taking just these prizes, or REST_FAR if that is no route. */
static uint32_t whole_time(const subset_search *search, uint32_t set) {
    uint32_t time = rest_time(&search->rest, set, search->rest.prizes), needed = search->sets.required;
    for (uint32_t left = set & search->sets.followers; left; left &= left - 1)
        needed |= search->sets.earlier[__builtin_ctz(left)];
    return (set & needed) == needed && time <= search->rest.budget ? time : REST_FAR;
}

static bool schedule_set(subset_search *search, uint32_t set, meter *account) {
    const rest_table *rest = &search->rest;
    const tour_job *job = search->job;
    int order[SUBSET_MOST], count = 0;
    for (int lane = rest->prizes; set; set ^= 1U << lane) {
        int next = 0;
        while (!(set >> next & 1) ||
               rest_time(rest, set ^ 1U << next, next) + rest->step[next][lane] > rest_time(rest, set, lane))
            next++;
        lane = next;
        order[count++] = job->reach.prizes[next];
    }
    return schedule_onto_board(search->board, &job->reach, order, count, job->pool, account);
}

static bool solve_relaxed(subset_search *search, meter *account) {
    tour_board *board = search->board;
    search->rest.pending[0] = REST_SEED;
    if (!fill_rest(search, search->job->problem->vehicle.budget, account)) return false;
    int64_t best_score = -1;
    uint32_t best_set = 0, best_time = REST_FAR;
    for (uint32_t set = search->sets.all + 1;
         set-- > 0;) { /* the rich sets first, so that most are passed over at once */
        int64_t score = value_of(search, set);
        if (score < best_score) continue;
        uint32_t time = whole_time(search, set);
        if (time < (score > best_score ? REST_FAR : best_time)) best_score = score, best_set = set, best_time = time;
    }
    board_bound_score(board, best_score, account);
    if (best_score < 0) return true;
    if (!schedule_set(search, best_set, account)) return false;
    if (board->best.found && board->best.score == best_score) board_bound_time(board, least_counted(search, best_time));
    return true;
}

/* The service of these prizes that does not drain. */
static ticks spared_by(const subset_search *search, uint32_t set) {
    const tour_problem *problem = search->job->problem;
    ticks spared = 0;
    for (; set && problem->spared; set &= set - 1) {
        int prize = search->job->reach.prizes[__builtin_ctz(set)];
        spared += problem->service[prize] - problem->drain[prize];
    }
    return spared;
}

/* A route that leaves `last` later misses a prize that it needs, or the windows of too much of the score. */
static ticks latest_for_windows(const subset_search *search, uint32_t ahead, int last) {
    const tour_problem *problem = search->job->problem;
    const int *prizes = search->job->reach.prizes;
    int lanes[SUBSET_MOST];
    ticks latest[SUBSET_MOST];
    nearest_few closing = {lanes, latest, 0, SUBSET_MOST};
    for (; ahead; ahead &= ahead - 1) {
        int lane = __builtin_ctz(ahead), prize = prizes[lane];
        ticks leg = tour_has(problem, TRAIT_SHORTCUTS) ? 0 : tour_least_leg(problem, prizes[last], prize);
        if (problem->window[prize].close < NEVER)
            nearest_offer(&closing, lane, problem->window[prize].close - (leg < NEVER ? leg : 0));
    }
    int64_t spare = value_of(search, search->sets.all) - search->least_score;
    for (int i = 0; i < closing.count; i++)
        if ((spare -= problem->value[prizes[lanes[i]]]) < 0 || search->needed >> lanes[i] & 1) return latest[i];
    return NEVER;
}

static bool is_aimed_at(const subset_search *search, uint32_t set) {
    if (search->whole[set] == REST_FAR || value_of(search, set) < search->least_score) return false;
    route_state first = rules_begin(search->job->problem);
    return rules_least_end(search->job->problem, &first, (ticks)search->whole[set] << search->shift,
                           spared_by(search, set)) <= search->budget;
}

/* Makes the labels of the routes that have taken just `taken`, and marks the sets that they may go on to. */
static bool label_set(subset_search *search, uint32_t taken, meter *account) {
    ticks budget = search->budget;
    const rest_table *rest = &search->rest;
    label_pool *pool = search->job->pool;
    uint32_t ahead = search->sets.all ^ taken;
    bool has_windows = tour_has(pool->problem, TRAIT_WINDOWS);
    ticks spared = spared_by(search, ahead);
    int first = taken ? pool->labels.count : 0;
    for (uint32_t ways = taken ? rest->pending[taken] : 0; ways; ways &= ways - 1) {
        int last = __builtin_ctz(ways);
        label_span sources = search->spans[taken ^ 1U << last];
        uint32_t after = rest_time(rest, ahead, last);
        if (after == REST_FAR) continue;
        label_outlook outlook = {has_windows ? latest_for_windows(search, ahead, last) : NEVER,
                                 (ticks)after << search->shift, spared, budget,
                                 search->most - ((ticks)after << search->shift)};
        if (!labels_extend(pool, sources, search->job->reach.prizes[last], &outlook))
            return meter_out_of_memory(account);
        account->work += 20 + 5 * (int64_t)(sources.end - sources.first);
    }
    rest->pending[taken] = 0;
    search->spans[taken] = (label_span){first, first};
    if (first == pool->labels.count) return meter_spend(account, 1);
    ticks earliest = NEVER;
    for (int i = first; i < pool->labels.count; i++) earliest = MIN(earliest, pool->labels.at[i].state.time);
    if (!labels_charge(pool, first, -1, account)) return false;
    search->spans[taken].end = pool->labels.count;
    for (uint32_t ways = ahead; ways; ways &= ways - 1) {
        uint32_t bit = ways & -ways, after = rest_time(rest, ahead ^ bit, __builtin_ctz(ways));
        if (search->sets.earlier[__builtin_ctz(ways)] & ahead) continue;
        if (after < REST_FAR && earliest + ((ticks)after << search->shift) <= budget) rest->pending[taken | bit] |= bit;
    }
    return pool->labels.count < MOST_LABELS;
}

/* Finds the best route that scores at least `least_score` in at most so much of the time that counts, if any does. */
static bool solve_exactly(subset_search *search, int64_t least_score, ticks most, meter *account) {
    const tour_job *job = search->job;
    ticks budget = search->budget = tour_latest_end(job->problem, most);
    search->most = most;
    bool any = false;
    search->needed = search->sets.all;
    search->least_score = least_score;
    for (uint32_t set = 0; set <= search->sets.all; set++)
        if (is_aimed_at(search, set))
            search->rest.pending[search->sets.all ^ set] = REST_SEED, search->needed &= set, any = true;
    if (!any) return true;
    if (!fill_rest(search, tour_has(job->problem, TRAIT_TRAVEL) ? most : budget, account)) return false;
    if (!labels_begin(job->pool, job->problem, &job->reach)) return meter_out_of_memory(account);
    for (uint32_t taken = 0; taken <= search->sets.all; taken++) {
        if (taken && !search->rest.pending[taken]) continue;
        if (!label_set(search, taken, account)) return false;
        if (!is_aimed_at(search, taken)) continue;
        tour_route *draft = board_draft(search->board);
        if (!labels_finish(job->pool, search->spans[taken], value_of(search, taken), budget, draft))
            return meter_out_of_memory(account);
        if (!board_offer(search->board, draft, account)) return false;
    }
    return true;
}

static void close_gap(subset_search *search, meter *account) {
    const tour_job *job = search->job;
    tour_board *board = search->board;
    search->whole = TAKE(job->scratch, uint32_t, (size_t)search->sets.all + 1);
    search->spans = TAKE(job->scratch, label_span, (size_t)search->sets.all + 1);
    if (!job_has_memory(job, account)) return;
    for (uint32_t set = 0; set <= search->sets.all; set++) search->whole[set] = whole_time(search, set);

    int64_t known = board->best.found ? board->best.score : -1;
    if (!board_has_best_score(board) && !solve_exactly(search, known + 1, job->problem->vehicle.budget, account))
        return;
    board_bound_score(board, board->best.found ? board->best.score : NO_ROUTE, account);
    if (!board->best.found || !job->problem->least_time) return;
    if (board->best.score == known && !solve_exactly(search, known, board->best.time - 1, account)) return;
    board_bound_time(board, board->best.time);
}

/* A good route on the board makes it faster. */
static void solve(const tour_job *job, tour_board *board, meter *account) {
    subset_search *search = TAKE(job->scratch, subset_search, 1);
    if (!job_has_memory(job, account)) return;
    search->board = board;
    search->grown_rows = NULL;
    if (prepare(search, job, account) && solve_relaxed(search, account) && !board_is_settled(board))
        close_gap(search, account);
    memory_free(search->grown_rows);
}

static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    (void)state;
    return method_run_once(solve, job, slice, board, account);
}

static bool suits(const tour_job *job) {
    return job->reach.count && job->reach.count <= SUBSET_MOST;
}

static method_forecast forecast(const tour_job *job) {
    double seconds = SECONDS_A_SET * (1 << job->reach.count) + tour_relax_seconds(job->problem, &job->reach);
    return (method_forecast){seconds, seconds, job->reach.count <= INSTANT_PRIZES && seconds < INSTANT_SECONDS};
}

const method SUBSET_METHOD = {
    .name = "subset",
    .role = PROOF,
    .routes_under = EXACT_TABLES | SUMS,
    .bounds_under = EXACT_TABLES | SUMS,
    .suits = suits,
    .forecast = forecast,
    .run = run,
};
