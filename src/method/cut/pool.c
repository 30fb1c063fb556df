/* A bound for fleets and batteries, from one linear program for all the routes together: they share the prizes, and
 * their budgets are summed. That forgets that each route, and each trip between chargers, must fit by itself, which the
 * cuts of spans.c win back. It never branches. */
#include "method/cut/support.h"
#include "problem/busy.h"

#include <math.h>

enum { MOST_VERTICES = 1000, STALL_ROUNDS = 10 };
static const double WEIGHT_OF_THE_LAST = 0.3; /* solution, in the mean */
static const double STALL = 0.1;              /* it ends when so many rounds close no more than this share of the gap */
static const double WIDEST_GAP = 0.05;        /* a wider one counts as this, since it often closes slowly at first */

typedef struct {
    const tour_job *job;
    network graph;
    arena memory; /* the program's and the rules', and above that scratch */
    program model;
    span_rule rules[2];
    int rule_count;
    double gains[STALL_ROUNDS];
    int rounds;
} pool_bound;

/* No route is busy for longer than `most_time` allows, and no trip drains more than the battery holds. */
static void make_rules(pool_bound *self, ticks most_time) {
    const tour_problem *problem = self->job->problem;
    const network *graph = &self->graph;
    ticks most_busy = 0;
    for (const tour_problem *alone = problem->alone; alone < problem->alone + problem->vehicles; alone++)
        most_busy = MAX(most_busy, rules_most_busy(alone, MIN(alone->vehicle.budget, most_time)));
    self->rule_count = problem->vehicles > 1 &&
                       span_rule_make(graph, POOLED_DEPOTS, problem->service, most_busy, self->rules, &self->memory);
    self->rule_count += span_rule_make(graph, graph->first_prize, problem->drain, problem->vehicle.range,
                                       self->rules + self->rule_count, &self->memory);
}

static bool begin(pool_bound *self, const tour_board *board, bool seeks_time) {
    const tour_problem *problem = self->job->problem;
    program_free(&self->model);
    arena_clear(&self->memory);
    self->rounds = 0;
    make_rules(self, seeks_time && board->best.found && !tour_sums_times(problem) ? board->best.time : NEVER);
    int64_t least_score = board->best.found ? board->best.score : 0;
    program_create(&self->model, &self->graph, seeks_time, seeks_time ? least_score : busy_most(problem, NEVER),
                   &(int_vec){0}, &self->memory);
    return !self->model.failed;
}

static void publish(const pool_bound *self, double bound, tour_board *board, meter *account) {
    int64_t most = program_most_gain(&self->model, bound);
    if (!self->model.seeks_time)
        board_bound_score(board, most < 0 ? NO_ROUTE : most - most % self->graph.value_granule, account);
    else if (board->best.found)
        board_bound_time(board, MIN(busy_least_time(board->problem, MAX(-most, 0)), board->best.time));
}

/* A solution slips round a span's cut at little cost, so those cuts are sought at the mean, where they bite far deeper
 * (Ben-Ameur and Neto, 2007). */
static void separate(pool_bound *self, const lp_solution *solution, const tour_board *board, meter *account) {
    program *model = &self->model;
    arena_mark mark = self->memory.top;
    program_move_mean(model, solution, self->rounds ? WEIGHT_OF_THE_LAST : 1);
    support used = support_of(model, solution, board->best.found ? board->best.score : 0, &self->memory);
    support usual = support_of(model, &(lp_solution){.values = model->mean.at}, 0, &self->memory);
    if (!self->memory.failed) {
        separate_subtours(&used);
        separate_edge_bounds(&used);
        for (int i = 0; i < self->rule_count; i++) separate_spans(&usual, &self->rules[i]);
        for (int i = 0; i < self->rule_count && !program_queued_cuts(model); i++)
            separate_spans(&used, &self->rules[i]);
    }
    arena_rewind(&self->memory, mark);
    model->failed |= self->memory.failed;
    account->work += used.work + usual.work;
}

/* Whether the last rounds have closed too little of the gap to go on. */
static bool stalls(pool_bound *self, double bound, const tour_board *board) {
    double *oldest = &self->gains[self->rounds++ % STALL_ROUNDS], before = *oldest;
    double gap = self->model.seeks_time ? board_gap(board) : board_gap(board) - 1;
    *oldest = bound;
    return self->rounds > STALL_ROUNDS && fabs(before - bound) < STALL * fmin(gap, WIDEST_GAP) * fabs(bound);
}

/* Returns whether there is more to do. */
static bool play_round(pool_bound *self, tour_board *board, meter *account) {
    program *model = &self->model;
    lp_solution solution = program_solve(model, -LP_INFINITY, 0, account);
    if (solution.status != LP_OPTIMAL) return solution.status == LP_UNFINISHED;
    separate(self, &solution, board, account);
    double bound = program_bound(model, solution.duals, &account->work);
    publish(self, bound, board, account);
    bool has_more = model->picked.count || program_queued_cuts(model);
    if (model->picked.count) program_add_edges(model, model->picked.at, model->picked.count);
    program_renew_cuts(model);
    return has_more && !stalls(self, bound, board);
}

static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    (void)job;
    pool_bound *self = state;
    meter own = meter_slice(account, slice.seconds);
    bool has_more = true;
    while (has_more && !board_is_settled(board) && meter_spend(&own, 0)) {
        bool seeks_time = network_seeks_time(&self->graph, board);
        if (!self->model.graph || seeks_time != self->model.seeks_time) has_more = begin(self, board, seeks_time);
        has_more = has_more && play_round(self, board, &own);
        if (self->model.failed) has_more = meter_out_of_memory(&own);
    }
    meter_merge(account, &own);
    return has_more;
}

static void *open_pool(const tour_job *job, meter *account) {
    pool_bound *self = TAKE_ZEROS(job->scratch, pool_bound, 1);
    if (!job_has_memory(job, account) || !network_build_pooled(job, &self->graph, account)) return NULL;
    self->job = job;
    return self;
}

static void close_pool(void *state) {
    pool_bound *self = state;
    program_free(&self->model);
    arena_free(&self->memory);
}

/* One vehicle with no battery has the same program in `cut`, which branches too. */
static bool suits(const tour_job *job) {
    return (job->problem->vehicles > 1 || job->problem->chargers) && job->reach.count &&
           job->reach.count + job->problem->chargers <= MOST_VERTICES;
}

static method_forecast forecast(const tour_job *job) {
    static const double SECONDS_AT_100 = 0.05, ROUNDS_TO_STALL = 10; /* for a first bound; times that */
    double first = SECONDS_AT_100 * pow((job->reach.count + job->problem->chargers) / 100.0, 2);
    return (method_forecast){first, first * ROUNDS_TO_STALL};
}

const method POOL_METHOD = {
    .name = "pool",
    .role = BOUND,
    .bounds_under = EXACT_TABLES | FLEETS | SUMS,
    .suits = suits,
    .forecast = forecast,
    .open = open_pool,
    .close = close_pool,
    .run = run,
};
