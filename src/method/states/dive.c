/* First routes through a level: always to the nearest prize, and back from a dead end. One dive passes the coins by,
 * since it is the keys that decide whether there is a route at all. */
#include "method/method.h"
#include "problem/states.h"

#include <math.h>

enum { STEPS_A_NODE = 40 };

/* Puts the labels from `first` on the stack, with the nearest prize on top. */
static bool push_choices(const level_search *search, int first, int_vec *stack) {
    const level_label *labels = search->labels.at;
    int bottom = stack->count, prizes = search->problem->prizes;
    for (int next = first; next < search->labels.count; next++) {
        if (!VEC_PUSH(*stack, next)) return false;
        for (int *top = &VEC_LAST(*stack); top > stack->at + bottom; top--) {
            const level_label *upper = &labels[top[0]], *lower = &labels[top[-1]];
            if ((upper->node < prizes) != (lower->node < prizes) ? upper->node < prizes : upper->time <= lower->time)
                break;
            SWAP(int, top[0], top[-1]);
        }
    }
    return true;
}

static bool dive(const tour_job *job, bool passes_coins, tour_board *board, meter *account) {
    level_search search = {job->problem, &job->reach};
    int_vec stack = {0};
    bool has_room = states_begin(&search, passes_coins) && VEC_PUSH(stack, 0);
    for (int steps = STEPS_A_NODE * job->problem->level->nodes;
         has_room && steps > 0 && stack.count && meter_spend(account, 50); steps--) {
        int index = stack.at[--stack.count], first = search.labels.count;
        if (search.labels.at[index].node < 0) continue;
        has_room = states_expand(&search, index, account) && push_choices(&search, first, &stack);
        if (search.best.found && search.labels.count == first) break;
    }
    tour_route *draft = board_draft(board);
    has_room = has_room && states_take_route(&search, draft) && board_offer(board, draft, account);
    states_free(&search);
    VEC_FREE(stack);
    return has_room || meter_out_of_memory(account);
}

static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    (void)state, (void)slice;
    if (dive(job, true, board, account)) dive(job, false, board, account);
    return false;
}

static bool suits(const tour_job *job) {
    return tour_has(job->problem, TRAIT_LEVEL);
}

const method DIVE_METHOD = {"dive", FIRST_ROUTE, LEVELS, 0, suits, .run = run};
