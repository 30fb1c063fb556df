/* Most methods know nothing of queues. They search as if every charger had room for all, on a board of their own. Its
 * bounds hold with queues too, and its route is booked. If that loses something, the methods that do know go on. */
#include "solve/queueing.h"

#include <stdlib.h>

/* Of the time left: for the search without queues, and for more of it, where they cost nothing. */
static const double SHARE_WITHOUT_QUEUES = 0.2, SHARE_WHILE_NONE_FORM = 0.8;

typedef struct {
    int place, charger;
} placed_charger;

static int by_place(const void *left, const void *right) {
    return COMPARE(((const placed_charger *)left)->place, ((const placed_charger *)right)->place);
}

/* Its slots, if more vehicles than that could each make a stay on it that takes time; else 0. */
static int contested_slots(const tour_problem *problem, int node) {
    int users = 0, slots = 0;
    bool takes_time = problem->last_opening > 0; /* to wait on it */
    for (const tour_problem *alone = problem->alone; alone < problem->alone + problem->vehicles; alone++) {
        if (!alone->chargers || !tour_has_skills_for(alone, node)) continue;
        const tour_charger *charger = tour_charger_at(alone, node);
        users++;
        slots = charger->slots;
        takes_time |= charger->pieces || charger->dock_time;
    }
    return users > slots && takes_time ? slots : 0;
}

bool queueing_set_lanes(tour_problem *problem, arena *pool) {
    int count = problem->chargers, lanes = 0;
    if (problem->vehicles == 1 || !count || !tour_has(problem, TRAIT_CLOCK)) return false;
    placed_charger *placed = TAKE(pool, placed_charger, count);
    int *first_lane = TAKE(pool, int, count), *slots_of = TAKE(pool, int, count);
    if (pool->failed) return false;
    for (int i = 0; i < count; i++) placed[i] = (placed_charger){problem->places[problem->first_charger + i], i};
    qsort(placed, count, sizeof *placed, by_place);
    for (int i = 0; i < count; i++) {
        int charger = placed[i].charger, slots = contested_slots(problem, problem->first_charger + charger);
        bool is_new = !i || placed[i].place != placed[i - 1].place;
        slots_of[charger] = slots;
        first_lane[charger] = !slots ? -1 : is_new ? lanes : first_lane[placed[i - 1].charger];
        lanes += is_new ? slots : 0;
    }
    int *slots = TAKE(pool, int, lanes);
    for (int i = 0; slots && i < count; i++)
        if (first_lane[i] >= 0) slots[first_lane[i]] = slots_of[i];
    problem->first_lane = first_lane;
    problem->slots = slots;
    problem->lanes = lanes;
    return lanes > 0 && !pool->failed;
}

static void find_first_routes(sortie_solver *solver, const tour_job *job, const method *const *methods,
                              meter *account) {
    const method *first[MOST_METHODS + 2] = {0};
    for (int count = 0; *methods; methods++)
        if ((*methods)->role == FIRST_ROUTE) first[count++] = *methods;
    arena_mark mark = job->scratch->top;
    portfolio_run(first, job, &solver->board, &solver->efforts, account);
    arena_rewind(job->scratch, mark);
}

/* A meter for the search without queues, whose routes nobody is told of. */
static meter leave_queues(tour_problem *problem, const meter *account, double share) {
    meter own = meter_share(account, share);
    own.hides_routes = true;
    problem->traits &= ~TRAIT_QUEUES;
    return own;
}

/* Returns whether queues have cost nothing. */
static bool return_to_queues(sortie_solver *solver, tour_problem *problem, const meter *share, meter *account) {
    const tour_route *unqueued = &solver->unqueued.best, *best = &solver->board.best;
    meter_merge(account, share);
    problem->traits |= TRAIT_QUEUES;
    if (tour_sums_times(problem)) meter_forget_route(account);
    board_count_anew(&solver->board, account);
    board_take_unqueued(&solver->board, &solver->unqueued, account);
    return unqueued->found && !tour_beats(unqueued->score, problem->least_time ? unqueued->time : NEVER, best);
}

/* The nodes of a route; none if it is not found. */
static int_vec order_of(const tour_route *route, arena *pool) {
    int_vec order = {route->found ? TAKE(pool, int, route->visits.count) : NULL};
    for (; order.at && order.count < route->visits.count; order.count++)
        order.at[order.count] = route->visits.at[order.count].node;
    return order;
}

void queueing_search(sortie_solver *solver, compiled_mission *compiled, tour_job job, const question *asked,
                     plain_search *search_plainly, meter *account) {
    const method *const *methods = asked->methods ? asked->methods : solver->methods;
    tour_problem *problem = &compiled->problem;
    tour_board *board = &solver->board;
    arena_mark mark = job.scratch->top;
    problem->traits |= TRAIT_QUEUES;
    find_first_routes(solver, &job, methods, account);

    meter share = leave_queues(problem, account, SHARE_WITHOUT_QUEUES);
    board_begin(&solver->unqueued, problem);
    search_plainly(solver, compiled, &job, asked, &solver->unqueued, &share);
    arena_rewind(job.scratch, mark);
    bool goes_on = return_to_queues(solver, problem, &share, account) || !solver->unqueued.best.found;
    if (goes_on && !board_is_settled(board) && !board_is_settled(&solver->unqueued)) {
        share = leave_queues(problem, account, SHARE_WHILE_NONE_FORM);
        portfolio_run(methods, &job, &solver->unqueued, &solver->efforts, &share);
        arena_rewind(job.scratch, mark);
        return_to_queues(solver, problem, &share, account);
    }

    int_vec seed = order_of(&solver->unqueued.best, job.scratch);
    if (job.scratch->failed) meter_out_of_memory(account);
    if (!job.order->count) job.order = &seed;
    const method *rest[MOST_METHODS + 2] = {0};
    for (int count = 0; *methods; methods++)
        if ((*methods)->role != FIRST_ROUTE || !board->best.found) rest[count++] = *methods;
    portfolio_run(rest, &job, board, &solver->efforts, account);
    board_take_unqueued(board, &solver->unqueued, account);
}
